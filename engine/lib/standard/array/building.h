/* building.h: filling an unshared array in a loop. These do what their kin in value/array.h do, but make no call for a
 * name in a hash that has room. */
#pragma once
#include "value/array_edit.h"

/* As array_find(). */
ALWAYS_INLINE Value *building_find(const Array *array, ArrayKey key)
{
    Value *element;

    if (key.string && !array_is_packed(array) && array_glance(array, key.string, string_hash(key.string), &element))
        return element;
    return array_find(array, key);
}

/* As array_add_new(). */
ALWAYS_INLINE Value *building_add(Vm *vm, Array *array, ArrayKey key, Value value)
{
    if (!key.string || array_is_packed(array) || array->used == array->capacity)
        return array_add_new(vm, &(Array *){array}, key, value);

    Bucket *bucket = array_link_bucket(array, string_hash(key.string));
    array_name_bucket(array, bucket, key.string, !(key.string->header.bits & COUNTED_IMMUTABLE));
    value_store(&bucket->value, value);
    return &bucket->value;
}

/* As array_find_or_add(). */
ALWAYS_INLINE Value *building_find_or_add(Vm *vm, Array *array, ArrayKey key)
{
    return building_find(array, key) ?: building_add(vm, array, key, value_null());
}

/* As array_set(). */
ALWAYS_INLINE void building_set(Vm *vm, Array *array, ArrayKey key, Value value)
{
    Value *element = building_find(array, key);

    if (element)
        value_replace(vm, element, value);
    else
        building_add(vm, array, key, value);
}

/* The rest takes a name from a bucket of such an array, which has its hash. So the string itself is seldom read. */

/* `array` is a hash. */
ALWAYS_INLINE Value *building_find_like(const Array *array, const Bucket *bucket)
{
    Value *element;

    return LIKELY(array_glance(array, bucket->string, bucket->hash, &element)) ? element
                                                                               : array_find_name(array, bucket->string);
}

/* Adds a copy of a bucket of `source` to a hash that lacks its name and has room. */
ALWAYS_INLINE void building_add_copy(Array *array, const Array *source, const Bucket *bucket)
{
    Bucket *copy = array_link_bucket(array, bucket->hash);

    array_name_bucket(array, copy, bucket->string,
                      source->has_counted_keys && !(bucket->string->header.bits & COUNTED_IMMUTABLE));
    value_store(&copy->value, value_copy_element(&bucket->value));
}
