// The kinds of enemy ship, and the sprites that show them.
#ifndef SHIPS_H
#define SHIPS_H

#include "gbc/wb_gbc_sprites.h"

#include "enemies.h"

enum ship_kind { SPHERE, TALON, BASTION, ACE, SHIP_KIND_COUNT };

struct ship_type {
    const wb_atlas *atlas;
    const uint8_t *sizes; // The atlas's size for each distance.
    uint8_t health;
    uint8_t speed;   // Units a frame.
    uint8_t agility; // 256ths of a radian in each of its pilot's turns.
    uint8_t nerve;   // Out of 256, how often it holds its course when hit.
    uint8_t reload;  // Frames between lasers.
    uint8_t damage;  // Of each laser.
    uint8_t score;
    bool has_turret; // It can fire in any direction.
};

extern const struct ship_type ship_types[SHIP_KIND_COUNT];
extern wb_sprite ship_sprites[ENEMY_COUNT];

void ships_init(void);

#endif
