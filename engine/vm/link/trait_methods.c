/* trait_methods.c: copies the methods of traits into a class, under its `insteadof` and `as` rules. */
#include "compile/member_rules.h"
#include "vm/link/linker.h"

typedef struct Composition {
    Linker *linker;
    const TraitRule *rules;
    uint32_t rule_count;
    const Class **subjects; /* for each rule: the trait that it renames a method of, or excludes a method from */
    Array *origins;         /* a table of the traits' methods that were copied, by their lowercase names in the class */
} Composition;

static const Function *method_of(const Class *trait, const String *name)
{
    return class_find_method(trait, name->bytes, name->length);
}

static const Class *used_trait(Linker *linker, const Name *name)
{
    const Class *trait = name_find(linker->vm, name);

    if (!trait)
        link_fail(linker, NULL, "Could not find trait %s", name->text->bytes);
    if (!(trait->flags & CLASS_TRAIT))
        link_fail(linker, NULL, "Class %s is not a trait, Only traits may be used in 'as' and 'insteadof' statements",
                  class_name(trait));
    for (uint32_t i = 0; i < linker->declaration->trait_count; i++) {
        if (linker->traits[i] != trait)
            continue;
        *ARENA_PUSH(&linker->arena, linker->consulted, linker->consulted_count) = (ConsultedClass){name->text, trait};
        return trait;
    }
    link_fail(linker, NULL, "Required Trait %s wasn't added to %s", class_name(trait), class_name(linker->class));
}

static const Class *resolve_precedence(const Composition *composition, uint32_t index)
{
    Linker *linker = composition->linker;
    const TraitRule *rule = &composition->rules[index];
    const Class *preferred = used_trait(linker, &rule->trait);

    if (!method_of(preferred, rule->method))
        link_fail(linker, NULL, "A precedence rule was defined for %s::%s but this method does not exist",
                  class_name(preferred), rule->method->bytes);

    const Class *excluded = used_trait(linker, &rule->excluded);
    for (uint32_t i = 0; i < index; i++)
        if (composition->subjects[i] == excluded && composition->rules[i].excluded.text &&
            string_equals_ignoring_case(composition->rules[i].method, rule->method))
            link_fail(linker, NULL,
                      "Failed to evaluate a trait precedence (%s). Method of trait %s was defined to be excluded "
                      "multiple times",
                      rule->method->bytes, class_name(excluded));
    if (excluded == preferred)
        link_fail(linker, NULL,
                  "Inconsistent insteadof definition. The method %s is to be used from %s, but %s is also on the "
                  "exclude list",
                  rule->method->bytes, class_name(preferred), class_name(preferred));
    return excluded;
}

static const Class *find_only_provider(Linker *linker, const TraitRule *rule)
{
    const char *method = rule->method->bytes;
    const Class *found = NULL;

    for (uint32_t i = 0; i < linker->declaration->trait_count; i++) {
        const Class *trait = linker->traits[i];
        if (trait == found || !method_of(trait, rule->method))
            continue;
        if (found)
            link_fail(linker, NULL,
                      "An alias was defined for method %s(), which exists in both %s and %s. Use %s::%s or %s::%s to "
                      "resolve the ambiguity",
                      method, class_name(found), class_name(trait), class_name(found), method, class_name(trait),
                      method);
        found = trait;
    }
    if (!found && rule->alias)
        link_fail(linker, NULL, "An alias (%s) was defined for method %s(), but this method does not exist",
                  rule->alias->bytes, method);
    if (!found)
        link_fail(linker, NULL,
                  "The modifiers of the trait method %s() are changed, but this method does not exist. Error", method);
    return found;
}

static const Class *resolve_alias(Linker *linker, const TraitRule *rule)
{
    if (!rule->trait.text)
        return find_only_provider(linker, rule);

    const Class *trait = used_trait(linker, &rule->trait);
    if (!method_of(trait, rule->method))
        link_fail(linker, NULL, "An alias was defined for %s::%s but this method does not exist", class_name(trait),
                  rule->method->bytes);
    return trait;
}

static void resolve_rules(Composition *composition)
{
    composition->subjects = arena_allocate(&composition->linker->arena, composition->rule_count * sizeof(Class *));
    for (uint32_t i = 0; i < composition->rule_count; i++)
        if (composition->rules[i].excluded.text)
            composition->subjects[i] = resolve_precedence(composition, i);
    for (uint32_t i = 0; i < composition->rule_count; i++)
        if (!composition->rules[i].excluded.text)
            composition->subjects[i] = resolve_alias(composition->linker, &composition->rules[i]);
}

