#include "model/occluders.h"

#include <string.h>

#include "base/random.h"
#include "mesh/key_map.h"
#include "mesh/ranking.h"
#include "mesh/sets.h"
#include "model/tables.h"

#define MOST_PAIRS (1U << 26)     // Of a line and a plane, to test beforehand.
#define SHUT_FOLD_COSINE (-0.99F) // Rounding can turn a sharper edge inside out.

static double morton_code(struct vec3 point, double radius)
{
    const double coordinates[3] = {point.x, point.y, point.z};
    uint32_t code = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        const uint32_t step = (uint32_t)((coordinates[axis] / radius + 1) * 127);
        for (unsigned bit = 0; bit < 8; bit++)
            code |= (step >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

// For each vertex, whether its shell is closed and faces outwards. Whatever the back of such a
// shell hides, its front hides too.
static const bool *find_solids(const struct shape *shape, struct arena *arena)
{
    uint32_t *const shells = sets_new(arena, shape->vertex_count);
    const struct shape_face *const end = shape->faces + shape->face_count;
    for (const struct shape_face *face = shape->faces; face < end; face++)
        for (uint32_t i = 1; i < face->corner_count; i++)
            sets_join(shells, face->vertices[0], face->vertices[i]);
    uint64_t *const imbalances = ARENA_NEW(arena, uint64_t, shape->vertex_count);
    double *const volumes = ARENA_NEW(arena, double, shape->vertex_count);
    for (const struct shape_face *face = shape->faces; face < end; face++) {
        const uint32_t shell = sets_find(shells, face->vertices[0]);
        for (uint32_t i = 0; i < face->corner_count; i++) {
            const uint32_t from = face->vertices[i],
                           to = face->vertices[(i + 1) % face->corner_count];
            imbalances[shell] +=
                hash_mix((uint64_t)from << 32 | to) - hash_mix((uint64_t)to << 32 | from);
            volumes[shell] +=
                vec3_dot(shape_point(shape, face->vertices[0]),
                         vec3_cross(shape_point(shape, from), shape_point(shape, to)));
        }
    }
    bool *const solids = ARENA_NEW(arena, bool, shape->vertex_count);
    for (uint32_t i = 0; i < shape->vertex_count; i++)
        solids[i] = imbalances[sets_find(shells, i)] == 0 && volumes[sets_find(shells, i)] >= 0;
    return solids;
}

static void list_lines(struct occluders *occluders, const struct shape *shape, uint32_t *places,
                       struct arena *arena)
{
    struct ranked *const ranks = ARENA_NEW(arena, struct ranked, shape->line_count);
    for (uint32_t i = 0; i < shape->line_count; i++) {
        const uint32_t *const ends = shape->lines[i].ends;
        const struct vec3 middle =
            vec3_mix(shape_point(shape, ends[0]), shape_point(shape, ends[1]), 0.5);
        ranks[i] = (struct ranked){morton_code(middle, occluders->radius), i};
    }
    ranked_sort(ranks, shape->line_count);
    occluders->lines = ARENA_NEW(arena, struct target_line, shape->line_count);
    occluders->line_count = shape->line_count;
    for (uint32_t i = 0; i < shape->line_count; i++) {
        const uint32_t index = ranks[i].index, *const ends = shape->lines[index].ends;
        occluders->lines[i] = (struct target_line){index, {ends[0], ends[1]}};
        places[index] = i;
    }
}

static void add_triangle(struct occluders *occluders, const struct shape *shape, uint32_t a,
                         uint32_t b, uint32_t c)
{
    const struct vec3 normal = vec3_normalize(shape_area_vector(shape, a, b, c));
    occluders->triangles[occluders->triangle_count++] =
        (struct occluder){{a, b, c},
                          {(float)normal.x, (float)normal.y, (float)normal.z,
                           (float)-vec3_dot(normal, shape_point(shape, a))}};
}

// Before the face's triangles are added. `needed` counts them for now.
static void tell_lines_of(struct occluders *occluders, const struct shape *shape,
                          const struct shape_face *face, const uint32_t *places)
{
    for (uint32_t i = 0; i < face->corner_count; i++) {
        if (face->lines[i] == SHAPE_NO_LINE || shape->lines[face->lines[i]].face_count != 2)
            continue;
        struct target_line *const line = &occluders->lines[places[face->lines[i]]];
        line->beside[line->needed++ % 2] =
            occluders->triangle_count + (face->corner_count == 4 && i >= 2);
    }
}

static bool lies_in_plane_of(const struct shape *shape, const struct shape_face *face)
{
    const double offset = vec3_dot(face->normal, shape_face_center(shape, face));
    for (uint32_t i = 0; i < shape->vertex_count; i++)
        if (fabs(vec3_dot(face->normal, shape_point(shape, i)) - offset) > ROUNDING_SLACK)
            return false;
    return true;
}

static void list_triangles(struct occluders *occluders, const struct shape *shape,
                           const uint32_t *places, struct arena *arena)
{
    struct ranked *const ranks = ARENA_NEW(arena, struct ranked, shape->face_count);
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const uint32_t *const corners = shape->faces[i].vertices;
        ranks[i] = (struct ranked){
            -vec3_length(shape_area_vector(shape, corners[0], corners[1], corners[2])), i};
    }
    ranked_sort(ranks, shape->face_count);
    occluders->triangles = ARENA_NEW(arena, struct occluder, 4 * (size_t)shape->face_count);
    if (lies_in_plane_of(shape, &shape->faces[ranks[0].index]))
        return; // A flat shape hides none of itself.

    const bool *const solids = find_solids(shape, arena);
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const struct shape_face *const face = &shape->faces[ranks[i].index];
        const uint32_t *const corners = face->vertices;
        if (solids[corners[0]])
            tell_lines_of(occluders, shape, face, places);
        for (uint32_t last = 2; last < face->corner_count; last++) {
            add_triangle(occluders, shape, corners[0], corners[last - 1], corners[last]);
            if (!solids[corners[0]])
                add_triangle(occluders, shape, corners[0], corners[last], corners[last - 1]);
        }
    }
}

