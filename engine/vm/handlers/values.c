/* values.c: moving values, constants, and variables that are bound to others. */
#include "value/convert.h"
#include "vm/handlers/handler.h"
#include "vm/variables.h"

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
    if (release_quietly(vm, &old))
        NEXT();
    old.counted->count--;
    return finish_release(vm, frame, pc, old.counted, pc + 1);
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

BODY(reference)
{
    Value *variable = PLACE_OPERAND(b);

    if (!variable)
        GENERAL();
    if (!value_is_reference(variable)) {
        NEEDS_ROOM();
        frame->pc = pc;
        value_make_reference(vm, variable);
    }
    RESULT(value_retain(variable));
}
VARIANTS(REFERENCE, reference, T, LT, X)

BODY(bind_local)
{
    Value *variable = REGISTER_OF(a), old = value_load(variable);

    if (!value_is_reference(REGISTER_OF(c)))
        GENERAL();
    value_store(variable, value_load(REGISTER_OF(c)));
    if (release_quietly(vm, &old))
        NEXT();
    old.counted->count--;
    return finish_release(vm, frame, pc, old.counted, pc + 1);
}
MODE_VARIANTS(ASSIGN, binding, bind_local, MODE_BINDS, 0xff, L, X, T)

BODY(unset_local)
{
    Value *variable = REGISTER_OF(a), old = value_load(variable);

    variable->word = TYPE_UNDEFINED;
    if (release_quietly(vm, &old))
        NEXT();
    old.counted->count--;
    return finish_release(vm, frame, pc, old.counted, pc + 1);
}
VARIANTS(UNSET, unset_local, L, X, X)

/* The place of the global that operand b names, or NULL if it has none. Without `looks_far`, only if it is recent. */
ALWAYS_INLINE Value *find_global(Variables *globals, const Instruction *pc, bool looks_far)
{
    const Value *name = instruction_relative(pc, pc->b);
    RecentGlobal *recent = recent_global(globals, name->spare);

    if (LIKELY(recent->name == name->string))
        return recent->place;
    Value *place = looks_far ? table_find(globals->places, name->string) : NULL;
    if (place && name->spare)
        *recent = (RecentGlobal){name->string, place};
    return place;
}

/* A run of them is done in one turn. */
BODY(bind_global)
{
    Variables *globals = vm->globals;
    int32_t self = pc->handler;

    if (!globals)
        GENERAL();
    do {
        const Value *place = find_global(globals, pc, !shape.again);
        if (UNLIKELY(!place)) {
            NEEDS_ROOM();
            GENERAL();
        }
        Value *local = REGISTER_OF(a), global = value_load(place);
        if (UNLIKELY(global.word != (TYPE_REFERENCE | VALUE_COUNTED) || local->is_counted))
            GENERAL();
        global.counted->count++;
        value_store(local, global);
    } while ((++pc)->handler == self);
    DISPATCH(frame, pc);
}
VARIANTS(BIND_GLOBAL, bind_global, X, K, X)

BODY(read_global)
{
    const Value *name = OPERAND(b);

    if (!vm->globals || !value_is_string(name))
        GENERAL();
    const Value *place = find_global(vm->globals, pc, !shape.again);
    if (place && !value_is_undefined(place))
        RESULT(value_copy(place));
    NEEDS_ROOM();
    /* A superglobal may only be waiting to be built. */
    if (shape.mode != (MODE_GLOBAL | INTENT_QUIET) || name->string->bytes[0] == '_')
        GENERAL();
    RESULT(value_null());
}
MODE_VARIANTS(VARIABLE, global, read_global, MODE_GLOBAL | INTENT_READ, 0xff, LT, K, X)
MODE_VARIANTS(VARIABLE, quiet_global, read_global, MODE_GLOBAL | INTENT_QUIET, 0xff, LT, K, X)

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

BODY(bind_static)
{
    const Function *function = frame->function;
    const Value *statics = UNLIKELY(function->flags & FUNCTION_IN_CLOSURE) && function->flags & FUNCTION_ANONYMOUS
                               ? closure_of_function(function)->variables
                               : vm->symbols[function->statics_symbol];

    if (!statics || !value_is_reference(&statics[pc->c]) || REGISTER_OF(b)->is_counted || vm_is_interrupted(vm))
        GENERAL();
    value_store(REGISTER_OF(b), value_retain(&statics[pc->c]));
    DISPATCH(frame, JUMP_TARGET());
}
VARIANTS(BIND_STATIC, bind_static, X, X, X)
