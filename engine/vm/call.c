/* call.c: calling PHP functions from C. */
#include "value/release.h"
#include "vm/callable.h"
#include "vm/callback.h"
#include "vm/closure.h"
#include "vm/extra_arguments.h"
#include "vm/place.h"
#include "vm/variables.h"

#define CALLED_FROM_NATIVE (FRAME_MOVED | FRAME_FROM_NATIVE | FRAME_DYNAMIC_CALL)

ALWAYS_INLINE bool deliver(Vm *vm, Value value, bool keeps_reference, Value *result)
{
    if (UNLIKELY(!result || vm->exception)) {
        value_release(vm, &value);
        value = value_null();
    } else if (UNLIKELY(value_is_reference(&value)) && !keeps_reference) {
        value_unwrap(vm, &value);
    }
    if (result)
        value_store(result, value);
    return !vm->exception;
}

static bool can_call(Vm *vm)
{
    return !vm->exception && vm_check_stack(vm);
}

static bool run(Vm *vm, const Callable *callee, uint32_t flags, uint32_t count, const Value *arguments,
                const Array *more, bool keeps_reference, Value *result)
{
    Value value = value_null();
    Frame *frame = can_call(vm) ? frame_push(vm, callee, flags | FRAME_FROM_NATIVE, count, arguments, more) : NULL;

    if (frame) {
        *frame_result_address(frame) = &value;
        const Instruction *entry = frame_begin(vm, frame, &value);
        if (entry)
            vm_execute(vm, entry);
    }
    return deliver(vm, value, keeps_reference, result);
}

bool call_function_with(Vm *vm, const Callable *callee, uint32_t count, const Value *arguments, const Array *more,
                        bool keeps_reference, Value *result)
{
    return run(vm, callee, FRAME_DYNAMIC_CALL, count, arguments, more, keeps_reference, result);
}

/* Whether both stacks have room for the function, and it takes its arguments by value. */
ALWAYS_INLINE bool is_ready_for(const Vm *vm, const Frame *frame, const Function *function)
{
    return !function->reference_mask && (const char *)frame + function->frame_size <= vm->stack.end &&
           !stack_is_exhausted(vm->stack.machine_limit);
}

/* Returns where a frame goes if frame_link() is all that its call needs; else NULL. */
ALWAYS_INLINE Frame *find_plain_frame(const Vm *vm, const Function *function, uint32_t count)
{
    Frame *frame = (Frame *)(stack_top(vm) + FRAME_PREFIX_SIZE);

    return function_is_plain(function, count) && is_ready_for(vm, frame, function) ? frame : NULL;
}

/* Such a frame has its header. */
ALWAYS_INLINE void run_plain_code(Vm *vm, Frame *frame, uint32_t count, const Value *arguments, Value *result)
{
    for (uint32_t i = 0; i < count; i++)
        value_store(&frame->registers[i], value_copy(&arguments[i]));
    *frame_result_address(frame) = result;
    frame_link(vm, vm->stack.frame, frame, count);
    vm_execute(vm, frame->function->entry);
}

/* As the callback of array_walk() does. */
static bool takes_only_first_by_reference(const Function *function)
{
    return function->reference_mask == 1 && function->required_count;
}

ALWAYS_INLINE bool is_plain_builtin(const Vm *vm, const Function *function, uint32_t count)
{
    return (function->flags & (FUNCTION_BUILTIN | UNUSUAL_FUNCTION)) == FUNCTION_BUILTIN && !function->reference_mask &&
           function_takes_plainly(function, count) && vm->dialect != DIALECT_PHP5;
}

static bool takes_as_given(const Vm *vm, const Function *function, uint32_t count, const Value *arguments)
{
    if (function->flags & (FUNCTION_BUILTIN | UNUSUAL_FUNCTION))
        return is_plain_builtin(vm, function, count) && has_plain_types(function, arguments, count);
    return count >= function->required_count &&
           (!function->reference_mask || (takes_only_first_by_reference(function) && value_is_reference(arguments)));
}

/* The frame has its header and its arguments. */
ALWAYS_INLINE void run_plain_builtin(Vm *vm, Frame *frame, uint32_t count, Value *result)
{
    frame->pc = NULL;
    frame_link_builtin(vm, vm->stack.frame, frame, count);
    frame->function->native(vm, frame_this(frame), frame->registers, result);

    Value *argument = frame->registers, *end = argument + count;
    while (argument < end && release_quietly(vm, argument))
        argument++;
    if (argument < end || (frame->flags & FRAME_HOLDS_CALLEE && !frame_release_callee_quietly(frame, frame->flags)))
        frame_leave(vm, frame, argument);
    else
        vm->stack.frame = frame->caller;
}

