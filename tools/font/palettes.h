// Sharing out the colours of tiles among the Game Boy Color's background palettes.
#ifndef FONT_PALETTES_H
#define FONT_PALETTES_H

#include <stdint.h>

#include "base/arena.h"

#define GBC_PALETTES 8
#define GBC_PALETTE_SIZE 4

// Colour numbers of the source, rising.
struct color_set {
    uint8_t count;
    uint8_t colors[GBC_PALETTE_SIZE];
};

struct palettes {
    unsigned count;
    struct color_set sets[GBC_PALETTES];
};

// False, changing nothing, when the set is full.
bool color_set_add(struct color_set *set, uint8_t color);
// Palettes such that one holds each need. If every need lies within one run of four colours of the
// source, those runs are the palettes. False when none were found.
bool palettes_choose(const struct color_set *needs, size_t count, struct palettes *palettes,
                     struct arena *arena);
// The first palette that holds the need, or the count of palettes.
unsigned palettes_find(const struct palettes *palettes, const struct color_set *need);

#endif
