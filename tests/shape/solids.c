#include "shape/solids.h"

#include "base/portable_math.h"
#include "mesh/faces.h"
#include "support/test.h"

enum { ROOM = 1 << 14, MOST_CORNERS = 64 };

struct mesh *new_mesh(void)
{
    static const struct mesh_material materials[] = {{0x808080}, {SOLID_RED}, {SOLID_BLUE}};
    struct arena *const arena = test_arena();
    struct mesh *const mesh = ARENA_NEW(arena, struct mesh, 1);
    *mesh = (struct mesh){
        .source = "solid.obj",
        .positions = arena_resize(arena, nullptr, ROOM, sizeof(struct vec3)),
        .corners = arena_resize(arena, nullptr, ROOM, sizeof(uint32_t)),
        .faces = arena_resize(arena, nullptr, ROOM, sizeof(struct mesh_face)),
        .lines = arena_resize(arena, nullptr, ROOM, sizeof(struct mesh_line)),
        .materials = arena_copy(arena, materials, COUNT_OF(materials), sizeof materials[0]),
        .material_count = COUNT_OF(materials)};
    return mesh;
}

static uint32_t add_position(struct mesh *mesh, struct vec3 point)
{
    if (mesh->position_count == ROOM)
        ck_abort_msg("the test mesh is full");
    mesh->positions[mesh->position_count] = point;
    return mesh->position_count++;
}

void add_face(struct mesh *mesh, uint32_t material, uint32_t count, const struct vec3 *points)
{
    mesh->faces[mesh->face_count++] = (struct mesh_face){mesh->corner_count, count, material};
    for (uint32_t i = 0; i < count; i++)
        mesh->corners[mesh->corner_count++] = add_position(mesh, points[i]);
}

void add_line(struct mesh *mesh, struct vec3 a, struct vec3 b)
{
    const uint32_t first = add_position(mesh, a);
    mesh->lines[mesh->line_count++] = (struct mesh_line){{first, add_position(mesh, b)}, BLUE};
}

static void add_grid(struct mesh *mesh, struct vec3 origin, struct vec3 u, struct vec3 v,
                     unsigned cuts)
{
    u = vec3_scale(u, 1.0 / cuts);
    v = vec3_scale(v, 1.0 / cuts);
    for (unsigned i = 0; i < cuts; i++) {
        for (unsigned j = 0; j < cuts; j++) {
            const struct vec3 a = vec3_add(origin, vec3_add(vec3_scale(u, i), vec3_scale(v, j)));
            ADD_FACE(mesh, GREY, a, vec3_add(a, u), vec3_add(vec3_add(a, u), v), vec3_add(a, v));
        }
    }
}

void add_box(struct mesh *mesh, struct vec3 low, struct vec3 high, unsigned cuts)
{
    const struct vec3 size = vec3_sub(high, low);
    const struct vec3 axes[3] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    for (unsigned i = 0; i < 3; i++) {
        add_grid(mesh, low, axes[(i + 2) % 3], axes[(i + 1) % 3], cuts);
        add_grid(mesh, vec3_add(low, axes[i]), axes[(i + 1) % 3], axes[(i + 2) % 3], cuts);
    }
}

// An anticlockwise outline at z = 0, drawn out to z = 1.
static void add_prism(struct mesh *mesh, uint32_t count, const struct vec3 *outline)
{
    struct vec3 top[MOST_CORNERS], bottom[MOST_CORNERS];
    for (uint32_t i = 0; i < count; i++) {
        const struct vec3 a = outline[i], b = outline[(i + 1) % count];
        ADD_FACE(mesh, GREY, a, b, {b.x, b.y, 1}, {a.x, a.y, 1});
        top[i] = (struct vec3){a.x, a.y, 1};
        bottom[count - 1 - i] = a;
    }
    add_face(mesh, GREY, count, top);
    add_face(mesh, GREY, count, bottom);
}

static struct vec3 on_ball(unsigned ring, unsigned around, unsigned rings)
{
    const double down = 180.0 * ring / rings, turn = 180.0 * around / rings;
    return (struct vec3){sin_degrees(down) * cos_degrees(turn),
                         sin_degrees(down) * sin_degrees(turn), cos_degrees(down)};
}

void add_ball(struct mesh *mesh, unsigned rings)
{
    for (unsigned ring = 0; ring < rings; ring++)
        for (unsigned i = 0; i < 2 * rings; i++)
            ADD_FACE(mesh, 4 * ring < rings ? RED : GREY, on_ball(ring, i, rings),
                     on_ball(ring + 1, i, rings), on_ball(ring + 1, i + 1, rings),
                     on_ball(ring, i + 1, rings));
}

void remove_faces(struct mesh *mesh, uint32_t first, uint32_t count)
{
    bool *const dropped = ARENA_NEW(test_arena(), bool, mesh->face_count);
    for (uint32_t f = first; f < first + count; f++)
        dropped[f] = true;
    mesh_drop_faces(mesh, dropped);
}

