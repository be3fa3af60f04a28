// How a model should look from all round, and what it costs to look otherwise: in outline, depth,
// shading and colour. What cannot be seen does not count. A cost of 1 over all the pictures is
// about as bad as losing the whole model.
#ifndef MESH_SIMPLIFY_REFERENCE_H
#define MESH_SIMPLIFY_REFERENCE_H

#include "base/color.h"
#include "mesh/simplify/views.h"

#define EMPTY INFINITY // As a depth.

// What a pixel costs for being wrong in each way.
#define MISSING_COST 1.0F
#define THINNESS_COST 12.0F // Added for masts and struts, which say much with few pixels.
#define EXCESS_COST 1.5F
#define DEPTH_COST 0.6F // At DEPTH_RANGE or more.
#define DEPTH_RANGE 0.15F
#define SHADING_COST 0.2F // At right angles.
#define COLOR_COST 0.3F
#define COLOR_RANGE 40  // Colours this far apart are wholly different.
#define MOST_RARITY 8.0 // Marks in a rare colour weigh up to this much more.

// A region is all the pixels of about one colour. Once less than a share of it shows, the rest
// grows dearer, up to a cost that is multiplied by the square root of its part of the pictures.
enum { MOST_REGIONS = 32, REGION_RANGE = 24 };
#define REGION_SHARE 0.6
#define REGION_COST 0.5

struct region {
    uint32_t color, pixels;
    int32_t shown, change; // Pixels in the right colour, and what the trial adds to them.
    double cost;
};

struct look {
    float cost;
    bool right_color;
};

struct pixel {
    float depth, normal[3];
    uint32_t color, region;
    float empty_cost, color_cost;
};

struct reference {
    struct views views;
    struct pixel *pixels;
    uint32_t covered_count;
    struct region regions[MOST_REGIONS + 1]; // The last takes all other colours, and costs nothing.
    unsigned region_count;
};

struct reference reference_new(const struct mesh *mesh, bool mirrored, struct arena *arena);
// What it costs that only `shown` of the region's pixels have its colour.
double region_loss(const struct region *region, int32_t shown);
// What it would cost to show the mesh in the original's place.
double likeness_between(const struct mesh *original, const struct mesh *mesh);
// The same for its own image across x = 0.
bool looks_like_its_image(const struct mesh *mesh, double most_cost);

static inline struct look look_of(const struct pixel *wanted, const struct span *span, float depth)
{
    if (wanted->depth == EMPTY)
        return (struct look){EXCESS_COST};
    const float gap = fabsf(depth - wanted->depth);
    const float facing = span->normal[0] * wanted->normal[0] + span->normal[1] * wanted->normal[1] +
                         span->normal[2] * wanted->normal[2];
    const float cost = (gap < DEPTH_RANGE ? gap : DEPTH_RANGE) * (DEPTH_COST / DEPTH_RANGE) +
                       SHADING_COST * (1 - facing);
    if (span->color == wanted->color)
        return (struct look){cost, true};
    const uint32_t difference = color_difference(span->color, wanted->color);
    return (struct look){cost + wanted->color_cost *
                                    (float)(difference < COLOR_RANGE ? difference : COLOR_RANGE),
                         difference <= REGION_RANGE};
}

#endif
