/* classes.c: ReflectionClass and ReflectionObject: what a class is, where it comes from, and making its objects. */
#include "compile/compiler.h"
#include "lib/reflection/description.h"
#include "lib/reflection/reflector.h"

REFLECTOR_CLASS(
    ReflectionClass,
    "class ReflectionClass implements Reflector {"
    "    const int IS_IMPLICIT_ABSTRACT = 16, IS_EXPLICIT_ABSTRACT = 64, IS_FINAL = 32, IS_READONLY = 65536,"
    "        SKIP_INITIALIZATION_ON_SERIALIZE = 8, SKIP_DESTRUCTOR = 16;"
    "    public string $name;"
    "}",
    0);
METHOD_ALIAS(ReflectionClass, __clone, reflector_refuse, "private", ": void");

const Class *reflected_class(Vm *vm, Object *reflection)
{
    return reflector_subject(vm, reflection);
}

Value reflect_class(Vm *vm, const Class *class)
{
    Object *object = reflector_new(vm, class->flags & CLASS_ENUM ? CLASS(ReflectionEnum) : CLASS(ReflectionClass));

    reflector_bind(vm, object, class, value_undefined(), class->name.text, NULL);
    return value_object(object);
}

METHOD(ReflectionClass, __construct, "public", "object|string $objectOrClass")
{
    const Class *class = reflection_require_class(vm, &args[0], -1);

    if (class)
        reflector_bind(vm, self, class, value_undefined(), class->name.text, NULL);
    return class;
}

METHOD(ReflectionClass, __toString, "public", ": string")
{
    const Class *class = reflected_class(vm, self);
    const Value *held = &reflector_of(self)->held;
    Description description = description_new(vm);

    if (!class)
        return false;
    describe_class(&description, class, value_is_object(held) ? held->object : NULL);
    return give_description(&description, result);
}

METHOD(ReflectionClass, getName, TENTATIVE, ": string")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, value_string(class->name.text));
}

METHOD(ReflectionClass, inNamespace, TENTATIVE, ": bool")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, value_bool(reflection_is_in_namespace(class->name.text)));
}

METHOD(ReflectionClass, getNamespaceName, TENTATIVE, ": string")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, reflection_namespace_name(vm, class->name.text));
}

METHOD(ReflectionClass, getShortName, TENTATIVE, ": string")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, reflection_short_name(vm, class->name.text));
}

FLAG_METHOD(ReflectionClass, isInternal, TENTATIVE, reflected_class, CLASS_BUILTIN);
FLAG_METHOD(ReflectionClass, isAnonymous, TENTATIVE, reflected_class, CLASS_ANONYMOUS);
FLAG_METHOD(ReflectionClass, isInterface, TENTATIVE, reflected_class, CLASS_INTERFACE);
FLAG_METHOD(ReflectionClass, isTrait, TENTATIVE, reflected_class, CLASS_TRAIT);
FLAG_METHOD(ReflectionClass, isEnum, "public", reflected_class, CLASS_ENUM);
FLAG_METHOD(ReflectionClass, isAbstract, TENTATIVE, reflected_class, MODIFIER_ABSTRACT | CLASS_HAS_ABSTRACT_MEMBERS);
FLAG_METHOD(ReflectionClass, isFinal, TENTATIVE, reflected_class, MODIFIER_FINAL);
FLAG_METHOD(ReflectionClass, isReadOnly, "public", reflected_class, MODIFIER_READONLY);

METHOD(ReflectionClass, isUserDefined, TENTATIVE, ": bool")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, value_bool(!(class->flags & CLASS_BUILTIN)));
}

METHOD(ReflectionClass, getModifiers, TENTATIVE, ": int")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, value_int((class->flags & (MODIFIER_FINAL | MODIFIER_ABSTRACT)) |
                                           (class->flags & MODIFIER_READONLY ? SHOWN_AS_READONLY_CLASS : 0)));
}

static bool is_absent_or_public(const Function *method)
{
    return !method || (method->flags & MODIFIER_PUBLIC);
}

METHOD(ReflectionClass, isInstantiable, TENTATIVE, ": bool")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, value_bool(!(class->flags & CLASS_NOT_INSTANTIABLE) &&
                                            is_absent_or_public(class->special[SPECIAL_CONSTRUCT])));
}

METHOD(ReflectionClass, isCloneable, TENTATIVE, ": bool")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, value_bool(!(class->flags & (CLASS_NOT_INSTANTIABLE | CLASS_NOT_CLONEABLE)) &&
                                            (!class->native_size || class->handlers->clone) &&
                                            is_absent_or_public(class->special[SPECIAL_CLONE])));
}

