// One instance of one of assimp's meshes, checked as strictly as if we had parsed it.
#include "mesh/read/scene.h"

struct placing {
    struct scene *scene;
    const struct aiMesh *mesh;
    const struct transform *place;
    struct vec3 *skinned; // Weighted sums, beside the mesh's vertices; null without a skeleton.
    double *weights;
    uint32_t *indices; // Of each vertex in the draft, plus 1; 0 until a face uses it.
    bool mirrored;
};

struct transform transform_nest(const struct transform *place, const struct aiMatrix4x4 *inner)
{
    const struct mat3 linear = {{{inner->a1, inner->a2, inner->a3},
                                 {inner->b1, inner->b2, inner->b3},
                                 {inner->c1, inner->c2, inner->c3}}};
    const struct vec3 offset = {inner->a4, inner->b4, inner->c4};
    return (struct transform){mat3_multiply(&place->linear, &linear),
                              vec3_add(place->offset, mat3_apply(&place->linear, offset))};
}

static struct vec3 transform_point(const struct transform *place, struct aiVector3D point)
{
    return vec3_add(place->offset,
                    mat3_apply(&place->linear, (struct vec3){point.x, point.y, point.z}));
}

static bool is_mirrored(const struct transform *place)
{
    const struct vec3 *rows = place->linear.rows;
    return vec3_dot(rows[0], vec3_cross(rows[1], rows[2])) < 0;
}

static const struct transform *find_joint(const struct scene *scene, const struct aiBone *bone)
{
    const uint32_t index = name_table_find(&scene->node_names, bone->mName.data);
    if (index == NAME_ABSENT || isnan(scene->node_places.items[index].offset.x))
        return nullptr;
    return &scene->node_places.items[index];
}

// A skinned mesh is placed by its joints at rest, and not by its own node.
static void skin(struct placing *placing, struct arena *arena)
{
    const struct aiMesh *mesh = placing->mesh;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        if (!find_joint(placing->scene, mesh->mBones[i]))
            return;
    }
    placing->skinned = ARENA_NEW(arena, struct vec3, mesh->mNumVertices);
    placing->weights = ARENA_NEW(arena, double, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const struct transform place =
            transform_nest(find_joint(placing->scene, bone), &bone->mOffsetMatrix);
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            const unsigned vertex = bone->mWeights[j].mVertexId;
            const double weight = bone->mWeights[j].mWeight;
            if (vertex >= mesh->mNumVertices || weight == 0)
                continue;
            const struct vec3 moved = transform_point(&place, mesh->mVertices[vertex]);
            placing->skinned[vertex] =
                vec3_add(placing->skinned[vertex], vec3_scale(moved, weight));
            placing->weights[vertex] += weight;
            placing->mirrored = is_mirrored(&place);
        }
    }
}

static bool place_vertex(struct placing *placing, unsigned vertex)
{
    struct scene *scene = placing->scene;
    const struct aiMesh *mesh = placing->mesh;
    if (vertex >= mesh->mNumVertices)
        return scene_fail(scene, "a face uses vertex %u, but its mesh has only %u; export it again",
                          vertex, mesh->mNumVertices);
    if (placing->indices[vertex])
        return true;
    const struct vec3 position =
        placing->skinned && placing->weights[vertex] > 0
            ? vec3_scale(placing->skinned[vertex], 1 / placing->weights[vertex])
            : transform_point(placing->place, mesh->mVertices[vertex]);
    const struct aiColor4D color =
        mesh->mColors[0] ? mesh->mColors[0][vertex] : (struct aiColor4D){0};
    if (!isfinite(position.x + position.y + position.z + color.r + color.g + color.b))
        return scene_fail(scene,
                          "vertex %u of the mesh '%s' is not a finite number; delete it and "
                          "export again",
                          vertex, mesh->mName.data);
    if (!draft_holds_position(position))
        return scene_fail(scene, COORDINATE_MESSAGE);
    LIST_PUSH(scene->draft->arena, &scene->draft->positions, position);
    placing->indices[vertex] = (uint32_t)scene->draft->positions.count;
    return true;
}

static struct corner_paint paint_of(const struct placing *placing, unsigned vertex)
{
    const struct scene *scene = placing->scene;
    const struct aiMesh *mesh = placing->mesh;
    const struct scene_material *material = &scene->materials[mesh->mMaterialIndex];
    struct corner_paint paint = {NAN, NAN, COLOR_NONE};
    if (mesh->mTextureCoords[material->uv_set]) {
        const struct aiVector3D uv = mesh->mTextureCoords[material->uv_set][vertex];
        const double (*matrix)[3] = material->uv_matrix;
        paint.u = draft_uv(matrix[0][0] * uv.x + matrix[0][1] * uv.y + matrix[0][2]);
        paint.v = draft_uv(matrix[1][0] * uv.x + matrix[1][1] * uv.y + matrix[1][2]);
    }
    if (mesh->mColors[0]) {
        const struct aiColor4D color = mesh->mColors[0][vertex];
        paint.color = color_from_channels((const double[]){color.r, color.g, color.b},
                                          draft_is_linear(scene->draft, scene->is_gltf));
    }
    return paint;
}

static bool add_face(struct placing *placing, const struct aiFace *face)
{
    struct draft *draft = placing->scene->draft;
    const uint32_t count = face->mNumIndices, material = placing->mesh->mMaterialIndex;
    if (!draft_within(draft, 0, count, POLYGON_CORNER_LIMIT, "corners in one face"))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!place_vertex(placing, face->mIndices[i]))
            return false;
    }
    if (count == 2)
        LIST_PUSH(draft->arena, &draft->lines,
                  (struct mesh_line){{placing->indices[face->mIndices[0]] - 1,
                                      placing->indices[face->mIndices[1]] - 1},
                                     material});
    if (count > 2)
        LIST_PUSH(draft->arena, &draft->faces,
                  (struct mesh_face){(uint32_t)draft->corners.count, count, material});
    for (uint32_t i = 0; count > 2 && i < count; i++) {
        const unsigned vertex = face->mIndices[placing->mirrored ? count - 1 - i : i];
        LIST_PUSH(draft->arena, &draft->corners, placing->indices[vertex] - 1);
        LIST_PUSH(draft->arena, &draft->paint, paint_of(placing, vertex));
    }
    return draft_within_limits(draft, 0);
}

bool scene_add_mesh(struct scene *scene, const struct aiMesh *mesh, const struct transform *place)
{
    if (!mesh->mVertices || !mesh->mFaces)
        return true;
    if (!scene_use_material(scene, mesh))
        return false;
    struct arena arena = {0};
    struct placing placing = {scene, mesh, place, .mirrored = is_mirrored(place),
                              .indices = ARENA_NEW(&arena, uint32_t, mesh->mNumVertices)};
    if (mesh->mNumBones > 0)
        skin(&placing, &arena);
    bool ok = true;
    for (unsigned i = 0; ok && i < mesh->mNumFaces; i++)
        ok = add_face(&placing, &mesh->mFaces[i]);
    arena_free(&arena);
    return ok;
}
