// The colour and the texture of one of assimp's materials.
#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/portable_math.h"
#include "mesh/read/scene.h"

// The first `size` bytes of a property, or null if it has fewer. Takes an AI_MATKEY.
static const char *find_property(const struct aiMaterial *material, size_t size, const char *key,
                                 unsigned kind, unsigned index)
{
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (property->mSemantic == kind && property->mIndex == index &&
            property->mDataLength >= size && strcmp(property->mKey.data, key) == 0)
            return property->mData;
    }
    return nullptr;
}

// Leaves `value` alone if the property is absent.
static bool read_property(const struct aiMaterial *material, void *value, size_t size,
                          const char *key, unsigned kind, unsigned index)
{
    const char *data = find_property(material, size, key, kind, index);
    return data && memcpy(value, data, size);
}

// A string is its length, then its letters and a NUL.
static const char *read_string(const struct aiMaterial *material, const char *key, unsigned kind,
                               unsigned index)
{
    const char *data = find_property(material, sizeof(uint32_t) + 1, key, kind, index);
    return data ? data + sizeof(uint32_t) : "";
}

static uint32_t read_color(const struct scene *scene, const struct aiMaterial *material,
                           const char *key, unsigned kind, unsigned index)
{
    float color[3];
    if (!read_property(material, color, sizeof color, key, kind, index))
        return COLOR_NONE;
    return color_from_channels(
        (const double[]){color[0], color[1], color[2]},
        draft_is_linear(scene->draft, scene->is_gltf || scene->from_blender));
}

static enum wrap read_wrap(const struct aiMaterial *material, const char *key, unsigned kind,
                           unsigned index)
{
    int32_t mode = aiTextureMapMode_Wrap;
    read_property(material, &mode, sizeof mode, key, kind, index);
    if (mode == aiTextureMapMode_Mirror)
        return WRAP_MIRROR;
    return mode == aiTextureMapMode_Wrap ? WRAP_REPEAT : WRAP_CLAMP;
}

static void read_uv_matrix(const struct scene *scene, const struct aiMaterial *material,
                           unsigned kind, double matrix[2][3])
{
    struct aiUVTransform given = {.mScaling = {1, 1}};
    read_property(material, &given, sizeof given, AI_MATKEY_UVTRANSFORM(kind, 0));
    const double turn = fabsf(given.mRotation) < 1e6 ? given.mRotation * (180 / PI) : 0;
    const double cosine = cos_degrees(turn), sine = sin_degrees(turn);
    const double x = given.mScaling.x, y = given.mScaling.y;
    // assimp turns about the picture's centre.
    double u = given.mTranslation.x + (1 - cosine + sine) / 2;
    double v = given.mTranslation.y + (1 - cosine - sine) / 2;
    double across = -sine, down = sine;
    if (scene->is_gltf) {
        // Its rewriting of KHR_texture_transform is right only for an even scale, so undo it, and
        // apply the extension's own offset, turn and scale, with V running downwards.
        const double offset_u = given.mTranslation.x - x * (1 - cosine - sine) / 2;
        const double offset_v = y * (cosine - sine - 1) / 2 + 1 - y - given.mTranslation.y;
        u = offset_u - sine * y;
        v = 1 - offset_v - cosine * y;
        across = sine;
        down = -sine;
    }
    memcpy(matrix, (const double[2][3]){{cosine * x, across * y, u}, {down * x, cosine * y, v}},
           2 * sizeof matrix[0]);
}

static const char *base_name(const char *path)
{
    const char *backslash = strrchr(path, '\\');
    return path_name(backslash ? backslash + 1 : path);
}

