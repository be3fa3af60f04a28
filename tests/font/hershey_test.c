#include <glob.h>
#include <string.h>

#include "font/fonts.h"

// A space, then an exclamation mark that is a Z of 10 by 21 with margins of 2.
#define TWO_GLYPHS "12345  1JZ\n12345  5KYMFWFM[W[\n"

static void assert_is_the_z(const cJSON *glyph)
{
    const segment_list z = {(struct segment[]){{2, 0, 12, 0}, {12, 0, 2, 21}, {2, 21, 12, 21}}, 3};
    segment_list got = glyph_segments(glyph);
    ck_assert_double_eq(segments_difference(&z, &got), 0);
    ck_assert_double_eq(json_number(glyph, "advance"), 14);
}

static const char *const spellings[] = {
    TWO_GLYPHS,
    "12345  1JZ\r\n12345  5KYMFWFM[W[\r\n\x1a",
    "\xEF\xBB\xBF\n    1  1JZ  \r\r    2  5KYMFWFM[W[",
    "    1  1JZ\n    2  5KYMFWF\nM[W[\n",
    "    1  1JZ\n    2  7KYMFWF\r\n RWFM[W[\n",
    "    1  1JZ\n    2  5KYMFW\nFM[W[\n",
};

TEST_EACH(glyphs_follow_the_space_however_the_lines_are_broken, COUNT_OF(spellings))
{
    write_text("a.jhf", spellings[_i]);
    const cJSON *font = font_json("a.jhf --height 22");
    ck_assert_int_eq(json_count(font, "glyphs"), 2);
    ck_assert_double_eq(json_number(font_glyph(font, ' '), "advance"), 16);
    assert_is_the_z(font_glyph(font, '!'));
}

TEST(a_three_digit_count_may_touch_the_number)
{
    struct buffer text = {.arena = test_arena()};
    buffer_add_text(&text, "12345  1JZ\n12345105KY");
    for (int i = 0; i < 100; i++)
        buffer_add_text(&text, i % 30 == 29 ? "MF\n" : "MF");
    buffer_add_text(&text, "MFWFM[W[\n");
    write_text("a.jhf", text.data);
    assert_is_the_z(font_glyph(font_json("a.jhf --height 22"), '!'));
}

TEST(a_map_draws_on_every_volume_and_lists_them_in_the_depfile)
{
    write_text("hersh.oc1", "  699  1JZ\n  700  3KYMFM[\n");
    write_text("hersh.oc3", " 2271  5KYMFWFM[W[\n");
    write_text("a.hmp", "699\t2271\r\n699-700\n");
    const char *const ways[] = {"a.hmp", "hersh.oc1 --map a.hmp", "hersh.oc3 --map a.hmp"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const cJSON *font = font_json(format_text("%s --height 22 --depfile a.d", ways[i]));
        ck_assert_int_eq(json_count(font, "glyphs"), 4);
        assert_is_the_z(font_glyph(font, '!'));
        ck_assert_int_eq(json_count(font_glyph(font, '#'), "strokes.0"), 2);
        assert_contains(read_text("a.d"), "hersh.oc3");
        assert_contains(read_text("a.d"), "a.hmp");
    }
    run_fails(1, "--map", "wirebake font hersh.oc1");
    run_fails(2, "a map already", "wirebake font a.hmp --map a.hmp");
    run_fails(1, "no hersh.oc1 beside", "mkdir b; cp a.hmp b; wirebake font b/a.hmp");
}

static const struct {
    const char *glyphs, *map, *message;
} faults[] = {
    {"12345  1JZ\nhello\n", nullptr, "a.jhf:2: error: expected a Hershey glyph's number"},
    {"12345  1JZ\n12345  5KYMF\n12345  1JZ\n", nullptr, "a.jhf:2: error: the glyph's count is 5"},
    {"12345  9KYMF", nullptr, "a.jhf:1: error: the glyph's count is 9 pairs, but only 2"},
    {"12345  1JZ\n12345  2KYMFWF\n", nullptr,
     "a.jhf:2: error: the glyph's count is 2 pairs, but more"},
    {"", nullptr, "no glyph"},
    {TWO_GLYPHS, "12345\n77\n", "a.hmp:2: error: glyph 77 is not in a.jhf"},
    {TWO_GLYPHS, "12345 9-3\n", "a.hmp:1: error: \"9-3\" is no glyph number"},
    {TWO_GLYPHS, "\n", "a.hmp: error: the map lists no glyphs"},
    {TWO_GLYPHS, "1-99999\n", "over 4096"},
};

