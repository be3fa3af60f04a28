#include "font/snap.h"

#include <ctype.h>

#define CRAMPED_FROM 7 // Pixels.
#define CRAMPED_TO 9
#define CAPTURE_SHARE 0.04  // Of the height: the overshoot of round letters.
#define CAPTURE_LIMIT 0.75  // Pixels.
#define STEM_GAP_SHARE 0.12 // Nearer strokes only make one bold stem.
#define EXTRA_WIDTH 0.3     // Pixels. A small glyph reads better too wide than too narrow.
#define ONE_COLUMN 0.75 // Pixels. Anything narrower, such as a small comma, would only be a blot.

// What is above the baseline and what is below it each shrink to fit.
static double squeeze(double y, struct box box, struct room room, double baseline)
{
    if (y < baseline && box.top < room.top)
        return baseline + (y - baseline) * (room.top - baseline) / (box.top - baseline);
    if (y > baseline && box.bottom > room.bottom)
        return baseline + (y - baseline) * (room.bottom - baseline) / (box.bottom - baseline);
    return y;
}

// The glyph in pixels, with its leftmost point at an x of 0.
static struct trace trace_of(const struct metrics *metrics, const struct source_glyph *source,
                             struct arena *arena)
{
    double left = glyph_box(source).left;
    struct trace trace = {ARENA_NEW(arena, struct trace_point, source->points.count),
                          source->points.count};
    for (size_t i = 0; i < trace.count; i++) {
        struct pen_point point = source->points.items[i];
        trace.points[i] = (struct trace_point){
            .at = {(point.x - left) * metrics->scale, metrics_row(metrics, point.y)},
            .starts_stroke = point.starts_stroke,
            .is_sampled = point.is_sampled,
            .is_corner = true,
            .is_kept = true};
    }
    return trace;
}

static bool is_on_grid(const struct trace *trace, struct room room)
{
    for (size_t i = 0; i < trace->count; i++) {
        double x = trace->points[i].at[AXIS_X], y = trace->points[i].at[AXIS_Y];
        if (!is_whole(x) || !is_whole(y) || round(x) > room.right || round(y) < room.top ||
            round(y) > room.bottom)
            return false;
    }
    return true;
}

static stroke_list fit_to_grid(struct trace *trace, const struct metrics *metrics, struct room room,
                               struct arena *arena)
{
    double low[2], high[2];
    trace_bound(trace->points, trace->count, low, high);
    const struct box box = {low[AXIS_X], low[AXIS_Y], high[AXIS_X], high[AXIS_Y]};
    double extent = metrics->rows[ZONE_BASELINE], width = box.right - box.left;
    double wanted_width =
        fmin(width + (metrics->is_small && width > 2 ? EXTRA_WIDTH : 0), room.right);
    for (size_t i = 0; i < trace->count; i++) {
        double *at = trace->points[i].at;
        at[AXIS_X] = (at[AXIS_X] - box.left) * (width > ONE_COLUMN ? wanted_width / width : 0);
        at[AXIS_Y] = squeeze(at[AXIS_Y], box, room, extent);
    }

    double capture = fmin(CAPTURE_SHARE * extent, CAPTURE_LIMIT),
           gap = fmax(STEM_GAP_SHARE * extent, ONE_COLUMN);
    const struct hint_rules across = {AXIS_X, 0, room.right, (double[]){0}, 1, 0, gap};
    const struct hint_rules down = {AXIS_Y,     room.top, room.bottom, metrics->rows,
                                    ZONE_COUNT, capture,  gap};
    trace_find_corners(trace);
    trace_hint(trace, &across, arena);
    trace_hint(trace, &down, arena);
    stroke_list strokes = trace_round(trace, metrics->is_small, arena);
    if (metrics->is_small)
        strokes_trim_hooks(&strokes, trace, arena);
    return strokes;
}

// At other heights there is room for them, or else whole bowls are as small. So are the parts of
// signs and accents.
static bool are_ornaments_in_the_way(const struct metrics *metrics, uint32_t code)
{
    return metrics->height >= CRAMPED_FROM && metrics->height <= CRAMPED_TO &&
           code < WB_FONT_ASCII_END && isalnum((int)code);
}

stroke_list snap_glyph(const struct metrics *metrics, const struct source_glyph *source,
                       struct room room, struct arena *arena)
{
    if (source->points.count == 0)
        return (stroke_list){0};
    struct arena scratch = {0};
    struct trace trace = trace_of(metrics, source, &scratch);
    bool is_exact = is_on_grid(&trace, room);
    if (!is_exact && are_ornaments_in_the_way(metrics, source->code))
        trace_drop_ornaments(&trace, &scratch);
    stroke_list rounded = is_exact ? trace_round(&trace, false, &scratch)
                                   : fit_to_grid(&trace, metrics, room, &scratch);
    stroke_list strokes = strokes_chain(&rounded, &scratch, arena);
    arena_free(&scratch);
    return strokes;
}
