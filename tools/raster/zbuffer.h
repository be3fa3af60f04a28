// A square of samples, each of which keeps the number of the nearest triangle drawn over it.
#ifndef RASTER_ZBUFFER_H
#define RASTER_ZBUFFER_H

#include <stdint.h>

#include "base/arena.h"
#include "base/vec3.h"

#define ZBUFFER_MAX_SIDE 256

struct zbuffer {
    int side;
    int stride;       // From one row to the next.
    int32_t *samples; // Rows, top first. They start as 0.
    float *depths;    // Beside them: positive, and greater when nearer.
};

// `side` is a multiple of 4.
struct zbuffer zbuffer_new(int side, struct arena *arena);
// The corners, in either order, are samples right and down from the buffer's corner, and a depth.
void zbuffer_triangle(const struct zbuffer *zbuffer, const struct vec3 corners[3], uint32_t number);

static inline int32_t *zbuffer_row(const struct zbuffer *zbuffer, int y)
{
    return zbuffer->samples + (ptrdiff_t)y * zbuffer->stride;
}

#endif
