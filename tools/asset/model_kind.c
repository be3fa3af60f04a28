#include "asset/model_kind.h"

#include "asset/kinds.h"
#include "wb_select.h"

DEFINE_RECORD(wb_model_info, WB_MODEL_INFO_FIELDS);
DEFINE_RECORD(wb_vertex, WB_VERTEX_FIELDS);
DEFINE_RECORD(wb_tri, WB_TRI_FIELDS);
DEFINE_RECORD(wb_quad, WB_QUAD_FIELDS);
DEFINE_RECORD(wb_line, WB_LINE_FIELDS);
DEFINE_RECORD(wb_color, WB_COLOR_FIELDS);
DEFINE_RECORD(wb_level, WB_LEVEL_FIELDS);
DEFINE_RECORD(wb_guard, WB_GUARD_FIELDS);
DEFINE_RECORD(wb_line_group, WB_LINE_GROUP_FIELDS);
DEFINE_TABLES(model_tables, WB_MODEL_TABLES);

wb_model model_open(const struct asset *asset)
{
    wb_model model;
    WB_OPEN(&model, WB_KIND_MODEL, asset->image.data);
    return model;
}

size_t cell_bytes(const wb_model *model)
{
    return sizeof(uint32_t) * ((size_t)model->count.cell_masks + model->count.cell_starts) +
           sizeof(uint16_t) * model->count.cell_spans;
}

static bool counts_agree(const wb_model *model)
{
    const uint32_t lines = model->count.lines;
    return lines > 0 && lines <= WB_NO_INDEX && model->count.vertices <= WB_NO_INDEX &&
           (uint64_t)model->count.tris + model->count.quads <= WB_NO_INDEX &&
           model->info->line_vertices <= model->count.vertices && model->count.colors <= 255 &&
           model->count.line_palette <= model->count.colors &&
           (model->count.guards == 0 || model->count.guards == lines) &&
           model->count.line_groups == WB_GROUPS(model->count.guards);
}

static bool vertices_are_within_radius(const wb_model *model)
{
    const int64_t radius = model->info->radius;
    for (uint32_t i = 0; i < model->count.vertices; i++) {
        const int64_t x = model->vertices[i].x, y = model->vertices[i].y, z = model->vertices[i].z;
        if (x * x + y * y + z * z > radius * radius)
            return false;
    }
    return radius > 0;
}

static bool face_is_sound(const wb_model *model, const uint16_t *vertices, const uint16_t *lines,
                          unsigned corners, uint8_t color)
{
    for (unsigned i = 0; i < corners; i++)
        if (vertices[i] >= model->count.vertices ||
            (lines[i] != WB_NO_INDEX && lines[i] >= model->count.lines))
            return false;
    return color < model->count.colors;
}

static bool faces_are_sound(const wb_model *model)
{
    for (uint32_t i = 0; i < model->count.tris; i++) {
        const wb_tri *const tri = &model->tris[i];
        if (!face_is_sound(model, tri->vertices, tri->lines, 3, tri->color))
            return false;
    }
    for (uint32_t i = 0; i < model->count.quads; i++) {
        const wb_quad *const quad = &model->quads[i];
        if (!face_is_sound(model, quad->vertices, quad->lines, 4, quad->color))
            return false;
    }
    return true;
}

static bool uses_only(const wb_line *line, uint32_t vertex_count)
{
    return line->ends[0] < vertex_count && line->ends[1] < vertex_count;
}

static bool lines_are_sound(const wb_model *model)
{
    for (const wb_line *line = model->lines; line < model->lines + model->count.lines; line++) {
        if (!uses_only(line, model->info->line_vertices) ||
            line->color >= model->count.line_palette)
            return false;
        for (unsigned side = 0; side < 2; side++)
            if (line->faces[side] != WB_NO_INDEX &&
                line->faces[side] >= model->count.tris + model->count.quads)
                return false;
    }
    return true;
}

static bool strokes_match_lines(const wb_model *model)
{
    const uint32_t vertices = model->count.coarse_vertices, strokes = model->count.strokes;
    if (vertices > WB_COARSE_LIMIT || vertices > model->info->line_vertices ||
        strokes > model->count.lines || strokes > WB_STROKE_LIMIT ||
        (strokes == model->count.lines && vertices != model->info->line_vertices))
        return false;
    for (uint32_t i = 0; i < strokes; i++) {
        const wb_line *const line = &model->lines[i];
        if (!uses_only(line, vertices) ||
            model->strokes[i] != WB_STROKE(line->ends[0], line->ends[1], line->color))
            return false;
    }
    return true;
}

