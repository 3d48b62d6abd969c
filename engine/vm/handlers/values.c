/* values.c: moving and casting values, and reading constants and names of classes. */
#include "value/convert.h"
#include "vm/handlers/handler.h"

BODY(load)
{
    Value *value = OPERAND(b);

    if (!IS_COPYABLE(b, value))
        GENERAL();
    RESULT(COPY(b, value));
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
    Value *target = REGISTER_OF(a);

    if (!IS_COPYABLE(b, first))
        GENERAL();
    value_store(target, COPY(b, first));
    if (shape.fusion == FUSED_LOAD_LOCAL && UNLIKELY(value_is_undefined(second)))
        NEXT();
    value_store(target + 1, shape.fusion == FUSED_LOAD_LOCAL ? value_copy(second) : value_load(second));
    DISPATCH(frame, pc + 2);
}
FUSED_VARIANTS(LOAD, then_local, load_pair, FUSED_LOAD_LOCAL, T, LK, X)
FUSED_VARIANTS(LOAD, then_constant, load_pair, FUSED_LOAD_CONSTANT, T, LK, X)

BODY(assign_and_copy)
{
    Value *variable = REGISTER_OF(b), *value = OPERAND(c);

    if (!IS_READABLE(c, value) || value_is_reference(variable) ||
        (variable->is_counted && variable->counted->count == 1 && !value_is_string(variable)))
        GENERAL();
    Value old = value_load(variable);
    value_store(variable, TAKE(c, value));
    value_store(REGISTER_OF(a), value_retain(variable));
    RELEASE_AND_GO_ON(old, pc);
}
VARIANTS(ASSIGN_AND_COPY, assign_and_copy, T, L, LTK)

BODY(load_this)
{
    if (!(frame->flags & FRAME_HAS_THIS))
        GENERAL();
    RESULT(value_object(object_retain(frame->this)));
}
VARIANTS(THIS, load_this, T, X, X)

BODY(require_this)
{
    if (!(frame->flags & FRAME_HAS_THIS))
        GENERAL();
    NEXT();
}
VARIANTS(REQUIRE_THIS, require_this, X, X, X)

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
    const InlineCache *entry = FIND_MEMBER(c, USE_CONSTANT, CLASS_OPERAND(b));

    if (!entry)
        GENERAL();
    RESULT(value_retain(entry->pointer));
}
VARIANTS(CLASS_CONSTANT, class_constant, LT, MIT, K)

BODY(find_named_class)
{
    Value *value = OPERAND(b);

    if (HAS_TYPE(b, value, TYPE_OBJECT))
        RESULT_RELEASING(b, value, value_pointer(value->object->class));
    frame->pc = pc;
    const Class *class = value_is_string(value) ? symbol_find_string(vm, SYMBOL_CLASS, value->string) : NULL;
    if (!class)
        GENERAL();
    RELEASE_STRING(b, value);
    RESULT(value_pointer(class));
}
VARIANTS(FIND_CLASS, find_named_class, T, LT, X)

BODY(name_of_relation)
{
    const Class *class = CLASS_OPERAND(b);

    if (!class || !frame->function->scope)
        GENERAL();
    RESULT(value_string(class->name.text));
}
VARIANTS(CLASS_NAME, name_of_relation, LT, I, X)

BODY(name_of_class)
{
    Value *value = OPERAND(b);

    if (!HAS_TYPE(b, value, TYPE_OBJECT))
        GENERAL();
    RESULT_RELEASING(b, value, value_string(value->object->class->name.text));
}
VARIANTS(OBJECT_CLASS_NAME, name_of_class, LT, LT, X)

BODY(cast_to_array)
{
    Value *value = OPERAND(b);

    if (HAS_TYPE(b, value, TYPE_ARRAY))
        RESULT(TAKE(b, value));
    if (value_is_null(value))
        RESULT(value_array(array_empty()));
    NEEDS_ROOM();
    if (!mask_accepts(MAY_BE_INT | MAY_BE_STRING, value))
        GENERAL();
    frame->pc = pc;
    Array *list = array_new(vm, 1);
    array_push(vm, list, TAKE(b, value));
    RESULT(value_array(list));
}
MODE_VARIANTS(CAST, to_array, cast_to_array, TYPE_ARRAY, 0xff, LT, LT, X)

BODY(cast_to_int)
{
    Value *value = OPERAND(b);

    if (HAS_TYPE(b, value, TYPE_INT))
        RESULT(value_int(value->integer));
    if (value_is_float(value) && value->real > -0x1p63 && value->real < 0x1p63)
        RESULT(value_int((int64_t)value->real));
    NEEDS_ROOM();
    if (!mask_accepts(MAY_BE_NULL | MAY_BE_BOOL | MAY_BE_STRING, value))
        GENERAL();
    int64_t integer = value_to_int(vm, value);
    RELEASE_STRING(b, value);
    RESULT(value_int(integer));
}
MODE_VARIANTS(CAST, to_int, cast_to_int, TYPE_INT, 0xff, LT, LT, X)
