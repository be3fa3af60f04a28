#include "support/emulator.h"

#include <mgba/flags.h> // First: it decides the layout of struct mCore.

#include <elf.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

#define VIDEO_STRIDE 256 // Room for the Super Game Boy's border, which a core starts out with.
#define VIDEO_ROWS 224

struct emulator {
    struct mCore *core;
    struct job job;
    const char *rom_path;
    struct bytes symbols;
    unsigned faults_at_start;
    color_t video[VIDEO_STRIDE * VIDEO_ROWS];
    uint32_t screen[VIDEO_STRIDE * VIDEO_ROWS];
};

static unsigned fault_count;
static struct arena memory;
static LIST(struct emulator *) emulators;

[[noreturn]] static void give_up(const char *path, const char *cause, const char *detail)
{
    fprintf(stderr, "%s: error: %s%s\n", path, cause, detail);
    exit(EXIT_FAILURE);
}

static void count_faults(struct mLogger *, int, enum mLogLevel level, const char *format,
                         va_list arguments)
{
    if (!(level & (mLOG_GAME_ERROR | mLOG_FATAL)))
        return;
    fault_count++;
    if (getenv("EMULATOR_LOG")) {
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
    }
}

// So that a test that ends without closing has leaked nothing.
static void close_all(void)
{
    for (size_t i = 0; i < emulators.count; i++) {
        if (emulators.items[i]->core)
            emulator_close(emulators.items[i]);
    }
}

struct emulator *emulator_open(const char *rom_path)
{
    static struct mLogger logger = {.log = count_faults};
    if (!emulators.items)
        atexit(close_all);
    mLogSetDefaultLogger(&logger);
    struct emulator *emulator = ARENA_NEW(&memory, struct emulator, 1);
    struct mCore *core = mCoreFind(rom_path);
    if (!core || !core->init(core))
        give_up(rom_path, "mGBA does not take this for a ROM", "");
    mCoreInitConfig(core, nullptr);
    core->setVideoBuffer(core, emulator->video, VIDEO_STRIDE);
    if (!mCoreLoadFile(core, rom_path))
        give_up(rom_path, "mGBA cannot load it", "");
    core->reset(core);
    emulator->core = core;
    emulator->rom_path = arena_printf(&emulator->job.arena, "%s", rom_path);
    emulator->faults_at_start = fault_count;
    LIST_PUSH(&memory, &emulators, emulator);
    return emulator;
}

void emulator_close(struct emulator *emulator)
{
    mCoreConfigDeinit(&emulator->core->config);
    emulator->core->deinit(emulator->core);
    emulator->core = nullptr;
    job_free(&emulator->job);
}

struct mCore *emulator_core(struct emulator *emulator)
{
    return emulator->core;
}

void emulator_run(struct emulator *emulator, unsigned frames, unsigned keys)
{
    emulator->core->setKeys(emulator->core, keys);
    while (frames--)
        emulator->core->runFrame(emulator->core);
}

// Cores differ in how they widen five bits to eight, so only the five are taken.
static uint32_t widen(uint32_t channel)
{
    channel &= 0x1f;
    return channel << 3 | channel >> 2;
}

uint32_t emulator_color(uint16_t bgr555)
{
    return widen(bgr555) << 16 | widen(bgr555 >> 5U) << 8 | widen(bgr555 >> 10U);
}

struct image emulator_screen(struct emulator *emulator)
{
    unsigned width, height;
    emulator->core->desiredVideoDimensions(emulator->core, &width, &height);
    for (unsigned y = 0; y < height; y++) {
        for (unsigned x = 0; x < width; x++) {
            const uint32_t bgr = emulator->video[y * VIDEO_STRIDE + x];
            emulator->screen[y * width + x] =
                widen(bgr >> 3) << 16 | widen(bgr >> 11) << 8 | widen(bgr >> 19);
        }
    }
    return (struct image){(int)width, (int)height, emulator->screen};
}

void emulator_save_png(struct emulator *emulator, const char *path, int zoom)
{
    struct arena scratch = {0};
    const struct image screen = emulator_screen(emulator);
    struct image zoomed = image_new(&scratch, screen.width * zoom, screen.height * zoom, 0);
    image_paste(&zoomed, 0, 0, &screen, zoom);
    struct buffer png = {.arena = &scratch};
    image_write_png(&zoomed, &png);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(png.data, 1, png.size, file) != png.size || fclose(file) != 0)
        give_up(path, "cannot write it", "");
    arena_free(&scratch);
}

static bool find_in_elf(const uint8_t *elf, const char *name, uint32_t *address)
{
    const Elf32_Ehdr *header = (const Elf32_Ehdr *)elf;
    const Elf32_Shdr *sections = (const Elf32_Shdr *)(elf + header->e_shoff);
    for (const Elf32_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        if (section->sh_type != SHT_SYMTAB)
            continue;
        const Elf32_Sym *symbols = (const Elf32_Sym *)(elf + section->sh_offset);
        const char *names = (const char *)elf + sections[section->sh_link].sh_offset;
        for (size_t i = 0; i < section->sh_size / sizeof *symbols; i++) {
            *address = symbols[i].st_value;
            if (strcmp(names + symbols[i].st_name, name) == 0)
                return true;
        }
    }
    return false;
}

static bool find_in_noi(const char *text, const char *name, uint32_t *address)
{
    char start[128];
    snprintf(start, sizeof start, "DEF _%s ", name);
    const char *line = strstr(text, start);
    *address = line ? (uint32_t)strtoul(line + strlen(start), nullptr, 16) : 0;
    return line != nullptr;
}

uint32_t emulator_symbol(struct emulator *emulator, const char *name)
{
    const bool is_gba = emulator->core->platform(emulator->core) == mPLATFORM_GBA;
    const char *rom = emulator->rom_path;
    if (!emulator->symbols.data) {
        const char *path =
            arena_printf(&emulator->job.arena, "%.*s%s", (int)(path_extension(rom) - rom), rom,
                         is_gba ? "elf" : "noi");
        if (!file_read(&emulator->job, path, FILE_SIZE_LIMIT, &emulator->symbols))
            give_up(path, "cannot read the symbols", "");
    }
    uint32_t address;
    if (!(is_gba ? find_in_elf(emulator->symbols.data, name, &address)
                 : find_in_noi((const char *)emulator->symbols.data, name, &address)))
        give_up(rom, "no symbol ", name);
    return address;
}

void emulator_read(struct emulator *emulator, uint32_t address, void *bytes, size_t size)
{
    for (uint32_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)emulator->core->rawRead8(emulator->core, address + i, -1);
}

void emulator_write(struct emulator *emulator, uint32_t address, const void *bytes, size_t size)
{
    for (uint32_t i = 0; i < size; i++)
        emulator->core->busWrite8(emulator->core, address + i, ((const uint8_t *)bytes)[i]);
}

uint32_t emulator_peek(struct emulator *emulator, const char *name, size_t size)
{
    uint32_t value = 0;
    emulator_read(emulator, emulator_symbol(emulator, name), &value, size);
    return value;
}

void emulator_poke(struct emulator *emulator, const char *name, size_t size, uint32_t value)
{
    emulator_write(emulator, emulator_symbol(emulator, name), &value, size);
}

unsigned emulator_faults(const struct emulator *emulator)
{
    return fault_count - emulator->faults_at_start;
}
