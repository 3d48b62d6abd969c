/* empty.c: EmptyIterator. */
#include "lib/spl/iterators/traversal.h"

BUILTIN_CLASS(EmptyIterator, "class EmptyIterator implements Iterator {}");

METHOD(EmptyIterator, current, TENTATIVE, ": never")
{
    return throw_exception(vm, CLASS(BadMethodCallException), 0, "Accessing the value of an EmptyIterator");
}

METHOD(EmptyIterator, next, TENTATIVE, ": void")
{
    return true;
}

METHOD(EmptyIterator, key, TENTATIVE, ": never")
{
    return throw_exception(vm, CLASS(BadMethodCallException), 0, "Accessing the key of an EmptyIterator");
}

METHOD(EmptyIterator, valid, TENTATIVE, ": false")
{
    return give(result, value_bool(false));
}

METHOD_ALIAS(EmptyIterator, rewind, method_EmptyIterator_next, TENTATIVE, ": void");
