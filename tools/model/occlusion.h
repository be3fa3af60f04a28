// Which parts of a shape's lines an eye truly sees. Each line is cut against the shadow that each
// triangle casts from the eye, so nothing depends on a resolution.
#ifndef MODEL_OCCLUSION_H
#define MODEL_OCCLUSION_H

#include "model/occluders.h"

#define SIGHT_PARTS 32 // A sight has a bit for the middle of each such part of a line.

struct observer; // One thread's working memory.

struct observer *observer_new(const struct occluders *occluders, struct arena *arena);

// The eye is at least two radii from the origin. Fills in the sight of every `step`th line, and
// returns how many triangles it had to try.
uint64_t observe(struct observer *observer, struct vec3 eye, uint32_t step, uint32_t *sights);

#endif
