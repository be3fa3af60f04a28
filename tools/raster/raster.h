// Draws a mesh in parallel projection, as the number of the nearest triangle at each sample.
// Edges are decided in integers and depth by single operations, so every build agrees.
#ifndef RASTER_RASTER_H
#define RASTER_RASTER_H

#include "mesh/mesh.h"
#include "raster/lanes.h"
#include "raster/zbuffer.h"

struct float3 {
    float x, y, z;
};

static inline struct float3 float3_of(struct vec3 a)
{
    return (struct float3){(float)a.x, (float)a.y, (float)a.z};
}

struct normal_batch {
    float_lanes x, y, z;
    int_lanes two_sided;
};

struct raster_triangle {
    uint32_t points[3];
    uint32_t material;
    struct float3 normal;
    float offset; // Of its plane, along the normal.
};

// A mesh made ready, inside the unit sphere, which must hold all of it. Threads share it.
struct raster_scene {
    const struct mesh *mesh;
    struct float3 *points;
    uint32_t point_count;
    uint32_t *point_of; // By the mesh's positions.
    struct raster_triangle *triangles;
    struct mesh_triangle *sources; // Beside `triangles`.
    struct normal_batch *normals;  // The same triangles' normals, by fours.
    size_t triangle_count;
};

// A triangle or line that the last drawing may show.
struct raster_patch {
    uint32_t triangle; // RASTER_LINE for a line.
    uint32_t material;
    float rise, facing; // The y and z, in the camera's space, of the normal on the side shown.
};
#define RASTER_LINE UINT32_MAX

// One thread's drawing. The unit sphere just fills the buffer.
struct raster {
    const struct raster_scene *scene;
    struct zbuffer zbuffer;       // Of indices in `patches`, where 0 is nothing.
    int left, top, right, bottom; // All that was drawn lies from the first two up to the others.
    struct raster_patch *patches;
    uint32_t patch_count;
    struct raster_point *points;
};

// A very dense or layered mesh loses the detail that a buffer of that side could not show.
struct raster_scene raster_scene_new(const struct mesh *mesh, struct sphere sphere, int side,
                                     struct arena *arena);
size_t raster_most_patches(const struct raster_scene *scene);
// `side` is a multiple of 8.
struct raster raster_new(const struct raster_scene *scene, int side, struct arena *arena);
// Replaces the picture. Loose lines are drawn `line_width` samples wide.
void raster_draw(struct raster *raster, const struct mat3 *pose, float line_width);
// Adds the edges of the triangles, for a flat model that is seen exactly edge on.
void raster_add_edges(struct raster *raster, float line_width);
// The mesh's own colour at a sample that is not empty.
uint32_t raster_color_at(const struct raster *raster, int x, int y);

#endif
