/* property_list.c: all of an object's properties as an array, for dumps, casts and the like. */
#include "value/php5.h"
#include "value/property_access.h"

UnmangledName property_unmangle(const String *mangled)
{
    const char *bytes = mangled->bytes, *end = bytes + mangled->length;
    const char *class_end =
        mangled->length >= 3 && !bytes[0] && bytes[1] ? memchr(bytes + 1, 0, mangled->length - 2) : NULL;

    if (!class_end)
        return (UnmangledName){NULL, bytes, mangled->length};
    /* The name of an anonymous class has a NUL of its own. */
    const char *anonymous_end = memchr(class_end + 1, 0, end - class_end - 1);
    const char *name = (anonymous_end ? anonymous_end : class_end) + 1;
    return (UnmangledName){bytes + 1, name, end - name};
}

static void add_declared_by(Vm *vm, Array **table, const Class *ancestor, const Class *class)
{
    ARRAY_FOREACH (ancestor->properties, entry) {
        const Property *property = entry.value->pointer;
        if (property->owner != ancestor || (property->flags & MODIFIER_STATIC))
            continue;
        if (!(property->flags & MODIFIER_PRIVATE))
            property = table_find(class->properties, property->name);
        table_set(vm, table, property->mangled_name, property);
    }
}

Array *class_instance_properties(Vm *vm, const Class *class)
{
    Array *table = array_new_hash(vm, class->properties->count), *lineage = array_new(vm, 0);

    for (const Class *ancestor = class; ancestor; ancestor = ancestor->parent)
        array_push(vm, lineage, value_pointer(ancestor));
    for (uint32_t at = 0; at < lineage->count; at++)
        add_declared_by(vm, &table, lineage->values[vm_is_php5(vm) ? at : lineage->count - 1 - at].pointer, class);
    array_release(vm, lineage);
    return table;
}

static void add_dynamic(Vm *vm, Array **properties, const Object *object)
{
    if (object->dynamic)
        ARRAY_FOREACH (object->dynamic, entry)
            array_set(vm, properties, entry.key, value_copy_element(entry.value));
}

static Array *stored_properties(Vm *vm, Object *object)
{
    const Class *class = object->class;

    if (class->slot_count == 0)
        return object->dynamic ? array_retain(object->dynamic) : array_empty();
    Array *properties = array_new_hash(vm, class->slot_count + (object->dynamic ? object->dynamic->count : 0));
    for (uint32_t i = 0; i < class->slot_count; i++) {
        const Value *slot = object_slot(vm, object, i);
        if (!value_is_undefined(slot))
            array_add_new(vm, &properties, array_key_name(class->slots[i]->mangled_name), value_copy_element(slot));
    }
    add_dynamic(vm, &properties, object);
    return properties;
}

/* Gives the owned value that reading the property would, or undefined if there is none. */
static bool fetch_declared(Vm *vm, Object *object, const Property *property, Value *value)
{
    bool is_virtual = property->flags & MEMBER_VIRTUAL;

    if (property->get_hook && (is_virtual || !property_is_in_hook(vm, object, property)))
        return call_method(vm, object, property->get_hook, 0, NULL, value);
    *value = is_virtual ? value_undefined() : value_copy_element(object_slot(vm, object, property->slot));
    return true;
}

/* The declared properties as their hooks give them. With `is_scoped`, only those that `scope` sees, by plain name. */
static Array *hooked_properties(Vm *vm, Object *object, bool is_scoped, const Class *scope)
{
    Array *declared = class_instance_properties(vm, object->class), *properties = array_new_hash(vm, declared->count);

    ARRAY_FOREACH (declared, entry) {
        const Property *property = entry.value->pointer;
        Value value;
        if (is_scoped && !property_is_reached(object->class, property, scope))
            continue;
        if (!fetch_declared(vm, object, property, &value)) {
            array_release(vm, properties);
            properties = NULL;
            break;
        }
        if (!value_is_undefined(&value))
            array_set(vm, &properties, is_scoped ? array_key_name(property->name) : entry.key, value);
    }
    array_release(vm, declared);
    return properties;
}

static Array *proxy_debug_properties(Vm *vm, Object *instance)
{
    Array *properties = array_new_hash(vm, 1);

    array_set_text(vm, &properties, "instance", value_object(object_retain(instance)));
    return properties;
}

/* Returns the borrowed object whose properties stand for a lazy one's, or NULL on failure. */
static Object *lazy_source(Vm *vm, Object *object, Purpose purpose)
{
    if (purpose == PURPOSE_SERIALIZE)
        return lazy_object_for_serializing(vm, object);
    if (purpose != PURPOSE_DEBUG && purpose != PURPOSE_ARRAY_CAST)
        return lazy_object_initialize(vm, object);
    return lazy_object_holder(vm, object);
}

