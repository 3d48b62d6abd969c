/* intrinsics.h: what the handlers of built-ins that are instructions share. */
#pragma once
#include "vm/handlers/handler.h"

#define INTRINSIC_VARIANTS(name, body, b, c) MODE_VARIANTS(INTRINSIC, name, body, INTRINSIC_##name, 0xff, LT, b, c)

#define VARIANTS_OF_THREE(name, body, a, b, c) \
    MODE_VARIANTS(INTRINSIC_OF_THREE, name, body, INTRINSIC_##name, 0xff, a, b, c)

typedef struct Argument {
    Value *value; /* NULL if it is left out */
    uint32_t kind;
} Argument;

/* The argument at `position`, from 0, of an INTRINSIC or an INTRINSIC_OF_THREE. */
#define ARGUMENT(position) find_argument(frame, pc, shape, position)

ALWAYS_INLINE Argument find_argument(Frame *frame, const Instruction *pc, const Shape shape, uint32_t position)
{
    switch (position + (shape.opcode == OP_INTRINSIC)) {
    case 0:
        return (Argument){OPERAND(a), shape.a};
    case 1:
        return (Argument){OPERAND(b), shape.b};
    case 2:
        return (Argument){OPERAND(c), shape.c};
    default:
        return (Argument){NULL, KIND_N};
    }
}

/* HAS_TYPE() for one. */
ALWAYS_INLINE bool argument_is(Argument *argument, ValueType type)
{
    return has_type(argument->kind, &argument->value, type);
}

ALWAYS_INLINE void release_string_argument(Vm *vm, Argument argument)
{
    if (argument.kind == KIND_T && argument.value->is_counted)
        string_release(vm, argument.value->string);
}

/* RESULT() for either instruction. */
#define GIVE(value) \
    do { \
        if (shape.opcode == OP_INTRINSIC) \
            RESULT(value); \
        if (!is_temporary(frame, (++pc)->a)) \
            ASSIGN_AND_GO_ON(REGISTER_OF(a), value); \
        value_store(REGISTER_OF(a), value); \
        NEXT(); \
    } while (0)