TEST_EACH(a_fault_is_named_with_its_line, COUNT_OF(faults))
{
    write_text("a.jhf", faults[_i].glyphs);
    write_text("a.hmp", faults[_i].map ? faults[_i].map : "");
    run_fails(1, faults[_i].message, "wirebake font a.jhf %s", faults[_i].map ? "--map a.hmp" : "");
}

// Read here by columns, apart from the program's reader. At 22 px, a unit is a pixel.
static segment_list plain_segments(const char *record)
{
    segment_list segments = {0};
    for (const char *at = record + 10; at[0] != '\n'; at += 2) {
        const char *from = at > record + 10 && at[-2] != ' ' ? at - 2 : at;
        if (at[0] != ' ')
            LIST_PUSH(test_arena(), &segments,
                      (struct segment){from[0] - record[8], from[1] - 'F', at[0] - record[8],
                                       at[1] - 'F'});
    }
    return segments;
}

TEST(at_its_own_size_a_font_keeps_its_exact_shapes)
{
    const cJSON *font = font_json(HERSHEY_FOLDER "timesr.jhf --height 22");
    const char *record = read_text(HERSHEY_FOLDER "timesr.jhf");
    for (uint32_t code = ' '; *record; code++, record = strchr(record, '\n') + 1) {
        segment_list expected = plain_segments(record);
        segment_list got = glyph_segments(font_glyph(font, code));
        ck_assert_msg(segments_difference(&expected, &got) < 1e-9, "glyph %u has changed", code);
        ck_assert_double_eq(json_number(font_glyph(font, code), "advance"), record[9] - record[8]);
    }
}

TEST_EACH(at_other_sizes_it_stays_near_them, 3)
{
    assert_follows_source(HERSHEY_FOLDER "rowmans.jhf", (int[]){16, 37, 64}[_i], 2);
}

TEST(all_of_debians_fonts_compile_for_both_consoles)
{
    glob_t found;
    ck_assert_int_eq(glob(HERSHEY_FOLDER "*.jhf", 0, nullptr, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, 32);
    run_ok("wirebake font -q " HERSHEY_FOLDER "*.jhf --target gbc");
    run_ok("wirebake font -q " HERSHEY_FOLDER "*.jhf --height 40 --only strokes");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const cJSON *font =
            font_json(format_text("%s --height 9 --only strokes", found.gl_pathv[i]));
        ck_assert_int_ge(json_count(font, "glyphs"), 96);
        for (const cJSON *glyph = json_at(font, "glyphs")->child; glyph; glyph = glyph->next)
            assert_chained(glyph);
    }
    globfree(&found);
}

TEST(a_glyph_with_no_advance_gets_one)
{
    const cJSON *j = font_glyph(font_json(HERSHEY_FOLDER "rowmant.jhf --height 22"), 'J');
    segment_list segments = glyph_segments(j);
    ck_assert_double_gt(segments_box(&segments).left, 0);
    ck_assert_double_gt(json_number(j, "advance"), segments_box(&segments).right + 1);
}

TEST(the_acknowledgement_is_in_every_form)
{
    run_ok("wirebake font -q " HERSHEY_FOLDER "futural.jhf --target gbc --credit 'Thanks */ all' "
           "-o a.c -o b.h -o c.s -o d.asm -o e.bin");
    run_ok("for file in a.c a.h b.h c.s d.asm e.bin; do grep -q 'A. V. Hershey' $file && "
           "grep -q 'James Hurt' $file && grep -q Thanks $file || exit 1; done");
}
