#include "wb_font.h"

#define UTF8_TAIL_MASK 0xC0U
#define UTF8_TAIL 0x80U
#define UTF8_TAIL_BITS 6

static uint16_t find_ascii(const wb_font *font, uint8_t code)
{
    uint8_t index = (uint8_t)(code - font->info->first_ascii);
    if (index >= (uint8_t)font->count.ascii_glyphs)
        return WB_FONT_NO_GLYPH;
    uint8_t glyph = font->ascii_glyphs[index];
    return glyph == WB_FONT_NO_ASCII_GLYPH ? WB_FONT_NO_GLYPH : glyph;
}

uint16_t wb_font_find(const wb_font *font, uint32_t code)
{
    if (code < WB_FONT_ASCII_END)
        return find_ascii(font, (uint8_t)code);
    uint32_t block = (code >> WB_FONT_BLOCK_BITS) - font->info->first_block;
    if (block >= font->count.code_blocks)
        return WB_FONT_NO_GLYPH;
    return font->block_glyphs[font->code_blocks[block] * WB_FONT_BLOCK_SIZE +
                              (uint8_t)code % WB_FONT_BLOCK_SIZE];
}

uint16_t wb_font_next(const wb_font *font, const char **text)
{
    uint8_t lead = (uint8_t)*(*text)++;
    if (lead < WB_FONT_ASCII_END)
        return find_ascii(font, lead);
    if (lead < UTF8_TAIL_MASK)
        return WB_FONT_NO_GLYPH;

    uint8_t tails = lead < 0xE0U ? 1 : lead < 0xF0U ? 2 : 3;
    uint32_t code = lead & (0x3FU >> tails);
    for (; tails > 0; tails--) {
        uint8_t tail = (uint8_t)**text;
        if ((tail & UTF8_TAIL_MASK) != UTF8_TAIL)
            return WB_FONT_NO_GLYPH;
        code = code << UTF8_TAIL_BITS | (uint8_t)(tail - UTF8_TAIL);
        ++*text;
    }
    return wb_font_find(font, code);
}

uint8_t wb_font_advance(const wb_font *font, uint16_t glyph)
{
    return glyph == WB_FONT_NO_GLYPH ? font->info->blank_advance : font->advances[glyph];
}

uint32_t wb_font_measure(const wb_font *font, const char *text)
{
    uint32_t longest = 0, width = 0;
    while (*text) {
        if (*text == '\n') {
            text++;
            width = 0;
            continue;
        }
        width += wb_font_advance(font, wb_font_next(font, &text));
        if (width > longest)
            longest = width;
    }
    return longest;
}
