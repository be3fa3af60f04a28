// The Game Boy Color's maths at the ends of its ranges, and as SDCC compiles it.
#include <math.h>

#include "base/random.h"
#include "gbc/wb_gbc_space.h"
#include "roms/gbc/puppet.h"
#include "support/emulator.h"
#include "support/test.h"

#define TEN_MINUTES 36000 // Frames.

static double length_of(wb_point point)
{
    return hypot(hypot(point.x, point.y), point.z);
}

static int8_t random_angle(struct random *random, int fastest)
{
    return (int8_t)((int)random_below(random, 2 * (uint32_t)fastest + 1) - fastest);
}

static wb_turn random_turn(struct random *random, int fastest)
{
    const int8_t yaw = random_angle(random, fastest), pitch = random_angle(random, fastest);
    return (wb_turn){yaw, pitch, random_angle(random, fastest)};
}

TEST(a_steady_turn_about_all_three_axes_does_not_pump_a_point_outwards)
{
    struct random random = {1};
    for (int i = 0; i < 20; i++) {
        const wb_turn turn = random_turn(&random, 15);
        wb_point point = {3000, -4000, -12000};
        for (int frame = 0; frame < TEN_MINUTES; frame++)
            wb_point_turn(&point, &turn);
        ck_assert_double_eq_tol(length_of(point), 13000, 0.04 * 13000);
    }
}

TEST(nothing_wraps_at_the_edge_of_space)
{
    struct random random = {2};
    wb_gbc_lens = (wb_lens){UINT8_MAX, UINT8_MAX, UINT8_MAX};
    for (int i = 0; i < 2000; i++) {
        const int16_t far = i % 2 ? WB_SPACE_RADIUS - 2 : 2 - WB_SPACE_RADIUS;
        wb_point point = {0, 0, -WB_NEAREST_DEPTH};
        *(i & 2 ? &point.x : &point.y) = far;
        wb_spot spot;
        ck_assert(wb_point_project(&point, &spot));
        const double pixels = (double)far * UINT8_MAX / WB_NEAREST_DEPTH;
        const wb_turn turn = random_turn(&random, INT8_MAX);
        wb_point_turn(&point, &turn);
        if (fabs((i & 2 ? spot.x - UINT8_MAX : UINT8_MAX - spot.y) / pixels - 1) > 0.0125 ||
            fabs(length_of(point) - WB_SPACE_RADIUS) > 20)
            ck_abort_msg("wrong in case %d", i);
    }
}

TEST(the_console_does_the_same_sums_as_the_host)
{
    struct emulator *emulator = emulator_open(build_path("tests/roms/gbc/puppet.gbc"));
    emulator_run(emulator, 10, 0);
    emulator_poke(emulator, "sums_wanted", 1, 1);
    for (int frame = 0; frame < 1000 && emulator_peek(emulator, "sums_wanted", 1); frame++)
        emulator_run(emulator, 1, 0);
    ck_assert_uint_eq(emulator_peek(emulator, "sums", 2), puppet_work_sums());
}
