// The compiler of lookup tables.
#ifndef LUT_LUT_H
#define LUT_LUT_H

#include "asset/lut_kind.h"

#define LUT_FRACTION_UNSET (-1)

enum lut_width { LUT_WIDTH_AUTO, LUT_WIDTH_8, LUT_WIDTH_16, LUT_WIDTH_32 };
enum lut_spacing { LUT_SPACING_LINEAR, LUT_SPACING_LOG };

// Entry i is scale * 2^fraction * f((first + i) * step / per_unit). Zero leaves an option to the
// function's default, except for `fraction`.
struct lut_options {
    int32_t entries, first, per_unit, fraction;
    double step, scale;
    enum lut_width width;
    bool is_signed, signed_index, clamp, page, split;

    // For scale tables only.
    const char *atlas;
    uint64_t sizes; // Bit N - 1 for size N.
    double focal, diameter, vanish;
    enum lut_spacing spacing;
};

// A table on its way into an asset.
struct lut_draft {
    wb_lut_info info;
    int64_t *values;
    LIST(uint8_t) diameters;
};

bool lut_compile(const struct lut_options *options, enum wb_lut_function function,
                 enum target target, struct asset *asset, struct job *job);

// Each fills in the draft, whose function is set, and adds the asset's notes.
bool lut_draft_curve(const struct lut_options *given, struct lut_draft *draft, struct asset *asset,
                     struct job *job);
bool lut_draft_scale(const struct lut_options *given, struct lut_draft *draft, struct asset *asset,
                     struct job *job);

#endif
