// Fixed-point angles, vectors and rotations. Axes are right-handed.
#ifndef WB_GBA_MATH_H
#define WB_GBA_MATH_H

#include <stdint.h>

#include "../wb_speed.h"

#ifdef __cplusplus
extern "C" {
#endif

#define WB_TURN 65536 // Angles wrap, so any integer is one.
#define WB_DEGREES(degrees) ((degrees) * (WB_TURN / 8) / (360 / 8)) // For up to 262,143.

#define WB_ROTATION_BITS 14 // Of sines and of a matrix's elements.
#define WB_ROTATION_ONE (1 << WB_ROTATION_BITS)

typedef struct wb_vector {
    int32_t x, y, z;
} wb_vector;

typedef struct wb_matrix {
    wb_vector rows[3];
} wb_matrix;

// clang-format off
#define WB_IDENTITY {{{WB_ROTATION_ONE, 0, 0}, {0, WB_ROTATION_ONE, 0}, {0, 0, WB_ROTATION_ONE}}}
// clang-format on

int32_t wb_sin(int32_t angle);
int32_t wb_cos(int32_t angle);

// Turns about Y by the yaw, then about X by the pitch, then about Z by the roll. Angles are
// taken in steps of a 2048th of a turn.
WB_FAR void wb_matrix_from_angles(wb_matrix *matrix, int32_t yaw, int32_t pitch, int32_t roll);
// In both, the result may be one of the operands. The product turns by `second` after `first`.
void wb_matrix_multiply(wb_matrix *result, const wb_matrix *second, const wb_matrix *first);
void wb_matrix_apply(wb_vector *result, const wb_matrix *matrix, const wb_vector *vector);
// Turns x, y, z by the inverse of a rotation.
WB_FAR void wb_matrix_undo(wb_vector *result, const wb_matrix *matrix, int32_t x, int32_t y,
                           int32_t z);

#ifdef __cplusplus
}
#endif

#endif
