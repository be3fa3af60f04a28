// Private to the runtime: the one loop that sets the pixels of lines.
//
// Lines go down the page. At each step along the longer axis, the slope is added to a 32-bit
// fraction that starts at one half, and a carry is a step along the shorter axis.
#ifndef WB_GBA_STROKES_H
#define WB_GBA_STROKES_H

#include <stddef.h>

#include "../wb_model.h"
#include "wb_gba_page.h"

#define WB_HALF_PIXEL 0x80000000U

// VRAM takes no byte writes, so a pixel is stored together with its neighbour.
WB_INLINE void wb_plot_left(uint16_t *pair, uint32_t color)
{
    *pair = (uint16_t)(color | (uint32_t)((const uint8_t *)pair)[1] << 8);
}

WB_INLINE void wb_plot_right(uint16_t *pair, uint32_t color)
{
    *pair = (uint16_t)(((const uint8_t *)pair)[0] | color << 8);
}

// A heading has either of these, or neither. A shallow line has at least one step.
#define WB_LEFTWARD 0x10U
#define WB_SHALLOW 0x20U

// The pixel loops are unrolled this many times. A code says where to enter which of them, and in
// bits 8 to 11 how many more laps to go round. Codes below WB_FIRST_CODE draw nothing.
#define WB_UNROLLED 16U
#define WB_FIRST_CODE 2U
#define WB_CODE_BITS 12
#define WB_CODE_OF_REST(heading, rest) \
    (WB_FIRST_CODE + (heading) + (rest) % WB_UNROLLED + ((rest) / WB_UNROLLED << 8))
#define WB_RUN_CODE(heading, steps) WB_CODE_OF_REST(heading, (steps) - (heading) / WB_SHALLOW)

// Rounds the slope down far enough to stay under the exact one with a code in its low bits.
#define WB_COURSE(slope_top_bits, code) \
    (((slope_top_bits) - ((slope_top_bits) != 0)) << WB_CODE_BITS | (code))

// A line that is wholly on the page.
typedef struct wb_run {
    uint32_t offset, fraction;
    uint32_t course; // The slope, with the code in its low bits.
} wb_run;

// The code and the slope of each short line, by how many bytes apart its ends are. Lines that
// are too wide have 0.
#define WB_SHORT_LINE_SIZE 32
#define WB_SHORT_LINE_COUNT ((WB_SHORT_LINE_SIZE - 1) * WB_PAGE_WIDTH + 48)
extern const uint32_t wb_short_lines[WB_SHORT_LINE_COUNT];

// A spot is a pixel's offset in the page, and below that its y and x. Spots keep to this many
// columns, or a long line could pass for a short one that wraps round the edge of the page.
#define WB_SPOT_COLUMNS 200
#define WB_SPOT_X(spot) ((spot) & 0xFF)
#define WB_SPOT_Y(spot) ((spot) >> 8 & 0xFF)

WB_INLINE uint32_t wb_pack_spot(uint32_t x, uint32_t y)
{
    uint32_t spot = x + (y << 8), rows = y * (WB_PAGE_WIDTH / 16);
    WB_HOLD(rows);
    spot += x << 16;
    WB_HOLD(spot);
    return spot + (rows << 20);
}

// Where the vertices of the model that is being drawn are, and then the ends of some spans.
#define WB_SPAN_BATCH 8
extern uint32_t wb_projected[WB_COARSE_LIMIT + 2 * WB_SPAN_BATCH];

WB_INLINE uint32_t wb_word_at(const uint32_t *words, uint32_t bytes)
{
    return *(const uint32_t *)((const uint8_t *)words + bytes);
}

// Paint is a palette index, and a mask for the part of a stroke to add to it.
#define WB_PAINT(first_color, mask) ((uint32_t)(first_color) << 24 | (mask))

// Only the low half of the result counts.
WB_INLINE uint32_t wb_paint_color(uint32_t paint, uint32_t stroke)
{
    return (stroke & paint) + (paint >> 24);
}

// strokes[N], between spots, for each bit N of `chosen`.
typedef struct wb_batch {
    const uint32_t *strokes;
    uint32_t chosen;
} wb_batch;

// Draws batches up to one that has no strokes; or, with no batches, a run.
WB_FAR void wb_draw_strokes(uint16_t *page, const wb_batch *batches, uint32_t paint,
                            const wb_run *run);

#endif
