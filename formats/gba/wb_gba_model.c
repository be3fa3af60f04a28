// Drawing a model: placing it before the camera, and choosing its detail and its way to the page.
#include "wb_gba_drawing.h"

#define TILT_BITS 12
#define HALVES(high, low) (((uint32_t)(high) << 16) + (uint32_t)(low))

// A model's bounding sphere, as the camera sees it. All have WB_SLOPE_BITS.
struct sighting {
    int32_t slope_x, slope_y, nearness;
    int32_t pixels; // The radius on the page.
};

static WB_FAST void turn_to_camera(wb_matrix *result, const wb_matrix *camera,
                                   const wb_matrix *pose)
{
    const wb_vector *const rows = pose->rows;
    const uint8_t *column = (const uint8_t *)camera;
    for (wb_vector *row = result->rows; row < result->rows + 3; row++, column += sizeof(int32_t)) {
        const int32_t x = *(const int32_t *)column, y = *(const int32_t *)(column + sizeof *row),
                      z = *(const int32_t *)(column + 2 * sizeof *row);
        *row = (wb_vector){(x * rows[0].x + y * rows[1].x + z * rows[2].x) >> WB_ROTATION_BITS,
                           (x * rows[0].y + y * rows[1].y + z * rows[2].y) >> WB_ROTATION_BITS,
                           (x * rows[0].z + y * rows[1].z + z * rows[2].z) >> WB_ROTATION_BITS};
    }
}

// `turned` is storage for the rotation, if it needs any.
WB_INLINE void place_model(wb_drawing *drawing, const wb_pose *pose, wb_matrix *turned)
{
    const wb_camera *const camera = drawing->camera;
    if (wb_is_turned(camera)) {
        wb_to_camera(&drawing->center, camera, &pose->position);
        turn_to_camera(turned, &camera->rotation, &pose->rotation);
        drawing->rotation = turned;
    } else {
        drawing->center = (wb_vector){pose->position.x - camera->position.x,
                                      pose->position.y - camera->position.y,
                                      pose->position.z - camera->position.z};
        drawing->rotation = &pose->rotation;
    }
}

// Whether a sphere is wholly beyond an edge of the page that is `margin` pixels from the axis.
WB_INLINE bool is_beyond(int32_t aside, int32_t margin, int32_t depth, int32_t radius,
                         int32_t focal)
{
    return (int64_t)(aside - radius) * focal >
           (int64_t)(wb_magnitude(margin) + 1) * (depth + radius);
}

static WB_FAST bool is_out_of_view(const wb_drawing *drawing, int32_t radius)
{
    const wb_camera *const camera = drawing->camera;
    const int32_t x = drawing->center.x, y = drawing->center.y, depth = -drawing->center.z;
    return depth + radius < camera->near ||
           is_beyond(wb_magnitude(x), camera->center_x - (x < 0 ? 0 : WB_PAGE_WIDTH), depth, radius,
                     camera->focal) ||
           is_beyond(wb_magnitude(y), camera->center_y - (y > 0 ? 0 : WB_PAGE_HEIGHT), depth,
                     radius, camera->focal);
}

// Does nothing unless it is wholly past the near plane, and within 56 degrees of the axis each way.
WB_INLINE void sight(struct sighting *sighting, const wb_drawing *drawing, int32_t radius)
{
    const int32_t depth = -drawing->center.z, reach = depth + (depth >> 1);
    if (depth - radius < drawing->camera->near || wb_magnitude(drawing->center.x) > reach ||
        wb_magnitude(drawing->center.y) > reach)
        return;
    const wb_divisor divisor = wb_divisor_of(depth);
    sighting->slope_x = wb_slope(drawing->center.x, divisor);
    sighting->slope_y = wb_slope(drawing->center.y, divisor);
    sighting->nearness = wb_slope(radius, divisor);
    sighting->pixels = sighting->nearness * drawing->camera->focal;
}

