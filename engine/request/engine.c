/* engine.c: starting and stopping the engine. See phtml/engine.h. */
#include "cache/builtins.h"
#include "cache/cache.h"
#include "cache/user/user_cache.h"
#include "phtml/status.h"
#include "request/vms.h"
#include "site/configuration.h"
#include "site/watchdog.h"
#include <pthread.h>

#define LONGEST_IDLE_SECONDS 30

static void free_stale_vms(void *idle)
{
    idle_vms_free(idle, LONGEST_IDLE_SECONDS);
}

static apr_status_t stop(void *data)
{
    Engine *engine = data;

    watchdog_stop(engine->watchdog);
    idle_vms_free(engine->idle, 0);
    return APR_SUCCESS;
}

PhtmlEngine *phtml_engine_new(apr_pool_t *pool, const PhtmlEngineOptions *options, const char **error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    Engine *engine = apr_palloc(pool, sizeof *engine);

    pthread_once(&once, strings_initialize);
    *engine = (Engine){.pool = pool, .options = *options, .idle = idle_vms_new(pool)};
    engine->watchdog = watchdog_new(pool, free_stale_vms, engine->idle);
    if (options->interface == PHTML_APACHE && !watchdog_share_bell(engine->watchdog, pool)) {
        *error = "Cannot map a page of shared memory";
        return NULL;
    }
    engine->configuration = configuration_new(engine);
    if (!cache_start(engine, error) || !user_cache_start(engine, error))
        return NULL;
    /* Children must not inherit a Vm that the parent used. */
    stop(engine);
    apr_pool_pre_cleanup_register(pool, engine, stop);
    return engine;
}

/* The prefork MPM clears a child's pool from its handler for SIGTERM, on top of a request that may hold any lock. */
static apr_status_t leave_child(void *data)
{
    Engine *engine = data;

    return vms_are_all_idle(engine->idle) ? stop(engine) : APR_SUCCESS;
}

void phtml_engine_enter_child(PhtmlEngine *engine, apr_pool_t *pool)
{
    cache_enter_child(engine);
    apr_pool_cleanup_register(pool, engine, leave_child, apr_pool_cleanup_null);
}

PhtmlCacheStatus phtml_engine_cache_status(const PhtmlEngine *engine)
{
    return cache_status(engine);
}

void phtml_engine_look(PhtmlEngine *engine)
{
    watchdog_ring(engine->watchdog);
}

const char *const *phtml_engine_extensions(UNUSED const PhtmlEngine *engine)
{
    return builtins_extensions(DIALECT_PHP8);
}

bool engine_offers(const Engine *engine, const char *file)
{
    PhtmlInterface interface = engine->options.interface;

    if (interface != PHTML_APACHE && strstr(file, "/apache2handler/"))
        return false;
    return interface != PHTML_COMMAND || !strstr(file, "/request_headers.c");
}
