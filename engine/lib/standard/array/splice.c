/* splice.c: the functions that add and remove elements in place. */
#include "lib/standard/array/elements.h"

BUILTIN(array_push, "array &$array, mixed ...$values: int")
{
    Array **array = argument_array(vm, &args[0]);
    for (uint32_t index = 1; index < argument_count(vm); index++)
        if (!array_append(vm, array, value_retain(&args[index])))
            return false;
    return give(result, value_int((*array)->count));
}

ALWAYS_INLINE bool give_unwrapped(Vm *vm, Value *result, Value element)
{
    value_store(result, element);
    if (UNLIKELY(value_is_reference(result)))
        value_unwrap(vm, result);
    return true;
}

BUILTIN(array_pop, "array &$array: mixed")
{
    return !value_target(args)->array->count ||
           give_unwrapped(vm, result, array_take_last(vm, *argument_array(vm, args)));
}

BUILTIN(array_shift, "array &$array: mixed")
{
    return !value_target(args)->array->count ||
           give_unwrapped(vm, result, array_take_first(vm, *argument_array(vm, args)));
}

BUILTIN(array_unshift, "array &$array, mixed ...$values: int")
{
    Array *array = *argument_array(vm, &args[0]);
    array_prepend(vm, array, &args[1], argument_count(vm) - 1);
    return give(result, value_int(array->count));
}

BUILTIN(array_splice, "array &$array, int $offset, ?int $length = null, mixed $replacement = []: array")
{
    Array *inserted = value_to_array(vm, &args[3]);
    if (!inserted)
        return false;
    if (check_still_array(vm, &args[0])) {
        Array *array = *argument_array(vm, &args[0]);
        Span span = span_of(array, args[1].integer, &args[2]);
        give(result, value_array(array_splice(vm, array, span.offset, span.length, inserted)));
    }
    array_release(vm, inserted);
    return !vm->exception;
}
