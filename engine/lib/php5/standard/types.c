/* types.c: the built-ins that took more kinds of value in PHP 5, or showed them otherwise. */
#include "lib/php5/builtin.h"

#define COUNT_SIGNATURE "$value, int $mode = COUNT_NORMAL: int"

PHP5_VARIANT(count, COUNT_SIGNATURE)
{
    const Class *class = value_is_object(args) ? args[0].object->class : NULL;

    if (!value_is_array(args) && !(class && (class->handlers->count || class->flags & CLASS_COUNTABLE)))
        return give(result, value_int(!value_is_null(args)));
    args[1].integer = args[1].integer == 1;
    return CALL_ORIGINAL(count);
}
BUILTIN_ALIAS(php5_sizeof, "sizeof", php5_count, "", COUNT_SIGNATURE);

#define KEY_EXISTS_SIGNATURE "$key, array|object $array: bool"

PHP5_VARIANT(array_key_exists, KEY_EXISTS_SIGNATURE)
{
    if (!value_is_int(args) && !value_is_string(args) && !value_is_null(args))
        return GIVE_WARNING("The first argument should be either a string or an integer");
    Array *array = value_to_array(vm, &args[1]);
    if (!array)
        return false;
    builtin_array_key_exists(vm, self, (Value[]){args[0], value_array(array)}, result);
    array_release(vm, array);
    return !vm->exception;
}
BUILTIN_ALIAS(php5_key_exists, "key_exists", php5_array_key_exists, "", KEY_EXISTS_SIGNATURE);

PHP5_VARIANT(is_numeric, "mixed $value: bool")
{
    if (!value_is_string(args))
        return CALL_ORIGINAL(is_numeric);
    Number number = php5_parse_number(args[0].string);
    return give(result, value_bool(number.kind != NUMBER_NONE && !number.has_trailing_text));
}

BUILTIN_ALIAS(is_real, "is_real", is_float, "", "mixed $value: bool");

/* Images, parsers and the like were resources. */

PHP5_VARIANT(is_resource, "mixed $value: bool")
{
    return php5_resource_type(args) ? give(result, value_bool(true)) : CALL_ORIGINAL(is_resource);
}

PHP5_VARIANT(get_resource_type, "$resource: string")
{
    const char *type = php5_resource_type(args);

    return type ? give(result, value_text(vm, type)) : CALL_ORIGINAL(get_resource_type);
}

/* These cast their argument, and never complain. */
#define OF_ANY_NUMBER(name) \
    PHP5_VARIANT(name, "$number: string") \
    { \
        return builtin_##name(vm, self, (Value[]){value_int(value_to_int(vm, args))}, result); \
    }

OF_ANY_NUMBER(chr)
OF_ANY_NUMBER(dechex)
OF_ANY_NUMBER(decoct)
OF_ANY_NUMBER(decbin)

/* These show floats as `echo` does. */

static bool run_at_precision(Vm *vm, Native *original, Value *args, Value *result)
{
    int32_t precision = vm->serialize_precision;

    vm->serialize_precision = vm->precision;
    original(vm, NULL, args, result);
    vm->serialize_precision = precision;
    return !vm->exception;
}

PHP5_VARIANT(var_dump, "mixed $value, mixed ...$values: void")
{
    return run_at_precision(vm, builtin_var_dump, args, result);
}

PHP5_VARIANT(json_encode, "mixed $value, int $flags = 0, int $depth = 512: string|false")
{
    return run_at_precision(vm, builtin_json_encode, args, result);
}
