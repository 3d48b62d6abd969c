/* paths.h: what the files behind gateway.h share. */
#pragma once
#include "site/gateway.h"

typedef enum Resolution {
    RESOLVE_EXISTING = 0,
    RESOLVE_ALLOW_MISSING = 1, /* what cannot be looked at is taken as it is written */
    RESOLVE_KEEP_LAST = 2,     /* a link in the last place is not followed */
} Resolution;

bool path_append(Path *path, const char *bytes, size_t length);

/* Puts a relative path after the working directory, and changes nothing else. */
bool path_anchor(Vm *vm, const char *path, Path *anchored);

/* Finds the path that has no link, "." or ".." in it. `status`, which may be NULL, needs RESOLVE_EXISTING. */
bool path_resolve(Vm *vm, const char *path, uint32_t how, Path *real, struct stat *status);

/* `path` has just been seen to end in a directory that is no link, so resolving what lies in it need not look again. */
void path_note_directory(Vm *vm, const char *path);

/* Resolves the path, with RESOLVE_ALLOW_MISSING, and returns whether open_basedir admits the result. */
bool confinement_resolve(Vm *vm, const char *path, uint32_t how, Path *real);

/* Anchors the path, and returns whether it is a real path that open_basedir admits, provided that it has no link in it.
 * It looks at no file. */
bool confinement_admits_as_written(Vm *vm, const char *path, Path *anchored);

/* Compares real paths as text. */
bool path_lies_beneath(const char *real, const char *root);
bool confinement_admits(Vm *vm, const char *real);

/* open_basedir as the operator set it, before the site could tighten it; NULL if there was none. */
const String *confinement_by_operator(Vm *vm);
bool confinement_by_operator_admits(Vm *vm, const char *real);

/* Raises PHP's warning, and fails with EPERM. */
bool confinement_refuse(Vm *vm, const char *path);

/* Makes a system call, and once more if NFS says that a handle has gone stale: another server has just replaced the
 * file or a folder above it, and the path is looked up afresh. */
#define RETRY_IF_STALE(call) \
    ({ \
        __typeof__(call) first_outcome = (call); \
        UNLIKELY(first_outcome < 0) && errno == ESTALE ? (call) : first_outcome; \
    })
