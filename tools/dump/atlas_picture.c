// An atlas's frames as pixels, and its contact sheet.
#include <string.h>

#include "asset/tile.h"
#include "base/color.h"
#include "dump/atlas_dump.h"

#define SHEET_COLUMNS 12
#define SHEET_WIDTH 1584 // Of the panels, or less: the zoom is the largest that keeps within it.
#define LEAST_PITCH 64   // So that the labels fit.
#define MOST_LARGE_PANELS 600 // More stored views than this get a quarter of the zoom.
#define MOST_SIZE_ROWS 12
#define MARGIN 8
#define GAP 2
#define TEXT_ZOOM 2
#define LINE_HEIGHT (LABEL_HEIGHT * TEXT_ZOOM + 6)
#define GUTTER (MARGIN + 6 * LABEL_ADVANCE * TEXT_ZOOM)
#define SINGLE_ZOOM 8

static void show_tile(const wb_atlas *atlas, uint16_t view, unsigned number, const uint8_t *tile,
                      struct shown_frame *frame)
{
    const wb_atlas_info *info = atlas->info;
    const int across = info->sprite_width / TILE_SIDE;
    const int per_sprite = across * (info->sprite_height / TILE_SIDE),
              part = (int)number % per_sprite;
    const wb_atlas_sprite corner =
        wb_atlas_place(atlas, frame->picture.sprites[(int)number / per_sprite], view);
    for (int i = 0; i < TILE_PIXELS; i++) {
        const uint8_t ink = tile_pixel(tile, info->tile_size / TILE_SIDE, (unsigned)i % TILE_SIDE,
                                       (unsigned)i / TILE_SIDE);
        const int u = part % across * TILE_SIDE + i % TILE_SIDE,
                  v = part / across * TILE_SIDE + i / TILE_SIDE;
        const int x = corner.x + (view & WB_VIEW_FLIP_X ? info->sprite_width - 1 - u : u);
        const int y = corner.y + (view & WB_VIEW_FLIP_Y ? info->sprite_height - 1 - v : v);
        if (!ink)
            continue;
        frame->inks[WB_ATLAS_MAX_SIZE + y][WB_ATLAS_MAX_SIZE + x] = ink;
        const int reaches[] = {-x, -y, x + 1, y + 1};
        for (size_t j = 0; j < COUNT_OF(reaches); j++)
            frame->side = 2 * reaches[j] > frame->side ? 2 * reaches[j] : frame->side;
    }
}

static int even(int pixels)
{
    return pixels + pixels % 2;
}

void atlas_show(const wb_atlas *atlas, uint8_t size, uint16_t view, struct shown_frame *frame)
{
    memset(frame->inks, 0, sizeof frame->inks);
    frame->side = even(atlas->sizes[size].pixels);
    wb_atlas_find(atlas, size, view, &frame->picture);
    unsigned number = 0;
    for (uint8_t run = 0; run < frame->picture.run_count; run++) {
        const uint8_t *tile;
        for (unsigned left = wb_atlas_run(atlas, &frame->picture, run, &tile); left > 0; left--) {
            show_tile(atlas, view, number++, tile, frame);
            tile += atlas->info->tile_size;
        }
    }
    const int skipped = WB_ATLAS_MAX_SIZE - frame->side / 2;
    for (int y = 0; y < frame->side; y++)
        memmove(frame->inks[y], &frame->inks[skipped + y][skipped], (size_t)frame->side);
}

struct mat3 atlas_pose(const struct asset *asset, struct vec3 angles)
{
    const uint8_t motion = atlas_open(asset).info->motion;
    const bool rolls = motion == WB_MOTION_AXIS || motion == WB_MOTION_FREE;
    return mat3_from_pose(angles.x, angles.y, rolls ? angles.z : 0);
}

// With room for an outline.
static int panel_side(const wb_atlas *atlas, uint8_t size)
{
    return even(atlas->sizes[size].pixels) + 2;
}

