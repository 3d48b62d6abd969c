/* float_to_int.h: the ways from a float to an int, beside the wrapping float_to_int() of convert.h. */
#pragma once
#include "value/state.h"
#include <math.h>

ALWAYS_INLINE bool float_fits_int(double real)
{
    return real >= -0x1p63 && real < 0x1p63;
}

/* As for a float that was written in a string. */
static inline int64_t float_to_int_saturating(double real)
{
    return float_fits_int(real) ? (int64_t)real : !isfinite(real) ? 0 : real > 0 ? INT64_MAX : INT64_MIN;
}

/* As for an array key or an operand of `%`, with PHP's complaints. Returns false if their handler threw. */
MUST_CHECK bool float_to_int_implicitly(Vm *vm, double real, int64_t *integer);
