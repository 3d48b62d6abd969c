/* recent.h: an array of an even length as a small cache of answers that are costly to find.
 *
 * Each key has two places. Hashes are seeded once a process, so with one place two keys that happen to collide would
 * push each other out for as long as the server runs. */
#pragma once
#include "base/attributes.h"

/* Gives the address of the `entry` for which `is_wanted` holds, or NULL. */
#define RECENT_FIND(table, hash, entry, is_wanted) \
    ({ \
        size_t place = (hash) % COUNT_OF(table); \
        __auto_type entry = &(table)[place]; \
        (is_wanted) || (entry = &(table)[place ^ 1], (is_wanted)) ? entry : NULL; \
    })

/* Gives the address of an entry to fill in. */
#define RECENT_ADD(table, hash) \
    ({ \
        size_t place = (hash) % COUNT_OF(table); \
        (table)[place ^ 1] = (table)[place]; \
        &(table)[place]; \
    })
