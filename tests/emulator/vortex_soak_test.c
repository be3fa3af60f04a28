// Vortex under 20,000 frames of seeded random keys.
#include "base/random.h"
#include "emulator/vortex_rig.h"
#include "support/test.h"

#define FRAMES 20000
#define LOOK_FRAMES 50
#define LEVEL_FRAMES 1200

#define DISPCNT 0x04000000
#define DISPCNT_PAGE 0x0010
#define MODE_4_WITH_BG2 0x0404
#define PALETTE 0x05000000
#define VRAM 0x06000000
#define PAGE_BYTES (240 * 160)
#define PAGE_STRIDE 0xA000

// Start and Select are rarer than the rest, or the game would never get going.
static unsigned random_keys(struct random *random, bool is_paused)
{
    const unsigned keys = random_below(random, 2 * KEY_L);
    const bool is_rare = random_below(random, is_paused ? 2 : 40) == 0;
    const bool may_quit = random_below(random, 4) == 0;
    return keys & ~(is_rare ? 0U : KEY_START) & ~(may_quit ? 0U : KEY_SELECT);
}

static void check_state(struct vortex *vortex)
{
    bool is_sound = vortex->game.lives >= 0 && vortex->game.enemies_due >= 0 &&
                    vortex_count(vortex, ROLE_ENEMY) <= 20 &&
                    vortex_count(vortex, ROLE_PLAYER) <= 1;
    for (int i = 0; i < vortex->object_count; i++)
        is_sound &= vortex->objects[i].lane >= 0 && vortex->objects[i].lane < vortex->lanes &&
                    vortex->objects[i].species < SPECIES_COUNT;
    // The title borrows a tunnel, and leaves the last game's objects alone.
    is_sound = is_sound || !vortex_shows(vortex, "play_screen");
    if (!is_sound || vortex->missed > 0)
        ck_abort_msg("frame %u: %s", vortex->frames, is_sound ? "missed" : "impossible state");
}

// A line drawn off a page would land in the gap after it, and stray bytes would use colours
// that were never loaded.
static void check_display(struct vortex *vortex)
{
    uint16_t control, palette[256];
    static uint8_t page[PAGE_STRIDE];
    emulator_read(vortex->emulator, DISPCNT, &control, sizeof control);
    emulator_read(vortex->emulator, PALETTE, palette, sizeof palette);
    emulator_read(vortex->emulator, VRAM + (control & DISPCNT_PAGE ? PAGE_STRIDE : 0), page,
                  sizeof page);
    ck_assert_uint_eq(control | DISPCNT_PAGE, MODE_4_WITH_BG2 | DISPCNT_PAGE);
    int ink = 0, strays = 0;
    for (int i = 0; i < PAGE_STRIDE; i++) {
        ink += page[i] != 0;
        strays += page[i] != 0 && (i >= PAGE_BYTES || palette[page[i]] == 0);
    }
    ck_assert_msg(ink > 300 && ink < PAGE_BYTES * 2 / 3 && strays == 0,
                  "frame %u: %d pixels of ink, %d stray", vortex->frames, ink, strays);
}

// Random keys seldom finish a level, so one is cut short now and then, and some are skipped.
static void hurry(struct vortex *vortex)
{
    vortex->game.enemies_due = 0;
    vortex->game.zaps = 1;
    vortex->game.level += vortex->game.level > 0 ? 2 : 0;
    vortex_store(vortex);
}

TEST(random_keys_never_hang_it_or_corrupt_the_display)
{
    static const char *const screens[] = {"title_screen", "help_screen", "gallery_screen",
                                          "play_screen"};
    struct vortex *vortex = vortex_boot(VORTEX_ROM);
    struct random random = {1};
    unsigned keys = 0, phases_seen = 0, screens_seen = 0;
    for (unsigned frame = 1; frame <= FRAMES; frame++) {
        if (random_below(&random, 8) == 0)
            keys = random_keys(&random, vortex->game.is_paused || vortex->game.phase == PHASE_OVER);
        vortex_run(vortex, 1, keys);
        check_state(vortex);
        phases_seen |= 1U << vortex->game.phase;
        if (frame % LEVEL_FRAMES == 0)
            hurry(vortex);
        if (frame % LOOK_FRAMES != 0)
            continue;
        check_display(vortex);
        for (size_t i = 0; i < COUNT_OF(screens); i++)
            screens_seen |= (unsigned)vortex_shows(vortex, screens[i]) << i;
    }
    ck_assert_uint_eq(emulator_faults(vortex->emulator), 0);
    ck_assert_uint_eq(phases_seen, (1U << (PHASE_OVER + 1)) - 1);
    ck_assert_uint_eq(screens_seen, (1U << COUNT_OF(screens)) - 1);
}
