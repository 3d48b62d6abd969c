/* shutdown.h: what scripts and extensions ask to have run at the end of the request. */
#pragma once
#include "vm/call.h"

/* Does register_shutdown_function(). It retains `callback` and takes `arguments`. */
void shutdown_register(Vm *vm, const Callable *callback, Array *arguments);

/* Calls those functions in order, until one exits or fails. */
void shutdown_call_functions(Vm *vm);

/* Returns the next step that request_at_end() registered, or NULL. */
typedef void EndStep(Vm *vm);
EndStep *shutdown_next_step(Vm *vm);
