#define _DEFAULT_SOURCE // For b64_pton.
#include <math.h>
#include <meshoptimizer.h>
#include <resolv.h>
#include <string.h>

#include "base/file.h"
#include "mesh/read/gltf.h"
#include "mesh/read/side_file.h"

#define UNPACKED_LIMIT FILE_SIZE_LIMIT
#define MESHOPT_STRIDE_LIMIT 256
#define MATRIX_SIZE 16
#define DAMAGED "the file is damaged (%s); export the model again"

enum component { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, FLOAT = 5126 };

// An absent size is 0, and one that makes no sense is too large for any check to pass.
static uint64_t size_at(const cJSON *object, const char *key)
{
    const cJSON *item = gltf_get(object, key);
    if (!item)
        return 0;
    const bool sane =
        cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble < INT32_MAX;
    return sane ? (uint64_t)item->valuedouble : INT32_MAX;
}

static bool text_is(const cJSON *object, const char *key, const char *expected)
{
    const char *text = cJSON_GetStringValue(gltf_get(object, key));
    return text && strcmp(text, expected) == 0;
}

struct gltf_list gltf_list_of(struct gltf *gltf, const char *key)
{
    struct gltf_list list = {gltf_get(gltf->root, key)};
    if (!list.array && !(list.array = cJSON_AddArrayToObject(gltf->root, key)))
        arena_out_of_memory();
    list.items =
        arena_alloc(&gltf->scratch, (size_t)cJSON_GetArraySize(list.array), sizeof(void *));
    for (cJSON *item = list.array->child; item; item = item->next)
        list.items[list.count++] = item;
    return list;
}

cJSON *gltf_item(const struct gltf_list *list, const cJSON *index)
{
    const bool valid =
        cJSON_IsNumber(index) && index->valueint >= 0 && (size_t)index->valueint < list->count;
    return valid ? list->items[index->valueint] : nullptr;
}

double gltf_append(struct gltf_list *list, cJSON *item)
{
    if (!cJSON_AddItemToArray(list->array, item))
        arena_out_of_memory();
    return (double)(list->count + list->added++);
}

void gltf_set_number(cJSON *object, const char *key, double value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    if (!cJSON_AddNumberToObject(object, key, value))
        arena_out_of_memory();
}

static bool decode_base64(struct gltf *gltf, const char *text, struct bytes *bytes)
{
    uint8_t *data = ARENA_NEW(&gltf->scratch, uint8_t, strlen(text));
    const int size = b64_pton(text, data, strlen(text));
    *bytes = (struct bytes){data, size < 0 ? 0 : (size_t)size};
    return size >= 0 || gltf_fail(gltf, DAMAGED, "a buffer is not base64");
}

static bool load_buffer(struct gltf *gltf, const cJSON *buffer, struct bytes *bytes)
{
    const char *uri = cJSON_GetStringValue(gltf_get(buffer, "uri"));
    if (!uri || strncmp(uri, "data:", 5) == 0) {
        const char *comma = uri ? strchr(uri, ',') : nullptr;
        *bytes = gltf->binary;
        return !comma || decode_base64(gltf, comma + 1, bytes);
    }
    const char *path = side_file_find(&gltf->import->job->arena, gltf->import->path, uri);
    if (!path)
        return gltf_fail(gltf, "cannot find the buffer '%s'; put it beside the model", uri);
    return file_read(gltf->import->job, path, FILE_SIZE_LIMIT, bytes);
}

// What `view` covers. It lasts until the extra buffer next grows.
static bool read_view(struct gltf *gltf, const cJSON *view, struct bytes *bytes)
{
    const uint64_t index = size_at(view, "buffer");
    const uint64_t offset = size_at(view, "byteOffset"), size = size_at(view, "byteLength");
    struct bytes whole =
        index == gltf->buffers.count ? buffer_bytes(&gltf->extra) : (struct bytes){0};
    if (index < gltf->buffers.count) {
        if (!gltf->contents[index].data &&
            !load_buffer(gltf, gltf->buffers.items[index], &gltf->contents[index]))
            return false;
        whole = gltf->contents[index];
    }
    if (!whole.data || offset + size > whole.size)
        return gltf_fail(gltf, DAMAGED, "a buffer view runs past its buffer");
    *bytes = (struct bytes){whole.data + offset, (size_t)size};
    return true;
}

static bool has_room(struct gltf *gltf, uint64_t size)
{
    return gltf->extra.size + size <= UNPACKED_LIMIT ||
           gltf_fail(gltf, "it unpacks to more than the limit of %zu MiB; export a simpler model",
                     UNPACKED_LIMIT >> 20);
}

// Moves the data into the extra buffer, and points the view at it.
static void store(struct gltf *gltf, cJSON *view, void *data, size_t size)
{
    gltf_set_number(view, "buffer", (double)gltf->buffers.count);
    gltf_set_number(view, "byteOffset", (double)gltf->extra.size);
    gltf_set_number(view, "byteLength", (double)size);
    buffer_add(&gltf->extra, data, size);
    buffer_add(&gltf->extra, "\0\0\0", -size % 4);
    arena_release(&gltf->scratch, data);
}

