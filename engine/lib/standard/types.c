/* types.c: asking for a value's type, and changing it. */
#include "base/number.h"
#include "lib/builtin.h"
#include <math.h>
#include <stdlib.h>

#define TYPE_TEST(name, mask) \
    BUILTIN(name, "mixed $value: bool") \
    { \
        return give(result, value_bool(mask_accepts(mask, args))); \
    }

TYPE_TEST(is_null, MAY_BE_NULL)
TYPE_TEST(is_bool, MAY_BE_BOOL)
TYPE_TEST(is_int, MAY_BE_INT)
TYPE_TEST(is_integer, MAY_BE_INT)
TYPE_TEST(is_long, MAY_BE_INT)
TYPE_TEST(is_float, MAY_BE_FLOAT)
TYPE_TEST(is_double, MAY_BE_FLOAT)
TYPE_TEST(is_string, MAY_BE_STRING)
TYPE_TEST(is_array, MAY_BE_ARRAY)
TYPE_TEST(is_object, MAY_BE_OBJECT)
TYPE_TEST(is_scalar, MAY_BE_SCALAR)

BUILTIN(is_resource, "mixed $value: bool")
{
    return give(result, value_bool(value_is_resource(args) && args[0].resource->kind));
}

BUILTIN(is_numeric, "mixed $value: bool")
{
    if (!value_is_string(args))
        return give(result, value_bool(value_is_int(args) || value_is_float(args)));
    Number number = number_parse(args[0].string->bytes, args[0].string->length);
    return give(result, value_bool(number.kind != NUMBER_NONE && !number.has_trailing_text));
}

static bool is_array_or(const Value *value, ClassFlag interface)
{
    return value_is_array(value) || (value_is_object(value) && (value->object->class->flags & interface));
}

BUILTIN(is_iterable, "mixed $value: bool")
{
    return give(result, value_bool(is_array_or(args, CLASS_TRAVERSABLE)));
}

BUILTIN(is_countable, "mixed $value: bool")
{
    return give(result, value_bool(is_array_or(args, CLASS_COUNTABLE)));
}

static bool looks_callable(Vm *vm, const Value *value)
{
    if (!value_is_array(value))
        return value_is_string(value) || value_is_callable(vm, value, NULL);
    const Value *subject = array_find_int(value->array, 0), *method = array_find_int(value->array, 1);
    return value->array->count == 2 && subject && method && value_is_string(value_target(method)) &&
           mask_accepts(MAY_BE_STRING | MAY_BE_OBJECT, value_target(subject));
}

BUILTIN(is_callable, "mixed $value, bool $syntax_only = false, &$callable_name = null: bool")
{
    give(result, value_bool(value_is_true(&args[1]) ? looks_callable(vm, args) : value_is_callable(vm, args, NULL)));
    if (!value_is_reference(&args[2]) || vm->exception)
        return !vm->exception;
    String *name = callable_name(vm, args);
    return name && argument_assign(vm, &args[2], value_string(name));
}

BUILTIN(gettype, "mixed $value: string")
{
    switch (args[0].type) {
    case TYPE_FALSE:
    case TYPE_TRUE:
        return give(result, value_string(LITERAL("boolean")));
    case TYPE_INT:
        return give(result, value_string(LITERAL("integer")));
    case TYPE_FLOAT:
        return give(result, value_string(LITERAL("double")));
    case TYPE_STRING:
        return give(result, value_string(LITERAL("string")));
    case TYPE_ARRAY:
        return give(result, value_string(LITERAL("array")));
    case TYPE_OBJECT:
        return give(result, value_string(LITERAL("object")));
    case TYPE_RESOURCE:
        return give(result, value_string(args[0].resource->kind ? LITERAL("resource") : LITERAL("resource (closed)")));
    default:
        return give(result, value_string(LITERAL("NULL")));
    }
}

BUILTIN(get_debug_type, "mixed $value: string")
{
    if (value_is_object(args) && !(args[0].object->class->flags & CLASS_ANONYMOUS))
        return give(result, value_string(args[0].object->class->name.text));
    if (!value_is_resource(args))
        return give(result, value_text(vm, value_type_name(args)));
    const ResourceKind *kind = args[0].resource->kind;
    return give(result, value_string(string_format(vm, "resource (%s)", kind ? kind->name : "closed")));
}

