// What a test asks of the GBA's typist ROM, which draws with a font that the test appends to it.
#ifndef GBA_TEXT_ORDER_H
#define GBA_TEXT_ORDER_H

#include "gba/wb_gba_text.h"

#define TYPIST_FONT_OFFSET 0x10000U // In the ROM.
#define TYPIST_PAGE 0x0600A000U     // The one that it draws on, and shows.

enum typist_action { TYPIST_IDLE, TYPIST_DRAW, TYPIST_DRAW_POSED, TYPIST_DRAW_HUD };

struct typist_order {
    wb_text_pose pose;
    uint32_t color;
    char text[128];
    uint32_t result; // The text's width, or the cycles that the HUD took.
    uint32_t action; // Back to TYPIST_IDLE when done.
};

// Every colour number looks different.
#define TYPIST_COLOR(index) ((uint16_t)((index) * 127))
// A pattern, so that a write to a neighbouring pixel shows.
#define TYPIST_BACKGROUND(x) ((uint8_t)(1 + (x) % 4))

#endif
