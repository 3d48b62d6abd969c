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

extern const IteratorMethods property_methods __attribute__((visibility("hidden")));

/* Whether it visits the properties of a class without hooks, in the order of their slots. */
ALWAYS_INLINE bool property_iteration_is_plain(const Iterator *iterator)
{
    return iterator->methods == &property_methods && value_is_undefined(&iterator->state);
}

/* iterator_step() for that. It replaces `*key`, a scalar, and returns the borrowed property, or NULL at the end. */
const Value *property_iteration_step(Vm *vm, Iterator *iterator, const Class *scope, Value *key);
