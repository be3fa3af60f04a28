// Draws a view, and sums its samples' votes.
#include "atlas/easel.h"

#include "base/color.h"

#define LINE_WIDTH (1 / 40.0F) // Wider than line art, since among faces a line must win votes.

struct easel easel_new(const struct studio *studio, struct arena *arena)
{
    const size_t side = (size_t)studio->master_side + 1;
    const struct raster_scene *scene = &studio->scene;
    struct easel easel = {studio, raster_new(scene, studio->master_side, arena)};
    easel.words = studio->palette.ink_count / WORD_COUNTS;
    easel.sums = ARENA_NEW(arena, uint64_t, side * side * easel.words);
    easel.votes = ARENA_NEW(arena, uint64_t, raster_most_patches(scene) * easel.words);
    for (unsigned ink = 1; ink < studio->palette.ink_count; ink++) {
        easel.ink_votes[ink][0] = 1;
        easel.ink_votes[ink][ink / WORD_COUNTS] += (uint64_t)studio->palette.votes[ink]
                                                   << ink % WORD_COUNTS * COUNT_BITS;
    }
    return easel;
}

// Looks at a texture once for each patch in a square of four samples, which is still four times a
// pixel. `inks` holds the row above.
static void paint_row(const struct easel *easel, int y, uint8_t *inks)
{
    const struct raster *raster = &easel->raster;
    const struct palette *palette = &easel->studio->palette;
    const int32_t *samples = zbuffer_row(&raster->zbuffer, y);
    for (int x = raster->left; x < raster->right; x++) {
        if (!samples[x])
            inks[x] = 0;
        else if (x % 2 && samples[x] == samples[x - 1])
            inks[x] = inks[x - 1];
        else if (y % 2 == 0 || samples[x] != samples[x - raster->zbuffer.stride])
            inks[x] =
                palette->inks[palette->color_paints[color_to_bgr555(raster_color_at(raster, x, y))]]
                             [palette_light(palette, &raster->patches[samples[x]])];
    }
}

// The table starts at the corner of what was drawn. Counts may wrap and carry into their
// neighbours: differences still come out right, as no pixel's own count overflows.
ALWAYS_INLINE void sum_samples(struct easel *easel, unsigned words, bool per_sample)
{
    const struct raster *raster = &easel->raster;
    const struct palette *palette = &easel->studio->palette;
    for (uint32_t i = 1; !per_sample && i < raster->patch_count; i++) {
        const struct raster_patch *patch = &raster->patches[i];
        const uint8_t ink =
            palette->inks[palette->material_paints[patch->material]][palette_light(palette, patch)];
        for (unsigned j = 0; j < words; j++)
            easel->votes[i * words + j] = easel->ink_votes[ink][j];
    }
    uint8_t inks[ZBUFFER_MAX_SIDE] = {0};
    const size_t stride = ((size_t)raster->zbuffer.side + 1) * words;
    const int left = raster->left, width = raster->right - left;
    const uint64_t *const patch_votes = easel->votes;
    uint64_t *above = easel->sums + words;
    for (int y = raster->top; y < raster->bottom; y++, above += stride) {
        const int32_t *samples = zbuffer_row(&raster->zbuffer, y) + left;
        uint64_t row[MAX_WORDS] = {0};
        if (per_sample)
            paint_row(easel, y, inks);
#pragma GCC unroll 4
        for (int x = 0; x < width; x++) {
            const uint64_t *votes = per_sample ? easel->ink_votes[inks[left + x]]
                                               : &patch_votes[(size_t)samples[x] * words];
            for (unsigned i = 0; i < words; i++) {
                row[i] += votes[i];
                above[stride + (size_t)x * words + i] = above[(size_t)x * words + i] + row[i];
            }
        }
    }
}

static void sum_up(struct easel *easel)
{
    const struct raster *raster = &easel->raster;
    const bool per_sample = easel->studio->palette.color_paints != nullptr;
    if (per_sample && easel->words == 1)
        sum_samples(easel, 1, true);
    else if (per_sample)
        sum_samples(easel, MAX_WORDS, true);
    else if (easel->words == 1)
        sum_samples(easel, 1, false);
    else
        sum_samples(easel, MAX_WORDS, false);
    const int last =
        (raster->bottom - raster->top) * (raster->zbuffer.side + 1) + raster->right - raster->left;
    easel->covered = (int)(easel->sums[(size_t)last * easel->words] & COUNT_MASK);
}

void easel_pose(struct easel *easel, const struct mat3 *pose)
{
    const float side = (float)easel->raster.zbuffer.side;
    easel->is_line_art = easel->studio->scene.triangle_count == 0;
    raster_draw(&easel->raster, pose, side * (easel->is_line_art ? LINE_ART_WIDTH : LINE_WIDTH));
    sum_up(easel);
    if (easel->covered > 0)
        return;
    easel->is_line_art = true;
    raster_add_edges(&easel->raster, side * LINE_ART_WIDTH);
    sum_up(easel);
}
