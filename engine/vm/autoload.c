/* autoload.c: runs a script's class loaders. */
#include "vm/autoload.h"
#include "value/php5.h"
#include "vm/callable.h"

typedef struct Autoloaders {
    Callable *loaders;
    uint32_t count;
    Array *loading; /* keyed by the lowercase names that a loader is at work on */
} Autoloaders;

REQUEST_STATE(Autoloaders, autoloaders_of)

/* Returns the count if the loader is not there. */
static uint32_t position_of(const Autoloaders *all, const Callable *loader)
{
    uint32_t position = 0;

    while (position < all->count && !callable_equals(&all->loaders[position], loader))
        position++;
    return position;
}

void autoload_register(Vm *vm, const Callable *loader, bool prepends)
{
    Autoloaders *all = autoloaders_of(vm);
    size_t size = all->count * sizeof(Callable);

    if (position_of(all, loader) < all->count)
        return;
    all->loaders = heap_resize(&vm->heap, all->loaders, size, size + sizeof(Callable));
    if (prepends)
        memmove(all->loaders + 1, all->loaders, size);
    all->loaders[prepends ? 0 : all->count] = *loader;
    all->count++;
    callable_retain(loader);
}

bool autoload_unregister(Vm *vm, const Callable *loader)
{
    Autoloaders *all = autoloaders_of(vm);
    uint32_t position = position_of(all, loader);
    size_t size = all->count * sizeof(Callable);

    if (position == all->count)
        return false;

    Callable removed = all->loaders[position];
    all->count--;
    memmove(&all->loaders[position], &all->loaders[position + 1], (all->count - position) * sizeof(Callable));
    all->loaders = heap_resize(&vm->heap, all->loaders, size, size - sizeof(Callable));
    callable_release(vm, &removed);
    return true;
}

const Callable *autoload_loader(Vm *vm, uint32_t position)
{
    const Autoloaders *all = autoloaders_of(vm);
    return position < all->count ? &all->loaders[position] : NULL;
}

const Class *autoload_run(Vm *vm, const String *name)
{
    Autoloaders *all = autoloaders_of(vm);
    Value argument = value_string(name);
    const Class *class = NULL;

    for (uint32_t position = 0; position < all->count && !class && !vm->exception;) {
        Callable loader = all->loaders[position];

        callable_retain(&loader);
        if (call_function(vm, &loader, 1, &argument, NULL))
            class = symbol_find(vm, SYMBOL_CLASS, name->bytes, name->length);

        /* A loader may add or remove loaders, itself too. */
        bool has_stayed = position < all->count && callable_equals(&all->loaders[position], &loader);
        uint32_t now = class || has_stayed ? position : position_of(all, &loader);
        position = now < all->count ? now + 1 : position;
        callable_release(vm, &loader);
    }
    return vm->exception ? NULL : class;
}

static bool could_name_class(const String *name)
{
    for (size_t i = 0; i < name->length; i++) {
        uint8_t byte = (uint8_t)name->bytes[i];
        bool is_letter = (uint8_t)((byte | 0x20) - 'a') < 26 || byte == '_' || byte >= 0x80;
        if (!is_letter && (uint8_t)(byte - '0') > 9 && byte != '\\')
            return false;
    }
    return name->length > 0;
}

/* PHP 5's __autoload() serves while no loader is registered. */
static const Function *sole_loader(Vm *vm)
{
    bool is_sought = vm_is_php5(vm) && !autoloaders_of(vm)->count;

    return is_sought ? symbol_find(vm, SYMBOL_FUNCTION, "__autoload", strlen("__autoload")) : NULL;
}

const Class *autoload_class(Vm *vm, const String *name)
{
    Autoloaders *all = autoloaders_of(vm);

    if ((!all->count && !sole_loader(vm)) || !could_name_class(name))
        return NULL;
    if (!all->loading)
        all->loading = array_new_hash(vm, 0);
    if (array_find_lowercase(all->loading, name->bytes, name->length))
        return NULL;

    String *kept = string_retain(name), *key = string_to_lower(vm, name);
    Object *pending = vm->exception;

    vm->exception = NULL;
    array_add_new(vm, &all->loading, array_key_name(key), value_null());
    Callable sole = {.function = sole_loader(vm)};
    Value argument = value_string(kept);
    const Class *class = NULL;
    if (!sole.function)
        class = autoload_run(vm, kept);
    else if (call_function(vm, &sole, 1, &argument, NULL))
        class = symbol_find(vm, SYMBOL_CLASS, kept->bytes, kept->length);
    array_remove(vm, &all->loading, array_key_name(key));
    string_release(vm, key);
    string_release(vm, kept);
    if (pending && vm->exception)
        exception_chain(vm, vm->exception, pending);
    else if (pending)
        vm->exception = pending;
    return class;
}
