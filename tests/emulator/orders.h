// Test ROMs that take an asset from their cartridge, and orders through their global `order`.
#ifndef EMULATOR_ORDERS_H
#define EMULATOR_ORDERS_H

#include "support/emulator.h"

// Starts a copy of build/tests/roms/NAME.gba that has the .bin at `offset`.
struct emulator *gba_open_with_asset(const char *name, const char *bin, size_t offset);
// Sends the order, and reads it back once the ROM has cleared `pending`, a member of it.
void carry_out(struct emulator *emulator, void *order, size_t size, const void *pending,
               unsigned most_frames);

#endif
