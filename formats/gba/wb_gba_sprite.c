#include "wb_gba_sprite.h"

#include "wb_gba_page.h"
#include "wb_gba_registers.h"

#define TILE_SIZE 32
#define PALETTE_SIZE 16
#define OBJECT_HALFWORDS (sizeof(wb_object) / sizeof(uint16_t))

// The attributes' fields, in order.
#define OBJECT_Y 0x00ffU
#define OBJECT_HIDDEN 0x0200U
#define OBJECT_TALL 0x8000U
#define OBJECT_X 0x01ffU
#define OBJECT_FLIP_X 0x1000U
#define OBJECT_FLIP_Y 0x2000U
#define OBJECT_SECOND_SIZE 0x4000U
#define OBJECT_PRIORITY(priority) (((priority) & 3U) << 10)
#define OBJECT_PALETTE(palette) ((unsigned)(palette) << 12)

bool wb_gba_sprite_init(wb_gba_sprite *sprite, const wb_atlas *atlas, unsigned first_tile,
                        unsigned palette)
{
    *sprite = (wb_gba_sprite){0};
    if (atlas->info->tile_size != TILE_SIZE || palette >= WB_SPRITE_PALETTES ||
        first_tile > (unsigned)WB_SPRITE_TILE_COUNT - atlas->info->most_tiles)
        return false;
    sprite->atlas = atlas;
    sprite->first_tile = (uint16_t)first_tile;
    sprite->palette = (uint8_t)palette;
    return true;
}

void wb_gba_sprite_load_palette(const wb_gba_sprite *sprite)
{
    for (unsigned i = 0; sprite->atlas && i < PALETTE_SIZE; i++)
        WB_SPRITE_PALETTE[sprite->palette * PALETTE_SIZE + i] = sprite->atlas->palette[i];
}

static int8_t pose_byte(int32_t element)
{
    return (int8_t)((element * WB_ATLAS_ONE + WB_ROTATION_ONE / 2) >> WB_ROTATION_BITS);
}

void wb_gba_sprite_face(wb_gba_sprite *sprite, const wb_matrix *rotation)
{
    if (!sprite->atlas)
        return;
    int8_t pose[WB_ATLAS_POSE_SIZE];
    for (int i = 0; i < 3; i++) {
        pose[WB_ATLAS_RIGHT + i] = pose_byte(rotation->rows[i].x);
        pose[WB_ATLAS_UP + i] = pose_byte(rotation->rows[i].y);
        pose[WB_ATLAS_FORWARD + i] = pose_byte(rotation->rows[i].z);
    }
    // Rolling an axis model is no reason to change its view.
    const wb_atlas_info *info = sprite->atlas->info;
    const int first = info->motion == WB_MOTION_AXIS ? WB_ATLAS_FORWARD : 0;
    bool has_turned = false;
    for (int i = first; i < WB_ATLAS_POSE_SIZE; i++) {
        const int change = pose[i] - sprite->anchor[i];
        has_turned |= change >= info->dead_band || -change >= info->dead_band;
    }
    const uint16_t view = has_turned ? wb_atlas_select(sprite->atlas, pose) : sprite->view;
    if (view == sprite->view)
        return;
    sprite->view = view;
    for (int i = first; i < WB_ATLAS_POSE_SIZE; i++)
        sprite->anchor[i] = pose[i];
}

static bool is_off_screen(int left, int top, int width, int height)
{
    return left <= -width || left >= WB_PAGE_WIDTH || top <= -height || top >= WB_PAGE_HEIGHT;
}

unsigned wb_gba_sprite_draw(wb_gba_sprite *sprite, int x, int y, unsigned size, wb_object *objects,
                            unsigned room)
{
    const wb_atlas *atlas = sprite->atlas;
    if (!atlas || size >= atlas->info->size_count || x < -WB_ATLAS_MAX_SIZE ||
        x > WB_PAGE_WIDTH + WB_ATLAS_MAX_SIZE || y < -WB_ATLAS_MAX_SIZE ||
        y > WB_PAGE_HEIGHT + WB_ATLAS_MAX_SIZE)
        return 0;
    wb_atlas_picture picture;
    wb_atlas_find(atlas, (uint8_t)size, sprite->view, &picture);
    const int width = atlas->info->sprite_width, height = atlas->info->sprite_height;
    const unsigned shape = height > width ? OBJECT_TALL : 0;
    const unsigned look = (width > 8 ? OBJECT_SECOND_SIZE : 0) |
                          (sprite->view & WB_VIEW_FLIP_X ? OBJECT_FLIP_X : 0) |
                          (sprite->view & WB_VIEW_FLIP_Y ? OBJECT_FLIP_Y : 0);
    unsigned tile =
        sprite->first_tile | OBJECT_PRIORITY(sprite->priority) | OBJECT_PALETTE(sprite->palette);
    unsigned count = 0;
    for (unsigned i = 0; i < picture.sprite_count; i++, tile += (unsigned)(width * height) / 64) {
        const wb_atlas_sprite corner = wb_atlas_place(atlas, picture.sprites[i], sprite->view);
        if (is_off_screen(x + corner.x, y + corner.y, width, height))
            continue;
        if (count == room) {
            while (count > 0)
                objects[--count].attributes[0] = OBJECT_HIDDEN;
            return 0;
        }
        uint16_t *attributes = objects[count++].attributes;
        attributes[0] = (uint16_t)(((unsigned)(y + corner.y) & OBJECT_Y) | shape);
        attributes[1] = (uint16_t)(((unsigned)(x + corner.x) & OBJECT_X) | look);
        attributes[2] = (uint16_t)tile;
    }
    if (count > 0)
        sprite->drawn = picture;
    return count;
}

unsigned wb_gba_sprite_upload(wb_gba_sprite *sprite)
{
    const wb_atlas_picture *picture = &sprite->drawn;
    if (picture->tile == sprite->uploaded.tile && picture->runs == sprite->uploaded.runs &&
        picture->tile_count <= sprite->uploaded.tile_count)
        return 0;
    uintptr_t destination = (uintptr_t)WB_SPRITE_VRAM + sprite->first_tile * TILE_SIZE;
    for (uint8_t run = 0; run < picture->run_count; run++) {
        const uint8_t *tiles;
        const uint32_t bytes =
            (uint32_t)wb_atlas_run(sprite->atlas, picture, run, &tiles) * TILE_SIZE;
        WB_DMA3_SOURCE = (uint32_t)(uintptr_t)tiles;
        WB_DMA3_DESTINATION = (uint32_t)destination;
        WB_DMA3_CONTROL = WB_DMA_ENABLE | WB_DMA_WORDS | bytes / 4;
        destination += bytes;
    }
    sprite->uploaded = *picture;
    return picture->tile_count;
}

void wb_objects_show(const wb_object *objects, unsigned count)
{
    volatile uint16_t *entry = WB_OAM;
    for (unsigned i = 0; i < WB_OBJECTS; i++, entry += OBJECT_HALFWORDS) {
        entry[0] = i < count ? objects[i].attributes[0] : OBJECT_HIDDEN;
        if (i < count) {
            entry[1] = objects[i].attributes[1];
            entry[2] = objects[i].attributes[2];
        }
    }
}
