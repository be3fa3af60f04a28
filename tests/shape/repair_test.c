#include "base/portable_math.h"
#include "mesh/faces.h"
#include "shape/invariants.h"
#include "shape/solids.h"
#include "support/test.h"

static const struct vec3 origin = {0, 0, 0}, one = {1, 1, 1};

// What repair says that it did.
static const char *repair(struct mesh *mesh)
{
    test_job()->messages.count = 0;
    ck_assert(mesh_repair(mesh, test_job()));
    ck_assert_uint_le(test_job()->messages.count, 1);
    return test_job()->messages.count ? test_job()->messages.items[0].text : "";
}

static uint32_t two_sided_count(const struct mesh *mesh)
{
    uint32_t count = 0;
    for (uint32_t f = 0; f < mesh->face_count; f++)
        count += mesh->faces[f].two_sided;
    return count;
}

static bool faces_away_from(const struct mesh *mesh, uint32_t first, uint32_t count,
                            struct vec3 inside)
{
    for (const struct mesh_face *face = mesh->faces + first; count > 0; count--, face++)
        if (vec3_dot(face_area_vector(mesh, face), vec3_sub(face_point(mesh, face, 0), inside)) <=
            0)
            return false;
    return true;
}

TEST_EACH(spoiled_solids_give_the_same_shape, SOLID_COUNT)
{
    struct random random = {(uint64_t)_i};
    for (int copy = 0; copy < 25; copy++) {
        struct solid solid = make_solid(_i);
        const double scale = spoil(&solid.mesh, &random);
        const struct shape shape = bake_shape(solid.mesh, (struct shape_options){0});
        ck_assert_uint_eq(shape.vertex_count, solid.vertices);
        ck_assert_uint_eq(shape.line_count, solid.lines);
        ck_assert(shape_is_closed(&shape));
        ck_assert_double_eq_tol(shape_volume(&shape) / (scale * scale * scale) / solid.volume, 1,
                                1e-3);
        ck_assert_double_eq_tol(shape_area(&shape) / (scale * scale) / solid.area, 1, 1e-3);
    }
}

TEST_EACH(a_repaired_mesh_needs_no_more_repair, SOLID_COUNT)
{
    struct solid solid = make_solid(_i);
    spoil(&solid.mesh, &(struct random){7});
    assert_contains(repair(solid.mesh), "welded");
    ck_assert_str_eq(repair(solid.mesh), "");
    ck_assert_uint_eq(two_sided_count(solid.mesh), 0);
}

TEST(one_line_says_what_was_repaired)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, origin, one, 1);
    reverse_faces(mesh, 0, 1);
    add_box(mesh, origin, one, 1);
    remove_faces(mesh, 6, 4);
    ADD_FACE(mesh, GREY, origin, origin, one);
    add_line(mesh, one, one);
    ck_assert_str_eq(repair(mesh),
                     "repaired: welded 24 vertices, dropped 1 empty or repeated line, "
                     "dropped 2 repeated faces, absorbed 1 sliver, turned 1 face");
}

TEST(back_to_back_faces_stay_as_they_are)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, origin, one, 1);
    ADD_FACE(mesh, RED, {0, 1, 0}, {0, 1, 1}, {0, 2, 0});
    ADD_FACE(mesh, BLUE, {0, 1, 1}, {0, 1, 0}, {0, 2, 0});
    ck_assert_str_eq(repair(mesh), "repaired: welded 21 vertices");
    ck_assert_uint_eq(mesh->face_count, 8);
}

TEST_EACH(a_hull_with_a_small_hole_faces_outward_and_is_one_sided, 2)
{
    struct mesh *const mesh = new_mesh();
    add_ball(mesh, 10);
    remove_faces(mesh, 105, 1);
    reverse_faces(mesh, 0, _i ? mesh->face_count : 0);
    repair(mesh);
    ck_assert(faces_away_from(mesh, 0, mesh->face_count, origin));
    ck_assert_uint_eq(two_sided_count(mesh), 0);
}

