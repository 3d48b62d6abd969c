/* property_lookup.c: which property a name means, who may use it, and the errors that say who may not. */
#include "value/property_access.h"

static const Class *first_owner(const Property *property)
{
    return property->prototype ? property->prototype->owner : property->owner;
}

/* An ancestor's code sees its own private property, whatever descendants declare under that name. */
static const Property *find_private_of_scope(const Class *class, const String *name, const Class *scope)
{
    if (!scope || scope == class || !class_is_a(class, scope))
        return NULL;
    const Property *property = table_find(scope->properties, name);
    return property && (property->flags & MODIFIER_PRIVATE) && property->owner == scope ? property : NULL;
}

Access property_lookup(const Class *class, const String *name, const Class *scope)
{
    const Property *property = table_find(class->properties, name);

    if (!property)
        return (Access){UNLIKELY(name->bytes[0] == '\0' && name->length) ? ACCESS_DENIED : ACCESS_DYNAMIC, NULL};
    if ((property->flags & (MEMBER_SHADOWS_PRIVATE | MODIFIER_PRIVATE | MODIFIER_PROTECTED)) &&
        property->owner != scope) {
        const Property *own =
            property->flags & MEMBER_SHADOWS_PRIVATE ? find_private_of_scope(class, name, scope) : NULL;
        if (own && (!(own->flags & MODIFIER_STATIC) || (property->flags & MODIFIER_STATIC)))
            property = own;
        else if (property->flags & MODIFIER_PRIVATE)
            return property->owner == class ? (Access){ACCESS_DENIED, property} : (Access){ACCESS_DYNAMIC, NULL};
        else if (!member_is_visible(property->flags, first_owner(property), scope))
            return (Access){ACCESS_DENIED, property};
    }
    if (UNLIKELY(property->flags & MODIFIER_STATIC))
        return (Access){ACCESS_STATIC, property};
    bool is_hooked = property_has_hooks(property) || (property->flags & MEMBER_VIRTUAL);
    return (Access){is_hooked ? ACCESS_HOOKED : ACCESS_SLOT, property};
}

bool property_is_reached(const Class *class, const Property *property, const Class *scope)
{
    if (property->owner == class &&
        (scope == class || !(property->flags & (MEMBER_SHADOWS_PRIVATE | MODIFIER_PRIVATE | MODIFIER_PROTECTED))))
        return true;
    Access access = property_lookup(class, property->name, scope);
    return access.property == property && access.kind != ACCESS_DENIED;
}

bool property_is_in_hook(Vm *vm, const Object *object, const Property *property)
{
    const Frame *frame = vm->stack.frame;

    if (!frame || !frame->function->hooked_property || !string_equals(frame->function->hooked_property, property->name))
        return false;
    const Object *this = frame_this(frame);
    while (this && this != object)
        this = lazy_object_instance(vm, this);
    return this != NULL;
}

Access property_access(Vm *vm, const Object *object, const String *name, const Class *scope, bool is_quiet)
{
    Access access = property_lookup(object->class, name, scope);

    if (UNLIKELY(access.kind == ACCESS_STATIC)) {
        if (!is_quiet)
            raise_notice(vm, "Accessing static property %s::$%s as non static", class_name(object->class), name->bytes);
        return (Access){ACCESS_DYNAMIC, NULL};
    }
    if (UNLIKELY(access.kind == ACCESS_HOOKED) && !(access.property->flags & MEMBER_VIRTUAL) &&
        property_is_in_hook(vm, object, access.property))
        access.kind = ACCESS_SLOT;
    return access;
}

bool property_is_settable(const Property *property, const Class *scope)
{
    if (property->owner == scope || !(property->flags & (MODIFIER_PROTECTED_SET | MODIFIER_PRIVATE_SET)))
        return true;
    return !(property->flags & MODIFIER_PRIVATE_SET) &&
           member_is_visible(MODIFIER_PROTECTED, first_owner(property), scope);
}

const Property *property_find_plain(const Class *class, const String *name, const Class *scope, bool for_writing)
{
    const ObjectHandlers *handlers = class->handlers;

    if (handlers->read_property || (for_writing && (handlers->write_property || handlers->property_place)))
        return NULL;
    Access access = property_lookup(class, name, scope);
    if (access.kind == ACCESS_HOOKED && !for_writing && !access.property->get_hook &&
        !(access.property->flags & MEMBER_VIRTUAL))
        return access.property;
    if (access.kind != ACCESS_SLOT || (for_writing && !property_is_settable(access.property, scope)))
        return NULL;
    return access.property;
}

bool throw_property_denied(Vm *vm, const Class *class, const Property *property)
{
    if (!property)
        return throw_error(vm, "Cannot access property starting with \"\\0\"");
    return throw_error(vm, "Cannot access %s property %s::$%s", visibility_name(property->flags), class_name(class),
                       property->name->bytes);
}

bool throw_property_not_settable(Vm *vm, const Property *property, const Class *scope, const char *action)
{
    const char *visibility = property->flags & MODIFIER_PRIVATE_SET ? "private(set)"
                             : property->flags & MODIFIER_READONLY  ? "protected(set) readonly"
                                                                    : "protected(set)";

    return throw_error(vm, "Cannot %s %s property %s::$%s from %s%s", action, visibility, class_name(property->owner),
                       property->name->bytes, scope ? "scope " : "global scope", scope ? class_name(scope) : "");
}

bool throw_property_readonly(Vm *vm, const Property *property, const char *action)
{
    return throw_error(vm, "Cannot %s readonly property %s::$%s", action, class_name(property->owner),
                       property->name->bytes);
}

bool throw_property_uninitialized(Vm *vm, const Property *property)
{
    return throw_error(vm, "Typed %sproperty %s::$%s must not be accessed before initialization",
                       property->flags & MODIFIER_STATIC ? "static " : "", class_name(property->owner),
                       property->name->bytes);
}

bool static_property_place(Vm *vm, const Class *class, String *name, const Class *scope, Intent intent, Place *place)
{
    const Property *property = table_find(class->properties, name);

    *place = (Place){0};
    if (property && property->owner != scope &&
        ((property->flags & MODIFIER_PRIVATE) || !member_is_visible(property->flags, first_owner(property), scope)))
        return intent == INTENT_QUIET || throw_property_denied(vm, class, property);
    if (!property || !(property->flags & MODIFIER_STATIC))
        return intent == INTENT_QUIET ||
               throw_error(vm, "Access to undeclared static property %s::$%s", class_name(class), name->bytes);

    Value *slot = class_static_slot(vm, property);
    if (!slot)
        return false;
    if (value_is_undefined(slot) && (intent == INTENT_READ || intent == INTENT_UPDATE))
        return throw_property_uninitialized(vm, property);
    if (UNLIKELY(class->flags & CLASS_TRAIT) &&
        !raise_deprecation(vm,
                           "Accessing static trait property %s::$%s is deprecated, it should only be accessed on a "
                           "class using the trait",
                           class_name(property->owner), name->bytes))
        return false;
    if (intent >= INTENT_WRITE && !property_is_settable(property, scope))
        return throw_property_not_settable(vm, property, scope, "indirectly modify");
    place->slot = slot;
    place->property = type_is_declared(&property->type) ? property : NULL;
    return true;
}
