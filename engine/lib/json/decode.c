/* decode.c: JSON text as values. The NUL after the text ends every loop. A function here that returns false has
 * recorded an error and stored nothing. */
#include "base/number.h"
#include "lib/json/json.h"
#include "lib/standard/string/bytes.h"
#include "value/upcalls.h"

#define RECENT_KEY_COUNT 64
#define RECENT_DEPTH_COUNT 16

typedef struct Decoder {
    Vm *vm;
    const char *at, *end;
    uint32_t flags;
    bool builds; /* if not, containers are left empty */
    JsonError error;
    int64_t depth_left;
    Buffer unescaped;
    /* Documents repeat their keys. Sharing them saves memory and hashing. */
    uint64_t recent_key_mask;
    String *recent_keys[RECENT_KEY_COUNT];
    /* Records that follow each other tend to have as many members, so each gets the room that the last one took. */
    uint8_t recent_sizes[RECENT_DEPTH_COUNT];
} Decoder;

/* A string's bytes, in the text or in the decoder's buffer. */
typedef struct Text {
    const char *bytes;
    size_t length;
} Text;

#define IS_PLAIN(byte) ((byte) >= ' ' && (byte) < 0x80 && (byte) != '"' && (byte) != '\\')
static const bool is_plain[] = {BYTE_TABLE(IS_PLAIN)};

static bool decode_value(Decoder *decoder, Value *result);

static bool fail(Decoder *decoder, JsonError error)
{
    decoder->error = error;
    return false;
}

