// Plays Vortex with scripted keys, and checks its state and its screen.
#include "emulator/vortex_rig.h"
#include "support/test.h"

#define SPACE 0x000010U
#define WHITE 0xFFFFFFU
#define DANGER_FLOOR 0x5A0818U
#define CUBE_PINK 0xFF6BCEU
#define CUBE_HALF_SIDE 473 // Its radius of 820, over the root of 3.
#define FADE VORTEX_FADE_FRAMES

struct box {
    int left, top, right, bottom;
};

static const struct box whole_screen = {0, 0, 240, 160}, score_box = {0, 0, 70, 18},
                        ship_box = {100, 110, 140, 160}, middle_box = {60, 56, 180, 96},
                        exhibit_box = {20, 20, 220, 140};

static int count_color(const struct image *screen, struct box box, uint32_t color)
{
    int count = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            count += screen->pixels[y * screen->width + x] == color;
    return count;
}

static int count_changes(const struct image *a, const struct image *b, struct box box)
{
    int count = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            count += a->pixels[y * a->width + x] != b->pixels[y * a->width + x];
    return count;
}

static int look_for(struct vortex *vortex, struct box box, uint32_t color)
{
    const struct image screen = vortex_look(vortex);
    return count_color(&screen, box, color);
}

static int look_for_ink(struct vortex *vortex, struct box box)
{
    return (box.right - box.left) * (box.bottom - box.top) - look_for(vortex, box, SPACE);
}

static void choose_from_menu(struct vortex *vortex, unsigned move)
{
    vortex_tap(vortex, move);
    vortex_tap(vortex, KEY_A);
    vortex_run(vortex, FADE, 0);
}

static const struct object *find(const struct vortex *vortex, int index)
{
    for (int i = 0; i < vortex->object_count; i++)
        if (vortex->objects[i].species == index && vortex->objects[i].role != ROLE_DEBRIS)
            return &vortex->objects[i];
    return nullptr;
}

// A level opens with the kind that it introduces. The rest of its enemies are called off.
static struct vortex *meet_first_enemy(int level)
{
    struct vortex *vortex = vortex_at_level(VORTEX_ROM, level);
    vortex_run(vortex, 1, 0);
    vortex->game.enemies_due = 0;
    vortex_store(vortex);
    ck_assert_int_eq(vortex->game.enemies, 1);
    return vortex;
}

static void steer_to(struct vortex *vortex, int lane)
{
    for (int i = 0; i < vortex->lanes && vortex->player.lane != lane; i++)
        vortex_tap(vortex, lane < vortex->player.lane ? KEY_LEFT : KEY_RIGHT);
    ck_assert_int_eq(vortex->player.lane, lane);
}

static void play_until_scoring(struct vortex *vortex)
{
    for (int i = 0; i < 400 && vortex->game.score == 0; i++)
        vortex_run(vortex, 1, vortex_bot_keys(vortex));
    ck_assert_int_gt(vortex->game.score, 0);
}

TEST(the_title_scrolls_and_start_fades_into_play)
{
    struct vortex *vortex = vortex_boot(VORTEX_ROM);
    ck_assert(vortex_shows(vortex, "title_screen"));
    const struct image first = vortex_look(vortex), second = vortex_look(vortex);
    ck_assert_int_gt(count_color(&first, middle_box, WHITE), 30); // The menu's choice.
    ck_assert_int_gt(count_changes(&first, &second, (struct box){120, 130, 240, 160}), 100);

    vortex_tap(vortex, KEY_START);
    int black_frames = 0, dim_frames = 0;
    for (int i = 0; i < FADE; i++) {
        const struct image screen = vortex_look(vortex);
        const bool is_black = count_color(&screen, whole_screen, 0) == 240 * 160;
        black_frames += is_black;
        dim_frames += !is_black && count_color(&screen, whole_screen, WHITE) == 0;
    }
    ck_assert_int_gt(black_frames, 0);
    ck_assert_int_gt(dim_frames, 8);
    ck_assert(vortex_shows(vortex, "play_screen"));
    ck_assert_int_eq(vortex->game.level, 1);
    ck_assert_int_eq(vortex->game.lives, 3);
    ck_assert(!vortex->game.is_paused);
    ck_assert_uint_eq(vortex->missed, 0);
}

