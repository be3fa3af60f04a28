// The files of tests/inputs through the command line, against tests/inputs/expected.tsv.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shape/invariants.h"
#include "support/test.h"

enum column { FILE_NAME, VERTICES, TRIS, QUADS, LINES, COLORS, ERROR_NAMES, COLUMN_COUNT };

static bool matters(const char *expected)
{
    return strcmp(expected, "-") != 0;
}

static void check_colors(const struct shape *shape, const char *file, const char *expected)
{
    for (uint32_t f = 0; f < shape->face_count; f++)
        ck_assert_msg(strstr(expected, format_text("#%06x", shape->faces[f].color)),
                      "%s has the colour #%06x", file, shape->faces[f].color);
    for (const char *at = strchr(expected, '#'); at; at = strchr(at + 1, '#'))
        ck_assert_msg(shape_color_area(shape, (uint32_t)strtoul(at + 1, nullptr, 16)) > 0,
                      "%s lacks the colour %.7s", file, at);
}

static void check_row(char *const row[COLUMN_COUNT])
{
    const char *const file = row[FILE_NAME];
    const char *const command =
        format_text("wirebake model \"$SOURCE/tests/inputs/%s\" -o out.bin", file);
    (void)remove("out.bin");
    if (matters(row[ERROR_NAMES])) {
        run_fails(1, format_text("%s:", row[ERROR_NAMES]), "%s", command);
        run_ok("test ! -e out.bin");
        return;
    }
    run_ok("%s", command);
    const struct shape shape = dumped_shape("out.bin");
    const uint32_t quads = shape_quad_count(&shape);
    const uint32_t counts[] = {[VERTICES] = shape.vertex_count,
                               [TRIS] = shape.face_count - quads,
                               [QUADS] = quads,
                               [LINES] = shape.line_count};
    for (int column = VERTICES; column <= LINES; column++)
        ck_assert_msg(!matters(row[column]) || strtoul(row[column], nullptr, 10) == counts[column],
                      "%s has %u in column %d", file, counts[column], column + 1);
    if (matters(row[COLORS]))
        check_colors(&shape, file, row[COLORS]);
    if (shape.face_count == 5)
        ck_assert_msg(shape_is_closed(&shape) && shape_volume(&shape) > 0, "%s is no solid", file);
}

TEST(every_input_gives_its_expected_result)
{
    char *const table = format_text("%s", read_text(source_path("tests/inputs/expected.tsv")));
    char *rest = strchr(table, '\n'), *row[COLUMN_COUNT];
    int cells = 0;
    for (char *cell = strtok_r(rest, "\t\n", &rest); cell;
         cell = strtok_r(nullptr, "\t\n", &rest)) {
        row[cells++ % COLUMN_COUNT] = cell;
        if (cells % COLUMN_COUNT == 0)
            check_row(row);
    }
    ck_assert(cells > 0 && cells % COLUMN_COUNT == 0);
}

TEST(only_a_faulty_file_is_said_to_be_repaired)
{
    const char *const command = "wirebake model \"$SOURCE/tests/inputs/%s\" 2>&1";
    ck_assert_ptr_null(strstr(run_ok(command, "clean.obj"), "repaired"));
    ck_assert_ptr_null(strstr(run_ok(command, "mirrored-node.gltf"), "repaired"));
    assert_contains(run_ok(command, "inside-out.obj"), "repaired: turned 5 faces\n");
}
