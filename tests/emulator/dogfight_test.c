// Plays examples/dogfight: its controls, its rules, and what its screen shows of them.
#include <math.h>

#include "../../examples/dogfight/ships.h"
#include "emulator/dogfight_stage.h"
#include "support/test.h"

#define BLUE WB_GBC_RGB(9, 25, 31)
#define GREEN WB_GBC_RGB(12, 31, 16)
#define AMBER WB_GBC_RGB(31, 22, 5)
#define SUN_WHITE WB_GBC_RGB(31, 31, 24)
#define SHOT_GREEN WB_GBC_RGB(10, 31, 14)
#define LASER_RED WB_GBC_RGB(31, 7, 10)
#define FIRE_ORANGE WB_GBC_RGB(31, 20, 3)
#define BANNER_RED WB_GBC_RGB(31, 12, 7)
#define BANNER_GREEN WB_GBC_RGB(8, 26, 17)

static const struct box view = {0, 0, SCREEN_WIDTH, DASHBOARD_TOP};
static const struct box logo = {0, 0, SCREEN_WIDTH, 44};
static const struct box heading = {32, 16, 96, 16};

static unsigned peek(struct emulator *game, const char *name)
{
    return emulator_peek(game, name, 1);
}

static void set_sun(struct emulator *game, wb_point sun)
{
    emulator_write(game, emulator_symbol(game, "sun"), &sun, sizeof sun);
}

// A bar has a gap in every fourth column.
static unsigned bar_length(struct emulator *game, int row, uint16_t color)
{
    const struct box line = {2 * CELL, DASHBOARD_TOP + row * CELL + 2, 5 * CELL, 1};
    return dogfight_count_color(game, line, color) * 4 / 3;
}

TEST(start_on_the_title_screen_begins_play)
{
    struct emulator *game = dogfight_title();
    emulator_run(game, 200, KEY_A | KEY_B | KEY_UP);
    ck_assert_uint_eq(peek(game, "phase"), PHASE_TITLE);
    ck_assert(dogfight_shows(game, "title", logo, 0, 0, 0));

    dogfight_tap(game, KEY_START);
    emulator_run(game, LOADING_FRAMES + 20, 0);
    ck_assert_uint_eq(peek(game, "phase"), PHASE_FLYING);
    ck_assert(dogfight_shows(game, "dashboard", (struct box){0, 8, 16, 32}, 0, 112, 0));
    ck_assert_uint_gt(dogfight_count_color(game, heading, BANNER_GREEN), 50);
    ck_assert_uint_eq(bar_length(game, 3, AMBER), FULL_HULL);
    ck_assert_int_eq(dogfight_read_number(game, 18, 3, 2, GREEN), 1);
    ck_assert_int_eq(dogfight_read_number(game, 14, 4, 6, AMBER), 0);
}

TEST(the_title_screen_spells_out_b_plus_up)
{
    static const struct box plus = {5 * CELL, 13 * CELL, CELL, CELL};
    struct emulator *game = dogfight_title();
    emulator_run(game, 380, 0);
    ck_assert_uint_eq(dogfight_count_color(game, plus, WB_GBC_RGB(31, 31, 31)), 9);
}

// The sun starts at 20 px right of the sight and 10 px above it.
static const struct {
    unsigned keys;
    bool is_inverted;
    struct box sun_ends_in;
} manoeuvres[] = {
    {0, false, {92, 34, 16, 16}},         {KEY_UP, false, {92, 52, 16, 40}},
    {KEY_DOWN, false, {92, 8, 16, 28}},   {KEY_UP, true, {92, 8, 16, 28}},
    {KEY_RIGHT, false, {76, 20, 20, 20}}, {KEY_LEFT, false, {92, 46, 20, 24}},
};

