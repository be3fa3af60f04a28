// To find the lines that a triangle might hide, the view is cut into slabs along several axes.
// Each slab has the set of lines that reach it, and a triangle intersects the sets at its bounds.
#include "model/occlusion.h"

#include <float.h>
#include <string.h>

// A mark that was placed by hand may be this share of the radius under its face, along the ray.
#define DEPTH_SLACK 0.001F

// Across, up and both diagonals, each from either end.
enum { AXES = 8 };

typedef int16_t slab_list[AXES];
typedef uint64_t word_pair __attribute__((vector_size(16), aligned(8)));

// Four planes, one in each lane. A point is hidden when it is above them all.
struct shadow {
    lanes x, y, z, w;
};

struct observer {
    const struct occluders *occluders;
    uint32_t slab_count;
    slab_list *slabs;         // Of each vertex.
    uint64_t *sets;           // For each slab and axis, the lines that begin no later.
    uint64_t *lit;            // The set of lines that are not yet wholly hidden.
    uint32_t *sights;         // In the order of the occluders' lines.
    uint8_t *is_facing;       // Of each triangle.
    uint32_t *facing, *queue; // Lists of triangles and of lines, which spare the loops a branch.
};

static size_t slab_words(const struct observer *observer)
{
    return (size_t)AXES * observer->occluders->set_words;
}

struct observer *observer_new(const struct occluders *occluders, struct arena *arena)
{
    struct observer *const observer = ARENA_NEW(arena, struct observer, 1);
    *observer = (struct observer){
        .occluders = occluders,
        .slab_count = (uint32_t)lesser(16 + 4 * sqrt(occluders->line_count), 256),
        .slabs = ARENA_NEW(arena, slab_list, occluders->point_count),
        .lit = ARENA_NEW(arena, uint64_t, occluders->set_words),
        .sights = ARENA_NEW(arena, uint32_t, occluders->line_count),
        .is_facing = ARENA_NEW(arena, uint8_t, occluders->triangle_count + 1),
        .facing = ARENA_NEW(arena, uint32_t, occluders->triangle_count),
        .queue = ARENA_NEW(arena, uint32_t, occluders->line_count + SET_BITS),
    };
    observer->sets = ARENA_NEW(arena, uint64_t, observer->slab_count *slab_words(observer));
    return observer;
}

// A coordinate's share of the four axes of the screen.
static lanes along_axes(double right, double up, double focal)
{
    return (lanes){(float)right, (float)up, (float)((right + up) * 0.707),
                   (float)((right - up) * 0.707)} *
           (float)focal;
}

static void place_vertices(struct observer *observer, struct vec3 eye)
{
    const struct occluders *const occluders = observer->occluders;
    const double distance = vec3_length(eye), radius = occluders->radius;
    const struct vec3 back = vec3_scale(eye, 1 / distance);
    const struct vec3 right = vec3_normalize(
        vec3_cross(fabs(back.y) < 0.9 ? (struct vec3){0, 1, 0} : (struct vec3){1, 0, 0}, back));
    const struct vec3 up = vec3_cross(back, right);
    const float middle = (float)observer->slab_count / 2;
    const double focal = (middle - 0.01) / radius * sqrt(distance * distance - radius * radius);
    const lanes x = along_axes(right.x, up.x, focal), y = along_axes(right.y, up.y, focal),
                z = along_axes(right.z, up.z, focal);
    const lanes away = {(float)-back.x, (float)-back.y, (float)-back.z, (float)distance};
    const int32_t last = (int32_t)observer->slab_count - 1;
    for (uint32_t i = 0; i < occluders->point_count; i++) {
        const lanes point = occluders->points[i];
        const lanes along =
            (x * point[0] + y * point[1] + z * point[2]) / height_above(away, point);
        const lane_flags slabs = __builtin_convertvector(along + middle, lane_flags);
        const lane_flags both_ends = slabs | (last - slabs) << 16;
        memcpy(observer->slabs[i], &both_ends, sizeof both_ends);
    }
}

static uint32_t list_facing(struct observer *observer, lanes eye)
{
    const struct occluder *const triangles = observer->occluders->triangles;
    uint8_t *const is_facing = observer->is_facing;
    uint32_t *const facing = observer->facing, count = 0;
    for (uint32_t i = 0, end = observer->occluders->triangle_count; i < end; i++) {
        const bool faces = height_above(triangles[i].plane, eye) > 0;
        is_facing[i] = faces;
        facing[count] = i;
        count += faces;
    }
    return count;
}

