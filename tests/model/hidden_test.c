// Hidden lines, as `dump --eye` gives them, against a ray caster that shares no code with them.
#include "base/random.h"
#include "dump/model_dump.h"
#include "support/gba_model.h"
#include "support/samples.h"
#include "support/test.h"

#define SAMPLES 20 // Along each line.

// Möller and Trumbore's test, for a hit clear of the point itself.
static bool blocks(struct vec3 point, struct vec3 ray, const struct vec3 corners[3], double slack)
{
    const struct vec3 first = vec3_sub(corners[1], corners[0]),
                      second = vec3_sub(corners[2], corners[0]);
    const struct vec3 across = vec3_cross(ray, second), from = vec3_sub(point, corners[0]);
    const double determinant = vec3_dot(first, across), u = vec3_dot(from, across) / determinant;
    if (!(u >= 0 && u <= 1))
        return false;
    const struct vec3 up = vec3_cross(from, first);
    const double v = vec3_dot(ray, up) / determinant;
    return v >= 0 && u + v <= 1 && vec3_dot(second, up) / determinant > slack;
}

static bool is_visible(const struct vec3 (*triangles)[3], size_t count, struct vec3 point,
                       struct vec3 eye, double slack)
{
    const struct vec3 ray = vec3_normalize(vec3_sub(eye, point));
    for (size_t i = 0; i < count; i++)
        if (blocks(point, ray, triangles[i], slack))
            return false;
    return true;
}

static size_t list_triangles(const wb_model *model, struct vec3 (*triangles)[3])
{
    size_t count = 0;
    for (uint32_t i = 0; i < model->count.tris + model->count.quads; i++) {
        const struct model_face face = model_face_at(model, i);
        for (unsigned last = 2; last < face.corner_count; last++, count++) {
            triangles[count][0] = vertex_point(model, face.vertices[0]);
            triangles[count][1] = vertex_point(model, face.vertices[last - 1]);
            triangles[count][2] = vertex_point(model, face.vertices[last]);
        }
    }
    return count;
}

static bool is_drawn(const struct segments *segments, uint32_t line, double along)
{
    for (const wb_span *span = segments->spans.items;
         span < segments->spans.items + segments->spans.count; span++)
        if (span->line == line && span->start <= along * WB_SPAN_PARTS &&
            along * WB_SPAN_PARTS < span->end)
            return true;
    return false;
}

static double measure(const wb_model *model, unsigned eyes, double nearest, double furthest)
{
    struct vec3(*const triangles)[3] =
        arena_alloc(test_arena(), model->count.tris + 2 * model->count.quads, sizeof *triangles);
    const size_t count = list_triangles(model, triangles);
    struct random random = {7};
    struct segments segments = {test_arena()};
    double wrong = 0, visible = 0;
    while (eyes--) {
        const struct vec3 direction = random_direction(&random);
        const struct vec3 eye =
            vec3_scale(direction, model->info->radius * random_between(&random, nearest, furthest));
        select_segments(&segments, model, eye, WB_HIDE_ALL, full_detail(model));
        for (uint32_t line = 0; line < model->count.lines; line++) {
            const struct vec3 from = point_on_line(model, line, 0),
                              to = point_on_line(model, line, WB_SPAN_PARTS);
            const double length = vec3_length(vec3_sub(to, from));
            for (unsigned sample = 0; sample < SAMPLES; sample++) {
                const double along = (sample + 0.5) / SAMPLES;
                const bool truth =
                    is_visible((const struct vec3(*)[3])triangles, count, vec3_mix(from, to, along),
                               eye, model->info->radius / 500.0);
                visible += truth * length;
                wrong += (truth != is_drawn(&segments, line, along)) * length;
            }
        }
    }
    return wrong / visible;
}

static double reported(const char *key)
{
    return json_number(run_json("wirebake dump --json model.bin"), key);
}

