// Where a vertex of a sketch may go, and what goes with it.
#include "mesh/simplify/sketch.h"

struct neighbors sketch_neighbors(const struct sketch *sketch, uint32_t index)
{
    const struct sketch_vertex *const vertex = &sketch->vertices[index];
    struct neighbors found = {.count = 0};
    for (size_t i = 0; i < 3 * vertex->elements.count && found.count < LISTED_NEIGHBORS; i++) {
        const uint32_t other = sketch->elements[vertex->elements.items[i / 3]].vertices[i % 3];
        unsigned at = 0;
        while (at < found.count && found.items[at] != other)
            at++;
        if (at == found.count && other != index)
            found.items[found.count++] = other;
    }
    return found;
}

// The seam vertex that is joined square on to this one, or NO_INDEX.
static uint32_t foot_of(const struct sketch *sketch, uint32_t index)
{
    const struct sketch_vertex *const vertex = &sketch->vertices[index];
    if (!sketch->mirrored || sketch_on_seam(sketch, vertex->point))
        return NO_INDEX;
    const struct neighbors neighbors = sketch_neighbors(sketch, index);
    for (unsigned i = 0; i < neighbors.count; i++)
        if (sketch_crosses_seam(sketch, vertex->point, sketch->vertices[neighbors.items[i]].point))
            return neighbors.items[i];
    return NO_INDEX;
}

struct move sketch_merge_move(const struct sketch *sketch, struct merge merge)
{
    struct move move = {{merge}, 1};
    uint32_t kept = foot_of(sketch, merge.kept), gone = foot_of(sketch, merge.gone);
    kept = kept == NO_INDEX ? gone : kept;
    gone = gone == NO_INDEX ? kept : gone;
    if (kept != NO_INDEX && !sketch_on_seam(sketch, merge.point))
        move.merges[move.merge_count++] =
            (struct merge){kept, gone, {0, merge.point.y, merge.point.z}};
    return move;
}

struct vec3 sketch_keep_in_bounds(const struct sketch *sketch, struct vec3 point, bool on_seam)
{
    point = box_clamp(&sketch->bounds, point);
    if (on_seam || (sketch->mirrored && point.x < SAME_PLACE))
        point.x = 0;
    return point;
}
