/* locale.h: the locale that the script chose with setlocale(). The process's own is never changed. */
#pragma once
#include "value/string.h"
#include <locale.h>

/* For libc's functions that end in _l. It is valid until the next setlocale(). */
locale_t locale_current(Vm *vm);

/* Whether LC_CTYPE is one in which only ASCII bytes are letters, as it is until a script changes it. */
bool locale_is_plain(Vm *vm);

char locale_decimal_point(Vm *vm);

/* Orders two strings as strcoll() does. */
int locale_collate(Vm *vm, const String *left, const String *right);
