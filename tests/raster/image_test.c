#include <png.h>

#include "raster/image.h"
#include "support/test.h"

// With the two that are there already, these need 1, 2, 4, 8 and 24 bits a pixel.
static const int more_colors[] = {0, 2, 14, 254, 255};

TEST_EACH(a_picture_survives_as_a_png_with_few_colours_or_many, COUNT_OF(more_colors))
{
    struct image image = image_new(test_arena(), 41, 30, 0x102030);
    image_line(&image, -5, -5, 50, 50, 0xff8000);
    for (int i = 0; i < more_colors[_i]; i++)
        image_plot(&image, i % 40, 20 + i / 40, (uint32_t)i * 4099);
    struct buffer file = {.arena = test_arena()};
    image_write_png(&image, &file);

    png_image png = {.version = PNG_IMAGE_VERSION};
    uint32_t pixels[41 * 30];
    ck_assert(png_image_begin_read_from_memory(&png, file.data, file.size));
    png.format = PNG_FORMAT_BGRA;
    ck_assert(png_image_finish_read(&png, nullptr, pixels, 0, nullptr));
    ck_assert_uint_eq(pixels[7 * 41 + 7], 0xffff8000);
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        ck_assert_uint_eq(pixels[i] & 0xffffff, image.pixels[i]);
}
