/* graphemes.c: the string functions that count what a reader takes for one character, on libunistring. */
#include "lib/builtin.h"
#include <unicase.h>
#include <unigbrk.h>
#include <uninorm.h>
#include <unistr.h>

#define LONGEST_PIECE ((INT64_C(1) << 30) - 1)
#define FIRST_WINDOW 64

typedef enum Measure {
    IN_GRAPHEMES,
    IN_BYTES,
    IN_CODE_POINTS
} Measure;

CONSTANT_INT(GRAPHEME_EXTR_COUNT, IN_GRAPHEMES);
CONSTANT_INT(GRAPHEME_EXTR_MAXBYTES, IN_BYTES);
CONSTANT_INT(GRAPHEME_EXTR_MAXCHARS, IN_CODE_POINTS);

/* Where each grapheme of a text starts, and last where the text ends. */
typedef struct Graphemes {
    size_t *starts, count;
} Graphemes;

static bool is_utf8(const String *text)
{
    return !u8_check((const uint8_t *)text->bytes, text->length);
}

static Graphemes graphemes_of(Vm *vm, const char *bytes, size_t length)
{
    char *is_start = heap_allocate(&vm->heap, length + 1);
    Graphemes graphemes = {0};

    u8_grapheme_breaks((const uint8_t *)bytes, length, is_start);
    is_start[length] = true;
    for (size_t at = 0; at < length; at++)
        graphemes.count += is_start[at];
    graphemes.starts = heap_allocate(&vm->heap, (graphemes.count + 1) * sizeof(size_t));
    for (size_t at = 0, index = 0; at <= length; at++)
        if (is_start[at])
            graphemes.starts[index++] = at;
    heap_free(&vm->heap, is_start, length + 1);
    return graphemes;
}

static void graphemes_free(Vm *vm, const Graphemes *graphemes)
{
    heap_free(&vm->heap, graphemes->starts, (graphemes->count + 1) * sizeof(size_t));
}

static Value slice(Vm *vm, const String *text, const Graphemes *graphemes, size_t first, size_t end)
{
    size_t start = graphemes->starts[first], stop = graphemes->starts[end < graphemes->count ? end : graphemes->count];
    return value_string(string_slice(vm, text, start, stop > start ? stop - start : 0));
}

BUILTIN(grapheme_strlen, "string $string: int|false|null")
{
    if (!is_utf8(args[0].string))
        return true;
    Graphemes graphemes = graphemes_of(vm, args[0].string->bytes, args[0].string->length);
    graphemes_free(vm, &graphemes);
    return give(result, value_int((int64_t)graphemes.count));
}

static int64_t clamped(int64_t number, int64_t most)
{
    return number < 0 ? 0 : number > most ? most : number;
}

BUILTIN(grapheme_substr, "string $string, int $offset, ?int $length = null, string $locale = \"\": string|false")
{
    int64_t offset = args[1].integer, length = value_is_int(&args[2]) ? args[2].integer : INT32_MAX;

    if (offset != (int32_t)offset || length != (int32_t)length)
        return throw_argument_value(vm, offset != (int32_t)offset ? 2 : 3, "is too large");
    if (!is_utf8(args[0].string))
        return give(result, value_bool(false));
    Graphemes graphemes = graphemes_of(vm, args[0].string->bytes, args[0].string->length);
    int64_t count = (int64_t)graphemes.count, first = clamped(offset < 0 ? count + offset : offset, count);
    *result = slice(vm, args[0].string, &graphemes, first, clamped((length < 0 ? count : first) + length, count));
    graphemes_free(vm, &graphemes);
    return true;
}

BUILTIN(grapheme_str_split, "string $string, int $length = 1: array|false")
{
    int64_t length = args[1].integer;

    if (length < 1 || length > LONGEST_PIECE)
        return throw_argument_value(vm, 2, "must be greater than 0 and less than or equal to %d", (int)LONGEST_PIECE);
    Graphemes graphemes = graphemes_of(vm, args[0].string->bytes, args[0].string->length);
    Array *pieces = array_new(vm, (graphemes.count + length - 1) / length);
    for (size_t first = 0; first < graphemes.count; first += length)
        array_push(vm, pieces, slice(vm, args[0].string, &graphemes, first, first + length));
    graphemes_free(vm, &graphemes);
    return give(result, value_array(pieces));
}

/* Extracting */

