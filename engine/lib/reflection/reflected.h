/* reflected.h: what a ReflectionClass or a ReflectionProperty stands for, for the files that add methods to them. */
#pragma once
#include "lib/builtin.h"

/* Returns the class, or NULL after throwing if the object was never constructed. */
const Class *reflected_class(Vm *vm, Object *reflection);

typedef struct ReflectedProperty {
    const Class *class;       /* the one that it was asked of */
    const Property *property; /* NULL if it is dynamic */
    String *name;
} ReflectedProperty;

/* Throws if the object was never constructed. */
MUST_CHECK bool reflected_property(Vm *vm, Object *reflection, ReflectedProperty *reflected);

/* Does setRawValue(): writes past the property's `set` hook. `value` is as for property_write(). */
MUST_CHECK bool reflected_property_write_raw(Vm *vm, const ReflectedProperty *reflected, Object *object, Value *value);

/* Throws ReflectionException. Returns false. */
#define throw_reflection(vm, ...) throw_exception(vm, CLASS(ReflectionException), 0, __VA_ARGS__)
