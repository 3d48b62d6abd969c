/* property_write.c: assigning, binding and unsetting a property. */
#include "value/property_access.h"

bool property_may_be_added(Vm *vm, Object *object, const String *name)
{
    const Class *class = object->class;

    if (LIKELY((class->flags & (CLASS_ALLOWS_DYNAMIC | CLASS_FORBIDS_DYNAMIC)) == CLASS_ALLOWS_DYNAMIC))
        return true;
    if (class->flags & CLASS_FORBIDS_DYNAMIC)
        return throw_error(vm, "Cannot create dynamic property %s::$%s", class_name(class), name->bytes);
    return raise_deprecation(vm, "Creation of dynamic property %s::$%s is deprecated", class_name(class), name->bytes);
}

Value *object_dynamic_place(Vm *vm, Object *object, const String *name)
{
    if (!object->dynamic)
        object->dynamic = array_new_hash(vm, 0);
    return array_find_or_add(vm, &object->dynamic, array_key_name(name));
}

Value object_take_slot(Vm *vm, Object *object, uint32_t index, uint32_t flags)
{
    Value *slot = &object->slots[index];
    Value old = value_load(slot);

    if (value_is_reference(&old) && type_is_declared(&object->class->slots[index]->type))
        reference_remove_source(vm, old.reference, object->class->slots[index]);
    value_store(slot, value_undefined());
    slot->spare = flags;
    return old;
}

void object_copy_slot(Vm *vm, Object *object, uint32_t index, const Value *original)
{
    Value *slot = &object->slots[index];

    if (value_is_undefined(original)) {
        *slot = *original;
        return;
    }
    value_store(slot, value_copy_element(original));
    if (value_is_reference(slot) && type_is_declared(&object->class->slots[index]->type))
        reference_add_source(vm, slot->reference, object->class->slots[index]);
}

/* Stores a copy of `value`, which becomes what was stored. */
static bool assign(Vm *vm, Value *variable, Value *value)
{
    if (LIKELY(!value_is_reference(variable) || !variable->reference->sources))
        return value_assign(vm, variable, value_retain(value), NULL);
    Value stored;
    bool succeeded = value_assign(vm, variable, value_retain(value), &stored);
    value_replace(vm, value, stored);
    return succeeded;
}

static bool may_change(Vm *vm, const Property *property, const Value *slot, const Class *scope, const char *action)
{
    if (LIKELY(!property_is_restricted(property)))
        return true;
    if ((property->flags & MODIFIER_READONLY) && !value_is_undefined(slot) && !(slot->spare & SLOT_WRITABLE))
        return throw_property_readonly(vm, property, action);
    return property_is_settable(property, scope) || throw_property_not_settable(vm, property, scope, action);
}

static bool write_slot(Vm *vm, Object *object, const Property *property, Value *value)
{
    Value *slot = &object->slots[property->slot];

    if (!mask_accepts(property->type.mask, value) && !type_check_property(vm, property, value, vm_is_strict(vm)))
        return false;
    slot->spare = 0;
    return assign(vm, slot, value);
}

static bool write_hooked(Vm *vm, Object *object, const Property *property, const Class *scope, Value *value)
{
    if (!property->set_hook)
        return throw_error(vm, "Property %s::$%s is read-only", class_name(object->class), property->name->bytes);
    if (property_is_in_hook(vm, object, property))
        return throw_error(vm, "Must not write to virtual property %s::$%s", class_name(object->class),
                           property->name->bytes);
    if (!property_is_settable(property, scope))
        return throw_property_not_settable(vm, property, scope, "modify");
    return call_method(vm, object, property->set_hook, 1, value, NULL);
}

static bool write_lazy(Vm *vm, Object *object, String *name, const Class *scope, Value *value)
{
    Object *instance = lazy_object_enter(vm, object);

    if (!instance)
        return false;
    bool succeeded = standard_write_property(vm, instance, name, scope, value);
    object_release(vm, instance);
    return succeeded;
}

bool standard_write_property(Vm *vm, Object *object, String *name, const Class *scope, Value *value)
{
    Access access = property_access(vm, object, name, scope, object->class->special[SPECIAL_SET]);
    const Property *property = access.property;

    if (UNLIKELY(access.kind == ACCESS_HOOKED) && (property->set_hook || (property->flags & MEMBER_VIRTUAL)))
        return write_hooked(vm, object, property, scope, value);
    if (access.kind == ACCESS_SLOT || access.kind == ACCESS_HOOKED) {
        const Value *slot = &object->slots[property->slot];
        bool is_missing = value_is_undefined(slot);
        if (is_missing && (slot->spare & SLOT_UNSET) && magic_is_available(vm, object, name, SPECIAL_SET))
            return magic_call(vm, object, name, SPECIAL_SET, value, NULL);
        if (!may_change(vm, property, slot, scope, "modify"))
            return false;
        if (is_missing && access_is_lazy(object, slot))
            return write_lazy(vm, object, name, scope, value);
        return write_slot(vm, object, property, value);
    }
    if (access.kind == ACCESS_DENIED || !object_find_dynamic(object, name)) {
        if (magic_is_available(vm, object, name, SPECIAL_SET))
            return magic_call(vm, object, name, SPECIAL_SET, value, NULL);
        if (access.kind == ACCESS_DENIED)
            return throw_property_denied(vm, object->class, property);
        if (access_is_lazy(object, NULL))
            return write_lazy(vm, object, name, scope, value);
        if (!property_may_be_added(vm, object, name))
            return false;
    }
    return assign(vm, object_dynamic_place(vm, object, name), value);
}

