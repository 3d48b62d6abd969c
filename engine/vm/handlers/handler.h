/* handler.h: handlers for the common cases of hot opcodes.
 *
 * A BODY is written once and compiled for each combination of operand kinds that VARIANTS (variants.h) lists, with the
 * kinds as constants. It tests for its case before it changes anything, and otherwise leaves by GENERAL(). It makes no
 * call that can run PHP code, and saves its `pc` before one that can fail fatally, such as an allocation. */
#pragma once
#include "value/release.h"
#include "vm/frame.h"
#include "vm/handlers/variants.h"
#include "vm/inline_cache.h"

#define NEXT() DISPATCH(frame, pc + 1)
#define GENERAL() return shape.general(vm, frame, pc)

#define REGISTER_OF(operand) frame_register(frame, pc->operand)
#define OPERAND(operand) \
    (shape.operand == KIND_K ? (Value *)instruction_relative(pc, pc->operand) : REGISTER_OF(operand))

/* For a handler that is shared by all kinds of operand. The second looks behind a reference. */
#define RAW_OPERAND(operand) (pc->operand < 0 ? (Value *)instruction_relative(pc, pc->operand) : REGISTER_OF(operand))
#define ANY_OPERAND(operand) value_target(RAW_OPERAND(operand))

/* Whether the operand has the type. A local's pointer moves to what it refers to, if it is a reference. */
#define HAS_TYPE(operand, value, wanted) has_type(shape.operand, &(value), wanted)

ALWAYS_INLINE bool has_type(uint32_t kind, Value **value, ValueType wanted)
{
    if (LIKELY((*value)->type == wanted))
        return true;
    if (kind != KIND_L || !value_is_reference(*value))
        return false;
    *value = &(*value)->reference->value;
    return (*value)->type == wanted;
}

/* Whether the operand is a value that can be read with no warning. It moves the pointer as above. */
#define IS_READABLE(operand, value) is_readable(shape.operand, &(value))

ALWAYS_INLINE bool is_readable(uint32_t kind, Value **value)
{
    if (kind == KIND_T)
        return LIKELY((*value)->type < TYPE_REFERENCE);
    if (kind == KIND_K || LIKELY((uint8_t)((*value)->type - TYPE_NULL) < TYPE_REFERENCE - TYPE_NULL))
        return true;
    if (kind != KIND_L || !value_is_reference(*value))
        return false;
    *value = &(*value)->reference->value;
    return true;
}

/* An owned copy of a readable operand: a temporary's own, and a new count of a local's. */
#define TAKE(operand, value) (shape.operand == KIND_L ? value_retain(value) : value_load(value))

/* IS_READABLE() and TAKE() for a value that is only copied, which takes fewer tests. The pointer stays. */
#define IS_COPYABLE(operand, value) \
    (shape.operand == KIND_L ? LIKELY(!value_is_undefined(value)) : IS_READABLE(operand, value))
#define COPY(operand, value) (shape.operand == KIND_L ? value_copy(value) : value_load(value))

/* Ways for a handler to end that may run a destructor, and so are out of line. `counted` has lost its count already,
 * and is either dead or a new suspect. */
const Instruction *finish_release(Vm *vm, Frame *frame, const Instruction *pc, Counted *counted,
                                  const Instruction *next);
const Instruction *finish_assignment(Vm *vm, Frame *frame, const Instruction *pc, Value *variable, Value value);
const Instruction *finish_assignment_with_result(Vm *vm, Frame *frame, const Instruction *pc, Value *variable,
                                                 Value value);
const Instruction *finish_release_and_result(Vm *vm, Frame *frame, const Instruction *pc, Counted *counted,
                                             Value result);

/* Do a PROPERTY, or a plain ASSIGN_PROPERTY of a readable value, for an object that may have a hook, a magic method
 * or a handler for it. The name is a string. */
const Instruction *read_through_getter(Vm *vm, Frame *frame, const Instruction *pc, Object *object);
const Instruction *write_through_setter(Vm *vm, Frame *frame, const Instruction *pc, Object *object);

/* Do a PROPERTY_QUIET or a JUMP_IF_PROPERTY for an object that has __isset(). The name is a string. */
const Instruction *read_through_isset(Vm *vm, Frame *frame, const Instruction *pc, Object *object);
const Instruction *test_through_isset(Vm *vm, Frame *frame, const Instruction *pc, Object *object, uint32_t mode);

