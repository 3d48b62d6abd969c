/* gateway.h: the one way to every path that a script or a tenant's setting names.
 *
 * It keeps the request's own working directory and umask, and enforces open_basedir. A path may be relative, and has no
 * NUL in it. Failure is false or -1 with `errno` set. A path outside open_basedir gives EPERM after PHP's warning,
 * which can run the script's error handler; nothing else is reported. */
#pragma once
#include "value/string.h"
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>

typedef struct Path {
    char text[PATH_MAX];
    size_t length;
} Path;

/* The request's own state */

/* The real path of the working directory, valid until it changes. Nothing is looked up until a path needs it. */
const char *gateway_directory(Vm *vm);
bool gateway_change_directory(Vm *vm, const char *path);

mode_t gateway_umask(Vm *vm);
void gateway_set_umask(Vm *vm, mode_t mask);
bool gateway_has_own_umask(Vm *vm); /* which differs from the process's */

/* Confinement */

bool gateway_is_confined(Vm *vm);

/* The real paths in open_basedir, each with a NUL after it. Borrowed until it changes. */
const String *gateway_roots(Vm *vm);

/* SHA-256 of the real roots that the request is confined to; all zero if it is not. Valid until open_basedir changes.
 * It stands for what the request may read. For whose request it is, see site_identity(). */
#define GATEWAY_IDENTITY_SIZE 32
const uint8_t *gateway_identity(Vm *vm);

/* Whether open_basedir admits the path, which need not exist. Only the first warns. These alone leave a race open: to
 * use the file, call one of the functions below. */
bool gateway_allows(Vm *vm, const char *path);
bool gateway_allows_quietly(Vm *vm, const char *path);

/* Straight after a failure: whether it was open_basedir's refusal, which has had its warning. */
bool gateway_was_refused(Vm *vm);

/* Names. These ignore open_basedir, so ask gateway_allows() before a script sees what they found. */

/* Puts a relative path after the working directory, and removes "." and ".." without looking at any file. */
bool gateway_absolute_path(Vm *vm, const char *path, Path *absolute);

/* As realpath(), with the file's status unless `status` is NULL. Each directory is resolved once a request, so another
 * file in a known directory costs one system call. */
bool gateway_real_path(Vm *vm, const char *path, Path *real, struct stat *status);

/* The same with no look at the last name, which may be missing or a link. */
bool gateway_real_folder_path(Vm *vm, const char *path, Path *real);

/* Forgets the resolved directories. Whatever renames or removes through the gateway does so by itself. */
void gateway_forget_paths(Vm *vm);

/* Files */

/* As open(), under the request's umask. The descriptor is close-on-exec and adopted: see below. Opening never blocks,
 * but reading a FIFO or a device may. */
int gateway_open(Vm *vm, const char *path, int flags, mode_t mode);

/* As stat(); `flags` is 0 or AT_SYMLINK_NOFOLLOW. */
bool gateway_stat(Vm *vm, const char *path, int flags, struct stat *status);
bool gateway_access(Vm *vm, const char *path, int mode);

bool gateway_unlink(Vm *vm, const char *path);
bool gateway_rename(Vm *vm, const char *from, const char *to);
bool gateway_make_directory(Vm *vm, const char *path, mode_t mode);
bool gateway_remove_directory(Vm *vm, const char *path);
bool gateway_change_mode(Vm *vm, const char *path, mode_t mode);
bool gateway_change_owner(Vm *vm, const char *path, uid_t user, gid_t group, int flags); /* as fchownat() */
bool gateway_change_times(Vm *vm, const char *path, const struct timespec times[2]);     /* as utimensat() */
bool gateway_read_link(Vm *vm, const char *path, Path *target);

/* Under open_basedir the target, too, must lie inside. */
bool gateway_link(Vm *vm, const char *target, const char *path);
bool gateway_symlink(Vm *vm, const char *target, const char *path);

/* Temporary files */

/* What sys_get_temp_dir() returns: sys_temp_dir, or TMPDIR, or /tmp; or a tenant's private folder in it. */
const char *gateway_temporary_directory(Vm *vm);

/* Creates a file of mode 0600 in `directory`, named `prefix` and random letters, and opens it as gateway_open() does.
 */
int gateway_open_unique(Vm *vm, const char *directory, const char *prefix, Path *path);

/* Opens a new file that has no name, which a confined request may do as well. */
int gateway_open_nameless(Vm *vm);

/* Descriptors */

/* Has `descriptor` closed at the end of the request at the latest, and returns it. It passes -1 through. If the request
 * already holds its share of a server's descriptors, it closes this one and fails with EMFILE. */
int descriptor_adopt(Vm *vm, int descriptor);

/* The same for both ends of a pipe, or for neither. */
bool descriptors_adopt_pair(Vm *vm, const int ends[2]);

/* Closes an adopted descriptor, and leaves `errno` alone. */
void descriptor_close(Vm *vm, int descriptor);

/* Waits for poll()'s `events`, for `milliseconds` at most (-1 is for ever). Returns false, with ETIMEDOUT, if they pass
 * first. If the request's own time does, that is its fatal error. */
bool descriptor_wait(Vm *vm, int descriptor, short events, int64_t milliseconds);

/* The same for several, with poll()'s result. */
struct pollfd;
int descriptors_poll(Vm *vm, struct pollfd *polled, size_t count, int64_t milliseconds);

/* Sleeps between tries of what poll() cannot wait for, a little longer each time. `*milliseconds` starts as 0. */
void descriptor_pause(Vm *vm, int *milliseconds);

/* As flock(), within the request's time. */
bool descriptor_lock(Vm *vm, int descriptor, int operation);
