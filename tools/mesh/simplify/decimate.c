#include "mesh/simplify/decimate.h"

#include <meshoptimizer.h>
#include <pthread.h>
#include <stdlib.h>

#include "mesh/box_tree.h"
#include "mesh/edges.h"
#include "mesh/faces.h"

enum { FOLD_PASSES = 3 };

struct float_point {
    float x, y, z;
};

// The library's own allocator would throw a C++ exception.
static void *allocate(size_t size)
{
    void *const memory = malloc(size + 1);
    if (!memory)
        arena_out_of_memory();
    return memory;
}

static void set_allocator(void)
{
    meshopt_setAllocator(allocate, free);
}

// Centred first, since a model far from its origin would lose its detail in single precision.
static struct float_point *prepare_points(const struct mesh *mesh, struct arena *arena,
                                          double *unit)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_allocator);
    const struct box box = box_around(mesh->positions, mesh->position_count);
    const struct vec3 size = vec3_sub(box.high, box.low);
    *unit = greater(greater(size.x, size.y), size.z);
    const double scale = *unit > 0 && *unit < INFINITY ? 1 / *unit : 0;
    struct float_point *const points = ARENA_NEW(arena, struct float_point, mesh->position_count);
    for (uint32_t i = 0; scale > 0 && scale < INFINITY && i < mesh->position_count; i++) {
        const struct vec3 point = vec3_scale(vec3_sub(mesh->positions[i], box.low), scale);
        points[i] = (struct float_point){(float)point.x, (float)point.y, (float)point.z};
    }
    return points;
}

static const uint32_t *triangle_indices(const struct mesh *mesh, struct arena *arena)
{
    if (mesh_triangle_count(mesh) == mesh->face_count)
        return mesh->corners;
    struct mesh_triangle *triangles;
    const size_t count = mesh_triangulate(mesh, arena, &triangles);
    uint32_t *const indices = ARENA_NEW(arena, uint32_t, 3 * count);
    for (size_t i = 0; i < 3 * count; i++)
        indices[i] = mesh->corners[triangles[i / 3].corners[i % 3]];
    arena_release(arena, triangles);
    return indices;
}

// A triangle takes the colour that most of its vertices had, as a material of its own.
static void rebuild_from_grid(struct mesh *mesh, const uint32_t *indices, uint32_t count,
                              struct arena *arena)
{
    uint32_t *const face_at = ARENA_NEW(arena, uint32_t, mesh->position_count);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        for (uint32_t i = 0; i < mesh->faces[f].corner_count; i++)
            face_at[face_vertex(mesh, &mesh->faces[f], i)] = f;
    struct mesh_face *const faces = ARENA_NEW(arena, struct mesh_face, count);
    struct mesh_material *const materials =
        ARENA_NEW(arena, struct mesh_material, (size_t)mesh->material_count + count);
    memcpy(materials, mesh->materials, mesh->material_count * sizeof *materials);
    for (uint32_t t = 0; t < count; t++) {
        uint32_t colors[3];
        for (unsigned i = 0; i < 3; i++)
            colors[i] = mesh_face_color(mesh, &mesh->faces[face_at[indices[3 * t + i]]]);
        materials[mesh->material_count + t].color = colors[colors[1] == colors[2]];
        faces[t] = (struct mesh_face){3 * t, 3, mesh->material_count + t,
                                      mesh->faces[face_at[indices[3 * t]]].two_sided};
    }
    arena_release(arena, face_at);
    mesh->corners = arena_copy(arena, indices, 3 * (size_t)count, sizeof *indices);
    mesh->paint = nullptr;
    mesh->faces = faces;
    mesh->materials = materials;
    mesh->corner_count = 3 * count;
    mesh->face_count = count;
    mesh->material_count += count;
    mesh_drop_unused_positions(mesh);
}

static int32_t direction_of(const struct mesh *mesh, const struct edges *edges, uint32_t side)
{
    return mesh->corners[side] == edges->items[edges->sides[side].edge].ends[0] ? 1 : -1;
}

