/* cache.c: mapping the cache, and the succession of its generations.
 *
 * One memfd holds the Control, then each generation's index, then each one's data. It is sparse: only what is written
 * takes memory, and emptying a generation punches holes. */
#include "cache/cache.h"
#include "cache/builtins.h"
#include "cache/control.h"
#include "cache/local_symbols.h"
#include "cache/trail.h"
#include "cache/trail_ring.h"
#include "cache/units.h"
#include "value/upcalls.h"
#include <apr_strings.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/mman.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define LARGEST_SIZE ((size_t)UINT32_MAX * PLACE_UNIT / 2)
#define HUGE_PAGE_BYTES ((size_t)2 << 20)
#define SECTION_ALIGNMENT HUGE_PAGE_BYTES
#define SMALLEST_TABLE 1024
#define LOCK_PATIENCE_SECONDS 1
#define ALLOWANCE_SECONDS 3600

/* A table has a slot for every so many bytes of data. */
static const size_t bytes_per_slot[TABLE_TOTAL] = {
    [TABLE_STRINGS] = 128, [TABLE_NAMES] = 512,    [TABLE_UNITS] = 1024,
    [TABLE_PATHS] = 256,   [TABLE_CLASSES] = 1024, [TABLE_ARRAYS] = 1024,
};

typedef struct Visit {
    const Generation *generation;
    uint64_t serial;
    const String *disabled_functions;
} Visit;

/* The generation that the Vm's inline caches may point into. */
typedef struct LastVisit {
    uint64_t serial;
    Dialect dialect;
} LastVisit;

REQUEST_STATE(Visit, visit_of)
VM_STATE(LastVisit, last_visit_of)

/* Processes */

static struct flock record_byte(uint32_t number)
{
    return (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = number, .l_len = 1};
}

static void claim_process_record(Cache *cache)
{
    Control *control = cache->control;
    cache->process = NULL;
    for (uint32_t number = 0; number < PROCESS_LIMIT; number++) {
        struct flock byte = record_byte(number);
        if (fcntl(cache->descriptor, F_SETLK, &byte) != 0)
            continue;
        cache->process = &control->processes[number];
        for (int i = 0; i < GENERATION_COUNT; i++)
            cache->process->pins[i] = 0;
        uint32_t count = control->process_count;
        while (count <= number && !atomic_compare_exchange_weak(&control->process_count, &count, number + 1))
            continue;
        return;
    }
}

static bool process_is_alive(const Cache *cache, uint32_t number)
{
    struct flock byte = record_byte(number);
    return cache->process == &cache->control->processes[number] || fcntl(cache->descriptor, F_GETLK, &byte) != 0 ||
           byte.l_type != F_UNLCK;
}

ProcessRecord *cache_process(const Vm *vm)
{
    return vm->engine->cache ? vm->engine->cache->process : NULL;
}

void cache_enter_child(Engine *engine)
{
    if (engine->cache)
        claim_process_record(engine->cache);
}

/* Generations */

static const Generation *generation_numbered(const Cache *cache, uint64_t serial)
{
    return &cache->generations[serial % GENERATION_COUNT];
}

static bool is_pinned(const Cache *cache, uint64_t serial)
{
    for (uint32_t number = 0; number < cache->control->process_count; number++)
        if (cache->control->processes[number].pins[serial % GENERATION_COUNT] && process_is_alive(cache, number))
            return true;
    return false;
}

static bool punch(const Cache *cache, off_t offset, off_t size)
{
    return fallocate(cache->descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, size) == 0;
}

/* Under the lock: empties the generation that is not current, unless a request still runs in it. */
static bool reclaim_spare(Cache *cache)
{
    uint64_t serial = cache->control->serial + 1;
    const Generation *spare = generation_numbered(cache, serial);
    off_t index_size = cache->generations[1].index_offset - cache->generations[0].index_offset;
    return !is_pinned(cache, serial) && punch(cache, spare->data_offset, (off_t)spare->size) &&
           punch(cache, spare->index_offset, index_size);
}

void cache_close_generation(Cache *cache)
{
    generation_numbered(cache, cache->control->serial)->index->is_closed = true;
    if (reclaim_spare(cache))
        cache->control->serial++;
}

static bool lock(Cache *cache, time_t patience)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += patience;
    int outcome = pthread_mutex_timedlock(&cache->control->lock, &deadline);
    if (outcome != EOWNERDEAD)
        return outcome == 0;

    /* What the dead writer published is whole, but the counts may not cover it. */
    cache_close_generation(cache);
    pthread_mutex_consistent(&cache->control->lock);
    return true;
}

