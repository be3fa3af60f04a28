#include "mesh/simplify/reference.h"

// A glance at one group of views settles what is this many times too unlike.
#define PLAINLY_UNLIKE 2.5

// The views before `first_group` stay empty.
static void draw_mesh(struct views *views, const struct mesh *mesh, enum cameras cameras,
                      unsigned first_group, struct pixel *pixels)
{
    struct arena scratch = {0};
    struct drawn_triangle *drawn;
    const size_t count = mesh_as_drawn(mesh, &scratch, &drawn);
    for (uint32_t i = 0; i < views->pixel_count; i++)
        pixels[i] = (struct pixel){EMPTY, .region = MOST_REGIONS};
    for (size_t t = 0; t < count; t++) {
        views->spans.count = 0;
        for (unsigned group = first_group; group < VIEW_GROUPS; group++)
            views_draw(views, &drawn[t], group, cameras);
        for (size_t s = 0; s < views->spans.count; s++) {
            const struct span span = views->spans.items[s];
            for (uint32_t index = span.first; index < span.end; index++)
                if (span_depth(&span, index) < pixels[index].depth)
                    pixels[index] = (struct pixel){span_depth(&span, index),
                                                   {span.normal[0], span.normal[1], span.normal[2]},
                                                   span.color};
        }
    }
    arena_free(&scratch);
}

// From 0 deep inside the outline to nearly 1 for a lone pixel. Views have empty margins, so it does
// no harm that rows run into each other.
static float thinness(const struct reference *reference, uint32_t index)
{
    enum { REACH = 2, SIDE = 2 * REACH + 1 };
    unsigned count = 0;
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            const uint32_t near = index + (y - REACH) * VIEW_SIDE + (x - REACH);
            count += near >= reference->views.pixel_count || reference->pixels[near].depth == EMPTY;
        }
    }
    const float empty = (float)count / (SIDE * SIDE);
    return empty * empty * empty;
}

static uint32_t region_of(struct reference *reference, uint32_t color)
{
    uint32_t region = 0;
    while (region < reference->region_count &&
           color_difference(reference->regions[region].color, color) > REGION_RANGE)
        region++;
    if (region == reference->region_count && region < MOST_REGIONS)
        reference->regions[reference->region_count++].color = color;
    return region;
}

static void weigh_pixels(struct reference *reference)
{
    struct pixel *const pixels = reference->pixels;
    for (uint32_t i = 0; i < reference->views.pixel_count; i++) {
        if (pixels[i].depth != EMPTY) {
            pixels[i].region = region_of(reference, pixels[i].color);
            reference->regions[pixels[i].region].pixels++;
            reference->covered_count++;
        }
    }
    for (uint32_t i = 0; i < reference->views.pixel_count; i++) {
        if (pixels[i].depth == EMPTY)
            continue;
        struct region *const region = &reference->regions[pixels[i].region];
        const double rarity = sqrt((double)reference->covered_count / region->pixels);
        region->cost = REGION_COST / rarity;
        pixels[i].color_cost = (float)lesser(rarity, MOST_RARITY) * COLOR_COST / COLOR_RANGE;
        pixels[i].empty_cost = MISSING_COST + THINNESS_COST * thinness(reference, i) +
                               pixels[i].color_cost * COLOR_RANGE;
    }
}

static struct reference draw_reference(const struct mesh *mesh, bool mirrored, unsigned first_group,
                                       struct arena *arena)
{
    struct reference reference = {views_around(mesh, mirrored, arena)};
    reference.pixels = ARENA_NEW(arena, struct pixel, reference.views.pixel_count);
    draw_mesh(&reference.views, mesh, PLAIN_CAMERAS, first_group, reference.pixels);
    weigh_pixels(&reference);
    return reference;
}

struct reference reference_new(const struct mesh *mesh, bool mirrored, struct arena *arena)
{
    return draw_reference(mesh, mirrored, 0, arena);
}

double region_loss(const struct region *region, int32_t shown)
{
    const double lack = greater(0, 1 - shown / (REGION_SHARE * region->pixels));
    return region->cost * lack * lack;
}

static double compare(const struct mesh *original, const struct mesh *mesh, bool its_image,
                      unsigned first_group)
{
    struct arena scratch = {0};
    struct reference reference = draw_reference(original, its_image, first_group, &scratch);
    struct pixel *const shown = ARENA_NEW(&scratch, struct pixel, reference.views.pixel_count);
    draw_mesh(&reference.views, mesh, its_image ? MIRRORED_CAMERAS : PLAIN_CAMERAS, first_group,
              shown);
    double sum = 0;
    for (uint32_t i = 0; i < reference.views.pixel_count; i++) {
        const float *const normal = shown[i].normal;
        const struct span span = {.normal = {normal[0], normal[1], normal[2]},
                                  .color = shown[i].color};
        sum += shown[i].depth == EMPTY ? reference.pixels[i].empty_cost
                                       : look_of(&reference.pixels[i], &span, shown[i].depth).cost;
    }
    sum /= reference.covered_count + 1;
    arena_free(&scratch);
    return sum;
}

double likeness_between(const struct mesh *original, const struct mesh *mesh)
{
    return compare(original, mesh, false, 0);
}

// The last views look along the mirror, and so tell most.
bool looks_like_its_image(const struct mesh *mesh, double most_cost)
{
    return compare(mesh, mesh, true, VIEW_GROUPS - 1) < PLAINLY_UNLIKE * most_cost &&
           compare(mesh, mesh, true, 0) < most_cost;
}
