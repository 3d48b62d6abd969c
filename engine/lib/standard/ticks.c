/* ticks.c: the functions that run every few statements under declare(ticks). */
#include "vm/ticks.h"
#include "lib/builtin.h"

typedef struct TickFunction {
    Callable callee;
    Array *arguments;
    bool is_running;
    struct TickFunction *next;
} TickFunction;

typedef struct Ticks {
    TickFunction *first;
    uint32_t statements;
} Ticks;

REQUEST_STATE(Ticks, ticks_of)

void ticks_run(Vm *vm, uint32_t every)
{
    Ticks *ticks = ticks_of(vm);

    if (++ticks->statements < every)
        return;
    ticks->statements = 0;
    vm->fiber_switch_blocks++;
    for (TickFunction *function = ticks->first; function; function = function->next) {
        if (function->is_running)
            continue;
        function->is_running = true;
        call_function_with(vm, &function->callee, 0, NULL, function->arguments, false, NULL);
        function->is_running = false;
    }
    vm->fiber_switch_blocks--;
}

BUILTIN(register_tick_function, "callable $callback, mixed ...$args: bool")
{
    TickFunction added = {0}, **end = &ticks_of(vm)->first;

    if (!argument_callable(vm, 1, &added.callee))
        return false;
    callable_retain(&added.callee);
    added.arguments = array_new(vm, argument_count(vm) - 1);
    for (uint32_t i = 1; i < argument_count(vm); i++)
        array_push(vm, added.arguments, value_retain(&args[i]));
    while (*end)
        end = &(*end)->next;
    *end = memcpy(vm_allocate(vm, sizeof added), &added, sizeof added);
    return give(result, value_bool(true));
}

BUILTIN(unregister_tick_function, "callable $callback: void")
{
    TickFunction **link = &ticks_of(vm)->first;
    Callable callee;

    if (!argument_callable(vm, 1, &callee))
        return false;
    while (*link && !callable_equals(&(*link)->callee, &callee))
        link = &(*link)->next;
    if (!*link)
        return true;
    if ((*link)->is_running)
        return throw_error(vm, "Registered tick function cannot be unregistered while it is being executed");
    TickFunction removed = **link;
    vm_free(vm, *link, sizeof removed);
    *link = removed.next;
    array_release(vm, removed.arguments);
    callable_release(vm, &removed.callee);
    return true;
}
