#include "cli/command.h"
#include "model/model.h"

#define AT(member) offsetof(struct model_options, member)

static const char *const hidings[] = {"all", "faces", "none", nullptr};

static const struct option options[] = {
    {"max-lines", OPTION_INTEGER, AT(max_lines), "N", "Simplify to at most this many lines", 1,
     WB_NO_INDEX},
    {"hide", OPTION_CHOICE, AT(hide), nullptr, "Which hidden lines to remove [all]",
     .choices = hidings},
    {"hide-budget", OPTION_BYTES, AT(hide_budget), "BYTES", "For hidden-line tables [by size]", 1,
     16 << 20},
    {"crease", OPTION_NUMBER, AT(crease), "DEGREES", "Draw flatter edges only as outline [0]", 0,
     180},
    {"keep-edges", OPTION_FLAG, AT(keep_edges), nullptr, "Keep edges between coplanar faces"},
    {"radius", OPTION_INTEGER, AT(radius), "UNITS", "Scale the model to this radius [4096]", 100,
     INT16_MAX},
    {"scale", OPTION_NUMBER, AT(scale), "K", "Or multiply its coordinates by this", 1e-12, 1e12},
    {"colors", OPTION_INTEGER, AT(colors), "N", "Merge colours down to this many [64]", 1, 255},
    {0},
};

static const struct model_options defaults = {.hide = HIDE_ALL};

static bool compile(const void *settings, const char *input, enum target target,
                    struct asset *asset, struct job *job)
{
    const struct model_options *const chosen = settings;
    struct mesh mesh;
    return mesh_read(&mesh, input, &chosen->mesh, job) &&
           model_compile(&mesh, chosen, target, asset, job);
}

const struct command model_command = {
    .name = "model",
    .operands = "MODEL...",
    .about = "Compile models for a wireframe or flat-shaded renderer",
    .examples = "wirebake model ship.obj -o ship.h\n"
                "wirebake model ship.glb --max-lines 120 -o ship.c -o ship.png\n"
                "wirebake model tube.json --hide none --keep-origin --scale 1024 -o tube.c\n"
                "wirebake model ships/*.obj -o 'build/%.bin'\n",
    .groups = {{options}, {mesh_option_table, AT(mesh)}},
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .default_target = TARGET_GBA,
    .compile = compile,
};
