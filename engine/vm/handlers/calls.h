/* calls.h: what the handlers of calls share. */
#pragma once
#include "cache/trail.h"
#include "vm/handlers/handler.h"

#define CALLEE() ((Frame *)REGISTER_OF(a))

ALWAYS_INLINE bool fits(const Vm *vm, const Frame *callee, const Function *function)
{
    return (const char *)callee + function->frame_size <= vm->stack.end;
}

ALWAYS_INLINE bool is_closure(const Object *object)
{
    return object->class == CLASS_IF_COMPILED(Closure);
}

/* A generator's registers are on the heap, so a frame that it has started there moves to this place on the stack. */
ALWAYS_INLINE Frame *frame_for_generator(const Vm *vm)
{
    return (Frame *)(stack_top(vm) + FRAME_PREFIX_SIZE);
}

ALWAYS_INLINE void copy_frame(Frame *to, const Frame *from, uint32_t count)
{
    to->function = from->function;
    to->flags = from->flags;
    to->this = from->this;
    for (uint32_t i = 0; i < count; i++)
        value_store(&to->registers[i], value_load(&from->registers[i]));
}

/* Does a call instruction whose frame has its header, fits, and is a built-in's. */
const Instruction *call_builtin(Vm *vm, Frame *frame, const Instruction *pc, Handler *general);

/* Whether a built-in's signature takes these arguments as they are, with only constant defaults to fill in. With
 * `converts`, scalars are coerced in place where that is quiet, as the general handler would. */
bool builtin_accepts(Vm *vm, const Function *function, Value *arguments, uint32_t count, bool converts);

/* Calls a built-in that accepts its `count` arguments. Having been unpacked, they may reach past the caller's
 * registers. */
const Instruction *call_builtin_unpacked(Vm *vm, Frame *frame, const Instruction *pc, uint32_t count);

/* call_builtin() for a variadic function of PHP code, or for more arguments than one declares. */
const Instruction *call_with_extra(Vm *vm, Frame *frame, const Instruction *pc, Handler *general);

/* Most functions of an application run too seldom to stay in the processor's cache. Asking for the lines that a call
 * needs all at once makes their misses overlap. In the opcode cache, literals and code follow their Function. */
ALWAYS_INLINE void prefetch_function(const Function *function)
{
    for (int line = 1; line < 4; line++)
        __builtin_prefetch((const char *)function + line * CACHE_LINE_SIZE);
    __builtin_prefetch(function->entry);
}

const Instruction *enter_by_step(Vm *vm, Frame *frame);

/* Goes on in `callee`, which frame_link() has made the running frame. */
#define ENTER(callee, function) \
    do { \
        if (trail_is_step(vm, function)) \
            return enter_by_step(vm, callee); \
        DISPATCH(callee, (function)->entry); \
    } while (0)

BODY(call)
{
    Frame *callee = CALLEE();
    uint32_t count = (uint32_t)pc->c;

    if (count > ARGUMENT_SOURCE_BITS) /* more go through CALL_WITH */
        __builtin_unreachable();
    if (shape.opcode == OP_CALL_FUNCTION) {
        /* The next instruction waits for each load that leads to the callee. A closure runs a copy of its function. */
        callee->function = shape.mode == CALL_RECURSES
                               ? frame->function
                               : vm->symbols[((const Name *)instruction_relative(pc, pc->b))->symbol];
        callee->flags = 0;
        if (UNLIKELY(shape.mode == CALL_RECURSES ? callee->function->flags & FUNCTION_IN_CLOSURE : !callee->function))
            GENERAL();
    } else if (UNLIKELY(callee->function->reference_mask & (uint32_t)pc->b)) {
        GENERAL();
    }
    const Function *function = callee->function;
    if (UNLIKELY(!fits(vm, callee, function) || vm_is_interrupted(vm)))
        GENERAL();
    if (UNLIKELY(!function_is_plain(function, count)))
        return function->flags & FUNCTION_BUILTIN ? call_builtin(vm, frame, pc, shape.general)
                                                  : call_with_extra(vm, frame, pc, shape.general);
    frame_link(vm, frame, callee, count);
    frame->pc = pc;
    ENTER(callee, function);
}
