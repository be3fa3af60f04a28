#include "asset/font_kind.h"

#include "asset/kinds.h"

DEFINE_RECORD(wb_font_info, WB_FONT_INFO_FIELDS);
DEFINE_RECORD(wb_font_point, WB_FONT_POINT_FIELDS);
DEFINE_RECORD(wb_font_bitmap, WB_FONT_BITMAP_FIELDS);
DEFINE_RECORD(wb_font_small_bitmap, WB_FONT_SMALL_BITMAP_FIELDS);
DEFINE_TABLES(font_tables, WB_FONT_TABLES);

wb_font font_open(const struct asset *asset)
{
    wb_font font;
    WB_OPEN(&font, WB_KIND_FONT, asset->image.data);
    return font;
}

// Every glyph belongs to one character, in order.
static bool lookup_is_sound(const wb_font *font)
{
    const wb_font_info *info = font->info;
    if (info->glyphs > WB_FONT_MAX_GLYPHS || font->count.advances != info->glyphs ||
        info->first_ascii + font->count.ascii_glyphs > WB_FONT_ASCII_END ||
        (font->ascii_glyphs && info->first_ascii < ' ') ||
        info->first_block + font->count.code_blocks > UNICODE_END / WB_FONT_BLOCK_SIZE)
        return false;
    for (uint32_t i = 0; i < font->count.code_blocks; i++)
        if (font->code_blocks[i] >= font->count.block_glyphs / WB_FONT_BLOCK_SIZE)
            return false;

    uint32_t end = (info->first_block + font->count.code_blocks) * WB_FONT_BLOCK_SIZE, found = 0;
    for (uint32_t code = 0; code < end || code < WB_FONT_ASCII_END; code++) {
        uint16_t glyph = wb_font_find(font, code);
        if (glyph != WB_FONT_NO_GLYPH && glyph != found++)
            return false;
    }
    return found == info->glyphs;
}

static bool strokes_are_sound(const wb_font *font)
{
    if (font->count.stroke_starts == 0)
        return true;
    if (font->count.stroke_starts != font->info->glyphs + 1U)
        return false;
    for (uint32_t i = 0; i < font->info->glyphs; i++)
        if (font->stroke_starts[i] > font->stroke_starts[i + 1])
            return false;
    return font->stroke_starts[font->info->glyphs] == font->count.stroke_points;
}

static bool bitmaps_are_sound(const wb_font *font)
{
    uint32_t end = 0;
    for (uint32_t i = 0; i < font->count.bitmaps; i++) {
        const wb_font_bitmap *bitmap = &font->bitmaps[i];
        if (bitmap->start != end || (bitmap->words == 0) != (bitmap->bands == 0) ||
            bitmap->words * WB_FONT_WORD_COLUMNS > UINT8_MAX + 1 ||
            bitmap->first_band * WB_FONT_BAND_ROWS < INT8_MIN ||
            (bitmap->first_band + bitmap->bands) * WB_FONT_BAND_ROWS > INT8_MAX + 1)
            return false;
        end += (uint32_t)bitmap->words * bitmap->bands;
    }
    return end == font->count.bitmap_columns &&
           font->count.small_bitmaps <= WB_FONT_ASCII_END - ' ' &&
           (font->count.bitmaps == 0 || font->count.bitmaps == font->info->glyphs);
}

static bool entry_is_sound(const wb_font *font, uint32_t index)
{
    const wb_font_info *info = font->info;
    if (info->tile_bits != 2)
        return (((const uint16_t *)font->cell_map)[index] & WB_FONT_GBA_TILE) < info->tiles;
    unsigned attributes = font->cell_attributes ? font->cell_attributes[index] : 0;
    unsigned tile = ((const uint8_t *)font->cell_map)[index];
    return tile + (attributes & WB_FONT_GBC_BANK ? 256 : 0) < info->tiles &&
           (attributes & WB_FONT_GBC_PALETTE) < info->palettes;
}

static bool cells_are_sound(const wb_font *font, const struct asset *asset)
{
    const wb_font_info *info = font->info;
    if (info->tile_bits == 0)
        return font->count.cell_map == 0 && info->tiles == 0 && info->palettes == 0 &&
               info->glyphs > 0 && (font->stroke_starts || font->bitmaps);

    bool is_gba = asset->target == TARGET_GBA;
    uint32_t entries = (info->glyphs + 1U) * info->cell_columns * info->cell_rows;
    if (is_gba ? info->tile_bits != 4 && info->tile_bits != 8 : info->tile_bits != 2)
        return false;
    if (entries == 0 || font->count.cell_map != entries ||
        asset->tables[TABLE_INDEX(wb_font, cell_map)].type->size != (is_gba ? 2 : 1) ||
        (font->cell_attributes && font->count.cell_attributes != entries) ||
        font->count.cell_tiles != info->tiles * info->tile_bits * (TILE_PIXELS / 8U) ||
        info->palettes == 0 ||
        font->count.cell_palette != (uint32_t)info->palettes << info->tile_bits)
        return false;
    for (uint32_t i = 0; i < entries; i++)
        if (!entry_is_sound(font, i))
            return false;
    return true;
}

static const char *find_fault(const struct asset *asset)
{
    const wb_font font = font_open(asset);
    return !lookup_is_sound(&font)          ? "the tables of its characters disagree"
           : !strokes_are_sound(&font)      ? "the tables of its strokes disagree"
           : !bitmaps_are_sound(&font)      ? "the tables of its bitmaps disagree"
           : !cells_are_sound(&font, asset) ? "the tables of its tiles disagree"
                                            : nullptr;
}

const struct asset_kind font_kind = {"font", WB_KIND_FONT, font_tables, COUNT_OF(font_tables),
                                     find_fault};