/* Does an ELEMENT whose operand b is that object, and not a reference in a temporary. */
const Instruction *read_through_offset_get(Vm *vm, Frame *frame, const Instruction *pc, Object *object);

/* Asks the class's `find_element`, if it has one. */
Value *find_native_element(Object *object, const Value *offset, bool for_writing);

ALWAYS_INLINE bool are_scalars(const Value *left, const Value *right)
{
    return mask_accepts(MAY_BE_SCALAR | MAY_BE_NULL, left) && mask_accepts(MAY_BE_SCALAR | MAY_BE_NULL, right);
}

/* Releases such an operand of any kind, if it is a temporary. */
ALWAYS_INLINE void release_scalar(Vm *vm, const Frame *frame, int32_t operand)
{
    if (is_temporary(frame, operand) && frame_register(frame, operand)->is_counted)
        string_release(vm, frame_register(frame, operand)->string);
}

/* Returns `b <=> c` for such operands, which runs no PHP code, and releases them. */
int compare_scalars(Vm *vm, Frame *frame, const Instruction *pc);

/* Releases what a variable held before the instruction `at` changed it, and goes on after that instruction. */
#define RELEASE_AND_GO_ON(old, at) \
    do { \
        if (release_quietly(vm, &(old))) \
            DISPATCH(frame, (at) + 1); \
        (old).counted->count--; \
        return finish_release(vm, frame, at, (old).counted, (at) + 1); \
    } while (0)

/* Makes a variable that has no declared type the reference that operand c holds, and goes on. */
#define BIND_AND_GO_ON(variable) \
    do { \
        Value unbound = value_load(variable); \
        value_store(variable, value_load(REGISTER_OF(c))); \
        RELEASE_AND_GO_ON(unbound, pc); \
    } while (0)

/* Assigns `value`, which it takes, to a variable that is valid, and goes on. */
#define ASSIGN_AND_GO_ON(variable, value) \
    do { \
        Value *assigned_to = (variable), assigned = (value); \
        if (assigned_to->is_counted) \
            return finish_assignment(vm, frame, pc, assigned_to, assigned); \
        value_store(assigned_to, assigned); \
        NEXT(); \
    } while (0)

/* Ends a write that has MODE_RESULT, with that owned value. */
#define RESULT_OF_WRITE(value) \
    do { \
        value_store(frame_register(frame, pc[1].a), value); \
        DISPATCH(frame, pc + 2); \
    } while (0)

/* Whether assigning to the variable needs no check of types and runs no destructor. */
ALWAYS_INLINE bool is_quietly_replaced(const Value *variable)
{
    if (value_is_reference(variable) && variable->reference->sources)
        return false;
    variable = value_target(variable);
    return !variable->is_counted || variable->counted->count > 1 || value_is_string(variable);
}

/* Whether ASSIGN_WITH_RESULT() can take the variable. */
#define MAY_ASSIGN_TO(variable) \
    (!(shape.mode & MODE_RESULT) || !(variable)->is_counted || is_quietly_replaced(variable))

/* ASSIGN_AND_GO_ON() for an assignment that may have MODE_RESULT. */
#define ASSIGN_WITH_RESULT(variable, value) \
    do { \
        if (!(shape.mode & MODE_RESULT)) \
            ASSIGN_AND_GO_ON(variable, value); \
        if ((variable)->is_counted) \
            return finish_assignment_with_result(vm, frame, pc, variable, value); \
        value_store(variable, value); \
        RESULT_OF_WRITE(value_retain(variable)); \
    } while (0)

/* Gives the owned result to operand a, and goes on. */
#define RESULT(value) \
    do { \
        if (shape.a == KIND_L) \
            ASSIGN_AND_GO_ON(REGISTER_OF(a), value); \
        value_store(REGISTER_OF(a), value); \
        NEXT(); \
    } while (0)

/* Takes a count from a consumed temporary, and tells whether that was its last. */
#define DIES(operand, value) \
    (shape.operand == KIND_T && (value)->is_counted && UNLIKELY(--(value)->counted->count == 0))

/* RESULT after releasing an operand, if that is a temporary. */
#define RESULT_RELEASING(operand, released, value) \
    do { \
        Value given = (value); \
        if (DIES(operand, released)) \
            return finish_release_and_result(vm, frame, pc, (released)->counted, given); \
        RESULT(given); \
    } while (0)

