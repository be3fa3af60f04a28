// Strokes on their way to whole pixels: which points matter, and which can go once rounded.
#include <math.h>
#include <stdlib.h>

#include "font/snap.h"

#define DOT_SIZE 1.4        // Pixels.
#define CORNER_COSINE 0.6   // A turn of over 53 degrees.
#define SHORT_PIECE 1.4     // Pixels. Between two longer pieces, a point is the designer's.
#define STRAIGHT_PIECE 3.0  // A piece this long keeps both its ends.
#define CURVE_TOLERANCE 0.6 // Pixels.
#define SMALL_TOLERANCE 0.4 // Keeps the middle of a step of two by one.

struct pixel {
    int x, y;
    bool is_corner, is_kept;
    double bend; // Which way, and how much, the true stroke turns here.
};

int round_outwards(double value, double middle)
{
    return (int)floor(value + 0.5 + (value > middle ? SNAP_EPSILON : -SNAP_EPSILON));
}

double trace_distance(const double a[2], const double b[2])
{
    return sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
}

double trace_distance_to_piece(const double at[2], const double from[2], const double to[2])
{
    double across = to[0] - from[0], down = to[1] - from[1];
    double along = (at[0] - from[0]) * across + (at[1] - from[1]) * down;
    double share = along > 0 ? fmin(along / (across * across + down * down), 1) : 0;
    return trace_distance(at, (double[]){from[0] + share * across, from[1] + share * down});
}

size_t trace_stroke_length(const struct trace *trace, size_t first)
{
    size_t last = first;
    while (!trace_ends_stroke(trace, last))
        last++;
    return last - first + 1;
}

void trace_bound(const struct trace_point *points, size_t count, double low[2], double high[2])
{
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = high[axis] = points[0].at[axis];
        for (size_t i = 1; i < count; i++) {
            low[axis] = fmin(low[axis], points[i].at[axis]);
            high[axis] = fmax(high[axis], points[i].at[axis]);
        }
    }
}

// The rows that the glyph's longer strokes cover.
struct body {
    double top, bottom;
};

static struct body find_body(const struct trace *trace)
{
    struct body body = {INFINITY, -INFINITY};
    for (size_t first = 0, count; first < trace->count; first += count) {
        double low[2], high[2];
        count = trace_stroke_length(trace, first);
        trace_bound(trace->points + first, count, low, high);
        if (trace_distance(low, high) >= 2 * DOT_SIZE)
            body = (struct body){fmin(body.top, low[AXIS_Y]), fmax(body.bottom, high[AXIS_Y])};
    }
    return body;
}

// Stroke fonts write a dot as a tiny loop, or as a short upright stroke clear of the body.
static void shrink_if_dot(struct trace_point *points, size_t count, struct body body)
{
    double low[2], high[2];
    trace_bound(points, count, low, high);
    bool is_closed =
        trace_distance(points[0].at, points[count - 1].at) < trace_distance(low, high) / 4;
    bool is_tittle = high[AXIS_X] - low[AXIS_X] < DOT_SIZE / 8 &&
                     (high[AXIS_Y] < body.top || low[AXIS_Y] > body.bottom);
    double limit = is_closed || is_tittle ? DOT_SIZE : DOT_SIZE / 2;
    if (high[0] - low[0] >= limit || high[1] - low[1] >= limit)
        return;
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 2; axis++)
            points[i].at[axis] = (low[axis] + high[axis]) / 2;
}

static void judge_point(struct trace_point *point)
{
    const double *before = point[-1].at, *at = point->at, *after = point[1].at;
    double in = trace_distance(before, at), out = trace_distance(at, after);
    double x_agreement = (at[0] - before[0]) * (after[0] - at[0]);
    double y_agreement = (at[1] - before[1]) * (after[1] - at[1]);
    point->is_corner = x_agreement + y_agreement < CORNER_COSINE * in * out;
    bool is_meant =
        !point->is_sampled && (fmin(in, out) >= SHORT_PIECE || fmax(in, out) >= STRAIGHT_PIECE);
    point->is_kept = point->is_corner || x_agreement <= 0 || y_agreement <= 0 || is_meant;
}

void trace_find_corners(struct trace *trace)
{
    struct trace_point *points = trace->points;
    struct body body = find_body(trace);
    for (size_t first = 0, count; first < trace->count; first += count) {
        count = trace_stroke_length(trace, first);
        shrink_if_dot(points + first, count, body);
    }
    size_t kept = 0;
    for (size_t i = 0; i < trace->count; i++)
        if (points[i].starts_stroke ||
            trace_distance(points[i].at, points[kept - 1].at) > SNAP_EPSILON)
            points[kept++] = points[i];
    trace->count = kept;
    for (size_t i = 0; i < trace->count; i++) {
        if (points[i].starts_stroke || trace_ends_stroke(trace, i))
            points[i].is_corner = points[i].is_kept = true;
        else
            judge_point(&points[i]);
    }
}

