// Views, limits and the file itself.
#include <string.h>

#include "atlases.h"
#include "base/random.h"
#include "support/assets.h"

TEST_EACH(every_view_asked_for_is_stored_and_can_be_chosen, 8)
{
    static const unsigned counts[] = {1, 2, 7, 64, 255};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const struct baked *baked =
            bake_atlas(format_text(DART " --sizes 2 --motion %s --views %u --symmetry %s",
                                   motion_names[_i % 4], counts[i], _i < 4 ? "mirror" : "none"));
        const wb_atlas *atlas = &baked->atlas;
        ck_assert_uint_le(atlas->info->view_count, counts[i]);
        // With no mirror, an axis model's views come in pairs.
        ck_assert_uint_ge(atlas->info->view_count,
                          _i == 4 && counts[i] > 2 ? counts[i] - 1 : counts[i]);
        bool chosen[255] = {0};
        struct random random = {1};
        for (int j = 0; j < 20000; j++) {
            const bool is_level = _i % 4 == WB_MOTION_TURNTABLE || _i % 4 == WB_MOTION_UPRIGHT;
            const struct mat3 pose = is_level ? mat3_from_pose(random_between(&random, 0, 360),
                                                               random_between(&random, -90, 90), 0)
                                              : random_rotation(&random);
            chosen[atlas_select(atlas, &pose) & WB_VIEW_NUMBER] = true;
        }
        ck_assert_ptr_null(memchr(chosen, 0, atlas->info->view_count));
    }
}

TEST(a_step_is_the_angle_between_views)
{
    ck_assert_int_eq(
        bake_atlas(DART " --sizes 2 --motion turntable --step 15")->atlas.info->view_count, 13);
    ck_assert_int_eq(bake_atlas(DART " --sizes 2 --motion turntable --step 15 --symmetry none")
                         ->atlas.info->view_count,
                     24);
    // A square grid's points are 0.38 steps away on average.
    ck_assert_double_eq_tol(
        asset_number(&bake_atlas(DART " --sizes 2 --motion upright --step 10")->asset,
                     ATLAS_NOTE_MEAN_ERROR),
        3.8, 0.4);
}

TEST_EACH(no_bytes_lead_the_selector_astray, 4)
{
    const wb_atlas *atlas =
        &bake_atlas(format_text(DART " --sizes 2 --views 30 --motion %s", motion_names[_i]))->atlas;
    struct random random = {9};
    for (int i = 0; i < 20000; i++) {
        int8_t pose[WB_ATLAS_POSE_SIZE];
        for (size_t j = 0; j < sizeof pose; j++)
            pose[j] = (int8_t)((int)random_below(&random, 256) - 128);
        if ((wb_atlas_select(atlas, pose) & WB_VIEW_NUMBER) >= atlas->info->view_count)
            ck_abort_msg("pose %d has no view", i);
    }
}

TEST(threads_do_not_change_the_bytes)
{
    run_ok("for j in 1 2 7; do wirebake atlas -q " DART
           " --budget 40K -j $j -o $j.bin || exit; done; cmp 1.bin 2.bin && cmp 1.bin 7.bin");
}

TEST(tiles_are_aligned_and_equal_frames_are_stored_once)
{
    run_ok(MAKE_PLAIN_BALL);
    const struct baked *baked = bake_atlas("plain.obj --sizes 8 --views 100 --shading flat");
    ck_assert_uint_eq((size_t)(baked->atlas.tiles - baked->asset.image.data) % 16, 0);
    ck_assert_uint_eq(baked->atlas.count.tiles, 16);
}

TEST(a_diagonal_takes_fewer_sprites_than_a_grid)
{
    write_text("rod.json",
               "{\"vertices\": [[-1,-1,0],[-0.9,-1,0],[1,1,0],[0.9,1,0]], \"faces\": [[0,1,2,3]]}");
    const struct baked *baked = bake_atlas("rod.json --motion turntable --views 1 --sizes 32");
    ck_assert_int_le(baked->atlas.info->most_sprites, 4);
    assert_contains(run_ok("wirebake dump atlas.bin"), "most on a scanline  1 sprite\n");
}

static const struct {
    int status;
    const char *options, *message;
} refusals[] = {
    {2, "--views 8 --step 9", "give only one"},
    {2, "--pitch 30", "add --motion turntable"},
    {2, "--sprite 16x16", "only the GBA"},
    {2, "--palette '#000,#111,#222,#333'", "leave out the transparent one"},
    {2, "--palette '#000' --outline", "add one for the model"},
    {2, "--outline --sizes 64", "can go up to 62"},
    {1, "--motion axis --step 1", "or a --step of 4.7 or more"},
    {1, "--views 4 --sizes 64 --sprite 8x8", "but the console has 40"},
    {1, "--motion free --views 4096 --sizes 2-64", "the largest cartridge has room for"},
    {1, "--motion free --views 4096 --sizes 2-40 --budget 1M", "the largest cartridge has room"},
    {1, "--motion free --views 4096 --sizes 64 --light top --forward x", "one size can number"},
};

TEST_EACH(what_cannot_be_built_is_refused_with_a_remedy, COUNT_OF(refusals))
{
    run_fails(refusals[_i].status, refusals[_i].message, "wirebake atlas " BALL " %s -o atlas.bin",
              refusals[_i].options);
    run_ok("test ! -e atlas.bin");
}

// With the checksum put right, only the validator stands between these and the reader.
TEST_EACH(a_changed_table_is_refused_or_safe_to_show, 4)
{
    const struct baked *baked =
        bake_atlas(format_text(BALL " --views 9 --sizes 5,24 --motion %s", motion_names[_i]));
    const struct bytes image = baked->asset.image;
    struct random random = {(uint64_t)_i};
    unsigned refused = 0;
    for (int i = 0; i < 400; i++) {
        struct job job = {0};
        const struct table *table =
            &baked->asset.tables[(size_t)i % baked->asset.kind->table_count];
        if (table->count == 0)
            continue;
        const size_t place = table->offset + random_below(&random, (uint32_t)table_bytes(table));
        struct asset asset;
        const bool loads =
            load_changed(&asset, image, place, (uint8_t)random_below(&random, 256), &job);
        const wb_atlas atlas = loads ? atlas_open(&asset) : baked->atlas;
        for (uint16_t view = 0; loads && view < atlas.info->view_count; view++) {
            struct shown_frame frame;
            atlas_show(&atlas, 1, view | WB_VIEW_FLIP_X, &frame);
        }
        refused += !loads;
        job_free(&job);
    }
    ck_assert_uint_gt(refused, 100);
}

TEST(a_sheet_of_thousands_of_tiny_views_is_of_a_size_to_open)
{
    bake_atlas(DART " --views 4000 --sizes 2");
    run_ok("wirebake dump atlas.bin --size 2 -o views.png");
    const struct bytes png = read_bytes("views.png");
    ck_assert_int_lt(png.data[22] << 8 | png.data[23], 8192); // The height.
}

TEST(previews_and_reports_cover_every_size)
{
    bake_atlas(DART " --views 20 --sizes 6,20 -o sheet.png -o page.html");
    run_ok("wirebake dump atlas.bin --size 6 -o views.png && wirebake dump atlas.bin --pose 9,9,9 "
           "-o one.png");
    const struct bytes png = read_bytes("one.png");
    ck_assert_int_eq(png.data[19], (20 + 2) * 8); // The low byte of the width.
    const char *report = run_ok("wirebake dump atlas.bin");
    assert_contains(report, "6 px");
    assert_contains(report, "20 px");
}
