// Measures the Game Boy Color's runtime in the emulator, beside a baseline that chooses views by
// dot products and uploads 4 tiles a frame. Usage: gbc_bench scene.gbc
#include <stdio.h>

#include "emulator/gbc_scene.h"

static const char *rom;

static void report(const char *prefix, const char *name, double value, const char *unit)
{
    printf("gbc.%s%s %.0f %s\n", prefix, name, value, unit);
}

// The selector's time includes the call, and is the worst over about a thousand poses.
static void measure_selection(void)
{
    const struct gbc_scene scene = gbc_scene_begin(rom, SCENE_SELECT, 1);
    emulator_run(scene.emulator, MEASURED_FRAMES, 0);
    static const struct {
        const char *name;
        enum span span;
    } figures[] = {{"select_mcycles", SPAN_SELECT_FREE},
                   {"baseline.select_mcycles", SPAN_SEARCH_FREE},
                   {"select_axis_mcycles", SPAN_SELECT_AXIS},
                   {"baseline.select_axis_mcycles", SPAN_SEARCH_AXIS}};
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        report("", figures[i].name, (double)gbc_scene_worst(scene, figures[i].span), "mcycles");
    emulator_close(scene.emulator);
}

static bool screen_is_blank(struct emulator *emulator)
{
    const struct image screen = emulator_screen(emulator);
    for (int i = 0; i < screen.width * screen.height; i++) {
        if (screen.pixels[i])
            return false;
    }
    return true;
}

static void measure_appearance(const char *prefix, enum scene scene)
{
    struct emulator *emulator = gbc_scene_begin(rom, scene, 1).emulator;
    while (!emulator_peek(emulator, "frames_drawn", 2))
        emulator_run(emulator, 1, 0);
    int frames = 0;
    for (; screen_is_blank(emulator) && frames < MEASURED_FRAMES; frames++)
        emulator_run(emulator, 1, 0);
    report(prefix, "frames_to_show_32px", frames, "frames");
    emulator_close(emulator);
}

// The most ships with no frame missed and every view on time, and then with a view allowed to be
// one frame late.
static void measure_ships(const char *prefix, enum scene scene)
{
    unsigned count = 0, perfect = 0;
    for (; count < SCENE_MOST_SHIPS; count++) {
        const enum flight flight = gbc_scene_fly(gbc_scene_begin(rom, scene, count + 1));
        if (flight == MISSES_FRAMES)
            break;
        perfect += flight == PERFECT && perfect == count;
    }
    report(prefix, "ships_at_60hz", perfect, "ships");
    report(prefix, "ships_at_60hz_if_views_may_wait", count, "ships");
}

// Means for one ship of four.
static void measure_stages(const char *prefix, enum scene scene)
{
    static const char *const names[] = {[SPAN_TURN] = "turn",     [SPAN_MOVE] = "move",
                                        [SPAN_PLAYER] = "player", [SPAN_PROJECT] = "project",
                                        [SPAN_POSE] = "pose",     [SPAN_FACE] = "face",
                                        [SPAN_DRAW] = "draw",     [SPAN_SHOW] = "show"};
    const struct gbc_scene four = gbc_scene_begin(rom, scene, 4);
    const struct gbc_probe *probe = four.probe;
    gbc_scene_fly(four);
    const double ships = (double)probe->spans[SPAN_TURN].count;
    double total = 0;
    for (int span = SPAN_TURN; span <= SPAN_SHOW; span++) {
        const double mean = (double)probe->spans[span].total / ships;
        if (mean > 0)
            printf("gbc.%s%s_mcycles %.0f mcycles\n", prefix, names[span], mean);
        total += mean;
    }
    report(prefix, "mcycles_per_ship", total, "mcycles");
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: gbc_bench scene.gbc\n", stderr);
        return 2;
    }
    rom = argv[1];
    measure_selection();
    measure_appearance("", SCENE_APPEAR);
    measure_appearance("baseline.", SCENE_APPEAR_BASELINE);
    measure_ships("", SCENE_TUMBLE);
    measure_ships("baseline.", SCENE_TUMBLE_BASELINE);
    measure_stages("", SCENE_TUMBLE);
    measure_ships("duel.", SCENE_DUEL);
    measure_stages("duel.", SCENE_DUEL);
    return 0;
}
