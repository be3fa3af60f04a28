#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "mesh/read/gltf.h"

#define GLB_JSON_OFFSET 20 // After the file's header and the chunk's.
#define GLB_CHUNK_HEADER_SIZE 8
#define INSTANCE_LIMIT 100000

// Those that change geometry and are read. Others of that kind cannot be passed over.
static const char *const known_extensions[] = {
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "EXT_meshopt_compression",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_lights_",
    "KHR_technique",
    "MSFT_texture_",
};

static cJSON *first_of(const cJSON *list)
{
    return list ? list->child : nullptr;
}

static bool starts_with(const char *text, const char *start)
{
    return text && strncmp(text, start, strlen(start)) == 0;
}

static void add_u32(struct buffer *out, size_t value)
{
    for (int shift = 0; shift < 32; shift += 8)
        buffer_add(out, &(uint8_t){(uint8_t)(value >> shift)}, 1);
}

static bool split_glb(struct gltf *gltf, struct bytes *text)
{
    const struct bytes file = gltf->import->model;
    if (read_u32(file.data + 4) != 2)
        return gltf_fail(gltf, "this is not GLB version 2; export the model again as glTF 2.0");
    const size_t size = read_u32(file.data + GLB_JSON_OFFSET - GLB_CHUNK_HEADER_SIZE);
    const size_t binary = GLB_JSON_OFFSET + size + -size % 4 + GLB_CHUNK_HEADER_SIZE;
    if (binary <= file.size)
        gltf->binary = (struct bytes){file.data + binary,
                                      read_u32(file.data + binary - GLB_CHUNK_HEADER_SIZE)};
    if (size > file.size - GLB_JSON_OFFSET ||
        (binary <= file.size && gltf->binary.size > file.size - binary))
        return gltf_fail(gltf, CUT_SHORT_MESSAGE);
    const char *json = arena_printf(&gltf->scratch, "%.*s", (int)size, file.data + GLB_JSON_OFFSET);
    *text = (struct bytes){(const uint8_t *)json, strlen(json)};
    return true;
}

static bool parse(struct gltf *gltf)
{
    struct import *import = gltf->import;
    const bool is_glb =
        import->model.size >= GLB_JSON_OFFSET && memcmp(import->model.data, "glTF", 4) == 0;
    if (!is_glb && !text_decode(import->job, import->path, &import->model))
        return false;
    struct bytes text = import->model;
    if (is_glb && !split_glb(gltf, &text))
        return false;
    struct json_file file;
    if (!json_parse(import->job, import->path, text, &file))
        return false;
    gltf->root = file.root;
    const char *version = cJSON_GetStringValue(gltf_get(gltf_get(file.root, "asset"), "version"));
    return starts_with(version, "2") ||
           gltf_fail(gltf, "this is not glTF version 2; export the model again as glTF 2.0");
}

static bool check_extensions(struct gltf *gltf)
{
    for (cJSON *name = first_of(gltf_get(gltf->root, "extensionsRequired")); name;
         name = name->next) {
        size_t i = 0;
        while (i < COUNT_OF(known_extensions) &&
               !starts_with(name->valuestring, known_extensions[i]))
            i++;
        if (name->valuestring && i == COUNT_OF(known_extensions))
            return gltf_fail(gltf, "it needs the extension %s; export the model without that",
                             name->valuestring);
    }
    return true;
}

static bool is_wanted(const char *attribute)
{
    return starts_with(attribute, "POSITION") || starts_with(attribute, "TEXCOORD_") ||
           starts_with(attribute, "COLOR_0") || starts_with(attribute, "WEIGHTS_");
}

static bool prepare_primitive(struct gltf *gltf, cJSON *primitive)
{
    cJSON_DeleteItemFromObjectCaseSensitive(primitive, "targets");
    if (gltf_get(gltf_get(primitive, "extensions"), "KHR_draco_mesh_compression"))
        return true;
    cJSON *attributes = gltf_get(primitive, "attributes");
    for (cJSON *attribute = first_of(attributes), *next; attribute; attribute = next) {
        next = attribute->next;
        cJSON *accessor = gltf_item(&gltf->accessors, attribute);
        if (is_wanted(attribute->string)) {
            if (accessor && !gltf_widen(gltf, accessor))
                return false;
        } else if (!starts_with(attribute->string, "JOINTS_")) {
            cJSON_Delete(cJSON_DetachItemViaPointer(attributes, attribute));
        }
    }
    return true;
}

