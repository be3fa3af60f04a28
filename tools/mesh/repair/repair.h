// The steps of mesh_repair(), which rounding and simplification take as well. Tolerances are
// distances, `arena` is the one that the mesh lives in, and each step returns how much it changed.
#ifndef MESH_REPAIR_REPAIR_H
#define MESH_REPAIR_REPAIR_H

#include "mesh/mesh.h"

// mesh_repair() without its note.
bool mesh_repair_quietly(struct mesh *mesh, struct job *job);

struct weld_counts {
    uint32_t equal, near;
};
// Leaves the positions that it merged unused.
struct weld_counts weld_vertices(struct mesh *mesh, double tolerance);
// Removes corners that repeat or double back, and counts the faces that this leaves too few.
uint32_t drop_collapsed_corners(struct mesh *mesh);
// Faces whose corners all lie exactly in line, and lines whose ends are exactly in one place. It
// needs no tolerance, so it can go before the model is measured.
struct empty_counts {
    uint32_t faces, lines;
};
struct empty_counts drop_empty_elements(struct mesh *mesh);
// Lines without length, and repeats.
uint32_t drop_needless_lines(struct mesh *mesh);
uint32_t drop_repeated_faces(struct mesh *mesh);

// Every gap that this opens is narrow enough for close_t_junctions() at the same tolerance.
uint32_t drop_slivers(struct mesh *mesh, double tolerance, struct arena *arena);
// Where an open edge passes a vertex of another, gives its faces a corner there.
uint32_t close_t_junctions(struct mesh *mesh, double tolerance, struct arena *arena);

struct orientation_changes {
    uint32_t turned, two_sided; // Faces.
};
struct orientation_changes orient_faces(struct mesh *mesh);

#endif
