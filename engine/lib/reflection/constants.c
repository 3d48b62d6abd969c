/* constants.c: ReflectionConstant, for global constants. */
#include "compile/compiler.h"
#include "lib/reflection/description.h"
#include "lib/reflection/reflector.h"

REFLECTOR_CLASS(ReflectionConstant, "class ReflectionConstant implements Reflector { public string $name; }",
                CLASS_FORBIDS_DYNAMIC);

static const Constant *constant_of(Vm *vm, Object *self)
{
    return reflector_subject(vm, self);
}

METHOD(ReflectionConstant, __construct, "public", "string $name")
{
    const String *name = args[0].string;
    size_t skipped = name->bytes[0] == '\\';
    const Constant *constant = symbol_find(vm, SYMBOL_CONSTANT, name->bytes + skipped, name->length - skipped);

    if (!constant)
        return throw_reflection(vm, "Constant \"%s\" does not exist", name->bytes);
    reflector_bind(vm, self, constant, value_undefined(), name, NULL);
    return true;
}

METHOD(ReflectionConstant, getName, "public", ": string")
{
    const Constant *constant = constant_of(vm, self);
    return constant && give(result, value_string(string_retain(constant->name)));
}

METHOD(ReflectionConstant, getNamespaceName, "public", ": string")
{
    const Constant *constant = constant_of(vm, self);
    return constant && give(result, reflection_namespace_name(vm, constant->name));
}

METHOD(ReflectionConstant, getShortName, "public", ": string")
{
    const Constant *constant = constant_of(vm, self);
    return constant && give(result, reflection_short_name(vm, constant->name));
}

METHOD(ReflectionConstant, getValue, "public", ": mixed")
{
    const Constant *constant = constant_of(vm, self);
    return constant && give(result, value_retain(&constant->value));
}

METHOD(ReflectionConstant, isDeprecated, "public", ": bool")
{
    const Constant *constant = constant_of(vm, self);
    return constant && give(result, value_bool(constant->is_deprecated));
}

METHOD(ReflectionConstant, getFileName, "public", ": string|false")
{
    const Constant *constant = constant_of(vm, self);
    return constant && give(result, string_or_false(constant->unit ? unit_path(vm, constant->unit) : NULL));
}

METHOD(ReflectionConstant, getExtension, "public", ": ?ReflectionExtension")
{
    const Constant *constant = constant_of(vm, self);
    return constant && give(result, reflect_extension(vm, constant->extension));
}

METHOD(ReflectionConstant, getExtensionName, "public", ": string|false")
{
    const Constant *constant = constant_of(vm, self);
    return constant && give(result, text_or_false(vm, constant->extension));
}

METHOD(ReflectionConstant, __toString, "public", ": string")
{
    const Constant *constant = constant_of(vm, self);
    Description description = description_new(vm);

    if (!constant)
        return false;
    describe_constant(&description, constant);
    return give_description(&description, result);
}

METHOD(ReflectionConstant, getAttributes, "public", ATTRIBUTE_FILTER)
{
    const Constant *constant = constant_of(vm, self);
    return constant && give_attributes(vm, args, result,
                                       (AttributeSite){&constant->attributes, TARGET_CONSTANT, NULL, constant->unit});
}
