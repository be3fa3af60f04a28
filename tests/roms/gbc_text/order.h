// What a test asks of the GBC's typist ROM, which draws with assets put in its banks.
#ifndef GBC_TEXT_ORDER_H
#define GBC_TEXT_ORDER_H

#include <stdint.h>

#define TYPIST_OWN_BANK 1 // Mapped while it calls the runtime.
#define TYPIST_FIRST_BANK 2
#define TYPIST_ASSETS 2

enum typist_action { TYPIST_IDLE, TYPIST_LOAD, TYPIST_PRINT, TYPIST_PRINT_FROM_BANK, TYPIST_SHOW };

struct typist_order {
    uint16_t first_slot;
    uint16_t result; // Whether it loaded, or the text's width.
    uint8_t asset, palette, column, row;
    char text[94];
    uint8_t banks_kept;
    uint8_t action; // Back to TYPIST_IDLE when done.
};

#endif
