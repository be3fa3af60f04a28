// Sprites lie in bands, each sliding sideways to suit its own pixels, or else in columns, each
// sliding up and down. Neither way do they overlap, and no scanline has more than the picture is
// wide.
#include "atlas/sprites.h"

#include <string.h>

#include "asset/tile.h"

#define EVERY_BYTE 0x0101010101010101U
#define EACH_BIT 0x8040201008040201U // Bit N of byte N.

struct cut {
    unsigned count;
    wb_atlas_sprite places[WB_ATLAS_MAX_SPRITES + 16];
};

struct bounds {
    int left, top, width, height;
    uint64_t columns;
};

// Clears the span of that length which starts at the lowest set bit.
static inline uint64_t after_span(uint64_t bits, int length)
{
    return bits & (bits & (0 - bits)) * (0 - ((uint64_t)1 << length));
}

// How many spans cover the set bits. The first few are counted without a branch to mispredict.
ALWAYS_INLINE unsigned spans_over(uint64_t bits, int length)
{
    unsigned count = 0;
    do {
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            count += bits != 0;
            bits = after_span(bits, length);
        }
    } while (bits);
    return count;
}

// The rows, or the columns, from `first` up to `end`, to be covered by bands `depth` lines deep
// of sprites `length` long. A margin of empty lines lies on either side.
struct bands {
    const uint64_t *lines;
    int first, end, depth, length;
    int start; // Of the first band.
};

ALWAYS_INLINE uint64_t band_at(const struct bands *bands, int start)
{
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (int i = 0; i < bands->depth; i++)
        bits |= bands->lines[start + i];
    return bits;
}

// Slides the bands by as much as they have to spare. Returns the fewest sprites that they can need.
ALWAYS_INLINE unsigned plan_bands(struct bands *bands, unsigned enough)
{
    const int spare = (bands->first - bands->end) & (bands->depth - 1);
    unsigned least = UINT32_MAX;
    for (int start = bands->first; start >= bands->first - spare && least > enough; start--) {
        unsigned count = 0;
        for (int line = start; line < bands->end; line += bands->depth)
            count += spans_over(band_at(bands, line), bands->length);
        bands->start = count < least ? start : bands->start;
        least = count < least ? count : least;
    }
    return least;
}

ALWAYS_INLINE void cut_bands(const struct bands *bands, bool in_columns, struct cut *cut)
{
    cut->count = 0;
    for (int line = bands->start; line < bands->end; line += bands->depth) {
        for (uint64_t bits = band_at(bands, line); bits; bits = after_span(bits, bands->length)) {
            const int8_t along = (int8_t)__builtin_ctzll(bits);
            cut->places[cut->count++] = in_columns ? (wb_atlas_sprite){along, (int8_t)line}
                                                   : (wb_atlas_sprite){(int8_t)line, along};
        }
    }
}

static struct bounds bounds_of(const struct painting *painting)
{
    struct bounds bounds = {0};
    uint64_t rows = 0;
    for (int y = 0; y < painting->height; y++) {
        bounds.columns |= painting->rows[PAINTING_MARGIN + y];
        rows |= (uint64_t)(painting->rows[PAINTING_MARGIN + y] != 0) << y;
    }
    bounds.left = __builtin_ctzll(bounds.columns);
    bounds.top = __builtin_ctzll(rows);
    bounds.width = 64 - __builtin_clzll(bounds.columns) - bounds.left;
    bounds.height = 64 - __builtin_clzll(rows) - bounds.top;
    return bounds;
}

// Exchanges the rows and columns of 8 by 8 bits.
static inline uint64_t transpose(uint64_t bits)
{
    uint64_t swapped = (bits ^ bits >> 7) & 0x00aa00aa00aa00aaU;
    bits ^= swapped ^ swapped << 7;
    swapped = (bits ^ bits >> 14) & 0x0000cccc0000ccccU;
    bits ^= swapped ^ swapped << 14;
    swapped = (bits ^ bits >> 28) & 0x00000000f0f0f0f0U;
    return bits ^ swapped ^ swapped << 28;
}

