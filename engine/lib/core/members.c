/* members.c: the functions that list and test for methods, properties and functions. */
#include "lib/core/classes.h"
#include "vm/class_state.h"
#include "vm/link.h"

/* Returns NULL for the name of no class, and after throwing for an argument of another type. */
static const Class *class_to_search(Vm *vm, const Value *subject)
{
    if (value_is_object(subject))
        return subject->object->class;
    if (value_is_string(subject))
        return class_find(vm, subject->string, true);
    throw_argument_type(vm, 1, "must be of type object|string, %s given", value_describe(subject));
    return NULL;
}

BUILTIN(method_exists, "$object_or_class, string $method: bool")
{
    const Class *class = class_to_search(vm, &args[0]);
    const String *name = args[1].string;

    if (!class)
        return !vm->exception && give(result, value_bool(false));

    const Function *method = class_find_method(class, name->bytes, name->length);
    if (!method)
        return give(result, value_bool(class == CLASS(Closure) && string_is_ignoring_case(name, "__invoke")));
    return give(result,
                value_bool(value_is_object(&args[0]) || !(method->flags & MODIFIER_PRIVATE) || method->scope == class));
}

BUILTIN(property_exists, "$object_or_class, string $property: bool")
{
    const Class *class = class_to_search(vm, &args[0]);

    if (!class)
        return !vm->exception && give(result, value_bool(false));

    const Property *property = table_find(class->properties, args[1].string);
    if (property && (!(property->flags & MODIFIER_PRIVATE) || property->owner == class))
        return give(result, value_bool(true));
    return give(result, value_bool(value_is_object(&args[0]) &&
                                   property_has(vm, args[0].object, args[1].string, vm_scope(vm), PRESENCE_EXISTS)));
}

BUILTIN(get_class_methods, "#[Unchecked] object|string $object_or_class: array")
{
    const Class *class = argument_class(vm, 1), *scope = vm_scope(vm);

    if (!class)
        return false;

    Array *names = array_new(vm, class->methods->count);
    ARRAY_FOREACH (class->methods, entry) {
        const Function *method = entry.value->pointer;
        if (member_is_visible(method->flags, method->scope, scope))
            array_push(vm, names, value_string(method->name));
    }
    return give(result, value_array(names));
}

static bool add_class_variables(Vm *vm, Array **variables, const Class *class, uint32_t static_flag)
{
    const Class *scope = vm_scope(vm);

    ARRAY_FOREACH (class->properties, entry) {
        const Property *property = entry.value->pointer;
        Value value;

        if ((property->flags & (MODIFIER_STATIC | MEMBER_VIRTUAL)) != static_flag ||
            !member_is_visible(property->flags, property->owner, scope))
            continue;
        if (!property_default(vm, property, &value))
            return false;
        array_set(vm, variables, entry.key, value_is_undefined(&value) ? value_null() : value);
    }
    return true;
}

BUILTIN(get_class_vars, "string $class: array")
{
    const Class *class = class_find(vm, args[0].string, true);

    if (!class)
        return !vm->exception &&
               throw_argument_type(vm, 1, "must be a valid class name, %s given", args[0].string->bytes);
    give(result, value_array(array_new_hash(vm, class->properties->count)));
    return class_evaluate(vm, class) && add_class_variables(vm, &result->array, class, 0) &&
           add_class_variables(vm, &result->array, class, MODIFIER_STATIC);
}

BUILTIN(get_object_vars, "object $object: array")
{
    Array *properties = object_visible_properties(vm, args[0].object, vm_scope(vm));
    return properties && give(result, value_array(properties));
}

BUILTIN(get_mangled_object_vars, "object $object: array")
{
    Array *properties = object_standard_properties(vm, args[0].object, PURPOSE_ARRAY_CAST);

    if (!properties)
        return false;

    Array *variables = array_new_hash(vm, properties->count);
    ARRAY_FOREACH (properties, entry)
        array_set(vm, &variables, entry.key.string ? array_key_string(entry.key.string) : entry.key,
                  value_copy_element(entry.value));
    array_release(vm, properties);
    return give(result, value_array(variables));
}

BUILTIN(function_exists, "string $function: bool")
{
    return give(result, value_bool(symbol_find_string(vm, SYMBOL_FUNCTION, args[0].string)));
}

BUILTIN(get_defined_functions, "bool $exclude_disabled = true: array")
{
    if (argument_count(vm) &&
        !builtin_error(vm, E_DEPRECATED, "The $exclude_disabled parameter has no effect since PHP 8.0"))
        return false;

    Array *all = symbols_list(vm, SYMBOL_FUNCTION), *builtins = array_new(vm, all->count), *own = array_new(vm, 0);
    ARRAY_FOREACH (all, entry) {
        const Function *function = entry.value->pointer;
        array_push(vm, function->flags & FUNCTION_BUILTIN ? builtins : own, array_key_value(entry.key));
    }
    array_release(vm, all);

    Array *groups = array_new_hash(vm, 2);
    array_set_text(vm, &groups, "internal", value_array(builtins));
    array_set_text(vm, &groups, "user", value_array(own));
    return give(result, value_array(groups));
}
