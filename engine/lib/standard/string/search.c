/* search.c: finding and counting text in a string. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

#define FIRST_FOLDED_TAIL 256

static COLD bool throw_outside(Vm *vm, uint32_t number)
{
    return throw_argument_value(vm, number, "must be contained in argument #1 ($haystack)");
}

/* Makes a negative offset count from the end. */
ALWAYS_INLINE bool resolve_offset(int64_t *offset, size_t length)
{
    if (*offset < 0)
        *offset += (int64_t)length;
    return (uint64_t)*offset <= length;
}

ALWAYS_INLINE const char *find_from(Vm *vm, const Value *args, int64_t offset, bool ignores_case)
{
    const String *haystack = args[0].string, *needle = args[1].string;
    const char *start = haystack->bytes + offset, *end = string_end(haystack);

    return ignores_case ? bytes_find_ignoring_case(vm, start, end, needle->bytes, needle->length)
                        : bytes_find(start, end, needle->bytes, needle->length);
}

ALWAYS_INLINE bool give_position(Value *result, const String *haystack, const char *found)
{
    return give(result, found ? value_int(found - haystack->bytes) : value_bool(false));
}

ALWAYS_INLINE bool find_position(Vm *vm, const Value *args, bool ignores_case, Value *result)
{
    int64_t offset = args[2].integer;

    if (!resolve_offset(&offset, args[0].string->length))
        return throw_outside(vm, 3);
    return give_position(result, args[0].string, find_from(vm, args, offset, ignores_case));
}

BUILTIN(strpos, "string $haystack, string $needle, int $offset = 0: int|false")
{
    return find_position(vm, args, false, result);
}

BUILTIN(stripos, "string $haystack, string $needle, int $offset = 0: int|false")
{
    return find_position(vm, args, true, result);
}

/* A negative offset limits where the match may start. */
typedef const char *LastFinder(Vm *vm, const char *start, const char *end, const char *needle, size_t length);

/* The needle is in lower case. Ever longer tails are folded, so that a match near the end is cheap in a long text. */
static const char *find_last_folded(Vm *vm, const char *start, const char *end, const char *needle, size_t length)
{
    for (size_t span = length + FIRST_FOLDED_TAIL;; span *= 4) {
        const char *from = span < (size_t)(end - start) ? end - span : start;
        String *tail = string_new(vm, from, end - from), *folded = string_to_lower(vm, tail);
        const char *found = bytes_find_last(vm, folded->bytes, string_end(folded), needle, length);
        found = found ? from + (found - folded->bytes) : NULL;
        string_release(vm, tail);
        string_release(vm, folded);
        if (found || from == start)
            return found;
    }
}

static bool find_last_position(Vm *vm, LastFinder *find, const String *haystack, const String *needle, int64_t offset,
                               Value *result)
{
    const char *start = haystack->bytes, *end = string_end(haystack);
    bool is_from_end = offset < 0;

    if (!resolve_offset(&offset, haystack->length))
        return throw_outside(vm, 3);
    if (!is_from_end)
        start += offset;
    else if ((size_t)offset + needle->length < haystack->length)
        end = start + offset + needle->length;
    return give_position(result, haystack, find(vm, start, end, needle->bytes, needle->length));
}

BUILTIN(strrpos, "string $haystack, string $needle, int $offset = 0: int|false")
{
    return find_last_position(vm, bytes_find_last, args[0].string, args[1].string, args[2].integer, result);
}

BUILTIN(strripos, "string $haystack, string $needle, int $offset = 0: int|false")
{
    String *needle = string_to_lower(vm, args[1].string);
    bool is_searched = find_last_position(vm, find_last_folded, args[0].string, needle, args[2].integer, result);

    string_release(vm, needle);
    return is_searched;
}

static bool give_side(Vm *vm, const String *haystack, const char *found, bool before, Value *result)
{
    if (!found)
        return give(result, value_bool(false));
    return give(result, before ? value_part(vm, haystack, haystack->bytes, found)
                               : value_part(vm, haystack, found, string_end(haystack)));
}

#define SIDE_SIGNATURE "string $haystack, string $needle, bool $before_needle = false: string|false"

BUILTIN(strstr, SIDE_SIGNATURE)
{
    return give_side(vm, args[0].string, find_from(vm, args, 0, false), value_is_true(&args[2]), result);
}

BUILTIN_ALIAS(strchr, "strchr", strstr, "", SIDE_SIGNATURE);

BUILTIN(stristr, SIDE_SIGNATURE)
{
    return give_side(vm, args[0].string, find_from(vm, args, 0, true), value_is_true(&args[2]), result);
}

BUILTIN(strrchr, SIDE_SIGNATURE)
{
    const String *haystack = args[0].string;
    const char *found = memrchr(haystack->bytes, args[1].string->bytes[0], haystack->length);

    return give_side(vm, haystack, found, value_is_true(&args[2]), result);
}

BUILTIN(str_contains, "string $haystack, string $needle: bool")
{
    return give(result, value_bool(find_from(vm, args, 0, false) != NULL));
}

