/* class_state.h: what a request has computed or changed in a class. More is declared in value/upcalls.h. */
#pragma once
#include "value/upcalls.h"

/* Computes the constants, defaults and static properties of the class and its ancestors, once a request. */
MUST_CHECK bool class_evaluate(Vm *vm, const Class *class);

/* As class_constant_value(), for a constant that another constant expression names: it throws for a loop, in whose
 * message `class_text` stands for the class. */
const Value *class_constant_value_nested(Vm *vm, const ClassConstant *constant, const char *class_text);

/* Returns a backed enum's borrowed cases by their values, where a string is a name even if it is numeric. NULL on
 * failure. */
const Array *enum_cases_by_value(Vm *vm, const Class *class);

/* Returns the borrowed case of a built-in enum, which has one of that name. */
Object *enum_case(Vm *vm, const Class *class, const char *name);

enum {
    ENUM_SLOT_NAME,
    ENUM_SLOT_VALUE,
};
