// Pictures of known pixels, for the font compiler to turn into tiles.
#ifndef FONT_PICTURES_H
#define FONT_PICTURES_H

#include <stdint.h>

struct test_picture {
    int width, height;
    uint8_t *pixels;
    uint32_t colors[256]; // 0xRRGGBB
    unsigned color_count;
};

// With distinct colours that the consoles show exactly, and all pixels 0.
struct test_picture picture_new(int width, int height, unsigned color_count);
// Noise in which each tile keeps to one run of four colours.
void picture_scribble(struct test_picture *picture, uint64_t seed);
void picture_save(const struct test_picture *picture, const char *path, bool is_indexed);

#endif
