#include "raster/zbuffer.h"

#include "mesh/faces.h"
#include "raster/fill.h"

// A cache line. Triangles are filled down columns, which a power of two would crowd into a few of
// the cache's sets.
#define ROW_PADDING 16

struct zbuffer zbuffer_new(int side, struct arena *arena)
{
    const int stride = side + ROW_PADDING;
    const size_t area = (size_t)side * (size_t)stride;
    return (struct zbuffer){side, stride, ARENA_NEW(arena, int32_t, area),
                            ARENA_NEW(arena, float, area)};
}

// Edges would overflow much beyond the buffer.
static int32_t in_subsamples(double samples, int side)
{
    return (int32_t)(fmin(fmax(samples, 0), side) * SUBSAMPLES);
}

void zbuffer_triangle(const struct zbuffer *zbuffer, const struct vec3 corners[3], uint32_t number)
{
    struct raster_point points[3];
    for (int i = 0; i < 3; i++)
        points[i] = point_at(in_subsamples(corners[i].x, zbuffer->side),
                             in_subsamples(corners[i].y, zbuffer->side), zbuffer->side);
    const int32_t area = edge_value(&points[0], &points[1], points[2].x, points[2].y);
    const struct vec3 plane = triangle_area_vector(corners[0], corners[1], corners[2]);
    if (area == 0 || plane.z == 0)
        return;
    const double across = -plane.x / plane.z, down = -plane.y / plane.z;
    const double start = corners[0].z + across * (0.5 - corners[0].x) + down * (0.5 - corners[0].y);
    struct setup setup;
    set_up(&setup, &points[0], &points[area > 0 ? 1 : 2], &points[area > 0 ? 2 : 1],
           (struct slope){(float)start, (float)across, (float)down});
    fill(zbuffer, &setup, number);
}
