// What a budget buys, and what fits without one.
#include <string.h>

#include "atlases.h"
#include "base/random.h"

static const struct {
    const char *arguments;
    size_t budget;
    unsigned least_sizes;
    double most_error;
} targets[] = {
    {BALL " --sizes 2-8,10,12,14,16,18,20,22,24,26,28,30,32 --budget 81700", 81700, 19, 4},
    {BALL " --sizes 2-32 --budget 163400", 163400, 31, 4},
    {DART " --motion free --budget 256K", 256 << 10, 11, 8.5},
};

TEST_EACH(reference_models_meet_their_size_targets, COUNT_OF(targets))
{
    const struct baked *baked = bake_atlas(targets[_i].arguments);
    ck_assert_uint_le(baked->asset.image.size, targets[_i].budget);
    ck_assert_uint_ge(baked->atlas.count.sizes, targets[_i].least_sizes);
    ck_assert_int_eq(baked->atlas.sizes[0].pixels, 2);
    ck_assert_int_eq(baked->atlas.sizes[baked->atlas.count.sizes - 1].pixels, 32);
    ck_assert_double_le(asset_number(&baked->asset, ATLAS_NOTE_MEAN_ERROR), targets[_i].most_error);
}

TEST_EACH(a_budget_is_kept_and_mostly_used, 8)
{
    const size_t budget = _i < 4 ? 14000 : 50000;
    const struct baked *baked =
        bake_atlas(format_text(DART " --motion %s --budget %zu", motion_names[_i % 4], budget));
    ck_assert_uint_le(baked->asset.image.size, budget);
    ck_assert_uint_ge(baked->asset.image.size, budget * 9 / 10);
}

TEST_EACH(a_budget_that_is_too_small_names_one_that_works, 3)
{
    static const char *const options[] = {"", "--sizes 8,32", "--sizes 8,32 --views 50"};
    const struct outcome outcome =
        run("wirebake atlas " DART " %s --budget 900 -o atlas.bin", options[_i]);
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "over the budget of 900");
    bake_atlas(format_text(DART " %s %.*s", options[_i],
                           (int)strcspn(strstr(outcome.err, "--budget"), "\n"),
                           strstr(outcome.err, "--budget")));
}

// At a place from the origin.
static uint8_t ink_at(const struct shown_frame *frame, int x, int y)
{
    const int half = frame->side / 2;
    return x >= -half && x < half && y >= -half && y < half ? frame->inks[half + y][half + x] : 0;
}

// Pixels unlike those of an atlas with every size and close views. Distance is even in scale.
static double wrong_pixels(const struct baked *baked, const struct baked *fine)
{
    struct random random = {4};
    double wrong = 0;
    for (unsigned i = 0; i < 20 * 31; i++) {
        const unsigned size = 2 + i % 31;
        const bool tumbles = fine->atlas.info->motion == WB_MOTION_AXIS;
        const struct mat3 pose = tumbles ? random_rotation(&random)
                                         : mat3_from_pose(random_between(&random, 0, 360), 0, 0);
        struct shown_frame a, b;
        atlas_show(&fine->atlas, (uint8_t)(size - 2), atlas_select(&fine->atlas, &pose), &a);
        atlas_show(&baked->atlas, wb_atlas_nearest_size(&baked->atlas, size),
                   atlas_select(&baked->atlas, &pose), &b);
        for (int j = 0; j < 32 * 32; j++)
            wrong += (double)(ink_at(&a, j % 32 - 16, j / 32 - 16) !=
                              ink_at(&b, j % 32 - 16, j / 32 - 16)) /
                     size;
    }
    return wrong;
}

TEST_EACH(a_budget_gets_about_as_few_pixels_wrong_as_any_given_sizes, 2)
{
    static const char *const ladders[] = {"2,4,8,16,32", "2-6,8,10,12,14,16,20,26,32",
                                          "2-8,10-16,18,20,22,24,26,28,30,32", "2-32"};
    const char *model = _i ? BALL : DART " --motion turntable";
    const struct baked *fine = bake_atlas(format_text("%s --views 360", model));
    const double chosen = wrong_pixels(bake_atlas(format_text("%s --budget 32K", model)), fine);
    for (size_t i = 0; i < COUNT_OF(ladders); i++) {
        const struct baked *given =
            bake_atlas(format_text("%s --budget 32K --sizes %s", model, ladders[i]));
        ck_assert_double_lt(chosen, 1.15 * wrong_pixels(given, fine));
    }
}

TEST(a_budget_too_large_for_one_size_is_used_as_far_as_it_can_be)
{
    const struct baked *baked = bake_atlas(DART " --sizes 64 --budget 4M");
    ck_assert_uint_gt(baked->atlas.count.tiles / 16, 64512 * 85 / 100);
}

// Stored apart, its pictures would fill the cartridge four times.
TEST(an_atlas_that_fits_only_by_sharing_is_not_refused)
{
    run_ok(MAKE_PLAIN_BALL);
    const struct baked *baked =
        bake_atlas("plain.obj --motion free --views 1400 --sizes 50-64 --shading flat");
    ck_assert_int_eq(baked->atlas.info->view_count, 1400);
}

TEST(given_views_leave_the_budget_to_choose_sizes)
{
    const struct baked *baked = bake_atlas(DART " --views 100 --budget 40K");
    ck_assert_int_eq(baked->atlas.info->view_count, 100);
    ck_assert_uint_ge(baked->atlas.count.sizes, 6);
    ck_assert_uint_le(baked->asset.image.size, 40 << 10);
}

TEST(with_no_options_a_bulky_model_leaves_room_for_a_game)
{
    const struct baked *baked = bake_atlas(BALL " --forward x");
    ck_assert_uint_le(baked->asset.image.size, 768 << 10);
    ck_assert_uint_eq(baked->atlas.count.sizes, 31);
}
