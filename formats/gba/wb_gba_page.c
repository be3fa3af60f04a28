#include "wb_gba_page.h"

#include <stddef.h>

#include "../wb_arithmetic.h"
#include "wb_gba_strokes.h"

WB_FAST void wb_clear(uint16_t *page, uint8_t color)
{
    const uint16_t *const end = page + WB_PAGE_PITCH * WB_PAGE_HEIGHT;
#if WB_ON_GBA
    // A store of ten registers beats DMA, which reads its source again for every word. The
    // compiler does not emit one.
    const uint32_t word = color * 0x01010101U;
    register uint32_t a __asm__("r2") = word, b __asm__("r3") = word, c __asm__("r4") = word,
                        d __asm__("r5") = word, e __asm__("r6") = word, f __asm__("r7") = word,
                        g __asm__("r8") = word, h __asm__("r9") = word, i __asm__("r10") = word,
                        j __asm__("r12") = word;
    while (page != end) {
        __asm__ volatile(".rept 24\n stmia %0!, {r2-r10, r12}\n .endr"
                         : "+r"(page)
                         : "r"(a), "r"(b), "r"(c), "r"(d), "r"(e), "r"(f), "r"(g), "r"(h), "r"(i),
                           "r"(j)
                         : "memory");
    }
#else
    while (page != end)
        *page++ = (uint16_t)(color * 0x0101U);
#endif
}

WB_INLINE bool is_on_page(int32_t x, int32_t y)
{
    return (uint32_t)x < WB_PAGE_WIDTH && (uint32_t)y < WB_PAGE_HEIGHT;
}

void wb_draw_dot(uint16_t *page, int32_t x, int32_t y, uint8_t color)
{
    if (!is_on_page(x, y))
        return;
    uint16_t *const pair = page + y * WB_PAGE_PITCH + (x >> 1);
    if (x & 1)
        wb_plot_right(pair, color);
    else
        wb_plot_left(pair, color);
}

// The distances from a line's start, along one axis, at which it is within the page's extent.
struct window {
    uint32_t first, last;
};

// For a line that goes up from `start` to `end`, and meets the range from `low` to `high`.
WB_INLINE struct window window_of(int32_t start, int32_t end, int32_t low, int32_t high)
{
    return (struct window){start < low ? (uint32_t)low - (uint32_t)start : 0,
                           (uint32_t)(end < high ? end : high) - (uint32_t)start};
}

WB_INLINE uint64_t drift_after(uint32_t steps, uint32_t slope)
{
    return (uint64_t)steps * slope + WB_HALF_PIXEL;
}

// Narrows the steps along the longer axis to those at which the shorter axis is in its window.
// There are at most 240 of them, so bisection is quicker than division.
WB_INLINE bool narrow(struct window *steps, struct window across, uint32_t slope)
{
    const uint32_t at_first = (uint32_t)(drift_after(steps->first, slope) >> 32);
    const uint32_t at_last = (uint32_t)(drift_after(steps->last, slope) >> 32);
    if (at_last < across.first || at_first > across.last)
        return false;
    if (at_first < across.first) {
        for (uint32_t jump = 128; jump; jump >>= 1)
            if (jump < steps->last - steps->first &&
                drift_after(steps->first + jump, slope) >> 32 < across.first)
                steps->first += jump;
        steps->first++;
    }
    if (at_last > across.last) {
        for (uint32_t jump = 128; jump; jump >>= 1)
            if (jump < steps->last - steps->first &&
                drift_after(steps->last - jump, slope) >> 32 > across.last)
                steps->last -= jump;
        steps->last--;
    }
    return true;
}

// Going down the page.
struct line {
    int32_t x0, y0, x1, y1;
    uint32_t major, minor;
};

WB_INLINE void draw_run(uint16_t *page, int32_t x, int32_t y, uint32_t steps, unsigned heading,
                        uint32_t fraction, uint32_t slope, uint8_t color)
{
    const wb_run run = {(uint32_t)(y * WB_PAGE_WIDTH + x), fraction,
                        WB_COURSE(slope >> WB_CODE_BITS, WB_RUN_CODE(heading, steps))};
    wb_draw_strokes(page, NULL, WB_PAINT(color, 0), &run);
}

static WB_FAST_AND_SMALL void draw_clipped(uint16_t *page, const struct line *line,
                                           unsigned heading, uint8_t color)
{
    if (line->y1 < 0 || line->y0 >= WB_PAGE_HEIGHT || (line->x0 & line->x1) < 0 ||
        (line->x0 >= WB_PAGE_WIDTH && line->x1 >= WB_PAGE_WIDTH))
        return;
    const uint32_t slope = line->major < WB_RECIPROCAL_COUNT
                               ? wb_reciprocals[line->major] * line->minor
                               : wb_fraction(line->minor, line->major);
    const bool is_steep = !(heading & WB_SHALLOW);
    // A leftward line is mirrored about -1/2, which cannot overflow.
    const struct window columns = heading & WB_LEFTWARD
                                      ? window_of(~line->x0, ~line->x1, -WB_PAGE_WIDTH, -1)
                                      : window_of(line->x0, line->x1, 0, WB_PAGE_WIDTH - 1);
    const struct window rows = window_of(line->y0, line->y1, 0, WB_PAGE_HEIGHT - 1);
    struct window steps = is_steep ? rows : columns;
    if (!narrow(&steps, is_steep ? columns : rows, slope))
        return;

    const uint64_t drift = drift_after(steps.first, slope);
    // A course is its slope or less, unless the slope is less than a code. Such a line is kept from
    // stepping aside, since an early step could leave the page.
    const uint32_t fraction = slope >> WB_CODE_BITS ? (uint32_t)drift : 0;
    const uint32_t aside = is_steep ? (uint32_t)(drift >> 32) : steps.first;
    const uint32_t down = is_steep ? steps.first : (uint32_t)(drift >> 32);
    draw_run(page, (int32_t)((uint32_t)line->x0 + (heading & WB_LEFTWARD ? -aside : aside)),
             (int32_t)((uint32_t)line->y0 + down), steps.last - steps.first,
             steps.last == steps.first ? 0 : heading, fraction, slope, color);
}

WB_FAST void wb_draw_line(uint16_t *page, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                          uint8_t color)
{
    if (y1 < y0) {
        const int32_t x = x0, y = y0;
        x0 = x1, y0 = y1;
        x1 = x, y1 = y;
    }
    uint32_t major = (uint32_t)y1 - (uint32_t)y0, minor = (uint32_t)x1 - (uint32_t)x0;
    unsigned heading = 0;
    if (x1 < x0)
        minor = -minor, heading = WB_LEFTWARD;
    if (minor > major) {
        const uint32_t height = major;
        major = minor, minor = height, heading |= WB_SHALLOW;
    }
    if (WB_RARELY(!is_on_page(x0, y0) || !is_on_page(x1, y1)))
        draw_clipped(page, &(struct line){x0, y0, x1, y1, major, minor}, heading, color);
    else
        draw_run(page, x0, y0, major, heading, WB_HALF_PIXEL,
                 wb_multiply(wb_reciprocals[major], (int32_t)minor), color);
}
