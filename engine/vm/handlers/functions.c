/* functions.c: a function's side of a call. */
#include "vm/handlers/handler.h"

ALWAYS_INLINE bool is_accepted_object(const Vm *vm, const Frame *frame, const Instruction *pc, const Value *value)
{
    return value_is_object(value) && inline_cache_find(vm, frame, type_check_site(pc), value->object->class);
}

/* This and the next do a run of their instruction in one turn. */
BODY(check_argument)
{
    int32_t self = pc->handler;

    do {
        Value *argument = REGISTER_OF(a);
        if (LIKELY(mask_accepts((uint32_t)pc->b, argument)) || is_accepted_object(vm, frame, pc, argument))
            continue;
        if (value_is_int(argument) && pc->b & MAY_BE_FLOAT)
            value_store(argument, value_float((double)argument->integer));
        else if (!mask_accepts((uint32_t)pc->b, value_target(argument)))
            GENERAL();
    } while ((++pc)->handler == self);
    DISPATCH(frame, pc);
}
VARIANTS(CHECK_ARGUMENT, check_argument, X, X, X)

BODY(default_argument)
{
    int32_t self = pc->handler;

    do {
        if (value_is_undefined(REGISTER_OF(a)))
            value_store(REGISTER_OF(a), value_load(OPERAND(b)));
    } while ((++pc)->handler == self);
    DISPATCH(frame, pc);
}
VARIANTS(DEFAULT_ARGUMENT, default_argument, X, K, X)

BODY(make_closure)
{
    const Function *function = frame->function->code->unit->functions[pc->b].function;
    Object *this = function->flags & MODIFIER_STATIC ? NULL : frame_this(frame);

    frame->pc = pc;
    RESULT(value_object(
        closure_new(vm, function, frame->function->scope, this, find_class(vm, frame, pc, KIND_I, RELATION_STATIC))));
}
VARIANTS(CLOSURE, make_closure, T, X, X)

BODY(receive_captures)
{
    const Value *captures = closure_of_function(frame->function)->variables;

    for (int32_t i = 0; i < pc->b; i++)
        value_store(REGISTER_OF(a) + i, value_retain(&captures[i]));
    NEXT();
}
VARIANTS(RECEIVE_CAPTURES, receive_captures, X, X, X)

BODY(capture)
{
    Value *value = REGISTER_OF(b);

    if (!IS_READABLE(b, value))
        GENERAL();
    value_store(&NATIVE(Closure, REGISTER_OF(a)->object)->variables[pc->c], value_retain(value));
    NEXT();
}
MODE_VARIANTS(CAPTURE, by_value, capture, CAPTURE_VALUE, CAPTURE_REFERENCE, X, L, X)

BODY(capture_reference)
{
    Value *variable = REGISTER_OF(b);

    if (!value_is_reference(variable)) {
        NEEDS_ROOM();
        frame->pc = pc;
        value_make_reference(vm, variable);
    }
    value_store(&NATIVE(Closure, REGISTER_OF(a)->object)->variables[pc->c], value_retain(variable));
    NEXT();
}
MODE_VARIANTS(CAPTURE, by_reference, capture_reference, CAPTURE_REFERENCE, 0xff, X, L, X)

ALWAYS_INLINE bool is_accepted_result(const Vm *vm, const Frame *frame, const Instruction *pc, const Value *value)
{
    return is_accepted_object(vm, frame, pc, value) ||
           (value_is_object(value) && value->object->class == find_class(vm, frame, pc, KIND_I, RELATION_STATIC) &&
            frame->function->code->return_type.mask & MAY_BE_STATIC);
}

BODY(check_result)
{
    Value *value = OPERAND(b);

    if (!mask_accepts(frame->function->code->return_type.mask & MAY_BE_ANY, value))
        GENERAL();
    RESULT(TAKE(b, value));
}
VARIANTS(CHECK_RESULT, check_result, T, LTK, X)

static DISPATCHES const Instruction *return_slowly(Vm *vm, Frame *frame, Value *first, Value result)
{
    const Instruction *next = frame_return(vm, frame, first, result);

    if (!next)
        return NULL;
    DISPATCH(vm->stack.frame, next);
}

