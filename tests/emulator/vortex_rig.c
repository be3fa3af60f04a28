#include "emulator/vortex_rig.h"

#include <mgba/flags.h> // First: it decides the layout of struct mCore.

#include <limits.h>
#include <mgba/core/core.h>
#include <mgba/internal/gba/gba.h>
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

#define DISPCNT 0x04000000
#define DISPCNT_PAGE 0x10
#define SAMPLE_RATE 32768
#define HIGHEST_ON_MENU 9
#define IWRAM 0x03000000
#define IWRAM_SIZE 0x8000
#define FRAME_COUNT 12   // Its offset in struct frame.
#define TUNNEL_IS_OPEN 8 // Its offset in struct tunnel, which starts with the number of lanes.

// The bot's judgement of distance.
#define BOT_ROOM 2600
#define BOT_DEPTH_A_LANE 500

static struct GBA *console(struct vortex *vortex)
{
    return emulator_core(vortex->emulator)->board;
}

static void *memory_at(struct vortex *vortex, uint32_t address)
{
    if (address - IWRAM >= IWRAM_SIZE)
        ck_abort_msg("the address %#x is not in IWRAM", address);
    return (uint8_t *)console(vortex)->memory.iwram + (address - IWRAM);
}

static uint32_t word_at(struct vortex *vortex, uint32_t address)
{
    return *(uint32_t *)memory_at(vortex, address);
}

// The game's structures keep their pointers last, so the fields before lie as they do here.
static void read_state(struct vortex *vortex)
{
    memcpy(&vortex->game, memory_at(vortex, vortex->game_at), sizeof vortex->game);
    memcpy(&vortex->player, memory_at(vortex, vortex->player_at), offsetof(struct player, ship));
    vortex->lanes = (int)word_at(vortex, vortex->tunnel_at);
    vortex->is_open = *(bool *)memory_at(vortex, vortex->tunnel_at + TUNNEL_IS_OPEN);
    vortex->object_count = 0;
    for (uint32_t at = word_at(vortex, vortex->objects_at); at;
         at = word_at(vortex, at + offsetof(struct object, next))) {
        if (vortex->object_count == POOL_SIZE)
            ck_abort_msg("the list of objects has a loop");
        memcpy(&vortex->objects[vortex->object_count++], memory_at(vortex, at),
               offsetof(struct object, next));
    }
}

void vortex_store(struct vortex *vortex)
{
    memcpy(memory_at(vortex, vortex->game_at), &vortex->game, sizeof vortex->game);
    memcpy(memory_at(vortex, vortex->player_at), &vortex->player, offsetof(struct player, ship));
}

static void run_frame(struct vortex *vortex, unsigned keys, bool renders)
{
    uint16_t before, after;
    console(vortex)->video.frameskipCounter = renders ? 0 : INT_MAX;
    emulator_read(vortex->emulator, DISPCNT, &before, sizeof before);
    emulator_run(vortex->emulator, 1, keys);
    emulator_read(vortex->emulator, DISPCNT, &after, sizeof after);
    vortex->missed += !((before ^ after) & DISPCNT_PAGE);
    if (word_at(vortex, vortex->cycles_at) > vortex->worst_cycles)
        vortex->worst_cycles = word_at(vortex, vortex->cycles_at);
    vortex->keys = keys;
    vortex->frames++;
    read_state(vortex);
}

void vortex_run(struct vortex *vortex, unsigned frames, unsigned keys)
{
    while (frames--)
        run_frame(vortex, keys, false);
}

void vortex_tap(struct vortex *vortex, unsigned keys)
{
    vortex_run(vortex, 1, keys);
    vortex_run(vortex, 1, 0);
}

void vortex_await(struct vortex *vortex, enum phase phase, unsigned keys, unsigned limit)
{
    while (vortex->game.phase != (int32_t)phase && limit-- > 0)
        vortex_run(vortex, 1, keys);
    ck_assert_int_eq(vortex->game.phase, phase);
}

struct image vortex_look(struct vortex *vortex)
{
    run_frame(vortex, vortex->keys, true);
    const struct image screen = emulator_screen(vortex->emulator);
    struct image copy = image_new(test_arena(), screen.width, screen.height, 0);
    image_paste(&copy, 0, 0, &screen, 1);
    return copy;
}

struct vortex *vortex_boot(const char *rom)
{
    struct vortex *vortex = ARENA_NEW(test_arena(), struct vortex, 1);
    struct emulator *emulator = emulator_open(build_path(rom));
    *vortex = (struct vortex){
        .emulator = emulator,
        .game_at = emulator_symbol(emulator, "game"),
        .player_at = emulator_symbol(emulator, "player"),
        .objects_at = emulator_symbol(emulator, "objects"),
        .tunnel_at = emulator_symbol(emulator, "tunnel"),
        .cycles_at = emulator_symbol(emulator, "frame_cycles"),
    };
    // The game's count of frames seeds its waves, so tests start from the same one however long
    // the start-up code takes.
    const uint32_t count_at = emulator_symbol(emulator, "frame") + FRAME_COUNT;
    while (word_at(vortex, count_at) != VORTEX_FADE_FRAMES &&
           vortex->frames < 2 * VORTEX_FADE_FRAMES)
        vortex_run(vortex, 1, 0);
    ck_assert_uint_eq(word_at(vortex, count_at), VORTEX_FADE_FRAMES);
    vortex->missed = vortex->worst_cycles = 0;
    return vortex;
}

