/* class_state.h: what a request has computed or changed in a class. More is declared in value/upcalls.h. */
#pragma once
#include "value/upcalls.h"

/* Computes the constants, defaults and static properties of the class and its ancestors, once a request. */
MUST_CHECK bool class_evaluate(Vm *vm, const Class *class);

/* As class_constant_value(), for a constant that another constant expression names: it throws for a loop, in whose
 * message `class_text` stands for the class. */
const Value *class_constant_value_nested(Vm *vm, const ClassConstant *constant, const char *class_text);

/* Computes the owned value that a property starts with, which is undefined if it starts uninitialized. */
MUST_CHECK bool property_default(Vm *vm, const Property *property, Value *value);

/* Returns the borrowed default of an instance property if this request has had to compute it already; else NULL. */
const Value *property_computed_default(const Vm *vm, const Property *property);

/* The default of a property that has none to compute: null where it has neither a default nor a type. */
static inline Value property_literal_default(const Property *property)
{
    bool starts_as_null = !initializer_exists(&property->initial) && !type_is_declared(&property->type);
    return starts_as_null ? value_null() : value_load(&property->initial.value);
}

/* Returns a backed enum's borrowed cases by their values, where a string is a name even if it is numeric. NULL on
 * failure. */
const Array *enum_cases_by_value(Vm *vm, const Class *class);

/* Returns the borrowed case of a built-in enum, which has one of that name. */
Object *enum_case(Vm *vm, const Class *class, const char *name);

enum {
    ENUM_SLOT_NAME,
    ENUM_SLOT_VALUE,
};