TEST(the_fighter_is_within_3_percent_and_says_so)
{
    const wb_model model = compile_model(FIGHTER);
    const double error = measure(&model, 300, 4, 16);
    ck_assert_double_le(error, 0.03);
    ck_assert_double_eq_tol(reported("hidden_lines.error"), error, 0.005);
    ck_assert_double_le(measure(&model, 100, 4, 4), 0.03);
    ck_assert_double_le(measure(&model, 100, 16, 16), 0.03);
    ck_assert_double_le(measure(&model, 100, 1.8, 2.5), 0.08);
    ck_assert_double_le(measure(&model, 100, 100, 1000), 0.035);
}

TEST(the_face_test_alone_leaves_wings_showing_through)
{
    const wb_model model = compile_model(FIGHTER " --hide faces");
    ck_assert_uint_eq(model.count.cell_masks, 0);
    ck_assert_double_eq_tol(measure(&model, 100, 4, 16), 0.16, 0.04);
}

TEST(a_250_line_ship_is_within_7_percent_in_64_kib)
{
    const wb_model model = compile_model(CRUISER " --max-lines 250");
    ck_assert_uint_gt(model.count.lines, 180);
    ck_assert_double_le(reported("hidden_lines.bytes"), 64 << 10);
    ck_assert_double_le(measure(&model, 12, 4, 16), 0.07);
}

TEST_EACH(a_budget_is_kept, 3)
{
    const int budget = (const int[]){10, 3000, 20000}[_i];
    compile_model(format_text(CRUISER " --hide-budget %d", budget));
    ck_assert_double_le(reported("hidden_lines.bytes"), budget);
    ck_assert_double_le(reported("hidden_lines.error"),
                        reported("hidden_lines.face_test_error") / (_i + 1));
}

TEST(an_open_sheet_hides_from_both_sides_and_loose_lines_are_hidden_too)
{
    write_text("screen.obj", "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nf 1 2 3 4\n"
                             "v -1 0 1\nv 1 0 1\nv 0 -1 -1\nv 0 1 -1\nl 5 6\nl 7 8\n");
    const wb_model model = compile_model("screen.obj");
    ck_assert_double_le(measure(&model, 200, 4, 16), 0.025);
    ck_assert_int_eq(
        json_count(run_json("wirebake dump --json model.bin --eye 300,200,30000"), "segments"), 5);
    ck_assert_int_eq(
        json_count(run_json("wirebake dump --json model.bin --eye 300,200,-30000"), "segments"), 5);
}

// The compiler looks at only one side of a model that is its own mirror image.
TEST(a_face_on_one_side_of_a_symmetrical_frame_hides_only_that_side)
{
    write_text("door.obj", "v 1 -2 -2\nv 1 2 -2\nv 1 2 2\nv 1 -2 2\nf 1 2 3 4\n"
                           "v -1 -2 -2\nv -1 2 -2\nv -1 2 2\nv -1 -2 2\nl 5 6 7 8 5\n"
                           "v 0 -1 0\nv 0 1 0\nl 9 10\n");
    const wb_model model = compile_model("door.obj");
    ck_assert_double_le(measure(&model, 200, 4, 16), 0.025);
}

TEST(a_tilted_flat_shape_hides_none_of_itself)
{
    run_ok("awk 'BEGIN { for (i = 0; i < 600; i++) { r = 1 + i %% 2 / 5; a = i * 6.2831853 / 600; "
           "x = r * cos(a); y = r * sin(a); print \"v\", x, y, x / 3 - y / 7; f = f \" \" i + 1 } "
           "print \"f\" f }' > star.obj");
    const wb_model model = compile_model("star.obj");
    ck_assert_uint_eq(model.count.lines, 600);
    ck_assert_uint_eq(model.count.cell_masks, 0);
}

