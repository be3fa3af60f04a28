// Facets grow from the largest face outwards. Each new face is held against the plane of the whole
// facet, not of its neighbour, so that a finely divided curve never passes for flat.
#include "model/facets.h"

#include "base/color.h"
#include "mesh/faces.h"
#include "mesh/ranking.h"

#define ROUGHLY_PARALLEL 0.95 // A cosine.

// Colours whose channels differ by no more than these are one.
enum { SAME_COLOR = 2, SAME_PAINT = 12 };

struct face_facts {
    struct vec3 area_vector, normal;
    uint32_t color;
    bool thin; // Too narrow for its normal to mean anything.
};

struct grower {
    struct mesh *mesh;
    double tolerance;
    struct face_facts *facts;
    struct edges edges;
    uint32_t *twins, *facet_of, *queue;
};

// Sums weighted by area.
struct facet {
    struct vec3 area_vector, center;
    double area;
};

static bool may_be_coplanar(const void *context, uint32_t face, uint32_t other)
{
    const struct face_facts *const facts = context;
    return facts[face].thin || facts[other].thin ||
           vec3_dot(facts[face].normal, facts[other].normal) > ROUGHLY_PARALLEL;
}

static bool lies_in_plane(const struct grower *grower, const struct facet *facet, uint32_t index)
{
    const struct mesh_face *const face = &grower->mesh->faces[index];
    const struct vec3 normal = vec3_normalize(facet->area_vector);
    const struct vec3 center = vec3_scale(facet->center, 1 / facet->area);
    for (uint32_t i = 0; i < face->corner_count; i++)
        if (distance_to_plane(face_point(grower->mesh, face, i), center, normal) >
            grower->tolerance)
            return false;
    return grower->facts[index].thin ||
           vec3_dot(normal, grower->facts[index].normal) > ROUGHLY_PARALLEL;
}

static void add_face(const struct grower *grower, struct facet *facet, uint32_t index)
{
    const struct mesh_face *const face = &grower->mesh->faces[index];
    const struct face_facts *const facts = &grower->facts[index];
    const double area = vec3_length(facts->area_vector);
    for (uint32_t i = 0; i < face->corner_count; i++)
        facet->center = vec3_add(facet->center, vec3_scale(face_point(grower->mesh, face, i),
                                                           area / face->corner_count));
    facet->area_vector = vec3_add(facet->area_vector, facts->area_vector);
    facet->area += area;
}

static void grow_facet(struct grower *grower, uint32_t seed, uint32_t name)
{
    const uint32_t same = grower->mesh->paint ? SAME_PAINT : SAME_COLOR;
    struct facet facet = {0};
    uint32_t count = 0;
    grower->facet_of[grower->queue[count++] = seed] = name;
    add_face(grower, &facet, seed);
    if (!grower->twins || facet.area == 0 || !lies_in_plane(grower, &facet, seed))
        return;
    for (uint32_t done = 0; done < count; done++) {
        const struct mesh_face *const face = &grower->mesh->faces[grower->queue[done]];
        const uint32_t end = face->first_corner + face->corner_count;
        for (uint32_t corner = face->first_corner; corner < end; corner++) {
            if (grower->twins[corner] == NO_INDEX)
                continue;
            const uint32_t other = grower->edges.sides[grower->twins[corner]].face;
            if (grower->facet_of[other] == NO_INDEX && lies_in_plane(grower, &facet, other) &&
                color_difference(grower->facts[seed].color, grower->facts[other].color) <= same) {
                grower->facet_of[grower->queue[count++] = other] = name;
                add_face(grower, &facet, other);
            }
        }
    }
}

static struct face_facts study_face(const struct mesh *mesh, const struct mesh_face *face,
                                    double tolerance)
{
    const struct vec3 area_vector = face_area_vector(mesh, face);
    return (struct face_facts){area_vector, vec3_normalize(area_vector),
                               mesh_face_color(mesh, face), face_width(mesh, face) < tolerance};
}

void find_facets(struct mesh *mesh, double tolerance, bool keep_edges, struct arena *arena)
{
    struct arena scratch = {0};
    const uint32_t count = mesh->face_count;
    struct grower grower = {mesh, tolerance, ARENA_NEW(&scratch, struct face_facts, count),
                            .facet_of = indices_new(&scratch, count),
                            .queue = ARENA_NEW(&scratch, uint32_t, count)};
    struct ranked *const seeds = ARENA_NEW(&scratch, struct ranked, count);
    for (uint32_t f = 0; f < count; f++) {
        grower.facts[f] = study_face(mesh, &mesh->faces[f], tolerance);
        seeds[f] = (struct ranked){-vec3_length(grower.facts[f].area_vector), f};
    }
    ranked_sort(seeds, count);
    if (!keep_edges) {
        grower.edges = mesh_edges(mesh, &scratch);
        grower.twins =
            edges_find_twins(&grower.edges, mesh, may_be_coplanar, grower.facts, &scratch);
    }
    struct mesh_material *const facets =
        ARENA_NEW(arena, struct mesh_material, (size_t)count + mesh->line_count);
    uint32_t facet_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (grower.facet_of[seeds[i].index] == NO_INDEX) {
            grow_facet(&grower, seeds[i].index, facet_count);
            facets[facet_count++].color = grower.facts[seeds[i].index].color;
        }
    }
    for (uint32_t f = 0; f < count; f++)
        mesh->faces[f].material = grower.facet_of[f];
    for (uint32_t i = 0; i < mesh->line_count; i++) {
        facets[facet_count].color = mesh->materials[mesh->lines[i].material].color;
        mesh->lines[i].material = facet_count++;
    }
    mesh->materials = facets;
    mesh->material_count = facet_count;
    mesh->paint = nullptr;
    arena_free(&scratch);
}

void drop_repeated_facets(struct mesh *mesh)
{
    struct arena scratch = {0};
    // Digests of directed sides, in which the inner ones cancel.
    uint64_t *const borders = ARENA_NEW(&scratch, uint64_t, mesh->material_count);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        borders[mesh->faces[f].material] += face_border_digest(mesh, &mesh->faces[f]);
    struct key_map first_facets = key_map_new(&scratch, mesh->material_count);
    bool *const repeated = ARENA_NEW(&scratch, bool, mesh->face_count);
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        const uint32_t facet = mesh->faces[f].material;
        const uint64_t key = borders[facet] + mesh->materials[facet].color;
        repeated[f] = borders[facet] != 0 && key_map_intern(&first_facets, key, facet) != facet;
    }
    if (mesh_drop_faces(mesh, repeated) > 0)
        mesh_drop_unused_positions(mesh);
    arena_free(&scratch);
}

static bool share_a_facet(const void *context, uint32_t face, uint32_t other)
{
    const struct mesh_face *const faces = context;
    return faces[face].material == faces[other].material;
}

uint32_t *find_facet_twins(const struct edges *edges, const struct mesh *mesh, struct arena *arena)
{
    return edges_find_twins(edges, mesh, share_a_facet, mesh->faces, arena);
}

bool edge_is_line(const struct edges *edges, uint32_t edge, const uint32_t *twins)
{
    uint32_t side = edges->items[edge].first_side;
    while (side != NO_INDEX && twins[side] != NO_INDEX)
        side = edges->sides[side].next_side;
    return side != NO_INDEX;
}