static uint32_t apply_modifiers(uint32_t flags, uint32_t modifiers)
{
    return (modifiers & MODIFIER_VISIBILITY ? flags & ~(uint32_t)MODIFIER_VISIBILITY : flags) | modifiers;
}

static void check_copy(Linker *linker, const Function *copy, const Function *original)
{
    const uint32_t private_final = MODIFIER_PRIVATE | MODIFIER_FINAL;
    const char *warning = NULL;

    if ((copy->flags & (private_final | FUNCTION_CONSTRUCTOR)) == private_final && !(original->flags & MODIFIER_FINAL))
        link_warn(linker, E_COMPILE_WARNING, NULL,
                  "Private methods cannot be final as they are never overridden by other classes");

    /* The engine calls these on an object without looking at them, so an alias must not make a static one. */
    bool is_new_static = copy->name != original->name && (copy->flags & MODIFIER_STATIC);
    const char *fault = is_new_static ? magic_method_fault(linker->vm, linker->class, copy, &warning) : NULL;
    if (fault)
        link_fail(linker, NULL, "%s", fault);
}

static void add_method(Composition *composition, const Function *original, String *name, uint32_t flags)
{
    Linker *linker = composition->linker;
    Class *class = linker->class;
    const Function *existing = method_of(class, name);
    const Function *rival = table_find_lowercase(composition->origins, name->bytes, name->length);

    if (rival && existing->code == original->code && !((existing->flags ^ flags) & MODIFIER_VISIBILITY))
        return;
    if (existing && (flags & MODIFIER_ABSTRACT)) {
        implement_trait_method(linker, existing, original);
        return;
    }
    if (rival)
        link_fail(linker, NULL, "Trait method %s::%s has not been applied as %s::%s, because of collision with %s::%s",
                  class_name(original->scope), original->name->bytes, class_name(class), name->bytes,
                  class_name(rival->scope), existing->name->bytes);
    if (existing)
        return;

    String *lowercase = string_to_lower(linker->vm, name);
    String *key = string_intern(linker->vm, lowercase->bytes, lowercase->length);
    Function *copy = link_copy_method(linker, original);

    string_release(linker->vm, lowercase);
    copy->name = name;
    copy->flags = (flags & ~(uint32_t)FUNCTION_CONSTRUCTOR) | FUNCTION_FROM_TRAIT |
                  (string_is(key, "__construct") ? FUNCTION_CONSTRUCTOR : 0);
    check_copy(linker, copy, original);
    table_set(linker->vm, &class->methods, key, copy);
    table_set(linker->vm, &composition->origins, key, original);
}

static void use_method(Composition *composition, const Class *trait, const Function *method)
{
    uint32_t flags = method->flags;
    bool is_excluded = false;

    vm_check_time(composition->linker->vm);
    for (uint32_t i = 0; i < composition->rule_count; i++) {
        const TraitRule *rule = &composition->rules[i];

        if (composition->subjects[i] != trait || !string_equals_ignoring_case(rule->method, method->name))
            continue;
        if (rule->excluded.text)
            is_excluded = true;
        else if (rule->alias)
            add_method(composition, method, rule->alias, apply_modifiers(method->flags, rule->modifiers));
        else
            flags = apply_modifiers(method->flags, rule->modifiers);
    }
    if (!is_excluded)
        add_method(composition, method, method->name, flags);
}

/* Abstract methods are taken in a second pass, after the parent's, because those may implement them. */
void use_trait_methods(Linker *linker, bool takes_abstract)
{
    const Class *declaration = linker->declaration;
    Composition composition = {linker, declaration->trait_rules, declaration->trait_rule_count, NULL, array_empty()};

    resolve_rules(&composition);
    for (uint32_t i = 0; i < declaration->trait_count; i++) {
        ARRAY_FOREACH (linker->traits[i]->methods, entry) {
            const Function *method = entry.value->pointer;
            if (takes_abstract == !!(method->flags & MODIFIER_ABSTRACT))
                use_method(&composition, linker->traits[i], method);
        }
    }
    array_release(linker->vm, composition.origins);
}
