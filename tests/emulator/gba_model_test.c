// The 3D runtime on the console: the host's pixels, nothing outside the page, and its costs.
#include <stdlib.h>
#include <string.h>

#include "emulator/orders.h"
#include "gba/wb_gba_registers.h"
#include "support/gba_model.h"
#include "support/gba_scene.h"
#include "support/test.h"

#define PAGE_ADDRESS 0x0600A000U
#define MARGIN 0xA00 // Of video memory that is checked on each side of the page.
#define MOST_FRAMES 100

// The cartridge is between 128 and 256 KiB, where mGBA could take it for a multiboot image.
static struct emulator *open_easel(void)
{
    return gba_open_with_asset("gba_model/easel", "model.bin", EASEL_MODEL_OFFSET);
}

// Returns the cycles that it took.
static uint32_t place_order(struct emulator *emulator, struct order order)
{
    carry_out(emulator, &order, sizeof order, &order.kind, MOST_FRAMES);
    return order.cycles;
}

static void assert_nothing_strayed(struct emulator *emulator)
{
    static const uint8_t clean[MARGIN];
    uint8_t margin[MARGIN];
    emulator_read(emulator, PAGE_ADDRESS - MARGIN, margin, MARGIN);
    ck_assert_mem_eq(margin, clean, MARGIN);
    emulator_read(emulator, PAGE_ADDRESS + PAGE_BYTES, margin, MARGIN);
    ck_assert_mem_eq(margin, clean, MARGIN);
    ck_assert_uint_eq(emulator_faults(emulator), 0);
}

TEST_EACH(the_console_draws_the_same_pixels_as_the_host, TEST_MODEL_COUNT)
{
    const wb_model model = compile_model(test_models[_i]);
    struct emulator *const emulator = open_easel();
    struct random random = {(uint64_t)_i + 10};
    uint16_t *const host = new_page(), *const console = new_page();
    for (unsigned i = 0; i < 45; i++) {
        struct order order =
            i % 3 ? random_scene(&random, model.info->radius) : random_line(&random);
        order.style |= i % 4 ? 0 : random_below(&random, 16) * WB_ONE_COLOR;
        wb_clear(host, 0);
        draw_order(host, &order, &model);
        place_order(emulator, order);
        emulator_read(emulator, PAGE_ADDRESS, console, PAGE_BYTES);
        ck_assert_msg(memcmp(host, console, PAGE_BYTES) == 0, "order %u differs", i);
    }
    assert_nothing_strayed(emulator);
    emulator_close(emulator);
}

static int32_t wild_number(struct random *random)
{
    const uint32_t shift = random_below(random, 32);
    return (int32_t)hash_mix(random_below(random, UINT32_MAX)) >> shift;
}

TEST(not_even_a_corrupt_pose_or_camera_writes_outside_the_page)
{
    const wb_model model = compile_model(test_models[0]);
    struct emulator *const emulator = open_easel();
    struct random random = {5};
    for (unsigned i = 0; i < 300; i++) {
        struct order order =
            i % 8 ? random_scene(&random, model.info->radius) : random_line(&random);
        int32_t numbers[offsetof(struct order, style) / sizeof(int32_t)];
        memcpy(numbers, &order, sizeof numbers);
        for (unsigned changes = 1U << i % 5; changes > 0; changes--) {
            const uint32_t index = random_below(&random, COUNT_OF(numbers));
            numbers[index] = wild_number(&random);
        }
        memcpy(&order, numbers, sizeof numbers);
        place_order(emulator, order);
    }
    assert_nothing_strayed(emulator);
    emulator_close(emulator);
}

TEST(a_model_enlarged_as_far_as_the_world_allows_looks_the_same)
{
    const wb_model model = compile_model(format_text("%s --radius 100", test_models[0]));
    struct emulator *const emulator = open_easel();
    uint8_t pages[2][PAGE_BYTES];
    for (int i = 0; i < 2; i++) {
        struct order order = {WB_DEFAULT_CAMERA, WB_DEFAULT_POSE, .style = 1, .kind = ORDER_MODEL};
        wb_matrix_from_angles(&order.pose.rotation, WB_DEGREES(-40), WB_DEGREES(25), 0);
        order.pose.scale = 1 << (i ? 30 : 26);
        order.pose.position.z = -order.pose.scale / 16;
        order.camera.focal = 200;
        place_order(emulator, order);
        emulator_read(emulator, PAGE_ADDRESS, pages[i], PAGE_BYTES);
    }
    unsigned lit = 0, different = 0;
    for (int i = 0; i < PAGE_BYTES; i++)
        lit += pages[0][i] != 0, different += pages[0][i] != pages[1][i];
    ck_assert_uint_gt(lit, 10 * model.count.lines);
    ck_assert_uint_lt(different, lit / 10);
    emulator_close(emulator);
}

TEST(memmove_scrolls_a_page_though_video_memory_takes_no_bytes)
{
    compile_model(test_models[2]);
    struct emulator *const emulator = open_easel();
    place_order(emulator,
                (struct order){
                    .from = {9, 5}, .to = {9, 5}, .style = 7 | ORDER_SCROLL, .kind = ORDER_LINE});
    uint8_t *const ideal = (uint8_t *)new_page(), console[PAGE_BYTES];
    ideal[6 * WB_PAGE_WIDTH + 9] = 7;
    emulator_read(emulator, PAGE_ADDRESS, console, PAGE_BYTES);
    ck_assert_mem_eq(console, ideal, PAGE_BYTES);
    emulator_close(emulator);
}

