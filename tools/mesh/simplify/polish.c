#include "mesh/simplify/polish.h"

#define LAST_NUDGE 0.015
#define WORTHWHILE 2e-5

static bool try_move(struct sketch *sketch, struct move move)
{
    const double unseen = sketch_plan(sketch, &move), ceiling = -WORTHWHILE - unseen;
    bool guessed;
    const bool better = unseen < INFINITY && sketch_lines_saved(sketch, &move) >= 0 &&
                        sketch_pictures_cost(sketch, ceiling, &guessed) < ceiling;
    if (better)
        sketch_apply(sketch, &move);
    return better;
}

static void polish_vertex(struct sketch *sketch, uint32_t index, double nudge)
{
    static const struct vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const struct vec3 *const point = &sketch->vertices[index].point;
    const bool on_seam = sketch_on_seam(sketch, *point);
    for (unsigned axis = on_seam; axis < COUNT_OF(axes); axis++) {
        for (int sign = 1; sign >= -1; sign -= 2) {
            const struct vec3 to = sketch_keep_in_bounds(
                sketch, vec3_add(*point, vec3_scale(axes[axis], sign * nudge)), on_seam);
            if (try_move(sketch, sketch_merge_move(sketch, (struct merge){index, index, to})))
                break;
        }
    }
}

void polish_sketch(struct sketch *sketch, unsigned rounds)
{
    for (unsigned round = 0; round < rounds; round++)
        for (uint32_t v = 0; v < sketch->vertex_count; v++)
            if (sketch->vertices[v].elements.count > 0)
                polish_vertex(sketch, v, LAST_NUDGE * rounds / (1 + round));
}
