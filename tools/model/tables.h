// From a shape to the tables of a wb_model that need no knowledge of what hides what.
#ifndef MODEL_TABLES_H
#define MODEL_TABLES_H

#include "mesh/faces.h"
#include "model/model.h"
#include "wb_select.h"

static inline struct vec3 shape_point(const struct shape *shape, uint32_t vertex)
{
    const struct shape_vertex *const point = &shape->vertices[vertex];
    return (struct vec3){point->x, point->y, point->z};
}

static inline double shape_line_length(const struct shape *shape, uint32_t line)
{
    const uint32_t *const ends = shape->lines[line].ends;
    return vec3_length(vec3_sub(shape_point(shape, ends[1]), shape_point(shape, ends[0])));
}

static inline struct vec3 shape_area_vector(const struct shape *shape, uint32_t a, uint32_t b,
                                            uint32_t c)
{
    return triangle_area_vector(shape_point(shape, a), shape_point(shape, b),
                                shape_point(shape, c));
}

// Rounded up.
double shape_radius(const struct shape *shape);
struct vec3 shape_face_center(const struct shape *shape, const struct shape_face *face);

// Keeps the lines listed in `order`, in that order, and numbers the vertices by their first use.
void reorder_shape(struct shape *shape, const uint32_t *order, uint32_t count, struct arena *arena);

// Each of these fills in its own tables. `info` is the caller's, and model->info points at it.
// Replaces the shape's colours by indices, merging the closest until `limit` are left.
void tabulate_colors(wb_model *model, struct shape *shape, uint32_t limit, struct arena *arena);
void tabulate_guards(wb_model *model, const struct shape *shape,
                     const struct model_options *options, struct arena *arena);
// After the colours and the guards.
void tabulate_geometry(wb_model *model, wb_model_info *info, const struct shape *shape,
                       struct arena *arena);

#endif
