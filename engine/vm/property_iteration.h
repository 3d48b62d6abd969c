/* property_iteration.h: `foreach` over an object that is not Traversable. */
#pragma once
#include "vm/iteration.h"

/* Prepares `iterator`, whose subject is the object. */
MUST_CHECK bool property_iteration_open(Vm *vm, Iterator *iterator, bool by_reference);

/* `rewind` and `next` of a traversal whose `valid` moves on by itself, which only iterator_step() can drive. */
bool iterator_stay(Vm *vm, Iterator *iterator);

static inline bool iterator_is_by_reference(const Iterator *iterator)
{
    return iterator->state.spare & ITERATOR_BY_REFERENCE;
}
