/* include_path.h: where `include` looks for a file, and which files it has loaded. */
#pragma once
#include "site/settings.h"
#include "value/array.h"
#include <sys/stat.h>

EXTERN_SETTING(include_path);

/* Looks for `name` as PHP does: a path that starts with "/", "./" or "../" as it is, and any other along include_path
 * and then beside the running script. Returns an interned real path or URL, or NULL. It ignores open_basedir. */
String *include_path_resolve(Vm *vm, const char *name, struct stat *status);

/* The same, but a file that the request has loaded is taken to be still there, and gets no status. */
String *include_path_resolve_once(Vm *vm, const char *name, struct stat *status);

/* The borrowed set of the paths that the request has loaded, as keys, in order. */
const Array *included_files(Vm *vm);
