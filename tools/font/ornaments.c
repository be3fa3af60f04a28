// In a small glyph, what adorns a serif font only fills its gaps: an S becomes an 8, and an x a
// blot. So balls and beaks are cut off, with doubled strokes and the serifs that have no room.
#include "font/snap.h"

#define POINT_LIMIT 256 // Glyphs of more are pictures, and gain nothing.
#define PIECE_SAMPLES 4
#define ALONGSIDE_COSINE 0.5

// In pixels.
#define TERMINAL_SIZE 2.4 // Of a ball or a beak.
#define LOOP_GAP 0.42     // That one may leave open.
#define DOUBLE_GAP 0.65   // Between strokes that make one bold stroke.
#define CAP_LENGTH 1.0    // Of a stroke that only joins two such.
#define SERIF_LENGTH 2.8
#define SERIF_GAP 1.6 // That keeps two serifs apart.
#define TOUCHING 0.1

struct stroke {
    struct trace_point *points;
    size_t count;
    bool is_dropped;
};

struct strokes {
    struct stroke *first, *end;
};

// How many points from that end make a small loop, when the stroke goes on well beyond it.
static size_t terminal_size(const struct trace_point *end, ptrdiff_t inwards, size_t count)
{
    size_t loop = 0;
    bool has_left = false;
    for (size_t i = 1; i < count; i++) {
        double distance = trace_distance(end->at, end[inwards * (ptrdiff_t)i].at);
        if (distance > TERMINAL_SIZE)
            return loop;
        loop = has_left && distance < LOOP_GAP ? i : loop;
        has_left |= distance > LOOP_GAP;
    }
    return 0;
}

static struct stroke without_terminals(struct trace_point *points, size_t count)
{
    size_t head = terminal_size(points, 1, count);
    return (struct stroke){points + head,
                           count - head - terminal_size(&points[count - 1], -1, count - head)};
}

static bool is_serif(const struct stroke *stroke)
{
    const struct trace_point *ends = stroke->points;
    return stroke->count == 2 && ends[0].at[AXIS_Y] == ends[1].at[AXIS_Y] &&
           trace_distance(ends[0].at, ends[1].at) <= SERIF_LENGTH;
}

// `end` is another stroke's, and `next` is the point beside it.
static bool crowds(const struct stroke *serif, const struct stroke *other, const double end[2],
                   const double next[2])
{
    const double *from = serif->points[0].at, *to = serif->points[1].at;
    double distance = trace_distance_to_piece(end, from, to);
    if (is_serif(other))
        return end[AXIS_Y] == from[AXIS_Y] && distance > TOUCHING && distance < SERIF_GAP;
    bool is_slanted = fabs(next[AXIS_X] - end[AXIS_X]) > fabs(next[AXIS_Y] - end[AXIS_Y]) / 8;
    return is_slanted && distance < TOUCHING && trace_distance(end, next) > CAP_LENGTH &&
           fmin(trace_distance(end, from), trace_distance(end, to)) > LOOP_GAP;
}

// A serif has a stem that ends on it, unlike the dashes of a broken line.
static bool is_crowded_serif(struct strokes strokes, const struct stroke *serif)
{
    bool is_crowded = false, has_stem = false;
    for (const struct stroke *other = strokes.first; is_serif(serif) && other < strokes.end;
         other++) {
        for (int side = 0; side < 2 && other != serif && other->count > 1; side++) {
            const struct trace_point *end = &other->points[side ? other->count - 1 : 0];
            is_crowded |= crowds(serif, other, end->at, end[side ? -1 : 1].at);
            has_stem |= trace_distance_to_piece(end->at, serif->points[0].at, serif->points[1].at) <
                        TOUCHING;
        }
    }
    return is_crowded && has_stem;
}

// Each piece runs from its point to the next.
static bool run_alongside(const struct trace_point *a, const struct trace_point *b)
{
    double agreement = 0, length = trace_distance(a[0].at, a[1].at);
    for (int axis = 0; axis < 2; axis++)
        agreement += (a[1].at[axis] - a[0].at[axis]) * (b[1].at[axis] - b[0].at[axis]);
    return length < CAP_LENGTH ||
           fabs(agreement) >= ALONGSIDE_COSINE * length * trace_distance(b[0].at, b[1].at);
}

static bool is_beside(const struct stroke *other, const struct trace_point *piece, double share)
{
    double at[2];
    for (int axis = 0; axis < 2; axis++)
        at[axis] = piece[0].at[axis] + share * (piece[1].at[axis] - piece[0].at[axis]);
    for (const struct trace_point *point = other->points; point + 1 < other->points + other->count;
         point++)
        if (trace_distance_to_piece(at, point[0].at, point[1].at) < DOUBLE_GAP &&
            run_alongside(piece, point))
            return true;
    return false;
}

// One stroke must run beside all of it: between two, it may be the bridge.
static bool doubles(const struct stroke *stroke, const struct stroke *other)
{
    for (size_t i = 0; i + 1 < stroke->count; i++)
        for (int sample = 0; sample <= PIECE_SAMPLES; sample++)
            if (!is_beside(other, &stroke->points[i], (double)sample / PIECE_SAMPLES))
                return false;
    return stroke->count > 1;
}

void trace_drop_ornaments(struct trace *trace, struct arena *arena)
{
    if (trace->count > POINT_LIMIT)
        return;
    struct strokes strokes;
    strokes.first = strokes.end = ARENA_NEW(arena, struct stroke, trace->count);
    for (size_t first = 0, count; first < trace->count; first += count) {
        count = trace_stroke_length(trace, first);
        *strokes.end++ = without_terminals(trace->points + first, count);
    }
    for (struct stroke *stroke = strokes.first; stroke < strokes.end; stroke++)
        stroke->is_dropped = is_crowded_serif(strokes, stroke);
    // Of two, the later gives way: fonts draw the outline first, and then fill it.
    for (struct stroke *stroke = strokes.end; stroke > strokes.first; stroke--)
        for (const struct stroke *other = strokes.first; other < strokes.end; other++)
            stroke[-1].is_dropped |=
                other != stroke - 1 && !other->is_dropped && doubles(stroke - 1, other);

    size_t kept = 0;
    for (const struct stroke *stroke = strokes.first; stroke < strokes.end; stroke++) {
        for (size_t i = 0; !stroke->is_dropped && i < stroke->count; i++) {
            trace->points[kept] = stroke->points[i];
            trace->points[kept++].starts_stroke = i == 0;
        }
    }
    trace->count = kept ? kept : trace->count; // A glyph may be nothing but serifs.
}
