#include "emulator/gbc_stage.h"

#include <math.h>
#include <string.h>

#include "dump/atlas_dump.h"
#include "support/test.h"

#define ROM_BANKS 64
#define ROM_SIZE_BYTE 0x148
#define ROM_SIZE_CODE 5 // 64 banks.
#define START_UP_FRAMES 8

struct stage *stage_new(int height, int actor_count)
{
    struct stage *stage = ARENA_NEW(test_arena(), struct stage, 1);
    stage->layout = (struct puppet_stage){.tile_count = 512,
                                          .height = (uint8_t)height,
                                          .object_count = 40,
                                          .actor_count = (uint8_t)actor_count};
    stage->controls.allowance = UINT8_MAX;
    return stage;
}

uint8_t stage_add_atlas(struct stage *stage, const char *model, const char *options)
{
    const int index = stage->atlas_count++;
    run_ok("wirebake atlas -j1 \"$SOURCE\"/%s %s %s -o %d.bin", model, options,
           index ? format_text("--after %d.bin", index - 1) : "", index);
    stage->files[index] = read_bytes(format_text("%d.bin", index));
    ck_assert(WB_OPEN(&stage->atlases[index], WB_KIND_ATLAS, stage->files[index].data));
    stage->layout.atlas_banks[index] = stage->atlases[index].bank;
    return (uint8_t)(index + 1);
}

// As INCBIN would put them.
static void write_rom_with_atlases(const struct stage *stage, const char *name)
{
    const size_t size = (size_t)ROM_BANKS * WB_BANK_SIZE;
    uint8_t *rom = ARENA_NEW(test_arena(), uint8_t, size);
    const struct bytes program = read_bytes(build_path(format_text("tests/roms/gbc/%s.gbc", name)));
    memcpy(rom, program.data, program.size);
    rom[ROM_SIZE_BYTE] = ROM_SIZE_CODE;
    for (int i = 0; i < stage->atlas_count; i++) {
        const size_t start = (size_t)stage->atlases[i].bank * WB_BANK_SIZE;
        ck_assert_uint_le(start + stage->files[i].size, size);
        memcpy(rom + start, stage->files[i].data, stage->files[i].size);
    }
    write_bytes("stage.gbc", rom, size);
    write_text("stage.noi", read_text(build_path(format_text("tests/roms/gbc/%s.noi", name))));
}

static void send(const struct stage *stage, const char *name, const void *bytes, size_t size)
{
    emulator_write(stage->emulator, emulator_symbol(stage->emulator, name), bytes, size);
}

void stage_start(struct stage *stage, const char *rom)
{
    write_rom_with_atlases(stage, rom);
    stage->emulator = emulator_open("stage.gbc");
    emulator_run(stage->emulator, START_UP_FRAMES, 0);
    stage->probe = gbc_probe_attach(stage->emulator, nullptr);
    stage->layout.is_ready = 1;
    send(stage, "stage", &stage->layout, sizeof stage->layout);
    send(stage, "controls", &stage->controls, sizeof stage->controls);
    emulator_run(stage->emulator, START_UP_FRAMES, 0);
}

struct puppet_report stage_report(const struct stage *stage)
{
    struct puppet_report report;
    emulator_read(stage->emulator, emulator_symbol(stage->emulator, "report"), &report,
                  sizeof report);
    return report;
}

void stage_run(struct stage *stage, unsigned frames)
{
    send(stage, "actors", stage->actors, sizeof stage->actors);
    send(stage, "controls", &stage->controls, sizeof stage->controls);
    emulator_run(stage->emulator, frames, 0);
    emulator_read(stage->emulator, emulator_symbol(stage->emulator, "actors"), stage->actors,
                  sizeof stage->actors);
    const unsigned *writes = stage->probe->vram_writes_by_mode;
    ck_assert_uint_eq(writes[3], 0);
    if (!stage->controls.writes_vram)
        ck_assert_uint_eq(writes[0] + writes[2], 0);
    ck_assert_uint_eq(stage->probe->oam_copies_outside_vblank, 0);
    ck_assert_uint_eq(stage_report(stage).bank_was_lost, 0);
    ck_assert_uint_eq(emulator_faults(stage->emulator), 0);
}

