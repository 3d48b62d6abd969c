/* calls.c: a caller's side of a call. */
#include "vm/handlers/handler.h"

#define CALLEE() ((Frame *)REGISTER_OF(a))

BODY(prepare_function)
{
    const Name *name = instruction_relative(pc, pc->b);
    const Function *function = vm->symbols[name->symbol] ?: vm->symbols[name->fallback];

    if (UNLIKELY(!function))
        GENERAL();
    CALLEE()->function = function;
    CALLEE()->flags = 0;
    NEXT();
}
VARIANTS(PREPARE_FUNCTION, prepare_function, X, X, X)

BODY(prepare_method)
{
    Value *operand = REGISTER_OF(b);

    if (shape.b != KIND_S && !HAS_TYPE(b, operand, TYPE_OBJECT))
        GENERAL();
    Object *object = shape.b == KIND_S ? frame->this : operand->object;
    const InlineCache *entry = inline_cache_find(vm, frame, pc, object->class);
    if (UNLIKELY(!entry))
        GENERAL();

    Frame *callee = CALLEE();
    callee->function = entry->pointer;
    callee->this = shape.b == KIND_L ? object_retain(object) : object;
    callee->flags = FRAME_HAS_THIS | (shape.b == KIND_S ? 0 : FRAME_OWNS_THIS);
    NEXT();
}
VARIANTS(PREPARE_METHOD, prepare_method, X, LTS, K)

BODY(prepare_static)
{
    const Class *class = CLASS_OPERAND(b);
    const InlineCache *entry = inline_cache_find(vm, frame, pc, class);
    Frame *callee = CALLEE();

    if (UNLIKELY(!entry))
        GENERAL();
    const Function *method = callee->function = entry->pointer;
    if (method->flags & MODIFIER_STATIC) {
        const Class *forwarded = shape.b == KIND_I ? find_class(vm, frame, pc, KIND_I, RELATION_STATIC) : NULL;
        callee->called_class = forwarded ?: class;
        callee->flags = FRAME_HAS_CLASS;
        NEXT();
    }
    if (!(frame->flags & FRAME_HAS_THIS) || !class_is_a(frame->this->class, class))
        GENERAL();
    callee->this = frame->this;
    callee->flags = FRAME_HAS_THIS;
    NEXT();
}
VARIANTS(PREPARE_STATIC, prepare_static, X, MI, K)

ALWAYS_INLINE bool is_closure(const Object *object)
{
    extern BuiltinClass builtin_class_Closure __attribute__((visibility("hidden")));

    return object->class == builtin_class_Closure.class;
}

BODY(prepare_closure)
{
    Value *operand = OPERAND(b);

    if (!HAS_TYPE(b, operand, TYPE_OBJECT) || !is_closure(operand->object))
        GENERAL();
    const Closure *closure = NATIVE(Closure, TAKE(b, operand).object);
    Frame *callee = CALLEE();
    callee->function = &closure->function;
    callee->flags = FRAME_OWNS_CLOSURE | FRAME_DYNAMIC_CALL |
                    (closure->this           ? FRAME_HAS_THIS
                     : closure->called_class ? FRAME_HAS_CLASS
                                             : 0);
    if (closure->this)
        callee->this = closure->this;
    else
        callee->called_class = closure->called_class;
    NEXT();
}
VARIANTS(PREPARE_VALUE, prepare_closure, X, LT, X)

BODY(instantiate)
{
    const Class *class = CLASS_OPERAND(b);
    const InlineCache *entry = inline_cache_find(vm, frame, pc, class);

    if (UNLIKELY(!entry || (!entry->pointer && pc->c == ABSENT_OPERAND)))
        GENERAL();
    const Function *constructor = entry->pointer;
    frame->pc = pc;
    Object *object = object_allocate(vm, class, class->defaults);
    value_store(REGISTER_OF(a), value_object(object));
    if (!constructor)
        DISPATCH(frame, instruction_relative(pc, pc->c));

    Frame *callee = (Frame *)(REGISTER_OF(a) + 1);
    callee->function = constructor;
    callee->this = object;
    callee->flags = FRAME_HAS_THIS | FRAME_CONSTRUCTS;
    NEXT();
}
VARIANTS(NEW, instantiate, X, MI, X)

BODY(send_local)
{
    const Function *function = ((Frame *)REGISTER_OF(c))->function;
    Value *value = REGISTER_OF(b);

    if (UNLIKELY(function->reference_mask) &&
        function->reference_mask >> (pc->a - pc->c - FRAME_HEADER_SIZE) / REGISTER_SIZE & 1) {
        if (!value_is_reference(value))
            GENERAL();
    } else if (!IS_READABLE(b, value)) {
        GENERAL();
    }
    RESULT(value_retain(value));
}
VARIANTS(SEND_LOCAL, send_local, T, L, X)

BODY(jump_if_by_reference)
{
    if (UNLIKELY(((Frame *)REGISTER_OF(b))->function->reference_mask))
        GENERAL();
    NEXT();
}
VARIANTS(JUMP_IF_BY_REFERENCE, jump_if_by_reference, X, X, X)

ALWAYS_INLINE bool fits(const Vm *vm, const Frame *callee, const Function *function)
{
    return (const char *)callee + function->frame_size <= vm->stack.end;
}

