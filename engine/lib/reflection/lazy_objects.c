/* lazy_objects.c: the methods of ReflectionClass and ReflectionProperty that make and inspect lazy objects. */
#include "lib/reflection/reflected.h"
#include "value/property_access.h"

static bool require_instance(Vm *vm, const Value *argument, const Class *class)
{
    return class && (value_is_a(argument, class) || throw_argument_type(vm, 1, "must be of type %s, %s given",
                                                                        class_name(class), value_type_name(argument)));
}

/* The initializer is argument `number`, and the options follow it. */
static bool check_recipe(Vm *vm, const Value *args, uint32_t number, Callable *callee)
{
    if (args[number].integer & ~(int64_t)(LAZY_SKIP_ON_SERIALIZE | LAZY_SKIP_DESTRUCTOR))
        return throw_argument(vm, CLASS(ReflectionException), number + 1, "contains invalid flags");
    return argument_callable(vm, number, callee);
}

static bool new_lazy(Vm *vm, Object *self, const Value *args, LazyKind kind, Value *result)
{
    const Class *class = reflected_class(vm, self);
    Callable callee;

    if (!class || !check_recipe(vm, args, 1, &callee))
        return false;
    if (args[1].integer & LAZY_SKIP_DESTRUCTOR)
        return throw_argument(vm, CLASS(ReflectionException), 2, "does not accept ReflectionClass::SKIP_DESTRUCTOR");
    Object *object = lazy_object_new(vm, class, &(LazyRecipe){kind, args[1].integer, &args[0], &callee});
    return object && give(result, value_object(object));
}

static bool reset_as_lazy(Vm *vm, Object *self, const Value *args, LazyKind kind)
{
    const Class *class = reflected_class(vm, self);
    Callable callee;

    if (!require_instance(vm, &args[0], class) || !check_recipe(vm, args, 2, &callee))
        return false;
    if (args[0].object->flags & OBJECT_LAZY)
        return throw_reflection(vm, "Object is already lazy");
    return lazy_object_reset(vm, args[0].object, class, &(LazyRecipe){kind, args[2].integer, &args[1], &callee});
}

METHOD(ReflectionClass, newLazyGhost, "public", "callable $initializer, int $options = 0: object")
{
    return new_lazy(vm, self, args, LAZY_GHOST, result);
}

METHOD(ReflectionClass, newLazyProxy, "public", "callable $factory, int $options = 0: object")
{
    return new_lazy(vm, self, args, LAZY_PROXY, result);
}

METHOD(ReflectionClass, resetAsLazyGhost, "public", "object $object, callable $initializer, int $options = 0: void")
{
    return reset_as_lazy(vm, self, args, LAZY_GHOST);
}

METHOD(ReflectionClass, resetAsLazyProxy, "public", "object $object, callable $factory, int $options = 0: void")
{
    return reset_as_lazy(vm, self, args, LAZY_PROXY);
}

static Value real_instance(Vm *vm, Object *object)
{
    Object *instance = lazy_object_instance(vm, object);
    return value_object(object_retain(instance ? instance : object));
}

METHOD(ReflectionClass, initializeLazyObject, "public", "object $object: object")
{
    Object *object = args[0].object;

    return require_instance(vm, &args[0], reflected_class(vm, self)) &&
           (!(object->flags & OBJECT_LAZY) || lazy_object_initialize(vm, object)) &&
           give(result, real_instance(vm, object));
}

METHOD(ReflectionClass, isUninitializedLazyObject, "public", "object $object: bool")
{
    return require_instance(vm, &args[0], reflected_class(vm, self)) &&
           give(result, value_bool(args[0].object->flags & OBJECT_LAZY));
}

METHOD(ReflectionClass, markLazyObjectAsInitialized, "public", "object $object: object")
{
    Object *object = args[0].object;

    return require_instance(vm, &args[0], reflected_class(vm, self)) &&
           (!(object->flags & OBJECT_LAZY) || lazy_object_mark_initialized(vm, object)) &&
           give(result, real_instance(vm, object));
}

METHOD(ReflectionClass, getLazyInitializer, "public", "object $object: ?callable")
{
    return require_instance(vm, &args[0], reflected_class(vm, self)) &&
           (!(args[0].object->flags & OBJECT_LAZY) ||
            give(result, value_retain(lazy_object_initializer(vm, args[0].object))));
}

/* Returns what the holder's class declares for the reflected property: a subclass may have redeclared it, and a real
 * instance may lack it. */
static const Property *effective_property(const ReflectedProperty *reflected, const Object *holder)
{
    const Property *property = reflected->property;

    if (!property || ((property->flags & MODIFIER_PRIVATE) && class_is_a(holder->class, property->owner)))
        return property;
    return table_find(holder->class->properties, reflected->name);
}

/* Returns the slot that the running method may take out of laziness, or NULL after throwing. */
static Value *find_lazy_slot(Vm *vm, Object *self, const Value *argument, ReflectedProperty *reflected, Object **holder)
{
    if (!reflected_property(vm, self, reflected) || !require_instance(vm, argument, reflected->class))
        return NULL;
    *holder = lazy_object_holder(vm, argument->object);
    const Property *property = effective_property(reflected, *holder);
    const char *method = vm->stack.frame->function->name->bytes;
    const char *kind = !property                           ? "dynamic"
                       : property->flags & MODIFIER_STATIC ? "static"
                       : property->flags & MEMBER_VIRTUAL  ? "virtual"
                                                           : NULL;
    if (kind)
        throw_reflection(vm, "Can not use %s on %s property %s::$%s", method, kind,
                         class_name(property ? property->owner : reflected->class), reflected->name->bytes);
    else if ((*holder)->class->handlers->write_property)
        throw_reflection(vm, "Can not use %s on internal class %s", method, class_name((*holder)->class));
    return vm->exception ? NULL : &(*holder)->slots[property->slot];
}

METHOD(ReflectionProperty, setRawValueWithoutLazyInitialization, "public", "object $object, mixed $value: void")
{
    ReflectedProperty reflected;
    Object *holder;
    Value *slot = find_lazy_slot(vm, self, &args[0], &reflected, &holder);

    if (!slot)
        return false;
    bool was_lazy = slot_is_lazy(slot);
    if (was_lazy)
        slot->spare = 0;
    bool succeeded = reflected_property_write_raw(vm, &reflected, object_retain(holder), &args[1]);
    if (was_lazy && value_is_undefined(slot) && object_is_lazy(holder))
        slot->spare = SLOT_LAZY;
    lazy_object_settle(vm, holder);
    object_release(vm, holder);
    return succeeded;
}

METHOD(ReflectionProperty, skipLazyInitialization, "public", "object $object: void")
{
    ReflectedProperty reflected;
    Object *holder;
    Value *slot = find_lazy_slot(vm, self, &args[0], &reflected, &holder);

    if (!slot || !slot_is_lazy(slot))
        return slot != NULL;
    value_store(slot, value_retain(&class_defaults(vm, holder->class)[slot - holder->slots]));
    lazy_object_settle(vm, holder);
    return true;
}

METHOD(ReflectionProperty, isLazy, "public", "object $object: bool")
{
    ReflectedProperty reflected;

    if (!reflected_property(vm, self, &reflected) || !require_instance(vm, &args[0], reflected.class))
        return false;
    const Object *holder = lazy_object_holder(vm, args[0].object);
    const Property *property = effective_property(&reflected, holder);
    return give(result, value_bool(property && !(property->flags & (MODIFIER_STATIC | MEMBER_VIRTUAL)) &&
                                   slot_is_lazy(&holder->slots[property->slot])));
}
