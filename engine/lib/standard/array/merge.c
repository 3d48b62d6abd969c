/* merge.c: array_merge(), array_replace() and their recursive kin. */
#include "lib/standard/array/elements.h"
#include "lib/standard/dump/ancestry.h"

static void merge_into(Vm *vm, Array *merged, const Array *source)
{
    if (array_is_packed(merged) && array_is_vector(source)) {
        Value *to = merged->values + merged->used;
        const Value *from = source->values;
        for (uint32_t left = source->count; left; left--)
            value_store(to++, value_copy_element(from++));
        merged->count = merged->used += source->count;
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
    bool has_only_names = !array_is_packed(first) && first->next_index == INT64_MIN;
    if (first->count == total && !first->pointer && (has_only_names || array_is_vector(first)))
        return give(result, value_retain(&args[next]));
    Array *merged = has_only_names ? array_duplicate_with_room(vm, first, total - first->count) : array_new(vm, total);
    merged->pointer = 0;
    for (next += has_only_names; next < count; next++)
        merge_into(vm, merged, args[next].array);
    return give(result, value_array(merged));
}

BUILTIN(array_replace, "array $array, array ...$replacements: array")
{
    Array *replaced = array_duplicate(vm, args[0].array);
    for (uint32_t index = 1; index < argument_count(vm); index++)
        ARRAY_FOREACH (args[index].array, entry)
            array_set(vm, &replaced, entry.key, value_copy_element(entry.value));
    return give(result, value_array(replaced));
}

/* `*array` is the caller's own. It lies where no PHP code can reach it, unless it is shared and so copied first. */
typedef bool Combine(Vm *vm, Array **array, const Array *source, const Ancestry *outer);

/* Combines `source`, which it takes, into `inner`, which it takes and then stores at `key`. */
static bool combine_inner(Vm *vm, Combine *combine, Array **array, ArrayKey key, Array *inner, Array *source,
                          const Ancestry *ancestry)
{
    array_set(vm, array, key, value_null()); /* so that `inner` need not be copied */
    bool succeeded = vm_check_stack(vm) && combine(vm, &inner, source, ancestry);
    array_set(vm, array, key, value_array(inner));
    array_release(vm, source);
    return succeeded;
}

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

static bool merge_recursively(Vm *vm, Array **array, const Array *source, const Ancestry *outer)
{
    Ancestry ancestry = {source, outer};
    vm_check_time(vm);
    ARRAY_FOREACH (source, entry) {
        const Value *old = entry.key.string ? array_find(*array, entry.key) : NULL;
        if (!entry.key.string) {
            if (!array_append(vm, array, value_copy_element(entry.value)))
                return false;
        } else if (!old) {
            array_add_new(vm, array, entry.key, value_copy_element(entry.value));
        } else if (value_is_reference(old) && leads_back(entry.value, outer)) {
            return throw_error(vm, "Recursion detected");
        } else {
            Array *inner = wrap_in_array(vm, old), *addition = inner ? wrap_in_array(vm, entry.value) : NULL;
            if (inner && !addition)
                array_release(vm, inner);
            if (!addition || !combine_inner(vm, merge_recursively, array, entry.key, inner, addition, &ancestry))
                return false;
        }
    }
    return true;
}

BUILTIN(array_merge_recursive, "array ...$arrays: array")
{
    Array *merged = array_new(vm, 0);
    for (uint32_t index = 0; index < argument_count(vm); index++)
        if (!merge_recursively(vm, &merged, args[index].array, NULL))
            break;
    return give_array(vm, result, merged);
}

static bool replace_recursively(Vm *vm, Array **array, const Array *source, const Ancestry *outer)
{
    Ancestry ancestry = {source, outer};
    vm_check_time(vm);
    ARRAY_FOREACH (source, entry) {
        const Value *replacement = value_target(entry.value);
        const Value *old = value_is_array(replacement) ? array_find(*array, entry.key) : NULL;
        if (!old || !value_is_array(value_target(old)))
            array_set(vm, array, entry.key, value_copy_element(entry.value));
        else if (leads_back(entry.value, outer))
            return throw_error(vm, "Recursion detected");
        else if (!combine_inner(vm, replace_recursively, array, entry.key, array_retain(value_target(old)->array),
                                array_retain(replacement->array), &ancestry))
            return false;
    }
    return true;
}

BUILTIN(array_replace_recursive, "array $array, array ...$replacements: array")
{
    Array *replaced = array_duplicate(vm, args[0].array);
    for (uint32_t index = 1; index < argument_count(vm); index++)
        if (!replace_recursively(vm, &replaced, args[index].array, NULL))
            break;
    return give_array(vm, result, replaced);
}
