/* variables.c: binding variables to others, and reaching them by name. */
#include "vm/variables.h"
#include "vm/handlers/handler.h"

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

BODY(bind_variable)
{
    Value *variable = PLACE_OPERAND(a);

    if (!variable || !value_is_reference(REGISTER_OF(c)))
        GENERAL();
    BIND_AND_GO_ON(variable);
}
MODE_VARIANTS(ASSIGN, binding, bind_variable, MODE_BINDS, 0xff, LT, X, T)

BODY(unset_local)
{
    Value *variable = REGISTER_OF(a), old = value_load(variable);

    variable->word = TYPE_UNDEFINED;
    RELEASE_AND_GO_ON(old, pc);
}
VARIANTS(UNSET, unset_local, L, X, X)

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

/* In a fiber the place could end in the middle of the write: see the general handler. */
BODY(place_global)
{
    if (!vm->globals || !value_is_string(OPERAND(b)) || vm->stack.is_of_fiber)
        GENERAL();
    Value *place = find_global(vm->globals, pc, !shape.again);
    if (!place || value_is_undefined(place)) {
        NEEDS_ROOM();
        GENERAL();
    }
    vm->place_owner = NULL;
    RESULT(value_place(place));
}
MODE_VARIANTS(PLACE_VARIABLE, write, place_global, MODE_GLOBAL | INTENT_WRITE, MODE_GLOBAL | MODE_VALUE_MASK, T, K, X)
MODE_VARIANTS(PLACE_VARIABLE, update, place_global, MODE_GLOBAL | INTENT_UPDATE, MODE_GLOBAL | MODE_VALUE_MASK, T, K, X)

/* `$$name`, which is set, in a frame that has its table. */
BODY(reach_by_name)
{
    Value *name = OPERAND(b);

    if (!HAS_TYPE(b, name, TYPE_STRING) || !(frame->flags & FRAME_HAS_VARIABLES) ||
        (shape.opcode == OP_PLACE_VARIABLE && vm->stack.is_of_fiber))
        GENERAL();
    Value *variable = variables_find(variables_of_frame(vm, frame), name->string);
    if (!variable || string_is(name->string, "this"))
        GENERAL();
    RELEASE_STRING(b, name);
    if (shape.opcode == OP_VARIABLE)
        RESULT(value_copy(variable));
    vm->place_owner = NULL;
    RESULT(value_place(variable));
}
MODE_VARIANTS(VARIABLE, named, reach_by_name, 0, MODE_GLOBAL, LT, LT, X)
MODE_VARIANTS(PLACE_VARIABLE, named, reach_by_name, INTENT_WRITE, MODE_GLOBAL | MODE_VALUE_MASK, T, LT, X)

BODY(assign_to_place)
{
    Value *variable = PLACE_OPERAND(a), *value = OPERAND(c);

    if (!variable || !IS_READABLE(c, value) || !MAY_ASSIGN_TO(variable))
        GENERAL();
    ASSIGN_WITH_RESULT(variable, TAKE(c, value));
}
MODE_VARIANTS(ASSIGN, plain, assign_to_place, 0, 0xff, T, X, LTK)
BROAD_VARIANT(ASSIGN, assign_to_place, MODE_BINDS, KIND_T, KIND_X, KIND_V)
