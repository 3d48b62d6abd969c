/* reshape.c: the functions that make an array from the keys and values of another. */
#include "lib/standard/array/elements.h"
#include "value/prefetch.h"

enum {
    CASE_LOWER,
    CASE_UPPER,
};
CONSTANT_INT(CASE_LOWER, CASE_LOWER);
CONSTANT_INT(CASE_UPPER, CASE_UPPER);

Array *array_values(Vm *vm, const Array *array)
{
    if (array_is_vector(array))
        return array_retain(array);
    Array *values = array_new(vm, array->count);
    Value *next = values->values;
    const Array fixed = *array; /* which stays in registers */
    ARRAY_FOREACH (&fixed, entry)
        value_store(next++, value_copy_element(entry.value));
    values->count = values->used = array->count;
    return values;
}

BUILTIN(array_values, "array $array: array")
{
    return give(result, value_array(array_values(vm, args[0].array)));
}

/* Returns a list of `count` values, `stride` apart. */
ALWAYS_INLINE Array *list_of_values(Vm *vm, const Value *first, uint32_t count, ptrdiff_t stride)
{
    Array *list = array_new(vm, count);
    Value *values = list->values;
    for (uint32_t index = 0; index < count; index++)
        value_store(&values[index], value_copy_element(first + index * stride));
    list->count = list->used = count;
    return list;
}

BUILTIN(array_slice, "array $array, int $offset, ?int $length = null, bool $preserve_keys = false: array")
{
    const Array *array = args[0].array;
    Span span = span_of(array, args[1].integer, &args[2]);
    bool renumbers = value_is_false(&args[3]);
    if (!span.length)
        return give(result, value_array(array_empty()));
    if (array_is_vector(array) && (renumbers || !span.offset))
        return give(result, value_array(list_of_values(vm, array->values + span.offset, span.length, 1)));

    ArrayEntry entry = {.next_position = span.offset};
    if (array->count != array->used) {
        entry.next_position = array->head_end;
        for (uint32_t skipped = 0; skipped < span.offset; skipped++)
            array_next_entry(array, &entry);
    }
    Array *slice = array_new(vm, span.length);
    while (slice->count < span.length && array_next_entry(array, &entry))
        array_add_entry(vm, slice, &entry, renumbers);
    return give(result, value_array(slice));
}

BUILTIN(array_reverse, "array $array, bool $preserve_keys = false: array")
{
    const Array *array = args[0].array;
    bool renumbers = value_is_false(&args[1]);
    if (array_is_vector(array) && array->count && renumbers)
        return give(result, value_array(list_of_values(vm, array->values + array->count - 1, array->count, -1)));
    Array *reversed = array_new(vm, array->count);
    for (uint32_t at = array->used; (at = array_previous_position(array, at)) != ARRAY_END;)
        array_add_entry(vm, reversed, &(ArrayEntry){array_key_at(array, at), array_value_at(array, at), 0}, renumbers);
    return give(result, value_array(reversed));
}

BUILTIN(array_chunk, "array $array, int $length, bool $preserve_keys = false: array")
{
    const Array *array = args[0].array;
    int64_t length = args[1].integer;
    if (length < 1)
        return throw_argument_value(vm, 2, "must be greater than 0");
    Array *chunks = array_new(vm, array->count / length + (array->count % length != 0));
    ArrayEntry entry = {0};
    for (uint32_t left = array->count, size; left; left -= size) {
        size = left < length ? left : length;
        if (array_is_vector(array) && value_is_false(&args[2])) {
            array_push(vm, chunks, value_array(list_of_values(vm, array->values + array->count - left, size, 1)));
            continue;
        }
        Array *chunk = array_new(vm, size);
        while (chunk->count < size && array_next_entry(array, &entry)) {
            if (value_is_true(&args[2]))
                array_add_entry(vm, chunk, &entry, false);
            else
                array_push(vm, chunk, value_copy_element(entry.value));
        }
        array_push(vm, chunks, value_array(chunk));
    }
    return give(result, value_array(chunks));
}

