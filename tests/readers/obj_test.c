#include <stdlib.h>

#include "base/random.h"
#include "readers/reading.h"

static const char *const spellings[] = {
    "v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3",
    "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r\x1a",
    "\n\n  v\t0  0\t0 \n\tV 1 0 0\t\nv 0 1 0#c\nF 1\t2  3 \n",
    "v 0 0 0\n\xef\xbb\xbfv 1\xc2\xa0"
    "0 0\nv 0 1 0\nf 1 2 3\n",
    "v -0 +0. .0\nv 1,0 0e5 \xe2\x88\x92"
    "0\nv 1e-999 0.1D+001 0\nf 1 2 3\n",
    "v 0, 0, 0\nv 1.0, 0.0, 0.0\nv 0 0.99999999999999999999999999 0\nf 1, 2, 3\n",
    "v 0 0 0 1\nv 100000000000000000000000e-23 0 0 1\nv 0 1 0 1\nfo 1 2 3\n",
    "v 0 \\\n0 0\nv 1\\ \r\n0 0\nv 0 1 0\nf 1 \\\n 2 \\\n3\\",
    "# from C:\\art\\\n" TRIANGLE_VERTICES "g a \\\nv\ns off \\\nv\nf 1 2 3\n",
    TRIANGLE_VERTICES "vt 0\nvn 0 0 1\nf -3/-1/-1 +2//1 003/1\n",
    TRIANGLE_VERTICES "vt nan -nan(ind)\nvn -1.#IND00 1.#QNAN inf\nf 1/1/1 2/1/1 3/1/1\n",
    TRIANGLE_VERTICES "f 1/4/7 2/0/ 3//\n",
    "f 1 2 3\n" TRIANGLE_VERTICES,
    TRIANGLE_VERTICES "vp 0.5\nlod 3\np 1\nshadow_obj_with_a_long_name x\nusemtl None\nf 1 2 3\n",
};

TEST_EACH(every_spelling_gives_the_same_triangle, COUNT_OF(spellings))
{
    write_text("a.OBJ", spellings[_i]);
    assert_text(describe_file("a.OBJ", nullptr), GREY TRIANGLE);
    assert_text(warnings(), "");
}

#define NOT_A_NUMBER \
    "' is not a finite number; write numbers such as -1.5, with spaces between them"
#define NOT_A_CORNER "' is not a corner; write whole numbers as v, v/vt, v//vn or v/vt/vn"

static const char *const mistakes[][2] = {
    {"v 1 2", "4: 'v' needs 3 numbers, but has 2"},
    {"v 1 2 3 4 5", "4: 'v' has 5 numbers; write x y z, or x y z red green blue"},
    {"v 1 2 3 4 5 6 7 8", "4: 'v' takes at most 7 numbers; put one 'v' on a line"},
    {"v 1 2 3x", "4: '3x" NOT_A_NUMBER},
    {"v 1 2 1.#INF", "4: '1.#INF" NOT_A_NUMBER},
    {"v 1 2 1e999", "4: '1e999" NOT_A_NUMBER},
    {"v 1 2 1e", "4: '1e" NOT_A_NUMBER},
    {"v 1 2 -", "4: '-" NOT_A_NUMBER},
    {"v 1,2,3", "4: '1,2,3" NOT_A_NUMBER},
    {"v 1 \\\r\n1.234,5 0", "5: '1.234,5" NOT_A_NUMBER},
    {"vt 0 x", "4: 'x" NOT_A_NUMBER},
    {"vn 0 0 x", "4: 'x" NOT_A_NUMBER},
    {"v 1 2 1e16", "4: a coordinate is beyond the limit of 1e15; scale the model down"},
    {"v-1 2 3", "4: 'v-1' is not a keyword; put spaces after the keyword and between the numbers"},
    {"f 1 2 3\n-1", "5: this line starts with a number; give it a keyword, or end the line above "
                    "with a backslash"},
    {"f 1 2 0", "4: there is no vertex 0: OBJ counts them from 1"},
    {"f 1 2 4\nf 1 2 9", "4: this uses vertex 4, but the file defines only 3"},
    {"f 1 2 4294967297", "4: this uses vertex 4294967297, but the file defines only 3"},
    {"f 1 2 -4", "4: this uses vertex -4, but only 3 are defined above this line"},
    {"vt 0 0\nf 1/1 2/1 3/2", "5: this uses texture coordinate 2, but the file defines only 1"},
    {"f 1 2 3.0", "4: '3.0" NOT_A_CORNER},
    {"f 1 2 /3", "4: '/3" NOT_A_CORNER},
    {"f 1 2 18446744073709551619", "4: '18446744073709551619" NOT_A_CORNER},
    {"f 1 2", "4: a face needs at least 3 corners, but this has 2; use 'l' for a line"},
    {"l 1", "4: a line needs at least 2 vertices"},
    {"", "0: the model has vertices but no faces or lines; export it again with its faces"},
};

TEST_EACH(a_mistake_is_refused_with_its_line, COUNT_OF(mistakes))
{
    write_text("a.obj", format_text(TRIANGLE_VERTICES "%s\n# The end.\n", mistakes[_i][0]));
    assert_text(refusal_of("a.obj", nullptr), format_text("a.obj:%s", mistakes[_i][1]));
}

