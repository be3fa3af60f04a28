#include "font/fonts.h"

#include <math.h>
#include <string.h>

const cJSON *font_json(const char *arguments)
{
    return run_json("wirebake font -q %s -o font.bin && wirebake dump font.bin --json", arguments);
}

const cJSON *font_glyph(const cJSON *font, uint32_t code)
{
    for (const cJSON *glyph = json_at(font, "glyphs")->child; glyph; glyph = glyph->next)
        if (cJSON_GetObjectItem(glyph, "code")->valuedouble == code)
            return glyph;
    return nullptr;
}

static struct segment segment_of(const cJSON *from, const cJSON *to)
{
    return (struct segment){from->child->valuedouble, from->child->next->valuedouble,
                            to->child->valuedouble, to->child->next->valuedouble};
}

segment_list glyph_segments(const cJSON *glyph)
{
    segment_list segments = {0};
    for (const cJSON *stroke = json_at(glyph, "strokes")->child; stroke; stroke = stroke->next) {
        const cJSON *point = stroke->child;
        if (!point->next)
            LIST_PUSH(test_arena(), &segments, segment_of(point, point));
        for (; point->next; point = point->next)
            LIST_PUSH(test_arena(), &segments, segment_of(point, point->next));
    }
    return segments;
}

bool glyph_pixel(const cJSON *glyph, int x, int y)
{
    const cJSON *bitmap = cJSON_GetObjectItemCaseSensitive(glyph, "bitmap");
    x -= cJSON_GetObjectItemCaseSensitive(bitmap, "left")->valueint;
    y -= cJSON_GetObjectItemCaseSensitive(bitmap, "top")->valueint;
    const cJSON *row = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(bitmap, "rows"), y);
    return row && x >= 0 && (size_t)x < strlen(row->valuestring) && row->valuestring[x] == '#';
}

const char *glyph_art(const cJSON *glyph)
{
    enum { REACH = 16 };
    struct box box = {REACH, REACH, -REACH, -REACH};
    for (int y = -REACH; y < REACH; y++)
        for (int x = -REACH; x < REACH; x++)
            if (glyph_pixel(glyph, x, y))
                box = (struct box){fmin(box.left, x), fmin(box.top, y), fmax(box.right, x), y};
    struct buffer art = {.arena = test_arena()};
    for (int y = (int)box.top; y <= box.bottom; y++) {
        for (int x = (int)box.left; x <= box.right; x++)
            buffer_add_text(&art, glyph_pixel(glyph, x, y) ? "#" : ".");
        buffer_add_text(&art, "/");
    }
    return buffer_text(&art);
}

struct box segments_box(const segment_list *segments)
{
    struct box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < segments->count; i++) {
        struct segment s = segments->items[i];
        box = (struct box){fmin(box.left, fmin(s.x0, s.x1)), fmin(box.top, fmin(s.y0, s.y1)),
                           fmax(box.right, fmax(s.x0, s.x1)), fmax(box.bottom, fmax(s.y0, s.y1))};
    }
    return box;
}

double distance_to_segments(const segment_list *segments, double x, double y)
{
    double least = INFINITY;
    for (size_t i = 0; i < segments->count; i++) {
        struct segment s = segments->items[i];
        double across = s.x1 - s.x0, down = s.y1 - s.y0, length = across * across + down * down;
        double along = (x - s.x0) * across + (y - s.y0) * down;
        double share = along <= 0 ? 0 : along >= length ? 1 : along / length;
        across = s.x0 + share * across - x;
        down = s.y0 + share * down - y;
        if (across * across + down * down < least)
            least = across * across + down * down;
    }
    return sqrt(least);
}

double segments_difference(const segment_list *first, const segment_list *second)
{
    const segment_list *lists[] = {first, second};
    double greatest = 0;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < 3 * lists[side]->count; i++) {
            struct segment s = lists[side]->items[i / 3];
            double share = (double)(i % 3) / 2;
            double x = s.x0 + share * (s.x1 - s.x0), y = s.y0 + share * (s.y1 - s.y0);
            greatest = fmax(greatest, distance_to_segments(lists[!side], x, y));
        }
    }
    return greatest;
}

static bool lie_along_each_other(struct segment a, struct segment b)
{
    double across = a.x1 - a.x0, down = a.y1 - a.y0;
    double from = (b.x0 - a.x0) * across + (b.y0 - a.y0) * down;
    double to = (b.x1 - a.x0) * across + (b.y1 - a.y0) * down;
    return (b.x0 - a.x0) * down == (b.y0 - a.y0) * across &&
           (b.x1 - a.x0) * down == (b.y1 - a.y0) * across && (across != 0 || down != 0) &&
           fmax(from, to) >= 0 && fmin(from, to) <= across * across + down * down;
}

void assert_chained(const cJSON *glyph)
{
    int code = (int)json_number(glyph, "code");
    segment_list segments = glyph_segments(glyph);
    for (size_t i = 0; i < segments.count; i++)
        for (size_t j = 0; j < segments.count; j++)
            if (i != j && lie_along_each_other(segments.items[i], segments.items[j]))
                ck_abort_msg("glyph %d: segments %zu and %zu should be one", code, i, j);
    for (const cJSON *a = json_at(glyph, "strokes")->child; a; a = a->next) {
        for (const cJSON *b = a->next; b; b = b->next) {
            // cJSON links a list's first item back to its last.
            const cJSON *ends[] = {a->child, a->child->prev, b->child, b->child->prev};
            for (int i = 0; i < 4; i++)
                if (cJSON_Compare(ends[i / 2], ends[2 + i % 2], true))
                    ck_abort_msg("glyph %d: two strokes end at one point", code);
        }
    }
}

static segment_list source_segments(const struct source_glyph *glyph, double top, double scale)
{
    segment_list segments = {0};
    for (size_t i = 0; i < glyph->points.count; i++) {
        struct pen_point to = glyph->points.items[i];
        struct pen_point from = to.starts_stroke ? to : glyph->points.items[i - 1];
        LIST_PUSH(test_arena(), &segments,
                  (struct segment){from.x * scale, (from.y - top) * scale, to.x * scale,
                                   (to.y - top) * scale});
    }
    return segments;
}

void assert_follows_source(const char *path, int height, double tolerance)
{
    struct typeface face;
    ck_assert(typeface_read(&face, path, nullptr, test_job()));
    const cJSON *font = font_json(format_text("'%s' --height %d --only strokes", path, height));
    ck_assert_int_eq(json_count(font, "glyphs"), (int)face.glyphs.count);
    struct box h = glyph_box(typeface_find(&face, 'H'));
    double scale = (height - 1) / (h.bottom - h.top);
    for (size_t i = 0; i < face.glyphs.count; i++) {
        const struct source_glyph *source = &face.glyphs.items[i];
        const cJSON *glyph = font_glyph(font, source->code);
        segment_list expected = source_segments(source, h.top, scale), got = glyph_segments(glyph);
        double difference = segments_difference(&expected, &got);
        ck_assert_msg(difference <= tolerance, "%s: glyph %u is %.2f px off", path, source->code,
                      difference);
        ck_assert_double_le(fabs(json_number(glyph, "advance") - source->advance * scale),
                            tolerance + 1);
        assert_chained(glyph);
    }
}
