/* buffer.h: text that grows at its end. buffer_finish() in value/string.h turns it into a String without copying. */
#pragma once
#include "base/heap.h"
#include <stdarg.h>
#include <string.h>

/* The block has this much room ahead of `bytes`, for a String's header, and one byte after `capacity`, for a NUL. */
#define BUFFER_HEADROOM 24

/* Start one as `Buffer buffer = {.heap = heap}`, or with buffer_new(vm). */
typedef struct Buffer {
    Heap *heap;
    char *bytes; /* NULL until something is appended */
    size_t length, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t more);

/* Returns room for `more` bytes at the end. The caller adds what it wrote to `length`. */
static inline char *buffer_reserve(Buffer *buffer, size_t more)
{
    if (UNLIKELY(more >= buffer->capacity - buffer->length))
        buffer_grow(buffer, more);
    return buffer->bytes + buffer->length;
}

static inline void buffer_append(Buffer *buffer, const char *bytes, size_t length)
{
    memcpy(buffer_reserve(buffer, length), bytes, length);
    buffer->length += length;
}

static inline void buffer_append_text(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

static inline void buffer_append_byte(Buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->length++;
}

void buffer_append_repeated(Buffer *buffer, char byte, size_t count);
void buffer_append_int(Buffer *buffer, int64_t integer);
void buffer_append_utf8(Buffer *buffer, uint32_t code_point);
void buffer_append_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_append_vformat(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Returns the contents with a NUL after them, valid until the next change. */
const char *buffer_text(Buffer *buffer);

/* Leaves the buffer empty and usable. */
void buffer_free(Buffer *buffer);
