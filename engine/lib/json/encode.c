/* encode.c: values as JSON text. A function here that returns false has ended the encoding. */
#include "base/number.h"
#include "lib/json/json.h"
#include "lib/standard/dump/ancestry.h"
#include "lib/standard/string/bytes.h"
#include "value/lazy.h"
#include "value/php5.h"
#include "value/prefetch.h"
#include "value/property.h"
#include "vm/call.h"
#include <math.h>

typedef struct Encoder {
    Vm *vm;
    Buffer *buffer;
    uint32_t flags;
    uint8_t escaped_classes; /* of byte_classes */
    JsonError error;
    int64_t depth, max_depth;
    const Ancestry *arrays;
    uint32_t indirections; /* the references and objects on the way here, without which no array can recur */
} Encoder;

/* The classes that flags govern have those flags' bits. */
#define ALWAYS_ESCAPED 0x80
#define CLASS_OF_BYTE(byte) \
    ((byte) < ' ' || (byte) >= 0x80 || (byte) == '"' || (byte) == '\\' ? ALWAYS_ESCAPED \
     : (byte) == '<' || (byte) == '>'                                  ? JSON_HEX_TAG \
     : (byte) == '&'                                                   ? JSON_HEX_AMP \
     : (byte) == '\''                                                  ? JSON_HEX_APOS \
     : (byte) == '/'                                                   ? JSON_UNESCAPED_SLASHES \
                                                                       : 0)
static const uint8_t byte_classes[] = {BYTE_TABLE(CLASS_OF_BYTE)};

#define LONGEST_ESCAPE 12 /* a surrogate pair */

static bool encode_value(Encoder *encoder, const Value *value);

/* Records the error, and writes `substitute` if the caller wants partial output. */
static bool fail(Encoder *encoder, JsonError error, const char *substitute)
{
    encoder->error = error;
    buffer_append_text(encoder->buffer, substitute);
    return encoder->flags & JSON_PARTIAL_OUTPUT_ON_ERROR;
}

static void encode_float(Encoder *encoder, double real, bool keeps_fraction)
{
    Buffer *buffer = encoder->buffer;
    size_t start = buffer->length;
    bool has_point = false;

    number_append_float(buffer, real, encoder->vm->serialize_precision);
    for (size_t at = start; at < buffer->length; at++) {
        buffer->bytes[at] = ascii_lower(buffer->bytes[at]);
        has_point |= buffer->bytes[at] == '.';
    }
    if (keeps_fraction && !has_point)
        buffer_append_text(buffer, ".0");
}

static char *write_unit(char *out, uint32_t unit, const char *digits)
{
    *out++ = '\\';
    *out++ = 'u';
    for (int shift = 12; shift >= 0; shift -= 4)
        *out++ = digits[unit >> shift & 0xf];
    return out;
}

static char *write_code_point(char *out, uint32_t code_point)
{
    static const char digits[] = "0123456789abcdef";

    if (code_point < 0x10000)
        return write_unit(out, code_point, digits);
    out = write_unit(out, 0xd800 | (code_point - 0x10000) >> 10, digits);
    return write_unit(out, 0xdc00 | (code_point & 0x3ff), digits);
}

