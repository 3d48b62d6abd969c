/* watchdog.h: the one thread of a process that interrupts requests whose time is up. */
#pragma once
#include "base/attributes.h"
#include <apr_pools.h>

typedef struct Watchdog Watchdog;

/* The thread also calls `chore` about once a second. It starts with the first deadline, so never in a parent that
 * only forks. */
Watchdog *watchdog_new(apr_pool_t *pool, void (*chore)(void *data), void *data);

/* Returns when the thread has ended. No request may be running. */
void watchdog_stop(Watchdog *watchdog);

/* Microseconds on the clock that deadlines use. */
int64_t monotonic_time(void);
