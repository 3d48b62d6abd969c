#include "lib/fi/dbm_file.h"
#include <apr_strings.h>
#include <pthread.h>
#include <string.h>

#define DRIVER "gdbm"

/* apr-util keeps its drivers in the root of the first pool that it sees, which must not be a request's. */
static void load_driver(void)
{
    apr_pool_t *pool;
    const char *first, *second;

    if (apr_pool_create(&pool, NULL) != APR_SUCCESS)
        return;
    apr_dbm_get_usednames_ex(pool, DRIVER, "", &first, &second);
    apr_pool_destroy(pool);
}

static apr_status_t close_file(void *file)
{
    apr_dbm_close(file);
    return APR_SUCCESS;
}

apr_dbm_t *dbm_open_descriptor(int descriptor, int mode, apr_pool_t *pool)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const char *path = apr_psprintf(pool, "/proc/self/fd/%d", descriptor);
    apr_dbm_t *file;

    pthread_once(&once, load_driver);
    if (apr_dbm_open_ex(&file, DRIVER, path, mode, APR_FPROT_UREAD | APR_FPROT_UWRITE, pool) != APR_SUCCESS)
        return NULL;
    apr_pool_cleanup_register(pool, file, close_file, apr_pool_cleanup_null);
    return file;
}

void dbm_close_file(apr_dbm_t *file, apr_pool_t *pool)
{
    apr_pool_cleanup_run(pool, file, close_file);
}

static apr_datum_t datum_of(const char *text)
{
    return (apr_datum_t){(char *)text, strlen(text)};
}

static const char *take_text(apr_dbm_t *file, apr_datum_t datum, apr_pool_t *pool)
{
    if (!datum.dptr)
        return NULL;
    const char *text = apr_pstrmemdup(pool, datum.dptr, datum.dsize);
    apr_dbm_freedatum(file, datum);
    return text;
}

bool dbm_get(apr_dbm_t *file, const char *key, const char **value, apr_pool_t *pool)
{
    apr_datum_t found = {0};
    apr_status_t status = apr_dbm_fetch(file, datum_of(key), &found);

    *value = take_text(file, found, pool);
    return status == APR_SUCCESS;
}

bool dbm_put(apr_dbm_t *file, const char *key, const char *value)
{
    return apr_dbm_store(file, datum_of(key), datum_of(value)) == APR_SUCCESS;
}

bool dbm_has(apr_dbm_t *file, const char *key)
{
    return apr_dbm_exists(file, datum_of(key));
}

bool dbm_remove(apr_dbm_t *file, const char *key)
{
    return dbm_has(file, key) && apr_dbm_delete(file, datum_of(key)) == APR_SUCCESS;
}

const char *dbm_next_key(apr_dbm_t *file, const char *key, apr_pool_t *pool)
{
    apr_datum_t next = key ? datum_of(key) : (apr_datum_t){0};

    if ((key ? apr_dbm_nextkey(file, &next) : apr_dbm_firstkey(file, &next)) != APR_SUCCESS)
        return NULL;
    return take_text(file, next, pool);
}
