/* unserialize.c: reading PHP's serialization format: scalars, arrays and back references. */
#include "base/number.h"
#include "lib/standard/array/building.h"
#include "lib/standard/serialize/reader.h"
#include "lib/standard/string/bytes.h"
#include <math.h>

SETTING(unserialize_max_depth, "unserialize_max_depth", "4096", SETTING_ALL, NULL);

typedef struct UnserializeState {
    Unserializer *joinable; /* the one whose Serializable::unserialize() is running */
} UnserializeState;

REQUEST_STATE(UnserializeState, unserialize_state)

static void find_referenced(Vm *vm, Unserializer *table, const String *data)
{
    const char *end = data->bytes + data->length;
    int64_t number;

    for (const char *at = data->bytes; (at = memchr(at, 'R', (size_t)(end - at)));) {
        at++;
        if (scan_byte(&at, ':') && scan_size(&at, &number))
            array_find_or_add(vm, &table->referenced, array_key_int(number));
    }
}

Unserializer *unserializer_open(Vm *vm, const String *data)
{
    Unserializer *table = unserialize_state(vm)->joinable;

    if (!table) {
        table = vm_allocate(vm, sizeof(*table));
        *table = (Unserializer){array_empty(), array_empty(), array_empty(),
                                .options.max_depth = setting_int(vm, &setting_unserialize_max_depth)};
    }
    table->users++;
    find_referenced(vm, table, data);
    return table;
}

/* An object that was never woken must not be destructed either. */
static void run_delayed_calls(Vm *vm, const Array *calls)
{
    for (uint32_t i = 0; i < calls->count; i += 2) {
        Object *object = calls->values[i].object;
        const Value *data = &calls->values[i + 1];
        bool is_awake = value_is_array(data)
                            ? call_method(vm, object, object->class->special[SPECIAL_UNSERIALIZE], 1, data, NULL)
                            : !vm->exception && call_method(vm, object, data->pointer, 0, NULL, NULL);
        if (!is_awake)
            object->flags |= OBJECT_DESTRUCTED;
    }
}

void unserializer_close(Vm *vm, Unserializer *table)
{
    if (--table->users)
        return;
    array_release(vm, table->remembered);
    array_release(vm, table->referenced);
    run_delayed_calls(vm, table->delayed_calls);
    array_release(vm, table->delayed_calls);
    vm_free(vm, table, sizeof(*table));
}

bool reader_call_serializable(Reader *reader, Object *object, const Value *payload)
{
    Vm *vm = reader->vm;

    /* No other fiber may run, or it would join this table. */
    vm->fiber_switch_blocks++;
    unserialize_state(vm)->joinable = reader->table;
    bool is_read = call_method_named(vm, object, "unserialize", 1, payload, NULL);
    unserialize_state(vm)->joinable = NULL;
    vm->fiber_switch_blocks--;
    return is_read;
}

static inline bool read_int(Reader *reader, Value *result)
{
    const char *at = reader->at + 2;
    bool is_negative = *at == '-', overflows = false;
    uint64_t magnitude = 0;

    at += is_negative || *at == '+';
    if (!ascii_is_digit(*at))
        return false;
    for (; ascii_is_digit(*at); at++)
        overflows |= __builtin_mul_overflow(magnitude, 10, &magnitude) ||
                     __builtin_add_overflow(magnitude, *at - '0', &magnitude);
    if (!scan_byte(&at, ';'))
        return false;
    reader->at = at;
    if (UNLIKELY(overflows || magnitude > (uint64_t)INT64_MAX + is_negative)) {
        *result = value_int(is_negative ? INT64_MIN : INT64_MAX);
        return builtin_warning(reader->vm, "Numerical result out of range");
    }
    return give(result, value_int((int64_t)(is_negative ? -magnitude : magnitude)));
}

static bool read_float(Reader *reader, Value *result)
{
    const char *at = reader->at + 2;
    size_t length = 3;
    double real;

    if (!strncmp(at, "NAN", 3))
        real = NAN;
    else if (!strncmp(at, "INF", 3))
        real = INFINITY;
    else if (!strncmp(at, "-INF", ++length))
        real = -INFINITY;
    else
        real = number_parse_float(at, (size_t)(reader->end - at), &length);
    if (!length || at[length] != ';')
        return false;
    reader->at = at + length + 1;
    return give(result, value_float(real));
}

