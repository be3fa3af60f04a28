// The few colours that stand for a model, and the way from a lit sample to one of them.
#ifndef ATLAS_PALETTE_H
#define ATLAS_PALETTE_H

#include "atlas/atlas.h"
#include "atlas/views.h"
#include "raster/raster.h"

#define MAX_INKS 16 // Ink 0 is transparent.
#define MAX_PAINTS 24
#define LIGHT_LEVELS 32
#define MAX_VOTE 5

struct palette {
    uint32_t colors[MAX_INKS];
    unsigned ink_count;
    uint8_t votes[MAX_INKS]; // What a sample counts for: more for small marks, so that they last.
    uint8_t outline;         // An ink, or 0.
    double fullness;         // The share of its bounding circle that the model covers on average.

    // The model's own colours are first gathered into a few paints.
    uint8_t *material_paints;
    uint8_t *color_paints; // By BGR555 colour. Null unless colour varies within faces.
    uint8_t inks[MAX_PAINTS][LIGHT_LEVELS];
    float rise, facing, ambient; // A light level is a sum of these, weighted by a patch's own.
};

struct palette palette_choose(const struct raster_scene *scene, const struct motion *motion,
                              const struct atlas_options *options, unsigned ink_count,
                              struct arena *arena);

static inline unsigned palette_light(const struct palette *palette,
                                     const struct raster_patch *patch)
{
    const int level =
        (int)(palette->ambient + palette->rise * patch->rise + palette->facing * patch->facing);
    return level < 0 ? 0 : level < LIGHT_LEVELS ? (unsigned)level : LIGHT_LEVELS - 1;
}

#endif
