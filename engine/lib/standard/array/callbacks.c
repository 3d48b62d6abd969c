/* callbacks.c: mapping, filtering, reducing and searching an array with a callback. */
#include "lib/standard/array/elements.h"
#include "value/prefetch.h"
#include "vm/callback.h"

enum {
    FILTER_USE_BOTH = 1,
    FILTER_USE_KEY = 2,
};
CONSTANT_INT(ARRAY_FILTER_USE_BOTH, FILTER_USE_BOTH);
CONSTANT_INT(ARRAY_FILTER_USE_KEY, FILTER_USE_KEY);

static Array *map_one(Vm *vm, const Callable *callable, const Array *array)
{
    const Callback callback = callback_prepare(vm, callable, 1);
    Array *mapped = array_new_like(vm, array, array->count);
    bool is_list = array_is_vector(array);
    ARRAY_FOREACH (array, entry) {
        Value answer;
        prefetch_later_row(array, entry.next_position);
        if (!callback_call(vm, &callback, 1, entry.value, &answer))
            break;
        if (is_list)
            array_push(vm, mapped, answer);
        else
            array_add_new(vm, &mapped, entry.key, answer);
    }
    return mapped;
}

/* Without a callback, the rows themselves are the answers. */
static Array *map_rows(Vm *vm, const Callable *callback, const Value *arrays, uint32_t width)
{
    uint32_t length = 0;
    for (uint32_t column = 0; column < width; column++)
        length = arrays[column].array->count > length ? arrays[column].array->count : length;
    Array *mapped = array_new(vm, length);
    ArrayEntry *entries = heap_allocate_zeroed(&vm->heap, width * sizeof(ArrayEntry));
    while (mapped->count < length && !vm->exception) {
        Array *row = array_new(vm, width);
        for (uint32_t column = 0; column < width; column++)
            array_push(vm, row,
                       array_next_entry(arrays[column].array, &entries[column]) ? value_retain(entries[column].value)
                                                                                : value_null());
        Value answer = value_array(row);
        if (callback) {
            call_function(vm, callback, width, row->values, &answer);
            array_release(vm, row);
        }
        array_push(vm, mapped, answer);
    }
    vm_free(vm, entries, width * sizeof(ArrayEntry));
    return mapped;
}

BUILTIN(array_map, "?callable $callback, array $array, array ...$arrays: array")
{
    Callable callback;
    bool has_callback = !value_is_null(&args[0]);
    uint32_t width = argument_count(vm) - 1;
    if (has_callback && !argument_callable(vm, 1, &callback))
        return false;
    if (width > 1)
        return give_array(vm, result, map_rows(vm, has_callback ? &callback : NULL, &args[1], width));
    if (!has_callback || !args[1].array->count)
        return give(result, value_retain(&args[1]));
    return give_array(vm, result, map_one(vm, &callback, args[1].array));
}

/* The caller looks for an exception. */
ALWAYS_INLINE bool callback_agrees(Vm *vm, const Callback *callback, uint32_t count, const Value *arguments)
{
    Value answer;
    callback_call(vm, callback, count, arguments, &answer);
    if (LIKELY(value_is_bool(&answer)))
        return value_is_true(&answer);
    bool agrees = value_to_bool(vm, &answer);
    value_release(vm, &answer);
    return agrees;
}

BUILTIN(array_filter, "array $array, ?callable $callback = null, int $mode = 0: array")
{
    Callback callback = {0};
    bool has_callback = !value_is_null(&args[1]);
    int64_t mode = args[2].integer;
    uint32_t count = mode == FILTER_USE_BOTH ? 2 : 1;
    if (has_callback && !argument_callback(vm, 2, count, &callback))
        return false;
    const Array *array = args[0].array;
    Array *kept = array_new_like(vm, array, array->count < 64 ? array->count : 64);
    ARRAY_FOREACH (array, entry) {
        Value arguments[] = {value_load(entry.value), key_as_value(entry.key)};
        prefetch_later_row(array, entry.next_position);
        if (has_callback ? callback_agrees(vm, &callback, count, arguments + (mode == FILTER_USE_KEY))
                         : value_to_bool(vm, entry.value))
            array_add_entry(vm, kept, &entry, false);
        if (UNLIKELY(vm->exception))
            break;
    }
    return give_array(vm, result, kept);
}

BUILTIN(array_reduce, "array $array, callable $callback, mixed $initial = null: mixed")
{
    Callback callback;
    if (!argument_callback(vm, 2, 2, &callback))
        return false;
    give(result, value_retain(&args[2]));
    ARRAY_FOREACH (args[0].array, entry) {
        Value arguments[] = {value_load(result), value_load(entry.value)};
        prefetch_later_row(args[0].array, entry.next_position);
        if (!callback_run(vm, &callback, 2, arguments, true, result))
            return false;
    }
    return true;
}

/* Finds the first entry of which the callback in `args[1]` says `verdict`. The caller looks for an exception. */
static bool find_entry(Vm *vm, const Value *args, bool verdict, ArrayEntry *entry)
{
    Callback callback;
    if (!argument_callback(vm, 2, 2, &callback))
        return false;
    while (!vm->exception && array_next_entry(args[0].array, entry)) {
        Value arguments[] = {value_load(entry->value), key_as_value(entry->key)};
        if (callback_agrees(vm, &callback, 2, arguments) == verdict)
            return true;
    }
    return false;
}

BUILTIN(array_find, "array $array, callable $callback: mixed")
{
    ArrayEntry entry = {0};
    return find_entry(vm, args, true, &entry) ? give(result, value_copy(entry.value)) : !vm->exception;
}

BUILTIN(array_find_key, "array $array, callable $callback: mixed")
{
    ArrayEntry entry = {0};
    return find_entry(vm, args, true, &entry) ? give(result, array_key_value(entry.key)) : !vm->exception;
}

BUILTIN(array_any, "array $array, callable $callback: bool")
{
    return give(result, value_bool(find_entry(vm, args, true, &(ArrayEntry){0}))) && !vm->exception;
}

BUILTIN(array_all, "array $array, callable $callback: bool")
{
    return give(result, value_bool(!find_entry(vm, args, false, &(ArrayEntry){0}))) && !vm->exception;
}
