/* cleanups.h: freeing what lies outside the heap when the request ends, however it ends.
 *
 * These are as a pool's cleanups, and run newest first as the request's pool is cleared. But one is removed in constant
 * time, where APR searches a list, and a script can hold a hundred thousand documents or handles. */
#pragma once
#include "value/state.h"

typedef apr_status_t Cleaner(void *thing);

/* It never fails. A thing has each cleaner only once. */
void cleanup_add(Vm *vm, void *thing, Cleaner *clean);

/* The same for one that runs ahead of all that cleanup_add() was given. */
void cleanup_add_early(Vm *vm, void *thing, Cleaner *clean);

/* Both do without one that was never added, or is running. */
void cleanup_remove(Vm *vm, void *thing, Cleaner *clean);
void cleanup_run(Vm *vm, void *thing, Cleaner *clean);
