// A lookup table's summary, JSON and plot.
#include <inttypes.h>
#include <string.h>

#include "asset/lut_kind.h"
#include "dump/dump.h"

enum { PLOT_WIDTH = 768, PLOT_HEIGHT = 384, GRID_CELLS = 8 };
enum { LABEL_ZOOM = 2, MARGIN_LEFT = 104, MARGIN = 32 };

static int64_t value_at(const wb_lut *lut, uint32_t index)
{
    int32_t value = wb_lut_value(lut, index);
    return lut->info->is_signed ? (int64_t)value : (int64_t)(uint32_t)value;
}

// What people want to see of an entry: for a scale table, its size in pixels.
static int64_t shown_at(const wb_lut *lut, uint32_t index)
{
    int64_t value = value_at(lut, index);
    if (lut->info->function != WB_LUT_SCALE)
        return value;
    return value == WB_LUT_TOO_FAR ? 0 : lut->diameters[value];
}

struct range {
    int64_t least, greatest;
};

static struct range shown_range(const wb_lut *lut)
{
    struct range range = {INT64_MAX, INT64_MIN};
    for (uint32_t i = 0; i < lut->info->entries; i++) {
        int64_t value = shown_at(lut, i);
        range.least = value < range.least ? value : range.least;
        range.greatest = value > range.greatest ? value : range.greatest;
    }
    return range;
}

static void summarize(const struct asset *asset, struct summary *summary)
{
    wb_lut lut = lut_open(asset);
    const wb_lut_info *info = lut.info;
    const char *formula = asset_note(asset, LUT_NOTE_FORMULA);
    bool is_scale = info->function == WB_LUT_SCALE;
    struct range range = shown_range(&lut);

    summary_add(summary, "function", "%s", lut_function_names[info->function]);
    if (formula)
        summary_add(summary, "entry i", "%s", formula);
    summary_add_headline(summary, "entries", "%u", info->entries);
    summary_add_headline(summary, "type", "%sint%u_t%s", info->is_signed ? "" : "u", info->width,
                         lut.values ? "" : ", split");
    if (!is_scale)
        summary_add_headline(summary, "fraction bits", "%u", info->fraction_bits);
    summary_add(summary, "range", "%" PRId64 " to %" PRId64 "%s", range.least, range.greatest,
                is_scale ? " px" : "");
    summary_add_headline(summary, "worst error", "%.4g %s", asset_number(asset, LUT_NOTE_ERROR),
                         is_scale ? "px" : "LSB");
    if (asset_number(asset, LUT_NOTE_CLAMPED) > 0)
        summary_add(summary, "clamped", "%.0f entries", asset_number(asset, LUT_NOTE_CLAMPED));
}

static bool add_json(const struct asset *asset, const struct dump_request *, cJSON *object,
                     struct job *)
{
    wb_lut lut = lut_open(asset);
    const wb_lut_info *info = lut.info;
    cJSON_AddStringToObject(object, "function", lut_function_names[info->function]);
    cJSON_AddNumberToObject(object, "first", info->first);
    cJSON_AddNumberToObject(object, "width", info->width);
    cJSON_AddBoolToObject(object, "signed", info->is_signed);
    cJSON_AddNumberToObject(object, "fraction_bits", info->fraction_bits);
    cJSON_AddNumberToObject(object, "worst_error", asset_number(asset, LUT_NOTE_ERROR));
    if (info->function == WB_LUT_SCALE) {
        cJSON_AddNumberToObject(object, "too_far", WB_LUT_TOO_FAR);
        cJSON *sizes = cJSON_AddArrayToObject(object, "sizes");
        for (uint32_t i = 0; i < lut.count.diameters; i++)
            cJSON_AddItemToArray(sizes, cJSON_CreateNumber(lut.diameters[i]));
    }
    cJSON *values = cJSON_AddArrayToObject(object, "values");
    for (uint32_t i = 0; i < info->entries; i++)
        cJSON_AddItemToArray(values, cJSON_CreateNumber((double)value_at(&lut, i)));
    return true;
}

// With its right edge at x.
static void label_number(struct image *image, int x, int y, int64_t number, struct arena *arena)
{
    const char *text = arena_printf(arena, "%" PRId64, number);
    image_label(image, x - (int)strlen(text) * LABEL_ADVANCE * LABEL_ZOOM, y, LABEL_ZOOM,
                PREVIEW_LABEL, text);
}

static int plot_y(struct range range, int64_t value)
{
    return MARGIN + (int)((range.greatest - value) * PLOT_HEIGHT / (range.greatest - range.least));
}

static void draw_axes(struct image *image, uint32_t entries, struct range range,
                      struct arena *arena)
{
    image_fill(image, MARGIN_LEFT, MARGIN, PLOT_WIDTH, PLOT_HEIGHT, PREVIEW_PANEL);
    for (int line = 0; line <= GRID_CELLS; line++) {
        int64_t index = (int64_t)entries * line / GRID_CELLS;
        int x = MARGIN_LEFT + (int)(index * PLOT_WIDTH / entries);
        image_fill(image, x, MARGIN, 1, PLOT_HEIGHT + 1, PREVIEW_GRID);
        label_number(image, x + LABEL_ADVANCE * LABEL_ZOOM, MARGIN + PLOT_HEIGHT + MARGIN / 3,
                     index, arena);

        int64_t value = range.least + (range.greatest - range.least) * line / GRID_CELLS;
        int y = plot_y(range, value);
        image_fill(image, MARGIN_LEFT, y, PLOT_WIDTH, 1, PREVIEW_GRID);
        label_number(image, MARGIN_LEFT - MARGIN / 4, y - LABEL_HEIGHT, value, arena);
    }
}

// Each entry is a step of a staircase, since a table has nothing between its entries.
static bool preview(const struct asset *asset, const struct dump_request *, struct image *image,
                    struct job *job)
{
    wb_lut lut = lut_open(asset);
    uint32_t entries = lut.info->entries;
    struct range range = shown_range(&lut);
    range.greatest += range.greatest == range.least;

    *image = image_new(&job->arena, MARGIN_LEFT + PLOT_WIDTH + MARGIN, PLOT_HEIGHT + 2 * MARGIN,
                       PREVIEW_BACKGROUND);
    image_label(image, MARGIN_LEFT, MARGIN / 3, LABEL_ZOOM, PREVIEW_LABEL,
                lut.info->function == WB_LUT_SCALE ? "scale: pixels by entry"
                                                   : lut_function_names[lut.info->function]);
    draw_axes(image, entries, range, &job->arena);
    int x = MARGIN_LEFT, y = plot_y(range, shown_at(&lut, 0));
    for (uint32_t i = 0; i < entries; i++) {
        int next_x = MARGIN_LEFT + (int)((uint64_t)(i + 1) * PLOT_WIDTH / entries);
        int next_y = plot_y(range, shown_at(&lut, i));
        image_line(image, x, y, x, next_y, PREVIEW_INK);
        image_line(image, x, next_y, next_x, next_y, PREVIEW_INK);
        x = next_x;
        y = next_y;
    }
    return true;
}

const struct dump_kind lut_dump = {summarize, add_json, preview};
