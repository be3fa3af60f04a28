// JSON fonts: those written by hand, and what `wirebake dump --json` prints.
#include <math.h>
#include <strings.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "font/font.h"
#include "font/typeface.h"

struct reader {
    struct json_file file;
    struct typeface *face;
    struct job *job;
    const cJSON *advance; // The font's, for glyphs with none of their own.
};

#define reader_fail(reader, item, ...) json_fail((reader)->job, &(reader)->file, item, __VA_ARGS__)

// Other programs' keys are left alone, but a slip would lose data in silence.
static bool check_keys(struct reader *reader, const cJSON *object, const char *const *keys,
                       size_t count)
{
    for (const cJSON *item = object->child; item; item = item->next) {
        const char *meant = text_closest(item->string, keys, count);
        if (meant && !cJSON_GetObjectItem(object, meant))
            return reader_fail(reader, item, "unknown key \"%s\"; did you mean \"%s\"?",
                               item->string, meant);
        if (meant && strcasecmp(item->string, meant) == 0 &&
            !json_check_once(reader->job, &reader->file, object, item))
            return false;
    }
    return true;
}

static bool check_number(struct reader *reader, const cJSON *item, double low, double high)
{
    return !item ||
           (cJSON_IsNumber(item) && item->valuedouble >= low && item->valuedouble <= high) ||
           reader_fail(reader, item, "\"%s\" must be a number from %.10g to %.10g", item->string,
                       low, high);
}

static bool read_stroke(struct reader *reader, const cJSON *stroke, struct source_glyph *glyph)
{
    const cJSON *wrong = cJSON_IsArray(stroke) ? nullptr : stroke;
    for (const cJSON *point = stroke->child; point && !wrong; point = point->next) {
        const cJSON *x = point->child, *y = x ? x->next : nullptr;
        if (cJSON_IsArray(point) && y && cJSON_IsNumber(x) && cJSON_IsNumber(y) && !y->next)
            LIST_PUSH(&reader->job->arena, &glyph->points,
                      (struct pen_point){x->valuedouble, y->valuedouble, point == stroke->child});
        else
            wrong = point;
    }
    return !wrong || reader_fail(reader, wrong,
                                 "glyph %s: strokes are lists of [x, y] points, as in "
                                 "[[[0, 0], [4, 6]], [[4, 0], [0, 6]]]",
                                 character_name(glyph->code, &reader->job->arena));
}

static bool read_strokes(struct reader *reader, const cJSON *strokes, struct source_glyph *glyph)
{
    struct arena *arena = &reader->job->arena;
    if (cJSON_IsArray(strokes)) {
        for (const cJSON *stroke = strokes->child; stroke; stroke = stroke->next)
            if (!read_stroke(reader, stroke, glyph))
                return false;
        return true;
    }
    const char *fault = cJSON_IsString(strokes)
                            ? glyph_add_path(glyph, strokes->valuestring, arena)
                            : "expected a list of strokes, or path data such as \"M0 0V6H4\"";
    return !fault ||
           reader_fail(reader, strokes, "glyph %s: %s", character_name(glyph->code, arena), fault);
}

// From the glyph's key, or in a list from its "code".
static bool read_code(struct reader *reader, const cJSON *item, uint32_t *code)
{
    const cJSON *given = item->string ? nullptr : json_member(item, "code");
    if (given && cJSON_IsNumber(given)) {
        if (!check_number(reader, given, ' ', UNICODE_END - 1))
            return false;
        *code = (uint32_t)given->valuedouble;
        return *code == given->valuedouble || reader_fail(reader, given, "\"code\" must be whole");
    }
    const char *text = item->string ? item->string : cJSON_GetStringValue(given);
    if (!text)
        return reader_fail(reader, item, "a glyph in a list needs a \"code\", such as 65 or \"A\"");
    const char *rest = text;
    return (*rest && text_next_character(&rest, code) && !*rest && *code >= ' ') ||
           reader_fail(reader, item, "\"%s\" is not one printable character in UTF-8", text);
}

static bool read_glyph(struct reader *reader, const cJSON *item, bool *seen)
{
    static const char *const keys[] = {"strokes", "advance", "code"};
    struct source_glyph glyph = {0};
    if (!read_code(reader, item, &glyph.code))
        return false;
    if (seen[glyph.code])
        return reader_fail(reader, item, "a second glyph for %s; remove one",
                           character_name(glyph.code, &reader->job->arena));
    seen[glyph.code] = true;

    const cJSON *strokes = item, *advance = reader->advance;
    if (cJSON_IsObject(item)) {
        strokes = json_member(item, "strokes");
        advance = json_member(item, "advance") ? json_member(item, "advance") : advance;
        if (!check_keys(reader, item, keys, COUNT_OF(keys)))
            return false;
    }
    if (!check_number(reader, advance, 0, COORDINATE_LIMIT) ||
        (strokes && !read_strokes(reader, strokes, &glyph)))
        return false;
    glyph.has_advance = advance != nullptr;
    glyph.advance = advance ? advance->valuedouble : 0;
    return typeface_add_glyph(reader->face, &glyph, reader->job);
}

static bool read_credit(struct reader *reader, const cJSON *credit)
{
    bool is_list = cJSON_IsArray(credit);
    for (const cJSON *line = is_list ? credit->child : credit; line;
         line = is_list ? line->next : nullptr) {
        if (!cJSON_IsString(line))
            return reader_fail(reader, line, "\"credit\" must be text, or a list of lines of text");
        credits_add(&reader->face->credits, line->valuestring, &reader->job->arena);
    }
    return true;
}

static bool read_font(struct reader *reader, const cJSON *root)
{
    static const char *const keys[] = {"glyphs", "advance", "credit", "cap_height", "height"};
    if (cJSON_IsObject(root) && !check_keys(reader, root, keys, COUNT_OF(keys)))
        return false;
    const cJSON *glyphs = json_member(root, "glyphs");
    if (!cJSON_IsObject(glyphs) && !cJSON_IsArray(glyphs))
        return reader_fail(reader, glyphs ? glyphs : root,
                           "a font needs \"glyphs\", as in {\"glyphs\": {\"L\": \"M0 0V6H4\"}}");

    const cJSON *cap_height = json_member(root, "cap_height"),
                *height = json_member(root, "height");
    reader->advance = json_member(root, "advance");
    if (!check_number(reader, cap_height, 1 / COORDINATE_LIMIT, COORDINATE_LIMIT) ||
        !check_number(reader, height, FONT_MIN_HEIGHT, FONT_MAX_HEIGHT) ||
        !read_credit(reader, json_member(root, "credit")))
        return false;
    reader->face->trust_cap_line = cap_height != nullptr;
    reader->face->baseline = cap_height ? cap_height->valuedouble : 0;
    reader->face->height = height ? (int32_t)round(height->valuedouble) : 0;

    bool *seen = ARENA_NEW(&reader->job->arena, bool, UNICODE_END);
    for (const cJSON *item = glyphs->child; item; item = item->next)
        if (!read_glyph(reader, item, seen))
            return false;
    return true;
}

bool typeface_read_json(struct typeface *face, struct job *job)
{
    struct reader reader = {.face = face, .job = job};
    struct bytes text;
    if (!file_read_text(job, face->path, TYPEFACE_SIZE_LIMIT, &text) ||
        !json_parse(job, face->path, text, &reader.file))
        return false;
    bool is_read = read_font(&reader, reader.file.root);
    cJSON_Delete(reader.file.root);
    return is_read;
}
