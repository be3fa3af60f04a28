#include <string.h>

#include "cli/command.h"
#include "lut/lut.h"

#define AT(member) offsetof(struct lut_options, member)

static const char *const widths[] = {"auto", "8", "16", "32", nullptr};
static const char *const spacings[] = {"linear", "log", nullptr};

static const struct option options[] = {
    {"entries", OPTION_INTEGER, AT(entries), "N", "Values in the table [by function]", 1,
     WB_LUT_MAX_ENTRIES},
    {"step", OPTION_NUMBER, AT(step), "UNITS", "From one entry's argument to the next [1]", 1e-9,
     1e9},
    {"per-unit", OPTION_INTEGER, AT(per_unit), "N",
     "Divides the step: entries to a turn, or to a doubling", 1, 1 << 30},
    {"first", OPTION_INTEGER, AT(first), "I", "The position of the first entry [0]", -(1 << 24),
     1 << 24},
    {"signed-index", OPTION_FLAG, AT(signed_index), nullptr,
     "The second half stands for negative positions"},
    {"scale", OPTION_NUMBER, AT(scale), "K", "Multiplies every value [1]", 1e-9, 1e12},
    {"fraction", OPTION_INTEGER, AT(fraction), "BITS", "After the binary point [by function]", 0,
     32},
    {"width", OPTION_CHOICE, AT(width), nullptr, "Bits in a value [the fewest that fit]",
     .choices = widths},
    {"signed", OPTION_FLAG, AT(is_signed), nullptr, "A signed type, even if no value is negative"},
    {"clamp", OPTION_FLAG, AT(clamp), nullptr, "Limit values that do not fit, instead of failing"},
    {"split", OPTION_FLAG, AT(split), nullptr, "Separate tables of low and high bytes"},
    {"page", OPTION_FLAG, AT(page), nullptr, "Start each table on a 256-byte boundary"},
    {"atlas", OPTION_FILE, AT(atlas), "FILE", "Scale: take the sizes from this atlas's .bin"},
    {"sizes", OPTION_SIZES, AT(sizes), "LIST", "Scale: the sizes in pixels [2-32]", 1, 64},
    {"focal", OPTION_NUMBER, AT(focal), "PX", "Scale: the camera's focal length [96]", 1e-9, 1e9},
    {"diameter", OPTION_NUMBER, AT(diameter), "UNITS", "Scale: the model's, in the game [16]", 1e-9,
     1e9},
    {"vanish", OPTION_NUMBER, AT(vanish), "PX",
     "Scale: any smaller is too far [half the least size]", 1e-9, 64},
    {"spacing", OPTION_CHOICE, AT(spacing), nullptr, "Scale: of the distances [linear]",
     .choices = spacings},
    {0},
};

static const struct lut_options defaults = {.fraction = LUT_FRACTION_UNSET};

static bool compile(const void *settings, const char *input, enum target target,
                    struct asset *asset, struct job *job)
{
    unsigned function = 0;
    while (strcmp(input, lut_function_names[function]) != 0) // It is one of `operand_choices`.
        function++;
    return lut_compile(settings, function, target, asset, job);
}

const struct command lut_command = {
    .name = "lut",
    .operands = "FUNCTION...",
    .about = "Generate tables: scale, recip, sin, atan, sqrt, square, log or exp",
    .examples = "wirebake lut sin recip -o 'build/%.h'\n"
                "wirebake lut scale --atlas ship.bin --focal 96 --diameter 16 -o scale.h\n"
                "wirebake lut sin --entries 514 --per-unit 512 --fraction 12 -o sine.c\n"
                "wirebake lut square --target gbc --split --page -o squares.c\n",
    .operand_choices = lut_function_names,
    .groups = {{options}},
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .default_target = TARGET_GBA,
    .compile = compile,
};
