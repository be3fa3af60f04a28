// Small pictures of a model from all round, as runs of pixels. raster/ cannot serve for this: it
// draws a whole mesh and keeps the nearest surface, where simplification redraws a few triangles at
// a time and needs the surfaces behind them too. Everything lies within about one unit of the
// origin.
#ifndef MESH_SIMPLIFY_VIEWS_H
#define MESH_SIMPLIFY_VIEWS_H

#include "mesh/mesh.h"

constexpr int VIEW_COUNT = 20;
constexpr int VIEW_GROUPS = VIEW_COUNT / 4;
constexpr int VIEW_SIDE = 48;

struct drawn_triangle {
    struct vec3 points[3];
    struct vec3 normal;
    uint32_t color;
    uint32_t id; // The caller's.
    bool two_sided;
    bool is_line; // From the first point to the second.
};

// Part of a row. The pixels of all the views are numbered on from one to the next.
struct span {
    uint32_t first, end;
    float depth, depth_step; // Away from the camera.
    float normal[3];         // On the side that shows.
    uint32_t color;
};

struct camera {
    struct mat3 axes; // To pixels and depth.
    struct vec3 offset;
    uint32_t first_pixel;
    bool mirrored;
};

struct views {
    struct arena *arena;
    struct camera cameras[VIEW_COUNT];
    uint32_t pixel_count;
    LIST(struct span) spans;
};

// With `mirrored` there are half as many views, each with a second camera that sees the model's
// image across x = 0.
struct views views_around(const struct mesh *mesh, bool mirrored, struct arena *arena);

enum cameras { PLAIN_CAMERAS = 1, MIRRORED_CAMERAS = 2, ALL_CAMERAS = 3 };
// Adds to `spans` what the cameras of a group see, or those of them in `cameras`.
void views_draw(struct views *views, const struct drawn_triangle *triangle, unsigned group,
                enum cameras cameras);
// The mesh's faces and lines. Returns how many there are.
size_t mesh_as_drawn(const struct mesh *mesh, struct arena *arena, struct drawn_triangle **drawn);

static inline float span_depth(const struct span *span, uint32_t pixel)
{
    return span->depth + (float)(pixel - span->first) * span->depth_step;
}

#endif
