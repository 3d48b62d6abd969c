/* ordering.c: the comparisons behind the SORT_ flags and the callbacks, and the sort itself.
 *
 * Any order goes through a merge sort. Where all items are of one plain type, 64 bits of each decide the order, or
 * most of it, and a radix sort on those compares nothing. */
#include "lib/standard/array/ordering.h"
#include "base/number.h"
#include "lib/standard/array/elements.h"
#include "lib/standard/string/locale.h"
#include "lib/standard/string/natural.h"
#include "value/php5.h"
#include "value/prefetch.h"
#include <endian.h>
#include <math.h>

#define LONGEST_INSERTION 16
#define SHORTEST_RADIX 48
#define SIGN_BIT (1UL << 63)

CONSTANT_INT(SORT_ASC, SORT_ASC);
CONSTANT_INT(SORT_DESC, SORT_DESC);
CONSTANT_INT(SORT_REGULAR, SORT_REGULAR);
CONSTANT_INT(SORT_NUMERIC, SORT_NUMERIC);
CONSTANT_INT(SORT_STRING, SORT_STRING);
CONSTANT_INT(SORT_LOCALE_STRING, SORT_LOCALE_STRING);
CONSTANT_INT(SORT_NATURAL, SORT_NATURAL);
CONSTANT_INT(SORT_FLAG_CASE, SORT_FLAG_CASE);

/* Orders */

/* Enum cases have no order, but array_unique() needs equal ones to end up side by side. */
static int compare_regularly(Vm *vm, UNUSED Ordering *ordering, const Value *left, const Value *right)
{
    int order = value_compare(vm, left, right);
    right = value_target(right);
    if (LIKELY(!value_is_object(right)) || order != 1 || !(right->object->class->flags & CLASS_ENUM))
        return order;
    left = value_target(left);
    return value_is_object(left) && left->object->handle > right->object->handle ? 1 : -1;
}

static int compare_as_numbers(Vm *vm, UNUSED Ordering *ordering, const Value *left, const Value *right)
{
    if (value_is_int(left) && value_is_int(right))
        return (left->integer > right->integer) - (left->integer < right->integer);
    double first = value_to_float(vm, left), second = value_to_float(vm, right);
    return first == second ? 0 : first < second ? -1 : 1;
}

static int compare_texts(Vm *vm, int64_t flags, const String *left, const String *right)
{
    bool ignores_case = flags & SORT_FLAG_CASE;
    if ((flags & ~SORT_FLAG_CASE) == SORT_NATURAL)
        return bytes_compare_naturally(left->bytes, left->length, right->bytes, right->length, ignores_case);
    if ((flags & ~SORT_FLAG_CASE) == SORT_LOCALE_STRING)
        return locale_collate(vm, left, right);
    return (ignores_case ? bytes_compare_ignoring_case : bytes_compare)(left->bytes, left->length, right->bytes,
                                                                        right->length);
}

static int compare_as_strings(Vm *vm, Ordering *ordering, const Value *left, const Value *right)
{
    if (LIKELY(value_is_string(left) && value_is_string(right)))
        return compare_texts(vm, ordering->flags, left->string, right->string);
    String *first = value_to_string(vm, left);
    if (!first)
        return 0;
    String *second = value_to_string(vm, right);
    int order = second ? compare_texts(vm, ordering->flags, first, second) : 0;
    string_release(vm, first);
    if (second)
        string_release(vm, second);
    return order;
}

/* Both are strings. Most differ in their first byte, which is the NUL of an empty one. */
static int compare_bytes(UNUSED Vm *vm, UNUSED Ordering *ordering, const Value *left, const Value *right)
{
    const String *first = left->string, *second = right->string;
    return (uint8_t)first->bytes[0] - (uint8_t)second->bytes[0]
               ?: bytes_compare(first->bytes, first->length, second->bytes, second->length);
}

