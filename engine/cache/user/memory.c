/* memory.c: the mapping, the directory of sites, and the pool of pages. */
#include "cache/user/memory.h"
#include "site/configuration.h"
#include "site/deadline.h"
#include <apr_strings.h>
#include <errno.h>
#include <sys/mman.h>
#include <time.h>

enum {
    SITE_COUNT = 4096,
    PLACES_FOR_A_SITE = 16 /* neighbouring ones, from where its identity points */
};
#define LEAST_POOL_SIZE (1LL << 20)
#define GREATEST_POOL_SIZE (64LL << 30)

SETTING(apc_enabled, "apc.enabled", "1", SETTING_SYSTEM, NULL);
SETTING(apc_enable_cli, "apc.enable_cli", "0", SETTING_SYSTEM, NULL);
SETTING(apc_shm_size, "apc.shm_size", "32M", SETTING_SYSTEM, NULL);
SETTING(user_cache_size, "phtml.user_cache_size", "256M", SETTING_SYSTEM, NULL);

typedef struct Directory {
    pthread_mutex_t lock;                     /* for finding a site's place; it comes ahead of any site's lock */
    _Atomic uint32_t next_page;               /* where the search for a free one starts */
    _Atomic uint32_t page_counts[SITE_COUNT]; /* only to choose whom to take pages from */
    _Atomic uint32_t used_at[SITE_COUNT];     /* 0 until the place has a lock */
    UserSite sites[SITE_COUNT];
} Directory;

/* The place that this Vm used last. Another site may have it by now. */
VM_STATE(UserSite *, last_site)

