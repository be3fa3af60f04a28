// What the parts of a model's dump share.
#ifndef DUMP_MODEL_DUMP_H
#define DUMP_MODEL_DUMP_H

#include "asset/model_kind.h"
#include "dump/dump.h"
#include "dump/model_view.h"

// A tri or a quad.
struct model_face {
    unsigned corner_count;
    const uint16_t *vertices, *lines;
    struct vec3 normal;
    int16_t offset;
    uint8_t color;
    bool two_sided;
};

// Counting tris, then quads.
struct model_face model_face_at(const wb_model *model, uint32_t index);
uint32_t model_color(const wb_model *model, uint8_t index);
struct vec3 model_origin(const struct asset *asset);

// The sizes that estimates are given for, in pixels across.
static const int estimate_sizes[] = {16, 32, 64, 96, 136};
#define HEADLINE_SIZE 32

bool model_add_json(const struct asset *asset, const struct dump_request *request, cJSON *object,
                    struct job *job);
bool model_preview(const struct asset *asset, const struct dump_request *request,
                   struct image *image, struct job *job);
struct still model_draw_still(const struct asset *asset, const struct mat3 *pose, unsigned depth,
                              struct arena *arena);

#endif
