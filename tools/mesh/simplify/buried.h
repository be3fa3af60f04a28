// Parts that lie wholly inside others, which simplification would be slow to remove by moves.
#ifndef MESH_SIMPLIFY_BURIED_H
#define MESH_SIMPLIFY_BURIED_H

#include "mesh/surface.h"

// `surface` is the mesh's.
void drop_buried_parts(struct mesh *mesh, const struct surface *surface);

#endif
