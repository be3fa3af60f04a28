// The face test, a line at a time. A ridge shows when either of its faces does, a valley only
// when both do, and a smooth edge when just one does, which puts it on the silhouette.
#include "base/portable_math.h"
#include "model/tables.h"

// A fold this slight may be rounding's doing, and the ridge rule is the safe one.
#define LEAST_VALLEY_SINE 0.02

struct plane {
    struct vec3 normal;
    double offset; // In radii.
};

static const struct plane always_facing = {{0, 0, 0}, -1};

static uint32_t byte_pair(double one, double other)
{
    return (uint32_t)(round(one * WB_COARSE_ONE) + WB_GUARD_BIAS) |
           (uint32_t)(round(other * WB_COARSE_ONE) + WB_GUARD_BIAS) << 16;
}

enum fold { FOLD_RIDGE, FOLD_VALLEY, FOLD_SMOOTH, FOLD_TWISTED };

// The nearest offset whose low bit is the flag.
static double flagged_offset(double offset, bool flag)
{
    const double steps =
        2 * round((fmax(-0.99, fmin(offset, 0.99)) * WB_COARSE_ONE - flag) / 2) + flag;
    return steps / WB_COARSE_ONE;
}

static wb_guard guard_of(struct plane a, struct plane b, enum fold fold)
{
    const uint32_t offsets = byte_pair(flagged_offset(-a.offset, fold == FOLD_SMOOTH),
                                       flagged_offset(-b.offset, fold == FOLD_VALLEY));
    return (wb_guard){byte_pair(a.normal.x, b.normal.x) | byte_pair(a.normal.y, b.normal.y) << 8,
                      byte_pair(a.normal.z, b.normal.z) | offsets << 8};
}

static struct plane plane_of(const struct shape *shape, const struct shape_face *face,
                             double radius)
{
    return (struct plane){face->normal,
                          vec3_dot(face->normal, shape_face_center(shape, face)) / radius};
}

static const struct shape_face *face_of(const struct shape *shape, const struct shape_line *line,
                                        uint32_t side)
{
    return &shape->faces[shape->line_faces[line->first_face + side]];
}

static uint32_t corner_of(const struct shape_face *face, uint32_t line)
{
    uint32_t corner = 0;
    while (corner + 1 < face->corner_count && face->lines[corner] != line)
        corner++;
    return corner;
}

// The direction in which a face's corners run along one of its lines.
static struct vec3 run_along(const struct shape *shape, const struct shape_face *face,
                             uint32_t line)
{
    const uint32_t corner = corner_of(face, line);
    return vec3_normalize(
        vec3_sub(shape_point(shape, face->vertices[(corner + 1) % face->corner_count]),
                 shape_point(shape, face->vertices[corner])));
}

// Of the triangle that has the line. In a bent quad, that is what hides it.
static struct plane plane_beside(const struct shape *shape, const struct shape_face *face,
                                 uint32_t line, double radius)
{
    const uint32_t second = face->corner_count == 4 && corner_of(face, line) >= 2 ? 2 : 1;
    const uint32_t *const corners = face->vertices;
    const struct vec3 normal =
        vec3_normalize(shape_area_vector(shape, corners[0], corners[second], corners[second + 1]));
    return (struct plane){normal, vec3_dot(normal, shape_point(shape, corners[0])) / radius};
}

static enum fold fold_of(const struct shape *shape, uint32_t index,
                         const struct model_options *options)
{
    const struct shape_line *const line = &shape->lines[index];
    if (line->face_count != 2)
        return FOLD_RIDGE;
    const struct shape_face *const a = face_of(shape, line, 0), *const b = face_of(shape, line, 1);
    const struct vec3 along = run_along(shape, a, index);
    if (vec3_dot(along, run_along(shape, b, index)) > 0)
        return FOLD_TWISTED; // The faces disagree about which side is outside.
    if (options->crease > 0 && a->color == b->color && !line->authored &&
        vec3_dot(a->normal, b->normal) > cos_degrees(options->crease))
        return FOLD_SMOOTH;
    const double sine = vec3_dot(vec3_cross(plane_beside(shape, a, index, 1).normal,
                                            plane_beside(shape, b, index, 1).normal),
                                 along);
    return options->hide == HIDE_ALL && sine < -LEAST_VALLEY_SINE ? FOLD_VALLEY : FOLD_RIDGE;
}

void tabulate_guards(wb_model *model, const struct shape *shape,
                     const struct model_options *options, struct arena *arena)
{
    const double radius = shape_radius(shape);
    const uint32_t group_count = WB_GROUPS(shape->line_count);
    wb_guard *const guards = ARENA_NEW(arena, wb_guard, shape->line_count);
    wb_line_group *const groups = ARENA_NEW(arena, wb_line_group, group_count);
    bool are_needed = options->hide != HIDE_NONE && shape->face_count > 0;
    for (uint32_t i = 0; i < shape->line_count; i++) {
        const struct shape_line *const line = &shape->lines[i];
        wb_line_group *const group = &groups[i / WB_GROUP_SIZE];
        const enum fold fold = fold_of(shape, i, options);
        // A silhouette closes only if all of a face's lines agree on when it turns away.
        const bool is_by_face = options->hide != HIDE_ALL || options->crease > 0;
        struct plane planes[2] = {always_facing, always_facing};
        bool is_open = options->hide == HIDE_NONE || line->face_count == 0 || line->face_count > 2;
        for (uint32_t side = 0; side < 2 && line->face_count > 0; side++) {
            const struct shape_face *const face = face_of(shape, line, side % line->face_count);
            planes[side] =
                is_by_face ? plane_of(shape, face, radius) : plane_beside(shape, face, i, radius);
            is_open |= face->two_sided;
        }
        guards[i] = guard_of(planes[0], planes[1], fold);
        group->open |= (uint32_t)(is_open || fold == FOLD_TWISTED) << i % WB_GROUP_SIZE;
        group->smooth |= (uint32_t)(fold == FOLD_SMOOTH) << i % WB_GROUP_SIZE;
        are_needed |= group->smooth != 0;
    }
    model->guards = are_needed ? guards : nullptr;
    model->line_groups = are_needed ? groups : nullptr;
    model->count.guards = are_needed ? shape->line_count : 0;
    model->count.line_groups = are_needed ? group_count : 0;
}