static double bend_at(const struct trace_point *point)
{
    const double *before = point[-1].at, *at = point->at, *after = point[1].at;
    return (at[0] - before[0]) * (after[1] - at[1]) - (at[1] - before[1]) * (after[0] - at[0]);
}

static size_t round_points(const struct trace_point *points, size_t count, const double middle[2],
                           struct pixel *pixels)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        int x = round_outwards(points[i].at[0], middle[0]);
        int y = round_outwards(points[i].at[1], middle[1]);
        if (kept == 0 || x != pixels[kept - 1].x || y != pixels[kept - 1].y)
            pixels[kept++] = (struct pixel){x, y};
        struct pixel *pixel = &pixels[kept - 1];
        pixel->is_corner |= points[i].is_corner;
        pixel->is_kept |= points[i].is_kept;
        pixel->bend += points[i].is_corner ? 0 : bend_at(&points[i]);
    }
    return kept;
}

static int turn_at(const struct pixel *before, const struct pixel *at, const struct pixel *after)
{
    return (at->x - before->x) * (after->y - at->y) - (at->y - before->y) * (after->x - at->x);
}

// Gives each two-pixel step of a curve its middle pixel, on the outer side where there is a choice.
static size_t fill_steps(const struct pixel *pixels, size_t count, struct pixel *filled)
{
    size_t total = 0;
    for (const struct pixel *at = pixels, *last = pixels + count - 1; at <= last; at++) {
        filled[total++] = *at;
        if (at == last)
            break;
        int across = at[1].x - at->x, down = at[1].y - at->y;
        double bend = at->bend + at[1].bend;
        if (bend == 0 || (abs(across) > abs(down) ? abs(across) : abs(down)) != 2)
            continue;
        struct pixel early = {at->x + across / 2, at->y + down / 2, .bend = bend};
        struct pixel late = {at[1].x - across / 2, at[1].y - down / 2, .bend = bend};
        filled[total++] = turn_at(at, &early, at + 1) * bend > 0 ? early : late;
    }
    return total;
}

// On a curve, a pixel whose neighbours touch at their corners only thickens the line.
static size_t drop_elbows(struct pixel *pixels, size_t count, bool only_inner)
{
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        const struct pixel *before = &pixels[kept - 1], *at = &pixels[i];
        bool is_elbow = !at->is_corner && abs(at[1].x - before->x) == 1 &&
                        abs(at[1].y - before->y) == 1 &&
                        abs(at->x - before->x) + abs(at->y - before->y) == 1;
        if (!is_elbow || (only_inner && turn_at(before, at, at + 1) * at->bend >= 0))
            pixels[kept++] = *at;
    }
    return kept;
}

// Douglas and Peucker's method. Between kept pixels the curve is monotonic, so a run is short.
static void keep_what_bulges(struct pixel *first, struct pixel *last, double tolerance)
{
    double chord = trace_distance((double[]){first->x, first->y}, (double[]){last->x, last->y});
    double greatest = tolerance * chord;
    struct pixel *farthest = nullptr;
    for (struct pixel *pixel = first + 1; pixel < last; pixel++) {
        if (abs(turn_at(first, pixel, last)) > greatest) {
            greatest = abs(turn_at(first, pixel, last));
            farthest = pixel;
        }
    }
    if (!farthest)
        return;
    farthest->is_kept = true;
    keep_what_bulges(first, farthest, tolerance);
    keep_what_bulges(farthest, last, tolerance);
}

static void add_stroke(struct pixel *pixels, size_t count, double tolerance, stroke_list *strokes,
                       struct arena *arena)
{
    count = drop_elbows(pixels, drop_elbows(pixels, count, true), false);
    for (size_t first = 0, last = 1; last < count; last++) {
        if (pixels[last].is_kept) {
            keep_what_bulges(pixels + first, pixels + last, tolerance);
            first = last;
        }
    }
    if (strokes->count > 0)
        LIST_PUSH(arena, strokes, (wb_font_point){WB_FONT_PEN_UP, 0});
    for (size_t i = 0; i < count; i++)
        if (pixels[i].is_kept)
            LIST_PUSH(arena, strokes, (wb_font_point){(int8_t)pixels[i].x, (int8_t)pixels[i].y});
}

stroke_list trace_round(const struct trace *trace, bool is_small, struct arena *arena)
{
    double low[2], high[2];
    trace_bound(trace->points, trace->count, low, high);
    const double middle[2] = {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2};
    struct pixel *pixels = ARENA_NEW(arena, struct pixel, trace->count);
    struct pixel *filled = ARENA_NEW(arena, struct pixel, 2 * trace->count);
    stroke_list strokes = {0};
    for (size_t first = 0, count; first < trace->count; first += count) {
        count = trace_stroke_length(trace, first);
        size_t rounded = round_points(trace->points + first, count, middle, pixels);
        if (is_small)
            add_stroke(filled, fill_steps(pixels, rounded, filled), SMALL_TOLERANCE, &strokes,
                       arena);
        else
            add_stroke(pixels, rounded, CURVE_TOLERANCE, &strokes, arena);
    }
    return strokes;
}
