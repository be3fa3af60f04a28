// How examples/dogfight treats the console: its timing, its video memory, its sound and its ROM.
#include <mgba/flags.h> // First: it decides the layout of struct mCore.

#include <math.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>
#include <mgba/internal/sm83/sm83.h>
#include <string.h>

#include "../../examples/dogfight/ships.h"
#include "base/random.h"
#include "emulator/dogfight_stage.h"
#include "support/gbc_probe.h"
#include "support/test.h"

#define DRAWING_MODE 3 // In which the LCD reads VRAM.
#define SCY 0xFF42

static uint8_t read_byte(struct emulator *game, uint32_t address)
{
    uint8_t byte;
    emulator_read(game, address, &byte, 1);
    return byte;
}

static void play_unhurt(struct emulator *game, unsigned keys)
{
    struct player state = dogfight_player(game);
    state.hull = FULL_HULL;
    dogfight_set_player(game, &state);
    emulator_run(game, 1, keys);
}

// Large, apart, and not to be shot down.
static void gather_enemies(struct emulator *game)
{
    static const wb_point places[ENEMY_COUNT] = {
        {-1500, 600, -4000}, {1500, -700, -4300}, {-900, -900, -4900}, {900, 900, -4100}};
    dogfight_run_to(game, "cockpit_update");
    for (unsigned i = 0; i < ENEMY_COUNT; i++) {
        struct enemy state = dogfight_enemy(game, i);
        state.position = places[i];
        state.health = 9;
        dogfight_set_enemy(game, &state);
    }
}

static unsigned count_flying(struct emulator *game)
{
    unsigned count = 0;
    for (unsigned i = 0; i < ENEMY_COUNT; i++) {
        const struct enemy state = dogfight_enemy(game, i);
        count += is_flying(&state);
    }
    return count;
}

TEST(no_frame_is_missed_through_the_waves_or_with_four_enemies_in_view)
{
    struct emulator *game = dogfight_flying();
    const struct gbc_probe *probe = gbc_probe_attach(game, nullptr);
    dogfight_set_drawing(game, false);
    const unsigned first_frame = emulator_peek(game, "frames_shown", 2);
    unsigned frames = 0, kinds = 0, states = 0, large_sightings = 0;
    for (; count_flying(game) < ENEMY_COUNT; frames++) {
        ck_assert_uint_lt(frames, 15000);
        play_unhurt(game, dogfight_bot_keys(game));
        const struct enemy first = dogfight_enemy(game, frames % ENEMY_COUNT);
        kinds |= 1U << first.kind;
        states |= 1U << first.state;
        large_sightings += is_flying(&first) && first.is_in_view && first.range < RANGE(3600);
    }
    ck_assert_uint_eq(states, (2U << EVADING) - 1);
    ck_assert_uint_gt(large_sightings, frames / 40);

    // Rolling, pitching, firing and being fired at, all at once.
    unsigned crowded_frames = 0;
    for (unsigned frame = 0; frame < 800; frame++, frames++) {
        if (frame % 16 == 0)
            gather_enemies(game);
        play_unhurt(game, KEY_A | (frame & 16 ? KEY_LEFT : KEY_RIGHT) |
                              ((frame + 8) & 16 ? KEY_UP : KEY_DOWN));
        crowded_frames += dogfight_enemies_in_view(game) == ENEMY_COUNT;
        kinds |= 1U << dogfight_enemy(game, frame % ENEMY_COUNT).kind;
    }
    ck_assert_uint_gt(crowded_frames, 700);
    ck_assert_uint_eq(kinds, (1U << SHIP_KIND_COUNT) - 1);
    ck_assert_uint_eq(emulator_peek(game, "frames_missed", 2), 0);
    ck_assert_uint_ge(emulator_peek(game, "frames_shown", 2) - first_frame, frames - 1);
    ck_assert_uint_eq(probe->vram_writes_by_mode[DRAWING_MODE], 0);
}

// Makes the game wait for a vertical blank in the middle of its work.
static void stall(struct emulator *game)
{
    dogfight_run_to(game, "sky_update");
    struct mCore *core = emulator_core(game);
    struct SM83Core *cpu = core->cpu;
    cpu->sp = (uint16_t)(cpu->sp - sizeof cpu->pc);
    emulator_write(game, cpu->sp, &(uint16_t){cpu->pc}, sizeof cpu->pc);
    cpu->pc = (uint16_t)emulator_symbol(game, "wb_gbc_wait_frame");
    cpu->memory.setActiveRegion(cpu, cpu->pc);
}

