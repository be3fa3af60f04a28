// Whole Game Boy Color ROMs: hello-gbc, and what wb_gbc.mk builds or refuses.
#include <string.h>

#include "emulator/gbc_stage.h"
#include "gbc/wb_gbc_space.h"
#include "support/test.h"
#include "wb_lut.h"

#define SPACE_COLOR (3 << 10)

static void read_global(struct emulator *emulator, const char *name, void *value, size_t size)
{
    emulator_read(emulator, emulator_symbol(emulator, name), value, size);
}

// Whether the screen shows the ship at this place with one of the last few frames' poses, as a view
// may be kept while the pose is inside the dead band.
#define RECENT_POSES 8
static bool shows_ship(struct emulator *emulator, const wb_atlas *atlas, const uint8_t *sizes,
                       const wb_point *position, int8_t poses[RECENT_POSES][WB_ATLAS_POSE_SIZE])
{
    wb_spot spot;
    ck_assert(wb_point_project(position, &spot));
    for (int i = 0; i < RECENT_POSES; i++) {
        static uint32_t pixels[GBC_WIDTH * GBC_HEIGHT];
        for (size_t k = 0; k < COUNT_OF(pixels); k++)
            pixels[k] = emulator_color(SPACE_COLOR);
        paint_view(&(struct image){GBC_WIDTH, GBC_HEIGHT, pixels}, atlas, sizes[spot.distance],
                   wb_atlas_select(atlas, poses[i]), spot.x, spot.y);
        if (memcmp(pixels, emulator_screen(emulator).pixels, sizeof pixels) == 0)
            return true;
    }
    return false;
}

TEST(hello_shows_a_ship_that_tumbles_and_approaches_at_60_hz)
{
    const char *bin = build_path("examples/hello-gbc/ship.bin");
    run_ok("wirebake lut scale --atlas '%s' --focal 96 --diameter 512 --entries 256 --step 64 -o "
           "s.bin",
           bin);
    wb_atlas atlas;
    wb_lut scale;
    ck_assert(WB_OPEN(&atlas, WB_KIND_ATLAS, read_bytes(bin).data));
    ck_assert(WB_OPEN(&scale, WB_KIND_LUT, read_bytes("s.bin").data));
    struct emulator *emulator = emulator_open(build_path("examples/hello-gbc.gbc"));
    const struct gbc_probe *probe = gbc_probe_attach(emulator, nullptr);
    emulator_run(emulator, 20, 0);

    const unsigned copies = probe->oam_copies;
    int8_t poses[RECENT_POSES][WB_ATLAS_POSE_SIZE] = {{0}};
    int nearest = INT16_MIN;
    for (int frame = 0; frame < 600; frame++) {
        wb_point position;
        wb_orientation orientation;
        read_global(emulator, "position", &position, sizeof position);
        read_global(emulator, "orientation", &orientation, sizeof orientation);
        memcpy(poses[frame % RECENT_POSES], orientation.pose, WB_ATLAS_POSE_SIZE);
        emulator_run(emulator, 1, frame / 40 % 3 ? 0 : (unsigned)KEY_RIGHT << frame / 120 % 4);
        if (frame >= RECENT_POSES && frame % 5 == 0)
            ck_assert_msg(shows_ship(emulator, &atlas, scale.values, &position, poses), "frame %d",
                          frame);
        nearest = position.z > nearest ? position.z : nearest;
    }
    ck_assert_int_gt(nearest, -1500);
    ck_assert_uint_eq(probe->oam_copies - copies, 600);
    ck_assert_uint_eq(gbc_probe_vram_writes(probe), probe->vram_writes_by_mode[1]);
    ck_assert_uint_eq(emulator_faults(emulator), 0);
}

static const struct {
    const char *path, *title;
} games[] = {{"examples/hello-gbc.gbc", "HELLO-GBC"}, {"examples/dogfight.gbc", "DOGFIGHT"}};

