/* inspect.c: counting and searching an array, and reducing it to one value. */
#include "base/number.h"
#include "lib/standard/array/elements.h"
#include "lib/standard/dump/ancestry.h"
#include "value/array_search.h"
#include "value/php5.h"
#include "vm/dispatch.h"
#include <math.h>

enum {
    COUNT_NORMAL,
    COUNT_RECURSIVE,
};
CONSTANT_INT(COUNT_NORMAL, COUNT_NORMAL);
CONSTANT_INT(COUNT_RECURSIVE, COUNT_RECURSIVE);

static int64_t count_within(Vm *vm, const Array *array, const Ancestry *outer)
{
    if (!vm_check_stack(vm))
        return 0;
    Ancestry ancestry = {array, outer};
    int64_t count = array->count;
    ARRAY_FOREACH (array, entry) {
        const Value *element = value_target(entry.value);
        if (!value_is_array(element) || vm->exception)
            continue;
        Array *inner = array_retain(element->array);
        if (element != entry.value && ancestry_includes(&ancestry, inner))
            builtin_warning(vm, "Recursion detected");
        else
            count += count_within(vm, inner, &ancestry);
        array_release(vm, inner);
    }
    return count;
}

int64_t array_count_recursively(Vm *vm, const Array *array)
{
    return count_within(vm, array, NULL);
}

#define COUNT_SIGNATURE "#[Unchecked] Countable|array $value, int $mode = COUNT_NORMAL: int"
BUILTIN(count, COUNT_SIGNATURE)
{
    int64_t mode = args[1].integer, count;
    if (mode != COUNT_NORMAL && mode != COUNT_RECURSIVE)
        return throw_argument_value(vm, 2, "must be either COUNT_NORMAL or COUNT_RECURSIVE");
    if (!value_is_array(&args[0]) && !value_is_a(&args[0], CLASS(Countable)))
        return throw_argument_type(vm, 1, "must be of type Countable|array, %s given", value_describe(&args[0]));
    if (mode == COUNT_RECURSIVE && value_is_array(&args[0]))
        return give(result, value_int(array_count_recursively(vm, args[0].array)));
    return value_count(vm, &args[0], &count) && give(result, value_int(count));
}
BUILTIN_ALIAS(sizeof, "sizeof", count, "", COUNT_SIGNATURE);

BUILTIN(array_is_list, "array $array: bool")
{
    return give(result, value_bool(array_is_list(args[0].array)));
}

#define KEY_EXISTS_SIGNATURE "$key, array $array: bool"
BUILTIN(array_key_exists, KEY_EXISTS_SIGNATURE)
{
    ArrayKey key = array_key_name(string_empty());
    if (LIKELY(value_is_string(&args[0])))
        key = array_key_string(args[0].string);
    else if (value_is_null(&args[0]))
        raise_deprecation(
            vm, "Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead");
    else if (value_is_array(&args[0]) || value_is_object(&args[0]))
        return throw_argument_type(vm, 1, "must be a valid array offset type");
    else if (!value_to_key(vm, &args[0], KEY_FOR_ACCESS, &key))
        return false;
    return give(result, value_bool(array_find(args[1].array, key) != NULL));
}
BUILTIN_ALIAS(key_exists, "key_exists", array_key_exists, "", KEY_EXISTS_SIGNATURE);

/* Searching */

BUILTIN(in_array, "mixed $needle, array $haystack, bool $strict = false: bool")
{
    const Array *array = args[1].array;
    return give(result, value_bool(array_search(vm, array, 0, &args[0], value_is_true(&args[2])) < array->used));
}

BUILTIN(array_search, "mixed $needle, array $haystack, bool $strict = false: string|int|false")
{
    const Array *array = args[1].array;
    uint32_t position = array_search(vm, array, 0, &args[0], value_is_true(&args[2]));
    return give(result, position < array->used ? array_key_value(array_key_at(array, position)) : value_bool(false));
}

static Array *all_keys(Vm *vm, const Array *array)
{
    Array *keys = array_new(vm, array->count);
    Value *next = keys->values;
    const Array fixed = *array; /* which stays in registers */
    if (array_is_vector(array)) {
        for (uint32_t index = 0; index < fixed.count; index++)
            value_store(next++, value_int(index));
    } else if (array_has_only_names(array) && array->count == array->used) {
        /* Names that are not counted need not be fetched from memory. */
        for (const Bucket *bucket = fixed.buckets; bucket < fixed.buckets + fixed.used; bucket++)
            value_store(next++, fixed.has_counted_keys ? value_string(string_retain(bucket->string))
                                                       : (Value){.string = bucket->string, .word = TYPE_STRING});
    } else {
        ARRAY_FOREACH (&fixed, entry)
            value_store(next++, array_key_value(entry.key));
    }
    keys->count = keys->used = array->count;
    return keys;
}

BUILTIN(array_keys, "array $array, mixed $filter_value = UNKNOWN, bool $strict = false: array")
{
    const Array *array = args[0].array;
    if (!array->count)
        return give(result, value_array(array_empty()));
    if (value_is_undefined(&args[1]))
        return give(result, value_array(all_keys(vm, array)));
    Array *keys = array_new(vm, 0);
    for (uint32_t at = 0; (at = array_search(vm, array, at, &args[1], value_is_true(&args[2]))) < array->used; at++)
        array_push(vm, keys, array_key_value(array_key_at(array, at)));
    return give_array(vm, result, keys);
}

