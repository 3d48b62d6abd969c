/* collector.h: the cycle collector's state. collector_suspect() is in value.h, and collector_run() in object.h. */
#pragma once
#include "value/state.h"

typedef struct CollectorStatus {
    bool is_disabled; /* it still notes suspects, and runs when it is asked to */
    bool is_stressed; /* it runs at every chance */
    bool is_running;
    uint32_t suspect_count, capacity, threshold;
    int64_t runs, collected;
    int64_t started_at, collector_time, destructor_time, free_time; /* by collector_clock() */
} CollectorStatus;

/* The first two fields may be written. */
CollectorStatus *collector_status(Vm *vm);

/* Monotonic nanoseconds. */
int64_t collector_clock(void);

void collector_remove_suspect(Vm *vm, Counted *counted);

/* For a container that is being freed or frozen. */
ALWAYS_INLINE void collector_forget(Vm *vm, Counted *counted)
{
    if (counted->bits & COUNTED_ROOT_MASK)
        collector_remove_suspect(vm, counted);
}
