/* raw_properties.h: an object's properties by their mangled names, past visibility and hooks, as array_walk() and
 * ArrayObject reach them. */
#pragma once
#include "value/object.h"

/* Returns the declared property of that name, or NULL. */
static inline const Property *declared_property(const Class *class, const String *mangled_name)
{
    for (uint32_t slot = 0; slot < class->slot_count; slot++)
        if (class->slots[slot] && string_equals(class->slots[slot]->mangled_name, mangled_name))
            return class->slots[slot];
    return NULL;
}

/* Makes the initialized slot of `property` a reference that knows its type, and returns that, borrowed. */
static inline Reference *declared_property_reference(Vm *vm, Object *object, const Property *property)
{
    Value *slot = &object->slots[property->slot];
    if (value_is_reference(slot))
        return slot->reference;
    Reference *reference = value_make_reference(vm, slot);
    if (type_is_declared(&property->type))
        reference_add_source(vm, reference, property);
    return reference;
}

/* Sets a property to `value`, which it takes. A declared one's type still applies, since compiled code relies on it. */
MUST_CHECK bool raw_property_set(Vm *vm, Object *object, const String *mangled_name, Value value);

/* Sets the properties that __serialize() gave, for __unserialize(). With `skips_indexes`, only those with string keys.
 */
MUST_CHECK bool raw_properties_load(Vm *vm, Object *object, const Array *properties, bool skips_indexes);

/* Returns the owned properties for __serialize(), with numeric names as integer keys. */
Array *raw_properties_save(Vm *vm, Object *object);
