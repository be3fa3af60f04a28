#include "mesh/edges.h"

#include "mesh/faces.h"

enum { LONGEST_CHAIN = 12 };

// The link that holds the edge or would take it; null when its vertex's chain is full.
static uint32_t *chain_link(const struct edges *edges, uint32_t a, uint32_t b)
{
    uint32_t *link = &edges->first_at_vertex[a < b ? a : b];
    for (unsigned i = 0; i < LONGEST_CHAIN; i++) {
        if (*link == NO_INDEX ||
            (edges->items[*link].ends[0] ^ edges->items[*link].ends[1]) == (a ^ b))
            return link;
        link = &edges->items[*link].next_at_vertex;
    }
    return nullptr;
}

uint32_t edges_find(const struct edges *edges, const uint32_t ends[2])
{
    const uint32_t *const link = chain_link(edges, ends[0], ends[1]);
    if (link)
        return *link;
    return edges->overflow.keys ? key_map_get(&edges->overflow, edge_key(ends[0], ends[1]))
                                : NO_INDEX;
}

struct edges mesh_edges(const struct mesh *mesh, struct arena *arena)
{
    struct edges edges = {ARENA_NEW(arena, struct side, mesh->corner_count),
                          ARENA_NEW(arena, struct edge, mesh->corner_count), 0,
                          indices_new(arena, mesh->position_count)};
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        const uint32_t first = mesh->faces[f].first_corner;
        const uint32_t end = first + mesh->faces[f].corner_count;
        for (uint32_t corner = first; corner < end; corner++) {
            const uint32_t next = corner + 1 < end ? corner + 1 : first;
            const uint32_t from = mesh->corners[corner], to = mesh->corners[next];
            uint32_t *link = chain_link(&edges, from, to);
            if (!link && !edges.overflow.keys)
                edges.overflow = key_map_new(arena, mesh->corner_count - corner);
            link = link ? link : key_map_at(&edges.overflow, edge_key(from, to));
            const uint32_t index = *link = *link == NO_INDEX ? edges.count : *link;
            struct edge *const edge = &edges.items[index];
            struct side *const side = &edges.sides[corner];
            *side = (struct side){f, index, next, NO_INDEX};
            if (index == edges.count) {
                *edge = (struct edge){{from, to}, corner, .next_at_vertex = NO_INDEX};
                edges.count++;
            } else {
                side->next_side = edges.sides[edge->first_side].next_side;
                edges.sides[edge->first_side].next_side = corner;
            }
            edge->side_count++;
            edge->balance += from == edge->ends[0] ? 1 : -1;
        }
    }
    return edges;
}

// Whether the faces of two sides on one edge have the same corners, in opposite orders.
static bool run_back_to_back(const struct edges *edges, const struct mesh *mesh, uint32_t a,
                             uint32_t b)
{
    const struct mesh_face *const face = &mesh->faces[edges->sides[a].face];
    const struct mesh_face *const other = &mesh->faces[edges->sides[b].face];
    const uint32_t count = face->corner_count;
    uint32_t same = 0;
    while (same < count && other->corner_count == count &&
           face_vertex(mesh, face, a - face->first_corner + same) ==
               face_vertex(mesh, other, (b - other->first_corner + 1 + count - same) % count))
        same++;
    return same == count;
}

uint32_t *edges_find_backs(const struct edges *edges, const struct mesh *mesh, struct arena *arena)
{
    const struct side *const sides = edges->sides;
    uint32_t *const backs = indices_new(arena, mesh->face_count);
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        const uint32_t end = mesh->faces[f].first_corner + mesh->faces[f].corner_count;
        uint32_t a = mesh->faces[f].first_corner;
        while (a < end && edges->items[sides[a].edge].side_count > CROWDED_EDGE)
            a++;
        uint32_t b = a < end ? edges->items[sides[a].edge].first_side : NO_INDEX;
        for (; b != NO_INDEX && backs[f] == NO_INDEX; b = sides[b].next_side)
            if (run_back_to_back(edges, mesh, a, b))
                backs[f] = sides[b].face;
    }
    return backs;
}

uint32_t *edges_find_twins(const struct edges *edges, const struct mesh *mesh, twin_test *continues,
                           const void *context, struct arena *arena)
{
    const struct side *const sides = edges->sides;
    uint32_t *const twins = indices_new(arena, mesh->corner_count);
    bool *const is_line = ARENA_NEW(arena, bool, edges->count);
    for (uint32_t i = 0; i < mesh->line_count; i++) {
        const uint32_t edge = edges_find(edges, mesh->lines[i].ends);
        if (edge != NO_INDEX)
            is_line[edge] = true;
    }
    for (uint32_t e = 0; e < edges->count; e++) {
        if (is_line[e] || edges->items[e].side_count > CROWDED_EDGE)
            continue;
        for (uint32_t a = edges->items[e].first_side; a != NO_INDEX; a = sides[a].next_side) {
            uint32_t b = sides[a].next_side;
            for (; b != NO_INDEX && twins[a] == NO_INDEX; b = sides[b].next_side) {
                if (twins[b] == NO_INDEX && mesh->corners[a] != mesh->corners[b] &&
                    continues(context, sides[a].face, sides[b].face)) {
                    twins[a] = b;
                    twins[b] = a;
                }
            }
        }
    }
    return twins;
}
