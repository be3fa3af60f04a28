// The images that colour a model. They are opened first and decoded afterwards, so that too many
// pixels are refused before any time goes on them.
#ifndef MESH_READ_TEXTURE_H
#define MESH_READ_TEXTURE_H

#include "mesh/mesh.h"
#include "mesh/read/name_table.h"

#define TEXTURE_SIDE_LIMIT 8192
#define TEXTURE_COUNT_LIMIT 1024
#define TEXEL_LIMIT ((size_t)3 * TEXTURE_SIDE_LIMIT * TEXTURE_SIDE_LIMIT) // In all.

enum wrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR };

struct bitmap {
    const char *name;
    struct bytes file; // Until it is decoded.
    uint32_t width, height;
    const uint8_t *texels; // Top row first. Null until decoded, and if that fails.
    uint32_t channels;     // Grey or red, green and blue, and then perhaps alpha.
    uint32_t mean;
    bool is_grey;
};

struct texture {
    const struct bitmap *bitmap;
    enum wrap wrap_u, wrap_v;
};

struct texture_set {
    struct job *job;
    struct name_table names; // As written, with the folder of the file that wrote them.
    struct bitmap *bitmaps;  // Beside `names`, and never moved. An unreadable one has no file.
    size_t count, texel_count;
};

struct texture_set texture_set_new(struct job *job, struct arena *scratch);
// Opens the image that `referrer` calls `name`: from `embedded` if it has data, else from a side
// file. One that is missing or unreadable is a warning and a null `*bitmap`, and no failure.
bool texture_set_open(struct texture_set *set, const char *referrer, uint32_t line,
                      const char *name, struct bytes embedded, const struct bitmap **bitmap);
void texture_set_decode(struct texture_set *set, const char *referrer);

// The nearest texel. V runs upwards.
uint32_t texture_sample(const struct texture *texture, double u, double v);

#endif
