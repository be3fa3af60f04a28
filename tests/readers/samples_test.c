#include "readers/reading.h"

static const char *const names[] = {"cube", "pyramid", "sphere", "arrow", "talon", "bastion"};

static const char *sample(int index, const char *extension)
{
    return source_path(format_text("sample-assets/models/%s.%s", names[index], extension));
}

TEST_EACH(a_samples_obj_and_json_are_the_same_model, COUNT_OF(names))
{
    const char *from_obj = describe_file(sample(_i, "obj"), nullptr);
    assert_text(warnings(), "");
    assert_text(describe_file(sample(_i, "json"), nullptr), from_obj);
}

TEST_EACH(a_sample_is_mirror_symmetric_and_needs_no_repair, COUNT_OF(names))
{
    struct mesh mesh = read_mesh(sample(_i, "obj"), nullptr);
    for (uint32_t i = 0; i < mesh.position_count; i++) {
        const struct vec3 point = mesh.positions[i], image = {-point.x, point.y, point.z};
        uint32_t twins = 0;
        for (uint32_t j = 0; j < mesh.position_count; j++)
            twins += vec3_length(vec3_sub(mesh.positions[j], image)) == 0;
        ck_assert_uint_eq(twins, 1);
    }
    ck_assert(mesh_repair(&mesh, test_job()));
    ck_assert_uint_eq(test_job()->messages.count, 0);
    ck_assert_uint_eq(mesh.position_count + mesh.face_count, mesh.corner_count / 2 + 2); // Euler.
}