bool property_write(Vm *vm, Object *object, String *name, const Class *scope, Value *value)
{
    if (UNLIKELY(object->class->handlers->write_property))
        return object->class->handlers->write_property(vm, object, name, scope, value);
    return standard_write_property(vm, object, name, scope, value);
}

bool property_bind(Vm *vm, Object *object, String *name, const Class *scope, Reference *reference)
{
    Place place;

    reference->header.count++;
    Access access = property_access(vm, object, name, scope, true);
    bool succeeded;
    if (access.kind == ACCESS_HOOKED && access.property->get_hook) {
        place = (Place){.slot = &place.temporary};
        succeeded = property_read(vm, object, name, scope, INTENT_READ, &place.temporary);
    } else {
        succeeded = property_place(vm, object, name, scope, INTENT_WRITE, &place);
    }
    if (succeeded && place.slot == &place.temporary) {
        value_release(vm, &place.temporary);
        succeeded = throw_error(vm, "Cannot assign by reference to overloaded object");
    } else if (succeeded) {
        /* Only a typed slot's conversion runs PHP code before the store, and its owner is an object. */
        Counted *pinned = place.property ? place.owner : NULL;
        if (pinned)
            pinned->count++;
        succeeded = value_bind(vm, place.slot, place.property, reference);
        if (pinned)
            counted_release(vm, pinned);
    }
    counted_release(vm, &reference->header);
    return succeeded;
}

static bool unset_lazy(Vm *vm, Object *object, String *name, const Class *scope)
{
    Object *instance = lazy_object_enter(vm, object);

    if (!instance)
        return false;
    bool succeeded = standard_unset_property(vm, instance, name, scope);
    object_release(vm, instance);
    return succeeded;
}

bool standard_unset_property(Vm *vm, Object *object, String *name, const Class *scope)
{
    Access access = property_access(vm, object, name, scope, object->class->special[SPECIAL_UNSET]);
    const Property *property = access.property;

    if (access.kind == ACCESS_HOOKED || (access.kind == ACCESS_SLOT && property_has_hooks(property)))
        return throw_error(vm, "Cannot unset hooked property %s::$%s", class_name(object->class), name->bytes);
    if (access.kind == ACCESS_SLOT) {
        const Value *slot = &object->slots[property->slot];
        bool is_missing = value_is_undefined(slot);
        if (is_missing && (slot->spare & SLOT_UNSET) && magic_is_available(vm, object, name, SPECIAL_UNSET))
            return magic_call(vm, object, name, SPECIAL_UNSET, NULL, NULL);
        if (!may_change(vm, property, slot, scope, "unset"))
            return false;
        if (is_missing && access_is_lazy(object, slot))
            return unset_lazy(vm, object, name, scope);
        Value old = object_take_slot(vm, object, property->slot, SLOT_UNSET);
        value_release(vm, &old);
        return !vm->exception;
    }
    if (access.kind == ACCESS_DYNAMIC && object_find_dynamic(object, name)) {
        array_remove(vm, &object->dynamic, array_key_name(name));
        return !vm->exception;
    }
    if (magic_is_available(vm, object, name, SPECIAL_UNSET))
        return magic_call(vm, object, name, SPECIAL_UNSET, NULL, NULL);
    if (access.kind == ACCESS_DENIED)
        return throw_property_denied(vm, object->class, property);
    return access_is_lazy(object, NULL) ? unset_lazy(vm, object, name, scope) : !vm->exception;
}

bool property_unset(Vm *vm, Object *object, String *name, const Class *scope)
{
    if (UNLIKELY(object->class->handlers->unset_property))
        return object->class->handlers->unset_property(vm, object, name, scope);
    return standard_unset_property(vm, object, name, scope);
}

static const Property *find_stored_property(const Class *class, const String *name)
{
    const Property *property = table_find(class->properties, name);
    return property && !(property->flags & (MODIFIER_STATIC | MEMBER_VIRTUAL)) ? property : NULL;
}

void object_set(Vm *vm, Object *object, String *name, Value value)
{
    const Property *property = find_stored_property(object->class, name);

    if (!property) {
        value_replace(vm, object_dynamic_place(vm, object, name), value);
        return;
    }
    Value old = object_take_slot(vm, object, property->slot, 0);
    if (value_is_reference(&value) && type_is_declared(&property->type))
        reference_add_source(vm, value.reference, property);
    value_store(&object->slots[property->slot], value);
    value_release(vm, &old);
}

const Value *object_get(const Object *object, const String *name)
{
    const Property *property = find_stored_property(object->class, name);
    const Value *value = property ? &object->slots[property->slot] : object_find_dynamic(object, name);

    return value && !value_is_undefined(value) ? value_target(value) : NULL;
}
