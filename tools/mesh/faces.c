#include "mesh/faces.h"

#include "mesh/box_tree.h"
#include "mesh/key_map.h"

double mesh_diagonal(const struct mesh *mesh)
{
    const struct box box = box_around(mesh->positions, mesh->position_count);
    return vec3_length(vec3_sub(box.high, box.low));
}

struct vec3 face_area_vector(const struct mesh *mesh, const struct mesh_face *face)
{
    const struct vec3 first = face_point(mesh, face, 0);
    struct vec3 sum = {0};
    for (uint32_t i = 2; i < face->corner_count; i++)
        sum = vec3_add(sum, triangle_area_vector(first, face_point(mesh, face, i - 1),
                                                 face_point(mesh, face, i)));
    return sum;
}

double face_width(const struct mesh *mesh, const struct mesh_face *face)
{
    double longest = 0;
    struct vec3 previous = face_point(mesh, face, face->corner_count - 1);
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const struct vec3 point = face_point(mesh, face, i), side = vec3_sub(point, previous);
        longest = greater(longest, vec3_dot(side, side));
        previous = point;
    }
    const struct vec3 area = face_area_vector(mesh, face);
    return longest > 0 ? sqrt(vec3_dot(area, area) / longest) : 0;
}

uint64_t face_border_digest(const struct mesh *mesh, const struct mesh_face *face)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const uint32_t from = face_vertex(mesh, face, i), to = face_vertex(mesh, face, i + 1);
        const uint64_t digest = hash_mix(hash_mix(edge_key(from, to)));
        sum += from < to ? digest : -digest;
    }
    return sum;
}

bool quad_is_convex(struct vec3 a, struct vec3 b, struct vec3 c, struct vec3 d)
{
    const struct vec3 normal = vec3_cross(vec3_sub(c, a), vec3_sub(d, b));
    return vec3_dot(triangle_area_vector(a, b, c), normal) > 0 &&
           vec3_dot(triangle_area_vector(b, c, d), normal) > 0 &&
           vec3_dot(triangle_area_vector(c, d, a), normal) > 0 &&
           vec3_dot(triangle_area_vector(d, a, b), normal) > 0;
}

double distance_to_segment(struct vec3 point, struct vec3 start, struct vec3 end)
{
    const struct vec3 step = vec3_sub(end, start), offset = vec3_sub(point, start);
    const double along = vec3_dot(offset, step), whole = vec3_dot(step, step);
    const double share = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
    return vec3_length(vec3_sub(offset, vec3_scale(step, share)));
}

void face_reverse(struct mesh *mesh, const struct mesh_face *face)
{
    uint32_t low = face->first_corner + 1, high = face->first_corner + face->corner_count - 1;
    for (; low < high; low++, high--) {
        const uint32_t vertex = mesh->corners[low];
        mesh->corners[low] = mesh->corners[high];
        mesh->corners[high] = vertex;
        if (mesh->paint) {
            const struct corner_paint paint = mesh->paint[low];
            mesh->paint[low] = mesh->paint[high];
            mesh->paint[high] = paint;
        }
    }
}

static struct corner_paint mix_paint(struct corner_paint a, struct corner_paint b, double share)
{
    struct corner_paint mixed = {(float)(a.u * (1 - share) + b.u * share),
                                 (float)(a.v * (1 - share) + b.v * share), 0};
    for (unsigned shift = 0; shift < 32; shift += 8) {
        const double from = a.color >> shift & 0xff, to = b.color >> shift & 0xff;
        mixed.color |= (uint32_t)lround(from + (to - from) * share) << shift;
    }
    return mixed;
}

void face_writer_add_between(struct face_writer *writer, uint32_t vertex, uint32_t from,
                             uint32_t to, double share)
{
    const struct corner_paint *const paint = writer->mesh->paint;
    LIST_PUSH(writer->arena, &writer->corners, vertex);
    if (paint)
        LIST_PUSH(writer->arena, &writer->paint,
                  from == to ? paint[from] : mix_paint(paint[from], paint[to], share));
}

void face_writer_add(struct face_writer *writer, uint32_t old_corner)
{
    face_writer_add_between(writer, writer->mesh->corners[old_corner], old_corner, old_corner, 0);
}

void face_writer_add_point(struct face_writer *writer, struct vec3 point)
{
    LIST_PUSH(writer->arena, &writer->corners,
              writer->mesh->position_count + (uint32_t)writer->new_points.count);
    LIST_PUSH(writer->arena, &writer->new_points, point);
}

void face_writer_close(struct face_writer *writer, const struct mesh_face *like)
{
    struct mesh_face face = *like;
    face.first_corner = writer->first_corner;
    face.corner_count = (uint32_t)writer->corners.count - writer->first_corner;
    if (face.corner_count >= 3) {
        LIST_PUSH(writer->arena, &writer->faces, face);
        writer->first_corner += face.corner_count;
    }
    writer->corners.count = writer->paint.count = writer->first_corner;
}

void face_writer_copy(struct face_writer *writer, const struct mesh_face *face)
{
    for (uint32_t i = 0; i < face->corner_count; i++)
        face_writer_add(writer, face->first_corner + i);
    face_writer_close(writer, face);
}

