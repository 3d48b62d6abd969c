/* updates.h: `op=`, `++` and `--`, wherever the variable lies. */
#pragma once
#include "vm/handlers/numbers.h"
#include "vm/join.h"

/* Appends operand c to the string in `target`, and goes on. */
ALWAYS_INLINE const Instruction *append_operand(Vm *vm, Frame *frame, const Instruction *pc, const Shape shape,
                                                Value *target)
{
    Value *tail = OPERAND(c);

    frame->pc = pc;
    if (HAS_TYPE(c, tail, TYPE_STRING) && (tail->string != target->string || !target->is_counted)) {
        value_store(target, value_string(string_with(vm, target->string, tail->string)));
        RELEASE_STRING(c, tail);
    } else if (value_is_int(tail)) {
        value_store(target, value_string(string_with_int(vm, target->string, tail->integer)));
    } else if (!value_is_null(tail)) {
        GENERAL();
    }
    NEXT();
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

/* Does an update of any mode whose variable has been found, if that runs no PHP code. The variable takes the `types`,
 * and may be a reference. Operand b is absent or a scalar, which it releases. */
const Instruction *update_slowly(Vm *vm, Frame *frame, const Instruction *pc, Value *variable, uint32_t types,
                                 Handler *general);

/* The same for a handler's body, whose operand b needs no release. */
ALWAYS_INLINE const Instruction *update_variable(Vm *vm, Frame *frame, const Instruction *pc, const Shape shape,
                                                 Value *variable, uint32_t types)
{
    const int64_t old = variable->integer;

    if (shape.mode == ARITHMETIC_CONCAT && value_is_string(variable))
        return append_operand(vm, frame, pc, shape, variable);
    if (UNLIKELY(!number_update((Arithmetic)(shape.mode & MODE_VALUE_MASK), variable, OPERAND(c))))
        return update_slowly(vm, frame, pc, variable, types, shape.general);
    if (shape.mode & MODE_RESULT)
        RESULT_OF_WRITE(shape.mode & MODE_POSTFIX ? value_int(old) : value_load(variable));
    NEXT();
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
