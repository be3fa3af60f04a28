// Turning and moving points.
//
// The CPU cannot multiply, and SDCC keeps values in registers only in very small functions. So each
// product is a function of its own, which shifts and adds for just the bits that it needs.
#include "wb_gbc_space.h"

#include "../wb_speed.h"
#include "wb_gbc_bytes.h"

#define LARGEST_TURN 15 // That one set of shears makes.

// The low 16 bits of the product.
static uint16_t multiply(uint8_t factor, uint16_t value)
{
    uint16_t sum = 0;
#define ADD_FOR_BIT(bit)      \
    sum += sum;               \
    if (factor & 1U << (bit)) \
    sum += value
    ADD_FOR_BIT(7);
    ADD_FOR_BIT(6);
    ADD_FOR_BIT(5);
    ADD_FOR_BIT(4);
    ADD_FOR_BIT(3);
    ADD_FOR_BIT(2);
    ADD_FOR_BIT(1);
    ADD_FOR_BIT(0);
    return sum;
}

// value * fraction / 256, for an unsigned value.
static uint16_t scale_magnitude(uint8_t fraction, uint16_t value)
{
    uint16_t sum = 0;
    value >>= 1;
#define HALVE_AND_ADD_FOR_BIT(bit) \
    sum >>= 1;                     \
    if (fraction & 1U << (bit))    \
    sum += value
    HALVE_AND_ADD_FOR_BIT(0);
    HALVE_AND_ADD_FOR_BIT(1);
    HALVE_AND_ADD_FOR_BIT(2);
    HALVE_AND_ADD_FOR_BIT(3);
    HALVE_AND_ADD_FOR_BIT(4);
    HALVE_AND_ADD_FOR_BIT(5);
    HALVE_AND_ADD_FOR_BIT(6);
    HALVE_AND_ADD_FOR_BIT(7);
    return sum;
}

int16_t wb_scale(uint8_t fraction, int16_t value)
{
    if (value < 0)
        return (int16_t)-scale_magnitude(fraction, (uint16_t)-(uint16_t)value);
    return (int16_t)scale_magnitude(fraction, (uint16_t)value);
}

// What a value's low byte adds to a shear, by its top four bits and then the angle. Each entry is
// for the middle of its sixteen values, so errors cancel and no steady turn pushes a point along.
#define LOW_SHEAR(index) (uint8_t)(((index) % 16 * ((index) / 16 * 2 + 1) + 16) / 32)
static const uint8_t low_shears[] = {WB_TABLE_256(LOW_SHEAR, 0)};

// value * angle / 256, to within 1, for an angle up to LARGEST_TURN.
static int16_t shear(uint8_t angle, int16_t value)
{
    angle |= (uint8_t)value & 0xF0U;
    int16_t high = (int16_t)(int8_t)(value >> 8), sum = low_shears[angle];
#define ADD_AND_DOUBLE_FOR_BIT(bit) \
    if (angle & 1U << (bit))        \
        sum += high;                \
    high += high
    ADD_AND_DOUBLE_FOR_BIT(0);
    ADD_AND_DOUBLE_FOR_BIT(1);
    ADD_AND_DOUBLE_FOR_BIT(2);
    if (angle & 1U << 3)
        sum += high;
    return sum;
}

// What is in hand. SDCC reaches a static in a third of the time that it takes through a pointer.
static int16_t x, y, z;
static int8_t first_byte, second_byte, third_byte; // A turn's angles, or a direction.

static void load(const uint8_t *point)
{
    WB_READ_WORD(x, point);
    WB_READ_WORD(y, point);
    WB_READ_WORD(z, point);
}

static void store(uint8_t *point)
{
    WB_WRITE_WORD(point, x);
    WB_WRITE_WORD(point, y);
    WB_WRITE_WORD(point, z);
}

static void load_bytes(const int8_t *bytes)
{
    first_byte = *bytes++;
    second_byte = *bytes++;
    third_byte = *bytes;
}

// The two coordinates that a turn changes: `from` turns towards `to`.
static int16_t from, to;
static uint8_t pass_angle, along_axis;

