// Every paint in every shade starts as an ink of its own, and the two that differ least merge until
// few enough are left (Ward's method). Hue counts for more than shade, and small areas for more
// than their share, so that a canopy keeps its colour before the hull gets a second shade.
#include "atlas/palette.h"

#include <string.h>

#include "atlas/paints.h"
#include "base/color.h"

#define SHADES 4
#define HUE_WEIGHT 1.3
#define PAINT_WEIGHT 0.7 // Of the difference in brightness that two paints have before lighting.
#define ROOMY_WEIGHT 5   // On both, when there are inks enough for every paint to have its own.
#define UNLIT_WEIGHT 0.3 // So that a mark in shadow stays nearer its own colour than the hull's.
#define SPECK_AREA 0.006 // A paint with less than this share hardly ever wins a pixel.
#define SMALL_MARK 0.08  // Inks with less than these shares get more votes.
#define LARGE_MARK 0.25
#define PLAIN_VOTE 2
#define DIMMEST_MODEL 0.7 // A model whose brightest ink is darker is brightened to this.
#define DARKEST_INK 0.32  // So that nothing is lost against a black sky.
#define OUTLINE_COLOR 0x181820U

struct ink {
    struct vec3 paint; // The mean tone before lighting.
    double brightness; // After it.
    double weight, area;
    double paint_weights[MAX_PAINTS];
};

struct mixing {
    struct ink inks[MAX_PAINTS * SHADES];
    unsigned count;
    uint8_t ink_of[MAX_PAINTS][SHADES];
};

static void set_light(struct palette *palette, const struct atlas_options *options)
{
    const bool from_top = options->light == LIGHT_TOP;
    palette->rise = from_top ? 0.45F * LIGHT_LEVELS : 0;
    palette->facing = from_top ? 0.3F * LIGHT_LEVELS : LIGHT_LEVELS;
    palette->ambient = from_top ? 0.45F * LIGHT_LEVELS : 0;
}

// Each shade gets an equal share of what is seen.
static void divide_light(const struct paints *paints, unsigned shades, uint8_t *shade_of)
{
    double darker = 0;
    for (int level = 0; level < LIGHT_LEVELS; level++) {
        const unsigned shade = (unsigned)((darker + paints->light_areas[level] / 2) * shades);
        shade_of[level] = (uint8_t)(shade < shades ? shade : shades - 1);
        darker += paints->light_areas[level];
    }
}

static double shade_light(unsigned shade, unsigned shades)
{
    static const double lights[SHADES] = {0.55, 0.8, 1, 1.18};
    return shades == 1 ? 1 : lights[shade];
}

static void start_mixing(struct mixing *mixing, const struct paints *paints, unsigned shades)
{
    mixing->count = 0;
    for (unsigned paint = 0; paint < paints->count; paint++) {
        const double area = paints->areas[paint];
        for (unsigned shade = 0; shade < shades; shade++) {
            const double light = shade_light(shade, shades);
            struct ink ink = {paints->tones[paint], paints->tones[paint].x * light,
                              sqrt(area) * area / (area + SPECK_AREA) / shades, area / shades};
            ink.paint_weights[paint] = ink.area;
            mixing->ink_of[paint][shade] = (uint8_t)mixing->count;
            mixing->inks[mixing->count++] = ink;
        }
    }
}

static double merge_cost(const struct ink *a, const struct ink *b, double paint_weight)
{
    const struct vec3 apart = vec3_sub(a->paint, b->paint);
    const double lit = a->brightness - b->brightness;
    return a->weight * b->weight / (a->weight + b->weight) *
           (lit * lit +
            paint_weight * (PAINT_WEIGHT * PAINT_WEIGHT * apart.x * apart.x +
                            HUE_WEIGHT * HUE_WEIGHT * (apart.y * apart.y + apart.z * apart.z)));
}

