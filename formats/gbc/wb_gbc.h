// The Game Boy Color itself: frames, keys, palettes, VRAM and ROM banks. See wirebake-gbc(3).
//
// With wb_gbc.mk, main() starts at double speed, with the LCD off, VRAM clear and ROM bank 1
// mapped. Everything here but wb_gbc_oam also works on GBDK-2020's start-up code.
#ifndef WB_GBC_H
#define WB_GBC_H

#include "wb_gbc_registers.h"

#ifdef __cplusplus
extern "C" {
#endif

#define WB_GBC_KEY_A 0x01U
#define WB_GBC_KEY_B 0x02U
#define WB_GBC_KEY_SELECT 0x04U
#define WB_GBC_KEY_START 0x08U
#define WB_GBC_KEY_RIGHT 0x10U
#define WB_GBC_KEY_LEFT 0x20U
#define WB_GBC_KEY_UP 0x40U
#define WB_GBC_KEY_DOWN 0x80U

// Each part is 0 to 31.
#define WB_GBC_RGB(red, green, blue) ((uint16_t)((red) | (green) << 5 | (blue) << 10))

// A hardware sprite. A y of 0 hides it.
typedef struct wb_gbc_object {
    uint8_t y, x, tile, attributes;
} wb_gbc_object;

// Copied to OAM in each vertical blank.
extern wb_gbc_object wb_gbc_oam[WB_OAM_OBJECTS];

// The mapped ROM bank, under GBDK's name so that both agree. Interrupt handlers map it again.
extern WB_HIGH_BYTE _current_bank;
#define wb_gbc_bank() ((uint8_t)_current_bank)
#define wb_gbc_switch_bank(bank) ((void)(WB_ROM_BANK = _current_bank = (bank)))

// Turns the LCD on, adding these WB_LCDC_ bits and WB_LCDC_BACKGROUND_PRIORITY to those set.
void wb_gbc_display_on(uint8_t features);
// Waits for the vertical blank first, as the LCD requires.
void wb_gbc_display_off(void);

// Vertical blanks so far, modulo 256.
uint8_t wb_gbc_frame_count(void);
// Sleeps until the next vertical blank's handlers have run. Returns at once if the LCD is off.
void wb_gbc_wait_frame(void);
// Likewise, until the frame count is `count`. Returns at once if it is that, or up to 127 past it.
void wb_gbc_wait_until(uint8_t count);
// Handlers run in each vertical blank, in the order added. There is room for four, of which
// wb_sprites_init() takes one. They and their data belong in the home bank.
void wb_gbc_add_vblank_handler(void (*handler)(void));

// The WB_GBC_KEY_ bits of the keys that are down.
uint8_t wb_gbc_keys(void);

// These wait for the LCD to let go, byte by byte, so they are safe at any time.
// `palette` is 0 to 7, and has four colours. VRAM is the bank that WB_VBK selects.
void wb_gbc_set_background_palette(uint8_t palette, const uint16_t *colors);
void wb_gbc_set_sprite_palette(uint8_t palette, const uint16_t *colors);
void wb_gbc_write_vram(uint8_t byte, uint16_t address); // Or to WB_BCPD_ADDRESS or WB_OCPD_ADDRESS.
void wb_gbc_copy_to_vram(uint16_t address, const void *source, uint16_t size);
void wb_gbc_fill_vram(uint16_t address, uint8_t value, uint16_t size);

// After this, VRAM is free for at least 24 M-cycles at double speed, even if an interrupt falls in.
#define wb_gbc_wait_for_vram()       \
    while (WB_STAT & WB_STAT_BUSY) { \
    }

#ifdef __cplusplus
}
#endif

#endif
