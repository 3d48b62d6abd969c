/* properties.c: ReflectionProperty. */
#include "compile/compiler.h"
#include "lib/reflection/description.h"
#include "lib/reflection/reflector.h"
#include "value/property_access.h"
#include "vm/class_state.h"

/* The subject for every dynamic property, whose name the object holds. */
static const Property dynamic_property = {.type.mask = MAY_BE_ANY, .flags = MODIFIER_PUBLIC};

REFLECTOR_CLASS(ReflectionProperty,
                "class ReflectionProperty implements Reflector {"
                "    const int IS_STATIC = 16, IS_READONLY = 128, IS_PUBLIC = 1, IS_PROTECTED = 2, IS_PRIVATE = 4,"
                "        IS_ABSTRACT = 64, IS_PROTECTED_SET = 2048, IS_PRIVATE_SET = 4096, IS_VIRTUAL = 512,"
                "        IS_FINAL = 32;"
                "    public string $name, $class;"
                "}",
                0);
METHOD_ALIAS(ReflectionProperty, __clone, reflector_refuse, "private", ": void");

BUILTIN_CLASS(PropertyHookType, "enum PropertyHookType: string { case Get = 'get'; case Set = 'set'; }");

static Value bind_property(Vm *vm, Object *object, const Class *class, const Property *property, const String *name)
{
    reflector_bind(vm, object, property ? property : &dynamic_property, value_string(string_retain(name)), name,
                   (property ? property->owner : class)->name.text);
    reflector_of(object)->class = class;
    return value_object(object);
}

Value reflect_property(Vm *vm, const Class *class, const Property *property)
{
    return bind_property(vm, reflector_new(vm, CLASS(ReflectionProperty)), class, property, property->name);
}

Value reflect_dynamic_property(Vm *vm, const Class *class, const String *name)
{
    return bind_property(vm, reflector_new(vm, CLASS(ReflectionProperty)), class, NULL, name);
}

static const Property *property_of(Vm *vm, Object *self)
{
    return reflector_subject(vm, self);
}

bool reflected_property(Vm *vm, Object *reflection, ReflectedProperty *reflected)
{
    const Property *property = property_of(vm, reflection);
    const Reflector *reflector = reflector_of(reflection);

    if (property)
        *reflected = (ReflectedProperty){reflector->class, property->owner ? property : NULL, reflector->held.string};
    return property;
}

/* Also the scope in which the property is reached. */
static const Class *declaring_class(const ReflectedProperty *reflected)
{
    return reflected->property ? reflected->property->owner : reflected->class;
}

static bool is_static(const ReflectedProperty *reflected)
{
    return reflected->property && (reflected->property->flags & MODIFIER_STATIC);
}

METHOD(ReflectionProperty, __construct, "public", "object|string $class, string $property")
{
    const Class *class = reflection_require_class(vm, &args[0], 0);
    const String *name = args[1].string;

    if (!class)
        return false;

    const Property *property = reflection_find_property(class, name);
    if (!property && !reflection_has_dynamic(vm, &args[0], name))
        return throw_reflection(vm, "Property %s::$%s does not exist", class_name(class), name->bytes);
    bind_property(vm, self, class, property, name);
    return true;
}

METHOD(ReflectionProperty, __toString, "public", ": string")
{
    Description description = description_new(vm);
    ReflectedProperty reflected;

    if (!reflected_property(vm, self, &reflected))
        return false;
    describe_property(&description, reflected.property, reflected.name);
    return give_description(&description, result);
}

METHOD(ReflectionProperty, getName, TENTATIVE, ": string")
{
    return property_of(vm, self) && give(result, value_retain(&reflector_of(self)->held));
}

METHOD(ReflectionProperty, getMangledName, "public", ": string")
{
    const Property *property = property_of(vm, self);
    return property && give(result, property->owner ? value_string(property->mangled_name)
                                                    : value_retain(&reflector_of(self)->held));
}

/* Values */

static bool throw_uninitialized_static(Vm *vm, const Property *property)
{
    return throw_error(vm, "Typed static property %s::$%s must not be accessed before initialization",
                       class_name(property->owner), property->name->bytes);
}

bool reflection_write_static(Vm *vm, const Property *property, const Value *value)
{
    Value *slot = class_static_slot(vm, property), stored = value_copy(value);

    if (slot && (!type_is_declared(&property->type) || type_check_property(vm, property, &stored, false)))
        return value_assign(vm, slot, stored, NULL);
    value_release(vm, &stored);
    return false;
}

