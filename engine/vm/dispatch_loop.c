/* dispatch_loop.c: passing control without tail calls, under PHTML_DISPATCH_LOOP. */
#include "vm/dispatch.h"

const Instruction *dispatch_loop(Vm *vm, UNUSED Frame *frame, const Instruction *pc)
{
    while (pc)
        pc = instruction_handler(pc)(vm, vm->stack.frame, pc);
    return NULL;
}

const Instruction *dispatch_back_to_loop(UNUSED Vm *vm, UNUSED Frame *frame, const Instruction *pc)
{
    return pc;
}
