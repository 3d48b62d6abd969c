/* dispatch.h: how control passes from one instruction to the next.
 *
 * Every opcode has a general handler (operations/), which is complete. Hot opcodes also have handlers for particular
 * operands (handlers/), which do the common case and leave the rest to the general one. Each handler tail-calls the
 * next. A build that cannot make tail calls has PHTML_DISPATCH_LOOP, and returns each next instruction to a loop. */
#pragma once
#include "compile/opcodes.h"

/* Marks whatever dispatches. The build checks that no such function reaches another other than by a jump. */
#define DISPATCHES __attribute__((noinline))

/* Returns NULL when a frame that C code started has returned, thrown or yielded. */
typedef const Instruction *Handler(Vm *vm, Frame *frame, const Instruction *pc);

#define X(name, a, b, c, formula) Handler general_##name __attribute__((visibility("hidden")));
OPCODES(X)
#undef X

ALWAYS_INLINE Handler *instruction_handler(const Instruction *pc)
{
    return (Handler *)((const char *)general_LOAD + pc->handler);
}

/* Whether it has no handler but its opcode's general one. */
bool instruction_is_general(const Instruction *pc, Opcode opcode);

Handler dispatch_loop, dispatch_back_to_loop;

/* The loop takes a call wherever the other way does. So both have the same flow of control, and the counts that a
 * training run takes with the first can guide the compiling of the second. */
#ifdef PHTML_DISPATCH_LOOP
#define FIRST_HANDLER(pc) dispatch_loop
#define NEXT_HANDLER(pc) dispatch_back_to_loop
#else
#define FIRST_HANDLER(pc) instruction_handler(pc)
#define NEXT_HANDLER(pc) ((Handler *)(vm->handler_base + (pc)->handler))
#endif

/* `running` is also `vm->stack.frame`. */
#define DISPATCH(running, next) \
    do { \
        const Instruction *dispatched = (next); \
        __asm__("" : "+r"(dispatched)); /* or GCC keeps the old and the new position in two registers */ \
        return NEXT_HANDLER(dispatched)(vm, running, dispatched); \
    } while (0)

/* Goes on at `next`, or at whatever catches the pending exception, in the frame that is running by then. */
#define DISPATCH_OR_UNWIND(next) \
    do { \
        const Instruction *resumed = UNLIKELY(vm->exception) ? vm_unwind(vm) : (next); \
        if (UNLIKELY(!resumed)) \
            return NULL; \
        DISPATCH(vm->stack.frame, resumed); \
    } while (0)

/* Runs `vm->stack.frame` from `pc` until a frame that C code started is done. */
ALWAYS_INLINE void vm_execute(Vm *vm, const Instruction *pc)
{
    FIRST_HANDLER(pc)(vm, vm->stack.frame, pc);
}

/* Ends what the pending exception cuts short, from the running frame's `pc` outwards. Returns where it is caught, or
 * NULL if it left a frame that C code started. */
const Instruction *vm_unwind(Vm *vm);

ALWAYS_INLINE bool vm_is_interrupted(Vm *vm)
{
    return UNLIKELY(atomic_load_explicit(&vm->interrupts, memory_order_relaxed) != 0);
}

/* The same for a call from C code, which never collects cycles and so passes over a collection that is due. */
ALWAYS_INLINE bool vm_interrupts_callback(Vm *vm)
{
    return UNLIKELY(atomic_load_explicit(&vm->interrupts, memory_order_relaxed) & ~(uint32_t)INTERRUPT_COLLECT);
}

/* Only where no place is held: it may collect cycles. The running frame is at a jump that leads to `next`, or else
 * at a call, and `next` is NULL. */
void vm_serve_interrupts(Vm *vm, const Instruction *next);

/* In place of a Variant's Fusion: it is tried when no other suits. */
#define VARIANT_IS_BROAD 0xff

/* A handler for the instructions whose operands are of these kinds, and whose mode has `mode` under `mode_mask`. */
typedef struct Variant {
    Handler *handler;
    uint16_t mode, mode_mask; /* with a Fusion above FUSION_SHIFT */
    uint8_t opcode;
    uint8_t a, b, c; /* OperandKind bits */
} Variant;

ALWAYS_INLINE Value *frame_register(const Frame *frame, int32_t offset)
{
    return (Value *)((char *)frame + offset);
}

/* A literal, a Name or a jump's target. */
ALWAYS_INLINE const void *instruction_relative(const Instruction *pc, int32_t distance)
{
    return (const char *)pc + distance;
}

ALWAYS_INLINE InstructionNote frame_note(const Frame *frame)
{
    return frame->function->code->bytecode->notes[frame->pc - frame->function->entry];
}
