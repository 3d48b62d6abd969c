/* internal_iterator.h: the object that a built-in's getIterator() returns. lib/core/ has the class. */
#pragma once
#include "vm/iteration.h"

/* Returns an owned InternalIterator that traverses `subject`, which it retains, with these methods. */
Object *internal_iterator_new(Vm *vm, Object *subject, const IteratorMethods *methods);
