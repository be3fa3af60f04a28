// Positions and orientations in the camera's space, and projection. See wirebake-gbc(3).
//
// The camera is at the origin and looks down -Z, with +X right and +Y up. A game whose player
// turns, turns everything else the other way. This is portable C with no hardware in it.
#ifndef WB_GBC_SPACE_H
#define WB_GBC_SPACE_H

#include "../wb_atlas.h"

#ifdef __cplusplus
extern "C" {
#endif

// Right-handed turns about Y, then X, then Z, in 256ths of a radian (0.224 degrees).
#define WB_RADIAN 256
typedef struct wb_turn {
    int8_t yaw, pitch, roll;
} wb_turn;

// Keep a point within WB_SPACE_RADIUS of the camera, so that no turn overflows it.
#define WB_SPACE_RADIUS 32000
typedef struct wb_point {
    int16_t x, y, z;
} wb_point;

// Turns a point about the camera. Each 15 of each angle takes a pass.
void wb_point_turn(wb_point *point, const wb_turn *turn);
void wb_point_add(wb_point *point, const wb_point *offset);
// Moves it by direction * distance / 128. A direction is three bytes, such as an axis of a pose.
void wb_point_move(wb_point *point, const int8_t *direction, uint8_t distance);
// How far it lies along a direction: their dot product / 256.
int16_t wb_point_along(const wb_point *point, const int8_t *direction);
// value * fraction / 256, to within 2.
int16_t wb_scale(uint8_t fraction, int16_t value);

// Every member is private.
typedef struct wb_orientation {
    uint8_t quaternion[8];
    uint8_t steps;   // Taken since the pose was worked out.
    uint8_t owed[6]; // Angles too small to have been applied yet.
    int8_t pose[WB_ATLAS_POSE_SIZE];
} wb_orientation;

// Rz(roll) Rx(pitch) Ry(yaw), as in `wirebake dump --pose` but in 256ths of a full turn. With all
// three at 0 the nose points at the camera. Call this first.
void wb_orientation_set(wb_orientation *orientation, uint8_t yaw, uint8_t pitch, uint8_t roll);
// About the camera's axes, or about the model's own. Small angles add up, and take effect in steps
// of WB_ORIENTATION_STEP.
#define WB_ORIENTATION_STEP 16
void wb_orientation_turn(wb_orientation *orientation, const wb_turn *turn);
void wb_orientation_steer(wb_orientation *orientation, const wb_turn *turn);
// The model's three axes, as wb_atlas.h describes. They are kept in the orientation.
const int8_t *wb_orientation_pose(wb_orientation *orientation);

// Where a point is on the screen, which may be past its edge.
typedef struct wb_spot {
    int16_t x, y;
    uint8_t distance; // Depth / WB_DISTANCE_STEP, at most 255: the index for `wirebake lut scale`.
} wb_spot;
#define WB_DISTANCE_STEP 64
#define WB_NEAREST_DEPTH 256

// A game may change this at any time. It starts as 96, 80, 72.
typedef struct wb_lens {
    uint8_t focal; // Pixels, at least 1.
    uint8_t center_x, center_y;
} wb_lens;
extern wb_lens wb_gbc_lens;

// False for a point that is nearer than WB_NEAREST_DEPTH, or behind the camera.
bool wb_point_project(const wb_point *point, wb_spot *spot);

#ifdef __cplusplus
}
#endif

#endif
