/* harness.h: runs one input of a fuzz target as a confined request. The program must start in the project's root. */
#pragma once
#include <stddef.h>

/* Chooses the target, and confines the process for good. A name that is no target's ends it with the list of names. */
void harness_start(const char *name);

/* Aborts if the target's driver finds a promise broken. */
void harness_run(const char *bytes, size_t length);
