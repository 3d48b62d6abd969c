/* last_status.h: the status that a request has just asked for.
 *
 * Autoloaders and template loaders test a file, and then resolve or include it. The test's system call serves all. */
#pragma once
#include "value/state.h"
#include <sys/stat.h>
#include <time.h>

/* An instant lasts until the request next does I/O, by which it could change a file or learn of a change, and at most
 * for one tick of the kernel's clock. What it saw of a file holds that long. */
typedef struct Instant {
    struct timespec tick;
    uint32_t io_count;
} Instant;

Instant instant_now(const Vm *vm);
bool instant_lasts(const Vm *vm, const Instant *instant);

/* `path` does not end in a link. The second returns NULL for another path, or after that instant. */
void last_status_note(Vm *vm, const char *path, const struct stat *status);
const struct stat *last_status_find(Vm *vm, const char *path);
