/* release.h: the steps of freeing, which reference counting and the cycle collector share. */
#pragma once
#include "value/object.h"

/* Containers nested deeper than this are freed from a list instead of by recursion. */
#define DEEPEST_RELEASE 100

ALWAYS_INLINE ValueType counted_type(const Counted *counted)
{
    return counted->bits & COUNTED_TYPE_MASK;
}

ALWAYS_INLINE bool object_awaits_destructor(const Object *object)
{
    const Class *class = object->class;
    return (class->special[SPECIAL_DESTRUCT] || class->handlers->destruct) && !(object->flags & OBJECT_DESTRUCTED);
}

/* Drops a count where that takes no call: the value lives on and is no new suspect, or is a short string. */
ALWAYS_INLINE bool release_quietly(Vm *vm, const Value *value)
{
    if (!value->is_counted)
        return true;
    Counted *counted = value->counted;
    if (counted->count > 1) {
        if (counted_is_new_suspect(counted))
            return false;
        counted->count--;
        return true;
    }
    if (!value_is_string(value) || !heap_is_fine(string_block_size(value->string->length)))
        return false;
    vm_free(vm, counted, string_block_size(value->string->length));
    return true;
}

/* Runs the destructor that the object awaits. The caller holds a count of it. */
void object_destruct(Vm *vm, Object *object);

/* Releases all that a container owns, and leaves a shell that can only be released. */
void counted_clear(Vm *vm, Counted *counted);

/* Frees the reference, but not its value. */
ALWAYS_INLINE void reference_free(Vm *vm, Reference *reference)
{
    vm_free(vm, reference, sizeof(Reference));
}
