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

/* For the `on_change` of the settings that mbstring and iconv have for the same purpose. A fault in the configuration
 * is reported only by the command: a server would repeat it for every request. */
void charset_setting_report(Vm *vm, bool at_run_time, int level, const char *format, ...) PRINTF_LIKE(4, 5);
void charset_setting_deprecated(Vm *vm, bool at_run_time, const char *name);
