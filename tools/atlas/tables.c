// Tiles go first, since the layouts' banks depend on how many there are.
#include "atlas/tables.h"

#include <string.h>

#include "atlas/store.h"
#include "base/color.h"

#define TILE_ALIGNMENT 16 // DMA drops the low four bits of its source.
// One more run costs the console as long as four tiles do, so it must save at least this.
#define BYTES_PER_RUN 6
#define MAX_NUMBER UINT16_MAX

// Where a frame's tiles went.
struct placement {
    uint32_t tile;
    uint32_t runs; // Where its run list starts in the packer's, counting from 1; 0 for none.
    wb_atlas_frame record;
    uint8_t stage; // Passes that have dealt with it.
};

struct packer {
    const struct atlas_parts *parts;
    struct atlas_tables *tables;
    struct arena scratch;
    struct store tiles, layouts;
    struct recall sprites_in_bank;
    LIST(uint16_t) runs;
    uint32_t places[WB_ATLAS_MAX_SPRITES]; // Of each sprite of the frame in hand.
    struct placement *placements;          // Beside the frames.
};

// Finds each sprite's tiles in the bank being filled, or gives them the next free place. Returns
// whether that saves enough to pay for the runs.
static bool find_shared(struct packer *packer, const struct frame *frame, uint32_t *keys,
                        uint32_t *places)
{
    const struct store *store = &packer->tiles;
    const uint32_t length = tiles_per_sprite(packer->parts->format);
    const size_t size = bytes_per_sprite(packer->parts->format);
    const uint32_t floor = store_bank_start(store);
    uint32_t next = store->next;
    size_t saved = 0, runs = 0;
    for (unsigned i = 0; i < frame->sprite_count; i++) {
        const uint8_t *tiles = frame_tiles(frame) + i * size;
        keys[i] = hash_bytes(tiles, size);
        const uint32_t following = i > 0 ? places[i - 1] + length : NO_INDEX;
        const uint32_t known = saved > 0 && store_holds(store, following, tiles, length)
                                   ? following
                                   : *recall_at(&packer->sprites_in_bank, keys[i], floor);
        const bool is_shared = store_holds(store, known, tiles, length);
        places[i] = is_shared ? known : next;
        next += is_shared ? 0 : length;
        saved += is_shared ? size : 0;
        runs += places[i] != following;
    }
    return saved > (runs + 1) * sizeof(uint16_t) + (runs - 1) * BYTES_PER_RUN;
}

static void list_runs(struct packer *packer, const uint32_t *places, unsigned count,
                      struct placement *placement)
{
    const uint32_t length = tiles_per_sprite(packer->parts->format);
    const size_t head = packer->runs.count;
    const uint32_t bank = (places[0] - packer->tiles.floor) / WB_TILES_PER_BANK;
    LIST_PUSH(&packer->scratch, &packer->runs, (uint16_t)(bank << 8));
    for (unsigned i = 0, end; i < count; i = end) {
        for (end = i + 1; end < count && places[end] == places[end - 1] + length;)
            end++;
        LIST_PUSH(
            &packer->scratch, &packer->runs,
            (uint16_t)(WB_RUN_TILE(places[i]) + ((end - i) * length - 1) * WB_TILES_PER_BANK));
        packer->runs.items[head]++;
    }
    placement->runs = (packer->runs.items[head] & 0xff) > 1 ? (uint32_t)head + 1 : 0;
}

static void place_tiles(struct packer *packer, const struct frame *frame,
                        struct placement *placement)
{
    struct store *store = &packer->tiles;
    const uint32_t length = tiles_per_sprite(packer->parts->format);
    const uint32_t total = length * frame->sprite_count;
    const uint8_t *tiles = frame_tiles(frame);
    uint32_t *whole = recall_at(&store->places, frame->tiles_key, store->floor);
    if (store_holds(store, *whole, tiles, total)) {
        placement->tile = *whole;
        return;
    }
    if (frame->sprite_count == 1) {
        placement->tile = *whole = store_append(store, tiles, total);
        return;
    }
    store_make_room(store, total);
    uint32_t keys[WB_ATLAS_MAX_SPRITES];
    uint32_t *places = packer->places;
    const uint32_t floor = store_bank_start(store);
    const bool scatters = find_shared(packer, frame, keys, places);
    for (unsigned i = 0; i < frame->sprite_count; i++) {
        if (!scatters || places[i] == store->next) {
            places[i] = store_append(store, tiles + i * length * store->record_size, length);
            uint32_t *first = recall_at(&packer->sprites_in_bank, keys[i], floor);
            *first = *first == NO_INDEX ? places[i] : *first;
        }
    }
    placement->tile = places[0];
    if (scatters)
        list_runs(packer, places, frame->sprite_count, placement);
    if (!placement->runs)
        *whole = places[0];
}

