// What the Game Boy Color's sprite runtime puts on the screen, against the host's atlas reader.
#include <stdlib.h>
#include <string.h>

#include "emulator/gbc_stage.h"
#include "support/test.h"

#define DART "tests/bench/models/dart.obj"
#define BALL "tests/bench/models/ball.obj"
#define SMALL_DART "--motion free --views 40 --sizes 4,15,32"

static struct stage *one_dart(const char *rom)
{
    struct stage *stage = stage_new(16, 1);
    stage->actors[0] = (struct puppet_actor){.x = 80, .y = 72, .size = 2};
    stage->actors[0].atlas = stage_add_atlas(stage, DART, SMALL_DART " --sprite 8x16");
    set_pose(stage->actors[0].pose, 70, 30, 20);
    stage_start(stage, rom);
    return stage;
}

static const struct {
    const char *model, *options;
    int height;
} kinds[] = {
    {DART, SMALL_DART, 16},
    {DART, SMALL_DART, 8},
    {DART, "--motion turntable --views 16 --sizes 2,9,33,64", 16},
    {DART, "--motion upright --views 40 --sizes 3,24,48", 8},
    {BALL, "--motion axis --views 30 --sizes 2,17,32,64", 16}, // Its frames share tiles.
    {BALL, "--motion axis --views 30 --sizes 8,32", 8},
    {DART, "--motion free --views 1100 --sizes 2,3,5,10", 16}, // Every table spans banks.
};

// Moves by more than any dead band, so that the view must follow.
static void jump_to_a_new_pose(int8_t *pose, struct random *random)
{
    int8_t before[WB_ATLAS_POSE_SIZE];
    memcpy(before, pose, sizeof before);
    do
        set_random_pose(pose, random);
    while (abs(before[0] - pose[0]) < 40);
}

TEST_EACH(every_kind_of_atlas_is_shown_exactly_in_the_next_frame, COUNT_OF(kinds))
{
    struct stage *stage = stage_new(kinds[_i].height, 1);
    struct puppet_actor *actor = stage->actors;
    const uint8_t atlas =
        stage_add_atlas(stage, kinds[_i].model,
                        format_text("%s --sprite 8x%d", kinds[_i].options, kinds[_i].height));
    stage_start(stage, "puppet");
    struct random random = {(uint64_t)_i};
    const uint8_t size_count = stage->atlases[0].info->size_count;
    actor->atlas = atlas;
    for (int i = 0; i < 36; i++) {
        jump_to_a_new_pose(actor->pose, &random);
        const bool changes_size = i % 6 == 0;
        actor->size = (uint8_t)(i / 6 % size_count);
        actor->x = (int16_t)(40 + random_below(&random, 80));
        actor->y = (int16_t)(40 + random_below(&random, 64));
        // Going back to the size just left takes longer, by design.
        const bool goes_back = changes_size && size_count == 2;
        // Past 32 px, a view in many short runs may need more than one blank.
        const bool is_large = stage->atlases[0].sizes[actor->size].pixels > 32;
        stage_run(stage, goes_back ? 10 : STAGE_LATENCY + is_large);
        ck_assert_msg(stage_shows_all(stage), "pose %d is wrong", i);
        ck_assert_int_gt(stage_lit_pixels(stage), 0);
    }
}

TEST_EACH(sprites_are_clipped_at_every_edge, 2)
{
    const int height = _i ? 8 : 16, size = _i ? 20 : 64;
    struct stage *stage = stage_new(height, 1);
    struct puppet_actor *actor = stage->actors;
    actor->atlas = stage_add_atlas(stage, BALL,
                                   format_text("--views 8 --sizes %d --sprite 8x%d", size, height));
    stage_start(stage, "puppet");
    // Then far enough to come round again, were coordinates to wrap.
    static const int far[] = {40, 48, 60, 100, 150, 200, 256, 320, 512, 32000};
    const int near_count = size / 3 + 2;
    for (int edge = 0; edge < 4; edge++) {
        for (int i = 0; i < near_count + (int)COUNT_OF(far); i++) {
            const int out = i < near_count ? 3 * i - size / 2 - edge : far[i - near_count];
            actor->x = (int16_t)(int[]){-out, GBC_WIDTH + out, 2, 157}[edge];
            actor->y = (int16_t)(int[]){72, 3, -out, GBC_HEIGHT + out}[edge];
            set_pose(actor->pose, i % 2 ? 40 : -40, i / 2 % 2 ? 30 : -30, 0);
            stage_run(stage, STAGE_LATENCY + 1);
            ck_assert_msg(stage_shows_all(stage), "wrong at %d, %d", actor->x, actor->y);
            ck_assert(i > 0 || stage_lit_pixels(stage) > 0);
        }
    }
}

static const struct {
    const char *rom;
    bool single_speed;
} systems[] = {{"puppet", false}, {"gbdk_puppet", false}, {"gbdk_puppet", true}};

TEST_EACH(atlases_share_the_screen_and_sprites_change_between_them, COUNT_OF(systems))
{
    struct stage *stage = stage_new(16, 3);
    stage->layout.single_speed = systems[_i].single_speed;
    stage->layout.first_tile = 141; // Odd, and the range crosses into VRAM bank 1.
    stage->layout.tile_count = 200;
    stage_add_atlas(stage, DART, SMALL_DART " --sprite 8x16");
    stage_add_atlas(stage, BALL, "--views 20 --sizes 4,15,24 --sprite 8x16");
    stage_add_atlas(stage, "sample-assets/models/cube.obj",
                    "--views 9 --sizes 4,9,16 --sprite 8x16");
    stage_start(stage, systems[_i].rom);
    struct random random = {1};
    for (int round = 0; round < 24; round++) {
        for (int i = 0; i < 3; i++) {
            struct puppet_actor *actor = &stage->actors[i];
            actor->atlas = (uint8_t)((round + i) % 4);
            actor->size = (uint8_t)(round / 4 % 2 + 1);
            actor->x = (int16_t)(70 + 6 * i); // They overlap, and the first is in front.
            actor->y = (int16_t)(60 + 7 * i);
            jump_to_a_new_pose(actor->pose, &random);
        }
        stage_run(stage, STAGE_LATENCY + 2);
        ck_assert_msg(stage_shows_all(stage), "round %d is wrong", round);
    }
}

