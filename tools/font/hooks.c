// At small sizes the hook that ends a 6, a 9 or an e lands beside the bowl and closes it, so that
// the glyph reads as an 8. Such a hook is better left off.
#include <math.h>
#include <stdlib.h>

#include "font/snap.h"

#define STROKE_LIMIT 16  // Glyphs of more are ornate, and gain nothing.
#define OWN_LENGTH 1.5   // Pixels of a stroke, from its end, that are the hook itself.
#define TOUCHING_GAP 0.6 // Pixels. An end nearer than this to other ink was meant to join it.

// `inwards` is 1 at a stroke's first point, and -1 at its last.
static bool is_loose(const struct trace *trace, size_t end, int inwards, size_t other_end)
{
    const struct trace_point *points = trace->points, *own = &points[end];
    for (double length = 0; length < OWN_LENGTH && own != &points[other_end]; own += inwards)
        length += trace_distance(own->at, own[inwards].at);
    const struct trace_point *first = inwards > 0 ? &points[end] : own;
    const struct trace_point *last = inwards > 0 ? own : &points[end];
    for (const struct trace_point *point = points + 1; point < points + trace->count; point++)
        if (!point->starts_stroke && (point <= first || point > last) &&
            trace_distance_to_piece(points[end].at, point[-1].at, point->at) < TOUCHING_GAP)
            return false;
    return true;
}

static bool are_adjacent(int x, int y, wb_font_point point)
{
    return abs(x - point.x) <= 1 && abs(y - point.y) <= 1;
}

// Whether the end is a single step, and touches ink that the point before it does not.
static bool closes_a_gap(const struct canvas *ink, wb_font_point end, wb_font_point before)
{
    for (int y = end.y - 1; y <= end.y + 1; y++)
        for (int x = end.x - 1; x <= end.x + 1; x++)
            if (canvas_pixel(ink, x, y, 0) && !are_adjacent(x, y, before))
                return are_adjacent(end.x, end.y, before);
    return false;
}

void strokes_trim_hooks(stroke_list *strokes, const struct trace *trace, struct arena *arena)
{
    size_t stroke_count = 0;
    for (size_t i = 0; i < trace->count; i++)
        stroke_count += trace->points[i].starts_stroke;
    if (stroke_count > STROKE_LIMIT)
        return;

    const struct canvas ink = canvas_of_strokes(strokes, 0, 1, arena);
    wb_font_point *points = strokes->items;
    for (size_t source = 0, first = 0; source < trace->count;) {
        size_t source_last = source + trace_stroke_length(trace, source) - 1, last = first;
        while (last + 1 < strokes->count && points[last + 1].x != WB_FONT_PEN_UP)
            last++;
        if (last - first > 2 && closes_a_gap(&ink, points[first], points[first + 1]) &&
            is_loose(trace, source, 1, source_last))
            points[first].x = WB_FONT_PEN_UP;
        if (last - first > 2 && closes_a_gap(&ink, points[last], points[last - 1]) &&
            is_loose(trace, source_last, -1, source))
            points[last].x = WB_FONT_PEN_UP;
        source = source_last + 1;
        first = last + 2;
    }
}
