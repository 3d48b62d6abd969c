/* weak.c: WeakReference and WeakMap, which know an object by its handle and hear when it is freed. */
#include "value/weak.h"
#include "lib/builtin.h"
#include "vm/internal_iterator.h"

typedef struct WeakReference {
    Object *target; /* not owned; NULL once it is gone */
} WeakReference;

typedef struct WeakMap {
    Array *entries; /* values by their key's handle. It is never shared, and the collector never sees it as an array */
} WeakMap;

/* What holds one object weakly. */
typedef struct Holders {
    Object *reference; /* not owned, or NULL */
    Object *first_map; /* not owned, or NULL. Most keys are in one map, and so need no table */
    Array *other_maps; /* a table by handle */
} Holders;

typedef struct WeaklyHeld {
    Holders **by_handle; /* valid only for objects with OBJECT_WEAKLY_HELD */
    size_t capacity;
} WeaklyHeld;

REQUEST_STATE(WeaklyHeld, weakly_held)

static Holders *holders_find(Vm *vm, const Object *object)
{
    return object->flags & OBJECT_WEAKLY_HELD ? weakly_held(vm)->by_handle[object->handle] : NULL;
}

static Holders *holders_require(Vm *vm, Object *object)
{
    WeaklyHeld *held = weakly_held(vm);
    Holders *holders = holders_find(vm, object);

    if (holders)
        return holders;
    if (object->handle >= held->capacity) {
        size_t capacity = (size_t)object->handle + object->handle / 2 + 16;
        held->by_handle =
            heap_resize(&vm->heap, held->by_handle, held->capacity * sizeof(Holders *), capacity * sizeof(Holders *));
        held->capacity = capacity;
    }
    holders = vm_allocate(vm, sizeof(Holders));
    *holders = (Holders){.other_maps = array_empty()};
    held->by_handle[object->handle] = holders;
    object->flags |= OBJECT_WEAKLY_HELD;
    return holders;
}

static void holders_free(Vm *vm, Object *object, Holders *holders)
{
    object->flags &= ~OBJECT_WEAKLY_HELD;
    array_release(vm, holders->other_maps);
    vm_free(vm, holders, sizeof(Holders));
}

static void holders_free_if_none(Vm *vm, Object *object, Holders *holders)
{
    if (!holders->reference && !holders->first_map && !holders->other_maps->count)
        holders_free(vm, object, holders);
}

static Array **entries_of(Object *map)
{
    return &NATIVE(WeakMap, map)->entries;
}

/* Removes an entry that exists, and returns its owned value. */
static Value take_entry(Vm *vm, Object *map, const Object *key)
{
    Value *entry = array_find_int(*entries_of(map), key->handle);
    Value value = value_load(entry);

    value_store(entry, value_null());
    array_remove(vm, entries_of(map), array_key_int(key->handle));
    return value;
}

void weak_references_forget(Vm *vm, Object *object, Array *values)
{
    Holders *holders = holders_find(vm, object);

    if (holders->reference)
        NATIVE(WeakReference, holders->reference)->target = NULL;
    if (holders->first_map)
        array_push(vm, values, take_entry(vm, holders->first_map, object));
    ARRAY_FOREACH (holders->other_maps, map)
        array_push(vm, values, take_entry(vm, map.value->pointer, object));
    holders_free(vm, object, holders);
}

static void trace_entry(Object *map, const Object *key, Tracer *tracer)
{
    tracer_visit_joint(tracer, array_find_int(*entries_of(map), key->handle), map);
}

void weak_references_trace(Vm *vm, const Object *key, Tracer *tracer)
{
    const Holders *holders = holders_find(vm, key);

    if (holders->first_map)
        trace_entry(holders->first_map, key, tracer);
    ARRAY_FOREACH (holders->other_maps, map)
        trace_entry(map.value->pointer, key, tracer);
}

/* WeakReference */

static void free_reference(Vm *vm, Object *object)
{
    Object *target = NATIVE(WeakReference, object)->target;

    if (!target)
        return;
    Holders *holders = holders_find(vm, target);
    holders->reference = NULL;
    holders_free_if_none(vm, target, holders);
}

static Value reference_target(Object *reference)
{
    Object *target = NATIVE(WeakReference, reference)->target;

    return object_may_get_owner(target) ? value_object(object_retain(target)) : value_null();
}

static Array *reference_properties(Vm *vm, Object *object, Purpose purpose)
{
    Array *properties = array_new_hash(vm, 1);

    if (purpose == PURPOSE_DEBUG)
        array_set_text(vm, &properties, "object", reference_target(object));
    return properties;
}

static const ObjectHandlers reference_handlers = {.free = free_reference, .properties = reference_properties};

BUILTIN_CLASS(WeakReference, "final class WeakReference {}", .handlers = &reference_handlers,
              .native_size = NATIVE_SIZE(WeakReference),
              .flags = CLASS_NOT_CLONEABLE | CLASS_NOT_SERIALIZABLE | CLASS_FORBIDS_DYNAMIC);

