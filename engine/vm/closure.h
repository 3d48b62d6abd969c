/* closure.h: the native part of a Closure object. Its PHP methods are in lib/core/. */
#pragma once
#include "vm/call.h"

typedef struct Closure {
    Function function; /* a copy, with FUNCTION_IN_CLOSURE and the scope that it is bound to */
    Object *this;      /* owned, or NULL */
    const Class *called_class;
    Value *variables; /* an anonymous function's own `code->static_count` values; NULL for any other */
} Closure;

ALWAYS_INLINE Closure *closure_of_function(const Function *function)
{
    return CONTAINER_OF(function, Closure, function);
}

ALWAYS_INLINE Callable closure_callable(Object *object)
{
    Closure *closure = NATIVE(Closure, object);
    return (Callable){&closure->function, closure->this, closure->called_class, NULL};
}

/* Returns an owned closure whose `variables` are all undefined. It retains `this`. */
Object *closure_new(Vm *vm, const Function *function, const Class *scope, Object *this, const Class *called_class);

/* Does `callable(...)`: returns an owned closure, which is the callable's own if it has one. One for a trampoline has
 * FUNCTION_TRAMPOLINE and the method's name. */
Object *closure_from_callable(Vm *vm, const Callable *callable);

/* Returns the function's `code->static_count` captures and statics in this request. An undefined static has not been
 * reached yet; any other is a reference. */
Value *function_statics(Vm *vm, const Function *function);
