// The cartridge header, and what runs between the BIOS and main().
#include "wb_gba_system.h"

#ifndef WB_GBA_TITLE
#define WB_GBA_TITLE "WIREBAKE"
#endif

#define BRANCH_PAST_HEADER 0xEA00002EU
#define FIXED_VALUE 0x96
#define GAME_AND_MAKER "AWBE00"

_Static_assert(sizeof(WB_GBA_TITLE) <= 13, "a title has at most 12 characters");

#define PADDED_TITLE WB_GBA_TITLE "\0\0\0\0\0\0\0\0\0\0\0\0"
#define SUM_OF_6(text, first)                                                          \
    ((text)[first] + (text)[(first) + 1] + (text)[(first) + 2] + (text)[(first) + 3] + \
     (text)[(first) + 4] + (text)[(first) + 5])
#define HEADER_SUM                                                                         \
    (SUM_OF_6(PADDED_TITLE, 0) + SUM_OF_6(PADDED_TITLE, 6) + SUM_OF_6(GAME_AND_MAKER, 0) + \
     FIXED_VALUE)

__attribute__((section(".header"), used)) static const struct {
    uint32_t entry;
    uint8_t logo[156]; // Nintendo's, so it is left to gbafix. Emulators do without.
    __attribute__((nonstring)) char title[12], game_and_maker[6];
    uint8_t fixed_value, unit, device, reserved[7], version, checksum, padding[2];
} header = {
    .entry = BRANCH_PAST_HEADER,
    .title = WB_GBA_TITLE,
    .game_and_maker = GAME_AND_MAKER,
    .fixed_value = FIXED_VALUE,
    .checksum = (uint8_t)(-HEADER_SUM - 0x19),
};

// From the linker script.
extern uint8_t wb_iwram_image[], wb_iwram_start[], wb_iwram_end[], wb_bss_start[], wb_bss_end[];
extern uint8_t wb_ewram_image[], wb_ewram_start[], wb_ewram_end[], wb_sbss_start[], wb_sbss_end[];

int main(void);
void wb_entry(void);

__attribute__((used, target("arm"))) static void start(void)
{
    WB_IME = 0; // A cartridge's menu may have left a handler in the IWRAM that is about to change.
    WB_WAITCNT = WB_WAITCNT_FAST_ROM;
    memcpy(wb_iwram_start, wb_iwram_image, (uintptr_t)wb_iwram_end - (uintptr_t)wb_iwram_start);
    memcpy(wb_ewram_start, wb_ewram_image, (uintptr_t)wb_ewram_end - (uintptr_t)wb_ewram_start);
    memset(wb_bss_start, 0, (uintptr_t)wb_bss_end - (uintptr_t)wb_bss_start);
    memset(wb_sbss_start, 0, (uintptr_t)wb_sbss_end - (uintptr_t)wb_sbss_start);
    main();
    for (;;) {
    }
}

// Gives the interrupt and system modes their stacks. mGBA tells a cartridge of under 256 KiB from
// a multiboot image by the addresses that it finds here, so two of ROM follow.
__attribute__((section(".entry"), naked, target("arm"))) void wb_entry(void)
{
    __asm__("msr cpsr_c, #0x12\n"
            "ldr sp, =wb_interrupt_stack\n"
            "msr cpsr_c, #0x1F\n"
            "ldr sp, =wb_stack\n"
            "b start\n"
            ".ltorg\n"
            ".word wb_entry, wb_entry");
}
