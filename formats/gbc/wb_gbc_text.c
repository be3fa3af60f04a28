#include "wb_gbc_text.h"

#define BLOCK_SLOTS 128U // That lie together in VRAM.
#define SHARED_TILES 0x8800U
#define PALETTES 8
#define PALETTE_COLORS 4
#define UTF8_LONGEST 4
#define UTF8_TAIL_MASK 0xC0U
#define UTF8_TAIL 0x80U

// What the inner loops need. SDCC reaches a static variable much faster than a member or a local.
static struct {
    uint8_t callers_bank, fonts_bank, callers_vram_bank;
    const uint8_t *map, *attributes, *ascii_glyphs;
    uint16_t first_slot;
    uint8_t common_attributes, first_ascii;
    uint8_t plain_count; // Of ascii_glyphs, or 0 if the font is not plain.
    const char *string;
    uint16_t address;
    uint8_t room; // Columns from there to the map's edge.
    uint8_t tile;
} active;

static void enter(const wb_font *font)
{
    active.callers_bank = wb_gbc_bank();
    active.fonts_bank = font->bank ? font->bank : active.callers_bank;
    active.callers_vram_bank = WB_VBK;
    wb_gbc_switch_bank(active.fonts_bank);
}

static void leave(void)
{
    wb_gbc_switch_bank(active.callers_bank);
    WB_VBK = active.callers_vram_bank;
}

// The blocks of slots are in VRAM banks 0, 1, 1 and 0.
static uint8_t vram_bank_of(uint16_t slot)
{
    return (uint8_t)(((uint8_t)slot >> 7) ^ (uint8_t)(slot >> 8));
}

static bool load(wb_text *text, uint8_t first_palette)
{
    const wb_font *font = text->font;
    const wb_font_info *info = font->info;
    if (info->tile_bits != 2 || text->first_slot > WB_TEXT_SLOTS ||
        info->tiles > WB_TEXT_SLOTS - text->first_slot || first_palette + info->palettes > PALETTES)
        return false;
    text->end_slot += info->tiles;
    text->cell_columns = info->cell_columns;
    text->cell_rows = info->cell_rows;

    const uint8_t *tile = font->cell_tiles;
    for (uint16_t slot = text->first_slot; slot != text->end_slot; slot++) {
        uint16_t block = slot < WB_TEXT_OWN_SLOTS ? WB_VRAM_HIGH_TILES : SHARED_TILES;
        WB_VBK = vram_bank_of(slot);
        wb_gbc_copy_to_vram(block + slot % BLOCK_SLOTS * WB_GBC_TILE_BYTES, tile,
                            WB_GBC_TILE_BYTES);
        tile += WB_GBC_TILE_BYTES;
    }
    for (uint8_t i = 0; i < info->palettes; i++)
        wb_gbc_set_background_palette(first_palette + i, font->cell_palette + i * PALETTE_COLORS);
    return true;
}

bool wb_text_load(wb_text *text, const wb_font *font, uint16_t first_slot, uint8_t first_palette)
{
    text->font = font;
    text->first_slot = text->end_slot = first_slot;
    text->map = WB_VRAM_MAP;
    text->attributes = first_palette;
    text->cell_columns = text->cell_rows = 0;
    enter(font);
    bool is_loaded = load(text, first_palette);
    leave();
    return is_loaded;
}

// Writes the map at active.address, and moves that on.
static void put_tile(uint8_t attributes, uint16_t slot)
{
    uint8_t tile = (uint8_t)slot;
    if (tile >= BLOCK_SLOTS)
        attributes ^= WB_ATTRIBUTE_VRAM_BANK;
    active.tile = tile % BLOCK_SLOTS;
    if ((uint8_t)(slot >> 8)) {
        active.tile += BLOCK_SLOTS;
        attributes ^= WB_ATTRIBUTE_VRAM_BANK;
    }
    WB_VBK = 1;
    wb_gbc_write_vram(attributes, active.address);
    WB_VBK = 0;
    wb_gbc_write_vram(active.tile, active.address);
    active.address++;
}

static void put_entry(uint16_t entry)
{
    uint8_t own = active.attributes ? active.attributes[entry] : 0;
    uint16_t slot = active.first_slot + active.map[entry];
    if (own & WB_FONT_GBC_BANK)
        slot += UINT8_MAX + 1;
    put_tile(active.common_attributes + (own & (uint8_t)~WB_FONT_GBC_BANK), slot);
}

