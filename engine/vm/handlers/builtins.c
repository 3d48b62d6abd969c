/* builtins.c: calling a built-in whose arguments need at most a quiet conversion, and calling from a generator. */
#include "vm/extra_arguments.h"
#include "vm/handlers/calls.h"
#include "vm/method_lookup.h"

/* Other callables are left out, since checking one can run PHP code. */
static bool is_known_callable(Vm *vm, const Value *argument)
{
    if (value_is_object(argument))
        return is_closure(argument->object);
    return inline_cache_find_callback(vm, vm->stack.frame, argument, &(Callable){0}) ||
           (value_is_string(argument) && function_find(vm, argument->string));
}

ALWAYS_INLINE bool accepts(Vm *vm, const Type *type, const Value *argument, const Class *scope)
{
    if (mask_accepts(type->mask, value_target(argument)))
        return true;
    if (type->mask & MAY_BE_CALLABLE)
        return is_known_callable(vm, argument);
    return value_is_object(argument) && type_accepts(vm, type, argument, scope, NULL);
}

NOINLINE bool builtin_accepts(Vm *vm, const Function *function, Value *arguments, uint32_t count, bool converts)
{
    const Parameter *parameter = function->code->parameters, *last = parameter + function->parameter_count;

    if (count < function->required_count ||
        (count > function->parameter_count && !(function->flags & FUNCTION_VARIADIC)))
        return false;
    for (uint32_t i = 0; i < count; i++, parameter += parameter < last)
        if (!accepts(vm, &parameter->type, &arguments[i], function->scope) &&
            !(converts && type_coerce_quietly(vm, parameter, &arguments[i])))
            return false;
    for (; parameter < last; parameter++)
        if (parameter_computes_default(parameter))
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

/* has_plain_types(), once ints that are passed for floats have been converted in place. */
ALWAYS_INLINE bool settle_plain_types(const Function *function, Value *arguments, uint32_t count)
{
    if (LIKELY(has_plain_types(function, arguments, count)))
        return true;
    for (uint32_t i = 0; i < count; i++)
        if (value_is_int(&arguments[i]) && !takes_plain_type(function, i, TYPE_INT) &&
            takes_plain_type(function, i, TYPE_FLOAT))
            value_store(&arguments[i], value_float((double)arguments[i].integer));
    return has_plain_types(function, arguments, count);
}

/* What is known of a built-in's frame, which was started in its caller's registers. */
typedef enum CalleeKind {
    CALLEE_FUNCTION,     /* it has no object or closure */
    CALLEE_ANY,          /* it may have */
    CALLEE_OF_GENERATOR, /* it has neither, and lies on the heap */
} CalleeKind;

/* The passed arguments lie in the caller's registers, so they can be released once that is running again. All that is
 * needed afterwards hangs from `callee`, which spares the handler from saving registers. The built-in runs in
 * `running`, which is `callee` or a copy of it. Returns false if an exception is pending. */
ALWAYS_INLINE bool run_builtin(Vm *vm, Frame *frame, Frame *callee, Frame *running, uint32_t count, CalleeKind kind)
{
    const bool may_have_owner = kind == CALLEE_ANY;
    const StackFloor floor = vm->stack.floor;
    Value result = value_null();

    if (kind == CALLEE_OF_GENERATOR)
        vm->stack.floor = (StackFloor){callee, stack_top(vm)};
    frame_link_builtin(vm, frame, running, count);
    run_body(vm, may_have_owner ? frame_this(running) : NULL, running->registers, &result, running->function->native);
    vm->stack.frame = running->caller;
    if (kind == CALLEE_OF_GENERATOR)
        vm->stack.floor = floor;
    if (running != callee)
        copy_frame(callee, running, count);

    for (uint32_t i = 0; i < count; i++)
        if (callee->registers[i].is_counted && UNLIKELY(--callee->registers[i].counted->count == 0))
            counted_destroy(vm, callee->registers[i].counted);
    if (may_have_owner && callee->flags & FRAME_HOLDS_CALLEE &&
        (vm->exception || !frame_release_callee_quietly(callee, callee->flags)))
        frame_release_callee(vm, callee);
    if (UNLIKELY(value_is_reference(&result) || vm->exception)) {
        settle_result(vm, callee, value_load(&result));
        return !vm->exception;
    }
    value_store((Value *)callee, value_load(&result));
    return true;
}

ALWAYS_INLINE const Instruction *call_accepting(Vm *vm, Frame *frame, const Instruction *pc, uint32_t count)
{
    frame->pc = pc;
    if (!run_builtin(vm, frame, CALLEE(), CALLEE(), count, CALLEE_ANY))
        DISPATCH_OR_UNWIND(NULL);
    DISPATCH(frame, discards_result(vm, pc) && !REGISTER_OF(a)->is_counted ? pc + 2 : pc + 1);
}

static DISPATCHES const Instruction *call_accepting_builtin(Vm *vm, Frame *frame, const Instruction *pc)
{
    return call_accepting(vm, frame, pc, (uint32_t)pc->c);
}

/* Most methods of built-in classes take no argument. */
static DISPATCHES const Instruction *call_bare_builtin(Vm *vm, Frame *frame, const Instruction *pc)
{
    return call_accepting(vm, frame, pc, 0);
}

DISPATCHES const Instruction *call_builtin_unpacked(Vm *vm, Frame *frame, const Instruction *pc, uint32_t count)
{
    StackFloor floor = stack_raise_floor(vm, (char *)&CALLEE()->registers[count]);

    run_builtin(vm, frame, CALLEE(), CALLEE(), count, CALLEE_ANY);
    vm->stack.floor = floor;
    DISPATCH_OR_UNWIND(pc + 1);
}

static DISPATCHES const Instruction *call_builtin_by_signature(Vm *vm, Frame *frame, const Instruction *pc,
                                                               Handler *general)
{
    frame->pc = pc;
    if (!builtin_accepts(vm, CALLEE()->function, CALLEE()->registers, (uint32_t)pc->c, true))
        return general(vm, frame, pc);
    return call_accepting_builtin(vm, frame, pc);
}

DISPATCHES const Instruction *call_builtin(Vm *vm, Frame *frame, const Instruction *pc, Handler *general)
{
    const Function *function = CALLEE()->function;
    uint32_t count = (uint32_t)pc->c;

    if (UNLIKELY(function->flags & UNUSUAL_FUNCTION))
        return general(vm, frame, pc);
    if (!function_takes_plainly(function, count) || !settle_plain_types(function, CALLEE()->registers, count))
        return call_builtin_by_signature(vm, frame, pc, general);
    return count ? call_accepting_builtin(vm, frame, pc) : call_bare_builtin(vm, frame, pc);
}

BODY(call_from_generator)
{
    Frame *pending = CALLEE(), *moved = frame_for_generator(vm);
    uint32_t count = (uint32_t)pc->c;

    if (shape.opcode == OP_CALL_FUNCTION) {
        pending->function = vm->symbols[((const Name *)instruction_relative(pc, pc->b))->symbol];
        pending->flags = 0;
    }
    const Function *function = pending->function;
    if (!function || (shape.opcode == OP_CALL && function->reference_mask & (uint32_t)pc->b) ||
        !fits(vm, (Frame *)(moved->registers + count), function) || vm_is_interrupted(vm))
        GENERAL();
    bool is_builtin = (function->flags & (UNUSUAL_FUNCTION | FUNCTION_BUILTIN)) == FUNCTION_BUILTIN;
    if (is_builtin ? !function_takes_plainly(function, count) || vm->dialect == DIALECT_PHP5 ||
                         !has_plain_types(function, pending->registers, count)
                   : function->flags & UNUSUAL_FUNCTION || count < function->required_count)
        GENERAL();

    frame->pc = pc;
    copy_frame(moved, pending, count);
    if (is_builtin) {
        run_builtin(vm, frame, pending, moved, count, CALLEE_ANY);
        DISPATCH_OR_UNWIND(pc + 1);
    }
    moved->flags |= FRAME_MOVED;
    frame_link_with_any_count(vm, frame, moved, count);
    DISPATCH(moved, function->entry);
}
MODE_VARIANTS(CALL, moving, call_from_generator, CALL_FROM_GENERATOR, CALL_FROM_GENERATOR, X, X, X)
MODE_VARIANTS(CALL_FUNCTION, moving, call_from_generator, CALL_FROM_GENERATOR, CALL_FROM_GENERATOR, X, X, X)

/* The compiler has left room for the frame, and has seen that the built-in takes so many arguments plainly. */
BODY(call_known_builtin)
{
    Frame *callee = CALLEE();
    const Function *function = OPERAND(b)->pointer;
    const uint32_t count = (shape.mode >> CALL_PLAIN_SHIFT) - 1;
    const bool is_in_generator = shape.mode & CALL_FROM_GENERATOR;

    if (vm_is_watched(vm))
        GENERAL();
    callee->function = function;
    callee->flags = 0;
    if (!settle_plain_types(function, callee->registers, count))
        return is_in_generator ? shape.general(vm, frame, pc) : call_builtin_by_signature(vm, frame, pc, shape.general);
    frame->pc = pc;
    if (!run_builtin(vm, frame, callee, callee, count, is_in_generator ? CALLEE_OF_GENERATOR : CALLEE_FUNCTION))
        DISPATCH_OR_UNWIND(NULL);
    DISPATCH(vm->stack.frame, vm->stack.frame->pc + 1);
}

BODY(call_unusual_builtin)
{
    if (vm_is_watched(vm))
        GENERAL();
    CALLEE()->function = OPERAND(b)->pointer;
    CALLEE()->flags = 0;
    return call_builtin(vm, frame, pc, shape.general);
}

#define CALL_SHAPE_MASK (0xff & -CALL_FROM_GENERATOR)
#define KNOWN_BUILTIN_VARIANTS(count) \
    MODE_VARIANTS(CALL_BUILTIN, of_##count, call_known_builtin, ((count) + 1) << CALL_PLAIN_SHIFT, CALL_SHAPE_MASK, X, \
                  K, X) \
    MODE_VARIANTS(CALL_BUILTIN, in_generator_of_##count, call_known_builtin, \
                  ((count) + 1) << CALL_PLAIN_SHIFT | CALL_FROM_GENERATOR, CALL_SHAPE_MASK, X, K, X)

MODE_VARIANTS(CALL_BUILTIN, unusual, call_unusual_builtin, 0, CALL_SHAPE_MASK, X, K, X)
KNOWN_BUILTIN_VARIANTS(0)
KNOWN_BUILTIN_VARIANTS(1)
KNOWN_BUILTIN_VARIANTS(2)
KNOWN_BUILTIN_VARIANTS(3)
KNOWN_BUILTIN_VARIANTS(4)
KNOWN_BUILTIN_VARIANTS(5)
