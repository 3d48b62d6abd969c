/* methods.c: inherits methods, and checks those that override others. */
#include "value/php5.h"
#include "vm/link/linker.h"

static void check_modifiers(Linker *linker, const Function *child, const Function *parent)
{
    const char *parent_class = class_name(parent->scope), *child_class = class_name(child->scope);

    if (parent->flags & MODIFIER_FINAL)
        link_fail(linker, child, "Cannot override final method %s::%s()", parent_class, parent->name->bytes);
    if ((child->flags ^ parent->flags) & MODIFIER_STATIC)
        link_fail(linker, child,
                  child->flags & MODIFIER_STATIC ? "Cannot make non static method %s::%s() static in class %s"
                                                 : "Cannot make static method %s::%s() non static in class %s",
                  parent_class, child->name->bytes, child_class);
    if (child->flags & ~parent->flags & MODIFIER_ABSTRACT)
        link_fail(linker, child, "Cannot make non abstract method %s::%s() abstract in class %s", parent_class,
                  child->name->bytes, child_class);
}

static void check_visibility(Linker *linker, const Function *child, const Function *parent)
{
    if ((child->flags & MODIFIER_VISIBILITY) > (parent->flags & MODIFIER_VISIBILITY))
        link_fail(linker, child, "Access level to %s::%s() must be %s (as in class %s)%s", class_name(child->scope),
                  child->name->bytes, visibility_name(parent->flags), class_name(parent->scope),
                  parent->flags & MODIFIER_PUBLIC ? "" : " or weaker");
}

static Function *writable(Linker *linker, const Function *method)
{
    return method->scope == linker->class ? (Function *)method : LINKER_COPY(linker, method);
}

static const Function *with_prototype(Linker *linker, const Function *method, const Function *prototype)
{
    bool is_from_other_interface = method->scope != linker->class && (linker->class->flags & CLASS_INTERFACE);

    if (method->prototype == prototype || is_from_other_interface)
        return method;

    Function *changed = writable(linker, method);
    changed->prototype = prototype;
    return changed;
}

const Function *override_method(Linker *linker, const Function *child, const Function *parent)
{
    const Function *prototype = parent->prototype ? parent->prototype : parent;

    if (child->scope == linker->class && (parent->flags & (MODIFIER_PRIVATE | FUNCTION_SHADOWS_PRIVATE)))
        writable(linker, child)->flags |= FUNCTION_SHADOWS_PRIVATE;
    if ((parent->flags & MODIFIER_PRIVATE) && !(parent->flags & (MODIFIER_ABSTRACT | FUNCTION_CONSTRUCTOR)) &&
        !(parent->flags & MODIFIER_FINAL && vm_is_php5(linker->vm)))
        return child;
    if (linker_checks(linker))
        check_modifiers(linker, child, parent);

    /* A constructor is bound only by an abstract one, however far up that is. */
    if ((parent->flags & (FUNCTION_CONSTRUCTOR | MODIFIER_ABSTRACT)) == FUNCTION_CONSTRUCTOR) {
        if (!(prototype->flags & MODIFIER_ABSTRACT))
            return child;
        parent = prototype;
    }
    child = with_prototype(linker, child, prototype);
    if (linker_checks(linker)) {
        if (!child->hooked_property)
            check_visibility(linker, child, parent);
        link_require(linker, OBLIGATION_METHOD, child, parent);
    }
    return child;
}

void implement_trait_method(Linker *linker, const Function *child, const Function *required)
{
    check_modifiers(linker, child, required);
    link_require(linker, OBLIGATION_METHOD, child, required);
    *ARENA_PUSH(&linker->arena, linker->trait_implementations, linker->trait_implementation_count) = child;
}

/* In PHP 5 each class has its own static variables, even in a method that it inherits. */
static const Function *inherited(Linker *linker, const Function *method)
{
    if (!method->statics_symbol || !vm_is_php5(linker->vm))
        return method;
    Function *copy = LINKER_COPY(linker, method);
    copy->statics_symbol = symbol_new_anonymous(linker->vm);
    return copy;
}

void inherit_methods(Linker *linker, const Class *ancestor)
{
    Class *class = linker->class;

    ARRAY_FOREACH (ancestor->methods, entry) {
        const Function *parent = entry.value->pointer;
        Value *child = array_find(class->methods, entry.key);

        if (!child)
            array_add_new(linker->vm, &class->methods, entry.key, value_pointer(inherited(linker, parent)));
        else if (child->pointer != parent)
            child->pointer = (void *)override_method(linker, child->pointer, parent);
    }
}
