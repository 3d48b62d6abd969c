/* trusted_paths.h: paths that the gateway does not open itself in the usual way: the operator's, and a library's.
 * Failure is false or -1 with `errno` set. */
#pragma once
#include "site/gateway.h"

/* The operator's paths, such as error_log, may lie outside open_basedir. But where one passes through the site's own
 * folders, the site may have planted a link there, so it must then also end inside them. These do not warn. */
bool trusted_path_resolve(Vm *vm, const char *path, int flags, Path *real); /* O_NOFOLLOW and O_EXCL count */
int trusted_path_open(Vm *vm, const char *path, int flags, mode_t mode);    /* as gateway_open() */
bool trusted_path_unlink(Vm *vm, const char *path);

/* Whether the path is that of the system's certificate authorities, which are public, and which applications name. */
bool path_is_system_authorities(const char *path);

/* For a library that will open a script's path to read it. Gives a name that leads to what open_basedir admitted until
 * the request ends, whatever is swapped meanwhile. It does not warn. */
bool path_for_library(Vm *vm, const char *path, Path *name);

/* For a library whose system calls can be replaced: open() and unlink() that fail where the path has a link in it. They
 * need no request, and the descriptor is not adopted. */
int open_without_links(const char *real, int flags, mode_t mode);
int unlink_without_links(const char *real);
