/* errors.c: an error's way from where it is raised to the script's handler, or to the page and the log. */
#include "request/errors.h"
#include "cache/builtins.h"
#include "request/buffering.h"
#include "request/fi_page.h"
#include "request/headers.h"
#include "request/request.h"
#include "value/php5.h"
#include "vm/call.h"
#include "vm/exception.h"
#include "vm/include.h"
#include <stdlib.h>

#define LONGEST_FATAL_TRACE 1000
#define UNHANDLED_LEVELS (E_ERROR | E_PARSE | E_CORE_ERROR | E_CORE_WARNING | E_COMPILE_ERROR | E_COMPILE_WARNING)

#define FORMAT_INTO(buffer, format) \
    do { \
        va_list arguments; \
        va_start(arguments, format); \
        buffer_append_vformat(buffer, format, arguments); \
        va_end(arguments); \
    } while (0)

REQUEST_STATE(Errors, errors_state)

int32_t errors_default_levels(const Vm *vm)
{
    return vm_is_php5(vm) ? E_ALL & ~(E_NOTICE | E_DEPRECATED) : E_ALL;
}

static bool change_error_reporting(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    /* Having no value, which ini_restore() may go back to, is the immutable empty string. */
    vm->error_reporting = value == string_empty() ? errors_default_levels(vm) : (int32_t)strtol(value->bytes, NULL, 10);
    return true;
}

SETTING(error_reporting, "error_reporting", NULL, SETTING_ALL, change_error_reporting);
SETTING(fatal_error_backtraces, "fatal_error_backtraces", "1", SETTING_ALL, NULL);
SETTING(ignore_repeated_errors, "ignore_repeated_errors", "0", SETTING_ALL, NULL);
SETTING(ignore_repeated_source, "ignore_repeated_source", "0", SETTING_ALL, NULL);
EXTERN_SETTING(exception_ignore_args);

Errors *errors_of(Vm *vm)
{
    return errors_state(vm);
}

/* Handlers */

void handler_push(Vm *vm, HandlerStack *stack, Value callback, int32_t levels)
{
    HandlerStack *previous = vm_allocate(vm, sizeof *previous);
    *previous = *stack;
    *stack = (HandlerStack){callback, levels, previous};
}

void handler_pop(Vm *vm, HandlerStack *stack)
{
    Value callback = stack->callback;
    HandlerStack *previous = stack->previous;

    *stack = previous ? *previous : (HandlerStack){0};
    if (previous)
        vm_free(vm, previous, sizeof *previous);
    value_release(vm, &callback);
}

static String *location_path(Location location)
{
    return location.path ? location.path : LITERAL("Unknown");
}

bool errors_have_handler(Vm *vm)
{
    return !value_is_undefined(&errors_state(vm)->error_handlers.callback);
}

/* Returns whether the handler dealt with the error. It is out of office while it runs, and may name a successor. */
static bool call_error_handler(Vm *vm, ErrorLevel level, Location location, const String *message)
{
    HandlerStack *handlers = &errors_state(vm)->error_handlers;
    Value callback = handlers->callback, result;
    Value arguments[] = {value_int(level), value_string(message), value_string(location_path(location)),
                         value_int(location.line), value_null()};

    if (value_is_undefined(&callback) || !(handlers->levels & level) || (level & UNHANDLED_LEVELS))
        return false;
    if (vm->exception)
        return true;
    handlers->callback = value_undefined();
    result = value_null();
    Value *context = &arguments[COUNT_OF(arguments) - 1];
    if (vm_is_php5(vm))
        *context = value_array(php5_error_context(vm));
    call_value(vm, &callback, COUNT_OF(arguments) - value_is_null(context), arguments, &result);
    value_release(vm, context);
    bool is_handled = !value_is_false(&result);
    value_release(vm, &result);
    if (value_is_undefined(&handlers->callback))
        handlers->callback = callback;
    else
        value_release(vm, &callback);
    return is_handled;
}