Array *object_standard_properties(Vm *vm, Object *object, Purpose purpose)
{
    if (object_is_lazy(object)) {
        Object *instance = lazy_object_instance(vm, object);
        if (instance && purpose == PURPOSE_DEBUG)
            return proxy_debug_properties(vm, instance);
        if (!(object = lazy_source(vm, object, purpose)))
            return NULL;
    }
    bool has_hooks = object->class->flags & CLASS_HAS_HOOKS;
    if (LIKELY(!has_hooks) ? !class_lists_own_first(vm, object->class)
                           : purpose != PURPOSE_EXPORT && purpose != PURPOSE_JSON)
        return stored_properties(vm, object);

    Array *properties = hooked_properties(vm, object_retain(object), has_hooks && purpose == PURPOSE_JSON, NULL);
    if (properties)
        add_dynamic(vm, &properties, object);
    object_release(vm, object);
    return properties;
}

static Array *call_debug_info(Vm *vm, Object *object)
{
    Value info;

    if (!call_method(vm, object, object->class->special[SPECIAL_DEBUG_INFO], 0, NULL, &info))
        return NULL;
    if (value_is_array(&info))
        return info.array;
    if (!value_is_null(&info))
        fatal_error(vm, "__debuginfo() must return an array");
    bool may_go_on =
        raise_deprecation(vm, "Returning null from %s::__debugInfo() is deprecated, return an empty array instead",
                          class_name(object->class));
    return may_go_on ? array_empty() : NULL;
}

Array *object_properties(Vm *vm, Object *object, Purpose purpose)
{
    const Class *class = object->class;

    if (purpose == PURPOSE_DEBUG && class->special[SPECIAL_DEBUG_INFO])
        return call_debug_info(vm, object);
    if (class->handlers->properties)
        return class->handlers->properties(vm, object, purpose);
    return object_standard_properties(vm, object, purpose);
}

static Array *visible_slots(Vm *vm, Object *object, const Class *scope)
{
    const Class *class = object->class;
    Array *properties = array_new_hash(vm, class->slot_count);

    for (uint32_t i = 0; i < class->slot_count; i++) {
        const Property *property = class->slots[i];
        bool is_plainly_public = (property->flags & (MODIFIER_PUBLIC | MEMBER_SHADOWS_PRIVATE)) == MODIFIER_PUBLIC;
        if (!is_plainly_public && !property_is_reached(class, property, scope))
            continue;
        const Value *slot = object_slot(vm, object, i);
        if (!value_is_undefined(slot))
            array_set(vm, &properties, array_key_string(property->name), value_copy_element(slot));
    }
    return properties;
}

/* A built-in class lists its own. Those that are declared go by their visibility. */
static Array *visible_through_handler(Vm *vm, Object *object, const Class *scope)
{
    Array *all = object->class->handlers->properties(vm, object, PURPOSE_VARIABLES);

    if (!all)
        return NULL;
    Array *properties = array_new_hash(vm, all->count);
    ARRAY_FOREACH (all, entry) {
        ArrayKey key = entry.key.string ? array_key_string(entry.key.string) : entry.key;
        if (key.string && property_unmangle(key.string).class_name) {
            UnmangledName name = property_unmangle(key.string);
            String *plain = string_new(vm, name.bytes, name.length);
            Access access = property_lookup(object->class, plain, scope);
            string_release(vm, plain);
            if (!access.property || access.kind == ACCESS_DENIED ||
                !string_equals(access.property->mangled_name, key.string))
                continue;
            key = array_key_name(access.property->name);
        }
        array_set(vm, &properties, key, value_copy_element(entry.value));
    }
    array_release(vm, all);
    return properties;
}

/* Whether the dynamic properties can serve as a script's array just as they are. */
static bool are_plain_elements(const Array *dynamic)
{
    ARRAY_FOREACH (dynamic, entry)
        if (!entry.key.string || string_may_be_index(entry.key.string) || value_is_reference(entry.value))
            return false;
    return dynamic->pointer == 0;
}

Array *object_visible_properties(Vm *vm, Object *object, const Class *scope)
{
    if (object->class->handlers->properties)
        return visible_through_handler(vm, object, scope);
    if (!object->class->properties->count && !object_is_lazy(object) && object->dynamic &&
        are_plain_elements(object->dynamic))
        return array_retain(object->dynamic);
    if (!(object = lazy_object_enter(vm, object)))
        return NULL;

    Array *properties = object->class->flags & CLASS_HAS_HOOKS || class_lists_own_first(vm, object->class)
                            ? hooked_properties(vm, object, true, scope)
                            : visible_slots(vm, object, scope);
    if (properties && object->dynamic) {
        ARRAY_FOREACH (object->dynamic, entry) {
            ArrayKey key = entry.key.string ? array_key_string(entry.key.string) : entry.key;
            if (!array_find(properties, key))
                array_add_new(vm, &properties, key, value_copy_element(entry.value));
        }
    }
    object_release(vm, object);
    return properties;
}
