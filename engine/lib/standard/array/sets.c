/* sets.c: arrays as sets: differences, intersections and array_unique(). */
#include "lib/standard/array/elements.h"
#include "lib/standard/array/ordering.h"

#define LONGEST_SCAN 16 /* a longer array is sorted by the callback, to be searched by halves */
#define MOST_FIRST_ROOM 128

/* For an array that may get anything from none to all of another's elements. */
static uint32_t first_room(const Array *array)
{
    return array->count < MOST_FIRST_ROOM ? array->count : MOST_FIRST_ROOM;
}

/* Some of these functions remove from a copy of `original` in PHP, so that an append goes on after its last index. */
static void keep_next_index(Vm *vm, Value *result, const Array *original)
{
    int64_t next = array_next_index(original);
    if (next <= 0 || next <= array_next_index(result->array))
        return;
    Array **array = value_separate_array(vm, result);
    array_set(vm, array, array_key_int(next - 1), value_null());
    array_remove(vm, array, array_key_int(next - 1));
}

/* Values as text. A set has a key for each; that of an integer is the integer. */

/* Returns whether the value is in the set, and with `adds` puts it there. The caller looks for an exception. */
ALWAYS_INLINE bool set_has(Vm *vm, Array *set, const Value *value, bool adds)
{
    String *text = NULL;
    vm_check_time(vm);
    if (!value_is_int(value) && !value_is_string(value) && !(text = value_to_string(vm, value)))
        return false;
    ArrayKey key = text ? array_key_string(text) : key_of_scalar(value);
    bool is_there = building_find(set, key);
    if (adds && !is_there)
        building_add(vm, set, key, value_null());
    if (text)
        string_release(vm, text);
    return is_there;
}

static Array *set_of_values(Vm *vm, const Value *arrays, uint32_t count)
{
    Array *set = array_new_hash(vm, count ? arrays[0].array->count : 0);
    for (uint32_t index = 0; index < count; index++)
        ARRAY_FOREACH (arrays[index].array, entry)
            if (!vm->exception)
                set_has(vm, set, entry.value, true);
    return set;
}

/* Returns the owned elements whose being in the set, which it takes, is `keeps_members`. */
static Array *filter_by_set(Vm *vm, const Array *array, Array *set, bool keeps_members, bool adds)
{
    Array *kept = array_new_like(vm, array, first_room(keeps_members ? set : array));
    const Array fixed = *array; /* which stays in registers */
    ARRAY_FOREACH (&fixed, entry) {
        if (vm->exception)
            break;
        if (((set->count || adds) && set_has(vm, set, entry.value, adds)) == keeps_members)
            array_add_entry(vm, kept, &entry, false);
    }
    array_release(vm, set);
    return kept;
}

BUILTIN(array_diff, "array $array, array ...$arrays: array")
{
    if (!args[0].array->count)
        return give(result, value_array(array_empty()));
    Array *excluded = set_of_values(vm, &args[1], argument_count(vm) - 1);
    return give_array(vm, result, filter_by_set(vm, args[0].array, excluded, false, false));
}

BUILTIN(array_intersect, "array $array, array ...$arrays: array")
{
    give(result, value_retain(&args[0]));
    for (uint32_t index = 1; index < argument_count(vm) && result->array->count; index++) {
        Array *set = set_of_values(vm, &args[index], 1);
        value_replace(vm, result, value_array(filter_by_set(vm, result->array, set, true, false)));
    }
    keep_next_index(vm, result, args[0].array);
    return !vm->exception;
}

static Array *without_equal_values(Vm *vm, const Array *array, Ordering ordering)
{
    Array *unique = array_duplicate(vm, array);
    SortItem *items = sort_items_new(vm, array, false);
    sort_items(vm, items, array->count, &ordering);
    const SortItem *kept = items;
    for (const SortItem *item = items + 1; item < items + array->count && !vm->exception; item++) {
        if (ordering_compare(vm, &ordering, kept, item) != 0) {
            kept = item;
            continue;
        }
        const SortItem *later = item->spare > kept->spare ? item : kept;
        kept = later == item ? kept : item;
        array_remove(vm, &unique, array_key_at(array, later->spare));
    }
    sort_items_free(vm, items, array);
    return unique;
}