/* Releases a string operand, if it is a temporary. */
#define RELEASE_STRING(operand, value) \
    do { \
        if (shape.operand == KIND_T && (value)->is_counted) \
            string_release(vm, (value)->string); \
    } while (0)

/* Whether all that follows a call is to free its result. */
ALWAYS_INLINE bool discards_result(const Vm *vm, const Instruction *call)
{
    extern Handler free_temporary __attribute__((visibility("hidden")));

    return (Handler *)(vm->handler_base + call[1].handler) == free_temporary && call[1].b == call->a;
}

#define JUMP_TARGET() ((const Instruction *)instruction_relative(pc, pc->a))

/* Every loop has a taken jump, so that is where interrupts are noticed. Nothing has been changed yet. */
#define BRANCH(is_taken) \
    do { \
        if (!(is_taken)) \
            NEXT(); \
        if (vm_is_interrupted(vm)) \
            GENERAL(); \
        DISPATCH(frame, JUMP_TARGET()); \
    } while (0)

#define BRANCH_RELEASING(operand, released, is_taken) \
    do { \
        bool jumps = (is_taken); \
        if (shape.operand != KIND_T || !(released)->is_counted) \
            BRANCH(jumps); \
        if (vm_is_interrupted(vm)) \
            GENERAL(); \
        if (DIES(operand, released)) \
            return finish_release(vm, frame, pc, (released)->counted, jumps ? JUMP_TARGET() : pc + 1); \
        if (!jumps) \
            NEXT(); \
        DISPATCH(frame, JUMP_TARGET()); \
    } while (0)

/* Handlers for both outcomes of a test, whose body compares its own with `shape.mode`. */
#define TEST_VARIANTS(opcode, body, b, c) \
    MODE_VARIANTS(opcode, unless, body, 0, 0xff, X, b, c) \
    MODE_VARIANTS(opcode, when, body, 1, 0xff, X, b, c)

/* The inline cache for a member of `class` that a literal operand names, or NULL. */
#define FIND_MEMBER(operand, use, class) inline_cache_find(vm, frame, member_site(OPERAND(operand)->string, use), class)

/* The class of an operand of ROLE_CLASS, or NULL if the general handler must find it. */
#define CLASS_OPERAND(operand) find_class(vm, frame, pc, shape.operand, pc->operand)

ALWAYS_INLINE const Class *find_class(const Vm *vm, const Frame *frame, const Instruction *pc, uint32_t kind,
                                      int32_t operand)
{
    if (kind == KIND_M)
        return vm->symbols[((const Name *)instruction_relative(pc, operand))->symbol];
    if (kind == KIND_T)
        return frame_register(frame, operand)->pointer;

    const Class *scope = frame->function->scope;
    if (operand == RELATION_SELF)
        return scope;
    if (operand == RELATION_PARENT)
        return scope ? scope->parent : NULL;
    return frame->flags & FRAME_HAS_THIS    ? frame->this->class
           : frame->flags & FRAME_HAS_CLASS ? frame->called_class
                                            : NULL;
}

/* The value of a written operand: a local, or what a temporary place leads to. NULL for any other temporary. */
#define PLACE_OPERAND(operand) find_place(shape.operand, REGISTER_OF(operand))

ALWAYS_INLINE Value *find_place(uint32_t kind, Value *operand)
{
    if (kind == KIND_T)
        return LIKELY(operand->type == TYPE_PLACE) ? operand->place : NULL;
    if (!operand)
        __builtin_unreachable();
    return operand;
}

/* Whether a write inside the variable leaves its type alone. An empty string can become an array in PHP 5. */
ALWAYS_INLINE bool takes_writes_inside(const Value *variable)
{
    variable = value_target(variable);
    return LIKELY(value_is_array(variable)) || value_is_object(variable) ||
           (value_is_string(variable) && variable->string->length);
}

/* Whether the truth of the value is plain, and if so what it is. */
ALWAYS_INLINE bool find_truth(const Value *value, bool *truth)
{
    if (LIKELY(value_is_bool(value)) || value_is_null(value))
        *truth = value_is_true(value);
    else if (value_is_int(value))
        *truth = value->integer != 0;
    else if (value_is_string(value))
        *truth = value->string->length > 1 || (value->string->length == 1 && value->string->bytes[0] != '0');
    else if (value_is_array(value))
        *truth = value->array->count != 0;
    else if (value_is_object(value) && !value->object->class->handlers->cast)
        *truth = true;
    else
        return false;
    return true;
}
