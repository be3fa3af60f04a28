#include "wb_select.h"

#include <stddef.h>

#include "wb_arithmetic.h"

#define BOTH_HALVES 0x00010001UL
#define LOW_BYTES 0x00FF00FFUL
// With a larger radius beside an eye of WB_EYE_ONE, a guard's sum could pass 16 bits.
#define RADIUS_LIMIT 44
// Cells know which guards matter for an eye at least 3.5 radii away. This is that, squared.
#define NEAR_SQUARED 12

WB_INLINE int32_t scale_to_byte(int32_t value, unsigned shift, int32_t factor)
{
    // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): extents are under 2^31, so it is 0 to 30.
    return (((int32_t)((uint32_t)value << shift) >> 16) * factor + ((int32_t)1 << 22)) >> 23;
}

WB_INLINE uint32_t cell_along(int32_t slope, uint32_t cells_across)
{
    int32_t place = slope * (WB_CELL_CURVE - wb_magnitude(slope)) + (int32_t)(WB_CELL_RANGE / 2);
    if ((uint32_t)place >= WB_CELL_RANGE)
        place = place < 0 ? 0 : WB_CELL_RANGE - 1;
    return (uint32_t)place * cells_across / WB_CELL_RANGE;
}

// The sides are +X, -X, +Y, -Y, +Z, -Z. Rows follow the next axis round, and columns the last.
WB_INLINE uint32_t cell_of(int32_t x, int32_t y, int32_t z, unsigned axis, uint32_t cells_across)
{
    const int32_t depth = axis == 0 ? x : axis == 1 ? y : z;
    const int32_t row = axis == 0 ? y : axis == 1 ? z : x;
    const int32_t column = axis == 0 ? z : axis == 1 ? x : y;
    const uint32_t side = 2 * axis + (depth < 0);
    return (side * cells_across + cell_along(row, cells_across)) * cells_across +
           cell_along(column, cells_across);
}

WB_FAST void wb_select_begin(wb_selection *selection, const wb_model *model, const wb_eye *eye,
                             enum wb_hiding hiding, uint32_t line_count)
{
    int32_t x = eye->x, y = eye->y, z = eye->z, radius = eye->radius;
    int32_t largest = wb_magnitude(x);
    unsigned axis = 0;
    if (wb_magnitude(y) > largest)
        largest = wb_magnitude(y), axis = 1;
    if (wb_magnitude(z) > largest)
        largest = wb_magnitude(z), axis = 2;
    const bool is_outside = largest > radius;

    uint32_t extent = (uint32_t)(is_outside ? largest : radius) | 1;
    const unsigned shift = wb_normalize(&extent) - 1;
    const int32_t factor = (int32_t)(wb_reciprocals[extent >> 24] * WB_EYE_ONE >> 16);
    x = scale_to_byte(x, shift, factor);
    y = scale_to_byte(y, shift, factor);
    z = scale_to_byte(z, shift, factor);
    radius = scale_to_byte(radius, shift, factor);

    const wb_model_info *const info = model->info;
    const uint32_t cells_across = info->cells_across;
    if (hiding == WB_HIDE_ALL && cells_across && is_outside) {
        const uint32_t cell = cell_of(x, y, z, axis, cells_across);
        const uint32_t *const starts = model->cell_starts + cell;
        const uint16_t *const spans = model->cell_spans;
        selection->vertex_masks = model->cell_masks + cell * info->cell_words;
        selection->line_masks = selection->vertex_masks + WB_GROUPS(info->line_vertices);
        selection->span = spans ? spans + starts[0] : NULL;
        selection->spans_end = spans ? spans + starts[1] : NULL;
        selection->always_test =
            x * x + y * y + z * z < NEAR_SQUARED * radius * radius ? UINT32_MAX : 0;
    } else {
        selection->vertex_masks = selection->line_masks = NULL;
        selection->span = selection->spans_end = NULL;
        selection->always_test = hiding == WB_HIDE_NONE ? 0 : UINT32_MAX;
    }