bool cache_lock(Cache *cache, const Generation *generation)
{
    if (generation->index->is_closed || !lock(cache, LOCK_PATIENCE_SECONDS))
        return false;
    if (!generation->index->is_closed)
        return true;
    cache_unlock(cache);
    return false;
}

void cache_unlock(Cache *cache)
{
    pthread_mutex_unlock(&cache->control->lock);
}

/* Does what had to wait for requests to end: replaces a closed generation, or gives back the memory of the last. */
static void tidy(Cache *cache)
{
    uint64_t serial = cache->control->serial;
    bool is_due = generation_numbered(cache, serial)->index->is_closed ||
                  generation_numbered(cache, serial + 1)->index->is_closed;
    if (LIKELY(!is_due) || is_pinned(cache, serial + 1) || !lock(cache, 0))
        return;
    if (generation_numbered(cache, cache->control->serial)->index->is_closed)
        cache_close_generation(cache);
    else
        reclaim_spare(cache);
    cache_unlock(cache);
}

Allowance *cache_allowance(Cache *cache, uint64_t tenant)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    Allowance *expired = NULL;
    for (size_t i = 0; i < ALLOWANCE_COUNT; i++) {
        Allowance *allowance = &cache->control->allowances[i];
        if (allowance->expiry > now.tv_sec && allowance->tenant == tenant)
            return allowance;
        if (allowance->expiry <= now.tv_sec && !expired)
            expired = allowance;
        if (!allowance->expiry)
            break;
    }
    if (expired)
        *expired = (Allowance){.tenant = tenant, .expiry = now.tv_sec + ALLOWANCE_SECONDS};
    return expired;
}

/* Requests */

/* A pin holds only if the generation was still current after it was made: whoever empties one looks at the pins after
 * it has stopped being current. */
static uint64_t pin_current(Cache *cache)
{
    for (;;) {
        uint64_t serial = cache->control->serial;
        cache->process->pins[serial % GENERATION_COUNT]++;
        if (LIKELY(cache->control->serial == serial))
            return serial;
        cache->process->pins[serial % GENERATION_COUNT]--;
    }
}

/* Has the data mapped in huge pages once it fills one. It is only advice, so a race or an older kernel,
 * which refuses it, does no harm. */
static void use_huge_pages(Cache *cache, const Visit *visit)
{
    size_t used = visit->generation->index->used;
    size_t done = cache->huge_serial == visit->serial ? cache->huge_bytes : 0;

    if (LIKELY(done >= used || used < HUGE_PAGE_BYTES))
        return;
    cache->huge_serial = visit->serial;
    cache->huge_bytes = done + HUGE_PAGE_BYTES;
    madvise((char *)visit->generation->data + done, HUGE_PAGE_BYTES, MADV_COLLAPSE);
}

void cache_begin_request(Vm *vm)
{
    Visit *visit = visit_of(vm);
    visit->disabled_functions = builtins_begin_request(vm);
    if (!cache_process(vm))
        return;

    Cache *cache = vm->engine->cache;
    tidy(cache);
    visit->serial = pin_current(cache);
    visit->generation = generation_numbered(cache, visit->serial);
    if (UNLIKELY(last_visit_of(vm)->serial != visit->serial)) {
        last_visit_of(vm)->serial = visit->serial;
        inline_caches_clear(vm, true);
        symbols_forget_known_names(vm);
    }
    /* A name may lead to another symbol in another dialect. */
    if (UNLIKELY(last_visit_of(vm)->dialect != vm->dialect)) {
        last_visit_of(vm)->dialect = vm->dialect;
        symbols_forget_known_names(vm);
    }
    use_huge_pages(cache, visit);
    trail_begin_request(vm);
}

void cache_end_request(Vm *vm)
{
    symbols_end_request(vm);
    Visit *visit = visit_of(vm);
    if (!visit->generation)
        return;
    Cache *cache = vm->engine->cache;
    trail_end_request(vm);
    units_report_hits(vm);
    visit->generation = NULL;
    cache->process->pins[visit->serial % GENERATION_COUNT]--;
    if (UNLIKELY(visit->serial != cache->control->serial))
        tidy(cache);
}

const Generation *generation_of(Vm *vm)
{
    return visit_of(vm)->generation;
}

const String *cache_disabled_functions(Vm *vm)
{
    return visit_of(vm)->disabled_functions;
}

PhtmlCacheStatus cache_status(const Engine *engine)
{
    const Cache *cache = engine->cache;
    if (!cache)
        return (PhtmlCacheStatus){0};
    const Generation *current = generation_numbered(cache, cache->control->serial);
    PhtmlCacheStatus status = {.bytes_used = current->index->used, .bytes_total = current->size};
    for (uint32_t number = 0; number < cache->control->process_count; number++) {
        status.hits += cache->control->processes[number].hits;
        status.compiles += cache->control->processes[number].compiles;
    }
    return status;
}

