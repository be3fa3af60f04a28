// Directions spread evenly over the octant where x, y and z are all positive, and the selector's
// table of which is nearest. Changing signs gives the rest of the sphere.
#ifndef ATLAS_OCTANT_H
#define ATLAS_OCTANT_H

#include <stdint.h>

#include "base/arena.h"
#include "base/vec3.h"

#define OCTANT_MAX_POINTS 256

struct octant {
    struct vec3 points[OCTANT_MAX_POINTS]; // The first is +Z.
    unsigned count;
};

// Rings about +Z, down to the equator, which gets `extra` points on top of `count`. With
// `on_planes`, each ring ends on x = 0 and y = 0, so that level views are exact.
void octant_spread(struct octant *octant, unsigned count, unsigned extra, bool on_planes);
// Evens out the points, keeping those that lie on a plane in it, and returns the `cells` table.
uint8_t *octant_settle(struct octant *octant, struct arena *arena);

#endif
