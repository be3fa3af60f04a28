// Pictures of a model: as the runtime selects its lines, and as a flat-shading renderer would
// draw its plain tables.
#include "dump/model_dump.h"

#include "base/color.h"
#include "base/portable_math.h"
#include "raster/zbuffer.h"

enum { LARGE_SIZE = 80, LARGE_ZOOM = 3, PANEL = (LARGE_SIZE + 4) * LARGE_ZOOM };
enum { SMALL_PANEL = 52, SMALL_ZOOM = 3, GAP = 8, LABEL_ZOOM = 2, HEADING = 22 };

static const struct side {
    const char *name;
    double yaw, pitch;
} sides[] = {
    {"FRONT QUARTER", -38, 24}, {"REAR QUARTER", 142, 18}, {"SIDE", -90, 4}, {"TOP", 0, 88}};

static const int small_sizes[] = {48, 32, 24, 16, 12, 8};
static const int still_sizes[STILL_DEPTHS] = {96, 64, 40, 24, 12, 6};

static struct vec3 on_image(const struct image *image, const struct view *view, struct vec3 point,
                            double zoom)
{
    const struct vec3 seen = view_project(view, point);
    return (struct vec3){image->width / 2.0 + seen.x * zoom, image->height / 2.0 + seen.y * zoom,
                         seen.z};
}

static void draw_segments(struct image *image, const struct view *view,
                          const struct segments *segments, double zoom)
{
    const wb_model *const model = view->model;
    if (view->level.lines == 0)
        image_plot(image, image->width / 2, image->height / 2,
                   color_from_bgr555(model->line_palette[model->lines[0].color]));
    for (size_t i = 0; i < segments->spans.count; i++) {
        const wb_span *const span = &segments->spans.items[i];
        const struct vec3 from =
            on_image(image, view, point_on_line(model, span->line, span->start), zoom);
        const struct vec3 to =
            on_image(image, view, point_on_line(model, span->line, span->end), zoom);
        image_line(image, (int)from.x, (int)from.y, (int)to.x, (int)to.y,
                   color_from_bgr555(model->line_palette[model->lines[span->line].color]));
    }
}

static struct image draw_lines(const struct view *view, int side, double zoom,
                               struct segments *segments)
{
    struct image image = image_new(segments->arena, side, side, PREVIEW_PANEL);
    view_select(view, segments);
    draw_segments(&image, view, segments, zoom);
    return image;
}

static uint32_t shade(uint32_t color, struct vec3 normal)
{
    const struct vec3 light = vec3_normalize((struct vec3){-0.4, 0.6, 0.7});
    const double brightness = 0.35 + 0.65 * greater(0, vec3_dot(vec3_normalize(normal), light));
    return color_scale(color, brightness);
}

// Faces that are turned away are left out, so that one that is wound wrongly shows as a hole.
static struct image draw_faces(const struct view *view, struct arena *arena)
{
    const wb_model *const model = view->model;
    struct image image = image_new(arena, PANEL, PANEL, PREVIEW_GRID);
    const struct zbuffer zbuffer = zbuffer_new(PANEL, arena);
    for (uint32_t i = 0; i < model->count.tris + model->count.quads; i++) {
        const struct model_face face = model_face_at(model, i);
        const bool faces_eye = vec3_dot(face.normal, view_eye(view)) > face.offset;
        if (!faces_eye && !face.two_sided)
            continue;
        const uint32_t color =
            shade(model_color(model, face.color),
                  mat3_apply(&view->pose, vec3_scale(face.normal, faces_eye ? 1 : -1)));
        struct vec3 fan[3];
        for (unsigned corner = 0; corner < face.corner_count; corner++) {
            fan[corner < 2 ? corner : 2] =
                on_image(&image, view, vertex_point(model, face.vertices[corner]), LARGE_ZOOM);
            if (corner >= 2) {
                zbuffer_triangle(&zbuffer, fan, 1 + color);
                fan[1] = fan[2];
            }
        }
    }
    for (int y = 0; y < PANEL; y++)
        for (int x = 0; x < PANEL; x++)
            if (zbuffer_row(&zbuffer, y)[x])
                image_plot(&image, x, y, (uint32_t)zbuffer_row(&zbuffer, y)[x] - 1);
    return image;
}

static void add_panel(struct image *sheet, int x, int y, const char *label,
                      const struct image *picture, int zoom)
{
    image_label(sheet, x, y + GAP, LABEL_ZOOM, PREVIEW_LABEL, label);
    image_paste(sheet, x, y + HEADING, picture, zoom);
}

static struct mat3 pose_of_side(size_t side, const struct dump_request *request)
{
    if (side > 0 || !request->eye)
        return mat3_from_pose(sides[side].yaw, sides[side].pitch, 0);
    const struct vec3 eye = *request->eye;
    return mat3_from_pose(-atan2_degrees(eye.x, eye.z),
                          atan2_degrees(eye.y, sqrt(eye.x * eye.x + eye.z * eye.z)), 0);
}

bool model_preview(const struct asset *asset, const struct dump_request *request,
                   struct image *image, struct job *job)
{
    struct arena *const arena = &job->arena;
    const wb_model model = model_open(asset);
    struct segments segments = {arena};
    const int row = HEADING + PANEL, width = GAP + (int)COUNT_OF(sides) * (PANEL + GAP);
    *image = image_new(arena, width, 2 * row + HEADING + SMALL_PANEL * SMALL_ZOOM + GAP,
                       PREVIEW_BACKGROUND);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const struct mat3 pose = pose_of_side(i, request);
        const struct view view = view_of(&model, &pose, LARGE_SIZE, true);
        const struct image lines = draw_lines(&view, PANEL, LARGE_ZOOM, &segments);
        const struct image faces = draw_faces(&view, arena);
        const int x = GAP + (int)i * (PANEL + GAP);
        add_panel(image, x, 0, i == 0 && request->eye ? "TOWARDS THE EYE" : sides[i].name, &lines,
                  1);
        add_panel(image, x, row, "FLAT SHADED", &faces, 1);
    }
    const struct mat3 pose = pose_of_side(0, request);
    for (size_t i = 0; i < COUNT_OF(small_sizes); i++) {
        const struct view view = view_of(&model, &pose, small_sizes[i], false);
        const struct image lines = draw_lines(&view, SMALL_PANEL, 1, &segments);
        add_panel(image, GAP + (int)i * (width - GAP) / (int)COUNT_OF(small_sizes), 2 * row,
                  arena_printf(arena, "%d PX: %zu LINES", small_sizes[i], segments.spans.count),
                  &lines, SMALL_ZOOM);
    }
    return true;
}

struct still model_draw_still(const struct asset *asset, const struct mat3 *pose, unsigned depth,
                              struct arena *arena)
{
    const wb_model model = model_open(asset);
    const int size = still_sizes[depth];
    const struct view view = view_of(&model, pose, size, false);
    struct segments segments = {arena};
    const struct image image = draw_lines(&view, size + size / 16 * 2 + 2, 1, &segments);
    const char *const drawn = arena_printf(arena, "%d px: %zu lines", size, segments.spans.count);
    if (asset->target != TARGET_GBA)
        return (struct still){image, drawn};
    return (struct still){image, arena_printf(arena, "%s, about %.0f cycles", drawn,
                                              round(view_cycles(&view, &segments) / 100) * 100)};
}
