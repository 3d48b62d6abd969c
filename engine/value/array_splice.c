/* array_splice.c: changes at the ends and in the middle of an array, which renumber its integer keys. */
#include "value/array_storage.h"

Value array_take_last(Vm *vm, Array *array)
{
    uint32_t position = array_last_position(array);
    array->pointer = 0;
    if (array_is_packed(array) && position + 1 == array->used) {
        array->count--;
        array->used--;
        if (UNLIKELY(array->first_cursor))
            cursors_clamp(vm, array, position);
        return value_load(&array->values[position]);
    }
    ArrayKey key = array_key_at(array, position);
    if (!array_is_packed(array) && !key.string && key.index < array->next_index && key.index + 1 == array->next_index)
        array->next_index--;
    return array_take_at(vm, array, position);
}

/* Gives the entry's value, and a count of its key, to `array`. */
static void move_entry(Vm *vm, Array *array, const ArrayEntry *entry)
{
    if (entry->key.string) {
        array_add_new(vm, &array, entry->key, value_load(entry->value));
        string_release(vm, entry->key.string);
    } else {
        array_push(vm, array, value_load(entry->value));
    }
}

static void splice_by_rebuilding(Vm *vm, Array *array, uint32_t offset, Array *removed, uint32_t length,
                                 const Array *inserted)
{
    Array *rebuilt = array_new(vm, (size_t)array->count - length + inserted->count);
    if (array->first_cursor)
        cursors_close_holes(vm, array);
    ArrayEntry entry = {0};
    for (uint32_t moved = 0; moved < offset + length && array_next_entry(array, &entry); moved++)
        move_entry(vm, moved < offset ? rebuilt : removed, &entry);
    ARRAY_FOREACH (inserted, addition)
        array_push(vm, rebuilt, value_retain(addition.value));
    while (array_next_entry(array, &entry))
        move_entry(vm, rebuilt, &entry);
    array_swap_elements(vm, array, rebuilt);
    rebuilt->count = rebuilt->used = 0;
    array_release(vm, rebuilt);
}

/* Makes a list `count` positions longer or, if that is negative, shorter at its front. */
static void move_front(Array *array, int64_t count)
{
    array->values -= count;
    array->front_room -= count;
    array->capacity += count;
    array->count = array->used += count;
}

static void splice_list(Vm *vm, Array *array, uint32_t offset, Array *removed, uint32_t length, const Array *inserted)
{
    int64_t growth = (int64_t)inserted->count - length;
    if (growth > 0)
        array_reserve(vm, array, growth);
    for (uint32_t at = offset; at < offset + length; at++)
        array_push(vm, removed, value_load(&array->values[at]));
    uint32_t after = array->used - offset - length;
    if (growth < 0 && offset < after) {
        memmove(array->values - growth, array->values, offset * sizeof(Value));
        move_front(array, growth);
    } else if (growth) {
        memmove(array->values + offset + inserted->count, array->values + offset + length, after * sizeof(Value));
        array->count = array->used += growth;
    }
    ARRAY_FOREACH (inserted, entry)
        value_store(&array->values[offset++], value_retain(entry.value));
}

static void finish_splice(Vm *vm, Array *array, uint32_t offset, uint32_t removed, uint32_t inserted)
{
    array->pointer = array->head_end = 0;
    if (array_is_packed(array))
        array->tail_end = 0;
    if (UNLIKELY(array->first_cursor))
        cursors_splice(vm, array, offset, removed, inserted);
}

Array *array_splice(Vm *vm, Array *array, uint32_t offset, uint32_t length, const Array *inserted)
{
    Array *removed = array_new(vm, length);
    if (array_is_vector(array))
        splice_list(vm, array, offset, removed, length, inserted);
    else
        splice_by_rebuilding(vm, array, offset, removed, length, inserted);
    finish_splice(vm, array, offset, length, inserted->count);
    return removed;
}

Value array_take_first(Vm *vm, Array *array)
{
    if (array_is_vector(array)) {
        Value first = value_load(array->values);
        move_front(array, -1);
        finish_splice(vm, array, 0, 1, 0);
        return first;
    }
    Value first = array_take_at(vm, array, array_first_position(array));
    array->pointer = 0;
    if (!array_has_only_names(array))
        array_release(vm, array_splice(vm, array, 0, 0, array_empty()));
    return first;
}

void array_prepend(Vm *vm, Array *array, const Value *values, uint32_t count)
{
    if (!array_is_vector(array)) {
        const Array inserted = {.count = count, .used = count, .values = (Value *)values};
        array_release(vm, array_splice(vm, array, 0, 0, &inserted));
        return;
    }
    if (array->front_room < count) {
        uint32_t half = array->used / 2, back_room = array->capacity - array->used;
        array_resize_packed(vm, array, count + half, (size_t)array->used + 1 + (back_room < half ? back_room : half));
    }
    if (count)
        move_front(array, count);
    for (uint32_t at = 0; at < count; at++)
        value_store(&array->values[at], value_retain(&values[at]));
    finish_splice(vm, array, 0, 0, count);
}
