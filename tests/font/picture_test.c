#include <png.h>

#include "dump/font_dump.h"
#include "font/fonts.h"
#include "support/assets.h"

// The picture that the preview shows is enlarged, below a label.
static void assert_preview_shows(const struct test_picture *picture)
{
    enum { LEFT = 12, TOP = 32 };
    struct image image;
    const struct asset asset = read_asset("font.bin");
    ck_assert(font_preview(&asset, &(struct dump_request){0}, &image, test_job()));
    int zoom = (image.width - 2 * LEFT) / ((picture->width + 7) / 8 * 8);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if (image.pixels[(TOP + y * zoom) * image.width + LEFT + x * zoom] !=
                picture->colors[picture->pixels[y * picture->width + x]])
                ck_abort_msg("pixel %d, %d is wrong", x, y);
}

static const struct {
    int width, height;
    unsigned colors;
    bool is_indexed;
    const char *target;
    int palette_size;
} pictures[] = {
    {160, 144, 4, true, "gbc", 4},   {160, 144, 32, true, "gbc", 32},
    {61, 35, 4, false, "gbdk", 4},   {64, 64, 32, false, "gbc", 32},
    {240, 160, 16, true, "gba", 16}, {61, 35, 200, true, "gba", 256},
    {64, 64, 16, false, "gba", 16},  {61, 35, 12, true, "gbc", 12},
};

TEST_EACH(a_picture_keeps_every_pixel_and_an_indexed_one_its_palette, COUNT_OF(pictures))
{
    struct test_picture picture =
        picture_new(pictures[_i].width, pictures[_i].height, pictures[_i].colors);
    picture_scribble(&picture, 1);
    picture_save(&picture, "a.png", pictures[_i].is_indexed);
    const cJSON *font = font_json(format_text("a.png --target %s", pictures[_i].target));
    assert_preview_shows(&picture);
    ck_assert_int_eq(json_count(font, "palette"), pictures[_i].palette_size);
    for (unsigned i = 0; i < picture.color_count && pictures[_i].is_indexed; i++)
        ck_assert_str_eq(json_at(font, format_text("palette.%u", i))->valuestring,
                         format_text("#%06x", picture.colors[i]));
}

TEST_EACH(equal_and_mirrored_tiles_are_shared, 2)
{
    struct test_picture picture = picture_new(32, 16, 4);
    picture_scribble(&picture, 2);
    for (int i = 0; i < 32 * 16; i++) {
        int x = i % 16, y = i / 32;
        picture.pixels[i] = picture.pixels[(y < 8 ? y : 15 - y) * 32 + (x < 8 ? x : 15 - x)];
    }
    picture_save(&picture, "a.png", true);
    const char *arguments = _i ? "a.png --target gbc" : "a.png";
    ck_assert_double_eq(json_number(font_json(arguments), "tiles"), 1);
    assert_preview_shows(&picture);
    ck_assert_double_eq(json_number(font_json(format_text("%s --no-flips", arguments)), "tiles"),
                        4);
    assert_preview_shows(&picture);
}

// Each tile has two of 32 colours, so no palette can have a place to spare.
TEST(colours_are_packed_into_eight_palettes_when_only_just_possible)
{
    struct test_picture picture = picture_new(8 * 6, 8 * 8, 32);
    static const int pairs[6][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {0, 3}, {1, 2}};
    for (int i = 0; i < 48 * 64; i++)
        picture.pixels[i] = (uint8_t)(pairs[i % 48 / 8][i % 2] * 8 + i / 48 / 8);
    picture_save(&picture, "a.png", true);
    ck_assert_int_eq(json_count(font_json("a.png --target gbc"), "palette"), 32);
    assert_preview_shows(&picture);
}

