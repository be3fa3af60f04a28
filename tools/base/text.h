// Text as people save it.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/job.h"

#define UNICODE_END 0x110000U

// Drops a UTF-8 byte-order mark, and converts UTF-16 and UTF-32 that have one to UTF-8. Other
// bytes stay as they are, except that a NUL is an error. A NUL must follow `text`, and still does.
bool text_decode(struct job *job, const char *path, struct bytes *text);
// The line, from 1, that holds `offset`. Lines end in LF, CR LF or CR.
uint32_t text_line_at(struct bytes text, size_t offset);
// Takes one character off NUL-terminated text. False, moving nothing, at its end or at bytes that
// are not UTF-8.
bool text_next_character(const char **text, uint32_t *code);
bool text_is_utf8(const char *text);
// Text from a user's file or command line, made safe for a terminal or a one-line comment: control
// characters and bytes that are not UTF-8 become \xNN.
const char *text_printable(struct arena *arena, const char *text);
const char *text_upper_case(struct arena *arena, const char *text);
// For messages: "'A' (U+0041)".
const char *character_name(uint32_t code, struct arena *arena);
// "#rrggbb" or "#rgb", with or without the #, as 0xRRGGBB.
bool text_to_color(const char *text, uint32_t *color);
// The candidate that `word` is most likely a slip for, or null.
const char *text_closest(const char *word, const char *const *candidates, size_t count);

#endif
