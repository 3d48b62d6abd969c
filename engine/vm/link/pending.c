/* pending.c: the classes that are being linked, and the classes that they wait for. */
#include "vm/link/linker.h"

/* A fiber may be suspended inside an autoloader, so linkers do not always finish in the reverse of their order. */
typedef struct Pending {
    Linker *first;
    Array *awaited; /* keyed by name, or NULL */
} Pending;

REQUEST_STATE(Pending, pending_of)

void pending_add(Linker *linker)
{
    Pending *pending = pending_of(linker->vm);

    linker->next_pending = pending->first;
    pending->first = linker;
}

void pending_remove(Linker *linker)
{
    Linker **link = &pending_of(linker->vm)->first;

    while (*link && *link != linker)
        link = &(*link)->next_pending;
    if (*link)
        *link = linker->next_pending;
}

Linker *pending_find(Vm *vm, const String *name)
{
    Linker *linker = pending_of(vm)->first;

    while (linker && !string_equals_ignoring_case(linker->declaration->name.text, name))
        linker = linker->next_pending;
    return linker;
}

void pending_await(Vm *vm, String *name)
{
    Pending *pending = pending_of(vm);

    if (!pending->awaited)
        pending->awaited = array_new_hash(vm, 0);
    array_set(vm, &pending->awaited, array_key_name(name), value_null());
}

/* A class that is loaded here may settle, and so take names from the same queue. */
void pending_load_awaited(Linker *linker)
{
    Vm *vm = linker->vm;
    Pending *pending = pending_of(vm);

    while (pending->awaited && pending->awaited->count) {
        String *name = string_retain(array_key_at(pending->awaited, array_skip_holes(pending->awaited, 0)).string);

        array_remove(vm, &pending->awaited, array_key_name(name));
        class_find(vm, name, true);
        if (vm->exception)
            link_fail_for_exception(linker, vm_format(vm, "During inheritance of %s, while autoloading %s",
                                                      class_name(linker->class), name->bytes));
        string_release(vm, name);
    }
}
