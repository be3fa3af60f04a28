// Repairing and merging a huge source takes seconds, only to find that it has too many lines. A
// flat patch has as many border lines as corners, and those can be counted beforehand, at a sample
// of the positions.
#include "mesh/faces.h"
#include "model/facets.h"
#include "wb_model.h"

enum {
    ALWAYS_TRIED = 2 * WB_NO_INDEX, // Triangles and lines: as many quads as a model can have.
    MOST_CORNERS = 60000,           // Under the limit on lines by what the sample can be out.
    MOST_DIRECTIONS = 4096,
    POSITIONS_PER_SAMPLE = 64,
};
#define SAME_DIRECTION 2e-4 // Radians squared: 0.8 degrees.
#define LEAST_TURN 0.01

struct census {
    const struct mesh *mesh;
    struct arena *arena;
    uint64_t *digests; // Of the positions, so that copies of one count together.
    LIST(struct vec3) directions;
    size_t last_direction;
    struct key_map turn_at; // By position and patch.
    LIST(double) turns;
};

static uint64_t digest_of(struct vec3 point)
{
    point = vec3_add(point, (struct vec3){0}); // Makes -0 into 0.
    uint64_t bits[3];
    memcpy(bits, &point, sizeof bits);
    return hash_mix(hash_mix(hash_mix(bits[0] + 1) + bits[1]) + bits[2]);
}

static bool is_sampled(const struct census *census, uint32_t position)
{
    return census->digests[position] % POSITIONS_PER_SAMPLE == 0;
}

static size_t direction_of(struct census *census, const struct mesh_face *face)
{
    const struct vec3 normal = vec3_normalize(face_area_vector(census->mesh, face));
    const size_t count = census->directions.count;
    for (size_t i = 0, at = census->last_direction; i < count; i++, at = at ? at - 1 : count - 1)
        if (squared_distance(census->directions.items[at], normal) < SAME_DIRECTION)
            return census->last_direction = at;
    LIST_PUSH(census->arena, &census->directions, normal);
    return census->last_direction = count;
}

// A number for the line through two points, the same either way. Its change from side to side sums
// to 0 round a position inside a patch, or on a straight border. The weights favour no axis.
static double heading(struct vec3 from, struct vec3 to)
{
    const struct vec3 d = vec3_normalize(vec3_sub(to, from));
    return d.x * (d.x + 0.31 * d.y) + d.y * (0.43 * d.y - 0.73 * d.z) + 0.57 * d.z * d.x;
}

static void add_turns(struct census *census, uint32_t index, bool keep_edges)
{
    const struct mesh *const mesh = census->mesh;
    const struct mesh_face *const face = &mesh->faces[index];
    uint64_t patch = keep_edges ? index + 1 : 0;
    for (uint32_t i = 1; i <= face->corner_count; i++) {
        const uint32_t position = face_vertex(mesh, face, i);
        if (!is_sampled(census, position))
            continue;
        if (patch == 0)
            patch = (uint64_t)(direction_of(census, face) + 1) << 32 | mesh_face_color(mesh, face);
        const uint32_t at = key_map_intern(&census->turn_at, census->digests[position] + patch,
                                           (uint32_t)census->turns.count);
        if (at == census->turns.count)
            LIST_PUSH(census->arena, &census->turns, 0);
        const struct vec3 point = mesh->positions[position];
        census->turns.items[at] += heading(point, face_point(mesh, face, i + 1)) -
                                   heading(point, face_point(mesh, face, i - 1));
    }
}

static bool has_few_corners(const struct mesh *mesh, bool keep_edges, struct arena *scratch)
{
    struct census census = {mesh, scratch, ARENA_NEW(scratch, uint64_t, mesh->position_count)};
    for (uint32_t i = 0; i < mesh->position_count; i++)
        census.digests[i] = digest_of(mesh->positions[i]);
    size_t samples = 0, corners = mesh->line_count;
    for (uint32_t i = 0; i < mesh->corner_count; i++)
        samples += is_sampled(&census, mesh->corners[i]);
    census.turn_at = key_map_new(scratch, samples);
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        add_turns(&census, f, keep_edges);
        if (census.directions.count > MOST_DIRECTIONS)
            return false;
    }
    for (size_t i = 0; i < census.turns.count; i++)
        corners += fabs(census.turns.items[i]) > LEAST_TURN ? POSITIONS_PER_SAMPLE : 0;
    return corners <= MOST_CORNERS;
}

bool check_source_limit(const struct mesh *mesh, bool keep_edges, struct job *job)
{
    const size_t size = mesh_triangle_count(mesh) + mesh->line_count;
    struct arena scratch = {0};
    const bool fits = size <= ALWAYS_TRIED || has_few_corners(mesh, keep_edges, &scratch);
    arena_free(&scratch);
    return fits || job_fail(job, mesh->source, 0,
                            "the model has %zu triangles and lines, and the limit is %d unless it "
                            "is mostly flat; simplify it with --max-lines (a GBA draws about 1500 "
                            "in a frame)",
                            size, ALWAYS_TRIED);
}
