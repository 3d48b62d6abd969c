/* merge.c: array_merge(), array_replace() and their recursive kin. */
#include "lib/standard/array/elements.h"
#include "lib/standard/dump/ancestry.h"

#define MOST_SPARE_ROOM 8

static void merge_names(Vm *vm, Array *merged, const Array *source)
{
    for (const Bucket *bucket = source->buckets, *end = bucket + source->used; bucket < end; bucket++) {
        if (value_is_undefined(&bucket->value))
            continue;
        Value *old = building_find_like(merged, bucket);
        if (old)
            value_replace(vm, old, value_copy_element(&bucket->value));
        else if (LIKELY(merged->used < merged->capacity))
            building_add_copy(merged, source, bucket);
        else
            array_add_new(vm, &merged, array_key_name(bucket->string), value_copy_element(&bucket->value));
    }
}

void array_merge_into_room(Vm *vm, Array *merged, const Array *source)
{
    if (array_is_packed(merged) && array_is_vector(source)) {
        Value *to = merged->values + merged->used;
        const Value *from = source->values;
        for (uint32_t left = source->count; left; left--)
            value_store(to++, value_copy_element(from++));
        merged->count = merged->used += source->count;
    } else if (array_has_only_names(source) && !array_is_packed(merged)) {
        merge_names(vm, merged, source);
    } else {
        array_merge_into(vm, merged, source);
    }
}

BUILTIN(array_merge, "array ...$arrays: array")
{
    uint32_t count = argument_count(vm), next = 0;
    size_t total = 0;
    for (uint32_t index = 0; index < count; index++)
        total += args[index].array->count;
    if (total >= ARRAY_MAX_SIZE)
        return throw_error(vm, "The total number of elements must be lower than %u", ARRAY_MAX_SIZE);
    if (!total)
        return give(result, value_array(array_empty()));

    while (!args[next].array->count)
        next++;
    const Array *first = args[next].array;
    bool has_only_names = array_has_only_names(first);
    if (first->count == total && !first->pointer && (has_only_names || array_is_vector(first)))
        return give(result, value_retain(&args[next]));
    Array *merged = has_only_names ? array_duplicate_with_room(vm, first, total - first->count) : array_new(vm, total);
    merged->pointer = 0;
    for (next += has_only_names; next < count; next++) {
        vm_check_time(vm);
        array_merge_into_room(vm, merged, args[next].array);
    }
    return give(result, value_array(merged));
}

/* Returns an owned copy of the first of the arrays, with room for some keys of the others. */
static Array *copy_to_replace_in(Vm *vm, const Value *arrays)
{
    uint32_t more = argument_count(vm) > 1 ? arrays[1].array->count : 0;
    return array_duplicate_with_room(vm, arrays[0].array, more < MOST_SPARE_ROOM ? more : MOST_SPARE_ROOM);
}

BUILTIN(array_replace, "array $array, array ...$replacements: array")
{
    Array *replaced = copy_to_replace_in(vm, args);
    for (uint32_t index = 1; index < argument_count(vm); index++) {
        vm_check_time(vm);
        ARRAY_FOREACH (args[index].array, entry)
            building_set(vm, replaced, entry.key, value_copy_element(entry.value));
    }
    return give(result, value_array(replaced));
}

/* In the recursive functions, the array that is written is unshared, and lies where no PHP code can reach it. So a
 * pointer to one of its elements lasts while that element is worked on. */

static bool leads_back(const Value *element, const Ancestry *ancestry)
{
    return value_is_reference(element) && value_is_array(&element->reference->value) &&
           ancestry_includes(ancestry, element->reference->value.array);
}

/* As a cast, but null becomes an element too. */
static Array *wrap_in_array(Vm *vm, const Value *element)
{
    element = value_target(element);
    if (value_is_array(element) || value_is_object(element))
        return value_to_array(vm, element);
    Array *array = array_new(vm, 2);
    array_push(vm, array, value_retain(element));
    return array;
}

