// What runs between the boot ROM and main(), and the symbols of wb_gbc_system.h. A GBDK-2020 game
// leaves this file and wb_gbc_entry.s out.
#include "wb_gbc_system.h"

#define COLOR_CONSOLE 0x11
#define PAGE_BYTES 256
#define VRAM_END 0xA000U
#define WRAM 0xC000U
#define STACK_BOTTOM 0xDF00U
#define HANDLER_LIMIT 4
#define NOTICE_PLACE (WB_VRAM_MAP + 8 * WB_GBC_MAP_SIDE + 6)
#define BLACK_ON_WHITE 0x0CU // For colours 0 and 1.

// wb_gbc_entry.s supplies the first two, and calls the next two.
void wb_gbc_copy_oam(uint8_t page);
void wb_gbc_fill_ram(void);
void wb_gbc_start(uint8_t console);
void wb_gbc_on_vblank(void);
void main(void);

volatile uint16_t sys_time;

static void (*handlers[HANDLER_LIMIT + 1])(void); // Ends with a null.

void refresh_OAM(void)
{
    wb_gbc_copy_oam(WB_SHADOW_OAM_PAGE);
}

void add_VBL(void (*handler)(void))
{
    for (uint8_t i = 0; i != HANDLER_LIMIT; i++) {
        if (!handlers[i]) {
            handlers[i] = handler;
            return;
        }
    }
}

void wb_gbc_on_vblank(void)
{
    sys_time++;
    // If interrupts were held off too long, OAM waits for a frame.
    if (_shadow_OAM_base && WB_LY >= WB_GBC_HEIGHT)
        wb_gbc_copy_oam(_shadow_OAM_base);
    for (void (**handler)(void) = handlers; *handler; handler++)
        (*handler)();
}

// Several times as fast as SDCC's memset().
static void fill_page(uint8_t value, uint8_t *byte)
{
    do {
        *byte++ = value, *byte++ = value, *byte++ = value, *byte++ = value;
    } while ((uint8_t)(uintptr_t)byte);
}

static void clear(uint16_t address, uint16_t end)
{
    for (; address != end; address += PAGE_BYTES)
        fill_page(0, (uint8_t *)&WB_MEMORY((uintptr_t)address));
}

static void clear_vram_bank(uint8_t bank)
{
    WB_VBK = bank;
    clear(WB_VRAM_TILES, VRAM_END);
}

// An older Game Boy would never wake from STOP, so it is told why the game does not run.
static void show_notice(void)
{
    static const uint8_t rows[] = {
        0x3C, 0x60, 0x60, 0x6E, 0x66, 0x66, 0x3E, 0, // G
        0x7C, 0x66, 0x66, 0x7C, 0x66, 0x66, 0x7C, 0, // B
        0x3E, 0x60, 0x60, 0x60, 0x60, 0x60, 0x3E, 0, // C
        0,    0,    0,    0,    0,    0,    0,    0, //
        0x3C, 0x66, 0x66, 0x66, 0x66, 0x66, 0x3C, 0, // O
        0x66, 0x76, 0x76, 0x7E, 0x6E, 0x6E, 0x66, 0, // N
        0x60, 0x60, 0x60, 0x60, 0x60, 0x60, 0x7E, 0, // L
        0x66, 0x66, 0x66, 0x3C, 0x18, 0x18, 0x18, 0, // Y
    };
    for (uint8_t row = 0; row != sizeof rows; row++) {
        WB_MEMORY(WB_VRAM_TILES + WB_GBC_TILE_BYTES + 2U * row) = rows[row];
        WB_MEMORY(NOTICE_PLACE + row / 8U) = row / 8U + 1U;
    }
    WB_BGP = BLACK_ON_WHITE;
    wb_gbc_display_on(WB_LCDC_LOW_TILES);
}

static void use_double_speed(void)
{
    if (WB_KEY1 & WB_KEY1_DOUBLE_SPEED) // Switching again would go back.
        return;
    WB_JOYP = WB_JOYP_READ_NONE; // So that STOP only changes the speed.
    WB_KEY1 = WB_KEY1_SWITCH;
    __asm__("stop\n nop");
}

static void run_game(void)
{
    static const uint16_t black[4] = {0}; // The boot ROM leaves white, which hides pale ships.
    wb_gbc_set_background_palette(0, black);
    wb_gbc_switch_bank(1);
    clear(WRAM, STACK_BOTTOM);
    wb_gbc_fill_ram();
    refresh_OAM();
    _shadow_OAM_base = WB_SHADOW_OAM_PAGE;
    WB_IF = 0;
    WB_IE = WB_INTERRUPT_VBLANK;
    __asm__("ei");
    main();
}

void wb_gbc_start(uint8_t console)
{
    WB_IE = 0;
    wb_gbc_display_off();
    WB_LCDC = WB_SCY = WB_SCX = 0;
    if (console == COLOR_CONSOLE) {
        use_double_speed();
        clear_vram_bank(1);
        clear_vram_bank(0);
        run_game();
    } else {
        clear_vram_bank(0);
        show_notice();
    }
    for (;;)
        __asm__("halt\n nop");
}
