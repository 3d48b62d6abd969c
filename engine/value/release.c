/* release.c: freeing what has lost its last owner. */
#include "value/release.h"
#include "value/array_storage.h"
#include "value/collector.h"
#include "value/lazy.h"
#include "value/object_store.h"
#include "value/prefetch.h"
#include "value/resources.h"
#include "value/upcalls.h"

typedef struct Postponed {
    Counted **items; /* each with one count */
    size_t count, capacity;
} Postponed;

REQUEST_STATE(Postponed, postponed_of)

ALWAYS_INLINE void release_member(Vm *vm, const Value *value)
{
    if (!value->is_counted)
        return;
    if (!value_is_string(value))
        counted_release(vm, value->counted);
    else if (--value->counted->count == 0)
        vm_free(vm, value->string, string_block_size(value->string->length));
}

static NOINLINE void release_many(Vm *vm, const Value *value, const Value *end)
{
    for (; value < end; value++) {
        if (end - value > PREFETCH_DISTANCE)
            prefetch_row(value + PREFETCH_DISTANCE);
        release_member(vm, value);
    }
}

ALWAYS_INLINE void release_elements(Vm *vm, const Array *array)
{
    if (array_is_packed(array)) {
        if (!array->used)
            return;
        const Value *end = array->values + array->used;
        const Value *value = skip_uncounted(array->values, end);
        if (UNLIKELY(end - value >= PREFETCH_FROM) && !value_is_string(value))
            return release_many(vm, value, end);
        for (; value < end; value++)
            release_member(vm, value);
        return;
    }
    const Bucket *end = array->buckets + array->used;
    for (const Bucket *bucket = array->buckets; bucket < end; bucket++)
        release_member(vm, &bucket->value);
    if (!array->has_counted_keys)
        return;
    for (const Bucket *bucket = array->buckets; bucket < end; bucket++)
        if (bucket->hash & HASH_OF_STRING)
            string_release(vm, bucket->string);
}

static NOINLINE void destroy_array(Vm *vm, Array *array)
{
    collector_forget(vm, &array->header);
    if (UNLIKELY(array->first_cursor))
        cursors_forget(vm, array);
    vm->destroy_depth++;
    release_elements(vm, array);
    vm->destroy_depth--;
    array_free(vm, array);
}

/* Frees an array that has no owner left, if it is a short list whose elements need no call either, as most are.
 * Otherwise it returns false, perhaps having turned some elements into holes. */
ALWAYS_INLINE bool destroy_list_quietly(Vm *vm, Array *list)
{
    size_t size = sizeof(Array) + list->inline_size;

    if (list->mask || !list->is_inline || list->first_cursor || list->header.bits & COUNTED_ROOT_MASK ||
        !heap_is_fine(size))
        return false;
    for (Value *value = list->values, *end = value + list->used; value < end; value++) {
        if (UNLIKELY(!release_quietly(vm, value)))
            return false;
        value->word = TYPE_UNDEFINED;
    }
    vm_free(vm, list, size);
    return true;
}

ALWAYS_INLINE void release_slots(Vm *vm, Object *object)
{
    const Class *class = object->class;
    for (Value *slot = object->slots, *end = slot + class->slot_count; slot < end; slot++) {
        if (!slot->is_counted)
            continue;
        Value value = value_load(slot);
        slot->word = TYPE_UNDEFINED;
        if (UNLIKELY(value_is_reference(&value)) && value.reference->sources) {
            const Property *property = class->slots[slot - object->slots];
            if (property && type_is_declared(&property->type))
                reference_remove_source(vm, value.reference, property);
        }
        release_member(vm, &value);
    }
}

static NOINLINE void release_weak_values(Vm *vm, Object *key)
{
    Array *values = array_new(vm, 0);

    weak_references_forget(vm, key, values);
    array_release(vm, values);
}

ALWAYS_INLINE void clear_object(Vm *vm, Object *object)
{
    object->flags |= OBJECT_FREED | OBJECT_DESTRUCTED;
    if (UNLIKELY(object->flags & OBJECT_WEAKLY_HELD))
        release_weak_values(vm, object);
    if (object_is_lazy(object))
        lazy_object_forget(vm, object);
    if (object->class->handlers->free)
        object->class->handlers->free(vm, object);
    Array *dynamic = object->dynamic;
    if (dynamic) {
        object->dynamic = NULL;
        array_release(vm, dynamic);
    }
    release_slots(vm, object);
}

