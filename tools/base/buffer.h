// Bytes and text being put together in an arena: `struct buffer out = {.arena = arena};`
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

struct bytes {
    const uint8_t *data;
    size_t size;
};

struct buffer {
    struct arena *arena;
    char *data; // Null until something is added, then always followed by a NUL.
    size_t size, capacity;
};

void buffer_add(struct buffer *buffer, const void *data, size_t size);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments);
const char *buffer_text(const struct buffer *buffer);
struct bytes buffer_bytes(const struct buffer *buffer);

// Inline, so that a literal's length is known.
static inline void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);

#endif
