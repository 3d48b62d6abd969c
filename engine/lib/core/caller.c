/* caller.c: functions that look into their caller's frame, and clone(), which acts in its scope. */
#include "lib/builtin.h"
#include "vm/variables.h"

/* Returns the frame of the function that called the running built-in, or NULL after throwing `complaint`. */
static const Frame *calling_function(Vm *vm, const char *complaint)
{
    const Frame *caller = vm->stack.frame->caller;

    if (caller ? caller->function->flags & FUNCTION_SCRIPT : forbid_dynamic_call(vm)) {
        throw_error(vm, "%s() %s", vm->stack.frame->function->name->bytes, complaint);
        return NULL;
    }
    return caller && forbid_dynamic_call(vm) ? caller : NULL;
}

BUILTIN(func_num_args, ": int")
{
    const Frame *caller = calling_function(vm, "must be called from a function context");
    return caller && give(result, value_int(caller->argument_count));
}

BUILTIN(func_get_arg, "int $position: mixed")
{
    int64_t position = args[0].integer;

    if (position < 0)
        return throw_argument_value(vm, 1, "must be greater than or equal to 0");
    const Frame *caller = calling_function(vm, "cannot be called from the global scope");
    if (!caller)
        return false;
    if (position >= caller->argument_count)
        return throw_argument_value(
            vm, 1, "must be less than the number of the arguments passed to the currently executed function");
    uint32_t declared = caller->function->parameter_count;
    const Value *argument =
        position < declared ? &caller->registers[position] : array_value_at(caller->extra, position - declared);
    return value_is_undefined(argument) || give(result, value_copy(argument));
}

BUILTIN(func_get_args, ": array")
{
    const Frame *caller = calling_function(vm, "cannot be called from the global scope");
    return caller && give(result, value_array(frame_arguments(vm, caller, false)));
}

BUILTIN(get_defined_vars, ": array")
{
    Variables *variables = forbid_dynamic_call(vm) ? variables_of_frame(vm, vm_script_frame(vm)) : NULL;
    return variables && give(result, value_array(variables_to_array(vm, variables)));
}

BUILTIN(clone, "object $object, array $withProperties = []: object")
{
    Object *copy = object_clone(vm, args[0].object, vm_scope(vm), args[1].array);
    return copy && give(result, value_object(copy));
}
