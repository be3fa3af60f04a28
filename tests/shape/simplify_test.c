#include "base/portable_math.h"
#include "mesh/faces.h"
#include "mesh/simplify/thinning.h"
#include "shape/invariants.h"
#include "shape/solids.h"
#include "support/test.h"

static const struct vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static struct shape simplified(struct mesh *mesh, int32_t lines)
{
    const struct shape shape = bake_shape(mesh, (struct shape_options){.max_lines = lines});
    ck_assert_uint_le(shape.line_count, (uint32_t)lines);
    return shape;
}

static struct mesh *read_mesh(const char *path)
{
    struct mesh *const mesh = ARENA_NEW(test_arena(), struct mesh, 1);
    ck_assert(mesh_read(mesh, path, &(struct mesh_options){0}, test_job()));
    return mesh;
}

static struct mesh *generated(const char *kind_and_count)
{
    run_ok("\"$BUILD/tests/make_mesh\" %s >made.obj", kind_and_count);
    return read_mesh("made.obj");
}

TEST(a_model_within_the_limit_is_untouched)
{
    const struct shape shape = simplified(make_solid(4).mesh, 42);
    ck_assert(shape.line_count == 42 && shape.simplification_error == 0);
}

TEST(a_ball_keeps_its_volume_its_cap_and_its_mirror_and_reports_its_error)
{
    struct mesh *const mesh = new_mesh();
    add_ball(mesh, 32);
    const struct shape shape = simplified(mesh, 120);
    ck_assert_uint_ge(shape.line_count, 112);
    ck_assert(shape_is_closed(&shape) && shape_is_mirrored(&shape, axes[0]));
    ck_assert_double_eq_tol(shape_volume(&shape), 4 * PI / 3, 0.2);
    ck_assert_double_eq_tol(shape_color_area(&shape, SOLID_RED), 2 * PI * (1 - sqrt(0.5)), 0.2);
    double worst = 0;
    for (uint32_t i = 0; i < shape.line_count; i++) {
        const struct vec3 a = shape_point(&shape, shape.lines[i].ends[0]);
        const struct vec3 b = shape_point(&shape, shape.lines[i].ends[1]);
        for (int step = 0; step <= 4; step++)
            worst = fmax(worst, fabs(vec3_length(vec3_mix(a, b, step / 4.0)) - 1));
    }
    ck_assert(shape.simplification_error > 0.8 * worst && shape.simplification_error < 2 * worst);
}

TEST_EACH(a_ship_keeps_its_span_and_its_mirror_across_any_axis, 3)
{
    struct mesh *const mesh = read_mesh(source_path("tests/bench/models/cruiser.obj"));
    for (struct vec3 *p = mesh->positions; p < mesh->positions + mesh->position_count; p++)
        for (int turns = 0; turns < _i; turns++)
            *p = (struct vec3){p->z + 5, p->x, p->y};
    const double radius = mesh_bounding_sphere(mesh, false).radius;
    const struct shape shape = simplified(mesh, 80);
    ck_assert_uint_ge(shape.line_count, 72);
    ck_assert(shape_is_mirrored(&shape, axes[_i]));
    ck_assert_double_eq_tol(16000 / shape.scale / radius, 1, 0.1);
    ck_assert_double_lt(shape.simplification_error, 0.15);
}

TEST(a_lopsided_model_is_not_made_symmetric)
{
    struct mesh *const mesh = new_mesh();
    add_ball(mesh, 8);
    add_box(mesh, (struct vec3){-2.5, 0.2, 0.1}, (struct vec3){-1.5, 1.5, 0.9}, 1);
    add_box(mesh, (struct vec3){1.5, -1.5, -0.9}, (struct vec3){2, -0.2, -0.5}, 1);
    ck_assert_double_lt(simplified(mesh, 100).simplification_error, 0.08);
}

TEST(a_model_painted_on_one_side_is_not_made_symmetric)
{
    struct mesh *const mesh = new_mesh();
    add_ball(mesh, 12);
    for (struct mesh_face *face = mesh->faces; face < mesh->faces + mesh->face_count; face++)
        if (face->material == GREY && face_point(mesh, face, 0).x < -0.7)
            face->material = BLUE;
    const struct shape shape = simplified(mesh, 100);
    ck_assert_double_gt(shape_color_area(&shape, SOLID_BLUE), 1);
}

TEST(a_small_fin_on_one_side_is_neither_copied_nor_lost)
{
    for (int side = -1; side <= 1; side += 2) {
        struct mesh *const mesh = new_mesh();
        add_ball(mesh, 16);
        add_box(mesh, (struct vec3){0.5 * side - 0.04, 0.6, -0.1},
                (struct vec3){0.5 * side + 0.04, 1.15, 0.1}, 1);
        const struct shape shape = simplified(mesh, 120);
        uint32_t tips[2] = {0};
        for (uint32_t v = 0; v < shape.vertex_count; v++) {
            const struct vec3 point = shape_point(&shape, v);
            tips[point.x * side > 0] += vec3_length(point) > 1.15;
        }
        ck_assert(tips[0] == 0 && tips[1] > 0);
    }
}

