// Small text is legible and even.
#include <string.h>

#include "base/random.h"
#include "font/fonts.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

static const char *const plain_fonts[] = {SAMPLE_FONT, HERSHEY_FOLDER "futural.jhf",
                                          HERSHEY_FOLDER "rowmans.jhf"};

// Each of those at 7 to 10 px.
static const cJSON *small_font(int index)
{
    return font_json(format_text("%s --height %d", plain_fonts[index % 3], 7 + index / 3));
}

static struct box box_of(const cJSON *font, char character)
{
    segment_list segments = glyph_segments(font_glyph(font, (uint32_t)character));
    return segments_box(&segments);
}

TEST_EACH(letters_share_their_rows_and_never_touch, 12)
{
    const cJSON *font = small_font(_i);
    double last_row = json_number(font, "height") - 1, least_left = 9, least_right = 9;
    for (const char *c = LETTERS; *c; c++) {
        struct box box = box_of(font, *c);
        double right = json_number(font_glyph(font, (uint32_t)*c), "advance") - box.right;
        ck_assert_msg(box.top == 0 && (box.bottom == last_row || *c == 'Q'), "%c is out of line",
                      *c);
        least_left = box.left < least_left ? box.left : least_left;
        least_right = right < least_right ? right : least_right;
    }
    ck_assert_double_ge(least_left + least_right, 2);
    for (const char *c = "acemnorsuvwxz"; *c; c++)
        ck_assert(box_of(font, *c).top == box_of(font, 'x').top &&
                  box_of(font, *c).bottom == last_row);
    for (uint32_t digit = '1'; digit <= '9'; digit++)
        ck_assert_double_eq(json_number(font_glyph(font, digit), "advance"),
                            json_number(font_glyph(font, '0'), "advance"));
}

TEST_EACH(symmetric_letters_stay_symmetric, 12)
{
    const cJSON *font = small_font(_i);
    for (const char *c = "AHIMOTUVWXY"; *c; c++) {
        const cJSON *glyph = font_glyph(font, (uint32_t)*c);
        struct box box = box_of(font, *c);
        for (int y = 0; y <= box.bottom; y++)
            for (int x = 0; x <= box.right; x++)
                if (glyph_pixel(glyph, x, y) !=
                    glyph_pixel(glyph, (int)(box.left + box.right) - x, y))
                    ck_abort_msg("%c is lopsided: %s", *c, glyph_art(glyph));
    }
}

static void flood(char *art, long size, long width, long at)
{
    if (at < 0 || at >= size || (art[at] != '.' && art[at] != '/'))
        return;
    art[at] = '-';
    for (int i = 0; i < 4; i++)
        flood(art, size, width, at + (long[]){1, -1, width, -width}[i]);
}

static int count_holes(const char *glyph)
{
    int width = (int)strcspn(glyph, "/") + 1, holes = 0;
    const char *border = "................................";
    char *art = format_text("%.*s%s%.*s", width, border, glyph, width, border);
    flood(art, (long)strlen(art), width, 0);
    for (char *hole; (hole = strchr(art, '.')); holes++)
        flood(art, (long)strlen(art), width, hole - art);
    return holes;
}

static void assert_holes(const cJSON *font, const char *const by_holes[3])
{
    for (int holes = 0; holes < 3; holes++) {
        for (const char *c = by_holes[holes]; *c; c++) {
            const char *art = glyph_art(font_glyph(font, (uint32_t)*c));
            ck_assert_msg(count_holes(art) == holes, "%c reads wrongly: %s", *c, art);
        }
    }
}

TEST_EACH(serifs_and_doubled_strokes_close_no_gaps, 6)
{
    const cJSON *font = font_json(format_text(HERSHEY_FOLDER "%s.jhf --height %d",
                                              _i % 2 ? "timesr" : "rowmand", 7 + _i / 2));
    assert_holes(font, (const char *const[]){"CGHKSXZ235chkmnsxz", "ADOPR069bdeopq", "B8"});
}

TEST_EACH(bowls_stay_open_and_dots_stay_apart, 12)
{
    const cJSON *font = small_font(_i);
    assert_holes(font, (const char *const[]){"CEFGS235csu", "DOP69abdeopq", "B8"});
    for (const char *c = "ij!?"; *c; c++) {
        const char *art = glyph_art(font_glyph(font, (uint32_t)*c));
        const char *blank_row = format_text("/%.*s/", (int)strcspn(art, "/"), "............");
        ck_assert_msg(strstr(art, blank_row), "%c has lost its dot: %s", *c, art);
    }
}

TEST(the_sample_font_covers_ascii_with_distinct_single_tiles)
{
    const cJSON *font = font_json(SAMPLE_FONT " --target gbc");
    for (uint32_t code = ' '; code <= '~'; code++)
        ck_assert_double_eq(json_number(font_glyph(font, code), "advance"), 6);
    ck_assert_double_eq(json_number(font, "cell.0") * json_number(font, "cell.1"), 1);
    ck_assert_double_eq(json_number(font, "tiles"), 95);
    assert_follows_source(source_path("sample-assets/fonts/arcade.json"), 24, 1.5);
}

TEST(chaining_keeps_the_lines_of_any_scribble)
{
    enum { GLYPHS = 200 };
    struct random random = {6};
    struct buffer text = {.arena = test_arena()};
    segment_list drawn[GLYPHS] = {{0}};
    buffer_add_text(&text, "{\"cap_height\": 6, \"glyphs\": [{\"code\": 32}");
    for (int glyph = 0; glyph < GLYPHS; glyph++) {
        buffer_printf(&text, ",{\"code\": %d, \"strokes\": \"M0 0h0", 0x100 + glyph);
        LIST_PUSH(test_arena(), &drawn[glyph], (struct segment){0});
        for (uint32_t left = random_below(&random, 20); left > 0; left--) {
            uint32_t bits = random_below(&random, 256);
            struct segment s = {bits & 3, bits >> 2 & 3, bits >> 4 & 3, bits >> 6};
            buffer_printf(&text, "M%g %g %g %g", s.x0, s.y0, s.x1, s.y1);
            LIST_PUSH(test_arena(), &drawn[glyph], s);
        }
        buffer_add_text(&text, "\"}");
    }
    write_text("a.json", format_text("%s]}", text.data));
    const cJSON *font = font_json("a.json --only strokes");
    for (uint32_t glyph = 0; glyph < GLYPHS; glyph++) {
        segment_list got = glyph_segments(font_glyph(font, 0x100 + glyph));
        ck_assert_double_lt(segments_difference(&drawn[glyph], &got), 1e-9);
        assert_chained(font_glyph(font, 0x100 + glyph));
    }
}
