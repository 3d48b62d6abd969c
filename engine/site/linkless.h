/* linkless.h: the folders whose paths had no link in them less than a second ago.
 *
 * Resolving a path takes a system call for each folder above the file, which is much of a short request. This is a hint
 * and no proof: it may only choose which cached script to compare with a file's status. */
#pragma once
#include "value/state.h"

/* Both take the path of a file in the folder. */
void linkless_note(Vm *vm, const char *path, size_t length);
bool linkless_is_recent(Vm *vm, const char *path, size_t length);

void linkless_forget(Vm *vm);
