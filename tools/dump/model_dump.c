// A model's summary, and the way back to OBJ.
#include "dump/model_dump.h"

#include "base/color.h"

#define AS_FACE(record)                                                                       \
    (struct model_face)                                                                       \
    {                                                                                         \
        COUNT_OF((record)->vertices), (record)->vertices, (record)->lines,                    \
            vec3_scale(                                                                       \
                (struct vec3){(record)->normal[0], (record)->normal[1], (record)->normal[2]}, \
                1.0 / WB_NORMAL_ONE),                                                         \
            (record)->offset, (record)->color, (record)->flags &WB_FACE_TWO_SIDED             \
    }

struct model_face model_face_at(const wb_model *model, uint32_t index)
{
    if (index < model->count.tris)
        return AS_FACE(&model->tris[index]);
    return AS_FACE(&model->quads[index - model->count.tris]);
}

uint32_t model_color(const wb_model *model, uint8_t index)
{
    const wb_color color = model->colors[index];
    return color_rgb(color.red, color.green, color.blue);
}

struct vec3 model_origin(const struct asset *asset)
{
    return (struct vec3){asset_number(asset, MODEL_NOTE_ORIGIN_X),
                         asset_number(asset, MODEL_NOTE_ORIGIN_Y),
                         asset_number(asset, MODEL_NOTE_ORIGIN_Z)};
}

static void summarize_hiding(const struct asset *asset, const wb_model *model,
                             struct summary *summary)
{
    const unsigned across = model->info->cells_across;
    const bool is_measured = asset_note(asset, MODEL_NOTE_HIDDEN_ERROR) != nullptr;
    if (across)
        summary_add(summary, "hidden lines", "%zu bytes of tables, for %u cells", cell_bytes(model),
                    6 * across * across);
    else
        summary_add(summary, "hidden lines", "%s",
                    model->guards ? "by the face test, with no tables" : "none are removed");
    if (is_measured)
        summary_add_headline(summary, "hidden-line error", "%.1f%%",
                             asset_number(asset, MODEL_NOTE_HIDDEN_ERROR));
    if (is_measured && across)
        summary_add(summary, "without the tables", "%.1f%%",
                    asset_number(asset, MODEL_NOTE_FACE_ERROR));
    if (asset_note(asset, MODEL_NOTE_DROPPED))
        summary_add(summary, "never visible", "%.0f lines, dropped",
                    asset_number(asset, MODEL_NOTE_DROPPED));
}

static void summarize_cost(const wb_model *model, struct summary *summary)
{
    for (size_t i = 0; i < COUNT_OF(estimate_sizes); i++) {
        const double cycles = tumbling_cycles(model, estimate_sizes[i], false);
        const double copies = copies_per_frame(cycles);
        const char *const label =
            arena_printf(summary->arena, "cycles at %d px", estimate_sizes[i]);
        const bool is_few = copies < 2;
        (estimate_sizes[i] == HEADLINE_SIZE ? summary_add_headline : summary_add)(
            summary, label, "%.0f (%.*f copies a frame)", round(cycles / 100) * 100, is_few,
            is_few ? copies : floor(copies));
    }
}

static void summarize(const struct asset *asset, struct summary *summary)
{
    const wb_model model = model_open(asset);
    summary_add_headline(summary, "vertices", "%u", model.count.vertices);
    summary_add_headline(summary, "tris", "%u", model.count.tris);
    summary_add_headline(summary, "quads", "%u", model.count.quads);
    summary_add_headline(summary, "lines", "%u", model.count.lines);
    summary_add(summary, "colours", "%u, of which lines use %u", model.count.colors,
                model.count.line_palette);
    summary_add(summary, "collision", "radius %d, front %d, back %d", model.info->radius,
                model.info->front, model.info->back);
    summary_add(summary, "scale", "%.6g units to one of the source's",
                asset_number(asset, MODEL_NOTE_SCALE));
    summary_add(summary, "rounding error", "%.3f%% of the radius",
                asset_number(asset, MODEL_NOTE_ROUNDING));
    if (asset_note(asset, MODEL_NOTE_SIMPLIFICATION))
        summary_add(summary, "simplification error", "%.1f%% of the radius",
                    asset_number(asset, MODEL_NOTE_SIMPLIFICATION));
    summarize_hiding(asset, &model, summary);
    if (asset->target == TARGET_GBA)
        summarize_cost(&model, summary);
}

static void share_out(const struct asset *asset, struct arena *arena, struct shares *shares)
{
    static const struct {
        const char *label;
        size_t first_table;
    } purposes[] = {
        {"geometry", 0},
        {"detail", TABLE_INDEX(wb_model, levels)},
        {"fast drawing", TABLE_INDEX(wb_model, coarse_vertices)},
        {"face test", TABLE_INDEX(wb_model, guards)},
        {"hidden lines", TABLE_INDEX(wb_model, cell_masks)},
    };
    shares->title = "Bytes by purpose";
    for (size_t table = 0; table < asset->kind->table_count; table++) {
        const size_t next = shares->parts.count;
        if (next < COUNT_OF(purposes) && purposes[next].first_table == table)
            LIST_PUSH(arena, &shares->parts, (struct share){purposes[next].label, 0});
        shares->parts.items[shares->parts.count - 1].bytes += table_bytes(&asset->tables[table]);
    }
}

static void use_material(struct buffer *obj, int *current, uint8_t color)
{
    if (*current != color)
        buffer_printf(obj, "usemtl color%u\n", color);
    *current = color;
}

static void write_obj(const struct asset *asset, const char *materials_name, struct buffer *obj,
                      struct buffer *materials)
{
    const wb_model model = model_open(asset);
    for (uint32_t i = 0; i < model.count.colors; i++)
        buffer_printf(materials, "newmtl color%u\nKd %.4f %.4f %.4f\n", i,
                      model.colors[i].red / 255.0, model.colors[i].green / 255.0,
                      model.colors[i].blue / 255.0);

    buffer_printf(obj, "mtllib %s\n", materials_name);
    const struct vec3 origin = model_origin(asset);
    const double scale = asset_number(asset, MODEL_NOTE_SCALE);
    for (uint32_t i = 0; i < model.count.vertices; i++) {
        const struct vec3 point =
            vec3_add(origin, vec3_scale(vertex_point(&model, i), scale > 0 ? 1 / scale : 1));
        buffer_printf(obj, "v %.12g %.12g %.12g\n", point.x, point.y, point.z);
    }
    int color = -1;
    for (uint32_t i = 0; i < model.count.tris + model.count.quads; i++) {
        const struct model_face face = model_face_at(&model, i);
        use_material(obj, &color, face.color);
        buffer_add_text(obj, "f");
        for (unsigned corner = 0; corner < face.corner_count; corner++)
            buffer_printf(obj, " %u", face.vertices[corner] + 1U);
        buffer_add_text(obj, "\n");
    }
    for (const wb_line *line = model.lines; line < model.lines + model.count.lines; line++) {
        if (line->faces[0] != WB_NO_INDEX)
            continue;
        use_material(obj, &color, line->color);
        buffer_printf(obj, "l %u %u\n", line->ends[0] + 1U, line->ends[1] + 1U);
    }
}

const struct dump_kind model_dump = {summarize, model_add_json,   model_preview,
                                     share_out, model_draw_still, write_obj};
