/* arguments.c: what many built-ins do with their arguments. */
#include "lib/builtin.h"
#include "vm/callback.h"
#include "vm/method_lookup.h"

static const Value *argument_at(const Vm *vm, uint32_t number)
{
    return value_target(&vm->stack.frame->registers[number - 1]);
}

bool argument_assign(Vm *vm, Value *argument, Value value)
{
    if (value_is_reference(argument))
        return value_assign(vm, argument, value, NULL);
    value_release(vm, &value);
    return true;
}

/* Makes the frame an owner of the callable's object. Through `[&$object, 'method']` a script could free it. */
static const Value *secure_callable(Vm *vm, uint32_t number)
{
    Value *argument = &vm->stack.frame->registers[number - 1];

    value_unwrap(vm, argument);
    const Value *target = value_is_array(argument) ? array_find_int(argument->array, 0) : NULL;
    if (target && value_is_reference(target))
        value_unwrap(vm, array_find_int(*value_separate_array(vm, argument), 0));
    return argument;
}

bool argument_callable(Vm *vm, uint32_t number, Callable *callable)
{
    const char *reason = "no array or string given";
    if (callable_resolve_quietly(vm, secure_callable(vm, number), vm_script_frame(vm), callable, &reason))
        return true;
    if (vm->exception)
        return false;
    const Parameter *parameter = function_parameter(vm->stack.frame->function, number - 1);
    bool allows_null = parameter && parameter->type.mask & MAY_BE_CALLABLE && parameter->type.mask & MAY_BE_NULL;
    return throw_argument_type(vm, number, "must be a valid callback%s, %s", allows_null ? " or null" : "", reason);
}

bool argument_callback(Vm *vm, uint32_t number, uint32_t count, Callback *callback)
{
    Callable callable;
    if (!argument_callable(vm, number, &callable))
        return false;
    *callback = callback_prepare(vm, &callable, count);
    return true;
}

bool argument_has_no_nul(Vm *vm, uint32_t number)
{
    const Value *argument = argument_at(vm, number);
    return !value_is_string(argument) || !string_has_nul(argument->string) ||
           throw_argument_value(vm, number, "must not contain any null bytes");
}

void *argument_resource(Vm *vm, uint32_t number, const ResourceKind *kind)
{
    const Value *argument = argument_at(vm, number);
    if (!value_is_resource(argument))
        throw_argument_type(vm, number, "must be of type resource, %s given", value_describe(argument));
    else if (argument->resource->kind != kind)
        throw_type_error(vm, "%s(): supplied resource is not a valid %s resource",
                         function_full_name(vm, vm->stack.frame->function), kind->name);
    else
        return argument->resource->data;
    return NULL;
}

bool forbid_dynamic_call(Vm *vm)
{
    const Frame *frame = vm->stack.frame;
    return !(frame->flags & FRAME_DYNAMIC_CALL) ||
           throw_error(vm, "Cannot call %s() dynamically", function_full_name(vm, frame->function));
}
