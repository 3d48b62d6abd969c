/* errors.h: the script's error and exception handlers, and the last error. Raising is in value/upcalls.h. */
#pragma once
#include "site/settings.h"
#include "value/upcalls.h"

#define FATAL_EXIT_STATUS 255

/* The current handler, and the ones that restore_error_handler() or its twin goes back to. */
typedef struct HandlerStack {
    Value callback; /* undefined for none */
    int32_t levels;
    struct HandlerStack *previous;
} HandlerStack;

typedef struct LastError {
    String *message; /* NULL for none */
    ErrorLevel level;
    Location location;
    Array *trace; /* of a fatal error, or NULL */
} LastError;

typedef struct Errors {
    HandlerStack error_handlers, exception_handlers;
    LastError last;
} Errors;

EXTERN_SETTING(display_errors);
EXTERN_SETTING(error_reporting);

Errors *errors_of(Vm *vm);

/* What the request's dialect reports while error_reporting has no value. */
int32_t errors_default_levels(const Vm *vm);

/* Makes `callback`, which it takes and which may be undefined, the current handler. */
void handler_push(Vm *vm, HandlerStack *stack, Value callback, int32_t levels);
void handler_pop(Vm *vm, HandlerStack *stack);

void errors_forget_last(Vm *vm);

/* Does all of fatal_error() except leaving. Takes `message`. */
void errors_report_fatal(Vm *vm, ErrorLevel level, Location location, String *message, bool with_trace);

/* Reports a problem with the request's input, as happening before the script however late it is found. */
void errors_report_at_start(Vm *vm, ErrorLevel level, const char *format, ...) PRINTF_LIKE(3, 4);

/* Disposes of a pending exception that no code is left to catch. Returns true if there was none, or the script's
 * handler dealt with it; false after exit() or a fatal report. */
bool errors_settle_exception(Vm *vm);

/* Shows and logs an error as the settings say (error_output.c). `trace` may be NULL. */
void error_output(Vm *vm, ErrorLevel level, Location location, const String *message, const Array *trace);
bool errors_are_displayed(Vm *vm);

/* Appends the time in the request's zone, as the lines of error_log start with it (lib/date/). */
void log_append_time(Vm *vm, Buffer *line);
