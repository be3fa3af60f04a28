#include "readers/reading.h"

#define SQUARE_VERTICES "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

static const char *const vertex_colors[][2] = {
    {"1 0.5 0", "ff8000"}, {"255 128 0 255", "ff8000"}, {"1 1 1", "0000ff"}, {"0 0 0", "0000ff"}};

TEST_EACH(vertex_colours_replace_the_material_unless_they_are_blank, COUNT_OF(vertex_colors))
{
    const char *color = vertex_colors[_i][0];
    write_text("a.mtl", "newmtl a\nKd 0 0 1");
    write_text("a.obj", format_text("v 0 0 0 %s\nv 1 0 0 %s\nv 0 1 0 %s\nusemtl a\nf 1 2 3\n",
                                    color, color, color));
    assert_text(colors_of_file("a.obj", nullptr), vertex_colors[_i][1]);
    ck_assert_ptr_null(read_mesh("a.obj", nullptr).paint);
}

static uint32_t color_at(const struct mesh *mesh, double second, double third)
{
    return mesh_color_at(mesh, &mesh->faces[0], (const uint32_t[]){0, 1, 2},
                         (const double[]){1 - second - third, second, third});
}

TEST(vertex_colours_blend_across_a_face)
{
    write_text("a.obj", "v 0 0 0\nv 1 0 0 1 0 0\nv 0 1 0 0 0 1\nf 1 2 3\n");
    const struct mesh mesh = read_mesh("a.obj", nullptr);
    ck_assert_uint_eq(color_at(&mesh, 0, 0), 0xc8c8c8);
    ck_assert_uint_eq(color_at(&mesh, 0.8, 0.2), 0xcc0033);
    ck_assert_uint_eq(mesh_face_color(&mesh, &mesh.faces[0]), 0x984398);
}

static const char *colors_with_map(const char *model)
{
    write_text("a.mtl", "newmtl a\nmap_Kd map.png");
    write_text("a.obj", format_text("usemtl a\n%s", model));
    return colors_of_file("a.obj", nullptr);
}

TEST(a_texture_is_sampled_at_each_point)
{
    write_palette("map.png");
    colors_with_map(TRIANGLE_VERTICES "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
    const struct mesh mesh = read_mesh("a.obj", nullptr);
    ck_assert_uint_eq(color_at(&mesh, 0, 0), 0x0000ff);
    ck_assert_uint_eq(color_at(&mesh, 1, 0), 0xffff00);
    ck_assert_uint_eq(color_at(&mesh, 0.1, 0.8), 0xff0000);
}

TEST(a_face_that_spills_over_its_cell_has_just_the_cells_colour)
{
    write_palette("map.png");
    assert_text(colors_with_map(TRIANGLE_VERTICES "vt 0.1 0.1\nvt 0.65 0.1\nvt 0.1 0.4\n"
                                                  "f 1/1 2/2 3/3\nf 1 2 3/1\nf 1 2 3\n"),
                "0000ff 0000ff " GREY);
}

TEST(flat_neighbours_on_different_cells_keep_their_colours_however_alike)
{
    write_picture("map.png", 2, 1, (const uint32_t[]){0xff804020, 0xff824020});
    assert_text(
        colors_with_map(SQUARE_VERTICES "vt 0.25 0\nvt 0.75 0\nf 1/1 2/1 3/1\nf 1/2 3/2 4/2\n"),
        "804020 824020");
}

// Two shaded columns, from dark at the top: red, then green.
static void write_gradients(void)
{
    uint32_t pixels[2 * 101];
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = 0xff000000 | (100 + i / 2) << (i % 2 ? 8 : 16);
    write_picture("map.png", 2, 101, pixels);
}

#define GRADIENT_UVS "vt 0.25 0\nvt 0.25 1\nvt 0.75 0\nvt 0.75 1\n"

TEST(the_halves_of_a_flat_quad_on_a_gradient_share_its_middle_colour)
{
    write_gradients();
    assert_text(colors_with_map(SQUARE_VERTICES SQUARE_VERTICES GRADIENT_UVS
                                "f 1/1 2/1 3/2\nf 5/1 7/2 8/2\n"),
                "960000 960000");
}

TEST(a_fold_or_another_gradient_keeps_faces_apart)
{
    write_gradients();
    assert_text(colors_with_map(SQUARE_VERTICES "v 0 1 1\n" GRADIENT_UVS
                                                "f 1/1 2/1 3/2\nf 1/3 3/4 4/4\nf 1/1 3/2 5/2\n"),
                "a70000 008500 850000");
}
