/* convert.c: PHP's casts. */
#include "value/convert.h"
#include "base/number.h"
#include "value/float_to_int.h"
#include "value/lazy.h"
#include "value/php5.h"
#include "value/property.h"
#include "value/upcalls.h"
#include <math.h>
#include <stdlib.h>

static void warn_if_nan(Vm *vm, const Value *value, const char *type)
{
    if (value_is_float(value) && UNLIKELY(isnan(value->real)))
        raise_warning(vm, "unexpected NAN value was coerced to %s", type);
}

static bool cast_by_handler(Vm *vm, Object *object, ValueType type, Value *result)
{
    return object->class->handlers->cast && object->class->handlers->cast(vm, object, type, result);
}

bool value_to_bool_slowly(Vm *vm, const Value *value)
{
    value = value_target(value);
    switch (value->type) {
    case TYPE_INT:
        return value->integer != 0;
    case TYPE_FLOAT: {
        bool truth = value->real != 0;
        warn_if_nan(vm, value, "bool");
        return truth;
    }
    case TYPE_STRING:
        return value->string->length > 1 || (value->string->length == 1 && value->string->bytes[0] != '0');
    case TYPE_ARRAY:
        return value->array->count != 0;
    case TYPE_OBJECT: {
        Value truth;
        return !cast_by_handler(vm, value->object, TYPE_TRUE, &truth) || value_is_true(&truth);
    }
    default:
        return value->type >= TYPE_TRUE;
    }
}

/* Numbers */

int64_t float_to_int(double real)
{
    if (LIKELY(float_fits_int(real)))
        return (int64_t)real;
    if (!isfinite(real))
        return 0;
    uint64_t magnitude = (uint64_t)fmod(fabs(real), 0x1p64);
    return (int64_t)(real < 0 ? -magnitude : magnitude);
}

static COLD bool complain_about_float(Vm *vm, ErrorLevel level, const char *before, double real, const char *after)
{
    Buffer text = buffer_new(vm);
    number_append_float(&text, real, -1);
    bool may_go_on = raise_error(vm, level, "%s %s %s", before, buffer_text(&text), after);
    buffer_free(&text);
    return may_go_on;
}

static bool check_float_fits(Vm *vm, double real)
{
    return LIKELY(float_fits_int(real)) ||
           complain_about_float(vm, E_WARNING, "The float", real, "is not representable as an int, cast occurred");
}

bool float_to_int_implicitly(Vm *vm, double real, int64_t *integer)
{
    *integer = float_to_int(real);
    if (!check_float_fits(vm, real))
        return false;
    bool loses_precision = isnan(real) || (float_fits_int(real) && (double)*integer != real);
    return !loses_precision ||
           complain_about_float(vm, E_DEPRECATED, "Implicit conversion from float", real, "to int loses precision");
}

/* `type` is TYPE_INT or TYPE_FLOAT, and so is the result. */
static Value object_to_number(Vm *vm, Object *object, ValueType type, const char *type_name)
{
    Value number;
    if (cast_by_handler(vm, object, type, &number))
        return number;
    if (vm_is_php5(vm) && php5_resource_type((Value[]){value_object(object)}))
        return type == TYPE_INT ? value_int(object->handle) : value_float(object->handle);
    raise_warning(vm, "Object of class %s could not be converted to %s", class_name(object->class), type_name);
    return type == TYPE_INT ? value_int(1) : value_float(1);
}

int64_t value_to_int(Vm *vm, const Value *value)
{
    value = value_target(value);
    switch (value->type) {
    case TYPE_INT:
        return value->integer;
    case TYPE_FLOAT: {
        double real = value->real;
        check_float_fits(vm, real);
        return float_to_int(real);
    }
    case TYPE_STRING: {
        Number number = number_parse(value->string->bytes, value->string->length);
        if (number.kind != NUMBER_FLOAT)
            return number.integer;
        return vm_is_php5(vm) ? strtoll(value->string->bytes, NULL, 10) : float_to_int_saturating(number.real);
    }
    case TYPE_ARRAY:
        return value->array->count != 0;
    case TYPE_OBJECT:
        return object_to_number(vm, value->object, TYPE_INT, "int").integer;
    case TYPE_RESOURCE:
        return value->resource->number;
    default:
        return value_is_true(value);
    }
}

double value_to_float(Vm *vm, const Value *value)
{
    value = value_target(value);
    switch (value->type) {
    case TYPE_FLOAT:
        return value->real;
    case TYPE_STRING: {
        size_t spaces = strspn(value->string->bytes, " \t\n\r\v\f");
        return number_parse_float(value->string->bytes + spaces, value->string->length - spaces, NULL);
    }
    case TYPE_OBJECT:
        return object_to_number(vm, value->object, TYPE_FLOAT, "float").real;
    default:
        return (double)value_to_int(vm, value);
    }
}

