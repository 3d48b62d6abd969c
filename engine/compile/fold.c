/* fold.c: computing at compile time what can neither raise a diagnostic nor depend on a setting. */
#include "compile/body.h"
#include "value/convert.h"
#include "value/operators.h"
#include <math.h>

#define MAX_FOLDED_STRING 4096 /* so that a long chain of constants is not folded in quadratic time */

Value fold_freeze(Compiler *compiler, Value value)
{
    if (value_is_string(&value)) {
        String *interned = string_intern(compiler->vm, value.string->bytes, value.string->length);
        string_release(compiler->vm, value.string);
        return value_string(interned);
    }
    return value.is_counted ? value_array(array_freeze(compiler->vm, value.array)) : value;
}

static bool is_number(const Value *value)
{
    return value_is_int(value) || (value_is_float(value) && !isnan(value->real));
}

/* A float's text depends on `precision`. */
static bool has_fixed_text(const Value *value)
{
    return value->type <= TYPE_INT || (value_is_string(value) && value->string->length < MAX_FOLDED_STRING);
}

static bool arithmetic_is_silent(Vm *vm, AstOperator operation, const Value *left, const Value *right)
{
    bool are_numbers = is_number(left) && is_number(right);
    bool are_ints = value_is_int(left) && value_is_int(right);

    switch (operation) {
    case OPERATOR_ADD:
        return are_numbers || (value_is_array(left) && value_is_array(right));
    case OPERATOR_SUBTRACT:
    case OPERATOR_MULTIPLY:
        return are_numbers;
    case OPERATOR_DIVIDE:
        return are_numbers && value_to_float(vm, right) != 0;
    case OPERATOR_MODULO:
        return are_ints && right->integer != 0;
    case OPERATOR_POWER:
        return are_numbers && value_to_float(vm, left) != 0;
    case OPERATOR_CONCAT:
        return has_fixed_text(left) && has_fixed_text(right);
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
        return are_ints && right->integer >= 0;
    default:
        return are_ints || (value_is_string(left) && value_is_string(right));
    }
}

static bool fold_comparison(Vm *vm, AstOperator operation, const Value *left, const Value *right, Value *result)
{
    if (!(is_number(left) && is_number(right)) && !(has_fixed_text(left) && has_fixed_text(right)))
        return false;
    if (operation == OPERATOR_IDENTICAL || operation == OPERATOR_NOT_IDENTICAL) {
        *result = value_bool(value_is_identical(vm, left, right) == (operation == OPERATOR_IDENTICAL));
        return true;
    }
    int order = value_compare(vm, left, right);
    switch (operation) {
    case OPERATOR_EQUAL:
    case OPERATOR_NOT_EQUAL:
        *result = value_bool((order == 0) == (operation == OPERATOR_EQUAL));
        return true;
    case OPERATOR_LESS:
    case OPERATOR_GREATER_OR_EQUAL:
        *result = value_bool((order < 0) == (operation == OPERATOR_LESS));
        return true;
    case OPERATOR_GREATER:
    case OPERATOR_LESS_OR_EQUAL:
        *result = value_bool((order > 0) == (operation == OPERATOR_GREATER));
        return true;
    default:
        *result = value_int(order);
        return true;
    }
}

_Static_assert((int)OPERATOR_BIT_XOR == (int)ARITHMETIC_XOR && OP_BIT_XOR - OP_ADD == ARITHMETIC_XOR,
               "operators, arithmetic and their opcodes are in the same order");

bool fold_binary(Compiler *compiler, AstOperator operation, Operand left, Operand right, Value *result)
{
    Vm *vm = compiler->vm;

    if (left.kind != OPERAND_CONSTANT || right.kind != OPERAND_CONSTANT)
        return false;
    if (operation > OPERATOR_BIT_XOR)
        return fold_comparison(vm, operation, &left.constant, &right.constant, result);
    if (!arithmetic_is_silent(vm, operation, &left.constant, &right.constant) ||
        !arithmetic_apply(vm, (Arithmetic)operation, &left.constant, &right.constant, result))
        return false;
    *result = fold_freeze(compiler, *result);
    return true;
}

bool fold_truth(Compiler *compiler, Operand operand, bool *truth)
{
    if (operand.kind != OPERAND_CONSTANT || (value_is_float(&operand.constant) && isnan(operand.constant.real)))
        return false;
    *truth = value_to_bool(compiler->vm, &operand.constant);
    return true;
}

bool fold_key(Operand operand, ArrayKey *key)
{
    const Value *value = &operand.constant;

    if (operand.kind != OPERAND_CONSTANT)
        return false;
    if (value_is_string(value))
        *key = array_key_string(value->string);
    else if (value_is_int(value))
        *key = array_key_int(value->integer);
    else if (value_is_bool(value))
        *key = array_key_int(value_is_true(value));
    else
        return false;
    return true;
}

bool fold_element(Operand container, Operand offset, Value *result)
{
    ArrayKey key;

    if (container.kind != OPERAND_CONSTANT || !value_is_array(&container.constant) || !fold_key(offset, &key))
        return false;
    const Value *element = array_find(container.constant.array, key);
    if (element)
        *result = value_load(element);
    return element != NULL;
}