TEST(a_tap_moves_one_lane_and_the_tunnel_turns_to_follow)
{
    struct vortex *vortex = vortex_at_level(VORTEX_ROM, 1);
    const int start = vortex->player.lane;
    vortex_run(vortex, 5, KEY_RIGHT);
    ck_assert_int_eq(vortex->player.lane, (start + 1) % vortex->lanes);
    vortex_run(vortex, 1, 0);
    vortex_tap(vortex, KEY_LEFT);
    ck_assert_int_eq(vortex->player.lane, start);

    // A quarter of the way round, the ship leads to the right and then settles at the bottom.
    const struct box right_of_ship = {140, 100, 200, 160};
    vortex_run(vortex, 24, KEY_RIGHT);
    ck_assert_int_eq(vortex->player.lane, (start + 4) % vortex->lanes);
    const int leading = look_for_ink(vortex, right_of_ship);
    vortex_run(vortex, 30, 0);
    ck_assert_int_gt(leading, look_for_ink(vortex, right_of_ship) + 100);
    ck_assert_int_gt(look_for_ink(vortex, ship_box), 600); // The lit floor, under the ship.
}

static const char *const tunnels[] = {"ring",     "square", "star", "trough",
                                      "triangle", "clover", "cross"};

TEST_EACH(a_level_has_a_lane_for_each_face_of_its_model, COUNT_OF(tunnels))
{
    const cJSON *source = run_json("cat $SOURCE/sample-assets/tunnels/%s.json", tunnels[_i]);
    const struct vortex *vortex = vortex_at_level(VORTEX_ROM, _i + 1);
    ck_assert_int_eq(vortex->lanes, json_count(source, "faces"));
    ck_assert(vortex->is_open == (json_count(source, "vertices") > 2 * vortex->lanes));
}

TEST(an_open_tunnel_stops_the_ship_at_its_edges)
{
    struct vortex *vortex = vortex_at_level(VORTEX_SWITCHES_ROM, 4);
    vortex_run(vortex, 80, KEY_LEFT);
    ck_assert_int_eq(vortex->player.lane, 0);
    vortex_run(vortex, 80, KEY_RIGHT);
    ck_assert_int_eq(vortex->player.lane, 10);
}

TEST(a_kill_scores_and_bursts)
{
    struct vortex *vortex = vortex_at_level(VORTEX_ROM, 1);
    const struct image before = vortex_look(vortex);
    play_until_scoring(vortex);
    ck_assert_int_eq(vortex->game.score, 50);
    ck_assert_int_eq(vortex_count(vortex, ROLE_DEBRIS), 1);
    vortex_run(vortex, 6, 0);
    const struct image after = vortex_look(vortex);
    ck_assert_int_gt(count_changes(&before, &after, score_box), 20);
    ck_assert_int_gt(count_color(&after, whole_screen, CUBE_PINK), 20);
}

TEST(a_shot_misses_an_enemy_in_another_lane)
{
    struct vortex *vortex = meet_first_enemy(1);
    steer_to(vortex, (find(vortex, CUBE)->lane + 1) % vortex->lanes);
    for (int i = 0; i < 600 && vortex->game.crawlers == 0; i++)
        vortex_run(vortex, 1, KEY_A);
    ck_assert_int_eq(vortex->game.crawlers, 1);
    ck_assert_int_eq(vortex->game.score, 0);

    // It now crawls under the jumping ship, which shoots it from above.
    vortex_run(vortex, 34, KEY_A);
    vortex_run(vortex, 50, KEY_A | KEY_B);
    ck_assert_int_eq(vortex->game.score, 50);
    ck_assert_int_eq(vortex->game.lives, 3);
}

TEST(the_ship_dies_when_its_nose_meets_the_front_of_a_cube)
{
    run_ok("wirebake model -q $SOURCE/sample-assets/models/arrow.json --radius 1080 -o arrow.bin");
    const cJSON *arrow = run_json("wirebake dump --json arrow.bin");
    const int reach = RIM_DEPTH + (int)json_number(arrow, "collision.front") + CUBE_HALF_SIDE;
    struct vortex *vortex = meet_first_enemy(1);
    steer_to(vortex, find(vortex, CUBE)->lane);
    for (int i = 0; i < 600 && find(vortex, CUBE)->depth > reach; i++) {
        ck_assert_ptr_nonnull(find(vortex, SHIP));
        vortex_run(vortex, 1, 0);
    }
    ck_assert_ptr_null(find(vortex, SHIP));
}

TEST(a_pyramid_flashes_before_it_hops)
{
    struct vortex *vortex = meet_first_enemy(2);
    const int lane = find(vortex, PYRAMID)->lane;
    vortex_run(vortex, 10, 0);
    int flashes = 0;
    for (int i = 0; i < 100 && find(vortex, PYRAMID)->lane == lane; i++) {
        flashes += find(vortex, PYRAMID)->glow > 0;
        vortex_run(vortex, 1, 0);
    }
    ck_assert_int_ne(find(vortex, PYRAMID)->lane, lane);
    ck_assert_int_ge(flashes, 8);
}

