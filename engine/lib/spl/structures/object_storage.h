/* object_storage.h: a set of objects with a value for each: the native part of SplObjectStorage and MultipleIterator.
 */
#pragma once
#include "lib/spl/structures/structure.h"

/* Both arrays have the same keys: handles, or what getHash() gave. The pointer of `objects` is the current one. */
typedef struct Storage {
    Array *objects, *infos;
    const Function *get_hash; /* a script's, or NULL */
    int64_t index;
    int64_t flags; /* MultipleIterator's */
} Storage;

#define STORAGE(object) NATIVE(Storage, object)

extern const ObjectHandlers storage_handlers;

/* `member` is an object. */
bool storage_attach(Vm *vm, Object *storage, const Value *member, const Value *info);
bool storage_detach(Vm *vm, Object *storage, const Value *member);

/* Returns the member's borrowed value, or NULL. The caller looks for an exception. */
const Value *storage_find(Vm *vm, Object *storage, const Value *member);

Native method_SplObjectStorage___debugInfo;