TEST(numbers_and_indices_agree_with_the_c_library)
{
    enum { COUNT = 12000 };
    struct random random = {1};
    struct buffer text = {.arena = test_arena()};
    double *expected = ARENA_NEW(test_arena(), double, COUNT);
    for (int i = 0; i < COUNT; i++) {
        const double value = random_between(&random, -1, 1) * pow(10, i % 7 - 2);
        const size_t start = text.size + 2;
        buffer_printf(&text, i % 2 ? "v %.*f 0 0\n" : "v %.*e 0 0\n", i % 11, value);
        expected[i] = strtod(text.data + start, nullptr);
        buffer_printf(&text, "f %d %0*d 1\n", i + 1, i % 10, i / 2 + 1);
    }
    write_text("a.obj", text.data);
    const struct mesh mesh = read_mesh("a.obj", nullptr);
    uint32_t right = 0;
    for (uint32_t i = 0; i < COUNT; i++)
        right += mesh.positions[i].x == expected[i] && mesh.corners[3 * i] == i &&
                 mesh.corners[3 * i + 1] == i / 2;
    ck_assert_uint_eq(right, COUNT);
}

TEST(polygons_stay_whole_and_polylines_become_lines)
{
    write_text("a.obj",
               "# Blender v2.49\n" TRIANGLE_VERTICES "v 1 1 0\nl 1 2 3\nf 1 2 4 3\nf 4 1\n");
    assert_text(describe_file("a.obj", nullptr),
                GREY " 0,0,0 1,0,0 1,1,0 0,1,0\n" GREY " 0,0,0 1,0,0\n" GREY " 1,0,0 0,1,0\n" GREY
                     " 1,1,0 0,0,0\n");
}

TEST(free_form_surfaces_are_not_dropped_in_silence)
{
    write_text("a.obj", TRIANGLE_VERTICES "f 1 2 3\nsurf 0 1 0 1 1 2 3\n");
    read_mesh("a.obj", nullptr);
    assert_text(warnings(),
                "a.obj:5: free-form curves and surfaces are left out; export them as polygons");
}

static const struct mesh_options *picking(const char *first, const char *second)
{
    const char *const names[] = {first, second, nullptr};
    const struct mesh_options options = {.objects =
                                             arena_copy(test_arena(), names, 1, sizeof names)};
    return arena_copy(test_arena(), &options, 1, sizeof options);
}

TEST(objects_and_groups_can_be_picked)
{
    write_text("a.obj", TRIANGLE_VERTICES "l 1 1\no hull\nl 1 2\ng left wing\nf 1 2 3\n"
                                          "o gun\nl 2 3\nf 3 2 1\ng\n");
    assert_text(describe_file("a.obj", picking("hull", nullptr)),
                GREY TRIANGLE GREY " 0,0,0 1,0,0\n");
    assert_text(describe_file("a.obj", picking("left wing", nullptr)), GREY TRIANGLE);
    assert_text(describe_file("a.obj", picking("wing", "gun")),
                GREY TRIANGLE GREY " 0,1,0 1,0,0 0,0,0\n" GREY " 1,0,0 0,1,0\n");
    assert_text(refusal_of("a.obj", picking("gun", "hul")),
                "a.obj:0: no part is named 'hul' (did you mean 'hull'?); the parts are 'hull', "
                "'left wing', 'gun'");
    write_text("b.obj", TRIANGLE_VERTICES "f 1 2 3\n");
    assert_text(refusal_of("b.obj", picking("gun", nullptr)),
                "b.obj:0: no part is named 'gun': the file names none; leave out --object");
}

static const struct {
    struct mesh_options options;
    const char *point;
} turns[] = {
    {{AXIS_Z}, "1,3,-2"},
    {{AXIS_MINUS_Z}, "1,-3,2"},
    {{AXIS_X}, "-2,1,3"},
    {{AXIS_Z, AXIS_Y}, "-1,3,2"},
    {{.forward = AXIS_MINUS_Z}, "-1,2,-3"},
    {{.forward = AXIS_X}, "-3,2,1"},
    {{.forward = AXIS_MINUS_Y}, "1,3,-2"},
};

TEST_EACH(axes_turn_a_model_and_never_mirror_it, COUNT_OF(turns))
{
    write_text("a.obj", "v 0 0 0\nv 1 2 3\nl 1 2\n");
    assert_text(describe_file("a.obj", &turns[_i].options),
                format_text(GREY " 0,0,0 %s\n", turns[_i].point));
}

TEST(up_and_forward_must_differ)
{
    assert_text(refusal_of("a.obj", &(struct mesh_options){AXIS_Z, AXIS_MINUS_Z}),
                ":0: --up and --forward must name different axes");
    ck_assert(test_job()->bad_usage);
}

TEST(an_unknown_format_is_refused_with_the_known_ones)
{
    assert_contains(refusal_of("a.blend", nullptr), "export it as .obj, .glb");
}

TEST(a_polygon_may_have_corners_up_to_the_limit)
{
    struct buffer text = {.arena = test_arena()};
    buffer_add_text(&text, TRIANGLE_VERTICES "f");
    for (int i = 0; i < 100000; i++)
        buffer_add_text(&text, " 1");
    write_text("a.obj", text.data);
    ck_assert_uint_eq(read_mesh("a.obj", nullptr).corner_count, 100000);
    write_text("a.obj", format_text("%s 2", text.data));
    assert_text(refusal_of("a.obj", nullptr),
                "a.obj:4: more than 100000 corners in one face, which "
                "is the limit; export a simpler model");
}
