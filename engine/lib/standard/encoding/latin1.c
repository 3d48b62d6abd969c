/* latin1.c: utf8_encode() and utf8_decode(), which convert from and to ISO-8859-1. */
#include "lib/builtin.h"
#include "lib/standard/html/charset.h"
#include "lib/standard/string/bytes.h"

#define DEPRECATION "#[Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]"

BUILTIN_WITH(utf8_encode, DEPRECATION, "string $string: string")
{
    Buffer text = buffer_new(vm);

    for (size_t i = 0; i < args[0].string->length; i++)
        buffer_append_utf8(&text, (uint8_t)args[0].string->bytes[i]);
    return give_buffer(result, &text);
}

BUILTIN_WITH(utf8_decode, DEPRECATION, "string $string: string")
{
    Buffer text = buffer_new(vm);

    for (const char *at = args[0].string->bytes; at < string_end(args[0].string);) {
        Character character = charset_read_utf8(at);
        buffer_append_byte(&text, (uint32_t)character.code < 256 ? (char)character.code : '?');
        at += character.length;
    }
    return give_buffer(result, &text);
}