static char *write_ascii_escape(const Encoder *encoder, char *out, uint8_t byte)
{
    static const char letters[128] = {
        ['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't', ['"'] = '"', ['/'] = '/', ['\\'] = '\\'};

    if (!letters[byte] || (byte == '"' && encoder->flags & JSON_HEX_QUOT))
        return byte < ' ' ? write_code_point(out, byte) : write_unit(out, byte, "0123456789ABCDEF");
    *out++ = '\\';
    *out++ = letters[byte];
    return out;
}

/* How many bytes one replacement character stands for: the lead, and what follows it until a byte could start anew. */
static size_t invalid_length(const uint8_t *at)
{
    size_t most = at[0] < 0xc2 || at[0] > 0xf4 ? 1 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4, length = 1;

    while (length < most && at[length] >= 0x80 && (at[length] < 0xc2 || at[length] > 0xf4))
        length++;
    return length;
}

/* Writes the character at `*at` and moves past it. Returns NULL if it is invalid and no flag says what to do. */
static char *write_multibyte(const Encoder *encoder, char *out, const uint8_t **at)
{
    const uint8_t *bytes = *at;
    uint32_t flags = encoder->flags, code_point;
    size_t length = json_read_utf8(bytes, &code_point);

    *at += length ? length : invalid_length(bytes);
    if (!length) {
        if (flags & JSON_INVALID_UTF8_IGNORE)
            return out;
        if (!(flags & JSON_INVALID_UTF8_SUBSTITUTE))
            return NULL;
        return stpcpy(out, flags & JSON_UNESCAPED_UNICODE ? "\xef\xbf\xbd" : "\\ufffd");
    }
    bool ends_line = code_point == 0x2028 || code_point == 0x2029;
    if (!(flags & JSON_UNESCAPED_UNICODE) || (ends_line && !(flags & JSON_UNESCAPED_LINE_TERMINATORS)))
        return write_code_point(out, code_point);
    while (length--)
        *out++ = (char)*bytes++;
    return out;
}

/* The NUL after the string stops the inner loop, and there is always room for the rest unescaped. */
static bool encode_text(Encoder *encoder, const String *string, const char *substitute)
{
    Buffer *buffer = encoder->buffer;
    const uint8_t *at = (const uint8_t *)string->bytes, *end = at + string->length;
    uint8_t escaped = encoder->escaped_classes;
    size_t start = buffer->length;
    char *out = buffer_reserve(buffer, string->length + 2);

    *out++ = '"';
    for (;;) {
        for (uint8_t byte; !(byte_classes[byte = *at] & escaped); at++)
            *out++ = (char)byte;
        if (at == end)
            break;
        buffer->length = (size_t)(out - buffer->bytes);
        out = buffer_reserve(buffer, (size_t)(end - at) + LONGEST_ESCAPE);
        out = *at < 0x80 ? write_ascii_escape(encoder, out, *at++) : write_multibyte(encoder, out, &at);
        if (!out) {
            buffer->length = start;
            return fail(encoder, JSON_ERROR_UTF8, substitute);
        }
    }
    *out++ = '"';
    buffer->length = (size_t)(out - buffer->bytes);
    return true;
}

static bool encode_numeric_string(Encoder *encoder, const String *string)
{
    Number number = number_parse(string->bytes, string->length);

    if (number.kind == NUMBER_NONE || number.has_trailing_text || (number.kind == NUMBER_FLOAT && isinf(number.real)))
        return encode_text(encoder, string, "null");
    if (number.kind == NUMBER_INT)
        buffer_append_int(encoder->buffer, number.integer);
    else
        encode_float(encoder, number.real, encoder->flags & JSON_PRESERVE_ZERO_FRACTION);
    return true;
}

static void start_line(Encoder *encoder)
{
    if (!(encoder->flags & JSON_PRETTY_PRINT))
        return;
    size_t width = (size_t)encoder->depth * 4;
    char *out = buffer_reserve(encoder->buffer, width + 1);
    *out++ = '\n';
    for (size_t at = 0; at < width; at += 4)
        memset(out + at, ' ', 4);
    encoder->buffer->length += width + 1;
}

static void open_container(Encoder *encoder, char bracket)
{
    buffer_append_byte(encoder->buffer, bracket);
    encoder->depth++;
}

/* Each item is followed by a comma, and the last one's is taken back here. */
static bool close_container(Encoder *encoder, char bracket)
{
    Buffer *buffer = encoder->buffer;
    bool is_too_deep = encoder->depth-- > encoder->max_depth;

    if (buffer->bytes[buffer->length - 1] == ',') {
        buffer->length--;
        start_line(encoder);
    }
    buffer_append_byte(buffer, bracket);
    return !is_too_deep || fail(encoder, JSON_ERROR_DEPTH, "");
}

static bool encode_item(Encoder *encoder, const Value *value)
{
    if (!encode_value(encoder, value))
        return false;
    buffer_append_byte(encoder->buffer, ',');
    return true;
}

static bool encode_member(Encoder *encoder, ArrayKey key, const Value *value)
{
    Buffer *buffer = encoder->buffer;

    start_line(encoder);
    if (!key.string) {
        buffer_append_byte(buffer, '"');
        buffer_append_int(buffer, key.index);
        buffer_append_byte(buffer, '"');
    } else if (!encode_text(encoder, key.string, "\"\"")) {
        return false;
    }
    buffer_append_byte(buffer, ':');
    if (encoder->flags & JSON_PRETTY_PRINT)
        buffer_append_byte(buffer, ' ');
    return encode_item(encoder, value);
}

/* Among an object's properties, a name that starts with a NUL is not public. */
static bool encode_members(Encoder *encoder, const Array *array, bool are_properties)
{
    open_container(encoder, '{');
    ARRAY_FOREACH (array, entry) {
        const String *name = entry.key.string;
        bool is_hidden = are_properties && name && name->length && !name->bytes[0];
        if (!is_hidden && !encode_member(encoder, entry.key, entry.value))
            return false;
    }
    return close_container(encoder, '}');
}

static bool encode_list(Encoder *encoder, const Array *array)
{
    open_container(encoder, '[');
    ARRAY_FOREACH (array, entry) {
        prefetch_later_row(array, entry.next_position);
        start_line(encoder);
        if (!encode_item(encoder, entry.value))
            return false;
    }
    return close_container(encoder, ']');
}

static bool encode_array(Encoder *encoder, Array *array)
{
    bool is_list = !(encoder->flags & JSON_FORCE_OBJECT) && (array_is_vector(array) || array_is_list(array));
    Ancestry ancestry = {array, encoder->arrays};

    if (is_list && !array->count && encoder->depth < encoder->max_depth) {
        buffer_append_text(encoder->buffer, "[]");
        return true;
    }
    if (encoder->indirections && array->header.count > 1 && ancestry_includes(encoder->arrays, array))
        return fail(encoder, JSON_ERROR_RECURSION, "null");

    encoder->arrays = &ancestry;
    array_retain(array);
    bool continues = is_list ? encode_list(encoder, array) : encode_members(encoder, array, false);
    array_release(encoder->vm, array);
    encoder->arrays = ancestry.outer;
    return continues;
}

/* For an object whose properties are its slots, in their order. */
static bool encode_slots(Encoder *encoder, const Object *object)
{
    const Class *class = object->class;
    bool continues = true;

    open_container(encoder, '{');
    for (uint32_t slot = 0; continues && slot < class->slot_count; slot++) {
        if (value_is_undefined(&object->slots[slot]) || !(class->slots[slot]->flags & MODIFIER_PUBLIC))
            continue;
        Value value = value_retain(&object->slots[slot]); /* jsonSerialize() may overwrite the slot */
        continues = encode_member(encoder, array_key_name(class->slots[slot]->name), &value);
        value_release(encoder->vm, &value);
    }
    return continues && close_container(encoder, '}');
}

static bool encode_properties(Encoder *encoder, Object *object)
{
    const Class *class = object->class;
    bool is_plain = !class->handlers->properties && !class->handlers->complete && !(class->flags & CLASS_HAS_HOOKS);

    if (is_plain && !object->dynamic && !object_is_lazy(object) && !class_lists_own_first(encoder->vm, class))
        return encode_slots(encoder, object);
    Array *properties = is_plain && !class->slot_count && object->dynamic
                            ? array_retain(object->dynamic)
                            : object_properties(encoder->vm, object, PURPOSE_JSON);
    if (!properties)
        return false;
    bool continues = encode_members(encoder, properties, true);
    array_release(encoder->vm, properties);
    return continues;
}

static bool encode_serializable(Encoder *encoder, Object *object)
{
    const Function *method = table_find(object->class->methods, LITERAL("jsonserialize"));
    Value replacement;

    if (!call_method(encoder->vm, object, method, 0, NULL, &replacement))
        return false;
    bool is_itself = value_is_object(&replacement) && replacement.object == object;
    bool continues = is_itself ? encode_properties(encoder, object) : encode_value(encoder, &replacement);
    value_release(encoder->vm, &replacement);
    return continues;
}

static bool encode_object(Encoder *encoder, Object *object)
{
    bool is_serializable = class_is_a(object->class, CLASS(JsonSerializable));

    if (object->class->flags & CLASS_ENUM && !is_serializable) {
        if (object->class->backing_type == TYPE_UNDEFINED)
            return fail(encoder, JSON_ERROR_NON_BACKED_ENUM, "0");
        return encode_value(encoder, object_get(object, LITERAL("value")));
    }
    if (object->flags & OBJECT_GUARD_JSON)
        return fail(encoder, JSON_ERROR_RECURSION, "null");

    object_retain(object)->flags |= OBJECT_GUARD_JSON;
    bool continues = is_serializable ? encode_serializable(encoder, object) : encode_properties(encoder, object);
    object->flags &= ~(uint32_t)OBJECT_GUARD_JSON;
    object_release(encoder->vm, object);
    return continues;
}

static bool encode_compound(Encoder *encoder, const Value *value)
{
    if (stack_is_exhausted(encoder->vm->stack.machine_limit))
        return fail(encoder, JSON_ERROR_DEPTH, "null");
    vm_check_time(encoder->vm);
    if (value_is_array(value))
        return encode_array(encoder, value->array);

    encoder->indirections++;
    bool continues =
        value_is_object(value) ? encode_object(encoder, value->object) : encode_value(encoder, value_target(value));
    encoder->indirections--;
    return continues;
}

static bool encode_value(Encoder *encoder, const Value *value)
{
    switch (value->type) {
    case TYPE_STRING:
        if (encoder->flags & JSON_NUMERIC_CHECK)
            return encode_numeric_string(encoder, value->string);
        return encode_text(encoder, value->string, "null");
    case TYPE_INT:
        buffer_append_int(encoder->buffer, value->integer);
        return true;
    case TYPE_FLOAT:
        if (isfinite(value->real))
            encode_float(encoder, value->real, encoder->flags & JSON_PRESERVE_ZERO_FRACTION);
        else
            fail(encoder, JSON_ERROR_INF_OR_NAN, "0");
        return true;
    case TYPE_FALSE:
        buffer_append_text(encoder->buffer, "false");
        return true;
    case TYPE_TRUE:
        buffer_append_text(encoder->buffer, "true");
        return true;
    case TYPE_NULL:
        buffer_append_text(encoder->buffer, "null");
        return true;
    case TYPE_ARRAY:
    case TYPE_OBJECT:
    case TYPE_REFERENCE:
        return encode_compound(encoder, value);
    default:
        return fail(encoder, JSON_ERROR_UNSUPPORTED_TYPE, "null");
    }
}

JsonError json_encode(Vm *vm, Buffer *buffer, const Value *value, uint32_t flags, int64_t max_depth)
{
    uint32_t chosen = (flags & (JSON_HEX_TAG | JSON_HEX_AMP | JSON_HEX_APOS)) | (~flags & JSON_UNESCAPED_SLASHES);
    Encoder encoder = {
        .vm = vm,
        .buffer = buffer,
        .flags = flags,
        .escaped_classes = (uint8_t)(ALWAYS_ESCAPED | chosen),
        .max_depth = max_depth,
    };

    encode_value(&encoder, value);
    return encoder.error;
}