TEST_EACH(an_open_shell_stuck_on_a_hull_faces_outward, 4)
{
    struct mesh *const mesh = new_mesh();
    const double foot = _i / 2 ? 1 : 0.9;
    add_box(mesh, origin, one, 1);
    add_box(mesh, (struct vec3){0.4, foot, 0.4}, (struct vec3){0.6, 1.2, 0.6}, 1);
    remove_faces(mesh, 8, 1);
    reverse_faces(mesh, 6, _i % 2 ? 5 : 0);
    repair(mesh);
    ck_assert(faces_away_from(mesh, 6, 5, (struct vec3){0.5, 1.1, 0.5}));
    ck_assert_uint_eq(two_sided_count(mesh), 0);
}

TEST(an_open_sheet_is_two_sided_and_keeps_its_winding)
{
    struct random random = {3};
    for (int i = 0; i < 40; i++) {
        struct mesh *const mesh = new_mesh();
        const struct vec3 a = random_direction(&random), b = random_direction(&random);
        add_box(mesh, (struct vec3){2, 2, 2}, (struct vec3){3, 3, 3}, 1);
        ADD_FACE(mesh, GREY, origin, a, b);
        repair(mesh);
        ck_assert(vec3_dot(face_area_vector(mesh, &mesh->faces[6]), vec3_cross(a, b)) > 0);
        ck_assert(mesh->faces[6].two_sided && two_sided_count(mesh) == 1);
    }
}

TEST(a_flap_on_a_large_hull_is_two_sided)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, origin, (struct vec3){10, 10, 10}, 10);
    remove_faces(mesh, 555, 1);
    ADD_FACE(mesh, GREY, {5, 5, 10}, {6, 5, 10}, {6, 5, 12}, {5, 5, 12});
    repair(mesh);
    ck_assert(mesh->faces[mesh->face_count - 1].two_sided);
    ck_assert_uint_lt(two_sided_count(mesh), 5);
}

TEST_EACH(a_hidden_shell_is_a_cavity_unless_the_whole_file_is_inside_out, 2)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, origin, (struct vec3){4, 4, 4}, 1);
    add_box(mesh, one, (struct vec3){3, 3, 3}, 1);
    reverse_faces(mesh, _i ? 0 : 6, _i ? 12 : 6);
    const struct shape shape = bake_shape(mesh, (struct shape_options){0});
    ck_assert_double_eq_tol(shape_volume(&shape), _i ? 64 + 8 : 64 - 8, 0.1);
}

TEST(shells_that_share_an_edge_are_turned_separately)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, origin, one, 1);
    add_box(mesh, (struct vec3){1, 1, 0}, (struct vec3){2, 2, 1}, 1);
    reverse_faces(mesh, 6, 6);
    const struct shape shape = bake_shape(mesh, (struct shape_options){0});
    ck_assert_double_eq_tol(shape_volume(&shape), 2, 0.01);
    ck_assert_uint_eq(shape.line_count, 23);
}

TEST(any_number_of_faces_may_share_an_edge)
{
    struct mesh *const mesh = new_mesh();
    for (int i = 0; i < 90; i++)
        ADD_FACE(mesh, GREY, origin, {0, 1, 0}, {cos_degrees(4 * i), 0, sin_degrees(4 * i)});
    const struct shape shape = bake_shape(mesh, (struct shape_options){0});
    ck_assert_uint_eq(shape.line_count, 181);
    ck_assert_uint_eq(shape.lines[shape.faces[0].lines[0]].face_count, 90);
}

TEST(a_fine_fan_of_slivers_keeps_its_area)
{
    constexpr int SIDES = 5000;
    struct mesh *const mesh = new_mesh();
    for (int i = 1; i + 1 < SIDES; i++)
        ADD_FACE(mesh, GREY, {1, 0, 0},
                 {cos_degrees(360.0 * i / SIDES), sin_degrees(360.0 * i / SIDES), 0},
                 {cos_degrees(360.0 * (i + 1) / SIDES), sin_degrees(360.0 * (i + 1) / SIDES), 0});
    repair(mesh);
    ck_assert_uint_eq(mesh->face_count, SIDES - 2);
}

