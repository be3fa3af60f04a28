// Projection by logarithms: focal * x / depth is two look-ups, a sum and another look-up.
//
// A logarithm's high byte counts octaves, and its low byte 256ths of an octave.
#include "wb_gbc_space.h"

#include <limits.h>

#include "wb_gbc_bytes.h"
#include "wb_gbc_exp.h"
#include "wb_gbc_log.h"

#define TOP_BIT 0x80U
#define EXP_OCTAVE 7 // The table of powers runs from 128 to 255.

wb_lens wb_gbc_lens = {96, 80, 72};

// What is in hand. SDCC reaches a static in a third of the time that it takes through a pointer.
static int16_t x, y;
static uint8_t distance, known_focal;
static uint16_t log_of_focal, log_of_zoom;

// The value must not be 0.
static uint16_t logarithm(uint16_t value)
{
    uint8_t octaves = 15;
    if (!(uint8_t)(value >> 8)) {
        value = (uint16_t)(value << 8);
        octaves = 7;
    }
    if (!((uint8_t)(value >> 8) & 0xF0U)) {
        value *= 16;
        octaves -= 4;
    }
    for (; !(value & 0x8000U); octaves--)
        value += value;
    return (uint16_t)((uint16_t)(octaves << 8) +
                      wb_gbc_log_values[(uint8_t)(value >> 8) & ~TOP_BIT]);
}

static uint16_t shift_rounded(uint8_t mantissa, uint8_t halvings)
{
    if (halvings & TOP_BIT || !halvings)
        return (uint16_t)(mantissa << (uint8_t)-halvings);
    if (--halvings >= CHAR_BIT)
        return 0;
    mantissa = (uint8_t)(mantissa >> halvings);
    return (uint8_t)((mantissa >> 1) + (mantissa & 1U));
}

static uint16_t pixels_for(uint16_t length)
{
    if (!length)
        return 0;
    const uint16_t log = logarithm(length) + log_of_zoom; // It may be negative.
    return shift_rounded(wb_gbc_exp_values[(uint8_t)log],
                         (uint8_t)(EXP_OCTAVE - (uint8_t)(log >> 8)));
}

static int16_t project_coordinate(int16_t coordinate)
{
    if (coordinate < 0)
        return (int16_t)-pixels_for((uint16_t)-(uint16_t)coordinate);
    return (int16_t)pixels_for((uint16_t)coordinate);
}

static uint8_t distance_for(uint16_t depth)
{
    depth += WB_DISTANCE_STEP / 2;
    if ((uint8_t)(depth >> 8) >= WB_DISTANCE_STEP)
        return UINT8_MAX;
    return (uint8_t)((uint16_t)(depth * (256U / WB_DISTANCE_STEP)) >> 8);
}

// False if it is too near.
static bool take_depth(int16_t coordinate)
{
    if (coordinate >= 0)
        return false;
    const uint16_t depth = (uint16_t)-(uint16_t)coordinate;
    if ((uint8_t)(depth >> 8) < WB_NEAREST_DEPTH >> 8)
        return false;
    distance = distance_for(depth);
    log_of_zoom = log_of_focal - logarithm(depth);
    return true;
}

static void take_focal(uint8_t focal)
{
    known_focal = focal;
    log_of_focal = logarithm(focal ? focal : 1);
}

static void store(uint8_t *spot)
{
    WB_WRITE_WORD(spot, x);
    WB_WRITE_WORD(spot, y);
    *spot = distance;
}

static bool project(const wb_point *point)
{
    if (!take_depth(point->z))
        return false;
    x = (int16_t)(project_coordinate(point->x) + wb_gbc_lens.center_x);
    y = project_coordinate(point->y);
    y = (int16_t)(wb_gbc_lens.center_y - y);
    return true;
}

bool wb_point_project(const wb_point *point, wb_spot *spot)
{
    if (known_focal != wb_gbc_lens.focal)
        take_focal(wb_gbc_lens.focal);
    if (!project(point))
        return false;
    store((uint8_t *)spot);
    return true;
}
