/* calls.c: call_user_func() and its kin. */
#include "lib/builtin.h"

static bool call_with_rest(Vm *vm, const Callable *callee, const Value *args, Value *result)
{
    const Array *named = named_arguments(vm);

    return named ? call_function_with(vm, callee, argument_count(vm) - 1, args + 1, named, false, result)
                 : call_function(vm, callee, argument_count(vm) - 1, args + 1, result);
}

static bool call_with_array(Vm *vm, const Callable *callee, const Array *arguments, Value *result)
{
    return array_is_vector(arguments) ? call_function(vm, callee, arguments->count, arguments->values, result)
                                      : call_function_with(vm, callee, 0, NULL, arguments, false, result);
}

/* Passes on what `static` means to the caller, where the callee's class allows. PHP never does for __callStatic(). */
static void forward_called_class(Vm *vm, Callable *callee)
{
    const Frame *caller = vm_script_frame(vm);
    const Class *called = caller ? frame_called_class(caller) : NULL;

    if (called && !callee->this && !callee->magic_name && callee->called_class &&
        class_is_a(called, callee->called_class))
        callee->called_class = called;
}

BUILTIN_WITH(call_user_func, "#[AcceptsNamed]", "callable $callback, mixed ...$args: mixed")
{
    Callable callee;
    return argument_callable(vm, 1, &callee) && call_with_rest(vm, &callee, args, result);
}

BUILTIN(call_user_func_array, "callable $callback, array $args: mixed")
{
    Callable callee;
    return argument_callable(vm, 1, &callee) && call_with_array(vm, &callee, args[1].array, result);
}

BUILTIN(forward_static_call, "callable $callback, mixed ...$args: mixed")
{
    const Frame *caller = vm->stack.frame->caller;
    Callable callee;

    if (!argument_callable(vm, 1, &callee))
        return false;
    if (!caller || !caller->function->scope)
        return throw_error(vm, "Cannot call forward_static_call() when no class scope is active");
    forward_called_class(vm, &callee);
    return call_with_rest(vm, &callee, args, result);
}

BUILTIN(forward_static_call_array, "callable $callback, array $args: mixed")
{
    Callable callee;

    if (!argument_callable(vm, 1, &callee))
        return false;
    forward_called_class(vm, &callee);
    return call_with_array(vm, &callee, args[1].array, result);
}
