// What is visible of each line from each of a set of eyes.
#ifndef MODEL_SURVEY_H
#define MODEL_SURVEY_H

#include "model/mirror.h"
#include "model/occlusion.h"
#include "wb_model.h"

// Hidden-line tables are made for, and measured from, eyes this many radii away.
#define SURVEY_NEAREST 4.0
#define SURVEY_FURTHEST 16.0

struct survey {
    struct vec3 *eyes;
    uint32_t *sights; // A row of `line_count` for each eye.
    uint32_t eye_count, line_count;
};

static inline uint32_t *survey_row(const struct survey *survey, size_t eye)
{
    return survey->sights + eye * survey->line_count;
}

// Evenly spread eyes, from which nothing is seen yet.
struct survey survey_around(uint32_t eye_count, double radius, uint32_t line_count,
                            struct arena *arena);
// Two ways to fill it in: the truth, or what a model's guards alone make of it.
void survey_observe(struct survey *survey, const struct occluders *occluders, unsigned threads);
void survey_select(struct survey *survey, const wb_model *model);
// The truth from the corners of a grid of `steps` by `steps` on each side of the cube of
// directions. `twins` may be null.
struct survey survey_lattice(uint32_t steps, const struct occluders *occluders,
                             const struct line_twin *twins, unsigned threads, struct arena *arena);

// Takes out smooth lines where they are not on the silhouette.
void survey_hide_smooth(struct survey *survey, const wb_model *model);
// Follows reorder_shape().
void survey_reorder(struct survey *survey, const uint32_t *order, uint32_t count,
                    struct arena *arena);

// Line length wrongly drawn or wrongly left out, as a share of the visible length.
double survey_error(const struct survey *survey, const wb_model *model, const double *lengths);

#endif
