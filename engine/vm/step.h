/* step.h: general handlers. OPERATION(name) { ... } says what an opcode does, and the code around it, which is derived
 * from the opcode's row, loads the operands, releases them, stores the result and looks for an exception.
 *
 * The body gets its own counted copies of the operands, so PHP code that it runs cannot free them. It is not entered
 * if loading one threw. What it returns is ignored: that is only so that it can `return throw_error(...)`. */
#pragma once
#include "vm/dispatch.h"
#include "vm/place.h"

typedef struct Step {
    Frame *frame;
    const Instruction *pc;
    const Instruction *next; /* the following instruction, unless the body says otherwise; NULL leaves the VM */
    Value a, b, c;           /* those that are values; undefined if absent */
    const Class *class;      /* the operand of ROLE_CLASS */
    Target target;           /* the operand of ROLE_PLACE */
    Value result;            /* owned; for ROLE_OUT, ROLE_SET and MODE_RESULT */
    Counted *result_owner;   /* of a result that is a place */
} Step;

ALWAYS_INLINE uint32_t step_mode(const Step *step)
{
    return frame_note(step->frame).mode;
}

ALWAYS_INLINE const Class *step_scope(const Step *step)
{
    return step->frame->function->scope;
}

ALWAYS_INLINE bool step_gives(Step *step, Value value)
{
    value_store(&step->result, value);
    return true;
}

ALWAYS_INLINE bool step_jumps_if(Step *step, bool condition)
{
    if (condition)
        step->next = instruction_relative(step->pc, step->pc->a);
    return true;
}

/* Takes over an operand that would otherwise be released. */
ALWAYS_INLINE Value step_take(Value *operand)
{
    Value value = value_load(operand);
    operand->word = TYPE_UNDEFINED;
    return value;
}

ALWAYS_INLINE const Value *if_present(const Value *operand)
{
    return value_is_undefined(operand) ? NULL : operand;
}

ALWAYS_INLINE bool is_temporary(const Frame *frame, int32_t operand)
{
    return operand >= FRAME_HEADER_SIZE + (int32_t)frame->function->local_count * REGISTER_SIZE;
}

bool warn_of_undefined_local(Vm *vm, const Frame *frame, int32_t operand);

/* Turns an operand into a string in place, or fails. */
bool step_stringify(Vm *vm, Value *operand);

/* The parts of the code around a body that are not worth repeating in each handler. */
void step_load(Vm *vm, Frame *frame, int32_t operand, Role role, Value *value);
const Class *step_load_class(Vm *vm, Step *step, int32_t operand, bool may_be_missing);
void step_load_target(Vm *vm, Step *step, int32_t operand);
void step_end_target(Vm *vm, Step *step);
void step_store_result_of_write(Vm *vm, Step *step);

ALWAYS_INLINE bool role_is_value(Role role)
{
    return role == ROLE_IN || role == ROLE_QUIET || role == ROLE_RAW || role == ROLE_PEEK;
}

ALWAYS_INLINE void step_load_operand(Vm *vm, Step *step, Opcode opcode, Role role, int32_t operand, Value *value)
{
    if (role == ROLE_PLACE)
        step_load_target(vm, step, operand);
    else if (role == ROLE_CLASS)
        step->class = step_load_class(vm, step, operand, opcode == OP_JUMP_IF_INSTANCE);
    else if (role_is_value(role))
        step_load(vm, step->frame, operand, role, value);
}

ALWAYS_INLINE void step_store_result(Vm *vm, Step *step, Role role, int32_t operand)
{
    if (UNLIKELY(vm->exception))
        value_release(vm, &step->result);
    else if (value_is_undefined(&step->result))
        return;
    else if (role == ROLE_OUT || is_temporary(step->frame, operand))
        value_store(frame_register(step->frame, operand), value_load(&step->result));
    else
        value_assign(vm, frame_register(step->frame, operand), value_load(&step->result), NULL);
}

/* Returns the next instruction, which means nothing if an exception is pending. */
ALWAYS_INLINE const Instruction *step_run(Vm *vm, Frame *frame, const Instruction *pc, Opcode opcode,
                                          bool (*body)(Vm *, Step *))
{
    const OpcodeRoles roles = opcode_roles(opcode);
    Step step;

    step.frame = frame;
    step.pc = frame->pc = pc;
    step.next = pc + 1;
    step.result = value_undefined();
    step_load_operand(vm, &step, opcode, roles.a, pc->a, &step.a);
    step_load_operand(vm, &step, opcode, roles.b, pc->b, &step.b);
    step_load_operand(vm, &step, opcode, roles.c, pc->c, &step.c);
    if (LIKELY(!vm->exception))
        body(vm, &step);

    bool gives_place = opcode >= OP_PLACE_ELEMENT && opcode <= OP_PLACE_VARIABLE;
    if (gives_place)
        place_pin(&step.result, step.result_owner);
    if (role_is_value(roles.a))
        operand_release(vm, &step.a);
    if (role_is_value(roles.b))
        operand_release(vm, &step.b);
    if (role_is_value(roles.c))
        operand_release(vm, &step.c);
    if (roles.a == ROLE_PLACE || roles.b == ROLE_PLACE)
        step_end_target(vm, &step);
    if (gives_place)
        place_unpin(vm, &step.result, step.result_owner);

    if (roles.a == ROLE_JUMP && vm_is_interrupted(vm))
        vm_serve_interrupts(vm, step.next);
    if (roles.a == ROLE_OUT || roles.a == ROLE_SET)
        step_store_result(vm, &step, roles.a, pc->a);
    else if (roles.c == ROLE_SET)
        step_store_result(vm, &step, roles.c, pc->c);
    else if (opcode == OP_INTRINSIC_OF_THREE)
        step_store_result(vm, &step, ROLE_SET, step.next++->a);
    else if ((roles.a == ROLE_PLACE || roles.a == ROLE_CLASS) && !value_is_undefined(&step.result))
        step_store_result_of_write(vm, &step);
    return step.next;
}

/* The handler itself has no local whose address is taken, which would keep it from making a tail call. */
#define OPERATION(name) \
    static inline bool operate_##name(Vm *vm, Step *step); \
    static NOINLINE const Instruction *step_##name(Vm *vm, Frame *frame, const Instruction *pc) \
    { \
        return step_run(vm, frame, pc, OP_##name, operate_##name); \
    } \
    DISPATCHES const Instruction *general_##name(Vm *vm, Frame *frame, const Instruction *pc) \
    { \
        const Instruction *next = step_##name(vm, frame, pc); \
        DISPATCH_OR_UNWIND(next); \
    } \
    static inline bool operate_##name(UNUSED Vm *vm, UNUSED Step *step)

/* The register of an operand of ROLE_REG, and what one of ROLE_NAME or ROLE_DATA leads to. */
#define STEP_REGISTER(operand) frame_register(step->frame, step->pc->operand)
#define STEP_NAME(operand) ((const Name *)instruction_relative(step->pc, step->pc->operand))
#define STEP_DATA(operand) ((const Value *)instruction_relative(step->pc, step->pc->operand))

/* Defines the general handler of an opcode that ends its frame, which may leave an exception pending for C code.
 * `function` is a Handler that does its own unwinding, and returns where to go on. */
#define FRAME_ENDING(name, function) \
    DISPATCHES const Instruction *general_##name(Vm *vm, Frame *frame, const Instruction *pc) \
    { \
        const Instruction *next = function(vm, frame, pc); \
        if (!next) \
            return NULL; \
        DISPATCH(vm->stack.frame, next); \
    }
