/* descriptors.c: the descriptors that a request holds, and waiting for one. */
#include "site/deadline.h"
#include "site/engine.h"
#include "site/gateway.h"
#include "site/watchdog.h"
#include "value/cleanups.h"
#include <apr_time.h>
#include <errno.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

/* Under Apache, so that one script cannot leave the process without any. */
enum {
    MOST_DESCRIPTORS = 1000
};

typedef struct Descriptors {
    bool *is_held; /* by descriptor */
    int capacity, count;
} Descriptors;

REQUEST_STATE(Descriptors, descriptors)

static apr_status_t close_all(void *data)
{
    const Descriptors *held = data;
    for (int descriptor = 0; descriptor < held->capacity; descriptor++)
        if (held->is_held[descriptor])
            close(descriptor);
    return APR_SUCCESS;
}

int descriptor_adopt(Vm *vm, int descriptor)
{
    vm->io_count++;
    if (descriptor < 0)
        return -1;
    Descriptors *held = descriptors(vm);
    if (held->count >= MOST_DESCRIPTORS && vm->engine->options.interface == PHTML_APACHE) {
        close(descriptor);
        errno = EMFILE;
        return -1;
    }
    if (descriptor >= held->capacity) {
        /* From the pool, since passing memory_limit here would leak the descriptor. */
        int capacity = 2 * descriptor + 64;
        bool *is_held = apr_pcalloc(vm->pool, capacity);
        if (held->capacity)
            memcpy(is_held, held->is_held, held->capacity);
        else
            cleanup_add(vm, held, close_all);
        held->is_held = is_held;
        held->capacity = capacity;
    }
    held->is_held[descriptor] = true;
    held->count++;
    return descriptor;
}

void descriptor_close(Vm *vm, int descriptor)
{
    Descriptors *held = descriptors(vm);
    if (descriptor < 0 || descriptor >= held->capacity || !held->is_held[descriptor])
        return;
    int error = errno;
    held->is_held[descriptor] = false;
    held->count--;
    close(descriptor);
    errno = error;
}

int descriptors_poll(Vm *vm, struct pollfd *polled, size_t count, int64_t milliseconds)
{
    int64_t start = milliseconds > 0 ? monotonic_time() : 0;
    for (int64_t left = milliseconds;;) {
        int ready = poll(polled, count, deadline_slice(vm, left));
        if (ready > 0 || (ready < 0 && errno != EINTR))
            return ready;
        deadline_check(vm);
        if (milliseconds > 0)
            left = milliseconds - apr_time_as_msec(monotonic_time() - start);
        if (milliseconds >= 0 && left <= 0) {
            errno = ETIMEDOUT;
            return 0;
        }
    }
}

bool descriptor_wait(Vm *vm, int descriptor, short events, int64_t milliseconds)
{
    struct pollfd polled = {.fd = descriptor, .events = events};
    return descriptors_poll(vm, &polled, 1, milliseconds) > 0;
}

void descriptor_pause(Vm *vm, int *milliseconds)
{
    enum {
        LONGEST_PAUSE = 20
    };
    *milliseconds = *milliseconds >= LONGEST_PAUSE ? LONGEST_PAUSE : *milliseconds + 1;
    descriptors_poll(vm, NULL, 0, *milliseconds);
}

bool descriptor_lock(Vm *vm, int descriptor, int operation)
{
    if (deadline_clamp(vm, -1) >= 0 && !(operation & LOCK_NB)) {
        for (int pause = 0; flock(descriptor, operation | LOCK_NB) != 0; descriptor_pause(vm, &pause))
            if (errno != EWOULDBLOCK)
                return false;
        return true;
    }
    return TEMP_FAILURE_RETRY(flock(descriptor, operation)) == 0;
}

bool descriptors_adopt_pair(Vm *vm, const int ends[2])
{
    int first = descriptor_adopt(vm, ends[0]), second = descriptor_adopt(vm, ends[1]);
    if (second < 0)
        descriptor_close(vm, first);
    return second >= 0;
}
