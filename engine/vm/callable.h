/* callable.h: finding what a name, a method call or a callable value refers to. */
#pragma once
#include "vm/call.h"

/* Resolves a string, an array or an object as is_callable() does, seen from `frame` (NULL: no scope). It autoloads.
 * It does not throw for a value that is not callable: see value_is_callable() for `reason`. */
bool callable_resolve(Vm *vm, const Value *value, const Frame *frame, Callable *callable, const char **reason);

/* Resolves the callee of `$value(...)` in the running frame, or throws that expression's Error. */
MUST_CHECK bool callable_resolve_for_call(Vm *vm, const Value *value, Callable *callable);

/* Resolves `$object->name(...)` as code in `scope`, or throws. For a static method, `this` is NULL. */
MUST_CHECK bool method_resolve(Vm *vm, Object *object, String *name, const Class *scope, Callable *method);

/* Resolves `Class::name(...)` in `frame`, or throws. An instance method gets the frame's `this`; a static one gets
 * `class` as its called class. */
MUST_CHECK bool static_method_resolve(Vm *vm, const Class *class, String *name, const Frame *frame, Callable *method);

/* Finds the constructor, which may be NULL, that `new` in `scope` calls; or throws. */
MUST_CHECK bool constructor_resolve(Vm *vm, const Class *class, const Class *scope, const Function **constructor);

bool callable_equals(const Callable *left, const Callable *right);

/* Returns the owned name that is_callable() reports. */
String *callable_name(Vm *vm, const Value *value);
