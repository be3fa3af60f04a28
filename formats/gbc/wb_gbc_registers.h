// The Game Boy Color's registers, their bits and its memory map, under the names in Pan Docs.
#ifndef WB_GBC_REGISTERS_H
#define WB_GBC_REGISTERS_H

#include <stdint.h>

// Other compilers only ever read this code, to check it.
#ifdef __SDCC
#define WB_HIGH_BYTE volatile __sfr // In the page at 0xFF00, which has instructions of its own.
#define WB_REGISTER(name, address) static WB_HIGH_BYTE __at(0xFF & (address)) name
#else
#define WB_HIGH_BYTE volatile uint8_t
#define WB_REGISTER(name, address) extern WB_HIGH_BYTE name
#endif

// NOLINTNEXTLINE(performance-no-int-to-ptr)
#define WB_MEMORY(address) (*(volatile uint8_t *)(address))

#define WB_GBC_WIDTH 160
#define WB_GBC_HEIGHT 144
#define WB_GBC_LINES 154 // The vertical blank included.

#define WB_ROM_BANK WB_MEMORY(0x2000) // Write only: use wb_gbc_switch_bank().
#define WB_VRAM_TILES 0x8000U         // Of sprites, and of the background with WB_LCDC_LOW_TILES.
#define WB_VRAM_HIGH_TILES 0x9000U    // Background tiles 0 to 127, without it.
#define WB_VRAM_MAP 0x9800U           // Tile numbers in VRAM bank 0, attributes in bank 1.
#define WB_VRAM_HIGH_MAP 0x9C00U
#define WB_GBC_TILE_BYTES 16
#define WB_GBC_MAP_SIDE 32U

WB_REGISTER(WB_JOYP, 0xFF00);
#define WB_JOYP_READ_BUTTONS 0x10U
#define WB_JOYP_READ_PAD 0x20U
#define WB_JOYP_READ_NONE 0x30U

WB_REGISTER(WB_DIV, 0xFF04);
WB_REGISTER(WB_IF, 0xFF0F);
WB_REGISTER(WB_IE, 0xFFFF);
#define WB_INTERRUPT_VBLANK 0x01U

// Sound: two pulse channels, the wave channel, the noise channel, then the mixer.
WB_REGISTER(WB_NR10, 0xFF10);
WB_REGISTER(WB_NR11, 0xFF11);
WB_REGISTER(WB_NR12, 0xFF12);
WB_REGISTER(WB_NR13, 0xFF13);
WB_REGISTER(WB_NR14, 0xFF14);
WB_REGISTER(WB_NR21, 0xFF16);
WB_REGISTER(WB_NR22, 0xFF17);
WB_REGISTER(WB_NR23, 0xFF18);
WB_REGISTER(WB_NR24, 0xFF19);
WB_REGISTER(WB_NR30, 0xFF1A);
WB_REGISTER(WB_NR31, 0xFF1B);
WB_REGISTER(WB_NR32, 0xFF1C);
WB_REGISTER(WB_NR33, 0xFF1D);
WB_REGISTER(WB_NR34, 0xFF1E);
WB_REGISTER(WB_NR41, 0xFF20);
WB_REGISTER(WB_NR42, 0xFF21);
WB_REGISTER(WB_NR43, 0xFF22);
WB_REGISTER(WB_NR44, 0xFF23);
WB_REGISTER(WB_NR50, 0xFF24);
WB_REGISTER(WB_NR51, 0xFF25);
WB_REGISTER(WB_NR52, 0xFF26);
#define WB_NR52_ON 0x80U
#define WB_SOUND_TRIGGER 0x80U // In NR14, NR24, NR34 and NR44.
#define WB_WAVE_RAM 0xFF30U

WB_REGISTER(WB_LCDC, 0xFF40);
#define WB_LCDC_BACKGROUND_PRIORITY 0x01U // Without it, sprites cover the background whatever.
#define WB_LCDC_SPRITES 0x02U
#define WB_LCDC_TALL_SPRITES 0x04U // 8x16.
#define WB_LCDC_HIGH_MAP 0x08U
#define WB_LCDC_LOW_TILES 0x10U
#define WB_LCDC_WINDOW 0x20U
#define WB_LCDC_WINDOW_HIGH_MAP 0x40U
#define WB_LCDC_ON 0x80U

WB_REGISTER(WB_STAT, 0xFF41);
#define WB_STAT_MODE 0x03U
#define WB_STAT_VBLANK 0x01U // The mode in the vertical blank.
#define WB_STAT_BUSY 0x02U   // The LCD is reading VRAM, or will within 80 dots.

WB_REGISTER(WB_SCY, 0xFF42);
WB_REGISTER(WB_SCX, 0xFF43);
WB_REGISTER(WB_LY, 0xFF44);
WB_REGISTER(WB_LYC, 0xFF45);
WB_REGISTER(WB_BGP, 0xFF47); // The shades of an older Game Boy.
WB_REGISTER(WB_WY, 0xFF4A);
WB_REGISTER(WB_WX, 0xFF4B); // The window's left edge, plus 7.

WB_REGISTER(WB_KEY1, 0xFF4D);
#define WB_KEY1_SWITCH 0x01U // At the next STOP.
#define WB_KEY1_DOUBLE_SPEED 0x80U

WB_REGISTER(WB_VBK, 0xFF4F); // The VRAM bank, 0 or 1.

// DMA to VRAM: the source and destination, high byte first, then the tiles to copy less one.
WB_REGISTER(WB_HDMA1, 0xFF51);
WB_REGISTER(WB_HDMA2, 0xFF52);
WB_REGISTER(WB_HDMA3, 0xFF53);
WB_REGISTER(WB_HDMA4, 0xFF54);
WB_REGISTER(WB_HDMA5, 0xFF55);

// Palette memory, as an index and the byte there: the background's, then the sprites'.
#define WB_BCPD_ADDRESS 0xFF69U
#define WB_OCPD_ADDRESS 0xFF6BU
WB_REGISTER(WB_BCPS, 0xFF68);
WB_REGISTER(WB_BCPD, WB_BCPD_ADDRESS);
WB_REGISTER(WB_OCPS, 0xFF6A);
WB_REGISTER(WB_OCPD, WB_OCPD_ADDRESS);
#define WB_PALETTE_ADVANCE 0x80U // In BCPS and OCPS: move on after each write.

// Attributes of a sprite or of a map cell.
#define WB_ATTRIBUTE_PALETTE 0x07U
#define WB_ATTRIBUTE_VRAM_BANK 0x08U
#define WB_ATTRIBUTE_FLIP_X 0x20U
#define WB_ATTRIBUTE_FLIP_Y 0x40U
#define WB_ATTRIBUTE_BEHIND 0x80U // The background's colours 1 to 3 cover the sprite.

#define WB_OAM_OBJECTS 40
#define WB_OAM_LEFT 8 // An object's x and y at the screen's top left corner.
#define WB_OAM_TOP 16

#endif
