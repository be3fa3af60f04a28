// glTF, GLB, FBX, DAE and 3DS, through assimp. A child process fills in the draft and hands it
// back.
#include <assimp/commonMetaData.h>
#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "mesh/read/child.h"
#include "mesh/read/importer.h"
#include "mesh/read/scene.h"

struct instance {
    const struct aiMesh *mesh;
    struct transform place;
};

struct walk {
    struct scene *scene;
    LIST(struct instance) instances;
    size_t face_count;
    bool found_mesh;
};

struct reading {
    struct import import;
    struct scene scene;
    bool ok;
};

static const struct transform identity = {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {0, 0, 0}};

static const void *find_metadata(const struct aiScene *source, const char *key,
                                 enum aiMetadataType type)
{
    const struct aiMetadata *metadata = source->mMetaData;
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        if (metadata->mValues[i].mType == type && strcmp(metadata->mKeys[i].data, key) == 0)
            return metadata->mValues[i].mData;
    }
    return nullptr;
}

static enum axis fbx_axis(const struct aiScene *source, const char *key, const char *sign_key)
{
    const int32_t *axis = find_metadata(source, key, AI_INT32);
    const int32_t *sign = find_metadata(source, sign_key, AI_INT32);
    if (!axis || !sign || *axis < 0 || *axis > 2)
        return AXIS_DEFAULT;
    return (enum axis)((*sign < 0 ? AXIS_MINUS_X : AXIS_X) + *axis);
}

static enum axis axis_along(float x, float y, float z)
{
    if (fabsf(x) > fabsf(y) && fabsf(x) > fabsf(z))
        return x > 0 ? AXIS_X : AXIS_MINUS_X;
    if (fabsf(z) > fabsf(y))
        return z > 0 ? AXIS_Z : AXIS_MINUS_Z;
    return y < 0 ? AXIS_MINUS_Y : AXIS_Y;
}

// For DAE and 3DS, assimp's root node holds its own turn to Y up. That is taken as the file's word
// on its axes and not applied, so that --up and --forward mean the same in every format.
static struct transform read_axes(struct scene *scene)
{
    struct draft *draft = scene->draft;
    const struct aiMatrix4x4 *root = &scene->source->mRootNode->mTransformation;
    if (path_has_extension(draft->path, "dae") || path_has_extension(draft->path, "3ds")) {
        draft->up = axis_along(root->b1, root->b2, root->b3);
        draft->forward = axis_along(root->c1, root->c2, root->c3);
        return identity;
    }
    draft->up = fbx_axis(scene->source, "UpAxis", "UpAxisSign");
    draft->forward = fbx_axis(scene->source, "FrontAxis", "FrontAxisSign");
    return transform_nest(&identity, root);
}

// assimp makes up nodes for roots and pivots.
static bool picks(struct scene *scene, const struct aiString *name)
{
    return draft_picks_part(
        scene->draft, name->data[0] == '<' || strstr(name->data, "$Assimp") ? "" : name->data);
}

static void note_node(struct scene *scene, const char *name, const struct transform *place)
{
    const uint32_t index = name_table_add(&scene->node_names, name);
    if (index < scene->node_places.count)
        scene->node_places.items[index].offset.x = NAN;
    else
        LIST_PUSH(&scene->draft->scratch, &scene->node_places, *place);
}

static bool add_instance(struct walk *walk, unsigned index, const struct transform *place,
                         bool picked)
{
    struct scene *scene = walk->scene;
    if (index >= scene->source->mNumMeshes)
        return scene_fail(scene, "a node uses mesh %u, which is not in the file", index);
    const struct aiMesh *mesh = scene->source->mMeshes[index];
    walk->found_mesh = true;
    if (!picks(scene, &mesh->mName) && !picked)
        return true;
    LIST_PUSH(&scene->draft->scratch, &walk->instances, (struct instance){mesh, *place});
    walk->face_count += mesh->mNumFaces;
    return draft_within(scene->draft, 0, walk->face_count, FACE_LIMIT,
                        "faces, counting every instance");
}

static bool walk_node(struct walk *walk, const struct aiNode *node, const struct transform *place,
                      bool picked, unsigned depth)
{
    if (!draft_within(walk->scene->draft, 0, depth, NODE_DEPTH_LIMIT, "levels of nodes"))
        return false;
    picked |= picks(walk->scene, &node->mName);
    note_node(walk->scene, node->mName.data, place);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (!add_instance(walk, node->mMeshes[i], place, picked))
            return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct transform inner = transform_nest(place, &node->mChildren[i]->mTransformation);
        if (!walk_node(walk, node->mChildren[i], &inner, picked, depth + 1))
            return false;
    }
    return true;
}

