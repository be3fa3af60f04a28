// The general way to the page, for a model of any size in any place.
#include "wb_gba_drawing.h"

WB_INLINE int32_t place_along(const int32_t row[4], const wb_vector *vertex, unsigned bits)
{
    register uint32_t x WB_IN_REGISTER(r2), y WB_IN_REGISTER(r3), z WB_IN_REGISTER(r4),
        center WB_IN_REGISTER(r5);
    WB_LOAD_FOUR(row, x, y, z, center);
    const uint32_t sum =
        wb_accumulate(wb_accumulate(wb_multiply(x, vertex->x), y, vertex->y), z, vertex->z);
    return (int32_t)center + ((int32_t)sum >> bits);
}

// From the model's axes to the camera's.
WB_INLINE wb_vector place(const wb_drawing *drawing, wb_vector vertex)
{
    wb_vector seen;
    seen.x = place_along(drawing->exact[0], &vertex, drawing->exact_bits);
    seen.y = place_along(drawing->exact[1], &vertex, drawing->exact_bits);
    seen.z = place_along(drawing->exact[2], &vertex, drawing->exact_bits);
    return seen;
}

WB_INLINE uint32_t spot_or_stray(int32_t x, int32_t y, int32_t left)
{
    if (!WB_RARELY((uint32_t)(x - left) >= WB_SPOT_COLUMNS || (uint32_t)y >= WB_PAGE_HEIGHT))
        return wb_pack_spot((uint32_t)(x - left), (uint32_t)y);
    const uint32_t column = (uint32_t)(x + WB_STRAY_REACH), row = (uint32_t)(y + WB_STRAY_REACH);
    if ((column | row) >> WB_STRAY_BITS)
        return WB_NOWHERE;
    const uint32_t edges = (uint32_t)x >> 31 | (uint32_t)y >> 31 << 1 |
                           (uint32_t)(WB_PAGE_WIDTH - 1 - x) >> 31 << 2 |
                           (uint32_t)(WB_PAGE_HEIGHT - 1 - y) >> 31 << 3;
    return WB_STRAY | (edges << WB_STRAY_BITS | row) << WB_STRAY_BITS | column;
}

WB_FAST_AND_SMALL void wb_move_spots(const wb_drawing *drawing, int32_t right, int32_t down)
{
    const int32_t left = drawing->left;
    uint32_t *spot = wb_projected, *const end = spot + drawing->vertex_count;
    do
        *spot = spot_or_stray((int32_t)WB_SPOT_X(*spot) + right, (int32_t)WB_SPOT_Y(*spot) + down,
                              left);
    while (++spot < end);
}

WB_INLINE uint32_t project(const wb_drawing *drawing, const wb_vertex *vertex)
{
    const wb_camera *const camera = drawing->camera;
    const wb_vector seen = place(drawing, (wb_vector){vertex->x, vertex->y, vertex->z});
    if (WB_RARELY(!wb_can_project(camera, &seen)))
        return WB_NOWHERE;
    const wb_divisor divisor = wb_divisor_of(-seen.z);
    return spot_or_stray(wb_pixel(camera->center_x, wb_slope(seen.x, divisor), camera->focal),
                         wb_pixel(camera->center_y, -wb_slope(seen.y, divisor), camera->focal),
                         drawing->left);
}

WB_FAST bool wb_project_exact(const wb_drawing *drawing)
{
    const uint32_t count =
        drawing->vertex_count < WB_COARSE_LIMIT ? drawing->vertex_count : WB_COARSE_LIMIT;
    // In memory, since registers are scarce and it seldom changes.
    volatile bool are_all_spots = true;
    for (volatile uint32_t first = 0; first < count; first += WB_GROUP_SIZE) {
        const wb_vertex *vertex = drawing->model->vertices + first;
        uint32_t *result = wb_projected + first;
        for (uint32_t needed = wb_select_vertices(&drawing->selection, first, count); needed;
             needed >>= 1, vertex++, result++)
            if (needed & 1 && (*result = project(drawing, vertex)) >= WB_STRAY)
                are_all_spots = false;
    }
    return are_all_spots;
}

WB_INLINE int32_t part_way(int32_t from, int32_t to, uint32_t parts)
{
    return from + (((to - from) * (int32_t)parts + WB_SPAN_PARTS / 2) >> 4);
}