TEST(a_bastion_takes_four_hits_and_leaves_two_pyramids)
{
    struct vortex *vortex = meet_first_enemy(4);
    steer_to(vortex, find(vortex, BASTION)->lane);
    unsigned healths_seen = 0;
    for (int i = 0; i < 600 && find(vortex, BASTION); i++) {
        healths_seen |= 1U << find(vortex, BASTION)->health;
        vortex_run(vortex, 1, KEY_A);
    }
    ck_assert_uint_eq(healths_seen, 1 << 4 | 1 << 3 | 1 << 2 | 1 << 1);
    ck_assert_int_eq(vortex->game.score, 400);
    ck_assert_int_eq(vortex->game.enemies, 2);
    ck_assert_ptr_nonnull(find(vortex, PYRAMID));
}

TEST(a_talon_lights_the_lane_before_its_bolt_kills)
{
    struct vortex *vortex = meet_first_enemy(3);
    int red_frames = 0;
    for (int i = 0; i < 400 && vortex->game.phase == PHASE_FIGHTING; i += 10) {
        red_frames += look_for(vortex, ship_box, DANGER_FLOOR) > 100 ? 10 : 0;
        vortex_run(vortex, 9, 0);
    }
    ck_assert_int_eq(vortex->game.phase, PHASE_DYING);
    ck_assert_ptr_nonnull(find(vortex, BOLT));
    ck_assert_int_ge(red_frames, 50);
}

TEST(the_zap_clears_the_tunnel_once)
{
    struct vortex *vortex = vortex_at_level(VORTEX_ROM, 7);
    vortex_run(vortex, 90, 0);
    vortex->game.enemies_due = 0;
    vortex_store(vortex);
    ck_assert_int_ge(vortex->game.enemies, 10);
    vortex_run(vortex, 32, KEY_R);
    ck_assert_int_eq(vortex->game.enemies, 0);
    ck_assert_int_eq(vortex->game.zaps, 0);
    vortex_await(vortex, PHASE_WARPING, 0, 40);
    ck_assert_uint_eq(vortex->missed, 0);
}

TEST(pause_stops_everything_until_start)
{
    struct vortex *vortex = vortex_at_level(VORTEX_ROM, 1);
    vortex_run(vortex, 30, 0);
    vortex_tap(vortex, KEY_START);
    const struct vortex paused = *vortex;
    const struct image first = vortex_look(vortex);
    vortex_run(vortex, 30, KEY_A | KEY_LEFT);
    const struct image second = vortex_look(vortex);
    ck_assert_mem_eq(vortex->objects, paused.objects, sizeof paused.objects);
    ck_assert_int_eq(count_changes(&first, &second, whole_screen), 0);
    ck_assert_int_gt(count_color(&first, middle_box, WHITE), 100);

    vortex_tap(vortex, KEY_START);
    ck_assert_int_lt(find(vortex, CUBE)->depth, find(&paused, CUBE)->depth);
    vortex_tap(vortex, KEY_START);
    vortex_tap(vortex, KEY_SELECT);
    vortex_run(vortex, FADE, 0);
    ck_assert(vortex_shows(vortex, "title_screen"));
}

TEST(the_last_death_ends_the_game_and_start_begins_another)
{
    struct vortex *vortex = vortex_at_level(VORTEX_ROM, 9);
    play_until_scoring(vortex);
    vortex->game.lives = 2;
    vortex_store(vortex);
    vortex_await(vortex, PHASE_DYING, 0, 900);
    ck_assert_int_eq(vortex->game.lives, 1);
    ck_assert_ptr_null(find(vortex, SHIP));
    vortex_await(vortex, PHASE_FIGHTING, 0, 120);
    ck_assert_ptr_nonnull(find(vortex, SHIP));
    ck_assert_int_eq(vortex->game.enemies, 0);
    vortex_await(vortex, PHASE_OVER, 0, 1200);
    const uint32_t score = (uint32_t)vortex->game.score;
    vortex_run(vortex, 50, 0);
    ck_assert_int_gt(look_for(vortex, (struct box){60, 45, 180, 65}, 0xFF3129), 200);

    vortex_tap(vortex, KEY_START);
    vortex_run(vortex, FADE, 0);
    ck_assert_int_eq(vortex->game.phase, PHASE_ARRIVING);
    ck_assert(vortex->game.level == 9 && vortex->game.lives == 3 && vortex->game.score == 0);
    ck_assert_uint_eq(emulator_peek(vortex->emulator, "best_score", 4), score);
    ck_assert_uint_eq(vortex->missed, 0);

    vortex_switch_off_and_on(vortex);
    ck_assert(vortex_shows(vortex, "title_screen"));
    ck_assert_uint_eq(emulator_peek(vortex->emulator, "best_score", 4), score);
}