// "*2" is the third picture in the file. FBX names its pictures by their old paths.
static const struct aiTexture *find_embedded(const struct aiScene *source, const char *name)
{
    const unsigned long number =
        name[0] == '*' ? strtoul(name + 1, nullptr, 10) : source->mNumTextures;
    if (number < source->mNumTextures)
        return source->mTextures[number];
    const struct aiTexture *found = nullptr;
    for (unsigned i = 0; i < source->mNumTextures; i++) {
        const char *path = source->mTextures[i]->mFilename.data;
        if (strcmp(path, name) == 0 || (!found && strcmp(base_name(path), base_name(name)) == 0))
            found = source->mTextures[i];
    }
    return found;
}

static bool read_texture(struct scene *scene, unsigned index, unsigned kind)
{
    struct draft *draft = scene->draft;
    const struct aiMaterial *material = scene->source->mMaterials[index];
    struct scene_material *mapping = &scene->materials[index];
    read_property(material, &mapping->uv_set, sizeof mapping->uv_set, AI_MATKEY_UVWSRC(kind, 0));
    if (mapping->uv_set >= AI_MAX_NUMBER_OF_TEXTURECOORDS)
        mapping->uv_set = 0;
    read_uv_matrix(scene, material, kind, mapping->uv_matrix);

    struct texture *texture = &draft->coats.items[index].texture;
    texture->wrap_u = read_wrap(material, AI_MATKEY_MAPPINGMODE_U(kind, 0));
    texture->wrap_v = read_wrap(material, AI_MATKEY_MAPPINGMODE_V(kind, 0));
    const char *name = read_string(material, AI_MATKEY_TEXTURE(kind, 0));
    const struct aiTexture *picture = find_embedded(scene->source, name);
    struct bytes embedded = {0};
    if (picture && picture->mHeight == 0) // Which means that it is a file, of mWidth bytes.
        embedded = (struct bytes){(const uint8_t *)picture->pcData, picture->mWidth};
    return texture_set_open(&draft->textures, draft->path, 0, name, embedded, &texture->bitmap);
}

static bool has_texture(const struct aiMaterial *material, unsigned kind)
{
    return *read_string(material, AI_MATKEY_TEXTURE(kind, 0));
}

// What assimp makes up for a file that has no materials.
static bool is_stand_in(const struct aiMaterial *material)
{
    const char *name = read_string(material, AI_MATKEY_NAME);
    return strcmp(name, AI_DEFAULT_MATERIAL_NAME) == 0 || strcmp(name, "%%%DEFAULT") == 0;
}

bool scene_use_material(struct scene *scene, const struct aiMesh *mesh)
{
    const unsigned index = mesh->mMaterialIndex;
    if (index >= scene->source->mNumMaterials)
        return scene_fail(scene, "a mesh uses material %u, which is not in the file", index);
    const struct aiMaterial *material = scene->source->mMaterials[index];
    struct coat *coat = &scene->draft->coats.items[index];
    if (scene->materials[index].ready)
        return true;
    const uint32_t diffuse = read_color(scene, material, AI_MATKEY_COLOR_DIFFUSE);
    const uint32_t glow = has_texture(material, aiTextureType_EMISSIVE)
                              ? COLOR_NONE
                              : read_color(scene, material, AI_MATKEY_COLOR_EMISSIVE);
    coat->color = is_stand_in(material) ? COLOR_NONE : color_with_glow(diffuse, glow);
    coat->tints = scene->is_gltf;

    unsigned kind = aiTextureType_DIFFUSE;
    if (!has_texture(material, kind))
        kind = aiTextureType_BASE_COLOR;
    // An unlit look is often made as a glowing picture on black.
    if (!has_texture(material, kind) && diffuse == COLOR_BLACK)
        kind = aiTextureType_EMISSIVE;
    const bool textured = has_texture(material, kind);
    if (textured && coat->color == COLOR_BLACK &&
        (!scene->is_gltf || kind == aiTextureType_EMISSIVE))
        coat->color = COLOR_NONE;
    // The texture waits for a mesh that has coordinates for it.
    scene->materials[index].ready = !textured || mesh->mTextureCoords[0];
    return !textured || !mesh->mTextureCoords[0] || read_texture(scene, index, kind);
}
