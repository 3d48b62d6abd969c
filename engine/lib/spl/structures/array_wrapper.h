/* array_wrapper.h: the native part of ArrayObject and ArrayIterator.
 *
 * Its SOURCE is an array, another wrapper, or an object (perhaps itself) whose properties are the elements. */
#pragma once
#include "lib/spl/structures/structure.h"

enum {
    WRAPPER_STANDARD_PROPERTIES = 1,
    WRAPPER_ARRAY_AS_PROPERTIES = 2,
    WRAPPER_CHILD_ARRAYS_ONLY = 4,
    WRAPPER_PUBLIC_FLAGS = 0xffff,
    WRAPPER_IS_ITS_SOURCE = 1 << 24, /* serialized data has this bit too */
};

typedef struct Wrapper {
    Value source;                /* owned; null with WRAPPER_IS_ITS_SOURCE */
    const Class *iterator_class; /* NULL for ArrayIterator */
    uint32_t flags;
    uint32_t sort_depth;
    uint32_t slot;   /* an iterator's place among an object's declared properties */
    uint32_t cursor; /* and after those, in the array; 0 at the start */
} Wrapper;

#define WRAPPER(object) NATIVE(Wrapper, object)

/* Where the elements are in the end. It is valid until PHP code runs. */
typedef struct Backing {
    Array **array;  /* the elements, or the dynamic properties. Never immutable; it may be shared */
    Object *object; /* NULL for an array */
} Backing;

extern const ObjectHandlers wrapper_handlers;

/* It initializes a lazy object. If that fails, the backing is the object as it is, and an exception is pending. */
Backing wrapper_backing(Vm *vm, Object *wrapper);

/* `source` is an array or an object. With `inherits_flags`, another wrapper's flags are added. */
MUST_CHECK bool wrapper_set_source(Vm *vm, Object *wrapper, const Value *source, bool inherits_flags);

/* Returns the elements, owned. */
Array *wrapper_elements(Vm *vm, Object *wrapper);

/* Throws while the wrapper is being sorted. */
MUST_CHECK bool wrapper_may_change(Vm *vm, Object *wrapper);

/* These call no overriding method. `offset` may be NULL for appending. */
bool wrapper_read(Vm *vm, Object *wrapper, const Value *offset, Intent intent, Value *result);
bool wrapper_write(Vm *vm, Object *wrapper, const Value *offset, const Value *value);
bool wrapper_has(Vm *vm, Object *wrapper, const Value *offset, Presence presence);
bool wrapper_unset(Vm *vm, Object *wrapper, const Value *offset);

/* The `iterate` handler (array_iterator.c). */
bool wrapper_iterate(Vm *vm, Iterator *iterator, bool by_reference);

void array_wrapper_rewind(Vm *vm, Object *wrapper);