TEST(the_bot_clears_a_level_and_warps_to_a_harder_one)
{
    struct vortex *vortex = vortex_at_level(VORTEX_ROM, 1);
    const int first_wave = vortex->game.enemies_due;
    const uint32_t first_speed = emulator_peek(vortex->emulator, "difficulty", 4);
    for (int i = 0; i < 2000 && vortex->game.level == 1; i++)
        vortex_run(vortex, 1, vortex_bot_keys(vortex));
    ck_assert_int_eq(vortex->game.level, 2);
    ck_assert_int_gt(vortex->game.score, 50 * first_wave); // The chain multiplied it.
    ck_assert_int_gt(vortex->game.enemies_due, first_wave);
    ck_assert_uint_gt(emulator_peek(vortex->emulator, "difficulty", 4), first_speed);
    ck_assert_int_eq(vortex->lanes, 12);
    ck_assert_uint_eq(vortex->missed, 0);
}

// Twenty gather, many of them full size on the rim, while the ship runs round it. Then it opens
// fire down three lanes, and at last zaps them all. The meter's own drawing is included.
TEST(no_frame_is_missed_with_twenty_enemies)
{
    struct vortex *vortex = vortex_at_level(VORTEX_SWITCHES_ROM, 27);
    int crowded_frames = 0;
    for (int i = 0; i < 600; i++) {
        vortex_run(vortex, 1, KEY_RIGHT);
        crowded_frames += vortex_count(vortex, ROLE_ENEMY) == 20;
    }
    ck_assert_int_gt(crowded_frames, 400);
    ck_assert_int_ge(vortex->game.crawlers, 10);
    ck_assert_int_eq(vortex->game.lives, 3);                                     // INVULNERABLE=1.
    ck_assert_int_gt(look_for_ink(vortex, (struct box){0, 159, 240, 160}), 100); // METER=1.

    vortex->player.spread = SPREAD_FRAMES;
    vortex_store(vortex);
    vortex_run(vortex, 60, KEY_A | KEY_B | KEY_LEFT);
    vortex_run(vortex, 60, KEY_A | KEY_L);
    ck_assert_uint_eq(vortex->missed, 0);
}

TEST(the_gallery_turns_each_sample_and_toggles_hidden_lines)
{
    struct vortex *vortex = vortex_boot(VORTEX_ROM);
    choose_from_menu(vortex, KEY_UP);
    ck_assert(vortex_shows(vortex, "gallery_screen"));
    for (int sample = 0; sample < 7; sample++) {
        const struct image first = vortex_look(vortex);
        const int visible = look_for_ink(vortex, exhibit_box);
        vortex_tap(vortex, KEY_A);
        ck_assert_int_gt(visible, 250);
        ck_assert_int_gt(look_for_ink(vortex, exhibit_box), visible * 11 / 10);
        vortex_tap(vortex, KEY_A);
        const struct image turned = vortex_look(vortex);
        ck_assert_int_gt(count_changes(&first, &turned, exhibit_box), 100);
        vortex_tap(vortex, KEY_RIGHT);
        const struct image next = vortex_look(vortex);
        ck_assert_int_gt(count_changes(&first, &next, score_box), 50); // Its name.
    }
    vortex_tap(vortex, KEY_B);
    vortex_run(vortex, FADE, 0);
    choose_from_menu(vortex, KEY_DOWN);
    ck_assert(vortex_shows(vortex, "help_screen"));
    ck_assert_int_gt(look_for(vortex, whole_screen, CUBE_PINK), 50);
    ck_assert_uint_eq(vortex->missed, 0);
}

TEST(sounds_are_heard_and_in_tune)
{
    struct vortex *vortex = vortex_boot(VORTEX_ROM);
    ck_assert_int_eq(vortex_listen(vortex, 10, 0).loudness, 0);
    vortex_run(vortex, 4, KEY_DOWN); // The menu's second note is the A of 880 Hz.
    const struct heard blip = vortex_listen(vortex, 4, 0);
    ck_assert_int_gt(blip.loudness, 1000);
    ck_assert_double_eq_tol(blip.hertz, 880, 25);

    vortex_tap(vortex, KEY_UP);
    vortex_tap(vortex, KEY_START);
    vortex_run(vortex, 50, 0);
    ck_assert_int_eq(vortex_listen(vortex, 5, 0).loudness, 0);
    ck_assert_int_gt(vortex_listen(vortex, 3, KEY_LEFT).loudness, 300); // Noise, for a step.
    vortex_await(vortex, PHASE_FIGHTING, 0, 100);
    vortex_run(vortex, 1, 0);
    const struct heard bass = vortex_listen(vortex, 5, 0);
    ck_assert_double_eq_tol(bass.hertz, 110, 15);
    ck_assert_int_gt(vortex_listen(vortex, 10, KEY_A).loudness, bass.loudness);
}
