/* class_constants.c: ReflectionClassConstant, and the reflection of enums, whose cases are such constants. */
#include "compile/compiler.h"
#include "lib/reflection/description.h"
#include "lib/reflection/reflector.h"
#include "vm/class_state.h"

Native method_ReflectionClass___construct;

REFLECTOR_CLASS(ReflectionClassConstant,
                "class ReflectionClassConstant implements Reflector {"
                "    const int IS_PUBLIC = 1, IS_PROTECTED = 2, IS_PRIVATE = 4, IS_FINAL = 32;"
                "    public string $name, $class;"
                "}",
                0);
METHOD_ALIAS(ReflectionClassConstant, __clone, reflector_refuse, "private", ": void");

static Value bind_constant(Vm *vm, Object *object, const ClassConstant *constant)
{
    reflector_bind(vm, object, constant, value_undefined(), constant->name, constant->owner->name.text);
    return value_object(object);
}

Value reflect_constant(Vm *vm, const Class *reflection_class, const ClassConstant *constant)
{
    return bind_constant(vm, reflector_new(vm, reflection_class), constant);
}

static const ClassConstant *constant_of(Vm *vm, Object *self)
{
    return reflector_subject(vm, self);
}

static const ClassConstant *require_constant(Vm *vm, const Value *args)
{
    const Class *class = reflection_require_class(vm, &args[0], 0);
    const ClassConstant *constant = class ? table_find(class->constants, args[1].string) : NULL;

    if (class && !constant)
        throw_reflection(vm, "Constant %s::%s does not exist", class_name(class), args[1].string->bytes);
    return constant;
}

METHOD(ReflectionClassConstant, __construct, "public", "object|string $class, string $constant")
{
    const ClassConstant *constant = require_constant(vm, args);

    if (constant)
        bind_constant(vm, self, constant);
    return constant;
}

METHOD(ReflectionClassConstant, __toString, "public", ": string")
{
    const ClassConstant *constant = constant_of(vm, self);
    Description description = description_new(vm);

    if (!constant)
        return false;
    describe_class_constant(&description, constant);
    return give_description(&description, result);
}

METHOD(ReflectionClassConstant, getName, TENTATIVE, ": string")
{
    const ClassConstant *constant = constant_of(vm, self);
    return constant && give(result, value_string(constant->name));
}

static const Value *value_of(Vm *vm, Object *self)
{
    const ClassConstant *constant = constant_of(vm, self);
    return constant ? class_constant_value(vm, constant) : NULL;
}

METHOD(ReflectionClassConstant, getValue, TENTATIVE, ": mixed")
{
    const Value *value = value_of(vm, self);
    return value && give(result, value_retain(value));
}

FLAG_METHOD(ReflectionClassConstant, isPublic, TENTATIVE, constant_of, MODIFIER_PUBLIC);
FLAG_METHOD(ReflectionClassConstant, isPrivate, TENTATIVE, constant_of, MODIFIER_PRIVATE);
FLAG_METHOD(ReflectionClassConstant, isProtected, TENTATIVE, constant_of, MODIFIER_PROTECTED);
FLAG_METHOD(ReflectionClassConstant, isFinal, "public", constant_of, MODIFIER_FINAL);
FLAG_METHOD(ReflectionClassConstant, isEnumCase, "public", constant_of, MEMBER_ENUM_CASE);
FLAG_METHOD(ReflectionClassConstant, isDeprecated, "public", constant_of, MEMBER_DEPRECATED);

METHOD(ReflectionClassConstant, getModifiers, TENTATIVE, ": int")
{
    const ClassConstant *constant = constant_of(vm, self);
    return constant && give(result, value_int(constant->flags & CONSTANT_MODIFIERS));
}

METHOD(ReflectionClassConstant, getDeclaringClass, TENTATIVE, ": ReflectionClass")
{
    const ClassConstant *constant = constant_of(vm, self);
    return constant && give(result, reflect_class(vm, constant->owner));
}

METHOD(ReflectionClassConstant, getDocComment, TENTATIVE, ": string|false")
{
    const ClassConstant *constant = constant_of(vm, self);
    return constant && give(result, string_or_false(constant->doc_comment));
}

METHOD(ReflectionClassConstant, getAttributes, "public", ATTRIBUTE_FILTER)
{
    const ClassConstant *constant = constant_of(vm, self);

    return constant && give_attributes(vm, args, result,
                                       (AttributeSite){&constant->attributes, TARGET_CLASS_CONSTANT, constant->owner,
                                                       constant->owner->unit});
}

METHOD(ReflectionClassConstant, hasType, "public", ": bool")
{
    const ClassConstant *constant = constant_of(vm, self);
    return constant && give(result, value_bool(type_is_declared(&constant->type)));
}

