/* life_cycle.c: the request's limits, its connection and its end. */
#include "lib/builtin.h"
#include "request/client.h"
#include "request/request.h"
#include "request/request_limits.h"
#include "request/shutdown.h"

CONSTANT_INT(CONNECTION_NORMAL, 0);
CONSTANT_INT(CONNECTION_ABORTED, CONNECTION_ABORTED);
CONSTANT_INT(CONNECTION_TIMEOUT, CONNECTION_TIMEOUT);

BUILTIN(register_shutdown_function, "callable $callback, mixed ...$args: void")
{
    Callable callback;

    if (!argument_callable(vm, 1, &callback))
        return false;
    Array *arguments = array_new(vm, argument_count(vm) - 1);
    for (uint32_t index = 1; index < argument_count(vm); index++)
        array_push(vm, arguments, value_retain(&args[index]));
    shutdown_register(vm, &callback, arguments);
    return true;
}

BUILTIN(set_time_limit, "int $seconds: bool")
{
    String *seconds = string_from_int(vm, args[0].integer);

    give(result, value_bool(setting_change(vm, &setting_max_execution_time, seconds)));
    string_release(vm, seconds);
    return true;
}

BUILTIN(connection_status, ": int")
{
    return give(result, value_int(vm->request->connection));
}

BUILTIN(connection_aborted, ": int")
{
    return give(result, value_int(vm->request->connection & CONNECTION_ABORTED));
}

BUILTIN(ignore_user_abort, "?bool $enable = null: int")
{
    give(result, value_int(setting_bool(vm, &setting_ignore_user_abort)));
    if (!value_is_null(&args[0]))
        setting_change(vm, &setting_ignore_user_abort, string_of_byte(value_is_true(&args[0]) ? '1' : '0'));
    return true;
}

BUILTIN(memory_get_usage, "bool $real_usage = false: int")
{
    return give(result, value_int((int64_t)(value_is_true(&args[0]) ? vm->heap.used : heap_bytes_in_use(&vm->heap))));
}

/* The heap counts only whole chunks as it goes, so that is the peak of both kinds. */
BUILTIN(memory_get_peak_usage, "bool $real_usage = false: int")
{
    return give(result, value_int((int64_t)vm->heap.peak));
}

BUILTIN(memory_reset_peak_usage, ": void")
{
    vm->heap.peak = vm->heap.used;
    return true;
}
