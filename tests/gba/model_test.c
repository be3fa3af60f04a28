// The runtime's 3D drawing, on the host, against projection and clipping in floating point.
#include <string.h>

#include "asset/model_segments.h"
#include "support/gba_model.h"
#include "support/samples.h"
#include "support/test.h"

static struct vec3 as_vec3(wb_vector vector)
{
    return (struct vec3){vector.x, vector.y, vector.z};
}

static struct mat3 as_mat3(const wb_matrix *matrix)
{
    struct mat3 result;
    for (unsigned i = 0; i < 3; i++)
        result.rows[i] = vec3_scale(as_vec3(matrix->rows[i]), 1.0 / WB_ROTATION_ONE);
    return result;
}

static struct vec3 in_world(const wb_pose *pose, struct vec3 point)
{
    const struct mat3 rotation = as_mat3(&pose->rotation);
    return vec3_add(as_vec3(pose->position),
                    vec3_scale(mat3_apply(&rotation, point), (double)pose->scale / WB_UNIT));
}

static struct vec3 undo(const wb_matrix *rotation, wb_vector origin, struct vec3 point)
{
    const struct mat3 forth = as_mat3(rotation), back = mat3_transpose(&forth);
    return mat3_apply(&back, vec3_sub(point, as_vec3(origin)));
}

static struct vec3 on_page(const wb_camera *camera, struct vec3 seen)
{
    return (struct vec3){camera->center_x - camera->focal * seen.x / seen.z,
                         camera->center_y + camera->focal * seen.y / seen.z, -seen.z};
}

// Narrows `range` to where a value that goes from `a` to `b` is at least 0.
static void keep_positive(double range[2], double a, double b)
{
    if (a < 0 && b < 0)
        range[1] = -1;
    else if (a < 0)
        range[0] = fmax(range[0], a / (a - b));
    else if (b < 0)
        range[1] = fmin(range[1], a / (a - b));
}

static void trace(uint8_t *page, const wb_camera *camera, struct vec3 from, struct vec3 to)
{
    const struct vec3 a = undo(&camera->rotation, camera->position, from);
    const struct vec3 b = undo(&camera->rotation, camera->position, to);
    double range[2] = {0, 1};
    keep_positive(range, -a.z - camera->near, -b.z - camera->near);
    if (range[0] > range[1])
        return;
    const struct vec3 start = on_page(camera, vec3_mix(a, b, range[0]));
    const struct vec3 end = on_page(camera, vec3_mix(a, b, range[1]));
    range[0] = 0, range[1] = 1;
    keep_positive(range, start.x, end.x);
    keep_positive(range, start.y, end.y);
    keep_positive(range, WB_PAGE_WIDTH - 0.01 - start.x, WB_PAGE_WIDTH - 0.01 - end.x);
    keep_positive(range, WB_PAGE_HEIGHT - 0.01 - start.y, WB_PAGE_HEIGHT - 0.01 - end.y);
    const int steps =
        (int)((range[1] - range[0]) * (fabs(end.x - start.x) + fabs(end.y - start.y))) + 1;
    for (int step = 0; step <= steps && range[0] <= range[1]; step++) {
        const struct vec3 point =
            vec3_mix(start, end, range[0] + (range[1] - range[0]) * step / steps);
        page[(int)point.y * WB_PAGE_WIDTH + (int)point.x] = 1;
    }
}

struct mismatch {
    unsigned lit, astray;
};

// Counts the pixels of one page, away from its edges, that have no neighbour on the other.
static void count_astray(struct mismatch *mismatch, const uint8_t *one, const uint8_t *other)
{
    for (int y = 2; y < WB_PAGE_HEIGHT - 2; y++) {
        for (int x = 2; x < WB_PAGE_WIDTH - 2; x++) {
            if (!one[y * WB_PAGE_WIDTH + x])
                continue;
            unsigned around = 0;
            for (int i = 0; i < 9; i++)
                around |= other[(y + i / 3 - 1) * WB_PAGE_WIDTH + x + i % 3 - 1];
            mismatch->lit++;
            mismatch->astray += !around;
        }
    }
}

