/* attributes.c: the classes of PHP's own attributes. The compiler and the linker give them their effects. */
#include "lib/builtin.h"

BUILTIN_CLASS(Attribute,
              "#[Attribute(Attribute::TARGET_CLASS)] final class Attribute {"
              "    const int TARGET_CLASS = 1, TARGET_FUNCTION = 2, TARGET_METHOD = 4, TARGET_PROPERTY = 8,"
              "        TARGET_CLASS_CONSTANT = 16, TARGET_PARAMETER = 32, TARGET_CONSTANT = 64, TARGET_ALL = 127,"
              "        IS_REPEATABLE = 128;"
              "    public int $flags;"
              "}");

METHOD(Attribute, __construct, "public", "int $flags = Attribute::TARGET_ALL")
{
    return property_write(vm, self, LITERAL("flags"), self->class, &args[0]);
}

BUILTIN_CLASS(Deprecated,
              "#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_FUNCTION | Attribute::TARGET_METHOD |"
              "    Attribute::TARGET_CLASS_CONSTANT | Attribute::TARGET_CONSTANT)]"
              "final class Deprecated { public readonly ?string $message, $since; }",
              .flags = CLASS_FORBIDS_DYNAMIC);

METHOD(Deprecated, __construct, "public", "?string $message = null, ?string $since = null")
{
    return property_write(vm, self, LITERAL("message"), self->class, &args[0]) &&
           property_write(vm, self, LITERAL("since"), self->class, &args[1]);
}

BUILTIN_CLASS(NoDiscard,
              "#[Attribute(Attribute::TARGET_FUNCTION | Attribute::TARGET_METHOD)]"
              "final class NoDiscard { public readonly ?string $message; }",
              .flags = CLASS_FORBIDS_DYNAMIC);

METHOD(NoDiscard, __construct, "public", "?string $message = null")
{
    return property_write(vm, self, LITERAL("message"), self->class, &args[0]);
}

/* These say all by their presence, and their constructors only refuse arguments. */
static NATIVE_BODY(construct_marker)
{
    return true;
}

BUILTIN_CLASS(Override, "#[Attribute(Attribute::TARGET_METHOD | Attribute::TARGET_PROPERTY)] final class Override {}",
              .flags = CLASS_FORBIDS_DYNAMIC);
METHOD_ALIAS(Override, __construct, construct_marker, "public", "");

BUILTIN_CLASS(AllowDynamicProperties, "#[Attribute(Attribute::TARGET_CLASS)] final class AllowDynamicProperties {}");
METHOD_ALIAS(AllowDynamicProperties, __construct, construct_marker, "public", "");

BUILTIN_CLASS(ReturnTypeWillChange, "#[Attribute(Attribute::TARGET_METHOD)] final class ReturnTypeWillChange {}");
METHOD_ALIAS(ReturnTypeWillChange, __construct, construct_marker, "public", "");

BUILTIN_CLASS(SensitiveParameter, "#[Attribute(Attribute::TARGET_PARAMETER)] final class SensitiveParameter {}",
              .flags = CLASS_FORBIDS_DYNAMIC);
METHOD_ALIAS(SensitiveParameter, __construct, construct_marker, "public", "");

BUILTIN_CLASS(DelayedTargetValidation, "#[Attribute(Attribute::TARGET_ALL)] final class DelayedTargetValidation {}",
              .flags = CLASS_FORBIDS_DYNAMIC);