PhtmlCacheSharing phtml_engine_cache_sharing(PhtmlEngine *engine, apr_pool_t *scratch)
{
    Cache *cache = engine->cache;
    if (!cache || !cache->process)
        return (PhtmlCacheSharing){0};
    uint64_t serial = pin_current(cache);
    PhtmlCacheSharing sharing = units_sharing(generation_numbered(cache, serial), scratch);
    cache->process->pins[serial % GENERATION_COUNT]--;
    return sharing;
}

/* Mapping */

static size_t section_size(size_t size)
{
    return (size + SECTION_ALIGNMENT - 1) & ~(SECTION_ALIGNMENT - 1);
}

static size_t table_capacity(Table table, size_t data_size)
{
    size_t capacity = SMALLEST_TABLE;
    while (capacity < data_size / bytes_per_slot[table])
        capacity *= 2;
    return capacity;
}

static size_t index_size_for(size_t data_size)
{
    size_t size = sizeof(GenerationIndex) + ring_size_for(data_size);
    for (Table table = 0; table < TABLE_TOTAL; table++)
        size += table_capacity(table, data_size) * sizeof(uint32_t);
    return section_size(size);
}

static Generation generation_in(char *file, size_t index_offset, size_t data_offset, size_t size)
{
    Generation generation = {
        .data = file + data_offset,
        .size = size,
        .index_offset = (off_t)index_offset,
        .data_offset = (off_t)data_offset,
        .index = (GenerationIndex *)(file + index_offset),
    };
    _Atomic uint32_t *slots = (_Atomic uint32_t *)(generation.index + 1);
    for (Table table = 0; table < TABLE_TOTAL; table++) {
        generation.slots[table] = slots;
        generation.masks[table] = table_capacity(table, size) - 1;
        slots += table_capacity(table, size);
    }
    generation.trails = ring_in((void *)slots, size);
    return generation;
}

static void start_lock(pthread_mutex_t *mutex)
{
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

static apr_status_t unmap(void *data)
{
    Cache *cache = data;
    if (cache->control)
        munmap(cache->control, cache->mapped_size);
    close(cache->descriptor);
    return APR_SUCCESS;
}

/* Returns false with `errno` set. */
static bool map(Cache *cache, apr_pool_t *pool, size_t size)
{
    size_t first_index = section_size(sizeof(Control)), index_size = index_size_for(size);
    size_t first_data = first_index + GENERATION_COUNT * index_size;
    cache->mapped_size = first_data + GENERATION_COUNT * section_size(size);

    cache->descriptor = memfd_create("phtml-cache", MFD_CLOEXEC);
    if (cache->descriptor < 0)
        return false;
    apr_pool_cleanup_register(pool, cache, unmap, apr_pool_cleanup_null);
    /* With any other mode, a script could open it for writing through /proc. */
    if (fchmod(cache->descriptor, 0) != 0 || ftruncate(cache->descriptor, (off_t)cache->mapped_size) != 0)
        return false;
    char *room = mmap(NULL, cache->mapped_size + SECTION_ALIGNMENT, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED)
        return false;
    char *file = (char *)APR_ALIGN((uintptr_t)room, SECTION_ALIGNMENT);
    munmap(room, (size_t)(file - room));
    munmap(file + cache->mapped_size, SECTION_ALIGNMENT - (size_t)(file - room));
    cache->control = (Control *)file;
    if (mmap(file, cache->mapped_size, PROT_READ, MAP_SHARED | MAP_FIXED, cache->descriptor, 0) == MAP_FAILED)
        return false;
    if (mprotect(file, first_data, PROT_READ | PROT_WRITE) != 0)
        return false;

    for (size_t i = 0; i < GENERATION_COUNT; i++)
        cache->generations[i] =
            generation_in(file, first_index + i * index_size, first_data + i * section_size(size), size);
    start_lock(&cache->control->lock);
    return true;
}

bool cache_start(Engine *engine, const char **error)
{
    size_t size = engine->options.cache_bytes;
    builtins_start(engine);
    if (size || engine->options.interface == PHTML_APACHE)
        builtins_compile_all();
    if (!size)
        return true;
    if (size > LARGEST_SIZE) {
        *error = "The opcode cache must be smaller than 16G";
        return false;
    }

    Cache *cache = apr_pcalloc(engine->pool, sizeof *cache);
    if (!map(cache, engine->pool, size)) {
        *error = apr_psprintf(engine->pool, "Cannot map an opcode cache of %zu bytes: %s", size, strerror(errno));
        return false;
    }
    claim_process_record(cache);
    engine->cache = cache;
    return true;
}