/* The "S:" form spells some bytes as a backslash and two hexadecimal digits. */
static String *scan_escaped(Reader *reader, const char **cursor, size_t length)
{
    String *string = string_allocate(reader->vm, length);
    const char *at = *cursor;

    for (size_t i = 0; i < length; i++) {
        if (at == reader->end || (*at == '\\' && !(ascii_is_hex(at[1]) && ascii_is_hex(at[2])))) {
            string_release(reader->vm, string);
            return NULL;
        }
        string->bytes[i] = *at == '\\' ? (char)ascii_hex_pair(at + 1) : *at;
        at += *at == '\\' ? 3 : 1;
    }
    *cursor = at;
    return string;
}

ALWAYS_INLINE bool read_string(Reader *reader, bool is_escaped, Value *result)
{
    const char *at = reader->at + 2;
    int64_t length;

    if (!scan_size(&at, &length) || !scan_byte(&at, ':') || !scan_byte(&at, '"'))
        return false;
    if (length > reader->end - at) {
        reader->at += 2;
        return false;
    }
    String *string =
        is_escaped ? scan_escaped(reader, &at, (size_t)length) : string_new(reader->vm, at, (size_t)length);
    if (!string)
        return false;
    value_store(result, value_string(string));
    reader->at = is_escaped ? at : at + length;
    return scan_byte(&reader->at, '"') && scan_byte(&reader->at, ';') &&
           (!is_escaped || builtin_error(reader->vm, E_DEPRECATED, "Unserializing the 'S' format is deprecated"));
}

bool reader_descend(Reader *reader)
{
    UnserializeOptions *options = &reader->table->options;

    if (options->max_depth > 0 && options->depth >= options->max_depth) {
        builtin_warning(reader->vm,
                        "Maximum depth of %lld exceeded. The depth limit can be changed using the max_depth "
                        "unserialize() option or the unserialize_max_depth ini setting",
                        (long long)options->max_depth);
        return false;
    }
    if (!vm_check_stack(reader->vm))
        return false;
    options->depth++;
    return true;
}

/* Returns what "R:N;" or "r:N;" names, borrowed, or NULL. */
static Value *scan_back_reference(Reader *reader)
{
    const char *at = reader->at + 2;
    int64_t number;

    if (!scan_size(&at, &number) || !scan_byte(&at, ';'))
        return NULL;
    reader->at = at;
    return array_find_int(reader->table->remembered, number);
}

/* Reads "a:N:{". */
static inline bool scan_array_start(Reader *reader, int64_t *count)
{
    const char *at = reader->at + 2;

    if (!scan_size(&at, count) || !scan_byte(&at, ':') || !scan_byte(&at, '{'))
        return false;
    reader->at = at;
    return true;
}

static bool read_reference(Reader *reader, Value *result)
{
    Value *earlier = scan_back_reference(reader);

    if (!earlier)
        return false;
    value_make_reference(reader->vm, earlier);
    return give(result, value_retain(earlier));
}

static bool read_other(Reader *reader, Value *result);
static bool read_referenced(Reader *reader, Value *result);

/* All keys and most values are strings or ints, for which the loop over an array makes no call of these. */
ALWAYS_INLINE bool read_unreferenced(Reader *reader, Value *result)
{
    const char *at = reader->at;

    if (at[0] == 's' && at[1] == ':')
        return read_string(reader, false, result);
    return at[0] == 'i' && at[1] == ':' ? read_int(reader, result) : read_other(reader, result);
}

ALWAYS_INLINE bool read_value(Reader *reader, Value *result)
{
    Unserializer *table = reader->table;

    value_store(result, value_null());
    if (UNLIKELY(reader->at[0] == 'R' && reader->at[1] == ':'))
        return read_reference(reader, result);
    table->count++;
    if (UNLIKELY(table->referenced->count) && array_find_int(table->referenced, table->count))
        return read_referenced(reader, result);
    return read_unreferenced(reader, result);
}

