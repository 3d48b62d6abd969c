/* types.c: ReflectionType and its three kinds. */
#include "lib/reflection/reflector.h"
#include "value/type_groups.h"

REFLECTOR_CLASS(ReflectionType, "abstract class ReflectionType implements Stringable {}", 0);
METHOD_ALIAS(ReflectionType, __clone, reflector_refuse, "private", ": void");

static uint32_t keywords_of(const Type *type)
{
    return type->mask & ~(uint32_t)(TYPE_IS_DECLARED | TYPE_SAYS_ITERABLE);
}

static const Class *kind_of(const Type *type)
{
    uint32_t keywords = keywords_of(type), besides_null = keywords & ~(uint32_t)MAY_BE_NULL;

    if (type->class_count > 1)
        return !keywords && type_group_size(type->classes, type->class_count, 0) == type->class_count
                   ? CLASS(ReflectionIntersectionType)
                   : CLASS(ReflectionUnionType);

    bool is_single = type->class_count ? !besides_null || (type->mask & TYPE_SAYS_ITERABLE)
                                       : keywords == MAY_BE_ANY || besides_null == MAY_BE_BOOL ||
                                             !(besides_null & (besides_null - 1));
    return is_single ? CLASS(ReflectionNamedType) : CLASS(ReflectionUnionType);
}

Value reflect_type(Vm *vm, const Type *type)
{
    if (!type_is_declared(type))
        return value_null();

    Object *object = reflector_new(vm, kind_of(type));
    Reflector *reflector = reflector_of(object);
    reflector->type = *type;
    reflector->subject = &reflector->type;
    return value_object(object);
}

static const Type *type_of(Vm *vm, Object *self)
{
    return reflector_subject(vm, self);
}

static Value text_of(Vm *vm, const Type *type)
{
    Buffer text = buffer_new(vm);

    if (type->mask & TYPE_SAYS_ITERABLE)
        buffer_append_text(&text, type->mask & MAY_BE_NULL ? "?iterable" : "iterable");
    else
        type_append(&text, type, NULL);
    return value_string(buffer_finish(&text));
}

METHOD(ReflectionType, allowsNull, TENTATIVE, ": bool")
{
    const Type *type = type_of(vm, self);
    return type && give(result, value_bool(type->mask & MAY_BE_NULL));
}

METHOD(ReflectionType, __toString, "public", ": string")
{
    const Type *type = type_of(vm, self);
    return type && give(result, text_of(vm, type));
}

BUILTIN_CLASS(ReflectionNamedType, "class ReflectionNamedType extends ReflectionType {}");

METHOD(ReflectionNamedType, getName, TENTATIVE, ": string")
{
    const Type *type = type_of(vm, self);

    if (!type)
        return false;

    Type named = *type;
    if (type->class_count || (keywords_of(type) != MAY_BE_ANY && keywords_of(type) != MAY_BE_NULL))
        named.mask &= ~(uint32_t)MAY_BE_NULL;
    return give(result, text_of(vm, &named));
}

METHOD(ReflectionNamedType, isBuiltin, TENTATIVE, ": bool")
{
    const Type *type = type_of(vm, self);
    return type && give(result, value_bool((type->mask & TYPE_SAYS_ITERABLE) ||
                                           (!type->class_count && !(type->mask & MAY_BE_STATIC))));
}

BUILTIN_CLASS(ReflectionUnionType, "class ReflectionUnionType extends ReflectionType {}");

METHOD(ReflectionUnionType, getTypes, "public", ": array")
{
    static const uint32_t keywords[] = {MAY_BE_STATIC, MAY_BE_CALLABLE, MAY_BE_OBJECT, MAY_BE_ARRAY, MAY_BE_STRING,
                                        MAY_BE_INT,    MAY_BE_FLOAT,    MAY_BE_BOOL,   MAY_BE_NULL};
    const Type *type = type_of(vm, self);

    if (!type)
        return false;

    Array *members = array_new(vm, 0);
    for (uint32_t at = 0, size; at < type->class_count; at += size) {
        size = type_group_size(type->classes, type->class_count, at);
        array_push(vm, members, reflect_type(vm, &(Type){TYPE_IS_DECLARED, size, &type->classes[at]}));
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (type->mask & keywords[i])
            array_push(vm, members, reflect_type(vm, &(Type){.mask = TYPE_IS_DECLARED | (type->mask & keywords[i])}));
    return give(result, value_array(members));
}

BUILTIN_CLASS(ReflectionIntersectionType, "class ReflectionIntersectionType extends ReflectionType {}");

METHOD(ReflectionIntersectionType, getTypes, "public", ": array")
{
    const Type *type = type_of(vm, self);

    if (!type)
        return false;

    Array *members = array_new(vm, type->class_count);
    for (uint32_t i = 0; i < type->class_count; i++)
        array_push(vm, members, reflect_type(vm, &(Type){TYPE_IS_DECLARED, 1, &type->classes[i]}));
    return give(result, value_array(members));
}
