/* formats.c: the three forms in which PHP stores $_SESSION.
 *
 *   php            name|value, one after the other
 *   php_binary     a byte with the name's length, the name, and the value
 *   php_serialize  serialize($_SESSION) */
#include "lib/session/session.h"
#include "lib/standard/serialize/serialize.h"
#include <inttypes.h>

enum {
    LONGEST_BINARY_NAME = 127
};

static bool encode_pairs(Vm *vm, const Array *variables, Buffer *data, bool is_binary)
{
    Serializer *serializer = serializer_open(vm);
    bool is_encoded = true;

    ARRAY_FOREACH (variables, entry) {
        const String *name = entry.key.string;
        if (!name) {
            is_encoded = builtin_warning(vm, "Skipping numeric key %" PRId64, entry.key.index);
        } else if (!is_binary && memchr(name->bytes, '|', name->length)) {
            builtin_warning(vm, "Failed to write session data. Data contains invalid key \"%s\"", name->bytes);
            is_encoded = false;
        } else if (!is_binary || name->length <= LONGEST_BINARY_NAME) {
            if (is_binary)
                buffer_append_byte(data, (char)name->length);
            buffer_append_string(data, name);
            if (!is_binary)
                buffer_append_byte(data, '|');
            is_encoded = serializer_write(vm, serializer, data, entry.value);
        }
        if (!is_encoded)
            break;
    }
    serializer_close(vm, serializer);
    return is_encoded;
}

/* Returns the owned name at `*offset` and moves to its value, or returns NULL. */
static String *read_name(Vm *vm, const String *data, size_t *offset, bool is_binary)
{
    const char *start = data->bytes + *offset, *bar = is_binary ? NULL : memchr(start, '|', data->length - *offset);

    if (!is_binary && !bar)
        return NULL;
    size_t length = is_binary ? (size_t)(*start & LONGEST_BINARY_NAME) : (size_t)(bar - start);
    *offset += length + 1;
    return *offset < data->length ? string_new(vm, start + is_binary, length) : NULL;
}

static bool decode_pairs(Vm *vm, const String *data, bool is_binary)
{
    Unserializer *unserializer = unserializer_open(vm, data);
    bool is_decoded = true;

    for (size_t offset = 0; is_decoded && offset < data->length;) {
        String *name = read_name(vm, data, &offset, is_binary);
        Value value = value_null();
        is_decoded = name && unserializer_read(vm, unserializer, data, &offset, &value);
        if (is_decoded && session_variables(vm))
            array_set(vm, value_separate_array(vm, session_variables(vm)), array_key_string(name), value);
        else
            value_release(vm, &value);
        if (name)
            string_release(vm, name);
    }
    unserializer_close(vm, unserializer);
    return is_decoded;
}

static bool encode_php(Vm *vm, const Value *variables, Buffer *data)
{
    return encode_pairs(vm, variables->array, data, false);
}

static bool decode_php(Vm *vm, const String *data)
{
    return decode_pairs(vm, data, false);
}

static bool encode_binary(Vm *vm, const Value *variables, Buffer *data)
{
    return encode_pairs(vm, variables->array, data, true);
}

static bool decode_binary(Vm *vm, const String *data)
{
    return decode_pairs(vm, data, true);
}

static bool encode_whole(Vm *vm, const Value *variables, Buffer *data)
{
    Serializer *serializer = serializer_open(vm);
    bool is_encoded = serializer_write(vm, serializer, data, variables);

    serializer_close(vm, serializer);
    return is_encoded;
}

static bool decode_whole(Vm *vm, const String *data)
{
    Unserializer *unserializer = unserializer_open(vm, data);
    Value value = value_null(), *variables = &session_of(vm)->variables;
    size_t offset = 0;
    bool is_decoded = !data->length || unserializer_read(vm, unserializer, data, &offset, &value);

    unserializer_close(vm, unserializer);
    value_unwrap(vm, &value);
    if (value_is_reference(variables) && !variables->reference->sources)
        value_replace(vm, value_target(variables), value_is_null(&value) ? value_array(array_empty()) : value);
    else
        value_release(vm, &value);
    return is_decoded;
}

const SessionFormat *session_find_format(const String *name)
{
    static const SessionFormat formats[] = {
        {"php", encode_php, decode_php},
        {"php_binary", encode_binary, decode_binary},
        {"php_serialize", encode_whole, decode_whole},
    };

    for (size_t index = 0; index < COUNT_OF(formats); index++)
        if (string_is_ignoring_case(name, formats[index].name))
            return &formats[index];
    return NULL;
}