TEST(a_small_patch_of_colour_outlasts_a_deep_cut)
{
    struct mesh *const mesh = new_mesh();
    add_ball(mesh, 16);
    for (struct mesh_face *face = mesh->faces; face < mesh->faces + mesh->face_count; face++)
        if (face_point(mesh, face, 0).y > 0.97)
            face->material = BLUE;
    const struct shape shape = simplified(mesh, 30);
    ck_assert_double_gt(shape_color_area(&shape, SOLID_BLUE), 0.05);
}

TEST(hundreds_of_nested_boxes_leave_the_outermost)
{
    struct mesh *const mesh = new_mesh();
    for (int i = 101; i <= 300; i++)
        add_box(mesh, (struct vec3){-i, -i, -i}, (struct vec3){i, i, i}, 1);
    const struct shape shape = simplified(mesh, 100);
    ck_assert(shape.line_count == 12 && shape.simplification_error < 1e-3);
}

TEST(a_mast_becomes_a_line)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, (struct vec3){-1, 0, -2}, (struct vec3){1, 1, 2}, 1);
    add_box(mesh, (struct vec3){0.47, 0.9, 0.47}, (struct vec3){0.53, 4, 0.53}, 1);
    const struct shape shape = simplified(mesh, 13);
    ck_assert(shape.line_count == 13 && shape.lines[12].face_count == 0);
    ck_assert_double_lt(shape.simplification_error, 0.2);
}

TEST(hidden_parts_and_inner_walls_go_first)
{
    struct mesh *const mesh = new_mesh();
    add_ball(mesh, 6);
    add_box(mesh, (struct vec3){-2, -2, -2}, (struct vec3){2, 2, 1.5}, 1);
    add_box(mesh, (struct vec3){-2, -2, 1.5}, (struct vec3){2, 2, 3}, 1);
    const struct shape shape = simplified(mesh, 12);
    ck_assert_double_eq_tol(shape_volume(&shape), 80, 0.1);
    ck_assert_double_lt(shape.simplification_error, 1e-3);
}

TEST(shades_of_a_gradient_do_not_hold_up_lines)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, (struct vec3){0, 0, 0}, (struct vec3){1, 2, 3}, 3);
    mesh->materials[RED].color = mesh->materials[GREY].color + 20;
    mesh->paint = ARENA_NEW(test_arena(), struct corner_paint, mesh->corner_count);
    for (uint32_t f = 0; f < mesh->face_count; f += 2)
        mesh->faces[f].material = RED;
    ck_assert_uint_eq(simplified(mesh, 40).line_count, 12);
}

TEST_EACH(every_small_limit_is_met, 8)
{
    ck_assert_uint_gt(simplified(make_solid(3 + _i % 2).mesh, 3 + 2 * _i).face_count, 0);
}

TEST(a_limit_too_small_for_a_face_is_explained)
{
    struct shape shape;
    const struct shape_options options = {127, .max_lines = 2};
    ck_assert(!shape_from_mesh(&shape, make_solid(0).mesh, &options, test_job()));
    assert_contains(job_find(test_job(), SEVERITY_ERROR)->text, "allow 3 or more");
}

TEST_EACH(loose_lines_are_simplified_too, 2)
{
    const int pieces = _i ? 7000 : 90;
    struct mesh *const mesh = new_mesh();
    for (int i = 0; i < pieces; i++) {
        const double from = 360.0 * i / pieces, to = 360.0 * (i + 1) / pieces;
        add_line(mesh, (struct vec3){cos_degrees(from), sin_degrees(from), 0},
                 (struct vec3){cos_degrees(to), sin_degrees(to), 0});
    }
    const struct shape shape = simplified(mesh, 20);
    ck_assert_uint_eq(shape.vertex_count, shape.line_count);
    ck_assert_uint_ge(shape.line_count, 18);
    ck_assert_double_lt(shape.simplification_error, 0.04);
}

TEST(a_dense_scan_is_thinned_first)
{
    struct mesh *const mesh = generated("rock 110000");
    double volume = 0;
    for (const struct mesh_face *face = mesh->faces; face < mesh->faces + mesh->face_count; face++)
        volume += vec3_dot(face_area_vector(mesh, face), face_point(mesh, face, 0)) / 6;
    const struct shape shape = simplified(mesh, 300);
    ck_assert_uint_ge(shape.line_count, 285);
    ck_assert(shape_is_closed(&shape));
    ck_assert_double_eq_tol(shape_volume(&shape) / volume, 1, 0.04);
    ck_assert_uint_eq(test_job()->messages.count, 0);
}

TEST(a_dense_flat_sheet_comes_out_exact)
{
    const struct shape shape = simplified(generated("plane 102000"), 300);
    ck_assert(shape.line_count == 4 && shape.face_count == 1 && shape.faces[0].two_sided);
}

TEST(a_tangle_that_no_grid_can_thin_is_thinned_all_the_same)
{
    struct mesh *const mesh = generated("tangle 101000");
    thin_mesh(mesh, 100, test_arena());
    ck_assert(mesh->face_count >= 100 && mesh->face_count < 10000);
}

TEST(hundreds_of_faces_on_one_edge_meet_the_limit)
{
    ck_assert_uint_ge(simplified(generated("book 300"), 100).line_count, 90);
}
