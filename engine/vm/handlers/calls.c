/* calls.c: passing arguments, and making a call. */
#include "vm/handlers/calls.h"
#include "vm/build_array.h"
#include "vm/call.h"
#include "vm/extra_arguments.h"

BODY(send_local)
{
    uint32_t by_reference = ((Frame *)REGISTER_OF(c))->function->reference_mask;
    Value *value = REGISTER_OF(b);

    if (UNLIKELY(by_reference)) {
        by_reference >>= (uint32_t)(pc->a - pc->c - FRAME_HEADER_SIZE) / REGISTER_SIZE;
        if (by_reference & 1 && !value_is_reference(value)) {
            NEEDS_ROOM();
            frame->pc = pc;
            value_make_reference(vm, value);
        }
        if (by_reference & 1)
            RESULT(value_retain(value));
    }
    if (!IS_COPYABLE(b, value))
        GENERAL();
    Value *argument = REGISTER_OF(a);
    value_store(argument, COPY(b, value));
    if (shape.fusion != FUSED_TWICE || UNLIKELY(by_reference & 2))
        NEXT();
    value = frame_register(frame, pc[1].b);
    if (!IS_COPYABLE(b, value))
        NEXT();
    value_store(argument + 1, COPY(b, value));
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

DISPATCHES const Instruction *enter_by_step(Vm *vm, Frame *frame)
{
    const char *entry = (const char *)frame->function->entry;

    /* No trail may know the function. Its first literals lie just ahead of its code. */
    for (int line = -1; line < 3; line++)
        __builtin_prefetch(entry + line * CACHE_LINE_SIZE);
    trail_step(vm, frame->function);
    DISPATCH(frame, frame->function->entry);
}

/* Turns the frame of a method that does not exist into one of __call() or __callStatic(). */
static DISPATCHES const Instruction *call_magic(Vm *vm, Frame *frame, const Instruction *pc, Handler *general)
{
    Frame *callee = CALLEE();
    const Function *magic = callee->flags & FRAME_HAS_THIS ? callee->this->class->special[SPECIAL_CALL]
                                                           : callee->called_class->special[SPECIAL_CALL_STATIC];
    uint32_t count = (uint32_t)pc->c;

    if (!function_is_plain(magic, 2) || !fits(vm, callee, magic))
        return general(vm, frame, pc);
    frame->pc = pc;
    Array *list = build_list(vm, callee->registers, count);
    value_store(&callee->registers[0], value_string(callee->magic_name));
    value_store(&callee->registers[1], value_array(list));
    callee->function = magic;
    callee->flags &= ~FRAME_HAS_MAGIC_NAME;
    frame_link(vm, frame, callee, 2);
    ENTER(callee, magic);
}

static DISPATCHES const Instruction *call_with_any_count(Vm *vm, Frame *frame, const Instruction *pc, Handler *general)
{
    Frame *callee = CALLEE();
    const Function *function = callee->function;

    if (UNLIKELY(function->flags & UNUSUAL_FUNCTION || (uint32_t)pc->c < function->required_count))
        return function == &trampoline_function ? call_magic(vm, frame, pc, general) : general(vm, frame, pc);
    frame->pc = pc;
    frame_link_with_any_count(vm, frame, callee, (uint32_t)pc->c);
    ENTER(callee, function);
}

/* The usual call with more arguments than are declared needs no C stack frame. */
DISPATCHES const Instruction *call_with_extra(Vm *vm, Frame *frame, const Instruction *pc, Handler *general)
{
    Frame *callee = CALLEE();
    const Function *function = callee->function;
    uint32_t count = (uint32_t)pc->c, declared = function->parameter_count;
    bool is_variadic = function->flags & FUNCTION_VARIADIC;
    Value rest = {.array = array_empty(), .word = TYPE_ARRAY};

    if (function->flags & UNUSUAL_FUNCTION || count < declared)
        return call_with_any_count(vm, frame, pc, general);
    if (count > declared) {
        Array *list = array_try_new(vm, count - declared);
        if (UNLIKELY(!list))
            return call_with_any_count(vm, frame, pc, general);
        callee->extra = fill_list(list, &callee->registers[declared], count - declared);
        callee->flags |= FRAME_HAS_EXTRA;
        list->header.count += is_variadic;
        rest = (Value){.array = list, .word = TYPE_ARRAY | VALUE_COUNTED};
    }
    if (LIKELY(is_variadic))
        value_store(&callee->registers[declared++], rest);
    frame->pc = pc;
    frame_link(vm, frame, callee, declared);
    callee->argument_count = (uint32_t)pc->c;
    ENTER(callee, callee->function);
}

MODE_VARIANTS(CALL, in_place, call, 0, CALL_FROM_GENERATOR, X, X, X)
MODE_VARIANTS(CALL_FUNCTION, in_place, call, 0, CALL_FROM_GENERATOR | CALL_RECURSES, X, X, X)
MODE_VARIANTS(CALL_FUNCTION, recursive, call, CALL_RECURSES, CALL_FROM_GENERATOR | CALL_RECURSES, X, X, X)