TEST(a_missed_frame_is_not_waited_out_and_doubles_the_next_step)
{
    struct emulator *game = dogfight_flying();
    dogfight_run_alone(game, 20, KEY_RIGHT);
    const int rate = (int)dogfight_player(game).roll_rate;
    stall(game);
    const unsigned blanks = emulator_peek(game, "sys_time", 2);
    const unsigned roll = emulator_peek(game, "world_roll", 1);

    // The blanks that have passed, the step, and the frames' worth of roll, at each later pass.
    static const int expected[][3] = {{1, 2, 2}, {3, 1, 3}, {4, 1, 4}};
    for (size_t pass = 0; pass < COUNT_OF(expected); pass++) {
        dogfight_run_to(game, "enemies_update");
        ck_assert_int_eq(emulator_peek(game, "sys_time", 2) - blanks, expected[pass][0]);
        ck_assert_int_eq(emulator_peek(game, "time_step", 1), expected[pass][1]);
        ck_assert_int_eq((uint8_t)(emulator_peek(game, "world_roll", 1) - roll),
                         expected[pass][2] * rate);
    }
    ck_assert_uint_eq(emulator_peek(game, "frames_missed", 2), 1);
}

TEST(the_scroll_eases_home_even_while_the_loop_is_stopped)
{
    struct emulator *game = dogfight_flying();
    const uint8_t home = read_byte(game, SCY);
    dogfight_run_alone(game, 40, KEY_UP);
    uint8_t scroll = read_byte(game, SCY);
    ck_assert_uint_ge(scroll, home + 3);
    dogfight_run_alone(game, 4, 0);
    dogfight_run_alone(game, 2, KEY_START);
    ck_assert_uint_eq(emulator_peek(game, "phase", 1), PHASE_PAUSED);
    ck_assert_uint_gt(read_byte(game, SCY), home);
    for (int frame = 0; frame < 30; frame++) {
        const uint8_t next = read_byte(game, SCY);
        ck_assert_uint_le((uint8_t)(scroll - next), frame ? 1 : 3);
        scroll = next;
        emulator_run(game, 1, 0);
    }
    ck_assert_uint_eq(scroll, home);
}

// The root mean square of the left speaker's samples.
static double loudness(struct emulator *game, unsigned frames, unsigned keys)
{
    struct mCore *core = emulator_core(game);
    double sum = 0, count = 0;
    for (; frames; frames--) {
        blip_clear(core->getAudioChannel(core, 0));
        blip_clear(core->getAudioChannel(core, 1));
        dogfight_run_alone(game, 1, keys);
        short samples[2048];
        const int length =
            blip_read_samples(core->getAudioChannel(core, 0), samples, COUNT_OF(samples), 0);
        for (int i = 1; i < length; i++, count++)
            sum += pow(samples[i] - samples[i - 1], 2);
    }
    ck_assert_double_gt(count, 0);
    return sqrt(sum / count);
}

TEST(the_theme_the_engine_the_guns_and_the_wreck_are_heard)
{
    struct emulator *game = dogfight_title();
    const double theme = loudness(game, 60, 0);
    dogfight_tap(game, KEY_START);
    dogfight_run_alone(game, 240, 0);
    const double engine = loudness(game, 30, 0), guns = loudness(game, 30, KEY_A);
    dogfight_tap(game, KEY_START);
    dogfight_run_alone(game, 30, 0);
    const double pause = loudness(game, 30, 0);
    dogfight_tap(game, KEY_START);
    dogfight_set_player(game, &(struct player){.hull = 0});
    const double wreck = loudness(game, 60, 0);
    ck_assert_double_lt(pause, 1);
    ck_assert_double_gt(engine, 10);
    ck_assert_double_gt(theme, 2 * engine);
    ck_assert_double_gt(guns, 2 * engine);
    ck_assert_double_gt(wreck, 2 * engine);
}