    if (radius > RADIUS_LIMIT) {
        x = (3 * x + 2) >> 2, y = (3 * y + 2) >> 2, z = (3 * z + 2) >> 2;
        radius = (3 * radius + 2) >> 2;
    }
    radius += radius == 0;
    selection->eye.x = x, selection->eye.y = y, selection->eye.z = z;
    selection->eye.radius = radius;
    // Takes off the bytes' bias, and leaves the top bit of each half set for a sum above 0.
    selection->guard_bias = (uint32_t)(0x7FFF - WB_GUARD_BIAS * (x + y + z + radius)) * BOTH_HALVES;
    selection->model = model;
    selection->span_line = 0;
    selection->line_count = line_count;
}

// Those of `lines` that fail. Each product serves both of a guard's planes, one in each half of
// the word.
WB_INLINE uint32_t test_guards(const wb_selection *selection, const wb_guard *guards,
                               uint32_t lines)
{
    register uint32_t xy WB_IN_REGISTER(r2), zw WB_IN_REGISTER(r3);
    const wb_eye eye = selection->eye;
    uint32_t failed = 0;
    WB_HOLD(guards);
    do {
        const uint32_t bit = lines & -lines;
        lines ^= bit;
        WB_HOLD(lines);
        WB_LOAD_TWO(&guards[wb_bit_index(bit)], xy, zw);
        uint32_t sum = wb_accumulate(selection->guard_bias, xy & LOW_BYTES, eye.x);
        sum = wb_accumulate(sum, xy >> 8 & LOW_BYTES, eye.y);
        sum = wb_accumulate(sum, zw & LOW_BYTES, eye.z);
        sum = wb_accumulate(sum, zw >> 8 & LOW_BYTES, eye.radius);
        // The top bit says that one faces the eye and the other does not, or that both do.
        const uint32_t one = (sum ^ sum << 16) & ~(zw << (31 - WB_GUARD_VALLEY_BIT));
        const uint32_t both = sum & sum << 16 & ~(zw << (31 - WB_GUARD_SMOOTH_BIT));
        if ((int32_t)(one | both) >= 0)
            failed |= bit;
    } while (lines);
    return failed;
}

// What the cell asks for, and the guards that it is too near for or that stand in for it.
WB_INLINE void list_groups(wb_selection *selection, uint32_t first, uint32_t count)
{
    register uint32_t whole WB_IN_REGISTER(r2), tested WB_IN_REGISTER(r3);
    const uint32_t *masks = selection->line_masks;
    struct wb_group_choice *group = selection->groups, *const end = group + WB_GROUPS(count);
    if (masks) {
        masks += first / WB_GROUP_SIZE * 2;
        do {
            WB_LOAD_TWO(masks, whole, tested);
            group->whole = whole, group->tested = tested;
            masks += 2;
        } while (++group < end);
    } else {
        for (; group < end; group++)
            group->whole = UINT32_MAX, group->tested = 0;
    }

    const uint32_t always_test = selection->always_test;
    if ((!masks || always_test) && selection->model->guards) {
        const wb_line_group *rules = selection->model->line_groups + first / WB_GROUP_SIZE;
        for (group = selection->groups; group < end; group++, rules++)
            group->tested |= group->whole & (rules->smooth | (always_test & ~rules->open));
    }
    const uint32_t present = UINT32_MAX >> (-count % WB_GROUP_SIZE);
    end[-1].whole &= present;
    end[-1].tested &= present;
}

WB_FAST void wb_select_block(wb_selection *selection, uint32_t first)
{
    const uint32_t rest = selection->line_count - first;
    const uint32_t count = rest < WB_BLOCK_SIZE ? rest : WB_BLOCK_SIZE;
    selection->block_end = first + count;
    list_groups(selection, first, count);

    // These wait in memory, since the tests need every register.
    struct wb_group_choice *volatile next = selection->groups;
    for (volatile uint32_t line = first; line < selection->block_end; line += WB_GROUP_SIZE) {
        const uint32_t tested = next->tested;
        const uint32_t failed =
            tested ? test_guards(selection, selection->model->guards + line, tested) : 0;
        struct wb_group_choice *const group = next;
        group->failed = failed;
        group->whole &= ~failed;
        next = group + 1;
    }
}
