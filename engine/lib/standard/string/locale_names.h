/* locale_names.h: a bound on the names of locales that a site may try.
 *
 * glibc keeps about a kilobyte for each name that it was ever asked for, found or not, as long as the process lives. */
#pragma once
#include "value/state.h"

/* Whether the site has tried this name in this process before, or may try one more. */
bool locale_name_is_admitted(Vm *vm, const char *name);
