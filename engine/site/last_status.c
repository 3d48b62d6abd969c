/* last_status.c: see last_status.h. */
#include "site/last_status.h"
#include <string.h>

#define LONGEST_PATH 511 /* a longer one is not kept */

typedef struct LastStatus {
    Instant instant;
    struct stat status;
    char path[LONGEST_PATH + 1];
} LastStatus;

REQUEST_STATE(LastStatus, last_status)

Instant instant_now(const Vm *vm)
{
    Instant instant = {.io_count = vm->io_count};

    clock_gettime(CLOCK_MONOTONIC_COARSE, &instant.tick);
    return instant;
}

bool instant_lasts(const Vm *vm, const Instant *instant)
{
    if (instant->io_count != vm->io_count)
        return false;
    struct timespec tick = instant_now(vm).tick;
    return tick.tv_sec == instant->tick.tv_sec && tick.tv_nsec == instant->tick.tv_nsec;
}

void last_status_note(Vm *vm, const char *path, const struct stat *status)
{
    size_t length = strlen(path);

    if (length > LONGEST_PATH)
        return;
    LastStatus *last = last_status(vm);
    last->instant = instant_now(vm);
    last->status = *status;
    memcpy(last->path, path, length + 1);
}

const struct stat *last_status_find(Vm *vm, const char *path)
{
    const LastStatus *last = last_status(vm);

    return instant_lasts(vm, &last->instant) && strcmp(last->path, path) == 0 ? &last->status : NULL;
}
