/* extra_arguments.h: beginning a call of PHP code that is variadic, or gets more arguments than it declares. */
#pragma once
#include "vm/build_array.h"
#include "vm/frame.h"

/* frame_link() for any count of arguments, of which none is named. */
ALWAYS_INLINE void frame_link_with_any_count(Vm *vm, Frame *caller, Frame *frame, uint32_t count)
{
    const Function *function = frame->function;
    uint32_t declared = function->parameter_count;
    Value rest = value_array(array_empty());

    if (count > declared) {
        frame->extra = build_list(vm, frame->registers + declared, count - declared);
        frame->flags |= FRAME_HAS_EXTRA;
        rest = (Value){.array = frame->extra, .word = TYPE_ARRAY | VALUE_COUNTED};
    }
    frame_link(vm, caller, frame, count < declared ? count : declared);
    frame->argument_count = count;
    if (function->flags & FUNCTION_VARIADIC)
        value_store(&frame->registers[declared], value_retain(&rest));
}
