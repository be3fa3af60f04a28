// A GBA or GBC in libmgba, for tests, benchmarks and screenshots. A fault ends the process with a
// message, which fails a test.
#ifndef SUPPORT_EMULATOR_H
#define SUPPORT_EMULATOR_H

#include "raster/image.h"

enum key {
    KEY_A = 0x001,
    KEY_B = 0x002,
    KEY_SELECT = 0x004,
    KEY_START = 0x008,
    KEY_RIGHT = 0x010,
    KEY_LEFT = 0x020,
    KEY_UP = 0x040,
    KEY_DOWN = 0x080,
    KEY_R = 0x100,
    KEY_L = 0x200,
};

struct emulator;
struct mCore;

struct emulator *emulator_open(const char *rom_path);
void emulator_close(struct emulator *emulator);
// For hooks and single steps. Include <mgba/flags.h> before mGBA's other headers.
struct mCore *emulator_core(struct emulator *emulator);

// Runs whole frames with `keys` held.
void emulator_run(struct emulator *emulator, unsigned frames, unsigned keys);
// The last frame. It lasts until the next call.
struct image emulator_screen(struct emulator *emulator);
// How the screen shows a console colour.
uint32_t emulator_color(uint16_t bgr555);
void emulator_save_png(struct emulator *emulator, const char *path, int zoom);

// The address of a global, by its C name, from the .elf (GBA) or .noi (GBC) beside the ROM.
uint32_t emulator_symbol(struct emulator *emulator, const char *name);
void emulator_read(struct emulator *emulator, uint32_t address, void *bytes, size_t size);
void emulator_write(struct emulator *emulator, uint32_t address, const void *bytes, size_t size);
// An unsigned global of 1, 2 or 4 bytes.
uint32_t emulator_peek(struct emulator *emulator, const char *name, size_t size);
void emulator_poke(struct emulator *emulator, const char *name, size_t size, uint32_t value);
// How often the program did what mGBA calls a game error, such as a write to no memory.
unsigned emulator_faults(const struct emulator *emulator);

#endif
