// The plain tables as someone's own renderer would read them, the options, and damaged files.
#include <stdlib.h>
#include <string.h>

#include "dump/model_dump.h"
#include "support/assets.h"
#include "support/gba_model.h"
#include "support/samples.h"
#include "support/test.h"

TEST_EACH(faces_and_lines_know_each_other_on_both_consoles, 2)
{
    const wb_model model = compile_model(_i ? TALON " --target gbc --radius 127" : TALON);
    for (uint32_t i = 0; i < model.count.tris + model.count.quads; i++) {
        const struct model_face face = model_face_at(&model, i);
        ck_assert_double_eq_tol(vec3_length(face.normal), 1, 1e-4);
        double height = 0;
        for (unsigned corner = 0; corner < face.corner_count; corner++) {
            const int from = face.vertices[corner],
                      to = face.vertices[(corner + 1) % face.corner_count];
            height +=
                vec3_dot(face.normal, vertex_point(&model, (uint32_t)from)) / face.corner_count;
            if (face.lines[corner] == WB_NO_INDEX)
                continue;
            const wb_line *const line = &model.lines[face.lines[corner]];
            ck_assert((line->ends[0] == from && line->ends[1] == to) ||
                      (line->ends[0] == to && line->ends[1] == from));
            ck_assert(line->faces[0] == i || line->faces[1] == i ||
                      line->flags & WB_LINE_MORE_FACES);
        }
        ck_assert_double_eq_tol(height, face.offset, 0.8);
    }
    ck_assert_int_le(model.info->radius, _i ? 127 : 4096);
    ck_assert_int_ge(model.info->radius, _i ? 126 : 4095);
}

TEST(scale_and_origin_give_the_stated_collision_extents)
{
    write_text("spike.obj", "v 0 0 4\nv 3 0 -4\nv 0 1 -1\nv 0 0 0\nl 1 2 3 4\n");
    const cJSON *const dump = run_json("wirebake model -q spike.obj --keep-origin --scale 100 -o "
                                       "a.bin && wirebake dump --json a.bin");
    ck_assert_double_eq(json_number(dump, "collision.radius"), 500);
    ck_assert_double_eq(json_number(dump, "collision.front"), 400);
    ck_assert_double_eq(json_number(dump, "collision.back"), -400);
    ck_assert_double_eq(json_number(dump, "scale"), 100);
    run_fails(2, "give only one", "wirebake model spike.obj --scale 2 --radius 200");
}

TEST(an_edge_with_three_faces_lists_them_all)
{
    write_text("fins.obj",
               "v 0 0 0\nv 0 1 0\nv 1 0 0\nv -1 0 1\nv -1 0 -1\nf 1 2 3\nf 1 2 4\nf 1 2 5\n");
    compile_model("fins.obj");
    const cJSON *faces;
    int most = 0;
    cJSON_ArrayForEach(faces, json_at(run_json("wirebake dump --json model.bin"), "line_faces"))
        most = cJSON_GetArraySize(faces) > most ? cJSON_GetArraySize(faces) : most;
    ck_assert_int_eq(most, 3);
}

TEST(merging_colours_keeps_a_rare_mark_and_black_lines_stay_visible)
{
    struct buffer json = {.arena = test_arena()};
    buffer_add_text(&json, "{\"vertices\": [[0,0,0]");
    for (int i = 0; i <= 40; i++)
        buffer_printf(&json, ",[%d,9,%d]", i, i % 2);
    buffer_add_text(&json, "], \"faces\": [{\"vertices\": [0,1,2], \"color\": \"#ff0000\"}");
    for (int i = 2; i <= 40; i++)
        buffer_printf(&json, ",{\"vertices\": [0,%d,%d], \"color\": \"#%06x\"}", i, i + 1,
                      (i - 2) * 0x010101);
    write_text("fan.json", format_text("%s]}", json.data));
    const wb_model model = compile_model("fan.json --colors 3 --hide none");
    ck_assert_uint_eq(model.count.colors, 3);
    unsigned reds = 0;
    for (uint8_t i = 0; i < 3; i++) {
        reds += model_color(&model, i) == 0xFF0000;
        ck_assert_uint_ge(model.line_palette[i] & 31, 12);
    }
    ck_assert_uint_eq(reds, 1);
}

TEST(a_model_goes_back_to_obj_and_compiles_to_the_same_tables)
{
    const wb_model model = compile_model(TALON);
    run_ok("wirebake dump model.bin -o back.obj");
    const wb_model again = compile_model("back.obj");
    ck_assert_uint_eq(again.count.vertices, model.count.vertices);
    ck_assert_uint_eq(again.count.quads, model.count.quads);
    ck_assert_uint_eq(again.count.lines, model.count.lines);
    ck_assert_uint_eq(again.count.colors, model.count.colors);
    for (uint32_t i = 0; i < model.count.colors; i++)
        ck_assert_ptr_nonnull(strstr(run_ok("wirebake dump --json model.bin"),
                                     format_text("#%06x", model_color(&model, (uint8_t)i))));
}

TEST(models_past_the_limits_are_told_to_simplify)
{
    run_fails(1, "--max-lines", "wirebake model " BALL " --target gbc");
    run_ok("wirebake model " BALL " --target gbc --max-lines 200");
    run_ok("awk 'BEGIN { for (i = 0; i < 70000; i++) print \"v\", i %% 250, int(i / 250), i %% 2; "
           "for (i = 1; i < 70000; i++) print \"l\", i, i + 1 }' > long.obj");
    run_fails(1, "--max-lines", "wirebake model long.obj");
}

// With the checksum put right, only the validator stands between damage and the readers.
TEST(whatever_the_validator_passes_is_safe_to_draw_and_dump)
{
    compile_model(FIGHTER " --hide-budget 1K");
    const struct bytes sound = read_bytes("model.bin");
    const size_t start = sizeof(wb_bin_header), end = ((const wb_bin_header *)sound.data)->notes;
    struct random random = {11};
    uint16_t *const page = new_page();
    unsigned refused = 0;
    for (unsigned i = 0; i < 3000; i++) {
        struct job job = {0};
        const size_t place = start + random_below(&random, (uint32_t)(end - start));
        const uint8_t flipped = (uint8_t)(sound.data[place] ^ 1U << random_below(&random, 8));
        struct asset asset;
        if (load_changed(&asset, sound, place, flipped, &job)) {
            const wb_model model = model_open(&asset);
            const struct order order = random_scene(&random, model.info->radius);
            const struct mat3 pose = random_rotation(&random);
            draw_order(page, &order, &model);
            model_draw_still(&asset, &pose, 3, &job.arena);
        } else {
            refused++;
        }
        job_free(&job);
    }
    ck_assert_uint_gt(refused, 1000);
}
