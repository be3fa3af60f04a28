// Blocks that touch become one solid. Where two facets lie against each other out of sight, and end
// flush somewhere, each loses what the other covers. A block that stands in the middle of a face
// has no false seam, so it is left alone rather than given a hole to stand in.
#include "mesh/faces.h"
#include "mesh/repair/repair.h"
#include "mesh/surface.h"
#include "model/facets.h"

#define SHARP_SINE 0.4   // Of the bend at a block's edge. It keeps curved hulls out of the search.
#define OPPOSITE (-0.99) // A cosine.
enum { RAYS_PER_SIDE = 3, MOST_CORNERS = 16 };
// In a tangle that would take more steps than this, all walls stay.
enum { STEPS_TO_START = 1000000, STEPS_PER_WALL = 200 };

// Convex.
struct polygon {
    struct vec3 points[MOST_CORNERS];
    unsigned count;
};

// A triangle of a facet that has a sharp edge.
struct wall {
    struct vec3 points[3], normal;
    uint32_t face;
    bool sharp[3];
};

struct contact {
    uint32_t walls[2];
    struct vec3 center;
};

struct joiner {
    struct mesh *mesh;
    struct arena *scratch;
    double tolerance;
    int64_t steps_left;
    LIST(struct wall) walls;
    LIST(struct contact) contacts; // Each stands twice, in order of the first wall.
    uint32_t searched;
    struct box search_box;
    LIST(struct polygon) pieces;
};

// For each side, whether another face bends sharply away behind it.
static bool *find_sharp_sides(const struct mesh *mesh, const struct edges *edges,
                              const struct vec3 *normals, struct arena *arena)
{
    const struct side *const sides = edges->sides;
    bool *const sharp = ARENA_NEW(arena, bool, mesh->corner_count);
    for (uint32_t side = 0; side < mesh->corner_count; side++) {
        const struct edge *const edge = &edges->items[sides[side].edge];
        if (edge->side_count > CROWDED_EDGE)
            continue;
        const struct vec3 along = vec3_sub(mesh->positions[mesh->corners[sides[side].next]],
                                           mesh->positions[mesh->corners[side]]);
        const struct vec3 outward = vec3_normalize(vec3_cross(along, normals[sides[side].face]));
        for (uint32_t other = edge->first_side; other != NO_INDEX; other = sides[other].next_side)
            sharp[side] |= mesh->corners[other] != mesh->corners[side] &&
                           vec3_dot(normals[sides[other].face], outward) > SHARP_SINE;
    }
    return sharp;
}

static void find_walls(struct joiner *joiner)
{
    const struct mesh *const mesh = joiner->mesh;
    struct arena scratch = {0};
    const struct edges edges = mesh_edges(mesh, &scratch);
    struct vec3 *const normals = ARENA_NEW(&scratch, struct vec3, mesh->face_count);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        normals[f] = vec3_normalize(face_area_vector(mesh, &mesh->faces[f]));
    const bool *const sharp = find_sharp_sides(mesh, &edges, normals, &scratch);
    bool *const is_wall = ARENA_NEW(&scratch, bool, mesh->material_count);
    for (uint32_t side = 0; side < mesh->corner_count; side++)
        is_wall[mesh->faces[edges.sides[side].face].material] |= sharp[side];
    struct mesh_triangle *const triangles =
        ARENA_NEW(&scratch, struct mesh_triangle, mesh_triangle_count(mesh));
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        if (!is_wall[mesh->faces[f].material])
            continue;
        face_triangulate(mesh, f, triangles);
        for (uint32_t t = 0; t < mesh->faces[f].corner_count - 2; t++) {
            const uint32_t *const corners = triangles[t].corners;
            struct wall wall = {.normal = normals[f], .face = f};
            for (unsigned i = 0; i < 3; i++) {
                wall.points[i] = mesh->positions[mesh->corners[corners[i]]];
                wall.sharp[i] =
                    sharp[corners[i]] && edges.sides[corners[i]].next == corners[(i + 1) % 3];
            }
            LIST_PUSH(joiner->scratch, &joiner->walls, wall);
        }
    }
    arena_free(&scratch);
}

static struct polygon whole_wall(const struct wall *wall)
{
    return (struct polygon){{wall->points[0], wall->points[1], wall->points[2]}, 3};
}

