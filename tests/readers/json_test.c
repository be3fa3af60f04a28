#include "readers/reading.h"

#define VERTICES "{\"vertices\": [[0,0,0], [1,0,0], [0,1,0]],\n"

TEST(faces_and_lines_take_their_own_colour_or_the_models)
{
    write_text("a.json", VERTICES "\"name\": \"x\", \"color\": \"#00f\", \"Faces\": [[0,1,2.0], "
                                  "{\"vertices\": [0,1,2], \"colour\": \"#FF8000\"}], \"lines\": "
                                  "[[0,1,2], {\"vertices\": [2,0], \"color\": \"#000\"}]}");
    assert_text(describe_file("a.json", nullptr),
                "0000ff" TRIANGLE "ff8000" TRIANGLE
                "0000ff 0,0,0 1,0,0\n0000ff 1,0,0 0,1,0\n000000 0,1,0 0,0,0\n");
    assert_text(warnings(), "");
}

TEST(a_list_that_is_not_read_is_a_warning)
{
    write_text("a.json", VERTICES "\"faces\": [[0,1,2]], \"lines\": null, \"segments\": [[0,1]]}");
    assert_text(describe_file("a.json", nullptr), GREY TRIANGLE);
    assert_contains(warnings(), "a.json:2: \"segments\" is not read");
}

static const char *const mistakes[][2] = {
    {"[]", "1: a model is an object with \"vertices\" and \"faces\""},
    {"{\"asset\": {}, \"meshes\": []}", "1: this is a glTF file; rename it to end in .gltf"},
    {"{\"vertices\": [\n[0,0]]}", "2: a vertex is a list of 3 numbers, such as [0, 1.5, -2]"},
    {"{\"vertices\": [[0,0,\n\"1\"]]}", "2: a coordinate is a number, written without quotes"},
    {"{\"vertices\": [[0,0,1e300]]}",
     "1: a coordinate is beyond the limit of 1e15; scale the model down"},
    {VERTICES "\"face\": [[0,1,2]]}", "2: unknown key \"face\"; did you mean \"faces\"?"},
    {VERTICES "\"faces\": [], \"Faces\": [[0,1,2]]}", "2: \"Faces\" is given twice; keep one"},
    {VERTICES "\"faces\": 3}", "2: \"faces\" must be a list"},
    {VERTICES "\"faces\": [[1,2,\n3]]}",
     "3: face uses vertex 3, but there are only 3, and indices start at 0"},
    {VERTICES "\"lines\": [[0,-1]]}",
     "2: line uses vertex -1, but there are only 3, and indices start at 0"},
    {VERTICES "\"faces\": [[0,1,1.5]]}",
     "2: a vertex index is a whole number, written without quotes"},
    {VERTICES "\"faces\": [[0,1]]}", "2: a face is a list of at least 3 vertex indices, or an "
                                     "object with such a list as \"vertices\""},
    {VERTICES "\"faces\": [{\"vertices\": [0,1,2], \"color\": \"red\"}]}",
     "2: a colour is a string such as \"#ff8000\""},
    {VERTICES "\"faces\": [{\"vertices\": [0,1,2], \"colr\": \"#f00\"}]}",
     "2: unknown key \"colr\"; did you mean \"color\"?"},
};

TEST_EACH(a_mistake_is_refused_with_its_line, COUNT_OF(mistakes))
{
    write_text("a.json", mistakes[_i][0]);
    assert_text(refusal_of("a.json", nullptr), format_text("a.json:%s", mistakes[_i][1]));
}