static size_t measure_of(Measure measure, const char *grapheme, size_t length)
{
    return measure == IN_GRAPHEMES ? 1 : measure == IN_BYTES ? length : u8_mbsnlen((const uint8_t *)grapheme, length);
}

/* Returns the bytes of the first graphemes that fit in `size`. Scripts walk long texts this way, so it looks only
 * through a window, whose last grapheme may be cut short. */
static size_t fitting_bytes(Vm *vm, const char *bytes, size_t length, Measure measure, size_t size)
{
    for (size_t window = FIRST_WINDOW;; window *= 2) {
        Graphemes graphemes = graphemes_of(vm, bytes, window < length ? window : length);
        size_t index = 0;
        for (size_t used = 0; index < graphemes.count; index++) {
            size_t start = graphemes.starts[index];
            if ((used += measure_of(measure, bytes + start, graphemes.starts[index + 1] - start)) > size)
                break;
        }
        size_t end = graphemes.starts[index];
        graphemes_free(vm, &graphemes);
        /* A code point that the window cuts reads as a grapheme of its own. */
        if (window >= length || index + 1 < graphemes.count)
            return end;
    }
}

BUILTIN(grapheme_extract,
        "string $haystack, int $size, int $type = GRAPHEME_EXTR_COUNT, int $offset = 0, &$next = null: string|false")
{
    const String *text = args[0].string;
    int64_t length = (int64_t)text->length, start = args[3].integer + (args[3].integer < 0 ? length : 0);

    if (!argument_assign(vm, &args[4], value_int(start)))
        return false;
    if (args[2].integer < IN_GRAPHEMES || args[2].integer > IN_CODE_POINTS)
        return throw_argument_value(
            vm, 3, "must be one of GRAPHEME_EXTR_COUNT, GRAPHEME_EXTR_MAXBYTES, or GRAPHEME_EXTR_MAXCHARS");
    while (start >= 0 && start < length && (text->bytes[start] & 0xc0) == 0x80)
        start++;
    if (start < 0 || start >= length)
        return give(result, value_bool(false));
    if (args[1].integer < 0)
        return throw_argument_value(vm, 2, "must be greater than or equal to 0");
    size_t count = fitting_bytes(vm, text->bytes + start, length - start, (Measure)args[2].integer, args[1].integer);
    *result = value_string(string_slice(vm, text, start, count));
    return argument_assign(vm, &args[4], value_int(start + (int64_t)count));
}

/* Comparing */

/* A text as numbers, one for each grapheme, which are equal where the graphemes are canonically equivalent. */
typedef struct Spelling {
    Graphemes graphemes;
    uint32_t *letters;
} Spelling;

static void append_decomposed(Buffer *key, ucs4_t character, bool ignores_case)
{
    ucs4_t parts[UC_DECOMPOSITION_MAX_LENGTH];
    int count = uc_canonical_decomposition(character, parts);

    if (count < 0)
        buffer_append_utf8(key, ignores_case ? uc_tolower(uc_toupper(character)) : character);
    for (int i = 0; i < count; i++)
        append_decomposed(key, parts[i], ignores_case);
}

static Spelling spelling_of(Vm *vm, const String *text, bool ignores_case, Array **alphabet)
{
    Spelling spelling = {.graphemes = graphemes_of(vm, text->bytes, text->length)};
    const size_t *starts = spelling.graphemes.starts;
    Buffer key = buffer_new(vm);
    ucs4_t character;

    spelling.letters = heap_allocate(&vm->heap, spelling.graphemes.count * sizeof(uint32_t));
    for (size_t index = 0; index < spelling.graphemes.count; index++, key.length = 0) {
        for (size_t at = starts[index]; at < starts[index + 1];) {
            at += (size_t)u8_mbtouc(&character, (const uint8_t *)text->bytes + at, text->length - at);
            append_decomposed(&key, character, ignores_case);
        }
        const Value *letter = array_find_bytes(*alphabet, key.bytes, key.length);
        if (!letter) {
            String *name = string_new(vm, key.bytes, key.length);
            letter = array_add_new(vm, alphabet, array_key_name(name), value_int((*alphabet)->count));
            string_release(vm, name);
        }
        spelling.letters[index] = (uint32_t)letter->integer;
    }
    buffer_free(&key);
    return spelling;
}