/* The ends */

BUILTIN(array_key_first, "array $array: string|int|null")
{
    const Array *array = args[0].array;
    return !array->count || give(result, array_key_value(array_key_at(array, array_first_position(array))));
}

BUILTIN(array_key_last, "array $array: string|int|null")
{
    const Array *array = args[0].array;
    return !array->count || give(result, array_key_value(array_key_at(array, array_last_position(array))));
}

BUILTIN(array_first, "array $array: mixed")
{
    const Array *array = args[0].array;
    return !array->count || give(result, value_copy(array_value_at(array, array_first_position(array))));
}

BUILTIN(array_last, "array $array: mixed")
{
    const Array *array = args[0].array;
    return !array->count || give(result, value_copy(array_value_at(array, array_last_position(array))));
}

/* min() and max(). `side` is -1 for the least, and 1 for the greatest. */

/* Where values have no order, PHP's answer depends on which is compared with which. That differs between an array's
 * elements and a call's arguments. */
ALWAYS_INLINE bool is_further(Vm *vm, const Value *candidate, const Value *best, int side, bool are_elements)
{
    if (value_is_int(candidate) && value_is_int(best))
        return side < 0 ? candidate->integer < best->integer : candidate->integer > best->integer;
    if (are_elements && value_is_float(candidate) && value_is_float(best))
        return side < 0 ? !(best->real <= candidate->real) : best->real < candidate->real;
    vm_check_time(vm);
    if (side < 0 && !are_elements && mask_accepts(MAY_BE_INT | MAY_BE_FLOAT, best))
        return value_compare(vm, candidate, best) < 0;
    return value_compare(vm, best, candidate) * side < 0;
}

ALWAYS_INLINE const Value *extreme_element(Vm *vm, const Array *array, int side)
{
    const Value *best = NULL;
    ARRAY_FOREACH (array, entry)
        if (!best || is_further(vm, entry.value, best, side, true))
            best = entry.value;
    return best;
}

/* PHP has other rules for just two: min() gives the second of equal values, and both do if a number meets NAN. */
static const Value *extreme_of_two(Vm *vm, const Value *first, const Value *second, int side)
{
    if (mask_accepts(MAY_BE_INT | MAY_BE_FLOAT, first) && mask_accepts(MAY_BE_INT | MAY_BE_FLOAT, second) &&
        isunordered(value_to_float(vm, first), value_to_float(vm, second)))
        return second;
    return (value_compare(vm, first, second) < 0) == (side < 0) ? first : second;
}

ALWAYS_INLINE bool give_extreme(Vm *vm, const Value *args, int side, Value *result)
{
    uint32_t count = argument_count(vm);
    const Value *best = args;
    if (count == 1) {
        if (!value_is_array(args))
            return throw_argument_type(vm, 1, "must be of type array, %s given", value_describe(args));
        if (!(best = extreme_element(vm, args->array, side)))
            return throw_argument_value(vm, 1, "must contain at least one element");
    }
    if (count == 2 && !vm_is_php5(vm))
        return give(result, value_copy(extreme_of_two(vm, &args[0], &args[1], side)));
    for (uint32_t index = 1; index < count; index++)
        if (is_further(vm, &args[index], best, side, false))
            best = &args[index];
    return give(result, value_copy(best));
}

BUILTIN(min, "mixed $value, mixed ...$values: mixed")
{
    return give_extreme(vm, args, -1, result);
}

BUILTIN(max, "mixed $value, mixed ...$values: mixed")
{
    return give_extreme(vm, args, 1, result);
}

/* array_sum() and array_product() */

/* Arrays and objects are left out. Resources and text that is no number are converted, as before PHP 8.3. */
static bool accumulate(Vm *vm, Arithmetic operation, Value *total, const Value *element)
{
    vm_check_time(vm);
    Value before = *total;
    bool is_number = value_is_string(element)
                         ? number_parse(element->string->bytes, element->string->length).kind != NUMBER_NONE
                         : element->type <= TYPE_FLOAT;
    if (is_number)
        return arithmetic_apply(vm, operation, &before, element, total);
    bool is_left_out = value_is_array(element) || value_is_object(element);
    Value number = is_left_out ? value_null() : value_to_number(vm, element);
    return builtin_warning(vm, "%s is not supported on type %s",
                           operation == ARITHMETIC_ADD ? "Addition" : "Multiplication", value_type_name(element)) &&
           (is_left_out || arithmetic_apply(vm, operation, &before, &number, total));
}

BUILTIN(array_sum, "array $array: int|float")
{
    Value total = value_int(0);
    ARRAY_FOREACH (args[0].array, entry) {
        int64_t sum;
        if (value_is_int(entry.value) && value_is_int(&total) &&
            !__builtin_add_overflow(total.integer, entry.value->integer, &sum))
            total.integer = sum;
        else if (value_is_float(entry.value) && value_is_float(&total))
            total.real += entry.value->real;
        else if (!accumulate(vm, ARITHMETIC_ADD, &total, value_target(entry.value)))
            return false;
    }
    return give(result, total);
}

BUILTIN(array_product, "array $array: int|float")
{
    Value total = value_int(1);
    ARRAY_FOREACH (args[0].array, entry)
        if (!accumulate(vm, ARITHMETIC_MULTIPLY, &total, value_target(entry.value)))
            return false;
    return give(result, total);
}
