/* property_read.c: reading a property, asking whether it is set, and finding the place to write inside it. */
#include "value/convert.h"
#include "value/property_access.h"
#include "value/type_text.h"

static bool warn_undefined(Vm *vm, const Object *object, const String *name)
{
    return raise_warning(vm, "Undefined property: %s::$%s", class_name(object->class), name->bytes);
}

static bool throw_indirect_modification(Vm *vm, const Object *object, const Property *property)
{
    return throw_error(vm, "Indirect modification of %s::$%s is not allowed", class_name(object->class),
                       property->name->bytes);
}

/* Returns where the value is kept, which for a slot may be undefined; or NULL. */
static Value *find_stored(Vm *vm, Object *object, const String *name, Access access)
{
    if (access.kind == ACCESS_SLOT)
        return object_slot(vm, object, access.property->slot);
    return access.kind == ACCESS_DYNAMIC ? object_find_dynamic(object, name) : NULL;
}

/* Magic methods stand in for a declared property only once unset() has removed it. */
static bool is_open_to_magic(const Value *slot)
{
    return !slot || (slot->spare & SLOT_UNSET);
}

static bool discard(Vm *vm, Value *result)
{
    value_replace(vm, result, value_null());
    return false;
}

/* The property has a `get` hook or no slot. `result` may be a reference. */
static bool call_get_hook(Vm *vm, Object *object, const Property *property, Value *result)
{
    *result = value_null();
    if (!property->get_hook)
        return throw_error(vm, "Property %s::$%s is write-only", class_name(object->class), property->name->bytes);
    if (property_is_in_hook(vm, object, property))
        return throw_error(vm, "Must not read from virtual property %s::$%s", class_name(object->class),
                           property->name->bytes);
    return call_method_for_reference(vm, object, property->get_hook, 0, NULL, result);
}

/* Without a `get` hook, a property that has a slot is read from it. */
static Access access_for_reading(Vm *vm, Object *object, const String *name, const Class *scope, bool is_quiet)
{
    Access access = property_access(vm, object, name, scope, is_quiet || object->class->special[SPECIAL_GET]);

    if (UNLIKELY(access.kind == ACCESS_HOOKED) && !access.property->get_hook &&
        !(access.property->flags & MEMBER_VIRTUAL))
        access.kind = ACCESS_SLOT;
    return access;
}

/* What __get() gives for a typed property that was unset must have its type. */
static bool check_magic_result(Vm *vm, const Object *object, const Property *property, Value *result)
{
    bool strict = object->class->special[SPECIAL_GET]->flags & FUNCTION_STRICT_TYPES;

    if (value_is_reference(result) && result->reference->sources)
        return reference_fits_property(vm, result->reference, property, strict);
    if (type_accepts(vm, &property->type, value_target(result), property->owner, NULL))
        return true;
    Value converted = value_copy(result);
    if (type_coerce_scalar(vm, property->type.mask, &converted, strict)) {
        value_replace(vm, value_target(result), converted);
        return true;
    }
    if (!vm->exception)
        throw_type_error(vm, "Value of type %s returned from %s::__get() must be compatible with unset property %s",
                         value_type_name(&converted), class_name(object->class->special[SPECIAL_GET]->scope),
                         property_label(vm, property));
    value_release(vm, &converted);
    return false;
}

/* `result` may be a reference. */
static bool call_getter(Vm *vm, Object *object, String *name, Access access, Intent intent, Value *result)
{
    const Class *class = object->class;

    if (!magic_call(vm, object, name, SPECIAL_GET, NULL, result))
        return false;
    if (intent >= INTENT_WRITE && !value_is_reference(result) && !value_is_object(result) &&
        !raise_notice(vm, "Indirect modification of overloaded property %s::$%s has no effect", class_name(class),
                      name->bytes))
        return discard(vm, result);
    if (access.kind == ACCESS_SLOT && type_is_declared(&access.property->type) &&
        !check_magic_result(vm, object, access.property, result))
        return discard(vm, result);
    return true;
}

