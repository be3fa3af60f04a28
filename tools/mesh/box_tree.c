#include "mesh/box_tree.h"

enum {
    LEAF_ITEMS = 4,
    SPATIAL_DEPTH = 48, // Below this, nodes are halved by count, which bounds the depth.
    MAX_DEPTH = SPATIAL_DEPTH + 32,
};

struct box_node {
    struct box box;
    uint32_t first; // A leaf's first item, or the first of two adjacent children.
    uint32_t count; // Of items; 0 when there are children.
};

struct builder {
    struct box_tree tree;
    const struct box *boxes;
    struct vec3 *centers; // Beside the tree's items, so that they are read in order.
    uint32_t node_count;
};

struct box box_around(const struct vec3 *points, size_t count)
{
    struct box box = EMPTY_BOX;
    for (size_t i = 0; i < count; i++)
        box_add(&box, points[i]);
    return box;
}

// Moves to the front the items whose centres are in the lower half of the widest spread.
static uint32_t partition(struct vec3 *centers, uint32_t *items, uint32_t count)
{
    const struct box spread = box_around(centers, count);
    const struct vec3 size = vec3_sub(spread.high, spread.low);
    const struct vec3 axis = size.x >= size.y && size.x >= size.z ? (struct vec3){1, 0, 0}
                             : size.y >= size.z                   ? (struct vec3){0, 1, 0}
                                                                  : (struct vec3){0, 0, 1};
    const double middle = vec3_dot(axis, box_center(&spread));
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t item = items[i];
        const struct vec3 center = centers[i];
        if (vec3_dot(axis, center) < middle) {
            items[i] = items[below];
            centers[i] = centers[below];
            items[below] = item;
            centers[below++] = center;
        }
    }
    return below;
}

static void build_node(struct builder *builder, struct box_node *node, uint32_t first,
                       uint32_t count, unsigned depth)
{
    uint32_t *const items = builder->tree.items + first;
    if (count <= LEAF_ITEMS) {
        *node = (struct box_node){builder->boxes[items[0]], first, count};
        for (uint32_t i = 1; i < count; i++) {
            box_add(&node->box, builder->boxes[items[i]].low);
            box_add(&node->box, builder->boxes[items[i]].high);
        }
        return;
    }
    uint32_t below = depth < SPATIAL_DEPTH ? partition(builder->centers + first, items, count) : 0;
    if (below == 0 || below == count)
        below = count / 2;
    const uint32_t child = builder->node_count;
    struct box_node *const children = &builder->tree.nodes[child];
    builder->node_count += 2;
    build_node(builder, &children[0], first, below, depth + 1);
    build_node(builder, &children[1], first + below, count - below, depth + 1);
    *node = (struct box_node){children[0].box, child, 0};
    box_add(&node->box, children[1].box.low);
    box_add(&node->box, children[1].box.high);
}

struct box_tree box_tree_build(const struct box *boxes, uint32_t count, struct arena *arena)
{
    if (count == 0)
        return (struct box_tree){0};
    struct builder builder = {
        {ARENA_NEW(arena, struct box_node, 2 * (size_t)count), ARENA_NEW(arena, uint32_t, count)},
        boxes,
        ARENA_NEW(arena, struct vec3, count),
        1};
    for (uint32_t i = 0; i < count; i++) {
        builder.tree.items[i] = i;
        builder.centers[i] = box_center(&boxes[i]);
    }
    build_node(&builder, builder.tree.nodes, 0, count, 0);
    arena_release(arena, builder.centers);
    return builder.tree;
}

static inline bool search(const struct box_tree *tree, box_filter *filter, void *filter_context,
                          box_visitor *visit, void *context)
{
    uint32_t waiting[MAX_DEPTH + 1];
    waiting[0] = 0;
    for (unsigned count = tree->nodes != nullptr; count > 0;) {
        const struct box_node *const node = &tree->nodes[waiting[--count]];
        if (!filter(filter_context, &node->box))
            continue;
        for (uint32_t i = 0; i < node->count; i++)
            if (visit(context, tree->items[node->first + i]))
                return true;
        if (node->count == 0) {
            waiting[count++] = node->first + 1;
            waiting[count++] = node->first;
        }
    }
    return false;
}

bool box_tree_search(const struct box_tree *tree, box_filter *filter, box_visitor *visit,
                     void *context)
{
    return search(tree, filter, context, visit, context);
}

struct segment {
    struct vec3 from_low, from_high; // The start, shifted so as to widen each box by the margin.
    struct vec3 inverse;             // Of the step to the end.
};

static inline bool segment_meets(void *context, const struct box *box)
{
    const struct segment *const segment = context;
    const struct vec3 low = vec3_sub(box->low, segment->from_low);
    const struct vec3 high = vec3_sub(box->high, segment->from_high);
    const struct vec3 by = segment->inverse;
    const struct vec3 a = {low.x * by.x, low.y * by.y, low.z * by.z};
    const struct vec3 b = {high.x * by.x, high.y * by.y, high.z * by.z};
    return greater(greater(lesser(a.x, b.x), lesser(a.y, b.y)), greater(lesser(a.z, b.z), 0)) <=
           lesser(lesser(greater(a.x, b.x), greater(a.y, b.y)), lesser(greater(a.z, b.z), 1));
}

static double finite_inverse(double value)
{
    const double tiny = 1e-150;
    return 1 / (fabs(value) > tiny ? value : tiny);
}

bool box_tree_search_along(const struct box_tree *tree, struct vec3 start, struct vec3 end,
                           double margin, box_visitor *visit, void *context)
{
    const struct vec3 step = vec3_sub(end, start), widening = {margin, margin, margin};
    struct segment segment = {
        vec3_add(start, widening),
        vec3_sub(start, widening),
        {finite_inverse(step.x), finite_inverse(step.y), finite_inverse(step.z)}};
    return search(tree, segment_meets, &segment, visit, context);
}
