// The report page. Every picture is drawn here, through the consoles' own readers, as one sheet of
// poses for each depth; the page's script only picks a cell.
#define _DEFAULT_SOURCE // For b64_ntop.
#include "dump/report.h"

#include <resolv.h>
#include <string.h>

#include "base/parallel.h"
#include "base/text.h"

#define STEP_DEGREES 10
#define YAWS (360 / STEP_DEGREES)
#define PITCHES (180 / STEP_DEGREES + 1)

static const char page_style[] =
#include "dump/page.css.inc"
    ;
static const char page_script[] =
#include "dump/page.js.inc"
    ;

struct sheet {
    struct arena arena;
    struct buffer png;
    const char *captions[PITCHES * YAWS];
};

struct sheets {
    const struct asset *asset;
    struct sheet at_depth[STILL_DEPTHS];
};

static void add_escaped(struct buffer *out, const char *text)
{
    for (const char *place = text_printable(out->arena, text); *place;) {
        const size_t plain = strcspn(place, "<>&\"'");
        buffer_add(out, place, plain);
        place += plain;
        if (*place)
            buffer_printf(out, "&#%d;", *place++);
    }
}

static void add_picture_source(struct buffer *out, const struct buffer *png)
{
    const size_t room = (png->size + 2) / 3 * 4 + 1;
    char *base64 = arena_alloc(out->arena, room, 1);
    b64_ntop((const uint8_t *)png->data, png->size, base64, room);
    buffer_printf(out, " src=\"data:image/png;base64,%s\"", base64);
    arena_release(out->arena, base64);
}

static void draw_sheet(void *context, size_t depth, unsigned worker)
{
    (void)worker;
    struct sheets *sheets = context;
    struct sheet *sheet = &sheets->at_depth[depth];
    struct image cells = {0};
    for (int cell = 0; cell < PITCHES * YAWS; cell++) {
        const int column = cell % YAWS, row = cell / YAWS;
        const struct mat3 pose = mat3_from_pose(column * STEP_DEGREES, row * STEP_DEGREES - 90, 0);
        struct arena scratch = {0};
        const struct still still =
            dump_kind_of(sheets->asset)
                ->draw_still(sheets->asset, &pose, (unsigned)depth, &scratch);
        const struct image *image = &still.image;
        if (cell == 0)
            cells = image_new(&sheet->arena, image->width * YAWS, image->height * PITCHES, 0);
        image_paste(&cells, column * image->width, row * image->height, image, 1);
        sheet->captions[cell] = arena_printf(&sheet->arena, "%s", still.caption);
        arena_free(&scratch);
    }
    sheet->png.arena = &sheet->arena;
    image_write_png(&cells, &sheet->png);
    arena_release(&sheet->arena, cells.pixels);
}

static void add_viewer(const struct asset *asset, struct buffer *out, struct job *job)
{
    struct sheets *sheets = ARENA_NEW(&job->arena, struct sheets, 1);
    sheets->asset = asset;
    parallel_for(job->threads, STILL_DEPTHS, draw_sheet, sheets);
    const bool is_gba = asset->target == TARGET_GBA;
    buffer_printf(
        out,
        "<canvas id=\"screen\" width=\"%d\" height=\"%d\" tabindex=\"0\" data-step=\"%d\" "
        "aria-label=\"The console's screen\"></canvas>\n<p id=\"caption\"></p>\n"
        "<label>Near <input id=\"depth\" type=\"range\" min=\"0\" max=\"%d\" value=\"0\"> "
        "Far</label>\n"
        "<p class=\"hint\">Drag or use the arrow keys to turn it, and scroll to move it.</p>\n",
        is_gba ? 240 : 160, is_gba ? 160 : 144, STEP_DEGREES, STILL_DEPTHS - 1);
    for (struct sheet *sheet = sheets->at_depth; sheet < sheets->at_depth + STILL_DEPTHS; sheet++) {
        buffer_add_text(out, "<img class=\"sheet\" hidden alt=\"\" data-captions=\"");
        for (size_t i = 0; i < COUNT_OF(sheet->captions); i++) {
            add_escaped(out, sheet->captions[i]);
            buffer_add_text(out, "\n");
        }
        buffer_add_text(out, "\"");
        add_picture_source(out, &sheet->png);
        buffer_add_text(out, ">\n");
        arena_free(&sheet->arena);
    }
    buffer_printf(out, "<script>\n%s</script>\n", page_script);
}

static void add_facts(const struct asset *asset, struct buffer *out)
{
    const struct summary summary = dump_summarize(asset, out->arena);
    buffer_add_text(out, "<h2>Summary</h2>\n<table>\n");
    for (size_t i = 0; i < summary.facts.count; i++) {
        buffer_printf(out, "<tr><th>%s</th><td>", summary.facts.items[i].label);
        add_escaped(out, summary.facts.items[i].value);
        buffer_add_text(out, "</td></tr>\n");
    }
    buffer_add_text(out, "</table>\n");
}

static void add_bars(const struct shares *shares, struct buffer *out)
{
    const size_t largest = largest_share(shares);
    buffer_printf(out, "<section><h2>%s</h2>\n<table class=\"bars\">\n", shares->title);
    for (size_t i = 0; i < shares->parts.count; i++) {
        const struct share *share = &shares->parts.items[i];
        buffer_printf(
            out, "<tr><th>%s</th><td>%zu</td><td><div style=\"width:%zu%%\"></div></td></tr>\n",
            share->label, share->bytes, 100 * share->bytes / largest);
    }
    buffer_add_text(out, "</table></section>\n");
}

bool report_html(const struct asset *asset, const char *title, const struct dump_request *request,
                 struct buffer *out, struct job *job)
{
    struct image preview;
    if (!dump_kind_of(asset)->preview(asset, request, &preview, job))
        return false;
    struct buffer png = {.arena = &job->arena}, heading = {.arena = &job->arena};
    image_write_png(&preview, &png);
    add_escaped(&heading, title);
    buffer_printf(&heading, ": %s for %s", asset->kind->name, target_names[asset->target]);

    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width\">\n<title>%s</title>\n"
                  "<style>\n%s</style>\n<h1>%s</h1>\n<main>\n",
                  heading.data, page_style, heading.data);
    if (dump_kind_of(asset)->draw_still) {
        buffer_add_text(out, "<section>\n");
        add_viewer(asset, out, job);
        buffer_add_text(out, "</section>\n");
    }
    buffer_add_text(out, "<section>\n");
    add_facts(asset, out);
    buffer_add_text(out,
                    "</section>\n<section class=\"wide\"><h2>Preview</h2>\n<img alt=\"Preview\"");
    add_picture_source(out, &png);
    buffer_add_text(out, "></section>\n");
    const struct breakdowns breakdowns = report_breakdowns(asset, &job->arena);
    for (size_t i = 0; i < BREAKDOWN_COUNT; i++) {
        if (breakdowns.of[i].parts.count)
            add_bars(&breakdowns.of[i], out);
    }
    buffer_add_text(out, "</main>\n</html>\n");
    return true;
}
