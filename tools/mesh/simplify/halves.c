#include "mesh/simplify/halves.h"

#include "mesh/faces.h"
#include "mesh/key_map.h"
#include "mesh/repair/repair.h"

// The vertex at which an edge meets the plane. The mesh has room for it.
static uint32_t crossing(struct mesh *mesh, struct key_map *crossings, uint32_t a, uint32_t b)
{
    const uint32_t vertex = key_map_intern(crossings, edge_key(a, b), mesh->position_count);
    if (vertex == mesh->position_count) {
        const struct vec3 from = mesh->positions[a], to = mesh->positions[b];
        mesh->positions[vertex] = vec3_mix(from, to, from.x / (from.x - to.x));
        mesh->positions[mesh->position_count++].x = 0;
    }
    return vertex;
}

static void cut_face(struct face_writer *writer, struct key_map *crossings, struct mesh_face face)
{
    struct mesh *const mesh = writer->mesh;
    if (face_point(mesh, &face, 0).x == 0 && face_point(mesh, &face, 1).x == 0 &&
        face_point(mesh, &face, 2).x == 0) {
        // In the plane, a face's image is its own back.
        if (face_area_vector(mesh, &face).x < 0) {
            if (!face.two_sided)
                return;
            face_reverse(mesh, &face);
        }
        face.two_sided = false;
    }
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t from = face_vertex(mesh, &face, i), to = face_vertex(mesh, &face, i + 1);
        if (mesh->positions[from].x >= 0)
            face_writer_add(writer, face.first_corner + i);
        if (mesh->positions[from].x * mesh->positions[to].x < 0)
            face_writer_add_between(writer, crossing(mesh, crossings, from, to), 0, 0, 0);
    }
    face_writer_close(writer, &face);
}

// A line wholly on the far side shrinks to nothing.
static void cut_line(struct mesh *mesh, struct key_map *crossings, uint32_t ends[2])
{
    for (unsigned end = 0; end < 2; end++)
        if (mesh->positions[ends[end]].x < 0)
            ends[end] = mesh->positions[ends[!end]].x > 0
                            ? crossing(mesh, crossings, ends[0], ends[1])
                            : ends[!end];
}

void mesh_keep_half(struct mesh *mesh, double tolerance, struct arena *arena)
{
    mesh_split_faces(mesh, nullptr, nullptr, arena);
    for (uint32_t v = 0; v < mesh->position_count; v++)
        if (fabs(mesh->positions[v].x) <= tolerance)
            mesh->positions[v].x = 0;
    const size_t most_crossings = 2 * (size_t)mesh->face_count + mesh->line_count;
    struct key_map crossings = key_map_new(arena, most_crossings);
    struct face_writer writer = {.mesh = mesh, .arena = arena};
    mesh_reserve_positions(mesh, most_crossings, arena);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        cut_face(&writer, &crossings, mesh->faces[f]);
    face_writer_finish(&writer);
    for (uint32_t i = 0; i < mesh->line_count; i++)
        cut_line(mesh, &crossings, mesh->lines[i].ends);
    drop_needless_lines(mesh);
    mesh_drop_unused_positions(mesh);
}

void mesh_add_mirror_image(struct mesh *mesh, struct arena *arena)
{
    const uint32_t half = mesh->position_count;
    uint32_t *const images = ARENA_NEW(arena, uint32_t, half);
    mesh_reserve_positions(mesh, half, arena);
    for (uint32_t v = 0; v < half; v++) {
        const struct vec3 point = mesh->positions[v];
        images[v] = point.x == 0 ? v : mesh->position_count++;
        mesh->positions[images[v]] = (struct vec3){0 - point.x, point.y, point.z};
    }
    struct face_writer writer = {.mesh = mesh, .arena = arena};
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        const struct mesh_face *const face = &mesh->faces[f];
        face_writer_copy(&writer, face);
        for (uint32_t i = face->corner_count; i > 0; i--)
            face_writer_add_between(&writer, images[face_vertex(mesh, face, i)], 0, 0, 0);
        face_writer_close(&writer, face);
    }
    face_writer_finish(&writer);
    struct mesh_line *const lines = ARENA_NEW(arena, struct mesh_line, 2 * mesh->line_count);
    for (size_t i = 0; i < mesh->line_count; i++) {
        const struct mesh_line line = lines[2 * i] = mesh->lines[i];
        lines[2 * i + 1] =
            (struct mesh_line){{images[line.ends[0]], images[line.ends[1]]}, line.material};
    }
    mesh->lines = lines;
    mesh->line_count *= 2;
    drop_needless_lines(mesh);
}