static void draw_panel(struct image *image, int left, int top, int zoom, const wb_atlas *atlas,
                       uint8_t size, uint16_t view)
{
    struct shown_frame frame;
    atlas_show(atlas, size, view, &frame);
    const int side = panel_side(atlas, size), inset = (side - frame.side) / 2;
    image_fill(image, left, top, side * zoom, side * zoom, PREVIEW_PANEL);
    for (int y = 0; y < frame.side; y++)
        for (int x = 0; x < frame.side; x++)
            if (frame.inks[y][x])
                image_fill(image, left + (inset + x) * zoom, top + (inset + y) * zoom, zoom, zoom,
                           color_from_bgr555(atlas->palette[frame.inks[y][x]]));
}

struct still atlas_draw_still(const struct asset *asset, const struct mat3 *pose, unsigned depth,
                              struct arena *arena)
{
    const wb_atlas atlas = atlas_open(asset);
    const unsigned largest = atlas.sizes[atlas.info->size_count - 1].pixels;
    const uint8_t size =
        wb_atlas_nearest_size(&atlas, largest * (STILL_DEPTHS - depth) / STILL_DEPTHS);
    const uint16_t view = atlas_select(&atlas, pose);
    wb_atlas_picture picture;
    wb_atlas_find(&atlas, size, view, &picture);
    struct still still = {
        image_new(arena, panel_side(&atlas, size), panel_side(&atlas, size), PREVIEW_PANEL),
        arena_printf(arena, "%u px, view %u: %u sprites, %u tiles", atlas.sizes[size].pixels,
                     view & WB_VIEW_NUMBER, picture.sprite_count, picture.tile_count)};
    draw_panel(&still.image, 0, 0, 1, &atlas, size, view);
    return still;
}

// A tumble that starts from the nose and the side.
static struct vec3 sheet_angles(const struct asset *asset, const wb_atlas *atlas, int column)
{
    static const struct vec3 tumble[SHEET_COLUMNS] = {
        {0, 0, 0},    {35, 25, 0},   {90, 0, 0},    {60, 45, 0},   {140, 30, 0},   {180, 0, 0},
        {180, 80, 0}, {-130, 40, 0}, {-70, 30, 30}, {-40, -35, 0}, {120, -40, 60}, {20, 60, 135}};
    const uint8_t motion = atlas->info->motion;
    if (motion == WB_MOTION_TURNTABLE)
        return (struct vec3){360.0 * column / SHEET_COLUMNS, asset_number(asset, ATLAS_NOTE_PITCH),
                             0};
    return (struct vec3){tumble[column].x, tumble[column].y,
                         motion == WB_MOTION_UPRIGHT ? 0 : tumble[column].z};
}

struct sheet {
    const struct asset *asset;
    wb_atlas atlas;
    struct arena *arena;
    struct image image; // Without pixels while the sheet is only being measured.
    int zoom, pitch, y;
};

static void write_label(struct sheet *sheet, int x, int y, const char *text)
{
    if (sheet->image.pixels)
        image_label(&sheet->image, x, y, TEXT_ZOOM, PREVIEW_LABEL, text);
}

static void draw_heading(struct sheet *sheet)
{
    static const char *const angle_names[] = {"YAW", "PITCH", "ROLL"};
    const wb_atlas_info *info = sheet->atlas.info;
    write_label(sheet, MARGIN, sheet->y,
                arena_printf(sheet->arena, "%s: %u VIEWS AT %u SIZES, %zu BYTES",
                             motion_names[info->motion], info->view_count, info->size_count,
                             asset_rom_bytes(sheet->asset)));
    for (int i = 1; sheet->image.pixels && i < info->color_count; i++)
        image_fill(&sheet->image,
                   sheet->image.width - MARGIN - (info->color_count - i) * LINE_HEIGHT, sheet->y,
                   LINE_HEIGHT - GAP, LINE_HEIGHT - GAP,
                   color_from_bgr555(sheet->atlas.palette[i]));
    sheet->y += LINE_HEIGHT + MARGIN;
    for (int row = 0; row < 3; row++, sheet->y += LINE_HEIGHT) {
        write_label(sheet, MARGIN, sheet->y, angle_names[row]);
        for (int column = 0; column < SHEET_COLUMNS; column++) {
            const struct vec3 angles = sheet_angles(sheet->asset, &sheet->atlas, column);
            const double values[] = {angles.x, angles.y, angles.z};
            write_label(sheet, GUTTER + column * sheet->pitch, sheet->y,
                        arena_printf(sheet->arena, "%.0f", values[row]));
        }
    }
}

