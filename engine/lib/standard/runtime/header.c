/* header.c: the response's headers and status. */
#include "lib/builtin.h"
#include "request/headers.h"
#include "site/engine.h"

BUILTIN(header, "string $header, bool $replace = true, int $response_code = 0: void")
{
    headers_add(vm, args[0].string->bytes, args[0].string->length, value_is_true(&args[1]), (int)args[2].integer);
    return true;
}

BUILTIN(header_remove, "?string $name = null: void")
{
    if (!headers_check_unsent(vm))
        return true;
    if (value_is_null(&args[0]))
        headers_remove(vm, NULL, 0);
    else if (strchr(args[0].string->bytes, ':'))
        raise_warning(vm, "Header to delete may not contain colon.");
    else
        headers_remove(vm, args[0].string->bytes, args[0].string->length);
    return true;
}

BUILTIN(header_register_callback, "callable $callback: bool")
{
    Headers *headers = headers_of(vm);
    Callable callback, old = headers->before_sending;

    if (!argument_callable(vm, 1, &callback))
        return false;
    if (!headers->are_sent) {
        callable_retain(&callback);
        headers->before_sending = callback;
        if (old.function)
            callable_release(vm, &old);
    }
    return give(result, value_bool(true));
}

BUILTIN(headers_sent, "&$filename = null, &$line = null: bool")
{
    const Headers *headers = headers_of(vm);
    Location start = headers->are_sent ? headers->output_start : (Location){0};

    return argument_assign(vm, &args[0], value_string(start.path ? string_retain(start.path) : string_empty())) &&
           argument_assign(vm, &args[1], value_int(start.line)) && give(result, value_bool(headers->are_sent));
}

BUILTIN(headers_list, ": array")
{
    const Headers *headers = headers_of(vm);
    Array *list = array_new(vm, headers->count);

    /* The command sends none. */
    for (uint32_t index = 0; index < headers->count && vm->engine->options.interface != PHTML_COMMAND; index++)
        array_push(vm, list, value_string(string_retain(headers->lines[index])));
    return give(result, value_array(list));
}

BUILTIN(http_response_code, "int $response_code = 0: int|bool")
{
    Headers *headers = headers_of(vm);
    int old = headers->status;

    if (!args[0].integer)
        return give(result, old ? value_int(old) : value_bool(false));
    if (headers->are_sent) {
        Location start = headers->output_start;
        builtin_warning(vm, "Cannot set response code - headers already sent%s",
                        start.path ? vm_format(vm, " (output started at %s:%u)", start.path->bytes, start.line) : "");
        return give(result, value_bool(false));
    }
    /* Sites on mod_php have always been able to overrule their own status line. */
    if (headers->has_status_line && vm->engine->options.interface != PHTML_APACHE)
        builtin_warning(vm, "Calling http_response_code() after header('HTTP/...') has no effect");
    else
        headers_set_status(vm, (int)args[0].integer);
    return give(result, old ? value_int(old) : value_bool(true));
}