static bool levels_are_sound(const wb_model *model)
{
    wb_level before = {0};
    for (uint32_t i = 0; i < model->count.levels; before = model->levels[i++]) {
        const wb_level level = model->levels[i];
        if (level.lines < before.lines || level.lines > model->count.lines ||
            level.vertices < before.vertices || level.vertices > model->info->line_vertices ||
            (level.lines <= model->count.strokes && level.lines > 0 &&
             level.vertices > model->count.coarse_vertices))
            return false;
        for (uint32_t line = before.lines; line < level.lines; line++)
            if (!uses_only(&model->lines[line], level.vertices))
                return false;
    }
    return model->count.levels <= WB_MAX_LEVELS;
}

// The runtime projects only the vertices in a cell's mask, and trusts lines to keep to them.
static bool has_ends_in(const wb_line *line, const uint32_t *vertex_masks)
{
    const uint16_t from = line->ends[0], to = line->ends[1];
    return vertex_masks[from / WB_GROUP_SIZE] >> from % WB_GROUP_SIZE &
           vertex_masks[to / WB_GROUP_SIZE] >> to % WB_GROUP_SIZE & 1;
}

static bool cell_is_sound(const wb_model *model, uint32_t cell)
{
    const uint32_t *const vertex_masks = model->cell_masks + (size_t)cell * model->info->cell_words;
    const uint32_t *masks = vertex_masks + WB_GROUPS(model->info->line_vertices);
    for (uint32_t first = 0; first < model->count.lines; first += WB_GROUP_SIZE, masks += 2)
        for (uint32_t whole = *masks & wb_first_bits(model->count.lines - first); whole;
             whole &= whole - 1)
            if (!has_ends_in(&model->lines[first + (uint32_t)__builtin_ctz(whole)], vertex_masks))
                return false;

    const uint32_t start = model->cell_starts[cell], end = model->cell_starts[cell + 1];
    if (start > end || end > model->count.cell_spans ||
        end - start > model->count.lines * (WB_SPAN_PARTS / 2))
        return false;
    for (uint32_t i = start, line = 0; i < end; i++) {
        const uint32_t span = model->cell_spans[i];
        line += WB_SPAN_SKIP(span);
        if (line >= model->count.lines || (WB_SPAN_FIRST(span) <= WB_SPAN_LAST(span) &&
                                           !has_ends_in(&model->lines[line], vertex_masks)))
            return false;
    }
    return true;
}

static bool cells_are_sound(const wb_model *model)
{
    const wb_model_info *const info = model->info;
    if (info->cells_across == 0)
        return (model->count.cell_masks | model->count.cell_starts | model->count.cell_spans) == 0;
    if (info->cells_across > WB_MAX_CELLS_ACROSS || model->count.guards == 0)
        return false;
    const uint32_t cells = 6U * info->cells_across * info->cells_across;
    if (info->cell_words != WB_GROUPS(info->line_vertices) + 2 * WB_GROUPS(model->count.lines) ||
        model->count.cell_masks != cells * info->cell_words ||
        model->count.cell_starts != cells + 1)
        return false;
    for (uint32_t cell = 0; cell < cells; cell++)
        if (!cell_is_sound(model, cell))
            return false;
    return true;
}

static const char *find_fault(const struct asset *asset)
{
    const wb_model opened = model_open(asset), *const model = &opened;
    if (!counts_agree(model))
        return "the lengths of its tables disagree";
    if (!vertices_are_within_radius(model))
        return "a vertex lies outside its radius";
    if (!faces_are_sound(model))
        return "a face refers to something that is not there";
    if (!lines_are_sound(model))
        return "a line refers to something that is not there";
    if (!strokes_match_lines(model))
        return "its strokes do not match its lines";
    if (!levels_are_sound(model))
        return "its levels of detail do not match its lines";
    if (!cells_are_sound(model))
        return "its hidden-line tables do not match its lines";
    return nullptr;
}

const struct asset_kind model_kind = {"model", WB_KIND_MODEL, model_tables, COUNT_OF(model_tables),
                                      find_fault};
