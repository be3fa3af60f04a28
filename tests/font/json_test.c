#include <string.h>

#include "font/fonts.h"
#include "wb_font.h"

static const char *const spellings[] = {
    "{\"advance\": 6, \"glyphs\": {\"L\": \"M0 0V6H4\"}}",
    "{\"glyphs\": {\"L\": [[[0, 0], [0, 60], [40, 60]]]}}",
    "{\"glyphs\": {\"L\": {\"advance\": 3, \"strokes\": [[[0, -3], [0, 0]], [[2, 0], [0, 0]]]}}}",
    "{\"glyphs\": [{\"code\": 76, \"strokes\": \"M0 0V3V6H4H2M0 1V2\"}], \"mine\": 1}",
    "{\"glyphs\": {\"L\": \"M0 0V6H4\"}, \"credit\": null}",
    "{\"Glyphs\": {\"L\": {\"STROKES\": \"M0 0V6H4\"}}}",
    "{\"glyphs\": [{\"code\": \"L\", \"strokes\": \"M0 0V6H4\"}], \"cap_height\": 6}",
};

TEST_EACH(spellings_of_a_font_agree, COUNT_OF(spellings))
{
    write_text("a.json", spellings[_i]);
    const cJSON *glyph = font_glyph(font_json("a.json"), 'L');
    ck_assert_str_eq(glyph_art(glyph), "#..../#..../#..../#..../#..../#..../#####/");
    ck_assert_double_eq(json_number(glyph, "advance"), 6);
    ck_assert_int_eq(json_count(glyph, "strokes"), 1);
    ck_assert_int_eq(json_count(glyph, "strokes.0"), 3);
}

TEST(a_dump_compiles_back_to_the_same_font)
{
    const cJSON *first = font_json(HERSHEY_FOLDER "futural.jhf --height 15 -o dumped.json");
    const cJSON *second = font_json("dumped.json");
    ck_assert(cJSON_Compare(json_at(first, "credit"), json_at(second, "credit"), true));
    for (uint32_t code = ' '; code <= '~'; code++)
        ck_assert_msg(cJSON_Compare(font_glyph(first, code), font_glyph(second, code), true),
                      "glyph %u has changed", code);
}

static const char *const faults[][2] = {
    {"[]", "a font needs \"glyphs\""},
    {"{\"glyphs\": {}}", "no glyph"},
    {"{\"glyphs\": {\"A\": \"\"}, \"Glyphs\": {}}", "\"Glyphs\" is given twice"},
    {"{\n\"glyph\": {}}", "a.json:2: error: unknown key \"glyph\"; did you mean \"glyphs\"?"},
    {"{\"glyphs\": {\"A\": {\"stroke\": []}}}", "did you mean \"strokes\"?"},
    {"{\"glyphs\": {\n\"AB\": \"\"}}", "a.json:2: error: \"AB\" is not one printable character"},
    {"{\"glyphs\": {\"A\": [\n[0, 0]]}}", "a.json:2: error: glyph 'A' (U+0041): strokes are lists"},
    {"{\"glyphs\": {\"A\": [[[0, 0, 0]]]}}", "strokes are lists"},
    {"{\"glyphs\": {\"A\": 5}}", "expected a list of strokes"},
    {"{\"glyphs\": {\"A\": \"M0\"}}", "needs 2 numbers"},
    {"{\"glyphs\": {\"A\": {\"advance\": -1}}}", "\"advance\" must be a number"},
    {"{\"glyphs\": [{\"strokes\": []}]}", "needs a \"code\""},
    {"{\"glyphs\": [{\"code\": 65.5}]}", "must be whole"},
    {"{\"glyphs\": [{\"code\": 65},\n{\"code\": \"A\"}]}", "a.json:2: error: a second glyph"},
    {"{\"glyphs\": {\"A\": \"\"}, \"credit\": [1]}", "\"credit\" must be text"},
    {"{\"glyphs\": {\"A\": \"\"}, \"cap_height\": 0}", "\"cap_height\" must be a number"},
};

TEST_EACH(a_fault_is_named_with_its_line, COUNT_OF(faults))
{
    write_text("a.json", faults[_i][0]);
    run_fails(1, faults[_i][1], "wirebake font a.json");
}