static int compare_by_callback(Vm *vm, Ordering *ordering, const Value *left, const Value *right)
{
    Value arguments[] = {value_load(left), value_load(right)}, answer;
    callback_call(vm, &ordering->callback, 2, arguments, &answer);
    if (UNLIKELY(!value_is_int(&answer))) {
        if (value_is_bool(&answer) && !ordering->accepts_bool) {
            ordering->accepts_bool = true;
            builtin_error(vm, E_DEPRECATED,
                          "Returning bool from comparison function is deprecated, return an integer less than, equal "
                          "to, or greater than zero");
        }
        value_replace(vm, &answer, value_int(value_to_int(vm, &answer)));
    }
    return (answer.integer > 0) - (answer.integer < 0);
}

Ordering ordering_by_flags(int64_t flags, bool is_descending)
{
    int64_t kind = flags & ~SORT_FLAG_CASE;
    bool is_textual = kind == SORT_STRING || kind == SORT_LOCALE_STRING || kind == SORT_NATURAL;
    return (Ordering){.compare = is_textual             ? compare_as_strings
                                 : kind == SORT_NUMERIC ? compare_as_numbers
                                                        : compare_regularly,
                      .flags = flags,
                      .is_descending = is_descending};
}

bool ordering_by_callback(Vm *vm, uint32_t number, Ordering *ordering)
{
    *ordering = (Ordering){.compare = compare_by_callback};
    return argument_callback(vm, number, 2, &ordering->callback);
}

/* Items */

SortItem *sort_items_new(Vm *vm, const Array *array, bool of_keys)
{
    SortItem *items = vm_allocate(vm, array->count * sizeof(SortItem)), *item = items;
    ARRAY_FOREACH (array, entry) {
        Value value = of_keys ? key_as_value(entry.key) : value_load(entry.value);
        value.word |= (uint64_t)(entry.next_position - 1) << 32;
        value_store(item++, value);
    }
    return items;
}

void sort_items_free(Vm *vm, SortItem *items, const Array *array)
{
    vm_free(vm, items, array->count * sizeof(SortItem));
}

/* Merge sort. The earlier item is always the left one, so a callback that only says "greater" works too. */

