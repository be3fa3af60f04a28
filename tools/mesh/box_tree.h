// A hierarchy of bounding boxes, for finding the few items that are near something.
#ifndef MESH_BOX_TREE_H
#define MESH_BOX_TREE_H

#include <stdint.h>

#include "base/arena.h"
#include "base/vec3.h"

struct box {
    struct vec3 low, high;
};

#define EMPTY_BOX ((struct box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline void box_add(struct box *box, struct vec3 point)
{
    box->low = (struct vec3){lesser(box->low.x, point.x), lesser(box->low.y, point.y),
                             lesser(box->low.z, point.z)};
    box->high = (struct vec3){greater(box->high.x, point.x), greater(box->high.y, point.y),
                              greater(box->high.z, point.z)};
}

static inline struct vec3 box_center(const struct box *box)
{
    return vec3_mix(box->low, box->high, 0.5);
}

static inline struct box box_widened(struct box box, double margin)
{
    const struct vec3 widening = {margin, margin, margin};
    return (struct box){vec3_sub(box.low, widening), vec3_add(box.high, widening)};
}

static inline bool boxes_meet(const struct box *a, const struct box *b)
{
    return a->low.x <= b->high.x && a->high.x >= b->low.x && a->low.y <= b->high.y &&
           a->high.y >= b->low.y && a->low.z <= b->high.z && a->high.z >= b->low.z;
}

// The nearest point of the box.
static inline struct vec3 box_clamp(const struct box *box, struct vec3 point)
{
    return (struct vec3){lesser(greater(point.x, box->low.x), box->high.x),
                         lesser(greater(point.y, box->low.y), box->high.y),
                         lesser(greater(point.z, box->low.z), box->high.z)};
}

static inline double box_distance_squared(const struct box *box, struct vec3 point)
{
    const struct vec3 gap = vec3_sub(box_clamp(box, point), point);
    return vec3_dot(gap, gap);
}

struct box box_around(const struct vec3 *points, size_t count);

struct box_tree {
    struct box_node *nodes;
    uint32_t *items;
};

struct box_tree box_tree_build(const struct box *boxes, uint32_t count, struct arena *arena);

// Returns true to end the search.
typedef bool box_visitor(void *context, uint32_t item);
typedef bool box_filter(void *context, const struct box *box);

// Visits at least the items whose boxes pass the filter. True when the visitor ended the search.
bool box_tree_search(const struct box_tree *tree, box_filter *filter, box_visitor *visit,
                     void *context);
// The same for boxes that come within `margin` of the segment from `start` to `end`.
bool box_tree_search_along(const struct box_tree *tree, struct vec3 start, struct vec3 end,
                           double margin, box_visitor *visit, void *context);

#endif