// Sets up the model's axes for wb_project_coarse(), and finds the eye along them. Off the
// camera's axis a model is seen a little from the side, which shears it.
WB_INLINE void view_axes(wb_eye *eye, const wb_matrix *rotation, const struct sighting *sighting)
{
    // A coarse unit is 1 / 127 of the radius, or nearly 129 / 128 of 1 / 128.
    const int32_t size = (sighting->pixels + (sighting->pixels >> 7)) >> 7;
    const int32_t depth_step = sighting->nearness + (sighting->nearness >> 7);
    const int32_t tilt_x = sighting->slope_x >> (WB_SLOPE_BITS - TILT_BITS);
    const int32_t tilt_y = sighting->slope_y >> (WB_SLOPE_BITS - TILT_BITS);
    const unsigned shift = WB_ROTATION_BITS + 8;
    const int32_t half = 1 << (shift - 1);
    eye->radius = sighting->nearness << (WB_ROTATION_BITS + TILT_BITS - WB_SLOPE_BITS);
#define VIEW_AXIS(axis)                                                                           \
    do {                                                                                          \
        const int32_t x = rotation->rows[0].axis, y = rotation->rows[1].axis,                     \
                      z = rotation->rows[2].axis;                                                 \
        wb_coarse.axis.across = HALVES(((x + (z * tilt_x >> TILT_BITS)) * size + half) >> shift,  \
                                       (half - (y + (z * tilt_y >> TILT_BITS)) * size) >> shift); \
        wb_coarse.axis.nearer = (uint32_t)(z * depth_step >> 5);                                  \
        eye->axis = z * (1 << TILT_BITS) - (x * tilt_x + y * tilt_y);                             \
        WB_IN_ORDER();                                                                            \
    } while (0)
    VIEW_AXIS(x);
    VIEW_AXIS(y);
    VIEW_AXIS(z);
}

WB_INLINE bool project_small(const wb_drawing *drawing)
{
    for (uint32_t first = 0; first < drawing->vertex_count; first += WB_GROUP_SIZE)
        if (!wb_project_coarse(
                wb_projected + first, drawing->model->coarse_vertices + first,
                wb_select_vertices(&drawing->selection, first, drawing->vertex_count)))
            return false;
    return true;
}

// Projects the model in the middle of the page, where it fits, and moves it to x, y.
static WB_FAST_AND_SMALL bool draw_overhanging(wb_drawing *drawing, int32_t x, int32_t y)
{
    const int32_t right = (x >> WB_COARSE_BITS) - WB_SPOT_COLUMNS / 2;
    const int32_t down = (y >> WB_COARSE_BITS) - WB_PAGE_HEIGHT / 2;
    wb_coarse.center_x = x - right * (1 << WB_COARSE_BITS);
    wb_coarse.center_y = y - down * (1 << WB_COARSE_BITS);
    if (!project_small(drawing))
        return false;
    wb_move_spots(drawing, right, down);
    wb_draw_clipped(drawing);
    return true;
}

// False if perspective stretches the model too far for it.
WB_INLINE bool draw_small(wb_drawing *drawing, const struct sighting *sighting,
                          enum wb_hiding hiding, int32_t radius)
{
    const wb_camera *const camera = drawing->camera;
    const int32_t x =
        camera->center_x * (1 << WB_COARSE_BITS) + (sighting->slope_x * camera->focal >> 1);
    const int32_t y =
        camera->center_y * (1 << WB_COARSE_BITS) - (sighting->slope_y * camera->focal >> 1);
    const bool is_centered_on_page = (uint32_t)x < WB_PAGE_WIDTH << WB_COARSE_BITS &&
                                     (uint32_t)y < WB_PAGE_HEIGHT << WB_COARSE_BITS;
    if (WB_RARELY(!is_centered_on_page) && is_out_of_view(drawing, radius))
        return true;

    wb_eye eye;
    view_axes(&eye, drawing->rotation, sighting);
    wb_select_begin(&drawing->selection, drawing->model, &eye, hiding, drawing->line_count);

    drawing->left = x < WB_PAGE_WIDTH / 2 << WB_COARSE_BITS ? 0 : WB_PAGE_WIDTH - WB_SPOT_COLUMNS;
    wb_coarse.center_x = x - (drawing->left << WB_COARSE_BITS);
    wb_coarse.center_y = y;
    if (WB_RARELY(!is_centered_on_page || !project_small(drawing)))
        return draw_overhanging(drawing, x, y);
    wb_draw_unclipped(drawing);
    return true;
}

