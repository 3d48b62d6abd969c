/* slice.c: measuring, cutting, trimming and padding by characters. */
#include "lib/mbstring/codecs/codecs.h"
#include "lib/mbstring/mbstring.h"
#include "lib/standard/string/padding.h"
#include <uniwidth.h>

BUILTIN(mb_strlen, "string $string, ?string $encoding = null: int")
{
    const Encoding *encoding = argument_encoding(vm, 2);
    return encoding && give(result, value_int((int64_t)encoding_length(vm, encoding, args[0].string)));
}

static bool check_negatable(Vm *vm, uint32_t number, int64_t integer)
{
    return integer != INT64_MIN || throw_argument_value(vm, number, "must be between %lld and %lld",
                                                        -(long long)INT64_MAX, (long long)INT64_MAX);
}

BUILTIN(mb_substr, "string $string, int $start, ?int $length = null, ?string $encoding = null: string")
{
    const String *string = args[0].string;
    int64_t offset = args[1].integer, length = length_or_all(&args[2]);
    const Encoding *encoding =
        check_negatable(vm, 2, offset) && check_negatable(vm, 3, length) ? argument_encoding(vm, 4) : NULL;

    if (!encoding)
        return false;
    uint32_t flags = encoding == ENCODING_UTF8 ? string_text_flags(string) : 0;
    size_t width = flags & STRING_ASCII ? 1 : encoding->width;
    if (width) {
        Span span = span_clamp(string->length / width, offset, length);
        const char *start = string->bytes + span.offset * width;
        return give(result, value_part(vm, string, start, start + span.length * width));
    }
    String *text = flags & STRING_VALID_UTF8 ? string_retain(string) : encoding_decode(vm, encoding, string);
    const char *end = string_end(text);
    Span span = span_clamp(offset < 0 || length < 0 ? text_count(text->bytes, end) : text->length, offset, length);
    const char *start = text_skip(text->bytes, end, span.offset);
    const char *stop = text_skip(start, end, span.length);

    *result = text == string ? value_part(vm, text, start, stop) : value_encoded(vm, encoding, text, start, stop);
    string_release(vm, text);
    return true;
}

/* The length of the character at `at`, for an encoding that needs no decoding to tell. */
static size_t measure(const Encoding *encoding, const char *at, const char *end)
{
    size_t length = encoding->width ? encoding->width : encoding->codec->measure(encoding, (const uint8_t *)at);
    return length < (size_t)(end - at) ? length : (size_t)(end - at);
}

BUILTIN(mb_str_split, "string $string, int $length = 1, ?string $encoding = null: array")
{
    int64_t size = args[1].integer;

    if (size < 1 || size > UINT32_MAX / 4)
        return throw_argument_value(vm, 2, size < 1 ? "must be greater than 0" : "is too large");
    const Encoding *encoding = argument_encoding(vm, 3);
    if (!encoding)
        return false;

    bool is_measurable = encoding->width || encoding->codec->measure;
    String *string = is_measurable ? string_retain(args[0].string) : encoding_decode(vm, encoding, args[0].string);
    Array *pieces = array_new(vm, 0);
    for (const char *at = string->bytes, *end = string_end(string); at < end;) {
        const char *start = at;
        for (int64_t i = 0; i < size && at < end; i++)
            at = is_measurable ? at + measure(encoding, at, end) : text_skip(at, end, 1);
        array_push(vm, pieces,
                   is_measurable ? value_part(vm, string, start, at) : value_encoded(vm, encoding, string, start, at));
    }
    string_release(vm, string);
    return give(result, value_array(pieces));
}