TEST_EACH(the_pad_rolls_and_pitches, COUNT_OF(manoeuvres))
{
    struct emulator *game = dogfight_title();
    if (manoeuvres[_i].is_inverted)
        dogfight_tap(game, KEY_SELECT);
    dogfight_tap(game, KEY_START);
    dogfight_run_alone(game, 180, 0);
    set_sun(game, (wb_point){3333, 1667, -16000});
    dogfight_run_alone(game, manoeuvres[_i].keys & (KEY_LEFT | KEY_RIGHT) ? 22 : 14,
                       manoeuvres[_i].keys);
    dogfight_run_alone(game, 30, 0);
    const unsigned sunny = dogfight_count_color(game, view, SUN_WHITE);
    ck_assert_uint_gt(sunny, 40);
    ck_assert_uint_eq(dogfight_count_color(game, manoeuvres[_i].sun_ends_in, SUN_WHITE), sunny);
}

TEST(the_highlight_is_on_the_side_that_faces_the_sun)
{
    static const uint16_t gold = WB_GBC_RGB(31, 27, 13);
    static const struct {
        wb_point sun;
        struct box lit;
    } sides[] = {{{16000, 0, 0}, {0, 24, 40, 56}},
                 {{-16000, 0, 0}, {120, 24, 40, 56}},
                 {{0, -16000, 0}, {48, 0, 64, 12}},
                 {{0, 16000, 0}, {56, 92, 48, 12}}};
    struct emulator *game = dogfight_flying();
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        set_sun(game, sides[i].sun);
        dogfight_run_alone(game, 10, 0);
        for (size_t k = 0; k < COUNT_OF(sides); k++)
            ck_assert_int_eq(dogfight_count_color(game, sides[k].lit, gold) > 0, i == k);
    }
}

// Pixels a frame that the motes of dust move, in all.
static double dust_speed(struct emulator *game)
{
    constexpr int FIRST_DUST = 30;
    constexpr int MOTES = 4;
    constexpr int FRAMES = 120;
    constexpr int JUMP = 8;
    wb_gbc_object before[MOTES], after[MOTES];
    const uint32_t address = emulator_symbol(game, "wb_gbc_oam") + FIRST_DUST * sizeof *before;
    double travel = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        emulator_read(game, address, before, sizeof before);
        dogfight_run_alone(game, 1, 0);
        emulator_read(game, address, after, sizeof after);
        for (int i = 0; i < MOTES; i++) {
            const double step = hypot(after[i].x - before[i].x, after[i].y - before[i].y);
            travel += step < JUMP ? step : 0;
        }
    }
    return travel / FRAMES;
}

TEST(b_with_up_or_down_sets_the_speed_and_the_dust_shows_it)
{
    static const struct box chevrons = {16 * CELL, DASHBOARD_TOP + CELL, 4 * CELL, CELL};
    struct emulator *game = dogfight_flying();
    set_sun(game, (wb_point){0, 0, 16000});
    double speeds[2];
    unsigned lit[2];
    for (int is_up = 0; is_up < 2; is_up++) {
        for (int press = 0; press < 5; press++) {
            dogfight_run_alone(game, 3, KEY_B);
            dogfight_run_alone(game, 3, KEY_B | (is_up ? KEY_UP : KEY_DOWN));
        }
        dogfight_run_alone(game, 40, 0);
        ck_assert_uint_eq(dogfight_player(game).throttle, is_up ? THROTTLE_SETTINGS - 1 : 0);
        speeds[is_up] = dust_speed(game);
        lit[is_up] = dogfight_count_color(game, chevrons, AMBER);
    }
    ck_assert_double_gt(speeds[1], 2.5 * speeds[0]);
    ck_assert_uint_gt(lit[0], 0);
    ck_assert_uint_eq(lit[1], THROTTLE_SETTINGS * lit[0]);
    ck_assert_uint_eq(dogfight_player(game).shield_mode, SHIELDS_EVEN);
    ck_assert_uint_eq(peek(game, "world_pitch"), 0);
}

TEST(b_alone_cycles_the_shields)
{
    static const unsigned front_bars[] = {40, 8, 24};
    struct emulator *game = dogfight_flying();
    for (size_t i = 0; i < COUNT_OF(front_bars); i++) {
        dogfight_run_alone(game, 3, KEY_B);
        dogfight_run_alone(game, 120, 0);
        ck_assert_uint_eq(bar_length(game, 1, BLUE), front_bars[i]);
        ck_assert_uint_eq(bar_length(game, 2, BLUE), SHIELD_ENERGY - front_bars[i]);
    }
}

