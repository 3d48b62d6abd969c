/* strings.c: iconv(), and the functions that count characters by converting to four bytes each. */
#include "lib/iconv/converter.h"
#include "lib/mbstring/text.h"

#define WIDE "UCS-4LE"

enum {
    UNIT = 4
};

BUILTIN(iconv, "string $from_encoding, string $to_encoding, string $string: string|false")
{
    const char *from = charset_or_default(vm, &args[0]), *to = from ? charset_or_default(vm, &args[1]) : NULL;
    Buffer out = buffer_new(vm);

    if (!to)
        return give(result, value_bool(false));
    Outcome outcome = convert_bytes(vm, to, from, args[2].string->bytes, args[2].string->length, &out);
    return outcome == CONVERTED ? give_buffer(result, &out) : give_fault(vm, result, outcome, to, from, &out);
}

/* Returns an owned string, or NULL after reporting and storing false. `target` is WIDE or UTF-8. */
static String *widen(Vm *vm, const String *string, const Value *name, const char *target, Value *result)
{
    const char *charset = charset_or_default(vm, name);
    Buffer wide = buffer_new(vm);

    *result = value_bool(false);
    if (!charset)
        return NULL;
    Outcome outcome = convert_bytes(vm, target, charset, string->bytes, string->length, &wide);
    if (outcome == CONVERTED)
        return buffer_finish(&wide);
    give_fault(vm, result, outcome, WIDE, charset, &wide);
    return NULL;
}

BUILTIN(iconv_strlen, "string $string, ?string $encoding = null: int|false")
{
    String *wide = widen(vm, args[0].string, &args[1], WIDE, result);

    if (wide) {
        *result = value_int((int64_t)(wide->length / UNIT));
        string_release(vm, wide);
    }
    return true;
}

BUILTIN(iconv_substr, "string $string, int $offset, ?int $length = null, ?string $encoding = null: string|false")
{
    String *wide = widen(vm, args[0].string, &args[3], WIDE, result);
    Buffer out = buffer_new(vm);

    if (!wide)
        return true;
    const char *charset = charset_or_default(vm, &args[3]);
    Span span = span_clamp(wide->length / UNIT, args[1].integer, length_or_all(&args[2]));
    Outcome outcome = convert_bytes(vm, charset, WIDE, wide->bytes + span.offset * UNIT, span.length * UNIT, &out);
    string_release(vm, wide);
    return outcome == CONVERTED ? give_buffer(result, &out) : give_fault(vm, result, outcome, charset, WIDE, &out);
}

/* A search is made in UTF-8, where a match cannot start inside a character. */
static bool find_in_utf8(Vm *vm, const String *haystack, const String *needle, const Value *offset, Value *result)
{
    const char *start = haystack->bytes, *end = string_end(haystack), *found;

    if (offset) {
        int64_t count = (int64_t)text_count(start, end), skipped = offset->integer + (offset->integer < 0 ? count : 0);
        if (skipped < 0 || skipped > count)
            return throw_argument_value(vm, 3, "must be contained in argument #1 ($haystack)");
        found = bytes_find(text_skip(start, end, (size_t)skipped), end, needle->bytes, needle->length);
    } else {
        found = bytes_find_last(vm, start, end, needle->bytes, needle->length);
    }
    return give(result, found && needle->length ? value_int((int64_t)text_count(start, found)) : value_bool(false));
}

/* Without an offset it finds the last match. */
static bool find(Vm *vm, const Value *args, const Value *offset, const Value *charset, Value *result)
{
    String *haystack = widen(vm, args[0].string, charset, "UTF-8", result);
    String *needle = haystack ? widen(vm, args[1].string, charset, "UTF-8", result) : NULL;

    if (needle) {
        find_in_utf8(vm, haystack, needle, offset, result);
        string_release(vm, needle);
    }
    if (haystack)
        string_release(vm, haystack);
    return !vm->exception;
}

BUILTIN(iconv_strpos, "string $haystack, string $needle, int $offset = 0, ?string $encoding = null: int|false")
{
    return find(vm, args, &args[2], &args[3], result);
}

BUILTIN(iconv_strrpos, "string $haystack, string $needle, ?string $encoding = null: int|false")
{
    return find(vm, args, NULL, &args[2], result);
}
