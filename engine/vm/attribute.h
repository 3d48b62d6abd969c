/* attribute.h: attributes while a script runs: their arguments, their objects, and the diagnostics that they ask for.
 * The diagnostics that the VM raises itself are declared in link.h. */
#pragma once
#include "value/upcalls.h"

/* Returns the owned arguments, positional and then named, computed as code of `scope`. NULL on failure. */
Array *attribute_arguments(Vm *vm, const Attribute *attribute, const Class *scope);

/* Returns an owned object of `class`, constructed as if by code where the attribute stands in `unit`, which is NULL
 * for a built-in. NULL on failure. */
Object *attribute_instantiate(Vm *vm, const Attribute *attribute, const Class *class, const Class *scope,
                              const Unit *unit);

bool report_deprecated_class_constant(Vm *vm, const ClassConstant *constant);
bool report_deprecated_trait(Vm *vm, const Class *trait, const Class *user);
