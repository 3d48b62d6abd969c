/* constants.c: inherits class constants, and checks those that override others. */
#include "value/php5.h"
#include "vm/link/linker.h"

static void check_constant(Linker *linker, const ClassConstant *child, const ClassConstant *parent)
{
    const Class *class = linker->class;
    const char *name = child->name->bytes, *parent_class = class_name(parent->owner);

    if (parent->flags & MODIFIER_FINAL)
        link_fail(linker, NULL, "%s::%s cannot override final constant %s::%s", class_name(child->owner), name,
                  parent_class, name);
    if (vm_is_php5(linker->vm) && parent->owner->flags & CLASS_INTERFACE &&
        !(linker->parent && class_is_a(linker->parent, parent->owner)))
        link_fail(linker, NULL, "Cannot inherit previously-inherited or override constant %s from interface %s", name,
                  parent_class);
    if (child->owner != class)
        link_fail(linker, NULL, "%s %s inherits both %s::%s and %s::%s, which is ambiguous", class_kind_title(class),
                  class_name(class), class_name(child->owner), name, parent_class, name);
    if ((child->flags & MODIFIER_VISIBILITY) > (parent->flags & MODIFIER_VISIBILITY))
        link_fail(linker, NULL, "Access level to %s::%s must be %s (as in %s %s)%s", class_name(class), name,
                  visibility_name(parent->flags), class_kind_name(parent->owner), parent_class,
                  parent->flags & MODIFIER_PUBLIC ? "" : " or weaker");
    if (type_is_declared(&parent->type))
        link_require(linker, OBLIGATION_CONSTANT, child, parent);
}

void inherit_constants(Linker *linker, const Class *ancestor)
{
    Class *class = linker->class;

    ARRAY_FOREACH (ancestor->constants, entry) {
        const ClassConstant *parent = entry.value->pointer, *child = table_find(class->constants, parent->name);

        if (parent->flags & MODIFIER_PRIVATE)
            continue;
        if (!child) {
            table_set(linker->vm, &class->constants, parent->name, parent);
            class->flags |= parent->initial.thunk ? CLASS_NEEDS_EVALUATION : 0;
        } else if (child->owner != parent->owner && linker_checks(linker)) {
            check_constant(linker, child, parent);
        }
    }
}
