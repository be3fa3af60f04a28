#include <math.h>
#include <string.h>

#include "base/portable_math.h"
#include "base/text.h"
#include "bench/hud.h"
#include "emulator/orders.h"
#include "font/fonts.h"
#include "roms/gba_text/order.h"

#define INK 200
#define HUD_FONT "\"$SOURCE/tests/bench/hud.json\""

struct typist {
    struct emulator *emulator;
    const cJSON *font;
    bool ink[WB_PAGE_HEIGHT][WB_PAGE_WIDTH]; // What the screen shows.
};

static struct typist *hire_typist(const char *font_arguments)
{
    struct typist *typist = ARENA_NEW(test_arena(), struct typist, 1);
    typist->font = font_json(font_arguments);
    typist->emulator = gba_open_with_asset("gba_text/typist", "font.bin", TYPIST_FONT_OFFSET);
    return typist;
}

// Also checks that all but the ink is left alone, on the page and on both sides of it.
static uint32_t give_order(struct typist *typist, enum typist_action action, wb_text_pose pose,
                           const char *text)
{
    struct typist_order order = {pose, INK, .action = action};
    memcpy(order.text, text, strlen(text));
    carry_out(typist->emulator, &order, sizeof order, &order.action, 20);
    emulator_run(typist->emulator, 1, 0);
    struct image screen = emulator_screen(typist->emulator);
    for (int i = 0; i < WB_PAGE_WIDTH * WB_PAGE_HEIGHT; i++) {
        bool is_ink = screen.pixels[i] == emulator_color(TYPIST_COLOR(INK));
        typist->ink[i / WB_PAGE_WIDTH][i % WB_PAGE_WIDTH] = is_ink;
        if (!is_ink && screen.pixels[i] != emulator_color(TYPIST_COLOR(TYPIST_BACKGROUND(i))))
            ck_abort_msg("pixel %d has been spoiled", i);
    }
    uint8_t margins[2][8 * WB_PAGE_WIDTH];
    emulator_read(typist->emulator, TYPIST_PAGE - sizeof *margins, margins[0], sizeof *margins);
    emulator_read(typist->emulator, TYPIST_PAGE + sizeof typist->ink, margins[1], sizeof *margins);
    ck_assert_ptr_null(memchr(margins, INK, sizeof margins));
    ck_assert_uint_eq(emulator_faults(typist->emulator), 0);
    return order.result;
}

struct placed_glyph {
    const cJSON *glyph;
    int x, y;
};

struct setting {
    LIST(struct placed_glyph) glyphs;
    int width;
};

static struct setting set_text(const cJSON *font, const char *text)
{
    struct setting setting = {0};
    int x = 0, y = 0;
    for (uint32_t code; *text && text_next_character(&text, &code);) {
        const cJSON *glyph = font_glyph(font, code);
        if (glyph)
            LIST_PUSH(test_arena(), &setting.glyphs, (struct placed_glyph){glyph, x, y});
        x = code == '\n' ? 0
                         : x + (int)json_number(glyph ? glyph : font_glyph(font, ' '), "advance");
        y += code == '\n' ? (int)json_number(font, "line_height") : 0;
        setting.width = x > setting.width ? x : setting.width;
    }
    return setting;
}

static void assert_bitmaps_show(struct typist *typist, int32_t left, int32_t top, const char *text)
{
    struct setting setting = set_text(typist->font, text);
    ck_assert_uint_eq(give_order(typist, TYPIST_DRAW, (wb_text_pose){left, top}, text),
                      (uint32_t)setting.width);
    bool expected[WB_PAGE_HEIGHT][WB_PAGE_WIDTH] = {{0}};
    int height = (int)json_number(typist->font, "height");
    for (size_t i = 0; i < setting.glyphs.count; i++) {
        struct placed_glyph placed = setting.glyphs.items[i];
        for (int y = -height; y < 2 * height; y++) {
            for (int x = -height; x < 2 * height; x++) {
                int64_t column = (int64_t)left + placed.x + x, row = (int64_t)top + placed.y + y;
                if (column >= 0 && column < WB_PAGE_WIDTH && row >= 0 && row < WB_PAGE_HEIGHT)
                    expected[row][column] |= glyph_pixel(placed.glyph, x, y);
            }
        }
    }
    ck_assert_msg(memcmp(expected, typist->ink, sizeof expected) == 0, "wrong at %d, %d", left,
                  top);
}

static const char *const fonts[] = {
    SAMPLE_FONT,
    HERSHEY_FOLDER "timesi.jhf --height 19 --only bitmaps",
    HERSHEY_FOLDER "japanese.jhf --height 12 --only bitmaps",
};

TEST_EACH(text_shows_pixel_for_pixel_at_any_place, COUNT_OF(fonts))
{
    static const int32_t places[][2] = {
        {0, 0},
        {9, 40},
        {10, 41},
        {11, 42},
        {-13, -3},
        {-300, 9},
        {201, -9},
        {238, 155},
        {241, 100},
        {50, 161},
        {INT32_MIN, 50},
        {50, INT32_MIN},
        {INT32_MAX, INT32_MAX},
    };
    struct typist *typist = hire_typist(fonts[_i]);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_bitmaps_show(typist, places[i][0], places[i][1],
                            "jump (Wolf)_ \xC3\x80\xE2\x82\xAC 42\n\n"
                            "f[A] long line runs off the right edge of the screen, and far on|\ng");
    emulator_close(typist->emulator);
}

