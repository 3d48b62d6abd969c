/* arithmetic.c: operators on numbers. */
#include "base/number.h"
#include "value/convert.h"
#include "vm/handlers/handler.h"
#include "vm/handlers/numbers.h"
#include "vm/step.h"

/* For operands that ints_apply() does not serve: whether they are numbers that are to be taken as floats. */
ALWAYS_INLINE bool gives_float(Arithmetic operation, const Value *left, const Value *right)
{
    if (!value_is_number(left) || !value_is_number(right))
        return false;
    return value_is_float(left) || value_is_float(right) || (operation == ARITHMETIC_DIVIDE && right->integer > 0);
}

/* Returns the number that the text spells with nothing after it, or an undefined value. */
static NOINLINE Value number_in_text(const String *text)
{
    Number number = number_parse(text->bytes, text->length);

    if (number.kind == NUMBER_NONE || number.has_trailing_text)
        return value_undefined();
    return number.kind == NUMBER_INT ? value_int(number.integer) : value_float(number.real);
}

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
    return value_undefined();
}

ALWAYS_INLINE const Instruction *give_number(Vm *vm, Frame *frame, const Instruction *pc, Value number)
{
    if (!is_temporary(frame, pc->a))
        ASSIGN_AND_GO_ON(REGISTER_OF(a), number);
    value_store(REGISTER_OF(a), number);
    NEXT();
}

/* Numeric strings, as a database gives them. Bitwise operators do not take two strings for numbers. */
static DISPATCHES const Instruction *compute_with_text(Vm *vm, Frame *frame, const Instruction *pc,
                                                       Arithmetic operation, Handler *general)
{
    Value left = value_load(RAW_OPERAND(b)), right = value_load(RAW_OPERAND(c));

    if (operation >= ARITHMETIC_AND || !are_scalars(&left, &right))
        return general(vm, frame, pc);
    if (value_is_string(&left))
        left = number_in_text(left.string);
    if (value_is_string(&right))
        right = number_in_text(right.string);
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

    return value_is_undefined(&result) ? compute_with_text(vm, frame, pc, operation, general)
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

BODY(update_local)
{
    Value *variable = REGISTER_OF(a);

    if (LIKELY(number_update((Arithmetic)shape.mode, variable, OPERAND(c))))
        NEXT();
    if (number_update((Arithmetic)shape.mode, value_target(variable),
                      shape.c == KIND_N ? NULL : value_target(OPERAND(c))))
        NEXT();
    GENERAL();
}
UPDATE_VARIANTS(UPDATE, update_local, L, N)

BODY(update_local_and_give)
{
    if (!number_update((Arithmetic)(shape.mode & MODE_VALUE_MASK), REGISTER_OF(a), OPERAND(c)))
        GENERAL();
    RESULT_OF_WRITE(value_load(REGISTER_OF(a)));
}
MODE_VARIANTS(UPDATE, add_giving, update_local_and_give, ARITHMETIC_ADD | MODE_RESULT, 0xff, L, N, RK)
MODE_VARIANTS(UPDATE, subtract_giving, update_local_and_give, ARITHMETIC_SUBTRACT | MODE_RESULT, 0xff, L, N, RK)

BODY(count_and_loop)
{
    const Instruction *test = pc + 1;
    const Value *limit =
        shape.fusion == FUSED_LOOP_ON_CONSTANT ? instruction_relative(test, test->c) : frame_register(frame, test->c);
    Value *counter = REGISTER_OF(a);

    if (!number_update(ARITHMETIC_INCREMENT, counter, NULL))
        GENERAL();
    if (UNLIKELY(!value_is_int(limit) || vm_is_interrupted(vm)))
        NEXT();
    if (LIKELY(counter->integer < limit->integer))
        DISPATCH(frame, instruction_relative(test, test->a));
    DISPATCH(frame, test + 1);
}
FUSED_VARIANTS(UPDATE, loop_on_local, count_and_loop, FUSED_LOOP_ON_LOCAL, L, N, N)
FUSED_VARIANTS(UPDATE, loop_on_constant, count_and_loop, FUSED_LOOP_ON_CONSTANT, L, N, N)

BODY(increment_and_copy)
{
    Value *variable = REGISTER_OF(b);

    if (!HAS_TYPE(b, variable, TYPE_INT))
        GENERAL();
    int64_t old = variable->integer;
    if (!number_update((Arithmetic)(shape.mode & MODE_VALUE_MASK), variable, NULL))
        GENERAL();
    RESULT(value_int(shape.mode & MODE_POSTFIX ? old : variable->integer));
}
MODE_VARIANTS(INCREMENT_AND_COPY, up, increment_and_copy, ARITHMETIC_INCREMENT, 0xff, T, L, X)
MODE_VARIANTS(INCREMENT_AND_COPY, down, increment_and_copy, ARITHMETIC_DECREMENT, 0xff, T, L, X)
MODE_VARIANTS(INCREMENT_AND_COPY, then_up, increment_and_copy, ARITHMETIC_INCREMENT | MODE_POSTFIX, 0xff, T, L, X)
MODE_VARIANTS(INCREMENT_AND_COPY, then_down, increment_and_copy, ARITHMETIC_DECREMENT | MODE_POSTFIX, 0xff, T, L, X)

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
    if (!value_is_number(OPERAND(b)))
        GENERAL();
    RESULT(value_float(number_as_float(OPERAND(b))));
}
MODE_VARIANTS(CAST, to_float, cast_to_float, TYPE_FLOAT, 0xff, LT, R, X)