static bool check_instance(Vm *vm, const ReflectedProperty *reflected, const Value *instance)
{
    if (!value_is_object(instance))
        return throw_argument_type(vm, 1, "must be provided for instance properties");
    return value_is_a(instance, declaring_class(reflected)) ||
           throw_reflection(vm, "Given object is not an instance of the class this property was declared in");
}

static bool give_read(Vm *vm, const ReflectedProperty *reflected, Object *object, Value *result)
{
    Value value;
    return property_read(vm, object, reflected->name, declaring_class(reflected), INTENT_READ, &value) &&
           give(result, value);
}

METHOD(ReflectionProperty, getValue, TENTATIVE, "?object $object = null: mixed")
{
    ReflectedProperty reflected;

    if (!reflected_property(vm, self, &reflected))
        return false;
    if (!is_static(&reflected))
        return check_instance(vm, &reflected, &args[0]) && give_read(vm, &reflected, args[0].object, result);

    const Value *slot = class_static_slot(vm, reflected.property);
    if (slot && value_is_undefined(slot))
        return throw_uninitialized_static(vm, reflected.property);
    return slot && give(result, value_copy(slot));
}

static bool set_static_value(Vm *vm, const Property *property, const Value *args)
{
    if (value_is_undefined(&args[1]))
        return raise_deprecation(vm, "Calling ReflectionProperty::setValue() with a single argument is deprecated") &&
               reflection_write_static(vm, property, &args[0]);
    if (!value_is_null(&args[0]) && !value_is_object(&args[0]) &&
        !raise_deprecation(
            vm,
            "Calling ReflectionProperty::setValue() with a 1st argument which is not null or an object is deprecated"))
        return false;
    return reflection_write_static(vm, property, &args[1]);
}

METHOD(ReflectionProperty, setValue, TENTATIVE, "mixed $objectOrValue, mixed $value = UNKNOWN: void")
{
    ReflectedProperty reflected;

    if (!reflected_property(vm, self, &reflected))
        return false;
    if (is_static(&reflected))
        return set_static_value(vm, reflected.property, args);
    if (value_is_undefined(&args[1]))
        return throw_exception(vm, CLASS(ArgumentCountError), 0,
                               "ReflectionProperty::setValue() expects exactly 2 arguments, 1 given");
    if (!value_is_object(&args[0]))
        return throw_argument_type(vm, 1, "must be of type object, %s given", value_describe(&args[0]));
    return property_write(vm, args[0].object, reflected.name, declaring_class(&reflected), &args[1]);
}

/* The object's own class may have redeclared the property with hooks. Returns NULL if it has none there. */
static const Property *hooked_property_in(const ReflectedProperty *reflected, const Object *object)
{
    Access access = property_lookup(object->class, reflected->name, declaring_class(reflected));
    return access.kind == ACCESS_HOOKED && property_has_hooks(access.property) ? access.property : NULL;
}

static bool is_waiting(const Object *object, const Value *slot)
{
    return value_is_undefined(slot) && access_is_lazy(object, slot);
}

static bool read_raw(Vm *vm, const ReflectedProperty *reflected, Object *object, Value *result)
{
    const Property *property = hooked_property_in(reflected, object);

    if (!property)
        return give_read(vm, reflected, object, result);
    if (property->flags & MEMBER_VIRTUAL)
        return throw_error(
            vm, property->get_hook ? "Must not read from virtual property %s::$%s" : "Property %s::$%s is write-only",
            class_name(object->class), property->name->bytes);

    const Value *slot = &object->slots[property->slot];
    if (!is_waiting(object, slot))
        return value_is_undefined(slot) ? throw_property_uninitialized(vm, property) : give(result, value_copy(slot));

    Object *instance = lazy_object_enter(vm, object);
    bool is_read = instance && vm_check_stack(vm) && read_raw(vm, reflected, instance, result);
    if (instance)
        object_release(vm, instance);
    return is_read;
}

