/* many_threads.c: `many_threads SCRIPT SECONDS` runs a script over and over on many threads of one engine, whose cache
 * is small. It is meant for ThreadSanitizer. The script gets an empty folder as its working directory. */
#include "base/attributes.h"
#include "phtml/request.h"
#include <apr_general.h>
#include <err.h>
#include <ftw.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define THREAD_COUNT 16
#define CACHE_BYTES (1 << 20)
#define FEWEST_GENERATIONS 3

static PhtmlEngine *engine;
static const char *script;
static char folder[] = "/tmp/phtml-threads-XXXXXX";
static apr_time_t end_time;
static atomic_uint requests, failures, generations;

static void print_message(UNUSED void *context, UNUSED int priority, const char *message)
{
    warnx("%s", message);
}

static const apr_table_t *empty_table(void *pool)
{
    return apr_table_make(pool, 0);
}

static const PhtmlHost host = {
    .log = print_message,
    .variables = empty_table,
    .headers = empty_table,
};

static void *serve(UNUSED void *argument)
{
    static _Atomic uint64_t bytes_used;
    apr_pool_t *pool;

    apr_pool_create_unmanaged(&pool);
    PhtmlRequest request = {
        .host = &host, .context = pool, .script = script, .working_directory = folder, .method = "GET", .status = 200};
    while (apr_time_now() < end_time) {
        /* ThreadSanitizer would take any stronger order for a lock, and miss races of the engine. */
        atomic_fetch_add_explicit(&failures, phtml_run(engine, &request).exit_status != 0, memory_order_relaxed);
        atomic_fetch_add_explicit(&requests, 1, memory_order_relaxed);
        uint64_t now = phtml_engine_cache_status(engine).bytes_used;
        uint64_t before = atomic_exchange_explicit(&bytes_used, now, memory_order_relaxed);
        atomic_fetch_add_explicit(&generations, now + CACHE_BYTES / 2 < before, memory_order_relaxed);
        apr_pool_clear(pool);
    }
    apr_pool_destroy(pool);
    return NULL;
}

static int remove_entry(const char *path, UNUSED const struct stat *status, UNUSED int kind, UNUSED struct FTW *place)
{
    return remove(path);
}

int main(int count, char **arguments)
{
    PhtmlEngineOptions options = {.interface = PHTML_CGI, .cache_bytes = CACHE_BYTES, .ini_overrides = "log_errors=1"};
    pthread_t threads[THREAD_COUNT];
    apr_pool_t *pool;
    const char *error;

    if (count != 3)
        errx(2, "usage: many_threads SCRIPT SECONDS");
    apr_initialize();
    apr_pool_create(&pool, NULL);
    if (!(script = realpath(arguments[1], NULL)) || !mkdtemp(folder))
        err(2, "%s", script ? folder : arguments[1]);
    if (!(engine = phtml_engine_new(pool, &options, &error)))
        errx(2, "%s", error);
    end_time = apr_time_now() + apr_time_from_sec(strtol(arguments[2], NULL, 10));
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_create(&threads[i], NULL, serve, NULL);
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], NULL);

    PhtmlCacheStatus cache = phtml_engine_cache_status(engine);
    printf("%u requests, %u failed; %" PRIu64 " compiles, %" PRIu64 " hits, the cache filled %u times\n", requests,
           failures, cache.compiles, cache.hits, generations);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    apr_terminate();
    return failures > 0 || generations < FEWEST_GENERATIONS;
}