BUILTIN(str_starts_with, "string $haystack, string $needle: bool")
{
    return give(result, value_bool(string_starts_with(args[0].string, args[1].string)));
}

BUILTIN(str_ends_with, "string $haystack, string $needle: bool")
{
    return give(result, value_bool(string_ends_with(args[0].string, args[1].string)));
}

BUILTIN(substr_count, "string $haystack, string $needle, int $offset = 0, ?int $length = null: int")
{
    const String *haystack = args[0].string, *needle = args[1].string;
    int64_t offset = args[2].integer, count = 0;

    if (!needle->length)
        return throw_argument_value(vm, 2, "must not be empty");
    if (!resolve_offset(&offset, haystack->length))
        return throw_outside(vm, 3);
    size_t rest = haystack->length - (size_t)offset;
    int64_t length = value_is_int(&args[3]) ? args[3].integer : (int64_t)rest;
    if (!resolve_offset(&length, rest))
        return throw_outside(vm, 4);

    const char *at = haystack->bytes + offset, *end = at + length;
    if (needle->length == 1)
        return give(result, value_int((int64_t)bytes_count(at, end, 0xff, (uint8_t)needle->bytes[0])));
    for (; (at = bytes_find(at, end, needle->bytes, needle->length)); at += needle->length)
        count++;
    return give(result, value_int(count));
}

BUILTIN(substr_compare,
        "string $haystack, string $needle, int $offset, ?int $length = null, bool $case_insensitive = false: int")
{
    const String *haystack = args[0].string, *needle = args[1].string;
    int64_t length = length_or_all(&args[3]);

    if (length <= 0)
        return length ? throw_argument_value(vm, 4, "must be greater than or equal to 0") : give(result, value_int(0));
    if (args[2].integer > (int64_t)haystack->length)
        return throw_argument_value(vm, 3, "must be contained in argument #1 ($haystack)");

    Span span = span_clamp(haystack->length, args[2].integer, length);
    const char *start = haystack->bytes + span.offset;
    size_t needle_length = span_clamp(needle->length, 0, length).length;
    return give(result, value_int(value_is_true(&args[4])
                                      ? bytes_compare_ignoring_case(start, span.length, needle->bytes, needle_length)
                                      : bytes_compare(start, span.length, needle->bytes, needle_length)));
}

/* Counts the leading bytes that are in `characters`, or with `are_members` false those that are not. */
static size_t count_leading(const char *bytes, size_t length, const String *characters, bool are_members)
{
    if (characters->length == 1 && !are_members) {
        const char *found = memchr(bytes, characters->bytes[0], length);
        return found ? (size_t)(found - bytes) : length;
    }
    size_t count = 0;
    /* libc is quicker, but stops only at a NUL. */
    if (!bytes[length] && !string_has_nul(characters)) {
        count = are_members ? strspn(bytes, characters->bytes) : strcspn(bytes, characters->bytes);
        if (are_members || count == length || bytes[count])
            return count;
    }
    ByteSet stops = byte_set_of(characters);
    for (size_t word = 0; are_members && word < COUNT_OF(stops.words); word++)
        stops.words[word] = ~stops.words[word];
    return (size_t)(byte_set_find(&stops, bytes + count, bytes + length) - bytes);
}

static bool measure_span(const Value *args, bool are_members, Value *result)
{
    const String *string = args[0].string;
    Span span = span_clamp(string->length, args[2].integer, length_or_all(&args[3]));

    return give(result, value_int((int64_t)count_leading(string->bytes + span.offset, span.length, args[1].string,
                                                         are_members)));
}

BUILTIN(strspn, "string $string, string $characters, int $offset = 0, ?int $length = null: int")
{
    return measure_span(args, true, result);
}

BUILTIN(strcspn, "string $string, string $characters, int $offset = 0, ?int $length = null: int")
{
    return measure_span(args, false, result);
}

BUILTIN(strpbrk, "string $string, string $characters: string|false")
{
    const String *string = args[0].string;

    if (!args[1].string->length)
        return throw_argument_value(vm, 2, "must be a non-empty string");
    size_t offset = count_leading(string->bytes, string->length, args[1].string, false);
    return give_side(vm, string, offset < string->length ? string->bytes + offset : NULL, false, result);
}

BUILTIN(count_chars, "string $string, int $mode = 0: array|string")
{
    const String *string = args[0].string;
    int64_t mode = args[1].integer, counts[256] = {0};

    if (mode < 0 || mode > 4)
        return throw_argument_value(vm, 2, "must be between 0 and 4 (inclusive)");
    for (size_t i = 0; i < string->length; i++)
        counts[(uint8_t)string->bytes[i]]++;

    Array *table = array_empty();
    Buffer bytes = buffer_new(vm);
    for (int byte = 0; byte < 256; byte++) {
        if (mode != 0 && (counts[byte] > 0) != mode % 2)
            continue;
        if (mode < 3)
            array_add_new(vm, &table, array_key_int(byte), value_int(counts[byte]));
        else
            buffer_append_byte(&bytes, (char)byte);
    }
    return mode < 3 ? give(result, value_array(table)) : give_buffer(result, &bytes);
}
