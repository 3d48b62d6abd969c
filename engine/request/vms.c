#include "request/vms.h"
#include "site/watchdog.h"
#include <apr_allocator.h>
#include <apr_time.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>

/* How much of a request's memory its Vm keeps for the next one. */
#define KEPT_BYTES ((size_t)64 << 20)
/* A Vm that keeps more than this is freed once it has not needed half of it for so long. */
#define MODEST_BYTES ((size_t)4 << 20)
#define SURPLUS_SECONDS 5

typedef struct Mapping {
    struct Mapping *below; /* in the idle stack */
    int64_t idle_since;
    size_t largest_peak;
    bool was_needed; /* the last request came near that */
    int64_t last_needed;
    Vm vm;
} Mapping;

struct IdleVms {
    pthread_mutex_t lock;
    Mapping *top;
    _Atomic uint32_t taken_count; /* covers the taker's time under the lock too */
};

IdleVms *idle_vms_new(apr_pool_t *pool)
{
    IdleVms *idle = apr_palloc(pool, sizeof *idle);
    *idle = (IdleVms){.lock = PTHREAD_MUTEX_INITIALIZER};
    return idle;
}

/* The pools have an allocator of their own: Apache's would give a request's chunks back to the system each time. */
static bool create_pools(Vm *vm)
{
    if (apr_pool_create_unmanaged_ex(&vm->lasting_pool, NULL, NULL) != APR_SUCCESS)
        return false;
    apr_allocator_max_free_set(apr_pool_allocator_get(vm->lasting_pool), KEPT_BYTES);
    if (apr_pool_create(&vm->pool, vm->lasting_pool) == APR_SUCCESS)
        return true;
    apr_pool_destroy(vm->lasting_pool);
    return false;
}

static Vm *vm_new(Engine *engine)
{
    Mapping *mapping =
        mmap(NULL, sizeof *mapping, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (mapping == MAP_FAILED)
        return NULL;
    /* Its tables are sparse, and huge pages would make them cost their whole size. */
    madvise(mapping, sizeof *mapping, MADV_NOHUGEPAGE);
    mapping->vm.engine = engine;
    mapping->vm.inline_cache_mask = mapping->vm.last_inline_cache = (FEWEST_INLINE_CACHES - 1) * sizeof(InlineCache);
    if (create_pools(&mapping->vm))
        return &mapping->vm;
    munmap(mapping, sizeof *mapping);
    return NULL;
}

Vm *vm_take(Engine *engine)
{
    IdleVms *idle = engine->idle;

    idle->taken_count++;
    pthread_mutex_lock(&idle->lock);
    Mapping *mapping = idle->top;
    if (mapping)
        idle->top = mapping->below;
    pthread_mutex_unlock(&idle->lock);
    Vm *vm = mapping ? &mapping->vm : vm_new(engine);
    if (!vm)
        idle->taken_count--;
    return vm;
}

void vm_note_peak(Vm *vm, size_t bytes)
{
    Mapping *mapping = CONTAINER_OF(vm, Mapping, vm);

    if (bytes > mapping->largest_peak)
        mapping->largest_peak = bytes;
    mapping->was_needed = bytes >= mapping->largest_peak / 2;
}

size_t vm_largest_peak(const Vm *vm)
{
    return CONTAINER_OF(vm, Mapping, vm)->largest_peak;
}

void vm_put_back(Vm *vm)
{
    IdleVms *idle = vm->engine->idle;
    Mapping *mapping = CONTAINER_OF(vm, Mapping, vm);

    mapping->idle_since = monotonic_time();
    if (mapping->was_needed)
        mapping->last_needed = mapping->idle_since;
    pthread_mutex_lock(&idle->lock);
    mapping->below = idle->top;
    idle->top = mapping;
    pthread_mutex_unlock(&idle->lock);
    idle->taken_count--;
}

bool vms_are_all_idle(const IdleVms *idle)
{
    return !idle->taken_count;
}

static bool is_stale(const Mapping *mapping, int64_t now, int seconds)
{
    return now - mapping->idle_since >= apr_time_from_sec(seconds) ||
           (mapping->largest_peak > MODEST_BYTES && now - mapping->last_needed >= apr_time_from_sec(SURPLUS_SECONDS));
}

void idle_vms_free(IdleVms *idle, int seconds)
{
    Mapping *stale = NULL;

    pthread_mutex_lock(&idle->lock);
    int64_t now = monotonic_time();
    for (Mapping **link = &idle->top, *mapping; (mapping = *link);) {
        if (is_stale(mapping, now, seconds)) {
            *link = mapping->below;
            mapping->below = stale;
            stale = mapping;
        } else {
            link = &mapping->below;
        }
    }
    pthread_mutex_unlock(&idle->lock);

    bool has_freed = stale;
    for (Mapping *below; stale; stale = below) {
        below = stale->below;
        apr_pool_destroy(stale->vm.lasting_pool);
        munmap(stale, sizeof *stale);
    }
    /* With no patience the process is about to fork or to end. */
    if (has_freed && seconds)
        malloc_trim(0);
}