TEST(a_font_of_strokes_alone_still_draws)
{
    struct typist *typist = hire_typist(SAMPLE_FONT " --only strokes");
    typist->font = font_json(SAMPLE_FONT);
    assert_bitmaps_show(typist, -2, 155, "HELLO, MAZE!");
    emulator_close(typist->emulator);
}

static segment_list posed_segments(const cJSON *font, wb_text_pose pose, const char *text)
{
    double cosine = cos(pose.angle * PI / 32768) * pose.scale / 256;
    double sine = sin(pose.angle * PI / 32768) * pose.scale / 256;
    struct setting setting = set_text(font, text);
    segment_list all = {0};
    for (size_t i = 0; i < setting.glyphs.count; i++) {
        segment_list own = glyph_segments(setting.glyphs.items[i].glyph);
        double x = setting.glyphs.items[i].x - pose.pivot_x;
        double y = setting.glyphs.items[i].y - pose.pivot_y;
        for (size_t j = 0; j < own.count; j++) {
            struct segment s = own.items[j];
            LIST_PUSH(test_arena(), &all,
                      (struct segment){pose.x + (x + s.x0) * cosine - (y + s.y0) * sine,
                                       pose.y + (x + s.x0) * sine + (y + s.y0) * cosine,
                                       pose.x + (x + s.x1) * cosine - (y + s.y1) * sine,
                                       pose.y + (x + s.x1) * sine + (y + s.y1) * cosine});
        }
    }
    return all;
}

// True at the page's edge, where the ink may be just off it.
static bool has_ink_near(const struct typist *typist, int x, int y)
{
    if (x == 0 || y == 0 || x == WB_PAGE_WIDTH - 1 || y == WB_PAGE_HEIGHT - 1)
        return true;
    for (int i = 0; i < 9; i++)
        if (typist->ink[y + i / 3 - 1][x + i % 3 - 1])
            return true;
    return false;
}

// These glyphs have only upright and diagonal lines, so at right angles every pixel is determined.
TEST(scaled_and_rotated_text_follows_its_strokes_and_is_clipped)
{
    static const wb_text_pose poses[] = {
        {120, 80, 15, 3, 3 * 256, 0x4000}, {10, 5, 0, 0, 2 * 256, 0},
        {230, 150, 5, 5, 9 * 256, 0x8000}, {120, 80, 15, 8, 700, 5000},
        {0, 160, 10, 3, 3000, 60000},      {120, 80, 12, 3, 65535, 0xC000},
    };
    const char *text = "HALO!\nZ42";
    struct typist *typist = hire_typist(SAMPLE_FONT);
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        give_order(typist, TYPIST_DRAW_POSED, poses[i], text);
        segment_list segments = posed_segments(typist->font, poses[i], text);
        bool is_exact = poses[i].angle % 0x4000 == 0 && poses[i].scale % 256 == 0;
        int ink = 0;
        for (int y = 0; y < WB_PAGE_HEIGHT; y++) {
            for (int x = 0; x < WB_PAGE_WIDTH; x++) {
                double distance = distance_to_segments(&segments, x, y);
                bool is_stray = typist->ink[y][x] && distance > (is_exact ? 0.01 : 1.25);
                bool is_missing = is_exact ? distance < 0.01 && !typist->ink[y][x]
                                           : distance < 0.3 && !has_ink_near(typist, x, y);
                if (is_stray || is_missing)
                    ck_abort_msg("pose %zu is wrong at %d, %d", i, x, y);
                ink += typist->ink[y][x];
            }
        }
        ck_assert_msg(ink > 50, "pose %zu shows nothing", i);
    }
    emulator_close(typist->emulator);
}

TEST(the_reference_hud_takes_at_most_9000_cycles)
{
    struct typist *typist = hire_typist(HUD_FONT);
    size_t glyphs = 0, lines = 0;
    double pixels = 0;
    for (size_t i = 0; i < HUD_LABELS; i++) {
        segment_list all =
            posed_segments(typist->font, (wb_text_pose){.scale = 256}, hud_labels[i].text);
        glyphs += strlen(hud_labels[i].text);
        lines += all.count;
        for (size_t j = 0; j < all.count; j++)
            pixels += 1 + fmax(fabs(all.items[j].x1 - all.items[j].x0),
                               fabs(all.items[j].y1 - all.items[j].y0));
    }
    ck_assert(glyphs == 30 && lines == 132 && pixels == 778);
    for (int32_t shift = 0; shift < 4; shift++) {
        ck_assert_uint_le(give_order(typist, TYPIST_DRAW_HUD, (wb_text_pose){shift}, ""), 9000);
        ck_assert(typist->ink[hud_labels[2].y][hud_labels[2].x + shift]);
    }
    emulator_close(typist->emulator);
}
