// A shape as one-sided triangles and the lines that they may hide, with what holds from every eye.
#ifndef MODEL_OCCLUDERS_H
#define MODEL_OCCLUDERS_H

#include "model/shape.h"

// A line may be this many stored units behind a face, through rounding, and still lie on it.
#define ROUNDING_SLACK 0.9F

#define SET_BITS 64

typedef float lanes __attribute__((vector_size(16), aligned(4)));
typedef int32_t lane_flags __attribute__((vector_size(16), aligned(4)));

// It hides things from an eye that is above its plane. A sheet has one for each side.
struct occluder {
    uint32_t vertices[3];
    lanes plane;            // The normal, and minus the offset.
    const uint64_t *behind; // A set with every line that reaches behind the plane, or more.
};

struct target_line {
    uint32_t index; // In the shape.
    uint32_t ends[2];
    // On a solid, it is hidden unless `needed` of the two triangles beside it face the eye.
    uint32_t beside[2], needed;
};

struct occluders {
    double radius;
    lanes *points;              // Each vertex's x, y, z and 1.
    struct occluder *triangles; // The largest first, as they leave the others least to do.
    struct target_line *lines;  // Neighbours in space are near each other.
    uint32_t point_count, triangle_count, line_count;

    // A set of lines has a bit for each in `words` words, and then a bit for each of those.
    uint32_t words, set_words;
};

const struct occluders *occluders_of(const struct shape *shape, struct arena *arena);

static inline float height_above(lanes plane, lanes point)
{
    const lanes products = plane * point;
    return (products[0] + products[2]) + (products[1] + products[3]);
}

#endif
