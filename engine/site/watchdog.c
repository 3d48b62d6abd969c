/* watchdog.c: deadlines, and the thread that enforces them.
 *
 * The thread never sleeps for longer than the nearest that an alarm has ever been set, or than a second. So a request
 * sets its deadline with one atomic exchange, and wakes nobody. */
#include "site/watchdog.h"
#include "site/deadline.h"
#include "site/engine.h"
#include "site/library_memory.h"
#include "value/upcalls.h"
#include <apr_time.h>
#include <limits.h>
#include <linux/futex.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define NO_DEADLINE 0
#define EXPIRED (-1)
#define LONGEST_SECONDS ((int64_t)100 * 365 * 24 * 3600)
#define THREAD_STACK_SIZE ((size_t)512 * 1024)

/* When to set an interrupt, or NO_DEADLINE, or EXPIRED once the thread has. */
typedef _Atomic int64_t Alarm;

typedef struct Timer {
    Alarm deadline, observation;
    int64_t observation_time; /* what `observation` was set to */
    Vm *vm;                   /* NULL until the timer is in the watchdog's list */
    struct Timer *next;       /* under the watchdog's lock */
} Timer;

struct Watchdog {
    pthread_mutex_t lock;
    _Atomic uint32_t *bell; /* a futex that counts its rings: `own_bell`, or one that a server's children share */
    _Atomic uint32_t own_bell;
    _Atomic int64_t longest_sleep;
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

/* Sets `interrupt` if the alarm is due by `now`, and otherwise brings `*next` forward to its time. */
static void check_alarm(Alarm *alarm, Vm *vm, Interrupt interrupt, int64_t now, int64_t *next)
{
    int64_t time = *alarm;

    if (time > now)
        *next = time < *next ? time : *next;
    else if (time > NO_DEADLINE && atomic_compare_exchange_strong(alarm, &time, EXPIRED))
        vm->interrupts |= interrupt;
}

/* Returns when to look again. */
static int64_t interrupt_requests(Watchdog *watchdog, bool has_rung)
{
    int64_t now = monotonic_time(), next = now + watchdog->longest_sleep;

    for (Timer *timer = watchdog->timers; timer; timer = timer->next) {
        check_alarm(&timer->deadline, timer->vm, INTERRUPT_TIMEOUT, now, &next);
        check_alarm(&timer->observation, timer->vm, INTERRUPT_OBSERVE, has_rung ? INT64_MAX : now, &next);
    }
    return next;
}

static void *watch(void *argument)
{
    Watchdog *watchdog = argument;
    uint32_t heard = 0;

    pthread_mutex_lock(&watchdog->lock);
    while (watchdog->is_running) {
        uint32_t rings = *watchdog->bell;
        int64_t next = interrupt_requests(watchdog, rings != heard);
        struct timespec until = {next / APR_USEC_PER_SEC, next % APR_USEC_PER_SEC * 1000};
        heard = rings;
        pthread_mutex_unlock(&watchdog->lock);
        watchdog->chore(watchdog->data);
        syscall(SYS_futex, watchdog->bell, FUTEX_WAIT_BITSET, heard, &until, NULL, FUTEX_BITSET_MATCH_ANY);
        pthread_mutex_lock(&watchdog->lock);
    }
    pthread_mutex_unlock(&watchdog->lock);
    return NULL;
}

void watchdog_ring(Watchdog *watchdog)
{
    ++*watchdog->bell;
    syscall(SYS_futex, watchdog->bell, FUTEX_WAKE, INT_MAX);
}

int helper_thread_start(pthread_t *thread, void *(*work)(void *), void *data)
{
    pthread_attr_t attributes;
    sigset_t all;

    sigfillset(&all);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    pthread_attr_setsigmask_np(&attributes, &all);
    int error = pthread_create(thread, &attributes, work, data);
    pthread_attr_destroy(&attributes);
    return error;
}

Watchdog *watchdog_new(apr_pool_t *pool, void (*chore)(void *data), void *data)
{
    Watchdog *watchdog = apr_palloc(pool, sizeof *watchdog);
    *watchdog = (Watchdog){.lock = PTHREAD_MUTEX_INITIALIZER,
                           .bell = &watchdog->own_bell,
                           .longest_sleep = APR_USEC_PER_SEC,
                           .chore = chore,
                           .data = data};
    return watchdog;
}

static apr_status_t unmap_bell(void *bell)
{
    munmap(bell, sizeof(uint32_t));
    return APR_SUCCESS;
}

bool watchdog_share_bell(Watchdog *watchdog, apr_pool_t *pool)
{
    void *bell = mmap(NULL, sizeof(uint32_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    if (bell == MAP_FAILED)
        return false;
    watchdog->bell = bell;
    apr_pool_cleanup_register(pool, bell, unmap_bell, apr_pool_cleanup_null);
    return true;
}

void watchdog_stop(Watchdog *watchdog)
{
    pthread_mutex_lock(&watchdog->lock);
    bool was_running = watchdog->is_running;
    watchdog->is_running = false;
    pthread_mutex_unlock(&watchdog->lock);
    if (was_running) {
        watchdog_ring(watchdog);
        pthread_join(watchdog->thread, NULL);
    }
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
        watchdog->is_running = helper_thread_start(&watchdog->thread, watch, watchdog) == 0;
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

void watchdog_enlist(Vm *vm)
{
    if (UNLIKELY(!vm_timer(vm)->vm))
        add_timer(vm, vm_timer(vm));
}

static void set_alarm(Vm *vm, Alarm *alarm, Interrupt interrupt, int64_t time)
{
    if (atomic_exchange(alarm, time) == EXPIRED) {
        /* The thread sets the flag before it lets go of the lock. */
        pthread_mutex_lock(&vm->engine->watchdog->lock);
        vm->interrupts &= ~(uint32_t)interrupt;
        pthread_mutex_unlock(&vm->engine->watchdog->lock);
    }
}

void watchdog_observe_at(Vm *vm, int64_t time)
{
    vm_timer(vm)->observation_time = time;
    set_alarm(vm, &vm_timer(vm)->observation, INTERRUPT_OBSERVE, time);
}

void watchdog_expect(Watchdog *watchdog, int64_t span)
{
    int64_t longest = watchdog->longest_sleep;

    while (UNLIKELY(span < longest))
        if (atomic_compare_exchange_weak(&watchdog->longest_sleep, &longest, span))
            watchdog_ring(watchdog);
}

void vm_answer_watchdog(Vm *vm)
{
    if (vm_timer(vm)->observation_time)
        request_observe(vm);
    if (vm->interrupts & INTERRUPT_TIMEOUT)
        fatal_timeout(vm);
    if (vm->interrupts & INTERRUPT_OVERDRAFT)
        library_memory_settle(vm);
}

void deadline_set(Vm *vm, int64_t seconds)
{
    int64_t deadline = NO_DEADLINE;

    if (seconds > 0 && seconds < LONGEST_SECONDS) {
        deadline = monotonic_time() + seconds * APR_USEC_PER_SEC;
        watchdog_enlist(vm);
    }
    set_alarm(vm, &vm_timer(vm)->deadline, INTERRUPT_TIMEOUT, deadline);
}

static int clamp_to(int64_t deadline, int64_t milliseconds)
{
    if (deadline != NO_DEADLINE && deadline != OBSERVE_ON_DEMAND) {
        int64_t left = (deadline - monotonic_time() + 999) / 1000;
        if (milliseconds < 0 || left < milliseconds)
            milliseconds = left < 0 ? 0 : left;
    }
    return milliseconds < 0 ? -1 : milliseconds > INT_MAX ? INT_MAX : (int)milliseconds;
}

int deadline_clamp(Vm *vm, int64_t milliseconds)
{
    vm->io_count++;
    if (UNLIKELY(vm_timer(vm)->observation_time))
        request_observe(vm);
    return clamp_to(vm_timer(vm)->deadline, milliseconds);
}

int deadline_slice(Vm *vm, int64_t milliseconds)
{
    int allowed = deadline_clamp(vm, milliseconds);

    return clamp_to(vm_timer(vm)->observation_time, allowed);
}

void deadline_check(Vm *vm)
{
    if (deadline_clamp(vm, -1) == 0)
        fatal_timeout(vm);
}
