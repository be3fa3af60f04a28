// Rewrites a glTF or GLB file into the plain form that assimp reads rightly. Left to itself, it
// takes quantised numbers for floats, and knows neither meshopt compression nor GPU instancing.
// gltf_prepare.c edits the document, and gltf_buffers.c unpacks its numbers.
#ifndef MESH_READ_GLTF_H
#define MESH_READ_GLTF_H

#include "base/json.h"
#include "mesh/read/draft.h"
#include "mesh/read/importer.h"

// cJSON's arrays are linked lists, so those that are indexed are copied.
struct gltf_list {
    cJSON *array;
    cJSON **items;
    size_t count, added; // `items` lacks those added.
};

struct gltf {
    struct import *import;
    struct arena scratch;
    cJSON *root;
    struct bytes binary; // A GLB's own buffer.
    struct gltf_list buffers, views, accessors;
    struct bytes *contents; // Beside `buffers`; each is read when first needed.
    struct buffer extra;    // The buffer after those.
};

#define gltf_fail(gltf, ...) job_fail((gltf)->import->job, (gltf)->import->path, 0, __VA_ARGS__)
#define gltf_get cJSON_GetObjectItemCaseSensitive

struct gltf_list gltf_list_of(struct gltf *gltf, const char *key);
// The item that `index` names, or null.
cJSON *gltf_item(const struct gltf_list *list, const cJSON *index);
// Returns the new item's index.
double gltf_append(struct gltf_list *list, cJSON *item);
void gltf_set_number(cJSON *object, const char *key, double value);

bool gltf_decompress_view(struct gltf *gltf, cJSON *view);
// An accessor's numbers, `*width` to each of `*count` elements.
bool gltf_read_floats(struct gltf *gltf, const cJSON *accessor, float **values, size_t *count,
                      size_t *width);
// Makes the accessor one of floats.
bool gltf_widen(struct gltf *gltf, cJSON *accessor);
// Spells out the identity matrices of a skin that leaves them out.
bool gltf_add_bind_matrices(struct gltf *gltf, cJSON *skin);

#endif
