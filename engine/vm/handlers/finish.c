/* finish.c: the endings of handlers that release something. */
#include "vm/handlers/handler.h"
#include "vm/step.h"

static DISPATCHES const Instruction *release_slowly(Vm *vm, Frame *frame, const Instruction *pc, Counted *counted,
                                                    const Instruction *next)
{
    frame->pc = pc;
    if (counted->count == 0)
        counted_destroy(vm, counted);
    else
        collector_suspect(vm, counted);
    DISPATCH_OR_UNWIND(next);
}

ALWAYS_INLINE bool is_small_string(const Counted *counted)
{
    return (counted->bits & COUNTED_TYPE_MASK) == TYPE_STRING &&
           heap_is_fine(string_block_size(((const String *)counted)->length));
}

DISPATCHES const Instruction *finish_release(Vm *vm, Frame *frame, const Instruction *pc, Counted *counted,
                                             const Instruction *next)
{
    if (!is_small_string(counted))
        return release_slowly(vm, frame, pc, counted, next);
    vm_free(vm, counted, string_block_size(((String *)counted)->length));
    DISPATCH(frame, next);
}

static DISPATCHES const Instruction *assign_with_types(Vm *vm, Frame *frame, const Instruction *pc, Value *variable,
                                                       Value value)
{
    frame->pc = pc;
    value_assign(vm, variable, value, NULL);
    DISPATCH_OR_UNWIND(pc + 1);
}

DISPATCHES const Instruction *finish_assignment(Vm *vm, Frame *frame, const Instruction *pc, Value *variable,
                                                Value value)
{
    if (value_is_reference(variable)) {
        if (UNLIKELY(variable->reference->sources))
            return assign_with_types(vm, frame, pc, variable, value);
        variable = &variable->reference->value;
    }
    Value old = value_load(variable);
    value_store(variable, value);
    if (release_quietly(vm, &old))
        NEXT();
    old.counted->count--;
    return release_slowly(vm, frame, pc, old.counted, pc + 1);
}

DISPATCHES const Instruction *finish_assignment_with_result(Vm *vm, Frame *frame, const Instruction *pc,
                                                            Value *variable, Value value)
{
    variable = value_target(variable);
    Value old = value_load(variable);
    value_store(variable, value);
    value_store(frame_register(frame, pc[1].a), value_retain(variable));
    if (release_quietly(vm, &old))
        DISPATCH(frame, pc + 2);
    old.counted->count--;
    return release_slowly(vm, frame, pc, old.counted, pc + 2);
}

static NOINLINE void destroy_operand(Vm *vm, Counted *counted, Value result)
{
    counted_destroy(vm, counted);
    if (UNLIKELY(vm->exception))
        value_release(vm, &result);
}

DISPATCHES const Instruction *finish_release_and_result(Vm *vm, Frame *frame, const Instruction *pc, Counted *counted,
                                                        Value result)
{
    frame->pc = pc;
    destroy_operand(vm, counted, result);
    if (UNLIKELY(vm->exception))
        DISPATCH_OR_UNWIND(NULL);
    if (!is_temporary(frame, pc->a))
        return finish_assignment(vm, frame, pc, REGISTER_OF(a), result);
    value_store(REGISTER_OF(a), result);
    NEXT();
}
