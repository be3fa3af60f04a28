// Arithmetic on sRGB colours held as 0xRRGGBB, and the ways to and from other forms.
#ifndef BASE_COLOR_H
#define BASE_COLOR_H

#include <stdint.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/vec3.h"

#define COLOR_NONE UINT32_MAX
#define COLOR_BLACK 0x000000U
#define COLOR_WHITE 0xffffffU
#define COLOR_DEFAULT 0xc8c8c8U // For a model that has none.

#define BGR555_COUNT 0x8000

static inline uint32_t color_rgb(uint8_t red, uint8_t green, uint8_t blue)
{
    return (uint32_t)red << 16 | (uint32_t)green << 8 | blue;
}

static inline uint32_t color_from_bytes(const uint8_t rgb[3])
{
    return color_rgb(rgb[0], rgb[1], rgb[2]);
}

// Red is channel 0.
static inline uint8_t color_channel(uint32_t color, int channel)
{
    return (uint8_t)(color >> (16 - 8 * channel));
}

static inline void color_to_bytes(uint32_t color, uint8_t rgb[3])
{
    for (int i = 0; i < 3; i++)
        rgb[i] = color_channel(color, i);
}

// The consoles' colours have five bits a channel, with red lowest. The low bits are dropped, since
// pixel artists write the consoles' 31 as 248 as often as 255.
static inline uint16_t color_to_bgr555(uint32_t color)
{
    return (uint16_t)((color >> 19 & 0x1f) | (color >> 6 & 0x3e0) | (color << 7 & 0x7c00));
}

static inline uint32_t color_from_bgr555(uint16_t bgr555)
{
    const uint32_t parts = color_rgb(bgr555 & 31, bgr555 >> 5 & 31, bgr555 >> 10 & 31);
    return parts << 3 | (parts >> 2 & 0x070707U);
}

static inline uint32_t color_multiply(uint32_t a, uint32_t b)
{
    uint32_t product = 0;
    for (int i = 0; i < 3; i++)
        product = product << 8 | (uint32_t)(color_channel(a, i) * color_channel(b, i) + 127) / 255;
    return product;
}

// The greatest difference in any one channel, for tolerances.
static inline uint32_t color_difference(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int i = 0; i < 3; i++) {
        const int difference = abs(color_channel(a, i) - color_channel(b, i));
        most = difference > most ? difference : most;
    }
    return (uint32_t)most;
}

// Squared, and weighted roughly as the eye does, for finding the nearest.
static inline uint32_t color_distance(uint32_t a, uint32_t b)
{
    const int red = color_channel(a, 0) - color_channel(b, 0);
    const int green = color_channel(a, 1) - color_channel(b, 1);
    const int blue = color_channel(a, 2) - color_channel(b, 2);
    return (uint32_t)(3 * red * red + 4 * green * green + 2 * blue * blue);
}

// From channels that run from 0 to 1, and are clamped to that.
uint32_t color_from_channels(const double channels[3], bool linear);
// A tone is brightness from 0 to 1 as x, and how much bluer and redder than grey as y and z.
struct vec3 color_tone(uint32_t color);
// Keeps the hue of a tone that is too bright to show.
uint32_t color_from_tone(struct vec3 tone);
uint32_t color_scale(uint32_t color, double brightness);
bool color_is_grey(uint32_t color);
// What a material looks like: its glow, where that outshines its diffuse colour.
uint32_t color_with_glow(uint32_t diffuse, uint32_t glow);
// As "#rrggbb".
const char *color_text(uint32_t color, struct arena *arena);

#endif
