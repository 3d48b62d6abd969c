/* counters.h: the old dialects' hit counters in Redis, where phtml.counter_store names one.
 *
 * A counter is named after its file in the log folder, from which it takes its first counts. */
#pragma once
#include "value/string.h"

/* The text lasts for the request. */
typedef struct SharedCounts {
    int64_t total, today;
    int64_t day;      /* that `today` counts, as 19971205 */
    int64_t since;    /* the time of the first hit */
    const char *last; /* what the dialect noted about the last hit */
} SharedCounts;

typedef struct SharedCounter {
    const char *file; /* below the log folder */
    /* Fills in what the file holds, if Redis has nothing yet. Returns false if that cannot be told. */
    bool (*read_file)(Vm *vm, const struct SharedCounter *counter, SharedCounts *counts);
} SharedCounter;

bool shared_counters_are_used(Vm *vm);

/* These return false after a warning, or after `read_file` did. */

bool shared_counter_read(Vm *vm, const SharedCounter *counter, SharedCounts *counts);

/* Counts a hit on `day`, and gives the counts from just before it. A hit from a server whose clock is still on an
 * earlier day counts for the later one. */
bool shared_counter_hit(Vm *vm, const SharedCounter *counter, int64_t day, const char *note, SharedCounts *before);
