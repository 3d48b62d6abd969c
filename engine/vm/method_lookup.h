/* method_lookup.h: the steps that calls of methods and callable values have in common. */
#pragma once
#include "vm/callable.h"

/* Whether a method that is not static can be called as if it were, as PHP 5 allows for a script's own. */
bool method_may_lack_this(const Vm *vm, const Function *method);

static inline bool method_is_visible(const Function *method, const Class *scope)
{
    if (!(method->flags & (MODIFIER_PRIVATE | MODIFIER_PROTECTED)) || method->scope == scope)
        return true;
    return !(method->flags & MODIFIER_PRIVATE) &&
           member_is_visible(method->flags, method->prototype ? method->prototype->scope : method->scope, scope);
}

/* `method` is what `class` has under some name. An ancestor's code means its own private method by that name. */
const Function *method_for_scope(const Function *method, const Class *class, const Class *scope);

static inline Callable callable_of_method(const Function *method, Object *object)
{
    return (Callable){method, method->flags & MODIFIER_STATIC ? NULL : object, object->class, NULL};
}

/* These find what stands in for a method that is missing or not visible, or return false without throwing.
 * `this` is that of the calling frame, or NULL. */
bool method_find_substitute(Vm *vm, Object *object, String *name, Callable *method);
bool static_method_find_substitute(Vm *vm, const Class *class, String *name, Object *this, Callable *method);

/* Changes what `static` means to a method that was found through its `called_class`. A trampoline still leads to the
 * __callStatic() of that class. */
void callable_forward(Vm *vm, Callable *method, const Class *called_class);

/* As callable_resolve(), for an argument whose check has already raised any deprecation. */
bool callable_resolve_quietly(Vm *vm, const Value *value, const Frame *frame, Callable *callable, const char **reason);

/* Finds what calling the object runs: a closure's function or __invoke(). */
bool callable_of_object(Object *object, Callable *callable);

/* Whether it is a list of two, of which the second is a string. */
ALWAYS_INLINE bool value_is_method_pair(const Value *value)
{
    return value_is_array(value) && array_is_vector(value->array) && value->array->count == 2 &&
           value_is_string(&value->array->values[1]);
}

/* Returns the function, or NULL. `name` may start with a backslash. */
const Function *function_find(Vm *vm, const String *name);

/* Returns where the last "::" in `name` starts, or NULL. */
const char *callable_find_separator(const String *name);
