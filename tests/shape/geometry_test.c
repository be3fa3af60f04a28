#include <stdlib.h>

#include "base/portable_math.h"
#include "mesh/faces.h"
#include "model/facets.h"
#include "shape/invariants.h"
#include "shape/solids.h"
#include "support/test.h"

static const struct vec3 origin = {0, 0, 0}, one = {1, 1, 1};
static const struct shape_options defaults = {0};

static struct mesh *triangulated_cube(void)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, origin, one, 1);
    mesh_split_faces(mesh, nullptr, nullptr, test_arena());
    return mesh;
}

TEST(a_cube_from_twelve_triangles_is_six_quads_and_twelve_lines)
{
    const struct shape shape = bake_shape(triangulated_cube(), defaults);
    ck_assert_uint_eq(shape.vertex_count, 8);
    ck_assert_uint_eq(shape.face_count, 6);
    ck_assert_uint_eq(shape_quad_count(&shape), 6);
    ck_assert_uint_eq(shape.line_count, 12);
}

TEST(authored_edges_can_be_kept_but_splitting_makes_no_line)
{
    const struct shape_options keep = {.keep_edges = true};
    ck_assert_uint_eq(bake_shape(triangulated_cube(), keep).line_count, 18);
    ck_assert_uint_eq(bake_shape(make_solid(4).mesh, keep).line_count, 42);
}

TEST(faces_written_to_three_decimals_are_still_flat)
{
    struct random random = {11};
    for (int i = 0; i < 30; i++) {
        struct mesh *const mesh = triangulated_cube();
        const struct mat3 turn = random_rotation(&random);
        for (struct vec3 *p = mesh->positions; p < mesh->positions + mesh->position_count; p++) {
            const struct vec3 fine = vec3_scale(mat3_apply(&turn, *p), 2000);
            *p = (struct vec3){round(fine.x) / 1000, round(fine.y) / 1000, round(fine.z) / 1000};
        }
        ck_assert_uint_eq(bake_shape(mesh, defaults).line_count, 12);
    }
}

TEST(a_fold_of_one_degree_is_a_line)
{
    struct mesh *const mesh = new_mesh();
    ADD_FACE(mesh, GREY, origin, {1, 0, 0}, {0, 1, 0});
    ADD_FACE(mesh, GREY, origin, {0, 1, 0}, {-1, 0, sin_degrees(1)});
    ck_assert_uint_eq(bake_shape(mesh, defaults).line_count, 5);
}

TEST(a_bent_quad_stays_a_quad_and_a_concave_one_is_split)
{
    struct mesh *const mesh = new_mesh();
    ADD_FACE(mesh, GREY, origin, {1, 0, 0}, {1, 1, 0.5}, {0, 1, 0});
    ADD_FACE(mesh, GREY, {3, 0, 0}, {4, 1, 0}, {5, 0, 0}, {4, 2, 0});
    const struct shape shape = bake_shape(mesh, defaults);
    ck_assert_uint_eq(shape_quad_count(&shape), 1);
    ck_assert_uint_eq(shape.face_count, 3);
    ck_assert_uint_eq(shape.line_count, 8);
}

TEST(a_convex_polygon_becomes_quads_throughout)
{
    const struct shape shape = bake_shape(make_solid(5).mesh, defaults);
    ck_assert_uint_eq(shape.face_count, 48 + 2 * 23);
}

TEST(a_line_between_colours_takes_the_rarer_one)
{
    struct mesh *const mesh = triangulated_cube();
    mesh->faces[3].material = RED;
    const struct shape shape = bake_shape(mesh, defaults);
    uint32_t red = 0;
    for (uint32_t i = 0; i < shape.line_count; i++)
        red += shape.lines[i].color == SOLID_RED;
    ck_assert_uint_eq(shape.line_count, 13);
    ck_assert_uint_eq(red, 3);
}

TEST_EACH(nearly_equal_colours_make_a_line_only_when_they_are_materials, 2)
{
    struct mesh *const mesh = triangulated_cube();
    mesh->materials[RED].color = mesh->materials[GREY].color + 0x080808;
    mesh->faces[3].material = RED;
    mesh->paint = _i ? ARENA_NEW(test_arena(), struct corner_paint, mesh->corner_count) : nullptr;
    ck_assert_uint_eq(bake_shape(mesh, defaults).line_count, _i ? 12 : 13);
}

