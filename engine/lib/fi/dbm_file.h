/* dbm_file.h: GNU dbm files through apr-util. Keys and values are texts, stored without their NUL.
 *
 * gdbm maps a file, so whoever shortens it meanwhile crashes the process: never open one that a script can write. */
#pragma once
#include <apr_dbm.h>
#include <stdbool.h>

/* Opens the file that `descriptor` is open on, which spares it a second walk of the path. `mode` is APR_DBM_READONLY,
 * or APR_DBM_RWCREATE, which sets up an empty file. Returns NULL if it is no dbm file. It closes with `pool`. */
apr_dbm_t *dbm_open_descriptor(int descriptor, int mode, apr_pool_t *pool);

/* Closes it sooner. */
void dbm_close_file(apr_dbm_t *file, apr_pool_t *pool);

/* Stores a copy in `pool`, or NULL if there is no such key. Returns false if the file is damaged. */
bool dbm_get(apr_dbm_t *file, const char *key, const char **value, apr_pool_t *pool);

bool dbm_put(apr_dbm_t *file, const char *key, const char *value);
bool dbm_has(apr_dbm_t *file, const char *key);
bool dbm_remove(apr_dbm_t *file, const char *key);

/* Returns a copy of the key after `key`, or for NULL of the first; NULL at the end. */
const char *dbm_next_key(apr_dbm_t *file, const char *key, apr_pool_t *pool);
