/* append.h: `.=` on a string, wherever that lies. */
#pragma once
#include "vm/handlers/handler.h"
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
