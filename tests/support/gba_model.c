#include "support/gba_model.h"

#include "base/portable_math.h"
#include "support/samples.h"
#include "support/test.h"

const char *const test_models[TEST_MODEL_COUNT] = {
    FIGHTER,
    TALON " --radius 20000",
    CUBE " --hide none",
    CRUISER " --hide-budget 8K",
    BALL " --crease 20",
};

wb_model compile_model(const char *arguments)
{
    run_ok("wirebake model -q %s -o model.bin", arguments);
    wb_model model;
    ck_assert(WB_OPEN(&model, WB_KIND_MODEL, read_bytes("model.bin").data));
    return model;
}

uint16_t *new_page(void)
{
    return ARENA_NEW(test_arena(), uint16_t, PAGE_BYTES / 2);
}

static wb_vector rounded(struct vec3 vector)
{
    return (wb_vector){(int32_t)round(vector.x), (int32_t)round(vector.y),
                       (int32_t)round(vector.z)};
}

wb_matrix fixed_matrix(const struct mat3 *matrix)
{
    wb_matrix fixed;
    for (unsigned i = 0; i < 3; i++)
        fixed.rows[i] = rounded(vec3_scale(matrix->rows[i], WB_ROTATION_ONE));
    return fixed;
}

struct order random_scene(struct random *random, double radius)
{
    struct order order = {WB_DEFAULT_CAMERA, WB_DEFAULT_POSE, .kind = ORDER_MODEL};
    struct mat3 camera = mat3_from_pose(0, 0, 0);
    const struct mat3 pose = random_rotation(random);
    struct vec3 place = {0};
    if (random_below(random, 2)) {
        camera = random_rotation(random);
        place = vec3_scale(random_direction(random), 1e6);
        order.camera.focal = (int32_t)random_between(random, 60, 400);
        order.camera.center_x = (int32_t)random_below(random, WB_PAGE_WIDTH);
        order.camera.center_y = (int32_t)random_below(random, WB_PAGE_HEIGHT);
        order.pose.scale = (int32_t)(WB_UNIT * portable_exp2(random_between(random, -1, 3)));
    }
    radius = radius * order.pose.scale / WB_UNIT;
    const double depth = radius * (portable_exp2(random_between(random, -1, 5)) - 1);
    const double reach = fabs(depth) / order.camera.focal;
    struct vec3 center = {0, 0, -depth};
    center.x = (random_between(random, -20, WB_PAGE_WIDTH + 20) - order.camera.center_x) * reach;
    center.y = (order.camera.center_y - random_between(random, -20, WB_PAGE_HEIGHT + 20)) * reach;
    order.camera.rotation = fixed_matrix(&camera);
    order.camera.position = rounded(place);
    order.pose.rotation = fixed_matrix(&pose);
    order.pose.position = rounded(vec3_add(place, mat3_apply(&camera, center)));
    order.style = 1 + random_below(random, 100);
    return order;
}

struct order random_line(struct random *random)
{
    static const double margins[] = {0, 0, 40, 300};
    const double margin = margins[random_below(random, COUNT_OF(margins))];
    struct order order = {.kind = ORDER_LINE, .style = 1 + random_below(random, 255)};
    for (wb_vector *end = &order.from; end; end = end == &order.from ? &order.to : nullptr) {
        end->x = (int32_t)floor(random_between(random, -margin, WB_PAGE_WIDTH + margin));
        end->y = (int32_t)floor(random_between(random, -margin, WB_PAGE_HEIGHT + margin));
    }
    return order;
}
