// A specimen sheet: every glyph and some words, or the user's text, in each form that the font has.
#include "base/color.h"
#include "base/text.h"
#include "dump/font_dump.h"

#define SHEET_WIDTH 1100 // Roughly, once enlarged.
#define GLYPHS_ACROSS 32
#define GREATEST_ZOOM 6
#define AREA_LIMIT (4096 * 4096) // Text past this is left off.
#define PADDING 3
#define MARGIN 12
#define LABEL_ZOOM 2
#define LABEL_ROOM (2 * LABEL_HEIGHT * LABEL_ZOOM)
#define LINE_END (-1)

static const char sample_text[] = "SCORE 0123456789  HI 50,000\n"
                                  "SPHINX OF BLACK QUARTZ, JUDGE MY VOW!\n"
                                  "Pack my box with five dozen liquor jugs.\n";

typedef LIST(int32_t) glyph_list; // Glyph numbers and LINE_ENDs.

struct form {
    const char *name;
    void (*draw)(const wb_font *font, uint16_t glyph, struct image *image, int x, int y);
    int cell_width; // 0 to use the advances.
    int line_height, top, overhang;
};

static void draw_strokes(const wb_font *font, uint16_t glyph, struct image *image, int x, int y)
{
    if (glyph == WB_FONT_NO_GLYPH)
        return;
    const wb_font_point *from = nullptr;
    for (unsigned i = font->stroke_starts[glyph]; i < font->stroke_starts[glyph + 1]; i++) {
        const wb_font_point *to = &font->stroke_points[i];
        from = from ? from : to;
        if (to->x != WB_FONT_PEN_UP)
            image_line(image, x + from->x, y + from->y, x + to->x, y + to->y, PREVIEW_INK);
        from = to->x == WB_FONT_PEN_UP ? nullptr : to;
    }
}

static void draw_bitmap(const wb_font *font, uint16_t glyph, struct image *image, int x, int y)
{
    if (glyph == WB_FONT_NO_GLYPH)
        return;
    const wb_font_bitmap *bitmap = &font->bitmaps[glyph];
    int left = (int)bitmap->left, top = bitmap->first_band * WB_FONT_BAND_ROWS;
    for (int row = top; row < top + bitmap->bands * WB_FONT_BAND_ROWS; row++)
        for (int column = left; column < left + bitmap->words * WB_FONT_WORD_COLUMNS; column++)
            if (font_bitmap_pixel(font, glyph, column, row))
                image_plot(image, x + column, y + row, PREVIEW_INK);
}

static unsigned gba_color(const wb_font *font, size_t entry, unsigned x, unsigned y)
{
    unsigned value = ((const uint16_t *)font->cell_map)[entry], bits = font->info->tile_bits;
    x ^= value & WB_FONT_GBA_FLIP_X ? TILE_SIDE - 1 : 0;
    y ^= value & WB_FONT_GBA_FLIP_Y ? TILE_SIDE - 1 : 0;
    return tile_pixel(&font->cell_tiles[(value & WB_FONT_GBA_TILE) * TILE_SIDE * bits], bits, x, y);
}

static unsigned gbc_color(const wb_font *font, size_t entry, unsigned x, unsigned y)
{
    unsigned attributes = font->cell_attributes ? font->cell_attributes[entry] : 0;
    unsigned tile = ((const uint8_t *)font->cell_map)[entry];
    tile += attributes & WB_FONT_GBC_BANK ? 256 : 0;
    x ^= attributes & WB_FONT_GBC_FLIP_X ? TILE_SIDE - 1 : 0;
    y ^= attributes & WB_FONT_GBC_FLIP_Y ? TILE_SIDE - 1 : 0;
    return (attributes & WB_FONT_GBC_PALETTE) << 2 |
           tile_pixel(&font->cell_tiles[tile * TILE_SIDE * 2], 2, x, y);
}

static void draw_cell(const wb_font *font, uint16_t glyph, struct image *image, int x, int y)
{
    const wb_font_info *info = font->info;
    size_t cell = glyph == WB_FONT_NO_GLYPH ? info->glyphs : glyph;
    for (unsigned row = 0; row < info->cell_rows * TILE_SIDE; row++) {
        for (unsigned column = 0; column < info->cell_columns * TILE_SIDE; column++) {
            size_t entry = (cell * info->cell_rows + row / TILE_SIDE) * info->cell_columns +
                           column / TILE_SIDE;
            unsigned color = (info->tile_bits == 2 ? gbc_color : gba_color)(
                font, entry, column % TILE_SIDE, row % TILE_SIDE);
            image_plot(image, x + (int)column, y + (int)row,
                       color_from_bgr555(font->cell_palette[color]));
        }
    }
}

