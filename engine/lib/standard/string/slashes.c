/* slashes.c: adding and removing backslashes. */
#include "base/byte_block.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

/* In C, "\a" to "\r" are the bytes 7 to 13. */
static const char control_letters[] = "abtnvfr";

typedef void AppendEscape(Buffer *text, uint8_t byte);

static void append_itself(Buffer *text, uint8_t byte)
{
    buffer_append_byte(text, byte ? (char)byte : '0');
}

static void append_as_in_c(Buffer *text, uint8_t byte)
{
    if (byte >= '\a' && byte <= '\r')
        buffer_append_byte(text, control_letters[byte - '\a']);
    else if (byte < ' ' || byte > '~')
        buffer_append(text, (char[]){(char)('0' + byte / 64), (char)('0' + byte / 8 % 8), (char)('0' + byte % 8)}, 3);
    else
        buffer_append_byte(text, (char)byte);
}

/* Appends the string from `copied` on, up to the byte at `at`, and then that one's escape. Returns what follows it. */
ALWAYS_INLINE const char *escape_byte(Buffer *text, const String *string, const char *copied, const char *at,
                                      AppendEscape *append_escape)
{
    if (!text->bytes)
        buffer_reserve(text, string->length + string->length / 8);
    buffer_append_piece(text, copied, (size_t)(at - copied));
    buffer_append_byte(text, '\\');
    append_escape(text, (uint8_t)*at);
    return at + 1;
}

ALWAYS_INLINE bool give_escaped(Buffer *text, const String *string, const char *copied, Value *result)
{
    if (!text->bytes)
        return give_same(result, string);
    buffer_append(text, copied, (size_t)(string_end(string) - copied));
    return give_buffer(result, text);
}

ALWAYS_INLINE bool escape(Vm *vm, const String *string, ByteSet special, AppendEscape *append_escape, Value *result)
{
    const char *copied = string->bytes, *end = string_end(string);
    Buffer text = buffer_new(vm);

    for (const char *at; (at = byte_set_find(&special, copied, end)) < end;)
        copied = escape_byte(&text, string, copied, at, append_escape);
    return give_escaped(&text, string, copied, result);
}

BUILTIN(addslashes, "string $string: string")
{
    const String *string = args[0].string;
    const char *copied = string->bytes, *end = string_end(string);
    Buffer text = buffer_new(vm);

    /* Unlike escape(), this looks at each block once, however many quotes it has. */
    for (const char *start = copied; start < end; start += BYTE_BLOCK_SIZE) {
        size_t overhang = block_overhang(start, end);
        ByteBlock block = block_at(start - overhang);
        uint32_t places = block_bits((block == '\'') | (block == '"') | (block == '\\') | (block == 0)) >> overhang;
        for (; places; places &= places - 1)
            copied = escape_byte(&text, string, copied, start + __builtin_ctz(places), append_itself);
    }
    return give_escaped(&text, string, copied, result);
}

BUILTIN(quotemeta, "string $string: string")
{
    return escape(vm, args[0].string, BYTE_SET(".\\+*?[^$()]"), append_itself, result);
}

BUILTIN(addcslashes, "string $string, string $characters: string")
{
    if (!args[0].string->length)
        return give_same(result, args[0].string);
    return escape(vm, args[0].string, byte_set_of_ranges(vm, args[1].string), append_as_in_c, result);
}

/* Appends what the text after a backslash stands for, and returns where that text ends. */
typedef const char *AppendUnescaped(Buffer *text, const char *at, const char *end);

static const char *unescape_plainly(Buffer *text, const char *at, const char *end)
{
    if (at == end)
        return at;
    buffer_append_byte(text, *at == '0' ? '\0' : *at);
    return at + 1;
}

static const char *unescape_as_in_c(Buffer *text, const char *at, const char *end)
{
    const char *start = at, *letter = memchr(control_letters, *at, sizeof(control_letters) - 1);
    unsigned byte = 0;

    if (at == end) {
        byte = '\\';
    } else if (*at == 'x' && ascii_is_hex(at[1])) {
        for (at++; at < start + 3 && ascii_is_hex(*at); at++)
            byte = byte * 16 + ascii_hex_value(*at);
    } else if (*at >= '0' && *at <= '7') {
        for (; at < start + 3 && *at >= '0' && *at <= '7'; at++)
            byte = byte * 8 + (unsigned)(*at - '0');
    } else {
        byte = letter ? '\a' + (unsigned)(letter - control_letters) : (uint8_t)*at;
        at++;
    }
    buffer_append_byte(text, (char)byte);
    return at;
}

ALWAYS_INLINE bool unescape(Vm *vm, const String *string, AppendUnescaped *append_unescaped, Value *result)
{
    const char *at = string->bytes, *end = string_end(string), *slash;
    Buffer text = buffer_new(vm);

    while ((slash = memchr(at, '\\', (size_t)(end - at)))) {
        if (!text.bytes)
            buffer_reserve(&text, string->length);
        buffer_append_piece(&text, at, (size_t)(slash - at));
        at = append_unescaped(&text, slash + 1, end);
    }
    if (at == string->bytes)
        return give_same(result, string);
    buffer_append(&text, at, (size_t)(end - at));
    return give_buffer(result, &text);
}

BUILTIN(stripslashes, "string $string: string")
{
    return unescape(vm, args[0].string, unescape_plainly, result);
}

BUILTIN(stripcslashes, "string $string: string")
{
    return unescape(vm, args[0].string, unescape_as_in_c, result);
}
