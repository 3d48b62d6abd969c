/* values.c: moving values. */
#include "vm/handlers/handler.h"

BODY(jump)
{
    if (vm_is_interrupted(vm))
        GENERAL();
    DISPATCH(frame, instruction_relative(pc, pc->a));
}
VARIANTS(JUMP, jump, X, X, X)