void face_writer_finish(struct face_writer *writer)
{
    struct mesh *const mesh = writer->mesh;
    if (writer->new_points.count > 0)
        mesh_reserve_positions(mesh, writer->new_points.count, writer->arena);
    for (size_t i = 0; i < writer->new_points.count; i++)
        mesh->positions[mesh->position_count++] = writer->new_points.items[i];
    mesh->faces = writer->faces.items;
    mesh->corners = writer->corners.items;
    mesh->paint = writer->paint.items;
    mesh->face_count = (uint32_t)writer->faces.count;
    mesh->corner_count = (uint32_t)writer->corners.count;
}

void mesh_reserve_positions(struct mesh *mesh, size_t more, struct arena *arena)
{
    struct vec3 *const positions = ARENA_NEW(arena, struct vec3, mesh->position_count + more);
    mesh->positions = memcpy(positions, mesh->positions, mesh->position_count * sizeof *positions);
}

uint32_t mesh_drop_faces(struct mesh *mesh, const bool *dropped)
{
    const uint32_t old_count = mesh->face_count;
    mesh->face_count = mesh->corner_count = 0;
    for (uint32_t f = 0; f < old_count; f++) {
        if (dropped[f])
            continue;
        struct mesh_face face = mesh->faces[f];
        for (uint32_t i = 0; i < face.corner_count; i++) {
            mesh->corners[mesh->corner_count + i] = mesh->corners[face.first_corner + i];
            if (mesh->paint)
                mesh->paint[mesh->corner_count + i] = mesh->paint[face.first_corner + i];
        }
        face.first_corner = mesh->corner_count;
        mesh->corner_count += face.corner_count;
        mesh->faces[mesh->face_count++] = face;
    }
    return old_count - mesh->face_count;
}

void mesh_drop_unused_positions(struct mesh *mesh)
{
    struct arena scratch = {0};
    uint32_t *const renamed = indices_new(&scratch, mesh->position_count);
    for (uint32_t i = 0; i < mesh->corner_count; i++)
        renamed[mesh->corners[i]] = 0;
    for (uint32_t i = 0; i < mesh->line_count; i++)
        renamed[mesh->lines[i].ends[0]] = renamed[mesh->lines[i].ends[1]] = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->position_count; i++) {
        if (renamed[i] != NO_INDEX) {
            mesh->positions[count] = mesh->positions[i];
            renamed[i] = count++;
        }
    }
    if (count < mesh->position_count)
        mesh_rename_vertices(mesh, renamed);
    mesh->position_count = count;
    arena_free(&scratch);
}

void mesh_rename_vertices(struct mesh *mesh, const uint32_t *renamed)
{
    for (uint32_t i = 0; i < mesh->corner_count; i++)
        mesh->corners[i] = renamed[mesh->corners[i]];
    for (uint32_t i = 0; i < mesh->line_count; i++)
        for (unsigned end = 0; end < 2; end++)
            mesh->lines[i].ends[end] = renamed[mesh->lines[i].ends[end]];
}

static bool must_split(const struct mesh *mesh, uint32_t face, face_test *wanted,
                       const void *context)
{
    return mesh->faces[face].corner_count > 3 &&
           (!wanted || wanted(mesh, &mesh->faces[face], context));
}

void mesh_split_faces(struct mesh *mesh, face_test *wanted, const void *context,
                      struct arena *arena)
{
    uint32_t first = 0;
    while (first < mesh->face_count && !must_split(mesh, first, wanted, context))
        first++;
    if (first == mesh->face_count)
        return;
    struct face_writer writer = {.mesh = mesh, .arena = arena};
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        const struct mesh_face *const face = &mesh->faces[f];
        if (f < first || !must_split(mesh, f, wanted, context)) {
            face_writer_copy(&writer, face);
            continue;
        }
        struct mesh_triangle *const triangles =
            ARENA_NEW(arena, struct mesh_triangle, face->corner_count - 2);
        face_triangulate(mesh, f, triangles);
        for (uint32_t t = 0; t < face->corner_count - 2; t++) {
            for (unsigned i = 0; i < 3; i++)
                face_writer_add(&writer, triangles[t].corners[i]);
            face_writer_close(&writer, face);
        }
        arena_release(arena, triangles);
    }
    face_writer_finish(&writer);
}

struct mesh mesh_copy(const struct mesh *mesh, struct arena *arena)
{
    struct mesh copy = *mesh;
    copy.positions = arena_copy(arena, mesh->positions, mesh->position_count, sizeof(struct vec3));
    copy.corners = arena_copy(arena, mesh->corners, mesh->corner_count, sizeof(uint32_t));
    copy.faces = arena_copy(arena, mesh->faces, mesh->face_count, sizeof(struct mesh_face));
    copy.lines = arena_copy(arena, mesh->lines, mesh->line_count, sizeof(struct mesh_line));
    if (mesh->paint)
        copy.paint = arena_copy(arena, mesh->paint, mesh->corner_count, sizeof *mesh->paint);
    return copy;
}