static NOINLINE void destroy_object(Vm *vm, Object *object)
{
    object->header.count = 1;
    if (UNLIKELY(object_awaits_destructor(object))) {
        object_destruct(vm, object);
        if (object->header.count > 1) {
            object_release(vm, object);
            return;
        }
    }
    collector_forget(vm, &object->header);
    object->header.bits = TYPE_OBJECT | COUNTED_ACYCLIC;
    if (LIKELY(!(object->flags & OBJECT_FREED))) {
        vm->destroy_depth++;
        clear_object(vm, object);
        vm->destroy_depth--;
    }
    const Class *class = object->class;
    object_store_remove(&vm->store, object->handle);
    vm_free(vm, (char *)object - class->native_size,
            class->native_size + sizeof(Object) + class->slot_count * sizeof(Value));
}

/* destroy_list_quietly() for an object that is no more than its slots. */
ALWAYS_INLINE bool destroy_object_quietly(Vm *vm, Object *object)
{
    const Class *class = object->class;
    size_t size = sizeof(Object) + class->slot_count * sizeof(Value);

    if (object->flags || object->dynamic || object->header.bits & COUNTED_ROOT_MASK || class->native_size ||
        class->handlers != &standard_handlers || class->special[SPECIAL_DESTRUCT] || !heap_is_fine(size))
        return false;
    for (Value *slot = object->slots, *end = slot + class->slot_count; slot < end; slot++) {
        if (value_is_reference(slot) || !release_quietly(vm, slot))
            return false;
        slot->word = TYPE_UNDEFINED;
    }
    object_store_remove(&vm->store, object->handle);
    vm_free(vm, object, size);
    return true;
}

static void destroy_container(Vm *vm, Counted *counted)
{
    if (counted_type(counted) == TYPE_ARRAY) {
        if (!destroy_list_quietly(vm, (Array *)counted))
            destroy_array(vm, (Array *)counted);
    } else if (!destroy_object_quietly(vm, (Object *)counted)) {
        destroy_object(vm, (Object *)counted);
    }
}

static void reverse(Counted **items, size_t start, size_t end)
{
    for (; start + 1 < end; start++, end--) {
        Counted *first = items[start];
        items[start] = items[end - 1];
        items[end - 1] = first;
    }
}

/* At the deepest level this loops over what the level below it postpones, in the order that recursion would take. */
static COLD void destroy_without_recursion(Vm *vm, Counted *counted)
{
    Postponed *postponed = postponed_of(vm);
    if (postponed->count == postponed->capacity) {
        size_t capacity = 2 * postponed->capacity + 64;
        postponed->items = heap_resize_uncounted(&vm->heap, postponed->items, capacity * sizeof(Counted *));
        postponed->capacity = capacity;
    }
    size_t base = postponed->count++;
    counted->count = 1;
    postponed->items[base] = counted;
    if (vm->destroy_depth > DEEPEST_RELEASE)
        return;
    while (postponed->count > base) {
        size_t top = --postponed->count;
        counted = postponed->items[top];
        if (--counted->count == 0)
            destroy_container(vm, counted);
        reverse(postponed->items, top, postponed->count);
    }
}

static NOINLINE void destroy_reference(Vm *vm, Reference *reference)
{
    Value value = value_load(&reference->value);
    reference_free(vm, reference);
    value_release(vm, &value);
}

void counted_destroy(Vm *vm, Counted *counted)
{
    ValueType type = counted_type(counted);
    if (type == TYPE_STRING)
        vm_free(vm, counted, string_block_size(((String *)counted)->length));
    else if (type == TYPE_REFERENCE)
        destroy_reference(vm, (Reference *)counted);
    else if (UNLIKELY(type == TYPE_RESOURCE))
        resource_destroy(vm, (Resource *)counted);
    else if (UNLIKELY(vm->destroy_depth >= DEEPEST_RELEASE))
        destroy_without_recursion(vm, counted);
    else
        destroy_container(vm, counted);
}

void counted_clear(Vm *vm, Counted *counted)
{
    if (counted_type(counted) == TYPE_OBJECT) {
        clear_object(vm, (Object *)counted);
    } else if (counted_type(counted) == TYPE_ARRAY) {
        Array *array = (Array *)counted, elements = *array;
        array_adopt_elements(array, &(Array){0});
        release_elements(vm, &elements);
        array_free_storage(vm, &elements);
    } else {
        value_replace(vm, &((Reference *)counted)->value, value_null());
    }
}
