// gba_bench FOLDER: runs the reference scene's ROMs, and prints emulated cycles.
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/core/timing.h>
#include <mgba/internal/arm/arm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gba/wb_gba_registers.h"
#include "support/gba_scene.h"

#define SAMPLE_SHIPS 30
#define IWRAM_START 0x03000000U
#define IWRAM_SIZE 0x8000U

enum stage {
    STAGE_OTHER,
    STAGE_POSE,
    STAGE_SETUP,
    STAGE_PROJECT,
    STAGE_SELECT,
    STAGE_LINES,
    STAGES
};
static const char *const stage_names[] = {"", "pose", "setup", "project", "visibility", "lines"};

// By the start of a function's name. The first match counts.
static const struct {
    const char *prefix;
    enum stage stage;
} stages_of_functions[] = {
    {"wb_matrix", STAGE_POSE},      {"wb_draw_model", STAGE_SETUP},
    {"wb_project_", STAGE_PROJECT}, {"cut_strokes", STAGE_SELECT},
    {"wb_select", STAGE_SELECT},    {"wb_draw_", STAGE_LINES},
    {"draw_", STAGE_LINES},         {"classic_project", STAGE_PROJECT},
    {"__divsi3", STAGE_PROJECT},    {"classic_flag", STAGE_SELECT},
    {"classic_", STAGE_LINES},
};

static void report(const char *method, const char *name, double value, const char *unit)
{
    printf("%s.%s %.0f %s\n", method, name, value, unit);
}