/* PHP reports a back reference or an array that stands for a key after its head, and an object at its start. */
static COLD bool refuse_key(Reader *reader)
{
    const char *at = reader->at;
    int64_t count;

    if ((*at == 'r' || *at == 'R') && at[1] == ':')
        scan_back_reference(reader);
    else if (*at == 'a' && at[1] == ':')
        scan_array_start(reader, &count);
    return false;
}

ALWAYS_INLINE bool read_key(Reader *reader, Value *key)
{
    char letter = *reader->at;

    value_store(key, value_null());
    if (LIKELY(letter == 's' || letter == 'i' || !strchr("OCEarR", letter)))
        return read_unreferenced(reader, key) && (value_is_int(key) || value_is_string(key));
    return refuse_key(reader);
}

ALWAYS_INLINE bool read_element(Reader *reader, Array *array)
{
    Vm *vm = reader->vm;
    Value key, value = value_null();
    bool is_read = read_key(reader, &key) && read_value(reader, &value);

    if (is_read)
        building_set(vm, array, value_is_int(&key) ? array_key_int(key.integer) : array_key_string(key.string), value);
    else
        value_release(vm, &value);
    value_release(vm, &key);
    return is_read;
}

bool reader_read_elements(Reader *reader, int64_t count, Array **array)
{
    /* The count is only a claim, and arrays inside each other could each claim all the text. */
    size_t capacity = (size_t)(count < 1024 ? count : 1024);

    if (!count)
        return true;
    if (!reader_descend(reader))
        return false;
    *array = *reader->at == 'i' ? array_new(reader->vm, capacity) : array_new_hash(reader->vm, capacity);
    while (count && read_element(reader, *array))
        count--;
    reader->table->options.depth--;
    return !count;
}

static bool read_array(Reader *reader, Value *result)
{
    Array *array = array_empty();
    int64_t count;

    if (!scan_array_start(reader, &count))
        return false;
    bool is_read = reader_may_hold(reader, reader->at, count) && reader_read_elements(reader, count, &array) &&
                   scan_byte(&reader->at, '}');
    *result = value_array(array);
    return is_read;
}

void reader_remember_object(Reader *reader, Object *object)
{
    Unserializer *table = reader->table;
    Value *slot = array_find_or_add(reader->vm, &table->remembered, array_key_int(table->count));

    value_replace(reader->vm, value_target(slot), value_object(object_retain(object)));
}

static bool read_repeated_object(Reader *reader, Value *result)
{
    const Value *earlier = scan_back_reference(reader);

    if (!earlier || !value_is_object(value_target(earlier)))
        return false;
    *result = value_copy(earlier);
    reader_remember_object(reader, result->object);
    return true;
}

static NOINLINE bool read_other(Reader *reader, Value *result)
{
    const char *at = reader->at;

    if (*at == '}') {
        builtin_warning(reader->vm, "Unexpected end of serialized data");
        return false;
    }
    if (at == reader->end || at[1] != (*at == 'N' ? ';' : ':'))
        return false;
    switch (*at) {
    case 'N':
        reader->at += 2;
        return true;
    case 'b':
        if ((at[2] != '0' && at[2] != '1') || at[3] != ';')
            return false;
        reader->at += 4;
        return give(result, value_bool(at[2] == '1'));
    case 'd':
        return read_float(reader, result);
    case 'S':
        return read_string(reader, true, result);
    case 'a':
        return read_array(reader, result);
    case 'r':
        return read_repeated_object(reader, result);
    case 'O':
    case 'C':
        return reader_read_object(reader, result);
    case 'E':
        return reader_read_enum(reader, result);
    default:
        return false;
    }
}

/* The reference exists before its value is complete, so that the value can contain it. */
static bool read_referenced(Reader *reader, Value *result)
{
    Vm *vm = reader->vm;
    Value value = value_null();

    *result = value_reference(reference_new(vm, *reader->at == 'a' ? value_array(array_empty()) : value_null()));
    array_set(vm, &reader->table->remembered, array_key_int(reader->table->count), value_retain(result));
    if (read_unreferenced(reader, &value))
        return value_assign(vm, result, value, NULL);
    value_release(vm, &value);
    return false;
}

bool reader_read_value(Reader *reader, Value *result)
{
    return read_value(reader, result);
}