// The part of a polygon on the left of a line, seen from where `normal` points.
static struct polygon left_part(const struct polygon *whole, struct vec3 from, struct vec3 to,
                                struct vec3 normal, double tolerance)
{
    const struct vec3 left = vec3_normalize(vec3_cross(normal, vec3_sub(to, from)));
    struct polygon part = {.count = 0};
    bool has_width = false;
    for (unsigned i = 0; i < whole->count && part.count + 2 <= MOST_CORNERS; i++) {
        const struct vec3 a = whole->points[i], b = whole->points[(i + 1) % whole->count];
        const double at_a = vec3_dot(left, vec3_sub(a, from));
        const double at_b = vec3_dot(left, vec3_sub(b, from));
        has_width |= at_a > tolerance;
        if (at_a >= -tolerance)
            part.points[part.count++] = a;
        if (lesser(at_a, at_b) < -tolerance && greater(at_a, at_b) > tolerance) {
            const struct vec3 crossing = vec3_mix(a, b, at_a / (at_a - at_b));
            part.points[part.count++] = vec3_length(vec3_sub(crossing, from)) < tolerance ? from
                                        : vec3_length(vec3_sub(crossing, to)) < tolerance
                                            ? to
                                            : crossing;
        }
    }
    part.count = has_width ? part.count : 0;
    return part;
}

static struct polygon covered_part(struct polygon polygon, const struct wall *cover,
                                   double tolerance)
{
    for (unsigned i = 0; i < 3; i++)
        polygon = left_part(&polygon, cover->points[i], cover->points[(i + 1) % 3], cover->normal,
                            tolerance);
    return polygon;
}

static bool meets_search_box(void *context, const struct box *box)
{
    return boxes_meet(&((const struct joiner *)context)->search_box, box);
}

static bool try_contact(void *context, uint32_t index)
{
    struct joiner *const joiner = context;
    const struct wall *const wall = &joiner->walls.items[joiner->searched];
    const struct wall *const other = &joiner->walls.items[index];
    if (vec3_dot(wall->normal, other->normal) < OPPOSITE) {
        const struct polygon shared = covered_part(whole_wall(wall), other, joiner->tolerance);
        struct contact contact = {{joiner->searched, index}};
        double gap = shared.count > 0 ? 0 : INFINITY;
        for (unsigned i = 0; i < shared.count; i++) {
            contact.center = vec3_mix(contact.center, shared.points[i], 1.0 / (i + 1));
            gap =
                greater(gap, distance_to_plane(shared.points[i], other->points[0], other->normal));
        }
        if (gap <= joiner->tolerance)
            LIST_PUSH(joiner->scratch, &joiner->contacts, contact);
    }
    return --joiner->steps_left < 0;
}

static void find_contacts(struct joiner *joiner)
{
    const uint32_t count = (uint32_t)joiner->walls.count;
    struct box *const boxes = ARENA_NEW(joiner->scratch, struct box, count);
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = box_around(joiner->walls.items[i].points, 3);
    const struct box_tree tree = box_tree_build(boxes, count, joiner->scratch);
    joiner->steps_left = STEPS_TO_START;
    for (; joiner->searched < count && joiner->steps_left >= 0; joiner->searched++) {
        joiner->steps_left += STEPS_PER_WALL;
        joiner->search_box = box_widened(boxes[joiner->searched], joiner->tolerance);
        box_tree_search(&tree, meets_search_box, try_contact, joiner);
    }
}

// Whether a sharp side of each runs along the same stretch.
static bool end_flush(const struct wall *a, const struct wall *b, double tolerance)
{
    for (unsigned i = 0; i < 3; i++) {
        for (unsigned j = 0; a->sharp[i] && j < 3; j++) {
            const struct vec3 ends[4] = {a->points[i], a->points[(i + 1) % 3], b->points[j],
                                         b->points[(j + 1) % 3]};
            struct box shared = EMPTY_BOX;
            for (unsigned end = 0; b->sharp[j] && end < 4; end++)
                if (distance_to_segment(ends[end], ends[end ^ 2], ends[end ^ 3]) <= tolerance)
                    box_add(&shared, ends[end]);
            if (shared.low.x <= shared.high.x &&
                vec3_length(vec3_sub(shared.high, shared.low)) > 2 * tolerance)
                return true;
        }
    }
    return false;
}

static uint64_t facets_of(const struct joiner *joiner, const struct contact *contact)
{
    const struct mesh_face *const faces = joiner->mesh->faces;
    return edge_key(faces[joiner->walls.items[contact->walls[0]].face].material,
                    faces[joiner->walls.items[contact->walls[1]].face].material);
}

