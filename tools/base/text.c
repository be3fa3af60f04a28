#include "base/text.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_CHARACTER 4
#define ASCII_END 0x80
#define CODE_POINTS "WCHAR_T" // What iconv calls an array of uint32_t.

static bool starts_with(struct bytes text, const char *mark, size_t size)
{
    return text.size >= size && memcmp(text.data, mark, size) == 0;
}

// Converts until `from` ends, `to` is full or a character is bad. Returns what it took and made.
static struct progress {
    size_t taken, made;
} convert(const char *from_encoding, struct bytes from, const char *to_encoding, void *to,
          size_t room)
{
    iconv_t converter = iconv_open(to_encoding, from_encoding);
    if ((intptr_t)converter == -1) // The C library has all of these encodings.
        arena_out_of_memory();
    char *in = (char *)from.data, *out = to;
    size_t unread = from.size, unfilled = room;
    iconv(converter, &in, &unread, &out, &unfilled);
    iconv_close(converter);
    return (struct progress){from.size - unread, room - unfilled};
}

// iconv takes the byte order from the mark.
static bool convert_to_utf8(struct job *job, const char *path, const char *encoding,
                            struct bytes *text)
{
    const struct bytes original = *text;
    const size_t room = original.size / 2 * 3;
    uint8_t *converted = arena_alloc(&job->arena, room + 1, 1);
    const struct progress progress = convert(encoding, original, "UTF-8", converted, room);
    *text = (struct bytes){converted, progress.made};
    return progress.taken == original.size ||
           job_fail(job, path, text_line_at(*text, text->size),
                    "the %s text is damaged here; save it again as UTF-8", encoding);
}

bool text_decode(struct job *job, const char *path, struct bytes *text)
{
    const bool utf32 =
        starts_with(*text, "\xff\xfe\0\0", 4) || starts_with(*text, "\0\0\xfe\xff", 4);
    if (utf32 || starts_with(*text, "\xff\xfe", 2) || starts_with(*text, "\xfe\xff", 2)) {
        if (!convert_to_utf8(job, path, utf32 ? "UTF-32" : "UTF-16", text))
            return false;
    } else if (starts_with(*text, "\xef\xbb\xbf", 3)) {
        // A copy, so that the result is still an allocation that the caller can release.
        text->size -= 3;
        text->data = arena_copy(&job->arena, text->data + 3, text->size + 1, 1);
    }
    const uint8_t *nul = memchr(text->data, '\0', text->size);
    if (nul)
        return job_fail(job, path, text_line_at(*text, (size_t)(nul - text->data)),
                        "a NUL byte: this is a binary file, or UTF-16 with no byte-order mark; "
                        "save it as UTF-8 text");
    return true;
}

uint32_t text_line_at(struct bytes text, size_t offset)
{
    uint32_t line = 1;
    for (size_t i = 0; i < offset && i < text.size; i++)
        line += text.data[i] == '\n' || (text.data[i] == '\r' && text.data[i + 1] != '\n');
    return line;
}

bool text_next_character(const char **text, uint32_t *code)
{
    *code = (uint8_t)**text;
    if (*code && *code < ASCII_END) { // A converter takes a microsecond to open.
        ++*text;
        return true;
    }
    const struct bytes ahead = {(const uint8_t *)*text, strnlen(*text, LONGEST_CHARACTER)};
    const size_t taken = convert("UTF-8", ahead, CODE_POINTS, code, sizeof *code).taken;
    if (taken == 0 || *code >= UNICODE_END)
        return false;
    *text += taken;
    return true;
}

bool text_is_utf8(const char *text)
{
    for (uint32_t code; text_next_character(&text, &code);)
        continue;
    return !*text;
}

// Controls, and the marks that break or reorder a line: compilers warn of those even in comments.
static bool is_printable(uint32_t code)
{
    return code >= 0x20 && !(code >= 0x7f && code < 0xa0) && !(code >= 0x2028 && code <= 0x202e) &&
           !(code >= 0x2066 && code <= 0x2069);
}

const char *text_printable(struct arena *arena, const char *text)
{
    struct buffer safe = {.arena = arena};
    while (*text) {
        const char *next = text;
        uint32_t code;
        if (text_next_character(&next, &code) && is_printable(code)) {
            buffer_add(&safe, text, (size_t)(next - text));
            text = next;
        } else {
            buffer_printf(&safe, "\\x%02x", (unsigned)(uint8_t)*text++);
        }
    }
    return buffer_text(&safe);
}

const char *text_upper_case(struct arena *arena, const char *text)
{
    char *upper = arena_printf(arena, "%s", text);
    for (char *letter = upper; *letter; letter++)
        *letter = (char)toupper((uint8_t)*letter);
    return upper;
}

const char *character_name(uint32_t code, struct arena *arena)
{
    char text[LONGEST_CHARACTER + 1] = "";
    convert(CODE_POINTS, (struct bytes){(const uint8_t *)&code, sizeof code}, "UTF-8", text,
            LONGEST_CHARACTER);
    return *text && is_printable(code) ? arena_printf(arena, "'%s' (U+%04X)", text, code)
                                       : arena_printf(arena, "U+%04X", code);
}

bool text_to_color(const char *text, uint32_t *color)
{
    text += *text == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 3 && digits != 6))
        return false;
    const uint32_t value = (uint32_t)strtoul(text, nullptr, 16);
    *color =
        digits == 6 ? value : ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 17;
    return true;
}
