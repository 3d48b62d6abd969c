/* array_storage.h: what the files that implement arrays share. */
#pragma once
#include "value/array_edit.h"

ALWAYS_INLINE size_t heads_size_for_mask(uint32_t mask)
{
    return ((size_t)mask + 1) * sizeof(uint32_t);
}

ALWAYS_INLINE size_t array_heads_size(const Array *array)
{
    return heads_size_for_mask(array->mask);
}

/* Returns the first of the values up to `end` that is counted, or `end`. Lists of numbers pass four at a time. */
ALWAYS_INLINE Value *skip_uncounted(Value *value, const Value *end)
{
    while (end - value >= 4 && !((value[0].tag | value[1].tag | value[2].tag | value[3].tag) & VALUE_COUNTED))
        value += 4;
    while (value < end && !value->is_counted)
        value++;
    return value;
}

/* The bytes of the elements' storage that lie ahead of `values` or `buckets`, and all of them. */
ALWAYS_INLINE size_t array_storage_front(const Array *array)
{
    return array_is_packed(array) ? array->front_room * sizeof(Value) : array_heads_size(array);
}

ALWAYS_INLINE size_t array_storage_size(const Array *array)
{
    return array_storage_front(array) + array->capacity * (array_is_packed(array) ? sizeof(Value) : sizeof(Bucket));
}

/* Gives up the elements' storage, but not what they own. */
ALWAYS_INLINE void array_free_storage(Vm *vm, Array *array)
{
    if (!array->is_inline && array->values)
        vm_free(vm, (char *)array->values - array_storage_front(array), array_storage_size(array));
    array->is_inline = false;
}

ALWAYS_INLINE void array_free(Vm *vm, Array *array)
{
    array_free_storage(vm, array);
    vm_free(vm, array, sizeof(Array) + array->inline_size);
}

/* Overwrites all that describes the elements, and keeps the array's owners, cursors and own block. */
static inline void array_adopt_elements(Array *array, const Array *source)
{
    Array old = *array;

    *array = *source;
    array->header = old.header;
    array->first_cursor = old.first_cursor;
    array->inline_size = old.inline_size;
}

/* Gives a packed array a block with that much room ahead of its values, and from them on. */
void array_resize_packed(Vm *vm, Array *array, uint32_t front_room, size_t capacity);

/* Moves the elements to a hash with that much room, closing up the holes. */
void array_resize_hash(Vm *vm, Array *array, size_t capacity);

/* These are for an array that has cursors. */

/* Moves them to where they will be once the holes are closed up. */
void cursors_close_holes(Vm *vm, const Array *array);

/* Moves them as `removed` positions from `start` on are replaced by `inserted` others. */
void cursors_splice(Vm *vm, const Array *array, uint32_t start, uint32_t removed, uint32_t inserted);

/* Moves those beyond `position` back to it. */
void cursors_clamp(Vm *vm, const Array *array, uint32_t position);

/* Lets each go on in `copy` as well: which of the two it belongs to shows only when it is next used. */
void cursors_copy(Vm *vm, const Array *array, Array *copy);

/* Detaches them from an array that is being freed. */
void cursors_forget(Vm *vm, Array *array);
