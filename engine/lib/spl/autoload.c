/* autoload.c: registering class loaders, and the one that PHP provides. */
#include "vm/autoload.h"
#include "lib/builtin.h"
#include "site/gateway.h"
#include "vm/closure.h"
#include "vm/include.h"
#include "vm/include_path.h"
#include "vm/link.h"

typedef struct DefaultLoader {
    String *extensions; /* NULL until a script sets them */
} DefaultLoader;

REQUEST_STATE(DefaultLoader, default_loader_of)

static String *file_extensions(Vm *vm)
{
    String *extensions = default_loader_of(vm)->extensions;
    return extensions ? extensions : LITERAL(".inc,.php");
}

BUILTIN(spl_autoload_extensions, "?string $file_extensions = null: string")
{
    if (value_is_string(&args[0])) {
        string_release(vm, file_extensions(vm));
        default_loader_of(vm)->extensions = string_retain(args[0].string);
    }
    return give(result, value_string(string_retain(file_extensions(vm))));
}

static String *file_name(Vm *vm, const String *class, const char *extension, size_t extension_length)
{
    Buffer name = buffer_new(vm);
    String *lowercase = string_to_lower(vm, class);

    for (size_t i = 0; i < lowercase->length; i++)
        buffer_append_byte(&name, lowercase->bytes[i] == '\\' ? '/' : lowercase->bytes[i]);
    buffer_append(&name, extension, extension_length);
    string_release(vm, lowercase);
    return buffer_finish(&name);
}

static void include_if_present(Vm *vm, const String *name)
{
    struct stat status;
    String *path = string_has_nul(name) ? NULL : include_path_resolve(vm, name->bytes, &status);
    Value ignored;

    if (!path || !gateway_allows_quietly(vm, path->bytes))
        return;

    const Unit *unit = include_load(vm, INCLUDE_ONCE, path, &ignored);
    if (unit)
        call_script(vm, unit, NULL);
}

BUILTIN(spl_autoload, "string $class, ?string $file_extensions = null: void")
{
    String *extensions = string_retain(value_is_null(&args[1]) ? file_extensions(vm) : args[1].string);

    for (const char *at = extensions->bytes; *at && !vm->exception;) {
        size_t length = strcspn(at, ",");
        String *name = file_name(vm, args[0].string, at, length);

        include_if_present(vm, name);
        string_release(vm, name);
        if (class_find(vm, args[0].string, false))
            break;
        at += length + (at[length] == ',');
    }
    string_release(vm, extensions);
    return !vm->exception;
}

BUILTIN(spl_autoload_call, "string $class: void")
{
    autoload_run(vm, &(Name){.text = args[0].string, .kind = SYMBOL_CLASS});
    return !vm->exception;
}

static bool is_dispatcher(const Callable *loader)
{
    return (loader->function->flags & FUNCTION_BUILTIN) && loader->function->native == builtin_spl_autoload_call;
}

BUILTIN(spl_autoload_register, "?callable $callback = null, bool $throw = true, bool $prepend = false: bool")
{
    Callable loader = {0};

    if (value_is_false(&args[1]) &&
        !builtin_error(vm, E_NOTICE,
                       "Argument #2 ($do_throw) has been ignored, spl_autoload_register() will always throw"))
        return false;
    if (value_is_null(&args[0]))
        loader.function = symbol_find_builtin(vm, SYMBOL_FUNCTION, "spl_autoload", strlen("spl_autoload"));
    else if (!argument_callable(vm, 1, &loader))
        return false;
    if (!loader.function)
        return throw_error(vm, "Call to undefined function spl_autoload()");
    if (is_dispatcher(&loader))
        return throw_argument_value(vm, 1, "must not be the spl_autoload_call() function");
    autoload_register(vm, &loader, value_is_true(&args[2]));
    return give(result, value_bool(true));
}

BUILTIN(spl_autoload_unregister, "callable $callback: bool")
{
    Callable loader;

    if (!argument_callable(vm, 1, &loader))
        return false;
    if (!is_dispatcher(&loader))
        return give(result, value_bool(autoload_unregister(vm, &loader)));
    if (!builtin_error(vm, E_DEPRECATED,
                       "Using spl_autoload_call() as a callback for spl_autoload_unregister() is deprecated, to remove "
                       "all registered autoloaders, call spl_autoload_unregister() for all values returned from "
                       "spl_autoload_functions()"))
        return false;
    while (autoload_loader(vm, 0))
        autoload_unregister(vm, autoload_loader(vm, 0));
    return give(result, value_bool(true));
}

static Value describe_loader(Vm *vm, const Callable *loader)
{
    const Function *function = loader->function;
    String *name = loader->magic_name ? loader->magic_name : function->name;

    if (function->flags & FUNCTION_IN_CLOSURE)
        return value_object(object_retain(NATIVE_OBJECT(closure_of_function(function))));
    if (loader->this && function == loader->this->class->special[SPECIAL_INVOKE])
        return value_object(object_retain(loader->this));
    if (!loader->this && !loader->called_class)
        return value_string(name);

    Array *pair = array_new(vm, 2);
    array_push(vm, pair,
               loader->this ? value_object(object_retain(loader->this))
                            : value_string(loader->called_class->name.text));
    array_push(vm, pair, value_string(name));
    return value_array(pair);
}

BUILTIN(spl_autoload_functions, ": array")
{
    Array *loaders = array_new(vm, 0);

    for (uint32_t position = 0; autoload_loader(vm, position); position++)
        array_push(vm, loaders, describe_loader(vm, autoload_loader(vm, position)));
    return give(result, value_array(loaders));
}
