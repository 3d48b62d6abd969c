/* units.h: getting a Unit from the cache, or compiling it.
 *
 * Paths are immutable. A unit that is returned is bound to its path for the rest of the request, and its names are
 * ready for use. */
#pragma once
#include "compile/compile.h"
#include <sys/stat.h>

/* Returns the unit of a file that this confinement has read before and that has not changed since, or NULL. `path` is
 * a real path. */
const Unit *units_find_file(Vm *vm, const String *path, const struct stat *status, const CompileOptions *options);

/* What a real path held when this confinement last read it. It lies in shared memory. */
typedef struct IndexedFile {
    String *path;
    const Unit *unit; /* not ready for use: units_take() gives that, or a copy */
} IndexedFile;

/* units_find_file() in two steps, of which the first needs no String and no status. A NULL `status` takes the file for
 * unchanged, unless the site has asked to forget it. */
const IndexedFile *units_find_path(Vm *vm, const char *path, size_t length, const CompileOptions *options);
const Unit *units_take(Vm *vm, const IndexedFile *file, const struct stat *status);

/* Returns the unit of `source`, or NULL on failure. `status` is that of the descriptor which the gateway opened at
 * `path`, from before it was read; or NULL if the source is no such file's, which keeps it out of shared memory unless
 * it is eval()'s. */
const Unit *units_get(Vm *vm, const String *source, String *path, const struct stat *status,
                      const CompileOptions *options);

/* Adds the request's hits so far to the cache's count. */
void units_report_hits(Vm *vm);

/* Have one file, or all of the site's, read and hashed again when they are next loaded. Their units stay, since a
 * neighbour may be using them. */
void units_forget_file(Vm *vm, const String *path, const CompileOptions *options);
void units_forget_site(Vm *vm);
