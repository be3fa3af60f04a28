// From a glyph's strokes, scaled to pixels, to whole pixels that read well:
//
//     drop ornaments -> find corners -> hint each axis -> round -> trim hooks -> chain
#ifndef FONT_SNAP_H
#define FONT_SNAP_H

#include <math.h>

#include "font/draft.h"
#include "font/metrics.h"

#define SNAP_EPSILON 1e-6

// Limits on a glyph's points, whose x runs from 0.
struct room {
    int right, top, bottom;
};

// The glyph's leftmost point is at an x of 0. One that lies on the grid already is left as it is.
stroke_list snap_glyph(const struct metrics *metrics, const struct source_glyph *source,
                       struct room room, struct arena *arena);

static inline bool is_whole(double pixels)
{
    return fabs(pixels - round(pixels)) < SNAP_EPSILON;
}

// The rest is for the stages.

enum axis { AXIS_X, AXIS_Y };

struct trace_point {
    double at[2];
    bool starts_stroke;
    bool is_sampled;
    bool is_corner; // Or an end.
    bool is_kept;   // A corner, an extreme, or the end of a piece long enough to be meant straight.
};

struct trace {
    struct trace_point *points;
    size_t count;
};

// What one axis of a glyph has to respect.
struct hint_rules {
    enum axis axis;
    int low, high;       // Every point ends up within these.
    const double *zones; // Whole rows that all glyphs share, such as the baseline.
    size_t zone_count;
    double capture;   // A stem this near to a zone belongs on it.
    double least_gap; // Stems this far apart are distinct, and want a blank pixel between them.
};

static inline bool trace_ends_stroke(const struct trace *trace, size_t index)
{
    return index + 1 == trace->count || trace->points[index + 1].starts_stroke;
}

size_t trace_stroke_length(const struct trace *trace, size_t first);
double trace_distance(const double a[2], const double b[2]);
double trace_distance_to_piece(const double at[2], const double from[2], const double to[2]);
void trace_bound(const struct trace_point *points, size_t count, double low[2], double high[2]);

// For letters and digits of about 8 px.
void trace_drop_ornaments(struct trace *trace, struct arena *arena);
// Also drops repeated points, and makes a dot of each stroke that is too small to be more.
void trace_find_corners(struct trace *trace);
// Puts stems and extremes on whole pixels, and stretches what lies between them.
void trace_hint(struct trace *trace, const struct hint_rules *rules, struct arena *arena);
// In a small glyph every pixel counts, so more points are kept.
stroke_list trace_round(const struct trace *trace, bool is_small, struct arena *arena);
// `strokes` are the trace's, just rounded.
void strokes_trim_hooks(stroke_list *strokes, const struct trace *trace, struct arena *arena);
// The same lines in the fewest strokes, with no piece drawn twice and no point in mid-line.
stroke_list strokes_chain(const stroke_list *strokes, struct arena *scratch, struct arena *arena);

// To nearest, and halves away from `middle`, which keeps symmetry and opens up bowls.
int round_outwards(double value, double middle);

#endif
