// After Lindstrom and Turk's image-driven simplification. Each pixel lists every front face over
// it, nearest first, so a change is priced by looking only at the pixels that it touches.
#include "mesh/simplify/likeness.h"

#include "mesh/key_map.h"
#include "mesh/simplify/reference.h"

enum { MOST_LAYERS = 12 }; // Fragments that lie deeper are forgotten.
// Pictures not yet drawn are guessed to cost this share of what the others did.
#define GUESSED_SHARE 0.5

// What lies over a pixel.
struct layers {
    uint32_t nearest; // A fragment.
    uint32_t trial;   // The last trial that touched it,
    uint32_t span;    // and the nearest new surface in that trial.
    float depth;
};

struct fragment {
    float depth;
    struct look look;
    uint32_t id, pixel;
    uint32_t behind, next_of_id;
};

struct likeness {
    struct reference reference;
    struct layers *layers;
    LIST(struct fragment) fragments;
    uint32_t free_fragment;
    uint32_t (*first_of_id)[VIEW_GROUPS];
    uint32_t *removed_in_trial;
    uint32_t trial;
    uint32_t *touched, touched_count;
};

static void start_trial(struct likeness *likeness)
{
    likeness->trial++;
    likeness->touched_count = 0;
    likeness->reference.views.spans.count = 0;
}

static inline struct layers *touch(struct likeness *likeness, uint32_t index)
{
    struct layers *const layers = &likeness->layers[index];
    if (layers->trial != likeness->trial) {
        layers->trial = likeness->trial;
        layers->depth = EMPTY;
        likeness->touched[likeness->touched_count++] = index;
    }
    return layers;
}

static void draw_on_trial(struct likeness *likeness, const struct drawn_triangle *triangle,
                          unsigned group)
{
    struct views *const views = &likeness->reference.views;
    const size_t first = views->spans.count;
    views_draw(views, triangle, group, ALL_CAMERAS);
    for (size_t s = first; s < views->spans.count; s++) {
        const struct span span = views->spans.items[s];
        for (uint32_t index = span.first; index < span.end; index++) {
            struct layers *const layers = touch(likeness, index);
            const float depth = span_depth(&span, index);
            if (depth < layers->depth) {
                layers->depth = depth;
                layers->span = (uint32_t)s;
            }
        }
    }
}

struct likeness *likeness_new(const struct mesh *reference, bool mirrored, uint32_t id_count,
                              struct arena *arena)
{
    struct likeness *const likeness = ARENA_NEW(arena, struct likeness, 1);
    likeness->reference = reference_new(reference, mirrored, arena);
    const uint32_t pixel_count = likeness->reference.views.pixel_count;
    likeness->layers = ARENA_NEW(arena, struct layers, pixel_count);
    likeness->free_fragment = NO_INDEX;
    likeness->first_of_id = (void *)indices_new(arena, (size_t)id_count * VIEW_GROUPS);
    likeness->removed_in_trial = ARENA_NEW(arena, uint32_t, id_count);
    likeness->touched = ARENA_NEW(arena, uint32_t, pixel_count);
    for (uint32_t i = 0; i < pixel_count; i++)
        likeness->layers[i].nearest = NO_INDEX;
    return likeness;
}

// Also notes the change in the pixel's region.
static inline float pixel_change(struct likeness *likeness, uint32_t index)
{
    const struct fragment *const fragments = likeness->fragments.items;
    const struct layers *const layers = &likeness->layers[index];
    uint32_t left = layers->nearest;
    while (left != NO_INDEX && likeness->removed_in_trial[fragments[left].id] == likeness->trial)
        left = fragments[left].behind;
    const bool stays = left != NO_INDEX && fragments[left].depth < layers->depth;
    if (stays && left == layers->nearest)
        return 0;
    const struct pixel *const pixel = &likeness->reference.pixels[index];
    const struct look empty = {pixel->empty_cost};
    const struct look before =
        layers->nearest == NO_INDEX ? empty : fragments[layers->nearest].look;
    const struct look after =
        stays ? fragments[left].look
        : layers->depth == EMPTY
            ? empty
            : look_of(pixel, &likeness->reference.views.spans.items[layers->span], layers->depth);
    if (after.right_color != before.right_color)
        likeness->reference.regions[pixel->region].change += after.right_color ? 1 : -1;
    return after.cost - before.cost;
}

static double group_cost(struct likeness *likeness, const struct redrawing *change, unsigned group)
{
    const struct fragment *const fragments = likeness->fragments.items;
    start_trial(likeness);
    for (size_t i = 0; i < change->removed_count; i++) {
        const uint32_t id = change->removed[i];
        likeness->removed_in_trial[id] = likeness->trial;
        for (uint32_t f = likeness->first_of_id[id][group]; f != NO_INDEX;
             f = fragments[f].next_of_id)
            touch(likeness, fragments[f].pixel);
    }
    for (size_t i = 0; i < change->added_count; i++)
        draw_on_trial(likeness, &change->added[i], group);
    double sum = 0;
    for (uint32_t i = 0; i < likeness->touched_count; i++)
        sum += pixel_change(likeness, likeness->touched[i]);
    return sum / (likeness->reference.covered_count + 1);
}