static bool read_scene(struct scene *scene)
{
    struct draft *draft = scene->draft;
    const struct aiScene *source = scene->source;
    const struct aiString *tool = find_metadata(source, AI_METADATA_SOURCE_GENERATOR, AI_AISTRING);
    scene->from_blender = tool && strstr(tool->data, "Blender");
    scene->node_names.arena = &draft->scratch;
    scene->materials = ARENA_NEW(&draft->scratch, struct scene_material, source->mNumMaterials);
    for (unsigned i = 0; i < source->mNumMaterials; i++)
        LIST_PUSH(&draft->scratch, &draft->coats, (struct coat){COLOR_NONE});

    struct walk walk = {scene};
    bool ok = true;
    if (source->mRootNode) {
        const struct transform root = read_axes(scene);
        ok = walk_node(&walk, source->mRootNode, &root, false, 0);
    }
    const bool is_library = !walk.found_mesh; // Of meshes, with no scene to place them.
    for (unsigned i = 0; ok && is_library && i < source->mNumMeshes; i++)
        ok = add_instance(&walk, i, &identity, false);
    for (size_t i = 0; ok && i < walk.instances.count; i++)
        ok = scene_add_mesh(scene, walk.instances.items[i].mesh, &walk.instances.items[i].place);
    return ok;
}

// assimp has parsed a file before its faces can be counted, which in a larger one of these could
// take seconds.
static size_t size_limit_of(const char *path)
{
    return path_has_extension(path, "3ds")   ? (size_t)16 << 20
           : path_has_extension(path, "dae") ? (size_t)32 << 20
                                             : FILE_SIZE_LIMIT;
}

static bool prepare(struct import *import, const struct scene *scene)
{
    if (path_has_extension(import->path, "dae"))
        return text_decode(import->job, import->path, &import->model) &&
               dae_check_size(scene->draft, import->model);
    if (path_has_extension(import->path, "fbx"))
        return fbx_check_size(scene->draft, import->model);
    return !scene->is_gltf || gltf_prepare(import);
}

static void read_in_child(void *context)
{
    struct reading *reading = context;
    reading->scene.source = importer_parse(&reading->import);
    reading->ok = reading->scene.source && read_scene(&reading->scene);
}

static void carry_draft(struct channel *channel, void *context)
{
    struct reading *reading = context;
    struct draft *draft = reading->scene.draft;
    CARRY(channel, reading->ok);
    if (!reading->ok)
        return;
    CARRY_LIST(channel, &draft->positions);
    CARRY_LIST(channel, &draft->corners);
    CARRY_LIST(channel, &draft->paint);
    CARRY_LIST(channel, &draft->faces);
    CARRY_LIST(channel, &draft->lines);
    CARRY(channel, draft->up);
    CARRY(channel, draft->forward);
    // Coats point at bitmaps, whose array was there before the child and so is at one address.
    CARRY_LIST(channel, &draft->coats);
    CARRY(channel, draft->textures.count);
    for (size_t i = 0; i < draft->textures.count; i++) {
        struct bitmap *bitmap = &draft->textures.bitmaps[i];
        CARRY(channel, *bitmap);
        bitmap->name = carry_text(channel, bitmap->name);
        bitmap->file.data = carry_array(channel, bitmap->file.data, &bitmap->file.size, 1);
    }
    struct name_table *parts = &draft->part_names;
    parts->slots = carry_array(channel, parts->slots, &parts->slot_count, sizeof *parts->slots);
    CARRY_LIST(channel, &parts->names);
    for (size_t i = 0; i < parts->names.count; i++)
        parts->names.items[i] = carry_text(channel, parts->names.items[i]);
}

bool scene_read(struct draft *draft)
{
    static const char *const troubles[] = {
        [CHILD_CRASHED] = "assimp crashed on it, so it is damaged or nested too deeply",
        [CHILD_OUT_OF_MEMORY] =
            "reading it takes more memory than there is, or far more than its size allows",
        [CHILD_OUT_OF_TIME] = "the file is damaged, and assimp never came to its end",
    };
    struct reading reading = {{draft->job, draft->path, path_extension(draft->path)},
                              {draft, .is_gltf = path_has_extension(draft->path, "gltf") ||
                                                 path_has_extension(draft->path, "glb")}};
    struct import *import = &reading.import;
    if (!file_read(draft->job, draft->path, size_limit_of(draft->path), &import->model))
        return false;
    if (import->model.size == 0)
        return true;
    if (!prepare(import, &reading.scene) || !importer_load(import))
        return false;
    const enum child_end end = child_run(draft->job, read_in_child, carry_draft, &reading);
    if (end == CHILD_NOT_STARTED)
        return scene_fail(&reading.scene, "cannot start a process to read it: %s", strerror(errno));
    arena_release(draft->arena, (void *)import->model.data);
    arena_release(draft->arena, (void *)import->extra.data);
    return end == CHILD_FINISHED ? reading.ok
                                 : scene_fail(&reading.scene, "%s" IMPORT_ADVICE, troubles[end]);
}