/* For an ordinary frame in which something dies. */
static DISPATCHES const Instruction *return_releasing(Vm *vm, Frame *frame, Value *local, Value *end, Value result)
{
    Frame *caller = vm->stack.frame = frame->caller;
    StackFloor floor = stack_raise_floor(vm, (char *)end);

    for (; local < end; local++) {
        if (!local->is_counted)
            continue;
        if (--local->counted->count == 0)
            counted_destroy(vm, local->counted);
        else if (counted_is_new_suspect(local->counted))
            collector_suspect(vm, local->counted);
    }
    if (frame->flags & (FRAME_HOLDS_CALLEE | FRAME_HAS_EXTRA))
        frame_release_callee(vm, frame);
    vm->stack.floor = floor;
    if (frame->flags & FRAME_FROM_NATIVE) {
        value_store(*frame_result_address(frame), result);
        return NULL;
    }
    if (UNLIKELY(vm->exception))
        value_release(vm, &result);
    else
        value_store(frame_register(caller, caller->pc->a), result);
    DISPATCH_OR_UNWIND(caller->pc + 1);
}

/* Releasing a temporary makes no suspect, so a result that may be the last way into a cycle must be one by then. */
ALWAYS_INLINE bool must_be_suspected(const Value *local)
{
    return local->is_counted && counted_needs_suspecting(local->counted) && local->counted->count > 1;
}

/* A local is moved, which spares counting it up and down. */
ALWAYS_INLINE Value take_result(const Shape shape, Value *operand)
{
    if (shape.b != KIND_L || !shape.again)
        return TAKE(b, operand);
    Value result = value_load(operand);
    operand->word = TYPE_UNDEFINED;
    return result;
}

BODY(return_value)
{
    const size_t few_locals = shape.mode & RETURN_FEW_LOCALS;
    Value *operand = OPERAND(b), *local = frame->registers, *end = few_locals ? local + few_locals - 1 : REGISTER_OF(a);

    if (shape.b != KIND_K && UNLIKELY(!mask_accepts((uint32_t)pc->c, operand))) {
        NEEDS_ROOM();
        if (value_is_int(operand) && pc->c & MAY_BE_FLOAT)
            return return_slowly(vm, frame, local, value_float((double)operand->integer));
        if (!IS_READABLE(b, operand) ||
            (!mask_accepts((uint32_t)pc->c, operand) && !is_accepted_result(vm, frame, pc, operand)))
            GENERAL();
    }
    if (shape.b == KIND_L && UNLIKELY(must_be_suspected(operand)))
        NEEDS_ROOM();
    if (UNLIKELY(frame->flags & (FRAME_OPENS_SEGMENT | FRAME_HAS_VARIABLES | FRAME_HAS_EXTRA))) {
        if (frame->flags & (FRAME_OPENS_SEGMENT | FRAME_HAS_VARIABLES))
            return return_slowly(vm, frame, local, TAKE(b, operand));
        if (!frame_drop_shared_extra(frame))
            return return_releasing(vm, frame, local, end, take_result(shape, operand));
    }

    Value result = take_result(shape, operand);
    if (few_locals) {
#pragma GCC unroll 2
        for (size_t i = 1; i < few_locals; i++, local++)
            if (!release_quietly(vm, local))
                return return_releasing(vm, frame, local, end, result);
    } else {
        do {
            if (!release_quietly(vm, local))
                return return_releasing(vm, frame, local, end, result);
        } while (++local < end);
    }

    Frame *caller = frame->caller;
    uint32_t flags = frame->flags;
    if (flags & (FRAME_HOLDS_CALLEE | FRAME_FROM_NATIVE)) {
        if (flags & FRAME_HOLDS_CALLEE && !frame_release_callee_quietly(frame, flags))
            return return_releasing(vm, frame, end, end, result);
        if (flags & FRAME_FROM_NATIVE) {
            vm->stack.frame = caller;
            value_store(*frame_result_address(frame), result);
            return NULL;
        }
    }
    const Instruction *call = caller->pc;
    vm->stack.frame = caller;
    if (shape.b == KIND_K && discards_result(vm, call))
        DISPATCH(caller, call + 2);
    value_store(frame_register(caller, call->a), result);
    DISPATCH(caller, call + 1);
}

#define RETURN_VARIANTS(tag, few_locals) \
    MODE_VARIANTS(RETURN, tag, return_value, few_locals, 0xff, X, LT, X) \
    MODE_VARIANTS(RETURN, tag, return_value, (few_locals) | RETURN_ACCEPTED, 0xff, X, K, X)

RETURN_VARIANTS(of_many, 0)
RETURN_VARIANTS(of_0, 1)
RETURN_VARIANTS(of_1, 2)
RETURN_VARIANTS(of_2, 3)
