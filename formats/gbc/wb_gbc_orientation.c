// Orientations, as quaternions: whatever rounding does to one, it is still a rotation, and only
// its length needs looking after.
//
// Views lie several degrees apart, so turns are saved up and made in steps of one size. A step is
// four shifts and adds, and the pose is ten look-ups in a table of squares.
#include "wb_gbc_space.h"

#include "wb_gbc_sine.h"
#include "wb_gbc_square.h"

enum component { W, X, Y, Z };
#define COMPONENT_COUNT 4

// A component is a byte of 32nds and then a whole number, and is stored a half too high so that the
// whole number is the nearest. The 32nds count from NO_FRACTION, so that adding a whole number to
// them cannot overflow.
#define FRACTION_BITS 5
#define FRACTION_MASK 0x1FU
#define NO_FRACTION 0x80U
#define LENGTH 88                   // The sum of two whole numbers still fits a byte.
#define SQUARED_LENGTH WB_ATLAS_ONE // In the table of squares, and so the length of a pose's axes.
#define LENGTH_TOLERANCE 2          // With more, rounding could take a pose past 127.
#define STEPS_BETWEEN_CHECKS 16
// The most that may be owed either way. It is over half a step, so that angles that dither take no
// steps back and forth. What is owed is stored this much too high, so that it is never negative.
#define MOST_OWED 11
#define QUARTER_TURN 128 // In the table of sines.

#define SQUARE(whole) wb_gbc_square_values[(uint8_t)(whole)]

// A turn about an axis turns two pairs of components, the first of each towards the second. With
// each pair exchanged, a step is undone exactly. These are offsets in bytes.
#define TURN(a, b, c, d) {2 * (a), 2 * (b), 2 * (c), 2 * (d)}
#define BOTH_WAYS(a, b, c, d) TURN(a, b, c, d), TURN(b, a, d, c)
enum { YAW = 0, PITCH = 2, ROLL = 4, OWN = 6, BACKWARDS = 1 };
static const uint8_t turns[][4] = {
    BOTH_WAYS(W, Y, Z, X), BOTH_WAYS(W, X, Y, Z), BOTH_WAYS(W, Z, X, Y),
    BOTH_WAYS(W, Y, X, Z), BOTH_WAYS(W, X, Z, Y), BOTH_WAYS(W, Z, Y, X),
};

// The orientation in hand, its high bytes and their squares. SDCC reaches a static in a third of
// the time that it takes through a pointer.
static wb_orientation *current;
static int8_t w, x, y, z;
static uint8_t ww, xx, yy, zz, squared_length;

static void measure(const int8_t *bytes)
{
    w = *++bytes;
    x = *(bytes += 2);
    y = *(bytes += 2);
    z = bytes[2];
    ww = SQUARE(w);
    xx = SQUARE(x);
    yy = SQUARE(y);
    zz = SQUARE(z);
    squared_length = (uint8_t)(ww + xx + yy + zz);
}

// A step is 1/16 radian, which is 1/32 to a quaternion, so it adds a high byte to the other
// component's 32nds. Returns the new high byte.
static int8_t add_32nds(uint8_t *component, int8_t amount)
{
    const uint8_t sum = (uint8_t)(*component + amount);
    *component++ = (sum & FRACTION_MASK) | NO_FRACTION;
    return (int8_t)(*component +=
                    (uint8_t)((sum >> FRACTION_BITS) - (NO_FRACTION >> FRACTION_BITS)));
}

// By about 1/256. It is seldom needed.
static void stretch(bool shrinks)
{
    uint8_t *component = (uint8_t *)current;
    for (uint8_t left = COMPONENT_COUNT; left; left--, component += 2) {
        int8_t eighth = (int8_t)((int8_t)(component[1] + 4) >> 3);
        if (shrinks)
            eighth = (int8_t)-eighth;
        add_32nds(component, eighth);
    }
    measure((const int8_t *)current);
}

// Leaves it measured.
static void keep_length(void)
{
    measure((const int8_t *)current);
    while (squared_length && squared_length < SQUARED_LENGTH - LENGTH_TOLERANCE)
        stretch(false);
    while (squared_length > SQUARED_LENGTH + LENGTH_TOLERANCE)
        stretch(true);
}

static void step_pair(uint8_t *from, uint8_t *to)
{
    add_32nds(to, add_32nds(from, (int8_t)-to[1]));
}

static void step_pair_at(const uint8_t *offsets)
{
    uint8_t *quaternion = (uint8_t *)current;
    step_pair(quaternion + offsets[0], quaternion + offsets[1]);
}

static const uint8_t *offsets_in_hand;

static void step(void)
{
    step_pair_at(offsets_in_hand);
    step_pair_at(offsets_in_hand + 2);
    if (++current->steps > STEPS_BETWEEN_CHECKS) {
        current->steps = 1;
        keep_length();
    }
}

static uint8_t first_turn;

static uint8_t take_steps(uint8_t owed, uint8_t turn)
{
    offsets_in_hand = turns[(uint8_t)(first_turn + turn)];
    do {
        step();
        owed -= WB_ORIENTATION_STEP;
    } while (owed > 2 * MOST_OWED);
    return owed;
}