/* Spells the first two arguments alike. Returns false if one is not UTF-8. */
static bool spell_both(Vm *vm, const Value *args, bool ignores_case, Spelling both[2])
{
    if (!is_utf8(args[0].string) || !is_utf8(args[1].string))
        return false;
    Array *alphabet = array_new_hash(vm, 0);
    for (int i = 0; i < 2; i++)
        both[i] = spelling_of(vm, args[i].string, ignores_case, &alphabet);
    array_release(vm, alphabet);
    return true;
}

static void free_both(Vm *vm, const Spelling both[2])
{
    for (int i = 0; i < 2; i++) {
        heap_free(&vm->heap, both[i].letters, both[i].graphemes.count * sizeof(uint32_t));
        graphemes_free(vm, &both[i].graphemes);
    }
}

/* Returns the first or last position of `needle` from `first` to `last`, or -1. It is Knuth, Morris and Pratt's. */
static int64_t search(Vm *vm, const Spelling *haystack, const Spelling *needle, size_t first, size_t last, bool is_last)
{
    size_t length = needle->graphemes.count;
    int64_t found = -1;

    if (!length)
        return (int64_t)(is_last ? last : first);
    size_t *borders = heap_allocate_zeroed(&vm->heap, length * sizeof(size_t));
    for (size_t at = 1, matched = 0; at < length; at++) {
        while (matched && needle->letters[at] != needle->letters[matched])
            matched = borders[matched - 1];
        borders[at] = matched += needle->letters[at] == needle->letters[matched];
    }
    for (size_t at = first, matched = 0; at < haystack->graphemes.count && at < last + length; at++) {
        while (matched && (matched == length || haystack->letters[at] != needle->letters[matched]))
            matched = borders[matched - 1];
        matched += haystack->letters[at] == needle->letters[matched];
        if (matched == length && (is_last || found < 0))
            found = (int64_t)(at + 1 - length);
    }
    heap_free(&vm->heap, borders, length * sizeof(size_t));
    return found;
}

static bool give_position(Vm *vm, const Value *args, bool ignores_case, bool is_last, Value *result)
{
    Spelling both[2];

    if (!spell_both(vm, args, ignores_case, both))
        return give(result, value_bool(false));
    int64_t count = (int64_t)both[0].graphemes.count, offset = args[2].integer, found = -1;
    if (offset > count || offset < -count)
        throw_argument_value(vm, 3, "must be contained in argument #1 ($haystack)");
    else if (offset < 0 && is_last)
        found = search(vm, &both[0], &both[1], 0, count + offset, true);
    else
        found = search(vm, &both[0], &both[1], offset < 0 ? count + offset : offset, count, is_last);
    free_both(vm, both);
    *result = found < 0 ? value_bool(false) : value_int(found);
    return !vm->exception;
}

static bool give_part(Vm *vm, const Value *args, bool ignores_case, Value *result)
{
    Spelling both[2];

    *result = value_bool(false);
    if (!spell_both(vm, args, ignores_case, both))
        return true;
    size_t count = both[0].graphemes.count;
    int64_t found = search(vm, &both[0], &both[1], 0, count, false);
    if (found >= 0 && value_is_true(&args[2]))
        *result = slice(vm, args[0].string, &both[0].graphemes, 0, found);
    else if (found >= 0)
        *result = slice(vm, args[0].string, &both[0].graphemes, found, count);
    free_both(vm, both);
    return true;
}

#define POSITION_SIGNATURE "string $haystack, string $needle, int $offset = 0, string $locale = \"\": int|false"
#define PART_SIGNATURE \
    "string $haystack, string $needle, bool $beforeNeedle = false, string $locale = \"\": string|false"

BUILTIN(grapheme_strpos, POSITION_SIGNATURE)
{
    return give_position(vm, args, false, false, result);
}

BUILTIN(grapheme_stripos, POSITION_SIGNATURE)
{
    return give_position(vm, args, true, false, result);
}

BUILTIN(grapheme_strrpos, POSITION_SIGNATURE)
{
    return give_position(vm, args, false, true, result);
}

BUILTIN(grapheme_strripos, POSITION_SIGNATURE)
{
    return give_position(vm, args, true, true, result);
}

BUILTIN(grapheme_strstr, PART_SIGNATURE)
{
    return give_part(vm, args, false, result);
}

BUILTIN(grapheme_stristr, PART_SIGNATURE)
{
    return give_part(vm, args, true, result);
}