TEST(loose_lines_are_kept_and_their_straight_runs_joined)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, origin, one, 1);
    mesh_split_faces(mesh, nullptr, nullptr, test_arena());
    add_line(mesh, face_point(mesh, mesh->faces, 0), face_point(mesh, mesh->faces, 2));
    for (int i = 1; i < 5; i++)
        add_line(mesh, vec3_scale(one, i), vec3_scale(one, i + 1));
    const struct shape shape = bake_shape(mesh, defaults);
    ck_assert_uint_eq(shape.line_count, 14);
    ck_assert_uint_eq(shape.vertex_count, 9);
    ck_assert(shape.lines[13].authored && shape.lines[13].color == SOLID_BLUE);
}

TEST(a_fine_arc_is_not_straightened)
{
    struct mesh *const mesh = new_mesh();
    for (int i = 0; i < 400; i++)
        add_line(mesh, (struct vec3){cos_degrees(i * 0.25), sin_degrees(i * 0.25), 0},
                 (struct vec3){cos_degrees(i * 0.25 + 0.25), sin_degrees(i * 0.25 + 0.25), 0});
    ck_assert_uint_eq(bake_shape(mesh, defaults).line_count, 400);
}

TEST_EACH(coarse_rounding_leaves_a_sound_closed_hull, 12)
{
    struct random random = {(uint64_t)_i};
    struct mesh *mesh = new_mesh();
    add_ball(mesh, 20);
    for (uint32_t i = 0; i < mesh->position_count; i++)
        mesh->positions[i].x *= 0.05 + 0.08 * _i;
    spoil(&mesh, &random);
    const int32_t radius = _i % 3 ? 5 * _i : 127;
    const struct shape shape = bake_shape(mesh, (struct shape_options){radius});
    ck_assert(shape_is_closed(&shape));
    ck_assert(shape.rounding_error > 0.5 / radius && shape.rounding_error < 0.87 / (radius - 1));
}

TEST(faces_thrown_together_on_a_small_grid_still_make_a_sound_shape)
{
    struct random random = {5};
    for (int round = 0; round < 150; round++) {
        struct mesh *const mesh = new_mesh();
        add_line(mesh, origin, (struct vec3){3, 3, 3});
        for (int f = 0; f < 1 + round % 12; f++) {
            struct vec3 points[9];
            for (size_t i = 0; i < 3 * COUNT_OF(points); i++)
                *(i % 3 == 0   ? &points[i / 3].x
                  : i % 3 == 1 ? &points[i / 3].y
                               : &points[i / 3].z) = random_below(&random, i % 3 == 2 ? 2 : 4);
            add_face(mesh, GREY, 3 + random_below(&random, 7), points);
        }
        const struct shape_options options = {round % 2 ? 6 : 127, .max_lines = round % 9 ? 0 : 12};
        ck_assert_uint_le(bake_shape(mesh, options).line_count, options.max_lines ? 12 : 496);
    }
}

TEST(origin_and_scale_can_be_kept)
{
    const struct shape shape =
        bake_shape(triangulated_cube(), (struct shape_options){127, 50, .keep_origin = true});
    ck_assert(shape.scale == 50 && vec3_length(shape.origin) == 0 && shape.rounding_error == 0);
}

TEST_EACH(a_scale_that_does_not_fit_is_an_error, 2)
{
    struct shape shape;
    const struct shape_options options = {127, _i ? 0.01 : 200};
    ck_assert(!shape_from_mesh(&shape, triangulated_cube(), &options, test_job()));
    assert_contains(job_find(test_job(), SEVERITY_ERROR)->text,
                    _i ? "use a larger --scale" : "use --scale 145 or less");
}

// A grid of 400 by 400 quads: flat, folded along every row, chequered, pierced, and bumpy.
static struct mesh huge_sheet(int kind)
{
    enum { SIDE = 400, ROW = SIDE + 1 };
    struct random random = {0};
    struct mesh mesh = *new_mesh();
    mesh.positions = ARENA_NEW(test_arena(), struct vec3, ROW * ROW);
    mesh.corners = ARENA_NEW(test_arena(), uint32_t, 4 * SIDE * SIDE);
    mesh.faces = ARENA_NEW(test_arena(), struct mesh_face, SIDE * SIDE);
    for (uint32_t y = 0; y < ROW; y++) {
        for (uint32_t x = 0; x < ROW; x++) {
            const double z = kind == 1 ? y % 2 : kind == 4 ? random_between(&random, 0, 1) : 0;
            const uint32_t at = mesh.position_count++;
            mesh.positions[at] = (struct vec3){x, y, z};
            if (x == SIDE || y == SIDE || (kind == 3 && x % 2 && y % 2))
                continue;
            mesh.faces[mesh.face_count++] =
                (struct mesh_face){mesh.corner_count, 4, kind == 2 && (x + y) % 2 ? RED : GREY};
            const uint32_t corners[] = {at, at + 1, at + ROW + 1, at + ROW};
            for (int i = 0; i < 4; i++)
                mesh.corners[mesh.corner_count++] = corners[i];
        }
    }
    return mesh;
}

