#include "mesh/simplify/buried.h"

#include <string.h>

#include "mesh/faces.h"
#include "mesh/sets.h"

enum {
    // Each triangle of a part gets one ray, and a share of these until one gets away.
    RAYS_FOR_PARTS = 30000,
    MOST_RAYS_PER_TRIANGLE = 32,
};

// From either side, if the face has two.
static bool shows(const struct mesh *mesh, const struct surface *surface,
                  const struct surface_triangle *triangle, unsigned rays, struct random *random)
{
    for (unsigned i = 0; i < rays; i++) {
        const struct vec3 point = surface_random_point(triangle, random);
        if (surface_shows(surface, point, triangle->normal, 1, random) ||
            (mesh->faces[triangle->face].two_sided &&
             surface_shows(surface, point, vec3_scale(triangle->normal, -1), 1, random)))
            return true;
    }
    return false;
}

static void mark_inner_parts(const struct mesh *mesh, const struct surface *surface, bool *dropped,
                             struct arena *scratch)
{
    uint32_t *const parts = sets_new(scratch, mesh->position_count);
    bool *const seen = ARENA_NEW(scratch, bool, mesh->position_count);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        for (uint32_t i = 1; i < mesh->faces[f].corner_count; i++)
            sets_join(parts, face_vertex(mesh, &mesh->faces[f], 0),
                      face_vertex(mesh, &mesh->faces[f], i));
    struct random random = {0};
    for (uint32_t t = 0; t < surface->count; t++) {
        const unsigned rays =
            (unsigned)lesser(1 + (double)RAYS_FOR_PARTS / surface->count, MOST_RAYS_PER_TRIANGLE);
        const struct surface_triangle *const triangle = &surface->triangles[t];
        const uint32_t part = sets_find(parts, face_vertex(mesh, &mesh->faces[triangle->face], 0));
        seen[part] = seen[part] || shows(mesh, surface, triangle, rays, &random);
    }
    for (uint32_t f = 0; f < mesh->face_count; f++)
        dropped[f] = !seen[sets_find(parts, face_vertex(mesh, &mesh->faces[f], 0))];
}

void drop_buried_parts(struct mesh *mesh, const struct surface *surface)
{
    struct arena scratch = {0};
    bool *const dropped = ARENA_NEW(&scratch, bool, mesh->face_count);
    mark_inner_parts(mesh, surface, dropped, &scratch);
    // In a dense enough tangle every ray counts as blocked.
    if (memchr(dropped, false, mesh->face_count)) {
        mesh_drop_faces(mesh, dropped);
        mesh_drop_unused_positions(mesh);
    }
    arena_free(&scratch);
}
