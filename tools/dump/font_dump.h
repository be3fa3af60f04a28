// What the summary, the JSON and the specimen of a font share.
#ifndef DUMP_FONT_DUMP_H
#define DUMP_FONT_DUMP_H

#include "asset/font_kind.h"
#include "dump/dump.h"

// At x, y from the pen.
bool font_bitmap_pixel(const wb_font *font, uint16_t glyph, int x, int y);

bool font_preview(const struct asset *asset, const struct dump_request *request,
                  struct image *image, struct job *job);

#endif
