// Chooses a reader by the file's extension, and makes a mesh of what it drafts.
#include "base/file.h"
#include "mesh/read/draft.h"

static const struct {
    const char *extension;
    bool (*read)(struct draft *draft);
} readers[] = {
    {"obj", obj_read},    {"json", json_model_read}, {"glb", scene_read},
    {"gltf", scene_read}, {"fbx", scene_read},       {"dae", scene_read},
    {"ply", ply_read},    {"stl", stl_read},         {"3ds", scene_read},
};

static const struct vec3 axis_directions[] = {
    [AXIS_X] = {1, 0, 0},        [AXIS_Y] = {0, 1, 0},        [AXIS_Z] = {0, 0, 1},
    [AXIS_MINUS_X] = {-1, 0, 0}, [AXIS_MINUS_Y] = {0, -1, 0}, [AXIS_MINUS_Z] = {0, 0, -1},
};

static bool are_square(enum axis a, enum axis b)
{
    return a && b && vec3_dot(axis_directions[a], axis_directions[b]) == 0;
}

// An axis that the options leave open is the file's, else ours, else where a quarter turn about X
// takes ours: Z up goes with -Y forward, as in Blender and 3ds Max.
static void turn_to_our_axes(const struct draft *draft)
{
    enum axis up = draft->options->up, forward = draft->options->forward;
    if (!up)
        up = draft->up ? draft->up : AXIS_Y;
    if (forward && !are_square(up, forward))
        up = are_square(AXIS_Y, forward) ? AXIS_Y : AXIS_Z;
    if (!forward)
        forward = draft->forward ? draft->forward : AXIS_Z;
    if (!are_square(up, forward))
        forward = up == AXIS_Z ? AXIS_MINUS_Y : up == AXIS_MINUS_Z ? AXIS_Y : AXIS_Z;
    if (up == AXIS_Y && forward == AXIS_Z)
        return;
    const struct vec3 y = axis_directions[up], z = axis_directions[forward];
    const struct mat3 turn = {{vec3_cross(y, z), y, z}};
    for (size_t i = 0; i < draft->positions.count; i++)
        draft->positions.items[i] = mat3_apply(&turn, draft->positions.items[i]);
}

static bool read_draft(struct draft *draft)
{
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (path_has_extension(draft->path, readers[i].extension))
            return readers[i].read(draft);
    }
    return job_fail(draft->job, draft->path, 0,
                    "not a model format that wirebake reads; export it as .obj, .glb, .gltf, .fbx, "
                    ".dae, .ply, .stl or .3ds, or write a .json model");
}

static bool check_not_empty(const struct draft *draft)
{
    if (draft->faces.count > 0 || draft->lines.count > 0)
        return true;
    if (draft->options->objects)
        return job_fail(draft->job, draft->path, 0,
                        "the parts that --object picks have no faces or lines");
    return job_fail(draft->job, draft->path, 0, "the model has %s; export it again with its faces",
                    draft->positions.count ? "vertices but no faces or lines"
                                           : "no vertices, faces or lines");
}

bool mesh_read(struct mesh *mesh, const char *path, const struct mesh_options *options,
               struct job *job)
{
    if (options->up && options->forward && !are_square(options->up, options->forward))
        return job_fail_usage(job, "--up and --forward must name different axes");
    struct draft draft = {.job = job, .arena = &job->arena, .path = path, .options = options};
    draft.part_names.arena = &draft.scratch;
    draft.textures = texture_set_new(job, &draft.scratch);
    const bool ok = read_draft(&draft) && draft_within_limits(&draft, 0) &&
                    draft_found_parts(&draft) && check_not_empty(&draft);
    if (ok) {
        turn_to_our_axes(&draft);
        *mesh = (struct mesh){
            .source = path,
            .positions = draft.positions.items,
            .corners = draft.corners.items,
            .faces = draft.faces.items,
            .lines = draft.lines.items,
            .position_count = (uint32_t)draft.positions.count,
            .corner_count = (uint32_t)draft.corners.count,
            .face_count = (uint32_t)draft.faces.count,
            .line_count = (uint32_t)draft.lines.count,
        };
        draft_paint(&draft, mesh);
    }
    arena_free(&draft.scratch);
    return ok;
}