/* Returns the last boundary between characters from `start`, which is one, up to `limit`. */
static const char *boundary_before(const Encoding *encoding, const String *string, const char *start, const char *limit)
{
    if (encoding->width)
        return limit - (size_t)(limit - start) % encoding->width;
    if (encoding == ENCODING_UTF8) {
        while (limit > start && is_continuation(*limit))
            limit--;
        return limit;
    }
    if (encoding->codec == &utf16_codec) {
        bool is_little_endian = encoding->flags & ENCODING_LITTLE_ENDIAN ||
                                (encoding->flags & ENCODING_READS_BOM && !strncmp(string->bytes, "\xff\xfe", 2));
        limit -= (limit - start) % 2;
        return limit > start && (limit[is_little_endian ? -1 : -2] & 0xfc) == 0xd8 ? limit - 2 : limit;
    }
    for (size_t length;
         start < limit && (length = measure(encoding, start, string_end(string))) <= (size_t)(limit - start);)
        start += length;
    return start;
}

/* Returns the end of the longest stretch of text from `start` whose encoding has at most `size` bytes. */
static const char *longest_fit(Vm *vm, const Encoding *encoding, const String *text, const char *start, size_t size)
{
    size_t low = 0, high = size;

    while (low < high) {
        size_t middle = high - (high - low) / 2;
        Value trial = value_encoded(vm, encoding, text, start, text_skip(start, string_end(text), middle));
        if (trial.string->length <= size)
            low = middle;
        else
            high = middle - 1;
        value_release(vm, &trial);
    }
    return text_skip(start, string_end(text), low);
}

/* A piece of a stateful encoding gets the shifts that it needs to stand alone, which count toward its length. */
static Value cut_stateful(Vm *vm, const Encoding *encoding, const String *string, size_t offset, size_t length)
{
    String *head = string_new(vm, string->bytes, offset);
    String *text = encoding_decode(vm, encoding, string), *skipped = encoding_decode(vm, encoding, head);
    bool ends_midway = skipped->length && (uint8_t)string_end(skipped)[-1] == 0xff;
    const char *start =
        text_skip(text->bytes, string_end(text), text_count(skipped->bytes, string_end(skipped)) - ends_midway);
    Value piece = value_encoded(vm, encoding, text, start, longest_fit(vm, encoding, text, start, length));

    string_release(vm, head);
    string_release(vm, skipped);
    string_release(vm, text);
    return piece;
}

BUILTIN(mb_strcut, "string $string, int $start, ?int $length = null, ?string $encoding = null: string")
{
    const String *string = args[0].string;
    const Encoding *encoding = argument_encoding(vm, 4);
    int64_t length = length_or_all(&args[2]);
    Span span = span_clamp(string->length, args[1].integer, length);

    if (!encoding)
        return false;
    if (args[1].integer > (int64_t)string->length)
        return give_same(result, string_empty());
    size_t size = length < 0 ? span.length : span_clamp(string->length, 0, length).length;
    if (encoding->flags & ENCODING_STATEFUL)
        return give(result, cut_stateful(vm, encoding, string, span.offset, size));

    const char *start = boundary_before(encoding, string, string->bytes, string->bytes + span.offset);
    const char *limit = size < (size_t)(string_end(string) - start) ? start + size : string_end(string);
    return give(result, value_part(vm, string, start, boundary_before(encoding, string, start, limit)));
}

static int64_t character_width(uint32_t character)
{
    return character >= 0x1100 && character <= LAST_CHARACTER && uc_width(character, "UTF-8") == 2 ? 2 : 1;
}

static int64_t text_width(const char *at, const char *end)
{
    int64_t width = 0;

    while (at < end) {
        /* No character is wide that has fewer than three bytes. */
        static const ByteSet long_leads = {{[3] = UINT64_MAX << (0xe0 - 0xc0)}};
        const char *narrow = at;
        if ((uint8_t)*at >= 0xe0) {
            width += character_width(text_next(&at));
        } else {
            at = byte_set_find(&long_leads, at, end);
            width += (int64_t)text_count(narrow, at);
        }
    }
    return width;
}

BUILTIN(mb_strwidth, "string $string, ?string $encoding = null: int")
{
    const Encoding *encoding = argument_encoding(vm, 2);

    if (!encoding)
        return false;
    String *text = encoding_decode(vm, encoding, args[0].string);
    *result = value_int(text_width(text->bytes, string_end(text)));
    string_release(vm, text);
    return true;
}