static bool merge_recursively(Vm *vm, Array *array, const Array *source, const Ancestry *outer);

static bool merge_elements(Vm *vm, Value *element, const Value *addition, const Ancestry *ancestry)
{
    if (!value_is_array(element)) {
        Array *wrapped = wrap_in_array(vm, element);
        if (!wrapped)
            return false;
        value_replace(vm, element, value_array(wrapped));
    }
    addition = value_target(addition);
    if (!value_is_array(addition) && !value_is_object(addition))
        return array_append(vm, value_separate_array(vm, element), value_retain(addition));

    Array *source = value_to_array(vm, addition);
    if (!source)
        return false;
    bool succeeded = vm_check_stack(vm) && merge_recursively(vm, *value_separate_array(vm, element), source, ancestry);
    array_release(vm, source);
    return succeeded;
}

static bool merge_recursively(Vm *vm, Array *array, const Array *source, const Ancestry *outer)
{
    Ancestry ancestry = {source, outer};
    vm_check_time(vm);
    ARRAY_FOREACH (source, entry) {
        Value *old = entry.key.string ? building_find(array, entry.key) : NULL;
        if (!entry.key.string) {
            if (!array_append(vm, &array, value_copy_element(entry.value)))
                return false;
        } else if (!old) {
            building_add(vm, array, entry.key, value_copy_element(entry.value));
        } else if (value_is_reference(old) && leads_back(entry.value, outer)) {
            return throw_error(vm, "Recursion detected");
        } else if (!merge_elements(vm, old, entry.value, &ancestry)) {
            return false;
        }
    }
    return true;
}

BUILTIN(array_merge_recursive, "array ...$arrays: array")
{
    if (!argument_count(vm))
        return give(result, value_array(array_empty()));
    const Array *first = args[0].array;
    Array *merged = array_has_only_names(first) ? array_new_hash(vm, first->count) : array_new(vm, first->count);
    array_merge_into_room(vm, merged, first);
    for (uint32_t index = 1; index < argument_count(vm); index++)
        if (!merge_recursively(vm, merged, args[index].array, NULL))
            break;
    return give_array(vm, result, merged);
}

static bool replace_recursively(Vm *vm, Array *array, const Array *source, const Ancestry *outer);

/* Both are arrays, or references to arrays. */
static bool replace_elements(Vm *vm, Value *element, const Value *replacement, const Ancestry *ancestry)
{
    /* A destructor could assign to a reference, so what one leads to needs an owner. */
    Value pinned = value_is_reference(replacement) ? value_copy(replacement) : value_null();
    const Array *source = value_target(replacement)->array;

    if (value_is_reference(element))
        value_unwrap(vm, element);
    bool succeeded =
        vm_check_stack(vm) && replace_recursively(vm, *value_separate_array(vm, element), source, ancestry);
    value_release(vm, &pinned);
    return succeeded;
}

static bool replace_recursively(Vm *vm, Array *array, const Array *source, const Ancestry *outer)
{
    Ancestry ancestry = {source, outer};
    vm_check_time(vm);
    ARRAY_FOREACH (source, entry) {
        Value *old = building_find(array, entry.key);
        if (!old)
            building_add(vm, array, entry.key, value_copy_element(entry.value));
        else if (!value_is_array(value_target(entry.value)) || !value_is_array(value_target(old)))
            value_replace(vm, old, value_copy_element(entry.value));
        else if (leads_back(entry.value, outer))
            return throw_error(vm, "Recursion detected");
        else if (!replace_elements(vm, old, entry.value, &ancestry))
            return false;
    }
    return true;
}

BUILTIN(array_replace_recursive, "array $array, array ...$replacements: array")
{
    Array *replaced = copy_to_replace_in(vm, args);
    for (uint32_t index = 1; index < argument_count(vm); index++)
        if (!replace_recursively(vm, replaced, args[index].array, NULL))
            break;
    return give_array(vm, result, replaced);
}