TEST_EACH(the_header_is_valid, COUNT_OF(games))
{
    const struct bytes rom = read_bytes(build_path(games[_i].path));
    uint8_t header_sum = 0;
    for (int i = 0x134; i <= 0x14C; i++)
        header_sum = (uint8_t)(header_sum - rom.data[i] - 1);
    uint16_t sum = 0;
    for (size_t i = 0; i < rom.size; i++)
        sum = (uint16_t)(sum + (i / 2 == 0x14E / 2 ? 0 : rom.data[i]));
    ck_assert_mem_eq(rom.data + 0x104, "\xCE\xED\x66\x66", 4); // The logo's start.
    ck_assert_mem_eq(rom.data + 0x134, games[_i].title, strlen(games[_i].title) + 1);
    ck_assert_uint_eq(rom.data[0x143], 0xC0); // Colour only.
    ck_assert_uint_eq(rom.data[0x147], 0x19); // MBC5.
    ck_assert_uint_eq(0x8000U << rom.data[0x148], rom.size);
    ck_assert_uint_le(rom.size, 1 << 20);
    ck_assert_uint_eq(rom.data[0x14D], header_sum);
    ck_assert_uint_eq(rom.data[0x14E] << 8 | rom.data[0x14F], sum);
}

// Links main.c and other.c against the runtime that is already built.
static const char *make_command(const char *main_source, const char *other_source)
{
    write_text("main.c", main_source);
    write_text("other.c", other_source);
    write_text("Makefile", "build/game.gbc: build/main.rel build/other.rel\n"
                           "include $(SOURCE)/formats/gbc/wb_gbc.mk\n");
    return "MAKEFLAGS= make -s WB_GBC_BUILD=\"$BUILD/wb_gbc\" -o \"$BUILD/wb_gbc/wb_gbc.lib\" "
           "-o \"$BUILD/wb_gbc/wb_gbc_entry.rel\" -o \"$BUILD/wb_gbc/wb_gbc_start.rel\" "
           "BUILD=build";
}

static const struct {
    const char *source, *message;
} bad_links[] = {
    {"#pragma bank 3\nconst char big[16390] = {1};", "bank 3 overflows by 6 bytes"},
    {"const char big[16000] = {1};", "the home bank overflows"},
    {"#pragma bank 256\nconst char far[2] = {1};", "bank 256, but the last is 255"},
    {"const char __at(0x24001) twin[2] = {1};", "two things overlap in bank 2"},
    {"const char __at(0x210) inside[2] = {1};", "two things overlap in bank 0"},
    {"char big[8000];", "too much RAM"},
};

TEST_EACH(a_bad_link_is_an_error_and_leaves_no_rom, COUNT_OF(bad_links))
{
    run_fails(2, bad_links[_i].message, "%s",
              make_command("const char __at(0x24000) data[2] = {1};\nvoid main(void) {}\n",
                           format_text("%s\n", bad_links[_i].source)));
    run_ok("test ! -e build/game.gbc");
}

TEST(a_change_of_title_cartridge_or_flags_rebuilds_the_rom)
{
    // It has a runtime folder of its own, since that is where the flags are remembered.
    const char *make = format_text(
        "%s WB_GBC_BUILD=own -o own/wb_gbc.lib -o own/wb_gbc_entry.rel -o own/wb_gbc_start.rel",
        make_command("void main(void) {}\n", "const char __at(0x24000) x[] = {X};\n"));
    run_ok("cp -r \"$BUILD/wb_gbc\" own && %s WB_GBC_CFLAGS=-DX=1", make);
    run_ok("%s WB_GBC_CFLAGS=-DX=7", make);
    ck_assert_uint_eq(read_bytes("build/game.gbc").data[0x8000], 7);
    run_ok("%s WB_GBC_CFLAGS=-DX=7 WB_GBC_TITLE=zap", make);
    ck_assert_mem_eq(read_bytes("build/game.gbc").data + 0x134, "ZAP", 3);
    run_ok("%s WB_GBC_CFLAGS=-DX=7 WB_GBC_TITLE=zap WB_GBC_CARTRIDGE='-yt 0x1B -ya 1'", make);
    ck_assert_uint_eq(read_bytes("build/game.gbc").data[0x147], 0x1B);
}

