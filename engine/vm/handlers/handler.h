/* handler.h: handlers for the common cases of hot opcodes.
 *
 * A BODY is written once and compiled for each combination of operand kinds that VARIANTS lists, with the kinds as
 * constants. It tests for its case before it changes anything, and otherwise leaves by GENERAL(). It makes no call
 * that can run PHP code, and saves its `pc` before one that can fail fatally, such as an allocation. */
#pragma once
#include "value/release.h"
#include "vm/frame.h"
#include "vm/inline_cache.h"
#include "vm/step.h"

enum {
    KIND_N = OPERAND_ABSENT,
    KIND_K = OPERAND_CONSTANT,
    KIND_L = OPERAND_LOCAL,
    KIND_T = OPERAND_TEMPORARY,
    KIND_R = OPERAND_LOCAL | OPERAND_TEMPORARY, /* where the body treats both alike */
    KIND_V = KIND_R | KIND_K,                   /* a value other than `$this` */
    KIND_S = OPERAND_THIS,
    KIND_P = OPERAND_OWN_SLOT,
    KIND_M = OPERAND_NAME,
    KIND_I = OPERAND_NUMBER,
    KIND_X = 0xff,
};

typedef struct Shape {
    Opcode opcode;
    uint32_t mode, fusion, a, b, c;
    Handler *general;
    Handler *again; /* the same body with this and the next NULL: see NEEDS_ROOM() */
    Handler *aside; /* the same body with this NULL: see GO_ASIDE() */
} Shape;

#define BODY(name) \
    ALWAYS_INLINE const Instruction *name(UNUSED Vm *vm, UNUSED Frame *frame, const Instruction *pc, \
                                          UNUSED const Shape shape)

