// A model, made by `wirebake model`. wirebake-model(5) describes each field.
//
// The tables down to `line_palette` are plain geometry, for any renderer. The rest serve
// wb_select.h, which chooses the lines to draw, and the GBA runtime.
#ifndef WB_MODEL_H
#define WB_MODEL_H

#include "wb_asset.h"

#define WB_NO_INDEX 0xFFFFU // In place of a line or a face. No table has more records than this.
#define WB_NORMAL_ONE 16384 // The length of a normal.

#define WB_FACE_TWO_SIDED 0x01U // Part of an open sheet, to be seen from behind as well.

#define WB_LINE_SMOOTH 0x01U     // Drawn only on the silhouette.
#define WB_LINE_MORE_FACES 0x02U // More than two faces list it.

#define WB_GROUP_SIZE 32    // Lines, or vertices, to a mask; the first is bit 0.
#define WB_COARSE_ONE 127   // The radius in `coarse_vertices`, and a normal's length in `guards`.
#define WB_COARSE_LIMIT 256 // The most vertices that `strokes` may use.
#define WB_STROKE_LIMIT 1024
#define WB_COARSE_TWIN 0x01U // In a coarse vertex: the next one is its mirror image in x.
#define WB_GUARD_BIAS 128
// A guard passes when a plane faces the eye. These are the low bits of its two offsets.
#define WB_GUARD_SMOOTH_BIT 8  // It fails when both do.
#define WB_GUARD_VALLEY_BIT 24 // It fails when only one does.
#define WB_SPAN_PARTS 16
#define WB_MAX_CELLS_ACROSS 16
#define WB_MAX_LEVELS 128

// The fields of a stroke. Its ends are indices times 4, ready to be added to an address.
#define WB_STROKE(from, to, color) ((uint32_t)(to) << 22 | (uint32_t)(from) << 10 | (color))
#define WB_STROKE_FROM(stroke) ((stroke) << 12 >> 20)
#define WB_STROKE_TO(stroke) ((stroke) >> 20)
#define WB_STROKE_COLOR 0xFFU

// The fields of a span: lines on from the span before, and its first and last part. One whose
// last part comes before its first only skips lines.
#define WB_SPAN(skip, first, last) ((uint16_t)((skip) << 8 | (last) << 4 | (first)))
#define WB_SPAN_SKIP(span) ((span) >> 8)
#define WB_SPAN_FIRST(span) ((span) & 0xFU)
#define WB_SPAN_LAST(span) ((span) >> 4 & 0xFU)
#define WB_SPAN_MAX_SKIP 255U

#define WB_MODEL_INFO_FIELDS(FIELD, ARRAY)                                                \
    FIELD(int16_t, radius, "No vertex is further from the origin")                        \
    FIELD(int16_t, front, "The greatest z")                                               \
    FIELD(int16_t, back, "The least z")                                                   \
    FIELD(uint16_t, line_vertices, "Lines use only this many vertices, from the first")   \
    FIELD(uint16_t, cells_across, "A side of the cube of eye directions; 0 for no cells") \
    FIELD(uint16_t, cell_words, "Masks to a cell")

#define WB_VERTEX_FIELDS(FIELD, ARRAY)              \
    FIELD(int16_t, x, "Right, seen from the front") \
    FIELD(int16_t, y, "Up")                         \
    FIELD(int16_t, z, "Forward")

#define WB_FACE_FIELDS(FIELD, ARRAY, corners)                                       \
    ARRAY(int16_t, normal, 3, "Outwards; 16384 long")                               \
    FIELD(int16_t, offset, "It faces an eye when normal . eye > offset * 16384")    \
    ARRAY(uint16_t, vertices, corners, "Anticlockwise from outside")                \
    ARRAY(uint16_t, lines, corners, "From each vertex to the next; 65535 for none") \
    FIELD(uint8_t, color, "Index in colors")                                        \
    FIELD(uint8_t, flags, "1: two-sided")