// Returns what is owed afterwards.
static uint8_t settle(uint8_t owed, uint8_t turn, int8_t angle)
{
    if (angle >= 0)
        return take_steps(owed, turn);
    return (uint8_t)(2 * MOST_OWED - take_steps((uint8_t)(2 * MOST_OWED - owed), turn + BACKWARDS));
}

static int8_t yaw_angle, pitch_angle, roll_angle;

static void load_angles(const int8_t *angles)
{
    yaw_angle = *angles++;
    pitch_angle = *angles++;
    roll_angle = *angles;
}

#define ADD_ANGLE(owed, angle, turn)                \
    do {                                            \
        uint8_t sum = (uint8_t)(*(owed) + (angle)); \
        if (sum > 2 * MOST_OWED)                    \
            sum = settle(sum, turn, angle);         \
        *(owed)++ = sum;                            \
    } while (0)

static void add_angles(uint8_t *owed)
{
    ADD_ANGLE(owed, yaw_angle, YAW);
    ADD_ANGLE(owed, pitch_angle, PITCH);
    ADD_ANGLE(owed, roll_angle, ROLL);
}

void wb_orientation_turn(wb_orientation *orientation, const wb_turn *turn)
{
    current = orientation;
    first_turn = 0;
    load_angles((const int8_t *)turn);
    add_angles(current->owed);
}

void wb_orientation_steer(wb_orientation *orientation, const wb_turn *turn)
{
    current = orientation;
    first_turn = OWN;
    load_angles((const int8_t *)turn);
    add_angles(current->owed + 3);
}

// Each product 2ab is (a + b)^2 less the two squares.
static void write_pose(int8_t *pose)
{
    const uint8_t xy = SQUARE(x + y), wz = SQUARE(w + z);
    const uint8_t xz = SQUARE(x + z), wy = SQUARE(w + y);
    const uint8_t yz = SQUARE(y + z), wx = SQUARE(w + x);
    const uint8_t right_x = (uint8_t)(ww + xx - yy - zz);
    const uint8_t up_y = (uint8_t)(ww + yy - xx - zz);
    const uint8_t forward_z = (uint8_t)(ww + zz - xx - yy);
    *pose++ = (int8_t)right_x;
    *pose++ = (int8_t)(xy + wz - squared_length);
    *pose++ = (int8_t)(xz - wy + up_y);
    *pose++ = (int8_t)(xy - wz + forward_z);
    *pose++ = (int8_t)up_y;
    *pose++ = (int8_t)(yz + wx - squared_length);
    *pose++ = (int8_t)(xz + wy - squared_length);
    *pose++ = (int8_t)(yz - wx + right_x);
    *pose = (int8_t)forward_z;
}

const int8_t *wb_orientation_pose(wb_orientation *orientation)
{
    current = orientation;
    if (orientation->steps) {
        orientation->steps = 0;
        keep_length();
        write_pose(current->pose);
    }
    return current->pose;
}

// Setting an orientation works in 8.8.
static int16_t exact[COMPONENT_COUNT];

static void rotate_pair(const uint8_t *offsets, uint8_t half_angle)
{
    static int16_t from, to;
    static uint8_t sine, cosine;
    sine = wb_gbc_sine_values[half_angle];
    cosine = wb_gbc_sine_values[(uint8_t)(QUARTER_TURN - half_angle)];
    from = exact[offsets[0] / 2U];
    to = exact[offsets[1] / 2U];
    if (!from && !to)
        return;
    exact[offsets[0] / 2U] = (int16_t)(wb_scale(cosine, from) - wb_scale(sine, to));
    exact[offsets[1] / 2U] = (int16_t)(wb_scale(sine, from) + wb_scale(cosine, to));
}

// The angle's 256ths of a full turn are 512ths to a quaternion.
static void rotate(uint8_t turn, uint8_t angle)
{
    if (!angle)
        return;
    if (angle > QUARTER_TURN) {
        angle = (uint8_t)-angle;
        turn += BACKWARDS;
    }
    rotate_pair(turns[turn], angle);
    rotate_pair(turns[turn] + 2, angle);
}

static void start_from_exact(uint8_t *member)
{
    for (uint8_t i = 0; i < COMPONENT_COUNT; i++) {
        const uint16_t component = (uint16_t)exact[i] + 0x80U;
        *member++ = (uint8_t)component >> (8 - FRACTION_BITS) | NO_FRACTION;
        *member++ = (uint8_t)(component >> 8);
    }
    *member++ = 1; // A step, so that the pose is worked out.
    for (uint8_t left = sizeof current->owed; left; left--)
        *member++ = MOST_OWED;
}

void wb_orientation_set(wb_orientation *orientation, uint8_t yaw, uint8_t pitch, uint8_t roll)
{
    exact[W] = LENGTH * 256;
    exact[X] = exact[Y] = exact[Z] = 0;
    rotate(YAW, yaw);
    rotate(PITCH, pitch);
    rotate(ROLL, roll);
    start_from_exact((uint8_t *)orientation);
}
