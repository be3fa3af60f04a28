// Winding. Faces that the file already winds alike form a piece, and pieces that meet, two faces
// to an edge, form a shell. A closed shell faces the way that gives it volume. An open one faces
// the side from which rays get away, and is two-sided when they get away from both.
#include "mesh/edges.h"
#include "mesh/faces.h"
#include "mesh/repair/repair.h"
#include "mesh/sets.h"
#include "mesh/surface.h"

constexpr int RAYS_PER_PIECE = 12;
constexpr int MOST_PIECES = 2000;  // Any more than this share their rays.
constexpr int RAYS_BY_AREA = 1024; // Shared out over the whole model.
constexpr int RAYS_PER_RIM_FACE = 16;
// Rim faces that come after these are as the rest of their shell.
constexpr int RAYS_FOR_RIMS = 50000;
constexpr int CONVINCING_RAYS = 4;
#define GLIMPSE 0.05 // A side that shows under this share of the other is not meant to be seen.
#define CLEARLY_MORE 1.5
#define NO_VOLUME 1e-4 // Volume over area to the power 1.5, for two sheets lying back to back.

struct piece {
    double area;
    double rays_owed;
    uint32_t rays, escapes[2]; // From the front and from behind.
};

// Sums over a shell, as if it were all wound like its first face.
struct shell {
    uint32_t first_face;
    double area, volume; // The volume is that of the cone from the first corner.
    struct vec3 area_vector, moment;
    double seen[2]; // Area visible from the front and from behind.
    uint32_t escapes[2];
    uint64_t rim;    // A digest of directed sides, in which opposite ones cancel.
    double reversed; // The area that the file winds the other way.
    bool has_free_edge, hidden, turn, two_sided;
};

struct orienter {
    struct mesh *mesh;
    struct arena *arena;
    struct edges edges;
    uint32_t *backs;    // Each face's back-to-back partner. Such faces are left alone.
    uint32_t *piece_of; // Its first face, which is its index in `pieces`.
    uint32_t *shell_of;
    bool *against; // Wound against the first face of its shell.
    struct piece *pieces;
    LIST(struct shell) shells;
    struct surface surface;
    struct random random;
};

// The one other side on this side's edge, not counting back-to-back faces; else NO_INDEX.
static uint32_t only_neighbor(const struct orienter *orienter, uint32_t corner)
{
    const struct side *const sides = orienter->edges.sides;
    const struct edge *const edge = &orienter->edges.items[sides[corner].edge];
    uint32_t found = NO_INDEX;
    if (edge->side_count > CROWDED_EDGE)
        return NO_INDEX;
    for (uint32_t side = edge->first_side; side != NO_INDEX; side = sides[side].next_side) {
        if (side == corner || orienter->backs[sides[side].face] != NO_INDEX)
            continue;
        if (found != NO_INDEX)
            return NO_INDEX;
        found = side;
    }
    return found;
}

static void spread_shell(struct orienter *orienter, uint32_t first, uint32_t *queue)
{
    const struct mesh *const mesh = orienter->mesh;
    uint32_t count = 0;
    orienter->shell_of[queue[count++] = first] = (uint32_t)orienter->shells.count;
    LIST_PUSH(orienter->arena, &orienter->shells, (struct shell){first});
    for (uint32_t done = 0; done < count && orienter->backs[first] == NO_INDEX; done++) {
        const uint32_t face = queue[done], start = mesh->faces[face].first_corner;
        for (uint32_t corner = start; corner < start + mesh->faces[face].corner_count; corner++) {
            const uint32_t side = only_neighbor(orienter, corner);
            if (side == NO_INDEX)
                continue;
            const uint32_t other = orienter->edges.sides[side].face;
            const bool clash = mesh->corners[side] == mesh->corners[corner];
            if (!clash)
                sets_join(orienter->piece_of, face, other);
            if (orienter->shell_of[other] == NO_INDEX) {
                orienter->shell_of[other] = orienter->shell_of[first];
                orienter->against[other] = orienter->against[face] != clash;
                queue[count++] = other;
            }
        }
    }
}

static struct shell *shell_at(const struct orienter *orienter, uint32_t face)
{
    return &orienter->shells.items[orienter->shell_of[face]];
}

static bool is_free_edge(const struct orienter *orienter, uint32_t side)
{
    return orienter->edges.items[orienter->edges.sides[side].edge].side_count == 1;
}

