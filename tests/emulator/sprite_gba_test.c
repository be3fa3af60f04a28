#include "base/random.h"
#include "dump/atlas_dump.h"
#include "emulator/orders.h"
#include "roms/gba_sprite/order.h"
#include "support/test.h"

#define ANGLE(degrees) ((int32_t)((degrees) * 65536 / 360))

struct showman {
    struct emulator *emulator;
    struct asset asset;
    wb_atlas atlas;
};

static struct showman *hire_showman(const char *model, const char *options)
{
    struct showman *showman = ARENA_NEW(test_arena(), struct showman, 1);
    run_ok("wirebake atlas -q \"$SOURCE/%s\" %s -o atlas.bin", model, options);
    ck_assert(asset_read(&showman->asset, "atlas.bin", test_job()));
    showman->atlas = atlas_open(&showman->asset);
    showman->emulator =
        gba_open_with_asset("gba_sprite/showman", "atlas.bin", SHOWMAN_ATLAS_OFFSET);
    return showman;
}

static struct showman_order give_order(struct showman *showman, struct showman_order order)
{
    order.is_pending = 1;
    carry_out(showman->emulator, &order, sizeof order, &order.is_pending, 5);
    emulator_run(showman->emulator, 1, 0);
    ck_assert_uint_eq(emulator_faults(showman->emulator), 0);
    return order;
}

static void assert_screen_shows(struct showman *showman, const struct showman_order *order)
{
    struct shown_frame frame;
    atlas_show(&showman->atlas, (uint8_t)order->size, (uint16_t)order->view, &frame);
    const struct image screen = emulator_screen(showman->emulator);
    for (int i = 0; i < screen.width * screen.height; i++) {
        const int x = i % screen.width - order->x + frame.side / 2;
        const int y = i / screen.width - order->y + frame.side / 2;
        const uint8_t ink =
            x >= 0 && x < frame.side && y >= 0 && y < frame.side ? frame.inks[y][x] : 0;
        if (screen.pixels[i] !=
            emulator_color(ink ? showman->atlas.palette[ink] : SHOWMAN_BACKDROP))
            ck_abort_msg("pixel %d, %d of view %#x is wrong", x, y, order->view);
    }
}

static const char *const jobs[][2] = {
    {"sample-assets/models/talon.obj", "--target gba --views 60 --sizes 3,17,40,64"},
    {"sample-assets/models/arrow.obj", "--target gba --views 60 --sizes 3,17,40,64 --sprite 8x16"},
    {"tests/bench/models/ball.obj",
     "--target gba --views 30 --sizes 3,17,40,64 --sprite 8x8 --shading flat"},
};

TEST_EACH(the_screen_matches_the_host_anywhere_and_in_any_pose, COUNT_OF(jobs))
{
    struct showman *showman = hire_showman(jobs[_i][0], jobs[_i][1]);
    struct random random = {(uint64_t)_i};
    static const int32_t places[][2] = {{120, 80}, {-3, 70},   {243, 5}, {100, -9},
                                        {6, 164},  {120, 336}, {632, 80}};
    unsigned flips = 0, agreements = 0;
    const unsigned count = 4 * COUNT_OF(places);
    for (unsigned i = 0; i < count; i++) {
        const double yaw = random_below(&random, 360), pitch = random_below(&random, 360),
                     roll = random_below(&random, 360);
        const int32_t *place = places[i % COUNT_OF(places)];
        const struct showman_order order =
            give_order(showman, (struct showman_order){ANGLE(yaw), ANGLE(pitch), ANGLE(roll),
                                                       place[0], place[1], i % 4, 128});
        const struct mat3 pose = mat3_from_pose(yaw, pitch, roll);
        agreements += order.view == atlas_select(&showman->atlas, &pose);
        flips |= 1U << order.view / WB_VIEW_FLIP_X;
        assert_screen_shows(showman, &order);
    }
    ck_assert_uint_eq(flips, 0xf);
    ck_assert_uint_ge(agreements, count - 1); // Fixed point may round the other way on a border.
}

TEST(a_trembling_pose_changes_view_once_and_uploads_nothing_more)
{
    struct showman *showman = hire_showman("tests/bench/models/dart.obj",
                                           "--target gba --motion turntable --step 20 --sizes 24");
    struct showman_order order =
        give_order(showman, (struct showman_order){.x = 50, .y = 50, .room = 9});
    ck_assert_uint_gt(order.tiles_copied, 0);
    for (int i = 0; i < 6; i++) {
        order.yaw = ANGLE(i % 2 ? 8.5 : 11.5);
        order = give_order(showman, order);
        ck_assert_uint_eq(order.view, 1);
        ck_assert_int_eq(order.tiles_copied > 0, i == 0);
    }
    order.yaw = 0;
    ck_assert_uint_eq(give_order(showman, order).view, 0);
}

TEST(a_sprite_is_whole_or_absent)
{
    struct showman *showman =
        hire_showman("tests/bench/models/ball.obj", "--target gba --views 4 --sizes 32");
    ck_assert_uint_eq(
        give_order(showman, (struct showman_order){.x = 50, .y = 50, .room = 4}).objects, 4);
    ck_assert_uint_eq(
        give_order(showman, (struct showman_order){.x = 50, .y = 50, .room = 3}).objects, 0);
    ck_assert_uint_eq(
        give_order(showman, (struct showman_order){.x = 50, .y = 50, .size = 1, .room = 4}).objects,
        0);
}

TEST(an_atlas_for_another_console_is_invisible)
{
    struct showman *showman = hire_showman("tests/bench/models/ball.obj", "--views 4 --sizes 32");
    const struct showman_order order =
        give_order(showman, (struct showman_order){.x = 50, .y = 50, .room = 99});
    ck_assert_uint_eq(order.objects + order.tiles_copied, 0);
}
