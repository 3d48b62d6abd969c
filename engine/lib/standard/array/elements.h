/* elements.h: small steps that many array functions share. */
#pragma once
#include "lib/builtin.h"
#include "lib/standard/array/building.h"

/* Returns an owned, empty array for up to `capacity` of the keys of `model`. */
static inline Array *array_new_like(Vm *vm, const Array *model, size_t capacity)
{
    return array_is_packed(model) ? array_new(vm, capacity) : array_new_hash(vm, capacity);
}

/* Returns an owned, empty array for keys that are the elements of `keys`. If the first is a name, it starts as a hash.
 */
static inline Array *array_new_for_keys(Vm *vm, const Array *keys, size_t capacity)
{
    const Value *first = keys->count ? array_value_at(keys, array_first_position(keys)) : NULL;
    bool is_name = first && value_is_string(first) && !string_may_be_index(first->string);
    return is_name ? array_new_hash(vm, capacity) : array_new(vm, capacity);
}

/* Adds a copy of the entry under its key, which is not there yet. With `renumbers`, an integer key gets the next. */
ALWAYS_INLINE void array_add_entry(Vm *vm, Array *array, const ArrayEntry *entry, bool renumbers)
{
    if (!entry->key.string && (renumbers || (array_is_packed(array) && entry->key.index == array->used)))
        array_push(vm, array, value_copy_element(entry->value));
    else
        building_add(vm, array, entry->key, value_copy_element(entry->value));
}

/* The key as a borrowed value. */
ALWAYS_INLINE Value key_as_value(ArrayKey key)
{
    return key.string ? value_string(key.string) : value_int(key.index);
}

/* The key that an int or a string means. */
ALWAYS_INLINE ArrayKey key_of_scalar(const Value *value)
{
    return value_is_int(value) ? array_key_int(value->integer) : array_key_string(value->string);
}

/* Gives the array, which it takes, unless an exception is pending. */
static inline bool give_array(Vm *vm, Value *result, Array *array)
{
    return give(result, value_array(array)) && !vm->exception;
}

/* For `array &$array` as the first of several arguments: converting a later one, or resolving a callback, can run PHP
 * code that assigns to the variable after its type was checked. */
static inline bool check_still_array(Vm *vm, const Value *argument)
{
    return value_is_array(value_target(argument)) ||
           throw_argument_type(vm, 1, "must be of type array, %s given", value_describe(argument));
}

/* array_merge_into() for an array without holes that has room for all of `source`. */
void array_merge_into_room(Vm *vm, Array *merged, const Array *source);

/* Returns an owned list of the values. */
Array *array_values(Vm *vm, const Array *array);

/* Returns the count of the elements, and of those in arrays among them. It warns about recursion. */
int64_t array_count_recursively(Vm *vm, const Array *array);

typedef struct Span {
    uint32_t offset, length;
} Span;

/* The elements that an offset and a nullable length mean, either of which counts from the end if it is negative. */
static inline Span span_of(const Array *array, int64_t offset, const Value *length)
{
    int64_t count = array->count;
    offset = offset > count ? count : offset >= 0 ? offset : offset > -count ? count + offset : 0;
    int64_t rest = count - offset, wanted = value_is_int(length) ? length->integer : rest;
    return (Span){offset, wanted > rest ? rest : wanted >= 0 ? wanted : wanted > -rest ? rest + wanted : 0};
}
