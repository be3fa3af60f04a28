// What the compiler and the dump both need to know of a font.
#ifndef ASSET_FONT_KIND_H
#define ASSET_FONT_KIND_H

#include "asset/asset.h"
#include "asset/tile.h"
#include "base/text.h"
#include "wb_font.h"

#define FONT_NOTE_CREDIT "credit" // The key of each line's note.

wb_font font_open(const struct asset *asset);

#endif
