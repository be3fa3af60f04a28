#include "raster/image.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

struct image image_new(struct arena *arena, int width, int height, uint32_t color)
{
    struct image image = {
        width, height,
        arena_resize(arena, nullptr, (size_t)width * (size_t)height, sizeof(uint32_t))};
    image_fill(&image, 0, 0, width, height, color);
    return image;
}

static uint32_t *pixel_at(const struct image *image, int x, int y)
{
    return image->pixels + (size_t)y * (size_t)image->width + (size_t)x;
}

void image_plot(struct image *image, int x, int y, uint32_t color)
{
    if (x >= 0 && x < image->width && y >= 0 && y < image->height)
        *pixel_at(image, x, y) = color;
}

struct area {
    int left, top, right, bottom;
};

static struct area clip(const struct image *image, int x, int y, int width, int height)
{
    const struct area area = {x < 0 ? 0 : x, y < 0 ? 0 : y,
                              x + width < image->width ? x + width : image->width,
                              y + height < image->height ? y + height : image->height};
    return area.left < area.right ? area : (struct area){0};
}

void image_fill(struct image *image, int x, int y, int width, int height, uint32_t color)
{
    static_assert(sizeof(wchar_t) == sizeof color, "wmemset() fills pixels");
    const struct area area = clip(image, x, y, width, height);
    for (int row = area.top; row < area.bottom; row++)
        wmemset((wchar_t *)pixel_at(image, area.left, row), (wchar_t)color,
                (size_t)(area.right - area.left));
}

// Bresenham's method, along both axes alike.
void image_line(struct image *image, int x0, int y0, int x1, int y1, uint32_t color)
{
    const int across = abs(x1 - x0), down = abs(y1 - y0), steps = across > down ? across : down;
    const int x_step = x1 < x0 ? -1 : 1, y_step = y1 < y0 ? -1 : 1;
    int x_error = steps / 2, y_error = steps / 2;
    for (int x = x0, y = y0, step = 0; step <= steps; step++) {
        image_plot(image, x, y, color);
        x_error += across;
        y_error += down;
        const bool x_moves = x_error >= steps, y_moves = y_error >= steps;
        x += x_moves * x_step;
        y += y_moves * y_step;
        x_error -= x_moves * steps;
        y_error -= y_moves * steps;
    }
}

void image_paste(struct image *image, int x, int y, const struct image *source, int zoom)
{
    const struct area area = clip(image, x, y, source->width * zoom, source->height * zoom);
    for (int row = area.top; row < area.bottom; row++) {
        const uint32_t *from = pixel_at(source, 0, (row - y) / zoom);
        uint32_t *to = pixel_at(image, 0, row);
        if (zoom == 1)
            memcpy(to + area.left, from + (area.left - x),
                   (size_t)(area.right - area.left) * sizeof *to);
        for (int column = area.left; zoom > 1 && column < area.right; column++)
            to[column] = from[(column - x) / zoom];
    }
}

// Three pixels by five: an octal digit a row, top first.
static const uint16_t label_glyphs[128] = {
    ['0'] = 075557, ['1'] = 026227, ['2'] = 071747, ['3'] = 071317, ['4'] = 055711, ['5'] = 074717,
    ['6'] = 074757, ['7'] = 071122, ['8'] = 075757, ['9'] = 075717, ['A'] = 025755, ['B'] = 065656,
    ['C'] = 034443, ['D'] = 065556, ['E'] = 074647, ['F'] = 074644, ['G'] = 034553, ['H'] = 055755,
    ['I'] = 072227, ['J'] = 011152, ['K'] = 055655, ['L'] = 044447, ['M'] = 057755, ['N'] = 065555,
    ['O'] = 025552, ['P'] = 065644, ['Q'] = 025563, ['R'] = 065655, ['S'] = 034216, ['T'] = 072222,
    ['U'] = 055557, ['V'] = 055552, ['W'] = 055775, ['X'] = 055255, ['Y'] = 055222, ['Z'] = 071247,
    ['.'] = 000002, [','] = 000024, [':'] = 002020, ['-'] = 000700, ['+'] = 002720, ['/'] = 011244,
    ['%'] = 051245, ['('] = 012221, [')'] = 042224, ['='] = 007070, ['_'] = 000007, ['#'] = 057575,
};

void image_label(struct image *image, int x, int y, int zoom, uint32_t color, const char *text)
{
    const int columns = LABEL_ADVANCE - 1, cells = columns * LABEL_HEIGHT;
    for (; *text; text++, x += LABEL_ADVANCE * zoom) {
        const size_t code = (size_t)toupper((uint8_t)*text);
        const unsigned glyph = code < COUNT_OF(label_glyphs) ? label_glyphs[code] : 0;
        for (int cell = 0; cell < cells; cell++) {
            if (glyph >> (cells - 1 - cell) & 1)
                image_fill(image, x + cell % columns * zoom, y + cell / columns * zoom, zoom, zoom,
                           color);
        }
    }
}
