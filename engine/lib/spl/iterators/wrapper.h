/* wrapper.h: the native part of IteratorIterator and all its subclasses, which keep a copy of the inner iterator's
 * current element. */
#pragma once
#include "lib/spl/iterators/traversal.h"

typedef struct Wrapper {
    const Class *built_as; /* the class whose constructor ran, or NULL */
    Traversal *inner;      /* NULL only in an AppendIterator that has no current iterator */
    Value key, current;    /* undefined at the end */
    int64_t position;
    Value owned[3];    /* each subclass names its own */
    Traversal *list;   /* AppendIterator's */
    Callable callback; /* CallbackFilterIterator's; its function is NULL in any other */
    union {
        struct {
            int64_t offset, count;
        } limit;
        struct {
            int64_t flags;
            bool is_valid;
        } caching;
        struct {
            int64_t mode, flags, preg_flags;
        } regex;
    };
} Wrapper;

/* Return the wrapper, or NULL after throwing if no constructor ran; for the second, none of `class` or a subclass. */
Wrapper *wrapper_of(Vm *vm, Object *self);
Wrapper *wrapper_built_as(Vm *vm, Object *self, const Class *class);

/* For the running constructor. `inner` may be NULL. Returns NULL on failure. */
Wrapper *wrapper_construct(Vm *vm, Object *self, Object *inner);

/* The body of a constructor that takes only the inner iterator. */
Native wrapper_construct_plainly;

void wrapper_forget_element(Vm *vm, Wrapper *wrapper);

/* These step the inner iterator. They return false on failure, and at the end where they ask for it. */
bool wrapper_rewind(Vm *vm, Wrapper *wrapper);
bool wrapper_inner_is_valid(Vm *vm, Wrapper *wrapper);
bool wrapper_advance(Vm *vm, Wrapper *wrapper);
bool wrapper_copy_element(Vm *vm, Wrapper *wrapper);
bool wrapper_fetch(Vm *vm, Wrapper *wrapper); /* copies the element if there is one */

static inline bool wrapper_has_element(const Wrapper *wrapper)
{
    return !value_is_undefined(&wrapper->current);
}

/* The body of hasChildren(): it asks the inner iterator. */
Native wrapper_has_children;

/* Does getChildren(): a new object of the same class, from the inner iterator's children and `count` more arguments,
 * which start at `arguments[1]`. */
bool wrapper_wrap_children(Vm *vm, Object *self, Value *arguments, uint32_t count, Value *result);