#define WB_TRI_FIELDS(FIELD, ARRAY) WB_FACE_FIELDS(FIELD, ARRAY, 3)
#define WB_QUAD_FIELDS(FIELD, ARRAY) WB_FACE_FIELDS(FIELD, ARRAY, 4)

#define WB_LINE_FIELDS(FIELD, ARRAY)                                       \
    ARRAY(uint16_t, ends, 2, "Indices in vertices")                        \
    ARRAY(uint16_t, faces, 2, "Counting tris, then quads; 65535 for none") \
    FIELD(uint8_t, color, "Index in colors and in line_palette")           \
    FIELD(uint8_t, flags, "1: only on the silhouette; 2: it has more faces")

#define WB_COLOR_FIELDS(FIELD, ARRAY) \
    FIELD(uint8_t, red, "sRGB")       \
    FIELD(uint8_t, green, "sRGB")     \
    FIELD(uint8_t, blue, "sRGB")

#define WB_LEVEL_FIELDS(FIELD, ARRAY)                                           \
    FIELD(uint16_t, lines, "How many to consider, from the first; 0 for a dot") \
    FIELD(uint16_t, vertices, "How many those use")

#define WB_GUARD_FIELDS(FIELD, ARRAY)                                               \
    FIELD(uint32_t, xy, "Bytes, plus 128: x and y of one plane, then of the other") \
    FIELD(uint32_t, zw, "Likewise z, and minus the offset")

#define WB_LINE_GROUP_FIELDS(FIELD, ARRAY)                                       \
    FIELD(uint32_t, smooth, "Lines whose guard holds even when none are hidden") \
    FIELD(uint32_t, open, "Lines whose guard holds only where a cell asks for it")

#define WB_MODEL_TABLES(TABLE)                                                                     \
    TABLE(wb_model_info, info, "Collision extents, and the shape of the other tables")             \
    TABLE(wb_vertex, vertices, "Positions")                                                        \
    TABLE(wb_tri, tris, "Faces with three corners")                                                \
    TABLE(wb_quad, quads, "Faces with four corners")                                               \
    TABLE(wb_line, lines, "Each line once, the most telling first")                                \
    TABLE(wb_color, colors, "Of faces and lines")                                                  \
    TABLE(uint16_t, line_palette, "BGR555 for the colors that lines use, lifted clear of black")   \
    TABLE(wb_level, levels, "Detail at each radius in pixels; past the last, all of it")           \
    TABLE(uint32_t, coarse_vertices, "From the top byte: x, y, z at a radius of 127; a twin flag") \
    TABLE(uint32_t, strokes, "Lines between coarse vertices, a word each")                         \
    TABLE(wb_guard, guards, "For each line, two planes that tell when its faces hide it")          \
    TABLE(wb_line_group, line_groups, "For each 32 lines, when their guards apply")                \
    TABLE(uint32_t, cell_masks, "For each cell, the vertices, whole lines and guards it needs")    \
    TABLE(uint32_t, cell_starts, "Where each cell's spans begin, and the last one's end")          \
    TABLE(uint16_t, cell_spans, "Visible parts of partly hidden lines")

#ifndef WB_MODEL_TYPES
#define WB_MODEL_TYPES
WB_RECORD(wb_model_info, WB_MODEL_INFO_FIELDS)
WB_RECORD(wb_vertex, WB_VERTEX_FIELDS)
WB_RECORD(wb_tri, WB_TRI_FIELDS)
WB_RECORD(wb_quad, WB_QUAD_FIELDS)
WB_RECORD(wb_line, WB_LINE_FIELDS)
WB_RECORD(wb_color, WB_COLOR_FIELDS)
WB_RECORD(wb_level, WB_LEVEL_FIELDS)
WB_RECORD(wb_guard, WB_GUARD_FIELDS)
WB_RECORD(wb_line_group, WB_LINE_GROUP_FIELDS)
WB_ASSET(wb_model, WB_MODEL_TABLES)
#endif

#define WB_GROUPS(count) (((count) + WB_GROUP_SIZE - 1U) / WB_GROUP_SIZE)

#endif