// Keeps the first enemy at a place, facing the player, and the others away.
static void hold_enemy(struct emulator *game, wb_point place, unsigned keys)
{
    dogfight_run_to(game, "cockpit_update");
    struct enemy first = dogfight_enemy(game, 0);
    if (is_flying(&first)) {
        first.position = place;
        first.state = ATTACKING;
        first.state_timer = UINT8_MAX;
        dogfight_set_enemy(game, &first);
    }
    dogfight_run_alone(game, 1, keys);
}

// Until it arrives, the first enemy's place is the only one free.
static struct emulator *start_duel(void)
{
    struct emulator *game = dogfight_flying();
    while (dogfight_enemy(game, 0).state == ABSENT) {
        for (uint8_t i = 1; i < ENEMY_COUNT; i++)
            dogfight_set_enemy(game, &(struct enemy){.number = i, .state = ABSENT});
        emulator_poke(game, "enemies_present", 1, 0);
        emulator_run(game, 1, 0);
    }
    return game;
}

static const struct {
    wb_point from;
    unsigned keys, front_loss, rear_loss;
} attacks[] = {
    {{0, 0, -5000}, 0, 8, 0},        {{0, 0, -5000}, KEY_UP, 0, 0}, {{0, 0, -5000}, KEY_LEFT, 8, 0},
    {{0, 0, -5000}, KEY_DOWN, 0, 0}, {{0, 0, 5000}, 0, 0, 8},       {{0, 0, 5000}, KEY_UP, 0, 0},
};

TEST_EACH(a_laser_hits_the_shield_that_faces_it_unless_it_is_dodged, COUNT_OF(attacks))
{
    struct emulator *game = start_duel();
    for (int frame = 0; !peek(game, "lasers_on_course"); frame++) {
        ck_assert_int_lt(frame, 600);
        hold_enemy(game, attacks[_i].from, 0);
    }
    dogfight_run_alone(game, 20, 0); // Time to notice it.
    if (attacks[_i].from.z < 0)
        ck_assert_uint_gt(dogfight_count_color(game, view, LASER_RED), 5);
    else
        ck_assert_uint_eq(peek(game, "lasers_unseen"), 1);
    dogfight_run_alone(game, 46, attacks[_i].keys | KEY_A); // Firing stops the recharging.
    const struct player after = dogfight_player(game);
    ck_assert_uint_eq(SHIELD_ENERGY / 2 - after.shields[FRONT], attacks[_i].front_loss);
    ck_assert_uint_eq(SHIELD_ENERGY / 2 - after.shields[REAR], attacks[_i].rear_loss);
    ck_assert_uint_eq(after.hull, FULL_HULL);
}

TEST(shots_hit_only_what_is_in_the_sight_and_in_range)
{
    struct emulator *game = start_duel();
    static const wb_point safe[] = {{1600, 0, -4000}, {0, 0, -8000}, {0, 0, 4000}};
    unsigned most_green = 0;
    for (unsigned frame = 0; frame < 40 * COUNT_OF(safe); frame++) {
        hold_enemy(game, safe[frame / 40], frame % 40 > 8 && frame % 40 < 28 ? KEY_A : 0);
        const unsigned green = dogfight_count_color(game, view, SHOT_GREEN);
        most_green = green > most_green ? green : most_green;
    }
    ck_assert_uint_gt(most_green, 10);
    ck_assert_uint_eq(emulator_peek(game, "score", 2), 0);

    set_sun(game, (wb_point){0, 0, 16000});
    for (int frame = 0; dogfight_enemy(game, 0).state != EXPLODING; frame++) {
        ck_assert_int_lt(frame, 40);
        hold_enemy(game, (wb_point){400, -400, -4000}, KEY_A);
    }
    dogfight_run_alone(game, 16, 0);
    ck_assert_uint_gt(dogfight_count_color(game, view, FIRE_ORANGE), 100);
    ck_assert_int_eq(dogfight_read_number(game, 14, 4, 6, AMBER), 100);
}