static struct mismatch compare(const uint16_t *drawn, const uint16_t *ideal)
{
    struct mismatch mismatch = {0};
    count_astray(&mismatch, (const uint8_t *)drawn, (const uint8_t *)ideal);
    count_astray(&mismatch, (const uint8_t *)ideal, (const uint8_t *)drawn);
    return mismatch;
}

static struct mismatch draw_both_ways(const struct order *order, const wb_model *model,
                                      enum wb_hiding hiding)
{
    uint16_t *const drawn = new_page(), *const ideal = new_page();
    draw_order(drawn, order, model);
    const struct vec3 eye =
        undo(&order->pose.rotation, order->pose.position, as_vec3(order->camera.position));
    struct segments segments = {test_arena()};
    select_segments(&segments, model, vec3_scale(eye, (double)WB_UNIT / order->pose.scale), hiding,
                    full_detail(model));
    for (size_t i = 0; i < segments.spans.count; i++) {
        const wb_span span = segments.spans.items[i];
        trace((uint8_t *)ideal, &order->camera,
              in_world(&order->pose, point_on_line(model, span.line, span.start)),
              in_world(&order->pose, point_on_line(model, span.line, span.end)));
    }
    return compare(drawn, ideal);
}

// The eye is rounded differently here, so now and then it is in another cell.
TEST_EACH(a_model_lands_within_a_pixel_of_its_exact_projection, TEST_MODEL_COUNT)
{
    static const unsigned styles[] = {
        [WB_HIDE_ALL] = 0, [WB_HIDE_FACES] = WB_FACES_ONLY, [WB_HIDE_NONE] = WB_SHOW_HIDDEN};
    const wb_model model = compile_model(test_models[_i]);
    struct random random = {(uint64_t)_i};
    struct mismatch total = {0};
    unsigned poor_scenes = 0;
    for (unsigned i = 0; i < 100; i++) {
        struct order order = random_scene(&random, model.info->radius);
        const enum wb_hiding hiding = (enum wb_hiding)(i % 5 % 3);
        order.style |= WB_FULL_DETAIL | styles[hiding];
        const struct mismatch mismatch = draw_both_ways(&order, &model, hiding);
        total.lit += mismatch.lit, total.astray += mismatch.astray;
        poor_scenes += mismatch.astray > 4 + mismatch.lit / 20;
    }
    ck_assert_uint_gt(total.lit, 20000);
    ck_assert_uint_le(total.astray, total.lit / 200);
    ck_assert_uint_le(poor_scenes, 2);
}

TEST(lines_and_points_in_space_are_clipped_at_the_near_plane)
{
    struct random random = {3};
    struct mismatch total = {0};
    for (unsigned i = 0; i < 300; i++) {
        struct order order = random_scene(&random, 4096);
        const double reach = i % 2 ? 2e4 : 2e7;
        const struct vec3 other =
            vec3_add(as_vec3(order.camera.position), vec3_scale(random_direction(&random), reach));
        order.kind = ORDER_LINE_3D;
        order.from = order.pose.position;
        order.to = (wb_vector){(int32_t)other.x, (int32_t)other.y, (int32_t)other.z};
        uint16_t *const drawn = new_page(), *const ideal = new_page();
        draw_order(drawn, &order, nullptr);
        trace((uint8_t *)ideal, &order.camera, as_vec3(order.from), as_vec3(order.to));
        const struct mismatch mismatch = compare(drawn, ideal);
        total.lit += mismatch.lit, total.astray += mismatch.astray;

        const struct vec3 exact =
            on_page(&order.camera,
                    undo(&order.camera.rotation, order.camera.position, as_vec3(order.from)));
        wb_vector pixel;
        if (wb_project(&pixel, &order.camera, &order.from))
            ck_assert_double_le(fabs(pixel.x + 0.5 - exact.x) + fabs(pixel.y + 0.5 - exact.y), 2.5);
        else
            ck_assert_double_lt(exact.z, order.camera.near + 1);
    }
    ck_assert_uint_gt(total.lit, 10000);
    ck_assert_uint_le(total.astray, total.lit / 1000);
}