TEST_EACH(a_huge_source_is_refused_before_repair_unless_it_merges_into_few_lines, 5)
{
    const struct mesh mesh = huge_sheet(_i);
    ck_assert_int_eq(check_source_limit(&mesh, false, test_job()), _i < 2);
    ck_assert(!check_source_limit(&mesh, true, test_job()));
    assert_contains(job_find(test_job(), SEVERITY_ERROR)->text, "the limit is 131070");
}

TEST(triangles_cover_a_concave_polygon_exactly)
{
    struct random random = {2};
    for (uint32_t count = 4; count < 3000; count += 1 + count / 4) {
        struct mesh *const mesh = new_mesh();
        struct vec3 *const points = ARENA_NEW(test_arena(), struct vec3, count);
        const struct mat3 turn = random_rotation(&random);
        double area = 0, covered = 0;
        for (uint32_t i = 0; i < count; i++) {
            const double angle = 360.0 * i / count, radius = random_between(&random, 0.1, 1);
            points[i] = mat3_apply(
                &turn, (struct vec3){radius * cos_degrees(angle), radius * sin_degrees(angle), 0});
        }
        add_face(mesh, GREY, count, points);
        struct mesh_triangle *triangles;
        ck_assert_uint_eq(mesh_triangulate(mesh, test_arena(), &triangles), count - 2);
        for (uint32_t i = 0; i < count; i++)
            area += vec3_length(vec3_cross(points[i], points[(i + 1) % count]));
        for (const struct mesh_triangle *t = triangles; t < triangles + count - 2; t++)
            covered += vec3_length(triangle_area_vector(
                points[t->corners[0]], points[t->corners[1]], points[t->corners[2]]));
        ck_assert_double_eq_tol(covered, area, 1e-9);
    }
}

