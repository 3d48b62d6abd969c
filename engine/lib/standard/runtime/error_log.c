/* error_log.c: the last error, and a script's own lines in the log. */
#include "lib/builtin.h"
#include "request/errors.h"
#include "request/request.h"
#include "request/stream.h"
#include <syslog.h>

typedef enum LogDestination {
    TO_MAIL = 1,
    TO_NETWORK = 2,
    TO_FILE = 3,
    TO_HOST = 4
} LogDestination;

BUILTIN(error_get_last, ": ?array")
{
    const LastError *last = &errors_of(vm)->last;

    if (!last->message)
        return true;
    Array *error = array_new_hash(vm, 5);
    array_set_text(vm, &error, "type", value_int(last->level));
    array_set_text(vm, &error, "message", value_string(string_retain(last->message)));
    array_set_text(vm, &error, "file", value_string(string_retain(last->location.path)));
    array_set_text(vm, &error, "line", value_int(last->location.line));
    if (last->trace)
        array_set_text(vm, &error, "trace", value_array(array_retain(last->trace)));
    return give(result, value_array(error));
}

BUILTIN(error_clear_last, ": void")
{
    errors_forget_last(vm);
    return true;
}

static bool append_to_file(Vm *vm, const char *path, const String *message)
{
    Stream *file = stream_open(vm, path, "a", STREAM_REPORT_ERRORS, NULL);

    if (!file)
        return false;
    bool is_written = stream_write(vm, file, message->bytes, message->length) == (ssize_t)message->length;
    stream_close(vm, file);
    return is_written;
}

static bool send_by_mail(Vm *vm, const Value *args, Value *result)
{
    Value function = value_string(LITERAL("mail")), empty = value_string(string_empty());
    Value arguments[] = {value_is_null(&args[2]) ? empty : args[2], value_string(LITERAL("PHP error_log message")),
                         args[0], value_is_null(&args[3]) ? empty : args[3]};

    if (!value_is_callable(vm, &function, NULL))
        return give(result, value_bool(false));
    return call_value(vm, &function, COUNT_OF(arguments), arguments, result);
}

BUILTIN(error_log,
        "string $message, int $message_type = 0, ?string $destination = null, ?string $additional_headers = null: bool")
{
    const PhtmlRequest *input = vm->request->input;
    const String *message = args[0].string;
    bool has_destination = value_is_string(&args[2]);

    if (has_destination && !argument_has_no_nul(vm, 3))
        return false;
    switch (args[1].integer) {
    case TO_MAIL:
        return send_by_mail(vm, args, result);
    case TO_NETWORK:
        return throw_value_error(vm, "TCP/IP option is not available for error logging");
    case TO_FILE:
        return give(result, value_bool(append_to_file(vm, has_destination ? args[2].string->bytes : "", message)));
    case TO_HOST:
        input->host->log(input->context, LOG_NOTICE, message->bytes);
        break;
    default:
        log_message(vm, LOG_NOTICE, message->bytes);
    }
    return give(result, value_bool(true));
}
