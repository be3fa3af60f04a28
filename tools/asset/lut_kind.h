// What other parts need to know of a validated lookup table.
#ifndef ASSET_LUT_KIND_H
#define ASSET_LUT_KIND_H

#include "asset/asset.h"
#include "wb_lut.h"

// The keys of its notes.
#define LUT_NOTE_FORMULA "entry i"
#define LUT_NOTE_ERROR "worst error"
#define LUT_NOTE_CLAMPED "clamped"

extern const char *const lut_function_names[]; // By enum wb_lut_function. Ends with null.

wb_lut lut_open(const struct asset *asset);

#endif
