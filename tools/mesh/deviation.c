// The Hausdorff distance between what can be seen of two surfaces, from samples.
#include "mesh/faces.h"
#include "mesh/surface.h"

constexpr int MOST_TRIANGLES_SAMPLED = 1000;
constexpr int SAMPLES_BY_AREA = 1000;
constexpr int RAYS_PER_SAMPLE = 8;
#define NEAR_CORNER 0.99

struct nearest {
    const struct surface *surface;
    struct vec3 point;
    double distance, near_enough;
};

double distance_to_triangle(struct vec3 point, const struct surface_triangle *triangle)
{
    double outside = INFINITY;
    for (unsigned i = 0; i < 3; i++) {
        const struct vec3 a = triangle->points[i], b = triangle->points[(i + 1) % 3];
        if (vec3_dot(triangle_area_vector(a, b, point), triangle->normal) <= 0)
            outside = lesser(outside, distance_to_segment(point, a, b));
    }
    return outside < INFINITY ? outside
                              : distance_to_plane(point, triangle->points[0], triangle->normal);
}

static bool may_be_nearer(void *context, const struct box *box)
{
    const struct nearest *const nearest = context;
    return box_distance_squared(box, nearest->point) < nearest->distance * nearest->distance;
}

static bool measure(void *context, uint32_t index)
{
    struct nearest *const nearest = context;
    nearest->distance =
        lesser(nearest->distance,
               distance_to_triangle(nearest->point, &nearest->surface->triangles[index]));
    return nearest->distance <= nearest->near_enough;
}

// The point's distance from the surface, or `least` if that is more.
static double distance_beyond(const struct surface *surface, struct vec3 point, double least)
{
    struct nearest nearest = {surface, point, least * (1 + 1e-9), least};
    if (box_tree_search(&surface->tree, may_be_nearer, measure, &nearest))
        return least;
    nearest.distance = INFINITY;
    box_tree_search(&surface->tree, may_be_nearer, measure, &nearest);
    return greater(nearest.distance, least);
}

static double try_sample(const struct surface *from, const struct surface_triangle *triangle,
                         struct vec3 point, const struct surface *to, double worst,
                         struct random *random)
{
    const double distance = distance_beyond(to, point, worst);
    const bool hidden = distance > worst && triangle->area > 0 &&
                        !surface_shows(from, point, triangle->normal, RAYS_PER_SAMPLE, random);
    return hidden ? worst : distance;
}

static double furthest_sample(const struct surface *from, const struct surface *to, double worst)
{
    struct random random = {0};
    const uint32_t count = from->count + from->line_count;
    const uint32_t stride = 1 + count / MOST_TRIANGLES_SAMPLED;
    double area = 0;
    for (uint32_t t = 0, taken = 0; t < count; t++) {
        const struct surface_triangle *const triangle = &from->triangles[t];
        const struct vec3 inside = surface_random_point(triangle, &random);
        for (unsigned i = 0; i < 3 && t % stride == 0; i++)
            worst = try_sample(from, triangle, vec3_mix(inside, triangle->points[i], NEAR_CORNER),
                               to, worst, &random);
        for (area += triangle->area; taken * from->area < SAMPLES_BY_AREA * area; taken++)
            worst = try_sample(from, triangle, surface_random_point(triangle, &random), to, worst,
                               &random);
    }
    return worst;
}

double surface_deviation(const struct surface *a, const struct surface *b)
{
    return furthest_sample(b, a, furthest_sample(a, b, 0));
}