// Queues every `step`th line that its own faces do not hide.
static uint32_t queue_exposed(struct observer *observer, uint32_t step)
{
    const struct target_line *const lines = observer->occluders->lines;
    const uint8_t *const is_facing = observer->is_facing;
    uint32_t *const queue = observer->queue, count = 0;
    for (uint32_t i = 0, end = observer->occluders->line_count; i < end; i += step) {
        queue[count] = i;
        count += (uint32_t)is_facing[lines[i].beside[0]] + is_facing[lines[i].beside[1]] >=
                 lines[i].needed;
    }
    return count;
}

static void fill_sets(struct observer *observer, uint32_t queued)
{
    const struct occluders occluders = *observer->occluders;
    const size_t step = slab_words(observer), size = observer->slab_count * step;
    uint64_t *const sets = observer->sets;
    memset(sets, 0, size * sizeof *sets);
    memset(observer->sights, 0, occluders.line_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < queued; i++) {
        const uint32_t line = observer->queue[i], word = line / SET_BITS;
        const int16_t *const from = observer->slabs[occluders.lines[line].ends[0]],
                             *const to = observer->slabs[occluders.lines[line].ends[1]];
        slab_list first;
        for (unsigned axis = 0; axis < AXES; axis++)
            first[axis] = (int16_t)(from[axis] < to[axis] ? from[axis] : to[axis]);
#pragma GCC unroll 8
        for (size_t axis = 0; axis < AXES; axis++) {
            uint64_t *const set = sets + (size_t)first[axis] * step + axis * occluders.set_words;
            set[word] |= (uint64_t)1 << line % SET_BITS;
            set[occluders.words + word / SET_BITS] |= (uint64_t)1 << word % SET_BITS;
        }
        observer->sights[line] = UINT32_MAX;
    }
    for (size_t i = step; i < size; i += AXES)
#pragma GCC unroll 4
        for (size_t pair = i; pair < i + AXES; pair += 2)
            *(word_pair *)&sets[pair] |= *(const word_pair *)&sets[pair - step];
    memcpy(observer->lit, sets + size - step, occluders.set_words * sizeof *sets);
}

static struct shadow shadow_of(const struct occluders *occluders, const struct occluder *triangle,
                               lanes eye, float slack_by_height)
{
    const lanes a = occluders->points[triangle->vertices[0]],
                b = occluders->points[triangle->vertices[1]],
                c = occluders->points[triangle->vertices[2]];
    const lanes normal = triangle->plane;
    const lanes x = {a[0], b[0], c[0], a[0]}, y = {a[1], b[1], c[1], a[1]},
                z = {a[2], b[2], c[2], a[2]};
    const lanes edge_x = (lanes){x[1], x[2], x[0], x[3]} - x,
                edge_y = (lanes){y[1], y[2], y[0], y[3]} - y,
                edge_z = (lanes){z[1], z[2], z[0], z[3]} - z;
    const lanes ray_x = eye[0] - x, ray_y = eye[1] - y, ray_z = eye[2] - z;
    struct shadow shadow = {
        edge_z * ray_y - edge_y * ray_z - (lanes){0, 0, 0, normal[0]},
        edge_x * ray_z - edge_z * ray_x - (lanes){0, 0, 0, normal[1]},
        edge_y * ray_x - edge_x * ray_y - (lanes){0, 0, 0, normal[2]},
    };
    const float height = height_above(triangle->plane, eye);
    shadow.w = (lanes){0, 0, 0, -ROUNDING_SLACK - slack_by_height * height} -
               (shadow.x * x + shadow.y * y + shadow.z * z);
    return shadow;
}

static inline lanes greatest(lanes a, lanes b)
{
    lanes result;
    for (unsigned lane = 0; lane < 4; lane++)
        result[lane] = a[lane] > b[lane] ? a[lane] : b[lane];
    return result;
}

