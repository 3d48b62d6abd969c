/* arrays.c: the functions about a variable's elements: its cursor, its order and its extremes. */
#include "lib/fi/function.h"
#include <stdlib.h>

FI_FORMULA(isset, "!nk", value_int(fi_is_set(vm, args[0].string, fi_optional_text(&args[1]))));
FI_FORMULA(count, "a", value_int(fi_is_elements(&args[0]) ? args[0].array->count : 0));

FI_FUNCTION(unset, "!nk")
{
    fi_unset(vm, args[0].string, fi_optional_text(&args[1]));
    return value_null();
}

FI_FUNCTION(pos, "nk")
{
    const Array *elements = fi_elements(vm, args[0].string);
    const String *key = fi_optional_text(&args[1]);
    const Value *element = !elements ? NULL : key ? array_find_name(elements, key) : fi_first_element(elements);

    return element ? value_int(element->spare) : FI_FAILURE;
}

/* The cursor */

static uint32_t cursor_of(const Array *elements)
{
    return array_skip_holes(elements, elements->pointer > elements->head_end ? elements->pointer : elements->head_end);
}

static Value move_cursor(Array *elements, uint32_t position)
{
    if (position >= elements->used)
        return fi_empty();
    elements->pointer = position;
    return value_retain(array_value_at(elements, position));
}

static Value read_and_advance(Vm *vm, const String *name)
{
    Array *elements = fi_elements_for_writing(vm, name);

    if (!elements || cursor_of(elements) >= elements->used)
        return fi_empty();
    Value value = move_cursor(elements, cursor_of(elements));
    elements->pointer++;
    return value;
}

FI_OPERATION(read_next, "n")
{
    return read_and_advance(vm, args[0].string);
}

FI_FORMULA(next, "!n", read_and_advance(vm, args[0].string));

FI_FUNCTION(prev, "!n")
{
    Array *elements = fi_elements_for_writing(vm, args[0].string);

    return elements ? move_cursor(elements, fi_position_before(elements, cursor_of(elements))) : fi_empty();
}

FI_FUNCTION(reset, "!n")
{
    Array *elements = fi_elements_for_writing(vm, args[0].string);

    return elements ? move_cursor(elements, fi_first_position(elements)) : fi_empty();
}

FI_FUNCTION(end, "!n")
{
    Array *elements = fi_elements_for_writing(vm, args[0].string);

    return elements ? move_cursor(elements, fi_position_before(elements, ARRAY_END)) : fi_empty();
}

FI_FUNCTION(key, "!n")
{
    const Array *elements = fi_elements(vm, args[0].string);

    if (!elements || cursor_of(elements) >= elements->used)
        return fi_empty();
    return array_key_value(array_key_at(elements, cursor_of(elements)));
}

/* Sorting */

typedef struct Item {
    Value view; /* owned: what is compared */
    uint32_t position;
} Item;

/* Ties keep their order. */
static int compare_items(const void *left_item, const void *right_item, void *direction)
{
    const Item *left = left_item, *right = right_item;
    int order = value_is_string(&left->view) ? strcmp(left->view.string->bytes, right->view.string->bytes)
                : value_is_int(&left->view)
                    ? (left->view.integer > right->view.integer) - (left->view.integer < right->view.integer)
                    : (left->view.real > right->view.real) - (left->view.real < right->view.real);

    return order ? order * *(const int *)direction
                 : (left->position > right->position) - (left->position < right->position);
}

static Value view_of(Vm *vm, FiTag tag, const Value *value)
{
    if (tag == FI_DOUBLE) {
        double real = fi_double(value);
        return value_float(__builtin_isnan(real) ? __builtin_inf() : real);
    }
    return tag == FI_INTEGER ? value_int(fi_integer(value)) : value_string(fi_text(vm, value));
}

static Value sort(Vm *vm, const String *name, int direction, bool moves_keys)
{
    const Array *old = fi_elements(vm, name);

    if (!old)
        return value_null();
    size_t size = old->count * sizeof(Item);
    Item *items = vm_allocate(vm, size), *item = items;
    FiTag tag = fi_tag(fi_first_element(old));
    ARRAY_FOREACH (old, entry)
        *item++ = (Item){view_of(vm, tag, entry.value), entry.next_position - 1};
    qsort_r(items, old->count, sizeof *items, compare_items, &direction);

    Array *sorted = array_new_hash(vm, old->count);
    uint32_t cursor = 0;
    item = items;
    ARRAY_FOREACH (old, entry) {
        const String *key = moves_keys ? array_key_at(old, item->position).string : entry.key.string;
        fi_elements_put(vm, &sorted, key, value_retain(array_value_at(old, item->position)));
        value_release(vm, &item++->view);
        cursor += entry.next_position <= old->pointer;
    }
    vm_free(vm, items, size);
    fi_assign(vm, name, (Value[]){value_array(sorted)});
    array_release(vm, sorted);
    fi_elements_for_writing(vm, name)->pointer = cursor;
    return value_null();
}

FI_FORMULA(sort, "!n", sort(vm, args[0].string, 1, false));
FI_FORMULA(rsort, "!n", sort(vm, args[0].string, -1, false));
FI_FORMULA(asort, "!n", sort(vm, args[0].string, 1, true));
FI_FORMULA(arsort, "!n", sort(vm, args[0].string, -1, true));

/* The candidate's tag picks the comparison, and strings compare by length. */
static int compare_candidate(Vm *vm, const Value *candidate, const Value *best)
{
    if (!value_is_string(candidate))
        return fi_compare(vm, fi_tag(candidate), candidate, best);
    String *text = fi_text(vm, best);
    int order = (candidate->string->length > text->length) - (candidate->string->length < text->length);
    string_release(vm, text);
    return order;
}

static Value extreme(Vm *vm, const Value *values, int direction)
{
    Value best = fi_scalar(values);

    ARRAY_FOREACH (fi_is_elements(values) ? values->array : array_empty(), entry)
        if (compare_candidate(vm, entry.value, &best) * direction > 0)
            best = value_load(entry.value);
    return value_retain(&best);
}

FI_FORMULA(max, "a", extreme(vm, &args[0], 1));
FI_FORMULA(min, "a", extreme(vm, &args[0], -1));
