/* default_charset.h: the character sets that the settings name. */
#pragma once
#include "value/string.h"

typedef enum CharsetUse {
    CHARSET_INTERNAL,
    CHARSET_INPUT,
    CHARSET_OUTPUT,
} CharsetUse;

/* Returns `internal_encoding` or its kin, or else `default_charset`, or else "UTF-8". Borrowed until they change. */
String *default_charset(Vm *vm, CharsetUse use);