TEST(the_bounding_sphere_is_the_smallest)
{
    static const struct vec3 tetrahedron[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    struct random random = {4};
    for (int round = 0; round < 30; round++) {
        struct mesh *const mesh = new_mesh();
        const struct mat3 turn = random_rotation(&random);
        const struct vec3 center = vec3_scale(random_direction(&random), 100);
        for (uint32_t i = 0; i < 50; i++) {
            const struct vec3 point = i % 13 ? vec3_scale(random_direction(&random), 1.7)
                                             : mat3_apply(&turn, tetrahedron[i / 13]);
            mesh->positions[mesh->position_count++] = vec3_add(center, point);
        }
        const struct sphere sphere = mesh_bounding_sphere(mesh, false);
        ck_assert_double_eq_tol(sphere.radius, sqrt(3), 1e-7);
        ck_assert_double_lt(vec3_length(vec3_sub(sphere.center, center)), 1e-6);
    }
}

static const struct {
    const char *format;
    double size, offset;
} few_digits[] = {{"%.2f", 2, 0}, {"%.2f", 1, 0},   {"%.3f", 0.5, 0}, {"%.4f", 0.04, 0},
                  {"%.4g", 2, 0}, {"%.4g", 20, 30}, {"%g", 2, 300}};

TEST_EACH(a_turned_cube_written_to_few_digits_is_a_cube, COUNT_OF(few_digits))
{
    const double half = few_digits[_i].size / 2, offset = few_digits[_i].offset;
    for (int turn = 1; turn <= 200; turn++) {
        const struct mat3 pose = mat3_from_pose(17 * turn, 29 * turn, 41 * turn);
        struct mesh *const mesh = new_mesh();
        add_box(mesh, (struct vec3){-half, -half, -half}, (struct vec3){half, half, half}, 1);
        for (struct vec3 *p = mesh->positions; p < mesh->positions + mesh->position_count; p++) {
            *p = mat3_apply(&pose, *p);
            double *const coordinates[] = {&p->x, &p->y, &p->z};
            for (int i = 0; i < 3; i++)
                *coordinates[i] =
                    strtod(format_text(few_digits[_i].format, *coordinates[i] + offset), nullptr);
        }
        mesh_split_faces(mesh, nullptr, nullptr, test_arena());
        const struct shape shape = bake_shape(mesh, (struct shape_options){0});
        ck_assert(shape.line_count == 12 && shape_quad_count(&shape) == 6);
    }
}

TEST(a_slight_fold_between_round_numbers_is_a_line)
{
    struct mesh *const mesh = new_mesh();
    ADD_FACE(mesh, GREY, {0, 0, 0}, {4, 0, 0}, {4, 4, 0});
    ADD_FACE(mesh, GREY, {0, 0, 0}, {4, 4, 0}, {0, 4, 0.01});
    ck_assert_uint_eq(bake_shape(mesh, (struct shape_options){0}).line_count, 5);
}

// The second box touches one from the origin to 2,2,2.
static const struct {
    struct vec3 low, high;
    uint32_t vertices, lines;
    double area;
} second_boxes[] = {
    {{2, 0, 0}, {3, 2, 2}, 8, 12, 32},        // A longer box.
    {{2, 0, 0}, {3, 1, 2}, 12, 18, 30},       // An L.
    {{2, 1, 0}, {3, 3, 2}, 16, 24, 36},       // Staggered bricks.
    {{2, 0, 0}, {3, 1, 1}, 14, 21, 28},       // On a corner.
    {{2, 0.5, 0.5}, {3, 1, 1}, 16, 24, 26.5}, // In the middle, where both stay whole.
};

TEST_EACH(touching_blocks_of_one_colour_have_no_seam, COUNT_OF(second_boxes))
{
    struct random random = {1};
    for (unsigned round = 0; round < 20; round++) {
        struct mesh *const mesh = new_mesh();
        add_box(mesh, origin, (struct vec3){2, 2, 2}, 1);
        add_box(mesh, second_boxes[_i].low, second_boxes[_i].high, round % 2 ? 3 : 1);
        const struct mat3 turn = random_rotation(&random);
        for (uint32_t i = 0; round > 1 && i < mesh->position_count; i++)
            mesh->positions[i] = mat3_apply(&turn, mesh->positions[i]);
        if (round % 4 > 1)
            mesh_split_faces(mesh, nullptr, nullptr, test_arena());
        const struct shape shape = bake_shape(mesh, defaults);
        ck_assert_uint_eq(shape.vertex_count, second_boxes[_i].vertices);
        ck_assert_uint_eq(shape.line_count, second_boxes[_i].lines);
        ck_assert(shape_is_closed(&shape));
        ck_assert_double_eq_tol(shape_area(&shape), second_boxes[_i].area, 0.02);
    }
}

TEST_EACH(a_cube_of_27_blocks_is_one_cube_but_for_its_colours, 2)
{
    struct mesh *const mesh = new_mesh();
    for (int i = 0; i < 27; i++) {
        const int x = i % 3, y = i / 3 % 3, z = i / 9;
        add_box(mesh, (struct vec3){x, y, z}, (struct vec3){x + 1, y + 1, z + 1}, 1);
    }
    for (uint32_t f = 0; _i && f < 9 * 6; f++)
        mesh->faces[f].material = RED;
    const struct shape shape = bake_shape(mesh, defaults);
    ck_assert_uint_eq(shape.line_count, _i ? 20 : 12);
    ck_assert_uint_eq(shape.face_count, _i ? 10 : 6);
}

TEST(a_model_whose_every_face_has_a_back_loses_none)
{
    struct mesh *const mesh = new_mesh();
    for (uint32_t copy = 0; copy < 2; copy++) {
        add_box(mesh, origin, one, 1);
        ADD_FACE(mesh, GREY, {0, 1, 0}, {1, 1, 0}, {1, 2, 0.5}, {0, 2, 0.5});
    }
    reverse_faces(mesh, 7, 7);
    ck_assert_uint_eq(bake_shape(mesh, defaults).face_count, 14);
}

TEST(a_cube_written_as_quads_and_again_as_triangles_is_one_cube)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, origin, one, 1);
    for (uint32_t f = 0; f < 6; f++) {
        const struct mesh_face quad = mesh->faces[f];
        for (uint32_t i = 0; i < 4; i += 2)
            ADD_FACE(mesh, GREY, face_point(mesh, &quad, i), face_point(mesh, &quad, i + 1),
                     face_point(mesh, &quad, i + 2));
    }
    const struct shape shape = bake_shape(mesh, (struct shape_options){0});
    ck_assert(shape.face_count == 6 && shape.line_count == 12 && shape_is_closed(&shape));
    ck_assert_double_eq_tol(shape_volume(&shape), 1, 1e-3);
}
