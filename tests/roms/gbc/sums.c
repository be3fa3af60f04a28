// Compiled for both the console and the host, to show that SDCC's code gives the same numbers.
#include "gbc/wb_gbc_space.h"

#include "puppet.h"

#define ROUNDS 400

static uint16_t seed, sum;

static uint8_t next_byte(void)
{
    seed ^= (uint16_t)(seed << 7);
    seed ^= seed >> 9;
    seed ^= (uint16_t)(seed << 8);
    return (uint8_t)seed;
}

static int16_t next_coordinate(void)
{
    const uint8_t shift = next_byte() % 6U + 1U;
    next_byte();
    return (int16_t)((int16_t)seed >> shift);
}

static const wb_turn *next_turn(void)
{
    static wb_turn turn;
    turn.yaw = (int8_t)next_byte();
    turn.pitch = (int8_t)((int8_t)next_byte() >> 3);
    turn.roll = (int8_t)((int8_t)next_byte() >> 6);
    return &turn;
}

static void add(int16_t value)
{
    sum = (uint16_t)((uint16_t)(sum << 1 | sum >> 15) + (uint16_t)value);
}

static void add_spot(const wb_point *point)
{
    wb_spot spot;
    if (wb_point_project(point, &spot)) {
        add(spot.x);
        add(spot.y);
        add(spot.distance);
    }
}

static void work_on_point(const int8_t *pose)
{
    wb_point point;
    point.x = next_coordinate();
    point.y = next_coordinate();
    point.z = next_coordinate();
    wb_point_turn(&point, next_turn());
    wb_point_move(&point, pose + WB_ATLAS_FORWARD, next_byte());
    const wb_point offset = {300, -77, -900};
    wb_point_add(&point, &offset);
    add(wb_point_along(&point, pose));
    add(wb_scale(next_byte(), point.x));
    add_spot(&point);
}

// An int has 16 bits on the console, so these are where it would part from the host.
static void work_at_the_limits(void)
{
    static const wb_point points[] = {{WB_SPACE_RADIUS - 2, 1, -WB_NEAREST_DEPTH},
                                      {-1, 2 - WB_SPACE_RADIUS, -WB_NEAREST_DEPTH},
                                      {0, 1, 1 - WB_SPACE_RADIUS},
                                      {18475, -18475, -18475}};
    static const int8_t bytes[] = {-128, -128, -128, 127, 127, 127, 0, -1};
    for (uint8_t i = 0; i < 4 * 6; i++) {
        const int8_t *three = bytes + i / 4U;
        wb_point point;
        point = points[i % 4U];
        wb_gbc_lens.focal = i & 4U ? UINT8_MAX : 1;
        add_spot(&point);
        add(wb_point_along(&point, three));
        add(wb_scale(UINT8_MAX, i & 1U ? INT16_MAX : INT16_MIN));
        wb_point_turn(&point, (const wb_turn *)three);
        wb_point_move(&point, three, UINT8_MAX);
        add(point.x);
        add(point.y);
        add(point.z);
    }
}

uint16_t puppet_work_sums(void)
{
    wb_orientation orientation;
    seed = sum = 1;
    for (uint16_t round = 0; round < ROUNDS; round++) {
        if (round % 16U == 0) {
            const uint8_t yaw = next_byte(), pitch = next_byte();
            wb_orientation_set(&orientation, yaw, pitch, next_byte());
        }
        wb_orientation_turn(&orientation, next_turn());
        wb_orientation_steer(&orientation, next_turn());
        const int8_t *pose = wb_orientation_pose(&orientation);
        for (uint8_t i = 0; i < WB_ATLAS_POSE_SIZE; i++)
            add(pose[i]);
        work_on_point(pose);
    }
    work_at_the_limits();
    return sum;
}
