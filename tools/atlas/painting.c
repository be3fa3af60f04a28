// Counts each pixel's votes out of an easel's sums, a strip of eight columns at a time.
#include <string.h>

#include "atlas/easel.h"

// A pixel needs less cover the slimmer the model and the smaller the sprite, or wings would vanish.
#define FULL_COVERAGE 0.5
#define SLIM_COVERAGE 0.3
#define SLIM_MODEL 0.35
#define FULL_MODEL 0.8
#define SMALL_SPRITE 12
#define LARGE_SPRITE 52
// A view that is this many pixels long but so thin, such as wings seen head on, needs less still.
#define SLIVER_LENGTH 6
#define SLIVER_THICKNESS 1.2
#define SLIVER_COVERAGE 0.12
#define LINE_COVERAGE \
    0.45 // Of a line that crosses the pixel; one on a border gives each side half.

typedef uint64_t word_pair __attribute__((vector_size(16)));
typedef uint16_t counts __attribute__((vector_size(2 * STRIP)));
typedef uint8_t strip_bytes __attribute__((vector_size(STRIP)));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (counts){__VA_ARGS__})
#endif
#define ZIP_LOW(a, b) SHUFFLE(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define ZIP_HIGH(a, b) SHUFFLE(a, b, 4, 12, 5, 13, 6, 14, 7, 15)

static double ramp(double value, double low, double high)
{
    return value <= low ? 0 : value >= high ? 1 : (value - low) / (high - low);
}

// Edges are rounded about the origin, so that flips are exact.
static void rule(struct ruler *ruler, int size, int side, const double shares[BULK_COUNT])
{
    const int half = (size + 1) / 2;
    ruler->narrow = side / size;
    for (int i = 0; i < (int)COUNT_OF(ruler->edges); i++)
        ruler->edges[i] =
            (int16_t)(side / 2 + (2 * (i - half) * side + (i < half ? -size : size)) / (2 * size));
    for (int i = 0; i + 1 < (int)COUNT_OF(ruler->edges); i++) {
        const int width = ruler->edges[i + 1] - ruler->edges[i];
        for (int x = ruler->edges[i] > 0 ? ruler->edges[i] : 0; x < ruler->edges[i + 1] && x < side;
             x++)
            ruler->pixel_at[x] = (uint8_t)i;
        for (int kind = 0; kind < 2 * BULK_COUNT; kind++) {
            const double needed = shares[kind / 2] * width * (ruler->narrow + kind % 2) + 0.999;
            ruler->needed[kind / 2][kind % 2][i] =
                (uint16_t)(needed < UINT16_MAX ? needed : UINT16_MAX);
        }
    }
}

void studio_rule(struct studio *studio, uint64_t sizes, int32_t coverage, struct arena *arena)
{
    studio->rulers = ARENA_NEW(arena, struct ruler, WB_ATLAS_MAX_SIZE + 1);
    while (sizes) {
        const int size = take_size(&sizes);
        const double slimness = (1 - ramp(studio->palette.fullness, SLIM_MODEL, FULL_MODEL)) *
                                (1 - ramp(size, SMALL_SPRITE, LARGE_SPRITE));
        const double solid = FULL_COVERAGE + (SLIM_COVERAGE - FULL_COVERAGE) * slimness;
        double shares[] = {solid, SLIVER_COVERAGE, LINE_COVERAGE * LINE_ART_WIDTH * size};
        for (int i = 0; coverage && i < BULK_COUNT; i++)
            shares[i] = coverage / 100.0;
        rule(&studio->rulers[size], size, studio->master_side, shares);
    }
}

// The pixels along one side that what was drawn touches.
struct span {
    int first, count, low, high;
};

static struct span span_of(const struct ruler *ruler, int low, int high)
{
    const int first = ruler->pixel_at[low];
    return (struct span){first, ruler->pixel_at[high - 1] + 1 - first, low, high};
}

