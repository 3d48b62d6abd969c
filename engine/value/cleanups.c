#include "value/cleanups.h"
#include <apr_hash.h>

typedef struct Duty {
    void *thing;
    Cleaner *clean;
} Duty;

typedef struct Cleanup {
    Duty duty;
    struct Cleanup *older, **link; /* the second points to what points to this */
} Cleanup;

typedef struct Cleanups {
    Cleanup *early, *ordinary, *spare;
    apr_hash_t *by_duty; /* NULL until there is one */
} Cleanups;

REQUEST_STATE(Cleanups, cleanups_of)

static void remove_cleanup(Cleanups *cleanups, Cleanup *cleanup)
{
    apr_hash_set(cleanups->by_duty, &cleanup->duty, sizeof(Duty), NULL);
    *cleanup->link = cleanup->older;
    if (cleanup->older)
        cleanup->older->link = cleanup->link;
    cleanup->older = cleanups->spare;
    cleanups->spare = cleanup;
}

static apr_status_t run_all(void *data)
{
    Cleanups *cleanups = data;

    for (Cleanup *cleanup; (cleanup = cleanups->early ?: cleanups->ordinary);) {
        Duty duty = cleanup->duty;
        remove_cleanup(cleanups, cleanup);
        duty.clean(duty.thing);
    }
    return APR_SUCCESS;
}

static void add_to(Vm *vm, Cleanup **list, Duty duty)
{
    Cleanups *cleanups = cleanups_of(vm);

    if (!cleanups->by_duty) {
        cleanups->by_duty = apr_hash_make(vm->pool);
        apr_pool_cleanup_register(vm->pool, cleanups, run_all, apr_pool_cleanup_null);
    }
    Cleanup *cleanup = cleanups->spare ?: apr_pcalloc(vm->pool, sizeof *cleanup);
    cleanups->spare = cleanup->older;
    *cleanup = (Cleanup){duty, *list, list};
    if (*list)
        (*list)->link = &cleanup->older;
    *list = cleanup;
    apr_hash_set(cleanups->by_duty, &cleanup->duty, sizeof(Duty), cleanup);
}

void cleanup_add(Vm *vm, void *thing, Cleaner *clean)
{
    add_to(vm, &cleanups_of(vm)->ordinary, (Duty){thing, clean});
}

void cleanup_add_early(Vm *vm, void *thing, Cleaner *clean)
{
    add_to(vm, &cleanups_of(vm)->early, (Duty){thing, clean});
}

void cleanup_remove(Vm *vm, void *thing, Cleaner *clean)
{
    Cleanups *cleanups = cleanups_of(vm);
    Cleanup *cleanup = cleanups->by_duty ? apr_hash_get(cleanups->by_duty, &(Duty){thing, clean}, sizeof(Duty)) : NULL;

    if (cleanup)
        remove_cleanup(cleanups, cleanup);
}

void cleanup_run(Vm *vm, void *thing, Cleaner *clean)
{
    cleanup_remove(vm, thing, clean);
    clean(thing);
}