static void measure_face(struct orienter *orienter, uint32_t index)
{
    const struct mesh *const mesh = orienter->mesh;
    const struct mesh_face *const face = &mesh->faces[index];
    struct shell *const shell = shell_at(orienter, index);
    const struct vec3 base = face_point(mesh, &mesh->faces[shell->first_face], 0);
    const struct vec3 area_vector = face_area_vector(mesh, face);
    const double area = vec3_length(area_vector) / 2;
    const bool against = orienter->against[index];
    orienter->piece_of[index] = sets_find(orienter->piece_of, index);
    orienter->pieces[orienter->piece_of[index]].area += area;
    shell->area += area;
    shell->reversed += against ? area : 0;
    shell->area_vector = vec3_add(shell->area_vector, vec3_scale(area_vector, against ? -1 : 1));
    const uint64_t border = face_border_digest(mesh, face);
    shell->rim += against ? -border : border;
    struct vec3 center = {0};
    for (uint32_t i = 0; i < face->corner_count; i++) {
        shell->has_free_edge |= is_free_edge(orienter, face->first_corner + i);
        center = vec3_mix(center, vec3_sub(face_point(mesh, face, i), base), 1.0 / (i + 1));
    }
    shell->volume += vec3_dot(area_vector, center) / (against ? -6 : 6);
    shell->moment = vec3_add(shell->moment, vec3_scale(center, area));
}

static bool mostly_reversed(const struct shell *shell)
{
    return 2 * shell->reversed > shell->area;
}

static bool is_solid(const struct shell *shell)
{
    return shell->rim == 0 && fabs(shell->volume) > NO_VOLUME * shell->area * sqrt(shell->area);
}

// Open shells, and solids wound inwards throughout, which may be cavities.
static bool needs_rays(const struct orienter *orienter, uint32_t face)
{
    const struct shell *const shell = shell_at(orienter, face);
    return orienter->backs[face] == NO_INDEX &&
           (shell->rim != 0 || (is_solid(shell) && shell->volume < 0 && shell->reversed == 0));
}

static bool escapes(struct orienter *orienter, const struct surface_triangle *triangle,
                    struct vec3 point, bool behind)
{
    const struct vec3 normal = vec3_scale(triangle->normal, behind ? -1 : 1);
    return surface_shows(&orienter->surface, point, normal, 1, &orienter->random);
}

// Spreads each piece's rays evenly over its area.
static void cast_rays(struct orienter *orienter)
{
    const struct surface *const surface = &orienter->surface;
    uint32_t pieces = 0;
    for (uint32_t f = 0; f < orienter->mesh->face_count; f++)
        pieces += orienter->piece_of[f] == f && needs_rays(orienter, f);
    const double rays_per_piece = RAYS_PER_PIECE * MOST_PIECES / greater(pieces, MOST_PIECES);
    for (uint32_t t = 0; t < surface->count; t++) {
        const struct surface_triangle *const triangle = &surface->triangles[t];
        if (!needs_rays(orienter, triangle->face))
            continue;
        struct piece *const piece = &orienter->pieces[orienter->piece_of[triangle->face]];
        if (rays_per_piece < 1 && piece->rays_owed == 0) // Lots are drawn for the first ray.
            piece->rays_owed = random_between(&orienter->random, -1, 0);
        piece->rays_owed += rays_per_piece * lesser(1, triangle->area / piece->area) +
                            RAYS_BY_AREA * triangle->area / surface->area;
        for (; piece->rays < piece->rays_owed; piece->rays++) {
            const struct vec3 point = surface_random_point(triangle, &orienter->random);
            piece->escapes[0] += escapes(orienter, triangle, point, false);
            piece->escapes[1] += escapes(orienter, triangle, point, true);
        }
    }
}

// Adds what the rays saw of each piece to its shell, as if the shell were wound one way.
static void add_up_rays(struct orienter *orienter)
{
    for (uint32_t f = 0; f < orienter->mesh->face_count; f++) {
        const struct piece *const piece = &orienter->pieces[f];
        struct shell *const shell = shell_at(orienter, f);
        for (unsigned side = 0; side < 2 && piece->rays > 0; side++) {
            shell->seen[side ^ orienter->against[f]] +=
                piece->area * piece->escapes[side] / piece->rays;
            shell->escapes[side ^ orienter->against[f]] += piece->escapes[side];
        }
    }
}

static bool bulges_forward(const struct shell *shell, bool turned)
{
    const double volume =
        shell->volume - vec3_dot(shell->area_vector, shell->moment) / (6 * shell->area);
    return (turned ? -volume : volume) > NO_VOLUME * shell->area * sqrt(shell->area);
}

// The file's winding stands unless more than chance, or the neighbours' shadows, speak against it.
static bool shows_its_back(const struct shell *shell, bool turned)
{
    const double front = shell->escapes[turned], back = shell->escapes[!turned];
    if (bulges_forward(shell, turned))
        return front == 0 && back >= 2 * CONVINCING_RAYS;
    return shell->seen[!turned] > CLEARLY_MORE * shell->seen[turned] && back > front + sqrt(back) &&
           back >= CONVINCING_RAYS;
}

