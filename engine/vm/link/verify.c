/* verify.c: the checks that need the whole class: abstract members, hooks and #[Override]. */
#include "compile/member_rules.h"
#include "vm/link/linker.h"

#define MOST_LISTED_METHODS 3

typedef struct AbstractMethods {
    Buffer names;
    uint32_t count;
    uint32_t required_flags; /* an abstract class must implement only the private methods that its traits demand */
} AbstractMethods;

static void note_if_abstract(AbstractMethods *found, const Function *method)
{
    if (!method || (method->flags & found->required_flags) != found->required_flags)
        return;
    if (found->count < MOST_LISTED_METHODS)
        buffer_append_format(&found->names, "%s%s::%s", found->count ? ", " : "", class_name(method->scope),
                             method->name->bytes);
    else if (found->count == MOST_LISTED_METHODS)
        buffer_append_text(&found->names, ", ...");
    found->count++;
}

static void verify_abstract_members(Linker *linker)
{
    const Class *class = linker->class;
    AbstractMethods found = {
        .names = buffer_new(linker->vm),
        .required_flags = MODIFIER_ABSTRACT | (class->flags & MODIFIER_ABSTRACT ? MODIFIER_PRIVATE : 0),
    };

    ARRAY_FOREACH (class->methods, entry)
        note_if_abstract(&found, entry.value->pointer);
    ARRAY_FOREACH (class->properties, entry) {
        const Property *property = entry.value->pointer;
        note_if_abstract(&found, property->get_hook);
        note_if_abstract(&found, property->set_hook);
    }
    if (!found.count)
        return;

    const char *plural = found.count == 1 ? "" : "s";
    if (class->flags & (MODIFIER_ABSTRACT | CLASS_ENUM | CLASS_ANONYMOUS))
        link_fail(linker, NULL, "%s %s must implement %u abstract method%s (%s)", class_kind_title(class),
                  class_name(class), found.count, plural, buffer_text(&found.names));
    link_fail(linker, NULL,
              "Class %s contains %u abstract method%s and must therefore be declared abstract or implement the "
              "remaining method%s (%s)",
              class_name(class), found.count, plural, plural, buffer_text(&found.names));
}

static void verify_hooks(Linker *linker)
{
    const Class *class = linker->class;

    ARRAY_FOREACH (class->properties, entry) {
        const Property *property = entry.value->pointer;
        if (property->owner != class || !property_has_hooks(property))
            continue;

        const char *fault = class->parent ? hooked_property_fault(linker->vm, class, property) : NULL;
        if (fault)
            link_fail(linker, NULL, "%s", fault);
        if (property->set_hook && property->set_hook->scope == class)
            link_require(linker, OBLIGATION_SET_HOOK, property, NULL);
    }
}

void verify_class(Linker *linker)
{
    uint32_t flags = linker->class->flags;

    if (flags & CLASS_HAS_HOOKS)
        verify_hooks(linker);
    if ((flags & CLASS_HAS_ABSTRACT_MEMBERS) && !(flags & (CLASS_INTERFACE | CLASS_TRAIT)))
        verify_abstract_members(linker);
    if (flags & CLASS_ENUM)
        enum_check(linker);
}

static bool claims_to_override(const Attributes *attributes)
{
    const Attribute *attribute = attributes_find(attributes, "Override");
    return attribute && !attribute->delayed_error;
}

static bool implements_trait_method(const Linker *linker, const Function *method)
{
    for (uint32_t i = 0; i < linker->trait_implementation_count; i++)
        if (linker->trait_implementations[i] == method)
            return true;
    return false;
}

static void verify_method(Linker *linker, const Function *method)
{
    if (method && method->scope == linker->class && !method->prototype &&
        claims_to_override(&method->code->attributes) && !implements_trait_method(linker, method))
        link_fail(linker, method, "%s::%s() has #[\\Override] attribute, but no matching parent method exists",
                  class_name(linker->class), method->name->bytes);
}

static void verify_property(Linker *linker, const Property *property)
{
    const Class *class = linker->class;
    const Property *parent =
        property->prototype && class->parent ? table_find(class->parent->properties, property->name) : NULL;

    if (!property->prototype && claims_to_override(&property->attributes))
        link_fail(linker, NULL, "%s::$%s has #[\\Override] attribute, but no matching parent property exists",
                  class_name(class), property->name->bytes);

    /* A hook may also override the plain access to a parent's slot. */
    if (!parent || (parent->flags & MEMBER_VIRTUAL)) {
        verify_method(linker, property->get_hook);
        verify_method(linker, property->set_hook);
    }
}

void verify_override_attributes(Linker *linker)
{
    const Class *class = linker->class;

    if (class->flags & CLASS_TRAIT)
        return;
    ARRAY_FOREACH (class->methods, entry)
        verify_method(linker, entry.value->pointer);
    ARRAY_FOREACH (class->properties, entry)
        if (((const Property *)entry.value->pointer)->owner == class)
            verify_property(linker, entry.value->pointer);
}
