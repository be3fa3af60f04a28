#include "font/pictures.h"

#include <png.h>

#include "base/color.h"
#include "base/random.h"
#include "support/test.h"

struct test_picture picture_new(int width, int height, unsigned color_count)
{
    struct test_picture picture = {width, height, .color_count = color_count};
    picture.pixels = arena_alloc(test_arena(), (size_t)width, (size_t)height);
    for (unsigned i = 0; i < color_count; i++)
        picture.colors[i] = color_from_bgr555((uint16_t)((i + 1) * 5021 % 0x8000));
    return picture;
}

void picture_scribble(struct test_picture *picture, uint64_t seed)
{
    struct random random = {seed};
    for (int i = 0; i < picture->width * picture->height; i++) {
        int tile = i / picture->width / 8 * 256 + i % picture->width / 8;
        uint64_t run = hash_mix((uint64_t)tile) % (picture->color_count / 4);
        picture->pixels[i] = (uint8_t)(4 * run + random_below(&random, 4));
    }
}

void picture_save(const struct test_picture *picture, const char *path, bool is_indexed)
{
    size_t count =
        is_indexed ? picture->color_count : (size_t)picture->width * (size_t)picture->height;
    uint8_t *rgb = arena_alloc(test_arena(), count, 3);
    for (size_t i = 0; i < 3 * count; i++)
        rgb[i] = (uint8_t)(picture->colors[is_indexed ? i / 3 : picture->pixels[i / 3]] >>
                           (16 - i % 3 * 8));
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = is_indexed ? PNG_FORMAT_RGB_COLORMAP : PNG_FORMAT_RGB,
                       .colormap_entries = is_indexed ? picture->color_count : 0};
    ck_assert(png_image_write_to_file(&image, path, 0, is_indexed ? picture->pixels : rgb, 0, rgb));
}
