/* array_storage.h: what the files that implement arrays share. */
#pragma once
#include "value/array_edit.h"

ALWAYS_INLINE size_t array_heads_size(const Array *array)
{
    return ((size_t)array->mask + 1) * sizeof(uint32_t);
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

/* Frees the block of elements, but not what they own. */
ALWAYS_INLINE void array_free_storage(Vm *vm, const Array *array)
{
    if (!array_is_packed(array))
        vm_free(vm, (char *)array->buckets - array_heads_size(array),
                array_heads_size(array) + array->capacity * sizeof(Bucket));
    else if (array->values)
        vm_free(vm, array->values - array->front_room, ((size_t)array->front_room + array->capacity) * sizeof(Value));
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
