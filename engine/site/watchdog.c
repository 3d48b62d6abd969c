/* watchdog.c: deadlines, and the thread that enforces them.
 *
 * A deadline is at least a second away when it is set, and the thread never sleeps for longer than that. So a request
 * sets its deadline with one atomic exchange, and wakes nobody. */
#include "site/watchdog.h"
#include "site/deadline.h"
#include "site/engine.h"
#include "value/upcalls.h"
#include <apr_time.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>

#define NO_DEADLINE 0
#define EXPIRED (-1)
#define LONGEST_SECONDS ((int64_t)100 * 365 * 24 * 3600)
#define THREAD_STACK_SIZE ((size_t)512 * 1024)

typedef struct Timer {
    _Atomic int64_t deadline;
    Vm *vm;             /* NULL until the timer is in the watchdog's list */
    struct Timer *next; /* under the watchdog's lock */
} Timer;

struct Watchdog {
    pthread_mutex_t lock;
    pthread_cond_t wakeup;
    pthread_t thread;
    bool is_running;
    Timer *timers;
    void (*chore)(void *data);
    void *data;
};

VM_STATE(Timer, vm_timer)

int64_t monotonic_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * APR_USEC_PER_SEC + now.tv_nsec / 1000;
}

/* Returns when to look again. */
static int64_t interrupt_late_requests(Watchdog *watchdog)
{
    int64_t now = monotonic_time(), next = now + APR_USEC_PER_SEC;

    for (Timer *timer = watchdog->timers; timer; timer = timer->next) {
        int64_t deadline = timer->deadline;
        if (deadline > now)
            next = deadline < next ? deadline : next;
        else if (deadline > NO_DEADLINE && atomic_compare_exchange_strong(&timer->deadline, &deadline, EXPIRED))
            timer->vm->interrupts |= INTERRUPT_TIMEOUT;
    }
    return next;
}

static void *watch(void *argument)
{
    Watchdog *watchdog = argument;

    pthread_mutex_lock(&watchdog->lock);
    while (watchdog->is_running) {
        int64_t next = interrupt_late_requests(watchdog);
        struct timespec until = {next / APR_USEC_PER_SEC, next % APR_USEC_PER_SEC * 1000};
        pthread_cond_clockwait(&watchdog->wakeup, &watchdog->lock, CLOCK_MONOTONIC, &until);
        pthread_mutex_unlock(&watchdog->lock);
        watchdog->chore(watchdog->data);
        pthread_mutex_lock(&watchdog->lock);
    }
    pthread_mutex_unlock(&watchdog->lock);
    return NULL;
}

/* Signals are for the server's own threads, so this one starts with all of them blocked. */
static void start_thread(Watchdog *watchdog)
{
    pthread_attr_t attributes;
    sigset_t all;

    sigfillset(&all);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    pthread_attr_setsigmask_np(&attributes, &all);
    watchdog->is_running = pthread_create(&watchdog->thread, &attributes, watch, watchdog) == 0;
    pthread_attr_destroy(&attributes);
}

Watchdog *watchdog_new(apr_pool_t *pool, void (*chore)(void *data), void *data)
{
    Watchdog *watchdog = apr_palloc(pool, sizeof *watchdog);
    *watchdog =
        (Watchdog){.lock = PTHREAD_MUTEX_INITIALIZER, .wakeup = PTHREAD_COND_INITIALIZER, .chore = chore, .data = data};
    return watchdog;
}

void watchdog_stop(Watchdog *watchdog)
{
    pthread_mutex_lock(&watchdog->lock);
    bool was_running = watchdog->is_running;
    watchdog->is_running = false;
    pthread_cond_signal(&watchdog->wakeup);
    pthread_mutex_unlock(&watchdog->lock);
    if (was_running)
        pthread_join(watchdog->thread, NULL);
}

static apr_status_t remove_timer(void *data)
{
    Timer *timer = data;
    Watchdog *watchdog = timer->vm->engine->watchdog;

    pthread_mutex_lock(&watchdog->lock);
    Timer **link = &watchdog->timers;
    while (*link != timer)
        link = &(*link)->next;
    *link = timer->next;
    pthread_mutex_unlock(&watchdog->lock);
    return APR_SUCCESS;
}

static void add_timer(Vm *vm, Timer *timer)
{
    Watchdog *watchdog = vm->engine->watchdog;

    pthread_mutex_lock(&watchdog->lock);
    if (!watchdog->is_running)
        start_thread(watchdog);
    if (watchdog->is_running) {
        timer->vm = vm;
        timer->next = watchdog->timers;
        watchdog->timers = timer;
        apr_pool_cleanup_register(vm->lasting_pool, timer, remove_timer, apr_pool_cleanup_null);
    }
    pthread_mutex_unlock(&watchdog->lock);
    if (!timer->vm)
        fatal_error(vm, "Cannot start the thread that enforces max_execution_time");
}

void deadline_set(Vm *vm, int64_t seconds)
{
    Timer *timer = vm_timer(vm);
    int64_t deadline = NO_DEADLINE;

    if (seconds > 0 && seconds < LONGEST_SECONDS) {
        deadline = monotonic_time() + seconds * APR_USEC_PER_SEC;
        if (!timer->vm)
            add_timer(vm, timer);
    }
    if (atomic_exchange(&timer->deadline, deadline) == EXPIRED) {
        /* The thread sets the flag before it lets go of the lock. */
        pthread_mutex_lock(&vm->engine->watchdog->lock);
        vm->interrupts &= ~(uint32_t)INTERRUPT_TIMEOUT;
        pthread_mutex_unlock(&vm->engine->watchdog->lock);
    }
}

int deadline_clamp(Vm *vm, int64_t milliseconds)
{
    int64_t deadline = vm_timer(vm)->deadline;

    if (deadline != NO_DEADLINE) {
        int64_t left = (deadline - monotonic_time() + 999) / 1000;
        if (milliseconds < 0 || left < milliseconds)
            milliseconds = left < 0 ? 0 : left;
    }
    return milliseconds < 0 ? -1 : milliseconds > INT_MAX ? INT_MAX : (int)milliseconds;
}

void deadline_check(Vm *vm)
{
    if (deadline_clamp(vm, -1) == 0)
        fatal_timeout(vm);
}
