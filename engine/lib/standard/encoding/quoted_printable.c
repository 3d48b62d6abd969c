/* quoted_printable.c: RFC 2045's quoted-printable encoding. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

enum {
    LINE_LIMIT = 75 /* without the "=" of a soft break */
};

/* The columns that must be free for an escaped byte: a UTF-8 sequence is not split between lines. */
static size_t room_for(uint8_t byte)
{
    return byte < 0x80 ? 3 : byte < 0xe0 ? 6 : byte < 0xf0 ? 9 : byte <= 0xf4 ? 12 : 0;
}

BUILTIN(quoted_printable_encode, "string $string: string")
{
    Buffer text = buffer_new(vm);
    size_t column = 0;

    for (const char *at = args[0].string->bytes; at < string_end(args[0].string); at++) {
        uint8_t byte = (uint8_t)*at;
        if (byte == '\r' && at[1] == '\n') {
            buffer_append(&text, at++, 2);
            column = 0;
            continue;
        }
        bool is_escaped = ascii_is_control(byte) || byte >= 0x80 || byte == '=' || (byte == ' ' && at[1] == '\r');
        size_t room = is_escaped ? room_for(byte) : 1;
        if (room && column + room > LINE_LIMIT) {
            buffer_append_text(&text, "=\r\n");
            column = 0;
        }
        if (is_escaped)
            buffer_append_hex_escape(&text, '=', byte);
        else
            buffer_append_byte(&text, (char)byte);
        column += is_escaped ? 3 : 1;
    }
    return give_buffer(result, &text);
}

/* Returns where the soft line break after an "=" ends, or NULL if there is none. */
static const char *skip_soft_break(const char *at)
{
    at += strspn(at, " \t");
    if (*at == '\r' || *at == '\n')
        return at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
    return *at ? NULL : at;
}

/* As in PHP, it stops at a NUL. */
BUILTIN(quoted_printable_decode, "string $string: string")
{
    Buffer text = buffer_new(vm);
    const char *after;

    for (const char *at = args[0].string->bytes; *at;) {
        if (*at == '=' && ascii_is_hex(at[1]) && ascii_is_hex(at[2])) {
            buffer_append_byte(&text, (char)ascii_hex_pair(at + 1));
            at += 3;
        } else if (*at == '=' && (after = skip_soft_break(at + 1))) {
            at = after;
        } else {
            buffer_append_byte(&text, *at++);
        }
    }
    return give_buffer(result, &text);
}
