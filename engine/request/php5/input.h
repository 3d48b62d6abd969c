/* input.h: what the php5 dialect's built-ins need of input.c. The engine's own calls are in value/php5.h. */
#pragma once
#include "site/settings.h"
#include "value/php5.h"

EXTERN_SETTING(register_globals);
EXTERN_SETTING(register_long_arrays);
EXTERN_SETTING(magic_quotes_gpc);

/* Appends the bytes as addslashes() gives them. */
void php5_append_with_slashes(Buffer *buffer, const char *bytes, size_t length);

/* Does import_request_variables(): `letters` are G, P and C, and a later source overwrites an earlier one. */
void php5_import_variables(Vm *vm, const char *letters, const char *prefix);