// meshoptimizer asserts these conditions, so they are checked first.
static bool decode_meshopt(const cJSON *packing, struct bytes packed, void *out, size_t count,
                           size_t stride)
{
    if (!text_is(packing, "mode", "ATTRIBUTES")) {
        if (stride != 2 && stride != 4)
            return false;
        if (text_is(packing, "mode", "INDICES"))
            return meshopt_decodeIndexSequence(out, count, stride, packed.data, packed.size) == 0;
        return count % 3 == 0 &&
               meshopt_decodeIndexBuffer(out, count, stride, packed.data, packed.size) == 0;
    }
    if (stride == 0 || stride % 4 != 0 || stride > MESHOPT_STRIDE_LIMIT ||
        meshopt_decodeVertexBuffer(out, count, stride, packed.data, packed.size) != 0)
        return false;
    // The remaining filter is for normals, which are not read.
    if (text_is(packing, "filter", "EXPONENTIAL"))
        meshopt_decodeFilterExp(out, count, stride);
    else if (text_is(packing, "filter", "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(out, count, stride);
    return true;
}

bool gltf_decompress_view(struct gltf *gltf, cJSON *view)
{
    const cJSON *packing = gltf_get(gltf_get(view, "extensions"), "EXT_meshopt_compression");
    if (!packing)
        return true;
    const size_t count = size_at(packing, "count"), stride = size_at(packing, "byteStride");
    struct bytes packed;
    if (!has_room(gltf, (uint64_t)count * stride) || !read_view(gltf, packing, &packed))
        return false;
    void *data = arena_alloc(&gltf->scratch, count, stride);
    if (!decode_meshopt(packing, packed, data, count, stride))
        return gltf_fail(gltf, DAMAGED, "its meshopt data cannot be decoded");
    store(gltf, view, data, count * stride);
    return true;
}

static float read_component(const uint8_t *at, uint64_t type, bool normalized)
{
    if (type == FLOAT)
        return read_float(at);
    const int range = type <= UNSIGNED_BYTE ? 1 << 8 : 1 << 16;
    const int raw = type <= UNSIGNED_BYTE ? at[0] : at[0] | at[1] << 8;
    const int most = (type == BYTE || type == SHORT ? range / 2 : range) - 1;
    const float value = (float)(raw > most ? raw - range : raw);
    return normalized ? fmaxf(value / (float)most, -1) : value;
}

bool gltf_read_floats(struct gltf *gltf, const cJSON *accessor, float **values, size_t *count,
                      size_t *width)
{
    const cJSON *view = gltf_item(&gltf->views, gltf_get(accessor, "bufferView"));
    const uint64_t type = size_at(accessor, "componentType"),
                   offset = size_at(accessor, "byteOffset");
    const bool normalized = cJSON_IsTrue(gltf_get(accessor, "normalized"));
    *count = size_at(accessor, "count");
    *width = text_is(accessor, "type", "VEC2") ? 2 : text_is(accessor, "type", "VEC3") ? 3 : 4;
    if (!view || gltf_get(accessor, "sparse") ||
        (type != FLOAT && (type < BYTE || type > UNSIGNED_SHORT)))
        return gltf_fail(gltf, "an accessor is packed in a way that cannot be read; export the "
                               "model without quantisation");
    const size_t size = type == FLOAT ? 4 : type <= UNSIGNED_BYTE ? 1 : 2;
    const uint64_t stride =
        size_at(view, "byteStride") ? size_at(view, "byteStride") : size * *width;
    struct bytes bytes;
    if (!has_room(gltf, (uint64_t)*count * *width * sizeof(float)) ||
        !read_view(gltf, view, &bytes))
        return false;
    if (*count == 0 || offset + (*count - 1) * stride + size * *width > bytes.size)
        return gltf_fail(gltf, DAMAGED, "an accessor runs past its buffer view");
    *values = arena_alloc(&gltf->scratch, *count, *width * sizeof(float));
    for (size_t i = 0; i < *count; i++) {
        for (size_t j = 0; j < *width; j++)
            (*values)[i * *width + j] =
                read_component(bytes.data + offset + i * stride + j * size, type, normalized);
    }
    return true;
}

static void give_floats(struct gltf *gltf, cJSON *accessor, float *values, size_t count)
{
    cJSON *view = cJSON_CreateObject();
    store(gltf, view, values, count * sizeof(float));
    gltf_set_number(accessor, "bufferView", gltf_append(&gltf->views, view));
    gltf_set_number(accessor, "byteOffset", 0);
    gltf_set_number(accessor, "componentType", FLOAT);
}

bool gltf_widen(struct gltf *gltf, cJSON *accessor)
{
    if (size_at(accessor, "componentType") == FLOAT)
        return true;
    float *values;
    size_t count, width;
    if (!gltf_read_floats(gltf, accessor, &values, &count, &width))
        return false;
    give_floats(gltf, accessor, values, count * width);
    return true;
}

bool gltf_add_bind_matrices(struct gltf *gltf, cJSON *skin)
{
    const size_t count = (size_t)cJSON_GetArraySize(gltf_get(skin, "joints"));
    if (gltf_get(skin, "inverseBindMatrices"))
        return true;
    if (!has_room(gltf, count * MATRIX_SIZE * sizeof(float)))
        return false;
    float *identities = arena_alloc(&gltf->scratch, count, MATRIX_SIZE * sizeof(float));
    for (size_t i = 0; i < count * MATRIX_SIZE; i++)
        identities[i] = i % 4 == i / 4 % 4 ? 1 : 0;
    cJSON *accessor = cJSON_CreateObject();
    gltf_set_number(accessor, "count", (double)count);
    cJSON_AddStringToObject(accessor, "type", "MAT4");
    give_floats(gltf, accessor, identities, count * MATRIX_SIZE);
    gltf_set_number(skin, "inverseBindMatrices", gltf_append(&gltf->accessors, accessor));
    return true;
}