// False when the font lacks a character, which is then `missing`.
static bool add_text(const wb_font *font, const char *text, glyph_list *glyphs, uint32_t *missing,
                     struct arena *arena)
{
    bool is_whole = true;
    for (uint32_t code; text_next_character(&text, &code);) {
        uint16_t glyph = wb_font_find(font, code);
        LIST_PUSH(arena, glyphs, code == '\n' ? LINE_END : glyph);
        if (is_whole && glyph == WB_FONT_NO_GLYPH && code > ' ') {
            is_whole = false;
            *missing = code;
        }
    }
    return is_whole;
}

static glyph_list choose_glyphs(const struct asset *asset, const wb_font *font, const char *text,
                                struct job *job)
{
    glyph_list glyphs = {0};
    uint32_t missing = 0;
    if (font->info->glyphs == 0) {
        LIST_PUSH(&job->arena, &glyphs, WB_FONT_NO_GLYPH);
    } else if (text) {
        if (!add_text(font, text, &glyphs, &missing, &job->arena))
            job_warn(job, asset->source, 0, "the font has no glyph for %s, so it is left blank",
                     character_name(missing, &job->arena));
    } else {
        if (!add_text(font, sample_text, &glyphs, &missing, &job->arena))
            glyphs.count = 0;
        for (int32_t glyph = 0; glyph < font->info->glyphs; glyph++) {
            if (glyph > 0 && glyph % GLYPHS_ACROSS == 0)
                LIST_PUSH(&job->arena, &glyphs, LINE_END);
            LIST_PUSH(&job->arena, &glyphs, glyph);
        }
    }
    return glyphs;
}

// With no pixels in the panel, only finds its size. False if some glyphs had no room.
static bool set_type(const wb_font *font, const struct form *form, const glyph_list *glyphs,
                     struct image *panel)
{
    int x = form->overhang, y = 0, width = x, height = form->line_height + 2 * form->top;
    size_t i = 0;
    for (; i < glyphs->count && (int64_t)width * (y + height) < AREA_LIMIT; i++) {
        if (glyphs->items[i] == LINE_END) {
            x = form->overhang;
            y += form->line_height;
            continue;
        }
        uint16_t glyph = (uint16_t)glyphs->items[i];
        if (panel->pixels)
            form->draw(font, glyph, panel, x, y + form->top);
        x += form->cell_width ? form->cell_width : wb_font_advance(font, glyph);
        width = x > width ? x : width;
    }
    panel->width = width + form->overhang + (width == 0);
    panel->height = y + height;
    return i == glyphs->count;
}

static size_t list_forms(const wb_font *font, struct form *forms)
{
    const wb_font_info *info = font->info;
    int room = PADDING + info->height / 3;
    size_t count = 0;
    if (font->bitmaps)
        forms[count++] = (struct form){"bitmaps", draw_bitmap, 0, info->line_height, room, room};
    if (font->cell_map)
        forms[count++] = (struct form){"tiles", draw_cell, info->cell_columns * TILE_SIDE,
                                       info->cell_rows * TILE_SIDE};
    if (font->stroke_starts)
        forms[count++] = (struct form){"strokes", draw_strokes, 0, info->line_height, room, room};
    return count;
}

bool font_preview(const struct asset *asset, const struct dump_request *request,
                  struct image *image, struct job *job)
{
    wb_font font = font_open(asset);
    glyph_list glyphs = choose_glyphs(asset, &font, request->text, job);
    struct form forms[3];
    struct image panels[COUNT_OF(forms)] = {{0}};
    size_t count = list_forms(&font, forms);
    int width = 1, height = 0;
    for (size_t i = 0; i < count; i++) {
        if (!set_type(&font, &forms[i], &glyphs, &panels[i]))
            job_warn(job, asset->source, 0,
                     "not all of the %s fit in a preview; choose some with --text", forms[i].name);
        panels[i] = image_new(&job->arena, panels[i].width, panels[i].height, PREVIEW_PANEL);
        set_type(&font, &forms[i], &glyphs, &panels[i]);
        width = panels[i].width > width ? panels[i].width : width;
        height += panels[i].height;
    }

    int zoom = GREATEST_ZOOM;
    while (zoom > 1 && (width * zoom > SHEET_WIDTH || height * zoom > 2 * SHEET_WIDTH))
        zoom--;
    *image =
        image_new(&job->arena, width * zoom + 2 * MARGIN,
                  height * zoom + (int)count * (LABEL_ROOM + MARGIN) + MARGIN, PREVIEW_BACKGROUND);
    int y = MARGIN;
    for (size_t i = 0; i < count; i++) {
        image_label(image, MARGIN, y, LABEL_ZOOM, PREVIEW_LABEL, forms[i].name);
        image_paste(image, MARGIN, y + LABEL_ROOM, &panels[i], zoom);
        y += LABEL_ROOM + panels[i].height * zoom + MARGIN;
    }
    return true;
}