/* Returns whether the handler left a new one in office. */
static bool call_exception_handler(Vm *vm, Object *exception)
{
    HandlerStack *handlers = &errors_state(vm)->exception_handlers;
    Value callback = value_retain(&handlers->callback), argument = value_object(exception);

    handler_push(vm, handlers, value_undefined(), 0);
    call_value(vm, &callback, 1, &argument, NULL);
    bool has_successor = !value_is_undefined(&handlers->callback);
    if (!has_successor)
        handler_pop(vm, handlers);
    value_release(vm, &callback);
    return has_successor;
}

bool errors_settle_exception(Vm *vm)
{
    bool may_handle = true, is_settled = true;

    while (vm->exception) {
        if (vm_is_php5(vm))
            php5_fail_on_error(vm);
        Object *exception = exception_take(vm);
        if (exception_unwinding(exception) != UNWINDING_NONE) {
            is_settled = false;
        } else if (may_handle && !value_is_undefined(&errors_state(vm)->exception_handlers.callback)) {
            may_handle = call_exception_handler(vm, exception);
        } else {
            exception_report(vm, object_retain(exception), E_ERROR);
            is_settled = false;
        }
        object_release(vm, exception);
        vm_check_time(vm);
    }
    return is_settled;
}

/* Reporting */

void errors_forget_last(Vm *vm)
{
    LastError last = errors_state(vm)->last;

    errors_state(vm)->last = (LastError){0};
    if (last.message)
        string_release(vm, last.message);
    if (last.trace)
        array_release(vm, last.trace);
}

static bool repeats_last_error(Vm *vm, Location location, const String *message)
{
    const LastError *last = &errors_state(vm)->last;

    return last->message && setting_bool(vm, &setting_ignore_repeated_errors) &&
           string_equals(last->message, message) &&
           (setting_bool(vm, &setting_ignore_repeated_source) ||
            (last->location.line == location.line && string_equals(last->location.path, location.path)));
}

/* Takes `trace`, which may be NULL. */
static void report(Vm *vm, ErrorLevel level, Location location, const String *message, Array *trace)
{
    location.path = location_path(location);
    bool is_new = !repeats_last_error(vm, location, message);

    if (level & E_FATAL) {
        vm->request->exit_status = FATAL_EXIT_STATUS;
        if (!errors_are_displayed(vm))
            headers_note_failure(vm);
    }
    if (is_new) {
        errors_forget_last(vm);
        errors_state(vm)->last =
            (LastError){string_retain(message), level, location, trace ? array_retain(trace) : NULL};
    }
    if (is_new && (level & (vm->error_reporting | E_CORE_ERROR | E_CORE_WARNING)))
        error_output(vm, level, location, message, trace);
    if (trace)
        array_release(vm, trace);
}

void errors_report_fatal(Vm *vm, ErrorLevel level, Location location, String *message, bool with_trace)
{
    Array *trace = NULL;

    if (vm_is_boot(vm))
        builtins_reject(location.line, message->bytes);
    vm->destructors_disabled = true;
    if (vm_is_php5(vm) && level != E_USER_ERROR) {
        ErrorLevel unused = level;
        message = php5_reword(vm, &unused, message) ?: message;
    }
    if (vm->exception) {
        Object *exception = exception_take(vm);
        if (with_trace && exception_unwinding(exception) == UNWINDING_NONE)
            exception_report(vm, exception, E_WARNING);
        vm->exception = NULL;
    }
    if (buffers_are_running(vm))
        buffers_abandon(vm);
    if (with_trace && !vm_is_php5(vm) && setting_bool(vm, &setting_fatal_error_backtraces))
        trace = backtrace_new(vm, vm->stack.frame,
                              setting_bool(vm, &setting_exception_ignore_args) ? BACKTRACE_IGNORE_ARGUMENTS : 0,
                              LONGEST_FATAL_TRACE);
    report(vm, level, location, message, trace);
    string_release(vm, message);
}

/* Raising */

