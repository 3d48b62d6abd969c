/* build_array.h: making an array of values that lie side by side in registers. These take the values. */
#pragma once
#include "value/array.h"

/* `list` is empty, and has room for them. */
ALWAYS_INLINE Array *fill_list(Array *list, const Value *values, uint32_t count)
{
    for (Value *element = list->values, *end = element + count; element < end; element++)
        value_store(element, value_load(values++));
    list->count = list->used = count;
    return list;
}

static inline Array *build_list(Vm *vm, const Value *values, uint32_t count)
{
    return fill_list(array_try_new(vm, count) ?: array_new(vm, count), values, count);
}

/* `shape` is a hash without holes, which has the keys. */
static inline Array *build_array(Vm *vm, const Array *shape, const Value *values)
{
    Array *array = array_duplicate(vm, shape);

    for (uint32_t i = 0; i < shape->count; i++)
        value_store(array_value_at(array, i), value_load(&values[i]));
    return array;
}
