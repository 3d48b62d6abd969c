/* enter.c: beginning a call, in every case that the VM's own handlers leave aside. */
#include "value/php5.h"
#include "vm/build_array.h"
#include "vm/exception.h"
#include "vm/frame.h"
#include "vm/link.h"

static bool throw_builtin_count(Vm *vm, const Function *function, uint32_t given)
{
    bool is_too_few = given < function->required_count;
    bool is_exact = function->required_count == function->parameter_count && !(function->flags & FUNCTION_VARIADIC);
    uint32_t expected = is_too_few ? function->required_count : function->parameter_count;

    return throw_exception(vm, CLASS(ArgumentCountError), 0, "%s() expects %s %u argument%s, %u given",
                           function_full_name(vm, function),
                           is_exact     ? "exactly"
                           : is_too_few ? "at least"
                                        : "at most",
                           expected, expected == 1 ? "" : "s", given);
}

static bool fill_builtin_default(Vm *vm, Frame *frame, uint32_t position)
{
    const Function *function = frame->function;
    const Initializer *initial = &function->code->parameters[position].initial;

    if (position < function->required_count)
        return throw_argument(vm, CLASS(ArgumentCountError), position + 1, "not passed");
    if (parameter_computes_default(&function->code->parameters[position]))
        return initializer_evaluate(vm, initial, function->scope, &frame->registers[position]);
    if (position < frame->argument_count && !initializer_exists(initial))
        return throw_argument(vm, CLASS(ArgumentCountError), position + 1,
                              "must be passed explicitly, because the default value is not known");
    value_store(&frame->registers[position], initial->value);
    return true;
}

/* Converting one argument can run PHP code, which can assign to a variable that an earlier one refers to. */
static bool check_references_again(Vm *vm, const Frame *frame)
{
    for (uint32_t i = 0; i < frame->argument_count; i++) {
        const Value *argument = &frame->registers[i];
        const Type *type = &function_parameter(frame->function, i)->type;
        if (value_is_reference(argument) && !type_accepts(vm, type, value_target(argument), NULL, NULL))
            return throw_argument_type(vm, i + 1, "was changed to %s during the call",
                                       value_type_name(value_target(argument)));
    }
    return true;
}

static bool receive_builtin_arguments(Vm *vm, Frame *frame)
{
    const Function *function = frame->function;
    uint32_t count = frame->argument_count;

    if (count < function->required_count ||
        (count > function->parameter_count && !(function->flags & FUNCTION_VARIADIC)))
        return throw_builtin_count(vm, function, count);
    if (frame->flags & FRAME_HAS_EXTRA && !(function->flags & FUNCTION_ACCEPTS_NAMED))
        return throw_exception(vm, CLASS(ArgumentCountError), 0, "%s() does not accept unknown named parameters",
                               function_full_name(vm, function));
    for (uint32_t i = 0; i < frame_owned_count(frame); i++) {
        Value *argument = &frame->registers[i];
        if (value_is_undefined(argument)) {
            if (!fill_builtin_default(vm, frame, i))
                return false;
        } else if (!mask_accepts(function_parameter(function, i)->type.mask, value_target(argument)) &&
                   !type_check_argument(vm, frame, i, argument)) {
            return false;
        }
    }
    return !vm->exception && (!function->reference_mask || check_references_again(vm, frame));
}

static void run_builtin(Vm *vm, Frame *frame, Value *result)
{
    for (uint32_t i = frame->argument_count; i < frame->function->parameter_count; i++)
        frame->registers[i].word = TYPE_UNDEFINED;
    vm->stack.frame = frame;
    if (receive_builtin_arguments(vm, frame))
        frame->function->native(vm, frame_this(frame), frame->registers, result);
    frame_leave(vm, frame, frame->registers);
    if (!vm->exception)
        return;
    value_replace(vm, result, value_null());
    if (vm_is_php5(vm))
        php5_excuse_builtin(vm, result);
}

/* Moves the arguments past the declared ones out of the way of the other locals. */
static void collect_extra_arguments(Vm *vm, Frame *frame)
{
    uint32_t first = frame->function->parameter_count;
    Array *extra = build_list(vm, frame->registers + first, frame->argument_count - first);
    if (frame->flags & FRAME_HAS_EXTRA) {
        ARRAY_FOREACH (frame->extra, entry)
            array_add_new(vm, &extra, entry.key, value_retain(entry.value));
        array_release(vm, frame->extra);
    }
    frame->extra = extra;
    frame->flags |= FRAME_HAS_EXTRA;
}

