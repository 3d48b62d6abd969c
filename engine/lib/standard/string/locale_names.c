#include "lib/standard/string/locale_names.h"
#include "site/site.h"
#include <apr_hash.h>
#include <apr_strings.h>
#include <pthread.h>

#define MOST_NAMES 1000

typedef struct TriedNames {
    pthread_mutex_t mutex;
    apr_pool_t *pool;
    apr_hash_t *by_site; /* a set of names for each identity */
} TriedNames;

static apr_hash_t *names_of_site(TriedNames *tried, const uint8_t *identity)
{
    if (!tried->pool) {
        apr_pool_create_unmanaged(&tried->pool);
        tried->by_site = apr_hash_make(tried->pool);
    }
    apr_hash_t *names = apr_hash_get(tried->by_site, identity, SITE_IDENTITY_SIZE);
    if (!names) {
        names = apr_hash_make(tried->pool);
        apr_hash_set(tried->by_site, apr_pmemdup(tried->pool, identity, SITE_IDENTITY_SIZE), SITE_IDENTITY_SIZE, names);
    }
    return names;
}

bool locale_name_is_admitted(Vm *vm, const char *name)
{
    static TriedNames tried = {.mutex = PTHREAD_MUTEX_INITIALIZER};
    const uint8_t *identity = site_identity(vm);

    pthread_mutex_lock(&tried.mutex);
    apr_hash_t *names = names_of_site(&tried, identity);
    bool is_admitted = apr_hash_get(names, name, APR_HASH_KEY_STRING);
    if (!is_admitted && apr_hash_count(names) < MOST_NAMES) {
        apr_hash_set(names, apr_pstrdup(tried.pool, name), APR_HASH_KEY_STRING, names);
        is_admitted = true;
    }
    pthread_mutex_unlock(&tried.mutex);
    return is_admitted;
}
