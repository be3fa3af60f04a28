// Symmetry, colours, light and outlines.
#include "atlases.h"
#include "base/color.h"

static const char *found_symmetry(const char *arguments)
{
    return asset_note(&bake_atlas(format_text("%s --views 8 --sizes 8", arguments))->asset,
                      ATLAS_NOTE_SYMMETRY);
}

static const struct {
    const char *right_lamp;
    double skew;
    const char *symmetry;
} lamps[] = {
    {"#ff0000", 0, "mirror"},  {"#f80404", 0.005, "mirror"}, {"#00ff00", 0, "none"},
    {"#ff0000", 0.06, "none"}, {nullptr, 0, "none"},
};

TEST_EACH(a_mirror_needs_the_same_shape_and_colour, COUNT_OF(lamps))
{
    write_lamps("lamps.json", lamps[_i].right_lamp, lamps[_i].skew);
    ck_assert_str_eq(found_symmetry("lamps.json"), lamps[_i].symmetry);
}

TEST(thin_wings_with_their_colours_swapped_are_no_mirror)
{
    write_text(
        "wings.json",
        "{\"vertices\": [[0,0,1], [0,0.005,-1], [0,-0.005,-1], [-1,0,-1], [1,0,-1]], \"faces\": ["
        "{\"vertices\": [0,1,3], \"color\": \"#f00\"}, [0,4,1],"
        "{\"vertices\": [0,2,4], \"color\": \"#f00\"}, [0,3,2], [3,1,4,2]]}");
    ck_assert_str_eq(found_symmetry("wings.json"), "none");
}

TEST(a_cube_has_no_axis_however_many_lie_inside_it)
{
    run_ok("awk 'BEGIN { for (i = 0; i < 2000; i++) { s = 1 + i / 2000;"
           "for (k = 0; k < 8; k++) print \"v\", (k %% 2 ? s : -s), (k %% 4 > 1 ? s : -s), (k > 3 "
           "? s : -s);"
           "print \"f -8 -6 -5 -7\\nf -4 -3 -1 -2\\nf -8 -7 -3 -4\";"
           "print \"f -6 -2 -1 -5\\nf -8 -4 -2 -6\\nf -7 -5 -1 -3\" } }' >a.obj");
    ck_assert_str_eq(found_symmetry("a.obj"), "mirror");
}

TEST(an_axis_is_found_only_about_the_nose_and_can_be_overruled)
{
    ck_assert_str_eq(found_symmetry(BALL), "axis");
    ck_assert_str_eq(found_symmetry(BALL " --forward y --up z"), "mirror");
    ck_assert_str_eq(found_symmetry(BALL " --forward x"), "none");
    ck_assert_int_eq(bake_atlas(BALL " --sizes 4")->atlas.info->motion, WB_MOTION_AXIS);
    ck_assert_int_eq(bake_atlas(BALL " --sizes 4 --symmetry mirror")->atlas.info->motion,
                     WB_MOTION_FREE);
    ck_assert_int_eq(bake_atlas(DART " --sizes 4 --symmetry axis")->atlas.info->motion,
                     WB_MOTION_AXIS);
}

TEST_EACH(a_model_with_no_mirror_is_never_mirrored, 4)
{
    write_lamps("lamps.json", "#00ff00", 0);
    const wb_atlas *atlas =
        &bake_atlas(format_text("lamps.json --sizes 4 --motion %s", motion_names[_i]))->atlas;
    ck_assert_uint_gt(atlas->count.picks, 0);
    for (uint32_t i = 0; i < atlas->count.picks; i++)
        if (!(atlas->picks[i] & WB_VIEW_FLIP_X) != !(atlas->picks[i] & WB_VIEW_FLIP_Y))
            ck_abort_msg("pick %u is a mirror image", i);
}

TEST(marks_keep_their_colours_down_to_ten_pixels)
{
    const struct baked *baked = bake_atlas(BALL " --sizes 10");
    const uint8_t canopy = ink_like(baked, 0x00ffff), engine = ink_like(baked, 0xff0000);
    ck_assert_uint_gt(count_ink(baked_frame(baked, 0, 0, 0, 10), canopy), 40);
    ck_assert_uint_eq(count_ink(baked_frame(baked, 0, 0, 0, 10), engine), 0);
    ck_assert_uint_ge(count_ink(baked_frame(baked, 150, 0, 0, 10), engine), 6);
}

TEST(a_white_engine_is_not_confused_with_a_lit_hull)
{
    const struct baked *baked = bake_atlas(DART " --sizes 16");
    const uint8_t engine = ink_like(baked, 0xffffff);
    ck_assert_uint_gt(count_ink(baked_frame(baked, 180, 0, 0, 16), engine), 3);
    ck_assert_uint_eq(count_ink(baked_frame(baked, 0, 80, 0, 16), engine), 0);
}

static const char *plain_ball(const char *options)
{
    run_ok(MAKE_PLAIN_BALL);
    return format_text("plain.obj --sizes 24 --views 40 %s", options);
}

TEST(a_headlight_is_brightest_in_the_middle_and_a_top_light_on_top)
{
    const struct shown_frame *frame = baked_frame(bake_atlas(plain_ball("")), 10, 20, 0, 24);
    ck_assert_int_eq(frame->inks[12][12], 3);
    ck_assert_int_eq(frame->inks[0][12], 1);
    ck_assert_int_eq(frame->inks[23][12], 1);
    const struct baked *lit = bake_atlas(plain_ball("--light top"));
    for (int pitch = -40; pitch <= 40; pitch += 80) {
        ck_assert_int_eq(baked_frame(lit, 10, pitch, 0, 24)->inks[4][12], 3);
        ck_assert_int_eq(baked_frame(lit, 10, pitch, 0, 24)->inks[21][12], 1);
    }
    frame = baked_frame(bake_atlas(plain_ball("--shading flat")), 0, 0, 0, 24);
    ck_assert_uint_eq(count_ink(frame, 0) + count_ink(frame, 1), 24 * 24);
}

