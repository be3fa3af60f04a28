#include "dump/font_dump.h"

#include <string.h>

#include "base/color.h"
#include "base/text.h"

// The character of each glyph.
static const uint32_t *font_codes(const wb_font *font, struct arena *arena)
{
    uint32_t *codes = ARENA_NEW(arena, uint32_t, font->info->glyphs);
    for (uint32_t code = 0, found = 0; found < font->info->glyphs; code++)
        if (wb_font_find(font, code) != WB_FONT_NO_GLYPH)
            codes[found++] = code;
    return codes;
}

bool font_bitmap_pixel(const wb_font *font, uint16_t glyph, int x, int y)
{
    const wb_font_bitmap *bitmap = &font->bitmaps[glyph];
    unsigned column = (unsigned)(x - bitmap->left);
    unsigned row = (unsigned)(y - bitmap->first_band * WB_FONT_BAND_ROWS);
    unsigned word = column / WB_FONT_WORD_COLUMNS, band = row / WB_FONT_BAND_ROWS;
    if (word >= bitmap->words || band >= bitmap->bands)
        return false;
    unsigned bit = column % WB_FONT_WORD_COLUMNS * WB_FONT_BAND_ROWS + row % WB_FONT_BAND_ROWS;
    return font->bitmap_columns[bitmap->start + band * bitmap->words + word] >> bit & 1;
}

static void summarize_strokes(const wb_font *font, struct summary *summary)
{
    unsigned strokes = 0, lines = 0;
    for (unsigned glyph = 0; glyph < font->info->glyphs; glyph++) {
        bool is_down = false;
        for (unsigned i = font->stroke_starts[glyph]; i < font->stroke_starts[glyph + 1]; i++) {
            bool draws = font->stroke_points[i].x != WB_FONT_PEN_UP;
            strokes += draws && !is_down;
            lines += draws && is_down;
            is_down = draws;
        }
    }
    summary_add(summary, "strokes", "%u, of %u lines in all", strokes, lines);
}

static void summarize(const struct asset *asset, struct summary *summary)
{
    wb_font font = font_open(asset);
    const wb_font_info *info = font.info;
    if (info->glyphs > 0) {
        summary_add_headline(summary, "glyphs", "%u", info->glyphs);
        summary_add_headline(summary, "height", "%u px", info->height);
        summary_add(summary, "line height", "%u px", info->line_height);
    }
    if (font.stroke_starts)
        summarize_strokes(&font, summary);
    if (font.bitmaps)
        summary_add(summary, "bitmaps", "%u words", font.count.bitmap_columns);
    if (font.cell_map) {
        summary_add(summary, info->glyphs ? "cell" : "picture", "%u x %u tiles", info->cell_columns,
                    info->cell_rows);
        summary_add_headline(summary, "tiles", "%u", info->tiles);
        summary_add(summary, "palettes", "%u of %u colours", info->palettes, 1U << info->tile_bits);
    }
    if (asset_note(asset, FONT_NOTE_CREDIT))
        summary_add(summary, "credit", "carried into every output");
}

static void add_strokes(const wb_font *font, uint16_t glyph, cJSON *strokes)
{
    cJSON *stroke = nullptr;
    for (unsigned i = font->stroke_starts[glyph]; i < font->stroke_starts[glyph + 1]; i++) {
        wb_font_point point = font->stroke_points[i];
        if (point.x == WB_FONT_PEN_UP) {
            stroke = nullptr;
            continue;
        }
        if (!stroke)
            cJSON_AddItemToArray(strokes, stroke = cJSON_CreateArray());
        cJSON_AddItemToArray(stroke, cJSON_CreateIntArray((int[]){point.x, point.y}, 2));
    }
}

// Rows of '#' and '.', from the bitmap's own top left corner.
static void add_bitmap(const wb_font *font, uint16_t glyph, cJSON *object)
{
    const wb_font_bitmap *bitmap = &font->bitmaps[glyph];
    int top = bitmap->first_band * WB_FONT_BAND_ROWS;
    cJSON_AddNumberToObject(object, "left", bitmap->left);
    cJSON_AddNumberToObject(object, "top", top);
    cJSON *rows = cJSON_AddArrayToObject(object, "rows");
    for (int y = top; y < top + bitmap->bands * WB_FONT_BAND_ROWS; y++) {
        char row[UINT8_MAX * WB_FONT_WORD_COLUMNS + 1] = "";
        for (int x = 0; x < bitmap->words * WB_FONT_WORD_COLUMNS; x++)
            row[x] = font_bitmap_pixel(font, glyph, bitmap->left + x, y) ? '#' : '.';
        cJSON_AddItemToArray(rows, cJSON_CreateString(row));
    }
}

static void add_cells(const wb_font *font, cJSON *object, struct arena *arena)
{
    const wb_font_info *info = font->info;
    cJSON_AddItemToObject(object, "cell",
                          cJSON_CreateIntArray((int[]){info->cell_columns, info->cell_rows}, 2));
    cJSON_AddNumberToObject(object, "tiles", info->tiles);
    cJSON *palette = cJSON_AddArrayToObject(object, "palette");
    for (uint32_t i = 0; i < font->count.cell_palette; i++) {
        const uint32_t color = color_from_bgr555(font->cell_palette[i]);
        cJSON_AddItemToArray(palette, cJSON_CreateString(color_text(color, arena)));
    }
}

static bool add_json(const struct asset *asset, const struct dump_request *, cJSON *object,
                     struct job *job)
{
    wb_font font = font_open(asset);
    const uint32_t *codes = font_codes(&font, &job->arena);
    cJSON_AddNumberToObject(object, "height", font.info->height);
    cJSON_AddNumberToObject(object, "line_height", font.info->line_height);
    if (font.stroke_starts)
        cJSON_AddNumberToObject(object, "cap_height", font.info->height - 1);
    cJSON *credit = cJSON_AddArrayToObject(object, "credit");
    for (size_t i = 0; i < asset->notes.count; i++) {
        const struct note *note = &asset->notes.items[i];
        if (strcmp(note->key, FONT_NOTE_CREDIT) == 0)
            cJSON_AddItemToArray(credit,
                                 cJSON_CreateString(text_printable(&job->arena, note->value)));
    }
    if (font.cell_map)
        add_cells(&font, object, &job->arena);

    cJSON *glyphs = cJSON_AddArrayToObject(object, "glyphs");
    for (uint16_t glyph = 0; glyph < font.info->glyphs; glyph++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToArray(glyphs, item);
        cJSON_AddNumberToObject(item, "code", codes[glyph]);
        cJSON_AddNumberToObject(item, "advance", font.advances[glyph]);
        cJSON *strokes = cJSON_AddArrayToObject(item, "strokes");
        if (font.stroke_starts)
            add_strokes(&font, glyph, strokes);
        if (font.bitmaps)
            add_bitmap(&font, glyph, cJSON_AddObjectToObject(item, "bitmap"));
    }
    return true;
}

const struct dump_kind font_dump = {summarize, add_json, font_preview};
