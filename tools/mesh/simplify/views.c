#include "mesh/simplify/views.h"

#include "base/portable_math.h"
#include "mesh/box_tree.h"
#include "mesh/faces.h"

enum { VIEW_PIXELS = VIEW_SIDE * VIEW_SIDE };
#define VIEW_MARGIN 0.08 // Round the mesh, as a share of its size in the view.
#define LINE_WIDTH 0.04  // At its wider end: a line is drawn as a thin wedge.

// A point of a Fibonacci spiral from +x to -x, with the mesh stretched to fill its picture.
static struct camera aim_camera(const struct mesh *mesh, unsigned index)
{
    const double tilt = acos_degrees(1 - (2 * index + 1.0) / VIEW_COUNT);
    const struct mat3 spin = mat3_from_pose(0, GOLDEN_ANGLE * index, 0);
    const struct mat3 turn = mat3_from_pose(tilt - 90, 0, GOLDEN_ANGLE * index);
    struct camera camera = {mat3_multiply(&turn, &spin), .first_pixel = index * VIEW_PIXELS};
    struct box box = EMPTY_BOX;
    for (uint32_t i = 0; i < mesh->position_count; i++)
        box_add(&box, mat3_apply(&camera.axes, mesh->positions[i]));
    const struct vec3 size = vec3_sub(box.high, box.low), center = box_center(&box);
    const double across = VIEW_SIDE / (size.x + 2 * VIEW_MARGIN * greater(size.x, 1));
    const double down = VIEW_SIDE / (size.y + 2 * VIEW_MARGIN * greater(size.y, 1));
    camera.axes.rows[0] = vec3_scale(camera.axes.rows[0], across);
    camera.axes.rows[1] = vec3_scale(camera.axes.rows[1], down);
    camera.offset = (struct vec3){(VIEW_SIDE - 1) / 2.0 - center.x * across,
                                  (VIEW_SIDE - 1) / 2.0 - center.y * down, 0};
    return camera;
}

static struct camera mirror_camera(struct camera camera)
{
    camera.mirrored = true;
    for (unsigned row = 0; row < 3; row++)
        camera.axes.rows[row].x *= -1;
    return camera;
}

struct views views_around(const struct mesh *mesh, bool mirrored, struct arena *arena)
{
    const unsigned count = mirrored ? VIEW_COUNT / 2 : VIEW_COUNT;
    struct views views = {arena, .pixel_count = count * VIEW_PIXELS};
    for (unsigned i = 0; i < VIEW_COUNT; i++)
        views.cameras[i] =
            i < count ? aim_camera(mesh, i) : mirror_camera(views.cameras[i - count]);
    return views;
}

// The first pixel beyond a coordinate.
static inline int pixel_after(double at)
{
    const int pixel = (int)(at + 1);
    return pixel < 0 ? 0 : pixel > VIEW_SIDE ? VIEW_SIDE : pixel;
}

static inline struct vec3 project(const struct camera *camera, struct vec3 point)
{
    return vec3_add(mat3_apply(&camera->axes, point), camera->offset);
}

static void draw_in_view(struct views *views, const struct camera *camera,
                         const struct drawn_triangle *triangle, bool from_behind)
{
    const struct vec3 p[3] = {project(camera, triangle->points[0]),
                              project(camera, triangle->points[1]),
                              project(camera, triangle->points[2])};
    // Sorted by y without branches, which could not be predicted.
    const unsigned after[3] = {p[0].y > p[1].y, p[0].y > p[2].y, p[1].y > p[2].y};
    const struct vec3 *sorted[3];
    sorted[after[0] + after[1]] = &p[0];
    sorted[!after[0] + after[2]] = &p[1];
    sorted[!after[1] + !after[2]] = &p[2];
    const struct vec3 a = *sorted[0], b = *sorted[1], c = *sorted[2]; // NOLINT: all three are set.
    const int top = pixel_after(a.y), end = pixel_after(c.y);
    const struct vec3 plane = triangle_area_vector(a, b, c);
    if (top == end || plane.z == 0)
        return;
    const double depth_by_x = -plane.x / plane.z, depth_by_y = -plane.y / plane.z;
    const double long_slope = (c.x - a.x) / (c.y - a.y);
    const double slopes[2] = {b.y > a.y ? (b.x - a.x) / (b.y - a.y) : 0,
                              c.y > b.y ? (c.x - b.x) / (c.y - b.y) : 0};
    const struct vec3 normal = vec3_scale(triangle->normal, from_behind ? -1 : 1);
    struct span span = {.depth_step = (float)depth_by_x,
                        .normal = {(float)(camera->mirrored ? -normal.x : normal.x),
                                   (float)normal.y, (float)normal.z},
                        .color = triangle->color};
    struct span *out = views->spans.items + views->spans.count;
    for (int y = top; y < end; y++) {
        const double along = a.x + (y - a.y) * long_slope, bent = b.x + (y - b.y) * slopes[y > b.y];
        const int left = pixel_after(lesser(along, bent)),
                  right = pixel_after(greater(along, bent));
        span.first = camera->first_pixel + (uint32_t)(y * VIEW_SIDE + left);
        span.end = span.first + (uint32_t)(right - left);
        span.depth = (float)(a.z + (y - a.y) * depth_by_y + (left - a.x) * depth_by_x);
        *out = span;
        out += left < right;
    }
    views->spans.count = (size_t)(out - views->spans.items);
}

