// What can be seen of a model: its colours, gathered into a few paints, and how it is lit.
#ifndef ATLAS_PAINTS_H
#define ATLAS_PAINTS_H

#include "atlas/palette.h"

struct paints {
    struct vec3 tones[MAX_PAINTS];
    double areas[MAX_PAINTS]; // Shares of all that is seen.
    unsigned count;
    double light_areas[LIGHT_LEVELS];
};

// Also sets the palette's `fullness`, `material_paints` and `color_paints`.
struct paints paints_survey(const struct raster_scene *scene, const struct motion *motion,
                            struct palette *palette, struct arena *arena);

#endif
