// Lays frames out as an atlas's tables, sharing what is equal and keeping clear of banks' ends.
#ifndef ATLAS_TABLES_H
#define ATLAS_TABLES_H

#include "atlas/frames.h"

// Numbers have 16 bits, and count from the start of a bank that may be nearly full.
#define TABLES_TILES_A_SIZE (UINT16_MAX + 1 - WB_TILES_PER_BANK)

struct atlas_tables {
    wb_atlas atlas;
    wb_atlas_info info;
    wb_atlas_size sizes[WB_ATLAS_MAX_SIZE];
    uint16_t colors[MAX_INKS];
    uint32_t tiles_of_largest; // That the largest size added.
    int crowded_size;          // One whose frames cannot all be numbered, or 0.
};

struct atlas_parts {
    const struct palette *palette;
    const struct view_set *views;
    struct sprite_format format;
    uint64_t sizes;
    const struct shot_list *shots;
    const struct frame_set *frames;
};

// `asset` has been begun. The tables are then ready for asset_lay_out() and asset_pack().
struct atlas_tables *tables_build(const struct atlas_parts *parts, struct asset *asset,
                                  struct arena *arena);

#endif