static bool throw_too_few(Vm *vm, const Frame *frame)
{
    const Function *function = frame->function;
    const Frame *caller = frame->caller;
    bool has_caller = caller && !(caller->function->flags & FUNCTION_BUILTIN);
    Buffer where = buffer_new(vm);

    if (has_caller)
        buffer_append_format(&where, " in %s on line %u", unit_path(vm, caller->function->code->unit)->bytes,
                             frame_line(caller));
    throw_exception(
        vm, CLASS(ArgumentCountError), 0, "Too few arguments to function %s(), %u passed%s and %s %u expected",
        function_full_name(vm, function), frame->argument_count, buffer_text(&where),
        function->required_count == function->parameter_count ? "exactly" : "at least", function->required_count);
    buffer_free(&where);
    return false;
}

/* One that has a type is left to its check. */
static bool warn_of_missing(Vm *vm, const Frame *frame)
{
    const Function *function = frame->function;

    for (uint32_t i = frame->argument_count; i < function->required_count; i++) {
        const Parameter *parameter = &function->code->parameters[i];
        if (!initializer_exists(&parameter->initial) && !type_is_declared(&parameter->type) &&
            !raise_warning(vm, "Missing argument %u for %s()%s", i + 1, function_full_name(vm, function),
                           php5_call_site(vm, frame)))
            return false;
    }
    return true;
}

static bool check_required_arguments(Vm *vm, Frame *frame)
{
    const Function *function = frame->function;

    for (uint32_t i = 0; i < function->required_count && i < frame->argument_count; i++)
        if (value_is_undefined(&frame->registers[i]))
            return throw_argument(vm, CLASS(ArgumentCountError), i + 1, "not passed");
    if (LIKELY(frame->argument_count >= function->required_count))
        return true;
    if (vm_is_php5(vm))
        return warn_of_missing(vm, frame);
    /* PHP receives arguments one by one, so a wrong type is noticed first. */
    for (uint32_t i = 0; i < frame->argument_count; i++)
        if (type_is_declared(&function->code->parameters[i].type) &&
            !type_check_argument(vm, frame, i, &frame->registers[i]))
            return false;
    return throw_too_few(vm, frame);
}

static void frame_link_with_extra(Vm *vm, Frame *frame)
{
    const Function *function = frame->function;
    uint32_t count = frame->argument_count;

    if (count > function->parameter_count)
        collect_extra_arguments(vm, frame);
    frame_link(vm, vm->stack.frame, frame, count < function->parameter_count ? count : function->parameter_count);
    frame->argument_count = count;
    if (function->flags & FUNCTION_VARIADIC)
        value_store(&frame->registers[function->parameter_count],
                    value_array(frame->flags & FRAME_HAS_EXTRA ? array_retain(frame->extra) : array_empty()));
}

static const Instruction *enter_code(Vm *vm, Frame *frame)
{
    frame_link_with_extra(vm, frame);
    if (check_required_arguments(vm, frame))
        return frame->function->entry;
    frame_leave(vm, frame, frame->registers);
    return NULL;
}

/* A call that went to __call() or __callStatic() is reported under the name that the script used. */
static Function function_as_called(const Frame *frame)
{
    Function function = *frame->function;
    const Class *scope = function.scope;
    bool is_magic = scope && (scope->special[SPECIAL_CALL] == frame->function ||
                              scope->special[SPECIAL_CALL_STATIC] == frame->function);

    if (is_magic && frame->argument_count && value_is_string(&frame->registers[0]))
        function.name = frame->registers[0].string;
    return function;
}

/* On failure the frame is gone. Its arguments, if they were unpacked, may reach past the caller's registers. */
static COLD bool check_unusual_function(Vm *vm, Frame *frame)
{
    const Function function = function_as_called(frame);
    bool is_discarded = !(frame->flags & FRAME_FROM_NATIVE) && (frame_note(vm->stack.frame).mode & CALL_DISCARDS);
    StackFloor floor = stack_raise_floor(vm, (char *)&frame->registers[frame->argument_count]);

    if (function.flags & MODIFIER_ABSTRACT)
        throw_error(vm, "Cannot call abstract method %s()", function_full_name(vm, &function));
    else if (function.flags & FUNCTION_DEPRECATED)
        report_deprecated_function(vm, &function);
    if ((function.flags & FUNCTION_NO_DISCARD) && is_discarded && !vm->exception)
        report_discarded_result(vm, &function);
    if (vm->exception)
        frame_abandon(vm, frame);
    vm->stack.floor = floor;
    return !vm->exception;
}

const Instruction *frame_begin(Vm *vm, Frame *frame, Value *result)
{
    value_store(result, value_null());
    if (UNLIKELY(frame->function->flags & (FUNCTION_DEPRECATED | FUNCTION_NO_DISCARD | MODIFIER_ABSTRACT)) &&
        !check_unusual_function(vm, frame))
        return NULL;
    frame->caller = vm->stack.frame;
    frame->pc = NULL;
    if (!(frame->function->flags & FUNCTION_BUILTIN))
        return enter_code(vm, frame);
    run_builtin(vm, frame, result);
    return NULL;
}
