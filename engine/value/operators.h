/* operators.h: PHP's arithmetic and comparisons on any values. The caller keeps the operands alive while PHP code
 * runs; they may be references. A result is owned, and is written only on success. */
#pragma once
#include "value/array.h"

typedef enum Arithmetic {
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_DIVIDE,
    ARITHMETIC_MODULO,
    ARITHMETIC_POWER,
    ARITHMETIC_CONCAT,
    ARITHMETIC_SHIFT_LEFT,
    ARITHMETIC_SHIFT_RIGHT,
    ARITHMETIC_AND,
    ARITHMETIC_OR,
    ARITHMETIC_XOR,
    /* These two ignore the right operand, which may be NULL. */
    ARITHMETIC_INCREMENT,
    ARITHMETIC_DECREMENT,
} Arithmetic;

MUST_CHECK bool arithmetic_apply(Vm *vm, Arithmetic operation, const Value *left, const Value *right, Value *result);
MUST_CHECK bool arithmetic_bitwise_not(Vm *vm, const Value *operand, Value *result);

/* What `<=>` gives: -1, 0 or 1, and 1 for values that have no order. The caller looks for an exception. */
int value_compare(Vm *vm, const Value *left, const Value *right);
bool value_loosely_equals(Vm *vm, const Value *left, const Value *right);
bool value_is_identical(Vm *vm, const Value *left, const Value *right);

/* `<=>` on two objects by class and properties, for a `compare` handler to fall back to. */
int object_compare_standard(Vm *vm, const Value *left, const Value *right);