static void place_layout(struct packer *packer, const struct frame *frame, wb_atlas_size *size,
                         struct placement *placement)
{
    struct store *store = &packer->layouts;
    const struct sprite_format format = packer->parts->format;
    uint8_t *layout = frame->data;
    ((wb_atlas_layout *)layout)->scattered = placement->runs != 0;
    const uint32_t number = store_intern(store, frame->sprites_key + (placement->runs != 0), layout,
                                         1 + frame->sprite_count) -
                            store->floor;
    uint32_t tiles = placement->tile - size->tile_bank * WB_TILES_PER_BANK;
    if (tiles > MAX_NUMBER)
        packer->tables->crowded_size = size->pixels;
    if (placement->runs) {
        const uint16_t *list = &packer->runs.items[placement->runs - 1];
        const uint32_t words = 1U + (*list & 0xff);
        const uint8_t *bytes = (const uint8_t *)list;
        tiles = store_intern(store, hash_bytes(bytes, words * sizeof *list), bytes, words) -
                store->floor;
    }
    if ((number | tiles) > MAX_NUMBER)
        packer->tables->crowded_size = size->pixels;
    placement->record = (wb_atlas_frame){(uint16_t)number, (uint16_t)tiles};

    size->reach = frame->reach > size->reach ? frame->reach : size->reach;
    if (frame->sprite_count * tiles_per_sprite(format) > size->most_tiles)
        size->most_tiles = (uint8_t)(frame->sprite_count * tiles_per_sprite(format));
}

static size_t frame_index(const struct packer *packer, size_t size, size_t view)
{
    const struct atlas_parts *parts = packer->parts;
    return size * parts->shots->count +
           parts->shots->shot_of[size * parts->views->poses.count + view];
}

static void pack_tiles(struct packer *packer)
{
    for (size_t size = 0; size < packer->parts->frames->size_count; size++) {
        const uint32_t first = packer->tiles.next;
        packer->tables->sizes[size].tile_bank = store_begin_size(&packer->tiles);
        if (packer->tiles.next / WB_TILES_PER_BANK > UINT8_MAX)
            packer->tables->crowded_size = packer->tables->sizes[size].pixels;
        for (size_t view = 0; view < packer->parts->views->poses.count; view++) {
            const size_t index = frame_index(packer, size, view);
            if (packer->placements[index].stage == 0)
                place_tiles(packer, &packer->parts->frames->frames[index],
                            &packer->placements[index]);
            packer->placements[index].stage = 1;
        }
        packer->tables->tiles_of_largest = packer->tiles.next - first;
    }
}

static void pack_layouts(struct packer *packer, wb_atlas_frame *records)
{
    wb_atlas_info *info = &packer->tables->info;
    for (size_t size = 0; size < info->size_count; size++) {
        wb_atlas_size *record = &packer->tables->sizes[size];
        record->layout_bank = store_begin_size(&packer->layouts);
        for (size_t view = 0; view < info->view_count; view++) {
            const size_t index = frame_index(packer, size, view);
            if (packer->placements[index].stage == 1)
                place_layout(packer, &packer->parts->frames->frames[index], record,
                             &packer->placements[index]);
            packer->placements[index].stage = 2;
            *records++ = packer->placements[index].record;
        }
        if (record->most_tiles > info->most_tiles)
            info->most_tiles = record->most_tiles;
    }
    info->most_sprites = (uint8_t)(info->most_tiles / tiles_per_sprite(packer->parts->format));
}

