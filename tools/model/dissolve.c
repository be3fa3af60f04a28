// Removes the vertices that no line needs. The faces round them are merged along a spanning tree,
// which leaves each inner vertex on a spike that folds away, and each vertex in the middle of a
// straight line with no other edge. Only the paths that tie a facet to its holes survive that, so
// further rounds merge just the faces round single vertices.
#include "mesh/faces.h"
#include "mesh/repair/repair.h"
#include "mesh/sets.h"
#include "model/facets.h"

enum { MAX_ROUNDS = 24 };
#define STRAIGHT_COSINE 0.999

struct vertex_lines {
    uint32_t count;
    uint32_t far_ends[2], kinds[2]; // A loose line's kind is its colour.
    bool needed, walked;
    bool chosen; // To go in this round.
};

struct dissolver {
    struct mesh *mesh;
    struct arena *scratch;
    double tolerance;
    struct edges edges;
    uint32_t *twins;
    struct vertex_lines *vertices;
    uint32_t *behind;        // For a vertex on a straight run, the one before it.
    LIST(uint32_t) straight; // Those vertices, run by run.
};

static void add_line(struct dissolver *dissolver, const uint32_t ends[2], uint32_t kind)
{
    for (unsigned end = 0; end < 2; end++) {
        struct vertex_lines *const vertex = &dissolver->vertices[ends[end]];
        vertex->far_ends[vertex->count % 2] = ends[!end];
        vertex->kinds[vertex->count++ % 2] = kind;
    }
}

static bool is_straight(const struct dissolver *dissolver, uint32_t index)
{
    const struct vertex_lines *const vertex = &dissolver->vertices[index];
    if (vertex->count != 2 || vertex->kinds[0] != vertex->kinds[1])
        return false;
    const struct vec3 *const positions = dissolver->mesh->positions;
    const struct vec3 a = positions[vertex->far_ends[0]], b = positions[vertex->far_ends[1]];
    const struct vec3 point = positions[index];
    return distance_to_segment(point, a, b) <= dissolver->tolerance &&
           vec3_dot(vec3_normalize(vec3_sub(point, a)), vec3_normalize(vec3_sub(b, point))) >
               STRAIGHT_COSINE;
}

// A run that is straight at each vertex may still be a fine curve, which is left alone.
static void walk_run(struct dissolver *dissolver, uint32_t start, uint32_t at)
{
    const struct vec3 *const positions = dissolver->mesh->positions;
    const size_t first = dissolver->straight.count;
    for (uint32_t before = start; !dissolver->vertices[at].needed;) {
        const uint32_t *const far_ends = dissolver->vertices[at].far_ends;
        dissolver->vertices[at].walked = true;
        dissolver->behind[at] = before;
        LIST_PUSH(dissolver->scratch, &dissolver->straight, at);
        const uint32_t next = far_ends[far_ends[0] == before];
        before = at;
        at = next;
    }
    for (size_t i = first; i < dissolver->straight.count; i++)
        if (distance_to_segment(positions[dissolver->straight.items[i]], positions[start],
                                positions[at]) > dissolver->tolerance)
            dissolver->straight.count = first;
}

static void find_needed_vertices(struct dissolver *dissolver)
{
    const struct mesh *const mesh = dissolver->mesh;
    struct vertex_lines *const vertices = dissolver->vertices;
    for (uint32_t e = 0; e < dissolver->edges.count; e++)
        if (edge_is_line(&dissolver->edges, e, dissolver->twins))
            add_line(dissolver, dissolver->edges.items[e].ends, NO_INDEX);
    for (uint32_t i = 0; i < mesh->line_count; i++)
        add_line(dissolver, mesh->lines[i].ends, mesh->materials[mesh->lines[i].material].color);
    for (uint32_t v = 0; v < mesh->position_count; v++)
        vertices[v].needed = vertices[v].count > 0 && !is_straight(dissolver, v);
    for (uint32_t v = 0; v < mesh->position_count; v++)
        for (unsigned end = 0; end < 2 && vertices[v].count == 2; end++)
            if (!vertices[v].needed && !vertices[v].walked &&
                vertices[vertices[v].far_ends[end]].needed)
                walk_run(dissolver, vertices[v].far_ends[end], v);
    for (uint32_t v = 0; v < mesh->position_count; v++)
        vertices[v].needed = vertices[v].count > 0;
    for (size_t i = 0; i < dissolver->straight.count; i++)
        vertices[dissolver->straight.items[i]].needed = false;
}

// Chooses needless vertices, no two of which share a face.
static void choose_apart(struct dissolver *dissolver)
{
    const struct mesh *const mesh = dissolver->mesh;
    for (uint32_t v = 0; v < mesh->position_count; v++)
        dissolver->vertices[v].chosen = !dissolver->vertices[v].needed;
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        struct vertex_lines *winner = nullptr;
        for (uint32_t i = 0; i < mesh->faces[f].corner_count; i++) {
            struct vertex_lines *const vertex =
                &dissolver->vertices[face_vertex(mesh, &mesh->faces[f], i)];
            if (winner && winner != vertex)
                vertex->chosen = false;
            else if (vertex->chosen)
                winner = vertex;
        }
    }
}

