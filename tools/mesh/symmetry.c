// Points spread over the surface are mirrored or rolled, and each must land near a point of the
// same colour. Some lie by corners, so that a thin aerial or a tiny lamp is not missed.
#include "mesh/symmetry.h"

#include "base/color.h"
#include "base/portable_math.h"
#include "mesh/faces.h"
#include "mesh/surface.h"

// As shares of the radius: a quarter of a pixel at 32 px, and enough for a 16-sided body.
#define MIRROR_TOLERANCE 0.015
#define AXIS_TOLERANCE 0.025
#define COLOR_TOLERANCE 20 // Of 255, in any channel.
#define NEAR_CORNER 0.9
#define OPPOSITE (-0.5) // The cosine between normals.

enum { SAMPLES_BY_AREA = 600, MOST_TRIANGLES_SAMPLED = 1000, SAMPLES_IN_PAINT = 6000 };
enum { OUTLINE_DIRECTIONS = 16 };
// Triangles tried for one point; where more than that crowd together, it counts as unmatched.
enum { RAYS_PER_SAMPLE = 12, MOST_TRIES = 20000 };

struct trial {
    const struct mesh *mesh;
    struct surface surface;
    struct mesh_triangle *sources; // Only with paint.
    struct vec3 center;
    struct random random;
    bool rolls;
    double tolerance, angle;

    struct vec3 point, normal; // What is being looked for.
    uint32_t color;
    uint32_t found; // The last match, which is often the next.
    uint32_t tries_left;
};

// At the point of the triangle that is more or less nearest.
static uint32_t color_near(const struct trial *trial, uint32_t index, struct vec3 point)
{
    const struct mesh *mesh = trial->mesh;
    if (index >= trial->surface.count)
        return mesh->materials[mesh->lines[index - trial->surface.count].material].color;
    const struct surface_triangle *triangle = &trial->surface.triangles[index];
    const struct mesh_face *face = &mesh->faces[triangle->face];
    if (!mesh->paint || triangle->area == 0)
        return mesh_face_color(mesh, face);
    double weights[3], total = 0;
    for (int i = 0; i < 3; i++) {
        const struct vec3 area = triangle_area_vector(triangle->points[(i + 1) % 3],
                                                      triangle->points[(i + 2) % 3], point);
        total += weights[i] = greater(vec3_dot(area, triangle->normal), 0);
    }
    for (int i = 0; i < 3; i++)
        weights[i] = total > 0 ? weights[i] / total : 1.0 / 3;
    return mesh_color_at(mesh, face, trial->sources[index].corners, weights);
}

// Zero for what shows on both sides.
static struct vec3 facing_of(const struct trial *trial, uint32_t index)
{
    const struct surface_triangle *triangle = &trial->surface.triangles[index];
    return index < trial->surface.count && trial->mesh->faces[triangle->face].two_sided
               ? (struct vec3){0}
               : triangle->normal;
}

// The underside of a thin wing is near its top, but no twin of it.
static bool matches(const struct trial *trial, uint32_t index)
{
    const struct surface_triangle *triangle = &trial->surface.triangles[index];
    return distance_to_plane(trial->point, triangle->points[0], triangle->normal) <=
               trial->tolerance &&
           vec3_dot(facing_of(trial, index), trial->normal) > OPPOSITE &&
           distance_to_triangle(trial->point, triangle) <= trial->tolerance &&
           color_difference(color_near(trial, index, trial->point), trial->color) <=
               COLOR_TOLERANCE;
}

static bool try_triangle(void *context, uint32_t index)
{
    struct trial *trial = context;
    trial->found = index;
    return --trial->tries_left == 0 || matches(trial, index);
}

static bool is_within_reach(void *context, const struct box *box)
{
    const struct trial *trial = context;
    return box_distance_squared(box, trial->point) <= trial->tolerance * trial->tolerance;
}

// Mirrors or rolls a point and its normal, to be looked for.
static void move(struct trial *trial, struct vec3 point, struct vec3 normal)
{
    struct mat3 motion = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (trial->rolls)
        motion = mat3_from_pose(0, 0, trial->angle += GOLDEN_ANGLE);
    trial->point = vec3_add(trial->center, mat3_apply(&motion, vec3_sub(point, trial->center)));
    trial->normal = mat3_apply(&motion, normal);
}