static void describe(const struct atlas_parts *parts, struct atlas_tables *tables)
{
    wb_atlas *atlas = &tables->atlas;
    tables->info = (wb_atlas_info){.size_count = (uint8_t)parts->frames->size_count,
                                   .sprite_width = parts->format.width,
                                   .sprite_height = parts->format.height,
                                   .tile_size = parts->format.tile_size,
                                   .color_count = (uint8_t)parts->palette->ink_count};
    *atlas = (wb_atlas){&tables->info, tables->sizes, tables->colors,
                        .count = {1, tables->info.size_count, tables->info.color_count}};
    views_fill_in(parts->views, atlas, &tables->info);
    uint64_t sizes = parts->sizes;
    for (size_t i = 0; sizes; i++)
        tables->sizes[i].pixels = (uint8_t)take_size(&sizes);
    for (unsigned i = 0; i < parts->palette->ink_count; i++)
        tables->colors[i] = color_to_bgr555(parts->palette->colors[i]);
}

// The place of a table's first record, given the tables before it. Only banks make it matter.
static uint32_t first_place(struct asset *asset, const wb_atlas *atlas, size_t table, size_t size)
{
    asset->tables[table].spans_banks = asset->target != TARGET_GBA;
    asset_lay_out(asset, atlas);
    return asset->target == TARGET_GBA ? 0 : (uint32_t)(asset->tables[table].offset / size);
}

struct atlas_tables *tables_build(const struct atlas_parts *parts, struct asset *asset,
                                  struct arena *arena)
{
    struct atlas_tables *tables = ARENA_NEW(arena, struct atlas_tables, 1);
    wb_atlas *atlas = &tables->atlas;
    wb_atlas_info *info = &tables->info;
    describe(parts, tables);
    const size_t slots = (size_t)parts->shots->count * info->size_count;
    size_t frames = 0, sprites = 0;
    for (size_t i = 0; i < slots; i++) {
        frames += parts->frames->frames[i].sprite_count > 0;
        sprites += parts->frames->frames[i].sprite_count;
    }
    struct packer packer = {parts, tables};
    packer.placements = ARENA_NEW(&packer.scratch, struct placement, slots);
    packer.sprites_in_bank = recall_new(&packer.scratch, WB_TILES_PER_BANK);

    asset->tables[TABLE_INDEX(wb_atlas, tiles)].alignment =
        asset->target == TARGET_GBA ? 0 : TILE_ALIGNMENT;
    atlas->count.tiles = 1;
    info->first_tile = first_place(asset, atlas, TABLE_INDEX(wb_atlas, tiles), info->tile_size);
    packer.tiles =
        store_new(arena, &packer.scratch, info->tile_size, WB_TILES_PER_BANK, info->first_tile,
                  sprites * tiles_per_sprite(parts->format), info->view_count);
    pack_tiles(&packer);
    atlas->tiles = packer.tiles.data;
    atlas->count.tiles = (packer.tiles.next - info->first_tile) * info->tile_size;

    atlas->count.layouts = 1;
    info->first_layout =
        first_place(asset, atlas, TABLE_INDEX(wb_atlas, layouts), sizeof(uint16_t));
    packer.layouts =
        store_new(arena, &packer.scratch, sizeof(uint16_t), WB_LAYOUTS_PER_BANK, info->first_layout,
                  frames + sprites + packer.runs.count, 2 * (size_t)info->view_count);
    atlas->count.frames = (uint32_t)info->size_count * info->view_count;
    wb_atlas_frame *records = ARENA_NEW(arena, wb_atlas_frame, atlas->count.frames);
    pack_layouts(&packer, records);
    atlas->layouts = (const uint16_t *)packer.layouts.data;
    atlas->count.layouts = packer.layouts.next - info->first_layout;
    atlas->frames = records;

    info->first_frame = first_place(asset, atlas, TABLE_INDEX(wb_atlas, frames), sizeof *records);
    for (uint32_t i = 0; i < info->size_count; i++) {
        const uint32_t place = info->first_frame + i * info->view_count;
        tables->sizes[i].frame_bank = (uint8_t)(place / WB_FRAMES_PER_BANK);
        tables->sizes[i].frame = (uint16_t)(place % WB_FRAMES_PER_BANK);
    }
    arena_free(&packer.scratch);
    return tables;
}
