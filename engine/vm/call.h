/* call.h: calling PHP functions from C. */
#pragma once
#include "value/upcalls.h"

/* The `function` of a Callable that goes to __call(), or to __callStatic() if it has no `this`. */
extern const Function trampoline_function __attribute__((visibility("hidden")));

/* As call_function() in upcalls.h, with the elements of `more`, which may be NULL, after `arguments`; string keys name
 * parameters. With `keeps_reference`, a function that returns by reference gives a reference. */
bool call_function_with(Vm *vm, const Callable *callee, uint32_t count, const Value *arguments, const Array *more,
                        bool keeps_reference, Value *result);

/* Resolves `value` in the running scope and calls it. Throws Error if it is not callable. */
bool call_value(Vm *vm, const Value *value, uint32_t count, const Value *arguments, Value *result);

/* Calls the method of that name, whatever its visibility. Throws Error if there is none. */
bool call_method_named(Vm *vm, Object *object, const char *name, uint32_t count, const Value *arguments, Value *result);

/* Does `new`: returns an owned object after its constructor ran, or NULL on failure. `more` is as above. */
Object *call_constructor(Vm *vm, const Class *class, uint32_t count, const Value *arguments, const Array *more);

/* Runs a loaded unit's top level on the global variables. `result` is what it returns, and may be NULL. */
bool call_script(Vm *vm, const Unit *unit, Value *result);

/* Whether the owned arguments are scalars that the built-in accepts, once those that are quietly coerced have been. It
 * has a parameter for each. */
bool builtin_takes_scalars(Vm *vm, const Function *builtin, uint32_t count, Value *arguments);

/* Returns an owned list of a frame's arguments as they are now; with `with_named`, unknown named ones follow. */
Array *frame_arguments(Vm *vm, const Frame *frame, bool with_named);

/* The line that a frame of PHP code is at. */
uint32_t frame_line(const Frame *frame);

/* If the frame is at an `include`, `require_once`, `eval` or the like, returns that word; else NULL. */
const char *frame_include_word(const Frame *frame);

/* Tells the collector of all that a suspended frame owns, not counting frames that it has called. */
void frame_trace(Vm *vm, const Frame *frame, Tracer *tracer);

/* Gives `vm->stack` an empty stack, at the start of a request or a fiber, and after a fatal error. */
void call_stack_start(Vm *vm, size_t first_segment_size);

/* Frees a fiber's stack once no frame is left on it. */
void call_stack_free(Vm *vm, CallStack *stack);
