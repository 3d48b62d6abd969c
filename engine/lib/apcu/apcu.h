/* apcu.h: what the files of the apcu extension share. */
#pragma once
#include "cache/user/user_cache.h"
#include "lib/builtin.h"

/* PHP's APC_ITER_ constants: the facts that a description of an entry has. */
typedef enum EntryField {
    APC_ITER_NONE = 0,
    APC_ITER_TYPE = 1 << 0,
    APC_ITER_KEY = 1 << 1,
    APC_ITER_VALUE = 1 << 2,
    APC_ITER_NUM_HITS = 1 << 3,
    APC_ITER_MTIME = 1 << 4,
    APC_ITER_CTIME = 1 << 5,
    APC_ITER_DTIME = 1 << 6,
    APC_ITER_ATIME = 1 << 7,
    APC_ITER_REFCOUNT = 1 << 8,
    APC_ITER_MEM_SIZE = 1 << 9,
    APC_ITER_TTL = 1 << 10,
} EntryField;

/* Returns whether there is such an entry. `result` is owned, and untouched otherwise. An object's __wakeup() may run.
 * `counts` makes it a hit or a miss. */
bool apcu_read(Vm *vm, const String *key, bool counts, UserEntry *entry, Value *result);

/* Adds those of `fields` that are numbers to a description. */
void apcu_describe(Vm *vm, Array **description, const UserEntry *entry, int64_t fields);

/* Removes the entries that an APCUIterator selects. */
MUST_CHECK bool apcu_remove_selected(Vm *vm, Object *iterator);
