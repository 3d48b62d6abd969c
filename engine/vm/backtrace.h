/* backtrace.h: a backtrace in compact form. Few exceptions are ever asked for their trace, so they keep one of these
 * and make PHP's arrays from it only then. */
#pragma once
#include "vm/exception.h"

typedef struct Backtrace {
    struct BacktraceCall *calls;
    uint32_t count, capacity;
} Backtrace;

/* Records the calls from `frame` outwards, with the options and the limit of backtrace_new(). */
void backtrace_capture(Vm *vm, Backtrace *trace, const Frame *frame, uint32_t options, int64_t limit);

/* Whether the frame computes a constant expression that is just a constant's name. Its errors lie where it is used. */
bool frame_only_names_constant(const Frame *frame);

/* Returns it as an owned array. */
Array *backtrace_to_array(Vm *vm, const Backtrace *trace);

/* Leaves it empty. */
void backtrace_free(Vm *vm, Backtrace *trace);
void backtrace_trace(const Backtrace *trace, Tracer *tracer);
