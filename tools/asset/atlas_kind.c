#include "asset/atlas_kind.h"

#include "asset/kinds.h"

DEFINE_RECORD(wb_atlas_info, WB_ATLAS_INFO_FIELDS);
DEFINE_RECORD(wb_atlas_size, WB_ATLAS_SIZE_FIELDS);
DEFINE_RECORD(wb_atlas_ring, WB_ATLAS_RING_FIELDS);
DEFINE_RECORD(wb_atlas_frame, WB_ATLAS_FRAME_FIELDS);
DEFINE_TABLES(atlas_tables, WB_ATLAS_TABLES);

const char *const motion_names[] = {"axis", "turntable", "upright", "free", nullptr};

wb_atlas atlas_open(const struct asset *asset)
{
    wb_atlas atlas = {0};
    WB_OPEN(&atlas, WB_KIND_ATLAS, asset->image.data);
    return atlas;
}

uint64_t atlas_sizes(const struct asset *asset)
{
    const wb_atlas atlas = atlas_open(asset);
    uint64_t sizes = 0;
    for (uint32_t i = 0; i < atlas.count.sizes; i++)
        sizes |= (uint64_t)1 << (atlas.sizes[i].pixels - 1);
    return sizes;
}

static int8_t pose_byte(double component)
{
    return (int8_t)(component * WB_ATLAS_ONE + copysign(0.5, component));
}

uint16_t atlas_select(const wb_atlas *atlas, const struct mat3 *pose)
{
    int8_t bytes[WB_ATLAS_POSE_SIZE];
    for (int i = 0; i < 3; i++) {
        bytes[WB_ATLAS_RIGHT + i] = pose_byte(pose->rows[i].x);
        bytes[WB_ATLAS_UP + i] = pose_byte(pose->rows[i].y);
        bytes[WB_ATLAS_FORWARD + i] = pose_byte(pose->rows[i].z);
    }
    return wb_atlas_select(atlas, bytes);
}

static bool is_side(unsigned pixels)
{
    return pixels == 8 || pixels == 16;
}

static bool info_is_valid(const wb_atlas *atlas, bool on_gba)
{
    const wb_atlas_info *info = atlas->info;
    return info->motion <= WB_MOTION_FREE && info->size_count > 0 &&
           info->size_count == atlas->count.sizes && info->view_count > 0 &&
           info->view_count <= WB_VIEW_NUMBER && is_side(info->sprite_height) &&
           (on_gba ? is_side(info->sprite_width) : info->sprite_width == 8) &&
           info->sprite_width <= info->sprite_height && info->tile_size == (on_gba ? 32 : 16) &&
           info->color_count == (on_gba ? 16 : 4) && info->color_count == atlas->count.palette &&
           info->most_sprites <= (on_gba ? WB_ATLAS_MAX_SPRITES : ATLAS_GBC_SPRITES) &&
           info->most_tiles <= WB_ATLAS_MAX_TILES && info->turn_shift <= WB_ATLAS_FREE_TURN_SHIFT &&
           (info->motion != WB_MOTION_FREE || info->turn_shift == WB_ATLAS_FREE_TURN_SHIFT) &&
           atlas->count.frames == (uint32_t)info->size_count * info->view_count;
}

// The Game Boy Color turns places into banks and addresses, so they must be where the tables are.
static bool places_are_true(const struct asset *asset, const wb_atlas_info *info)
{
    if (asset->target == TARGET_GBA)
        return info->first_tile == 0 && info->first_layout == 0 && info->first_frame == 0;
    const struct table *tables = asset->tables;
    return tables[TABLE_INDEX(wb_atlas, tiles)].offset == (uint64_t)info->first_tile * 16 &&
           tables[TABLE_INDEX(wb_atlas, layouts)].offset == (uint64_t)info->first_layout * 2 &&
           tables[TABLE_INDEX(wb_atlas, frames)].offset == (uint64_t)info->first_frame * 4;
}

// Whether picks from `first` on are views, once `first_view` is added.
static bool picks_are_views(const wb_atlas *atlas, uint32_t first, uint32_t count,
                            uint32_t first_view)
{
    if (first + count > atlas->count.picks)
        return false;
    bool valid = true;
    for (uint32_t i = first; i < first + count; i++)
        valid &= first_view + (atlas->picks[i] & ~(WB_VIEW_FLIP_X | WB_VIEW_FLIP_Y)) <
                 atlas->info->view_count;
    return valid;
}

// How many records the cells lead to; 0 when the table is the wrong size.
static uint32_t cell_targets(const wb_atlas *atlas)
{
    if (atlas->count.cells != WB_ATLAS_CELL_SIDE * WB_ATLAS_CELL_SIDE)
        return 0;
    uint32_t last = 0;
    for (uint32_t i = 0; i < atlas->count.cells; i++)
        last = atlas->cells[i] > last ? atlas->cells[i] : last;
    return (last + 1) * WB_ATLAS_OCTANTS;
}