bool reflected_property_write_raw(Vm *vm, const ReflectedProperty *reflected, Object *object, Value *value)
{
    const Property *property = hooked_property_in(reflected, object);

    if (!property)
        return property_write(vm, object, reflected->name, declaring_class(reflected), value);
    if (property->flags & MEMBER_VIRTUAL)
        return throw_error(
            vm, property->set_hook ? "Must not write to virtual property %s::$%s" : "Property %s::$%s is read-only",
            class_name(object->class), property->name->bytes);

    Value *slot = &object->slots[property->slot];
    if (!is_waiting(object, slot)) {
        if (type_is_declared(&property->type) && !type_check_property(vm, property, value, false))
            return false;
        slot->spare = 0;
        return value_assign(vm, slot, value_retain(value), NULL);
    }

    Object *instance = lazy_object_enter(vm, object);
    bool is_written = instance && vm_check_stack(vm) && reflected_property_write_raw(vm, reflected, instance, value);
    if (instance)
        object_release(vm, instance);
    return is_written;
}

static bool prepare_raw_access(Vm *vm, Object *self, ReflectedProperty *reflected)
{
    return reflected_property(vm, self, reflected) &&
           (!is_static(reflected) ||
            throw_reflection(vm, "May not use %s on static properties", vm->stack.frame->function->name->bytes));
}

METHOD(ReflectionProperty, getRawValue, "public", "object $object: mixed")
{
    ReflectedProperty reflected;
    return prepare_raw_access(vm, self, &reflected) && check_instance(vm, &reflected, &args[0]) &&
           read_raw(vm, &reflected, args[0].object, result);
}

METHOD(ReflectionProperty, setRawValue, "public", "object $object, mixed $value: void")
{
    ReflectedProperty reflected;
    return prepare_raw_access(vm, self, &reflected) &&
           reflected_property_write_raw(vm, &reflected, args[0].object, &args[1]);
}

METHOD(ReflectionProperty, isInitialized, TENTATIVE, "?object $object = null: bool")
{
    ReflectedProperty reflected;

    if (!reflected_property(vm, self, &reflected))
        return false;
    if (is_static(&reflected)) {
        const Value *slot = class_static_slot(vm, reflected.property);
        return slot && give(result, value_bool(!value_is_undefined(slot)));
    }
    return check_instance(vm, &reflected, &args[0]) &&
           give(result, value_bool(property_has(vm, args[0].object, reflected.name, declaring_class(&reflected),
                                                PRESENCE_EXISTS)));
}

/* The declaration */

FLAG_METHOD(ReflectionProperty, isPublic, TENTATIVE, property_of, MODIFIER_PUBLIC);
FLAG_METHOD(ReflectionProperty, isPrivate, TENTATIVE, property_of, MODIFIER_PRIVATE);
FLAG_METHOD(ReflectionProperty, isProtected, TENTATIVE, property_of, MODIFIER_PROTECTED);
FLAG_METHOD(ReflectionProperty, isPrivateSet, "public", property_of, MODIFIER_PRIVATE_SET);
FLAG_METHOD(ReflectionProperty, isProtectedSet, "public", property_of, MODIFIER_PROTECTED_SET);
FLAG_METHOD(ReflectionProperty, isStatic, TENTATIVE, property_of, MODIFIER_STATIC);
FLAG_METHOD(ReflectionProperty, isReadOnly, "public", property_of, MODIFIER_READONLY);
FLAG_METHOD(ReflectionProperty, isAbstract, "public", property_of, MODIFIER_ABSTRACT);
FLAG_METHOD(ReflectionProperty, isFinal, "public", property_of, MODIFIER_FINAL);
FLAG_METHOD(ReflectionProperty, isVirtual, "public", property_of, MEMBER_VIRTUAL);
FLAG_METHOD(ReflectionProperty, isPromoted, "public", property_of, MEMBER_PROMOTED);

METHOD(ReflectionProperty, isDefault, TENTATIVE, ": bool")
{
    const Property *property = property_of(vm, self);
    return property && give(result, value_bool(property != &dynamic_property));
}

METHOD(ReflectionProperty, isDynamic, "public", ": bool")
{
    const Property *property = property_of(vm, self);
    return property && give(result, value_bool(property == &dynamic_property));
}

uint32_t property_shown_modifiers(const Property *property)
{
    return (property->flags & (METHOD_MODIFIERS | MODIFIER_READONLY | MODIFIER_SET_VISIBILITY)) |
           (property->flags & MEMBER_VIRTUAL ? SHOWN_AS_VIRTUAL : 0);
}