static void start_lock(pthread_mutex_t *lock)
{
    pthread_mutexattr_t attributes;

    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

static apr_status_t unmap(void *data)
{
    const UserCache *cache = data;

    munmap(cache->blocks, cache->mapped_size);
    return APR_SUCCESS;
}

static const SettingValue *configured(const Engine *engine, const Setting *setting)
{
    return &engine->configuration->values[setting->index];
}

/* A php.ini that was written for APCu may give one site more than the default for all. */
static int64_t pool_size(const Engine *engine)
{
    int64_t total = configured(engine, &setting_user_cache_size)->integer;
    int64_t quota = configured(engine, &setting_apc_shm_size)->integer;

    return total >= LEAST_POOL_SIZE && quota > total ? quota : total;
}

bool user_cache_start(Engine *engine, const char **error)
{
    int64_t size = pool_size(engine);

    if (!configured(engine, &setting_apc_enabled)->truth ||
        (engine->options.interface == PHTML_COMMAND && !configured(engine, &setting_apc_enable_cli)->truth))
        return true;
    if (size < LEAST_POOL_SIZE || size > GREATEST_POOL_SIZE) {
        *error = "phtml.user_cache_size must be from 1M to 64G, and apc.shm_size at most 64G";
        return false;
    }
    UserCache *cache = apr_palloc(engine->pool, sizeof *cache);
    cache->page_count = size / USER_PAGE_SIZE + 1;
    size_t pool_bytes = (size_t)cache->page_count * USER_PAGE_SIZE;
    cache->mapped_size = pool_bytes + sizeof(Directory) + cache->page_count * sizeof *cache->owners;
    char *mapping =
        mmap(NULL, cache->mapped_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED) {
        *error = apr_psprintf(engine->pool, "Cannot map phtml.user_cache_size: %s", strerror(errno));
        /* A CGI program under RLimitMEM does without. */
        return engine->options.interface == PHTML_CGI;
    }
    cache->blocks = (Block *)mapping;
    cache->directory = (Directory *)(mapping + pool_bytes);
    cache->owners = (_Atomic uint16_t *)(cache->directory + 1);
    start_lock(&cache->directory->lock);
    apr_pool_cleanup_register(engine->pool, cache, unmap, apr_pool_cleanup_null);
    engine->user_cache = cache;
    return true;
}

bool user_cache_is_enabled(Vm *vm)
{
    return vm->engine->user_cache && setting_bool(vm, &setting_apc_enabled);
}

uint32_t user_site_quota(Vm *vm)
{
    int64_t pages = setting_int(vm, &setting_apc_shm_size) / USER_PAGE_SIZE;
    int64_t most = vm->engine->user_cache->page_count - 2; /* without the first, and one of buckets */

    return (pages < 1 ? 1 : pages > most ? most : pages) * BLOCKS_IN_PAGE;
}

/* Pages */

static uint16_t index_of(const UserCache *cache, const UserSite *site)
{
    return site - cache->directory->sites;
}

void user_site_empty(const UserCache *cache, UserSite *site)
{
    uint16_t index = index_of(cache, site);

    site->holdings = (Holdings){.statistics.start_time = time(NULL)};
    for (uint32_t page = 1; page < cache->page_count; page++)
        if (cache->owners[page] == index + 1)
            cache->owners[page] = 0;
    cache->directory->page_counts[index] = 0;
}

/* `outcome` is that of an attempt at the site's lock. Returns whether it is held. */
static bool has_locked(const UserCache *cache, UserSite *site, int outcome)
{
    if (outcome == EOWNERDEAD) {
        user_site_empty(cache, site);
        pthread_mutex_consistent(&site->lock);
    }
    return outcome == 0 || outcome == EOWNERDEAD;
}

static uint32_t take_free_page(const UserCache *cache, uint16_t index)
{
    uint32_t usable = cache->page_count - 1, start = cache->directory->next_page;

    for (uint32_t step = 0; step < usable; step++) {
        uint32_t page = 1 + (start + step) % usable;
        if (!cache->owners[page] && atomic_compare_exchange_strong(&cache->owners[page], &(uint16_t){0}, index + 1)) {
            cache->directory->next_page = page;
            cache->directory->page_counts[index]++;
            return page;
        }
    }
    return 0;
}

/* Those who came first must not keep the whole pool: the largest site is emptied for one that has under half as much.
 */
static bool empty_larger_site(const UserCache *cache, uint16_t index)
{
    Directory *directory = cache->directory;
    uint16_t largest = index;

    for (uint32_t other = 0; other < SITE_COUNT; other++)
        if (directory->page_counts[other] > directory->page_counts[largest])
            largest = other;
    UserSite *victim = &directory->sites[largest];
    if (directory->page_counts[largest] <= 2 * directory->page_counts[index] ||
        !has_locked(cache, victim, pthread_mutex_trylock(&victim->lock)))
        return false;
    user_site_empty(cache, victim);
    user_site_unlock(victim);
    return true;
}

uint32_t user_site_take_page(const UserCache *cache, UserSite *site)
{
    uint16_t index = index_of(cache, site);
    uint32_t page = take_free_page(cache, index);

    return page || !empty_larger_site(cache, index) ? page : take_free_page(cache, index);
}

/* Sites */

/* Returns pthread_mutex_lock()'s outcome, or ETIMEDOUT once the request's time is up. */
static int wait_for(Vm *vm, pthread_mutex_t *lock)
{
    int outcome = pthread_mutex_trylock(lock), milliseconds;
    struct timespec deadline;

    /* Another request may tell this one, through the cache, that it has changed a file. */
    vm->io_count++;
    if (outcome != EBUSY)
        return outcome;
    if ((milliseconds = deadline_clamp(vm, -1)) < 0)
        return pthread_mutex_lock(lock);
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += milliseconds / 1000 + 1;
    return pthread_mutex_timedlock(lock, &deadline);
}

static bool is_place_of(const UserSite *site, const uint8_t *identity)
{
    return memcmp(site->identity, identity, SITE_IDENTITY_SIZE) == 0;
}

/* Returns the site's place, or else one that was never used, or else the one that was used longest ago. */
static uint16_t choose_place(const Directory *directory, const uint8_t *identity)
{
    uint32_t start;

    memcpy(&start, identity, sizeof start);
    uint16_t stalest = start % SITE_COUNT;
    for (uint32_t step = 0; step < PLACES_FOR_A_SITE; step++) {
        uint16_t index = (start + step) % SITE_COUNT;
        if (!directory->used_at[index] || is_place_of(&directory->sites[index], identity))
            return index;
        if (directory->used_at[index] < directory->used_at[stalest])
            stalest = index;
    }
    return stalest;
}

/* Returns the site's place, which it does not lock, or NULL if the request's time is up. A process that dies in here
 * leaves a place that is unused or whose own lock tells. */
static UserSite *find_place(Vm *vm, const uint8_t *identity)
{
    const UserCache *cache = vm->engine->user_cache;
    Directory *directory = cache->directory;
    int outcome = wait_for(vm, &directory->lock);

    if (outcome == EOWNERDEAD)
        pthread_mutex_consistent(&directory->lock);
    else if (outcome)
        return NULL;
    uint16_t index = choose_place(directory, identity);
    UserSite *site = &directory->sites[index];
    bool is_new = !directory->used_at[index];
    if (is_new)
        start_lock(&site->lock);
    directory->used_at[index] = time(NULL);
    if ((is_new || !is_place_of(site, identity)) && has_locked(cache, site, wait_for(vm, &site->lock))) {
        user_site_empty(cache, site);
        memcpy(site->identity, identity, SITE_IDENTITY_SIZE);
        user_site_unlock(site);
    }
    pthread_mutex_unlock(&directory->lock);
    return site;
}

UserSite *user_site_lock(Vm *vm)
{
    const UserCache *cache = vm->engine->user_cache;
    const uint8_t *identity = site_identity(vm);
    UserSite **last = last_site(vm);

    for (;; *last = find_place(vm, identity)) {
        UserSite *site = *last;
        if (site && is_place_of(site, identity) && has_locked(cache, site, wait_for(vm, &site->lock))) {
            if (is_place_of(site, identity)) {
                atomic_store_explicit(&cache->directory->used_at[index_of(cache, site)], time(NULL),
                                      memory_order_relaxed);
                return site;
            }
            user_site_unlock(site);
        }
        deadline_check(vm);
    }
}

void user_site_unlock(UserSite *site)
{
    pthread_mutex_unlock(&site->lock);
}
