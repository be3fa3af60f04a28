#include "cli/command.h"
#include "font/font.h"

#define AT(member) offsetof(struct font_options, member)

static const char *const forms[] = {"default", "strokes", "bitmaps", "tiles", nullptr};

static const struct option options[] = {
    {"height", OPTION_INTEGER, AT(height), "PX", "Rows of pixels in a capital [7]", FONT_MIN_HEIGHT,
     FONT_MAX_HEIGHT},
    {"chars", OPTION_TEXT, AT(chars), "TEXT", "Keep only these characters [all]"},
    {"only", OPTION_CHOICE, AT(only), nullptr, "Keep one form, to save ROM", .choices = forms},
    {"map", OPTION_FILE, AT(map), "FILE", "A .hmp that picks numbered Hershey glyphs"},
    {"credit", OPTION_TEXTS, AT(credits), "TEXT", "A line to carry into the outputs; may repeat"},
    {"cell", OPTION_TEXT, AT(cell), "WxH", "A glyph's size in a PNG sheet, or in tiles"},
    {"layout", OPTION_TEXT, AT(layout), "TEXT", "A sheet's characters in reading order [ASCII]"},
    {"ink", OPTION_INTEGER, AT(ink), "N", "The colour of strokes in tiles [3]", 0, 3},
    {"paper", OPTION_INTEGER, AT(paper), "N", "The colour behind them [0]", 0, 3},
    {"no-flips", OPTION_FLAG, AT(no_flips), nullptr, "Do not share a picture's mirrored tiles"},
    {0},
};

static const struct font_options defaults = {.ink = FONT_COLOR_UNSET, .paper = FONT_COLOR_UNSET};

static bool compile(const void *settings, const char *input, enum target target,
                    struct asset *asset, struct job *job)
{
    return font_compile(settings, input, target, asset, job);
}

const struct command font_command = {
    .name = "font",
    .operands = "FONT...",
    .about = "Pack a Hershey, SVG or JSON stroke font, a PNG font sheet or a PNG picture",
    .examples = "wirebake font futural.jhf --height 8 -o hud.h\n"
                "wirebake font arcade.json --height 24 --chars 'GAME OVER' -o big.h\n"
                "wirebake font hersh.oc1 --map romans.hmp -o specimen.png\n"
                "wirebake font sheet.png --cell 8x8 --target gbc -o letters.c\n"
                "wirebake font title.png --target gbc -o title.c\n",
    .groups = {{options}},
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .default_target = TARGET_GBA,
    .compile = compile,
};
