// A game whose every move a test dictates. With PUPPET_ON_GBDK it is a GBDK-2020 game.
#ifdef PUPPET_ON_GBDK
#include <gb/cgb.h>
#include <gb/gb.h>
#endif

#include "wb_gbc_sprites.h"

#include "puppet.h"

#ifdef PUPPET_ON_GBDK
#define switch_bank SWITCH_ROM
#define add_handler add_VBL
#define wait_frame wait_vbl_done
#else
#define switch_bank wb_gbc_switch_bank
#define add_handler wb_gbc_add_vblank_handler
#define wait_frame wb_gbc_wait_frame
#endif

volatile struct puppet_stage stage;
struct puppet_actor actors[PUPPET_ACTORS];
volatile struct puppet_controls controls;
volatile struct puppet_report report;
volatile uint8_t sums_wanted;
uint16_t sums;

static const uint16_t black[4] = {0};
static wb_atlas atlases[PUPPET_ATLASES];
static wb_sprite sprites[PUPPET_ACTORS];
static uint8_t atlas_of[PUPPET_ACTORS];

// In bank 1. It shows what is really mapped, whatever the variable says.
extern const volatile uint8_t own_bank_signature[4];

static void check_bank(void)
{
    if (wb_gbc_bank() != PUPPET_OWN_BANK || own_bank_signature[0] != 'M' ||
        own_bank_signature[3] != 'E')
        report.bank_was_lost = 1;
}

static void use_up_lines(void)
{
    for (uint8_t lines = controls.handler_lines; lines; lines--) {
        const uint8_t line = WB_LY;
        while (WB_LY == line) {
        }
    }
}

static void set_stage(void)
{
#ifdef PUPPET_ON_GBDK
    if (!stage.single_speed)
        cpu_fast();
#endif
    wb_gbc_display_off();
    wb_gbc_set_background_palette(0, black);
    add_handler(use_up_lines);
    wb_sprites_init(stage.height, stage.first_object, stage.object_count);
    report.tiles_were_shared =
        wb_sprites_share_tiles(sprites, stage.actor_count, stage.first_tile, stage.tile_count);
    for (uint8_t i = 0; i < PUPPET_ATLASES && stage.atlas_banks[i]; i++) {
        switch_bank(stage.atlas_banks[i]);
        const bool is_open = WB_OPEN(&atlases[i], WB_KIND_ATLAS, (const void *)WB_BANK_START);
        switch_bank(PUPPET_OWN_BANK);
        if (is_open)
            wb_sprites_load_palette(i, &atlases[i]);
        check_bank();
    }
    wb_gbc_display_on(0);
}

static void take_atlas(uint8_t index)
{
    struct puppet_actor *actor = &actors[index];
    if (actor->atlas == atlas_of[index])
        return;
    atlas_of[index] = actor->atlas;
    const uint8_t number = (uint8_t)(actor->atlas - 1);
    actor->was_refused = !wb_sprite_set_atlas(&sprites[index], &atlases[number], number);
}

static void draw(uint8_t index)
{
    struct puppet_actor *actor = &actors[index];
    wb_sprite *sprite = &sprites[index];
    if (!actor->atlas)
        return;
    if (!controls.draws_first)
        take_atlas(index);
    wb_spot spot;
    spot.x = actor->x;
    spot.y = actor->y;
    wb_sprite_face(sprite, actor->pose);
    wb_sprite_draw(sprite, &spot, actor->size);
    if (controls.draws_first)
        take_atlas(index);
    check_bank();
}

// Across a vertical blank, in which the runtime selects other banks of ROM and VRAM.
static void write_own_tile(void)
{
    WB_VBK = 1;
    const uint8_t frame = wb_gbc_frame_count();
    do {
        wb_gbc_fill_vram(PUPPET_OWN_TILE, PUPPET_OWN_BYTE, WB_GBC_TILE_BYTES);
    } while (wb_gbc_frame_count() == frame);
    wb_gbc_fill_vram(PUPPET_OWN_TILE, PUPPET_OWN_BYTE, WB_GBC_TILE_BYTES);
    WB_VBK = 0;
}

void main(void)
{
    while (!stage.is_ready) {
        if (sums_wanted) {
            sums = puppet_work_sums();
            sums_wanted = 0;
        }
    }
    set_stage();
    for (;;) {
        wb_sprites_allowance = controls.allowance;
        for (uint8_t i = 0; i < stage.actor_count; i++)
            draw(i);
        wb_sprites_show();
        if (controls.writes_vram)
            write_own_tile();
        else if (!controls.never_waits)
            wait_frame();
        check_bank();
    }
}
