#include "mesh/simplify/sketch.h"

#include "mesh/edges.h"
#include "mesh/faces.h"

enum { LARGEST_MERGE = 40 };
#define LEAST_AREA_SHARE 0.01
#define BORDER_WIDTH 0.03 // Rims, colour borders and loose lines weigh as strips this wide.

static void link_element(struct sketch *sketch, uint32_t id)
{
    const struct element *const element = &sketch->elements[id];
    for (unsigned i = 0; i < 3U - element->is_line; i++)
        LIST_PUSH(sketch->arena, &sketch->vertices[element->vertices[i]].elements, id);
    sketch->live_count++;
    sketch->area += element->area;
}

static void unlink_element(struct sketch *sketch, uint32_t id)
{
    struct element *const element = &sketch->elements[id];
    for (unsigned i = 0; i < 3U - element->is_line; i++) {
        struct sketch_vertex *const vertex = &sketch->vertices[element->vertices[i]];
        size_t at = 0;
        while (vertex->elements.items[at] != id)
            at++;
        vertex->elements.items[at] = vertex->elements.items[--vertex->elements.count];
    }
    element->removed = true;
    sketch->live_count--;
    sketch->area -= element->area;
}

static bool share_a_color(const void *context, uint32_t face, uint32_t other)
{
    const struct mesh *const mesh = context;
    return mesh->materials[mesh->faces[face].material].color ==
           mesh->materials[mesh->faces[other].material].color;
}

static void add_face_quadrics(struct sketch *sketch, const struct mesh *mesh)
{
    struct arena scratch = {0};
    const struct edges edges = mesh_edges(mesh, &scratch);
    const uint32_t *const twins = edges_find_twins(&edges, mesh, share_a_color, mesh, &scratch);
    for (uint32_t side = 0; side < mesh->corner_count; side++) {
        const struct element *const element = &sketch->elements[edges.sides[side].face];
        struct sketch_vertex *const from = &sketch->vertices[mesh->corners[side]];
        struct sketch_vertex *const to = &sketch->vertices[mesh->corners[edges.sides[side].next]];
        quadric_add_plane(&from->quadric, element->normal, from->point, element->area / 3);
        if (twins[side] != NO_INDEX ||
            (sketch_on_seam(sketch, from->point) && sketch_on_seam(sketch, to->point)))
            continue;
        const struct vec3 across = vec3_cross(vec3_sub(to->point, from->point), element->normal);
        const double weight = BORDER_WIDTH * vec3_length(across) / 2;
        quadric_add_plane(&from->quadric, vec3_normalize(across), from->point, weight);
        quadric_add_plane(&to->quadric, vec3_normalize(across), from->point, weight);
    }
    arena_free(&scratch);
}

static void add_line_quadrics(struct sketch *sketch, const struct mesh_line *line)
{
    const struct vec3 step =
        vec3_sub(sketch->vertices[line->ends[1]].point, sketch->vertices[line->ends[0]].point);
    const double weight = BORDER_WIDTH * vec3_length(step);
    for (unsigned end = 0; end < 2; end++) {
        struct sketch_vertex *const vertex = &sketch->vertices[line->ends[end]];
        if (vertex->elements.count == 1)
            quadric_add_point(&vertex->quadric, vertex->point, weight);
        else
            quadric_add_line(&vertex->quadric, vec3_normalize(step), vertex->point, weight);
    }
}

static struct redrawing planned_redrawing(const struct sketch *sketch)
{
    return (struct redrawing){sketch->removed.items, sketch->drawn.items, sketch->removed.count,
                              sketch->drawn.count};
}

