// Fills one triangle by its three half-spaces, against a depth buffer, four samples at a time.
#ifndef RASTER_FILL_H
#define RASTER_FILL_H

#include "raster/lanes.h"
#include "raster/zbuffer.h"

#define SUBSAMPLE_BITS 6
#define SUBSAMPLES (1 << SUBSAMPLE_BITS)
#define TALL_TRIANGLE 24 // Rows, from which it pays to find where each column meets the triangle.

struct raster_point {
    int32_t x, y;      // In fractions of a sample, right and down from the corner.
    float depth;       // Towards the viewer.
    int16_t bounds[4]; // In samples: left, top, -right and -bottom, so that a box is their minimum.
};

// The depth at sample (0, 0), and its change from one sample to the next.
struct slope {
    float start, across, down;
};

static inline int least(int a, int b)
{
    return a < b ? a : b;
}

static inline int most(int a, int b)
{
    return a > b ? a : b;
}

// Twice the area of a, b, (x, y): positive when they look anticlockwise.
static inline int32_t edge_value(const struct raster_point *a, const struct raster_point *b,
                                 int32_t x, int32_t y)
{
    return (b->y - a->y) * (x - a->x) - (b->x - a->x) * (y - a->y);
}

// Also finds the first samples whose centres are at or after the point, and past it.
static inline struct raster_point point_at(int32_t x, int32_t y, int side)
{
    struct raster_point point = {x, y};
    x = least(most(x, 0), side * SUBSAMPLES) + SUBSAMPLES / 2;
    y = least(most(y, 0), side * SUBSAMPLES) + SUBSAMPLES / 2;
    point.bounds[0] = (int16_t)((x - 1) >> SUBSAMPLE_BITS);
    point.bounds[1] = (int16_t)((y - 1) >> SUBSAMPLE_BITS);
    point.bounds[2] = (int16_t)-(x >> SUBSAMPLE_BITS);
    point.bounds[3] = (int16_t)-(y >> SUBSAMPLE_BITS);
    return point;
}

struct region {
    int left, top, right, bottom;
};

static inline struct region region_of(const struct raster_point *a, const struct raster_point *b,
                                      const struct raster_point *c)
{
    int16_t bounds[4];
    for (int i = 0; i < 4; i++) {
        const int16_t lower = (int16_t)(a->bounds[i] < b->bounds[i] ? a->bounds[i] : b->bounds[i]);
        bounds[i] = (int16_t)(lower < c->bounds[i] ? lower : c->bounds[i]);
    }
    return (struct region){bounds[0], bounds[1], -bounds[2], -bounds[3]};
}

// A triangle, ready to fill. Values are for the first sample of its region.
struct setup {
    struct region region;
    int_lanes edges, across, down; // One lane for each edge.
    struct slope slope;
};

// The corners look anticlockwise.
ALWAYS_INLINE void set_up(struct setup *setup, const struct raster_point *a,
                          const struct raster_point *b, const struct raster_point *c,
                          struct slope slope)
{
    struct region region = region_of(a, b, c);
    region.left &= -LANES; // Aligned, so that the processor can forward stores.
    const int32_t x = region.left * SUBSAMPLES + SUBSAMPLES / 2,
                  y = region.top * SUBSAMPLES + SUBSAMPLES / 2;
    slope.start += slope.down * (float)region.top + slope.across * (float)region.left;
    *setup =
        (struct setup){region,
                       {edge_value(a, b, x, y), edge_value(b, c, x, y), edge_value(c, a, x, y)},
                       (int_lanes){b->y - a->y, c->y - b->y, a->y - c->y} * SUBSAMPLES,
                       (int_lanes){a->x - b->x, b->x - c->x, c->x - a->x} * SUBSAMPLES,
                       slope};
}

// The rows of a column of lanes that can lie inside all three edges, give or take one.
static inline struct region rows_inside(const struct setup *setup, int column)
{
    const int_lanes rightwards = setup->across & (setup->across > 0);
    const int_lanes best =
        setup->edges + setup->across * (column - setup->region.left) + rightwards * (LANES - 1);
    struct region rows = setup->region;
    for (int i = 0; i < 3; i++) {
        const int crossing = setup->region.top - (setup->down[i] ? best[i] / setup->down[i] : 0);
        rows.top = setup->down[i] > 0 ? most(rows.top, crossing) : rows.top;
        rows.bottom = setup->down[i] < 0 ? least(rows.bottom, crossing + 1) : rows.bottom;
    }
    return rows;
}

// Samples on an edge belong to both sides, which keeps mirror images exact.
ALWAYS_INLINE void fill(const struct zbuffer *zbuffer, const struct setup *setup, uint32_t number)
{
    int_lanes edges[3], across[3], down[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const int_lanes step = (int_lanes){0} + setup->across[i];
        edges[i] = setup->edges[i] + (step & (int_lanes){0, -1, 0, -1}) +
                   ((step + step) & (int_lanes){0, 0, -1, -1});
        across[i] = step * LANES;
        down[i] = (int_lanes){0} + setup->down[i];
    }
    const struct region region = setup->region;
    const struct slope slope = setup->slope;
    const int_lanes patch = (int_lanes){0} + (int32_t)number;
    const int side = zbuffer->side, stride = zbuffer->stride;
    int32_t *const samples = zbuffer->samples;
    float *const depths = zbuffer->depths;
    float_lanes top_depth = slope.start + slope.across * (float_lanes){0, 1, 2, 3};
    for (int column = region.left; column < region.right; column += LANES) {
        int_lanes first = edges[0], second = edges[1], third = edges[2];
        float_lanes depth = top_depth;
        struct region rows = region;
        if (region.bottom - region.top > TALL_TRIANGLE) {
            rows = rows_inside(setup, column);
            const int skipped = least(rows.top, region.bottom) - region.top;
            first += setup->down[0] * skipped, second += setup->down[1] * skipped,
                third += setup->down[2] * skipped;
            depth += slope.down * (float)skipped;
        }
        for (int at = least(rows.top, side) * stride + column; at < most(rows.bottom, 0) * stride;
             at += stride) {
            int_lanes *const sample = (int_lanes *)&samples[at];
            const float_lanes old = *(float_lanes *)&depths[at];
            const int_lanes wins = ~((first | second | third) >> 31) & (depth > old);
            *(float_lanes *)&depths[at] = choose_floats(wins, depth, old);
            *sample = choose_ints(wins, patch, *sample);
            first += down[0], second += down[1], third += down[2];
            depth += slope.down;
        }
        edges[0] += across[0], edges[1] += across[1], edges[2] += across[2];
        top_depth += slope.across * LANES;
    }
}

#endif
