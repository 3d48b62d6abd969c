/* ticks.h: declare(ticks). */
#pragma once
#include "value/state.h"

/* Counts a statement, and runs the tick functions after each `every` of them. */
void ticks_run(Vm *vm, uint32_t every);
