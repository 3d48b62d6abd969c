/* clone.c: `clone $object`, and `clone($object, [...])`. */
#include "value/property_access.h"

static bool may_clone(Vm *vm, const Class *class, const Class *scope)
{
    const Function *method = class->special[SPECIAL_CLONE];

    /* A copy of a native part that nothing knows how to copy would be an object that was never constructed. */
    if ((class->flags & (CLASS_NOT_CLONEABLE | CLASS_ENUM)) || (class->native_size && !class->handlers->clone))
        return throw_error(vm, "Trying to clone an uncloneable object of class %s", class_name(class));
    if (!method || method->scope == scope)
        return true;
    const Class *owner =
        method->prototype && !(method->flags & MODIFIER_PRIVATE) ? method->prototype->scope : method->scope;
    return member_is_visible(method->flags, owner, scope) ||
           throw_error(vm, "Call to %s method %s::__clone() from %s%s", visibility_name(method->flags),
                       class_name(method->scope), scope ? "scope " : "global scope", scope ? class_name(scope) : "");
}

/* While __clone() runs, and again for the changes, each readonly property can be set once more. */
static void set_readonly_writable(Object *object, bool is_writable)
{
    const Class *class = object->class;

    for (uint32_t i = 0; i < class->slot_count; i++)
        if ((class->slots[i]->flags & MODIFIER_READONLY) && !value_is_undefined(&object->slots[i]))
            object->slots[i].spare = is_writable ? SLOT_WRITABLE : 0;
}

static Object *discard(Vm *vm, Object *copy)
{
    object_release(vm, copy);
    return NULL;
}

static bool has_only_plain_slots(const Object *object)
{
    for (uint32_t i = 0; i < object->class->slot_count; i++)
        if (!mask_accepts(MAY_BE_ANY, &object->slots[i]) || object->slots[i].spare)
            return false;
    return !object->class->handlers->create;
}

/* Returns NULL on failure. */
static Object *copy_slots(Vm *vm, Object *original)
{
    const Class *class = original->class;

    if (LIKELY(has_only_plain_slots(original)))
        return object_allocate(vm, class, original->slots);
    const Value *defaults = class->flags & CLASS_NEEDS_EVALUATION ? class_defaults(vm, class) : class->defaults;
    if (vm->exception)
        return NULL;
    Object *copy = object_allocate(vm, class, defaults);
    for (uint32_t i = 0; i < class->slot_count; i++) {
        value_release(vm, &copy->slots[i]);
        object_copy_slot(vm, copy, i, object_slot(vm, original, i));
    }
    return copy;
}

static Object *copy_members(Vm *vm, Object *original)
{
    const Class *class = original->class;
    Object *copy = copy_slots(vm, original);

    if (!copy)
        return NULL;
    if (original->dynamic && !copy->dynamic)
        copy->dynamic = array_duplicate(vm, original->dynamic);
    if (class->handlers->clone && !class->handlers->clone(vm, copy, original))
        return discard(vm, copy);
    if (class->special[SPECIAL_CLONE]) {
        set_readonly_writable(copy, true);
        bool succeeded = call_method(vm, copy, class->special[SPECIAL_CLONE], 0, NULL, NULL);
        set_readonly_writable(copy, false);
        if (!succeeded)
            return discard(vm, copy);
    }
    return copy;
}

static Object *copy_lazy(Vm *vm, Object *original)
{
    Object *instance = lazy_object_enter(vm, original);

    if (!instance)
        return NULL;
    Object *copy = copy_members(vm, instance);
    if (copy && instance != original)
        copy = lazy_proxy_copy(vm, original, copy);
    object_release(vm, instance);
    return copy;
}

static bool apply_change(Vm *vm, Object *copy, const Class *scope, ArrayEntry change)
{
    if (value_is_reference(change.value) && change.value->counted->count > 1)
        return throw_error(vm, "Cannot assign by reference when cloning with updated properties");
    String *name = change.key.string ? string_retain(change.key.string) : string_from_int(vm, change.key.index);
    Value value = value_copy(change.value);
    bool succeeded = property_write(vm, copy, name, scope, &value);
    value_release(vm, &value);
    string_release(vm, name);
    return succeeded;
}

static bool apply_changes(Vm *vm, Object *copy, const Class *scope, const Array *changes)
{
    Object *holder = lazy_object_enter(vm, copy);

    if (!holder)
        return false;
    set_readonly_writable(holder, true);
    ARRAY_FOREACH (changes, change)
        if (!apply_change(vm, copy, scope, change))
            break;
    set_readonly_writable(holder, false);
    object_release(vm, holder);
    return !vm->exception;
}

Object *object_clone(Vm *vm, Object *object, const Class *scope, const Array *changes)
{
    if (!may_clone(vm, object->class, scope))
        return NULL;
    Object *copy = object_is_lazy(object) ? copy_lazy(vm, object) : copy_members(vm, object);
    if (copy && changes && changes->count && !apply_changes(vm, copy, scope, changes))
        return discard(vm, copy);
    return copy;
}