static bool read_missing(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Access access,
                         Value *result)
{
    const Value *slot = access.kind == ACCESS_SLOT ? &object->slots[access.property->slot] : NULL;
    bool is_quiet = intent == INTENT_QUIET;

    if (is_open_to_magic(slot)) {
        if (is_quiet && magic_is_available(vm, object, name, SPECIAL_ISSET) && !magic_says_set(vm, object, name))
            return !vm->exception;
        if (magic_is_available(vm, object, name, SPECIAL_GET))
            return call_getter(vm, object, name, access, intent, result);
    }
    if (access.kind == ACCESS_DENIED) {
        const Function *const *special = object->class->special;
        bool is_silent = is_quiet && (special[SPECIAL_ISSET] || !special[SPECIAL_GET]);
        return is_silent || throw_property_denied(vm, object->class, access.property);
    }
    if (access_is_lazy(object, slot)) {
        Object *instance = lazy_object_enter(vm, object);
        if (!instance)
            return false;
        bool succeeded = standard_read_property(vm, instance, name, scope, intent, result);
        object_release(vm, instance);
        return succeeded;
    }
    if (is_quiet)
        return true;
    if (slot && type_is_declared(&access.property->type))
        return throw_property_uninitialized(vm, access.property);
    return warn_undefined(vm, object, name);
}

bool standard_read_property(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Value *result)
{
    Access access = access_for_reading(vm, object, name, scope, intent == INTENT_QUIET);
    const Value *stored = find_stored(vm, object, name, access);

    if (LIKELY(stored && !value_is_undefined(stored))) {
        value_store(result, value_copy(stored));
        return true;
    }
    Value value = value_null();
    bool succeeded = access.kind == ACCESS_HOOKED ? call_get_hook(vm, object, access.property, &value)
                                                  : read_missing(vm, object, name, scope, intent, access, &value);
    if (value_is_reference(&value))
        value_unwrap(vm, &value);
    value_store(result, value);
    return succeeded;
}

bool property_read(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Value *result)
{
    if (UNLIKELY(object->class->handlers->read_property))
        return object->class->handlers->read_property(vm, object, name, scope, intent, result);
    return standard_read_property(vm, object, name, scope, intent, result);
}

static bool is_present(Vm *vm, const Value *value, Presence presence)
{
    if (presence == PRESENCE_NOT_EMPTY)
        return value_to_bool(vm, value);
    return presence == PRESENCE_EXISTS || !value_is_null(value_target(value));
}

/* Takes `value`, which a call that may have failed gave. */
static bool result_is_present(Vm *vm, Value *value, Presence presence)
{
    bool answer = !vm->exception && is_present(vm, value, presence);

    value_release(vm, value);
    return answer;
}

bool standard_has_property(Vm *vm, Object *object, String *name, const Class *scope, Presence presence)
{
    Access access = access_for_reading(vm, object, name, scope, true);
    if (access.kind == ACCESS_HOOKED && presence == PRESENCE_EXISTS && !(access.property->flags & MEMBER_VIRTUAL))
        access.kind = ACCESS_SLOT;
    const Value *stored = find_stored(vm, object, name, access);
    Value value;

    if (stored && !value_is_undefined(stored))
        return is_present(vm, stored, presence);
    if (access.kind == ACCESS_HOOKED) {
        if (presence == PRESENCE_EXISTS)
            return true;
        call_get_hook(vm, object, access.property, &value);
        return result_is_present(vm, &value, presence);
    }
    if (presence != PRESENCE_EXISTS && is_open_to_magic(stored) &&
        magic_is_available(vm, object, name, SPECIAL_ISSET)) {
        bool is_set = magic_says_set(vm, object, name);
        if (!is_set || presence == PRESENCE_SET)
            return is_set;
        if (!magic_is_available(vm, object, name, SPECIAL_GET))
            return false;
        magic_call(vm, object, name, SPECIAL_GET, NULL, &value);
        return result_is_present(vm, &value, presence);
    }
    Object *instance = access_is_lazy(object, stored) ? lazy_object_enter(vm, object) : NULL;
    if (!instance)
        return false;
    bool answer = standard_has_property(vm, instance, name, scope, presence);
    object_release(vm, instance);
    return answer;
}

bool property_has(Vm *vm, Object *object, String *name, const Class *scope, Presence presence)
{
    if (UNLIKELY(object->class->handlers->has_property))
        return object->class->handlers->has_property(vm, object, name, scope, presence);
    return standard_has_property(vm, object, name, scope, presence);
}

/* Takes `value`. */
static bool place_in_temporary(Place *place, Value value)
{
    *place = (Place){.slot = &place->temporary, .temporary = value};
    return true;
}