// Three shears make a rotation. They map whole numbers one to one, however they round.
#define DEFINE_PASS(name, outer, outer_sign, inner, inner_sign)                 \
    static void name(void)                                                      \
    {                                                                           \
        (outer) = (int16_t)((outer)outer_sign shear(pass_angle, (inner) >> 1)); \
        (inner) = (int16_t)((inner)inner_sign shear(pass_angle, outer));        \
        (outer) = (int16_t)((outer)outer_sign shear(pass_angle, (inner) >> 1)); \
    }
DEFINE_PASS(even_pass_forwards, from, -, to, +)
DEFINE_PASS(even_pass_backwards, from, +, to, -)
DEFINE_PASS(odd_pass_forwards, to, +, from, -)
DEFINE_PASS(odd_pass_backwards, to, -, from, +)

// A pass follows a slight ellipse, so a steady turn about two axes would pump a point outwards.
// Odd passes follow the opposite ellipse. The coordinate along the axis chooses between them: it
// is as good as random, and is the same when the turn is undone.
static void pass_forwards(uint8_t angle)
{
    pass_angle = angle;
    if (along_axis & 1U)
        odd_pass_forwards();
    else
        even_pass_forwards();
}

static void pass_backwards(uint8_t angle)
{
    pass_angle = angle;
    if (along_axis & 1U)
        odd_pass_backwards();
    else
        even_pass_backwards();
}

static void turn_pair(int8_t angle)
{
    uint8_t left = (uint8_t)angle;
    if (angle < 0) {
        for (left = (uint8_t)-left; left > LARGEST_TURN; left -= LARGEST_TURN)
            pass_backwards(LARGEST_TURN);
        pass_backwards(left);
    } else {
        for (; left > LARGEST_TURN; left -= LARGEST_TURN)
            pass_forwards(LARGEST_TURN);
        pass_forwards(left);
    }
}

#define TURN_ABOUT(axis, first, second, angle) \
    do {                                       \
        if (angle) {                           \
            along_axis = (uint8_t)(axis);      \
            from = (first);                    \
            to = (second);                     \
            turn_pair(angle);                  \
            (first) = from;                    \
            (second) = to;                     \
        }                                      \
    } while (0)

static void turn_point(void)
{
    TURN_ABOUT(y, z, x, first_byte);
    TURN_ABOUT(x, y, z, second_byte);
    TURN_ABOUT(z, x, y, third_byte);
}

void wb_point_turn(wb_point *point, const wb_turn *turn)
{
    load_bytes((const int8_t *)turn);
    load((const uint8_t *)point);
    turn_point();
    store((uint8_t *)point);
}

// Adds the point in hand to another. The carry is worked out, as SDCC is slow with words in memory.
static void add_to(uint8_t *bytes)
{
#define ADD_WORD(word)                        \
    low = (uint8_t)(*bytes + WB_LOW(word));   \
    *bytes++ = low;                           \
    high = (uint8_t)(*bytes + WB_HIGH(word)); \
    if (low < WB_LOW(word))                   \
        high++;                               \
    *bytes++ = high
    uint8_t low, high;
    ADD_WORD(x);
    ADD_WORD(y);
    ADD_WORD(z);
}

void wb_point_add(wb_point *point, const wb_point *offset)
{
    load((const uint8_t *)offset);
    add_to((uint8_t *)point);
}

static uint8_t travel;

// Rounds alike in both directions, so that going back and forth gets nowhere.
static int16_t step_for(int8_t component)
{
    if (component < 0)
        return (int16_t)-(uint8_t)((multiply(travel, 2U * (uint8_t)-component) + 128U) >> 8);
    return (uint8_t)((multiply(travel, 2U * (uint8_t)component) + 128U) >> 8);
}

void wb_point_move(wb_point *point, const int8_t *direction, uint8_t distance)
{
    travel = distance;
    load_bytes(direction);
    x = step_for(first_byte);
    y = step_for(second_byte);
    z = step_for(third_byte);
    add_to((uint8_t *)point);
}

static int16_t scale_signed(int8_t fraction, int16_t value)
{
    if (fraction < 0)
        return (int16_t)-wb_scale((uint8_t)-fraction, value);
    return wb_scale((uint8_t)fraction, value);
}

int16_t wb_point_along(const wb_point *point, const int8_t *direction)
{
    load_bytes(direction);
    load((const uint8_t *)point);
    return (int16_t)(scale_signed(first_byte, x) + scale_signed(second_byte, y) +
                     scale_signed(third_byte, z));
}
