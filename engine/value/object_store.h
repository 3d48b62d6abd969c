/* object_store.h: the table of a request's objects by handle, and the quick way to make one. */
#pragma once
#include "value/object.h"

/* While the destructors run at the end of a request, handles are not used again, so that none is missed. */
#define HANDLES_NOT_REUSED UINT32_MAX

ALWAYS_INLINE void object_store_remove(ObjectStore *store, uint32_t handle)
{
    store->objects[handle] = (Object *)((uintptr_t)store->first_free << 1 | 1);
    if (LIKELY(store->first_free != HANDLES_NOT_REUSED))
        store->first_free = handle;
}

/* Returns a handle for the caller to fill in. The store has room for a new one. */
ALWAYS_INLINE uint32_t object_store_take(ObjectStore *store)
{
    uint32_t handle = store->first_free;

    if (handle == 0 || handle == HANDLES_NOT_REUSED)
        return store->count++;
    store->first_free = (uintptr_t)store->objects[handle] >> 1;
    return handle;
}

/* object_allocate() with the class's own defaults, if that takes no call; else NULL. */
ALWAYS_INLINE Object *object_try_allocate(Vm *vm, const Class *class)
{
    size_t slot_count = class->slot_count;

    if (class->native_size || class->handlers->create || class->flags & CLASS_NEEDS_EVALUATION ||
        vm->store.count == vm->store.capacity)
        return NULL;
    Object *object = heap_try_allocate(&vm->heap, sizeof(Object) + slot_count * sizeof(Value));
    if (UNLIKELY(!object))
        return NULL;
    for (size_t slot = 0; slot < slot_count; slot++)
        object->slots[slot] = class->defaults[slot];
    *object = (Object){.header = {1, TYPE_OBJECT}, .handle = object_store_take(&vm->store), .class = class};
    return vm->store.objects[object->handle] = object;
}
