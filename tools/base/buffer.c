#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

static void reserve(struct buffer *buffer, size_t more)
{
    const size_t needed = buffer->size + more + 1;
    if (needed <= buffer->capacity)
        return;
    buffer->capacity = needed > 2 * buffer->capacity ? needed + 64 : 2 * buffer->capacity;
    buffer->data = arena_resize(buffer->arena, buffer->data, buffer->capacity, 1);
}

void buffer_add(struct buffer *buffer, const void *data, size_t size)
{
    reserve(buffer, size);
    if (size)
        memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    reserve(buffer, 0);
    const size_t room = buffer->capacity - buffer->size;
    va_list first_try;
    va_copy(first_try, arguments); // NOLINT(clang-analyzer-security.VAList): the caller starts it.
    const int length = vsnprintf(buffer->data + buffer->size, room, format, first_try);
    va_end(first_try);
    if (length < 0)
        arena_out_of_memory();
    if ((size_t)length >= room) {
        reserve(buffer, (size_t)length);
        vsnprintf(buffer->data + buffer->size, (size_t)length + 1, format, arguments);
    }
    buffer->size += (size_t)length;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

struct bytes buffer_bytes(const struct buffer *buffer)
{
    return (struct bytes){(const uint8_t *)buffer_text(buffer), buffer->size};
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    struct buffer text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.data;
}
