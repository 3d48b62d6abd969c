/* sort.c: the sorting functions. Each sorts a pinned array and stores the outcome, so a callback cannot disturb it. */
#include "lib/standard/array/elements.h"
#include "lib/standard/array/ordering.h"

typedef enum Sorting {
    BY_VALUE_TO_LIST,
    BY_VALUE,
    BY_KEY,
    BY_VALUE_RENUMBERED, /* string keys stay */
} Sorting;

static Array *arrange(Vm *vm, const Array *array, const SortItem *items, Sorting sorting)
{
    bool gives_list = sorting == BY_VALUE_TO_LIST || (sorting == BY_VALUE_RENUMBERED && array_is_packed(array));
    Array *arranged = gives_list ? array_new(vm, array->count) : array_new_hash(vm, array->count);
    for (const SortItem *item = items; item < items + array->count; item++) {
        ArrayKey key = array_key_at(array, item->spare);
        Value element = value_retain(array_value_at(array, item->spare));
        if (gives_list || (sorting == BY_VALUE_RENUMBERED && !key.string))
            array_push(vm, arranged, element);
        else
            building_add(vm, arranged, key, element);
    }
    if ((sorting == BY_VALUE || sorting == BY_KEY) &&
        (array_is_packed(array) ? array->used : array->next_index != INT64_MIN))
        arranged->next_index = array_next_index(array);
    return arranged;
}

/* Takes `sorted`, and the count that pinned `original`. A `foreach` by reference keeps its place. */
static void store_sorted(Vm *vm, Value *argument, Array *original, Array *sorted)
{
    Value *variable = value_target(argument);
    bool is_only_owner = variable->is_counted && variable->array == original && original->header.count == 2;
    if (is_only_owner) {
        array_swap_elements(vm, original, sorted);
        array_release(vm, sorted);
        original->header.count--;
        return;
    }
    if (value_is_array(variable))
        value_replace(vm, variable, value_array(sorted));
    else
        value_assign(vm, argument, value_array(sorted), NULL);
    array_release(vm, original);
}

static bool sort_argument(Vm *vm, Value *argument, Sorting sorting, Ordering ordering, Value *result)
{
    if (!check_still_array(vm, argument))
        return false;
    const Array *given = value_target(argument)->array;
    bool is_in_order = sorting == BY_KEY && array_is_packed(given) && !given->pointer &&
                       !ordering.callback.callable.function && ordering.flags == SORT_REGULAR &&
                       !ordering.is_descending;
    if (!given->count || is_in_order)
        return give(result, value_bool(true));
    Array *array = array_retain(given);
    SortItem *items = sort_items_new(vm, array, sorting == BY_KEY);
    sort_items(vm, items, array->count, &ordering);
    Array *sorted = arrange(vm, array, items, sorting);
    sort_items_free(vm, items, array);
    store_sorted(vm, argument, array, sorted);
    return !vm->exception && give(result, value_bool(true));
}

#define SORT_BY_FLAGS(name, sorting, is_descending) \
    BUILTIN(name, "array &$array, int $flags = SORT_REGULAR: true") \
    { \
        return sort_argument(vm, args, sorting, ordering_by_flags(args[1].integer, is_descending), result); \
    }

SORT_BY_FLAGS(sort, BY_VALUE_TO_LIST, false)
SORT_BY_FLAGS(rsort, BY_VALUE_TO_LIST, true)
SORT_BY_FLAGS(asort, BY_VALUE, false)
SORT_BY_FLAGS(arsort, BY_VALUE, true)
SORT_BY_FLAGS(ksort, BY_KEY, false)
SORT_BY_FLAGS(krsort, BY_KEY, true)

static bool sort_by_callback(Vm *vm, Value *args, Sorting sorting, Value *result)
{
    Ordering ordering;
    return ordering_by_callback(vm, 2, &ordering) && sort_argument(vm, args, sorting, ordering, result);
}

BUILTIN(usort, "array &$array, callable $callback: true")
{
    return sort_by_callback(vm, args, BY_VALUE_TO_LIST, result);
}

BUILTIN(uasort, "array &$array, callable $callback: true")
{
    return sort_by_callback(vm, args, BY_VALUE, result);
}

BUILTIN(uksort, "array &$array, callable $callback: true")
{
    return sort_by_callback(vm, args, BY_KEY, result);
}