Value value_to_number(Vm *vm, const Value *value)
{
    value = value_target(value);
    switch (value->type) {
    case TYPE_FLOAT:
        return value_load(value);
    case TYPE_STRING: {
        Number number = number_parse(value->string->bytes, value->string->length);
        return number.kind == NUMBER_FLOAT ? value_float(number.real) : value_int(number.integer);
    }
    case TYPE_OBJECT:
        return object_to_number(vm, value->object, TYPE_INT, "number");
    default:
        return value_int(value_to_int(vm, value));
    }
}

/* Strings */

static String *object_to_string(Vm *vm, Object *object)
{
    Value text;
    if (cast_by_handler(vm, object, TYPE_STRING, &text))
        return text.string;
    const Class *class = object->class;
    if (class->special[SPECIAL_TO_STRING]) {
        bool returned = call_method(vm, object_retain(object), class->special[SPECIAL_TO_STRING], 0, NULL, &text);
        object_release(vm, object);
        if (returned && value_is_string(&text) && !vm->exception)
            return text.string;
        value_release(vm, &text);
    }
    if (!class->special[SPECIAL_TO_STRING] && vm_is_php5(vm) && php5_resource_type((Value[]){value_object(object)}))
        return string_format(vm, "Resource id #%u", object->handle);
    if (!vm->exception && vm_is_php5(vm))
        return raise_error(vm, E_RECOVERABLE_ERROR, "Object of class %s could not be converted to string",
                           class_name(class))
                   ? string_empty()
                   : NULL;
    if (vm->exception && vm_is_php5(vm) && vm->exception->class->flags & CLASS_THROWABLE) {
        vm->exception = NULL;
        fatal_error(vm, "Method %s::__toString() must not throw an exception", class_name(class));
    }
    if (!vm->exception)
        throw_error(vm, "Object of class %s could not be converted to string", class_name(class));
    return NULL;
}

String *value_to_string(Vm *vm, const Value *value)
{
    value = value_target(value);
    switch (value->type) {
    case TYPE_STRING:
        return string_retain(value->string);
    case TYPE_INT:
        return string_from_int(vm, value->integer);
    case TYPE_FLOAT:
        if (LIKELY(!isnan(value->real)))
            return string_from_float(vm, value->real);
        warn_if_nan(vm, value, "string");
        return vm->exception ? NULL : LITERAL("NAN");
    case TYPE_TRUE:
        return string_of_byte('1');
    case TYPE_ARRAY:
        return raise_warning(vm, "Array to string conversion") ? LITERAL("Array") : NULL;
    case TYPE_OBJECT:
        return object_to_string(vm, value->object);
    case TYPE_RESOURCE:
        return string_format(vm, "Resource id #%ld", value->resource->number);
    default:
        return string_empty();
    }
}

bool buffer_append_value(Vm *vm, Buffer *buffer, const Value *value)
{
    if (value_is_string(value)) {
        buffer_append_string(buffer, value->string);
    } else if (value_is_int(value)) {
        buffer_append_int(buffer, value->integer);
    } else {
        String *string = value_to_string(vm, value);
        if (!string)
            return false;
        buffer_append_string(buffer, string);
        string_release(vm, string);
    }
    return true;
}

static void append_escaped(Buffer *buffer, const char *bytes, size_t length)
{
    static const char letters[] = {
        ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't', ['\f'] = 'f', ['\v'] = 'v', ['\\'] = '\\', ['\033'] = 'e'};
    for (size_t at = 0; at < length; at++) {
        uint8_t byte = bytes[at];
        if (byte < sizeof(letters) && letters[byte])
            buffer_append_format(buffer, "\\%c", letters[byte]);
        else if (byte < ' ' || byte > '~')
            buffer_append_format(buffer, "\\x%02X", byte);
        else
            buffer_append_byte(buffer, (char)byte);
    }
}

bool buffer_append_scalar(Vm *vm, Buffer *buffer, const Value *value, size_t longest_string)
{
    value = value_target(value);
    if (value->type <= TYPE_NULL) {
        buffer_append_text(buffer, "NULL");
    } else if (value_is_bool(value)) {
        buffer_append_text(buffer, value_describe(value));
    } else if (value_is_int(value)) {
        buffer_append_int(buffer, value->integer);
    } else if (value_is_float(value)) {
        number_append_float_literal(buffer, value->real, vm->precision);
    } else if (value_is_string(value)) {
        bool is_cut = value->string->length > longest_string;
        buffer_append_byte(buffer, '\'');
        append_escaped(buffer, value->string->bytes, is_cut ? longest_string : value->string->length);
        buffer_append_text(buffer, is_cut ? "...'" : "'");
    } else if (value_is_object(value) && (value->object->class->flags & CLASS_ENUM)) {
        buffer_append_format(buffer, "%s::%s", class_name(value->object->class), value->object->slots[0].string->bytes);
    } else {
        return false;
    }
    return true;
}

/* Arrays and objects */