// The stage of each byte of IWRAM, from a list that nm printed.
static void map_stages(uint8_t *stages, const char *path)
{
    FILE *const file = fopen(path, "r");
    char line[256];
    while (file && fgets(line, sizeof line, file)) {
        char *rest;
        const unsigned long offset = (strtoul(line, &rest, 16) & ~1UL) - IWRAM_START;
        const unsigned long size = strtoul(rest, &rest, 16);
        for (size_t i = 0; i < COUNT_OF(stages_of_functions) && offset + size < IWRAM_SIZE &&
                           offset < IWRAM_SIZE && strlen(rest) > 3;
             i++) {
            const char *const prefix = stages_of_functions[i].prefix;
            if (strncmp(rest + 3, prefix, strlen(prefix)) == 0) {
                memset(stages + offset, (int)stages_of_functions[i].stage, size);
                break;
            }
        }
    }
    if (!file || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

// Steps through a run an instruction at a time, so the code needs no timers of its own.
static void report_stages(struct emulator *emulator, const char *method, const char *symbols)
{
    uint8_t stages[IWRAM_SIZE] = {STAGE_OTHER};
    map_stages(stages, symbols);
    struct mCore *const core = emulator_core(emulator);
    const struct ARMCore *const cpu = core->cpu;
    const uint32_t frames = emulator_symbol(emulator, "request") + offsetof(struct request, frames);
    const struct request request = scene_fighters(SAMPLE_SHIPS, false);
    double cycles[STAGES] = {0};
    for (scene_post(emulator, &request); core->rawRead32(core, frames, -1);) {
        const uint32_t offset =
            (uint32_t)cpu->gprs[ARM_PC] - (cpu->executionMode == MODE_ARM ? 4 : 2) - IWRAM_START;
        const uint32_t before = (uint32_t)mTimingCurrentTime(core->timing);
        core->step(core);
        if (offset < IWRAM_SIZE)
            cycles[stages[offset]] += (uint32_t)mTimingCurrentTime(core->timing) - before;
    }
    emulator_run(emulator, 1, 0);
    for (unsigned stage = STAGE_POSE; stage < STAGES; stage++)
        if (cycles[stage] > 0)
            printf("%s.cycles_per_ship.%s %.0f cycles\n", method, stage_names[stage],
                   cycles[stage] / SAMPLE_SHIPS / SCENE_FRAMES);
}

static bool holds_60_fps(struct emulator *emulator, uint32_t ships)
{
    return scene_run(emulator, scene_fighters(ships, true)).worst_cycles <= WB_CYCLES_PER_FRAME;
}

static void report_scene(struct emulator *emulator, const char *method)
{
    static const char *const parts[] = {"clear", "tunnel", "text_30_glyphs"};
    double spare = WB_CYCLES_PER_FRAME;
    for (unsigned i = 0; i < COUNT_OF(parts); i++) {
        const double cycles =
            scene_cycles(emulator, (struct request){.parts = 1U << i, .frames = SCENE_FRAMES});
        report(method, parts[i], cycles, "cycles");
        spare -= cycles;
    }
    const double per_ship = scene_cycles(emulator, scene_fighters(SAMPLE_SHIPS, false));
    uint32_t ships = (uint32_t)(spare / per_ship) + 1;
    while (ships > 0 && !holds_60_fps(emulator, ships))
        ships--;
    report(method, "ships_at_60fps", ships, "ships");
    report(method, "worst_frame", scene_run(emulator, scene_fighters(ships, true)).worst_cycles,
           "cycles");
    report(method, "cycles_per_ship", per_ship, "cycles");
}

static void report_cases(struct emulator *emulator)
{
    static const struct {
        const char *name;
        uint32_t model, twist, smallest, largest;
    } cases[] = {
        {"fighter.all_in_rom", MODEL_FIGHTER, TWIST_ALL_IN_ROM, 16, 64},
        {"fighter.turned_camera", MODEL_FIGHTER, TWIST_TURNED_CAMERA, 16, 64},
        {"fighter.64px", MODEL_FIGHTER, TWIST_NONE, 64, 64},
        {"fighter.64px.half_off_screen", MODEL_FIGHTER, TWIST_HALF_OFF, 64, 64},
        {"fighter.150px", MODEL_FIGHTER, TWIST_NONE, 150, 150},
        {"ship_250_lines.16px", MODEL_SHIP, TWIST_NONE, 16, 16},
        {"ship_250_lines.32px", MODEL_SHIP, TWIST_NONE, 32, 32},
        {"ship_250_lines.96px", MODEL_SHIP, TWIST_NONE, 96, 96},
        {"ship_250_lines.16px.distance_detail", MODEL_SHIP, TWIST_DISTANCE_DETAIL, 16, 16},
        {"ship_250_lines.32px.distance_detail", MODEL_SHIP, TWIST_DISTANCE_DETAIL, 32, 32},
        {"ship_250_lines.96px.half_off_screen", MODEL_SHIP, TWIST_HALF_OFF, 96, 96},
        {"convex_cube.32px", MODEL_CONVEX, TWIST_NONE, 32, 32},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct request request = {0,           cases[i].model,    cases[i].twist,
                                        6,           cases[i].smallest, cases[i].largest,
                                        SCENE_FRAMES};
        report("gba", cases[i].name, scene_cycles(emulator, request), "cycles");
    }
}

int main(int argc, char **argv)
{
    static const char *const roms[] = {"ours", "classic"}, *const methods[] = {"gba",
                                                                               "gba.classic"};
    if (argc != 2) {
        fputs("usage: run FOLDER\n", stderr);
        return 2;
    }
    struct arena arena = {0};
    for (unsigned i = 0; i < COUNT_OF(roms); i++) {
        struct emulator *const emulator =
            scene_open(arena_printf(&arena, "%s/%s.gba", argv[1], roms[i]));
        report_scene(emulator, methods[i]);
        emulator_save_png(emulator, arena_printf(&arena, "%s/%s.png", argv[1], roms[i]), 3);
        report_stages(emulator, methods[i],
                      arena_printf(&arena, "%s/%s.symbols", argv[1], roms[i]));
        if (i == 0)
            report_cases(emulator);
        emulator_close(emulator);
    }
    arena_free(&arena);
    return 0;
}
