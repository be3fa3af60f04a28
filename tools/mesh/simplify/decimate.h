// meshoptimizer's two simplifiers, for bringing a dense mesh down to where each move can be
// weighed. Both leave triangles, and keep the loose lines. `arena` is the one that the mesh lives
// in.
#ifndef MESH_SIMPLIFY_DECIMATE_H
#define MESH_SIMPLIFY_DECIMATE_H

#include "mesh/mesh.h"

// Merges the vertices in each cell of a grid. It needs no repair first, bakes the paint into
// materials, and returns about how far the surface may have moved.
double decimate_by_grid(struct mesh *mesh, size_t triangles, struct arena *arena);
// Collapses edges of a welded mesh without paint, keeping rims and colour borders. It stops short
// of `triangles` rather than exceed the error, a share of the model's longest side.
void decimate_by_edges(struct mesh *mesh, size_t triangles, double most_error, struct arena *arena);

#endif