METHOD(ReflectionClassConstant, getType, "public", ": ?ReflectionType")
{
    const ClassConstant *constant = constant_of(vm, self);
    return constant && give(result, reflect_type(vm, &constant->type));
}

/* Cases */

BUILTIN_CLASS(ReflectionEnumUnitCase, "class ReflectionEnumUnitCase extends ReflectionClassConstant {}");

static bool construct_case(Vm *vm, Object *self, const Value *args, bool must_be_backed)
{
    const ClassConstant *constant = require_constant(vm, args);

    if (!constant)
        return false;
    if (!(constant->flags & MEMBER_ENUM_CASE))
        return throw_reflection(vm, "Constant %s::%s is not a case", class_name(constant->owner),
                                constant->name->bytes);
    if (must_be_backed && !constant->owner->backing_type)
        return throw_reflection(vm, "Enum case %s::%s is not a backed case", class_name(constant->owner),
                                constant->name->bytes);
    bind_constant(vm, self, constant);
    return true;
}

METHOD(ReflectionEnumUnitCase, __construct, "public", "object|string $class, string $constant")
{
    return construct_case(vm, self, args, false);
}

METHOD_ALIAS(ReflectionEnumUnitCase, getEnum, method_ReflectionClassConstant_getDeclaringClass, "public",
             ": ReflectionEnum");
METHOD_ALIAS(ReflectionEnumUnitCase, getValue, method_ReflectionClassConstant_getValue, "public", ": UnitEnum");

BUILTIN_CLASS(ReflectionEnumBackedCase, "class ReflectionEnumBackedCase extends ReflectionEnumUnitCase {}");

METHOD(ReflectionEnumBackedCase, __construct, "public", "object|string $class, string $constant")
{
    return construct_case(vm, self, args, true);
}

/* A subclass can call an ancestor's constructor with any constant. */
METHOD(ReflectionEnumBackedCase, getBackingValue, "public", ": int|string")
{
    const Value *value = value_of(vm, self);

    if (value && (!value_is_object(value) || !value->object->class->backing_type))
        return throw_error(vm, "Internal error: Failed to retrieve the reflection object");
    return value && give(result, value_retain(&value->object->slots[ENUM_SLOT_VALUE]));
}

/* Enums */

BUILTIN_CLASS(ReflectionEnum, "class ReflectionEnum extends ReflectionClass {}");

METHOD(ReflectionEnum, __construct, "public", "object|string $objectOrClass")
{
    if (!method_ReflectionClass___construct(vm, self, args, result))
        return false;

    const Class *class = reflector_of(self)->subject;
    return (class->flags & CLASS_ENUM) ||
           throw_exception(vm, CLASS(ReflectionException), -1, "Class \"%s\" is not an enum", class_name(class));
}

static Value reflect_case(Vm *vm, const ClassConstant *constant)
{
    return reflect_constant(
        vm, constant->owner->backing_type ? CLASS(ReflectionEnumBackedCase) : CLASS(ReflectionEnumUnitCase), constant);
}

METHOD(ReflectionEnum, hasCase, "public", "string $name: bool")
{
    const Class *class = reflected_class(vm, self);
    const ClassConstant *constant = class ? table_find(class->constants, args[0].string) : NULL;

    return class && give(result, value_bool(constant && (constant->flags & MEMBER_ENUM_CASE)));
}

METHOD(ReflectionEnum, getCase, "public", "string $name: ReflectionEnumUnitCase")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;

    const ClassConstant *constant = table_find(class->constants, args[0].string);
    if (!constant)
        return throw_reflection(vm, "Case %s::%s does not exist", class_name(class), args[0].string->bytes);
    if (!(constant->flags & MEMBER_ENUM_CASE))
        return throw_reflection(vm, "%s::%s is not a case", class_name(class), args[0].string->bytes);
    return give(result, reflect_case(vm, constant));
}

METHOD(ReflectionEnum, getCases, "public", ": array")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;

    Array *cases = array_new(vm, class->constants->count);
    ARRAY_FOREACH (class->constants, entry) {
        const ClassConstant *constant = entry.value->pointer;
        if (constant->flags & MEMBER_ENUM_CASE)
            array_push(vm, cases, reflect_case(vm, constant));
    }
    return give(result, value_array(cases));
}

METHOD(ReflectionEnum, isBacked, "public", ": bool")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, value_bool(class->backing_type));
}

METHOD(ReflectionEnum, getBackingType, "public", ": ?ReflectionNamedType")
{
    const Class *class = reflected_class(vm, self);
    return class && (!class->backing_type ||
                     give(result, reflect_type(vm, &(Type){.mask = 1U << class->backing_type | TYPE_IS_DECLARED})));
}
