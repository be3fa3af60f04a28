// From a pose to a view, by table look-ups alone.
//
// A unit vector, folded into the octant where it is all positive, is told apart by two differences
// of its components; a unit pair, folded into a quadrant, by one. Flips and symmetry are all in
// the tables.
//
// SDCC keeps values in registers only in very small functions that work on bytes, which is why
// there are so many. `make bench-gbc` shows what a change costs.
#include "wb_atlas.h"

#define CENTER 128U // Added to a difference, so that it fits an unsigned byte.

#define MAGNITUDE(component) ((uint8_t)((component) < 0 ? -(component) : (component)))
#define WORD(high, low) ((uint16_t)((uint16_t)((high) << 8) + (low)))

// SDCC reaches a static faster than the stack. A host needs locals, for its threads.
#ifdef __SDCC
#define SCRATCH static
#else
#define SCRATCH
#endif

// Leaves a component's magnitude in `byte`, and its sign as a bit of `signs`.
#define TAKE_SIGN(byte, signs, bit)    \
    do {                               \
        if ((byte) & 0x80U) {          \
            (byte) = (uint8_t)-(byte); \
            (signs) |= (bit);          \
        }                              \
    } while (0)

// Returns the index in `cells` of the vector that ends at `last`, with its octant in the top four
// bits. `back` moves `last` to the component before.
#define RETURN_FOLDED(last, back)       \
    do {                                \
        uint8_t high = 0;               \
        uint8_t z = (uint8_t)*(last);   \
        TAKE_SIGN(z, high, 0x40U);      \
        z = (uint8_t)(z + CENTER);      \
        (back);                         \
        uint8_t y = (uint8_t)*(last);   \
        TAKE_SIGN(y, high, 0x20U);      \
        (back);                         \
        uint8_t x = (uint8_t)*(last);   \
        TAKE_SIGN(x, high, 0x10U);      \
        x = (uint8_t)(x - z) >> 2;      \
        y = (uint8_t)(y - z);           \
        y = (uint8_t)(y << 4 | y >> 4); \
        x |= y & 0xc0U;                 \
        high |= y & 0x0fU;              \
        return WORD(high, x);           \
    } while (0)

static uint16_t fold_forward(const int8_t *last)
{
    RETURN_FOLDED(last, last--);
}

// The eye, in the model's space, is the z of each axis.
static uint16_t fold_eye(const int8_t *pose)
{
    const int8_t *last = pose + WB_ATLAS_FORWARD + 2;
    RETURN_FOLDED(last, (last--, last--, last--));
}

// Cell * WB_ATLAS_OCTANTS + octant.
static uint16_t cell_at(const wb_atlas *atlas, uint16_t folded)
{
    const uint8_t *cells = atlas->cells;
    const uint8_t high = (uint8_t)(folded >> 8);
    return (uint16_t)(cells[folded & 0xfffU] * 8U + (uint8_t)(high >> 4));
}

static uint16_t pick_at(const wb_atlas *atlas, uint16_t index)
{
    return atlas->picks[index];
}

uint16_t wb_atlas_select_axis(const wb_atlas *atlas, const int8_t *forward)
{
    return pick_at(atlas, cell_at(atlas, fold_forward(forward + 2)));
}

static const wb_atlas_ring *ring_at(const wb_atlas *atlas, uint16_t folded)
{
    const uint16_t cell = cell_at(atlas, folded);
    return &atlas->rings[cell];
}

static uint8_t turn_of(uint8_t pair, const int8_t *pose)
{
    uint8_t sine = (uint8_t)pose[pair & 0xfU];
    uint8_t cosine = (uint8_t)pose[pair >> 4];
    uint8_t quadrant = 0;
    TAKE_SIGN(sine, quadrant, 0x40U);
    TAKE_SIGN(cosine, quadrant, 0x80U);
    return (uint8_t)(sine - cosine + CENTER) >> WB_ATLAS_FREE_TURN_SHIFT | quadrant;
}

uint16_t wb_atlas_select_free(const wb_atlas *atlas, const int8_t *pose)
{
    SCRATCH uint8_t first_view_low, first_view_high, page;
    const uint8_t *member = (const uint8_t *)ring_at(atlas, fold_eye(pose));
    first_view_low = *member++;
    first_view_high = *member++;
    page = *member++;
    const uint8_t turn = turn_of(*member, pose);
    const uint16_t pick = pick_at(atlas, WORD(page, turn));
    return (uint16_t)(pick + WORD(first_view_high, first_view_low));
}

static uint16_t pick_by_angle(const wb_atlas *atlas, uint8_t page, int8_t sine, int8_t cosine)
{
    uint16_t turn = (uint8_t)(CENTER + MAGNITUDE(sine) - MAGNITUDE(cosine));
    if (sine < 0)
        turn |= 0x100U;
    if (cosine < 0)
        turn |= 0x200U;
    return atlas->picks[page * WB_ATLAS_PICK_PAGE + (turn >> atlas->info->turn_shift)];
}

// Pitch picks a ring, and yaw a view in it. A turntable has only one ring.
static uint16_t select_level(const wb_atlas *atlas, const int8_t *pose)
{
    const wb_atlas_ring *ring = atlas->rings;
    int8_t sine = pose[WB_ATLAS_FORWARD];
    int8_t cosine = pose[WB_ATLAS_RIGHT];
    uint16_t flips = 0;
    if (atlas->info->motion == WB_MOTION_UPRIGHT) {
        ring += pick_by_angle(atlas, 0, pose[WB_ATLAS_UP + 2], pose[WB_ATLAS_UP + 1]);
        if (pose[WB_ATLAS_UP + 1] < 0) { // Pitched over the top: the far side, upside down.
            sine = (int8_t)-sine;
            cosine = (int8_t)-cosine;
            flips = WB_VIEW_FLIP_X | WB_VIEW_FLIP_Y;
        }
    }
    return (uint16_t)(ring->first_view + pick_by_angle(atlas, ring->page, sine, cosine)) ^ flips;
}

uint16_t wb_atlas_select(const wb_atlas *atlas, const int8_t *pose)
{
    const uint8_t motion = atlas->info->motion;
    if (motion == WB_MOTION_FREE)
        return wb_atlas_select_free(atlas, pose);
    if (motion == WB_MOTION_AXIS)
        return wb_atlas_select_axis(atlas, pose + WB_ATLAS_FORWARD);
    return select_level(atlas, pose);
}
