/* evaluate.h: running code that a script gave to a built-in as text. */
#pragma once
#include "value/state.h"

/* Runs `return expression;` among the variables of the built-in's caller. `result` is owned, and undefined if the code
 * did not parse, which has then been reported. Returns false on failure. */
bool php5_evaluate(Vm *vm, const char *expression, size_t length, Value *result);
