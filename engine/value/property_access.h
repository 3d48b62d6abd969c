/* property_access.h: what the files behind property.h share, and what iteration and Reflection need of them. */
#pragma once
#include "value/lazy.h"
#include "value/property.h"
#include "value/upcalls.h"

typedef enum AccessKind {
    ACCESS_SLOT,
    ACCESS_DYNAMIC,
    ACCESS_HOOKED,
    ACCESS_STATIC, /* a static property's name, which counts as dynamic after a notice */
    ACCESS_DENIED, /* not visible, or with no `property` a name that starts with NUL */
} AccessKind;

typedef struct Access {
    AccessKind kind;
    const Property *property;
} Access;

/* What `name` means in an object of `class` to code in `scope`. It never warns or throws. */
Access property_lookup(const Class *class, const String *name, const Class *scope);

/* The same for an access that is happening. Inside one of its hooks a property is its slot. A static property becomes
 * dynamic, with a notice unless `is_quiet`, so the caller looks for an exception. */
Access property_access(Vm *vm, const Object *object, const String *name, const Class *scope, bool is_quiet);

/* Whether the running function is a hook of this property of this object. */
bool property_is_in_hook(Vm *vm, const Object *object, const Property *property);

bool property_is_settable(const Property *property, const Class *scope);

/* Whether anything but the type may forbid a write. */
static inline bool property_is_restricted(const Property *property)
{
    return property->flags & (MODIFIER_READONLY | MODIFIER_PROTECTED_SET | MODIFIER_PRIVATE_SET);
}

/* These throw, and return false. An `action` is "modify", "indirectly modify" or "unset". */
bool throw_property_denied(Vm *vm, const Class *class, const Property *property);
bool throw_property_not_settable(Vm *vm, const Property *property, const Class *scope, const char *action);
bool throw_property_readonly(Vm *vm, const Property *property, const char *action);
bool throw_property_uninitialized(Vm *vm, const Property *property);

/* Refuses a new dynamic property, or raises its deprecation. */
MUST_CHECK bool property_may_be_added(Vm *vm, Object *object, const String *name);

ALWAYS_INLINE Value *object_slot(Vm *vm, Object *object, uint32_t index)
{
    Value *slot = &object->slots[index];

    if (UNLIKELY(value_is_undefined(slot) && (slot->spare & SLOT_DEFERRED)))
        object->class->handlers->complete(vm, object);
    return slot;
}

static inline Value *object_find_dynamic(const Object *object, const String *name)
{
    return object->dynamic ? array_find_name(object->dynamic, name) : NULL;
}

/* Returns the dynamic property to be written, which it adds as null if there is none. */
Value *object_dynamic_place(Vm *vm, Object *object, const String *name);

/* Makes a slot undefined with these SlotFlags, and returns what it held, owned. */
Value object_take_slot(Vm *vm, Object *object, uint32_t index, uint32_t flags);

/* Gives an empty slot what another object of the class has there, as `clone` does. */
void object_copy_slot(Vm *vm, Object *object, uint32_t index, const Value *original);

static inline bool slot_is_lazy(const Value *slot)
{
    return value_is_undefined(slot) && (slot->spare & SLOT_LAZY);
}

/* Whether an access that found nothing in `slot` (NULL for a dynamic property) is a matter for a lazy object's
 * initializer or real instance. */
static inline bool access_is_lazy(const Object *object, const Value *slot)
{
    return object_is_lazy(object) && (!slot || (slot->spare & SLOT_LAZY));
}

/* Returns the owned object in which such an access goes on, or NULL on failure. */
static inline Object *lazy_object_enter(Vm *vm, Object *object)
{
    Object *instance = lazy_object_initialize(vm, object);
    return instance ? object_retain(instance) : NULL;
}

/* Magic methods (magic.c). `method` is SPECIAL_GET, SPECIAL_SET, SPECIAL_ISSET or SPECIAL_UNSET. */

/* Whether the class has the method, and it is not already running for this name on this object or its proxy. */
bool magic_is_available(Vm *vm, const Object *object, const String *name, SpecialMethod method);

/* `value` is for __set(). `result` may be NULL; from __get() it may be a reference. */
bool magic_call(Vm *vm, Object *object, String *name, SpecialMethod method, const Value *value, Value *result);

/* Whether __isset() says yes. The caller looks for an exception. */
bool magic_says_set(Vm *vm, Object *object, String *name);

/* Returns an owned table of a class's instance properties, virtual ones too, ancestors' first, by mangled name. */
Array *class_instance_properties(Vm *vm, const Class *class);

/* Whether code in `scope` that writes the property's name reaches this very property. */
bool property_is_reached(const Class *class, const Property *property, const Class *scope);

/* Whether a reference that has sources may join this property too; else throws TypeError. */
MUST_CHECK bool reference_fits_property(Vm *vm, const Reference *reference, const Property *property, bool strict);
