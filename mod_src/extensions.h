/* extensions.h: which file names may be run. AddHandler goes by any of a name's extensions, so without a rule an upload
 * called photo.php.jpg would be. */
#pragma once
#include "module.h"

/* PhtmlExtensions */
const char *extensions_add(cmd_parms *cmd, void *directory, const char *extension);

/* Logs the reason if it returns false. */
bool extensions_admit(request_rec *request);
