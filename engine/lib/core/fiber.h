/* fiber.h: the native part of a Fiber, which runs PHP code on a call stack and a C stack of its own. */
#pragma once
#include "vm/call.h"
#include "vm/machine_stack.h"

typedef enum FiberStatus {
    FIBER_NEW,
    FIBER_RUNNING,
    FIBER_WAITING, /* for another fiber, which it started or resumed */
    FIBER_SUSPENDED,
    FIBER_RETURNED,
    FIBER_THREW,
    FIBER_DIED, /* of a fatal error */
} FiberStatus;

typedef struct Fiber {
    Value callback; /* owned, like `callee`, until it ends */
    Callable callee;
    Value transfer; /* owned: what is on its way in or out */
    Value result;
    void (*step)(Vm *vm); /* what it runs if it is the engine's own, with no callback */
    FiberStatus status;
    bool is_cancelled;
    MachineStack *machine;
    Frame *root;      /* a nameless frame, through which its calls lead on to those of its resumer */
    Frame *innermost; /* while it is suspended or waiting */
} Fiber;

static inline bool fiber_has_ended(const Fiber *fiber)
{
    return fiber->status >= FIBER_RETURNED;
}
