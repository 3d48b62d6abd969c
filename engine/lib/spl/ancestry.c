/* ancestry.c: what a class extends, implements and uses. */
#include "lib/builtin.h"
#include "vm/link.h"

typedef void AncestorLister(Vm *vm, Array **names, const Class *class);

static void add_name(Vm *vm, Array **names, const Class *class)
{
    array_set(vm, names, array_key_name(class->name.text), value_string(class->name.text));
}

static bool give_ancestors(Vm *vm, const Value *args, Value *result, AncestorLister *list)
{
    bool autoloads = value_is_true(&args[1]);

    if (!value_is_object(&args[0]) && !value_is_string(&args[0]))
        return throw_argument_type(vm, 1, "must be of type object|string, %s given", value_describe(&args[0]));

    const Class *class = value_is_object(&args[0]) ? args[0].object->class : class_find(vm, args[0].string, autoloads);
    if (!class) {
        give(result, value_bool(false));
        return !vm->exception && builtin_warning(vm, "Class %s does not exist%s", args[0].string->bytes,
                                                 autoloads ? " and could not be loaded" : "");
    }

    Array *names = array_new_hash(vm, 0);
    list(vm, &names, class);
    return give(result, value_array(names));
}

static void list_interfaces(Vm *vm, Array **names, const Class *class)
{
    for (uint32_t i = 0; i < class->interface_count; i++)
        add_name(vm, names, class->interfaces[i]);
}

static void list_parents(Vm *vm, Array **names, const Class *class)
{
    while ((class = class->parent))
        add_name(vm, names, class);
}

static void list_traits(Vm *vm, Array **names, const Class *class)
{
    for (uint32_t i = 0; i < class->trait_count; i++)
        add_name(vm, names, name_find(vm, &class->trait_names[i]));
}

BUILTIN(class_implements, "$object_or_class, bool $autoload = true: array|false")
{
    return give_ancestors(vm, args, result, list_interfaces);
}

BUILTIN(class_parents, "$object_or_class, bool $autoload = true: array|false")
{
    return give_ancestors(vm, args, result, list_parents);
}

BUILTIN(class_uses, "$object_or_class, bool $autoload = true: array|false")
{
    return give_ancestors(vm, args, result, list_traits);
}