/* `array` has room for them. */
static void push_copies(Vm *vm, Array *array, const Value *value, uint32_t count)
{
    if (!array_is_packed(array)) {
        while (count--)
            array_push(vm, array, value_retain(value));
        return;
    }
    for (Value *next = array->values + array->used, *end = next + count; next < end; next++)
        value_store(next, value_retain(value));
    array->count = array->used += count;
}

BUILTIN(array_pad, "array $array, int $length, mixed $value: array")
{
    const Array *array = args[0].array;
    int64_t length = args[1].integer;
    if (length < -(int64_t)ARRAY_MAX_SIZE || length > ARRAY_MAX_SIZE)
        return throw_argument_value(vm, 2, "must not exceed the maximum allowed array size");
    uint32_t size = length < 0 ? -length : length;
    if (size <= array->count)
        return give(result, value_retain(&args[0]));
    Array *padded = array_new(vm, size);
    if (length < 0)
        push_copies(vm, padded, &args[2], size - array->count);
    array_merge_into_room(vm, padded, array);
    push_copies(vm, padded, &args[2], size - padded->count);
    return give(result, value_array(padded));
}

BUILTIN(array_flip, "array $array: array")
{
    Array *flipped = array_new_for_keys(vm, args[0].array, args[0].array->count);
    ARRAY_FOREACH (args[0].array, entry) {
        const Value *element = value_target(entry.value);
        vm_check_time(vm);
        if (value_is_int(element) || value_is_string(element))
            building_set(vm, flipped, key_of_scalar(element), array_key_value(entry.key));
        else if (!builtin_warning(vm, "Can only flip string and integer values, entry skipped"))
            break;
    }
    return give_array(vm, result, flipped);
}

BUILTIN(array_count_values, "array $array: array")
{
    Array *counts = array_new_for_keys(vm, args[0].array, args[0].array->count < 16 ? args[0].array->count : 16);
    ARRAY_FOREACH (args[0].array, entry) {
        const Value *element = value_target(entry.value);
        vm_check_time(vm);
        if (value_is_int(element) || value_is_string(element)) {
            Value *count = building_find_or_add(vm, counts, key_of_scalar(element));
            value_store(count, value_int(value_is_int(count) ? count->integer + 1 : 1));
        } else if (!builtin_warning(vm, "Can only count string and integer values, entry skipped")) {
            break;
        }
    }
    return give_array(vm, result, counts);
}

BUILTIN(array_change_key_case, "array $array, int $case = CASE_LOWER: array")
{
    Array *changed = array_new_like(vm, args[0].array, args[0].array->count);
    ARRAY_FOREACH (args[0].array, entry) {
        if (entry.key.string)
            entry.key.string = (args[1].integer ? string_to_upper : string_to_lower)(vm, entry.key.string);
        array_set(vm, &changed, entry.key, value_copy_element(entry.value));
        if (entry.key.string)
            string_release(vm, entry.key.string);
    }
    return give(result, value_array(changed));
}

/* Sets a copy of `value` at the key that `key` is as text. */
ALWAYS_INLINE bool set_at_text(Vm *vm, Array *array, const Value *key, const Value *value)
{
    vm_check_time(vm);
    if (value_is_int(key) || value_is_string(key)) {
        building_set(vm, array, key_of_scalar(key), value_copy_element(value));
        return true;
    }
    String *text = value_to_string(vm, key);
    if (!text)
        return false;
    array_set(vm, &array, array_key_string(text), value_copy_element(value));
    string_release(vm, text);
    return true;
}

BUILTIN(array_fill_keys, "array $keys, mixed $value: array")
{
    Array *filled = array_new_for_keys(vm, args[0].array, args[0].array->count);
    ARRAY_FOREACH (args[0].array, entry)
        if (!set_at_text(vm, filled, entry.value, &args[1]))
            break;
    return give_array(vm, result, filled);
}

BUILTIN(array_combine, "array $keys, array $values: array")
{
    const Array *keys = args[0].array, *values = args[1].array;
    if (keys->count != values->count)
        return throw_argument_value(vm, 1, "and argument #2 ($values) must have the same number of elements");
    Array *combined = array_new_for_keys(vm, keys, keys->count);
    ArrayEntry value = {0};
    ARRAY_FOREACH (keys, key)
        if (!array_next_entry(values, &value) || !set_at_text(vm, combined, key.value, value.value))
            break;
    return give_array(vm, result, combined);
}

