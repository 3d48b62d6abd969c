/* watchdog.h: the one thread of a process that interrupts requests whose time is up, or that are to be observed. */
#pragma once
#include "value/state.h"
#include <pthread.h>

typedef struct Watchdog Watchdog;

/* The thread also calls `chore` about once a second. It starts when the first Vm is enlisted, so never in a parent
 * that only forks. */
Watchdog *watchdog_new(apr_pool_t *pool, void (*chore)(void *data), void *data);

/* Returns when the thread has ended. No request may be running. */
void watchdog_stop(Watchdog *watchdog);

/* Puts the Vm under the thread's eye for good, as setting a deadline does. Failure is a fatal error. */
void watchdog_enlist(Vm *vm);

/* Has an enlisted Vm call request_observe() at `time` or when the bell rings, and before each wait until then. 0 ends
 * that. A time that is less than a second away is kept only after watchdog_expect() with such a span. */
#define OBSERVE_ON_DEMAND INT64_MAX
void watchdog_observe_at(Vm *vm, int64_t time);
void watchdog_expect(Watchdog *watchdog, int64_t span);

/* Sharing, before the fork, makes a ring heard in all children. */
MUST_CHECK bool watchdog_share_bell(Watchdog *watchdog, apr_pool_t *pool);
void watchdog_ring(Watchdog *watchdog);

/* The upcall (request/observer.c). It neither allocates nor leaves by longjmp(). */
void request_observe(Vm *vm);

/* As pthread_create(). Signals are for the server's own threads, so the new one has all of them blocked. */
int helper_thread_start(pthread_t *thread, void *(*work)(void *), void *data);

/* Microseconds on the clock that deadlines use. */
int64_t monotonic_time(void);
