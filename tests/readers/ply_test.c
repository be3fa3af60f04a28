#include <string.h>

#include "readers/reading.h"

#define PLY_HEADER(format, more)                                                         \
    "ply\nformat " format " 1.0\nelement vertex 3\nproperty float x\nproperty float y\n" \
    "property float z\n" more                                                            \
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"

TEST(a_ply_has_srgb_vertex_colours)
{
    write_text("a.ply", PLY_HEADER("ascii", "property uchar red\nproperty uchar green\nproperty "
                                            "uchar blue\n") "0 0 0 255 128 0\n1 0 0 255 128 0\n0 1 "
                                                            "0 255 128 0\n3 0 1 2\n");
    assert_text(describe_file("a.ply", nullptr), "ff8000" TRIANGLE);
}

#define PLY_WITH_FACE_COLORS(format, type)                                               \
    "ply\nformat " format " 1.0\nelement vertex 3\nproperty float x\nproperty float y\n" \
    "property float z\nelement face 2\nproperty list uchar uchar vertex_indices\n"       \
    "property " type " red\nproperty " type " green\nproperty " type " blue\nend_header\n"
#define PLY_POINTS "0 0 0\n1 0 0\n0 1 0\n"

TEST(a_text_ply_has_face_colours)
{
    write_text("a.ply", PLY_WITH_FACE_COLORS("ascii", "uchar") PLY_POINTS
               "3 0 1 2 255 128 0\r\n3 0 2 1  0 0 255");
    assert_text(colors_of_file("a.ply", nullptr), "ff8000 0000ff");
    assert_text(colors_of_file("a.ply", &(struct mesh_options){.color_space = COLOR_SPACE_LINEAR}),
                "ffbc00 0000ff");
    write_text("a.ply", PLY_WITH_FACE_COLORS("ascii", "float") PLY_POINTS
               "3 0 1 2 1.0 0.2 0\n3 0 2 1 1 0.2 0\n");
    assert_text(colors_of_file("a.ply", nullptr), "ff3300 ff3300");
    write_text("a.ply", PLY_WITH_FACE_COLORS("ascii", "uchar") PLY_POINTS
               "3 0 1 2 255 128 0\n3 0 2 1 0 x 255\n");
    assert_contains(refusal_of("a.ply", nullptr),
                    "a.ply:17: a value of 'green' is not a finite number");
}

TEST(a_binary_ply_has_face_colours)
{
    struct buffer file = {.arena = test_arena()};
    buffer_add_text(&file, PLY_WITH_FACE_COLORS("binary_little_endian", "float"));
    buffer_add(&file, (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 9 * sizeof(float));
    buffer_add(&file, "\3\0\1\2", 4);
    buffer_add(&file, (const float[]){1, 0.2F, 0}, 3 * sizeof(float));
    buffer_add(&file, "\3\0\2\1", 4);
    buffer_add(&file, (const float[]){0, 0, 1}, 3 * sizeof(float));
    write_bytes("a.ply", file.data, file.size);
    assert_text(colors_of_file("a.ply", nullptr), "ff3300 0000ff");
}

TEST(a_binary_ply_may_start_with_any_blank)
{
    static const char header[] = PLY_HEADER("binary_little_endian", "");
    for (const char *first = "\n\r \t\f"; *first; first++) {
        struct buffer file = {.arena = test_arena()};
        buffer_add_text(&file, header);
        buffer_add(&file, (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 9 * sizeof(float));
        buffer_add(&file, "\3\0\0\0\0\1\0\0\0\2\0\0", 13);
        file.data[strlen(header)] = *first; // The lowest bits of a zero.
        write_bytes("a.ply", file.data, file.size);
        assert_text(describe_file("a.ply", nullptr), GREY TRIANGLE);
    }
}

static const char *const ply_mistakes[][2] = {
    {"0 0 0\n1 0\n0 1 0\n3 0 1 2\n", "a.ply:11: this line has fewer numbers than the header says"},
    {"0 0 0\n1 0 0\n0 1 0\n", "a.ply:13: the file ends before all that its header promises"},
    {"0 0 0\n1 0 0\n0 1 0\n3 0 1 3\n", "a.ply:13: this uses vertex 3, but there are only 3"},
    {"0 0 0\n1 nan 0\n0 1 0\n3 0 1 2\n", "is not a finite number"},
};

TEST_EACH(a_bad_ply_is_refused_and_not_filled_with_zeros, COUNT_OF(ply_mistakes))
{
    write_text("a.ply", format_text(PLY_HEADER("ascii", "") "%s", ply_mistakes[_i][0]));
    assert_contains(refusal_of("a.ply", nullptr), ply_mistakes[_i][1]);
}

#define PLY_SQUARE(rest, rows)                                                           \
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n" rest \
    "\nend_header\n0 0\n1 0\n0 1\n1 1\n" rows
#define INDICES "\nproperty list uchar int vertex_index"
#define RGB "\nproperty uchar red\nproperty uchar green\nproperty uchar blue"

static const char *const elements[][2] = {
    {PLY_SQUARE("element face 1" INDICES "\nelement edge 2\nproperty int vertex1\nproperty int "
                "vertex2" RGB,
                "3 0 1 2\n1 3 255 0 0\n3 2 0 0 255\n"),
     GREY TRIANGLE "ff0000 1,0,0 1,1,0\n0000ff 1,1,0 0,1,0\n"},
    {PLY_SQUARE("element edge 1" INDICES, "3 0 1 3"), GREY " 0,0,0 1,0,0\n" GREY " 1,0,0 1,1,0\n"},
    {PLY_SQUARE("element tristrips 1" INDICES, "8 0 1 2 3 -1 0 1 2"),
     GREY TRIANGLE GREY " 0,1,0 1,0,0 1,1,0\n" GREY TRIANGLE},
    {PLY_SQUARE("element face 1" INDICES "\nproperty int material_index\nelement material 2" RGB,
                "3 0 1 2 1\n255 0 0\n0 255 0\n"),
     "00ff00" TRIANGLE},
    {PLY_SQUARE("comment TextureFile my map.png\nelement face 1" INDICES
                "\nproperty list uchar float texcoord" RGB,
                "3 0 1 2 6 0.6 0.1 0.9 0.1 0.6 0.4 255 255 255\n"),
     "ffff00" TRIANGLE},
};

TEST_EACH(edges_strips_materials_and_textures_are_read, COUNT_OF(elements))
{
    write_palette("my map.png");
    write_text("a.ply", elements[_i][0]);
    assert_text(describe_file("a.ply", nullptr), elements[_i][1]);
    assert_text(warnings(), "");
}

TEST(geometry_of_an_unknown_kind_is_not_dropped_in_silence)
{
    write_text("a.ply", PLY_SQUARE("element face 1" INDICES "\nelement patch 1" INDICES,
                                   "3 0 1 2\n3 1 3 2\n"));
    assert_text(describe_file("a.ply", nullptr), GREY TRIANGLE);
    assert_text(warnings(), "a.ply:9: this element is left out; export it as faces or edges");
}

TEST(big_endian_numbers_keep_their_sign)
{
    static const char file[] =
        "ply\nformat binary_big_endian 1.0\nelement vertex 2\nproperty short x\nproperty double y\n"
        "element edge 1\nproperty uchar vertex1\nproperty uint vertex2\nend_header\n"
        "\xff\xfe\x3f\xf8\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\1";
    write_bytes("a.ply", file, sizeof file - 1);
    assert_text(describe_file("a.ply", nullptr), GREY " -2,1.5,0 256,0,0\n");
}