// A texture's transform may name a set of coordinates of its own.
static void prepare_material(cJSON *material)
{
    cJSON *texture = gltf_get(gltf_get(material, "pbrMetallicRoughness"), "baseColorTexture");
    const cJSON *transform = gltf_get(gltf_get(texture, "extensions"), "KHR_texture_transform");
    if (cJSON_IsNumber(gltf_get(transform, "texCoord")))
        gltf_set_number(texture, "texCoord", gltf_get(transform, "texCoord")->valuedouble);
}

// A picture that only an extension names is then reported as undecodable, and not passed over.
static void prepare_texture(cJSON *texture)
{
    for (cJSON *extension = first_of(gltf_get(texture, "extensions")); extension;
         extension = extension->next) {
        if (!gltf_get(texture, "source") && cJSON_IsNumber(gltf_get(extension, "source")))
            gltf_set_number(texture, "source", gltf_get(extension, "source")->valuedouble);
    }
}

// Gives the node a child for each of its instances.
static bool expand_instances(struct gltf *gltf, struct gltf_list *nodes, cJSON *node)
{
    static const char *const keys[][2] = {
        {"TRANSLATION", "translation"}, {"ROTATION", "rotation"}, {"SCALE", "scale"}};
    const cJSON *attributes =
        gltf_get(gltf_get(gltf_get(node, "extensions"), "EXT_mesh_gpu_instancing"), "attributes");
    const cJSON *mesh = gltf_get(node, "mesh");
    LIST(cJSON *) instances = {0};
    for (size_t key = 0; cJSON_IsNumber(mesh) && key < COUNT_OF(keys); key++) {
        const cJSON *accessor = gltf_item(&gltf->accessors, gltf_get(attributes, keys[key][0]));
        float *values = nullptr;
        size_t count = 0, width = 0;
        if (accessor && !gltf_read_floats(gltf, accessor, &values, &count, &width))
            return false;
        if (count > instances.count && nodes->added + count - instances.count > INSTANCE_LIMIT)
            return gltf_fail(gltf, "more than %d instances, which is the limit; export fewer",
                             INSTANCE_LIMIT);
        for (size_t i = 0; i < count; i++) {
            if (i == instances.count) {
                LIST_PUSH(&gltf->scratch, &instances, cJSON_CreateObject());
                gltf_set_number(instances.items[i], "mesh", mesh->valuedouble);
                if (!gltf_get(node, "children"))
                    cJSON_AddArrayToObject(node, "children");
                cJSON_AddItemToArray(gltf_get(node, "children"),
                                     cJSON_CreateNumber(gltf_append(nodes, instances.items[i])));
            }
            cJSON_AddItemToObject(instances.items[i], keys[key][1],
                                  cJSON_CreateFloatArray(values + i * width, (int)width));
        }
    }
    if (instances.count > 0)
        cJSON_DeleteItemFromObjectCaseSensitive(node, "mesh");
    return true;
}

// A file may be a library of nodes. Its scene is then those that have no parent.
static void add_missing_scene(struct gltf *gltf, const struct gltf_list *nodes)
{
    struct gltf_list scenes = gltf_list_of(gltf, "scenes");
    if (scenes.count > 0)
        return;
    bool *has_parent = ARENA_NEW(&gltf->scratch, bool, nodes->count);
    for (size_t i = 0; i < nodes->count; i++) {
        for (cJSON *child = first_of(gltf_get(nodes->items[i], "children")); child;
             child = child->next) {
            if (gltf_item(nodes, child))
                has_parent[child->valueint] = true;
        }
    }
    cJSON *scene = cJSON_CreateObject(), *roots = cJSON_AddArrayToObject(scene, "nodes");
    for (size_t i = 0; i < nodes->count; i++) {
        if (!has_parent[i])
            cJSON_AddItemToArray(roots, cJSON_CreateNumber((double)i));
    }
    gltf_set_number(gltf->root, "scene", gltf_append(&scenes, scene));
}