// Marks the sides across which faces merge, and tells which faces are now one.
static bool *open_sides(const struct dissolver *dissolver, bool whole_facets, uint32_t *merged)
{
    const struct mesh *const mesh = dissolver->mesh;
    const struct side *const sides = dissolver->edges.sides;
    bool *const open = ARENA_NEW(dissolver->scratch, bool, mesh->corner_count);
    bool *const untidy = ARENA_NEW(dissolver->scratch, bool, mesh->material_count);
    for (uint32_t side = 0; whole_facets && side < mesh->corner_count; side++)
        if (!dissolver->vertices[mesh->corners[side]].needed)
            untidy[mesh->faces[sides[side].face].material] = true;
    // Edges between needed vertices go last, so that they are the ones left to tie holes on.
    for (unsigned pass = 0; pass < 2; pass++) {
        for (uint32_t side = 0; side < mesh->corner_count; side++) {
            const struct vertex_lines *const start = &dissolver->vertices[mesh->corners[side]];
            const uint32_t twin = dissolver->twins[side];
            if (twin != NO_INDEX && (pass == 1 || !start->needed) &&
                (start->chosen || untidy[mesh->faces[sides[side].face].material]) &&
                !edge_is_line(&dissolver->edges, sides[side].edge, dissolver->twins) &&
                sets_join(merged, sides[side].face, sides[twin].face))
                open[side] = open[twin] = true;
        }
    }
    return open;
}

static void merge_faces(const struct dissolver *dissolver, bool whole_facets, struct arena *arena)
{
    struct mesh *const mesh = dissolver->mesh;
    const struct side *const sides = dissolver->edges.sides;
    uint32_t *const merged = sets_new(dissolver->scratch, mesh->face_count);
    const bool *const open = open_sides(dissolver, whole_facets, merged);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        mesh->faces[sets_find(merged, f)].two_sided |= mesh->faces[f].two_sided;
    struct face_writer writer = {.mesh = mesh, .arena = arena};
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        if (merged[f] != f)
            continue;
        uint32_t side = mesh->faces[f].first_corner;
        do {
            if (!open[side])
                face_writer_add(&writer, side);
            side = sides[open[side] ? dissolver->twins[side] : side].next;
        } while (side != mesh->faces[f].first_corner);
        face_writer_close(&writer, &mesh->faces[f]);
    }
    face_writer_finish(&writer);
    drop_collapsed_corners(mesh);
}

// Slides each vertex of a straight run back onto the one before, unless another edge holds it.
static void join_runs(const struct dissolver *dissolver)
{
    struct mesh *const mesh = dissolver->mesh;
    bool *const held = ARENA_NEW(dissolver->scratch, bool, mesh->position_count);
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        for (uint32_t i = 0; i < mesh->faces[f].corner_count; i++) {
            const uint32_t ends[2] = {face_vertex(mesh, &mesh->faces[f], i),
                                      face_vertex(mesh, &mesh->faces[f], i + 1)};
            for (unsigned end = 0; end < 2; end++) {
                const uint32_t *const along = dissolver->vertices[ends[end]].far_ends;
                held[ends[end]] |= ends[!end] != along[0] && ends[!end] != along[1];
            }
        }
    }
    uint32_t *const renamed = sets_new(dissolver->scratch, mesh->position_count);
    for (size_t i = 0; i < dissolver->straight.count; i++) {
        const uint32_t vertex = dissolver->straight.items[i];
        if (!held[vertex])
            renamed[vertex] = renamed[dissolver->behind[vertex]];
    }
    mesh_rename_vertices(mesh, renamed);
    drop_collapsed_corners(mesh);
    drop_needless_lines(mesh);
}

static bool has_needless_vertex(const struct mesh *mesh, const struct mesh_face *face,
                                const void *context)
{
    const struct vertex_lines *const vertices = context;
    for (uint32_t i = 0; i < face->corner_count; i++)
        if (!vertices[face_vertex(mesh, face, i)].needed)
            return true;
    return false;
}

// Returns whether needless vertices remain.
static bool dissolve_once(struct dissolver *dissolver, bool whole_facets, struct arena *arena)
{
    struct mesh *const mesh = dissolver->mesh;
    find_needed_vertices(dissolver);
    uint32_t needed = 0;
    for (uint32_t v = 0; v < mesh->position_count; v++)
        needed += dissolver->vertices[v].needed;
    if (needed == mesh->position_count)
        return false;
    if (!whole_facets)
        choose_apart(dissolver);
    merge_faces(dissolver, whole_facets, arena);
    join_runs(dissolver);
    mesh_split_faces(mesh, has_needless_vertex, dissolver->vertices, arena);
    drop_collapsed_corners(mesh);
    const uint32_t before = mesh->position_count;
    mesh_drop_unused_positions(mesh);
    return mesh->position_count > needed && (whole_facets || mesh->position_count < before);
}

void dissolve_facets(struct mesh *mesh, double tolerance, struct arena *arena)
{
    bool unfinished = true;
    for (unsigned round = 0; unfinished && round < MAX_ROUNDS; round++) {
        struct arena scratch = {0};
        struct dissolver dissolver = {
            mesh,
            &scratch,
            tolerance,
            mesh_edges(mesh, &scratch),
            .vertices = ARENA_NEW(&scratch, struct vertex_lines, mesh->position_count),
            .behind = ARENA_NEW(&scratch, uint32_t, mesh->position_count)};
        dissolver.twins = find_facet_twins(&dissolver.edges, mesh, &scratch);
        unfinished = dissolve_once(&dissolver, round == 0, arena);
        arena_free(&scratch);
    }
}
