/* request_limits.h: memory_limit and max_execution_time, and what happens when a request passes them. */
#pragma once
#include "site/settings.h"

EXTERN_SETTING(max_execution_time);

/* Starts the request's heap, with the limit that holds until the settings are applied. */
void limits_start_heap(Vm *vm);

/* Starts the clock. Reading the request's body does not count. */
void limits_start_clock(Vm *vm);