static bool is_visible(struct trial *trial, uint32_t index, struct vec3 point)
{
    if (index >= trial->surface.count)
        return true;
    const struct surface_triangle *triangle = &trial->surface.triangles[index];
    return surface_shows(&trial->surface, point, triangle->normal, RAYS_PER_SAMPLE,
                         &trial->random) ||
           (trial->mesh->faces[triangle->face].two_sided &&
            surface_shows(&trial->surface, point, vec3_scale(triangle->normal, -1), RAYS_PER_SAMPLE,
                          &trial->random));
}

static bool has_twin(struct trial *trial, uint32_t index, struct vec3 point)
{
    trial->color = color_near(trial, index, point);
    move(trial, point, facing_of(trial, index));
    trial->tries_left = MOST_TRIES;
    return matches(trial, trial->found) ||
           (box_tree_search(&trial->surface.tree, is_within_reach, try_triangle, trial) &&
            trial->tries_left > 0) ||
           !is_visible(trial, index, point);
}

// In a large mesh, a triangle whose colour differs from the one before stands for a small mark.
static bool starts_a_color(const struct trial *trial, uint32_t index)
{
    const struct surface_triangle *triangles = trial->surface.triangles;
    return index > 0 && index < trial->surface.count &&
           trial->mesh->faces[triangles[index].face].material !=
               trial->mesh->faces[triangles[index - 1].face].material;
}

static double reach_towards(const struct trial *trial, struct vec3 direction)
{
    double reach = -INFINITY;
    for (uint32_t i = 0; i < trial->mesh->position_count; i++)
        reach = greater(reach, vec3_dot(trial->mesh->positions[i], direction));
    return reach - vec3_dot(trial->center, direction);
}

// Where most of the surface is hidden, the samples can miss the little that is not.
static bool outline_holds(struct trial *trial)
{
    struct random random = {0};
    for (unsigned i = 0; i < OUTLINE_DIRECTIONS; i++) {
        const struct vec3 direction = random_direction(&random);
        move(trial, trial->center, direction);
        if (fabs(reach_towards(trial, direction) - reach_towards(trial, trial->normal)) >
            2 * trial->tolerance)
            return false;
    }
    return true;
}

static bool holds(struct trial *trial)
{
    const struct surface *surface = &trial->surface;
    const uint32_t count = surface->count + surface->line_count;
    const uint32_t stride = 1 + count / MOST_TRIANGLES_SAMPLED;
    const double by_area = trial->mesh->paint ? SAMPLES_IN_PAINT : SAMPLES_BY_AREA;
    uint32_t taken = 0, colors = 0;
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct surface_triangle *triangle = &surface->triangles[i];
        if (i % stride == 0 || (starts_a_color(trial, i) && colors++ < MOST_TRIANGLES_SAMPLED)) {
            const struct vec3 inside = surface_random_point(triangle, &trial->random);
            for (uint32_t j = 0; j < (3 * count <= MOST_TRIANGLES_SAMPLED ? 3 : 1); j++)
                if (!has_twin(
                        trial, i,
                        vec3_mix(inside, triangle->points[(i / stride + j) % 3], NEAR_CORNER)))
                    return false;
            if (i >= surface->count && !has_twin(trial, i, inside))
                return false;
        }
        for (area += triangle->area; taken * surface->area < by_area * area; taken++)
            if (!has_twin(trial, i, surface_random_point(triangle, &trial->random)))
                return false;
    }
    return outline_holds(trial);
}

struct symmetry mesh_symmetry(const struct mesh *mesh, struct sphere sphere)
{
    struct arena arena = {0};
    struct trial trial = {mesh, surface_build(mesh, &arena), .center = sphere.center, .rolls = true,
                          .tolerance = AXIS_TOLERANCE * sphere.radius};
    if (mesh->paint)
        mesh_triangulate(mesh, &arena, &trial.sources);
    struct symmetry symmetry = {.axis = holds(&trial)};
    trial.rolls = false;
    trial.tolerance = (symmetry.axis ? AXIS_TOLERANCE : MIRROR_TOLERANCE) * sphere.radius;
    symmetry.mirror = holds(&trial);
    symmetry.axis &= symmetry.mirror;
    arena_free(&arena);
    return symmetry;
}