TEST(a_given_palette_keeps_its_order_and_is_matched_by_likeness)
{
    const struct baked *baked = bake_atlas(plain_ball("--palette '#ffff00,#400000,#c04000'"));
    ck_assert_uint_eq(color_from_bgr555(baked->atlas.palette[1]), 0xffff00);
    ck_assert_int_eq(baked_frame(baked, 0, 0, 0, 24)->inks[12][12], 1);
    ck_assert_int_eq(baked_frame(baked, 0, 0, 0, 24)->inks[0][12], 2);
    baked = bake_atlas(BALL " --sizes 24 --palette '#08f,#f40,#aaa'");
    ck_assert_int_eq(baked_frame(baked, 0, 0, 0, 24)->inks[12][12], 1);
    ck_assert_int_eq(baked_frame(baked, 180, 0, 0, 24)->inks[12][12], 2);
}

TEST(a_palette_with_two_shades_of_the_hull_shades_it)
{
    const struct baked *baked = bake_atlas(BALL " --sizes 24 --palette '#555,#aaa,#0ff'");
    const struct shown_frame *frame = baked_frame(baked, 90, 0, 0, 24);
    ck_assert_int_eq(frame->inks[0][12], 1);
    ck_assert_int_eq(frame->inks[12][12], 2);
    ck_assert_int_eq(frame->inks[12][22], 3);
}

TEST(an_outline_surrounds_the_model_and_takes_none_of_it)
{
    const struct shown_frame *plain = baked_frame(bake_atlas(plain_ball("")), 0, 0, 0, 24);
    const struct shown_frame *frame = baked_frame(bake_atlas(plain_ball("--outline")), 0, 0, 0, 24);
    ck_assert_int_eq(frame->side, 26);
    for (int y = 1; y <= 24; y++) {
        for (int x = 1; x <= 24; x++) {
            ck_assert_int_eq(frame->inks[y][x] > 1, plain->inks[y - 1][x - 1] > 0);
            if (frame->inks[y][x] > 1)
                ck_assert(frame->inks[y - 1][x] && frame->inks[y + 1][x] && frame->inks[y][x - 1] &&
                          frame->inks[y][x + 1]);
        }
    }
}

TEST(a_black_model_shows_against_black)
{
    write_text("dark.json", "{\"vertices\": [[0,1,0],[-1,0,1],[1,0,1]], \"faces\": [{\"vertices\": "
                            "[0,1,2], \"color\": \"#000\"}]}");
    const struct baked *baked = bake_atlas("dark.json --sizes 16 --views 20");
    const uint8_t ink = baked_frame(baked, 0, 0, 0, 16)->inks[7][8];
    ck_assert_uint_ge(color_from_bgr555(baked->atlas.palette[ink]) & 0xff, 0x40);
}

TEST_EACH(a_texture_is_sampled_for_each_pixel, 2)
{
    struct image image = image_new(test_arena(), 8, 8, 0xff0000);
    image_fill(&image, 4, 0, 4, 4, 0x0000ff);
    struct buffer png = {.arena = test_arena()};
    image_write_png(&image, &png);
    write_bytes("flag.png", png.data, png.size);
    write_text("flag.mtl", "newmtl flag\nmap_Kd flag.png\n");
    write_text("flag.obj", "mtllib flag.mtl\nusemtl flag\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                           "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    const struct baked *baked = bake_atlas(_i ? "flag.obj --sizes 20 --shading flat --target gba"
                                              : "flag.obj --sizes 20 --shading flat");
    ck_assert_str_eq(asset_note(&baked->asset, ATLAS_NOTE_SYMMETRY), "none");
    const uint8_t blue = ink_like(baked, 0x0000ff);
    ck_assert_uint_eq(count_ink(baked_frame(baked, 0, 0, 0, 20), blue), 7 * 7);
    ck_assert_int_eq(baked_frame(baked, 0, 0, 0, 20)->inks[6][13], blue);
    ck_assert_int_eq(baked_frame(baked, 180, 0, 0, 20)->inks[6][6], blue);
}

TEST(a_decal_that_lies_flush_shows_whole)
{
    write_text(
        "decal.json",
        "{\"vertices\": "
        "[[-1,-1,0],[1,-1,0],[1,1,0],[-1,1,0],[-0.5,-0.5,0],[0.5,-0.5,0],[0.5,0.5,0],[-0.5,0.5,0]],"
        " \"faces\": [[0,1,2,3], {\"vertices\": [4,5,6,7], \"color\": \"#f00\"}]}");
    const struct baked *baked =
        bake_atlas("decal.json --sizes 32 --shading flat --motion turntable --step 30");
    ck_assert_double_eq_tol(count_ink(baked_frame(baked, 30, 0, 0, 32), ink_like(baked, 0xff0000)),
                            128 * 0.866, 16);
}

TEST(a_pitched_turntable_shows_the_top)
{
    const struct baked *baked = bake_atlas(BALL " --motion turntable --pitch 60 --sizes 16");
    ck_assert_int_eq(baked_frame(baked, 0, 60, 0, 16)->inks[14][8], ink_like(baked, 0x00ffff));
    ck_assert_double_lt(asset_number(&baked->asset, ATLAS_NOTE_MEAN_ERROR), 1);
}
