/* obligations.c: whether a member's types let it stand for the member that it overrides, and what to say if not. */
#include "value/php5.h"
#include "vm/link/linker.h"
#include "vm/signature_text.h"

/* A trait's abstract method speaks of the class that uses it. */
static const Class *scope_of(const Linker *linker, const Function *method)
{
    return method->scope->flags & CLASS_TRAIT ? linker->class : method->scope;
}

static bool has_compatible_shape(const Function *child, const Function *parent)
{
    return child->required_count <= parent->required_count &&
           !(parent->flags & ~child->flags & (FUNCTION_RETURNS_REFERENCE | FUNCTION_VARIADIC));
}

static Verdict check_parameters(Linker *linker, const Function *child, const Function *parent)
{
    const uint32_t passing = PARAMETER_BY_REFERENCE | PARAMETER_PREFERS_REFERENCE;
    Verdict verdict = VERDICT_COMPATIBLE;

    for (uint32_t i = 0; i < function_declared_count(child) || i < function_declared_count(parent); i++) {
        const Parameter *given = function_parameter(parent, i), *taken = function_parameter(child, i);

        if (!given)
            break;
        if (!taken || ((given->flags ^ taken->flags) & passing))
            return VERDICT_INCOMPATIBLE;

        Verdict own =
            type_is_subtype(linker, &given->type, scope_of(linker, parent), &taken->type, scope_of(linker, child));
        if (own == VERDICT_INCOMPATIBLE)
            return own;
        verdict = own > verdict ? own : verdict;
    }
    return verdict;
}

static Verdict check_method(Linker *linker, const Function *child, const Function *parent)
{
    const Type *child_type = &child->code->return_type, *parent_type = &parent->code->return_type;
    Verdict verdict =
        has_compatible_shape(child, parent) ? check_parameters(linker, child, parent) : VERDICT_INCOMPATIBLE;

    if (verdict == VERDICT_INCOMPATIBLE || !type_is_declared(parent_type))
        return verdict;

    Verdict result = type_is_declared(child_type) ? type_is_subtype(linker, child_type, scope_of(linker, child),
                                                                    parent_type, scope_of(linker, parent))
                                                  : VERDICT_INCOMPATIBLE;
    if (result == VERDICT_INCOMPATIBLE && (parent->flags & FUNCTION_TENTATIVE_RETURN))
        return verdict == VERDICT_COMPATIBLE ? VERDICT_TENTATIVE : verdict;
    return result == VERDICT_COMPATIBLE ? verdict : result;
}

/* A virtual property with one hook is only read, or only written, so its type may vary in one direction. */
static Verdict check_property(Linker *linker, const Property *child, const Property *parent)
{
    bool is_virtual = parent->flags & MEMBER_VIRTUAL;
    Verdict reading = VERDICT_COMPATIBLE, writing = VERDICT_COMPATIBLE;

    if (type_is_declared(&child->type) != type_is_declared(&parent->type))
        return VERDICT_INCOMPATIBLE;
    if (!is_virtual || parent->get_hook)
        reading = type_is_subtype(linker, &child->type, child->owner, &parent->type, parent->owner);
    if (!is_virtual || parent->set_hook)
        writing = type_is_subtype(linker, &parent->type, parent->owner, &child->type, child->owner);
    if (writing == VERDICT_COMPATIBLE && parent->set_hook && !child->set_hook)
        writing = type_is_subtype(linker, &parent->set_hook->code->parameters[0].type, parent->owner, &child->type,
                                  child->owner);
    return reading > writing ? reading : writing;
}

static Verdict check_constant(Linker *linker, const ClassConstant *child, const ClassConstant *parent)
{
    if (!type_is_declared(&child->type))
        return VERDICT_INCOMPATIBLE;
    return type_is_subtype(linker, &child->type, child->owner, &parent->type, parent->owner);
}

static Verdict check_set_hook(Linker *linker, const Property *property)
{
    return type_is_subtype(linker, &property->type, property->owner, &property->set_hook->code->parameters[0].type,
                           property->owner);
}

static Verdict check(Linker *linker, const Obligation *obligation)
{
    linker->missing_class = NULL;
    switch (obligation->kind) {
    case OBLIGATION_METHOD:
        return check_method(linker, obligation->child, obligation->parent);
    case OBLIGATION_PROPERTY:
        return check_property(linker, obligation->child, obligation->parent);
    case OBLIGATION_CONSTANT:
        return check_constant(linker, obligation->child, obligation->parent);
    case OBLIGATION_SET_HOOK:
        break;
    }
    return check_set_hook(linker, obligation->child);
}

static void report_method(Linker *linker, const Function *child, const Function *parent, Verdict verdict)
{
    if (verdict == VERDICT_TENTATIVE && attributes_find(&child->code->attributes, "ReturnTypeWillChange"))
        return;

    const char *child_text = link_method_text(linker, child), *parent_text = link_method_text(linker, parent);
    if (verdict == VERDICT_UNRESOLVED)
        link_fail(linker, child, "Could not check compatibility between %s and %s, because class %s is not available",
                  child_text, parent_text, linker->missing_class->bytes);
    if (verdict == VERDICT_INCOMPATIBLE)
        link_fail(linker, child, "Declaration of %s must be compatible with %s", child_text, parent_text);
    link_warn(linker, E_DEPRECATED, child,
              "Return type of %s should either be compatible with %s, or the #[\\ReturnTypeWillChange] attribute "
              "should be used to temporarily suppress the notice",
              child_text, parent_text);
}

