#include "lib/fi/dbm_file.h"
#include <apr_strings.h>
#include <pthread.h>
#include <string.h>

#define DRIVER "gdbm"

/* apr-util keeps its drivers for as long as the first pool that it sees, so that one is never destroyed. */
static void load_driver(void)
{
    static apr_pool_t *lasting_pool;
    const char *first, *second;

    if (apr_pool_create_unmanaged(&lasting_pool) == APR_SUCCESS)
        apr_dbm_get_usednames_ex(lasting_pool, DRIVER, "", &first, &second);
}

apr_dbm_t *dbm_open_descriptor(int descriptor, int mode, apr_pool_t *pool)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const char *path = apr_psprintf(pool, "/proc/self/fd/%d", descriptor);
    apr_dbm_t *file;

    pthread_once(&once, load_driver);
    return apr_dbm_open_ex(&file, DRIVER, path, mode, APR_FPROT_UREAD | APR_FPROT_UWRITE, pool) == APR_SUCCESS ? file
                                                                                                               : NULL;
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
