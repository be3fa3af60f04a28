#include "atlas/atlas.h"
#include "cli/command.h"

#define AT(member) offsetof(struct atlas_options, member)

static const char *const motions[] = {"auto", "axis", "turntable", "upright", "free", nullptr};
static const char *const symmetries[] = {"auto", "none", "mirror", "axis", nullptr};
static const char *const lights[] = {"head", "top", nullptr};
static const char *const shadings[] = {"shaded", "flat", nullptr};
static const char *const sprites[] = {"auto", "8x8", "8x16", "16x16", nullptr};

static const struct option options[] = {
    {"motion", OPTION_CHOICE, AT(motion), nullptr, "How it turns [axis if it can, else free]",
     .choices = motions},
    {"sizes", OPTION_SIZES, AT(sizes), "LIST",
     "Pixels across, as in 2-8,10,12 [2-32, or by budget]", 1, WB_ATLAS_MAX_SIZE},
    {"views", OPTION_INTEGER, AT(views), "N", "Stored views a size [by motion; fewer past 768K]", 1,
     ATLAS_MAX_VIEWS},
    {"step", OPTION_NUMBER, AT(step), "DEGREES", "Or the angle between views", 0.5, 360},
    {"budget", OPTION_BYTES, AT(budget), "BYTES", "Choose views and sizes to fit this", 1,
     INT32_MAX},
    {"taper", OPTION_NUMBER, AT(taper), "POWER",
     "Fewer pictures at smaller sizes [0, or by budget]", 0, 3},
    {"pitch", OPTION_NUMBER, AT(pitch), "DEGREES", "A turntable's tilt; positive shows the top [0]",
     -90, 90},
    {"symmetry", OPTION_CHOICE, AT(symmetry), nullptr, "Overrule what is found",
     .choices = symmetries},
    {"light", OPTION_CHOICE, AT(light), nullptr, "From the viewer or from above [head]",
     .choices = lights},
    {"shading", OPTION_CHOICE, AT(shading), nullptr, "Flat shows only the materials [shaded]",
     .choices = shadings},
    {"outline", OPTION_FLAG, AT(outline), nullptr, "Add a border in the first colour"},
    {"palette", OPTION_COLORS, AT(palette), "COLORS",
     "Use these, as in '#246,#8ac,#fff' [the model's]"},
    {"coverage", OPTION_INTEGER, AT(coverage), "PERCENT",
     "Of a pixel, to make it opaque [30 to 50]", 1, 100},
    {"sprite", OPTION_CHOICE, AT(sprite), nullptr, "Sprite shape [8x8; 16x16 on the GBA]",
     .choices = sprites},
    {0},
};

static const struct atlas_options defaults = {.taper = -1};

static bool compile(const void *settings, const char *input, enum target target,
                    struct asset *asset, struct job *job)
{
    const struct atlas_options *const chosen = settings;
    struct mesh mesh;
    return atlas_check_options(chosen, target, job) &&
           mesh_read(&mesh, input, &chosen->mesh, job) &&
           atlas_compile(&mesh, chosen, target, asset, job);
}

const struct command atlas_command = {
    .name = "atlas",
    .operands = "MODEL...",
    .about = "Pre-render models as sprites, from every side and at every size",
    .examples = "wirebake atlas ship.obj --budget 256K -o ship.c -o ship.png\n"
                "wirebake atlas car.glb --motion turntable --pitch 30 --sizes 24 -o car.bin\n"
                "wirebake atlas ship.obj --target gba --sizes 8,16,32,64 -o ship.c\n"
                "wirebake atlas ships/*.obj -o 'build/%.bin'\n",
    .groups = {{options}, {mesh_option_table, AT(mesh)}},
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .default_target = TARGET_GBC,
    .compile = compile,
};
