/* array_edit.h: working on an array by position, as the array functions do. Whatever writes needs an unshared array. */
#pragma once
#include "value/array.h"

/* The position of the first element, or one that is not below `used`. */
ALWAYS_INLINE uint32_t array_first_position(const Array *array)
{
    return array_skip_holes(array, array->head_end);
}

/* The position of the element that current() gives, or from `used` on if there is none. */
ALWAYS_INLINE uint32_t array_pointed_position(const Array *array, uint32_t pointer)
{
    return array_skip_holes(array, pointer > array->head_end ? pointer : array->head_end);
}

/* The position of the last element before `position`, or ARRAY_END. */
ALWAYS_INLINE uint32_t array_previous_position(const Array *array, uint32_t position)
{
    while (position > 0)
        if (!value_is_undefined(array_value_at(array, --position)))
            return position;
    return ARRAY_END;
}

ALWAYS_INLINE uint32_t array_last_position(const Array *array)
{
    bool knows_tail = array_is_packed(array) && array->tail_end == array->used && array->used;
    return array_previous_position(array, knows_tail ? array->tail_start : array->used);
}

/* The key that an append would use. */
ALWAYS_INLINE int64_t array_next_index(const Array *array)
{
    return array_is_packed(array) ? array->used : array->next_index == INT64_MIN ? 0 : array->next_index;
}

/* Adds a bucket, whose key and value the caller fills in, to a hash that has room for it. */
ALWAYS_INLINE Bucket *array_link_bucket(Array *array, uint32_t hash)
{
    uint32_t position = array->used++, *head = array_chain(array, hash);
    Bucket *bucket = &array->buckets[position];
    array->count++;
    bucket->hash = hash;
    bucket->next = *head;
    *head = position;
    return bucket;
}

/* Gives a new bucket a count of its key. */
ALWAYS_INLINE void array_name_bucket(Array *array, Bucket *bucket, const String *name, bool is_counted)
{
    bucket->string = (String *)name;
    if (is_counted) {
        bucket->string->header.count++;
        array->has_counted_keys = true;
    }
}

/* These add a key to a hash that lacks it and has room for it, and return the element for the caller to fill. */
ALWAYS_INLINE Value *array_link_name(Array *array, const String *name, uint32_t hash)
{
    Bucket *bucket = array_link_bucket(array, hash);
    array_name_bucket(array, bucket, name, !(name->header.bits & COUNTED_IMMUTABLE));
    return &bucket->value;
}

ALWAYS_INLINE Value *array_link_index(Array *array, int64_t index)
{
    Bucket *bucket = array_link_bucket(array, hash_integer(index));
    bucket->index = index;
    if (index >= array->next_index)
        array->next_index = index < INT64_MAX ? index + 1 : INT64_MAX;
    return &bucket->value;
}

/* Removes and releases an element of an unshared array. */
void array_remove_element(Vm *vm, Array *array, const Value *element);

/* Adds null at an index that the array lacks, and returns it. */
Value *array_add_index(Vm *vm, Array *array, int64_t index);

/* Like array_duplicate(), with room for `more` elements. */
Array *array_duplicate_with_room(Vm *vm, const Array *array, size_t more);

/* Makes room for `more` elements after the last position. */
void array_reserve(Vm *vm, Array *array, size_t more);

/* Turns the array into a hash without holes, whose buckets the caller may reorder before array_rebuild_chains(). */
void array_make_dense_hash(Vm *vm, Array *array);
void array_rebuild_chains(Array *array);

/* Removes the element and returns it, owned. It may be a reference. */
Value array_take_at(Vm *vm, Array *array, uint32_t position);

/* The same for the last or the first element of an array that has one, with the effect that array_pop() and
 * array_shift() have on its keys, its pointer and its cursors. Both take constant time on a list. */
Value array_take_last(Vm *vm, Array *array);
Value array_take_first(Vm *vm, Array *array);

/* Puts copies of `values` in front and renumbers the integer keys. Amortized, it takes no longer on a longer list. */
void array_prepend(Vm *vm, Array *array, const Value *values, uint32_t count);

/* Replaces `length` elements, from the `offset`th on, by copies of the elements of `inserted`, and renumbers the
 * integer keys. Returns the removed elements, owned. */
Array *array_splice(Vm *vm, Array *array, uint32_t offset, uint32_t length, const Array *inserted);

/* Exchanges the elements of two arrays. Each keeps its owners and its cursors. */
void array_swap_elements(Vm *vm, Array *left, Array *right);

/* Adds copies of those elements of `source` whose keys `*array` lacks, as `+=` does. */
void array_add_missing(Vm *vm, Array **array, const Array *source);

/* Adds copies of the elements of another array as array_merge() does. The next index cannot overflow. */
void array_merge_into(Vm *vm, Array *array, const Array *source);