static bool trim_to_width(Vm *vm, const Encoding *encoding, const String *text, const Value *args, Value *result)
{
    const char *end = string_end(text);
    int64_t count = (int64_t)text_count(text->bytes, end), width = args[2].integer;
    int64_t offset = args[1].integer + (args[1].integer < 0 ? count : 0);

    if (offset < 0 || offset > count)
        return throw_argument_value(vm, 2, "is out of range");
    const char *start = text_skip(text->bytes, end, (size_t)offset), *stop = start;
    int64_t whole = text_width(start, end);
    if (width < 0) {
        if (!builtin_error(vm, E_DEPRECATED, "passing a negative integer to argument #3 ($width) is deprecated"))
            return false;
        if ((width += whole) < 0)
            return throw_argument_value(vm, 3, "is out of range");
    }
    if (whole <= width)
        return give(result, value_encoded(vm, encoding, text, start, end));

    String *marker = encoding_decode(vm, encoding, args[3].string);
    Buffer trimmed = buffer_new(vm);
    width -= text_width(marker->bytes, string_end(marker));
    for (const char *at = start; (width -= character_width(text_next(&at))) >= 0;)
        stop = at;
    buffer_append(&trimmed, start, (size_t)(stop - start));
    buffer_append_string(&trimmed, marker);
    string_release(vm, marker);
    return give_encoded(vm, result, encoding, buffer_finish(&trimmed));
}

BUILTIN(mb_strimwidth,
        "string $string, int $start, int $width, string $trim_marker = \"\", ?string $encoding = null: string")
{
    const Encoding *encoding = argument_encoding(vm, 5);

    if (!encoding)
        return false;
    String *text = encoding_decode(vm, encoding, args[0].string);
    bool is_trimmed = trim_to_width(vm, encoding, text, args, result);
    string_release(vm, text);
    return is_trimmed;
}

/* `characters` is a set by code, or NULL for white space. */
static bool is_trimmed(const Array *characters, const char *at)
{
    uint32_t code = text_next(&at);

    if (characters)
        return array_find_int(characters, code);
    return code < 0x80 ? !code || ascii_is_space((int)code)
                       : (code >= 0x2000 && code <= 0x200a) || code == 0x85 || code == 0xa0 || code == 0x1680 ||
                             code == 0x180e || code == 0x2028 || code == 0x2029 || code == 0x202f || code == 0x205f ||
                             code == 0x3000;
}

static Array *character_set(Vm *vm, const Encoding *encoding, const String *bytes)
{
    String *text = encoding_decode(vm, encoding, bytes);
    Array *set = array_new_hash(vm, 0);

    for (const char *at = text->bytes; at < string_end(text);)
        array_find_or_add(vm, &set, array_key_int(text_next(&at)));
    string_release(vm, text);
    return set;
}

static bool trim(Vm *vm, const Value *args, bool from_left, bool from_right, Value *result)
{
    const Encoding *encoding = argument_encoding(vm, 3);

    if (!encoding)
        return false;
    String *text = encoding_decode(vm, encoding, args[0].string);
    Array *characters = value_is_string(&args[1]) ? character_set(vm, encoding, args[1].string) : NULL;
    const char *start = text->bytes, *end = string_end(text);

    while (from_left && start < end && is_trimmed(characters, start))
        text_next(&start);
    while (from_right && start < end && is_trimmed(characters, text_previous(end)))
        end = text_previous(end);
    *result =
        (size_t)(end - start) == text->length ? value_retain(&args[0]) : value_encoded(vm, encoding, text, start, end);
    if (characters)
        array_release(vm, characters);
    string_release(vm, text);
    return true;
}

#define TRIM_SIGNATURE "string $string, ?string $characters = null, ?string $encoding = null: string"

