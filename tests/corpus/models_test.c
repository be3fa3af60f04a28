// Every model under $CORPUS/models, through both compilers.
#include <stdlib.h>
#include <string.h>

#include "shape/invariants.h"
#include "support/test.h"

static void for_each_model(void (*check)(const char *path))
{
    char *rest = format_text(
        "%s", run_ok("find \"$CORPUS/models\" -type f | "
                     "grep -iE '\\.(obj|json|gltf|glb|fbx|dae|ply|stl|3ds)$' | LC_ALL=C sort"));
    ck_assert_msg(*rest, "there are no models in $CORPUS/models");
    for (char *path = strtok_r(rest, "\n", &rest); path; path = strtok_r(nullptr, "\n", &rest))
        check(path);
}

// The file is named after the model, so that a broken invariant names it too.
static struct shape bake(const char *path, const char *options)
{
    const char *const output = format_text("%s.bin", strrchr(path, '/') + 1);
    run_ok("wirebake model '%s' %s -o '%s'", path, options, output);
    return dumped_shape(output);
}

static void check_model(const char *path)
{
    const struct shape whole = bake(path, "--hide none"), usual = bake(path, "");
    const struct shape coarse = bake(path, "--hide none --radius 127");
    ck_assert_msg(usual.line_count <= whole.line_count, "%s gains lines", path);
    ck_assert_msg(!shape_is_closed(&whole) || shape_volume(&whole) > 0, "%s is inside out", path);
    ck_assert_msg(!shape_is_closed(&whole) || shape_is_closed(&coarse), "rounding opens %s", path);
    ck_assert_msg(fabs(shape_area(&coarse) / shape_area(&whole) - 1) < 0.1,
                  "rounding changes the area of %s", path);
}

TEST(every_model_compiles_to_sound_tables)
{
    for_each_model(check_model);
}

static void check_simplified(const char *path)
{
    static const uint32_t limits[] = {80, 150};
    const struct shape whole = bake(path, "--hide none");
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const struct shape cut = bake(path, format_text("--hide none --max-lines %u", limits[i]));
        const uint32_t most = whole.line_count < limits[i] ? whole.line_count : limits[i];
        ck_assert_msg(cut.line_count <= most && cut.line_count >= 0.8 * most,
                      "%s has %u lines for a limit of %u", path, cut.line_count, limits[i]);
        ck_assert_msg(fabs(whole.scale / cut.scale - 1) < 0.25, "%s changes size", path);
        ck_assert_msg(!shape_is_closed(&whole) || shape_is_closed(&cut), "%s opens", path);
    }
}

TEST(every_model_simplifies_to_its_limit)
{
    for_each_model(check_simplified);
}

static void check_atlas(const char *path)
{
    run_ok("wirebake atlas '%s' -o atlas.bin", path);
    const cJSON *const atlas = run_json("wirebake dump --json atlas.bin --pose 40,25,10 --size 32");
    ck_assert_msg(json_number(atlas, "bytes") < 1 << 20, "%s fills a cartridge", path);
    ck_assert(json_count(atlas, "sizes") > 0 && json_number(atlas, "tiles") > 0);
    ck_assert(json_number(atlas, "frames") >= json_count(atlas, "sizes"));
    const int side = json_count(atlas, "frame.pixels");
    int lit = 0;
    for (const cJSON *row = json_at(atlas, "frame.pixels")->child; row; row = row->next) {
        ck_assert_int_eq((int)strspn(row->valuestring, "0123"), side);
        for (int x = 0; x < side; x++)
            lit += row->valuestring[x] != '0';
    }
    ck_assert_msg(side % 2 == 0 && lit > 32, "%s covers %d pixels", path, lit);
}

TEST(every_model_renders_to_an_atlas)
{
    for_each_model(check_atlas);
}