ALWAYS_INLINE bool accepts(const Parameter *parameter, const Value *argument)
{
    return LIKELY(mask_accepts(parameter->type.mask, argument)) ||
           mask_accepts(parameter->type.mask, value_target(argument)) ||
           (parameter->type.mask & MAY_BE_CALLABLE && value_is_object(argument) && is_closure(argument->object));
}

/* Fills in the defaults. Returns false where an argument needs converting, or anything else is out of the ordinary. */
ALWAYS_INLINE bool receive_builtin_arguments(Frame *callee, uint32_t count)
{
    const Function *function = callee->function;
    const Parameter *parameter = function->code->parameters, *last = parameter + function->parameter_count;
    Value *argument = callee->registers;

    if (count < function->required_count ||
        (count > function->parameter_count && !(function->flags & FUNCTION_VARIADIC)))
        return false;
    for (; argument < callee->registers + count; argument++, parameter += parameter < last)
        if (!accepts(parameter, argument))
            return false;
    for (; parameter < last; argument++, parameter++) {
        if (UNLIKELY(parameter->initial.thunk))
            return false;
        value_store(argument, value_load(&parameter->initial.value));
    }
    return true;
}

/* The passed arguments lie in the caller's registers, so they can be released once that is running again. */
static NOINLINE bool run_builtin(Vm *vm, Frame *frame, const Instruction *pc)
{
    Frame *callee = CALLEE();
    uint32_t count = (uint32_t)pc->c;
    Value result = value_null();

    if (!receive_builtin_arguments(callee, count))
        return false;
    frame->pc = pc;
    callee->caller = frame;
    callee->argument_count = count;
    vm->stack.frame = callee;
    callee->function->native(vm, frame_this(callee), callee->registers, &result);
    vm->stack.frame = frame;

    for (const Value *argument = callee->registers; argument < callee->registers + count; argument++)
        if (argument->is_counted && --argument->counted->count == 0)
            counted_destroy(vm, argument->counted);
    if (callee->flags & (FRAME_OWNS_THIS | FRAME_OWNS_CLOSURE | FRAME_CONSTRUCTS))
        frame_release_callee(vm, callee);
    if (UNLIKELY(value_is_reference(&result)) && !call_wants_reference(frame))
        value_unwrap(vm, &result);
    if (UNLIKELY(vm->exception))
        value_release(vm, &result);
    else
        value_store((Value *)callee, value_load(&result));
    return true;
}

static DISPATCHES const Instruction *call_builtin(Vm *vm, Frame *frame, const Instruction *pc, Handler *general)
{
    const Function *function = CALLEE()->function;

    if (UNLIKELY(function->flags & UNUSUAL_FUNCTION || !fits(vm, CALLEE(), function) || !run_builtin(vm, frame, pc)))
        return general(vm, frame, pc);
    DISPATCH_OR_UNWIND(discards_result(pc) && !REGISTER_OF(a)->is_counted ? pc + 2 : pc + 1);
}

BODY(call_known_builtin)
{
    CALLEE()->function = OPERAND(b)->pointer;
    CALLEE()->flags = 0;
    return call_builtin(vm, frame, pc, shape.general);
}
MODE_VARIANTS(CALL_BUILTIN, in_place, call_known_builtin, 0, CALL_FROM_GENERATOR, X, K, X)

/* For a variadic function, or more arguments than a function declares. */
static DISPATCHES const Instruction *call_with_extra(Vm *vm, Frame *frame, const Instruction *pc, Handler *general)
{
    Frame *callee = CALLEE();
    const Function *function = callee->function;

    if (function->flags & UNUSUAL_FUNCTION || (uint32_t)pc->c < function->required_count)
        return general(vm, frame, pc);
    frame->pc = pc;
    callee->argument_count = (uint32_t)pc->c;
    frame_link_with_extra(vm, callee);
    DISPATCH(callee, function->entry);
}

BODY(call)
{
    Frame *callee = CALLEE();
    uint32_t count = (uint32_t)pc->c;

    if (shape.opcode == OP_CALL_FUNCTION) {
        callee->function = vm->symbols[((const Name *)instruction_relative(pc, pc->b))->symbol];
        callee->flags = 0;
        if (UNLIKELY(!callee->function))
            GENERAL();
    } else if (UNLIKELY(callee->function->reference_mask & (uint32_t)pc->b)) {
        GENERAL();
    }
    const Function *function = callee->function;
    if (shape.opcode == OP_CALL && function->flags & FUNCTION_BUILTIN)
        return call_builtin(vm, frame, pc, shape.general);
    if (UNLIKELY(!fits(vm, callee, function) || vm_is_interrupted(vm)))
        GENERAL();
    if (UNLIKELY(!function_is_plain(function, count)))
        return call_with_extra(vm, frame, pc, shape.general);
    frame->pc = pc;
    frame_link(vm, frame, callee, count);
    DISPATCH(callee, function->entry);
}
MODE_VARIANTS(CALL, in_place, call, 0, CALL_FROM_GENERATOR, X, X, X)
MODE_VARIANTS(CALL_FUNCTION, in_place, call, 0, CALL_FROM_GENERATOR, X, X, X)
