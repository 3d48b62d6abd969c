/* property_iteration.c: visiting an object's properties as they are at each step: declared ones, then dynamic ones.
 *
 * `position` counts the declared ones that are past. They are the class's slots, or, where it has hooks, the table of
 * properties in `state`. The cursor is opened on reaching the dynamic ones; from then on `position` is the current
 * one's, and the cursor lies just past it. */
#include "vm/property_iteration.h"
#include "value/php5.h"
#include "value/property_access.h"

ALWAYS_INLINE const Property *declared_at(const Iterator *iterator, uint32_t position)
{
    const Class *class = iterator->subject.object->class;

    if (!value_is_array(&iterator->state))
        return position < class->slot_count ? class->slots[position] : NULL;
    return position < iterator->state.array->used ? array_value_at(iterator->state.array, position)->pointer : NULL;
}

static bool has_value(Vm *vm, Object *object, const Property *property)
{
    return property->get_hook ||
           (!(property->flags & MEMBER_VIRTUAL) && !value_is_undefined(object_slot(vm, object, property->slot)));
}

/* Moves past the next declared property that `scope` sees, and returns it. NULL when none is left. */
ALWAYS_INLINE const Property *seek_declared(Vm *vm, Iterator *iterator, const Class *scope)
{
    Object *object = iterator->subject.object;

    for (const Property *property; !iterator->cursor && (property = declared_at(iterator, iterator->position));) {
        iterator->position++;
        if (property_is_reached(object->class, property, scope) && has_value(vm, object, property))
            return property;
    }
    return NULL;
}

ALWAYS_INLINE bool seek_dynamic(Vm *vm, Iterator *iterator)
{
    Object *object = iterator->subject.object;

    if (!object->dynamic)
        return false;
    Array *dynamic = array_separate(vm, &object->dynamic);
    if (!iterator->cursor)
        iterator->cursor = array_cursor_open(vm, dynamic, 0);
    return iterator_follow_cursor(vm, iterator, dynamic);
}

/* Where there are hooks, PHP leaves out a dynamic property whose name means a private one to `scope`. */
static bool is_shadowed(const Iterator *iterator, const Class *scope)
{
    const Object *object = iterator->subject.object;
    const String *name = array_key_at(object->dynamic, iterator->position).string;

    return name && (object->class->flags & CLASS_HAS_HOOKS) && property_lookup(object->class, name, scope).property;
}

static bool seek_property(Vm *vm, Iterator *iterator, bool *is_valid)
{
    const Class *scope = iterator->subject.object->class->properties->count ? vm_scope(vm) : NULL;

    if (seek_declared(vm, iterator, scope))
        return *is_valid = true;
    do
        *is_valid = seek_dynamic(vm, iterator);
    while (*is_valid && is_shadowed(iterator, scope));
    return true;
}

static bool refer_to_declared(Vm *vm, Object *object, const Property *property, Value *value)
{
    if (property->get_hook && (property->get_hook->flags & FUNCTION_RETURNS_REFERENCE)) {
        if (!call_method_for_reference(vm, object, property->get_hook, 0, NULL, value))
            return false;
        value_make_reference(vm, value);
        return true;
    }
    if (property_has_hooks(property))
        return throw_error(vm, "Cannot create reference to property %s::$%s", class_name(object->class),
                           property->name->bytes);
    Value *slot = &object->slots[property->slot];
    if (!value_is_reference(slot)) {
        if (property->flags & MODIFIER_READONLY)
            return throw_property_readonly(vm, property, "acquire reference to");
        Reference *reference = value_make_reference(vm, slot);
        if (type_is_declared(&property->type))
            reference_add_source(vm, reference, property);
    }
    *value = value_retain(slot);
    return true;
}

static bool property_value(Vm *vm, Iterator *iterator, Value *value)
{
    Object *object = iterator->subject.object;

    if (iterator->cursor) {
        Value *element = array_value_at(object->dynamic, iterator->position);
        if (iterator_is_by_reference(iterator))
            value_make_reference(vm, element);
        *value = iterator_is_by_reference(iterator) ? value_retain(element) : value_copy(element);
        return true;
    }
    const Property *property = declared_at(iterator, iterator->position - 1);
    if (iterator_is_by_reference(iterator))
        return refer_to_declared(vm, object, property, value);
    if (property->get_hook)
        return property_read(vm, object, property->name, vm_scope(vm), INTENT_READ, value);
    *value = value_copy(&object->slots[property->slot]);
    return true;
}

ALWAYS_INLINE Value dynamic_key(Vm *vm, const Iterator *iterator)
{
    ArrayKey name = array_key_at(iterator->subject.object->dynamic, iterator->position);

    if (!name.string || LIKELY(name.string->bytes[0] != '\0'))
        return array_key_value(name);
    UnmangledName plain = property_unmangle(name.string);
    return value_bytes(vm, plain.bytes, plain.length);
}

static bool property_key(Vm *vm, Iterator *iterator, Value *key)
{
    if (!iterator->cursor) {
        *key = value_string(string_retain(declared_at(iterator, iterator->position - 1)->name));
        return true;
    }
    *key = dynamic_key(vm, iterator);
    return true;
}

const IteratorMethods property_methods = {iterator_stay, seek_property, property_value,
                                          property_key,  iterator_stay, NULL};

const Value *property_iteration_step(Vm *vm, Iterator *iterator, const Class *scope, Value *key)
{
    Object *object = iterator->subject.object;
    const Property *property = seek_declared(vm, iterator, scope);

    if (property) {
        value_replace(vm, key, value_string(string_retain(property->name)));
        return &object->slots[property->slot];
    }
    if (!seek_dynamic(vm, iterator))
        return NULL;
    value_replace(vm, key, dynamic_key(vm, iterator));
    return array_value_at(object->dynamic, iterator->position);
}

bool property_iteration_open(Vm *vm, Iterator *iterator, bool by_reference)
{
    Object *object = iterator->subject.object;

    if (object->class->handlers->properties && !by_reference) {
        Array *properties = object_visible_properties(vm, object, vm_scope(vm));
        if (properties)
            value_replace(vm, &iterator->subject, value_array(properties));
        return properties != NULL;
    }
    if (object_is_lazy(object)) {
        if (!(object = lazy_object_enter(vm, object)))
            return false;
        value_replace(vm, &iterator->subject, value_object(object));
    }
    if (object->class->flags & CLASS_HAS_HOOKS || class_lists_own_first(vm, object->class))
        iterator->state = value_array(class_instance_properties(vm, object->class));
    iterator->methods = &property_methods;
    return true;
}
