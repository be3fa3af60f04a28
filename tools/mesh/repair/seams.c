// Slivers and T-junctions. Dropping a sliver leaves a T-junction, so one cure serves both.
#include "mesh/box_tree.h"
#include "mesh/edges.h"
#include "mesh/faces.h"
#include "mesh/ranking.h"
#include "mesh/repair/repair.h"
#include "mesh/sets.h"

// A face narrower than this share of the tolerance has no area at all.
#define NO_WIDTH 1e-6
// Open edges that overlap would each take all the others' vertices. The search gives up after
// this many finds for each corner of the mesh.
enum { FINDS_PER_CORNER = 4 };
// Long edges in a tangle pass close to ever more vertices, where an edge of a real seam finds most
// of those that it tries. Each edge and each find earns some tries, and those not used are saved.
enum { TRIES_TO_START = 500000, TRIES_EARNED = 16 };
// Once this many searches have run out of tries, no more are made in the box round their edges.
enum { MOST_CUT_SHORT = 10000 };

static bool is_sliver(const struct mesh *mesh, const struct mesh_face *face, const void *width)
{
    return face_width(mesh, face) < *(const double *)width;
}

// Slivers side by side add up to a real surface, as in the fan of a finely divided disc.
static void spare_wide_groups(const struct mesh *mesh, double tolerance, bool *dropped,
                              struct arena *scratch)
{
    uint32_t *const groups = sets_new(scratch, mesh->face_count);
    double *const widths = ARENA_NEW(scratch, double, mesh->face_count);
    struct key_map owners = key_map_new(scratch, mesh->corner_count);
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        for (uint32_t i = 0; dropped[f] && i < 3; i++) {
            const uint64_t side = edge_key(face_vertex(mesh, &mesh->faces[f], i),
                                           face_vertex(mesh, &mesh->faces[f], i + 1));
            sets_join(groups, f, key_map_intern(&owners, side, f));
        }
    }
    for (uint32_t f = 0; f < mesh->face_count; f++)
        if (dropped[f])
            widths[sets_find(groups, f)] += face_width(mesh, &mesh->faces[f]);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        if (widths[sets_find(groups, f)] >= tolerance)
            dropped[f] = face_width(mesh, &mesh->faces[f]) < NO_WIDTH * tolerance;
}

uint32_t drop_slivers(struct mesh *mesh, double tolerance, struct arena *arena)
{
    tolerance /= 2;
    // A polygon whose area cancels out, such as a bow tie, still has triangles worth keeping.
    mesh_split_faces(mesh, is_sliver, &tolerance, arena);
    struct arena scratch = {0};
    bool *const dropped = ARENA_NEW(&scratch, bool, mesh->face_count);
    uint32_t count = 0;
    for (uint32_t f = 0; f < mesh->face_count; f++)
        count += dropped[f] = is_sliver(mesh, &mesh->faces[f], &tolerance);
    if (count > 0) {
        spare_wide_groups(mesh, tolerance, dropped, &scratch);
        count = mesh_drop_faces(mesh, dropped);
    }
    arena_free(&scratch);
    return count;
}

struct junctions {
    const struct mesh *mesh;
    struct arena *arena;
    double tolerance;
    LIST(uint32_t) candidates; // The ends of open edges.
    // The open edges at each vertex, as chains of ends. An end is twice its edge, plus 0 or 1.
    uint32_t *first_end, *next_end;
    const struct edges *edges;
    struct box_tree tree;
    const struct edge *edge;   // Being searched.
    LIST(struct ranked) found; // Vertices, by how far along their edge they lie.
    size_t tries_left, cut_short;
    struct box tangle;
    size_t *first_found; // For each edge, and one more.
};

static void gather_candidates(struct junctions *junctions, const struct edges *edges)
{
    struct arena *const arena = junctions->arena;
    LIST(struct box) boxes = {0};
    junctions->edges = edges;
    junctions->first_end = indices_new(arena, junctions->mesh->position_count);
    junctions->next_end = ARENA_NEW(arena, uint32_t, 2 * (size_t)edges->count);
    for (uint32_t end = 0; end < 2 * edges->count; end++) {
        if (edges->items[end / 2].balance == 0)
            continue;
        const uint32_t vertex = edges->items[end / 2].ends[end % 2];
        const struct vec3 point = junctions->mesh->positions[vertex];
        if (junctions->first_end[vertex] == NO_INDEX) {
            LIST_PUSH(arena, &junctions->candidates, vertex);
            LIST_PUSH(arena, &boxes, (struct box){point, point});
        }
        junctions->next_end[end] = junctions->first_end[vertex];
        junctions->first_end[vertex] = end;
    }
    junctions->tree = box_tree_build(boxes.items, (uint32_t)boxes.count, arena);
}

// A vertex that merely touches an edge leaves no gap to close. One that has an open edge of its own
// running along it does.
static bool runs_along(const struct junctions *junctions, uint32_t vertex, struct vec3 step)
{
    const struct vec3 *const positions = junctions->mesh->positions;
    uint32_t end = junctions->first_end[vertex];
    for (unsigned i = 0; i < CROWDED_EDGE && end != NO_INDEX; i++, end = junctions->next_end[end]) {
        const uint32_t *const ends = junctions->edges->items[end / 2].ends;
        const struct vec3 other = vec3_sub(positions[ends[1]], positions[ends[0]]);
        if (vec3_length(vec3_cross(step, other)) <=
            2 * junctions->tolerance * greater(vec3_length(step), vec3_length(other)))
            return true;
    }
    return end != NO_INDEX;
}