static void decide_shell(struct shell *shell, bool needed_rays)
{
    const uint32_t escapes = shell->escapes[0] + shell->escapes[1];
    const bool usual = mostly_reversed(shell);
    shell->hidden = needed_rays && escapes == 0;
    if (shell->rim == 0) {
        shell->turn = is_solid(shell) && !shell->hidden ? shell->volume < 0 : usual;
        return;
    }
    shell->turn = usual != shows_its_back(shell, usual);
    shell->two_sided =
        shell->seen[!shell->turn] > GLIMPSE * shell->seen[shell->turn] ||
        (shell->has_free_edge && escapes < CONVINCING_RAYS && !bulges_forward(shell, shell->turn));
}

// Hidden shells keep their winding, unless the visible ones show the whole file to be inside out.
static void decide_shells(struct orienter *orienter)
{
    struct shell *const shells = orienter->shells.items;
    double inside_out = 0;
    for (size_t i = 0; i < orienter->shells.count; i++) {
        struct shell *const shell = &shells[i];
        if (orienter->backs[shell->first_face] != NO_INDEX)
            continue;
        decide_shell(shell, needs_rays(orienter, shell->first_face));
        if (!shell->hidden)
            inside_out += shell->turn != mostly_reversed(shell) ? shell->area : -shell->area;
    }
    for (size_t i = 0; i < orienter->shells.count; i++)
        shells[i].turn ^= shells[i].hidden && inside_out > 0;
}

// Separate parts can share an edge by chance. A piece that is seen only from its front stays so.
static bool must_turn(const struct orienter *orienter, uint32_t face)
{
    const struct piece *const piece = &orienter->pieces[orienter->piece_of[face]];
    const struct shell *const shell = shell_at(orienter, face);
    if (shell->rim != 0 && piece->escapes[0] >= CONVINCING_RAYS && piece->escapes[1] == 0)
        return false;
    return shell->turn != orienter->against[face];
}

static bool is_on_rim(const struct orienter *orienter, const struct mesh_face *face)
{
    for (uint32_t i = 0; i < face->corner_count; i++)
        if (is_free_edge(orienter, face->first_corner + i))
            return true;
    return false;
}

// A fin that grows out of a large hull is too small a share of it to make the shell two-sided.
static void find_fins(struct orienter *orienter)
{
    for (uint32_t t = 0, rays = 0; t < orienter->surface.count && rays < RAYS_FOR_RIMS; t++) {
        const struct surface_triangle *const triangle = &orienter->surface.triangles[t];
        struct mesh_face *const face = &orienter->mesh->faces[triangle->face];
        if ((t > 0 && triangle[-1].face == triangle->face) || face->two_sided ||
            !is_on_rim(orienter, face))
            continue;
        const bool behind = !must_turn(orienter, triangle->face);
        unsigned escaped = 0;
        for (unsigned i = 0; i < RAYS_PER_RIM_FACE && escaped < CONVINCING_RAYS; i++, rays++)
            escaped += escapes(orienter, triangle,
                               surface_random_point(triangle, &orienter->random), behind);
        face->two_sided = escaped == CONVINCING_RAYS;
    }
}

static void find_shells(struct orienter *orienter)
{
    const uint32_t count = orienter->mesh->face_count;
    uint32_t *const queue = ARENA_NEW(orienter->arena, uint32_t, count);
    for (uint32_t f = 0; f < count; f++)
        if (orienter->shell_of[f] == NO_INDEX)
            spread_shell(orienter, f, queue);
    for (uint32_t f = 0; f < count; f++)
        measure_face(orienter, f);
}

struct orientation_changes orient_faces(struct mesh *mesh)
{
    struct arena scratch = {0};
    const uint32_t count = mesh->face_count;
    struct orienter orienter = {.mesh = mesh,
                                .arena = &scratch,
                                .edges = mesh_edges(mesh, &scratch),
                                .piece_of = sets_new(&scratch, count),
                                .shell_of = indices_new(&scratch, count),
                                .against = ARENA_NEW(&scratch, bool, count),
                                .pieces = ARENA_NEW(&scratch, struct piece, count)};
    orienter.backs = edges_find_backs(&orienter.edges, mesh, &scratch);
    find_shells(&orienter);
    for (uint32_t f = 0; f < count && orienter.surface.count == 0; f++)
        if (needs_rays(&orienter, f))
            orienter.surface = surface_build(mesh, &scratch);
    cast_rays(&orienter);
    add_up_rays(&orienter);
    decide_shells(&orienter);
    for (uint32_t f = 0; f < count; f++)
        mesh->faces[f].two_sided = shell_at(&orienter, f)->two_sided;
    find_fins(&orienter);
    struct orientation_changes changes = {0};
    for (uint32_t f = 0; f < count; f++) {
        changes.two_sided += mesh->faces[f].two_sided;
        if (must_turn(&orienter, f)) {
            face_reverse(mesh, &mesh->faces[f]);
            changes.turned++;
        }
    }
    arena_free(&scratch);
    return changes;
}
