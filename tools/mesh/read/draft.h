// A mesh being read: what each format's reader fills in, in the file's own axes and with the
// file's own idea of materials. mesh_read() turns it into a mesh.
#ifndef MESH_READ_DRAFT_H
#define MESH_READ_DRAFT_H

#include "base/color.h"
#include "mesh/read/name_table.h"
#include "mesh/read/texture.h"

#define VERTEX_LIMIT 8000000
#define FACE_LIMIT 4000000
#define LINE_LIMIT 4000000
#define CORNER_LIMIT 16000000
#define POLYGON_CORNER_LIMIT 100000
#define NAME_LIMIT 100000 // Of materials, and of parts.
#define COORDINATE_LIMIT 1e15
#define COORDINATE_MESSAGE "a coordinate is beyond the limit of 1e15; scale the model down"
#define CUT_SHORT_MESSAGE "the file is cut short; copy or export it again"

// A material as the file gives it.
struct coat {
    uint32_t color;         // Or COLOR_NONE.
    struct texture texture; // With no bitmap if there is none.
    // The colour multiplies textures and vertex colours, as in glTF. Otherwise they replace it.
    bool tints;
};

struct draft {
    struct job *job;
    struct arena *arena;  // The job's, for the lists that the mesh takes over.
    struct arena scratch; // Lasts until the mesh is made.
    const char *path;
    const struct mesh_options *options;

    LIST(struct vec3) positions;
    LIST(uint32_t) corners;
    // Empty, or beside `corners`. Where the file gives none, a colour is COLOR_NONE and u is NaN.
    LIST(struct corner_paint) paint;
    LIST(struct mesh_face) faces; // Materials are indices of `coats`.
    LIST(struct mesh_line) lines;
    LIST(struct coat) coats;
    struct texture_set textures;
    enum axis up, forward; // If the file says.
    bool black_is_meant;   // An all-black model is no exporter's placeholder.

    struct name_table part_names; // Noted only when options->objects picks some.
};

bool obj_read(struct draft *draft);
bool json_model_read(struct draft *draft);
bool ply_read(struct draft *draft);
bool stl_read(struct draft *draft);
bool scene_read(struct draft *draft);

// Fails if `count` of `things` is over `limit`. `line` may be 0.
bool draft_within(struct draft *draft, uint32_t line, size_t count, size_t limit,
                  const char *things);
// Whether the counts so far are within their limits.
bool draft_within_limits(struct draft *draft, uint32_t line);
// Whether the options pick the part of that name.
bool draft_picks_part(struct draft *draft, const char *name);
// Fails if the options pick a part that draft_picks_part() was never asked about.
bool draft_found_parts(struct draft *draft);
// The last coat if it is just that colour, or else a new one.
uint32_t draft_plain_coat(struct draft *draft, uint32_t color);
// Whether the file's colours are linear, given what is usual for its kind.
bool draft_is_linear(const struct draft *draft, bool usually);

// Little-endian.
static inline uint32_t read_u32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline float read_float(const uint8_t *at)
{
    const union {
        uint32_t bits;
        float value;
    } number = {read_u32(at)};
    return number.value;
}

static inline bool draft_holds_position(struct vec3 position)
{
    return fabs(position.x) <= COORDINATE_LIMIT && fabs(position.y) <= COORDINATE_LIMIT &&
           fabs(position.z) <= COORDINATE_LIMIT;
}

// A texture coordinate as the paint holds it: NaN unless it is of a sane size.
static inline float draft_uv(double coordinate)
{
    return fabs(coordinate) <= COORDINATE_LIMIT ? (float)coordinate : NAN;
}

// Fills in the mesh's materials and paint from the draft's coats.
void draft_paint(struct draft *draft, struct mesh *mesh);

#endif
