#include "wb_gba_math.h"

#define HALF_TURN_BITS 15
#define STEP_BITS 5 // Of an angle, between entries.
#define STEPS (WB_TURN >> STEP_BITS)

// The compiler works the table out, from Taylor's series to x^9 with 30 fraction bits.
#define QUARTER_TURN_RADIANS 1686629713LL
#define TERM(square, divisor, rest) ((1LL << 30) - ((square) * (rest) >> 30) / (divisor))
#define SERIES(square) \
    TERM(square, 6, TERM(square, 20, TERM(square, 42, TERM(square, 72, 1LL << 30))))
#define RADIANS(step) ((step) * QUARTER_TURN_RADIANS / (STEPS / 4))
#define RISING(step) \
    (int16_t)((RADIANS(step) * SERIES(RADIANS(step) * RADIANS(step) >> 30) + (1LL << 45)) >> 46)
#define FALLING(step) RISING(STEPS / 4 - (step))
#define QUARTER(ENTRY) WB_TABLE_256(ENTRY, 0), WB_TABLE_256(ENTRY, 256)

static const int16_t half_sines[STEPS / 2] = {QUARTER(RISING), QUARTER(FALLING)};

// At the step that the angle is in.
WB_INLINE int32_t sine(uint32_t angle)
{
    uint32_t step = angle << (32 - HALF_TURN_BITS) >> (32 - HALF_TURN_BITS + STEP_BITS);
    WB_HOLD(step);
    const int32_t value = half_sines[step];
    return angle & WB_TURN / 2 ? -value : value;
}

int32_t wb_sin(int32_t angle)
{
    const int32_t before = sine((uint32_t)angle), after = sine((uint32_t)angle + (1 << STEP_BITS));
    const int32_t beyond = angle & ((1 << STEP_BITS) - 1);
    return before + (((after - before) * beyond + (1 << (STEP_BITS - 1))) >> STEP_BITS);
}

int32_t wb_cos(int32_t angle)
{
    return wb_sin((int32_t)((uint32_t)angle + WB_TURN / 4));
}

WB_FAST void wb_matrix_from_angles(wb_matrix *matrix, int32_t yaw, int32_t pitch, int32_t roll)
{
    const int32_t sy = sine((uint32_t)yaw), cy = sine((uint32_t)yaw + WB_TURN / 4);
    const int32_t sp = sine((uint32_t)pitch), cp = sine((uint32_t)pitch + WB_TURN / 4);
    matrix->rows[2] = (wb_vector){-cp * sy >> WB_ROTATION_BITS, sp, cp * cy >> WB_ROTATION_BITS};
    const int32_t spsy = sp * sy >> WB_ROTATION_BITS, spcy = sp * cy >> WB_ROTATION_BITS;
    const int32_t sr = sine((uint32_t)roll), cr = sine((uint32_t)roll + WB_TURN / 4);
    matrix->rows[0] =
        (wb_vector){(cr * cy - sr * spsy) >> WB_ROTATION_BITS, -sr * cp >> WB_ROTATION_BITS,
                    (cr * sy + sr * spcy) >> WB_ROTATION_BITS};
    matrix->rows[1] =
        (wb_vector){(sr * cy + cr * spsy) >> WB_ROTATION_BITS, cr * cp >> WB_ROTATION_BITS,
                    (sr * sy - cr * spcy) >> WB_ROTATION_BITS};
}

WB_FAST void wb_matrix_undo(wb_vector *result, const wb_matrix *matrix, int32_t x, int32_t y,
                            int32_t z)
{
    const wb_vector *const rows = matrix->rows;
    const int64_t a = x, b = y, c = z, half = WB_ROTATION_ONE / 2;
    *result = (wb_vector){
        (int32_t)((half + a * rows[0].x + b * rows[1].x + c * rows[2].x) >> WB_ROTATION_BITS),
        (int32_t)((half + a * rows[0].y + b * rows[1].y + c * rows[2].y) >> WB_ROTATION_BITS),
        (int32_t)((half + a * rows[0].z + b * rows[1].z + c * rows[2].z) >> WB_ROTATION_BITS)};
}

void wb_matrix_apply(wb_vector *result, const wb_matrix *matrix, const wb_vector *vector)
{
    const wb_vector *const rows = matrix->rows;
    const wb_matrix inverse = {{{rows[0].x, rows[1].x, rows[2].x},
                                {rows[0].y, rows[1].y, rows[2].y},
                                {rows[0].z, rows[1].z, rows[2].z}}};
    wb_matrix_undo(result, &inverse, vector->x, vector->y, vector->z);
}

void wb_matrix_multiply(wb_matrix *result, const wb_matrix *second, const wb_matrix *first)
{
    const wb_matrix copy = *first;
    for (unsigned i = 0; i < 3; i++) {
        const wb_vector *const row = &second->rows[i];
        wb_matrix_undo(&result->rows[i], &copy, row->x, row->y, row->z);
    }
}
