/* descent.h: the native part of RecursiveIteratorIterator and RecursiveTreeIterator. */
#pragma once
#include "lib/spl/iterators/traversal.h"

enum {
    TREE_PREFIX_PARTS = 6
};

typedef struct Descent {
    Traversal **levels; /* from the outermost; there is none until it is constructed */
    uint32_t count, capacity;
    int64_t mode, flags, max_depth;
    uint32_t overridden; /* a bit for each hook that a script's class has its own of */
    bool is_under_way;
    Value decorations[TREE_PREFIX_PARTS + 1]; /* a tree's prefix parts and postfix; undefined for the default */
} Descent;

/* Returns NULL after throwing if the constructor did not run. */
Descent *descent_of(Vm *vm, Object *self);

static inline Traversal *descent_innermost(const Descent *descent)
{
    return descent->levels[descent->count - 1];
}

/* Returns the owned iterator that the constructor's argument stands for, or NULL on failure. */
Object *descent_root(Vm *vm, Object *given);

/* For the constructors. Takes `root`, which is NULL after a failure. */
bool descent_construct(Vm *vm, Object *self, Object *root, int64_t mode, int64_t flags);
