#include "base/color.h"

#include <pthread.h>

#include "base/buffer.h"
#include "base/portable_math.h"

#define LEVELS 256
#define GREY_TOLERANCE 8

// Of brightness, as in ITU-R BT.601.
#define RED_SHARE 0.299
#define GREEN_SHARE 0.587
#define BLUE_SHARE 0.114

// The linear intensity at which each sRGB level starts. Searching it beats a power a channel.
static double level_starts[LEVELS];

static void find_level_starts(void)
{
    for (int level = 1; level < LEVELS; level++) {
        const double encoded = (level - 0.5) / (LEVELS - 1);
        level_starts[level] =
            encoded <= 0.04045 ? encoded / 12.92 : portable_pow((encoded + 0.055) / 1.055, 2.4);
    }
}

static uint32_t level_from_linear(double intensity)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_level_starts);
    uint32_t level = 0;
    for (uint32_t step = LEVELS / 2; step > 0; step /= 2)
        level += intensity >= level_starts[level + step] ? step : 0;
    return level;
}

static uint32_t level_from_srgb(double share)
{
    if (share >= 1)
        return LEVELS - 1;
    return share > 0 ? (uint32_t)(share * (LEVELS - 1) + 0.5) : 0; // NOLINT: never negative.
}

uint32_t color_from_channels(const double channels[3], bool linear)
{
    uint32_t color = 0;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (linear ? level_from_linear : level_from_srgb)(channels[i]);
    return color;
}

struct vec3 color_tone(uint32_t color)
{
    const double red = color_channel(color, 0) / 255.0, blue = color_channel(color, 2) / 255.0;
    const double luma =
        RED_SHARE * red + GREEN_SHARE / 255 * color_channel(color, 1) + BLUE_SHARE * blue;
    return (struct vec3){luma, blue - luma, red - luma};
}

uint32_t color_from_tone(struct vec3 tone)
{
    double channels[3] = {tone.x + tone.z,
                          tone.x - (RED_SHARE * tone.z + BLUE_SHARE * tone.y) / GREEN_SHARE,
                          tone.x + tone.y};
    const double peak = fmax(fmax(channels[0], channels[1]), fmax(channels[2], 1));
    for (int i = 0; i < 3; i++)
        channels[i] /= peak;
    return color_from_channels(channels, false);
}

uint32_t color_scale(uint32_t color, double brightness)
{
    double channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = color_channel(color, i) * brightness / (LEVELS - 1);
    return color_from_channels(channels, false);
}

bool color_is_grey(uint32_t color)
{
    return color_difference(color, color_channel(color, 1) * 0x010101U) <= GREY_TOLERANCE;
}

uint32_t color_with_glow(uint32_t diffuse, uint32_t glow)
{
    if (glow == COLOR_NONE || glow == COLOR_BLACK)
        return diffuse;
    if (diffuse == COLOR_NONE || diffuse == COLOR_BLACK)
        return glow;
    // A grey glow is how exporters say "unlit", or what multiplies a glow map.
    const bool outshines = !color_is_grey(glow) && color_difference(glow, COLOR_BLACK) >
                                                       color_difference(diffuse, COLOR_BLACK);
    return outshines ? glow : diffuse;
}

const char *color_text(uint32_t color, struct arena *arena)
{
    return arena_printf(arena, "#%06x", color);
}