struct sketch sketch_new(const struct mesh *mesh, const struct mesh *reference, bool mirrored,
                         struct arena *arena)
{
    const uint32_t count = mesh->face_count + mesh->line_count;
    struct sketch sketch = {.arena = arena,
                            .materials = mesh->materials,
                            .material_count = mesh->material_count,
                            .mirrored = mirrored,
                            .bounds = box_around(mesh->positions, mesh->position_count),
                            .likeness = likeness_new(reference, mirrored, count, arena),
                            .vertices =
                                ARENA_NEW(arena, struct sketch_vertex, mesh->position_count),
                            .elements = ARENA_NEW(arena, struct element, count),
                            .vertex_count = mesh->position_count,
                            .element_count = count,
                            .largest_merge = LARGEST_MERGE};
    for (uint32_t v = 0; v < mesh->position_count; v++)
        sketch.vertices[v].point = mesh->positions[v];
    for (uint32_t id = 0; id < count; id++) {
        struct element element;
        if (id < mesh->face_count) {
            const uint32_t *const corners = &mesh->corners[mesh->faces[id].first_corner];
            element = (struct element){{corners[0], corners[1], corners[2]},
                                       .material = mesh->faces[id].material,
                                       .two_sided = mesh->faces[id].two_sided};
        } else {
            const struct mesh_line *const line = &mesh->lines[id - mesh->face_count];
            element = (struct element){{line->ends[0], line->ends[1], line->ends[1]},
                                       .material = line->material,
                                       .is_line = true};
        }
        sketch_plan_element(&sketch, &(struct move){0}, element, id);
        sketch.elements[id] = sketch.added.items[id];
        link_element(&sketch, id);
    }
    sketch.least_area = lesser(sketch.area, 1) * LEAST_AREA_SHARE;
    const struct redrawing everything = planned_redrawing(&sketch);
    likeness_apply(sketch.likeness, &everything);
    add_face_quadrics(&sketch, mesh);
    for (uint32_t i = 0; i < mesh->line_count; i++)
        add_line_quadrics(&sketch, &mesh->lines[i]);
    return sketch;
}

struct mesh sketch_to_mesh(const struct sketch *sketch, struct arena *arena)
{
    struct mesh mesh = {.positions = ARENA_NEW(arena, struct vec3, sketch->vertex_count),
                        .corners = ARENA_NEW(arena, uint32_t, 3 * (size_t)sketch->live_count),
                        .faces = ARENA_NEW(arena, struct mesh_face, sketch->live_count),
                        .lines = ARENA_NEW(arena, struct mesh_line, sketch->live_count),
                        .materials = arena_copy(arena, sketch->materials, sketch->material_count,
                                                sizeof(struct mesh_material)),
                        .position_count = sketch->vertex_count,
                        .material_count = sketch->material_count};
    for (uint32_t v = 0; v < sketch->vertex_count; v++)
        mesh.positions[v] = sketch->vertices[v].point;
    for (uint32_t id = 0; id < sketch->element_count; id++) {
        const struct element *const element = &sketch->elements[id];
        if (element->removed)
            continue;
        if (element->is_line) {
            mesh.lines[mesh.line_count++] =
                (struct mesh_line){{element->vertices[0], element->vertices[1]}, element->material};
            continue;
        }
        mesh.faces[mesh.face_count++] =
            (struct mesh_face){mesh.corner_count, 3, element->material, element->two_sided};
        for (unsigned i = 0; i < 3; i++)
            mesh.corners[mesh.corner_count++] = element->vertices[i];
    }
    mesh_drop_unused_positions(&mesh);
    return mesh;
}

double sketch_pictures_cost(struct sketch *sketch, double ceiling, bool *guessed)
{
    const struct redrawing change = planned_redrawing(sketch);
    return likeness_cost(sketch->likeness, &change, ceiling, guessed);
}

void sketch_apply(struct sketch *sketch, const struct move *move)
{
    sketch_plan(sketch, move);
    const struct redrawing change = planned_redrawing(sketch);
    likeness_apply(sketch->likeness, &change);
    for (size_t r = 0; r < sketch->removed.count; r++)
        unlink_element(sketch, sketch->removed.items[r]);
    for (size_t a = 0; a < sketch->added.count; a++) {
        sketch->elements[sketch->drawn.items[a].id] = sketch->added.items[a];
        link_element(sketch, sketch->drawn.items[a].id);
    }
    for (unsigned m = 0; m < move->merge_count; m++) {
        const struct merge *const merge = &move->merges[m];
        sketch->vertices[merge->kept].point = merge->point;
        if (merge->gone != merge->kept)
            quadric_add(&sketch->vertices[merge->kept].quadric,
                        &sketch->vertices[merge->gone].quadric);
    }
}