struct vortex *vortex_at_level(const char *rom, int level)
{
    struct vortex *vortex = vortex_boot(rom);
    for (int i = 1; i < level; i++)
        vortex_tap(vortex, KEY_RIGHT);
    if (level > HIGHEST_ON_MENU)
        emulator_poke(vortex->emulator, "first_level", 4, (uint32_t)level);
    vortex_tap(vortex, KEY_START);
    vortex_await(vortex, PHASE_FIGHTING, 0, 200);
    ck_assert_int_eq(vortex->game.level, level);
    return vortex;
}

bool vortex_shows(struct vortex *vortex, const char *screen)
{
    return emulator_peek(vortex->emulator, "current_screen", 4) ==
           emulator_symbol(vortex->emulator, screen);
}

int vortex_count(const struct vortex *vortex, unsigned roles)
{
    int count = 0;
    for (int i = 0; i < vortex->object_count; i++)
        count += (vortex->objects[i].role & roles) != 0;
    return count;
}

void vortex_switch_off_and_on(struct vortex *vortex)
{
    struct mCore *core = emulator_core(vortex->emulator);
    core->reset(core);
    emulator_run(vortex->emulator, VORTEX_FADE_FRAMES, 0);
}

struct recorder {
    struct mAVStream stream;
    int16_t samples[SAMPLE_RATE / 4];
    size_t count;
};

static void record(struct mAVStream *stream, int16_t left, int16_t right)
{
    struct recorder *recorder = (struct recorder *)stream;
    if (recorder->count < COUNT_OF(recorder->samples))
        recorder->samples[recorder->count++] = (int16_t)((left + right) / 2);
}

struct heard vortex_listen(struct vortex *vortex, unsigned frames, unsigned keys)
{
    struct recorder recorder = {.stream.postAudioFrame = record};
    struct mCore *core = emulator_core(vortex->emulator);
    core->setAVStream(core, &recorder.stream);
    vortex_run(vortex, frames, keys);
    core->setAVStream(core, nullptr);

    int lowest = INT_MAX, highest = INT_MIN, rises = 0;
    for (size_t i = 1; i < recorder.count; i++) {
        lowest = recorder.samples[i] < lowest ? recorder.samples[i] : lowest;
        highest = recorder.samples[i] > highest ? recorder.samples[i] : highest;
        rises += recorder.samples[i] > recorder.samples[i - 1];
    }
    ck_assert_uint_gt(recorder.count, 1);
    return (struct heard){highest - lowest, rises * (double)SAMPLE_RATE / (double)recorder.count};
}

static int steps_to(const struct vortex *vortex, int lane)
{
    const int steps = lane - vortex->player.lane;
    if (vortex->is_open || 2 * abs(steps) <= vortex->lanes)
        return steps;
    return steps < 0 ? steps + vortex->lanes : steps - vortex->lanes;
}

static bool is_near(const struct vortex *vortex, int steps, unsigned roles, int depth)
{
    for (const struct object *o = vortex->objects; o < vortex->objects + vortex->object_count; o++)
        if (o->role & roles && o->depth < depth && steps_to(vortex, o->lane) == steps)
            return true;
    return false;
}

static int way_to_prey(const struct vortex *vortex)
{
    int way = 0, best = INT_MAX;
    for (int i = 0; i < vortex->object_count; i++) {
        const struct object *object = &vortex->objects[i];
        const int steps = steps_to(vortex, object->lane);
        const int cost = object->depth + abs(steps) * BOT_DEPTH_A_LANE;
        if (object->role & (ROLE_ENEMY | ROLE_PRIZE) && object->depth > 0 && cost < best) {
            best = cost;
            way = (steps > 0) - (steps < 0);
        }
    }
    return way;
}

// It holds fire, taps towards the nearest enemy, sidesteps bolts and jumps what is on the rim.
unsigned vortex_bot_keys(const struct vortex *vortex)
{
    const unsigned tap_frames = 8;
    int way = way_to_prey(vortex);
    unsigned keys = KEY_A;
    if (is_near(vortex, 0, ROLE_BOLT, INT_MAX))
        way = is_near(vortex, 1, ROLE_BOLT, INT_MAX) ? -1 : 1;
    else if (is_near(vortex, way, ROLE_BOLT, INT_MAX))
        way = 0;
    for (int side = -1; side <= 1; side++)
        if (is_near(vortex, side, ROLE_ENEMY, RIM_DEPTH + 1))
            keys |= KEY_B;
    if (is_near(vortex, way, ROLE_ENEMY, BOT_ROOM - vortex->player.height))
        way = 0;
    if (vortex->game.crawlers > 2 && vortex->frames % 2)
        keys |= KEY_L;
    if (way != 0 && vortex->frames % tap_frames == 0)
        keys |= way < 0 ? KEY_LEFT : KEY_RIGHT;
    return keys;
}
