/* traversal.h: one iterator's hold on another. PHP code that a step runs may drop that hold, so it is counted, and
 * each step keeps it alive. */
#pragma once
#include "lib/builtin.h"
#include "vm/iteration.h"

#define TENTATIVE "#[Tentative] public"

typedef struct Traversal {
    uint32_t count;
    uint32_t stage; /* its owner's */
    Object *object;
    Iterator iterator;
    Value current; /* what a script's current() last gave at this position, or undefined */
} Traversal;

/* Returns an owned traversal of a Traversable, not yet rewound, or NULL on failure. */
Traversal *traversal_open(Vm *vm, Object *object);

static inline Traversal *traversal_retain(Traversal *traversal)
{
    traversal->count++;
    return traversal;
}

/* These two allow NULL. */
void traversal_release(Vm *vm, Traversal *traversal);
void traversal_trace(const Traversal *traversal, Tracer *tracer);

/* Each returns false on failure, and traversal_valid() also at the end. Results are owned. */
bool traversal_rewind(Vm *vm, Traversal *traversal);
bool traversal_valid(Vm *vm, Traversal *traversal);
bool traversal_current(Vm *vm, Traversal *traversal, Value *value);
bool traversal_key(Vm *vm, Traversal *traversal, Value *key);
bool traversal_next(Vm *vm, Traversal *traversal);

/* As traversal_current(), but a script's current() is asked only once at each position. */
bool traversal_current_once(Vm *vm, Traversal *traversal, Value *value);

/* For a `find_method` handler: the traversed object's method of that name. `traversal` may be NULL. */
bool traversal_find_method(Vm *vm, const Traversal *traversal, String *name, Callable *method);

/* Returns the owned Traversable that an IteratorAggregate gives, or NULL on failure. */
Object *aggregate_iterator(Vm *vm, Object *aggregate);

/* Whether the method returns something true. The caller looks for an exception. */
bool method_says_yes(Vm *vm, Object *object, const char *name);

/* Drops a pending exception if `is_allowed`, unless it is exit()'s. Returns whether none is pending afterwards. */
bool exception_is_absorbed(Vm *vm, bool is_allowed);

bool throw_not_constructed(Vm *vm);