METHOD(ReflectionProperty, getModifiers, TENTATIVE, ": int")
{
    const Property *property = property_of(vm, self);
    return property && give(result, value_int(property_shown_modifiers(property)));
}

METHOD(ReflectionProperty, getDeclaringClass, TENTATIVE, ": ReflectionClass")
{
    ReflectedProperty reflected;
    return reflected_property(vm, self, &reflected) && give(result, reflect_class(vm, declaring_class(&reflected)));
}

METHOD(ReflectionProperty, getDocComment, TENTATIVE, ": string|false")
{
    const Property *property = property_of(vm, self);
    return property && give(result, string_or_false(property->doc_comment));
}

METHOD(ReflectionProperty, setAccessible,
       "#[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]" TENTATIVE, "bool $accessible: void")
{
    return true;
}

METHOD(ReflectionProperty, getType, TENTATIVE, ": ?ReflectionType")
{
    const Property *property = property_of(vm, self);
    return property && give(result, reflect_type(vm, &property->type));
}

METHOD(ReflectionProperty, getSettableType, "public", ": ?ReflectionType")
{
    static const Type never = {.mask = MAY_BE_NEVER | TYPE_IS_DECLARED};
    const Property *property = property_of(vm, self);

    return property &&
           give(result, reflect_type(vm, property->set_hook ? &property->set_hook->code->parameters[0].type
                                         : property->flags & MEMBER_VIRTUAL && property->get_hook ? &never
                                                                                                  : &property->type));
}

METHOD(ReflectionProperty, hasType, TENTATIVE, ": bool")
{
    const Property *property = property_of(vm, self);
    return property && give(result, value_bool(type_is_declared(&property->type)));
}

bool property_has_default(const Property *property)
{
    return property->owner && !(property->flags & MEMBER_VIRTUAL) &&
           (initializer_exists(&property->initial) || !type_is_declared(&property->type));
}

METHOD(ReflectionProperty, hasDefaultValue, "public", ": bool")
{
    const Property *property = property_of(vm, self);
    return property && give(result, value_bool(property_has_default(property)));
}

METHOD(ReflectionProperty, getDefaultValue, TENTATIVE, ": mixed")
{
    const Property *property = property_of(vm, self);
    Value value;

    if (!property)
        return false;
    if (!property_has_default(property))
        return raise_deprecation(vm, "ReflectionProperty::getDefaultValue() for a property without a default value is "
                                     "deprecated, use ReflectionProperty::hasDefaultValue() to check if the default "
                                     "value exists");
    return property_default(vm, property, &value) && give(result, value);
}

METHOD(ReflectionProperty, getAttributes, "public", ATTRIBUTE_FILTER)
{
    const Property *property = property_of(vm, self);

    return property && give_attributes(vm, args, result,
                                       (AttributeSite){&property->attributes, TARGET_PROPERTY, property->owner,
                                                       property->owner ? property->owner->unit : NULL});
}

/* Hooks */

METHOD(ReflectionProperty, hasHooks, "public", ": bool")
{
    const Property *property = property_of(vm, self);
    return property && give(result, value_bool(property_has_hooks(property)));
}

METHOD(ReflectionProperty, getHooks, "public", ": array")
{
    const Property *property = property_of(vm, self);

    if (!property)
        return false;

    Array *hooks = array_new_hash(vm, 2);
    if (property->get_hook)
        array_set_text(vm, &hooks, "get", reflect_any_function(vm, property->get_hook));
    if (property->set_hook)
        array_set_text(vm, &hooks, "set", reflect_any_function(vm, property->set_hook));
    return give(result, value_array(hooks));
}

static const Function *hook_of_type(const Property *property, const Object *type)
{
    return string_is(type->slots[ENUM_SLOT_VALUE].string, "get") ? property->get_hook : property->set_hook;
}

METHOD(ReflectionProperty, hasHook, "public", "PropertyHookType $type: bool")
{
    const Property *property = property_of(vm, self);
    return property && give(result, value_bool(hook_of_type(property, args[0].object)));
}

METHOD(ReflectionProperty, getHook, "public", "PropertyHookType $type: ?ReflectionMethod")
{
    const Property *property = property_of(vm, self);
    const Function *hook = property ? hook_of_type(property, args[0].object) : NULL;

    return property && (!hook || give(result, reflect_any_function(vm, hook)));
}
