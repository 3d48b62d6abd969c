/* closure.c: making Closure objects, and finding a function's static variables. */
#include "vm/closure.h"

static Value *undefined_values(Vm *vm, uint32_t count)
{
    Value *values = vm_allocate(vm, count * sizeof *values);

    for (uint32_t i = 0; i < count; i++)
        values[i].word = TYPE_UNDEFINED;
    return values;
}

Object *closure_new(Vm *vm, const Function *function, const Class *scope, Object *this, const Class *called_class)
{
    bool has_variables = function->flags & FUNCTION_ANONYMOUS && function->code->static_count > 0;
    Value *variables = has_variables ? undefined_values(vm, function->code->static_count) : NULL;
    Object *object = object_allocate(vm, CLASS(Closure), NULL);
    Closure *closure = NATIVE(Closure, object);

    closure->function = *function;
    closure->function.flags |= FUNCTION_IN_CLOSURE;
    closure->function.scope = scope;
    closure->this = this ? object_retain(this) : NULL;
    closure->called_class = this ? this->class : called_class;
    closure->variables = variables;
    return object;
}

Object *closure_from_callable(Vm *vm, const Callable *callable)
{
    Function function = *callable->function;

    if (function.flags & FUNCTION_IN_CLOSURE)
        return object_retain(NATIVE_OBJECT(closure_of_function(callable->function)));
    if (callable->magic_name) {
        const Class *class = function.scope ?: callable->this ? callable->this->class : callable->called_class;
        function.name = callable->magic_name;
        function.scope = class->special[callable->this ? SPECIAL_CALL : SPECIAL_CALL_STATIC]->scope;
        function.flags |= callable->this ? 0 : MODIFIER_STATIC;
    }
    return closure_new(vm, &function, function.scope, callable->this, callable->called_class);
}

Value *function_statics(Vm *vm, const Function *function)
{
    if (function->flags & FUNCTION_ANONYMOUS)
        return function->flags & FUNCTION_IN_CLOSURE ? closure_of_function(function)->variables : NULL;
    if (function->statics_symbol && !vm->symbols[function->statics_symbol])
        symbol_set_state(vm, function->statics_symbol, undefined_values(vm, function->code->static_count));
    return vm->symbols[function->statics_symbol];
}
