/* patterns.h: POSIX regular expressions, with PHP/FI's errors. */
#pragma once
#include "lib/pcre/posix_regex.h"

/* Returns the owned pattern for posix_search(), or NULL after an error. */
String *fi_pattern_new(Vm *vm, const char *pattern, uint32_t syntax);