/* call_function() for what is not plain PHP code. A built-in that has nothing to convert still needs little, and so
 * does a callback that ignores some of its arguments. */
static NOINLINE bool call_otherwise(Vm *vm, const Callable *callee, uint32_t count, const Value *arguments,
                                    Value *result)
{
    const Function *function = callee->function;
    Frame *frame = (Frame *)(stack_top(vm) + FRAME_PREFIX_SIZE);
    Value value = value_null();

    if (!takes_as_given(vm, function, count, arguments) ||
        (char *)&frame->registers[count] + function->frame_size > vm->stack.end || vm->exception ||
        vm_interrupts_callback(vm) || stack_is_exhausted(vm->stack.machine_limit))
        return run(vm, callee, FRAME_DYNAMIC_CALL, count, arguments, NULL, false, result);

    frame_set_plain_callee(frame, callee, CALLED_FROM_NATIVE);
    for (uint32_t i = 0; i < count; i++)
        value_store(&frame->registers[i],
                    i == 0 && function->reference_mask ? value_retain(arguments) : value_copy(&arguments[i]));
    if (function->flags & FUNCTION_BUILTIN) {
        run_plain_builtin(vm, frame, count, &value);
    } else {
        *frame_result_address(frame) = &value;
        frame_link_with_any_count(vm, vm->stack.frame, frame, count);
        vm_execute(vm, function->entry);
    }
    return deliver(vm, value_load(&value), false, result);
}

Callback callback_prepare(Vm *vm, const Callable *callable, uint32_t count)
{
    const Function *function = callable->function;
    uint32_t receiver = callable->this ? FRAME_HAS_THIS : callable->called_class ? FRAME_HAS_CLASS : 0;
    uint32_t declared = count < function->parameter_count ? count : function->parameter_count;
    Callback callback = {.callable = *callable, .flags = CALLED_FROM_NATIVE | receiver};
    Frame *top = (Frame *)(stack_top(vm) + FRAME_PREFIX_SIZE);

    if (function->flags & FUNCTION_RETURNS_REFERENCE || !is_ready_for(vm, top, function))
        return callback;
    callback.frame = function_is_plain(function, declared) ? top : NULL;
    callback.builtin_frame = is_plain_builtin(vm, function, count) ? top : NULL;
    return callback;
}

bool builtin_takes_scalars(Vm *vm, const Function *builtin, uint32_t count, Value *arguments)
{
    for (uint32_t i = 0; i < count; i++) {
        const Parameter *parameter = function_parameter(builtin, i);
        if (!mask_accepts(MAY_BE_SCALAR | MAY_BE_NULL, &arguments[i]) ||
            (!mask_accepts(parameter->type.mask, &arguments[i]) && !type_coerce_quietly(vm, parameter, &arguments[i])))
            return false;
    }
    return true;
}

bool callback_call_otherwise(Vm *vm, const Callback *callback, uint32_t count, const Value *arguments, Value *result)
{
    Frame *frame = callback->builtin_frame;
    Value value = value_null();

    if (!frame || vm->exception || vm_interrupts_callback(vm))
        return call_function(vm, &callback->callable, count, arguments, result);
    callback_fill_frame(callback, frame, count, arguments);
    if (!has_plain_types(frame->function, arguments, count) &&
        !builtin_takes_scalars(vm, frame->function, count, frame->registers)) {
        for (uint32_t i = 0; i < count; i++)
            operand_release(vm, &frame->registers[i]);
        return call_function(vm, &callback->callable, count, arguments, result);
    }
    run_plain_builtin(vm, frame, count, &value);
    return deliver(vm, value_load(&value), false, result);
}

bool call_function(Vm *vm, const Callable *callee, uint32_t count, const Value *arguments, Value *result)
{
    const Function *function = callee->function;
    Frame *frame = find_plain_frame(vm, function, count);
    Value value = value_null();

    if (UNLIKELY(!frame || vm->exception || vm_interrupts_callback(vm)))
        return call_otherwise(vm, callee, count, arguments, result);

    frame_set_plain_callee(frame, callee, CALLED_FROM_NATIVE);
    run_plain_code(vm, frame, count, arguments, &value);
    return deliver(vm, value_load(&value), false, result);
}