static bool try_candidate(void *context, uint32_t candidate)
{
    struct junctions *const junctions = context;
    const struct vec3 *const positions = junctions->mesh->positions;
    const uint32_t vertex = junctions->candidates.items[candidate];
    const struct vec3 start = positions[junctions->edge->ends[0]];
    const struct vec3 end = positions[junctions->edge->ends[1]], step = vec3_sub(end, start);
    const double share = vec3_dot(vec3_sub(positions[vertex], start), step) / vec3_dot(step, step);
    if (share > 0 && share < 1 &&
        distance_to_segment(positions[vertex], start, end) <= junctions->tolerance &&
        runs_along(junctions, vertex, step)) {
        LIST_PUSH(junctions->arena, &junctions->found, (struct ranked){share, vertex});
        junctions->tries_left += TRIES_EARNED;
    }
    return --junctions->tries_left == 0;
}

static bool is_in_tangle(const struct junctions *junctions, const struct edge *edge)
{
    const struct vec3 *const positions = junctions->mesh->positions;
    return junctions->cut_short >= MOST_CUT_SHORT &&
           box_distance_squared(&junctions->tangle, positions[edge->ends[0]]) == 0 &&
           box_distance_squared(&junctions->tangle, positions[edge->ends[1]]) == 0;
}

static void search_edge(struct junctions *junctions)
{
    const struct vec3 start = junctions->mesh->positions[junctions->edge->ends[0]];
    const struct vec3 end = junctions->mesh->positions[junctions->edge->ends[1]];
    if (box_tree_search_along(&junctions->tree, start, end, junctions->tolerance, try_candidate,
                              junctions)) {
        junctions->cut_short++;
        box_add(&junctions->tangle, start);
        box_add(&junctions->tangle, end);
    }
}

static void find_junctions(struct junctions *junctions, const struct edges *edges)
{
    const struct mesh *const mesh = junctions->mesh;
    junctions->first_found = ARENA_NEW(junctions->arena, size_t, edges->count + 1);
    for (uint32_t e = 0; e < edges->count; e++) {
        const struct edge *const edge = junctions->edge = &edges->items[e];
        const size_t first = junctions->found.count;
        const bool given_up = is_in_tangle(junctions, edge);
        junctions->tries_left += given_up ? 0 : TRIES_EARNED;
        if (!given_up && edge->balance != 0 && edge->side_count <= CROWDED_EDGE &&
            first < (size_t)FINDS_PER_CORNER * mesh->corner_count)
            search_edge(junctions);
        if (junctions->found.count > first)
            ranked_sort(junctions->found.items + first, junctions->found.count - first);
        junctions->first_found[e + 1] = junctions->found.count;
    }
}

// `last_face` says which face last used each vertex, so that none gets a corner twice.
static void write_side(struct face_writer *writer, const struct junctions *junctions,
                       const struct edges *edges, uint32_t corner, uint32_t *last_face)
{
    const struct side *const side = &edges->sides[corner];
    const bool forward = writer->mesh->corners[corner] == edges->items[side->edge].ends[0];
    const size_t first = junctions->first_found[side->edge];
    const size_t count = junctions->first_found[side->edge + 1] - first;
    face_writer_add(writer, corner);
    for (size_t i = 0; i < count; i++) {
        const struct ranked found = junctions->found.items[first + (forward ? i : count - 1 - i)];
        if (last_face[found.index] != side->face)
            face_writer_add_between(writer, found.index, corner, side->next,
                                    forward ? found.cost : 1 - found.cost);
        last_face[found.index] = side->face;
    }
}

uint32_t close_t_junctions(struct mesh *mesh, double tolerance, struct arena *arena)
{
    struct arena scratch = {0};
    const uint32_t old_corner_count = mesh->corner_count;
    const struct edges edges = mesh_edges(mesh, &scratch);
    struct junctions junctions = {.mesh = mesh,
                                  .arena = &scratch,
                                  .tolerance = tolerance,
                                  .tries_left = TRIES_TO_START,
                                  .tangle = EMPTY_BOX};
    gather_candidates(&junctions, &edges);
    find_junctions(&junctions, &edges);
    if (junctions.found.count > 0) {
        struct face_writer writer = {.mesh = mesh, .arena = arena};
        uint32_t *const last_face = indices_new(&scratch, mesh->position_count);
        for (uint32_t f = 0; f < mesh->face_count; f++) {
            const struct mesh_face *const face = &mesh->faces[f];
            for (uint32_t i = 0; i < face->corner_count; i++)
                last_face[face_vertex(mesh, face, i)] = f;
            for (uint32_t i = 0; i < face->corner_count; i++)
                write_side(&writer, &junctions, &edges, face->first_corner + i, last_face);
            face_writer_close(&writer, face);
        }
        face_writer_finish(&writer);
    }
    arena_free(&scratch);
    return mesh->corner_count - old_corner_count;
}