static void merge_cheapest(struct mixing *mixing, double paint_weight)
{
    unsigned kept = 0, gone = 1;
    double least = INFINITY;
    for (unsigned i = 0; i < mixing->count; i++) {
        for (unsigned j = i + 1; j < mixing->count; j++) {
            const double cost = merge_cost(&mixing->inks[i], &mixing->inks[j], paint_weight);
            if (cost < least)
                least = cost, kept = i, gone = j;
        }
    }
    struct ink *into = &mixing->inks[kept], *from = &mixing->inks[gone];
    const double share = from->weight / (into->weight + from->weight);
    into->paint = vec3_mix(into->paint, from->paint, share);
    into->brightness += (from->brightness - into->brightness) * share;
    into->weight += from->weight;
    into->area += from->area;
    for (int paint = 0; paint < MAX_PAINTS; paint++)
        into->paint_weights[paint] += from->paint_weights[paint];
    *from = mixing->inks[--mixing->count];
    for (int paint = 0; paint < MAX_PAINTS; paint++) {
        for (int shade = 0; shade < SHADES; shade++) {
            uint8_t *ink = &mixing->ink_of[paint][shade];
            *ink = (uint8_t)(*ink == gone ? kept : *ink == mixing->count ? gone : *ink);
        }
    }
}

// The hue of its main paint, since a mean of hues is mud. An ink that has all of that paint's
// shades shows it as the author saw it.
static struct vec3 ink_tone(const struct ink *ink, const struct paints *paints)
{
    unsigned main = 0;
    for (unsigned paint = 1; paint < paints->count; paint++)
        if (ink->paint_weights[paint] > ink->paint_weights[main])
            main = paint;
    const struct vec3 tone = paints->tones[main];
    if (ink->paint_weights[main] > 0.99 * paints->areas[main] || ink->paint.x <= 0)
        return tone;
    return vec3_scale(tone, ink->brightness / ink->paint.x);
}

// Pure red and blue have little brightness, but stand out all the same.
static double boldness(struct vec3 tone)
{
    return tone.x + fmax(fmax(tone.y, tone.z), 0) / 2;
}

// Brightens a dark model, then lifts its dark inks clear of black, keeping their order.
static void expose(struct vec3 *tones, unsigned count)
{
    double darkest = 1, peak = 0;
    for (unsigned i = 0; i < count; i++)
        peak = fmax(peak, tones[i].x + fmax(fmax(tones[i].y, tones[i].z), 0));
    for (unsigned i = 0; i < count; i++) {
        if (peak > 0 && peak < DIMMEST_MODEL)
            tones[i] = vec3_scale(tones[i], DIMMEST_MODEL / peak);
        darkest = fmin(darkest, boldness(tones[i]));
    }
    for (unsigned i = 0; darkest < DARKEST_INK && i < count; i++)
        tones[i].x += (DARKEST_INK - darkest) *
                      fmax(1 - (boldness(tones[i]) - darkest) / (2 * DARKEST_INK), 0);
}

static double misfit(uint32_t a, uint32_t b)
{
    const struct vec3 apart = vec3_sub(color_tone(a), color_tone(b));
    return vec3_dot(apart, apart);
}

// Pairs the inks with the user's colours, one to one and as alike as swaps can make them. With
// shades of one hue, that is in order of brightness.
static void match_colors(const uint32_t *inks, unsigned ink_count, const uint32_t *colors,
                         unsigned color_count, uint8_t *places)
{
    for (bool improved = true; improved;) {
        improved = false;
        for (unsigned i = 0; i < ink_count; i++) {
            for (unsigned j = i + 1; j < color_count; j++) {
                const uint8_t a = places[i], b = places[j];
                const double gain =
                    misfit(inks[i], colors[a]) - misfit(inks[i], colors[b]) +
                    (j < ink_count ? misfit(inks[j], colors[b]) - misfit(inks[j], colors[a]) : 0);
                if (gain > 1e-9)
                    places[i] = b, places[j] = a, improved = true;
            }
        }
    }
}

