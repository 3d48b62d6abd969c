/* autoload.c: runs a script's class loaders. */
#include "vm/autoload.h"
#include "base/byte_block.h"
#include "value/php5.h"
#include "vm/callable.h"

typedef struct Autoloaders {
    Callable *loaders;
    uint32_t count;
    Array *loading; /* a list of the names that a loader is at work on */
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

const Class *autoload_run(Vm *vm, const Name *name)
{
    Autoloaders *all = autoloaders_of(vm);
    Value argument = value_string(name->text);
    const Class *class = NULL;

    for (uint32_t position = 0; position < all->count && !class && !vm->exception;) {
        Callable loader = all->loaders[position];

        callable_retain(&loader);
        if (call_function(vm, &loader, 1, &argument, NULL))
            class = name_find(vm, name);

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
    for (const char *at = name->bytes, *end = at + name->length; at < end; at += BYTE_BLOCK_SIZE) {
        size_t overhang = block_overhang(at, end);
        ByteBlock block = block_at(at - overhang);
        BlockTest is_letter = ((block | 0x20) - 'a' < 26) | (block == '_') | (block >= 0x80);
        if (block_bits(~(is_letter | (block - '0' < 10) | (block == '\\'))) >> overhang)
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

static bool is_loading(const Autoloaders *all, const String *name)
{
    for (uint32_t i = 0; i < all->loading->used; i++)
        if (string_equals_ignoring_case(all->loading->values[i].string, name))
            return true;
    return false;
}

/* Mostly it is the last, but a loader may have suspended its fiber. */
static void end_loading(Vm *vm, Array *loading, String *name)
{
    Value *last = &loading->values[loading->used - 1], *found = last;

    while (found->string != name)
        found--;
    *found = *last;
    loading->count = --loading->used;
    string_release(vm, name);
}

static const Class *run_loaders(Vm *vm, const Name *name)
{
    Callable sole = {.function = sole_loader(vm)};
    Value argument = value_string(name->text);

    if (!sole.function)
        return autoload_run(vm, name);
    return call_function(vm, &sole, 1, &argument, NULL) ? name_find(vm, name) : NULL;
}

const Class *autoload_class(Vm *vm, const Name *name)
{
    Autoloaders *all = autoloaders_of(vm);

    if ((!all->count && !sole_loader(vm)) || !could_name_class(name->text))
        return NULL;
    if (!all->loading)
        all->loading = array_new(vm, 0);
    if (is_loading(all, name->text))
        return NULL;

    array_push(vm, all->loading, value_string(string_retain(name->text)));
    Object *pending = vm->exception;
    vm->exception = NULL;
    const Class *class = run_loaders(vm, name);
    end_loading(vm, all->loading, name->text);
    if (pending && vm->exception)
        exception_chain(vm, vm->exception, pending);
    else if (pending)
        vm->exception = pending;
    return class;
}
