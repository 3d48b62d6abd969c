/* ordering.h: the orders that arrays are sorted in, and a stable sort that takes O(n log n) whatever they answer. */
#pragma once
#include "lib/builtin.h"
#include "vm/callback.h"

typedef enum SortFlag {
    SORT_REGULAR = 0,
    SORT_NUMERIC = 1,
    SORT_STRING = 2,
    SORT_DESC = 3,
    SORT_ASC = 4,
    SORT_LOCALE_STRING = 5,
    SORT_NATURAL = 6,
    SORT_FLAG_CASE = 8,
} SortFlag;

typedef struct Ordering Ordering;
struct Ordering {
    /* Negative, zero or positive. It may run PHP code. Either value may be a reference. */
    int (*compare)(Vm *vm, Ordering *ordering, const Value *left, const Value *right);
    int64_t flags;
    bool is_descending;
    bool accepts_bool; /* from the callback, without a further deprecation */
    Callback callback;
};

Ordering ordering_by_flags(int64_t flags, bool is_descending);

/* `number` is that of the running built-in's argument that has the callback. */
MUST_CHECK bool ordering_by_callback(Vm *vm, uint32_t number, Ordering *ordering);

/* Once an exception is pending, everything is equal. */
static inline int ordering_compare(Vm *vm, Ordering *ordering, const Value *left, const Value *right)
{
    if (UNLIKELY(vm->exception))
        return 0;
    vm_check_time(vm);
    int order = ordering->compare(vm, ordering, left, right);
    return ordering->is_descending ? -order : order;
}

/* What is sorted: a borrowed value, whose spare bytes hold the position that it came from. */
typedef Value SortItem;

/* Returns `array->count` items for its keys or its values, to be freed with sort_items_free(). The caller owns the
 * array, so that nothing changes it. */
SortItem *sort_items_new(Vm *vm, const Array *array, bool of_keys);
void sort_items_free(Vm *vm, SortItem *items, const Array *array);

void sort_items(Vm *vm, SortItem *items, uint32_t count, Ordering *ordering);
