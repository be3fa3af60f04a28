// Building an atlas and reading it back, for tests.
#ifndef ATLAS_ATLASES_H
#define ATLAS_ATLASES_H

#include "dump/atlas_dump.h"
#include "support/samples.h"
#include "support/test.h"

struct baked {
    struct asset asset;
    wb_atlas atlas;
};

// Runs `wirebake atlas ARGUMENTS -o atlas.bin`.
const struct baked *bake_atlas(const char *arguments);
// The frame for a pose in degrees, at a size that the atlas has.
const struct shown_frame *baked_frame(const struct baked *baked, double yaw, double pitch,
                                      double roll, unsigned size);
unsigned count_ink(const struct shown_frame *frame, uint8_t ink);
// The ink whose colour is nearest, which must be close.
uint8_t ink_like(const struct baked *baked, uint32_t color);
// A dart with a red lamp on one wing and, if `right_color` is not null, one of that on the other.
void write_lamps(const char *path, const char *right_color, double skew);

#endif
