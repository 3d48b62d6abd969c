/* internal_iterator.c: a traversal in C, as an Iterator object. */
#include "vm/internal_iterator.h"
#include "lib/builtin.h"

static void free_native(Vm *vm, Object *object)
{
    if (NATIVE(Iterator, object)->methods)
        iterator_close(vm, NATIVE(Iterator, object));
}

static void trace(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    iterator_trace(NATIVE(Iterator, object), tracer);
}

static const ObjectHandlers handlers = {.free = free_native, .trace = trace};

BUILTIN_CLASS(InternalIterator, "final class InternalIterator implements Iterator {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(Iterator), .flags = CLASS_NOT_SERIALIZABLE | CLASS_NOT_CLONEABLE);

Object *internal_iterator_new(Vm *vm, Object *subject, const IteratorMethods *methods)
{
    Object *object = object_allocate(vm, CLASS(InternalIterator), NULL);
    *NATIVE(Iterator, object) = (Iterator){.subject = value_object(object_retain(subject)), .methods = methods};
    return object;
}

METHOD(InternalIterator, __construct, "private", "")
{
    return throw_error(vm, "Cannot manually construct InternalIterator");
}

/* Returns the traversal, which is rewound first if it has not started or `restarts`; or NULL on failure. */
static Iterator *started(Vm *vm, Object *object, bool restarts)
{
    Iterator *iterator = NATIVE(Iterator, object);
    if (!iterator->methods) {
        throw_error(vm, "The InternalIterator object has not been properly initialized");
        return NULL;
    }
    if (!restarts && iterator->state.spare & ITERATOR_STARTED)
        return iterator;
    bool is_rewound = iterator->methods->rewind(vm, iterator);
    iterator->state.spare |= ITERATOR_STARTED;
    return is_rewound ? iterator : NULL;
}

METHOD(InternalIterator, current, "public", ": mixed")
{
    Iterator *iterator = started(vm, self, false);
    return iterator && iterator->methods->current(vm, iterator, result);
}

METHOD(InternalIterator, key, "public", ": mixed")
{
    Iterator *iterator = started(vm, self, false);
    return iterator && iterator->methods->key(vm, iterator, result);
}

METHOD(InternalIterator, next, "public", ": void")
{
    Iterator *iterator = started(vm, self, false);
    return iterator && iterator->methods->next(vm, iterator);
}

METHOD(InternalIterator, valid, "public", ": bool")
{
    Iterator *iterator = started(vm, self, false);
    bool is_valid;
    return iterator && iterator->methods->valid(vm, iterator, &is_valid) && give(result, value_bool(is_valid));
}

METHOD(InternalIterator, rewind, "public", ": void")
{
    return started(vm, self, true) != NULL;
}