// Fills in the palette's colours from `first`, and says where each ink went: darkest first, or
// to the user's colour that is most like it.
static void place_inks(const struct mixing *mixing, const struct paints *paints,
                       const uint32_t *given, unsigned first, struct palette *palette,
                       uint8_t *places)
{
    struct vec3 tones[MAX_INKS];
    uint32_t colors[MAX_INKS];
    for (unsigned i = 0; i < mixing->count; i++)
        tones[i] = ink_tone(&mixing->inks[i], paints);
    expose(tones, mixing->count);
    for (unsigned i = 0; i < mixing->count; i++) {
        colors[i] = color_from_tone(tones[i]);
        places[i] = (uint8_t)first;
        for (unsigned j = 0; j < mixing->count; j++)
            if (tones[j].x < tones[i].x || (tones[j].x == tones[i].x && j < i))
                places[i]++;
        palette->colors[places[i]] = colors[i];
    }
    if (!given)
        return;
    for (unsigned i = mixing->count; i + first <= given[0]; i++)
        places[i] = (uint8_t)(first + i);
    match_colors(colors, mixing->count, given, given[0] + 1 - first, places);
}

// Gives each paint in each shade the nearest of the user's colours, if that leaves none unused:
// they were then picked for this model, and say how it is to be shaded.
static bool mix_as_given(struct mixing *mixing, const struct paints *paints, unsigned shades,
                         const uint32_t *colors, unsigned count)
{
    uint8_t ink_of[MAX_PAINTS][SHADES] = {{0}};
    double areas[MAX_INKS] = {0};
    for (unsigned i = 0; i < paints->count * shades; i++) {
        const struct ink *ink = &mixing->inks[i];
        const uint32_t lit =
            color_from_tone(vec3_scale(ink->paint, shade_light(i % shades, shades)));
        uint8_t *best = &ink_of[i / shades][i % shades];
        double least = INFINITY;
        for (unsigned j = 0; j < count; j++) {
            const double cost = misfit(lit, colors[j]) +
                                UNLIT_WEIGHT * misfit(color_from_tone(ink->paint), colors[j]);
            *best = cost < least ? (uint8_t)j : *best;
            least = fmin(least, cost);
        }
        areas[*best] += ink->area;
    }
    for (unsigned i = 0; i < count; i++)
        if (areas[i] == 0)
            return false;
    memcpy(mixing->ink_of, ink_of, sizeof ink_of);
    for (mixing->count = 0; mixing->count < count; mixing->count++)
        mixing->inks[mixing->count].area = areas[mixing->count];
    return true;
}

struct palette palette_choose(const struct raster_scene *scene, const struct motion *motion,
                              const struct atlas_options *options, unsigned ink_count,
                              struct arena *arena)
{
    struct palette palette = {.ink_count = ink_count, .outline = options->outline};
    set_light(&palette, options);
    const struct paints paints = paints_survey(scene, motion, &palette, arena);
    const bool is_flat = options->shading == SHADING_FLAT || scene->triangle_count == 0;
    const unsigned shades = is_flat ? 1 : SHADES, first = 1U + palette.outline;
    uint8_t shade_of[LIGHT_LEVELS], places[MAX_INKS];
    divide_light(&paints, shades, shade_of);

    struct mixing *mixing = ARENA_NEW(arena, struct mixing, 1);
    start_mixing(mixing, &paints, shades);
    const uint32_t *given = options->palette;
    if (palette.outline)
        palette.colors[palette.outline] = OUTLINE_COLOR;
    if (given && mix_as_given(mixing, &paints, shades, given + first, given[0] + 1 - first)) {
        for (unsigned i = 0; i < mixing->count; i++)
            places[i] = (uint8_t)(first + i);
    } else {
        const unsigned room = (given ? given[0] + 1 : ink_count) - first;
        while (mixing->count > room)
            merge_cheapest(mixing, paints.count <= room ? ROOMY_WEIGHT : 1);
        place_inks(mixing, &paints, given, first, &palette, places);
    }
    if (given)
        memcpy(&palette.colors[1], &given[1], given[0] * sizeof *given);

    for (unsigned i = 0; i < mixing->count; i++) {
        const double area = mixing->inks[i].area * mixing->count / 3;
        palette.votes[places[i]] = area < SMALL_MARK ? MAX_VOTE : PLAIN_VOTE + (area < LARGE_MARK);
    }
    for (unsigned paint = 0; paint < paints.count; paint++)
        for (int level = 0; level < LIGHT_LEVELS; level++)
            palette.inks[paint][level] = places[mixing->ink_of[paint][shade_of[level]]];
    return palette;
}