/* Skips white space, and returns the byte after it. */
ALWAYS_INLINE char peek(Decoder *decoder)
{
    const char *at = decoder->at;

    while ((uint8_t)*at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r'))
        at++;
    decoder->at = at;
    return *at;
}

/* Returns the number of the `\uXXXX` at `at`, or -1 if there is none. */
static int32_t read_unit(const char *at)
{
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    for (size_t index = 2; index < 6; index++) {
        if (!ascii_is_hex(at[index]))
            return -1;
    }
    return ascii_hex_pair(at + 2) << 8 | ascii_hex_pair(at + 4);
}

static bool read_escape(Decoder *decoder)
{
    static const char meanings[256] = {
        ['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r', ['t'] = '\t', ['"'] = '"', ['/'] = '/', ['\\'] = '\\'};
    char meaning = meanings[(uint8_t)decoder->at[1]];

    if (meaning) {
        buffer_append_byte(&decoder->unescaped, meaning);
        decoder->at += 2;
        return true;
    }
    int32_t code_point = read_unit(decoder->at);
    if (code_point < 0)
        return fail(decoder, JSON_ERROR_SYNTAX);
    decoder->at += 6;
    if ((code_point & ~0x7ff) == 0xd800) {
        int32_t low = read_unit(decoder->at);
        if (code_point >= 0xdc00 || (low & ~0x3ff) != 0xdc00)
            return fail(decoder, JSON_ERROR_UTF16);
        code_point = 0x10000 + ((code_point & 0x3ff) << 10 | (low & 0x3ff));
        decoder->at += 6;
    }
    buffer_append_utf8(&decoder->unescaped, (uint32_t)code_point);
    return true;
}

static bool read_invalid_byte(Decoder *decoder)
{
    if (!(decoder->flags & (JSON_INVALID_UTF8_IGNORE | JSON_INVALID_UTF8_SUBSTITUTE)))
        return fail(decoder, JSON_ERROR_UTF8);
    if (decoder->flags & JSON_INVALID_UTF8_SUBSTITUTE)
        buffer_append_utf8(&decoder->unescaped, 0xfffd);
    decoder->at++;
    return true;
}

/* Returns the end of the bytes that stand for themselves. */
ALWAYS_INLINE const char *skip_verbatim(const char *start)
{
    const uint8_t *at = (const uint8_t *)start;
    uint32_t code_point;

    for (size_t length = 1; length; at += length) {
        while (is_plain[*at])
            at++;
        length = *at < 0x80 ? 0 : json_read_utf8(at, &code_point);
    }
    return (const char *)at;
}

static bool read_escaped_text(Decoder *decoder, const char *stop, Text *text)
{
    Buffer *buffer = &decoder->unescaped;

    for (buffer->length = 0;; stop = skip_verbatim(decoder->at)) {
        buffer_append(buffer, decoder->at, (size_t)(stop - decoder->at));
        decoder->at = stop;
        if (*stop == '"')
            break;
        if ((uint8_t)*stop < ' ')
            return fail(decoder, JSON_ERROR_CTRL_CHAR);
        if (!(*stop == '\\' ? read_escape(decoder) : read_invalid_byte(decoder)))
            return false;
    }
    decoder->at++;
    *text = (Text){buffer->bytes, buffer->length};
    return true;
}

/* Reads the string whose opening quote is next. */
static inline bool read_text(Decoder *decoder, Text *text)
{
    const char *start = ++decoder->at, *stop = skip_verbatim(start);

    if (*stop != '"')
        return read_escaped_text(decoder, stop, text);
    decoder->at = stop + 1;
    *text = (Text){start, (size_t)(stop - start)};
    return true;
}

/* What is wrong with the next token itself comes before its being out of place. */
COLD static bool fail_unexpected(Decoder *decoder)
{
    uint8_t byte = (uint8_t)peek(decoder);
    uint32_t code_point;
    Text text;

    if (byte == '"' && !read_text(decoder, &text))
        return false;
    if (byte < ' ' && decoder->at < decoder->end)
        return fail(decoder, JSON_ERROR_CTRL_CHAR);
    if (byte >= 0x80 && !json_read_utf8((const uint8_t *)decoder->at, &code_point))
        return fail(decoder, JSON_ERROR_UTF8);
    return fail(decoder, JSON_ERROR_SYNTAX);
}

static const char *skip_fraction_and_exponent(const char *at)
{
    if (at[0] == '.' && ascii_is_digit(at[1]))
        at = ascii_skip_digits(at + 1);
    if (ascii_lower(*at) != 'e')
        return at;
    const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
    return ascii_is_digit(*exponent) ? ascii_skip_digits(exponent) : at;
}

static bool decode_number(Decoder *decoder, Value *result)
{
    const char *start = decoder->at, *digits = start + (*start == '-');
    int64_t integer;

    if (!ascii_is_digit(*digits))
        return fail_unexpected(decoder);
    const char *point = *digits == '0' ? digits + 1 : ascii_skip_digits(digits);
    decoder->at = skip_fraction_and_exponent(point);

    size_t length = (size_t)(decoder->at - start);
    bool is_whole = decoder->at == point;
    if (is_whole && number_parse_canonical_int(start, length, &integer))
        *result = value_int(integer);
    else if (is_whole && *digits == '0')
        *result = value_int(0);
    else if (is_whole && decoder->flags & JSON_BIGINT_AS_STRING)
        *result = value_bytes(decoder->vm, start, length);
    else
        *result = value_float(number_parse_float(start, length, NULL));
    return true;
}

ALWAYS_INLINE bool decode_word(Decoder *decoder, const char *word, Value value, Value *result)
{
    size_t length = strlen(word);

    for (size_t at = 1; at < length; at++) {
        if (decoder->at[at] != word[at])
            return fail(decoder, JSON_ERROR_SYNTAX);
    }
    decoder->at += length;
    *result = value;
    return true;
}

/* Returns an owned string. */
static String *share_key(Decoder *decoder, Text text)
{
    if (text.length < 2)
        return string_new(decoder->vm, text.bytes, text.length);

    size_t mix = text.length * 7 + (size_t)(uint8_t)text.bytes[0] * 3 + (uint8_t)text.bytes[text.length - 1];
    size_t index = mix % RECENT_KEY_COUNT;
    String **recent = &decoder->recent_keys[index];
    if (decoder->recent_key_mask >> index & 1) {
        if ((*recent)->length == text.length && memcmp((*recent)->bytes, text.bytes, text.length) == 0)
            return string_retain(*recent);
        string_release(decoder->vm, *recent);
    }
    decoder->recent_key_mask |= 1ULL << index;
    *recent = string_new(decoder->vm, text.bytes, text.length);
    return string_retain(*recent);
}

static bool expect(Decoder *decoder, char byte)
{
    if (peek(decoder) != byte)
        return fail_unexpected(decoder);
    decoder->at++;
    return true;
}

static uint8_t *recent_size(Decoder *decoder)
{
    return &decoder->recent_sizes[(uint64_t)decoder->depth_left % RECENT_DEPTH_COUNT];
}

/* Takes `value`. */
static bool store_member(Decoder *decoder, Array **members, String *key, Value value)
{
    bool is_property = !(decoder->flags & JSON_OBJECT_AS_ARRAY);

    if (!decoder->builds || (is_property && key->length && !key->bytes[0])) {
        value_release(decoder->vm, &value);
        return !decoder->builds || fail(decoder, JSON_ERROR_INVALID_PROPERTY_NAME);
    }
    if (*members == array_empty())
        *members = array_new_hash(decoder->vm, *recent_size(decoder));
    array_set(decoder->vm, members, is_property ? array_key_name(key) : array_key_string(key), value);
    return true;
}

static bool decode_member(Decoder *decoder, Array **members)
{
    Text text;
    Value value;

    if (peek(decoder) != '"')
        return fail_unexpected(decoder);
    if (!read_text(decoder, &text))
        return false;
    String *key = share_key(decoder, text);
    bool is_stored =
        expect(decoder, ':') && decode_value(decoder, &value) && store_member(decoder, members, key, value);
    string_release(decoder->vm, key);
    return is_stored;
}

static bool decode_element(Decoder *decoder, Array **elements)
{
    Value value;

    if (!decode_value(decoder, &value))
        return false;
    if (!decoder->builds) {
        value_release(decoder->vm, &value);
        return true;
    }
    if (*elements == array_empty())
        *elements = array_new(decoder->vm, 4);
    array_push(decoder->vm, *elements, value);
    return true;
}

/* PHP makes an object once its first member is read, which shows in the objects' numbers. */
static bool decode_items(Decoder *decoder, char closing, Array **items, Object **object)
{
    char next = peek(decoder);

    for (bool has_more = next != ']' && next != '}'; has_more; decoder->at += has_more) {
        if (!(closing == '}' ? decode_member(decoder, items) : decode_element(decoder, items)))
            return false;
        if (object && !*object)
            *object = object_allocate(decoder->vm, CLASS(stdClass), NULL);
        next = peek(decoder);
        has_more = next == ',';
    }
    if (next != closing && (next == ']' || next == '}'))
        return fail(decoder, JSON_ERROR_STATE_MISMATCH);
    return expect(decoder, closing);
}

static bool decode_container(Decoder *decoder, char closing, Value *result)
{
    Vm *vm = decoder->vm;
    bool is_object = closing == '}' && decoder->builds && !(decoder->flags & JSON_OBJECT_AS_ARRAY);
    Array *items = array_empty();
    Object *object = NULL;

    if (--decoder->depth_left <= 0 || stack_is_exhausted(vm->stack.machine_limit))
        return fail(decoder, JSON_ERROR_DEPTH);
    decoder->at++;
    if (!decode_items(decoder, closing, &items, is_object ? &object : NULL)) {
        array_release(vm, items);
        if (object)
            object_release(vm, object);
        return false;
    }
    if (closing == '}')
        *recent_size(decoder) = items->count <= UINT8_MAX ? (uint8_t)items->count : 0;
    decoder->depth_left++;
    if (object)
        object->dynamic = items;
    *result =
        is_object ? value_object(object ? object : object_allocate(vm, CLASS(stdClass), NULL)) : value_array(items);
    return true;
}

static bool decode_value(Decoder *decoder, Value *result)
{
    Text text;

    switch (peek(decoder)) {
    case '"':
        if (!read_text(decoder, &text))
            return false;
        *result = value_bytes(decoder->vm, text.bytes, text.length);
        return true;
    case '{':
        return decode_container(decoder, '}', result);
    case '[':
        return decode_container(decoder, ']', result);
    case 't':
        return decode_word(decoder, "true", value_bool(true), result);
    case 'f':
        return decode_word(decoder, "false", value_bool(false), result);
    case 'n':
        return decode_word(decoder, "null", value_null(), result);
    default:
        return decode_number(decoder, result);
    }
}

JsonError json_decode(Vm *vm, const String *text, uint32_t flags, int64_t max_depth, Value *result)
{
    Decoder decoder = {
        .vm = vm,
        .at = text->bytes,
        .end = string_end(text),
        .flags = flags,
        .builds = result != NULL,
        .depth_left = max_depth,
        .unescaped = buffer_new(vm),
    };
    Value value;

    if (decode_value(&decoder, &value)) {
        peek(&decoder);
        if ((decoder.at == decoder.end || fail_unexpected(&decoder)) && result)
            *result = value;
        else
            value_release(vm, &value);
    }
    for (uint64_t mask = decoder.recent_key_mask; mask; mask &= mask - 1)
        string_release(vm, decoder.recent_keys[__builtin_ctzll(mask)]);
    buffer_free(&decoder.unescaped);
    return decoder.error;
}
