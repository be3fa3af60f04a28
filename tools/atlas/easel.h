// Paints one view at any size. The model is drawn once, large, and summed in a table from which
// each pixel's samples are counted in constant time; the ink with the most votes wins.
#ifndef ATLAS_EASEL_H
#define ATLAS_EASEL_H

#include "atlas/palette.h"
#include "atlas/sizes.h"

#define PAINTING_SIDE (WB_ATLAS_MAX_SIZE + 16) // Room for a sprite that starts on the last pixel.

#define PAINTING_MARGIN 16

// Bit x of a row is set where a pixel is opaque; only there is `inks[y][x]` meaningful.
struct painting {
    // Row 0 is at PAINTING_MARGIN. As many rows before it, and after the last, are zero.
    uint64_t rows[PAINTING_MARGIN + PAINTING_SIDE];
    uint8_t inks[PAINTING_MARGIN + PAINTING_SIDE][PAINTING_SIDE];
    int height;
    int left, top; // Of pixel 0, 0, from the origin.
};

#define COUNT_BITS 16
#define COUNT_MASK 0xffffU
#define WORD_COUNTS 4
#define MAX_WORDS (MAX_INKS / WORD_COUNTS)
#define LINE_ART_WIDTH (1 / 64.0F) // As a share of the model's diameter.

#define STRIP 8 // Pixels that are counted at once.

// What a picture mostly shows, which decides how much of a pixel makes it opaque.
enum bulk { BULK_SOLID, BULK_SLIVER, BULK_LINES, BULK_COUNT };

// Where one size's pixels lie among the samples, across and down alike.
struct ruler {
    int16_t edges[WB_ATLAS_MAX_SIZE + STRIP + 1];
    uint8_t pixel_at[ZBUFFER_MAX_SIDE];
    int narrow; // A pixel is this many samples wide, or one more.
    // The samples that make a pixel opaque, by bulk and by whether it is the taller kind.
    uint16_t needed[BULK_COUNT][2][WB_ATLAS_MAX_SIZE + STRIP];
};

// What every thread's easel shares.
struct studio {
    struct raster_scene scene;
    struct palette palette;
    int master_side;
    struct ruler *rulers; // By size.
};

// `coverage` is the per cent of a pixel that makes it opaque, or 0 to suit the model.
void studio_rule(struct studio *studio, uint64_t sizes, int32_t coverage, struct arena *arena);

struct easel {
    const struct studio *studio;
    struct raster raster;
    uint64_t *sums;  // Words of four 16-bit counts: of opaque samples, then of each ink's votes.
    uint64_t *votes; // What each patch adds to them.
    uint64_t ink_votes[MAX_INKS][MAX_WORDS];
    unsigned words;
    bool is_line_art;
    int covered; // Samples.
};

struct easel easel_new(const struct studio *studio, struct arena *arena);
void easel_pose(struct easel *easel, const struct mat3 *pose);
// The painting is zeroed before its first use, and is never left empty.
void easel_paint(const struct easel *easel, int size, struct painting *painting);

#endif
