/* arithmetic.c: operators on numbers. */
#include "base/number.h"
#include "value/convert.h"
#include "vm/handlers/handler.h"
#include "vm/handlers/numbers.h"
#include "vm/step.h"

ALWAYS_INLINE bool becomes_int(Value *number)
{
    if (value_is_float(number) && float_is_exact_int(number->real))
        *number = value_int((int64_t)number->real);
    return value_is_int(number);
}

NOINLINE Value compute_unusual_numbers(Arithmetic operation, Value left, Value right)
{
    int64_t integer;
    double real;

    if (operation <= ARITHMETIC_MULTIPLY)
        return floats_apply(operation, number_as_float(&left), number_as_float(&right), &real) ? value_float(real)
                                                                                               : value_undefined();
    if (operation == ARITHMETIC_POWER || !becomes_int(&left) || !becomes_int(&right))
        return value_undefined();
    if (operation == ARITHMETIC_MODULO && right.integer < -1)
        return value_int(left.integer % right.integer);
    if (operation == ARITHMETIC_DIVIDE && right.integer < -1)
        return left.integer % right.integer ? value_float((double)left.integer / (double)right.integer)
                                            : value_int(left.integer / right.integer);
    return ints_apply(operation, left.integer, right.integer, &integer) ? value_int(integer) : value_undefined();
}

NOINLINE Value scalar_as_number(Arithmetic operation, const Value *value)
{
    if (mask_accepts(MAY_BE_NULL | MAY_BE_BOOL, value))
        return value_int(value_is_true(value));
    if (!value_is_string(value))
        return value_is_number(value) ? value_load(value) : value_undefined();
    Number number = number_parse(value->string->bytes, value->string->length);
    bool needs_int = operation == ARITHMETIC_MODULO || operation >= ARITHMETIC_SHIFT_LEFT;
    if (number.kind == NUMBER_NONE || number.has_trailing_text || (needs_int && number.kind == NUMBER_FLOAT))
        return value_undefined();
    return number.kind == NUMBER_INT ? value_int(number.integer) : value_float(number.real);
}

ALWAYS_INLINE const Instruction *give_number(Vm *vm, Frame *frame, const Instruction *pc, Value number)
{
    if (!is_temporary(frame, pc->a))
        ASSIGN_AND_GO_ON(REGISTER_OF(a), number);
    value_store(REGISTER_OF(a), number);
    NEXT();
}

/* Numeric strings, as a database gives them, bools and null. Bitwise operators do not take two strings for numbers. */
static DISPATCHES const Instruction *compute_with_scalars(Vm *vm, Frame *frame, const Instruction *pc,
                                                          Arithmetic operation, Handler *general)
{
    if (operation >= ARITHMETIC_AND && value_is_string(RAW_OPERAND(b)) && value_is_string(RAW_OPERAND(c)))
        return general(vm, frame, pc);
    Value left = scalar_as_number(operation, RAW_OPERAND(b)), right = scalar_as_number(operation, RAW_OPERAND(c));
    Value result = compute_numbers(operation, &left, &right);
    if (value_is_undefined(&result))
        return general(vm, frame, pc);
    release_scalar(vm, frame, pc->b);
    release_scalar(vm, frame, pc->c);
    return give_number(vm, frame, pc, result);
}

ALWAYS_INLINE const Instruction *compute_through_references(Vm *vm, Frame *frame, const Instruction *pc,
                                                            Arithmetic operation, Handler *general)
{
    Value result = compute_numbers(operation, ANY_OPERAND(b), ANY_OPERAND(c));

    return value_is_undefined(&result) ? compute_with_scalars(vm, frame, pc, operation, general)
                                       : give_number(vm, frame, pc, result);
}

#define ARITHMETIC_HANDLERS(opcode) \
    static DISPATCHES const Instruction *indirect_##opcode(Vm *vm, Frame *frame, const Instruction *pc) \
    { \
        return compute_through_references(vm, frame, pc, (Arithmetic)(OP_##opcode - OP_ADD), general_##opcode); \
    } \
    BODY(compute_##opcode) \
    { \
        const Arithmetic operation = (Arithmetic)(OP_##opcode - OP_ADD); \
        const Value *left = OPERAND(b), *right = OPERAND(c); \
        int64_t integer; \
        double real; \
        if (LIKELY(value_is_int(left))) { \
            if (LIKELY(value_is_int(right) && ints_apply(operation, left->integer, right->integer, &integer))) \
                RESULT(value_int(integer)); \
        } else if (LIKELY(value_is_float(left) && value_is_float(right) && \
                          floats_apply(operation, left->real, right->real, &real))) { \
            RESULT(value_float(real)); \
        } \
        if (gives_float(operation, left, right) && \
            floats_apply(operation, number_as_float(left), number_as_float(right), &real)) \
            RESULT(value_float(real)); \
        return indirect_##opcode(vm, frame, pc); \
    } \
    VARIANTS(opcode, compute_##opcode, LT, RK, RK)

ARITHMETIC_HANDLERS(ADD)
ARITHMETIC_HANDLERS(SUBTRACT)
ARITHMETIC_HANDLERS(MULTIPLY)
ARITHMETIC_HANDLERS(DIVIDE)
ARITHMETIC_HANDLERS(MODULO)
ARITHMETIC_HANDLERS(POWER)
ARITHMETIC_HANDLERS(SHIFT_LEFT)
ARITHMETIC_HANDLERS(SHIFT_RIGHT)
ARITHMETIC_HANDLERS(BIT_AND)
ARITHMETIC_HANDLERS(BIT_OR)
ARITHMETIC_HANDLERS(BIT_XOR)

BODY(bit_not)
{
    if (!value_is_int(OPERAND(b)))
        GENERAL();
    RESULT(value_int(~OPERAND(b)->integer));
}
VARIANTS(BIT_NOT, bit_not, LT, R, X)

BODY(compare)
{
    const Value *left = OPERAND(b), *right = OPERAND(c);

    if (value_is_int(left) && value_is_int(right))
        RESULT(value_int((left->integer > right->integer) - (left->integer < right->integer)));
    if (value_is_float(left) && value_is_float(right))
        RESULT(value_int(left->real == right->real ? 0 : left->real < right->real ? -1 : 1));
    NEEDS_ROOM();
    if (!are_scalars(left, right))
        GENERAL();
    RESULT(value_int(compare_scalars(vm, frame, pc)));
}
VARIANTS(COMPARE, compare, LT, R, RK)

BODY(cast_to_float)
{
    if (value_is_number(OPERAND(b)))
        RESULT(value_float(number_as_float(OPERAND(b))));
    NEEDS_ROOM();
    if (!mask_accepts(MAY_BE_SCALAR | MAY_BE_NULL, OPERAND(b)))
        GENERAL();
    double real = value_to_float(vm, OPERAND(b));
    release_scalar(vm, frame, pc->b);
    RESULT(value_float(real));
}
MODE_VARIANTS(CAST, to_float, cast_to_float, TYPE_FLOAT, 0xff, LT, R, X)