// The parts of the line from `a` to `b` that a shadow hides.
static inline uint32_t hidden_parts(const struct shadow *shadow, lanes a, lanes b)
{
    const lanes at_a = shadow->x * a[0] + shadow->y * a[1] + shadow->z * a[2] + shadow->w;
    const lanes at_b = shadow->x * b[0] + shadow->y * b[1] + shadow->z * b[2] + shadow->w;
    // Each plane leaves a share of the line in the light at either end: all, if it misses.
    const lanes none = {0}, least = none + FLT_MIN;
    const lanes under_a = greatest(-at_a, none), under_b = greatest(-at_b, none);
    const lanes lit_a = under_a / (under_a + greatest(at_b, least)),
                lit_b = under_b / (under_b + greatest(at_a, least));
    const lanes halves = greatest((lanes){lit_a[0], lit_b[0], lit_a[1], lit_b[1]},
                                  (lanes){lit_a[2], lit_b[2], lit_a[3], lit_b[3]});
    const lanes lit = greatest(halves, (lanes){halves[2], halves[3], halves[2], halves[3]});
    const lane_flags parts = __builtin_convertvector(lit * SIGHT_PARTS + 0.5F, lane_flags);
    const uint64_t all = UINT32_MAX;
    return (uint32_t)(all << parts[0] & all >> parts[1]);
}

static inline uint64_t common_bits(const uint64_t *const sets[AXES + 2], uint32_t word)
{
    return sets[0][word] & sets[1][word] & sets[2][word] & sets[3][word] & sets[4][word] &
           sets[5][word] & sets[6][word] & sets[7][word] & sets[8][word] & sets[9][word];
}

// Queues the lines that a triangle might hide more of.
static uint32_t queue_overlapping(struct observer *observer, uint32_t triangle)
{
    const struct occluders *const occluders = observer->occluders;
    const uint32_t *const vertices = occluders->triangles[triangle].vertices;
    const int16_t *const a = observer->slabs[vertices[0]], *const b = observer->slabs[vertices[1]],
                         *const c = observer->slabs[vertices[2]];
    slab_list last;
    for (unsigned axis = 0; axis < AXES; axis++) {
        const int16_t most = (int16_t)(a[axis] > b[axis] ? a[axis] : b[axis]);
        last[axis] = (int16_t)(c[axis] > most ? c[axis] : most);
    }
    const uint64_t *sets[AXES + 2];
#pragma GCC unroll 8
    for (size_t axis = 0; axis < AXES; axis++)
        sets[axis] = observer->sets + ((size_t)last[axis] * AXES + axis) * occluders->set_words;
    sets[AXES] = occluders->triangles[triangle].behind;
    sets[AXES + 1] = observer->lit;

    uint32_t *next = observer->queue;
    for (uint32_t top = occluders->words; top < occluders->set_words; top++) {
        for (uint64_t words = common_bits(sets, top); words; words &= words - 1) {
            const uint32_t word =
                (top - occluders->words) * SET_BITS + (uint32_t)__builtin_ctzll(words);
            for (uint64_t bits = common_bits(sets, word); bits; bits &= bits - 1)
                *next++ = word * SET_BITS + (uint32_t)__builtin_ctzll(bits);
        }
    }
    return (uint32_t)(next - observer->queue);
}

static void shade_queue(struct observer *observer, uint32_t queued, struct shadow shadow)
{
    const struct occluders *const occluders = observer->occluders;
    for (uint32_t i = 0; i < queued; i++) {
        const uint32_t line = observer->queue[i], *const ends = occluders->lines[line].ends;
        const uint32_t sight =
            observer->sights[line] &
            ~hidden_parts(&shadow, occluders->points[ends[0]], occluders->points[ends[1]]);
        observer->sights[line] = sight;
        observer->lit[line / SET_BITS] ^= (uint64_t)(sight == 0) << line % SET_BITS;
    }
}

uint64_t observe(struct observer *observer, struct vec3 eye, uint32_t step, uint32_t *sights)
{
    const struct occluders *const occluders = observer->occluders;
    const lanes from = {(float)eye.x, (float)eye.y, (float)eye.z, 1};
    const float slack_by_height = DEPTH_SLACK * (float)(occluders->radius / vec3_length(eye));
    place_vertices(observer, eye);
    const uint32_t facing_count = list_facing(observer, from);
    fill_sets(observer, queue_exposed(observer, step));
    uint64_t tries = 0;
    for (uint32_t i = 0; i < facing_count; i++) {
        const uint32_t triangle = observer->facing[i];
        const uint32_t queued = queue_overlapping(observer, triangle);
        if (queued)
            shade_queue(
                observer, queued,
                shadow_of(occluders, &occluders->triangles[triangle], from, slack_by_height));
        tries += queued;
    }
    for (uint32_t i = 0; i < occluders->line_count; i++)
        sights[occluders->lines[i].index] = observer->sights[i];
    return tries;
}
