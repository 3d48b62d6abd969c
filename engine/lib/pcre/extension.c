/* extension.c: what the extension says of itself and of its last error, and preg_quote(). */
#include "lib/builtin.h"
#include "lib/pcre/regex.h"
#include "lib/standard/string/bytes.h"

EXTENSION(pcre);

CONSTANT_INT(PREG_NO_ERROR, PREG_NO_ERROR);
CONSTANT_INT(PREG_INTERNAL_ERROR, PREG_INTERNAL_ERROR);
CONSTANT_INT(PREG_BACKTRACK_LIMIT_ERROR, PREG_BACKTRACK_LIMIT_ERROR);
CONSTANT_INT(PREG_RECURSION_LIMIT_ERROR, PREG_RECURSION_LIMIT_ERROR);
CONSTANT_INT(PREG_BAD_UTF8_ERROR, PREG_BAD_UTF8_ERROR);
CONSTANT_INT(PREG_BAD_UTF8_OFFSET_ERROR, PREG_BAD_UTF8_OFFSET_ERROR);
CONSTANT_INT(PREG_JIT_STACKLIMIT_ERROR, PREG_JIT_STACKLIMIT_ERROR);
CONSTANT_INT(PCRE_VERSION_MAJOR, PCRE2_MAJOR);
CONSTANT_INT(PCRE_VERSION_MINOR, PCRE2_MINOR);

CONSTANT_COMPUTED(PCRE_VERSION)
{
    char version[64];

    pcre2_config(PCRE2_CONFIG_VERSION, version);
    return give(result, value_text(vm, version));
}

CONSTANT_COMPUTED(PCRE_JIT_SUPPORT)
{
    uint32_t has_jit = 0;

    pcre2_config(PCRE2_CONFIG_JIT, &has_jit);
    return give(result, value_bool(has_jit));
}

BUILTIN(preg_last_error, ": int")
{
    return give(result, value_int(regex_matching(vm)->last_error));
}

BUILTIN(preg_last_error_msg, ": string")
{
    static const char *const messages[] = {
        [PREG_NO_ERROR] = "No error",
        [PREG_INTERNAL_ERROR] = "Internal error",
        [PREG_BACKTRACK_LIMIT_ERROR] = "Backtrack limit exhausted",
        [PREG_RECURSION_LIMIT_ERROR] = "Recursion limit exhausted",
        [PREG_BAD_UTF8_ERROR] = "Malformed UTF-8 characters, possibly incorrectly encoded",
        [PREG_BAD_UTF8_OFFSET_ERROR] = "The offset did not correspond to the beginning of a valid UTF-8 code point",
        [PREG_JIT_STACKLIMIT_ERROR] = "JIT stack limit exhausted",
    };

    return give(result, value_text(vm, messages[regex_matching(vm)->last_error]));
}

BUILTIN(preg_quote, "string $str, ?string $delimiter = null: string")
{
    const char *at = args[0].string->bytes, *end = string_end(args[0].string);
    ByteSet special = BYTE_SET(".\\+*?[^$(){}=!><|:-#]\0");
    Buffer buffer = buffer_new(vm);

    if (value_is_string(&args[1]))
        byte_set_add(&special, (uint8_t)args[1].string->bytes[0]);
    for (const char *found; (found = byte_set_find(&special, at, end)) < end; at = found + 1) {
        buffer_append_piece(&buffer, at, (size_t)(found - at));
        if (*found)
            buffer_append(&buffer, (char[]){'\\', *found}, 2);
        else
            buffer_append_text(&buffer, "\\000");
    }
    if (!buffer.bytes)
        return give_same(result, args[0].string);
    buffer_append_piece(&buffer, at, (size_t)(end - at));
    return give_buffer(result, &buffer);
}