/* What array_column() reads from each row. */
typedef struct Column {
    ArrayKey key;
    String *name;          /* owned; NULL until a row is an object */
    const Class *class;    /* of the last such row */
    const Property *plain; /* what the name means in that class, if it can be read from its slot */
} Column;

static Column column_of(const Value *key)
{
    return (Column){.key = value_is_null(key) ? (ArrayKey){0} : key_of_scalar(key)};
}

static NOINLINE void meet_class(Vm *vm, Column *column, const Class *class)
{
    if (!column->name)
        column->name = column->key.string ? string_retain(column->key.string) : string_from_int(vm, column->key.index);
    column->class = class;
    column->plain = property_find_plain(class, column->name, vm_scope(vm), false);
}

/* Returns the row's borrowed cell if it has one that can be read without running PHP code. */
ALWAYS_INLINE const Value *find_cell(Vm *vm, const Value *row, Column *column)
{
    if (value_is_array(row))
        return building_find(row->array, column->key);
    if (!value_is_object(row))
        return NULL;
    const Object *object = row->object;
    if (object->class != column->class)
        meet_class(vm, column, object->class);
    if (column->plain)
        return value_is_undefined(&object->slots[column->plain->slot]) ? NULL : &object->slots[column->plain->slot];
    return object->class == CLASS(stdClass) && object->dynamic && column->name->bytes[0]
               ? building_find(object->dynamic, array_key_name(column->name))
               : NULL;
}

static NOINLINE bool ask_for_cell(Vm *vm, Object *row, String *name, Value *cell)
{
    const Class *scope = vm_scope(vm);

    return (property_has(vm, row, name, scope, PRESENCE_EXISTS) || property_has(vm, row, name, scope, PRESENCE_SET)) &&
           property_read(vm, row, name, scope, INTENT_READ, cell);
}

/* Reads an element of an array or a property of an object as an owned value, or returns false if it has none. */
ALWAYS_INLINE bool read_column(Vm *vm, const Value *row, Column *column, Value *cell)
{
    const Value *found = find_cell(vm, row, column);

    return found ? give(cell, value_copy(found))
                 : value_is_object(row) && ask_for_cell(vm, row->object, column->name, cell);
}

/* Takes `cell`. `index_column` may be NULL. */
static void add_cell(Vm *vm, Array **cells, const Value *row, Column *index_column, Value cell)
{
    Value index;
    ArrayKey key;
    if (!index_column || !read_column(vm, row, index_column, &index)) {
        Value *slot = array_append_slot(vm, cells);
        slot ? value_store(slot, cell) : value_release(vm, &cell);
        return;
    }
    if (LIKELY(value_is_string(&index) || value_is_int(&index)))
        building_set(vm, *cells, key_of_scalar(&index), cell);
    else if (value_to_key(vm, &index, KEY_FOR_ACCESS, &key))
        array_set(vm, cells, key, cell);
    else
        value_release(vm, &cell);
    value_release(vm, &index);
}

BUILTIN(array_column, "array $array, string|int|null $column_key, string|int|null $index_key = null: array")
{
    Array *cells = array_new(vm, args[0].array->count);
    bool is_plain = !value_is_null(&args[1]) && value_is_null(&args[2]);
    Column column = column_of(&args[1]), index_column = column_of(&args[2]);
    ARRAY_FOREACH (args[0].array, entry) {
        vm_check_time(vm);
        prefetch_later_row(args[0].array, entry.next_position);
        const Value *found = is_plain ? find_cell(vm, entry.value, &column) : NULL;
        if (found) {
            array_push(vm, cells, value_copy(found));
            continue;
        }
        Value row = value_copy(entry.value), cell;
        if (value_is_null(&args[1]) ? give(&cell, value_retain(&row)) : read_column(vm, &row, &column, &cell))
            add_cell(vm, &cells, &row, value_is_null(&args[2]) ? NULL : &index_column, cell);
        value_release(vm, &row);
        if (vm->exception)
            break;
    }
    string_release(vm, column.name ?: string_empty());
    string_release(vm, index_column.name ?: string_empty());
    return give_array(vm, result, cells);
}