void reverse_faces(struct mesh *mesh, uint32_t first, uint32_t count)
{
    for (uint32_t f = first; f < first + count; f++)
        face_reverse(mesh, &mesh->faces[f]);
}

// A prism over a polygon whose corners lie at two radii in turn.
static struct solid star(struct mesh *mesh, uint32_t corners, double inner)
{
    struct vec3 outline[MOST_CORNERS];
    const double step = 360.0 / corners, base = corners * inner * sin_degrees(step) / 2;
    for (uint32_t i = 0; i < corners; i++)
        outline[i] = vec3_scale((struct vec3){cos_degrees(step * i), sin_degrees(step * i), 0},
                                i % 2 ? inner : 1);
    add_prism(mesh, corners, outline);
    return (struct solid){mesh, 2 * corners, 3 * corners, base,
                          2 * base +
                              corners * sqrt(1 + inner * inner - 2 * inner * cos_degrees(step))};
}

// A slab of 7 by 7 cells, pierced by a square hole: two of its facets have holes.
static struct solid frame(struct mesh *mesh)
{
    for (int x = 0; x < 7; x++) {
        for (int y = 0; y < 7; y++) {
            if (x == 3 && y == 3)
                continue;
            const bool bare[4] = {x == 0 || (x == 4 && y == 3), x == 6 || (x == 2 && y == 3),
                                  y == 0 || (y == 4 && x == 3), y == 6 || (y == 2 && x == 3)};
            const uint32_t first = mesh->face_count;
            add_box(mesh, (struct vec3){x, y, 0}, (struct vec3){x + 1, y + 1, 1}, 1);
            for (uint32_t side = 4; side-- > 0;)
                remove_faces(mesh, first + side, !bare[side]);
        }
    }
    return (struct solid){mesh, 16, 24, 48, 2 * 48 + 28 + 4};
}

struct solid make_solid(int which)
{
    static const struct vec3 ell[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    const struct vec3 low = {0, 0, 0}, high = {1, 2, 3};
    struct mesh *const mesh = new_mesh();
    switch (which) {
    case 0:
    case 1:
        add_box(mesh, low, high, which == 0 ? 1 : 5);
        return (struct solid){mesh, 8, 12, 6, 22};
    case 2: // Sides cut in two meet sides cut in three, with T-junctions all along.
        add_box(mesh, low, high, 2);
        remove_faces(mesh, 8, 16);
        add_box(mesh, low, high, 3);
        remove_faces(mesh, 8, 18);
        return (struct solid){mesh, 8, 12, 6, 22};
    case 3:
        add_prism(mesh, COUNT_OF(ell), ell);
        return (struct solid){mesh, 12, 18, 3, 14};
    case 4:
        return star(mesh, 14, 0.4);
    case 5:
        return star(mesh, 48, 1);
    default:
        return frame(mesh);
    }
}

static bool at_random(const struct mesh *mesh, const struct mesh_face *face, const void *seed)
{
    return hash_mix(*(const uint64_t *)seed + face_vertex(mesh, face, 0)) % 2;
}

static double to_step(double value, double step)
{
    return round(value / step) * step;
}

double spoil(struct mesh **mesh, struct random *random)
{
    struct mesh *const clean = *mesh, *const spoiled = *mesh = new_mesh();
    const double scale = portable_pow(10, (double)random_below(random, 9) - 4);
    const struct vec3 shift =
        vec3_scale(random_direction(random), random_below(random, 2) * 3000 * scale);
    const struct mat3 turn = random_rotation(random);
    const double step = scale * 1e-5;
    mesh_split_faces(clean, at_random, &random->state, test_arena());
    for (uint32_t left = clean->face_count; left > 0; left--) {
        struct mesh_face *const picked = &clean->faces[random_below(random, left)];
        struct vec3 points[MOST_CORNERS];
        const uint32_t start = random_below(random, picked->corner_count);
        for (uint32_t i = 0; i < picked->corner_count; i++) {
            const struct vec3 p = vec3_add(
                shift, vec3_scale(mat3_apply(&turn, face_point(clean, picked, start + i)), scale));
            points[i] = (struct vec3){to_step(p.x + random_between(random, 0, step), step),
                                      to_step(p.y, step), to_step(p.z, step)};
        }
        const bool reversed = random_below(random, 2);
        for (uint32_t copies = 1 + (random_below(random, 8) == 0); copies > 0; copies--) {
            add_face(spoiled, picked->material, picked->corner_count, points);
            reverse_faces(spoiled, spoiled->face_count - 1, reversed);
        }
        *picked = clean->faces[left - 1];
    }
    add_position(spoiled, (struct vec3){1e9 * scale, 0, 0});
    return scale;
}
