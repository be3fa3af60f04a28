// The report page. Every picture is drawn here, through the consoles' own readers, as one strip of
// yaws for each depth and pitch; the page's script only picks a cell.
#define _DEFAULT_SOURCE // For b64_ntop.
#include "dump/report.h"

#include <resolv.h>
#include <string.h>

#include "base/parallel.h"
#include "base/text.h"

#define STEP_DEGREES 10
#define YAWS (360 / STEP_DEGREES)
#define PITCHES (180 / STEP_DEGREES + 1)

static const char page_style[] = {
#embed "page.css" suffix(, 0)
};
static const char page_script[] = {
#embed "page.js" suffix(, 0)
};

// Small enough to stay in the cache while it is drawn and packed.
struct strip {
    struct arena arena;
    struct buffer element;
};

struct strips {
    const struct asset *asset;
    struct strip items[STILL_DEPTHS * PITCHES];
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

static void add_picture_source(struct buffer *out, const struct image *image)
{
    struct arena scratch = {0};
    struct buffer png = {.arena = &scratch};
    image_write_png(image, &png);
    const size_t room = (png.size + 2) / 3 * 4 + 1;
    char *base64 = arena_alloc(&scratch, room, 1);
    b64_ntop((const uint8_t *)png.data, png.size, base64, room);
    buffer_printf(out, " src=\"data:image/png;base64,%s\"", base64);
    arena_free(&scratch);
}

static void draw_strip(void *context, size_t index, unsigned)
{
    struct strips *strips = context;
    struct strip *strip = &strips->items[index];
    struct buffer *out = &strip->element;
    out->arena = &strip->arena;
    const int pitch = (int)(index % PITCHES) * STEP_DEGREES - 90;
    struct image cells = {0};
    buffer_add_text(out, "<img class=\"strip\" hidden alt=\"\" data-captions=\"");
    for (int column = 0; column < YAWS; column++) {
        const struct mat3 pose = mat3_from_pose(column * STEP_DEGREES, pitch, 0);
        struct arena scratch = {0};
        const struct still still =
            dump_kind_of(strips->asset)
                ->draw_still(strips->asset, &pose, (unsigned)(index / PITCHES), &scratch);
        if (column == 0)
            cells = image_new(&strip->arena, still.image.width * YAWS, still.image.height, 0);
        image_paste(&cells, column * still.image.width, 0, &still.image, 1);
        add_escaped(out, still.caption);
        buffer_add_text(out, "\n");
        arena_free(&scratch);
    }
    buffer_add_text(out, "\"");
    add_picture_source(out, &cells);
    buffer_add_text(out, ">\n");
    arena_release(&strip->arena, cells.pixels);
}

static void add_viewer(const struct asset *asset, struct buffer *out, struct job *job)
{
    struct strips strips = {asset};
    parallel_for(job->threads, COUNT_OF(strips.items), draw_strip, &strips);
    const bool is_gba = asset->target == TARGET_GBA;
    buffer_printf(
        out,
        "<canvas id=\"screen\" width=\"%d\" height=\"%d\" tabindex=\"0\" data-step=\"%d\" "
        "aria-label=\"The console's screen\"></canvas>\n<p id=\"caption\"></p>\n"
        "<label>Near <input id=\"depth\" type=\"range\" min=\"0\" max=\"%d\" value=\"0\"> "
        "Far</label>\n"
        "<p class=\"hint\">Drag or use the arrow keys to turn it, and scroll to move it.</p>\n",
        is_gba ? 240 : 160, is_gba ? 160 : 144, STEP_DEGREES, STILL_DEPTHS - 1);
    for (size_t i = 0; i < COUNT_OF(strips.items); i++) {
        buffer_add_text(out, strips.items[i].element.data);
        arena_free(&strips.items[i].arena);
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
    struct buffer heading = {.arena = &job->arena};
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
    add_picture_source(out, &preview);
    buffer_add_text(out, "></section>\n");
    const struct breakdowns breakdowns = report_breakdowns(asset, &job->arena);
    for (size_t i = 0; i < BREAKDOWN_COUNT; i++) {
        if (breakdowns.of[i].parts.count)
            add_bars(&breakdowns.of[i], out);
    }
    buffer_add_text(out, "</main>\n</html>\n");
    return true;
}
