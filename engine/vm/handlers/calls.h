/* calls.h: what the handlers of calls share. */
#pragma once
#include "vm/handlers/handler.h"

#define CALLEE() ((Frame *)REGISTER_OF(a))

ALWAYS_INLINE bool fits(const Vm *vm, const Frame *callee, const Function *function)
{
    return (const char *)callee + function->frame_size <= vm->stack.end;
}

ALWAYS_INLINE bool is_closure(const Object *object)
{
    extern BuiltinClass builtin_class_Closure __attribute__((visibility("hidden")));

    return object->class == builtin_class_Closure.class;
}

/* Does a call instruction whose frame has its header, fits, and is a built-in's. */
const Instruction *call_builtin(Vm *vm, Frame *frame, const Instruction *pc, Handler *general);