// A ridge needs one of its triangles to face the eye, and a valley both.
static uint32_t count_needed(const struct occluders *occluders, const struct target_line *line)
{
    const struct occluder *const one = &occluders->triangles[line->beside[0]],
                                 *const other = &occluders->triangles[line->beside[1]];
    if (line->needed != 2 ||
        height_above(one->plane, other->plane * (lanes){1, 1, 1, 0}) < SHUT_FOLD_COSINE)
        return 0;
    for (unsigned i = 0; i < 3; i++)
        if (height_above(one->plane, occluders->points[other->vertices[i]]) > ROUNDING_SLACK)
            return 2;
    return 1;
}

static const uint64_t *lines_behind(const struct occluders *occluders, lanes plane, bool *is_behind,
                                    struct arena *arena)
{
    for (uint32_t i = 0; i < occluders->point_count; i++)
        is_behind[i] = height_above(plane, occluders->points[i]) < -ROUNDING_SLACK;
    uint64_t *const set = ARENA_NEW(arena, uint64_t, occluders->set_words);
    for (uint32_t i = 0; i < occluders->line_count; i++) {
        const uint32_t *const ends = occluders->lines[i].ends;
        set[i / SET_BITS] |= (uint64_t)(is_behind[ends[0]] | is_behind[ends[1]]) << i % SET_BITS;
    }
    for (uint32_t i = 0; i < occluders->words; i++)
        set[occluders->words + i / SET_BITS] |= (uint64_t)(set[i] != 0) << i % SET_BITS;
    return set;
}

// Most lines that overlap a triangle on the screen are its neighbours, which this rules out. Once
// the allowance is spent, small triangles in planes not met before get the set of all lines.
static void find_lines_behind(struct occluders *occluders, struct arena *arena)
{
    const size_t size = occluders->set_words * sizeof(uint64_t);
    const uint64_t *const all = memset(arena_alloc(arena, 1, size), 0xFF, size);
    bool *const is_behind = ARENA_NEW(arena, bool, occluders->point_count);
    struct key_map planes = key_map_new(arena, occluders->triangle_count);
    uint64_t pairs = 0;
    for (uint32_t i = 0; i < occluders->triangle_count; i++) {
        struct occluder *const triangle = &occluders->triangles[i];
        const lanes plane = triangle->plane + 0; // Makes -0 into 0.
        uint64_t bits[2];
        memcpy(bits, &plane, sizeof bits);
        const uint32_t first = key_map_intern(&planes, hash_mix(bits[0]) ^ bits[1], i);
        if (first != i)
            triangle->behind = occluders->triangles[first].behind;
        else if ((pairs += occluders->line_count) <= MOST_PAIRS)
            triangle->behind = lines_behind(occluders, plane, is_behind, arena);
        else
            triangle->behind = all;
    }
}

const struct occluders *occluders_of(const struct shape *shape, struct arena *arena)
{
    struct occluders *const occluders = ARENA_NEW(arena, struct occluders, 1);
    occluders->radius = shape_radius(shape);
    occluders->points = ARENA_NEW(arena, lanes, shape->vertex_count);
    occluders->point_count = shape->vertex_count;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        const struct shape_vertex *const point = &shape->vertices[i];
        occluders->points[i] = (lanes){(float)point->x, (float)point->y, (float)point->z, 1};
    }
    uint32_t *const places = ARENA_NEW(arena, uint32_t, shape->line_count);
    list_lines(occluders, shape, places, arena);
    list_triangles(occluders, shape, places, arena);
    for (uint32_t i = 0; i < shape->line_count; i++)
        occluders->lines[i].needed = count_needed(occluders, &occluders->lines[i]);
    occluders->words = shape->line_count / SET_BITS + 1;
    occluders->set_words = occluders->words + (occluders->words + SET_BITS - 1) / SET_BITS;
    find_lines_behind(occluders, arena);
    return occluders;
}
