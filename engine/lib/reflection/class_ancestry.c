/* class_ancestry.c: ReflectionClass's methods on parents, interfaces and traits. */
#include "lib/reflection/reflector.h"
#include "value/php5.h"

METHOD(ReflectionClass, getParentClass, TENTATIVE, ": ReflectionClass|false")
{
    const Class *class = reflected_class(vm, self);
    return class && give(result, class->parent ? reflect_class(vm, class->parent) : value_bool(false));
}

METHOD(ReflectionClass, isSubclassOf, TENTATIVE, "ReflectionClass|string $class: bool")
{
    const Class *other =
        value_is_object(&args[0]) ? reflected_class(vm, args[0].object) : reflection_require_class(vm, &args[0], -1);
    const Class *class = other ? reflected_class(vm, self) : NULL;

    return class && give(result, value_bool(class != other && class_is_a(class, other)));
}

METHOD(ReflectionClass, implementsInterface, TENTATIVE, "ReflectionClass|string $interface: bool")
{
    const Class *interface =
        value_is_object(&args[0]) ? reflected_class(vm, args[0].object) : class_find(vm, args[0].string, true);

    if (!interface)
        return !vm->exception &&
               throw_reflection(vm, vm_is_php5(vm) ? "Interface %s does not exist" : "Interface \"%s\" does not exist",
                                args[0].string->bytes);
    if (!(interface->flags & CLASS_INTERFACE))
        return throw_reflection(vm, "%s is not an interface", class_name(interface));

    const Class *class = reflected_class(vm, self);
    return class && give(result, value_bool(class_is_a(class, interface)));
}

METHOD(ReflectionClass, getInterfaces, TENTATIVE, ": array")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;

    Array *interfaces = array_new_hash(vm, class->interface_count);
    for (uint32_t i = 0; i < class->interface_count; i++)
        array_set(vm, &interfaces, array_key_name(class->interfaces[i]->name.text),
                  reflect_class(vm, class->interfaces[i]));
    return give(result, value_array(interfaces));
}

METHOD(ReflectionClass, getInterfaceNames, TENTATIVE, ": array")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;

    Array *names = array_new(vm, class->interface_count);
    for (uint32_t i = 0; i < class->interface_count; i++)
        array_push(vm, names, value_string(class->interfaces[i]->name.text));
    return give(result, value_array(names));
}

METHOD(ReflectionClass, getTraits, TENTATIVE, ": array")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;

    Array *traits = array_new_hash(vm, class->trait_count);
    for (uint32_t i = 0; i < class->trait_count; i++)
        array_set(vm, &traits, array_key_name(class->trait_names[i].text),
                  reflect_class(vm, name_find(vm, &class->trait_names[i])));
    return give(result, value_array(traits));
}

METHOD(ReflectionClass, getTraitNames, TENTATIVE, ": array")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;

    Array *names = array_new(vm, class->trait_count);
    for (uint32_t i = 0; i < class->trait_count; i++)
        array_push(vm, names, value_string(class->trait_names[i].text));
    return give(result, value_array(names));
}

/* Linking has made sure that there is one. */
static const String *aliased_trait(Vm *vm, const Class *class, const TraitRule *rule)
{
    for (uint32_t i = 0; !rule->trait.text && i < class->trait_count; i++) {
        const Class *trait = name_find(vm, &class->trait_names[i]);
        if (class_find_method(trait, rule->method->bytes, rule->method->length))
            return trait->name.text;
    }
    return rule->trait.text;
}

METHOD(ReflectionClass, getTraitAliases, TENTATIVE, ": array")
{
    const Class *class = reflected_class(vm, self);

    if (!class)
        return false;

    Array *aliases = array_new_hash(vm, 0);
    for (uint32_t i = 0; i < class->trait_rule_count; i++) {
        const TraitRule *rule = &class->trait_rules[i];
        if (rule->alias)
            array_set(
                vm, &aliases, array_key_name(rule->alias),
                value_string(string_format(vm, "%s::%s", aliased_trait(vm, class, rule)->bytes, rule->method->bytes)));
    }
    return give(result, value_array(aliases));
}
