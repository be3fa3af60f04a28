// Projects and culls a scene, and draws its triangles and lines.
#include "raster/raster.h"

#include <string.h>

#include "raster/fill.h"

#define BATCH 64

// Depths are in radii, plus a constant that puts them all above the cleared buffer's zero.
#define DEPTH_BASE 2.0F
// Where surfaces lie flush, the later material wins, a front beats a back, and lines beat both.
#define MATERIAL_BIAS 2e-6F
#define MATERIAL_BIAS_STEPS 64U
#define BACK_BIAS (-2e-4F)
#define LINE_BIAS 0.03F
#define EDGE_ON 1e-4F

static inline float dot(struct float3 a, struct float3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

size_t raster_most_patches(const struct raster_scene *scene)
{
    return LANES + 2 * scene->triangle_count + scene->mesh->line_count;
}

struct raster raster_new(const struct raster_scene *scene, int side, struct arena *arena)
{
    return (struct raster){
        .scene = scene,
        .zbuffer = zbuffer_new(side, arena),
        .patches = ARENA_NEW(arena, struct raster_patch, raster_most_patches(scene)),
        .points = ARENA_NEW(arena, struct raster_point, scene->point_count),
    };
}

// Lists the triangles that show a side. Like the next pass it has no branch to mispredict, which
// for small triangles would cost more than drawing them.
static uint32_t list_facing(const struct raster_scene *scene, struct float3 eye,
                            struct raster_patch *patches)
{
    uint32_t count = 0;
    const struct normal_batch *batch = scene->normals;
    for (uint32_t i = 0, end = (uint32_t)scene->triangle_count; i < end; i += LANES, batch++) {
        const float_lanes facing = eye.x * batch->x + eye.y * batch->y + eye.z * batch->z;
        const int_lanes shows = (facing > EDGE_ON) | (batch->two_sided & (facing < -EDGE_ON));
#pragma GCC unroll 4
        for (uint32_t lane = 0; lane < LANES; lane++) {
            patches[count].triangle = i + lane;
            count -= (uint32_t)shows[lane];
        }
    }
    return count;
}

// Keeps those whose boxes hold a sample.
static uint32_t list_sampled(const struct raster *raster, struct raster_patch *patches,
                             uint32_t facing_count)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < facing_count; i++) {
        const uint32_t *points = raster->scene->triangles[patches[i].triangle].points;
        const struct region region = region_of(
            &raster->points[points[0]], &raster->points[points[1]], &raster->points[points[2]]);
        patches[count].triangle = patches[i].triangle;
        count += (uint32_t)((region.left < region.right) & (region.top < region.bottom));
    }
    return count;
}

// The true plane, rather than one through the rounded corners, keeps decals on top.
ALWAYS_INLINE void set_up_patch(const struct raster *raster, const struct float3 rows[3],
                                struct raster_patch *patch, struct setup *setup)
{
    const float pitch = 2 / (float)raster->zbuffer.side, corner = 1 - pitch / 2;
    const struct raster_triangle *triangle = &raster->scene->triangles[patch->triangle];
    const float x = dot(rows[0], triangle->normal), y = dot(rows[1], triangle->normal);
    const float facing = dot(rows[2], triangle->normal), inverse = 1 / facing;
    const bool is_back = facing < 0;
    const float bias = BACK_BIAS * (float)is_back +
                       MATERIAL_BIAS * (float)(triangle->material % MATERIAL_BIAS_STEPS);
    set_up(setup, &raster->points[triangle->points[0]],
           &raster->points[triangle->points[1 + is_back]],
           &raster->points[triangle->points[2 - is_back]],
           (struct slope){DEPTH_BASE + bias + (triangle->offset + (x - y) * corner) * inverse,
                          -x * pitch * inverse, y * pitch * inverse});
    *patch = (struct raster_patch){patch->triangle, triangle->material, y * copysignf(1, facing),
                                   fabsf(facing)};
}

// In batches, so that set-ups overlap in the processor and do not wait on mispredicted fills.
static void draw_triangles(struct raster *raster, const struct float3 rows[3])
{
    struct raster_patch *const patches = raster->patches + 1;
    const uint32_t count =
        list_sampled(raster, patches, list_facing(raster->scene, rows[2], patches));
    for (uint32_t first = 0; first < count; first += BATCH) {
        struct setup setups[BATCH];
        const uint32_t size = count - first < BATCH ? count - first : BATCH;
        for (uint32_t i = 0; i < size; i++)
            set_up_patch(raster, rows, &patches[first + i], &setups[i]);
        for (uint32_t i = 0; i < size; i++)
            fill(&raster->zbuffer, &setups[i], 1 + first + i);
    }
    raster->patch_count += count;
}

// A rectangle, which runs half its width past each end so that lines join.
static void draw_line(struct raster *raster, uint32_t from, uint32_t to, float width)
{
    const struct raster_point *a = &raster->points[from], *b = &raster->points[to];
    const float dx = (float)(b->x - a->x), dy = (float)(b->y - a->y);
    const float length = sqrtf(dx * dx + dy * dy), half = width * SUBSAMPLES / 2;
    const bool is_dot = length < SUBSAMPLES;
    const int32_t x = (int32_t)(is_dot ? half : dx * half / length);
    const int32_t y = (int32_t)(is_dot ? 0 : dy * half / length);
    const int side = raster->zbuffer.side;
    const struct raster_point box[4] = {
        point_at(a->x - x + y, a->y - y - x, side), point_at(a->x - x - y, a->y - y + x, side),
        point_at(b->x + x - y, b->y + y + x, side), point_at(b->x + x + y, b->y + y - x, side)};
    const float rate = is_dot ? 0 : (b->depth - a->depth) / (length * length);
    const float to_first =
        dx * (SUBSAMPLES / 2.0F - (float)a->x) + dy * (SUBSAMPLES / 2.0F - (float)a->y);
    const struct slope slope = {DEPTH_BASE + LINE_BIAS + a->depth + rate * to_first,
                                rate * dx * SUBSAMPLES, rate * dy * SUBSAMPLES};
    for (int i = 1; i <= 2; i++) {
        struct setup setup;
        set_up(&setup, &box[0], &box[i], &box[i + 1], slope);
        fill(&raster->zbuffer, &setup, raster->patch_count);
    }
}

