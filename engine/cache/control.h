/* control.h: the part of the cache that outlasts its generations: the lock, the pins, the quotas and the figures. */
#pragma once
#include "cache/generation.h"
#include "phtml/status.h"
#include <pthread.h>

enum {
    GENERATION_COUNT = 2,
    PROCESS_LIMIT = 1 << 15, /* further children run without the cache */
    ALLOWANCE_COUNT = 1 << 15,
    RESET_TIME_COUNT = 1 << 16,
};

/* A process owns its record while it holds a lock on the byte of the cache's file that has the record's number. The
 * kernel drops that lock when the process dies, which is how its pins are known to be void. */
typedef struct ProcessRecord {
    _Alignas(64) _Atomic uint32_t pins[GENERATION_COUNT];
    _Atomic uint64_t hits, compiles; /* with those of its earlier owners */
} ProcessRecord;

/* What one tenant has inserted lately. */
typedef struct Allowance {
    uint64_t tenant;
    time_t expiry;
    size_t spent;
} Allowance;

typedef struct Control {
    pthread_mutex_t lock;
    _Atomic uint64_t serial; /* of the current generation */
    _Atomic uint32_t process_count;
    Allowance allowances[ALLOWANCE_COUNT];
    _Atomic time_t reset_times[RESET_TIME_COUNT]; /* by a hash of the tenant, so a neighbour rarely shares one */
    ProcessRecord processes[PROCESS_LIMIT];
} Control;

typedef struct Cache {
    int descriptor;
    Control *control;
    size_t mapped_size;
    Generation generations[GENERATION_COUNT];
    ProcessRecord *process;       /* this process's, or NULL */
    _Atomic uint64_t huge_serial; /* the generation of which this process maps `huge_bytes` with huge pages */
    _Atomic size_t huge_bytes;
} Cache;

/* The figures of the request's process, or NULL if it has no cache. */
ProcessRecord *cache_process(const Vm *vm);

/* What `disable_functions` was when the request began. */
const String *cache_disabled_functions(Vm *vm);

/* Takes the writers' lock if the generation is still open. Nothing may leave by longjmp() until cache_unlock(). */
MUST_CHECK bool cache_lock(Cache *cache, const Generation *generation);
void cache_unlock(Cache *cache);

/* Under the lock: ends all writing to the current generation, and starts the next if its memory is free. */
void cache_close_generation(Cache *cache);

/* Under the lock: returns the tenant's allowance, or NULL if too many tenants are inserting. */
Allowance *cache_allowance(Cache *cache, uint64_t tenant);

/* The generation must be pinned (units.c). */
PhtmlCacheSharing units_sharing(const Generation *generation, apr_pool_t *scratch);