BUILTIN(array_unique, "array $array, int $flags = SORT_STRING: array")
{
    const Array *array = args[0].array;
    if (array->count <= 1)
        return give(result, value_retain(&args[0]));
    if (args[1].integer == SORT_STRING)
        return give_array(vm, result, filter_by_set(vm, array, array_new_hash(vm, first_room(array)), false, true));
    return give_array(vm, result, without_equal_values(vm, array, ordering_by_flags(args[1].integer, false)));
}

/* Keys alone */

static Array *filter_by_keys(Vm *vm, const Array *array, const Array *other, bool keeps_matches)
{
    uint32_t most = keeps_matches && other->count < array->count ? other->count : array->count;
    Array *kept = array_new_like(vm, array, most);
    if (array_has_only_names(array) && !array_is_packed(other)) {
        for (const Bucket *bucket = array->buckets, *end = bucket + array->used; bucket < end; bucket++)
            if (!value_is_undefined(&bucket->value) && (building_find_like(other, bucket) != NULL) == keeps_matches)
                building_add_copy(kept, array, bucket);
    } else {
        ARRAY_FOREACH (array, entry)
            if ((array_find(other, entry.key) != NULL) == keeps_matches)
                array_add_entry(vm, kept, &entry, false);
    }
    return kept;
}

static bool give_filtered_by_keys(Vm *vm, const Value *args, bool keeps_matches, Value *result)
{
    if (argument_count(vm) == 1 || !args[0].array->count)
        return give(result, value_retain(&args[0]));
    give(result, value_array(filter_by_keys(vm, args[0].array, args[1].array, keeps_matches)));
    for (uint32_t index = 2; index < argument_count(vm) && result->array->count; index++) {
        vm_check_time(vm);
        value_replace(vm, result, value_array(filter_by_keys(vm, result->array, args[index].array, keeps_matches)));
    }
    return true;
}

BUILTIN(array_diff_key, "array $array, array ...$arrays: array")
{
    return give_filtered_by_keys(vm, args, false, result);
}

BUILTIN(array_intersect_key, "array $array, array ...$arrays: array")
{
    return give_filtered_by_keys(vm, args, true, result);
}

/* The functions that compare keys and values, or take callbacks */

typedef enum Criterion {
    IGNORED,
    BUILT_IN, /* keys as they are, and values as text */
    CALLBACK,
} Criterion;

typedef struct Matcher {
    Criterion keys, values;
    Ordering key_ordering, value_ordering;
    const Array *other;
    SortItem *items; /* of `other`, unless a key can be looked up: its keys if they count, else its values */
} Matcher;

static Ordering *item_ordering(Matcher *matcher)
{
    return matcher->keys == CALLBACK ? &matcher->key_ordering : &matcher->value_ordering;
}

static bool values_match(Vm *vm, Matcher *matcher, const Value *value, const Value *other)
{
    return matcher->values == IGNORED || ordering_compare(vm, &matcher->value_ordering, value, other) == 0;
}