static struct drawn_triangle line_as_wedge(struct drawn_triangle line, const struct camera *camera)
{
    const struct vec3 end = line.points[1], along = vec3_sub(end, line.points[0]);
    const struct vec3 across = vec3_normalize(vec3_cross(along, camera->axes.rows[2]));
    line.points[1] = vec3_add(end, vec3_scale(across, LINE_WIDTH / 2));
    line.points[2] = vec3_sub(end, vec3_scale(across, LINE_WIDTH / 2));
    line.normal = vec3_normalize(vec3_cross(along, across));
    return line;
}

void views_draw(struct views *views, const struct drawn_triangle *triangle, unsigned group,
                enum cameras cameras)
{
    while (views->spans.capacity < views->spans.count + (size_t)VIEW_COUNT * VIEW_SIDE)
        views->spans.items = arena_double(views->arena, views->spans.items, &views->spans.capacity,
                                          sizeof(struct span));
    // Two neighbours on the spiral, and the two that may be their mirror images.
    static const unsigned members[] = {0, 1, VIEW_COUNT / 2, VIEW_COUNT / 2 + 1};
    for (unsigned i = 0; i < COUNT_OF(members); i++) {
        const struct camera *const camera = &views->cameras[2 * group + members[i]];
        if (!(cameras & (camera->mirrored ? MIRRORED_CAMERAS : PLAIN_CAMERAS)))
            continue;
        struct drawn_triangle wedge;
        if (triangle->is_line)
            wedge = line_as_wedge(*triangle, camera);
        const struct drawn_triangle *const shown = triangle->is_line ? &wedge : triangle;
        const bool from_behind = vec3_dot(shown->normal, camera->axes.rows[2]) >= 0;
        if (!from_behind || shown->two_sided || shown->is_line)
            draw_in_view(views, camera, shown, from_behind);
    }
}

size_t mesh_as_drawn(const struct mesh *mesh, struct arena *arena, struct drawn_triangle **drawn)
{
    struct mesh_triangle *triangles;
    const size_t count = mesh_triangulate(mesh, arena, &triangles);
    struct drawn_triangle *out = *drawn =
        ARENA_NEW(arena, struct drawn_triangle, count + mesh->line_count);
    for (size_t t = 0; t < count; t++, out++) {
        const struct mesh_face *const face = &mesh->faces[triangles[t].face];
        for (unsigned i = 0; i < 3; i++)
            out->points[i] = mesh->positions[mesh->corners[triangles[t].corners[i]]];
        out->normal =
            vec3_normalize(triangle_area_vector(out->points[0], out->points[1], out->points[2]));
        out->color = mesh->materials[face->material].color;
        out->two_sided = face->two_sided;
    }
    for (uint32_t i = 0; i < mesh->line_count; i++) {
        const struct mesh_line *const line = &mesh->lines[i];
        out[i] = (struct drawn_triangle){
            {mesh->positions[line->ends[0]], mesh->positions[line->ends[1]]},
            .color = mesh->materials[line->material].color,
            .is_line = true};
    }
    return count + mesh->line_count;
}
