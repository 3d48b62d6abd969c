/* search.c: finding text by characters. No character of text is part of another, so bytes can be compared. */
#include "lib/mbstring/mbstring.h"

typedef enum SearchFlag {
    SEARCH_LAST = 1,
    SEARCH_ANY_CASE = 2,
} SearchFlag;

enum {
    NOT_FOUND = -1,
    OUT_OF_RANGE = -2,
};

/* Simple folding keeps every character in its place. */
static String *searchable_text(Vm *vm, const Encoding *encoding, const String *bytes, int flags)
{
    /* As in PHP, faulty UTF-8 matches only the very same bytes. */
    if (encoding == ENCODING_UTF8 && !(flags & SEARCH_ANY_CASE))
        return string_retain(bytes);

    String *text = encoding_decode(vm, encoding, bytes);
    if (!(flags & SEARCH_ANY_CASE))
        return text;
    String *folded = text_convert_case(vm, text, CASE_FOLD | CASE_SIMPLE, encoding);
    string_release(vm, text);
    return folded;
}

/* Returns the place of that character, or NULL if the text has too few. A negative offset counts from the end. */
static const char *place_of(const String *text, int64_t offset)
{
    const char *end = string_end(text);

    if (offset < 0)
        offset += (int64_t)text_count(text->bytes, end);
    const char *place = text_skip(text->bytes, end, (size_t)offset);
    return place < end || (int64_t)text_count(text->bytes, end) == offset ? place : NULL;
}

static int64_t find_in_text(Vm *vm, const String *haystack, const String *needle, int64_t offset, int flags)
{
    const char *start = place_of(haystack, offset), *end = string_end(haystack);

    if (!start)
        return OUT_OF_RANGE;
    if (flags & SEARCH_LAST && offset < 0) {
        end = text_skip(start, end, text_count(needle->bytes, string_end(needle)));
        start = haystack->bytes;
    }
    const char *found = flags & SEARCH_LAST ? bytes_find_last(vm, start, end, needle->bytes, needle->length)
                                            : bytes_find(start, end, needle->bytes, needle->length);
    return found ? (int64_t)text_count(haystack->bytes, found) : NOT_FOUND;
}

static int64_t find(Vm *vm, const Encoding *encoding, const Value *args, int64_t offset, int flags)
{
    String *haystack = searchable_text(vm, encoding, args[0].string, flags);
    String *needle = searchable_text(vm, encoding, args[1].string, flags);
    int64_t position = find_in_text(vm, haystack, needle, offset, flags);

    string_release(vm, haystack);
    string_release(vm, needle);
    return position;
}

static bool give_position(Vm *vm, const Value *args, int flags, Value *result)
{
    const Encoding *encoding = argument_encoding(vm, 4);

    if (!encoding)
        return false;
    int64_t position = find(vm, encoding, args, args[2].integer, flags);
    if (position == OUT_OF_RANGE)
        return throw_argument_value(vm, 3, "must be contained in argument #1 ($haystack)");
    return give(result, position == NOT_FOUND ? value_bool(false) : value_int(position));
}

static bool give_side(Vm *vm, const Value *args, int flags, Value *result)
{
    const Encoding *encoding = argument_encoding(vm, 4);

    if (!encoding)
        return false;
    int64_t position = find(vm, encoding, args, 0, flags);
    if (position == NOT_FOUND)
        return give(result, value_bool(false));

    String *text = encoding_decode(vm, encoding, args[0].string);
    const char *found = place_of(text, position);
    *result = value_is_true(&args[2]) ? value_encoded(vm, encoding, text, text->bytes, found)
                                      : value_encoded(vm, encoding, text, found, string_end(text));
    string_release(vm, text);
    return true;
}

#define POSITION_SIGNATURE "string $haystack, string $needle, int $offset = 0, ?string $encoding = null: int|false"
#define SIDE_SIGNATURE \
    "string $haystack, string $needle, bool $before_needle = false, ?string $encoding = null: string|false"

BUILTIN(mb_strpos, POSITION_SIGNATURE)
{
    return give_position(vm, args, 0, result);
}

BUILTIN(mb_strrpos, POSITION_SIGNATURE)
{
    return give_position(vm, args, SEARCH_LAST, result);
}

BUILTIN(mb_stripos, POSITION_SIGNATURE)
{
    return give_position(vm, args, SEARCH_ANY_CASE, result);
}

BUILTIN(mb_strripos, POSITION_SIGNATURE)
{
    return give_position(vm, args, SEARCH_LAST | SEARCH_ANY_CASE, result);
}

BUILTIN(mb_strstr, SIDE_SIGNATURE)
{
    return give_side(vm, args, 0, result);
}

BUILTIN(mb_strrchr, SIDE_SIGNATURE)
{
    return give_side(vm, args, SEARCH_LAST, result);
}

BUILTIN(mb_stristr, SIDE_SIGNATURE)
{
    return give_side(vm, args, SEARCH_ANY_CASE, result);
}

BUILTIN(mb_strrichr, SIDE_SIGNATURE)
{
    return give_side(vm, args, SEARCH_LAST | SEARCH_ANY_CASE, result);
}

BUILTIN(mb_substr_count, "string $haystack, string $needle, ?string $encoding = null: int")
{
    if (!args[1].string->length)
        return throw_argument_value(vm, 2, "must not be empty");
    const Encoding *encoding = argument_encoding(vm, 3);
    if (!encoding)
        return false;

    String *haystack = encoding_decode(vm, encoding, args[0].string);
    String *needle = encoding_decode(vm, encoding, args[1].string);
    size_t length = needle->length;
    int64_t count = 0;
    for (const char *at = haystack->bytes; length && (at = bytes_find(at, string_end(haystack), needle->bytes, length));
         at += length)
        count++;
    string_release(vm, haystack);
    string_release(vm, needle);
    return length ? give(result, value_int(count)) : throw_argument_value(vm, 2, "must not be empty");
}
