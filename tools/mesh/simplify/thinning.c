#include "mesh/simplify/thinning.h"

#include "base/random.h"
#include "mesh/faces.h"
#include "mesh/ranking.h"
#include "mesh/repair/repair.h"
#include "mesh/simplify/decimate.h"

enum {
    DENSE_TRIANGLES = 100000,
    THINNED_TRIANGLES = 6000, // Or THINNED_PER_LINE for each line, if that is more.
    LEFTOVER_ELEMENTS = 2000, // Likewise.
    THINNED_PER_LINE = 8,
    SAMPLED_FACES = 128,
    FEW_PLANES = 16,
    MOST_LINES_PER_VERTEX = 8,
};
#define SAME_PLANE_COSINE 0.9999
#define SAME_PLANE_SINE 1e-3
#define FINEST_WELD 0.002
#define WELD_GROWTH 1.25
#define MOST_AREA 50 // Four times that of the bounding sphere.
#define COARSE_ERROR 0.015

static size_t thinned_size(size_t least, uint32_t max_lines)
{
    const size_t by_lines = (size_t)THINNED_PER_LINE * max_lines;
    return by_lines > least ? by_lines : least;
}

// A few planes, finely divided, come out exact when they are merged instead.
static bool has_few_planes(const struct mesh *mesh)
{
    struct vec3 points[FEW_PLANES + 1], normals[FEW_PLANES + 1];
    struct random random = {0};
    unsigned count = 0;
    for (unsigned i = 0; i < SAMPLED_FACES && count <= FEW_PLANES; i++) {
        const struct mesh_face *const face = &mesh->faces[random_below(&random, mesh->face_count)];
        const struct vec3 point = points[count] = face_point(mesh, face, 0);
        const struct vec3 normal = normals[count] = vec3_normalize(face_area_vector(mesh, face));
        unsigned same = 0;
        while (same < count &&
               !(fabs(vec3_dot(normals[same], normal)) > SAME_PLANE_COSINE &&
                 fabs(vec3_dot(normal, vec3_normalize(vec3_sub(points[same], point)))) <
                     SAME_PLANE_SINE))
            same++;
        count += same == count;
    }
    return count <= FEW_PLANES;
}

bool needs_thinning(const struct mesh *mesh, uint32_t max_lines)
{
    const size_t triangles = mesh_triangle_count(mesh);
    return max_lines > 0 && triangles > DENSE_TRIANGLES &&
           triangles > 4 * thinned_size(THINNED_TRIANGLES, max_lines) && !has_few_planes(mesh);
}

// The last resort, for faces that all reach across the model: a draw that favours the large.
static void keep_some_faces(struct mesh *mesh, size_t count, struct arena *arena)
{
    struct ranked *const faces = ARENA_NEW(arena, struct ranked, mesh->face_count);
    bool *const dropped = ARENA_NEW(arena, bool, mesh->face_count);
    struct random random = {0};
    for (uint32_t f = 0; f < mesh->face_count; f++)
        faces[f] = (struct ranked){random_between(&random, -1, 0) *
                                       vec3_length(face_area_vector(mesh, &mesh->faces[f])),
                                   f};
    ranked_sort(faces, mesh->face_count);
    for (size_t i = count; i < mesh->face_count; i++)
        dropped[faces[i].index] = true;
    mesh_drop_faces(mesh, dropped);
    mesh_drop_unused_positions(mesh);
}

double thin_mesh(struct mesh *mesh, uint32_t max_lines, struct arena *arena)
{
    const size_t most = thinned_size(THINNED_TRIANGLES, max_lines);
    const double cell_size = decimate_by_grid(mesh, most, arena);
    if (mesh_triangle_count(mesh) <= 2 * most || mesh->face_count <= most)
        return cell_size;
    keep_some_faces(mesh, most, arena);
    return mesh_diagonal(mesh) / 2; // Nothing bounds how far the faces that went were from these.
}

// meshoptimizer knows only triangles.
static void thin_lines(struct mesh *mesh, size_t most)
{
    double distance = FINEST_WELD;
    while (mesh->line_count > most ||
           mesh->line_count > (size_t)MOST_LINES_PER_VERTEX * mesh->position_count) {
        weld_vertices(mesh, distance);
        drop_needless_lines(mesh);
        drop_collapsed_corners(mesh);
        mesh_drop_unused_positions(mesh);
        distance *= WELD_GROWTH;
    }
}

void thin_leftovers(struct mesh *mesh, uint32_t max_lines, struct arena *arena)
{
    const size_t most = thinned_size(LEFTOVER_ELEMENTS, max_lines);
    thin_lines(mesh, most);
    decimate_by_edges(mesh, most, COARSE_ERROR, arena);
    double area = 0;
    for (uint32_t f = 0; f < mesh->face_count; f++)
        area += vec3_length(face_area_vector(mesh, &mesh->faces[f])) / 2;
    const double by_area = greater(max_lines, mesh->face_count / greater(area, 1) * MOST_AREA);
    const size_t affordable = (size_t)lesser(by_area, (double)most);
    if (mesh->face_count > 2 * affordable)
        decimate_by_grid(mesh, affordable, arena);
    if (mesh->face_count > 2 * affordable)
        keep_some_faces(mesh, affordable, arena);
}
