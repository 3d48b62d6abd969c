/* builtins.c: calling a built-in whose arguments need no conversion. */
#include "vm/handlers/calls.h"

ALWAYS_INLINE bool has_plain_types(const Function *function, const Value *arguments, uint32_t count, bool sees_through)
{
    uint64_t masks = function->plain_arguments >> PLAIN_COUNT_BITS;

    for (uint32_t i = 0; i < count; i++, masks >>= PLAIN_TYPE_BITS)
        if (UNLIKELY(!(masks >> (sees_through ? value_target(&arguments[i]) : &arguments[i])->type & 1)))
            return false;
    return true;
}

ALWAYS_INLINE bool accepts(const Parameter *parameter, const Value *argument)
{
    return mask_accepts(parameter->type.mask, value_target(argument)) ||
           (parameter->type.mask & MAY_BE_CALLABLE && value_is_object(argument) && is_closure(argument->object));
}

/* The same answer from the whole signature, which also covers closures and long lists. */
static NOINLINE bool accepts_all(const Function *function, const Value *arguments, uint32_t count)
{
    const Parameter *parameter = function->code->parameters, *last = parameter + function->parameter_count;

    if (count < function->required_count ||
        (count > function->parameter_count && !(function->flags & FUNCTION_VARIADIC)))
        return false;
    for (uint32_t i = 0; i < count; i++, parameter += parameter < last)
        if (!accepts(parameter, &arguments[i]))
            return false;
    for (; parameter < last; parameter++)
        if (parameter->initial.thunk)
            return false;
    return true;
}

/* Apart, because the build takes any indirect call in a handler for a dispatch that failed to become a jump. */
static NOINLINE void run_body(Vm *vm, Object *self, Value *arguments, Value *result, Native *body)
{
    body(vm, self, arguments, result);
}

static COLD void settle_result(Vm *vm, Frame *callee, Value result)
{
    if (value_is_reference(&result) && !call_wants_reference(vm->stack.frame))
        value_unwrap(vm, &result);
    if (vm->exception)
        value_release(vm, &result);
    else
        value_store((Value *)callee, result);
}

/* The passed arguments lie in the caller's registers, so they can be released once that is running again. All that is
 * needed afterwards hangs from `callee`, which spares the handler from saving registers. */
ALWAYS_INLINE void run_builtin(Vm *vm, Frame *frame, Frame *callee, uint32_t count, bool may_have_owner)
{
    const Function *function = callee->function;
    Value result = value_null();

    if (count < function->parameter_count) {
        const Parameter *parameter = function->code->parameters + count;
        for (Value *left_out = callee->registers + count, *end = callee->registers + function->parameter_count;
             left_out < end; left_out++)
            *left_out = parameter++->initial.value;
    }
    callee->caller = frame;
    callee->argument_count = count;
    vm->stack.frame = callee;
    run_body(vm, may_have_owner ? frame_this(callee) : NULL, callee->registers, &result, function->native);
    vm->stack.frame = callee->caller;

    for (uint32_t i = 0; i < count; i++)
        if (callee->registers[i].is_counted && UNLIKELY(--callee->registers[i].counted->count == 0))
            counted_destroy(vm, callee->registers[i].counted);
    if (may_have_owner && callee->flags & (FRAME_OWNS_THIS | FRAME_OWNS_CLOSURE | FRAME_CONSTRUCTS))
        frame_release_callee(vm, callee);
    if (UNLIKELY(value_is_reference(&result) || vm->exception))
        settle_result(vm, callee, value_load(&result));
    else
        value_store((Value *)callee, value_load(&result));
}

DISPATCHES const Instruction *call_builtin(Vm *vm, Frame *frame, const Instruction *pc, Handler *general)
{
    Frame *callee = CALLEE();
    const Function *function = callee->function;
    uint32_t count = (uint32_t)pc->c;

    if (UNLIKELY(function->flags & UNUSUAL_FUNCTION) ||
        (!(function_takes_plainly(function, count) && has_plain_types(function, callee->registers, count, true)) &&
         !accepts_all(function, callee->registers, count)))
        return general(vm, frame, pc);
    frame->pc = pc;
    run_builtin(vm, frame, callee, count, true);
    DISPATCH_OR_UNWIND(discards_result(pc) && !REGISTER_OF(a)->is_counted ? pc + 2 : pc + 1);
}

BODY(call_known_builtin)
{
    Frame *callee = CALLEE();
    const Function *function = OPERAND(b)->pointer;
    uint32_t count = shape.mode >> CALL_PLAIN_SHIFT;

    if (UNLIKELY(!fits(vm, callee, function)))
        GENERAL();
    callee->function = function;
    callee->flags = 0;
    if (!count || !has_plain_types(function, callee->registers, count, false))
        return call_builtin(vm, frame, pc, shape.general);
    frame->pc = pc;
    run_builtin(vm, frame, callee, count, false);
    DISPATCH_OR_UNWIND(vm->stack.frame->pc + 1);
}

#define KNOWN_BUILTIN_VARIANTS(count) \
    MODE_VARIANTS(CALL_BUILTIN, of_##count, call_known_builtin, (count) << CALL_PLAIN_SHIFT, \
                  0xff & -CALL_FROM_GENERATOR, X, K, X)

KNOWN_BUILTIN_VARIANTS(0)
KNOWN_BUILTIN_VARIANTS(1)
KNOWN_BUILTIN_VARIANTS(2)
KNOWN_BUILTIN_VARIANTS(3)
KNOWN_BUILTIN_VARIANTS(4)
KNOWN_BUILTIN_VARIANTS(5)