static bool selector_is_valid(const wb_atlas *atlas)
{
    const uint8_t motion = atlas->info->motion;
    const uint32_t turns = WB_ATLAS_TURNS >> atlas->info->turn_shift;
    const uint32_t targets = cell_targets(atlas);
    if (motion == WB_MOTION_AXIS)
        return targets > 0 && picks_are_views(atlas, 0, targets, 0);
    if (atlas->count.rings == 0 || atlas->count.rings > 256 * WB_ATLAS_OCTANTS ||
        (motion == WB_MOTION_FREE && (targets == 0 || targets > atlas->count.rings)))
        return false;
    for (uint32_t i = 0; i < atlas->count.rings; i++) {
        const wb_atlas_ring *ring = &atlas->rings[i];
        if ((ring->pair & 0xfU) >= WB_ATLAS_POSE_SIZE || ring->pair >> 4 >= WB_ATLAS_POSE_SIZE ||
            !picks_are_views(atlas, ring->page * WB_ATLAS_PICK_PAGE, turns, ring->first_view))
            return false;
    }
    for (uint32_t i = 0; motion == WB_MOTION_UPRIGHT && i < turns; i++)
        if (atlas->picks[i] >= atlas->count.rings)
            return false;
    return true;
}

// Whether `length` records from `place` lie in a table, and in one bank.
static bool lies_within(uint32_t place, uint32_t length, uint32_t first, uint32_t count,
                        uint32_t per_bank)
{
    return place >= first && place - first + length <= count &&
           place % per_bank + length <= per_bank;
}

// A layout or a run list: a word whose low byte counts the words that follow.
static bool list_is_whole(const wb_atlas *atlas, const wb_atlas_size *size, uint16_t number,
                          const uint16_t **words)
{
    const uint32_t place = size->layout_bank * WB_LAYOUTS_PER_BANK + number;
    const uint32_t first = atlas->info->first_layout;
    if (!lies_within(place, 1, first, atlas->count.layouts, WB_LAYOUTS_PER_BANK))
        return false;
    *words = &atlas->layouts[place - first];
    const uint32_t length = **words & 0xffU;
    return length > 0 &&
           lies_within(place, 1 + length, first, atlas->count.layouts, WB_LAYOUTS_PER_BANK);
}

static bool tiles_are_whole(const wb_atlas *atlas, const wb_atlas_picture *picture)
{
    const uint32_t tile_count = atlas->count.tiles / atlas->info->tile_size;
    uint32_t total = 0;
    for (unsigned i = 0; i < picture->run_count; i++) {
        const uint32_t place = picture->tile + (picture->runs ? WB_RUN_TILE(picture->runs[i]) : 0);
        const uint32_t length =
            picture->runs ? WB_RUN_LENGTH(picture->runs[i]) : picture->tile_count;
        if (!lies_within(place, length, atlas->info->first_tile, tile_count, WB_TILES_PER_BANK))
            return false;
        total += length;
    }
    return total == picture->tile_count;
}

static bool frame_is_valid(const wb_atlas *atlas, uint8_t size_index, uint16_t view)
{
    const wb_atlas_info *info = atlas->info;
    const wb_atlas_size *size = &atlas->sizes[size_index];
    const wb_atlas_frame *frame = &atlas->frames[size_index * info->view_count + view];
    const uint16_t *words;
    if (!list_is_whole(atlas, size, frame->layout, &words))
        return false;
    const wb_atlas_layout *layout = (const wb_atlas_layout *)words;
    if (layout->sprite_count > info->most_sprites || layout->scattered > 1 ||
        layout->sprite_count * info->sprite_width * info->sprite_height > size->most_tiles * 64 ||
        (layout->scattered && !list_is_whole(atlas, size, frame->tiles, &words)))
        return false;

    wb_atlas_picture picture;
    wb_atlas_find(atlas, size_index, view, &picture);
    bool valid = tiles_are_whole(atlas, &picture);
    for (unsigned i = 0; i < picture.sprite_count; i++) {
        const wb_atlas_sprite *sprite = &picture.sprites[i];
        valid &= (sprite->x >= -size->reach) & (sprite->x + info->sprite_width <= size->reach) &
                 (sprite->y >= -size->reach) & (sprite->y + info->sprite_height <= size->reach);
    }
    return valid;
}

static bool sizes_are_valid(const wb_atlas *atlas)
{
    const wb_atlas_info *info = atlas->info;
    for (uint32_t i = 0; i < info->size_count; i++) {
        const wb_atlas_size *size = &atlas->sizes[i];
        if (size->pixels <= (i > 0 ? size[-1].pixels : 0) || size->pixels > WB_ATLAS_MAX_SIZE ||
            size->reach > WB_ATLAS_MAX_SIZE || size->most_tiles > info->most_tiles ||
            size->frame >= WB_FRAMES_PER_BANK ||
            size->frame_bank * WB_FRAMES_PER_BANK + size->frame !=
                (uint64_t)info->first_frame + i * info->view_count)
            return false;
    }
    return true;
}

static const char *find_fault(const struct asset *asset)
{
    const wb_atlas atlas = atlas_open(asset);
    if (!info_is_valid(&atlas, asset->target == TARGET_GBA) || !places_are_true(asset, atlas.info))
        return "its info is out of range";
    if (!sizes_are_valid(&atlas))
        return "its sizes do not match its frames";
    if (!selector_is_valid(&atlas))
        return "its selector tables are out of range";
    for (uint8_t size = 0; size < atlas.info->size_count; size++)
        for (uint16_t view = 0; view < atlas.info->view_count; view++)
            if (!frame_is_valid(&atlas, size, view))
                return "a frame is out of range";
    return nullptr;
}

const struct asset_kind atlas_kind = {"atlas", WB_KIND_ATLAS, atlas_tables, COUNT_OF(atlas_tables),
                                      find_fault};
