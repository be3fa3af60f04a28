// Most ships are their own mirror image in x. That halves the console's projection, and the
// number of eyes that the compiler must look from.
#ifndef MODEL_MIRROR_H
#define MODEL_MIRROR_H

#include "model/shape.h"

struct line_twin {
    uint32_t line;
    bool is_reversed;
};

// Each vertex's mirror image, or NO_INDEX. One on the mirror is its own.
const uint32_t *find_vertex_twins(const struct shape *shape, struct arena *arena);
// Each line's mirror image. Null unless all have one, with as many faces.
const struct line_twin *find_line_twins(const struct shape *shape, struct arena *arena);

#endif