// Where a pixel of the span starts in the table of sums.
static inline size_t span_edge(const struct span *span, const struct ruler *ruler, int pixel)
{
    const int edge = ruler->edges[span->first + pixel];
    return (size_t)((edge < span->low    ? span->low
                     : edge < span->high ? edge
                                         : span->high) -
                    span->low);
}

// From four counts for each of eight pixels to eight pixels for each count.
ALWAYS_INLINE void separate(const word_pair pixels[STRIP / 2], counts lanes[WORD_COUNTS])
{
    const counts a = ZIP_LOW((counts)pixels[0], (counts)pixels[2]),
                 b = ZIP_HIGH((counts)pixels[0], (counts)pixels[2]);
    const counts c = ZIP_LOW((counts)pixels[1], (counts)pixels[3]),
                 d = ZIP_HIGH((counts)pixels[1], (counts)pixels[3]);
    const counts e = ZIP_LOW(a, c), f = ZIP_HIGH(a, c), g = ZIP_LOW(b, d), h = ZIP_HIGH(b, d);
    lanes[0] = ZIP_LOW(e, g);
    lanes[1] = ZIP_HIGH(e, g);
    lanes[2] = ZIP_LOW(f, h);
    lanes[3] = ZIP_HIGH(f, h);
}

// The counts for one row of a strip. `above` has the sums down to the row's top, and moves on.
ALWAYS_INLINE void count_row(const uint64_t *sums, const size_t edges[STRIP + 1],
                             word_pair above[STRIP / 2], counts lanes[WORD_COUNTS])
{
    word_pair pixels[STRIP / 2];
#pragma GCC unroll 4
    for (size_t i = 0; i < STRIP / 2; i++) {
        const word_pair below = (word_pair){sums[edges[2 * i + 1]], sums[edges[2 * i + 2]]} -
                                (word_pair){sums[edges[2 * i]], sums[edges[2 * i + 1]]};
        pixels[i] = below - above[i];
        above[i] = below;
    }
    separate(pixels, lanes);
}

struct tally {
    const struct easel *easel;
    const struct ruler *ruler;
    struct span across, down;
    enum bulk bulk;
    uint32_t row_starts[WB_ATLAS_MAX_SIZE]; // In the sums, of each pixel row's lower edge.
    bool is_taller[WB_ATLAS_MAX_SIZE];
};

// Returns whether any pixel is opaque.
ALWAYS_INLINE bool count_strip(const struct tally *tally, int left, struct painting *painting,
                               unsigned words)
{
    size_t edges[STRIP + 1];
#pragma GCC unroll 9
    for (int i = 0; i <= STRIP; i++)
        edges[i] = span_edge(&tally->across, tally->ruler, left + i) * words;
    counts needed[2];
    for (int i = 0; i < 2; i++)
        memcpy(&needed[i], &tally->ruler->needed[tally->bulk][i][tally->across.first + left],
               sizeof needed[i]);
    const uint64_t *const sums = tally->easel->sums;
    const int height = tally->down.count;
    word_pair above[MAX_WORDS][STRIP / 2] = {{{0}}};
    unsigned any = 0;
    for (int y = 0; y < height; y++) {
        counts lanes[MAX_INKS];
        for (size_t i = 0; i < words; i++)
            count_row(sums + tally->row_starts[y] + i, edges, above[i], &lanes[i * WORD_COUNTS]);
        counts most = lanes[1], inks = (counts){0} + 1;
#pragma GCC unroll 16
        for (unsigned ink = 2; ink < words * WORD_COUNTS; ink++) {
            const counts wins = (counts)(lanes[ink] >= most);
            most = (wins & lanes[ink]) | (~wins & most);
            inks = (wins & (uint16_t)ink) | (~wins & inks);
        }
        const strip_bytes bytes = __builtin_convertvector(inks, strip_bytes);
        memcpy(&painting->inks[PAINTING_MARGIN + y][left], &bytes, sizeof bytes);
        const word_pair opaque = (word_pair)((counts)(lanes[0] >= needed[tally->is_taller[y]]) &
                                             (counts){1, 2, 4, 8, 16, 32, 64, 128});
        const uint8_t bits = (uint8_t)((opaque[0] | opaque[1]) * 0x0001000100010001U >> 48);
        ((uint8_t *)&painting->rows[PAINTING_MARGIN + y])[left / STRIP] = bits;
        any |= bits;
    }
    return any != 0;
}

