/* engine.h: the embedding interface's entry point. A program makes one engine, then runs requests on it from any
 * number of threads and forked children (see request.h).
 *
 * Structures that the caller fills in may gain fields at their end, where zero keeps the old behaviour: start them
 * with designated initializers. */
#pragma once
#include <apr_pools.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PHTML_VERSION "0.1.0"
#define PHTML_PHP_VERSION "8.5.0"

typedef struct Engine PhtmlEngine;

/* What the engine runs inside. It decides PHP_SAPI, a few defaults, and which of the server's functions exist. */
typedef enum PhtmlInterface {
    PHTML_COMMAND,
    PHTML_CGI,
    PHTML_APACHE
} PhtmlInterface;

typedef struct PhtmlEngineOptions {
    PhtmlInterface interface;

    /* A php.ini, or a folder that may hold one. NULL reads none. */
    const char *ini_path;
    /* A folder whose .ini files are read after php.ini, in order of name. May be NULL. */
    const char *ini_scan_folder;
    /* Lines in php.ini's syntax that are read last. May be NULL. */
    const char *ini_overrides;

    /* The size of the opcode cache that forked children share. With 0, every request compiles what it runs. */
    size_t cache_bytes;
    /* Keeps confined sites from sharing the bytecode of identical files. */
    bool cache_is_private;

    /* Receives each complaint about the .ini files, which never stop the engine from starting. May be NULL. */
    void (*warn)(void *context, const char *message);
    void *context;
} PhtmlEngineOptions;

/* Returns an engine that lives as long as `pool`, or NULL with the reason in `*error`. Call it before any fork. */
PhtmlEngine *phtml_engine_new(apr_pool_t *pool, const PhtmlEngineOptions *options, const char **error);

/* Call in each forked child before its first request. Clearing `pool` stops the thread that the engine runs there,
 * unless a request is still running: then it does nothing, and the process should end. */
void phtml_engine_enter_child(PhtmlEngine *engine, apr_pool_t *pool);

typedef struct PhtmlCacheStatus {
    uint64_t compiles, hits;
    uint64_t bytes_used, bytes_total;
} PhtmlCacheStatus;

/* The figures of the opcode cache, over all children. */
PhtmlCacheStatus phtml_engine_cache_status(const PhtmlEngine *engine);

/* Returns the names of the extensions, with NULL after the last. */
const char *const *phtml_engine_extensions(const PhtmlEngine *engine);