METHOD(WeakReference, __construct, "public", "")
{
    return throw_error(vm, "Direct instantiation of WeakReference is not allowed, use WeakReference::create instead");
}

METHOD(WeakReference, create, "public static", "object $object: WeakReference")
{
    Holders *holders = holders_require(vm, args[0].object);

    if (object_may_get_owner(holders->reference))
        return give(result, value_object(object_retain(holders->reference)));
    if (holders->reference)
        NATIVE(WeakReference, holders->reference)->target = NULL;
    holders->reference = object_new(vm, CLASS(WeakReference));
    NATIVE(WeakReference, holders->reference)->target = args[0].object;
    return give(result, value_object(holders->reference));
}

METHOD(WeakReference, get, "public", ": ?object")
{
    return give(result, reference_target(self));
}

/* WeakMap */

static Object *key_object(Vm *vm, ArrayKey handle)
{
    return vm->store.objects[handle.index];
}

static void join(Vm *vm, Object *map, Object *key)
{
    Holders *holders = holders_require(vm, key);

    if (!holders->first_map && !holders->other_maps->count)
        holders->first_map = map;
    else if (holders->first_map != map)
        array_set(vm, &holders->other_maps, array_key_int(map->handle), value_pointer(map));
}

static void leave(Vm *vm, const Object *map, Object *key)
{
    Holders *holders = holders_find(vm, key);

    if (holders->first_map == map)
        holders->first_map = NULL;
    else
        array_remove(vm, &holders->other_maps, array_key_int(map->handle));
    holders_free_if_none(vm, key, holders);
}

static void create_map(Vm *vm, Object *map)
{
    *entries_of(map) = array_new_hash(vm, 0);
}

static void free_map(Vm *vm, Object *map)
{
    ARRAY_FOREACH (*entries_of(map), entry)
        leave(vm, map, key_object(vm, entry.key));
    array_release(vm, *entries_of(map));
}

static void trace_map(Vm *vm, Object *map, Tracer *tracer)
{
    ARRAY_FOREACH (*entries_of(map), entry)
        tracer_visit_joint(tracer, entry.value, key_object(vm, entry.key));
}

static bool clone_map(Vm *vm, Object *copy, Object *original)
{
    ARRAY_FOREACH (*entries_of(original), entry) {
        array_add_new(vm, entries_of(copy), entry.key, value_copy_element(entry.value));
        join(vm, copy, key_object(vm, entry.key));
    }
    return true;
}

static Object *offset_as_key(Vm *vm, const Value *offset)
{
    if (offset && value_is_object(value_target(offset)))
        return value_target(offset)->object;
    if (offset)
        throw_type_error(vm, "WeakMap key must be an object");
    else
        throw_error(vm, "Cannot append to WeakMap");
    return NULL;
}

static Value entry_value(Vm *vm, Value *entry, bool by_reference)
{
    if (!by_reference)
        return value_copy(entry);
    value_make_reference(vm, entry);
    return value_retain(entry);
}

static bool read_entry(Vm *vm, Object *map, const Value *offset, Intent intent, Value *result)
{
    const Object *key = offset_as_key(vm, offset);
    Value *entry = key ? array_find_int(*entries_of(map), key->handle) : NULL;

    if (entry)
        return give(result, entry_value(vm, entry, intent >= INTENT_WRITE));
    give(result, value_null());
    return key && (intent == INTENT_QUIET ||
                   throw_error(vm, "Object %s#%u not contained in WeakMap", class_name(key->class), key->handle));
}

static bool write_entry(Vm *vm, Object *map, const Value *offset, const Value *value)
{
    Object *key = offset_as_key(vm, offset);

    if (!key)
        return false;
    Value *entry = array_find_or_add(vm, entries_of(map), array_key_int(key->handle));
    join(vm, map, key);
    value_replace(vm, entry, value_copy(value));
    return !vm->exception;
}

static bool has_entry(Vm *vm, Object *map, const Value *offset, Presence presence)
{
    const Object *key = offset_as_key(vm, offset);
    const Value *entry = key ? array_find_int(*entries_of(map), key->handle) : NULL;

    return entry && (presence == PRESENCE_NOT_EMPTY ? value_to_bool(vm, entry) : !value_is_null(value_target(entry)));
}

static bool unset_entry(Vm *vm, Object *map, const Value *offset)
{
    Object *key = offset_as_key(vm, offset);

    if (key && array_find_int(*entries_of(map), key->handle)) {
        Value value = take_entry(vm, map, key);
        leave(vm, map, key);
        value_release(vm, &value);
    }
    return !vm->exception;
}

static bool bind_entry(Vm *vm, Object *map, const Value *offset, Reference *reference)
{
    const Object *key = offset_as_key(vm, offset);
    Value *entry = key ? array_find_int(*entries_of(map), key->handle) : NULL, bound = value_reference(reference);

    if (entry)
        value_replace(vm, entry, value_retain(&bound));
    return entry && !vm->exception;
}

