/* request_limits.h: memory_limit and max_execution_time, and what happens when a request passes them. */
#pragma once
#include "site/settings.h"

EXTERN_SETTING(max_execution_time);

/* Starts the request's heap, with the limit that holds until the settings are applied. */
void limits_start_heap(Vm *vm);

/* Applies max_memory_limit, and starts the clock. Reading a posted form does not count. */
void limits_start(Vm *vm);