static unsigned count_pixels(const uint16_t *page, unsigned low, unsigned high)
{
    unsigned count = 0;
    for (const uint8_t *pixel = (const uint8_t *)page; pixel < (const uint8_t *)page + PAGE_BYTES;
         pixel++)
        count += *pixel >= low && *pixel <= high;
    return count;
}

static uint16_t *draw_at(const wb_model *model, int32_t radii, unsigned style)
{
    struct order order = {WB_DEFAULT_CAMERA, WB_DEFAULT_POSE, .style = style, .kind = ORDER_MODEL};
    wb_matrix_from_angles(&order.pose.rotation, WB_DEGREES(-40), WB_DEGREES(25), 0);
    order.pose.position.z = -radii * model->info->radius;
    uint16_t *const page = new_page();
    draw_order(page, &order, model);
    return page;
}

TEST(lines_take_their_own_colours_from_the_first_index_or_all_take_that)
{
    const wb_model model = compile_model(SAMPLE_SHIP);
    uint16_t palette[256] = {0};
    const unsigned end = wb_load_palette(palette, &model, 20);
    ck_assert_uint_gt(end, 22);
    ck_assert_mem_eq(palette + 20, model.line_palette, (end - 20) * sizeof *palette);
    ck_assert_uint_eq(wb_load_palette(palette, &model, 255), 256);

    const uint16_t *const own = draw_at(&model, 4, 20), *const one =
                                                            draw_at(&model, 4, 9 | WB_ONE_COLOR);
    ck_assert_uint_gt(count_pixels(own, 21, end - 1), 20);
    ck_assert_uint_eq(count_pixels(own, 20, end - 1), count_pixels(own, 1, 255));
    ck_assert_uint_eq(count_pixels(one, 9, 9), count_pixels(own, 1, 255));
}

TEST(a_receding_model_thins_out_down_to_a_dot)
{
    const wb_model model = compile_model(format_text("%s --hide faces", test_models[3]));
    ck_assert_uint_lt(count_pixels(draw_at(&model, 16, 1), 1, 255),
                      count_pixels(draw_at(&model, 16, 1 | WB_FULL_DETAIL), 1, 255));
    const uint16_t *const far = draw_at(&model, 2000, 1);
    ck_assert_uint_eq(count_pixels(far, 1, 255), 1);
    ck_assert_uint_eq(
        ((const uint8_t *)far)[WB_PAGE_HEIGHT / 2 * WB_PAGE_WIDTH + WB_PAGE_WIDTH / 2], 1);
    ck_assert_uint_eq(count_pixels(draw_at(&model, -2, 1), 1, 255), 0);
}

TEST(a_cached_model_draws_the_same_and_keeps_to_its_space)
{
    const wb_model model = compile_model(test_models[0]);
    for (size_t words = 0; words < 300; words += 60) {
        wb_model copy;
        const size_t used =
            wb_cache_model(&copy, &model, ARENA_NEW(test_arena(), uint32_t, words), words);
        ck_assert(used <= words && (words < 200 || copy.guards != model.guards));
        ck_assert_mem_eq(draw_at(&copy, 5, 1), draw_at(&model, 5, 1), PAGE_BYTES);
    }
}

TEST(a_placed_vertex_is_where_the_pose_puts_it)
{
    struct random random = {4};
    for (unsigned i = 0; i < 20; i++) {
        const wb_pose pose = random_scene(&random, 4096).pose;
        wb_vector point;
        wb_place_vertex(&point, &pose, &(wb_vertex){3000, -2000, 1000});
        ck_assert_double_le(vec3_length(vec3_sub(
                                as_vec3(point), in_world(&pose, (struct vec3){3000, -2000, 1000}))),
                            9);
    }
}
