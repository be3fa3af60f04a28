// What a few sample views tell the planner about a model.
#ifndef ATLAS_PROBE_H
#define ATLAS_PROBE_H

#include "atlas/frames.h"

struct probe {
    double picture_bytes[WB_ATLAS_MAX_SIZE + 1]; // By size, on average, before any sharing.
    // Pixels changed by a radian of turn, over those changed by scaling by e. It is near 1 for a
    // ship, and small for a ball. Measured only when the sizes are open.
    double turn_weight;
};

// A `sizes` of 0 leaves them open.
struct probe probe_model(const struct studio *studio, struct sprite_format format,
                         const struct motion *motion, uint64_t sizes, unsigned threads);

#endif
