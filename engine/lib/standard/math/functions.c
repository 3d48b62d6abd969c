/* functions.c: the mathematical constants, and the functions that libm or an operator computes. */
#include "lib/builtin.h"
#include <math.h>
#include <stdlib.h>

CONSTANT_FLOAT(M_E, M_E);
CONSTANT_FLOAT(M_LOG2E, M_LOG2E);
CONSTANT_FLOAT(M_LOG10E, M_LOG10E);
CONSTANT_FLOAT(M_LN2, M_LN2);
CONSTANT_FLOAT(M_LN10, M_LN10);
CONSTANT_FLOAT(M_PI, M_PI);
CONSTANT_FLOAT(M_PI_2, M_PI_2);
CONSTANT_FLOAT(M_PI_4, M_PI_4);
CONSTANT_FLOAT(M_1_PI, M_1_PI);
CONSTANT_FLOAT(M_2_PI, M_2_PI);
CONSTANT_FLOAT(M_SQRTPI, 1.772453850905516);
CONSTANT_FLOAT(M_2_SQRTPI, M_2_SQRTPI);
CONSTANT_FLOAT(M_LNPI, 1.1447298858494002);
CONSTANT_FLOAT(M_EULER, 0.5772156649015329);
CONSTANT_FLOAT(M_SQRT2, M_SQRT2);
CONSTANT_FLOAT(M_SQRT1_2, M_SQRT1_2);
CONSTANT_FLOAT(M_SQRT3, 1.7320508075688772);
CONSTANT_FLOAT(INF, INFINITY);
CONSTANT_FLOAT(NAN, NAN);

#define LIBM_FUNCTION(name) \
    BUILTIN(name, "float $num: float") \
    { \
        return give(result, value_float(name(args[0].real))); \
    }

LIBM_FUNCTION(sin)
LIBM_FUNCTION(cos)
LIBM_FUNCTION(tan)
LIBM_FUNCTION(asin)
LIBM_FUNCTION(acos)
LIBM_FUNCTION(atan)
LIBM_FUNCTION(sinh)
LIBM_FUNCTION(cosh)
LIBM_FUNCTION(tanh)
LIBM_FUNCTION(asinh)
LIBM_FUNCTION(acosh)
LIBM_FUNCTION(atanh)
LIBM_FUNCTION(exp)
LIBM_FUNCTION(expm1)
LIBM_FUNCTION(log1p)
LIBM_FUNCTION(log10)
LIBM_FUNCTION(sqrt)

BUILTIN(atan2, "float $y, float $x: float")
{
    return give(result, value_float(atan2(args[0].real, args[1].real)));
}

BUILTIN(hypot, "float $x, float $y: float")
{
    return give(result, value_float(hypot(args[0].real, args[1].real)));
}

BUILTIN(fmod, "float $num1, float $num2: float")
{
    return give(result, value_float(fmod(args[0].real, args[1].real)));
}

BUILTIN(fdiv, "float $num1, float $num2: float")
{
    return give(result, value_float(args[0].real / args[1].real));
}

BUILTIN(fpow, "float $num, float $exponent: float")
{
    return give(result, value_float(pow(args[0].real, args[1].real)));
}

BUILTIN(pi, ": float")
{
    return give(result, value_float(M_PI));
}

BUILTIN(deg2rad, "float $num: float")
{
    return give(result, value_float(args[0].real / 180 * M_PI));
}

BUILTIN(rad2deg, "float $num: float")
{
    return give(result, value_float(args[0].real / M_PI * 180));
}

BUILTIN(is_finite, "float $num: bool")
{
    return give(result, value_bool(isfinite(args[0].real)));
}

BUILTIN(is_infinite, "float $num: bool")
{
    return give(result, value_bool(isinf(args[0].real)));
}

BUILTIN(is_nan, "float $num: bool")
{
    return give(result, value_bool(isnan(args[0].real)));
}

BUILTIN(ceil, "int|float $num: float")
{
    return give(result, value_float(value_is_int(args) ? (double)args[0].integer : ceil(args[0].real)));
}

BUILTIN(floor, "int|float $num: float")
{
    return give(result, value_float(value_is_int(args) ? (double)args[0].integer : floor(args[0].real)));
}

BUILTIN(abs, "int|float $num: int|float")
{
    if (value_is_int(args) && args[0].integer != INT64_MIN)
        return give(result, value_int(labs(args[0].integer)));
    return give(result, value_float(fabs(value_to_float(vm, args))));
}

BUILTIN(intdiv, "int $num1, int $num2: int")
{
    if (args[1].integer == 0)
        return throw_exception(vm, CLASS(DivisionByZeroError), 0, "Division by zero");
    if (args[1].integer == -1 && args[0].integer == INT64_MIN)
        return throw_exception(vm, CLASS(ArithmeticError), 0, "Division of PHP_INT_MIN by -1 is not an integer");
    return give(result, value_int(args[0].integer / args[1].integer));
}

BUILTIN(pow, "mixed $num, mixed $exponent: object|int|float")
{
    return arithmetic_apply(vm, ARITHMETIC_POWER, &args[0], &args[1], result);
}

BUILTIN(log, "float $num, float $base = M_E: float")
{
    double number = args[0].real, base = args[1].real;
    if (base <= 0)
        return throw_argument_value(vm, 2, "must be greater than 0");
    if (base == 2 || base == 10)
        return give(result, value_float(base == 2 ? log2(number) : log10(number)));
    return give(result, value_float(base == M_E ? log(number) : base == 1 ? NAN : log(number) / log(base)));
}
