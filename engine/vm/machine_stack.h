/* machine_stack.h: the C stacks that fibers run on, and switching between them. */
#pragma once
#include "value/state.h"

typedef struct MachineStack MachineStack;

/* Where code that switched away goes on. */
typedef struct MachineContext {
    void *registers[5];
    const void *bottom; /* of its stack; only AddressSanitizer asks */
    size_t size;
} MachineContext;

#define MACHINE_STACK_SMALLEST ((size_t)512 << 10)

/* Returns a stack that lasts until the end of the request at most, or NULL with `errno` set. */
MachineStack *machine_stack_new(Vm *vm, size_t size);
void machine_stack_free(Vm *vm, MachineStack *stack);

/* For stack_is_exhausted(). */
uintptr_t machine_stack_limit(const MachineStack *stack);

/* For the running stack, before it is left: counts what it holds toward memory_limit, which may be a fatal error. */
void machine_stack_account(Vm *vm, MachineStack *stack);

/* Saves the running code in `from` and calls `entry` on the new stack. That ends with machine_stack_leave(). */
void machine_stack_enter(MachineStack *stack, MachineContext *from, void (*entry)(void *data), void *data);

/* These save the running code, and go on with the code that entered or resumed the stack, or with the stack's. */
void machine_stack_suspend(MachineStack *stack);
void machine_stack_resume(MachineStack *stack, MachineContext *from);
NORETURN void machine_stack_leave(MachineStack *stack);
