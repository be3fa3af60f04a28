#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "raster/image.h"
#include "support/samples.h"
#include "support/test.h"

static long sum_of_bars(const char *title)
{
    return strtol(run_ok("wirebake dump a.bin | awk '/^%s/ { on = 1; next } !NF { on = 0 } on { "
                         "sum += $(NF - 2) } END { print sum }'",
                         title),
                  NULL, 10);
}

TEST_EACH(the_bars_add_up_to_the_asset, COUNT_OF(sample_assets))
{
    run_ok("%s --target gbc --bank 4 -o a.bin", sample_assets[_i].command);
    const cJSON *json = run_json("wirebake dump a.bin --json");
    const long bytes = (long)json_number(json, "bytes");
    ck_assert_str_eq(json_at(json, "kind")->valuestring, sample_assets[_i].kind);
    ck_assert_int_eq(sum_of_bars("Bytes by table"), bytes);
    ck_assert_int_eq(sum_of_bars("Bytes by bank"), bytes);
    ck_assert_int_lt(bytes, (long)read_bytes("a.bin").size);
    ck_assert_str_eq(run_ok("wirebake dump -q a.bin"), "");
}

TEST(a_table_prints_as_its_records)
{
    run_ok("wirebake lut sin --entries 4 --fraction 8 -o a.bin");
    ck_assert_str_eq(run_ok("wirebake dump a.bin --table values | xargs"),
                     "index value 0 0 1 256 2 0 3 -256\n");
    assert_contains(run_ok("wirebake dump a.bin --table info | xargs"), "index entries ");
    run_fails(2, "choose from info, values", "wirebake dump a.bin --table tiles");
    run_fails(2, "--eye is for a model", "wirebake dump a.bin --eye 1,2,3");
    run_fails(2, "for an atlas", "wirebake dump a.bin --size 8");
    run_fails(2, "not UTF-8",
              "wirebake font " SAMPLE_FONT " -o b.bin && wirebake dump b.bin --text 'caf\xe9'");
}

TEST_EACH(dump_writes_what_the_compiler_would_have, COUNT_OF(sample_assets))
{
    run_ok("mkdir a b && %s -o a/x.bin -o a/x.c -o a/x.png -o a/x.json", sample_assets[_i].command);
    run_ok("wirebake dump a/x.bin -o b/x.bin -o b/x.c -o b/x.png -o b/x.json && diff -r a b");
}

TEST_EACH(the_page_holds_the_preview_and_asks_for_no_other_file, COUNT_OF(sample_assets))
{
    run_ok("%s -o a.html -o a.png", sample_assets[_i].command);
    run_ok("sed -n 's/.*alt=\"Preview\".*base64,\\([^\"]*\\)\".*/\\1/p' a.html | base64 -d | cmp - "
           "a.png");
    ck_assert_str_eq(run("grep -oE '(src|href)=\"[^d]|url\\(|https?:' a.html").out, "");
}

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
    ck_assert(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    ck_assert_uint_eq(pixels[7 * 41 + 7], 0xffff8000);
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        ck_assert_uint_eq(pixels[i] & 0xffffff, image.pixels[i]);
}
