// Measuring the faces of a mesh, and replacing them with others.
#ifndef MESH_FACES_H
#define MESH_FACES_H

#include "mesh/mesh.h"

// Positions closer than this share of the bounding box's diagonal are one.
#define WELD_TOLERANCE 5e-5
double mesh_diagonal(const struct mesh *mesh);

static inline size_t mesh_triangle_count(const struct mesh *mesh)
{
    return mesh->corner_count - 2 * (size_t)mesh->face_count;
}

static inline double squared_distance(struct vec3 a, struct vec3 b)
{
    return vec3_dot(vec3_sub(a, b), vec3_sub(a, b));
}

static inline double distance_to_plane(struct vec3 point, struct vec3 on_plane, struct vec3 normal)
{
    return fabs(vec3_dot(normal, vec3_sub(point, on_plane)));
}

// Corner numbers may wrap round once.
static inline uint32_t face_vertex(const struct mesh *mesh, const struct mesh_face *face,
                                   uint32_t corner)
{
    return mesh->corners[face->first_corner +
                         (corner < face->corner_count ? corner : corner - face->corner_count)];
}

static inline struct vec3 face_point(const struct mesh *mesh, const struct mesh_face *face,
                                     uint32_t corner)
{
    return mesh->positions[face_vertex(mesh, face, corner)];
}

// Area vectors point along the normal, and are as long as twice the area.
static inline struct vec3 triangle_area_vector(struct vec3 a, struct vec3 b, struct vec3 c)
{
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
}

struct vec3 face_area_vector(const struct mesh *mesh, const struct mesh_face *face);
// Roughly how wide the face is at its narrowest: for a triangle, its least height.
double face_width(const struct mesh *mesh, const struct mesh_face *face);
// Summed over faces, sides that run against each other cancel, and a closed surface gives 0.
uint64_t face_border_digest(const struct mesh *mesh, const struct mesh_face *face);
// Whether every corner turns the same way, and none is straight.
bool quad_is_convex(struct vec3 a, struct vec3 b, struct vec3 c, struct vec3 d);
double distance_to_segment(struct vec3 point, struct vec3 start, struct vec3 end);
void face_reverse(struct mesh *mesh, const struct mesh_face *face);
// Writes the face's corner_count - 2 triangles, which keep its winding.
void face_triangulate(const struct mesh *mesh, uint32_t index, struct mesh_triangle *triangles);

// New faces for a mesh, which stays readable until face_writer_finish().
struct face_writer {
    struct mesh *mesh;
    struct arena *arena; // The one that the mesh lives in.
    LIST(struct mesh_face) faces;
    LIST(uint32_t) corners;
    LIST(struct corner_paint) paint;
    LIST(struct vec3) new_points;
    uint32_t first_corner; // Of the face being written.
};

// Adds a corner at `vertex`, painted like a point `share` of the way between two old corners.
void face_writer_add_between(struct face_writer *writer, uint32_t vertex, uint32_t from,
                             uint32_t to, double share);
void face_writer_add(struct face_writer *writer, uint32_t old_corner);
// For a mesh without paint: adds a corner at a position of its own.
void face_writer_add_point(struct face_writer *writer, struct vec3 point);
// Ends a face with the material of `like`. One with under three corners is dropped.
void face_writer_close(struct face_writer *writer, const struct mesh_face *like);
void face_writer_copy(struct face_writer *writer, const struct mesh_face *face);
void face_writer_finish(struct face_writer *writer);

void mesh_reserve_positions(struct mesh *mesh, size_t more, struct arena *arena);

// These work in place. Each leaves the faces' corners in order and without gaps.
uint32_t mesh_drop_faces(struct mesh *mesh, const bool *dropped);
void mesh_drop_unused_positions(struct mesh *mesh);
void mesh_rename_vertices(struct mesh *mesh, const uint32_t *renamed);

// The copy shares the materials.
struct mesh mesh_copy(const struct mesh *mesh, struct arena *arena);

// Replaces with triangles each face for which `wanted` holds, or all when it is null.
typedef bool face_test(const struct mesh *mesh, const struct mesh_face *face, const void *context);
void mesh_split_faces(struct mesh *mesh, face_test *wanted, const void *context,
                      struct arena *arena);

#endif