BUILTIN(mb_trim, TRIM_SIGNATURE)
{
    return trim(vm, args, true, true, result);
}

BUILTIN(mb_ltrim, TRIM_SIGNATURE)
{
    return trim(vm, args, true, false, result);
}

BUILTIN(mb_rtrim, TRIM_SIGNATURE)
{
    return trim(vm, args, false, true, result);
}

static void append_padding(Vm *vm, Buffer *padded, const Encoding *encoding, const String *pattern, size_t count)
{
    String *text = encoding_decode(vm, encoding, pattern);
    size_t length = text_count(text->bytes, string_end(text));

    buffer_reserve(padded, size_product(vm, count / length, pattern->length, 0));
    for (; count >= length; count -= length)
        buffer_append_string(padded, pattern);
    Value rest = value_encoded(vm, encoding, text, text->bytes, text_skip(text->bytes, string_end(text), count));
    buffer_append_string(padded, rest.string);
    value_release(vm, &rest);
    string_release(vm, text);
}

BUILTIN(mb_str_pad, "string $string, int $length, string $pad_string = \" \", int $pad_type = STR_PAD_RIGHT, "
                    "?string $encoding = null: string")
{
    const String *string = args[0].string, *pattern = args[2].string;
    const Encoding *encoding = argument_encoding(vm, 5);

    if (!encoding)
        return false;
    size_t length = encoding_length(vm, encoding, string);
    if (args[1].integer <= (int64_t)length)
        return give_same(result, string);
    if (!encoding_length(vm, encoding, pattern))
        return throw_argument_value(vm, 3, "must not be empty");
    if (!padding_check_side(vm, args[3].integer))
        return false;

    size_t missing = (size_t)args[1].integer - length, left = padding_on_left(args[3].integer, missing), size;
    if (__builtin_mul_overflow(missing / encoding_length(vm, encoding, pattern), pattern->length, &size) ||
        size > INT64_MAX)
        return throw_error(vm, "String size overflow");
    Buffer padded = buffer_new(vm);
    append_padding(vm, &padded, encoding, pattern, left);
    buffer_append_string(&padded, string);
    append_padding(vm, &padded, encoding, pattern, missing - left);
    return give_buffer(result, &padded);
}

/* Returns NULL on failure. */
static const Encoding *stateless_encoding(Vm *vm, const char *function)
{
    const Encoding *encoding = argument_encoding(vm, 2);

    if (!encoding || !(encoding->flags & ENCODING_STATEFUL))
        return encoding;
    throw_value_error(vm, "%s() does not support the \"%s\" encoding", function, encoding->name);
    return NULL;
}

BUILTIN(mb_ord, "string $string, ?string $encoding = null: int|false")
{
    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    const Encoding *encoding = stateless_encoding(vm, "mb_ord");
    if (!encoding)
        return false;

    String *head =
        string_slice(vm, args[0].string, 0, span_clamp(args[0].string->length, 0, 2 * LONGEST_SEQUENCE).length);
    String *text = encoding_decode(vm, encoding, head);
    uint32_t character = text->length ? text_next(&(const char *){text->bytes}) : BAD_INPUT;
    string_release(vm, text);
    string_release(vm, head);
    return give(result, character == BAD_INPUT ? value_bool(false) : value_int(character));
}

BUILTIN(mb_chr, "int $codepoint, ?string $encoding = null: string|false")
{
    Encoder encoder = {vm, stateless_encoding(vm, "mb_chr"), .bytes = buffer_new(vm)};
    uint32_t character = (uint32_t)args[0].integer;

    if (!encoder.encoding)
        return false;
    if ((uint64_t)args[0].integer <= LAST_CHARACTER &&
        !(encoder.encoding == ENCODING_UTF8 && is_surrogate(character)) &&
        encoder.encoding->codec->put(&encoder, character))
        return give_buffer(result, &encoder.bytes);
    buffer_free(&encoder.bytes);
    return give(result, value_bool(false));
}