static NORETURN void report_property(Linker *linker, const Property *child, const Property *parent)
{
    const char *class = class_name(child->owner), *name = child->name->bytes, *parent_class = class_name(parent->owner);
    bool is_virtual = parent->flags & MEMBER_VIRTUAL;
    const char *direction = !is_virtual || (parent->get_hook && parent->set_hook) ? ""
                            : parent->get_hook                                    ? "subtype of "
                                                                                  : "supertype of ";

    if (!type_is_declared(&parent->type))
        link_fail(linker, NULL, "Type of %s::$%s must be omitted to match the parent definition in class %s", class,
                  name, parent_class);

    Property without_hook = *child;
    without_hook.set_hook = parent->set_hook;
    if (parent->set_hook && check_property(linker, &without_hook, parent) == VERDICT_COMPATIBLE)
        link_fail(linker, NULL, "Set type of %s::$%s must be supertype of %s (as in %s %s)", class, name,
                  link_type_text(linker, &parent->set_hook->code->parameters[0].type, parent->owner),
                  class_kind_name(parent->owner), parent_class);
    link_fail(linker, NULL, "Type of %s::$%s must be %s%s (as in class %s)", class, name, direction,
              link_type_text(linker, &parent->type, parent->owner), parent_class);
}

static NORETURN void report_constant(Linker *linker, const ClassConstant *child, const ClassConstant *parent)
{
    link_fail(linker, NULL, "Type of %s::%s must be compatible with %s::%s of type %s", class_name(child->owner),
              child->name->bytes, class_name(parent->owner), parent->name->bytes,
              link_type_text(linker, &parent->type, parent->owner));
}

static NORETURN void report_set_hook(Linker *linker, const Property *property)
{
    link_fail(linker, NULL, "Type of parameter $%s of hook %s::$%s::set must be compatible with property type",
              property->set_hook->code->parameters[0].name->bytes, class_name(property->owner), property->name->bytes);
}

static void report(Linker *linker, const Obligation *obligation, Verdict verdict)
{
    if (verdict == VERDICT_COMPATIBLE)
        return;
    switch (obligation->kind) {
    case OBLIGATION_METHOD:
        report_method(linker, obligation->child, obligation->parent, verdict);
        break;
    case OBLIGATION_PROPERTY:
        report_property(linker, obligation->child, obligation->parent);
    case OBLIGATION_CONSTANT:
        report_constant(linker, obligation->child, obligation->parent);
    case OBLIGATION_SET_HOOK:
        report_set_hook(linker, obligation->child);
    }
}

/* Any two classes pass, since one name may turn out to be an alias of the other. */
static bool has_same_hint(const Type *child, const Type *parent)
{
    return child->class_count == parent->class_count && !((child->mask ^ parent->mask) & ~(uint32_t)MAY_BE_NULL);
}

/* PHP 5 insists only on what is abstract. A built-in's types are of a later PHP, and bind nobody. */
static void require_php5_method(Linker *linker, const Function *child, const Function *parent)
{
    bool fits = has_compatible_shape(child, parent);

    for (uint32_t i = 0; fits && i < parent->parameter_count; i++) {
        const Parameter *given = function_parameter(parent, i), *taken = function_parameter(child, i);
        fits = taken && !((given->flags ^ taken->flags) & PARAMETER_BY_REFERENCE) &&
               ((child->flags | parent->flags) & FUNCTION_BUILTIN || has_same_hint(&taken->type, &given->type));
    }
    if (fits)
        return;
    const char *class = class_name(child->scope), *name = child->name->bytes,
               *parent_text = link_method_text(linker, parent);
    if (parent->flags & MODIFIER_ABSTRACT)
        link_fail(linker, child, "Declaration of %s::%s() must be compatible with %s", class, name, parent_text);
    link_warn(linker, E_STRICT, child, "Declaration of %s::%s() should be compatible with %s", class, name,
              parent_text);
}

void link_require(Linker *linker, ObligationKind kind, const void *child, const void *parent)
{
    if (vm_is_php5(linker->vm) && kind == OBLIGATION_METHOD)
        return require_php5_method(linker, child, parent);
    /* An exception's `$file` and `$line` had no type, and the engine reads them whatever they hold. */
    if (vm_is_php5(linker->vm) && kind == OBLIGATION_PROPERTY &&
        ((const Property *)parent)->owner->flags & CLASS_THROWABLE)
        return;

    Obligation obligation = {kind, child, parent};
    Verdict verdict = check(linker, &obligation);

    if (verdict == VERDICT_UNRESOLVED)
        *ARENA_PUSH(&linker->arena, linker->obligations, linker->obligation_count) = obligation;
    else
        report(linker, &obligation, verdict);
}

void link_resolve_obligations(Linker *linker)
{
    for (uint32_t i = 0; i < linker->obligation_count; i++)
        report(linker, &linker->obligations[i], check(linker, &linker->obligations[i]));
    linker->obligation_count = 0;
}