METHOD(ReflectionClass, isIterable, TENTATIVE, ": bool")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, value_bool((class->flags & CLASS_TRAVERSABLE) &&
                                            !(class->flags & CLASS_NOT_INSTANTIABLE & ~(uint32_t)CLASS_ENUM)));
}
METHOD_ALIAS(ReflectionClass, isIterateable, method_ReflectionClass_isIterable, TENTATIVE, ": bool");

/* Returns NULL on failure, and for a built-in, whose answer is false. */
static const Class *script_class_of(Vm *vm, Object *self, Value *result)
{
    const Class *class = reflected_class(vm, self);

    give(result, value_bool(false));
    return class && !(class->flags & CLASS_BUILTIN) ? class : NULL;
}

METHOD(ReflectionClass, getFileName, TENTATIVE, ": string|false")
{
    const Class *class = script_class_of(vm, self, result);
    return class ? give(result, string_or_false(unit_path(vm, class->unit))) : !vm->exception;
}

METHOD(ReflectionClass, getStartLine, TENTATIVE, ": int|false")
{
    const Class *class = script_class_of(vm, self, result);
    return class ? give(result, value_int(class->start_line)) : !vm->exception;
}

METHOD(ReflectionClass, getEndLine, TENTATIVE, ": int|false")
{
    const Class *class = script_class_of(vm, self, result);
    return class ? give(result, value_int(class->end_line)) : !vm->exception;
}

METHOD(ReflectionClass, getDocComment, TENTATIVE, ": string|false")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, string_or_false(class->doc_comment));
}

METHOD(ReflectionClass, getExtension, TENTATIVE, ": ?ReflectionExtension")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, reflect_extension(vm, class->extension));
}

METHOD(ReflectionClass, getExtensionName, TENTATIVE, ": string|false")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, text_or_false(vm, class->extension));
}

METHOD(ReflectionClass, getAttributes, "public", ATTRIBUTE_FILTER)
{
    const Class *class = reflected_class(vm, self);
    return class &&
           give_attributes(vm, args, result, (AttributeSite){&class->attributes, TARGET_CLASS, class, class->unit});
}

METHOD(ReflectionClass, isInstance, TENTATIVE, "object $object: bool")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, value_bool(value_is_a(&args[0], class)));
}

static bool instantiate(Vm *vm, Object *self, uint32_t count, const Value *arguments, const Array *more, Value *result)
{
    const Class *class = reflected_class(vm, self);
    Object *object = class ? object_new(vm, class) : NULL;
    Callable constructor = {.this = object, .called_class = class};

    if (!object)
        return false;
    give(result, value_object(object));

    bool is_constructed = constructor_resolve(vm, class, class, &constructor.function);
    if (is_constructed && !is_absent_or_public(constructor.function))
        is_constructed = throw_reflection(vm, "Access to non-public constructor of class %s", class_name(class));
    else if (is_constructed && constructor.function)
        is_constructed = call_function_with(vm, &constructor, count, arguments, more, false, NULL);
    else if (is_constructed && (count || (more && more->count)))
        return throw_reflection(vm,
                                "Class %s does not have a constructor, so you cannot pass any constructor arguments",
                                class_name(class));
    if (!is_constructed)
        object->flags |= OBJECT_DESTRUCTED;
    return is_constructed;
}

METHOD(ReflectionClass, newInstance, "#[AcceptsNamed]" TENTATIVE, "mixed ...$args: object")
{
    return instantiate(vm, self, argument_count(vm), args, named_arguments(vm), result);
}

METHOD(ReflectionClass, newInstanceArgs, TENTATIVE, "array $args = []: ?object")
{
    return instantiate(vm, self, 0, NULL, args[0].array, result);
}

/* Whether an object is more than its properties: it has a native part, or is a mere handle. */
static bool has_hidden_state(const Class *class)
{
    return class->native_size || (!class->slot_count && (class->flags & CLASS_NOT_CLONEABLE));
}

METHOD(ReflectionClass, newInstanceWithoutConstructor, TENTATIVE, ": object")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;
    if ((class->flags & CLASS_BUILTIN) && (class->flags & MODIFIER_FINAL) && has_hidden_state(class))
        return throw_reflection(vm,
                                "Class %s is an internal class marked as final that cannot be instantiated without "
                                "invoking its constructor",
                                class_name(class));

    Object *object = object_new(vm, class);
    return object && give(result, value_object(object));
}

BUILTIN_CLASS(ReflectionObject, "class ReflectionObject extends ReflectionClass {}");

METHOD(ReflectionObject, __construct, "public", "object $object")
{
    const Class *class = args[0].object->class;

    reflector_bind(vm, self, class, value_retain(&args[0]), class->name.text, NULL);
    return true;
}