/* Takes `properties`, and returns them with numeric names as integer keys. */
static Array *names_to_keys(Vm *vm, Array *properties)
{
    bool has_numeric_name = false;
    ARRAY_FOREACH (properties, entry)
        has_numeric_name |= entry.key.string && !array_key_string(entry.key.string).string;
    if (!has_numeric_name)
        return properties;
    Array *array = array_new(vm, properties->count);
    ARRAY_FOREACH (properties, entry)
        array_set(vm, &array, entry.key.string ? array_key_string(entry.key.string) : entry.key,
                  value_copy_element(entry.value));
    array_release(vm, properties);
    return array;
}

Array *value_to_array(Vm *vm, const Value *value)
{
    value = value_target(value);
    if (value_is_array(value))
        return array_retain(value->array);
    if (value->type <= TYPE_NULL)
        return array_empty();
    if (value_is_object(value) && value->object->class != CLASS(Closure)) {
        Object *object = value->object;
        bool has_only_declared = !object->dynamic && !object->class->handlers->properties && !object_is_lazy(object);
        Array *properties = object_properties(vm, object, PURPOSE_ARRAY_CAST);
        return !properties || has_only_declared ? properties : names_to_keys(vm, properties);
    }
    Array *array = array_new(vm, 1);
    array_push(vm, array, value_retain(value));
    warn_if_nan(vm, value, "array");
    return array;
}

/* Returns the elements, owned, with integer keys as names. */
static Array *keys_to_names(Vm *vm, const Array *array)
{
    if (array_has_only_names(array))
        return array_retain(array);
    Array *properties = array_new_hash(vm, array->count);
    ARRAY_FOREACH (array, entry) {
        String *name = entry.key.string ? string_retain(entry.key.string) : string_from_int(vm, entry.key.index);
        array_set(vm, &properties, array_key_name(name), value_copy_element(entry.value));
        string_release(vm, name);
    }
    return properties;
}

Object *value_to_object(Vm *vm, const Value *value)
{
    value = value_target(value);
    if (value_is_object(value))
        return object_retain(value->object);
    Object *object = object_allocate(vm, CLASS(stdClass), NULL);
    if (value_is_array(value)) {
        object->dynamic = value->array->count ? keys_to_names(vm, value->array) : NULL;
    } else if (value->type > TYPE_NULL) {
        object_set(vm, object, LITERAL("scalar"), value_retain(value));
        warn_if_nan(vm, value, "object");
    }
    return object;
}

bool value_to_key(Vm *vm, const Value *offset, KeyUse use, ArrayKey *key)
{
    offset = value_target(offset);
    switch (offset->type) {
    case TYPE_INT:
        *key = array_key_int(offset->integer);
        return true;
    case TYPE_STRING:
        *key = array_key_string(offset->string);
        return true;
    case TYPE_UNDEFINED:
    case TYPE_NULL:
        *key = array_key_name(string_empty());
        return use == KEY_FOR_UNSET ||
               raise_deprecation(vm, "Using null as an array offset is deprecated, use an empty string instead");
    case TYPE_FALSE:
    case TYPE_TRUE:
        *key = array_key_int(value_is_true(offset));
        return true;
    case TYPE_FLOAT:
        key->string = NULL;
        return float_to_int_implicitly(vm, offset->real, &key->index);
    case TYPE_RESOURCE:
        *key = array_key_int(offset->resource->number);
        return raise_warning(vm, "Resource ID#%ld used as offset, casting to integer (%ld)", key->index, key->index);
    default:
        if (vm_is_php5(vm) && php5_resource_type(offset)) {
            *key = array_key_int(offset->object->handle);
            return true;
        }
        if (vm_is_php5(vm)) {
            raise_warning(vm, "Illegal offset type%s",
                          use == KEY_FOR_UNSET   ? " in unset"
                          : use == KEY_FOR_ISSET ? " in isset or empty"
                                                 : "");
            return false;
        }
        return throw_type_error(vm, "Cannot %s offset of type %s %s", use == KEY_FOR_UNSET ? "unset" : "access",
                                value_type_name(offset), use == KEY_FOR_ISSET ? "in isset or empty" : "on array");
    }
}

bool value_count(Vm *vm, const Value *value, int64_t *count)
{
    value = value_target(value);
    if (value_is_array(value)) {
        *count = value->array->count;
        return true;
    }
    const Class *class = value_is_object(value) ? value->object->class : NULL;
    if (class && class->handlers->count)
        return class->handlers->count(vm, value->object, count);
    if (!class || !(class->flags & CLASS_COUNTABLE))
        return throw_type_error(vm, "count(): Argument #1 ($value) must be of type Countable|array, %s given",
                                value_describe(value));
    Value answer;
    if (!call_method(vm, value->object, class->special[SPECIAL_COUNT], 0, NULL, &answer))
        return false;
    *count = value_to_int(vm, &answer);
    value_release(vm, &answer);
    return !vm->exception;
}
