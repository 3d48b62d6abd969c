/* uuencode.c: the body of a uuencoded file. A line is its length, and four digits for each three bytes. */
#include "lib/standard/encoding/uuencode.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

enum {
    LINE_BYTES = 45
};

static void append_digit(Buffer *text, size_t bits)
{
    buffer_append_byte(text, bits & 63 ? (char)(' ' + (bits & 63)) : '`');
}

static uint32_t digit_value(char digit)
{
    return (uint32_t)(digit - ' ') & 63;
}

void uuencode_lines(Buffer *text, const char *at, const char *end)
{
    while (at < end) {
        const char *line_end = end - at > LINE_BYTES ? at + LINE_BYTES : end;
        append_digit(text, (size_t)(line_end - at));
        while (at < line_end) {
            uint32_t group = 0;
            for (int i = 0; i < 3; i++)
                group = group << 8 | (at < line_end ? (uint8_t)*at++ : 0);
            for (int shift = 18; shift >= 0; shift -= 6)
                append_digit(text, group >> shift);
        }
        buffer_append_byte(text, '\n');
    }
}

BUILTIN(convert_uuencode, "string $string: string")
{
    Buffer text = buffer_new(vm);

    uuencode_lines(&text, args[0].string->bytes, string_end(args[0].string));
    buffer_append_text(&text, "`\n");
    return give_buffer(result, &text);
}

bool uudecode_lines(Buffer *bytes, const char *at, const char *end)
{
    for (size_t length = LINE_BYTES; at < end && length >= LINE_BYTES; at += at < end) {
        length = digit_value(*at++);
        if ((length + 2) / 3 * 4 > (size_t)(end - at))
            return false;
        for (size_t done = 0; done < length; done += 3) {
            uint32_t group = 0;
            for (int i = 0; i < 4; i++)
                group = group << 6 | digit_value(*at++);
            buffer_append(bytes, (char[]){(char)(group >> 16), (char)(group >> 8), (char)group},
                          length - done < 3 ? length - done : 3);
        }
    }
    return true;
}

BUILTIN(convert_uudecode, "string $string: string|false")
{
    Buffer bytes = buffer_new(vm);

    *result = value_bool(false);
    if (args[0].string->length && uudecode_lines(&bytes, args[0].string->bytes, string_end(args[0].string)))
        return give_buffer(result, &bytes);
    buffer_free(&bytes);
    return builtin_warning(vm, "Argument #1 ($data) is not a valid uuencoded string");
}