TEST(a_model_that_would_take_too_long_keeps_every_line_and_the_face_test)
{
    run_ok("\"$BUILD/tests/make_mesh\" book 8000 > book.obj");
    assert_contains(run_ok("wirebake model book.obj -o model.bin 2>&1"), "too many faces overlap");
    const cJSON *const dump = run_json("wirebake dump --json model.bin");
    ck_assert_int_eq(json_count(dump, "lines"),
                     (int)compile_model("book.obj --hide faces").count.lines);
    ck_assert(cJSON_IsNull(json_at(dump, "hidden_lines.error")));
}

TEST(a_convex_model_needs_no_tables)
{
    static const struct {
        const char *eye;
        int segments;
    } views[] = {{"0,0,20000", 4},
                 {"0,-1e30,0", 4},
                 {"-9000,0,9000", 7},
                 {"9000,9000,-9000", 9},
                 {"0,0,0", 0}};
    const wb_model model = compile_model(CUBE);
    ck_assert_uint_eq(model.info->cells_across, 0);
    ck_assert_double_le(measure(&model, 300, 1.1, 16), 0.005);
    for (size_t i = 0; i < COUNT_OF(views); i++)
        ck_assert_int_eq(
            json_count(run_json("wirebake dump --json model.bin --eye %s", views[i].eye),
                       "segments"),
            views[i].segments);
    compile_model(CUBE " --hide none");
    ck_assert_int_eq(json_count(run_json("wirebake dump --json model.bin --eye 0,0,0"), "segments"),
                     12);
}

TEST(lines_that_are_never_visible_are_dropped)
{
    write_text("nested.obj",
               "v 9 9 9\nv 9 -9 -9\nv -9 9 -9\nv -9 -9 9\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n"
               "v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nf 5 6 7\nf 5 7 8\nf 5 8 6\nf 6 8 7\n");
    ck_assert_uint_eq(compile_model("nested.obj --hide faces").count.lines, 12);
    const wb_model model = compile_model("nested.obj");
    ck_assert_uint_eq(model.count.lines, 6);
    ck_assert_uint_eq(model.count.cell_masks, 0);
    ck_assert_uint_eq(model.info->line_vertices, 4);
    assert_contains(run_ok("wirebake dump model.bin"), "6 lines, dropped");
}

// A gap would leave a vertex with an odd number of drawn lines.
TEST(smooth_edges_draw_only_a_closed_silhouette)
{
    run_ok(MAKE_PLAIN_BALL);
    const wb_model model = compile_model("plain.obj --crease 30");
    const double radius = model.info->radius;
    struct random random = {8};
    struct segments segments = {test_arena()};
    for (unsigned i = 0; i < 20; i++) {
        const struct vec3 towards = random_direction(&random);
        select_segments(&segments, &model, vec3_scale(towards, 8 * radius), WB_HIDE_ALL,
                        full_detail(&model));
        bool *const is_odd = ARENA_NEW(test_arena(), bool, model.count.vertices);
        int odd_count = 0;
        for (size_t s = 0; s < 2 * segments.spans.count; s++) {
            const uint16_t end = model.lines[segments.spans.items[s / 2].line].ends[s % 2];
            odd_count += (is_odd[end] ^= true) ? 1 : -1;
            ck_assert_double_eq_tol(vec3_dot(vertex_point(&model, end), towards) / radius, 0.125,
                                    0.15);
        }
        ck_assert_uint_gt(segments.spans.count, 30);
        ck_assert_int_le(odd_count, 4);
    }
}

TEST(a_small_view_has_about_a_dozen_lines_and_detail_only_grows)
{
    const wb_model model = compile_model(CRUISER " --hide-budget 20K");
    struct random random = {9};
    struct segments segments = {test_arena()};
    double lines = 0;
    for (unsigned i = 0; i < 50; i++) {
        const struct mat3 pose = random_rotation(&random);
        const struct view view = view_of(&model, &pose, 12, false);
        view_select(&view, &segments);
        lines += (double)segments.spans.count / 50;
    }
    ck_assert_double_eq_tol(lines, 12, 4);
    ck_assert_uint_eq(model.levels[0].lines, 0);
    ck_assert_uint_gt(model.levels[24].lines, 2U * model.levels[6].lines);
}
