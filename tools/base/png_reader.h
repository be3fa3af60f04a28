// PNG files as their own numbers, a byte each: no gamma or colour profile is applied.
#ifndef BASE_PNG_READER_H
#define BASE_PNG_READER_H

#include "base/buffer.h"

#define PNG_PALETTE_SIZE 256

enum png_form {
    PNG_SIZE_ONLY,
    PNG_OWN_CHANNELS, // Grey or red, green and blue, and then perhaps alpha.
    PNG_INDICES_OR_RGBA,
};

struct png_picture {
    uint32_t width, height, channels;
    uint8_t *pixels;       // Top row first.
    unsigned palette_size; // 0 unless the pixels are indices.
    uint8_t palette[PNG_PALETTE_SIZE][4];
};

bool is_png(struct bytes file);
// Returns null, or what is wrong with the file. Check the size before asking for the pixels.
const char *png_decode(struct bytes file, enum png_form form, struct png_picture *picture,
                       struct arena *arena);

#endif