static void find_columns(const struct painting *painting, const struct bounds *bounds,
                         uint64_t *columns)
{
    const int right = bounds->left + bounds->width;
    memset(&columns[bounds->left - PAINTING_MARGIN], 0,
           (size_t)(bounds->width + 2 * PAINTING_MARGIN) * sizeof *columns);
    for (int y = bounds->top; y < bounds->top + bounds->height; y += TILE_SIDE) {
        for (int x = bounds->left; x < right; x += TILE_SIDE) {
            uint64_t block = 0;
#pragma GCC unroll 8
            for (int i = 0; i < TILE_SIDE; i++)
                block |= (painting->rows[PAINTING_MARGIN + y + i] >> x & 0xff) << 8 * i;
            block = transpose(block);
#pragma GCC unroll 8
            for (int i = 0; i < TILE_SIDE; i++)
                columns[x + i] |= (block >> 8 * i & 0xff) << y;
        }
    }
}

ALWAYS_INLINE void cut_up(const struct painting *painting, int width, int height, struct cut *cut)
{
    const struct bounds bounds = bounds_of(painting);
    const int across = (bounds.width + width - 1) / width,
              down = (bounds.height + height - 1) / height;
    const unsigned enough = (unsigned)(across > down ? across : down);
    struct bands rows = {painting->rows + PAINTING_MARGIN,
                         bounds.top,
                         bounds.top + bounds.height,
                         height,
                         width,
                         bounds.top};
    const unsigned in_rows = down > 1 && across > 1 ? plan_bands(&rows, enough) : enough;
    if (in_rows > enough) {
        uint64_t lines[PAINTING_MARGIN + PAINTING_SIDE];
        struct bands columns = {lines + PAINTING_MARGIN, bounds.left, bounds.left + bounds.width,
                                width, height};
        find_columns(painting, &bounds, lines + PAINTING_MARGIN);
        if (plan_bands(&columns, enough) < in_rows) {
            cut_bands(&columns, true, cut);
            return;
        }
    }
    cut_bands(&rows, false, cut);
}

// The Game Boy's rows are two bit planes, leftmost pixel highest; the GBA's are nibbles, lowest.
ALWAYS_INLINE void encode_tile(const struct painting *painting, int x, int y, unsigned tile_size,
                               uint8_t *out)
{
    if (x >= WB_ATLAS_MAX_SIZE || x <= -TILE_SIDE) {
        memset(out, 0, tile_size);
        return;
    }
    const int start = x < 0 ? 0 : x;
#pragma GCC unroll 8
    for (int row = 0; row < TILE_SIDE; row++) {
        uint64_t pixels; // A byte each, the leftmost lowest.
        memcpy(&pixels, &painting->inks[PAINTING_MARGIN + y + row][start], sizeof pixels);
        const uint64_t opaque =
            (painting->rows[PAINTING_MARGIN + y + row] >> start & 0xff) * EVERY_BYTE & EACH_BIT;
        const uint64_t ones = (opaque + 0x7f * EVERY_BYTE) >> 7 & EVERY_BYTE;
        pixels = (pixels & ones * 0x0f) << 8 * (start - x);
        if (tile_size == 16) {
            *out++ = (uint8_t)((pixels & EVERY_BYTE) * EACH_BIT >> 56);
            *out++ = (uint8_t)((pixels >> 1 & EVERY_BYTE) * EACH_BIT >> 56);
        } else {
            for (int i = 0; i < 4; i++)
                *out++ = (uint8_t)((pixels | pixels >> 4) >> 16 * i);
        }
    }
}

unsigned sprites_cut(const struct painting *painting, struct sprite_format format, uint8_t *out)
{
    struct cut cut;
    if (format.height == TILE_SIDE) // With constants, the usual case runs twice as fast.
        cut_up(painting, TILE_SIDE, TILE_SIDE, &cut);
    else
        cut_up(painting, format.width, format.height, &cut);
    wb_atlas_sprite *sprites = (wb_atlas_sprite *)out;
    uint8_t *tiles = out + cut.count * sizeof *sprites;
    for (unsigned i = 0; i < cut.count; i++) {
        const wb_atlas_sprite place = cut.places[i];
        sprites[i] = (wb_atlas_sprite){(int8_t)(place.y + painting->top),
                                       (int8_t)(place.x + painting->left)};
        for (int y = 0; y < format.height; y += TILE_SIDE) {
            for (int x = 0; x < format.width; x += TILE_SIDE) {
                if (format.tile_size == 16)
                    encode_tile(painting, place.x + x, place.y + y, 16, tiles);
                else
                    encode_tile(painting, place.x + x, place.y + y, 32, tiles);
                tiles += format.tile_size;
            }
        }
    }
    return cut.count;
}