TEST(what_the_hardware_cannot_show_is_refused)
{
    struct test_picture picture = picture_new(256, 264, 4);
    picture_scribble(&picture, 3);
    picture_save(&picture, "many.png", true);
    run_fails(1, "1056 different tiles, but a map can name only 512",
              "wirebake font many.png --target gbc");
    run_fails(1, "only 1024", "wirebake font many.png");

    picture = picture_new(160, 144, 40);
    picture_scribble(&picture, 4);
    picture_save(&picture, "gaudy.png", true);
    run_fails(1, "8 palettes of 4", "wirebake font gaudy.png --target gbc");
    picture.pixels[17 * 160 + 9] ^= 4;
    picture_save(&picture, "tile.png", true);
    run_fails(1, "the tile at x 8, y 16 has more than", "wirebake font tile.png --target gbc");
    run_fails(1, "the tile of glyph 'I'", "wirebake font tile.png --cell 8 --target gbc");

    picture = picture_new(2048, 8, 4);
    picture_save(&picture, "wide.png", true);
    run_fails(1, "the limit is 2040 px", "wirebake font wide.png");
    run_fails(1, "cut short", "head -c 200 many.png > short.png; wirebake font short.png");
    run_fails(1, "cannot read this PNG", "echo not a picture > text.png; wirebake font text.png");
}

// Cell N has its first N + 1 pixels set, on paper of colour 2.
static void write_sheet(int cells)
{
    struct test_picture sheet = picture_new(4 * 5, cells / 4 * 60, 4);
    for (int i = 0; i < sheet.width * sheet.height; i++) {
        int x = i % sheet.width, y = i / sheet.width;
        sheet.pixels[i] = y % 60 * 5 + x % 5 <= y / 60 * 4 + x / 5 ? 0 : 2;
    }
    picture_save(&sheet, "a.png", true);
}

TEST(a_sheet_is_cut_into_glyphs_in_reading_order)
{
    write_sheet(8);
    const cJSON *font = font_json("a.png --cell 5x60");
    ck_assert_int_eq(json_count(font, "glyphs"), 8);
    ck_assert_str_eq(glyph_art(font_glyph(font, ' ' + 6)), "#####/##.../");
    ck_assert_double_eq(json_number(font, "glyphs.3.advance"), 5);

    font = font_json("a.png --cell 5x60 --layout 'Z\xC3\xA9ZA\nB' --chars 'ZB\xC3\xA9'");
    ck_assert_int_eq(json_count(font, "glyphs"), 3);
    ck_assert_str_eq(glyph_art(font_glyph(font, 'Z')), "#/");
    ck_assert_str_eq(glyph_art(font_glyph(font, 0xE9)), "##/");
    ck_assert_str_eq(glyph_art(font_glyph(font, 'B')), "#####/");

    run_fails(1, "more characters", "wirebake font a.png --cell 5x60 --layout 123456789");
    run_fails(1, "does not divide", "wirebake font a.png --cell 8x8");
    run_fails(2, "such as 8x8", "wirebake font a.png --cell 8by8");
    run_fails(2, "--cell 8x8", "wirebake font a.png --chars A");
    run_fails(2, "has no strokes", "wirebake font a.png --height 8");
}

TEST(a_sheet_of_128_cells_starts_at_code_0)
{
    write_sheet(128);
    const cJSON *font = font_json("a.png --cell 5x60");
    ck_assert_int_eq(json_count(font, "glyphs"), 96);
    ck_assert_str_eq(glyph_art(font_glyph(font, ' ')),
                     "#####/#####/#####/#####/#####/#####/###../");
}

TEST(transparency_is_the_paper_whatever_covers_more)
{
    uint8_t grey_and_alpha[8 * 8][2] = {{0}};
    for (int i = 0; i < 8 * 8; i++)
        grey_and_alpha[i][1] = i % 8 < 6 && i < 7 * 8 ? 255 : 9;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 8, .height = 8, .format = PNG_FORMAT_GA};
    ck_assert(png_image_write_to_file(&image, "a.png", 0, grey_and_alpha, 0, nullptr));
    ck_assert_str_eq(glyph_art(font_glyph(font_json("a.png --cell 8"), ' ')),
                     "######/######/######/######/######/######/######/");
}

TEST(a_specimen_shows_given_text_and_names_what_is_missing)
{
    run_ok("wirebake font -q " SAMPLE_FONT " --chars LT --only bitmaps -o a.bin");
    assert_contains(run("wirebake dump a.bin --text 'LX' -o a.png").err, "no glyph for 'X'");
    struct image image;
    const struct asset asset = read_asset("a.bin");
    ck_assert(font_preview(&asset, &(struct dump_request){.text = "LT\nL"}, &image, test_job()));
    int ink = 0;
    for (int i = 0; i < image.width * image.height; i++)
        ink += image.pixels[i] == PREVIEW_INK;
    ck_assert_int_eq(ink, 3 * 11 * 6 * 6); // Each letter has 11 pixels, enlarged six times.
}
