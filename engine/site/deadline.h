/* deadline.h: max_execution_time, which counts waiting as well as computing. */
#pragma once
#include "value/state.h"

/* Returns how long a blocking call may wait: `milliseconds` (-1 is for ever), or the request's time if that is less. */
int deadline_clamp(Vm *vm, int64_t milliseconds);

/* The same for a caller that then waits again if need be, which lets the slow log see the request while it waits. */
int deadline_slice(Vm *vm, int64_t milliseconds);

/* Ends the request with PHP's fatal error if its time is up. Call it after a wait that deadline_clamp() cut short. */
void deadline_check(Vm *vm);

/* Gives the request `seconds` from now, or no limit for 0. */
void deadline_set(Vm *vm, int64_t seconds);
