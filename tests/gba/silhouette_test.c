// A model's outline against the sky, just before and just after the eye changes cell.
#include "dump/model_dump.h"
#include "support/gba_model.h"
#include "support/samples.h"
#include "support/test.h"

#define CROSSINGS 200
#define STEP 0.002   // Radians between one eye and the next.
#define NUDGE 0.0005 // Radii to the side of a line, where the sky is looked for.

// A ray passes through a triangle when it is on the same side of all three edges.
static bool hits_model(const wb_model *model, struct vec3 eye, struct vec3 ray)
{
    for (uint32_t i = 0; i < model->count.tris + model->count.quads; i++) {
        const struct model_face face = model_face_at(model, i);
        struct vec3 corners[4];
        for (unsigned k = 0; k < face.corner_count; k++)
            corners[k] = vec3_sub(vertex_point(model, face.vertices[k]), eye);
        for (unsigned last = 2; last < face.corner_count; last++) {
            const bool side = vec3_dot(vec3_cross(corners[0], corners[last - 1]), ray) > 0;
            if (side == (vec3_dot(vec3_cross(corners[last - 1], corners[last]), ray) > 0) &&
                side == (vec3_dot(vec3_cross(corners[last], corners[0]), ray) > 0))
                return true;
        }
    }
    return false;
}

// A bit for each part of the line that has the sky on one side.
static uint32_t outline_parts(const wb_model *model, uint32_t line, struct vec3 eye)
{
    const struct vec3 from = vec3_sub(point_on_line(model, line, 0), eye),
                      to = vec3_sub(point_on_line(model, line, WB_SPAN_PARTS), eye);
    const struct vec3 aside =
        vec3_scale(vec3_normalize(vec3_cross(from, to)), NUDGE * model->info->radius);
    uint32_t parts = 0;
    for (unsigned part = 0; part < WB_SPAN_PARTS; part++) {
        const struct vec3 ray = vec3_mix(from, to, (part + 0.5) / WB_SPAN_PARTS);
        if (!hits_model(model, eye, vec3_add(ray, aside)) ||
            !hits_model(model, eye, vec3_sub(ray, aside)))
            parts |= 1U << part;
    }
    return parts;
}

static uint32_t *drawn_parts(const wb_model *model, struct vec3 eye)
{
    struct segments segments = {test_arena()};
    select_segments(&segments, model, eye, WB_HIDE_ALL, full_detail(model));
    uint32_t *const parts = ARENA_NEW(test_arena(), uint32_t, model->count.lines);
    for (size_t i = 0; i < segments.spans.count; i++) {
        const wb_span span = segments.spans.items[i];
        parts[span.line] |= wb_first_bits(span.end) & ~wb_first_bits(span.start);
    }
    return parts;
}

static const void *cell_at(const wb_model *model, struct vec3 eye)
{
    wb_selection selection;
    begin_selection(&selection, model, eye, WB_HIDE_ALL, model->count.lines);
    return selection.line_masks;
}

// Sweeps an eye round the model, from anywhere, until the next step is into another cell.
static void find_crossing(const wb_model *model, struct random *random, struct vec3 eyes[2])
{
    const double distance = model->info->radius * random_between(random, 4, 16);
    struct vec3 direction = random_direction(random);
    const struct vec3 axis = vec3_normalize(vec3_cross(direction, random_direction(random)));
    eyes[1] = vec3_scale(direction, distance);
    do {
        eyes[0] = eyes[1];
        direction =
            vec3_normalize(vec3_add(direction, vec3_scale(vec3_cross(axis, direction), STEP)));
        eyes[1] = vec3_scale(direction, distance);
    } while (cell_at(model, eyes[0]) == cell_at(model, eyes[1]));
}

static const char *const ships[] = {FIGHTER, TALON};

// A line that passes behind another part of the model changes only at a border, so a little pops.
TEST_EACH(nearly_all_of_the_outline_is_drawn_on_both_sides_of_a_border, COUNT_OF(ships))
{
    const wb_model model = compile_model(ships[_i]);
    ck_assert_uint_gt(model.info->cells_across, 0);
    struct random random = {4};
    double outline = 0, missing = 0;
    unsigned whole_lines = 0, lost_lines = 0;
    for (unsigned i = 0; i < CROSSINGS; i++) {
        struct vec3 eyes[2];
        find_crossing(&model, &random, eyes);
        const uint32_t *before = drawn_parts(&model, eyes[0]),
                       *after = drawn_parts(&model, eyes[1]);
        for (uint32_t line = 0; line < model.count.lines; line++) {
            uint32_t parts = outline_parts(&model, line, eyes[0]);
            parts &= parts ? outline_parts(&model, line, eyes[1]) : 0;
            const double length = vec3_length(
                vec3_sub(point_on_line(&model, line, 0), point_on_line(&model, line, 1)));
            outline += length * __builtin_popcount(parts);
            missing += length * __builtin_popcount(parts & ~(before[line] & after[line]));
            if (parts == wb_first_bits(WB_SPAN_PARTS)) {
                whole_lines++;
                lost_lines += !before[line] != !after[line];
            }
        }
    }
    ck_assert_uint_gt(whole_lines, 2 * CROSSINGS);
    ck_assert_uint_le(lost_lines, whole_lines * 3 / 200);
    ck_assert_double_le(missing / outline, 0.025);
}