TEST(paint_follows_its_corners)
{
    struct mesh *const mesh = make_solid(2).mesh;
    reverse_faces(mesh, 0, mesh->face_count);
    mesh->paint = ARENA_NEW(test_arena(), struct corner_paint, mesh->corner_count);
    for (uint32_t i = 0; i < mesh->corner_count; i++) {
        const struct vec3 p = mesh->positions[mesh->corners[i]];
        mesh->paint[i] =
            (struct corner_paint){(float)(p.x + p.z), (float)p.y, (uint32_t)lround(60 * p.z) << 8};
    }
    assert_contains(repair(mesh), "T-junctions, turned");
    for (uint32_t i = 0; i < mesh->corner_count; i++) {
        const struct vec3 p = mesh->positions[mesh->corners[i]];
        ck_assert_double_eq_tol(mesh->paint[i].u, p.x + p.z, 1e-5);
        ck_assert_double_eq_tol(mesh->paint[i].v, p.y, 1e-5);
        ck_assert_uint_eq(mesh->paint[i].color, (uint32_t)lround(60 * p.z) << 8);
    }
}

TEST_EACH(a_model_with_nothing_to_draw_or_of_an_absurd_size_is_refused, 3)
{
    static const struct vec3 far[] = {{0, 0, 0}, {1, 1, 1}, {1e200, 0, 0}};
    struct mesh *const mesh = new_mesh();
    ADD_FACE(mesh, GREY, origin, far[_i], vec3_scale(far[_i], 2));
    ck_assert(!mesh_repair(mesh, test_job()));
    assert_contains(job_find(test_job(), SEVERITY_ERROR)->text,
                    _i < 2 ? "no face has any area" : "units across");
}

TEST(empty_faces_and_lines_far_away_do_not_set_the_size)
{
    const struct vec3 far = {1e7, 0, 0};
    struct mesh *const mesh = new_mesh();
    add_box(mesh, origin, one, 1);
    ADD_FACE(mesh, GREY, far, far, far);
    ADD_FACE(mesh, GREY, far, one, one);
    add_line(mesh, far, far);
    const struct shape shape = bake_shape(mesh, (struct shape_options){0});
    ck_assert(shape.line_count == 12 && shape_is_closed(&shape));
    ck_assert_double_eq_tol(shape_volume(&shape), 1, 1e-3);
}

TEST(a_vertex_that_has_strayed_far_is_named_as_the_cause)
{
    struct mesh *const mesh = new_mesh();
    add_box(mesh, origin, one, 1);
    ADD_FACE(mesh, GREY, {1e7, 0, 0}, one, {1, 0, 1});
    ck_assert(!mesh_repair(mesh, test_job()));
    assert_contains(job_find(test_job(), SEVERITY_ERROR)->text, "stray vertex");
}

TEST(a_seam_still_closes_after_a_tangle_of_long_edges)
{
    struct random random = {0};
    struct buffer text = {.arena = test_arena()};
    for (int i = 0; i < 3 * 8000; i++) {
        const struct vec3 point = random_direction(&random);
        buffer_printf(&text, "v %f %f 2\n%s", point.x, point.y, i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    buffer_add_text(&text, "v 0 0 0\nv 1 0 0\nv 2 0 0\nv 1 1 0\nv 1 -1 0\n"
                           "f -5 -1 -4\nf -4 -1 -3\nf -5 -3 -2\n");
    write_text("a.obj", buffer_text(&text));
    struct mesh mesh;
    ck_assert(mesh_read(&mesh, "a.obj", &(struct mesh_options){0}, test_job()));
    repair(&mesh);
    ck_assert_uint_eq(mesh.faces[mesh.face_count - 1].corner_count, 4);
}
