/* sanitize.c: the filters that drop or encode bytes, and accept any text. */
#include "lib/filter/filter.h"
#include "lib/standard/html/html.h"

static bool is_stripped(uint8_t byte, int64_t flags)
{
    return (byte < ' ' && flags & FILTER_FLAG_STRIP_LOW) || (byte >= 0x7f && flags & FILTER_FLAG_STRIP_HIGH) ||
           (byte == '`' && flags & FILTER_FLAG_STRIP_BACKTICK);
}

static bool is_encoded(uint8_t byte, int64_t flags)
{
    return (byte < ' ' && flags & FILTER_FLAG_ENCODE_LOW) || (byte >= 0x7f && flags & FILTER_FLAG_ENCODE_HIGH) ||
           (byte == '&' && flags & FILTER_FLAG_ENCODE_AMP);
}

/* Returns an owned string in which what the flags say, and `special`, are numeric entities. */
static String *strip_and_encode(Vm *vm, const String *text, int64_t flags, const String *special)
{
    ByteSet special_bytes = byte_set_of(special);
    Buffer buffer = buffer_new(vm);

    for (const char *at = text->bytes; at < string_end(text); at++) {
        if (is_stripped((uint8_t)*at, flags))
            continue;
        if (is_encoded((uint8_t)*at, flags) || byte_set_has(&special_bytes, *at))
            buffer_append_format(&buffer, "&#%d;", (uint8_t)*at);
        else
            buffer_append_byte(&buffer, *at);
    }
    return buffer_finish(&buffer);
}

bool filter_raw(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    const int64_t changing_flags = FILTER_FLAG_STRIP_LOW | FILTER_FLAG_STRIP_HIGH | FILTER_FLAG_STRIP_BACKTICK |
                                   FILTER_FLAG_ENCODE_LOW | FILTER_FLAG_ENCODE_HIGH | FILTER_FLAG_ENCODE_AMP;

    if (!text->length && filtering->flags & FILTER_FLAG_EMPTY_STRING_NULL)
        return give(result, value_null());
    if (!(filtering->flags & changing_flags))
        return give_same(result, text);
    return give(result, value_string(strip_and_encode(vm, text, filtering->flags, string_empty())));
}

bool filter_string(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    int64_t flags = filtering->flags;
    String *encoded =
        strip_and_encode(vm, text, flags, flags & FILTER_FLAG_NO_ENCODE_QUOTES ? string_empty() : LITERAL("'\""));
    String *plain = html_strip_tags(vm, encoded, NULL, true);

    string_release(vm, encoded);
    if (plain->length || !(flags & FILTER_FLAG_EMPTY_STRING_NULL))
        return give(result, value_string(plain));
    string_release(vm, plain);
    return give(result, value_null());
}

bool filter_encoded(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    Buffer buffer = buffer_new(vm);

    for (const char *at = text->bytes; at < string_end(text); at++) {
        if (ascii_is_alphanumeric(*at) || *at == '-' || *at == '.' || *at == '_')
            buffer_append_byte(&buffer, *at);
        else if (!is_stripped((uint8_t)*at, filtering->flags))
            buffer_append_hex_escape(&buffer, '%', (uint8_t)*at);
    }
    return give_buffer(result, &buffer);
}

bool filter_special_chars(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    return give(result,
                value_string(strip_and_encode(vm, text, filtering->flags | FILTER_FLAG_ENCODE_LOW, LITERAL("'\"<>&"))));
}

bool filter_full_special_chars(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    int64_t quotes = filtering->flags & FILTER_FLAG_NO_ENCODE_QUOTES ? 0 : HTML_QUOTES;

    return give(result, value_string(html_escape_all(vm, text, quotes, false)));
}

static bool is_allowed(const Filtering *filtering, char byte)
{
    int64_t flags = filtering->id == FILTER_SANITIZE_NUMBER_FLOAT ? filtering->flags : 0;

    if (filtering->id == FILTER_SANITIZE_URL)
        return (uint8_t)byte > ' ' && (uint8_t)byte <= '~';
    if (filtering->id == FILTER_SANITIZE_EMAIL)
        return ascii_is_alphanumeric(byte) || (byte && strchr("!#$%&'*+-=?^_`{|}~@.[]", byte));
    return ascii_is_digit(byte) || byte == '+' || byte == '-' || (byte == '.' && flags & FILTER_FLAG_ALLOW_FRACTION) ||
           (byte == ',' && flags & FILTER_FLAG_ALLOW_THOUSAND) ||
           (ascii_lower(byte) == 'e' && flags & FILTER_FLAG_ALLOW_SCIENTIFIC);
}

bool filter_allowed_bytes(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    Buffer buffer = buffer_new(vm);

    for (const char *at = text->bytes; at < string_end(text); at++) {
        if (is_allowed(filtering, *at))
            buffer_append_byte(&buffer, *at);
    }
    return give_buffer(result, &buffer);
}

bool filter_add_slashes(Vm *vm, const String *text, UNUSED const Filtering *filtering, Value *result)
{
    extern Native builtin_addslashes;
    Value argument = value_string(text);

    return builtin_addslashes(vm, NULL, &argument, result);
}
