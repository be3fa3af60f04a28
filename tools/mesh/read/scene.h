// What the parts of the reader for assimp's formats share: scene_reader.c walks the nodes,
// scene_mesh.c adds each instance of a mesh, and scene_material.c colours them.
#ifndef MESH_READ_SCENE_H
#define MESH_READ_SCENE_H

#include <assimp/scene.h>

#include "mesh/read/draft.h"

#define NODE_DEPTH_LIMIT 1000

struct transform {
    struct mat3 linear;
    struct vec3 offset;
};

struct scene_material {
    bool ready;
    uint32_t uv_set;
    double uv_matrix[2][3]; // From u, v and 1.
};

struct scene {
    struct draft *draft;
    const struct aiScene *source;
    bool is_gltf, from_blender;
    struct scene_material *materials; // Beside the source's, as are the draft's coats.
    struct name_table node_names;
    LIST(struct transform) node_places; // Beside `node_names`; NaN for a name that two share.
};

#define scene_fail(scene, ...) job_fail((scene)->draft->job, (scene)->draft->path, 0, __VA_ARGS__)

// These fail if the file's polygons have too many indices.
bool fbx_check_size(struct draft *draft, struct bytes file);
bool dae_check_size(struct draft *draft, struct bytes file);

// `place` after assimp's matrix.
struct transform transform_nest(const struct transform *place, const struct aiMatrix4x4 *inner);
bool scene_add_mesh(struct scene *scene, const struct aiMesh *mesh, const struct transform *place);
// Fills in the mesh's material and coat, the first time that they are used.
bool scene_use_material(struct scene *scene, const struct aiMesh *mesh);

#endif