// Keeps 14 bits of the scale, so that a row times a vertex fits a word.
WB_INLINE void scale_rotation(wb_drawing *drawing, int32_t scale)
{
    unsigned bits = WB_UNIT_BITS + WB_ROTATION_BITS; // Of a row times the scale.
    for (; scale < WB_ROTATION_ONE; bits++)
        scale <<= 1;
    for (; scale >= 2 * WB_ROTATION_ONE; bits--)
        scale >>= 1;
    const unsigned shift = bits < WB_ROTATION_BITS ? bits : WB_ROTATION_BITS;
    drawing->exact_bits = bits - shift;
#pragma GCC unroll 1
    for (unsigned i = 0; i < 3; i++) {
        const wb_vector *const row = &drawing->rotation->rows[i];
        drawing->exact[i][0] = row->x * scale >> shift;
        drawing->exact[i][1] = row->y * scale >> shift;
        drawing->exact[i][2] = row->z * scale >> shift;
    }
    drawing->exact[0][3] = drawing->center.x;
    drawing->exact[1][3] = drawing->center.y;
    drawing->exact[2][3] = drawing->center.z;
}

static WB_FAST_AND_SMALL void draw_large(wb_drawing *drawing, enum wb_hiding hiding, int32_t radius,
                                         int32_t scale)
{
    if (is_out_of_view(drawing, radius))
        return;
    scale_rotation(drawing, scale);
    wb_vector back; // From the eye to the model, along the model's axes.
    wb_matrix_undo(&back, drawing->rotation, drawing->center.x, drawing->center.y,
                   drawing->center.z);
    wb_select_begin(&drawing->selection, drawing->model,
                    &(wb_eye){-back.x, -back.y, -back.z, radius}, hiding, drawing->line_count);
    drawing->left = (WB_PAGE_WIDTH - WB_SPOT_COLUMNS) / 2;
    if (wb_project_exact(drawing) && drawing->line_count <= drawing->model->count.strokes &&
        (drawing->is_distant || drawing->selection.span == drawing->selection.spans_end))
        wb_draw_unclipped(drawing);
    else
        wb_draw_clipped(drawing);
}

WB_FAST void wb_draw_model(uint16_t *page, const wb_camera *camera, const wb_model *model,
                           const wb_pose *pose, unsigned style)
{
    wb_drawing drawing;
    wb_matrix turned;
    drawing.page = page, drawing.camera = camera, drawing.model = model;
    drawing.paint = WB_PAINT(style, style & WB_ONE_COLOR ? 0 : WB_STROKE_COLOR);
    place_model(&drawing, pose, &turned);
    const int32_t radius = (int32_t)((int64_t)model->info->radius * pose->scale >> WB_UNIT_BITS);
    if (radius <= 0 || pose->scale <= 0)
        return;

    struct sighting sighting = {0, 0, INT32_MAX, INT32_MAX};
    sight(&sighting, &drawing, radius);
    wb_level level;
    wb_select_level(
        model, style & WB_FULL_DETAIL ? UINT32_MAX : (uint32_t)sighting.pixels >> WB_SLOPE_BITS,
        &level);
    drawing.line_count = level.lines, drawing.vertex_count = level.vertices;
    drawing.is_distant = sighting.nearness <= WB_COARSE_MAX_NEARNESS;
    const enum wb_hiding hiding = style & WB_SHOW_HIDDEN  ? WB_HIDE_NONE
                                  : style & WB_FACES_ONLY ? WB_HIDE_FACES
                                                          : WB_HIDE_ALL;
    if (WB_RARELY(level.lines == 0))
        wb_draw_dot(page, wb_pixel(camera->center_x, sighting.slope_x, camera->focal),
                    wb_pixel(camera->center_y, -sighting.slope_y, camera->focal),
                    (uint8_t)wb_paint_color(drawing.paint, model->lines->color));
    else if (!drawing.is_distant || sighting.pixels > WB_COARSE_MAX_PIXELS << WB_SLOPE_BITS ||
             level.lines > model->count.strokes || !draw_small(&drawing, &sighting, hiding, radius))
        draw_large(&drawing, hiding, radius, pose->scale);
}