static Callable method_callable(Object *object, const Function *method)
{
    return (Callable){method, method->flags & MODIFIER_STATIC ? NULL : object, object->class, NULL};
}

static NOINLINE bool call_method_otherwise(Vm *vm, Object *object, const Function *method, uint32_t count,
                                           const Value *arguments, Value *result)
{
    Callable callee = method_callable(object, method);

    return call_otherwise(vm, &callee, count, arguments, result);
}

/* Magic methods, hooks and iterators make this a common call, so it goes the shortest way. */
bool call_method(Vm *vm, Object *object, const Function *method, uint32_t count, const Value *arguments, Value *result)
{
    Frame *frame = (Frame *)(stack_top(vm) + FRAME_PREFIX_SIZE);
    bool is_bare_builtin = !count && is_plain_builtin(vm, method, 0);
    Value value = value_null();

    if (UNLIKELY(!(is_bare_builtin || function_is_plain(method, count)) || !is_ready_for(vm, frame, method) ||
                 method->flags & (MODIFIER_STATIC | FUNCTION_IN_CLOSURE) || vm->exception ||
                 vm_interrupts_callback(vm)))
        return call_method_otherwise(vm, object, method, count, arguments, result);

    frame->function = method;
    frame->this = object_retain(object);
    frame->flags = CALLED_FROM_NATIVE | FRAME_HAS_THIS | FRAME_OWNS_THIS;
    if (is_bare_builtin)
        run_plain_builtin(vm, frame, 0, &value);
    else
        run_plain_code(vm, frame, count, arguments, &value);
    return deliver(vm, value_load(&value), false, result);
}

bool call_method_for_reference(Vm *vm, Object *object, const Function *method, uint32_t count, const Value *arguments,
                               Value *result)
{
    if (!(method->flags & (FUNCTION_RETURNS_REFERENCE | FUNCTION_BUILTIN)))
        return call_method(vm, object, method, count, arguments, result);

    Callable callee = method_callable(object, method);
    return run(vm, &callee, 0, count, arguments, NULL, true, result);
}

bool call_value(Vm *vm, const Value *value, uint32_t count, const Value *arguments, Value *result)
{
    Callable callee;
    const char *reason = "";

    if (!vm->exception && callable_resolve(vm, value, vm_script_frame(vm), &callee, &reason))
        return call_function(vm, &callee, count, arguments, result);
    if (!vm->exception) {
        String *name = callable_name(vm, value);
        throw_error(vm, "Invalid callback %s, %s", name->bytes, reason);
        string_release(vm, name);
    }
    return deliver(vm, value_null(), false, result);
}

bool call_method_named(Vm *vm, Object *object, const char *name, uint32_t count, const Value *arguments, Value *result)
{
    const Function *method = class_find_method(object->class, name, strlen(name));

    if (method)
        return call_method(vm, object, method, count, arguments, result);
    throw_error(vm, "Call to undefined method %s::%s()", class_name(object->class), name);
    return deliver(vm, value_null(), false, result);
}

Object *call_constructor(Vm *vm, const Class *class, uint32_t count, const Value *arguments, const Array *more)
{
    Object *object = object_new(vm, class);
    Callable constructor = {class->special[SPECIAL_CONSTRUCT], object, class, NULL};

    if (!object || !constructor.function ||
        run(vm, &constructor, FRAME_CONSTRUCTS, count, arguments, more, false, NULL))
        return object;
    object_release(vm, object);
    return NULL;
}

bool call_script(Vm *vm, const Unit *unit, Value *result)
{
    Value value = value_null();

    if (can_call(vm)) {
        Frame *frame = frame_push_script(vm, unit, variables_global(vm), NULL);
        frame->flags |= FRAME_FROM_NATIVE;
        *frame_result_address(frame) = &value;
        vm_execute(vm, frame->function->entry);
    }
    return deliver(vm, value, false, result);
}

bool initializer_evaluate(Vm *vm, const Initializer *initializer, const Class *scope, Value *result)
{
    if (!initializer->thunk) {
        *result = initializer->value;
        return true;
    }
    Callable callee = {function_in_scope(vm, initializer->thunk, scope), NULL, scope, NULL};
    return call_function(vm, &callee, 0, NULL, result);
}
