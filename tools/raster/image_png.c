// A picture as a PNG: indexed where it can be, which is several times smaller and quicker.
#include "raster/image.h"

#include <limits.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "base/color.h"

#define PALETTE_SLOTS 1024

struct palette {
    png_color colors[PNG_MAX_PALETTE_LENGTH];
    int count;
    uint32_t keys[PALETTE_SLOTS]; // A colour plus one.
    uint8_t indices[PALETTE_SLOTS];
};

// Negative when the palette is full.
static int index_of(struct palette *palette, uint32_t color)
{
    size_t slot = (color * 0x9e3779b1U >> 16) % PALETTE_SLOTS;
    while (palette->keys[slot] && palette->keys[slot] != color + 1)
        slot = (slot + 1) % PALETTE_SLOTS;
    if (!palette->keys[slot]) {
        if (palette->count == PNG_MAX_PALETTE_LENGTH)
            return -1;
        uint8_t bytes[3];
        color_to_bytes(color, bytes);
        palette->keys[slot] = color + 1;
        palette->indices[slot] = (uint8_t)palette->count;
        palette->colors[palette->count++] = (png_color){bytes[0], bytes[1], bytes[2]};
    }
    return palette->indices[slot];
}

// False when there are too many colours.
static bool index_pixels(const uint32_t *pixels, size_t count, struct palette *palette,
                         uint8_t *indices)
{
    enum { BLOCK = 8 }; // Most blocks are all background, whose index is the 0 that is there.
    uint32_t background[BLOCK];
    for (size_t i = 0; i < BLOCK; i++)
        background[i] = pixels[0];
    index_of(palette, pixels[0]);
    for (size_t start = 0; start < count; start += BLOCK) {
        if (start + BLOCK <= count && memcmp(pixels + start, background, sizeof background) == 0)
            continue;
        for (size_t i = start; i < start + BLOCK && i < count; i++) {
            const int index = index_of(palette, pixels[i]);
            if (index < 0)
                return false;
            indices[i] = (uint8_t)index;
        }
    }
    return true;
}

// In place, by merging neighbours until each byte is full. libpng would take as long over this as
// over the compression.
static void pack_row(uint8_t *row, size_t count, int depth)
{
    for (int bits = depth; bits < CHAR_BIT; bits *= 2, count = (count + 1) / 2) {
        for (size_t i = 0; i < count / 2; i++)
            row[i] = (uint8_t)(row[2 * i] << bits | row[2 * i + 1]);
        if (count % 2)
            row[count / 2] = (uint8_t)(row[count - 1] << bits);
    }
}

// Nothing else can go wrong with a picture of ours.
static void run_out_of_memory(png_structp, const char *)
{
    arena_out_of_memory();
}

static void add_to_buffer(png_structp png, uint8_t *data, size_t size)
{
    buffer_add(png_get_io_ptr(png), data, size);
}

void image_write_png(const struct image *image, struct buffer *out)
{
    struct arena scratch = {0};
    const size_t width = (size_t)image->width, height = (size_t)image->height;
    uint8_t *indices = arena_alloc(&scratch, width, height);
    struct palette palette = {0};
    const bool is_indexed = index_pixels(image->pixels, width * height, &palette, indices);
    int depth = 1;
    while (palette.count > 1 << depth)
        depth *= 2;

    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, run_out_of_memory,
                                              run_out_of_memory);
    png_infop info = png_create_info_struct(png);
    if (!info)
        arena_out_of_memory();
    png_set_write_fn(png, out, add_to_buffer, nullptr);
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, depth,
                 is_indexed ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (is_indexed)
        png_set_PLTE(png, info, palette.colors, palette.count);
    png_set_check_for_invalid_index(png, false);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE | PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    if (!is_indexed) { // A pixel's bytes are blue, green, red and a spare.
        png_set_bgr(png);
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (size_t y = 0; y < height; y++) {
        pack_row(indices + y * width, width, depth);
        png_write_row(png, is_indexed ? indices + y * width
                                      : (const uint8_t *)(image->pixels + y * width));
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    arena_free(&scratch);
}
