/* classes.c: the functions that name classes, test for them and compare them. */
#include "lib/core/classes.h"
#include "cache/builtins.h"
#include "compile/declarations.h"
#include "vm/class_alias.h"
#include "vm/link.h"

const Class *argument_class(Vm *vm, uint32_t number)
{
    const Value *argument = &vm->stack.frame->registers[number - 1];
    const Class *class = value_is_object(argument)   ? argument->object->class
                         : value_is_string(argument) ? class_find(vm, argument->string, true)
                                                     : NULL;

    if (!class && !vm->exception)
        throw_argument_type(vm, number, "must be an object or a valid class name, %s given", value_describe(argument));
    return class;
}

BUILTIN(get_class, "object $object = UNKNOWN: string")
{
    if (LIKELY(value_is_object(&args[0])))
        return give(result, value_string(args[0].object->class->name.text));

    const Class *scope = vm_scope(vm);
    if (!scope)
        return throw_error(vm, "get_class() without arguments must be called from within a class");
    return raise_deprecation(vm, "Calling get_class() without arguments is deprecated") &&
           give(result, value_string(scope->name.text));
}

BUILTIN(get_parent_class, "#[Unchecked] object|string $object_or_class = UNKNOWN: string|false")
{
    bool is_implied = value_is_undefined(&args[0]);

    if (is_implied && !raise_deprecation(vm, "Calling get_parent_class() without arguments is deprecated"))
        return false;

    const Class *class = is_implied ? vm_scope(vm) : argument_class(vm, 1);
    if (vm->exception)
        return false;
    return give(result, class && class->parent ? value_string(class->parent->name.text) : value_bool(false));
}

BUILTIN(get_called_class, ": string")
{
    const Frame *frame = vm_script_frame(vm);
    const Class *class = frame ? frame_called_class(frame) : NULL;

    if (!class)
        return throw_error(vm, "get_called_class() must be called from within a class");
    return give(result, value_string(class->name.text));
}

static bool give_kinship(Vm *vm, const Value *args, Value *result, bool allows_same)
{
    const Class *class = value_is_object(&args[0])                              ? args[0].object->class
                         : value_is_string(&args[0]) && value_is_true(&args[2]) ? class_find(vm, args[0].string, true)
                                                                                : NULL;
    const Class *ancestor = class ? class_find(vm, args[1].string, false) : NULL;

    return give(result, value_bool(ancestor && (allows_same || class != ancestor) && class_is_a(class, ancestor)));
}

BUILTIN(is_a, "mixed $object_or_class, string $class, bool $allow_string = false: bool")
{
    return give_kinship(vm, args, result, true);
}

BUILTIN(is_subclass_of, "mixed $object_or_class, string $class, bool $allow_string = true: bool")
{
    return give_kinship(vm, args, result, false);
}

/* `kind` is what the flags under `mask` must be. */
static bool give_existence(Vm *vm, const Value *args, Value *result, uint32_t mask, uint32_t kind)
{
    const Class *class = class_find(vm, args[0].string, value_is_true(&args[1]));
    return give(result, value_bool(class && (class->flags & mask) == kind));
}

BUILTIN(class_exists, "string $class, bool $autoload = true: bool")
{
    return give_existence(vm, args, result, CLASS_INTERFACE | CLASS_TRAIT, 0);
}

BUILTIN(interface_exists, "string $interface, bool $autoload = true: bool")
{
    return give_existence(vm, args, result, CLASS_INTERFACE, CLASS_INTERFACE);
}

BUILTIN(trait_exists, "string $trait, bool $autoload = true: bool")
{
    return give_existence(vm, args, result, CLASS_TRAIT, CLASS_TRAIT);
}

BUILTIN(enum_exists, "string $enum, bool $autoload = true: bool")
{
    return give_existence(vm, args, result, CLASS_ENUM, CLASS_ENUM);
}

BUILTIN(class_alias, "string $class, string $alias, bool $autoload = true: bool")
{
    const Class *class = class_find(vm, args[0].string, value_is_true(&args[2]));
    size_t skipped = args[1].string->bytes[0] == '\\';

    give(result, value_bool(false));
    if (!class)
        return !vm->exception && raise_warning(vm, "Class \"%s\" not found", args[0].string->bytes);

    const String *alias = string_intern(vm, args[1].string->bytes + skipped, args[1].string->length - skipped);
    if (class_name_is_reserved(vm->dialect, alias->bytes, alias->length))
        fatal_error(vm, "Cannot use \"%s\" as a class alias as it is reserved", alias->bytes);
    if (string_is(alias, "_") && !raise_deprecation(vm, "Using \"_\" as a class alias is deprecated since 8.4"))
        return false;
    if (symbol_declare(vm, SYMBOL_CLASS, alias, class))
        return give(result, value_bool(true));
    return raise_warning(vm, "%s", class_redeclaration_message(vm, class, args[1].string));
}

typedef struct ClassListing {
    uint32_t kind; /* CLASS_INTERFACE, CLASS_TRAIT or 0 */
    Array *names;
} ClassListing;

/* An alias is listed under its lowercase name. */
static void list_class(Vm *vm, UNUSED SymbolKind kind, const String *name, const void *thing, void *data)
{
    const Class *class = thing;
    ClassListing *listing = data;

    if ((class->flags & (CLASS_INTERFACE | CLASS_TRAIT)) != listing->kind)
        return;
    bool is_alias = name != class->name.text && !string_equals_ignoring_case(name, class->name.text);
    array_push(vm, listing->names, value_string(is_alias ? string_to_lower(vm, name) : class->name.text));
}

/* Some loaders list all classes before and after each file that they include. */
REQUEST_STATE(ClassListing, last_builtin_listing)

static const Array *builtin_names(Vm *vm, uint32_t kind)
{
    ClassListing *last = last_builtin_listing(vm);

    if (last->names && last->kind == kind)
        return last->names;
    Array *builtins = builtins_list(vm, SYMBOL_CLASS, NULL);
    ClassListing listing = {kind, array_new(vm, 0)};
    ARRAY_FOREACH (builtins, entry)
        list_class(vm, SYMBOL_CLASS, entry.key.string, entry.value->pointer, &listing);
    array_release(vm, builtins);
    if (last->names)
        array_release(vm, last->names);
    *last = listing;
    return last->names;
}

static bool give_declared(Vm *vm, Value *result, uint32_t kind)
{
    ClassListing listing = {kind, array_duplicate(vm, builtin_names(vm, kind))};

    symbols_visit_declared(vm, SYMBOL_CLASS, list_class, &listing);
    return give(result, value_array(listing.names));
}

BUILTIN(get_declared_classes, ": array")
{
    return give_declared(vm, result, 0);
}

BUILTIN(get_declared_traits, ": array")
{
    return give_declared(vm, result, CLASS_TRAIT);
}

BUILTIN(get_declared_interfaces, ": array")
{
    return give_declared(vm, result, CLASS_INTERFACE);
}
