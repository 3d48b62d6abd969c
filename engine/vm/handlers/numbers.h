/* numbers.h: arithmetic on ints and floats that neither overflows nor raises anything. */
#pragma once
#include "value/operators.h"
#include "vm/handlers/handler.h"
#include <math.h>

ALWAYS_INLINE bool ints_raise(int64_t base, int64_t exponent, int64_t *result)
{
    int64_t power = 1;

    for (; exponent > 0; exponent >>= 1)
        if ((exponent & 1 && __builtin_mul_overflow(power, base, &power)) ||
            (exponent > 1 && __builtin_mul_overflow(base, base, &base)))
            return false;
    *result = power;
    return exponent == 0;
}

/* Each returns false to leave the case to arithmetic_apply(). */
ALWAYS_INLINE bool ints_apply(Arithmetic operation, int64_t left, int64_t right, int64_t *result)
{
    switch (operation) {
    case ARITHMETIC_ADD:
        return !__builtin_add_overflow(left, right, result);
    case ARITHMETIC_SUBTRACT:
        return !__builtin_sub_overflow(left, right, result);
    case ARITHMETIC_MULTIPLY:
        return !__builtin_mul_overflow(left, right, result);
    case ARITHMETIC_INCREMENT:
        return !__builtin_add_overflow(left, 1, result);
    case ARITHMETIC_DECREMENT:
        return !__builtin_sub_overflow(left, 1, result);
    case ARITHMETIC_DIVIDE:
        if (right <= 0 || left % right != 0)
            return false;
        *result = left / right;
        return true;
    case ARITHMETIC_MODULO:
        if (UNLIKELY(right <= 0))
            return false;
        *result = left % right;
        return true;
    case ARITHMETIC_POWER:
        return ints_raise(left, right, result);
    case ARITHMETIC_SHIFT_LEFT:
        *result = (int64_t)((uint64_t)left << (right & 63));
        return (uint64_t)right < 64;
    case ARITHMETIC_SHIFT_RIGHT:
        *result = left >> (right & 63);
        return (uint64_t)right < 64;
    case ARITHMETIC_AND:
        *result = left & right;
        return true;
    case ARITHMETIC_OR:
        *result = left | right;
        return true;
    case ARITHMETIC_XOR:
        *result = left ^ right;
        return true;
    default:
        return false;
    }
}

ALWAYS_INLINE bool floats_apply(Arithmetic operation, double left, double right, double *result)
{
    switch (operation) {
    case ARITHMETIC_ADD:
        *result = left + right;
        return true;
    case ARITHMETIC_SUBTRACT:
        *result = left - right;
        return true;
    case ARITHMETIC_MULTIPLY:
        *result = left * right;
        return true;
    case ARITHMETIC_DIVIDE:
        if (right == 0)
            return false;
        *result = left / right;
        return true;
    case ARITHMETIC_POWER:
        *result = pow(left, right);
        return left != 0;
    default:
        return false;
    }
}

ALWAYS_INLINE bool value_is_number(const Value *value)
{
    return value_is_int(value) || value_is_float(value);
}

ALWAYS_INLINE double number_as_float(const Value *value)
{
    return value_is_int(value) ? (double)value->integer : value->real;
}

/* For operands that ints_apply() does not serve: whether they are numbers that are to be taken as floats. */
ALWAYS_INLINE bool gives_float(Arithmetic operation, const Value *left, const Value *right)
{
    if (!value_is_number(left) || !value_is_number(right))
        return false;
    return value_is_float(left) || value_is_float(right) || (operation == ARITHMETIC_DIVIDE && right->integer > 0);
}

/* For numbers that neither of the above serves: an overflow, a negative divisor, or a whole float in place of an int.
 */
Value compute_unusual_numbers(Arithmetic operation, Value left, Value right);

/* Returns an undefined value to leave the case to the general handler. */
ALWAYS_INLINE Value compute_numbers(Arithmetic operation, const Value *left, const Value *right)
{
    int64_t integer;
    double real;

    if (value_is_int(left) && value_is_int(right) && ints_apply(operation, left->integer, right->integer, &integer))
        return value_int(integer);
    if (gives_float(operation, left, right) &&
        floats_apply(operation, number_as_float(left), number_as_float(right), &real))
        return value_float(real);
    return value_is_number(left) && value_is_number(right)
               ? compute_unusual_numbers(operation, value_load(left), value_load(right))
               : value_undefined();
}

/* Returns the number that a scalar stands for as an operand, or an undefined value if that takes a warning or depends
 * on the dialect: where an int is needed, PHP 5 reads "1e3" as 1. */
Value scalar_as_number(Arithmetic operation, const Value *value);
