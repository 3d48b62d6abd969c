/* updates.c: `op=`, `++` and `--` of a local, and their less usual cases for any variable. */
#include "vm/handlers/updates.h"
#include "value/array_edit.h"

static DISPATCHES const Instruction *append_slowly(Vm *vm, Frame *frame, const Instruction *pc, Value *variable,
                                                   Handler *general)
{
    const Value *tail = RAW_OPERAND(c);

    if (!value_is_string(variable) || !(value_is_string(tail) ? tail->string != variable->string : value_is_int(tail)))
        return general(vm, frame, pc);
    value_store(variable, value_string(value_is_int(tail) ? string_with_int(vm, variable->string, tail->integer)
                                                          : string_with(vm, variable->string, tail->string)));
    release_scalar(vm, frame, pc->b);
    release_scalar(vm, frame, pc->c);
    NEXT();
}

/* `$options += $defaults`. A local could hold the very array whose element is the variable. */
static DISPATCHES const Instruction *unite(Vm *vm, Frame *frame, const Instruction *pc, Value *variable,
                                           Handler *general)
{
    const Value operand = value_load(RAW_OPERAND(c));

    if (!value_is_array(&operand) || operand.array == variable->array ||
        (frame_note(frame).opcode == OP_UPDATE_ELEMENT && pc->c > 0 && !is_temporary(frame, pc->c)))
        return general(vm, frame, pc);
    if (operand.array->count)
        array_add_missing(vm, value_separate_array(vm, variable), operand.array);
    release_scalar(vm, frame, pc->b);
    if (is_temporary(frame, pc->c) && operand.is_counted && --operand.counted->count == 0)
        return finish_release(vm, frame, pc, operand.counted, pc + 1);
    NEXT();
}

/* Returns an undefined value to leave the case to the general handler. `old` is a number or null. */
ALWAYS_INLINE Value compute_update(Frame *frame, const Instruction *pc, Arithmetic operation, Value old)
{
    if (operation == ARITHMETIC_DECREMENT && value_is_null(&old))
        return value_undefined();
    Value left = value_is_null(&old) ? value_int(0) : old;
    if (operation >= ARITHMETIC_INCREMENT)
        return compute_numbers(ARITHMETIC_ADD, &left,
                               &(Value){.integer = operation == ARITHMETIC_INCREMENT ? 1 : -1, .type = TYPE_INT});
    Value right = scalar_as_number(operation, is_temporary(frame, pc->c) ? REGISTER_OF(c) : ANY_OPERAND(c));
    return compute_numbers(operation, &left, &right);
}

DISPATCHES const Instruction *update_slowly(Vm *vm, Frame *frame, const Instruction *pc, Value *variable,
                                            uint32_t types, Handler *general)
{
    frame->pc = pc;
    const uint32_t mode = frame_note(frame).mode;
    if (value_is_reference(variable) && variable->reference->sources)
        types = 1U << variable->reference->value.type;
    variable = value_target(variable);
    if (mode == ARITHMETIC_CONCAT)
        return append_slowly(vm, frame, pc, variable, general);
    if (mode == ARITHMETIC_ADD && value_is_array(variable))
        return unite(vm, frame, pc, variable, general);

    const Value old = value_load(variable);
    if (!mask_accepts(MAY_BE_NULL | MAY_BE_INT | MAY_BE_FLOAT, &old))
        return general(vm, frame, pc);
    const Value updated = compute_update(frame, pc, (Arithmetic)(mode & MODE_VALUE_MASK), old);
    if (!mask_accepts(types, &updated))
        return general(vm, frame, pc);
    value_store(variable, updated);
    release_scalar(vm, frame, pc->b);
    release_scalar(vm, frame, pc->c);
    if (mode & MODE_RESULT)
        RESULT_OF_WRITE(mode & MODE_POSTFIX ? old : updated);
    NEXT();
}

/* A local, or the place of a variable by name. Those that `global` or `&` has bound are common. */
BODY(update_local)
{
    const Arithmetic operation = (Arithmetic)(shape.mode & MODE_VALUE_MASK);
    Value *variable = PLACE_OPERAND(a);

    if (!variable)
        GENERAL();
    if (shape.mode & MODE_RESULT)
        return update_variable(vm, frame, pc, shape, variable, MAY_BE_ANY);
    if (operation == ARITHMETIC_CONCAT) {
        if (!has_type(KIND_L, &variable, TYPE_STRING))
            GENERAL();
        return append_operand(vm, frame, pc, shape, variable);
    }
    if (LIKELY(number_update(operation, variable, OPERAND(c))) ||
        number_update(operation, value_target(variable), shape.c == KIND_N ? NULL : value_target(OPERAND(c))))
        NEXT();
    return update_slowly(vm, frame, pc, variable, MAY_BE_ANY, shape.general);
}
UPDATE_VARIANTS(UPDATE, update_local, LT, N)
MODE_VARIANTS(UPDATE, append, update_local, ARITHMETIC_CONCAT, 0xff, LT, N, LTK)
MODE_VARIANTS(UPDATE, add_giving, update_local, ARITHMETIC_ADD | MODE_RESULT, 0xff, L, N, RK)
MODE_VARIANTS(UPDATE, subtract_giving, update_local, ARITHMETIC_SUBTRACT | MODE_RESULT, 0xff, L, N, RK)
BROAD_VARIANT(UPDATE, update_local, 0, KIND_R, KIND_N, KIND_V | KIND_N)

/* A loop's counter that is a reference or a float. */
static DISPATCHES const Instruction *count_otherwise(Vm *vm, Frame *frame, const Instruction *pc)
{
    Value *counter = value_target(REGISTER_OF(a));

    if (value_is_float(counter))
        counter->real++;
    else if (!number_update(ARITHMETIC_INCREMENT, counter, NULL))
        return general_UPDATE(vm, frame, pc);
    NEXT();
}

BODY(count_and_loop)
{
    Value *counter = REGISTER_OF(a);

    if (!number_update(ARITHMETIC_INCREMENT, counter, NULL))
        return count_otherwise(vm, frame, pc);
    const Instruction *test = pc + 1;
    const Value *limit =
        shape.fusion == FUSED_LOOP_ON_CONSTANT ? instruction_relative(test, test->c) : frame_register(frame, test->c);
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
