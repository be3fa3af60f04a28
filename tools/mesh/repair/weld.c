// Merging what stands twice: vertices, corners, lines and faces.
#include "mesh/box_tree.h"
#include "mesh/faces.h"
#include "mesh/key_map.h"
#include "mesh/repair/repair.h"

// Cells are wide enough that most points need to look in their own alone.
constexpr int CELL_TOLERANCES = 8;
constexpr int CELL_BITS = 21;

struct weld_grid {
    const struct vec3 *positions;
    double tolerance, cells_per_unit;
    struct vec3 origin;
    struct key_map first_in_cell;
    uint32_t *next_in_cell;
};

struct cell {
    uint64_t x, y, z;
};

static struct cell cell_of(const struct weld_grid *grid, struct vec3 point, double shift)
{
    const struct vec3 at = vec3_sub(point, grid->origin);
    // The half cell keeps flat sides of the bounding box away from the cells' borders.
    const double margin = 1.5 + shift * grid->cells_per_unit;
    return (struct cell){(uint64_t)(at.x * grid->cells_per_unit + margin),
                         (uint64_t)(at.y * grid->cells_per_unit + margin),
                         (uint64_t)(at.z * grid->cells_per_unit + margin)};
}

static uint64_t cell_key(struct cell cell)
{
    return (cell.x << CELL_BITS ^ cell.y) << CELL_BITS ^ cell.z;
}

static uint32_t find_near(const struct weld_grid *grid, struct vec3 point)
{
    const struct cell low = cell_of(grid, point, -grid->tolerance);
    const struct cell high = cell_of(grid, point, grid->tolerance);
    for (struct cell cell = low; cell.x <= high.x; cell.x++) {
        for (cell.y = low.y; cell.y <= high.y; cell.y++) {
            for (cell.z = low.z; cell.z <= high.z; cell.z++) {
                uint32_t other = key_map_get(&grid->first_in_cell, cell_key(cell));
                for (; other != NO_INDEX; other = grid->next_in_cell[other])
                    if (vec3_length(vec3_sub(grid->positions[other], point)) <= grid->tolerance)
                        return other;
            }
        }
    }
    return NO_INDEX;
}

struct weld_counts weld_vertices(struct mesh *mesh, double tolerance)
{
    struct arena scratch = {0};
    const uint32_t count = mesh->position_count;
    struct weld_grid grid = {mesh->positions,
                             tolerance,
                             1 / (CELL_TOLERANCES * tolerance),
                             box_around(mesh->positions, count).low,
                             key_map_new(&scratch, count),
                             ARENA_NEW(&scratch, uint32_t, count)};
    uint32_t *const renamed = ARENA_NEW(&scratch, uint32_t, count);
    struct weld_counts welded = {0};
    for (uint32_t i = 0; i < count; i++) {
        renamed[i] = find_near(&grid, mesh->positions[i]);
        if (renamed[i] != NO_INDEX) {
            const struct vec3 gap = vec3_sub(mesh->positions[i], mesh->positions[renamed[i]]);
            ++*(vec3_dot(gap, gap) > 0 ? &welded.near : &welded.equal);
            continue;
        }
        uint32_t *const first =
            key_map_at(&grid.first_in_cell, cell_key(cell_of(&grid, mesh->positions[i], 0)));
        grid.next_in_cell[i] = *first;
        *first = renamed[i] = i;
    }
    mesh_rename_vertices(mesh, renamed);
    arena_free(&scratch);
    return welded;
}

static void trim_face(struct mesh *mesh, struct mesh_face *face)
{
    uint32_t *const corners = mesh->corners;
    uint32_t first = face->first_corner, end = first;
    for (uint32_t i = first; i < first + face->corner_count; i++) {
        if (end - first >= 2 && corners[end - 2] == corners[i]) {
            end--;
        } else if (end == first || corners[end - 1] != corners[i]) {
            if (mesh->paint)
                mesh->paint[end] = mesh->paint[i];
            corners[end++] = corners[i];
        }
    }
    while (end - first >= 3) {
        if (corners[end - 1] == corners[first] || corners[end - 2] == corners[first])
            end--;
        else if (corners[end - 1] == corners[first + 1])
            first++;
        else
            break;
    }
    face->first_corner = first;
    face->corner_count = end - first;
}

uint32_t drop_collapsed_corners(struct mesh *mesh)
{
    struct arena scratch = {0};
    bool *const collapsed = ARENA_NEW(&scratch, bool, mesh->face_count);
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        trim_face(mesh, &mesh->faces[f]);
        collapsed[f] = mesh->faces[f].corner_count < 3;
    }
    const uint32_t dropped = mesh_drop_faces(mesh, collapsed);
    arena_free(&scratch);
    return dropped;
}

static bool is_empty(const struct mesh *mesh, const struct mesh_face *face)
{
    for (uint32_t i = 2; i < face->corner_count; i++)
        if (vec3_length(triangle_area_vector(face_point(mesh, face, 0),
                                             face_point(mesh, face, i - 1),
                                             face_point(mesh, face, i))) != 0)
            return false;
    return true;
}

struct empty_counts drop_empty_elements(struct mesh *mesh)
{
    struct arena scratch = {0};
    bool *const empty = ARENA_NEW(&scratch, bool, mesh->face_count);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        empty[f] = is_empty(mesh, &mesh->faces[f]);
    struct empty_counts dropped = {mesh_drop_faces(mesh, empty), 0};
    for (uint32_t i = 0; i < mesh->line_count; i++) {
        const struct mesh_line line = mesh->lines[i - dropped.lines] = mesh->lines[i];
        dropped.lines += vec3_length(vec3_sub(mesh->positions[line.ends[0]],
                                              mesh->positions[line.ends[1]])) == 0;
    }
    mesh->line_count -= dropped.lines;
    arena_free(&scratch);
    return dropped;
}

uint32_t drop_needless_lines(struct mesh *mesh)
{
    struct arena scratch = {0};
    const uint32_t old_count = mesh->line_count;
    struct key_map seen = key_map_new(&scratch, old_count);
    mesh->line_count = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        const struct mesh_line line = mesh->lines[i];
        if (line.ends[0] != line.ends[1] &&
            key_map_intern(&seen, edge_key(line.ends[0], line.ends[1]), i) == i)
            mesh->lines[mesh->line_count++] = line;
    }
    arena_free(&scratch);
    return old_count - mesh->line_count;
}

// A 64-bit digest of the face's directed sides, the same whichever corner comes first.
static uint64_t face_key(const struct mesh *mesh, const struct mesh_face *face)
{
    uint64_t key = 0, from = face_vertex(mesh, face, face->corner_count - 1);
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const uint64_t to = face_vertex(mesh, face, i);
        key += hash_mix(hash_mix(from << 32 | to));
        from = to;
    }
    return key;
}

uint32_t drop_repeated_faces(struct mesh *mesh)
{
    struct arena scratch = {0};
    struct key_map seen = key_map_new(&scratch, mesh->face_count);
    bool *const repeated = ARENA_NEW(&scratch, bool, mesh->face_count);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        repeated[f] = key_map_intern(&seen, face_key(mesh, &mesh->faces[f]), f) != f;
    const uint32_t dropped = mesh_drop_faces(mesh, repeated);
    arena_free(&scratch);
    return dropped;
}
