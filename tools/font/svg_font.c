// SVG fonts. Their y points up, and their paths are taken as strokes, not as outlines to fill.
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "font/typeface.h"

#define NESTING_LIMIT 256

struct reader {
    XML_Parser parser;
    struct typeface *face;
    struct job *job;
    struct source_glyph common; // What the font's glyphs inherit.
    struct source_glyph glyph;
    struct buffer metadata;
    unsigned depth, fonts;
    bool in_font, in_glyph, in_metadata, failed;
};

static uint32_t current_line(const struct reader *reader)
{
    return (uint32_t)XML_GetCurrentLineNumber(reader->parser);
}

#define reader_fail(reader, ...) \
    job_fail((reader)->job, (reader)->face->path, current_line(reader), __VA_ARGS__)

static void stop_unless(struct reader *reader, bool is_well)
{
    if (is_well)
        return;
    reader->failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

// Whatever its namespace's prefix.
static bool is_element(const char *name, const char *wanted)
{
    const char *colon = strchr(name, ':');
    return strcmp(colon ? colon + 1 : name, wanted) == 0;
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return nullptr;
}

// Leaves `value` alone when the attribute is absent.
static bool read_length(struct reader *reader, const char **attributes, const char *name,
                        double *value)
{
    const char *text = attribute(attributes, name);
    if (!text)
        return true;
    char *end;
    *value = strtod(text, &end);
    return (end > text && end[strspn(end, " ")] == '\0' && *value >= 0 &&
            *value <= COORDINATE_LIMIT) ||
           reader_fail(reader, "%s is \"%.20s\", but must be a number from 0 to %g", name, text,
                       COORDINATE_LIMIT);
}

static bool read_advance(struct reader *reader, const char **attributes, struct source_glyph *glyph)
{
    glyph->has_advance |= attribute(attributes, "horiz-adv-x") != nullptr;
    return read_length(reader, attributes, "horiz-adv-x", &glyph->advance);
}

static bool read_path(struct reader *reader, const char **attributes)
{
    struct arena *arena = &reader->job->arena;
    const char *path = attribute(attributes, "d");
    const char *fault = path ? glyph_add_path(&reader->glyph, path, arena) : nullptr;
    return !fault ||
           reader_fail(reader, "glyph %s: %s", character_name(reader->glyph.code, arena), fault);
}

// Ligatures and glyphs with no character are passed over, since no text could reach them.
static bool begin_glyph(struct reader *reader, const char **attributes)
{
    const char *text = attribute(attributes, "unicode");
    reader->glyph = reader->common;
    reader->glyph.line = current_line(reader);
    reader->in_glyph = text && *text && text_next_character(&text, &reader->glyph.code) && !*text;
    return !reader->in_glyph ||
           (read_advance(reader, attributes, &reader->glyph) && read_path(reader, attributes));
}

static bool end_glyph(struct reader *reader)
{
    reader->in_glyph = false;
    for (size_t i = 0; i < reader->glyph.points.count; i++)
        reader->glyph.points.items[i].y *= -1;
    return typeface_add_glyph(reader->face, &reader->glyph, reader->job);
}

static bool begin_font(struct reader *reader, const char **attributes)
{
    reader->in_font = ++reader->fonts == 1;
    if (reader->fonts == 2)
        job_warn(reader->job, reader->face->path, current_line(reader),
                 "only the file's first font is read; move this one to a file of its own");
    return !reader->in_font || read_advance(reader, attributes, &reader->common);
}

static bool begin_element(struct reader *reader, const char *name, const char **attributes)
{
    if (++reader->depth > NESTING_LIMIT)
        return reader_fail(reader, "elements nest over %d deep", NESTING_LIMIT);
    reader->in_metadata |= is_element(name, "metadata");
    if (is_element(name, "font"))
        return begin_font(reader, attributes);
    if (!reader->in_font)
        return true;
    if (is_element(name, "font-face")) {
        double cap_height = 0;
        bool is_read = read_length(reader, attributes, "cap-height", &cap_height);
        reader->face->cap_line = -cap_height;
        return is_read;
    }
    if (reader->in_glyph)
        return !is_element(name, "path") || read_path(reader, attributes);
    return !is_element(name, "glyph") || begin_glyph(reader, attributes);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    stop_unless(context, begin_element(context, name, attributes));
}

static void on_end(void *context, const char *name)
{
    struct reader *reader = context;
    reader->depth--;
    if (reader->in_metadata)
        buffer_add_text(&reader->metadata, "\n");
    reader->in_metadata &= !is_element(name, "metadata");
    reader->in_font &= !is_element(name, "font");
    if (!reader->failed && reader->in_glyph && is_element(name, "glyph"))
        stop_unless(reader, end_glyph(reader));
}

static void on_text(void *context, const char *text, int length)
{
    struct reader *reader = context;
    if (reader->in_metadata)
        buffer_add(&reader->metadata, text, (size_t)length);
}

// Some fonts keep their terms in a comment instead of in <metadata>.
static void on_comment(void *context, const char *text)
{
    struct reader *reader = context;
    if (strstr(text, "opyright") || strstr(text, "icense") || strstr(text, "icence"))
        buffer_printf(&reader->metadata, "%s\n", text);
}

static bool parse(struct reader *reader, struct bytes text)
{
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    XML_SetCommentHandler(reader->parser, on_comment);
    if (XML_Parse(reader->parser, (const char *)text.data, (int)text.size, XML_TRUE) ==
        XML_STATUS_OK)
        return true;
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    if (error == XML_ERROR_NO_MEMORY)
        arena_out_of_memory();
    return !reader->failed &&
           reader_fail(reader, "this is not valid XML: %s", XML_ErrorString(error));
}

bool typeface_read_svg(struct typeface *face, struct job *job)
{
    struct bytes text;
    if (!file_read(job, face->path, TYPEFACE_SIZE_LIMIT, &text))
        return false;
    // A byte-order mark is believed over the declaration, which editors leave as it was.
    size_t stored_size = text.size;
    if (!text_decode(job, face->path, &text))
        return false;
    struct reader reader = {.parser =
                                XML_ParserCreate(text.size == stored_size ? nullptr : "UTF-8"),
                            .face = face,
                            .job = job,
                            .metadata.arena = &job->arena};
    if (!reader.parser)
        arena_out_of_memory();
    bool is_parsed = parse(&reader, text);
    XML_ParserFree(reader.parser);
    if (is_parsed && reader.fonts == 0)
        return job_fail(job, face->path, 0,
                        "this SVG has no <font>; export an SVG font, not a drawing");
    credits_add(&face->credits, buffer_text(&reader.metadata), &job->arena);
    return is_parsed;
}
