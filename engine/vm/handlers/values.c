/* values.c: moving values, constants, and variables that are bound to others. */
#include "vm/handlers/handler.h"
#include "vm/variables.h"

BODY(load)
{
    Value *value = OPERAND(b);

    if (!IS_READABLE(b, value))
        GENERAL();
    RESULT(TAKE(b, value));
}
VARIANTS(LOAD, load, LT, LTK, X)
VARIANTS(LOAD_QUIET, load, T, L, X)

BODY(copy)
{
    RESULT(value_retain(REGISTER_OF(b)));
}
VARIANTS(COPY, copy, T, T, X)

BODY(move)
{
    RESULT(value_load(REGISTER_OF(b)));
}
VARIANTS(MOVE, move, T, T, X)

/* It has a name of its own so that a return can recognize it. */
DISPATCHES const Instruction *free_temporary(Vm *vm, Frame *frame, const Instruction *pc)
{
    const Value *value = REGISTER_OF(b);

    if (value->is_counted && --value->counted->count == 0)
        return finish_release(vm, frame, pc, value->counted, pc + 1);
    NEXT();
}
REGISTER_VARIANT(FREE, free_temporary, OP_FREE, 0, 0, KIND_X, KIND_T, KIND_X)

/* A pair of loads, as for a call's arguments. If the second is unusual, it is left to its own instruction. */
BODY(load_pair)
{
    Value *first = OPERAND(b), *second = shape.fusion == FUSED_LOAD_CONSTANT
                                             ? (Value *)instruction_relative(pc + 1, pc[1].b)
                                             : frame_register(frame, pc[1].b);

    if (!IS_READABLE(b, first))
        GENERAL();
    value_store(REGISTER_OF(a), TAKE(b, first));
    if (shape.fusion == FUSED_LOAD_LOCAL && !is_readable(KIND_L, &second))
        NEXT();
    value_store(REGISTER_OF(a) + 1, shape.fusion == FUSED_LOAD_LOCAL ? value_retain(second) : value_load(second));
    DISPATCH(frame, pc + 2);
}
FUSED_VARIANTS(LOAD, then_local, load_pair, FUSED_LOAD_LOCAL, T, LK, X)
FUSED_VARIANTS(LOAD, then_constant, load_pair, FUSED_LOAD_CONSTANT, T, LK, X)

BODY(assign_and_copy)
{
    Value *variable = REGISTER_OF(b), *value = OPERAND(c);

    if (!IS_READABLE(c, value) || value_is_reference(variable) || (variable->is_counted && !value_is_string(variable)))
        GENERAL();
    Value old = value_load(variable);
    value_store(variable, TAKE(c, value));
    value_store(REGISTER_OF(a), value_retain(variable));
    if (old.is_counted && --old.counted->count == 0)
        return finish_release(vm, frame, pc, old.counted, pc + 1);
    NEXT();
}
VARIANTS(ASSIGN_AND_COPY, assign_and_copy, T, L, LTK)

BODY(load_this)
{
    if (!(frame->flags & FRAME_HAS_THIS))
        GENERAL();
    RESULT(value_object(object_retain(frame->this)));
}
VARIANTS(THIS, load_this, T, X, X)

BODY(constant)
{
    const Name *name = instruction_relative(pc, pc->b);
    const Constant *found = vm->symbols[name->symbol] ?: vm->symbols[name->fallback];

    if (UNLIKELY(!found || found->is_deprecated))
        GENERAL();
    RESULT(value_retain(&found->value));
}
VARIANTS(CONSTANT, constant, LT, X, X)

BODY(class_constant)
{
    const InlineCache *entry = inline_cache_find(vm, frame, pc, CLASS_OPERAND(b));

    if (!entry)
        GENERAL();
    RESULT(value_retain(entry->pointer));
}
VARIANTS(CLASS_CONSTANT, class_constant, LT, MI, K)

BODY(reference)
{
    if (!value_is_reference(REGISTER_OF(b)))
        GENERAL();
    RESULT(value_retain(REGISTER_OF(b)));
}
VARIANTS(REFERENCE, reference, T, L, X)

BODY(bind_global)
{
    const Value *global = vm->globals ? variables_find(vm->globals, OPERAND(b)->string) : NULL;

    if (!global || !value_is_reference(global) || REGISTER_OF(a)->is_counted)
        GENERAL();
    value_store(REGISTER_OF(a), value_retain(global));
    NEXT();
}
VARIANTS(BIND_GLOBAL, bind_global, X, K, X)

BODY(bind_static)
{
    const Value *statics = vm->symbols[frame->function->statics_symbol];

    if (!statics || !value_is_reference(&statics[pc->c]) || REGISTER_OF(b)->is_counted)
        GENERAL();
    value_store(REGISTER_OF(b), value_retain(&statics[pc->c]));
    DISPATCH(frame, JUMP_TARGET());
}
VARIANTS(BIND_STATIC, bind_static, X, X, X)
