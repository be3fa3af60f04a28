// What the compiler and the dump both need to know of a font.
#ifndef ASSET_FONT_KIND_H
#define ASSET_FONT_KIND_H

#include "asset/asset.h"
#include "base/text.h"
#include "wb_font.h"

#define TILE_SIDE 8
#define TILE_PIXELS (TILE_SIDE * TILE_SIDE)

wb_font font_open(const struct asset *asset);

#endif