/* strtoll() knows "0x" and "0", and PHP also "0b". Unlike a literal, the text cannot have "0o". */
static int64_t parse_in_base(const String *text, int64_t base)
{
    if (base < 0 || base == 1 || base > 36)
        return 0;
    const char *start = text->bytes + strspn(text->bytes, " \t\n\r\v\f");
    const char *digits = start + (*start == '-' || *start == '+');
    if (digits[0] != '0' || (digits[1] | 0x20) != 'b' || (base != 0 && base != 2))
        return strtoll(start, NULL, (int)base);
    if (digits[2] != '0' && digits[2] != '1')
        return 0;
    uint64_t magnitude = strtoull(digits + 2, NULL, 2);
    if (magnitude > INT64_MAX)
        return *start == '-' ? INT64_MIN : INT64_MAX;
    return *start == '-' ? -(int64_t)magnitude : (int64_t)magnitude;
}

BUILTIN(intval, "mixed $value, int $base = 10: int")
{
    if (args[1].integer != 10 && value_is_string(args))
        return give(result, value_int(parse_in_base(args[0].string, args[1].integer)));
    return give(result, value_int(value_to_int(vm, args)));
}

BUILTIN(floatval, "mixed $value: float")
{
    return give(result, value_float(value_to_float(vm, args)));
}
BUILTIN_ALIAS(doubleval, "doubleval", floatval, "", "mixed $value: float");

BUILTIN(boolval, "mixed $value: bool")
{
    return give(result, value_bool(value_to_bool(vm, args)));
}

BUILTIN(strval, "mixed $value: string")
{
    String *text = value_to_string(vm, args);
    return text && give(result, value_string(text));
}

/* Returns TYPE_TRUE for bool, and TYPE_UNDEFINED for what names no type. */
static ValueType type_of_name(const String *name)
{
    static const struct {
        const char *name;
        ValueType type;
    } types[] = {
        {"int", TYPE_INT},       {"integer", TYPE_INT}, {"float", TYPE_FLOAT},       {"double", TYPE_FLOAT},
        {"string", TYPE_STRING}, {"array", TYPE_ARRAY}, {"object", TYPE_OBJECT},     {"bool", TYPE_TRUE},
        {"boolean", TYPE_TRUE},  {"null", TYPE_NULL},   {"resource", TYPE_RESOURCE},
    };
    for (size_t index = 0; index < COUNT_OF(types); index++)
        if (string_is_ignoring_case(name, types[index].name))
            return types[index].type;
    return TYPE_UNDEFINED;
}

/* Returns an owned value. Where the cast throws, that is the empty one of its type. */
static Value cast(Vm *vm, const Value *value, ValueType type)
{
    switch (type) {
    case TYPE_TRUE:
        return value_bool(value_to_bool(vm, value));
    case TYPE_INT:
        return value_int(value_to_int(vm, value));
    case TYPE_FLOAT:
        return value_float(value_to_float(vm, value));
    case TYPE_STRING:
        return value_string(value_to_string(vm, value) ?: string_empty());
    case TYPE_ARRAY:
        return value_array(value_to_array(vm, value) ?: array_empty());
    case TYPE_OBJECT:
        return value_object(value_to_object(vm, value));
    default:
        if (value_is_float(value) && isnan(value->real))
            raise_warning(vm, "unexpected NAN value was coerced to null");
        return value_null();
    }
}

BUILTIN(settype, "mixed &$var, string $type: bool")
{
    ValueType type = type_of_name(args[1].string);
    if (type == TYPE_RESOURCE)
        return throw_value_error(vm, "Cannot convert to resource type");
    if (type == TYPE_UNDEFINED)
        return throw_argument_value(vm, 2, "must be a valid type");
    Value old = value_copy(args);
    argument_assign(vm, args, cast(vm, &old, type));
    value_release(vm, &old);
    return !vm->exception && give(result, value_bool(true));
}