TEST(the_radar_and_the_range_say_where_an_enemy_is)
{
    static const struct {
        wb_point place;
        struct box blip;
    } cases[] = {{{0, 0, -6400}, {77, 121, 7, 7}},
                 {{6400, 0, 600}, {92, 121, 8, 7}},
                 {{0, 4000, -4000}, {77, 110, 7, 9}},
                 {{-3000, -3000, 5000}, {64, 131, 10, 10}}};
    struct emulator *game = start_duel();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const wb_point place = cases[i].place;
        for (int frame = 0; frame < 16; frame++)
            hold_enemy(game, place, 0);
        const uint16_t color = place.z < 0 ? SUN_WHITE : WB_GBC_RGB(31, 27, 27);
        ck_assert_uint_ge(dogfight_count_color(game, cases[i].blip, color), 5);
        const double range = hypot(hypot(place.x, place.y), place.z) / (1 << RANGE_SHIFT);
        ck_assert_double_eq_tol((double)dogfight_read_number(game, 17, 2, 3, GREEN), range,
                                0.15 * range);
    }
}

TEST(start_pauses)
{
    struct emulator *game = start_duel();
    dogfight_tap(game, KEY_START);
    const unsigned time = peek(game, "game_time");
    emulator_run(game, 100, KEY_UP);
    ck_assert_uint_eq(peek(game, "game_time"), time);
    ck_assert_uint_gt(dogfight_count_color(game, heading, BANNER_GREEN), 50);
    dogfight_tap(game, KEY_START);
    emulator_run(game, 20, 0);
    ck_assert_uint_eq(peek(game, "phase"), PHASE_FLYING);
    ck_assert_uint_eq(dogfight_count_color(game, heading, BANNER_GREEN), 0);
    ck_assert_uint_eq(emulator_peek(game, "frames_missed", 2), 0);
}

TEST(a_pilot_who_stops_flying_dies_and_can_start_again)
{
    struct emulator *game = dogfight_flying();
    int frames = 0;
    for (; peek(game, "wave") < 2 && frames < 3000; frames++)
        emulator_run(game, 1, dogfight_bot_keys(game));
    dogfight_set_player(game, &(struct player){.hull = FULL_HULL / 2});
    for (; peek(game, "phase") != PHASE_GAME_OVER && frames < 6000; frames += 10)
        emulator_run(game, 10, KEY_A);
    emulator_run(game, 60, 0);
    ck_assert_uint_eq(peek(game, "phase"), PHASE_GAME_OVER);
    ck_assert_uint_eq(bar_length(game, 3, AMBER), 0);
    ck_assert_uint_gt(dogfight_count_color(game, heading, BANNER_RED), 100);
    const unsigned score = emulator_peek(game, "score", 2);
    ck_assert_uint_ge(score, 80); // Three ships and a bonus.
    ck_assert_int_eq(dogfight_read_number(game, 14, 4, 6, AMBER), 10L * score);

    dogfight_tap(game, KEY_START);
    emulator_run(game, LOADING_FRAMES, 0);
    ck_assert_uint_eq(peek(game, "phase"), PHASE_FLYING);
    ck_assert_uint_eq(bar_length(game, 3, AMBER), FULL_HULL);
    ck_assert_int_eq(dogfight_read_number(game, 14, 4, 6, AMBER), 0);
    ck_assert_int_eq(dogfight_read_number(game, 18, 3, 2, GREEN), 1);
    ck_assert_uint_eq(emulator_peek(game, "high_score", 2), score);
    ck_assert_uint_eq(emulator_peek(game, "frames_missed", 2), 0);

    dogfight_set_player(game, &(struct player){.hull = 0});
    dogfight_run_alone(game, 15 * 60, 0);
    ck_assert(dogfight_shows(game, "title", logo, 0, 0, 0));
}