/* `tag` tells apart the handlers of one opcode for different modes. */
#define VARIANT(opcode, tag, body, mode, mask, a, b, c) \
    NAMED_VARIANT(opcode##_##tag##_##a##b##c, OP_##opcode, general_##opcode, body, mode, mask, KIND_##a, KIND_##b, \
                  KIND_##c)

#define NAMED_VARIANT(name, opcode, general, body, mode, mask, a, b, c) \
    COPY_OF_BODY(again_##name, body, opcode, mode, a, b, c, general, NULL, NULL) \
    COPY_OF_BODY(aside_##name, body, opcode, mode, a, b, c, general, again_##name, NULL) \
    COPY_OF_BODY(handle_##name, body, opcode, mode, a, b, c, general, again_##name, aside_##name) \
    REGISTER_VARIANT(name, handle_##name, opcode, mode, mask, a, b, c)

/* The C compiler drops a copy that the body never goes to. */
#define COPY_OF_BODY(name, body, opcode, mode, ...) \
    static DISPATCHES const Instruction *name(Vm *vm, Frame *frame, const Instruction *pc) \
    { \
        return body(vm, frame, pc, (Shape){opcode, (mode)&0xff, (mode) >> FUSION_SHIFT, __VA_ARGS__}); \
    }

#define REGISTER_VARIANT(name, handler, opcode, mode, mask, a, b, c) \
    static const Variant variant_##name \
        __attribute__((section("phtml_variants"), used, aligned(16))) = {handler, mode, mask, opcode, a, b, c};

/* Each of a, b and c is a string of kinds, and every combination gets a handler. */
#define VARIANTS(opcode, body, a, b, c) MODE_VARIANTS(opcode, any, body, 0, 0, a, b, c)
#define MODE_VARIANTS(opcode, tag, body, mode, mask, a, b, c) A_##a(opcode, tag, body, mode, mask, b, c)

/* A handler that also does the next instruction, where the optimizer has found that Fusion. */
#define FUSED_VARIANTS(opcode, tag, body, fusion, a, b, c) \
    MODE_VARIANTS(opcode, tag, body, (fusion) << FUSION_SHIFT, 0xff00, a, b, c)

/* The kind of an operand, as the compiler told it to handler_for_shape(). */
ALWAYS_INLINE uint32_t find_kind(const Frame *frame, Role role, int32_t operand)
{
    if (role == ROLE_CLASS)
        return operand < 0 ? KIND_M : operand < FRAME_HEADER_SIZE ? KIND_I : KIND_T;
    if (role == ROLE_NO || operand == ABSENT_OPERAND)
        return KIND_N;
    if (operand < 0)
        return KIND_K;
    if (operand_is_this(operand))
        return operand == THIS_OPERAND ? KIND_S : KIND_P;
    return is_temporary(frame, operand) ? KIND_T : KIND_L;
}

/* One handler for all that an opcode's other variants leave, if the mode has no bit of `excluded` and the operands are
 * of these kinds. Its body learns the shape at run time, which is still two or three times as fast as the general one.
 */
#define BROAD_VARIANT(opcode, body, excluded, a_kinds, b_kinds, c_kinds) \
    static DISPATCHES const Instruction *broad_##opcode(Vm *vm, Frame *frame, const Instruction *pc) \
    { \
        const OpcodeRoles roles = opcode_roles(OP_##opcode); \
        frame->pc = pc; \
        return body(vm, frame, pc, \
                    (Shape){OP_##opcode, frame_note(frame).mode, FUSED_NONE, find_kind(frame, roles.a, pc->a), \
                            find_kind(frame, roles.b, pc->b), find_kind(frame, roles.c, pc->c), general_##opcode, \
                            NULL, NULL}); \
    } \
    REGISTER_VARIANT(broad_##opcode, broad_##opcode, OP_##opcode, VARIANT_IS_BROAD << FUSION_SHIFT, \
                     0xff00 | (excluded), a_kinds, b_kinds, c_kinds)

/* The preprocessor does not recurse, so each operand has its own copy of the lists. */
#define NEXT_B(a, opcode, tag, body, mode, mask, b, c) B_##b(opcode, tag, body, mode, mask, a, c)
#define NEXT_C(b, opcode, tag, body, mode, mask, a, c) C_##c(opcode, tag, body, mode, mask, a, b)
#define LAST(c, ...) VARIANT(__VA_ARGS__, c)
#define A_X(...) NEXT_B(X, __VA_ARGS__)
#define A_L(...) NEXT_B(L, __VA_ARGS__)
#define A_T(...) NEXT_B(T, __VA_ARGS__)
#define A_LT(...) NEXT_B(L, __VA_ARGS__) NEXT_B(T, __VA_ARGS__)
#define A_LTK(...) A_LT(__VA_ARGS__) NEXT_B(K, __VA_ARGS__)
#define A_LTS(...) NEXT_B(L, __VA_ARGS__) NEXT_B(T, __VA_ARGS__) NEXT_B(S, __VA_ARGS__)
#define A_LTSP(...) A_LTS(__VA_ARGS__) NEXT_B(P, __VA_ARGS__)
#define A_MI(...) NEXT_B(M, __VA_ARGS__) NEXT_B(I, __VA_ARGS__)
#define B_X(...) NEXT_C(X, __VA_ARGS__)
#define B_N(...) NEXT_C(N, __VA_ARGS__)
#define B_K(...) NEXT_C(K, __VA_ARGS__)
#define B_L(...) NEXT_C(L, __VA_ARGS__)
#define B_T(...) NEXT_C(T, __VA_ARGS__)
#define B_R(...) NEXT_C(R, __VA_ARGS__)
#define B_M(...) NEXT_C(M, __VA_ARGS__)
#define B_I(...) NEXT_C(I, __VA_ARGS__)
#define B_LT(...) NEXT_C(L, __VA_ARGS__) NEXT_C(T, __VA_ARGS__)
#define B_LK(...) NEXT_C(L, __VA_ARGS__) NEXT_C(K, __VA_ARGS__)
#define B_RK(...) NEXT_C(R, __VA_ARGS__) NEXT_C(K, __VA_ARGS__)
#define B_LTK(...) NEXT_C(L, __VA_ARGS__) NEXT_C(T, __VA_ARGS__) NEXT_C(K, __VA_ARGS__)
#define B_LTS(...) NEXT_C(L, __VA_ARGS__) NEXT_C(T, __VA_ARGS__) NEXT_C(S, __VA_ARGS__)
#define B_LTSP(...) B_LTS(__VA_ARGS__) NEXT_C(P, __VA_ARGS__)
#define B_MI(...) NEXT_C(M, __VA_ARGS__) NEXT_C(I, __VA_ARGS__)
#define B_MIT(...) B_MI(__VA_ARGS__) NEXT_C(T, __VA_ARGS__)
#define B_LTKN(...) NEXT_C(L, __VA_ARGS__) NEXT_C(T, __VA_ARGS__) NEXT_C(K, __VA_ARGS__) NEXT_C(N, __VA_ARGS__)
#define C_X(...) LAST(X, __VA_ARGS__)
#define C_N(...) LAST(N, __VA_ARGS__)
#define C_K(...) LAST(K, __VA_ARGS__)
#define C_L(...) LAST(L, __VA_ARGS__)
#define C_T(...) LAST(T, __VA_ARGS__)
#define C_R(...) LAST(R, __VA_ARGS__)
#define C_LT(...) LAST(L, __VA_ARGS__) LAST(T, __VA_ARGS__)
#define C_LK(...) LAST(L, __VA_ARGS__) LAST(K, __VA_ARGS__)
#define C_RK(...) LAST(R, __VA_ARGS__) LAST(K, __VA_ARGS__)
#define C_LTK(...) LAST(L, __VA_ARGS__) LAST(T, __VA_ARGS__) LAST(K, __VA_ARGS__)
#define C_MIT(...) LAST(M, __VA_ARGS__) LAST(I, __VA_ARGS__) LAST(T, __VA_ARGS__)
#define C_LTKN(...) LAST(L, __VA_ARGS__) LAST(T, __VA_ARGS__) LAST(K, __VA_ARGS__) LAST(N, __VA_ARGS__)

#define NEXT() DISPATCH(frame, pc + 1)
#define GENERAL() return shape.general(vm, frame, pc)

/* Goes ahead of a path that makes a call or needs many registers, and before any change. That path then runs in a
 * second copy of the handler, and the first needs no C stack frame. */
#define NEEDS_ROOM() \
    do { \
        if (shape.again) \
            return shape.again(vm, frame, pc); \
    } while (0)

/* The same for a common case that makes no call, but whose registers would burden the first copy. It gets a copy to
 * itself, in which IS_ASIDE() holds. */
#define GO_ASIDE() \
    do { \
        if (shape.aside) \
            return shape.aside(vm, frame, pc); \
    } while (0)
#define IS_ASIDE() (shape.again && !shape.aside)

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
