/* link_builtin.h: linking the classes that lib/ declares, for the registry. */
#pragma once
#include "value/upcalls.h"

/* Links a built-in's declaration, whose methods already have their `native` and whose `extension` is set. Its parent
 * and interfaces are found with symbol_find_builtin(). The class is not declared, and is not checked against them.
 * Everything is allocated from the heap of `boot`, and is immutable. Each anonymous symbol that the class needs comes
 * from symbol_new_anonymous(boot), except for `state_symbol`, which is the declaration's. */
const Class *class_link_builtin(Vm *boot, const Class *declaration, const BuiltinClass *builtin);
