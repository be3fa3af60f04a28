#include "model/tables.h"

#include "mesh/key_map.h"
#include "model/mirror.h"

double shape_radius(const struct shape *shape)
{
    double radius = 0;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        const double length = vec3_length(shape_point(shape, i));
        radius = length > radius ? length : radius;
    }
    return ceil(radius);
}

struct vec3 shape_face_center(const struct shape *shape, const struct shape_face *face)
{
    struct vec3 sum = {0};
    for (uint32_t i = 0; i < face->corner_count; i++)
        sum = vec3_add(sum, shape_point(shape, face->vertices[i]));
    return vec3_scale(sum, 1.0 / face->corner_count);
}

struct renumbering {
    const struct shape_vertex *old;
    struct shape_vertex *kept;
    uint32_t *numbers, count;
    const uint32_t *twins;
};

static void renumber(struct renumbering *vertices, uint32_t *vertex)
{
    for (uint32_t old = *vertex; old != NO_INDEX && vertices->numbers[old] == NO_INDEX;
         old = vertices->twins[old]) {
        vertices->kept[vertices->count] = vertices->old[old];
        vertices->numbers[old] = vertices->count++;
    }
    *vertex = vertices->numbers[*vertex];
}

void reorder_shape(struct shape *shape, const uint32_t *order, uint32_t count, struct arena *arena)
{
    struct renumbering vertices = {
        shape->vertices, ARENA_NEW(arena, struct shape_vertex, shape->vertex_count),
        indices_new(arena, shape->vertex_count), 0, find_vertex_twins(shape, arena)};
    struct shape_line *const lines = ARENA_NEW(arena, struct shape_line, count);
    uint32_t *const line_numbers = indices_new(arena, shape->line_count);
    for (uint32_t i = 0; i < count; i++) {
        lines[i] = shape->lines[order[i]];
        line_numbers[order[i]] = i;
        renumber(&vertices, &lines[i].ends[0]);
        renumber(&vertices, &lines[i].ends[1]);
    }
    for (struct shape_face *face = shape->faces; face < shape->faces + shape->face_count; face++) {
        for (uint32_t i = 0; i < face->corner_count; i++) {
            renumber(&vertices, &face->vertices[i]);
            if (face->lines[i] != SHAPE_NO_LINE)
                face->lines[i] = line_numbers[face->lines[i]];
        }
    }
    shape->vertices = vertices.kept;
    shape->vertex_count = vertices.count;
    shape->lines = lines;
    shape->line_count = count;
}

static void tabulate_vertices(wb_model *model, wb_model_info *info, const struct shape *shape,
                              struct arena *arena)
{
    wb_vertex *const vertices = ARENA_NEW(arena, wb_vertex, shape->vertex_count);
    info->radius = (int16_t)shape_radius(shape);
    info->front = INT16_MIN;
    info->back = INT16_MAX;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        const struct shape_vertex *const point = &shape->vertices[i];
        vertices[i] = (wb_vertex){(int16_t)point->x, (int16_t)point->y, (int16_t)point->z};
        if (vertices[i].z > info->front)
            info->front = vertices[i].z;
        if (vertices[i].z < info->back)
            info->back = vertices[i].z;
    }
    model->vertices = vertices;
    model->count.vertices = shape->vertex_count;
}

static wb_quad as_quad(const struct shape *shape, const struct shape_face *face)
{
    const struct vec3 normal = vec3_scale(face->normal, WB_NORMAL_ONE);
    wb_quad quad = {
        .normal = {(int16_t)round(normal.x), (int16_t)round(normal.y), (int16_t)round(normal.z)},
        .offset = (int16_t)round(vec3_dot(face->normal, shape_face_center(shape, face))),
        .color = (uint8_t)face->color,
        .flags = face->two_sided ? WB_FACE_TWO_SIDED : 0,
    };
    for (uint32_t i = 0; i < face->corner_count; i++) {
        quad.vertices[i] = (uint16_t)face->vertices[i];
        quad.lines[i] = face->lines[i] == SHAPE_NO_LINE ? WB_NO_INDEX : (uint16_t)face->lines[i];
    }
    return quad;
}

