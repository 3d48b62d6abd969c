/* buffer.c: text that grows at its end. */
#include "base/buffer.h"
#include "base/number.h"
#include <stdio.h>

#define OVERHEAD (BUFFER_HEADROOM + 1)
#define FIRST_BLOCK_SIZE 256
#define DOUBLING_LIMIT (1 << 20) /* beyond it, room to spare would bring the memory limit too much closer */

void buffer_grow(Buffer *buffer, size_t more)
{
    size_t old_size = buffer->bytes ? buffer->capacity + OVERHEAD : 0, needed;
    if (__builtin_add_overflow(buffer->length + OVERHEAD + 1, more, &needed))
        needed = SIZE_MAX;
    size_t size = !old_size ? FIRST_BLOCK_SIZE : old_size + (old_size < DOUBLING_LIMIT ? old_size : old_size / 8);
    if (size < needed)
        size = needed;
    char *block = old_size ? heap_resize(buffer->heap, buffer->bytes - BUFFER_HEADROOM, old_size, size)
                           : heap_allocate(buffer->heap, size);
    buffer->bytes = block + BUFFER_HEADROOM;
    buffer->capacity = size - OVERHEAD;
}

void buffer_append_repeated(Buffer *buffer, char byte, size_t count)
{
    memset(buffer_reserve(buffer, count), byte, count);
    buffer->length += count;
}

void buffer_append_int(Buffer *buffer, int64_t integer)
{
    char *end = buffer_reserve(buffer, NUMBER_INT_TEXT_SIZE);
    buffer->length += number_format_int(end, integer);
}

void buffer_append_utf8(Buffer *buffer, uint32_t code_point)
{
    static const uint8_t lead_bits[] = {0x00, 0xc0, 0xe0, 0xf0};
    size_t followers = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    char *bytes = buffer_reserve(buffer, followers + 1);
    for (size_t at = followers; at > 0; at--, code_point >>= 6)
        bytes[at] = (char)(0x80 | (code_point & 0x3f));
    bytes[0] = (char)(lead_bits[followers] | code_point);
    buffer->length += followers + 1;
}

void buffer_append_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_append_vformat(buffer, format, arguments);
    va_end(arguments);
}

PRINTF_LIKE(2, 0) static void append_through_libc(Buffer *buffer, const char *format, va_list arguments)
{
    char *end = buffer_reserve(buffer, 0);
    size_t room = buffer->capacity - buffer->length;
    va_list first_try;
    va_copy(first_try, arguments);
    int length = vsnprintf(end, room + 1, format, first_try);
    va_end(first_try);
    if (length < 0)
        return;
    if ((size_t)length > room)
        vsnprintf(buffer_reserve(buffer, length), (size_t)length + 1, format, arguments);
    buffer->length += length;
}

/* Most formats have only "%s", "%d" and "%u", which take less time than vsnprintf() needs to start. */
void buffer_append_vformat(Buffer *buffer, const char *format, va_list arguments)
{
    for (;; format += 2) {
        const char *mark = strchrnul(format, '%');
        buffer_append(buffer, format, (size_t)(mark - format));
        format = mark;
        if (*mark && mark[1] == 's')
            buffer_append_text(buffer, va_arg(arguments, const char *) ?: "(null)");
        else if (*mark && mark[1] == 'd')
            buffer_append_int(buffer, va_arg(arguments, int));
        else if (*mark && mark[1] == 'u')
            buffer_append_int(buffer, va_arg(arguments, unsigned));
        else
            break;
    }
    if (*format)
        append_through_libc(buffer, format, arguments);
    else
        buffer_text(buffer);
}

const char *buffer_text(Buffer *buffer)
{
    if (!buffer->bytes)
        return "";
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes;
}

void buffer_free(Buffer *buffer)
{
    if (buffer->bytes)
        heap_free(buffer->heap, buffer->bytes - BUFFER_HEADROOM, buffer->capacity + OVERHEAD);
    *buffer = (Buffer){.heap = buffer->heap};
}
