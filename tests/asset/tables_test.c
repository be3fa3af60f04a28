// Fonts and lookup tables whose checksum is right, but whose tables would lead a reader astray.
#include "support/assets.h"
#include "support/test.h"
#include "wb_font.h"
#include "wb_lut.h"

#define FONT_AT(table, offset) TABLE_INDEX(wb_font, table), (offset)
#define FONT_INFO(field) FONT_AT(info, offsetof(wb_font_info, field))
#define LUT_INFO(field) TABLE_INDEX(wb_lut, info), offsetof(wb_lut_info, field)

static const struct {
    const char *command;
    size_t table, offset;
    uint8_t byte;
    const char *message;
} damages[] = {
    {"font a.json", FONT_INFO(glyphs), 9, "its characters"},
    {"font a.json", FONT_INFO(first_ascii), 0, "its characters"},
    {"font a.json", FONT_AT(ascii_glyphs, 0), 1, "its characters"},
    {"font a.json", FONT_AT(code_blocks, 0), 1, "its characters"},
    {"font a.json", FONT_AT(stroke_starts, 3), 1, "its strokes"},
    {"font a.json", FONT_AT(bitmaps, offsetof(wb_font_bitmap, words)), 9, "its bitmaps"},
    {"font a.json", FONT_AT(bitmaps, offsetof(wb_font_bitmap, first_band)), 99, "its bitmaps"},
    {"font a.json --target gbc", FONT_INFO(tile_bits), 4, "its tiles"},
    {"font a.json --target gbc", FONT_INFO(cell_rows), 2, "its tiles"},
    {"font a.json --target gbc", FONT_AT(cell_map, 0), 9, "its tiles"},
    {"font a.json --only tiles", FONT_AT(cell_map, 1), 1, "its tiles"},
    {"lut sin", LUT_INFO(function), 99, "its description"},
    {"lut sin", LUT_INFO(entries) + 1, 0, "its number of entries"},
    {"lut sin", LUT_INFO(width), 32, "its values"},
    {"lut sin --split", LUT_INFO(entries), 1, "its values"},
    {"lut scale", TABLE_INDEX(wb_lut, values), 0, 31, "a size that it does not list"},
};

TEST_EACH(tables_that_disagree_are_refused, COUNT_OF(damages))
{
    write_text("a.json", "{\"glyphs\": {\"L\": \"M0 0V6H4\", \"\\u00e9\": \"M0 0V6\"}}");
    run_ok("wirebake %s -q -o a.bin", damages[_i].command);
    struct asset asset = read_asset("a.bin");
    uint8_t *image = (uint8_t *)asset.image.data;
    image[asset.tables[damages[_i].table].offset + damages[_i].offset] = damages[_i].byte;
    asset_seal(&asset);
    write_bytes("a.bin", image, asset.image.size);
    run_fails(1, damages[_i].message, "wirebake dump a.bin");
}
