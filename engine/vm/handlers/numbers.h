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

/* Does `*target op= *operand` where that keeps the target's type, which any declared type then allows.
 * `operand` is unused by `++` and `--`. */
ALWAYS_INLINE bool number_update(Arithmetic operation, Value *target, const Value *operand)
{
    bool is_step = operation >= ARITHMETIC_INCREMENT;
    int64_t integer;
    double real;

    if (LIKELY(value_is_int(target) && (is_step || value_is_int(operand)))) {
        if (UNLIKELY(!ints_apply(operation, target->integer, is_step ? 0 : operand->integer, &integer)))
            return false;
        target->integer = integer;
        return true;
    }
    if (is_step || !value_is_float(target) || !value_is_number(operand) ||
        !floats_apply(operation, target->real, number_as_float(operand), &real))
        return false;
    target->real = real;
    return true;
}

/* Ends a `++` or `--` of `variable` whose result is used. */
ALWAYS_INLINE const Instruction *step_and_give(Vm *vm, Frame *frame, const Instruction *pc, const Shape shape,
                                               Value *variable)
{
    int64_t old = variable->integer;

    if (!number_update(shape.mode & MODE_VALUE_MASK, variable, NULL))
        GENERAL();
    RESULT_OF_WRITE(value_int(shape.mode & MODE_POSTFIX ? old : variable->integer));
}

#define STEP_VARIANTS(opcode, body, a, b) \
    MODE_VARIANTS(opcode, up, body, ARITHMETIC_INCREMENT | MODE_RESULT, 0xff, a, b, N) \
    MODE_VARIANTS(opcode, down, body, ARITHMETIC_DECREMENT | MODE_RESULT, 0xff, a, b, N) \
    MODE_VARIANTS(opcode, then_up, body, ARITHMETIC_INCREMENT | MODE_POSTFIX | MODE_RESULT, 0xff, a, b, N) \
    MODE_VARIANTS(opcode, then_down, body, ARITHMETIC_DECREMENT | MODE_POSTFIX | MODE_RESULT, 0xff, a, b, N)

/* Handlers for the updates that are common, whose result is not used. */
#define UPDATE_VARIANTS(opcode, body, a, b) \
    MODE_VARIANTS(opcode, add, body, ARITHMETIC_ADD, 0xff, a, b, RK) \
    MODE_VARIANTS(opcode, subtract, body, ARITHMETIC_SUBTRACT, 0xff, a, b, RK) \
    MODE_VARIANTS(opcode, increment, body, ARITHMETIC_INCREMENT, 0xff, a, b, N) \
    MODE_VARIANTS(opcode, decrement, body, ARITHMETIC_DECREMENT, 0xff, a, b, N)

/* Those of sets of bits, and scaling. */
#define SELDOM_UPDATE_VARIANTS(opcode, body, a, b) \
    MODE_VARIANTS(opcode, multiply, body, ARITHMETIC_MULTIPLY, 0xff, a, b, RK) \
    MODE_VARIANTS(opcode, bit_and, body, ARITHMETIC_AND, 0xff, a, b, RK) \
    MODE_VARIANTS(opcode, bit_or, body, ARITHMETIC_OR, 0xff, a, b, RK) \
    MODE_VARIANTS(opcode, bit_xor, body, ARITHMETIC_XOR, 0xff, a, b, RK)
