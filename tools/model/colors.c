// A model's palette. When it has too many colours, those kept are spread as far apart as can be,
// so that a small bright mark survives where the shades of a hull do not.
#include "base/color.h"
#include "mesh/key_map.h"
#include "model/tables.h"

#define LEAST_BRIGHTNESS 144 // Of a line's strongest component: any darker is lost on black.

struct swatch {
    uint32_t color;
    uint32_t nearest, distance; // The kept swatch that stands for it.
    uint32_t index;             // In the table, if it is kept and used.
};

struct palette {
    struct key_map by_color;
    struct swatch *swatches;
    uint32_t count;
    wb_color *table;
    uint32_t table_count;
};

static wb_color components(uint32_t color)
{
    return (wb_color){color_channel(color, 0), color_channel(color, 1), color_channel(color, 2)};
}

static void add_swatch(struct palette *palette, uint32_t color)
{
    if (key_map_intern(&palette->by_color, color, palette->count) == palette->count)
        palette->swatches[palette->count++] = (struct swatch){color, 0, UINT32_MAX, NO_INDEX};
}

static void keep_furthest(struct palette *palette, uint32_t limit)
{
    struct swatch *const swatches = palette->swatches;
    for (uint32_t kept = 0, next = 0; kept < limit && swatches[next].distance > 0; kept++) {
        const uint32_t newest = next;
        for (uint32_t i = 0, furthest = 0; i < palette->count; i++) {
            const uint32_t distance = color_distance(swatches[i].color, swatches[newest].color);
            if (distance < swatches[i].distance) {
                swatches[i].distance = distance;
                swatches[i].nearest = newest;
            }
            if (swatches[i].distance > furthest) {
                furthest = swatches[i].distance;
                next = i;
            }
        }
    }
}

static uint32_t index_of(struct palette *palette, uint32_t color)
{
    struct swatch *const swatch =
        &palette->swatches[palette->swatches[key_map_get(&palette->by_color, color)].nearest];
    if (swatch->index == NO_INDEX) {
        swatch->index = palette->table_count++;
        palette->table[swatch->index] = components(swatch->color);
    }
    return swatch->index;
}

static uint16_t line_color(wb_color color)
{
    const uint8_t values[3] = {color.red, color.green, color.blue};
    unsigned strongest = 0, packed = 0;
    for (unsigned i = 0; i < 3; i++)
        strongest = values[i] > strongest ? values[i] : strongest;
    const unsigned lift = strongest < LEAST_BRIGHTNESS ? LEAST_BRIGHTNESS - strongest : 0;
    for (unsigned i = 0; i < 3; i++)
        packed |= ((values[i] + lift) * 31 + 127) / 255 << 5 * i;
    return (uint16_t)packed;
}

void tabulate_colors(wb_model *model, struct shape *shape, uint32_t limit, struct arena *arena)
{
    const size_t most = (size_t)shape->line_count + shape->face_count;
    struct palette palette = {key_map_new(arena, most), ARENA_NEW(arena, struct swatch, most), 0,
                              ARENA_NEW(arena, wb_color, limit), 0};
    for (uint32_t i = 0; i < shape->line_count; i++)
        add_swatch(&palette, shape->lines[i].color);
    for (uint32_t i = 0; i < shape->face_count; i++)
        add_swatch(&palette, shape->faces[i].color);
    keep_furthest(&palette, limit);

    // Lines go first, so that a wireframe needs only the start of the table.
    for (uint32_t i = 0; i < shape->line_count; i++)
        shape->lines[i].color = index_of(&palette, shape->lines[i].color);
    uint16_t *const line_palette = ARENA_NEW(arena, uint16_t, palette.table_count);
    for (uint32_t i = 0; i < palette.table_count; i++)
        line_palette[i] = line_color(palette.table[i]);
    model->line_palette = line_palette;
    model->count.line_palette = palette.table_count;

    for (uint32_t i = 0; i < shape->face_count; i++)
        shape->faces[i].color = index_of(&palette, shape->faces[i].color);
    model->colors = palette.table;
    model->count.colors = palette.table_count;
}
