// The JSON model: {"vertices": [...], "faces": [...], "lines": [...], "color": "#rrggbb"}.
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "mesh/read/draft.h"

static const char *const model_keys[] = {"vertices", "faces", "lines", "color"};
static const char *const element_keys[] = {"vertices", "color"};

struct reader {
    struct draft *draft;
    struct json_file file;
    bool warned;
};

#define fail(reader, item, ...) \
    json_fail((reader)->draft->job, &(reader)->file, (item), __VA_ARGS__)

// Other keys are the author's own, unless they look like data that would be lost.
static bool check_keys(struct reader *reader, const cJSON *object, const char *const *keys,
                       size_t count)
{
    for (const cJSON *item = object->child; item; item = item->next) {
        size_t known = 0;
        while (known < count && strcasecmp(item->string, keys[known]) != 0)
            known++;
        if (known < count || strcasecmp(item->string, "colour") == 0) {
            if (!json_check_once(reader->draft->job, &reader->file, object, item))
                return false;
            continue;
        }
        const char *meant = text_closest(item->string, keys, count);
        if (meant && !json_member(object, meant) &&
            (cJSON_IsArray(item) || !strcmp(meant, "color")))
            return fail(reader, item, "unknown key \"%s\"; did you mean \"%s\"?", item->string,
                        meant);
        if (cJSON_IsArray(item) && object == reader->file.root && !reader->warned) {
            job_warn(
                reader->draft->job, reader->file.path, json_line_of(&reader->file, item),
                "\"%s\" is not read; a model's lists are \"vertices\", \"faces\" and \"lines\"",
                item->string);
            reader->warned = true;
        }
    }
    return true;
}

// Adds a coat if the object has a colour. Otherwise `*coat` stays as it is.
static bool read_color(struct reader *reader, const cJSON *object, uint32_t *coat)
{
    struct draft *draft = reader->draft;
    const cJSON *item = json_member(object, "color");
    item = item ? item : json_member(object, "colour");
    if (!item)
        return true;
    uint32_t color;
    if (!cJSON_IsString(item) || !text_to_color(item->valuestring, &color))
        return fail(reader, item, "a colour is a string such as \"#ff8000\"");
    const double channels[3] = {color_channel(color, 0) / 255.0, color_channel(color, 1) / 255.0,
                                color_channel(color, 2) / 255.0};
    *coat = draft_plain_coat(draft, color_from_channels(channels, draft_is_linear(draft, false)));
    return true;
}

static bool read_vertex(struct reader *reader, const cJSON *vertex)
{
    if (!cJSON_IsArray(vertex) || cJSON_GetArraySize(vertex) != 3)
        return fail(reader, vertex, "a vertex is a list of 3 numbers, such as [0, 1.5, -2]");
    double values[3] = {0}, *value = values;
    for (const cJSON *item = vertex->child; item; item = item->next) {
        if (!cJSON_IsNumber(item))
            return fail(reader, item, "a coordinate is a number, written without quotes");
        if (fabs(item->valuedouble) > COORDINATE_LIMIT)
            return fail(reader, item, COORDINATE_MESSAGE);
        *value++ = item->valuedouble;
    }
    LIST_PUSH(reader->draft->arena, &reader->draft->positions,
              (struct vec3){values[0], values[1], values[2]});
    return true;
}

// Adds the corners of a face or a line to the draft's.
static bool read_element(struct reader *reader, const cJSON *element, const char *kind, int least,
                         uint32_t *coat)
{
    struct draft *draft = reader->draft;
    const cJSON *list = element;
    if (cJSON_IsObject(element)) {
        if (!check_keys(reader, element, element_keys, COUNT_OF(element_keys)) ||
            !read_color(reader, element, coat))
            return false;
        list = json_member(element, "vertices");
    }
    if (!list || !cJSON_IsArray(list) || cJSON_GetArraySize(list) < least)
        return fail(reader, element,
                    "a %s is a list of at least %d vertex indices, or an object with such a list "
                    "as \"vertices\"",
                    kind, least);
    for (const cJSON *item = list->child; item; item = item->next) {
        const double index = item->valuedouble;
        if (!cJSON_IsNumber(item) || index != floor(index))
            return fail(reader, item, "a vertex index is a whole number, written without quotes");
        if (index < 0 || index >= (double)draft->positions.count)
            return fail(reader, item,
                        "%s uses vertex %.15g, but there are only %zu, and indices start at 0",
                        kind, index, draft->positions.count);
        LIST_PUSH(draft->arena, &draft->corners, (uint32_t)index);
    }
    return true;
}

static bool read_face(struct reader *reader, const cJSON *element, uint32_t coat)
{
    struct draft *draft = reader->draft;
    const uint32_t first = (uint32_t)draft->corners.count;
    if (!read_element(reader, element, "face", 3, &coat))
        return false;
    const uint32_t count = (uint32_t)draft->corners.count - first;
    LIST_PUSH(draft->arena, &draft->faces, (struct mesh_face){first, count, coat});
    return count <= POLYGON_CORNER_LIMIT ||
           draft_within(draft, json_line_of(&reader->file, element), count, POLYGON_CORNER_LIMIT,
                        "corners in one face");
}

static bool read_line(struct reader *reader, const cJSON *element, uint32_t coat)
{
    struct draft *draft = reader->draft;
    const size_t first = draft->corners.count;
    if (!read_element(reader, element, "line", 2, &coat))
        return false;
    const uint32_t *corners = draft->corners.items;
    for (size_t i = first + 1; i < draft->corners.count; i++)
        LIST_PUSH(draft->arena, &draft->lines,
                  (struct mesh_line){{corners[i - 1], corners[i]}, coat});
    draft->corners.count = first;
    return true;
}

// `*first` is null if the list is empty or left out.
static bool find_list(struct reader *reader, const char *key, const cJSON **first)
{
    const cJSON *list = json_member(reader->file.root, key);
    *first = list ? list->child : nullptr;
    return !list || cJSON_IsArray(list) || fail(reader, list, "\"%s\" must be a list", key);
}

static bool read_model(struct reader *reader)
{
    const cJSON *root = reader->file.root, *item;
    if (cJSON_IsObject(root) && json_member(root, "asset") && json_member(root, "meshes"))
        return fail(reader, root, "this is a glTF file; rename it to end in .gltf");
    if (cJSON_IsObject(root) && !check_keys(reader, root, model_keys, COUNT_OF(model_keys)))
        return false;
    if (!cJSON_IsObject(root) || !json_member(root, "vertices"))
        return fail(reader, root, "a model is an object with \"vertices\" and \"faces\"");
    uint32_t coat = draft_plain_coat(reader->draft, COLOR_NONE);
    bool ok = read_color(reader, root, &coat);
    for (ok = ok && find_list(reader, "vertices", &item); ok && item; item = item->next)
        ok = read_vertex(reader, item);
    for (ok = ok && find_list(reader, "faces", &item); ok && item; item = item->next)
        ok = read_face(reader, item, coat);
    for (ok = ok && find_list(reader, "lines", &item); ok && item; item = item->next)
        ok = read_line(reader, item, coat);
    return ok;
}

bool json_model_read(struct draft *draft)
{
    struct reader reader = {draft};
    struct bytes text;
    if (!file_read_text(draft->job, draft->path, JSON_SIZE_LIMIT, &text) ||
        !json_parse(draft->job, draft->path, text, &reader.file))
        return false;
    draft->black_is_meant = true;
    const bool ok = read_model(&reader);
    cJSON_Delete(reader.file.root);
    arena_release(draft->arena, (void *)text.data);
    return ok;
}