TEST(chars_keeps_just_those_glyphs_unchanged)
{
    const cJSON *whole = font_json(HERSHEY_FOLDER "futural.jhf");
    const cJSON *part = font_json(HERSHEY_FOLDER "futural.jhf --chars 'S1\nz1'");
    ck_assert_int_eq(json_count(part, "glyphs"), 3);
    for (const char *c = "S1z"; *c; c++)
        ck_assert(
            cJSON_Compare(font_glyph(whole, (uint32_t)*c), font_glyph(part, (uint32_t)*c), 1));
    run_fails(1, "no glyph for '\xC3\xA9' (U+00E9), '\xE2\x82\xAC' (U+20AC);",
              "wirebake font " SAMPLE_FONT " --chars 'A\xC3\xA9\xE2\x82\xAC\xC3\xA9'");
    run_fails(2, "not UTF-8", "wirebake font " SAMPLE_FONT " --chars '\xE9'");
    run_fails(2, "no printable", "wirebake font " SAMPLE_FONT " --chars '\t'");
}

TEST(the_reader_finds_every_character_and_no_other)
{
    static const uint32_t codes[] = {'!', '~', 0xBF, 0xC0, 0x20AC, 0x1F680};
    struct buffer text = {.arena = test_arena()};
    buffer_add_text(&text, "{\"cap_height\": 6, \"glyphs\": [{\"code\": 32, \"advance\": 100}");
    for (unsigned i = 0; i < COUNT_OF(codes); i++)
        buffer_printf(&text, ",{\"code\": %u, \"advance\": %u}", codes[i], 1U << i);
    write_text("a.json", format_text("%s]}", text.data));
    run_ok("wirebake font -q a.json -o a.bin");
    wb_font font;
    ck_assert(WB_OPEN(&font, WB_KIND_FONT, read_bytes("a.bin").data));
    unsigned found = 0;
    for (uint32_t code = '!'; code < 0x120000; code++) {
        if (wb_font_find(&font, code) != WB_FONT_NO_GLYPH) {
            ck_assert_uint_eq(code, codes[found++]);
            ck_assert_uint_eq(wb_font_find(&font, code), found);
        }
    }
    ck_assert_uint_eq(found, COUNT_OF(codes));
    ck_assert_uint_eq(wb_font_measure(&font, "~\n!\xC2\xBF\xE2\x82\xAC\xF0\x9F\x9A\x80\n!"), 53);
    // A missing character, a stray byte and a sequence that is cut short each leave a blank.
    ck_assert_uint_eq(wb_font_measure(&font, "A\x80\xE2\x82!\xF0"), 401);
}

TEST(forms_can_be_left_out)
{
    const char *const forms[] = {"strokes", "bitmaps", "tiles"};
    const char *const tables[] = {"a_stroke_points[", "a_bitmap_columns[", "a_cell_tiles["};
    for (int form = 0; form < 3; form++) {
        run_ok("wirebake font -q " SAMPLE_FONT " --only %s -o a.h -o a.png", forms[form]);
        for (int table = 0; table < 3; table++)
            ck_assert((strstr(read_text("a.h"), tables[table]) != nullptr) == (table == form));
    }
    run_fails(2, "are for tiles", "wirebake font " SAMPLE_FONT " --ink 2");
    run_fails(2, "same colour", "wirebake font " SAMPLE_FONT " --target gbc --ink 2 --paper 2");
    run_fails(2, "whole tiles", "wirebake font " SAMPLE_FONT " --target gbc --cell 6x8");
    run_fails(2, "lower --height",
              "wirebake font " SAMPLE_FONT " --target gbc --cell 8 --height 9");
    run_fails(1, "keep fewer --chars",
              "wirebake font " HERSHEY_FOLDER "gothiceng.jhf --target gbc --height 40");
}

static void write_zigzags(int glyphs)
{
    struct buffer text = {.arena = test_arena()};
    buffer_add_text(&text, "{\"cap_height\": 6, \"glyphs\": [");
    for (int glyph = 0; glyph < glyphs; glyph++)
        buffer_printf(&text,
                      "%s{\"code\": %d, \"strokes\": \"M0 0H4V1H0V2H4V3H0V4H4V5H0V6H4V7H0V8\"}",
                      glyph ? "," : "", ' ' + glyph);
    write_text("a.json", format_text("%s]}", text.data));
}

TEST(large_fonts_fit_or_are_refused)
{
    write_zigzags(500);
    assert_contains(run("wirebake font a.json --target gbc").err, "only the tiles are kept");
    ck_assert_int_eq(json_count(font_json("a.json --target gbc"), "glyphs.0.strokes"), 0);
    write_zigzags(4096);
    run_fails(1, "over 65535 points", "wirebake font a.json");
    write_zigzags(4097);
    run_fails(1, "4097 glyphs are over the limit", "wirebake font a.json");
}
