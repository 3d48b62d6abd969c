/* patterns.h: the preg_ patterns of PHP 5. */
#pragma once
#include "value/string.h"

/* Returns the owned pattern as PCRE2 takes it: with what the first PCRE read as plain text made so, and without the
 * modifier `e`, whose presence it stores in `evaluates`. */
String *php5_modernize_pattern(Vm *vm, const String *pattern, bool *evaluates);