// Returns each face's number, counting tris and then quads.
static const uint16_t *tabulate_faces(wb_model *model, const struct shape *shape,
                                      struct arena *arena)
{
    uint32_t tri_count = 0;
    for (uint32_t i = 0; i < shape->face_count; i++)
        tri_count += shape->faces[i].corner_count == 3;
    wb_tri *const tris = ARENA_NEW(arena, wb_tri, tri_count);
    wb_quad *const quads = ARENA_NEW(arena, wb_quad, shape->face_count - tri_count);
    uint16_t *const numbers = ARENA_NEW(arena, uint16_t, shape->face_count);
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const wb_quad quad = as_quad(shape, &shape->faces[i]);
        if (shape->faces[i].corner_count == 4) {
            numbers[i] = (uint16_t)(tri_count + model->count.quads);
            quads[model->count.quads++] = quad;
            continue;
        }
        numbers[i] = (uint16_t)model->count.tris;
        wb_tri *const tri = &tris[model->count.tris++];
        *tri = (wb_tri){.offset = quad.offset, .color = quad.color, .flags = quad.flags};
        memcpy(tri->normal, quad.normal, sizeof tri->normal);
        memcpy(tri->vertices, quad.vertices, sizeof tri->vertices);
        memcpy(tri->lines, quad.lines, sizeof tri->lines);
    }
    model->tris = tris;
    model->quads = quads;
    return numbers;
}

static void tabulate_lines(wb_model *model, wb_model_info *info, const struct shape *shape,
                           const uint16_t *face_numbers, struct arena *arena)
{
    wb_line *const lines = ARENA_NEW(arena, wb_line, shape->line_count);
    for (uint32_t i = 0; i < shape->line_count; i++) {
        const struct shape_line *const line = &shape->lines[i];
        lines[i].color = (uint8_t)line->color;
        if (line->face_count > 2)
            lines[i].flags |= WB_LINE_MORE_FACES;
        if (model->line_groups &&
            model->line_groups[i / WB_GROUP_SIZE].smooth >> i % WB_GROUP_SIZE & 1)
            lines[i].flags |= WB_LINE_SMOOTH;
        for (uint32_t side = 0; side < 2; side++) {
            lines[i].ends[side] = (uint16_t)line->ends[side];
            lines[i].faces[side] = side < line->face_count
                                       ? face_numbers[shape->line_faces[line->first_face + side]]
                                       : WB_NO_INDEX;
            if (line->ends[side] >= info->line_vertices)
                info->line_vertices = (uint16_t)(line->ends[side] + 1);
        }
    }
    model->lines = lines;
    model->count.lines = shape->line_count;
}

static uint32_t coarse_byte(int16_t coordinate, int16_t radius)
{
    return (uint8_t)(int8_t)round((double)coordinate * WB_COARSE_ONE / radius);
}

// Vertices are numbered by first use, so the lines that stay within the limit come first.
static void tabulate_strokes(wb_model *model, struct arena *arena)
{
    const wb_model_info *const info = model->info;
    const uint32_t count =
        info->line_vertices < WB_COARSE_LIMIT ? info->line_vertices : WB_COARSE_LIMIT;
    uint32_t *const coarse = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const wb_vertex *const vertex = &model->vertices[i];
        coarse[i] = coarse_byte(vertex->x, info->radius) << 24 |
                    coarse_byte(vertex->y, info->radius) << 16 |
                    coarse_byte(vertex->z, info->radius) << 8;
        if (i > 0 && vertex->x == -vertex[-1].x && vertex->y == vertex[-1].y &&
            vertex->z == vertex[-1].z)
            coarse[i - 1] |= WB_COARSE_TWIN;
    }
    uint32_t *const strokes = ARENA_NEW(arena, uint32_t, model->count.lines);
    for (const wb_line *line = model->lines;
         line < model->lines + model->count.lines && model->count.strokes < WB_STROKE_LIMIT &&
         line->ends[0] < count && line->ends[1] < count;
         line++)
        strokes[model->count.strokes++] = WB_STROKE(line->ends[0], line->ends[1], line->color);
    model->coarse_vertices = coarse;
    model->count.coarse_vertices = count;
    model->strokes = strokes;
}

void tabulate_geometry(wb_model *model, wb_model_info *info, const struct shape *shape,
                       struct arena *arena)
{
    tabulate_vertices(model, info, shape, arena);
    tabulate_lines(model, info, shape, tabulate_faces(model, shape, arena), arena);
    tabulate_strokes(model, arena);
}