// Each crosses to the far side of one edge just after the page ends along the other axis.
TEST(a_long_line_that_grazes_an_edge_stays_on_the_page)
{
    enum { FAR = 1 << 29, PAST = 300 };
    static const wb_vector ends[][2] = {
        {{PAST - FAR, WB_PAGE_HEIGHT - 1}, {PAST + FAR, WB_PAGE_HEIGHT}},
        {{0, PAST - FAR}, {-1, PAST + FAR}},
    };
    compile_model(test_models[2]);
    struct emulator *const emulator = open_easel();
    uint16_t *const ideal = new_page(), *const console = new_page();
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        place_order(
            emulator,
            (struct order){.from = ends[i][0], .to = ends[i][1], .style = 1, .kind = ORDER_LINE});
        for (int pixel = 0; pixel < PAGE_BYTES; pixel++)
            ((uint8_t *)ideal)[pixel] = (bool)(i ? pixel % WB_PAGE_WIDTH == 0
                                                 : pixel / WB_PAGE_WIDTH == WB_PAGE_HEIGHT - 1);
        emulator_read(emulator, PAGE_ADDRESS, console, PAGE_BYTES);
        assert_nothing_strayed(emulator);
        ck_assert_mem_eq(console, ideal, PAGE_BYTES);
    }
    emulator_close(emulator);
}

TEST_EACH(the_estimate_is_within_a_fifth_of_the_cycles_taken, TEST_MODEL_COUNT)
{
    const wb_model model = compile_model(test_models[_i]);
    const cJSON *const dump = run_json("wirebake dump model.bin --json"), *estimate;
    struct emulator *const emulator = open_easel();
    struct random random = {6};
    const int poses = model.count.lines < 100 ? 16 : 6;
    cJSON_ArrayForEach(estimate, json_at(dump, "estimates"))
    {
        // A hair nearer, so that rounding does not choose the level of detail below.
        const double size = json_number(estimate, "size") + 0.1;
        struct order order = {WB_DEFAULT_CAMERA, WB_DEFAULT_POSE, .style = 1, .kind = ORDER_MODEL};
        order.pose.position.z = (int32_t)(-2.0 * model.info->radius * order.camera.focal / size);
        double cycles = 0;
        for (int i = 0; i < poses; i++) {
            const struct mat3 rotation = random_rotation(&random);
            order.pose.rotation = fixed_matrix(&rotation);
            cycles += (double)place_order(emulator, order) / poses;
        }
        ck_assert_double_eq_tol(json_number(estimate, "cycles"), cycles, cycles / 5);
    }
    emulator_close(emulator);
}

TEST(the_reference_scene_holds_30_ships_at_60_fps)
{
    struct emulator *const emulator = scene_open(build_path("tests/bench/gba/ours.gba"));
    ck_assert_uint_le(scene_run(emulator, scene_fighters(30, true)).worst_cycles,
                      WB_CYCLES_PER_FRAME);
    ck_assert_double_le(scene_cycles(emulator, scene_fighters(30, false)), 7500);
    emulator_close(emulator);
}

TEST(the_whole_runtime_takes_at_most_16_kib_of_iwram)
{
    const char *const bytes =
        run_ok("arm-none-eabi-size -A \"$BUILD/gba-runtime/libwirebake.a\" | "
               "awk '/^\\.(iwram|data|bss)/ { sum += $2 } END { print sum }'");
    ck_assert_int_gt(strtol(bytes, nullptr, 10), 0);
    ck_assert_int_le(strtol(bytes, nullptr, 10), 16 << 10);
}

TEST_EACH(the_header_has_the_checksum_that_the_bios_requires, 2)
{
    const uint8_t *const rom =
        read_bytes(build_path(_i ? "examples/vortex.gba" : "examples/hello-gba.gba")).data;
    unsigned sum = 0x19;
    for (unsigned i = 0xA0; i <= 0xBD; i++)
        sum += rom[i];
    ck_assert_uint_eq(sum % 256, 0);
    ck_assert_uint_eq(rom[3], 0xEA);
    ck_assert_str_eq((const char *)rom + 0xA0, _i ? "VORTEX" : "HELLO");
    ck_assert_uint_eq(rom[0xB2], 0x96);
}

// Holds the model still, and returns its pose.
static wb_pose assert_hello_shows(struct emulator *emulator, const wb_model *model, unsigned keys,
                                  unsigned style)
{
    emulator_run(emulator, 4, KEY_B | keys);
    struct order order = {WB_DEFAULT_CAMERA, .style = style, .kind = ORDER_MODEL};
    emulator_read(emulator, emulator_symbol(emulator, "pose"), &order.pose, sizeof order.pose);
    uint16_t *const page = new_page(), palette[256] = {WB_RGB(0, 0, 2)};
    wb_load_palette(palette, model, 1);
    draw_order(page, &order, model);
    const struct image screen = emulator_screen(emulator);
    unsigned lit = 0, wrong = 0;
    for (int i = 0; i < PAGE_BYTES; i++) {
        const uint8_t index = ((const uint8_t *)page)[i];
        lit += index != 0;
        wrong += screen.pixels[i] != emulator_color(palette[index]);
    }
    ck_assert_uint_gt(lit, 100);
    ck_assert_uint_eq(wrong, 0);
    return order.pose;
}

TEST(hello_shows_the_sample_turning_as_the_host_draws_it)
{
    const wb_model model = compile_model("\"$SOURCE/sample-assets/models/arrow.obj\"");
    struct emulator *const emulator = scene_open(build_path("examples/hello-gba.gba"));
    const wb_pose first = assert_hello_shows(emulator, &model, 0, 1);
    emulator_run(emulator, 30, KEY_UP);
    const wb_pose later = assert_hello_shows(emulator, &model, KEY_A, 1 | WB_SHOW_HIDDEN);
    ck_assert_int_lt(later.position.z, first.position.z);
    ck_assert_mem_ne(&later.rotation, &first.rotation, sizeof first.rotation);
    emulator_close(emulator);
}