// Where the surface folds into three layers, the library drops the repeat and leaves a pair back to
// back. The hull is closed again once the inner of the two has gone as well.
static void flatten_folds(struct mesh *mesh, struct arena *scratch)
{
    const struct edges edges = mesh_edges(mesh, scratch);
    const uint32_t *const backs = edges_find_backs(&edges, mesh, scratch);
    bool *const dropped = ARENA_NEW(scratch, bool, mesh->face_count);
    for (unsigned pass = 0; pass < FOLD_PASSES; pass++) {
        for (uint32_t f = 0; f < mesh->face_count; f++) {
            if (backs[f] == NO_INDEX || dropped[f] || dropped[backs[f]])
                continue;
            int32_t surplus = 0;
            for (uint32_t side = 3 * f; side < 3 * f + 3; side++)
                surplus +=
                    direction_of(mesh, &edges, side) * edges.items[edges.sides[side].edge].balance;
            dropped[f] = surplus >= 2;
            for (uint32_t side = 3 * f; dropped[f] && side < 3 * f + 3; side++)
                edges.items[edges.sides[side].edge].balance -= direction_of(mesh, &edges, side);
        }
    }
    mesh_drop_faces(mesh, dropped);
}

double decimate_by_grid(struct mesh *mesh, size_t triangles, struct arena *arena)
{
    struct arena scratch = {0};
    mesh_drop_unused_positions(mesh);
    const size_t index_count = 3 * mesh_triangle_count(mesh);
    double unit;
    const struct float_point *const points = prepare_points(mesh, &scratch, &unit);
    uint32_t *const indices = ARENA_NEW(&scratch, uint32_t, index_count);
    float error = 0;
    const size_t kept =
        meshopt_simplifySloppy(indices, triangle_indices(mesh, &scratch), index_count, &points->x,
                               mesh->position_count, sizeof *points, 3 * triangles, 1, &error);
    if (kept > 0) {
        rebuild_from_grid(mesh, indices, (uint32_t)(kept / 3), arena);
        flatten_folds(mesh, &scratch);
    }
    arena_free(&scratch);
    return kept > 0 ? error * unit : 0;
}

// The library keeps a border wherever two vertices share a position, so each vertex is given to it
// once for each colour round it.
void decimate_by_edges(struct mesh *mesh, size_t triangles, double most_error, struct arena *arena)
{
    mesh_split_faces(mesh, nullptr, nullptr, arena);
    if (mesh->face_count <= triangles)
        return;
    struct arena scratch = {0};
    const uint32_t count = mesh->corner_count;
    double unit;
    const struct float_point *const points = prepare_points(mesh, &scratch, &unit);
    const struct mesh old = mesh_copy(mesh, &scratch);
    struct float_point *const copies = ARENA_NEW(&scratch, struct float_point, count);
    uint32_t *const corner_of_copy = ARENA_NEW(&scratch, uint32_t, count);
    struct key_map copy_of = key_map_new(&scratch, count);
    uint32_t copy_count = 0;
    for (uint32_t c = 0; c < count; c++) {
        const uint64_t color = old.materials[old.faces[c / 3].material].color;
        const uint64_t key = (color << 1 | old.faces[c / 3].two_sided) << 32 | old.corners[c];
        mesh->corners[c] = key_map_intern(&copy_of, key, copy_count);
        if (mesh->corners[c] == copy_count) {
            copies[copy_count] = points[old.corners[c]];
            corner_of_copy[copy_count++] = c;
        }
    }
    mesh->corner_count =
        (uint32_t)meshopt_simplify(mesh->corners, mesh->corners, count, &copies->x, copy_count,
                                   sizeof *copies, 3 * triangles, (float)most_error, 0, nullptr);
    mesh->face_count = mesh->corner_count / 3;
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        mesh->faces[f] = old.faces[corner_of_copy[mesh->corners[3 * f]] / 3];
        mesh->faces[f].first_corner = 3 * f;
    }
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        mesh->corners[c] = old.corners[corner_of_copy[mesh->corners[c]]];
    if (mesh->face_count == 0)
        *mesh = mesh_copy(&old, arena);
    mesh_drop_unused_positions(mesh);
    arena_free(&scratch);
}
