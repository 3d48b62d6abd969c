/* exception.h: Throwable objects and backtraces. The functions that throw are declared in value/upcalls.h. */
#pragma once
#include "value/upcalls.h"

/* Exception and Error keep their properties in the same slots. */
typedef enum ExceptionSlot {
    EXCEPTION_MESSAGE,
    EXCEPTION_STRING,
    EXCEPTION_CODE,
    EXCEPTION_FILE,
    EXCEPTION_LINE,
    EXCEPTION_TRACE,
    EXCEPTION_PREVIOUS,
} ExceptionSlot;

/* Returns an owned exception that is not thrown yet. Takes `message`. */
Object *exception_new(Vm *vm, const Class *class, String *message, int64_t code);

/* Two things unwind the stack like an exception, but are not Throwable and cannot be caught. */
typedef enum Unwinding {
    UNWINDING_NONE,   /* an ordinary exception */
    UNWINDING_EXIT,   /* exit(): no `finally` runs */
    UNWINDING_CANCEL, /* a suspended fiber is being destroyed: `finally` runs */
} Unwinding;

bool throw_unwinding(Vm *vm, Unwinding kind);
Unwinding exception_unwinding(const Object *exception);

/* Returns the pending exception, owned, and leaves none pending. */
static inline Object *exception_take(Vm *vm)
{
    Object *exception = vm->exception;
    vm->exception = NULL;
    return exception;
}

/* Reports `exception`, which it takes, as "Uncaught ..." at `level`, without ending the request. */
void exception_report(Vm *vm, Object *exception, ErrorLevel level);

typedef enum BacktraceOption {
    BACKTRACE_PROVIDE_OBJECT = 1,
    BACKTRACE_IGNORE_ARGUMENTS = 2,
} BacktraceOption;

/* Returns what debug_backtrace() would in `frame`, owned. A `limit` of 0 is none. */
Array *backtrace_new(Vm *vm, const Frame *frame, uint32_t options, int64_t limit);

/* Appends the "#0 file(line): call()" lines, and with `with_main` the closing "#N {main}". */
void backtrace_append(Vm *vm, Buffer *buffer, const Array *trace, bool with_main);
