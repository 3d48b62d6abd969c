/* user_ini.h: .user.ini, the settings for a folder of sites that come from PHP-FPM. */
#pragma once
#include "value/state.h"
#include <apr_time.h>

/* Applies the files from `document_root` down to the script's folder; outside the root, only that folder's. */
void user_ini_apply(Vm *vm, const char *document_root, const char *script, apr_time_t now);