// Also clears the changes that the trial noted.
static double regions_cost(struct likeness *likeness)
{
    double sum = 0;
    for (unsigned i = 0; i < likeness->reference.region_count; i++) {
        struct region *const region = &likeness->reference.regions[i];
        if (region->change != 0)
            sum += region_loss(region, region->shown + region->change) -
                   region_loss(region, region->shown);
        region->change = 0;
    }
    likeness->reference.regions[MOST_REGIONS].change = 0;
    return sum;
}

double likeness_cost(struct likeness *likeness, const struct redrawing *change, double ceiling,
                     bool *guessed)
{
    double sum = 0;
    for (unsigned drawn = 1; drawn <= VIEW_GROUPS; drawn++) {
        sum += group_cost(likeness, change, drawn - 1);
        const double guess = sum + GUESSED_SHARE * sum / drawn * (VIEW_GROUPS - drawn);
        *guessed = drawn < VIEW_GROUPS && sum > 0 && guess > ceiling;
        if (*guessed) {
            regions_cost(likeness);
            return guess;
        }
    }
    return sum + regions_cost(likeness);
}

// Adds `sign` to the count of the pixel's region, if the pixel shows in the right colour.
static void count_shown(struct likeness *likeness, uint32_t pixel, int32_t sign)
{
    const uint32_t nearest = likeness->layers[pixel].nearest;
    if (nearest != NO_INDEX && likeness->fragments.items[nearest].look.right_color)
        likeness->reference.regions[likeness->reference.pixels[pixel].region].shown += sign;
}

static void keep_fragment(struct likeness *likeness, struct fragment fragment, unsigned group)
{
    if (likeness->free_fragment == NO_INDEX) {
        likeness->free_fragment = (uint32_t)likeness->fragments.count;
        LIST_PUSH(likeness->reference.views.arena, &likeness->fragments,
                  (struct fragment){.next_of_id = NO_INDEX});
    }
    struct fragment *const fragments = likeness->fragments.items;
    uint32_t *link = &likeness->layers[fragment.pixel].nearest;
    unsigned layer = 0;
    while (*link != NO_INDEX && fragments[*link].depth < fragment.depth) {
        if (++layer == MOST_LAYERS)
            return;
        link = &fragments[*link].behind;
    }
    const uint32_t index = likeness->free_fragment;
    likeness->free_fragment = fragments[index].next_of_id;
    fragment.behind = *link;
    fragment.next_of_id = likeness->first_of_id[fragment.id][group];
    fragments[index] = fragment;
    count_shown(likeness, fragment.pixel, -1);
    *link = likeness->first_of_id[fragment.id][group] = index;
    count_shown(likeness, fragment.pixel, 1);
    for (; layer < MOST_LAYERS && *link != NO_INDEX; layer++)
        link = &fragments[*link].behind;
    *link = NO_INDEX;
}

static void keep(struct likeness *likeness, const struct drawn_triangle *triangle, unsigned group)
{
    struct views *const views = &likeness->reference.views;
    views->spans.count = 0;
    views_draw(views, triangle, group, ALL_CAMERAS);
    for (size_t s = 0; s < views->spans.count; s++) {
        const struct span *const span = &views->spans.items[s];
        for (uint32_t index = span->first; index < span->end; index++) {
            const float depth = span_depth(span, index);
            const struct look look = look_of(&likeness->reference.pixels[index], span, depth);
            keep_fragment(likeness, (struct fragment){depth, look, triangle->id, index}, group);
        }
    }
}

static void erase(struct likeness *likeness, uint32_t *first)
{
    struct fragment *const fragments = likeness->fragments.items;
    while (*first != NO_INDEX) {
        const uint32_t index = *first, pixel = fragments[index].pixel;
        uint32_t *link = &likeness->layers[pixel].nearest;
        while (*link != index && *link != NO_INDEX)
            link = &fragments[*link].behind;
        if (*link == index) { // Nearer ones may have pushed it off the end.
            count_shown(likeness, pixel, -1);
            *link = fragments[index].behind;
            count_shown(likeness, pixel, 1);
        }
        *first = fragments[index].next_of_id;
        fragments[index].next_of_id = likeness->free_fragment;
        likeness->free_fragment = index;
    }
}

void likeness_apply(struct likeness *likeness, const struct redrawing *change)
{
    for (unsigned group = 0; group < VIEW_GROUPS; group++) {
        for (size_t i = 0; i < change->removed_count; i++)
            erase(likeness, &likeness->first_of_id[change->removed[i]][group]);
        for (size_t i = 0; i < change->added_count; i++)
            keep(likeness, &change->added[i], group);
    }
}
