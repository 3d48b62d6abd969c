/* handler.h: handlers for the common cases of hot opcodes.
 *
 * A BODY is written once and compiled for each combination of operand kinds that VARIANTS lists, with the kinds as
 * constants. It tests for its case before it changes anything, and otherwise leaves by GENERAL(). It makes no call
 * that can run PHP code, and saves its `pc` before one that can fail fatally, such as an allocation. */
#pragma once
#include "vm/frame.h"
#include "vm/inline_cache.h"

enum {
    KIND_N = OPERAND_ABSENT,
    KIND_K = OPERAND_CONSTANT,
    KIND_L = OPERAND_LOCAL,
    KIND_T = OPERAND_TEMPORARY,
    KIND_R = OPERAND_LOCAL | OPERAND_TEMPORARY, /* where the body treats both alike */
    KIND_S = OPERAND_THIS,
    KIND_M = OPERAND_NAME,
    KIND_I = OPERAND_NUMBER,
    KIND_X = 0xff,
};

typedef struct Shape {
    Opcode opcode;
    uint32_t mode, a, b, c;
    Handler *general;
} Shape;

#define BODY(name) \
    ALWAYS_INLINE const Instruction *name(UNUSED Vm *vm, UNUSED Frame *frame, const Instruction *pc, \
                                          UNUSED const Shape shape)

/* `tag` tells apart the handlers of one opcode for different modes. */
#define VARIANT(opcode, tag, body, mode, mask, a, b, c) \
    static const Instruction *handle_##opcode##_##tag##_##a##b##c(Vm *vm, Frame *frame, const Instruction *pc) \
    { \
        return body(vm, frame, pc, (Shape){OP_##opcode, mode, KIND_##a, KIND_##b, KIND_##c, general_##opcode}); \
    } \
    static const Variant variant_##opcode##_##tag##_##a##b##c \
        __attribute__((section("phtml_variants"), used, aligned(16))) = { \
            handle_##opcode##_##tag##_##a##b##c, OP_##opcode, mode, mask, KIND_##a, KIND_##b, KIND_##c};

/* Each of a, b and c is a string of kinds, and every combination gets a handler. */
#define VARIANTS(opcode, body, a, b, c) MODE_VARIANTS(opcode, any, body, 0, 0, a, b, c)
#define MODE_VARIANTS(opcode, tag, body, mode, mask, a, b, c) A_##a(opcode, tag, body, mode, mask, b, c)

/* The preprocessor does not recurse, so each operand has its own copy of the lists. */
#define NEXT_B(a, opcode, tag, body, mode, mask, b, c) B_##b(opcode, tag, body, mode, mask, a, c)
#define NEXT_C(b, opcode, tag, body, mode, mask, a, c) C_##c(opcode, tag, body, mode, mask, a, b)
#define LAST(c, ...) VARIANT(__VA_ARGS__, c)
#define A_X(...) NEXT_B(X, __VA_ARGS__)
#define A_L(...) NEXT_B(L, __VA_ARGS__)
#define A_T(...) NEXT_B(T, __VA_ARGS__)
#define A_LT(...) NEXT_B(L, __VA_ARGS__) NEXT_B(T, __VA_ARGS__)
#define A_LTS(...) NEXT_B(L, __VA_ARGS__) NEXT_B(T, __VA_ARGS__) NEXT_B(S, __VA_ARGS__)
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
#define B_RK(...) NEXT_C(R, __VA_ARGS__) NEXT_C(K, __VA_ARGS__)
#define B_LTK(...) NEXT_C(L, __VA_ARGS__) NEXT_C(T, __VA_ARGS__) NEXT_C(K, __VA_ARGS__)
#define B_LTS(...) NEXT_C(L, __VA_ARGS__) NEXT_C(T, __VA_ARGS__) NEXT_C(S, __VA_ARGS__)
#define B_MI(...) NEXT_C(M, __VA_ARGS__) NEXT_C(I, __VA_ARGS__)
#define B_LTKN(...) NEXT_C(L, __VA_ARGS__) NEXT_C(T, __VA_ARGS__) NEXT_C(K, __VA_ARGS__) NEXT_C(N, __VA_ARGS__)
#define C_X(...) LAST(X, __VA_ARGS__)
#define C_N(...) LAST(N, __VA_ARGS__)
#define C_K(...) LAST(K, __VA_ARGS__)
#define C_L(...) LAST(L, __VA_ARGS__)
#define C_T(...) LAST(T, __VA_ARGS__)
#define C_R(...) LAST(R, __VA_ARGS__)
#define C_LT(...) LAST(L, __VA_ARGS__) LAST(T, __VA_ARGS__)
#define C_RK(...) LAST(R, __VA_ARGS__) LAST(K, __VA_ARGS__)
#define C_LTK(...) LAST(L, __VA_ARGS__) LAST(T, __VA_ARGS__) LAST(K, __VA_ARGS__)
#define C_MI(...) LAST(M, __VA_ARGS__) LAST(I, __VA_ARGS__)
#define C_LTKN(...) LAST(L, __VA_ARGS__) LAST(T, __VA_ARGS__) LAST(K, __VA_ARGS__) LAST(N, __VA_ARGS__)

#define NEXT() DISPATCH(frame, pc + 1)
#define GENERAL() return shape.general(vm, frame, pc)

#define REGISTER_OF(operand) frame_register(frame, pc->operand)
#define OPERAND(operand) \
    (shape.operand == KIND_K ? (Value *)instruction_relative(pc, pc->operand) : REGISTER_OF(operand))