BUILTIN(natsort, "array &$array: true")
{
    return sort_argument(vm, args, BY_VALUE, ordering_by_flags(SORT_NATURAL, false), result);
}

BUILTIN(natcasesort, "array &$array: true")
{
    return sort_argument(vm, args, BY_VALUE, ordering_by_flags(SORT_NATURAL | SORT_FLAG_CASE, false), result);
}

/* array_multisort() */

typedef struct Column {
    Value *argument;
    Array *array; /* owned */
    SortItem *cells;
    Ordering ordering;
    bool has_direction, has_kind;
} Column;

/* Orders the numbers of rows. */
typedef struct RowOrdering {
    Ordering ordering;
    Column *columns;
    uint32_t count;
} RowOrdering;

static int compare_rows(Vm *vm, Ordering *ordering, const Value *left, const Value *right)
{
    const RowOrdering *rows = CONTAINER_OF(ordering, RowOrdering, ordering);
    int order = 0;
    for (Column *column = rows->columns; !order && column < rows->columns + rows->count; column++)
        order = ordering_compare(vm, &column->ordering, &column->cells[left->integer], &column->cells[right->integer]);
    return order;
}

/* `column` is NULL for a flag that comes before any array. */
static bool apply_flag(Vm *vm, uint32_t number, Column *column, int64_t flag)
{
    int64_t kind = flag & ~SORT_FLAG_CASE;
    bool is_direction = kind == SORT_ASC || kind == SORT_DESC;
    if (kind < SORT_REGULAR || kind > SORT_NATURAL)
        return throw_argument_value(vm, number, "must be a valid sort flag");
    if (!column || (is_direction ? column->has_direction : column->has_kind))
        return throw_argument_type(vm, number, "must be an array or a sort flag that has not already been specified");
    if (is_direction)
        column->ordering.is_descending = flag == SORT_DESC;
    else
        column->ordering = ordering_by_flags(flag, column->ordering.is_descending);
    *(is_direction ? &column->has_direction : &column->has_kind) = true;
    return true;
}

static bool read_columns(Vm *vm, Value *args, RowOrdering *rows)
{
    for (uint32_t index = 0; index < argument_count(vm); index++) {
        const Value *value = value_target(&args[index]);
        if (value_is_array(value))
            rows->columns[rows->count++] = (Column){.argument = &args[index],
                                                    .array = array_retain(value->array),
                                                    .ordering = ordering_by_flags(SORT_REGULAR, false)};
        else if (!value_is_int(value))
            return throw_argument_type(vm, index + 1, "must be an array or a sort flag");
        else if (!apply_flag(vm, index + 1, rows->count ? &rows->columns[rows->count - 1] : NULL, value->integer))
            return false;
    }
    for (uint32_t index = 1; index < rows->count; index++)
        if (rows->columns[index].array->count != rows->columns[0].array->count)
            return throw_value_error(vm, "Array sizes are inconsistent");
    return true;
}

static void sort_rows(Vm *vm, RowOrdering *rows)
{
    uint32_t count = rows->columns[0].array->count;
    Column *end = rows->columns + rows->count;
    for (Column *column = rows->columns; column < end; column++)
        column->cells = sort_items_new(vm, column->array, false);
    SortItem *items = vm_allocate(vm, count * sizeof(SortItem));
    for (uint32_t row = 0; row < count; row++)
        items[row] = value_int(row);
    sort_items(vm, items, count, &rows->ordering);

    for (Column *column = rows->columns; column < end; column++) {
        for (uint32_t row = 0; row < count; row++)
            items[row].spare = column->cells[items[row].integer].spare;
        sort_items_free(vm, column->cells, column->array);
        if (!vm->exception)
            store_sorted(vm, column->argument, array_retain(column->array),
                         arrange(vm, column->array, items, BY_VALUE_RENUMBERED));
    }
    vm_free(vm, items, count * sizeof(SortItem));
}

BUILTIN(array_multisort, "#[PreferReference] &$array, #[PreferReference] &...$rest: true")
{
    size_t size = argument_count(vm) * sizeof(Column);
    RowOrdering rows = {.ordering = {.compare = compare_rows}, .columns = vm_allocate(vm, size)};
    if (read_columns(vm, args, &rows))
        sort_rows(vm, &rows);
    for (uint32_t index = 0; index < rows.count; index++)
        array_release(vm, rows.columns[index].array);
    vm_free(vm, rows.columns, size);
    return !vm->exception && give(result, value_bool(true));
}
