// Which faces meet at each edge of a mesh. A corner also stands for the side that leaves it.
#ifndef MESH_EDGES_H
#define MESH_EDGES_H

#include "mesh/key_map.h"
#include "mesh/mesh.h"

// Searches among the faces of one edge pass over an edge that has more than this.
#define CROWDED_EDGE 32

struct side {
    uint32_t face, edge;
    uint32_t next;      // The corner at which it ends.
    uint32_t next_side; // On the same edge, or NO_INDEX.
};

struct edge {
    uint32_t ends[2]; // In the direction of its first side.
    uint32_t first_side, side_count;
    uint32_t next_at_vertex;
    int32_t balance; // Sides in that direction less those against it: 0 on a closed surface.
};

struct edges {
    struct side *sides; // Beside the mesh's corners.
    struct edge *items;
    uint32_t count;
    // An edge is filed under its lower vertex, which keeps look-ups near each other in memory.
    // The edges of a hub overflow into a hash table.
    uint32_t *first_at_vertex;
    struct key_map overflow;
};

struct edges mesh_edges(const struct mesh *mesh, struct arena *arena);
// NO_INDEX when no face has that edge.
uint32_t edges_find(const struct edges *edges, const uint32_t ends[2]);
// For each face, one with the same corners in the opposite order, or NO_INDEX.
uint32_t *edges_find_backs(const struct edges *edges, const struct mesh *mesh, struct arena *arena);

// For each side, the side that runs against it on the same edge and continues its face's surface,
// or NO_INDEX. There are no twins along the mesh's lines.
typedef bool twin_test(const void *context, uint32_t face, uint32_t other_face);
uint32_t *edges_find_twins(const struct edges *edges, const struct mesh *mesh, twin_test *continues,
                           const void *context, struct arena *arena);

#endif
