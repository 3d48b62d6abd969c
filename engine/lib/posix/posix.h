/* posix.h: the posix functions that only look. Those that would change the server's process do not exist. */
#pragma once
#include "lib/builtin.h"

/* Keeps `error` for posix_get_last_error(), and returns false to the script. */
bool posix_fail(Vm *vm, int error, Value *result);
