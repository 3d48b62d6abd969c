/* callback.h: calling one callable many times from a built-in, as array_map() and usort() do. */
#pragma once
#include "vm/extra_arguments.h"

typedef struct Callback {
    Callable callable;
    Frame *frame, *builtin_frame; /* where each call's goes; both are NULL if call_function() must make the calls */
    uint32_t flags;
} Callback;

/* For calls with `count` arguments, while the running built-in stays the running frame. That frame keeps the callable
 * alive, as argument_callable() sees to. Arguments that it does not declare must fit in SEGMENT_SLACK. */
Callback callback_prepare(Vm *vm, const Callable *callable, uint32_t count);

/* callback_call() without a `frame`, or while something is pending. */
bool callback_call_otherwise(Vm *vm, const Callback *callback, uint32_t count, const Value *arguments, Value *result);

ALWAYS_INLINE void callback_fill_frame(const Callback *callback, Frame *frame, uint32_t count, const Value *arguments)
{
    const Callable *callable = &callback->callable;

    frame->function = callable->function;
    frame->flags = callback->flags;
    if (callable->this)
        frame->this = callable->this;
    else
        frame->called_class = callable->called_class;
    for (uint32_t i = 0; i < count; i++)
        value_store(&frame->registers[i], value_copy(&arguments[i]));
}

/* As call_function(), but `result` is never NULL. With `takes_first` it takes the first argument, which is no
 * reference. The callee may then be its only owner, and write to it without a copy. */
ALWAYS_INLINE bool callback_run(Vm *vm, const Callback *callback, uint32_t count, const Value *arguments,
                                bool takes_first, Value *result)
{
    const Callable *callable = &callback->callable;
    Frame *frame = callback->frame;

    if (UNLIKELY(!frame || vm->exception || vm_interrupts_callback(vm))) {
        bool has_returned = callback_call_otherwise(vm, callback, count, arguments, result);
        if (takes_first)
            value_release(vm, arguments);
        return has_returned;
    }
    callback_fill_frame(callback, frame, count, arguments);
    if (takes_first && arguments->is_counted)
        arguments->counted->count--;
    result->word = TYPE_NULL;
    *frame_result_address(frame) = result;
    if (LIKELY(count <= callable->function->parameter_count))
        frame_link(vm, vm->stack.frame, frame, count);
    else
        frame_link_with_any_count(vm, vm->stack.frame, frame, count);
    vm_execute(vm, callable->function->entry);
    if (LIKELY(!vm->exception))
        return true;
    value_replace(vm, result, value_null());
    return false;
}

ALWAYS_INLINE bool callback_call(Vm *vm, const Callback *callback, uint32_t count, const Value *arguments,
                                 Value *result)
{
    return callback_run(vm, callback, count, arguments, false, result);
}
