/* aside.h: an upcall for work that a suspending fiber must not hold up (lib/core/fiber.c). */
#pragma once
#include "value/state.h"

/* Runs `step`. Inside a fiber it gets a new fiber of its own, so this also returns if PHP code suspends that one. */
void fiber_run_aside(Vm *vm, void (*step)(Vm *vm));
