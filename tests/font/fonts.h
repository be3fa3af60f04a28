// What the tests of fonts and pictures share. Glyphs are read from the program's JSON.
#ifndef FONT_FONTS_H
#define FONT_FONTS_H

#include "font/pictures.h"
#include "font/typeface.h"
#include "support/samples.h"
#include "support/test.h"

#define HERSHEY_FOLDER "/usr/share/hershey-fonts/"

struct segment {
    double x0, y0, x1, y1;
};

typedef LIST(struct segment) segment_list; // A dot is one of no length.

// Runs `wirebake font` with these arguments, and leaves font.bin.
const cJSON *font_json(const char *arguments);
// Null when the font has none.
const cJSON *font_glyph(const cJSON *font, uint32_t code);
segment_list glyph_segments(const cJSON *glyph);
bool glyph_pixel(const cJSON *glyph, int x, int y);
// Its ink as rows of '#' and '.', each ending in '/', with no blank border.
const char *glyph_art(const cJSON *glyph);
struct box segments_box(const segment_list *segments);
double distance_to_segments(const segment_list *segments, double x, double y);
// How far any point of either is from the other.
double segments_difference(const segment_list *first, const segment_list *second);
// Fails the test if a piece is drawn twice, a point is in mid-line, or two strokes could be one.
void assert_chained(const cJSON *glyph);
// Compiles a font and fails the test unless every glyph stays within `tolerance` px of its source.
void assert_follows_source(const char *path, int height, double tolerance);

#endif
