// From source units to whole numbers, without opening the hull.
#include "mesh/faces.h"
#include "mesh/repair/repair.h"
#include "model/facets.h"

// In stored units. Whole-number points that are not in line miss it by far more than this.
#define EXACTLY 1e-7
#define SAME_POINT 0.25
enum { MOST_ROUNDS = 4 };     // Splitting a badly bent face can make a flat triangle in its turn.
#define LEAST_FOLD_COSINE 0.9 // Bent polygons and rounding both leave folds inside a facet.

static struct vec3 stored_point(const struct shape *shape, struct vec3 source)
{
    const struct vec3 exact = vec3_scale(vec3_sub(source, shape->origin), shape->scale);
    return (struct vec3){round(exact.x), round(exact.y), round(exact.z)};
}

static bool fits(const struct shape *shape, const struct mesh *mesh, int32_t max_radius)
{
    for (uint32_t i = 0; i < mesh->position_count; i++)
        if (!(vec3_length(stored_point(shape, mesh->positions[i])) <= max_radius))
            return false;
    return true;
}

// Returns the furthest that a vertex moved, in stored units.
static double round_positions(const struct shape *shape, struct mesh *mesh)
{
    double worst = 0;
    for (uint32_t i = 0; i < mesh->position_count; i++) {
        const struct vec3 source = mesh->positions[i];
        const struct vec3 exact = vec3_scale(vec3_sub(source, shape->origin), shape->scale);
        mesh->positions[i] = stored_point(shape, source);
        worst = greater(worst, vec3_length(vec3_sub(mesh->positions[i], exact)));
    }
    return worst;
}

static bool is_no_quad(const struct mesh *mesh, const struct mesh_face *face, const void *)
{
    return face->corner_count > 4 ||
           !quad_is_convex(face_point(mesh, face, 0), face_point(mesh, face, 1),
                           face_point(mesh, face, 2), face_point(mesh, face, 3));
}

// Rounding merges vertices and flattens faces. Their neighbours close over them.
static void make_tris_and_quads(struct mesh *mesh, struct arena *arena)
{
    weld_vertices(mesh, SAME_POINT);
    drop_needless_lines(mesh);
    drop_collapsed_corners(mesh);
    for (unsigned round = 1;; round++) {
        mesh_split_faces(mesh, is_no_quad, nullptr, arena);
        drop_collapsed_corners(mesh);
        if (drop_slivers(mesh, EXACTLY, arena) == 0 || round == MOST_ROUNDS)
            break;
        close_t_junctions(mesh, EXACTLY, arena);
    }
    pair_triangles(mesh, LEAST_FOLD_COSINE, arena);
    mesh_drop_unused_positions(mesh);
}

void round_mesh(struct shape *shape, struct mesh *mesh, const struct shape_options *options,
                struct arena *arena)
{
    const struct sphere sphere = mesh_bounding_sphere(mesh, options->keep_origin);
    shape->origin = sphere.center;
    shape->scale = options->scale > 0 ? options->scale : options->max_radius / sphere.radius;
    if (!fits(shape, mesh, options->max_radius))
        shape->scale = (options->max_radius - LONGEST_ROUNDING) / sphere.radius;
    shape->rounding_error = round_positions(shape, mesh) / (sphere.radius * shape->scale);
    make_tris_and_quads(mesh, arena);
}

uint32_t count_stored_lines(const struct mesh *mesh, const struct shape_options *options)
{
    struct arena scratch = {0};
    struct mesh copy = mesh_copy(mesh, &scratch);
    struct shape shape;
    round_mesh(&shape, &copy, options, &scratch);
    tabulate_shape(&shape, &copy, &scratch);
    arena_free(&scratch);
    return shape.line_count;
}