// At active.address. Glyphs past the last have the blank cell, or the picture.
static void put_cell(const wb_text *text, uint16_t glyph, uint8_t row)
{
    const uint16_t glyphs = text->font->info->glyphs, start = active.address;
    const uint8_t width = text->cell_columns;
    const uint8_t columns = width < active.room ? width : active.room;
    uint16_t entry = (glyph < glyphs ? glyph : glyphs) * (width * text->cell_rows);
    for (uint8_t rows = text->cell_rows; rows && row < WB_GBC_MAP_SIDE; rows--, row++) {
        for (uint8_t i = 0; i != columns; i++)
            put_entry(entry + i);
        entry += width;
        active.address += WB_GBC_MAP_SIDE - columns;
    }
    active.address = start + columns;
    active.room -= columns;
}

static void activate(const wb_text *text)
{
    const wb_font *font = text->font;
    enter(font);
    active.map = font->cell_map;
    active.attributes = font->cell_attributes;
    active.first_slot = text->first_slot;
    active.common_attributes = text->attributes;
    active.ascii_glyphs = font->ascii_glyphs;
    active.first_ascii = font->info->first_ascii;
    active.plain_count = 0;
    if (text->cell_columns == 1 && text->cell_rows == 1 && !active.attributes)
        active.plain_count = (uint8_t)font->count.ascii_glyphs;
}

static void move_to(const wb_text *text, uint8_t column, uint8_t row)
{
    active.address = text->map + row * WB_GBC_MAP_SIDE + column;
    active.room = column < WB_GBC_MAP_SIDE ? WB_GBC_MAP_SIDE - column : 0;
}

// The usual case, at a fraction of the cost: ASCII, in single tiles of one palette.
static void print_plain_characters(void)
{
    for (; active.room; active.room--, active.string++) {
        uint8_t index = (uint8_t)*active.string - active.first_ascii;
        if (index >= active.plain_count)
            return;
        wb_gbc_switch_bank(active.fonts_bank);
        uint8_t glyph = active.ascii_glyphs[index];
        if (glyph == WB_FONT_NO_ASCII_GLYPH)
            break;
        put_tile(active.common_attributes, active.first_slot + active.map[glyph]);
        wb_gbc_switch_bank(active.callers_bank);
    }
    wb_gbc_switch_bank(active.callers_bank);
}

static const char *skip_character(const char *string)
{
    if ((uint8_t)*string++ >= UTF8_TAIL_MASK)
        for (uint8_t tails = UTF8_LONGEST - 1;
             tails && ((uint8_t)*string & UTF8_TAIL_MASK) == UTF8_TAIL; tails--)
            string++;
    return string;
}

// The string and the font may be in different banks, so the character is carried over in RAM.
static void print_any_character(const wb_text *text, uint8_t row)
{
    char copy[UTF8_LONGEST + 1], *to = copy;
    for (const char *end = skip_character(active.string); active.string != end;)
        *to++ = *active.string++;
    *to = '\0';
    if (active.room == 0)
        return;
    const char *character = copy;
    wb_gbc_switch_bank(active.fonts_bank);
    put_cell(text, wb_font_next(text->font, &character), row);
    wb_gbc_switch_bank(active.callers_bank);
}

void wb_text_print(const wb_text *text, uint8_t column, uint8_t row, const char *string)
{
    activate(text);
    wb_gbc_switch_bank(active.callers_bank);
    active.string = string;
    for (; row < WB_GBC_MAP_SIDE; row += text->cell_rows) {
        move_to(text, column, row);
        for (print_plain_characters(); *active.string && *active.string != '\n';
             print_plain_characters())
            print_any_character(text, row);
        if (*active.string++ == '\0')
            break;
    }
    leave();
}

uint16_t wb_text_measure(const wb_text *text, const char *string)
{
    uint16_t longest = 0, columns = 0;
    for (; *string; string = skip_character(string)) {
        columns = *string == '\n' ? 0 : columns + text->cell_columns;
        longest = columns > longest ? columns : longest;
    }
    return longest;
}

void wb_text_show_picture(const wb_text *picture, uint8_t column, uint8_t row)
{
    activate(picture);
    move_to(picture, column, row);
    put_cell(picture, WB_FONT_NO_GLYPH, row);
    leave();
}