TEST(a_sprite_whose_atlas_changes_after_it_is_drawn_is_left_out_of_that_frame)
{
    struct stage *stage = stage_new(16, 2);
    struct puppet_actor *hit = &stage->actors[0];
    stage->controls.draws_first = 1;
    stage_add_atlas(stage, DART, SMALL_DART " --sprite 8x16");
    stage_add_atlas(stage, BALL, "--views 20 --sizes 24 --sprite 8x16");
    stage->actors[0] = (struct puppet_actor){.x = 40, .y = 72, .atlas = 1, .size = 2};
    stage->actors[1] = (struct puppet_actor){.x = 120, .y = 72, .atlas = 1, .size = 2};
    set_pose(stage->actors[1].pose, 70, 30, 20);
    stage_start(stage, "puppet");
    struct random random = {1};
    stage_run(stage, STAGE_LATENCY + 1);
    for (int round = 0; round < 8; round++) {
        hit->atlas = round % 2 ? 1 : 2;
        hit->size = round % 2 ? 2 : 0;
        jump_to_a_new_pose(hit->pose, &random);
        stage_run(stage, STAGE_LATENCY);
        ck_assert(stage_shows(stage, &(struct puppet_actor){.x = 40, .y = 72}, 40));
        ck_assert(stage_shows(stage, &stage->actors[1], 40));
        stage_run(stage, 1);
        ck_assert_msg(stage_shows_all(stage), "round %d is wrong", round);
    }
}

TEST(nothing_is_uploaded_unless_the_tiles_change)
{
    struct stage *stage = one_dart("puppet");
    struct puppet_actor *dart = stage->actors;
    stage_run(stage, STAGE_LATENCY);
    const unsigned writes = gbc_probe_vram_writes(stage->probe);
    ck_assert_uint_gt(writes, 0);
    for (int frame = 0; frame < 20; frame++) {
        dart->x++;
        set_pose(dart->pose, 70, 30, frame % 2 ? 20 : 200); // The same view, flipped both ways.
        stage_run(stage, STAGE_LATENCY);
        ck_assert(stage_shows_all(stage));
    }
    ck_assert_uint_eq(gbc_probe_vram_writes(stage->probe), writes);
}

// Runs a frame. 1 if the screen changes, else 0.
static int count_changes(struct stage *stage, uint32_t *last_screen)
{
    stage_run(stage, 1);
    const uint32_t *screen = emulator_screen(stage->emulator).pixels;
    const size_t bytes = sizeof *screen * GBC_WIDTH * GBC_HEIGHT;
    const bool has_changed = memcmp(last_screen, screen, bytes) != 0;
    memcpy(last_screen, screen, bytes);
    return has_changed;
}

TEST(a_pose_or_size_that_trembles_on_a_border_does_not_flicker)
{
    struct stage *stage = one_dart("puppet");
    struct puppet_actor *dart = stage->actors;
    static uint32_t screen[GBC_WIDTH * GBC_HEIGHT];
    const uint16_t first_view = wb_atlas_select(stage->atlases, dart->pose);
    stage_run(stage, STAGE_LATENCY);
    count_changes(stage, screen);
    double yaw = 70;
    while (wb_atlas_select(stage->atlases, dart->pose) == first_view)
        set_pose(dart->pose, yaw += 0.5, 30, 20);

    int changes = 0;
    for (int frame = 0; frame < 40; frame++) {
        set_pose(dart->pose, yaw - 0.5 * (frame / 3 % 2), 30, 20);
        changes += count_changes(stage, screen);
    }
    ck_assert_int_le(changes, 1);

    changes = 0;
    for (int frame = 0; frame < 40; frame++) {
        dart->size = (uint8_t)(1 + frame / 3 % 2);
        changes += count_changes(stage, screen);
    }
    ck_assert_int_eq(changes, 1);
    const int small = stage_lit_pixels(stage);
    dart->size = 2;
    stage_run(stage, 10);
    ck_assert_int_gt(stage_lit_pixels(stage), small);
}

TEST(the_too_far_size_draws_nothing_and_one_past_the_last_draws_the_largest)
{
    struct stage *stage = one_dart("puppet");
    stage->actors[0].size = 77;
    stage_run(stage, STAGE_LATENCY);
    stage->actors[0].size = 2;
    ck_assert(stage_shows_all(stage));
    stage->actors[0].size = 255;
    stage_run(stage, STAGE_LATENCY);
    ck_assert_int_eq(stage_lit_pixels(stage), 0);
}

TEST(an_atlas_of_another_sprite_height_is_refused)
{
    struct stage *stage = stage_new(16, 1);
    stage->actors[0] = (struct puppet_actor){.x = 80, .y = 72};
    stage->actors[0].atlas = stage_add_atlas(stage, DART, SMALL_DART " --sprite 8x8");
    stage_start(stage, "puppet");
    stage_run(stage, STAGE_LATENCY);
    ck_assert(stage->actors[0].was_refused);
    ck_assert_int_eq(stage_lit_pixels(stage), 0);
}
