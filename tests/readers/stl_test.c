#include <string.h>

#include "readers/reading.h"

#define FACET(vertices) "facet normal 0 0 1\nouter loop\n" vertices "endloop\nendfacet\n"
#define CORNERS "vertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"

static const char *const spellings[] = {
    "solid\n" FACET(CORNERS) "endsolid",
    "\r\nSOLID A\r\n FACET NORMAL nan nan nan\r\n OUTER LOOP\r\n VERTEX 0 0 0\r\n VERTEX 1,0E+00 0 "
    "0\r\n"
    " VERTEX 0 1 0\r\n ENDLOOP\r\n ENDFACET\r\nEND SOLID A\r\n",
};

TEST_EACH(every_spelling_gives_the_same_triangle, COUNT_OF(spellings))
{
    write_text("a.stl", spellings[_i]);
    assert_text(describe_file("a.stl", nullptr), GREY TRIANGLE);
    run_ok("iconv -t UTF-16 a.stl >b.stl");
    assert_text(describe_file("b.stl", nullptr), GREY TRIANGLE);
}

TEST(a_solid_can_be_picked)
{
    write_text("a.stl", "solid a\n" FACET(CORNERS "vertex 5 5 5\n") "endsolid a\n"
                                                                    "solid left wing\n" FACET(
                                                                        CORNERS) "endsolid\n");
    const char *const names[] = {"left wing", nullptr};
    assert_text(describe_file("a.stl", &(struct mesh_options){.objects = names}), GREY TRIANGLE);
}

static const char *const mistakes[][2] = {
    {FACET("vertex 0 0\n"), "a.stl:4: 'vertex' needs 3 numbers, but has 2"},
    {FACET("vertex 0 0 0\nvertex 1 0 0\n"), "a.stl:7: this facet has 2 vertices; give it 3"},
    {FACET(CORNERS "vetrex 1 1 1\n"), "a.stl:7: expected 'vertex', 'endloop' or 'endfacet' here"},
    {FACET(CORNERS), "a.stl:0: the file is cut short; copy or export it again"},
};

TEST_EACH(a_mistake_is_refused_with_its_line, COUNT_OF(mistakes))
{
    write_text("a.stl", format_text("solid a\n%s", mistakes[_i][0]));
    assert_text(refusal_of("a.stl", nullptr), mistakes[_i][1]);
}

// Padded, as some tools leave it.
static void write_binary(const char *banner, float coordinate, uint16_t bits)
{
    char file[140] = {[80] = 1};
    memcpy(file, banner, strlen(banner) + 1);
    memcpy(file + 96, (const float[]){0, 0, 0, coordinate, 0, 0, 0, 1, 0}, 9 * sizeof(float));
    memcpy(file + 132, &bits, sizeof bits);
    write_bytes("a.stl", file, sizeof file);
}

static const struct {
    const char *banner;
    uint16_t bits;
    const char *face;
} binaries[] = {
    {"solid", 0x2020, GREY TRIANGLE},
    {"", 0x801f, "0000ff" TRIANGLE},
    {"COLOR=\x11\x22\x33", 0x001f, "ff0000" TRIANGLE},
    {"COLOR=\x11\x22\x33", 0x801f, "112233" TRIANGLE},
};

TEST_EACH(a_binary_file_has_colours_by_either_convention, COUNT_OF(binaries))
{
    write_binary(binaries[_i].banner, 1, binaries[_i].bits);
    assert_text(describe_file("a.stl", nullptr), binaries[_i].face);
    write_binary(binaries[_i].banner, NAN, binaries[_i].bits);
    assert_contains(refusal_of("a.stl", nullptr), "not a finite number");
}
