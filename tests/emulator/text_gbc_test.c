#include <string.h>

#include "emulator/orders.h"
#include "font/fonts.h"
#include "roms/gbc_text/order.h"
#include "support/gbc_probe.h"

#define WIDTH 160
#define HEIGHT 144
#define DRAWING_MODE 3
#define WHITE 0xFFFFFFU

struct typist {
    struct emulator *emulator;
    struct gbc_probe *probe;
};

// Its own bank holds a string.
static struct typist hire_typist(const char *first_asset, const char *second_asset)
{
    run_ok("cd \"$BUILD\"/tests/roms/gbc_text && cp typist.gbc typist.noi \"$OLDPWD\"");
    run_ok("wirebake font -q --target gbc %s -o 2.bin", first_asset);
    run_ok("wirebake font -q --target gbc %s -o 3.bin", second_asset);
    run_ok("printf 'FAR AWAY' > 1.bin && echo > 7.bin && for bank in 1 2 3 7; do "
           "dd if=$bank.bin of=typist.gbc bs=16384 seek=$bank conv=sync 2>&1; done");
    struct typist typist = {emulator_open("typist.gbc")};
    typist.probe = gbc_probe_attach(typist.emulator, "mark");
    emulator_run(typist.emulator, 15, 0);
    return typist;
}

static unsigned give_order(struct typist typist, struct typist_order order)
{
    carry_out(typist.emulator, &order, sizeof order, &order.action, 60);
    emulator_run(typist.emulator, 2, 0);
    ck_assert(order.banks_kept);
    ck_assert_uint_eq(typist.probe->vram_writes_by_mode[DRAWING_MODE], 0);
    return order.result;
}

static bool load(struct typist typist, uint8_t asset, uint16_t slot, uint8_t palette)
{
    return give_order(typist, (struct typist_order){slot, .asset = asset, .palette = palette,
                                                    .action = TYPIST_LOAD});
}

static unsigned print(struct typist typist, uint8_t asset, uint8_t column, uint8_t row,
                      const char *text)
{
    struct typist_order order = {
        .asset = asset, .column = column, .row = row, .action = TYPIST_PRINT};
    memcpy(order.text, text, strlen(text));
    return give_order(typist, order);
}

static void assert_screen(struct typist typist, const uint32_t *expected)
{
    struct image screen = emulator_screen(typist.emulator);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (screen.pixels[i] != expected[i])
            ck_abort_msg("pixel %d, %d is %06x, not %06x", i % WIDTH, i / WIDTH, screen.pixels[i],
                         expected[i]);
}

static void paste(uint32_t *screen, int left, int top, const struct test_picture *picture,
                  struct box part)
{
    for (int y = (int)part.top; y < part.bottom && top < HEIGHT; y++, top++)
        for (int x = (int)part.left, column = left; x < part.right && column < WIDTH; x++, column++)
            screen[top * WIDTH + column] = picture->colors[picture->pixels[y * picture->width + x]];
}

// For capitals five pixels wide, which sit one pixel into their tiles.
static void letter(uint32_t *screen, const cJSON *font, int column, int row, const char *text)
{
    for (int x = 0; x < 8 * (int)strlen(text); x++) {
        const cJSON *glyph = font_glyph(font, (uint32_t)text[x / 8]);
        for (int y = 0; y < 8; y++)
            screen[(8 * row + y) * WIDTH + 8 * column + x] =
                glyph_pixel(glyph, x % 8 - 1, y) ? WHITE : 0;
    }
}

// 359 different tiles and a font pass through all four blocks of slots.
TEST_EACH(text_shows_over_a_full_screen_picture, 2)
{
    struct test_picture picture = picture_new(WIDTH, HEIGHT, 28);
    picture_scribble(&picture, 5);
    for (int i = 0; i < 64; i++)
        picture.pixels[i / 8 * WIDTH + 8 + i % 8] = picture.pixels[(7 - i / 8) * WIDTH + 7 - i % 8];
    picture_save(&picture, "a.png", true);
    struct typist typist = hire_typist("a.png", SAMPLE_FONT);
    ck_assert(load(typist, 0, _i ? 153 : 0, _i ? 1 : 0));
    ck_assert(load(typist, 1, _i ? 50 : 359, _i ? 0 : 7));
    give_order(typist, (struct typist_order){.action = TYPIST_SHOW});
    uint32_t *expected = ARENA_NEW(test_arena(), uint32_t, WIDTH *HEIGHT);
    paste(expected, 0, 0, &picture, (struct box){0, 0, WIDTH, HEIGHT});
    assert_screen(typist, expected);

    const cJSON *font = font_json(SAMPLE_FONT);
    ck_assert_uint_eq(print(typist, 1, 3, 2, "SCORE\nX\xE2\x82\xAC 1234\n"), 7);
    letter(expected, font, 3, 2, "SCORE");
    letter(expected, font, 3, 3, "X  1234");
    print(typist, 1, 18, 5, "CLIPPED AT THE EDGE OF THE MAP");
    letter(expected, font, 18, 5, "CL");
    print(typist, 1, 0, 31, "LAST\nROW\nAND\nPAST");
    give_order(typist,
               (struct typist_order){.asset = 1, .row = 9, .action = TYPIST_PRINT_FROM_BANK});
    letter(expected, font, 0, 9, "FAR AWAY");
    assert_screen(typist, expected);
    ck_assert_uint_gt(gbc_probe_vram_writes(typist.probe), 450 * 16);
    emulator_close(typist.emulator);
}

TEST(glyphs_of_several_tiles_and_palettes_show_whole)
{
    struct test_picture sheet = picture_new(48, 24, 8), backdrop = picture_new(320, 320, 4);
    picture_scribble(&sheet, 6);
    picture_save(&sheet, "sheet.png", true);
    picture_save(&backdrop, "backdrop.png", true);
    struct typist typist =
        hire_typist("backdrop.png", "sheet.png --cell 16x24 --layout 'A\xC3\xA9Z'");
    ck_assert(load(typist, 0, 511, 0));
    ck_assert(!load(typist, 1, 500, 1) && !load(typist, 1, 0, 7) && load(typist, 1, 120, 6));
    give_order(typist, (struct typist_order){.action = TYPIST_SHOW});
    ck_assert_uint_eq(print(typist, 1, 1, 1, "Z\xC3\xA9\nA"), 4);
    print(typist, 1, 31, 10, "A");

    uint32_t *expected = ARENA_NEW(test_arena(), uint32_t, WIDTH *HEIGHT);
    paste(expected, 0, 0, &backdrop, (struct box){0, 0, WIDTH, HEIGHT});
    paste(expected, 8, 8, &sheet, (struct box){32, 0, 48, 24});
    paste(expected, 24, 8, &sheet, (struct box){16, 0, 32, 24});
    paste(expected, 8, 32, &sheet, (struct box){0, 0, 16, 24});
    assert_screen(typist, expected);
    emulator_close(typist.emulator);
}

TEST(a_line_of_twenty_characters_takes_under_a_quarter_of_a_frame)
{
    struct typist typist = hire_typist(SAMPLE_FONT, SAMPLE_FONT);
    ck_assert(load(typist, 0, 0, 0));
    print(typist, 0, 0, 0, "SCORE 001200 WAVE 07");
    ck_assert_uint_eq(typist.probe->spans[1].count, 1);
    ck_assert_uint_lt(typist.probe->spans[1].worst, GBC_FRAME_MCYCLES / 4);
    emulator_close(typist.emulator);
}