static void clear(struct raster *raster)
{
    const size_t bytes = (size_t)(raster->right - raster->left) * sizeof(int32_t);
    for (int y = raster->top; y < raster->bottom; y++) {
        memset(zbuffer_row(&raster->zbuffer, y) + raster->left, 0, bytes);
        memset(&raster->zbuffer.depths[y * raster->zbuffer.stride + raster->left], 0, bytes);
    }
    raster->patch_count = 1;
}

// Rounds about the centre, so that a mirror image rounds alike.
static void project(struct raster *raster, const struct float3 rows[3], float line_width)
{
    const int32_t center = raster->zbuffer.side * SUBSAMPLES / 2;
    // The lanes hold x, y, -x and -y, as a point's bounds do.
    const float_lanes scale = (float_lanes){1, -1, -1, 1} * (float)center;
    const float_lanes by_x = (float_lanes){rows[0].x, rows[1].x, rows[0].x, rows[1].x} * scale;
    const float_lanes by_y = (float_lanes){rows[0].y, rows[1].y, rows[0].y, rows[1].y} * scale;
    const float_lanes by_z = (float_lanes){rows[0].z, rows[1].z, rows[0].z, rows[1].z} * scale;
    const int_lanes origin = {center, center, -center, -center};
    const struct float3 eye = rows[2], *points = raster->scene->points;
    int_lanes extremes = (int_lanes){0} + INT32_MAX;
    for (uint32_t i = 0, count = raster->scene->point_count; i < count; i++) {
        const int_lanes at =
            origin + __builtin_convertvector(
                         by_x * points[i].x + by_y * points[i].y + by_z * points[i].z, int_lanes);
        const short_lanes bounds =
            __builtin_convertvector((at + (SUBSAMPLES / 2 - 1)) >> SUBSAMPLE_BITS, short_lanes);
        struct raster_point *point = &raster->points[i];
        point->x = at[0];
        point->y = at[1];
        point->depth = dot(eye, points[i]);
        memcpy(point->bounds, &bounds, sizeof bounds);
        extremes = choose_ints(at < extremes, at, extremes);
    }
    const int32_t left = extremes[0], top = extremes[1], right = -extremes[2],
                  bottom = -extremes[3];
    const int32_t margin = (int32_t)(line_width * SUBSAMPLES);
    const struct raster_point low = point_at(left - margin, top - margin, raster->zbuffer.side);
    const struct raster_point high =
        point_at(right + margin, bottom + margin, raster->zbuffer.side);
    const struct region region = region_of(&low, &high, &high);
    raster->left = region.left;
    raster->top = region.top;
    raster->right = region.right;
    raster->bottom = region.bottom;
}

static void add_line_patch(struct raster *raster, uint32_t material)
{
    raster->patches[raster->patch_count++] = (struct raster_patch){RASTER_LINE, material, 0, 1};
}

void raster_draw(struct raster *raster, const struct mat3 *pose, float line_width)
{
    const struct mesh *mesh = raster->scene->mesh;
    const uint32_t *point_of = raster->scene->point_of;
    const struct float3 rows[3] = {float3_of(pose->rows[0]), float3_of(pose->rows[1]),
                                   float3_of(pose->rows[2])};
    clear(raster);
    project(raster, rows, line_width);
    draw_triangles(raster, rows);
    for (uint32_t i = 0; i < mesh->line_count; i++) {
        draw_line(raster, point_of[mesh->lines[i].ends[0]], point_of[mesh->lines[i].ends[1]],
                  line_width);
        add_line_patch(raster, mesh->lines[i].material);
    }
}

void raster_add_edges(struct raster *raster, float line_width)
{
    for (size_t i = 0; i < raster->scene->triangle_count; i++) {
        const struct raster_triangle *triangle = &raster->scene->triangles[i];
        for (int j = 0; j < 3; j++)
            draw_line(raster, triangle->points[j], triangle->points[(j + 1) % 3], line_width);
        add_line_patch(raster, triangle->material);
    }
}

uint32_t raster_color_at(const struct raster *raster, int x, int y)
{
    const struct raster_scene *scene = raster->scene;
    const struct raster_patch *patch = &raster->patches[zbuffer_row(&raster->zbuffer, y)[x]];
    if (patch->triangle == RASTER_LINE || !scene->mesh->paint)
        return scene->mesh->materials[patch->material].color;
    const uint32_t *points = scene->triangles[patch->triangle].points;
    double weights[3], total = 0;
    for (int i = 0; i < 3; i++) {
        weights[i] =
            edge_value(&raster->points[points[(i + 1) % 3]], &raster->points[points[(i + 2) % 3]],
                       x * SUBSAMPLES + SUBSAMPLES / 2, y * SUBSAMPLES + SUBSAMPLES / 2);
        total += weights[i];
    }
    if (total == 0)
        return scene->mesh->materials[patch->material].color;
    const double inverse = 1 / total;
    for (int i = 0; i < 3; i++)
        weights[i] *= inverse;
    const struct mesh_triangle *source = &scene->sources[patch->triangle];
    return mesh_color_at(scene->mesh, &scene->mesh->faces[source->face], source->corners, weights);
}
