/* classes.h: arguments that stand for a class. */
#pragma once
#include "lib/builtin.h"

/* The class of an `object|string` argument, autoloaded; or NULL after throwing TypeError. `number` counts from 1. */
const Class *argument_class(Vm *vm, uint32_t number);
