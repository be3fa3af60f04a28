// Stars and lasers are too many to be points in space. They are moved on the screen instead, in
// the way that such points would appear to move.
#ifndef SPECK_H
#define SPECK_H

#include <stdint.h>

// Right of or above the gunsight. Keep it within 100 pixels.
struct speck_axis {
    int16_t speed; // 256ths of a pixel a frame.
    uint8_t fraction;
    int8_t pixels;
};

struct speck {
    struct speck_axis x, y;
};

// Where the last one to move is, in pixels.
extern int8_t speck_x, speck_y;

// Once a frame, after the player has steered.
void specks_prepare(void);
void speck_move(struct speck *speck);
// Sets the speed of the one that has just moved. Beside following the player's turn, it goes
// `zoom` 256ths further from the gunsight in each frame.
void speck_aim(int8_t zoom);

#endif
