/* variants.h: compiling a BODY into handlers, and registering them for handler_for_shape(). */
#pragma once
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
 * of these kinds. Its body learns the shape at run time. */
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
