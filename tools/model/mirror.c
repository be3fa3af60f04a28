#include "model/mirror.h"

#include <stdlib.h>

#include "mesh/key_map.h"

static uint64_t vertex_key(int32_t x, int32_t y, int32_t z)
{
    return (uint64_t)(uint16_t)x << 32 | (uint64_t)(uint16_t)y << 16 | (uint16_t)z;
}

const uint32_t *find_vertex_twins(const struct shape *shape, struct arena *arena)
{
    struct key_map places = key_map_new(arena, shape->vertex_count);
    uint32_t *const twins = indices_new(arena, shape->vertex_count);
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        const struct shape_vertex *const point = &shape->vertices[i];
        const uint32_t twin =
            key_map_intern(&places, vertex_key(abs(point->x), point->y, point->z), i);
        if (shape->vertices[twin].x == -point->x)
            twins[i] = twin, twins[twin] = i;
    }
    return twins;
}

const struct line_twin *find_line_twins(const struct shape *shape, struct arena *arena)
{
    const uint32_t *const vertices = find_vertex_twins(shape, arena);
    const struct shape_line *const lines = shape->lines;
    struct key_map by_ends = key_map_new(arena, shape->line_count);
    for (uint32_t i = 0; i < shape->line_count; i++)
        key_map_intern(&by_ends, edge_key(lines[i].ends[0], lines[i].ends[1]), i);

    struct line_twin *const twins = ARENA_NEW(arena, struct line_twin, shape->line_count);
    for (uint32_t i = 0; i < shape->line_count; i++) {
        const uint32_t from = vertices[lines[i].ends[0]], to = vertices[lines[i].ends[1]];
        const uint32_t twin = key_map_get(&by_ends, edge_key(from, to));
        if (twin == NO_INDEX || lines[twin].face_count != lines[i].face_count)
            return nullptr;
        twins[i] = (struct line_twin){twin, lines[twin].ends[0] != from};
    }
    return twins;
}
