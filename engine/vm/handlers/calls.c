/* calls.c: passing arguments, and making a call. */
#include "vm/handlers/calls.h"
#include "vm/build_array.h"

BODY(send_local)
{
    const Function *function = ((Frame *)REGISTER_OF(c))->function;
    Value *value = REGISTER_OF(b);

    if (UNLIKELY(function->reference_mask)) {
        NEEDS_ROOM();
        frame->pc = pc;
        if (function->reference_mask >> (pc->a - pc->c - FRAME_HEADER_SIZE) / REGISTER_SIZE & 1) {
            value_make_reference(vm, value);
            RESULT(value_retain(value));
        }
    }
    if (!IS_READABLE(b, value))
        GENERAL();
    value_store(REGISTER_OF(a), value_retain(value));
    if (shape.fusion != FUSED_TWICE || !shape.again)
        NEXT();
    value = frame_register(frame, pc[1].b);
    if (!IS_READABLE(b, value))
        NEXT();
    value_store(REGISTER_OF(a) + 1, value_retain(value));
    DISPATCH(frame, pc + 2);
}
VARIANTS(SEND_LOCAL, send_local, T, L, X)
FUSED_VARIANTS(SEND_LOCAL, two, send_local, FUSED_TWICE, T, L, X)

BODY(jump_if_by_reference)
{
    uint32_t mask = ((Frame *)REGISTER_OF(b))->function->reference_mask;

    if (LIKELY(!mask))
        NEXT();
    if (!value_is_int(OPERAND(c)) || OPERAND(c)->integer > ARGUMENT_SOURCE_BITS)
        GENERAL();
    BRANCH(mask >> OPERAND(c)->integer & 1);
}
VARIANTS(JUMP_IF_BY_REFERENCE, jump_if_by_reference, X, X, K)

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

DISPATCHES const Instruction *call_with_extra(Vm *vm, Frame *frame, const Instruction *pc, Handler *general)
{
    Frame *callee = CALLEE();
    const Function *function = callee->function;

    if (function->flags & UNUSUAL_FUNCTION || (uint32_t)pc->c < function->required_count)
        return general(vm, frame, pc);
    frame->pc = pc;
    prefetch_around_entry(function);
    frame_link_with_any_count(vm, frame, callee, (uint32_t)pc->c);
    DISPATCH(callee, function->entry);
}

MODE_VARIANTS(CALL, in_place, call, 0, CALL_FROM_GENERATOR, X, X, X)
MODE_VARIANTS(CALL_FUNCTION, in_place, call, 0, CALL_FROM_GENERATOR, X, X, X)

/* An argument for CALL_WITH that is neither named nor wanted by reference. */
BODY(add_argument)
{
    Array *arguments = REGISTER_OF(a)->array;
    Value *value = OPERAND(c);

    if (((Frame *)(REGISTER_OF(a) - FRAME_HEADER_REGISTERS))->function->reference_mask || !array_is_packed(arguments) ||
        !IS_READABLE(c, value))
        GENERAL();
    frame->pc = pc;
    array_push(vm, arguments, TAKE(c, value));
    NEXT();
}
VARIANTS(ADD_ARGUMENT, add_argument, X, N, LTK)

/* call_user_func_array() and `...` with a list, for PHP code that takes it by value. */
BODY(call_with_list)
{
    Frame *callee = CALLEE();
    const Function *function = callee->function;
    Value *operand = OPERAND(b);

    NEEDS_ROOM();
    if (!HAS_TYPE(b, operand, TYPE_ARRAY) || !array_is_vector(operand->array) || function->reference_mask ||
        function->flags & (UNUSUAL_FUNCTION | FUNCTION_BUILTIN) || vm_is_interrupted(vm))
        GENERAL();
    const Value list = value_load(operand);
    uint32_t count = list.array->count;
    if (count < function->required_count ||
        (char *)callee + function->frame_size + count * sizeof(Value) > vm->stack.end)
        GENERAL();

    frame->pc = pc;
    for (uint32_t i = 0; i < count; i++)
        value_store(&callee->registers[i], value_copy(&list.array->values[i]));
    /* The arguments hold all that it does, so no destructor runs. */
    if (shape.b == KIND_T && list.is_counted && --list.counted->count == 0)
        counted_destroy(vm, list.counted);
    frame_link_with_any_count(vm, frame, callee, count);
    DISPATCH(callee, function->entry);
}
MODE_VARIANTS(CALL_WITH, in_place, call_with_list, 0, CALL_FROM_GENERATOR, X, LT, X)