static bool has_match(Vm *vm, Matcher *matcher, const ArrayEntry *entry)
{
    if (matcher->keys == BUILT_IN) {
        const Value *other = array_find(matcher->other, entry->key);
        return other && values_match(vm, matcher, entry->value, other);
    }
    Value sought = matcher->keys == CALLBACK ? key_as_value(entry->key) : *entry->value;
    uint32_t count = matcher->other->count, first = 0;
    for (uint32_t end = count; count > LONGEST_SCAN && first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (ordering_compare(vm, item_ordering(matcher), &sought, &matcher->items[middle]) > 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (const SortItem *item = matcher->items + first; item < matcher->items + count; item++) {
        if (ordering_compare(vm, item_ordering(matcher), &sought, item) != 0) {
            if (count > LONGEST_SCAN)
                break;
        } else if (matcher->keys == IGNORED ||
                   values_match(vm, matcher, entry->value, array_value_at(matcher->other, item->spare))) {
            return true;
        }
    }
    return false;
}

static Array *filter_by_matches(Vm *vm, const Array *array, Matcher *matcher, bool keeps_matches)
{
    const Array *other = matcher->other;
    if (matcher->keys != BUILT_IN) {
        matcher->items = sort_items_new(vm, other, matcher->keys == CALLBACK);
        if (other->count > LONGEST_SCAN)
            sort_items(vm, matcher->items, other->count, item_ordering(matcher));
    }
    uint32_t most = keeps_matches && other->count < array->count ? other->count : array->count;
    Array *kept = array_new_like(vm, array, most);
    ARRAY_FOREACH (array, entry)
        if (has_match(vm, matcher, &entry) == keeps_matches)
            array_add_entry(vm, kept, &entry, false);
    if (matcher->keys != BUILT_IN)
        sort_items_free(vm, matcher->items, other);
    return kept;
}

/* The callbacks are the last arguments: that for values, then that for keys. */
static bool read_callbacks(Vm *vm, Matcher *matcher, uint32_t *array_count)
{
    uint32_t count = argument_count(vm), callback_count = (matcher->keys == CALLBACK) + (matcher->values == CALLBACK);
    if (count <= callback_count)
        return throw_exception(vm, CLASS(ArgumentCountError), 0, "%s() expects at least %u arguments, %u given",
                               vm->stack.frame->function->name->bytes, callback_count + 1, count);
    *array_count = count - callback_count;
    if (matcher->values == BUILT_IN)
        matcher->value_ordering = ordering_by_flags(SORT_STRING, false);
    if ((matcher->values == CALLBACK && !ordering_by_callback(vm, *array_count + 1, &matcher->value_ordering)) ||
        (matcher->keys == CALLBACK && !ordering_by_callback(vm, count, &matcher->key_ordering)))
        return false;
    matcher->key_ordering.accepts_bool = matcher->value_ordering.accepts_bool = true;
    return true;
}

static bool give_filtered(Vm *vm, const Value *args, bool keeps_matches, Criterion keys, Criterion values,
                          Value *result)
{
    Matcher matcher = {.keys = keys, .values = values};
    uint32_t array_count = 0;
    if (!read_callbacks(vm, &matcher, &array_count))
        return false;
    for (uint32_t index = 1; index < array_count; index++)
        if (!value_is_array(&args[index]))
            return throw_argument_type(vm, index + 1, "must be of type array, %s given", value_describe(&args[index]));
    give(result, value_retain(&args[0]));
    for (uint32_t index = 1; index < array_count && result->array->count; index++) {
        matcher.other = args[index].array;
        value_replace(vm, result, value_array(filter_by_matches(vm, result->array, &matcher, keeps_matches)));
    }
    if (keys != BUILT_IN)
        keep_next_index(vm, result, args[0].array);
    return !vm->exception;
}

#define SET_OPERATIONS(difference, intersection, rest, keys, values) \
    BUILTIN(difference, "array $array, " rest ": array") \
    { \
        return give_filtered(vm, args, false, keys, values, result); \
    } \
    BUILTIN(intersection, "array $array, " rest ": array") \
    { \
        return give_filtered(vm, args, true, keys, values, result); \
    }

SET_OPERATIONS(array_diff_assoc, array_intersect_assoc, "array ...$arrays", BUILT_IN, BUILT_IN)
SET_OPERATIONS(array_diff_ukey, array_intersect_ukey, "...$rest", CALLBACK, IGNORED)
SET_OPERATIONS(array_diff_uassoc, array_intersect_uassoc, "...$rest", CALLBACK, BUILT_IN)
SET_OPERATIONS(array_udiff, array_uintersect, "...$rest", IGNORED, CALLBACK)
SET_OPERATIONS(array_udiff_assoc, array_uintersect_assoc, "...$rest", BUILT_IN, CALLBACK)
SET_OPERATIONS(array_udiff_uassoc, array_uintersect_uassoc, "...$rest", CALLBACK, CALLBACK)