static void turn_pose(double *pose, int from, int to, double degrees)
{
    const double sine = sin(degrees * M_PI / 180), cosine = cos(degrees * M_PI / 180);
    for (double *axis = pose; axis < pose + WB_ATLAS_POSE_SIZE; axis += 3) {
        const double old_from = axis[from];
        axis[from] = old_from * cosine - axis[to] * sine;
        axis[to] = old_from * sine + axis[to] * cosine;
    }
}

void set_pose(int8_t *pose, double yaw, double pitch, double roll)
{
    double exact[WB_ATLAS_POSE_SIZE] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    turn_pose(exact, 2, 0, yaw);
    turn_pose(exact, 1, 2, pitch);
    turn_pose(exact, 0, 1, roll);
    for (int i = 0; i < WB_ATLAS_POSE_SIZE; i++)
        pose[i] = (int8_t)lround(exact[i] * WB_ATLAS_ONE);
}

void set_random_pose(int8_t *pose, struct random *random)
{
    const double yaw = random_between(random, 0, 360), pitch = random_between(random, -90, 90);
    set_pose(pose, yaw, pitch, random_between(random, 0, 360));
}

void paint_view(struct image *image, const wb_atlas *atlas, uint8_t size, uint16_t view, int x,
                int y)
{
    static struct shown_frame frame;
    atlas_show(atlas, size, view, &frame);
    for (int row = 0; row < frame.side; row++) {
        for (int column = 0; column < frame.side; column++) {
            const int left = x - frame.side / 2 + column, top = y - frame.side / 2 + row;
            const uint8_t ink = frame.inks[row][column];
            if (ink && left >= 0 && left < image->width && top >= 0 && top < image->height)
                image->pixels[top * image->width + left] = emulator_color(atlas->palette[ink]);
        }
    }
}

static void paint_actor(struct image *image, const struct stage *stage,
                        const struct puppet_actor *actor)
{
    if (!actor->atlas)
        return;
    const wb_atlas *atlas = &stage->atlases[actor->atlas - 1];
    paint_view(image, atlas, actor->size, wb_atlas_select(atlas, actor->pose), actor->x, actor->y);
}

bool stage_shows(const struct stage *stage, const struct puppet_actor *actor, int reach)
{
    uint32_t pixels[GBC_WIDTH * GBC_HEIGHT] = {0};
    paint_actor(&(struct image){GBC_WIDTH, GBC_HEIGHT, pixels}, stage, actor);
    const uint32_t *screen = emulator_screen(stage->emulator).pixels;
    for (int y = actor->y - reach; y < actor->y + reach; y++) {
        const int start = y * GBC_WIDTH + actor->x - reach;
        if (memcmp(pixels + start, screen + start, 2 * (size_t)reach * sizeof *pixels) != 0)
            return false;
    }
    return true;
}

bool stage_shows_all(const struct stage *stage)
{
    uint32_t pixels[GBC_WIDTH * GBC_HEIGHT] = {0};
    for (int i = stage->layout.actor_count - 1; i >= 0; i--)
        paint_actor(&(struct image){GBC_WIDTH, GBC_HEIGHT, pixels}, stage, &stage->actors[i]);
    return memcmp(pixels, emulator_screen(stage->emulator).pixels, sizeof pixels) == 0;
}

int stage_lit_pixels(const struct stage *stage)
{
    const uint32_t *screen = emulator_screen(stage->emulator).pixels;
    int count = 0;
    for (int i = 0; i < GBC_WIDTH * GBC_HEIGHT; i++)
        count += screen[i] != 0;
    return count;
}
