// How unlike a reference a changing set of triangles looks, at the costs that reference.h sets.
#ifndef MESH_SIMPLIFY_LIKENESS_H
#define MESH_SIMPLIFY_LIKENESS_H

#include "mesh/simplify/views.h"

struct likeness;

// Triangles that are taken away, and triangles that are put in, which may reuse their ids.
struct redrawing {
    const uint32_t *removed;
    const struct drawn_triangle *added;
    size_t removed_count, added_count;
};

// It starts with no triangles, and their ids are below `id_count`. When `mirrored`, each one also
// stands for its image across x = 0.
struct likeness *likeness_new(const struct mesh *reference, bool mirrored, uint32_t id_count,
                              struct arena *arena);
// How much worse the pictures would get. When the first few show that to be well over `ceiling`,
// the rest are not drawn: the result is then a low guess, still over it, and `*guessed` is set.
double likeness_cost(struct likeness *likeness, const struct redrawing *change, double ceiling,
                     bool *guessed);
void likeness_apply(struct likeness *likeness, const struct redrawing *change);

#endif
