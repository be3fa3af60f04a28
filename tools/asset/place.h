// Which ROM bank and address an asset gets on the Game Boy Color.
#ifndef ASSET_PLACE_H
#define ASSET_PLACE_H

#include "asset/asset.h"

#define PLACE_DEFAULT_BANK 2 // A game's own code starts out in banks 0 and 1.
#define PLACE_UNSET (-1)
#define GBDK_AUTOBANK 255

// Gives the asset the user's bank and address, either of which may be PLACE_UNSET. With neither,
// an asset that needs no fixed place is left to the linker, and one that does gets `free_bank`.
// It seals the image, on either console.
bool asset_place(struct asset *asset, int32_t bank, int32_t address, int32_t free_bank,
                 struct job *job);
// The first bank after the asset, or 0 when it has no bank of its own.
int32_t asset_next_bank(const struct asset *asset);
// Where a byte of a placed asset's image goes, as the bank times 0x10000 plus the CPU's address.
uint32_t asset_banked_address(const struct asset *asset, size_t offset);

#endif
