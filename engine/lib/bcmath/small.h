/* small.h: decimal numbers that fit in a machine word, as sums of money do. What does not fit is left to decimal.h. */
#pragma once
#include "value/string.h"

/* `units` divided by ten to the power of `scale`. */
typedef struct Small {
    int64_t units, scale;
} Small;

/* These return false if a number does not fit, or is in error. */

MUST_CHECK bool small_parse(const String *text, Small *number);

/* Gives an owned result for that `scale`, which is not negative. */
typedef bool SmallOperation(Vm *vm, Small left, Small right, int64_t scale, Value *result);

SmallOperation small_add, small_subtract, small_multiply, small_divide, small_modulo, small_compare;