static bool raise_as_worded(Vm *vm, ErrorLevel level, Location location, String *message)
{
    if (vm->dialect == DIALECT_FI && vm->stack.frame) {
        fi_report(vm, message);
        return !vm->exception;
    }
    if (call_error_handler(vm, level, location, message))
        return !vm->exception;
    if (level & (E_USER_ERROR | E_RECOVERABLE_ERROR)) {
        errors_report_fatal(vm, level, location, string_retain(message), true);
        request_bail_out(vm);
    }
    int exit_status = vm->request->exit_status;
    report(vm, level, location, message, NULL);
    vm->request->exit_status = exit_status; /* PHP 5 goes on after a parse error in eval() */
    if (vm_is_php5(vm))
        php5_track_error(vm, message);
    return !vm->exception;
}

bool raise_message(Vm *vm, ErrorLevel level, Location location, String *message)
{
    if (!vm_is_php5(vm) || level & (E_USER_ERROR | E_USER_WARNING | E_USER_NOTICE | E_USER_DEPRECATED))
        return raise_as_worded(vm, level, location, message);

    String *reworded = php5_reword(vm, &level, message);
    if (reworded) {
        raise_as_worded(vm, level, location, reworded);
        string_release(vm, reworded);
    }
    return !vm->exception;
}

static bool raise_buffer(Vm *vm, ErrorLevel level, Location location, Buffer *text)
{
    String *message = buffer_finish(text);
    bool is_clear = raise_message(vm, level, location, message);
    string_release(vm, message);
    return is_clear;
}

bool raise_error(Vm *vm, ErrorLevel level, const char *format, ...)
{
    Buffer text = buffer_new(vm);
    FORMAT_INTO(&text, format);
    return raise_buffer(vm, level, vm_location(vm), &text);
}

bool raise_error_at(Vm *vm, ErrorLevel level, Location location, const char *format, ...)
{
    Buffer text = buffer_new(vm);
    FORMAT_INTO(&text, format);
    return raise_buffer(vm, level, location, &text);
}

static Buffer name_origin(Vm *vm, const char *detail)
{
    const Frame *frame = vm->stack.frame;
    Buffer text = buffer_new(vm);

    if (!frame) {
        buffer_append_text(&text, vm->request->is_ending ? "PHP Request Shutdown: " : "PHP Request Startup: ");
        return text;
    }
    const Function *function = frame->function;
    const char *include_word = function->flags & FUNCTION_BUILTIN ? NULL : frame_include_word(frame);
    if (include_word || (function->flags & FUNCTION_SCRIPT))
        buffer_append_text(&text, include_word ? include_word : "main");
    else if (function->scope)
        buffer_append_format(&text, "%s::%s", function->scope->name.text->bytes, function_name(vm, function)->bytes);
    else
        buffer_append_string(&text, function_name(vm, function));
    buffer_append_format(&text, "(%s): ", detail);
    return text;
}

bool builtin_error(Vm *vm, ErrorLevel level, const char *format, ...)
{
    Buffer text = name_origin(vm, "");
    FORMAT_INTO(&text, format);
    return raise_buffer(vm, level, vm_location(vm), &text);
}

bool builtin_error_about(Vm *vm, ErrorLevel level, const char *detail, const char *format, ...)
{
    Buffer text = name_origin(vm, detail);
    FORMAT_INTO(&text, format);
    return raise_buffer(vm, level, vm_location(vm), &text);
}

void fatal_error(Vm *vm, const char *format, ...)
{
    Buffer text = buffer_new(vm);
    FORMAT_INTO(&text, format);
    errors_report_fatal(vm, E_ERROR, vm_location(vm), buffer_finish(&text), true);
    request_bail_out(vm);
}

void fatal_error_at(Vm *vm, ErrorLevel level, Location location, const char *format, ...)
{
    Buffer text = buffer_new(vm);
    FORMAT_INTO(&text, format);
    errors_report_fatal(vm, level, location, buffer_finish(&text), true);
    request_bail_out(vm);
}

void errors_report_at_start(Vm *vm, ErrorLevel level, const char *format, ...)
{
    if (level == E_DEPRECATED && vm_is_php5(vm))
        return;
    Buffer text = buffer_new(vm);
    FORMAT_INTO(&text, format);
    String *message = buffer_finish(&text);
    report(vm, level, (Location){0}, message, NULL);
    string_release(vm, message);
}