TEST(start_up_code_sets_variables_calls_banked_functions_and_reads_keys)
{
    run_ok("%s", make_command("#include \"wb_gbc.h\"\n"
                              "const char __at(0x24000) first[2] = {1};\n"
                              "extern const char second[];\n"
                              "long add(long a, char b) __banked;\n"
                              "long result = 70000;\n"
                              "uint8_t keys, bank, placed;\n"
                              "void main(void) {\n"
                              "    wb_gbc_switch_bank(5);\n"
                              "    result = add(result, 7);\n"
                              "    bank = wb_gbc_bank();\n"
                              "    placed = *(const char *)0x4000;\n"
                              "    wb_gbc_display_on(0);\n"
                              "    for (;; wb_gbc_wait_frame()) keys = wb_gbc_keys();\n"
                              "}\n",
                              "#pragma bank 200\n"
                              "const char __at(0x54000) second[2] = {42};\n"
                              "long add(long a, char b) __banked { return a + b; }\n"));
    struct emulator *emulator = emulator_open("build/game.gbc");
    emulator_run(emulator, 10, 0);
    ck_assert_uint_eq(emulator_peek(emulator, "result", 4), 70007);
    ck_assert_uint_eq(emulator_peek(emulator, "bank", 1), 5);
    ck_assert_uint_eq(emulator_peek(emulator, "placed", 1), 42);
    for (unsigned key = KEY_A; key <= KEY_DOWN; key <<= 1) {
        emulator_run(emulator, 2, key);
        ck_assert_uint_eq(emulator_peek(emulator, "keys", 1), key);
    }
    ck_assert_uint_eq(emulator_screen(emulator).pixels[0], emulator_color(0));
    uint8_t speed;
    emulator_read(emulator, 0xFF4D, &speed, 1);
    ck_assert_uint_eq(speed & 0x80, 0x80);
}

// The delay grows by a few cycles at a time, so that the blank falls at every point of the call.
TEST(waiting_for_a_count_never_sleeps_past_it)
{
    run_ok("%s", make_command("#include \"wb_gbc.h\"\n"
                              "uint8_t waits, wrong;\n"
                              "void main(void) {\n"
                              "    wb_gbc_display_on(0);\n"
                              "    for (; waits < 100; waits++) {\n"
                              "        uint8_t count = wb_gbc_frame_count() + 1 + waits % 2;\n"
                              "        while (WB_LY != WB_GBC_HEIGHT - 1) {}\n"
                              "        for (uint8_t i = waits / 2; i; i--) __asm__(\"nop\");\n"
                              "        wb_gbc_wait_until(count);\n"
                              "        wb_gbc_wait_until(count - 127);\n"
                              "        wrong += wb_gbc_frame_count() != count;\n"
                              "    }\n"
                              "}\n",
                              "char unused;\n"));
    struct emulator *emulator = emulator_open("build/game.gbc");
    emulator_run(emulator, 160, 0);
    ck_assert_uint_eq(emulator_peek(emulator, "waits", 1), 100);
    ck_assert_uint_eq(emulator_peek(emulator, "wrong", 1), 0);
}

// The delay grows by a few cycles at a time, so that a write falls at every point of the first
// line.
TEST(no_write_to_vram_is_lost_just_after_the_lcd_is_turned_on)
{
    run_ok("%s",
           make_command("#include \"wb_gbc.h\"\n"
                        "uint8_t tries;\n"
                        "#define TRY(nops) wb_gbc_display_on(0); \\\n"
                        "    __asm__(\".rept \" #nops \"\\n nop\\n .endm\"); \\\n"
                        "    wb_gbc_write_vram(1, WB_VRAM_MAP); wb_gbc_display_off(); tries++;\n"
                        "void main(void) {\n"
                        "    TRY(1) TRY(4) TRY(7) TRY(10) TRY(13) TRY(16) TRY(19) TRY(22)\n"
                        "}\n",
                        "char unused;\n"));
    struct emulator *emulator = emulator_open("build/game.gbc");
    const struct gbc_probe *probe = gbc_probe_attach(emulator, nullptr);
    emulator_run(emulator, 30, 0);
    ck_assert_uint_eq(emulator_peek(emulator, "tries", 1), 8);
    ck_assert_uint_eq(gbc_probe_vram_writes(probe), 8);
    ck_assert_uint_eq(probe->vram_writes_by_mode[3], 0);
}

TEST(a_game_can_read_a_table_of_any_layout)
{
    run_ok("wirebake lut sin --entries 4 --per-unit 4 --scale 1000 --target gbc -o sine.h");
    run_ok("%s", make_command("#include \"wb_lut.h\"\n"
                              "#include \"sine.h\"\n"
                              "int32_t lowest;\n"
                              "void main(void) { lowest = wb_lut_value(&sine_lut, 3); }\n",
                              "char unused;\n"));
    struct emulator *emulator = emulator_open("build/game.gbc");
    emulator_run(emulator, 10, 0);
    ck_assert_int_eq((int32_t)emulator_peek(emulator, "lowest", 4), -1000);
}