// assimp ties joints to nodes by name, so each needs one of its own.
static bool prepare_nodes(struct gltf *gltf)
{
    struct gltf_list nodes = gltf_list_of(gltf, "nodes");
    for (cJSON *skin = first_of(gltf_get(gltf->root, "skins")); skin; skin = skin->next) {
        if (!gltf_add_bind_matrices(gltf, skin))
            return false;
        for (cJSON *index = first_of(gltf_get(skin, "joints")); index; index = index->next) {
            cJSON *joint = gltf_item(&nodes, index);
            if (!cJSON_IsObject(joint) || gltf_get(joint, "mesh"))
                continue;
            cJSON_DeleteItemFromObjectCaseSensitive(joint, "name");
            cJSON_AddStringToObject(joint, "name",
                                    arena_printf(&gltf->scratch, "<joint %d>", index->valueint));
        }
    }
    add_missing_scene(gltf, &nodes);
    for (size_t i = 0; i < nodes.count; i++) {
        if (!expand_instances(gltf, &nodes, nodes.items[i]))
            return false;
    }
    return true;
}

static bool rewrite(struct gltf *gltf)
{
    gltf->buffers = gltf_list_of(gltf, "buffers");
    gltf->views = gltf_list_of(gltf, "bufferViews");
    gltf->accessors = gltf_list_of(gltf, "accessors");
    gltf->contents = ARENA_NEW(&gltf->scratch, struct bytes, gltf->buffers.count);
    cJSON_DeleteItemFromObjectCaseSensitive(gltf->root, "animations");
    for (size_t i = 0; i < gltf->views.count; i++) {
        if (!gltf_decompress_view(gltf, gltf->views.items[i]))
            return false;
    }
    for (cJSON *mesh = first_of(gltf_get(gltf->root, "meshes")); mesh; mesh = mesh->next) {
        for (cJSON *primitive = first_of(gltf_get(mesh, "primitives")); primitive;
             primitive = primitive->next) {
            if (!prepare_primitive(gltf, primitive))
                return false;
        }
    }
    for (cJSON *material = first_of(gltf_get(gltf->root, "materials")); material;
         material = material->next)
        prepare_material(material);
    for (cJSON *texture = first_of(gltf_get(gltf->root, "textures")); texture;
         texture = texture->next)
        prepare_texture(texture);
    if (!prepare_nodes(gltf))
        return false;
    if (gltf->extra.size > 0) {
        cJSON *buffer = cJSON_CreateObject();
        gltf_set_number(buffer, "byteLength", (double)gltf->extra.size);
        cJSON_AddStringToObject(buffer, "uri", IMPORT_EXTRA_NAME);
        gltf_append(&gltf->buffers, buffer);
    }
    return true;
}

// The result is always a GLB if it has a buffer of its own, whatever the file was called.
static void pack(struct gltf *gltf)
{
    struct import *import = gltf->import;
    char *json = cJSON_PrintUnformatted(gltf->root);
    if (!json)
        arena_out_of_memory();
    const size_t size = strlen(json), padding = -size % 4;
    struct buffer out = {.arena = &import->job->arena};
    import->extension = gltf->binary.data ? "glb" : "gltf";
    if (gltf->binary.data) {
        buffer_add_text(&out, "glTF");
        add_u32(&out, 2);
        add_u32(&out, GLB_JSON_OFFSET + size + padding + GLB_CHUNK_HEADER_SIZE + gltf->binary.size);
        add_u32(&out, size + padding);
        buffer_printf(&out, "JSON%s%*s", json, (int)padding, "");
        add_u32(&out, gltf->binary.size);
        buffer_add(&out, "BIN", 4);
        buffer_add(&out, gltf->binary.data, gltf->binary.size);
    } else {
        buffer_add(&out, json, size);
    }
    cJSON_free(json);
    arena_release(&import->job->arena, (void *)import->model.data);
    import->model = buffer_bytes(&out);
    import->extra = (struct bytes){(const uint8_t *)gltf->extra.data, gltf->extra.size};
}

bool gltf_prepare(struct import *import)
{
    struct gltf gltf = {import, .extra = {.arena = &import->job->arena}};
    const bool ok = parse(&gltf) && check_extensions(&gltf) && rewrite(&gltf);
    if (ok)
        pack(&gltf);
    cJSON_Delete(gltf.root);
    arena_free(&gltf.scratch);
    return ok;
}