// Keeps the contacts of facets that end flush, unless they can be seen: those are a thin sheet.
static void choose_contacts(struct joiner *joiner)
{
    enum { FLUSH, SEEN };
    const struct wall *const walls = joiner->walls.items;
    struct contact *const contacts = joiner->contacts.items;
    const size_t count = joiner->contacts.count;
    struct key_map verdicts = key_map_new(joiner->scratch, count);
    for (size_t i = 0; i < count; i++)
        if (end_flush(&walls[contacts[i].walls[0]], &walls[contacts[i].walls[1]],
                      joiner->tolerance))
            *key_map_at(&verdicts, facets_of(joiner, &contacts[i])) = FLUSH;
    struct surface surface = {0};
    struct random random = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t *const verdict = key_map_at(&verdicts, facets_of(joiner, &contacts[i]));
        if (*verdict != FLUSH)
            continue;
        if (surface.count == 0)
            surface = surface_build(joiner->mesh, joiner->scratch);
        if (surface_shows(&surface, contacts[i].center, walls[contacts[i].walls[0]].normal,
                          RAYS_PER_SIDE, &random))
            *verdict = SEEN;
    }
    joiner->contacts.count = 0;
    for (size_t i = 0; i < count; i++)
        if (key_map_get(&verdicts, facets_of(joiner, &contacts[i])) == FLUSH)
            contacts[joiner->contacts.count++] = contacts[i];
}

// Replaces each piece with what lies beyond the cover's sides.
static void cut_pieces(struct joiner *joiner, const struct wall *cover)
{
    const double tolerance = joiner->tolerance;
    joiner->steps_left -= (int64_t)joiner->pieces.count;
    for (size_t p = joiner->pieces.count; p-- > 0;) {
        struct polygon rest = joiner->pieces.items[p];
        if (covered_part(rest, cover, tolerance).count == 0)
            continue;
        joiner->pieces.items[p] = joiner->pieces.items[--joiner->pieces.count];
        for (unsigned i = 0; i < 3; i++) {
            const struct vec3 from = cover->points[i], to = cover->points[(i + 1) % 3];
            const struct polygon beyond = left_part(&rest, to, from, cover->normal, tolerance);
            if (beyond.count > 0)
                LIST_PUSH(joiner->scratch, &joiner->pieces, beyond);
            rest = left_part(&rest, from, to, cover->normal, tolerance);
        }
    }
}

// False, with the mesh as it was, when the steps run out.
static bool cut_walls(struct joiner *joiner, struct arena *arena)
{
    struct mesh *const mesh = joiner->mesh;
    const struct contact *contact = joiner->contacts.items;
    const struct contact *const end = contact + joiner->contacts.count;
    bool *const is_cut = ARENA_NEW(joiner->scratch, bool, mesh->face_count);
    for (const struct contact *c = contact; c < end; c++)
        is_cut[joiner->walls.items[c->walls[0]].face] = true;
    struct face_writer writer = {.mesh = mesh, .arena = arena};
    for (uint32_t f = 0; f < mesh->face_count; f++)
        if (!is_cut[f])
            face_writer_copy(&writer, &mesh->faces[f]);
    for (uint32_t w = 0; w < joiner->walls.count; w++) {
        const struct wall *const wall = &joiner->walls.items[w];
        joiner->pieces.count = 0;
        if (is_cut[wall->face])
            LIST_PUSH(joiner->scratch, &joiner->pieces, whole_wall(wall));
        for (; contact < end && contact->walls[0] == w && joiner->steps_left >= 0; contact++)
            cut_pieces(joiner, &joiner->walls.items[contact->walls[1]]);
        for (size_t p = 0; p < joiner->pieces.count; p++) {
            for (unsigned i = 0; i < joiner->pieces.items[p].count; i++)
                face_writer_add_point(&writer, joiner->pieces.items[p].points[i]);
            face_writer_close(&writer, &mesh->faces[wall->face]);
        }
    }
    if (joiner->steps_left < 0 || writer.faces.count == 0)
        return false;
    face_writer_finish(&writer);
    return true;
}

bool drop_inner_walls(struct mesh *mesh, double tolerance, struct arena *arena)
{
    struct arena scratch = {0};
    struct joiner joiner = {mesh, &scratch, tolerance};
    find_walls(&joiner);
    find_contacts(&joiner);
    choose_contacts(&joiner);
    const bool changed = joiner.contacts.count > 0 && cut_walls(&joiner, arena);
    arena_free(&scratch);
    if (changed) {
        weld_vertices(mesh, WELD_TOLERANCE * mesh_diagonal(mesh));
        drop_collapsed_corners(mesh);
        close_t_junctions(mesh, tolerance, arena);
        mesh_drop_unused_positions(mesh);
    }
    return changed;
}
