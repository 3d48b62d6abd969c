/* status.h: what a status page asks of the engine, beyond phtml_engine_cache_status(). */
#pragma once
#include "phtml/engine.h"

/* Has each request with `is_watched`, in all children, tell its host's `note_place` where it is. Those that are
 * computing do so within moments, and those that are waiting already have. */
void phtml_engine_look(PhtmlEngine *engine);

typedef struct PhtmlCacheSharing {
    uint64_t files;       /* that the cache knows by their path */
    uint64_t units;       /* the different contents among them */
    uint64_t bytes_saved; /* what a copy for each file would take on top */
} PhtmlCacheSharing;

/* Reads the cache's whole index of paths. */
PhtmlCacheSharing phtml_engine_cache_sharing(PhtmlEngine *engine, apr_pool_t *scratch);