bool reader_read_key(Reader *reader, Value *key)
{
    return read_key(reader, key);
}

bool unserializer_read(Vm *vm, Unserializer *table, const String *data, size_t *offset, Value *result)
{
    Reader reader = {.vm = vm, .table = table, .at = data->bytes + *offset, .end = string_end(data)};
    UnserializeState *state = unserialize_state(vm);
    Unserializer *joinable = state->joinable;
    int64_t first_number = table->count + 1;

    /* An unserialize() inside an autoloader or a destructor has a table of its own. */
    state->joinable = NULL;
    bool is_read = reader_read_value(&reader, result);
    if (!is_read) {
        /* Nothing may refer to what is half made. */
        for (int64_t number = first_number; number <= table->count && table->remembered->count; number++)
            array_remove(vm, &table->remembered, array_key_int(number));
        value_replace(vm, result, value_null());
    }
    state->joinable = joinable;
    *offset = (size_t)(reader.at - data->bytes);
    return is_read;
}

static bool allow_class(Vm *vm, const Value *name, Array **allowed)
{
    vm_check_time(vm);
    if (!value_is_string(name) && !value_is_object(name))
        return throw_type_error(vm,
                                "unserialize(): Option \"allowed_classes\" must be an array of class names, %s given",
                                value_describe(name));
    String *text = value_to_string(vm, name);
    if (!text)
        return false;
    if (!may_name_class(text->bytes, text->length))
        throw_value_error(vm, "unserialize(): Option \"allowed_classes\" must be an array of class names, \"%s\" given",
                          text->bytes);
    String *lowercase = string_to_lower(vm, text);
    array_find_or_add(vm, allowed, array_key_name(lowercase));
    string_release(vm, lowercase);
    string_release(vm, text);
    return !vm->exception;
}

/* Leaves an owned `allowed_classes`, or NULL, even when it fails. */
static bool parse_options(Vm *vm, const Array *given, UnserializeOptions *options)
{
    const Value *classes = array_find_text(given, "allowed_classes");

    options->allowed_classes = classes && !value_is_true(classes) ? array_empty() : NULL;
    if (classes && !value_is_array(classes) && !value_is_bool(classes))
        return throw_type_error(vm, "unserialize(): Option \"allowed_classes\" must be of type array|bool, %s given",
                                value_describe(classes));
    if (classes && value_is_array(classes)) {
        Array *names = array_retain(classes->array);
        ARRAY_FOREACH (names, entry)
            if (!allow_class(vm, value_target(entry.value), &options->allowed_classes))
                break;
        array_release(vm, names);
    }
    const Value *depth = array_find_text(given, "max_depth");
    if (!depth || vm->exception)
        return !vm->exception;
    if (!value_is_int(depth))
        return throw_type_error(vm, "unserialize(): Option \"max_depth\" must be of type int, %s given",
                                value_describe(depth));
    if (depth->integer < 0)
        return throw_value_error(vm, "unserialize(): Option \"max_depth\" must be greater than or equal to 0");
    options->max_depth = depth->integer;
    options->depth = 0;
    return true;
}

static void read_whole(Vm *vm, Unserializer *table, const String *data, Value *result)
{
    size_t offset = 0;

    if (unserializer_read(vm, table, data, &offset, result)) {
        if (offset < data->length)
            builtin_warning(vm, "Extra data starting at offset %zu of %zu bytes", offset, data->length);
        return;
    }
    if (!vm->exception && data->length)
        builtin_warning(vm, "Error at offset %zu of %zu bytes", offset, data->length);
    *result = value_bool(false);
}

BUILTIN(unserialize, "string $data, array $options = []: mixed")
{
    Unserializer *table = unserializer_open(vm, args[0].string);
    UnserializeOptions outer = table->options;
    bool has_options = argument_count(vm) > 1;

    if (!has_options || parse_options(vm, args[1].array, &table->options))
        read_whole(vm, table, args[0].string, result);
    if (has_options && table->options.allowed_classes)
        array_release(vm, table->options.allowed_classes);
    table->options = outer;
    unserializer_close(vm, table);
    if (value_is_reference(result))
        value_unwrap(vm, result);
    return !vm->exception;
}
