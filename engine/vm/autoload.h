/* autoload.h: the functions that a script has registered to load classes. */
#pragma once
#include "vm/call.h"

/* Adds a loader unless it is there already. It retains the callable. */
void autoload_register(Vm *vm, const Callable *loader, bool prepends);
bool autoload_unregister(Vm *vm, const Callable *loader);

/* Returns the borrowed loader at `position`, from 0, or NULL past the last. */
const Callable *autoload_loader(Vm *vm, uint32_t position);

/* Calls the loaders in turn until one declares the class or throws. Returns the class, or NULL. The name's text need
 * not be immutable, and its number may be 0. */
const Class *autoload_run(Vm *vm, const Name *name);

/* The same, unless the name could not be a class's or is being loaded already. It has no leading backslash. */
const Class *autoload_class(Vm *vm, const Name *name);
