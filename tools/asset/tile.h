// The consoles' tiles, which fonts and atlases both hold.
#ifndef ASSET_TILE_H
#define ASSET_TILE_H

#include <stdint.h>

#define TILE_SIDE 8
#define TILE_PIXELS (TILE_SIDE * TILE_SIDE)

// With 2 bits, a row is the GBC's two planes, leftmost pixel highest. With 4 or 8, the GBA packs
// whole pixels, leftmost lowest.
static inline uint8_t tile_pixel(const uint8_t *tile, unsigned bits, unsigned x, unsigned y)
{
    const uint8_t *row = tile + y * bits;
    if (bits == 2)
        return (uint8_t)((row[0] >> (7 - x) & 1) | (row[1] >> (7 - x) & 1) << 1);
    return (uint8_t)(row[x * bits / 8] >> x * bits % 8 & ((1 << bits) - 1));
}

#endif
