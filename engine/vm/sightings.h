/* sightings.h: what a request has just seen of the files that it includes again and again.
 *
 * A template in a loop would cost a search and a `stat` each time. A sighting holds for an Instant. */
#pragma once
#include "value/string.h"
#include <sys/stat.h>

typedef struct Sighting {
    String *path; /* real, and immutable */
    bool has_status;
    struct stat status;
} Sighting;

/* `subject` is what `include` was given in the running code. The first returns NULL if no sighting holds.
 * `status` may be NULL. */
const Sighting *sighting_find(Vm *vm, const String *subject);
void sighting_note(Vm *vm, const String *subject, String *path, const struct stat *status);
