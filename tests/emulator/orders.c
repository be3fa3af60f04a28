#include "emulator/orders.h"

#include "support/test.h"

#define BOOT_FRAMES 5

struct emulator *gba_open_with_asset(const char *name, const char *bin, size_t offset)
{
    const char *stem = build_path(format_text("tests/roms/%s", name));
    ck_assert_uint_le(read_bytes(format_text("%s.gba", stem)).size, offset);
    run_ok("cp '%s.gba' rom.gba && cp '%s.elf' rom.elf && dd if=%s of=rom.gba bs=%zu seek=1 2>&1",
           stem, stem, bin, offset);
    struct emulator *emulator = emulator_open("rom.gba");
    emulator_run(emulator, BOOT_FRAMES, 0);
    return emulator;
}

void carry_out(struct emulator *emulator, void *order, size_t size, const void *pending,
               unsigned most_frames)
{
    const uint32_t address = emulator_symbol(emulator, "order");
    emulator_write(emulator, address, order, size);
    for (unsigned frames = 0; *(const uint8_t *)pending; frames++) {
        if (frames == most_frames)
            ck_abort_msg("the ROM has not carried out its order in %u frames", frames);
        emulator_run(emulator, 1, 0);
        emulator_read(emulator, address, order, size);
    }
}
