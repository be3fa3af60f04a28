// Shows atlases as hardware sprites. See wirebake-gbc(3).
//
// Each frame, a game calls wb_sprite_face() and wb_sprite_draw() for each thing in view, nearest
// first, and then wb_sprites_show(). The next vertical blank uploads the tiles that changed and
// shows the frame. Every function leaves the caller's ROM bank mapped.
#ifndef WB_GBC_SPRITES_H
#define WB_GBC_SPRITES_H

#include "wb_gbc.h"
#include "wb_gbc_space.h"

#ifdef __cplusplus
extern "C" {
#endif

#define WB_SPRITE_TILES 512 // 0 to 255 are in VRAM bank 0, and the rest in bank 1.
#define WB_SPRITES_PER_FRAME 64
#define WB_SPRITE_TOO_FAR 255 // As a size, from `wirebake lut scale`: nothing is drawn.

// One thing on the screen. Every member but `attributes` is private, and their order matters: the
// runtime walks through them byte by byte.
typedef struct wb_sprite {
    bool is_current;                         // The front buffer holds `size` and `view`.
    uint8_t size_index, frames_asked, reach; // `frames_asked` is for `previous_size`, in a row.

    uint8_t y, x;       // Of the origin, as OAM counts, modulo 256.
    uint8_t attributes; // A palette, and WB_ATTRIBUTE_BEHIND if wanted. A game may change it.
    uint8_t front_tile;
    uint8_t front_flags; // The buffer's WB_ATTRIBUTE_VRAM_BANK, and the view's flips.
    uint8_t layout_bank;
    const wb_atlas_layout *layout; // Null until a view is whole.
    uint16_t tiles;                // With `tile_bank`, names what the front buffer holds.
    uint8_t tile_bank;

    uint8_t back_tile, back_flags;
    uint8_t loaded_tiles; // Of a view that is only partly in the back buffer; else 0.
    const wb_atlas_size *size;
    uint16_t view;
    uint8_t bank, motion;  // The atlas's.
    const wb_atlas *atlas; // Null unless it can be shown.

    uint8_t dead_band;
    int8_t pose_at_change[WB_ATLAS_POSE_SIZE];
    const wb_atlas_size *loading_size;
    uint16_t loading_view;
    uint8_t previous_size, size_count, buffer_tiles;
} wb_sprite;

// The most tiles to upload in one vertical blank; at least 1. It starts at 255, which leaves only
// the limit of time: about 100 tiles, or fewer in many short runs or after slow handlers.
extern uint8_t wb_sprites_allowance;

// Turns sprites on, at 8 or 16 pixels high, and takes a range of OAM. The game's own objects go
// before the range to be in front, or after it to be behind.
void wb_sprites_init(uint8_t height, uint8_t first_object, uint8_t object_count);

// Shares a range of tiles evenly among `count` sprites, two buffers each, and leaves them with no
// atlas. False if there is less than one object's worth for each buffer.
bool wb_sprites_share_tiles(wb_sprite *sprites, uint8_t count, uint16_t first_tile,
                            uint16_t tile_count);

// At any time; a sprite that is already in this frame is taken out, and may be drawn again. Sizes
// that outgrow its buffers or the range of OAM are shown as the largest that fits. False, leaving
// the sprite invisible, if none fits or the atlas is for another sprite height or console.
bool wb_sprite_set_atlas(wb_sprite *sprite, const wb_atlas *atlas, uint8_t attributes);
void wb_sprites_load_palette(uint8_t palette, const wb_atlas *atlas);

// Chooses the view for a pose, which must not be in a switchable ROM bank.
void wb_sprite_face(wb_sprite *sprite, const int8_t *pose);
// Adds the sprite to the next frame, once. `size` is an index in the atlas's sizes. False if none
// of it can be on the screen.
bool wb_sprite_draw(wb_sprite *sprite, const wb_spot *spot, uint8_t size);
// Ends the frame. If the last one has not been shown yet, waits for that first.
void wb_sprites_show(void);

#ifdef __cplusplus
}
#endif

#endif
