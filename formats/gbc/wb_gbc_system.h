// What the runtime needs from start-up code, beside _current_bank. The names and meanings are
// GBDK-2020's, and wb_gbc_start.c supplies the same, so the runtime links against either.
// Only the runtime's own sources include this.
#ifndef WB_GBC_SYSTEM_H
#define WB_GBC_SYSTEM_H

#include "wb_gbc.h"

extern wb_gbc_object shadow_OAM[WB_OAM_OBJECTS]; // Starts on a multiple of 256.
extern WB_HIGH_BYTE _shadow_OAM_base; // The page that each vertical blank copies; 0 for none.
extern volatile uint16_t sys_time;    // Vertical blanks so far.

void refresh_OAM(void);              // Copies shadow_OAM now.
void add_VBL(void (*handler)(void)); // Called through wb_gbc_add_vblank_handler().

#define WB_SHADOW_OAM_PAGE ((uint8_t)((uintptr_t)shadow_OAM >> 8))

#endif
