// Gives sprites their share of OAM and VRAM, and their atlases.
#include "wb_gbc_stages.h"

#define TILES_PER_VRAM_BANK 256U
#define NO_SIZE UINT8_MAX

uint8_t wb_object_height;

void wb_sprites_init(uint8_t height, uint8_t first_object, uint8_t object_count)
{
    wb_object_height = height == 16 ? 16 : 8;
    wb_drawn_count = 0;
    WB_LCDC = (uint8_t)((WB_LCDC & ~WB_LCDC_TALL_SPRITES) | WB_LCDC_SPRITES |
                        (height == 16 ? WB_LCDC_TALL_SPRITES : 0));
    wb_objects_init(first_object, object_count);
    wb_queue_init();
}

// The sprite in hand. SDCC writes smaller code for a static pointer than for a parameter.
static wb_sprite *it;

// Or wb_sprites_show() would look for the old size in the new atlas's bank.
static void leave_frame(void)
{
    uint8_t kept = 0;
    for (uint8_t i = 0; i != wb_drawn_count; i++) {
        wb_sprite *const sprite = wb_drawn[i];
        if (sprite != it)
            wb_drawn[kept++] = sprite;
    }
    wb_drawn_count = kept;
}

static void forget_pictures(void)
{
    leave_frame();
    it->atlas = 0;
    it->size_count = 0;
    it->layout = 0;
    it->loaded_tiles = 0;
    it->view = 0;
    it->size_index = it->previous_size = NO_SIZE;
    for (uint8_t i = 0; i < WB_ATLAS_POSE_SIZE; i++)
        it->pose_at_change[i] = 0; // Far from every pose.
}

// An object names its VRAM bank, so no buffer may lie across the two.
static uint16_t skip_bank_edge(uint16_t tile, uint8_t length)
{
    return tile < TILES_PER_VRAM_BANK && tile + length > TILES_PER_VRAM_BANK ? TILES_PER_VRAM_BANK
                                                                             : tile;
}

static uint16_t end_of_buffers(uint16_t tile, uint8_t length, uint16_t buffer_count)
{
    for (; buffer_count; buffer_count--)
        tile = skip_bank_edge(tile, length) + length;
    return tile;
}

static uint8_t flags_for(uint16_t tile)
{
    return tile < TILES_PER_VRAM_BANK ? 0 : WB_ATTRIBUTE_VRAM_BANK;
}

bool wb_sprites_share_tiles(wb_sprite *sprites, uint8_t count, uint16_t first_tile,
                            uint16_t tile_count)
{
    if (!count || first_tile >= WB_SPRITE_TILES || tile_count > WB_SPRITE_TILES - first_tile)
        return false;
    const uint16_t end = first_tile + tile_count;
    const uint16_t share = tile_count / 2U / count;
    const uint8_t step = wb_object_height == 8 ? 1 : 2; // Tall objects start on even tiles.
    uint16_t tile = first_tile + (first_tile & (step - 1U));
    uint8_t length = share < WB_ATLAS_MAX_TILES ? (uint8_t)share : WB_ATLAS_MAX_TILES;
    length -= length & (step - 1U);
    while (length && end_of_buffers(tile, length, 2U * count) > end)
        length -= step;

    for (it = sprites; count; count--, it++) {
        forget_pictures();
        it->buffer_tiles = length;
        tile = skip_bank_edge(tile, length);
        it->front_tile = (uint8_t)tile;
        it->front_flags = flags_for(tile);
        tile = skip_bank_edge(tile + length, length);
        it->back_tile = (uint8_t)tile;
        it->back_flags = flags_for(tile);
        tile += length;
    }
    return length != 0;
}

static uint8_t count_sizes_that_fit(const wb_atlas *atlas, uint8_t buffer_tiles)
{
    const wb_atlas_info *info = atlas->info;
    if (info->sprite_height != wb_object_height || info->tile_size != WB_GBC_TILE_BYTES)
        return 0;
    uint8_t most_tiles = wb_objects_count();
    if (wb_object_height == 16)
        most_tiles += most_tiles;
    if (most_tiles > buffer_tiles)
        most_tiles = buffer_tiles;
    if (info->most_tiles <= most_tiles)
        return info->size_count;
    uint8_t count = 0;
    while (count < info->size_count && atlas->sizes[count].most_tiles <= most_tiles)
        count++;
    return count;
}

bool wb_sprite_set_atlas(wb_sprite *sprite, const wb_atlas *atlas, uint8_t attributes)
{
    it = sprite;
    const uint8_t callers_bank = wb_gbc_bank();
    wb_gbc_switch_bank(atlas->bank);
    it->bank = wb_gbc_bank();
    it->motion = atlas->info->motion;
    it->dead_band = atlas->info->dead_band;
    const uint8_t size_count = count_sizes_that_fit(atlas, it->buffer_tiles);
    wb_gbc_switch_bank(callers_bank);

    forget_pictures();
    it->attributes = attributes;
    it->size_count = size_count;
    if (size_count)
        it->atlas = atlas;
    return size_count != 0;
}

void wb_sprites_load_palette(uint8_t palette, const wb_atlas *atlas)
{
    const uint8_t callers_bank = wb_gbc_bank();
    wb_gbc_switch_bank(atlas->bank);
    wb_gbc_set_sprite_palette(palette, atlas->palette);
    wb_gbc_switch_bank(callers_bank);
}
