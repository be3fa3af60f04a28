#include "raster/image.h"

#include <ctype.h>
#include <png.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/color.h"

struct image image_new(struct arena *arena, int width, int height, uint32_t color)
{
    struct image image = {width, height,
                          ARENA_NEW(arena, uint32_t, (size_t)width * (size_t)height)};
    image_fill(&image, 0, 0, width, height, color);
    return image;
}

void image_plot(struct image *image, int x, int y, uint32_t color)
{
    if (x >= 0 && x < image->width && y >= 0 && y < image->height)
        image->pixels[(size_t)y * (size_t)image->width + (size_t)x] = color;
}

void image_fill(struct image *image, int x, int y, int width, int height, uint32_t color)
{
    const int right = x + width < image->width ? x + width : image->width;
    const int bottom = y + height < image->height ? y + height : image->height;
    for (int row = y < 0 ? 0 : y; row < bottom; row++) {
        uint32_t *pixels = image->pixels + (size_t)row * (size_t)image->width;
        for (int column = x < 0 ? 0 : x; column < right; column++)
            pixels[column] = color;
    }
}

static int part_way(int from, int to, int step, int steps)
{
    const int64_t twice = 2 * (int64_t)abs(to - from) * step;
    const int distance = (int)((twice + steps) / (2 * (int64_t)steps));
    return to < from ? from - distance : from + distance;
}

void image_line(struct image *image, int x0, int y0, int x1, int y1, uint32_t color)
{
    const int steps = abs(x1 - x0) > abs(y1 - y0) ? abs(x1 - x0) : abs(y1 - y0);
    image_plot(image, x0, y0, color);
    for (int step = 1; step <= steps; step++)
        image_plot(image, part_way(x0, x1, step, steps), part_way(y0, y1, step, steps), color);
}

void image_paste(struct image *image, int x, int y, const struct image *source, int zoom)
{
    const uint32_t *pixel = source->pixels;
    for (int row = 0; row < source->height; row++) {
        for (int column = 0; column < source->width; column++)
            image_fill(image, x + column * zoom, y + row * zoom, zoom, zoom, *pixel++);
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

#define PALETTE_SIZE 256
#define PALETTE_SLOTS 1024

struct palette {
    uint8_t colors[PALETTE_SIZE][3];
    uint32_t count;
    uint32_t keys[PALETTE_SLOTS]; // A colour plus one.
    uint8_t indices[PALETTE_SLOTS];
};

// False when there are too many colours.
static bool index_pixels(const uint32_t *pixels, size_t count, struct palette *palette,
                         uint8_t *indices)
{
    for (size_t i = 0; i < count; i++) {
        size_t slot = (pixels[i] * 0x9e3779b1U >> 16) % PALETTE_SLOTS;
        while (palette->keys[slot] && palette->keys[slot] != pixels[i] + 1)
            slot = (slot + 1) % PALETTE_SLOTS;
        if (!palette->keys[slot]) {
            if (palette->count == PALETTE_SIZE)
                return false;
            palette->keys[slot] = pixels[i] + 1;
            palette->indices[slot] = (uint8_t)palette->count;
            color_to_bytes(pixels[i], palette->colors[palette->count++]);
        }
        indices[i] = palette->indices[slot];
    }
    return true;
}

// Indexed where it can be, which is several times smaller and quicker.
void image_write_png(const struct image *image, struct buffer *out)
{
    struct arena scratch = {0};
    const size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t *samples = arena_alloc(&scratch, count, 3);
    struct palette palette = {0};
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    if (index_pixels(image->pixels, count, &palette, samples)) {
        png.format = PNG_FORMAT_RGB_COLORMAP;
        png.colormap_entries = palette.count;
    } else {
        for (size_t i = 0; i < count; i++)
            color_to_bytes(image->pixels[i], samples + 3 * i);
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *encoded = arena_resize(&scratch, NULL, size, 1);
    if (!png_image_write_to_memory(&png, encoded, &size, 0, samples, 0, palette.colors))
        arena_out_of_memory();
    buffer_add(out, encoded, size);
    arena_free(&scratch);
}