// The slowest way, which serves any line: from its vertices, clipping in three dimensions.
static WB_FAST_AND_SMALL void draw_in_space(const wb_drawing *drawing, const wb_span *span)
{
    const wb_line *const line = &drawing->model->lines[span->line];
    const wb_vertex *const a = &drawing->model->vertices[line->ends[0]];
    const wb_vertex *const b = &drawing->model->vertices[line->ends[1]];
    wb_vector ends[2];
#pragma GCC unroll 1
    for (unsigned i = 0; i < 2; i++) {
        const uint32_t parts = i ? span->end : span->start;
        ends[i] =
            place(drawing, (wb_vector){part_way(a->x, b->x, parts), part_way(a->y, b->y, parts),
                                       part_way(a->z, b->z, parts)});
    }
    wb_draw_seen_line(drawing->page, drawing->camera, ends,
                      (uint8_t)wb_paint_color(drawing->paint, line->color));
}

WB_INLINE wb_vector pixel_of(uint32_t projected, int32_t left)
{
    const uint32_t field = (1U << WB_STRAY_BITS) - 1;
    if (projected < WB_STRAY)
        return (wb_vector){(int32_t)WB_SPOT_X(projected) + left, (int32_t)WB_SPOT_Y(projected), 0};
    return (wb_vector){(int32_t)(projected & field) - WB_STRAY_REACH,
                       (int32_t)(projected >> WB_STRAY_BITS & field) - WB_STRAY_REACH, 0};
}

WB_INLINE bool are_beyond_one_edge(uint32_t from, uint32_t to)
{
    return (from & to) >= WB_STRAY && from & to & WB_STRAY_EDGES;
}

// Between the projected ends where that will do.
static WB_FAST void draw_span(const wb_drawing *drawing, const wb_span *span)
{
    const bool is_whole = span->end - span->start == WB_SPAN_PARTS;
    if (span->line < drawing->model->count.strokes && (is_whole || drawing->is_distant)) {
        const uint32_t stroke = drawing->model->strokes[span->line];
        const uint32_t from = wb_word_at(wb_projected, WB_STROKE_FROM(stroke));
        const uint32_t to = wb_word_at(wb_projected, WB_STROKE_TO(stroke));
        if (are_beyond_one_edge(from, to))
            return;
        if (from != WB_NOWHERE && to != WB_NOWHERE) {
            const wb_vector a = pixel_of(from, drawing->left), b = pixel_of(to, drawing->left);
            wb_draw_line(drawing->page, part_way(a.x, b.x, span->start),
                         part_way(a.y, b.y, span->start), part_way(a.x, b.x, span->end),
                         part_way(a.y, b.y, span->end),
                         (uint8_t)wb_paint_color(drawing->paint, stroke));
            return;
        }
    }
    draw_in_space(drawing, span);
}

// Takes the strokes that have a stray end out of a batch. Returns those that may cross the page.
WB_INLINE uint32_t sift(wb_batch *batch)
{
    uint32_t strays = 0, unseen = 0;
    for (uint32_t rest = batch->chosen; rest;) {
        const uint32_t bit = rest & -rest, stroke = batch->strokes[wb_bit_index(bit)];
        const uint32_t from = wb_word_at(wb_projected, WB_STROKE_FROM(stroke));
        const uint32_t to = wb_word_at(wb_projected, WB_STROKE_TO(stroke));
        rest ^= bit;
        if (from < WB_STRAY && to < WB_STRAY)
            continue;
        strays |= bit;
        if (are_beyond_one_edge(from, to))
            unseen |= bit;
    }
    batch->chosen ^= strays;
    return strays ^ unseen;
}

WB_FAST_AND_SMALL void wb_draw_clipped(wb_drawing *drawing)
{
    const uint32_t stroke_count = drawing->model->count.strokes;
    for (uint32_t first = 0; first < drawing->line_count; first += WB_GROUP_SIZE) {
        uint32_t whole = wb_select_lines(&drawing->selection, first);
        if (first < stroke_count) {
            wb_batch batches[2] = {
                {drawing->model->strokes + first, whole & wb_first_bits(stroke_count - first)}};
            whole ^= batches->chosen;
            whole |= sift(batches);
            wb_draw_strokes(drawing->page + (drawing->left >> 1), batches, drawing->paint, NULL);
        }
        for (; whole; whole &= whole - 1)
            draw_span(drawing, &(wb_span){first + wb_bit_index(whole & -whole), 0, WB_SPAN_PARTS});
        for (wb_span span; wb_select_span(&drawing->selection, &span);)
            draw_span(drawing, &span);
    }
}