static void draw_size_row(struct sheet *sheet, uint8_t size)
{
    const int side = panel_side(&sheet->atlas, size) * sheet->zoom;
    write_label(sheet, MARGIN, sheet->y + GAP,
                arena_printf(sheet->arena, "%u PX", sheet->atlas.sizes[size].pixels));
    for (int column = 0; sheet->image.pixels && column < SHEET_COLUMNS; column++) {
        const struct mat3 pose =
            atlas_pose(sheet->asset, sheet_angles(sheet->asset, &sheet->atlas, column));
        draw_panel(&sheet->image, GUTTER + column * sheet->pitch, sheet->y, sheet->zoom,
                   &sheet->atlas, size, atlas_select(&sheet->atlas, &pose));
    }
    sheet->y += (side > LINE_HEIGHT ? side : LINE_HEIGHT) + GAP;
}

static void draw_stored_views(struct sheet *sheet, uint8_t size)
{
    const int side = panel_side(&sheet->atlas, size) * sheet->zoom + GAP;
    const int columns = SHEET_COLUMNS * sheet->pitch / side, count = sheet->atlas.info->view_count;
    for (int view = 0; view < count; view++) {
        if (view % columns == 0)
            write_label(sheet, MARGIN, sheet->y + GAP, arena_printf(sheet->arena, "%d", view));
        if (sheet->image.pixels)
            draw_panel(&sheet->image, GUTTER + view % columns * side, sheet->y, sheet->zoom,
                       &sheet->atlas, size, (uint16_t)view);
        if (view % columns == columns - 1 || view == count - 1)
            sheet->y += side > LINE_HEIGHT ? side : LINE_HEIGHT;
    }
}

// Poses across and sizes down or, for one size, every view that is stored.
static void draw_sheet(struct sheet *sheet, bool is_one_size, uint8_t size)
{
    const unsigned count = sheet->atlas.info->size_count;
    const unsigned rows = is_one_size ? 1 : count < MOST_SIZE_ROWS ? count : MOST_SIZE_ROWS;
    sheet->y = MARGIN;
    draw_heading(sheet);
    for (unsigned row = 0; row < rows; row++)
        draw_size_row(sheet, (uint8_t)(size - (row > 0 ? row * (count - 1) / (rows - 1) : 0)));
    if (is_one_size) {
        write_label(sheet, MARGIN, sheet->y + MARGIN, "STORED VIEWS");
        sheet->y += MARGIN + LINE_HEIGHT;
        draw_stored_views(sheet, size);
    }
}

bool atlas_preview(const struct asset *asset, const struct dump_request *request,
                   struct image *image, struct job *job)
{
    struct sheet sheet = {asset, atlas_open(asset), &job->arena};
    uint8_t size;
    if (!atlas_find_size(asset, request, &size, job))
        return false;
    const int side = panel_side(&sheet.atlas, size);
    if (request->pose) {
        const struct mat3 pose = atlas_pose(asset, *request->pose);
        *image = image_new(&job->arena, side * SINGLE_ZOOM, side * SINGLE_ZOOM, PREVIEW_PANEL);
        draw_panel(image, 0, 0, SINGLE_ZOOM, &sheet.atlas, size, atlas_select(&sheet.atlas, &pose));
        return true;
    }
    sheet.zoom = SHEET_WIDTH / SHEET_COLUMNS / side;
    if (request->size && sheet.atlas.info->view_count > MOST_LARGE_PANELS)
        sheet.zoom = (sheet.zoom + 3) / 4;
    sheet.pitch = (side * sheet.zoom > LEAST_PITCH ? side * sheet.zoom : LEAST_PITCH) + GAP;
    draw_sheet(&sheet, request->size != 0, size);
    sheet.image = image_new(&job->arena, GUTTER + SHEET_COLUMNS * sheet.pitch + MARGIN,
                            sheet.y + MARGIN, PREVIEW_BACKGROUND);
    draw_sheet(&sheet, request->size != 0, size);
    *image = sheet.image;
    return true;
}