static bool place_of_hook(Vm *vm, Object *object, String *name, const Class *scope, const Property *property,
                          Place *place)
{
    Value value;

    if (!property->get_hook && !(property->flags & MEMBER_VIRTUAL)
            ? !standard_read_property(vm, object, name, scope, INTENT_READ, &value)
            : !call_get_hook(vm, object, property, &value))
        return false;
    if (value_is_reference(&value) || value_is_object(&value))
        return place_in_temporary(place, value);
    value_release(vm, &value);
    return throw_indirect_modification(vm, object, property);
}

/* The object in a property that may not be written can still be changed. */
static bool place_of_restricted(Vm *vm, const Value *slot, const Property *property, const Class *scope, Intent intent,
                                Place *place)
{
    if (value_is_object(slot))
        return place_in_temporary(place, value_retain(slot));
    if (value_is_undefined(slot) && intent == INTENT_UNSET)
        return place_in_temporary(place, value_null());
    if (property->flags & MODIFIER_READONLY)
        return throw_property_readonly(vm, property, "indirectly modify");
    return throw_property_not_settable(vm, property, scope, "indirectly modify");
}

static bool place_of_slot(Vm *vm, Object *object, const Property *property, const Class *scope, Intent intent,
                          Place *place)
{
    Value *slot = &object->slots[property->slot];
    bool is_typed = type_is_declared(&property->type);

    if (value_is_undefined(slot) && intent == INTENT_UPDATE) {
        if (is_typed)
            return throw_property_uninitialized(vm, property);
        if (!warn_undefined(vm, object, property->name))
            return false;
    }
    if (UNLIKELY(property_is_restricted(property)) &&
        ((property->flags & MODIFIER_READONLY) || !property_is_settable(property, scope)))
        return place_of_restricted(vm, slot, property, scope, intent, place);
    if (value_is_undefined(slot) && !is_typed)
        value_store(slot, value_null());
    *place = (Place){.slot = slot, .property = is_typed ? property : NULL, .owner = &object->header};
    return true;
}

static bool place_of_dynamic(Vm *vm, Object *object, const String *name, Place *place)
{
    Value *slot = object_dynamic_place(vm, object, name);

    *place = (Place){.slot = slot, .owner = &object->dynamic->header};
    return true;
}

static bool place_of_lazy(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Place *place)
{
    Object *instance = lazy_object_enter(vm, object);

    if (!instance)
        return false;
    bool succeeded = standard_property_place(vm, instance, name, scope, intent, place);
    /* If PHP code reset the proxy meanwhile, the place is about to go with its instance. */
    if (succeeded && instance->header.count == 1 && place->slot != &place->temporary)
        place_in_temporary(place, value_is_undefined(place->slot) ? value_null() : value_copy(place->slot));
    object_release(vm, instance);
    return succeeded;
}

bool standard_property_place(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Place *place)
{
    Access access = property_access(vm, object, name, scope, object->class->special[SPECIAL_GET]);
    const Value *stored = find_stored(vm, object, name, access);

    if (access.kind == ACCESS_HOOKED)
        return place_of_hook(vm, object, name, scope, access.property, place);
    if (!stored || value_is_undefined(stored)) {
        if (is_open_to_magic(stored) && magic_is_available(vm, object, name, SPECIAL_GET)) {
            if (stored &&
                ((access.property->flags & MODIFIER_READONLY) || !property_is_settable(access.property, scope)))
                return place_of_restricted(vm, stored, access.property, scope, intent, place);
            Value value;
            return call_getter(vm, object, name, access, intent, &value) && place_in_temporary(place, value);
        }
        if (access.kind == ACCESS_DENIED)
            return throw_property_denied(vm, object->class, access.property);
        if (access_is_lazy(object, stored))
            return place_of_lazy(vm, object, name, scope, intent, place);
        if (!stored && (!property_may_be_added(vm, object, name) ||
                        (intent == INTENT_UPDATE && !warn_undefined(vm, object, name))))
            return false;
    }
    if (access.kind == ACCESS_SLOT)
        return place_of_slot(vm, object, access.property, scope, intent, place);
    return place_of_dynamic(vm, object, name, place);
}

bool property_place(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Place *place)
{
    const ObjectHandlers *handlers = object->class->handlers;
    Value value;

    if (UNLIKELY(handlers->property_place))
        return handlers->property_place(vm, object, name, scope, intent, place);
    if (UNLIKELY(handlers->read_property))
        return handlers->read_property(vm, object, name, scope, intent, &value) && place_in_temporary(place, value);
    return standard_property_place(vm, object, name, scope, intent, place);
}
