/* member_rules.h: the rules for members that both the compiler and the linker apply, because traits and parents can
 * change what they see. Messages last for the request. */
#pragma once
#include "value/class.h"

/* Returns the interned name that an (array) cast shows for a property with these modifiers. */
String *property_mangle(Vm *vm, const String *class_name, String *name, uint32_t modifiers);

/* Returns what is wrong with a property that has hooks, once its class's parent is known; or NULL. */
const char *hooked_property_fault(Vm *vm, const Class *class, const Property *property);

/* Returns what is wrong with a method of `class` whose name makes it magic, or NULL. `warning` receives what is merely
 * suspect, or NULL. */
const char *magic_method_fault(Vm *vm, const Class *class, const Function *method, const char **warning);