// The pictures that never move, and the tiles that only a change of screen loads.
static void check_display(struct emulator *game, unsigned in_phase)
{
    enum { TILES_START = 0x1000, TILE_BYTES = 0x800, BANK_BYTES = 0x2000 };
    static uint8_t first_seen[2][TILE_BYTES];
    static bool has_flown;
    if (in_phase == PHASE_TITLE) {
        ck_assert(dogfight_shows(game, "title", (struct box){0, 0, SCREEN_WIDTH, 44}, 0, 0, 0));
        return;
    }
    ck_assert(dogfight_shows(game, "dashboard", (struct box){0, 8, 16, 32}, 0, 112, 0));
    ck_assert(dogfight_shows(game, "dashboard", (struct box){104, 8, 24, 24}, 104, 112, 0));
    for (int bank = 0; bank < 2; bank++) {
        const uint8_t *tiles = gbc_vram(game) + bank * BANK_BYTES + TILES_START;
        if (!has_flown)
            memcpy(first_seen[bank], tiles, TILE_BYTES);
        ck_assert(memcmp(first_seen[bank], tiles, TILE_BYTES) == 0);
    }
    has_flown = true;
}

TEST(random_keys_never_hang_it_or_corrupt_the_display)
{
    enum { FRAMES = 20000, BURST = 10, BURSTS_PER_CHECK = 20, BURSTS_PER_WRECK = 600 };
    struct emulator *game = dogfight_title();
    const struct gbc_probe *probe = gbc_probe_attach(game, nullptr);
    struct random random = {7};
    unsigned keys = 0, phases = 0, idle_bursts = 0, shown = 0;
    for (unsigned burst = 0; burst < FRAMES / BURST; burst++) {
        // Each key changes in one burst of four. Start is rarer, or half the time would be paused.
        const unsigned chance = random_below(&random, UINT32_MAX);
        keys = (keys ^ (chance & chance >> 8 & UINT8_MAX)) & ~(unsigned)KEY_START;
        const unsigned before = emulator_peek(game, "phase", 1);
        const bool presses_start = (chance >> 16) % (before == PHASE_FLYING ? 200 : 10) == 0;
        if (burst % BURSTS_PER_WRECK == BURSTS_PER_WRECK - 1) // A random pilot is hard to hit.
            dogfight_set_player(game, &(struct player){.hull = 0});
        const bool is_checked = burst % BURSTS_PER_CHECK == 0;
        dogfight_set_drawing(game, is_checked);
        emulator_run(game, BURST, keys | (presses_start ? KEY_START : 0));

        const unsigned after = emulator_peek(game, "phase", 1);
        const unsigned now_shown = emulator_peek(game, "frames_shown", 2);
        idle_bursts = now_shown == shown && after != PHASE_PAUSED ? idle_bursts + 1 : 0;
        ck_assert_uint_lt(idle_bursts, LOADING_FRAMES / BURST);
        if (is_checked && now_shown - shown == BURST && after == before)
            check_display(game, after);
        shown = now_shown;
        phases |= 1U << after;
    }
    ck_assert_uint_eq(phases, (2U << PHASE_GAME_OVER) - 1);
    ck_assert_uint_eq(emulator_peek(game, "frames_missed", 2), 0);
    ck_assert_uint_eq(probe->vram_writes_by_mode[DRAWING_MODE], 0);
    ck_assert_uint_eq(probe->oam_copies_outside_vblank, 0);
    ck_assert_uint_eq(emulator_faults(game), 0);
}

static struct emulator *build_with_switches(void)
{
    const char *make = "MAKEFLAGS= make -C \"$SOURCE/examples/dogfight\" BUILD=\"$PWD/game\" "
                       "WIREBAKE=\"$BUILD/wirebake\" INVULNERABLE=1 METER=1";
    run_ok("cp -a \"$BUILD/examples/dogfight\" game && %s && %s -q", make, make);
    struct emulator *game = emulator_open("game/dogfight.gbc");
    emulator_run(game, LOADING_FRAMES, 0);
    return game;
}

TEST_EACH(only_the_switches_give_an_invulnerable_player_and_a_meter, 2)
{
    static const struct box meter = {48, 80, 64, 8};
    const bool is_switched = _i;
    struct emulator *game = is_switched ? build_with_switches() : dogfight_title();
    dogfight_tap(game, KEY_START);
    emulator_run(game, 100, 0);
    ck_assert_int_eq(dogfight_count_color(game, meter, WB_GBC_RGB(31, 31, 29)) > 50, is_switched);
    dogfight_set_player(game, &(struct player){.hull = 1});
    emulator_run(game, 300, KEY_A); // The shields stay down.
    ck_assert(dogfight_player(game).was_hit);
    ck_assert_int_eq(dogfight_player(game).hull, is_switched);
}
