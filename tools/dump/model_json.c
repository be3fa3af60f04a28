#include "dump/model_dump.h"

#include "base/color.h"

static cJSON *triple(struct vec3 point)
{
    return cJSON_CreateDoubleArray((const double[]){point.x, point.y, point.z}, 3);
}

// Leaves out WB_NO_INDEX.
static cJSON *indices(const uint16_t *values, unsigned count)
{
    cJSON *const array = cJSON_CreateArray();
    for (unsigned i = 0; i < count; i++)
        if (values[i] != WB_NO_INDEX)
            cJSON_AddItemToArray(array, cJSON_CreateNumber(values[i]));
    return array;
}

static cJSON *color_item(const wb_model *model, uint8_t index, struct arena *arena)
{
    return cJSON_CreateString(color_text(model_color(model, index), arena));
}

static void add_lines(const wb_model *model, cJSON *object, struct arena *arena)
{
    cJSON *const lines = cJSON_AddArrayToObject(object, "lines");
    cJSON *const colors = cJSON_AddArrayToObject(object, "line_colors");
    cJSON *const all_faces = cJSON_AddArrayToObject(object, "line_faces");
    cJSON *const smooth = cJSON_AddArrayToObject(object, "smooth_lines");
    cJSON **const faces = ARENA_NEW(arena, cJSON *, model->count.lines);
    for (uint32_t i = 0; i < model->count.lines; i++) {
        const wb_line *const line = &model->lines[i];
        cJSON_AddItemToArray(lines, indices(line->ends, 2));
        cJSON_AddItemToArray(colors, color_item(model, line->color, arena));
        faces[i] = indices(line->faces, line->flags & WB_LINE_MORE_FACES ? 0 : 2);
        cJSON_AddItemToArray(all_faces, faces[i]);
        if (line->flags & WB_LINE_SMOOTH)
            cJSON_AddItemToArray(smooth, cJSON_CreateNumber(i));
    }
    for (uint32_t i = 0; i < model->count.tris + model->count.quads; i++) {
        const struct model_face face = model_face_at(model, i);
        for (const uint16_t *line = face.lines; line < face.lines + face.corner_count; line++)
            if (*line != WB_NO_INDEX && model->lines[*line].flags & WB_LINE_MORE_FACES)
                cJSON_AddItemToArray(faces[*line], cJSON_CreateNumber(i));
    }
}

static void add_faces(const wb_model *model, cJSON *object, struct arena *arena)
{
    cJSON *const tris = cJSON_AddArrayToObject(object, "tris");
    cJSON *const quads = cJSON_AddArrayToObject(object, "quads");
    for (uint32_t i = 0; i < model->count.tris + model->count.quads; i++) {
        const struct model_face face = model_face_at(model, i);
        cJSON *const item = cJSON_CreateObject();
        cJSON_AddItemToObject(item, "vertices", indices(face.vertices, face.corner_count));
        cJSON_AddItemToObject(item, "lines", indices(face.lines, face.corner_count));
        cJSON_AddItemToObject(item, "normal", triple(face.normal));
        cJSON_AddNumberToObject(item, "offset", face.offset);
        cJSON_AddItemToObject(item, "color", color_item(model, face.color, arena));
        cJSON_AddBoolToObject(item, "two_sided", face.two_sided);
        cJSON_AddItemToArray(face.corner_count == 3 ? tris : quads, item);
    }
}

// Errors are shares, and null where none was measured.
static void add_error(cJSON *object, const char *key, const struct asset *asset, const char *note)
{
    if (asset_note(asset, note))
        cJSON_AddNumberToObject(object, key, round(asset_number(asset, note) * 1e3) / 1e5);
    else
        cJSON_AddNullToObject(object, key);
}

static void add_quality(const struct asset *asset, const wb_model *model, cJSON *object)
{
    add_error(object, "rounding_error", asset, MODEL_NOTE_ROUNDING);
    add_error(object, "simplification_error", asset, MODEL_NOTE_SIMPLIFICATION);
    cJSON *const hiding = cJSON_AddObjectToObject(object, "hidden_lines");
    cJSON_AddNumberToObject(hiding, "bytes", (double)cell_bytes(model));
    cJSON_AddNumberToObject(hiding, "cells",
                            6 * model->info->cells_across * model->info->cells_across);
    add_error(hiding, "error", asset, MODEL_NOTE_HIDDEN_ERROR);
    add_error(hiding, "face_test_error", asset, MODEL_NOTE_FACE_ERROR);
    cJSON *const levels = cJSON_AddArrayToObject(object, "levels");
    for (uint32_t i = 0; i < model->count.levels; i++)
        cJSON_AddItemToArray(levels, cJSON_CreateNumber(model->levels[i].lines));
}

static void add_estimates(const wb_model *model, cJSON *object)
{
    cJSON *const estimates = cJSON_AddArrayToObject(object, "estimates");
    for (size_t i = 0; i < COUNT_OF(estimate_sizes); i++) {
        const double cycles = tumbling_cycles(model, estimate_sizes[i], false);
        cJSON *const item = cJSON_CreateObject();
        cJSON_AddNumberToObject(item, "size", estimate_sizes[i]);
        cJSON_AddNumberToObject(item, "cycles", round(cycles));
        cJSON_AddNumberToObject(item, "copies", floor(copies_per_frame(cycles)));
        cJSON_AddNumberToObject(item, "full_detail_cycles",
                                round(tumbling_cycles(model, estimate_sizes[i], true)));
        cJSON_AddItemToArray(estimates, item);
    }
}

static void add_segments(const wb_model *model, struct vec3 eye, cJSON *object, struct arena *arena)
{
    struct segments segments = {arena};
    select_segments(&segments, model, eye, WB_HIDE_ALL, full_detail(model));
    cJSON *const array = cJSON_AddArrayToObject(object, "segments");
    for (size_t i = 0; i < segments.spans.count; i++) {
        const wb_span *const span = &segments.spans.items[i];
        cJSON *const ends = cJSON_CreateArray();
        cJSON_AddItemToArray(ends, triple(point_on_line(model, span->line, span->start)));
        cJSON_AddItemToArray(ends, triple(point_on_line(model, span->line, span->end)));
        cJSON_AddItemToArray(array, ends);
    }
}

bool model_add_json(const struct asset *asset, const struct dump_request *request, cJSON *object,
                    struct job *job)
{
    const wb_model model = model_open(asset);
    cJSON_AddItemToObject(object, "origin", triple(model_origin(asset)));
    cJSON_AddNumberToObject(object, "scale", asset_number(asset, MODEL_NOTE_SCALE));
    cJSON *const collision = cJSON_AddObjectToObject(object, "collision");
    cJSON_AddNumberToObject(collision, "radius", model.info->radius);
    cJSON_AddNumberToObject(collision, "front", model.info->front);
    cJSON_AddNumberToObject(collision, "back", model.info->back);
    add_quality(asset, &model, object);
    if (asset->target == TARGET_GBA)
        add_estimates(&model, object);

    cJSON *const vertices = cJSON_AddArrayToObject(object, "vertices");
    for (uint32_t i = 0; i < model.count.vertices; i++)
        cJSON_AddItemToArray(vertices, triple(vertex_point(&model, i)));
    add_lines(&model, object, &job->arena);
    add_faces(&model, object, &job->arena);
    if (request->eye)
        add_segments(&model, *request->eye, object, &job->arena);
    return true;
}
