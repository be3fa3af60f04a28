#include "wb_gbc_system.h"

#define PALETTE_BYTES 8

void wb_gbc_display_on(uint8_t features)
{
    const uint8_t before = WB_LCDC;
    WB_LCDC = (uint8_t)(before | features | WB_LCDC_ON | WB_LCDC_BACKGROUND_PRIORITY);
    // On the first line, STAT says that VRAM is free right up to the moment that it is not.
    while (!(before & WB_LCDC_ON) && !(WB_STAT & WB_STAT_BUSY)) {
    }
}

void wb_gbc_display_off(void)
{
    // Interrupts are held off for the last lines, or their handlers might use up the blank.
    while (WB_LCDC & WB_LCDC_ON) {
        uint8_t interrupts = WB_IE;
        WB_IE = 0;
        if (WB_LY >= WB_GBC_HEIGHT - 2) {
            while ((WB_STAT & WB_STAT_MODE) != WB_STAT_VBLANK) {
            }
            WB_LCDC &= (uint8_t)~WB_LCDC_ON;
        }
        WB_IE = interrupts;
    }
}

uint8_t wb_gbc_frame_count(void)
{
    return (uint8_t)sys_time;
}

void wb_gbc_wait_until(uint8_t count)
{
    if (!(WB_LCDC & WB_LCDC_ON))
        return;
    // An interrupt between the test and the halt would cost a whole frame, so it is held off.
    // It still ends the halt, which may run the next instruction twice.
    __asm__("di");
    while ((uint8_t)((uint8_t)sys_time - count) > INT8_MAX)
        __asm__("halt\n nop\n ei\n nop\n di");
    __asm__("ei");
}

void wb_gbc_wait_frame(void)
{
    wb_gbc_wait_until((uint8_t)((uint8_t)sys_time + 1));
}

// The handler arrives in DE, where add_VBL() wants it. Before GBDK 4.2 it looked on the stack.
void wb_gbc_add_vblank_handler(void (*handler)(void))
{
    (void)handler;
    __asm__("di\n push de\n call _add_VBL\n pop de\n ei");
}

static uint8_t read_key_row(uint8_t row)
{
    uint8_t released = 0;
    WB_JOYP = row;
    for (uint8_t settle = 4; settle; settle--)
        released = WB_JOYP;
    return (uint8_t)(~released & 0x0F);
}

uint8_t wb_gbc_keys(void)
{
    uint8_t keys = (uint8_t)(read_key_row(WB_JOYP_READ_PAD) << 4);
    keys |= read_key_row(WB_JOYP_READ_BUTTONS);
    WB_JOYP = WB_JOYP_READ_NONE;
    return keys;
}

void wb_gbc_write_vram(uint8_t byte, uint16_t address)
{
    wb_gbc_wait_for_vram();
    WB_MEMORY((uintptr_t)address) = byte;
}

static void write_palette(uint16_t data_register, const uint8_t *bytes)
{
    for (uint8_t left = PALETTE_BYTES; left; left--)
        wb_gbc_write_vram(*bytes++, data_register);
}

void wb_gbc_set_background_palette(uint8_t palette, const uint16_t *colors)
{
    WB_BCPS = (uint8_t)(palette * PALETTE_BYTES | WB_PALETTE_ADVANCE);
    write_palette(WB_BCPD_ADDRESS, (const uint8_t *)colors);
}

void wb_gbc_set_sprite_palette(uint8_t palette, const uint16_t *colors)
{
    WB_OCPS = (uint8_t)(palette * PALETTE_BYTES | WB_PALETTE_ADVANCE);
    write_palette(WB_OCPD_ADDRESS, (const uint8_t *)colors);
}

void wb_gbc_copy_to_vram(uint16_t address, const void *source, uint16_t size)
{
    const uint8_t *bytes = source;
    for (uint16_t end = address + size; address != end; address++)
        wb_gbc_write_vram(*bytes++, address);
}

void wb_gbc_fill_vram(uint16_t address, uint8_t value, uint16_t size)
{
    for (uint16_t end = address + size; address != end; address++)
        wb_gbc_write_vram(value, address);
}