static void insertion_sort(Vm *vm, SortItem *items, uint32_t count, Ordering *ordering)
{
    for (uint32_t next = 1; next < count; next++) {
        SortItem item = items[next];
        uint32_t at = next;
        for (; at > 0 && ordering_compare(vm, ordering, &items[at - 1], &item) > 0; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

static void merge_sort(Vm *vm, SortItem *items, uint32_t count, SortItem *scratch, Ordering *ordering)
{
    if (count <= LONGEST_INSERTION) {
        insertion_sort(vm, items, count, ordering);
        return;
    }
    uint32_t half = count / 2;
    SortItem *right = items + half, *right_end = items + count;
    merge_sort(vm, items, half, scratch, ordering);
    merge_sort(vm, right, count - half, scratch, ordering);
    vm_check_time(vm);
    if (count >= SHORTEST_RADIX && ordering_compare(vm, ordering, right - 1, right) <= 0)
        return;
    SortItem *left = memcpy(scratch, items, half * sizeof(SortItem)), *left_end = left + half;
    while (left < left_end && right < right_end) {
        bool takes_right = ordering_compare(vm, ordering, left, right) > 0;
        *items++ = *(takes_right ? right : left);
        right += takes_right;
        left += !takes_right;
        const SortItem *next = takes_right ? right : left, *end = takes_right ? right_end : left_end;
        if (UNLIKELY(count >= PREFETCH_FROM) && end - next > PREFETCH_DISTANCE)
            prefetch_row(next + PREFETCH_DISTANCE);
    }
    memcpy(items, left, (left_end - left) * sizeof(SortItem));
}

/* Radix sort */

/* PHP 5 reads on where PHP 8 sees trailing text, as in "0x1A". */
static bool may_be_numeric(const Vm *vm, const String *string)
{
    if ((uint8_t)string->bytes[0] > '9')
        return false;
    Number number = number_parse(string->bytes, string->length);
    return number.kind != NUMBER_NONE && (!number.has_trailing_text || vm_is_php5(vm));
}

/* Whether the items are all integers, all floats or all strings, and the order is just that of their bits. */
static bool have_ranks(const Vm *vm, const SortItem *items, uint32_t count, const Ordering *ordering)
{
    ValueType type = items[0].type;
    bool is_regular = ordering->compare == compare_regularly;
    if (type == TYPE_STRING ? !is_regular && ordering->flags != SORT_STRING
                            : !is_regular && ordering->compare != compare_as_numbers)
        return false;
    uint32_t numeric_count = 0;
    for (const SortItem *item = items; item < items + count; item++)
        if (item->type != type || (type == TYPE_FLOAT && isnan(item->real)) ||
            (type == TYPE_STRING && is_regular && may_be_numeric(vm, item->string) && ++numeric_count > 1))
            return false;
    return type == TYPE_INT || type == TYPE_FLOAT || type == TYPE_STRING;
}

static uint64_t rank_of(const SortItem *item)
{
    if (value_is_int(item))
        return item->integer ^ SIGN_BIT;
    if (value_is_float(item))
        return item->real < 0 ? ~(uint64_t)item->integer : item->integer | SIGN_BIT;
    uint64_t prefix = 0;
    if (item->string->length >= sizeof(prefix))
        memcpy(&prefix, item->string->bytes, sizeof(prefix));
    else
        memcpy(&prefix, item->string->bytes, item->string->length);
    return be64toh(prefix);
}

typedef struct Ranked {
    uint64_t rank;
    uint64_t index;
} Ranked;

/* Sorts by the bytes in which `varying` has a bit, and returns whichever of the two vectors has the result. */
static Ranked *radix_sort(Ranked *from, Ranked *to, uint32_t count, uint64_t varying)
{
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(uint8_t)(varying >> shift))
            continue;
        uint32_t starts[256] = {0};
        for (uint32_t at = 0; at < count; at++)
            starts[(uint8_t)(from[at].rank >> shift)]++;
        for (uint32_t byte = 0, total = 0; byte < 256; byte++) {
            uint32_t size = starts[byte];
            starts[byte] = total;
            total += size;
        }
        for (uint32_t at = 0; at < count; at++)
            to[starts[(uint8_t)(from[at].rank >> shift)]++] = from[at];
        Ranked *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

static void sort_by_rank(Vm *vm, SortItem *items, uint32_t count, Ordering *ordering)
{
    _Static_assert(sizeof(Ranked) == sizeof(SortItem), "the vector that is left over holds a copy of the items");
    Ranked *block = vm_allocate(vm, 2 * sizeof(Ranked) * count);
    uint64_t varying = 0, flip = ordering->is_descending ? UINT64_MAX : 0;
    for (uint32_t at = 0; at < count; at++) {
        block[at] = (Ranked){rank_of(&items[at]) ^ flip, at};
        varying |= block[at].rank ^ block[0].rank;
    }
    const Ranked *sorted = radix_sort(block, block + count, count, varying);
    SortItem *scratch = memcpy(sorted == block ? block + count : block, items, count * sizeof(SortItem));
    for (uint32_t at = 0; at < count; at++)
        items[at] = scratch[sorted[at].index];

    Ordering by_bytes = {.compare = compare_bytes, .is_descending = ordering->is_descending};
    for (uint32_t start = 0, end = 0; start < count && value_is_string(items); start = end) {
        while (end < count && sorted[end].rank == sorted[start].rank)
            end++;
        merge_sort(vm, items + start, end - start, scratch, &by_bytes);
    }
    vm_free(vm, block, 2 * sizeof(Ranked) * count);
}

void sort_items(Vm *vm, SortItem *items, uint32_t count, Ordering *ordering)
{
    bool are_plain = count > 1 && have_ranks(vm, items, count, ordering);
    if (are_plain && count >= SHORTEST_RADIX) {
        sort_by_rank(vm, items, count, ordering);
        return;
    }
    Ordering by_bytes;
    if (are_plain && value_is_string(items)) {
        by_bytes = (Ordering){.compare = compare_bytes, .is_descending = ordering->is_descending};
        ordering = &by_bytes;
    }
    size_t scratch_size = (count / 2 + 1) * sizeof(SortItem);
    SortItem *scratch = vm_allocate(vm, scratch_size);
    merge_sort(vm, items, count, scratch, ordering);
    vm_free(vm, scratch, scratch_size);
}
