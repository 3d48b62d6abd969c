/* error_handling.c: error levels, the script's handlers, and exit(). */
#include "lib/builtin.h"
#include "request/errors.h"
#include "request/request.h"
#include "vm/exception.h"

CONSTANT_INT(E_ERROR, E_ERROR);
CONSTANT_INT(E_WARNING, E_WARNING);
CONSTANT_INT(E_PARSE, E_PARSE);
CONSTANT_INT(E_NOTICE, E_NOTICE);
CONSTANT_INT(E_CORE_ERROR, E_CORE_ERROR);
CONSTANT_INT(E_CORE_WARNING, E_CORE_WARNING);
CONSTANT_INT(E_COMPILE_ERROR, E_COMPILE_ERROR);
CONSTANT_INT(E_COMPILE_WARNING, E_COMPILE_WARNING);
CONSTANT_INT(E_USER_ERROR, E_USER_ERROR);
CONSTANT_INT(E_USER_WARNING, E_USER_WARNING);
CONSTANT_INT(E_USER_NOTICE, E_USER_NOTICE);
CONSTANT_INT(E_STRICT, E_STRICT, .deprecation = " since 8.4, the error level was removed");
CONSTANT_INT(E_RECOVERABLE_ERROR, E_RECOVERABLE_ERROR);
CONSTANT_INT(E_DEPRECATED, E_DEPRECATED);
CONSTANT_INT(E_USER_DEPRECATED, E_USER_DEPRECATED);
CONSTANT_INT(E_ALL, E_ALL);

BUILTIN(error_reporting, "?int $error_level = null: int")
{
    give(result, value_int(vm->error_reporting));
    if (value_is_int(&args[0]) && args[0].integer != vm->error_reporting) {
        String *level = string_from_int(vm, args[0].integer);
        setting_change(vm, &setting_error_reporting, level);
        string_release(vm, level);
        /* As in PHP, this function works even where the operator has fixed the setting. */
        vm->error_reporting = (int32_t)args[0].integer;
    }
    return true;
}

#define TRIGGER_ERROR_SIGNATURE "string $message, int $error_level = E_USER_NOTICE: true"

BUILTIN(trigger_error, TRIGGER_ERROR_SIGNATURE)
{
    int64_t level = args[1].integer;

    if (level != E_USER_ERROR && level != E_USER_WARNING && level != E_USER_NOTICE && level != E_USER_DEPRECATED)
        return throw_argument_value(vm, 2,
                                    "must be one of E_USER_ERROR, E_USER_WARNING, E_USER_NOTICE, or E_USER_DEPRECATED");
    if (level == E_USER_ERROR &&
        !raise_deprecation(vm, "Passing E_USER_ERROR to trigger_error() is deprecated since 8.4, "
                               "throw an exception or call exit with a string message instead"))
        return false;
    return raise_message(vm, (ErrorLevel)level, vm_location(vm), args[0].string) && give(result, value_bool(true));
}

BUILTIN_ALIAS(user_error, "user_error", trigger_error, "", TRIGGER_ERROR_SIGNATURE);

static bool give_handler(Value *result, const HandlerStack *handlers)
{
    return give(result, value_is_undefined(&handlers->callback) ? value_null() : value_retain(&handlers->callback));
}

static bool set_handler(Vm *vm, HandlerStack *handlers, const Value *callback, int64_t levels, Value *result)
{
    give_handler(result, handlers);
    handler_push(vm, handlers, value_is_null(callback) ? value_undefined() : value_retain(callback), (int32_t)levels);
    return true;
}

BUILTIN(set_error_handler, "?callable $callback, int $error_levels = E_ALL")
{
    return set_handler(vm, &errors_of(vm)->error_handlers, &args[0], args[1].integer, result);
}

BUILTIN(restore_error_handler, ": true")
{
    handler_pop(vm, &errors_of(vm)->error_handlers);
    return give(result, value_bool(true));
}

BUILTIN(get_error_handler, ": ?callable")
{
    return give_handler(result, &errors_of(vm)->error_handlers);
}

BUILTIN(set_exception_handler, "?callable $callback")
{
    return set_handler(vm, &errors_of(vm)->exception_handlers, &args[0], 0, result);
}

BUILTIN(restore_exception_handler, ": true")
{
    handler_pop(vm, &errors_of(vm)->exception_handlers);
    return give(result, value_bool(true));
}

BUILTIN(get_exception_handler, ": ?callable")
{
    return give_handler(result, &errors_of(vm)->exception_handlers);
}

#define EXIT_SIGNATURE "string|int $status = 0: never"

BUILTIN(exit, EXIT_SIGNATURE)
{
    if (value_is_int(&args[0]))
        vm->request->exit_status = (int)args[0].integer;
    else
        output_string(vm, args[0].string);
    return !vm->exception && throw_unwinding(vm, UNWINDING_EXIT);
}

BUILTIN_ALIAS(die, "die", exit, "", EXIT_SIGNATURE);
