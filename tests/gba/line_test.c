// The runtime's 2D lines and fixed-point maths, on the host, against exact arithmetic.
#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"
#include "gba/wb_gba_strokes.h"
#include "support/gba_model.h"
#include "support/test.h"

// From the top end, each pixel is the nearest to the true line; a tie stays behind.
static void draw_ideal(uint8_t *page, wb_vector from, wb_vector to, uint8_t color)
{
    if (to.y < from.y) {
        const wb_vector top = to;
        to = from, from = top;
    }
    const int width = abs(to.x - from.x), height = to.y - from.y;
    const int major = width > height ? width : height, minor = width + height - major;
    for (int step = 0; step <= major; step++) {
        const int drift = major ? (2 * step * minor + major - 1) / (2 * major) : 0;
        const int aside = width > height ? step : drift;
        const int x = from.x + (to.x < from.x ? -aside : aside), y = from.y + step + drift - aside;
        if (x >= 0 && x < WB_PAGE_WIDTH && y >= 0 && y < WB_PAGE_HEIGHT)
            page[y * WB_PAGE_WIDTH + x] = color;
    }
}

TEST(a_clipped_line_keeps_the_pixels_of_the_whole_one_and_spares_their_neighbours)
{
    struct random random = {1};
    uint16_t *const page = new_page(), *const ideal = new_page();
    for (unsigned i = 0; i < 4000; i++) {
        const struct order order = random_line(&random);
        draw_order(page, &order, nullptr);
        draw_ideal((uint8_t *)ideal, order.from, order.to, (uint8_t)order.style);
        if (memcmp(page, ideal, PAGE_BYTES) != 0)
            ck_abort_msg("%d,%d to %d,%d", order.from.x, order.from.y, order.to.x, order.to.y);
    }
}

TEST(every_stroke_in_and_around_the_table_of_short_lines_is_ideal)
{
    uint16_t *const page = new_page(), *const ideal = new_page();
    uint32_t color = 0;
    for (int x = 100; x < 102; x++) {
        for (int height = 0; height < 36; height++) {
            for (int width = -36; width <= 36; width++) {
                color = color % 200 + 1;
                const uint32_t stroke = width & 2 ? WB_STROKE(0, 1, color) : WB_STROKE(1, 0, color);
                wb_projected[0] = wb_pack_spot((uint32_t)x, 50);
                wb_projected[1] = wb_pack_spot((uint32_t)(x + width), (uint32_t)(50 + height));
                wb_draw_strokes(page, (const wb_batch[]){{&stroke, 1}, {0}},
                                WB_PAINT(7, WB_STROKE_COLOR), nullptr);
                draw_ideal((uint8_t *)ideal, (wb_vector){x, 50},
                           (wb_vector){x + width, 50 + height}, (uint8_t)(color + 7));
                if (memcmp(page, ideal, PAGE_BYTES) != 0)
                    ck_abort_msg("%d by %d from column %d", width, height, x);
            }
        }
    }
}

TEST(a_line_between_the_ends_of_the_number_range_crosses_the_page)
{
    uint16_t *const page = new_page(), *const ideal = new_page();
    wb_draw_line(page, INT32_MIN, 7, INT32_MAX, 7, 1);
    wb_draw_line(page, 9, INT32_MAX, 9, INT32_MIN, 2);
    wb_draw_line(page, -1000000, -1000000, 1000000, 1000000, 3);
    wb_draw_line(page, INT32_MIN, INT32_MIN, INT32_MIN, INT32_MAX, 4);
    wb_draw_dot(page, -1, 5, 5);
    wb_draw_dot(page, 30, WB_PAGE_HEIGHT, 5);
    wb_draw_dot(page, 31, 5, 5);
    draw_ideal((uint8_t *)ideal, (wb_vector){0, 7}, (wb_vector){300, 7}, 1);
    draw_ideal((uint8_t *)ideal, (wb_vector){9, 0}, (wb_vector){9, 300}, 2);
    draw_ideal((uint8_t *)ideal, (wb_vector){0, 0}, (wb_vector){300, 300}, 3);
    draw_ideal((uint8_t *)ideal, (wb_vector){31, 5}, (wb_vector){31, 5}, 5);
    ck_assert_mem_eq(page, ideal, PAGE_BYTES);
    wb_clear(page, 0x5A);
    ck_assert_mem_eq(page, memset(ideal, 0x5A, PAGE_BYTES), PAGE_BYTES);
}

TEST(sines_are_within_a_unit_and_exact_at_right_angles)
{
    double worst = 0;
    for (int32_t angle = -WB_TURN; angle <= WB_TURN; angle += 7) {
        const double degrees = angle * 360.0 / WB_TURN;
        worst = fmax(worst, fabs(wb_sin(angle) - sin_degrees(degrees) * WB_ROTATION_ONE));
        worst = fmax(worst, fabs(wb_cos(angle) - cos_degrees(degrees) * WB_ROTATION_ONE));
    }
    ck_assert_double_le(worst, 1.05);
    ck_assert_int_eq(wb_sin(WB_DEGREES(-90)), -WB_ROTATION_ONE);
    ck_assert_int_eq(wb_cos(0), WB_ROTATION_ONE);
}

static void assert_matrices_near(const wb_matrix *found, const struct mat3 *exact)
{
    const wb_matrix expected = fixed_matrix(exact);
    for (unsigned i = 0; i < 3; i++) {
        const wb_vector a = found->rows[i], b = expected.rows[i];
        ck_assert_int_le(abs(a.x - b.x) + abs(a.y - b.y) + abs(a.z - b.z), 10);
    }
}

TEST(rotations_follow_the_pose_convention_and_compose)
{
    struct random random = {2};
    for (unsigned i = 0; i < 50; i++) {
        int32_t angles[3];
        for (unsigned axis = 0; axis < 3; axis++)
            angles[axis] = 32 * (int32_t)random_below(&random, 2048);
        const double unit = 360.0 / WB_TURN;
        const struct mat3 pose =
            mat3_from_pose(angles[0] * unit, angles[1] * unit, angles[2] * unit);
        const struct mat3 turn = random_rotation(&random), product = mat3_multiply(&turn, &pose);
        wb_matrix matrix;
        wb_matrix_from_angles(&matrix, angles[0], angles[1], angles[2]);
        assert_matrices_near(&matrix, &pose);
        const wb_matrix fixed_turn = fixed_matrix(&turn);
        wb_matrix_multiply(&matrix, &fixed_turn, &matrix);
        assert_matrices_near(&matrix, &product);
    }
}