static Value *find_entry(Object *map, const Value *offset, bool for_writing)
{
    const Array *entries = *entries_of(map);

    return value_is_object(offset) && (!for_writing || entries->header.count == 1)
               ? array_find_int(entries, offset->object->handle)
               : NULL;
}

static bool count_entries(UNUSED Vm *vm, Object *map, int64_t *count)
{
    *count = (*entries_of(map))->count;
    return true;
}

static Value key_value(Vm *vm, ArrayKey handle)
{
    Object *key = key_object(vm, handle);
    return object_may_get_owner(key) ? value_object(object_retain(key)) : value_null();
}

static Array *map_properties(Vm *vm, Object *map, Purpose purpose)
{
    if (purpose != PURPOSE_DEBUG)
        return array_empty();
    Array *pairs = array_new(vm, (*entries_of(map))->count);
    ARRAY_FOREACH (*entries_of(map), entry) {
        Array *pair = array_new_hash(vm, 2);
        array_set_text(vm, &pair, "key", key_value(vm, entry.key));
        array_set_text(vm, &pair, "value", value_copy_element(entry.value));
        array_push(vm, pairs, value_array(pair));
    }
    return pairs;
}

/* Returns the traversal's position, which is that of an entry or else past the end. */
static uint32_t *settled_position(Vm *vm, Iterator *iterator)
{
    Array *entries = *entries_of(iterator->subject.object);

    if (!iterator->cursor)
        iterator->cursor = array_cursor_open(vm, entries, 0);
    uint32_t *position = array_cursor_position(vm, iterator->cursor, entries);
    *position = array_skip_holes(entries, *position);
    return position;
}

static bool rewind_entries(Vm *vm, Iterator *iterator)
{
    *settled_position(vm, iterator) = 0;
    return true;
}

static bool is_at_entry(Vm *vm, Iterator *iterator)
{
    return *settled_position(vm, iterator) < (*entries_of(iterator->subject.object))->used;
}

static bool valid_entry(Vm *vm, Iterator *iterator, bool *is_valid)
{
    *is_valid = is_at_entry(vm, iterator);
    return true;
}

static bool current_entry(Vm *vm, Iterator *iterator, Value *value)
{
    if (!is_at_entry(vm, iterator))
        return give(value, value_null());
    Value *entry = array_value_at(*entries_of(iterator->subject.object), *settled_position(vm, iterator));
    return give(value, entry_value(vm, entry, iterator->state.spare & ITERATOR_BY_REFERENCE));
}

static bool current_key(Vm *vm, Iterator *iterator, Value *key)
{
    if (!is_at_entry(vm, iterator))
        return give(key, value_null());
    return give(key,
                key_value(vm, array_key_at(*entries_of(iterator->subject.object), *settled_position(vm, iterator))));
}

static bool next_entry(Vm *vm, Iterator *iterator)
{
    if (is_at_entry(vm, iterator))
        ++*settled_position(vm, iterator);
    return true;
}

static const IteratorMethods entry_methods = {rewind_entries, valid_entry, current_entry,
                                              current_key,    next_entry,  NULL};

static bool iterate_map(UNUSED Vm *vm, Iterator *iterator, UNUSED bool by_reference)
{
    iterator->methods = &entry_methods;
    return true;
}

static const ObjectHandlers map_handlers = {
    .create = create_map,
    .free = free_map,
    .trace = trace_map,
    .clone = clone_map,
    .count = count_entries,
    .properties = map_properties,
    .read_element = read_entry,
    .write_element = write_entry,
    .has_element = has_entry,
    .unset_element = unset_entry,
    .bind_element = bind_entry,
    .find_element = find_entry,
    .iterate = iterate_map,
};

BUILTIN_CLASS(WeakMap, "final class WeakMap implements ArrayAccess, Countable, IteratorAggregate {}",
              .handlers = &map_handlers, .native_size = NATIVE_SIZE(WeakMap),
              .flags = CLASS_NOT_SERIALIZABLE | CLASS_FORBIDS_DYNAMIC);

METHOD(WeakMap, offsetGet, "public", "$object: mixed")
{
    return read_entry(vm, self, &args[0], INTENT_READ, result);
}

METHOD(WeakMap, offsetSet, "public", "$object, mixed $value: void")
{
    return write_entry(vm, self, &args[0], &args[1]);
}

METHOD(WeakMap, offsetExists, "public", "$object: bool")
{
    return give(result, value_bool(has_entry(vm, self, &args[0], PRESENCE_SET)));
}

METHOD(WeakMap, offsetUnset, "public", "$object: void")
{
    return unset_entry(vm, self, &args[0]);
}

METHOD(WeakMap, count, "public", ": int")
{
    return give(result, value_int((*entries_of(self))->count));
}

METHOD(WeakMap, getIterator, "public", ": Iterator")
{
    return give(result, value_object(internal_iterator_new(vm, self, &entry_methods)));
}
