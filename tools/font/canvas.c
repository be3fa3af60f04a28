// Strokes as pixels. Unlike a plain Bresenham line, these do not depend on the stroke's direction,
// so that a symmetric glyph gets symmetric pixels.
#include <stdlib.h>
#include <string.h>

#include "font/draft.h"
#include "font/snap.h"

uint8_t canvas_pixel(const struct canvas *canvas, int x, int y, uint8_t outside)
{
    x -= canvas->left;
    y -= canvas->top;
    bool is_inside = x >= 0 && x < canvas->width && y >= 0 && y < canvas->height;
    return is_inside ? canvas->pixels[(size_t)y * (size_t)canvas->width + (size_t)x] : outside;
}

static struct canvas bounds_of(const stroke_list *strokes)
{
    int left = INT8_MAX, top = INT8_MAX, right = INT8_MIN, bottom = INT8_MIN;
    for (size_t i = 0; i < strokes->count; i++) {
        wb_font_point point = strokes->items[i];
        if (point.x == WB_FONT_PEN_UP)
            continue;
        left = point.x < left ? point.x : left;
        right = point.x > right ? point.x : right;
        top = point.y < top ? point.y : top;
        bottom = point.y > bottom ? point.y : bottom;
    }
    return (struct canvas){left, top, right - left + 1, bottom - top + 1};
}

static void draw_line(struct canvas *canvas, wb_font_point from, wb_font_point to, uint8_t ink)
{
    int across = to.x - from.x, down = to.y - from.y;
    int steps = abs(across) > abs(down) ? abs(across) : abs(down);
    for (int step = 0; step <= steps; step++) {
        double share = steps ? (double)step / steps : 0;
        int x = round_outwards(from.x - canvas->left + across * share, (canvas->width - 1) / 2.0);
        int y = round_outwards(from.y - canvas->top + down * share, (canvas->height - 1) / 2.0);
        canvas->pixels[y * canvas->width + x] = ink;
    }
}

struct canvas canvas_of_strokes(const stroke_list *strokes, uint8_t paper, uint8_t ink,
                                struct arena *arena)
{
    if (strokes->count == 0)
        return (struct canvas){0};
    struct canvas canvas = bounds_of(strokes);
    size_t size = (size_t)canvas.width * (size_t)canvas.height;
    canvas.pixels = memset(arena_alloc(arena, size, 1), paper, size);
    const wb_font_point *points = strokes->items;
    for (size_t i = 0; i < strokes->count; i++) {
        bool continues = i > 0 && points[i - 1].x != WB_FONT_PEN_UP;
        if (points[i].x != WB_FONT_PEN_UP)
            draw_line(&canvas, points[i - continues], points[i], ink);
    }
    return canvas;
}