static void keep_fullest_pixel(const struct tally *tally, struct painting *painting)
{
    const size_t words = tally->easel->words;
    const uint64_t *above = tally->easel->sums;
    uint64_t most = 0;
    int best_x = 0, best_y = 0;
    for (int y = 0; y < tally->down.count; y++) {
        const uint64_t *below = &tally->easel->sums[tally->row_starts[y]];
        for (int x = 0; x < tally->across.count; x++) {
            const size_t left = span_edge(&tally->across, tally->ruler, x) * words;
            const size_t right = span_edge(&tally->across, tally->ruler, x + 1) * words;
            const uint64_t count =
                (below[right] - below[left] - above[right] + above[left]) & COUNT_MASK;
            if (count > most)
                most = count, best_x = x, best_y = y;
        }
        above = below;
    }
    painting->rows[PAINTING_MARGIN + best_y] = (uint64_t)1 << best_x;
}

// Moves the picture down and right by a pixel, to make room.
static void add_outline(struct painting *painting, int width, uint8_t ink)
{
    uint64_t *rows = painting->rows + PAINTING_MARGIN;
    uint64_t below = 0, here = 0;
    for (int y = painting->height + 1; y >= 0; y--) {
        const uint64_t above = y >= 2 ? rows[y - 2] << 1 : 0;
        for (int x = width + 1; x >= 0; x--)
            painting->inks[PAINTING_MARGIN + y][x] =
                here >> x & 1 ? painting->inks[PAINTING_MARGIN + y - 1][x - 1] : ink;
        rows[y] = above | below | here | here << 1 | here >> 1;
        below = here;
        here = above;
    }
    painting->height += 2;
    painting->left--;
    painting->top--;
}

static enum bulk bulk_of(const struct easel *easel, int size)
{
    const struct raster *raster = &easel->raster;
    const int width = raster->right - raster->left, height = raster->bottom - raster->top;
    const int length = width > height ? width : height;
    if (easel->is_line_art)
        return BULK_LINES;
    return length * size >= SLIVER_LENGTH * raster->zbuffer.side &&
                   easel->covered * size < SLIVER_THICKNESS * length * raster->zbuffer.side
               ? BULK_SLIVER
               : BULK_SOLID;
}

void easel_paint(const struct easel *easel, int size, struct painting *painting)
{
    const struct raster *raster = &easel->raster;
    const struct ruler *ruler = &easel->studio->rulers[size];
    struct tally tally = {easel, ruler, span_of(ruler, raster->left, raster->right),
                          span_of(ruler, raster->top, raster->bottom), bulk_of(easel, size)};
    for (int y = 0; y < tally.down.count; y++) {
        const int16_t *edge = &ruler->edges[tally.down.first + y];
        tally.row_starts[y] = (uint32_t)(span_edge(&tally.down, ruler, y + 1) *
                                         ((size_t)raster->zbuffer.side + 1) * easel->words);
        tally.is_taller[y] = edge[1] - edge[0] > ruler->narrow;
    }
    memset(&painting->rows[PAINTING_MARGIN], 0,
           (size_t)painting->height * sizeof painting->rows[0]);
    bool shows = false;
    for (int left = 0; left < tally.across.count; left += STRIP)
        shows |= easel->words == 1 ? count_strip(&tally, left, painting, 1)
                                   : count_strip(&tally, left, painting, MAX_WORDS);
    if (!shows)
        keep_fullest_pixel(&tally, painting);
    painting->height = tally.down.count;
    painting->left = tally.across.first - (size + 1) / 2;
    painting->top = tally.down.first - (size + 1) / 2;
    if (easel->studio->palette.outline)
        add_outline(painting, tally.across.count, easel->studio->palette.outline);
}
