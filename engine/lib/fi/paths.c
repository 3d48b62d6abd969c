/* paths.c: what is done to a file or a directory by its name. Success is 0, and failure -1. */
#include "lib/fi/function.h"
#include "site/gateway.h"
#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <sys/random.h>

#define ACCOUNT_SPACE 16384
#define LONGEST_TEMPORARY_PREFIX 5
#define UNSORTED 2 /* SCANDIR_SORT_NONE */

typedef struct Paths {
    String *last_name; /* owned or NULL: the file that `last_status` is of */
    struct stat last_status;
    Array *entries; /* of the one open directory, owned, or NULL */
    uint32_t next_entry;
} Paths;

REQUEST_STATE(Paths, paths_of)

/* Status */

static void forget_status(Vm *vm)
{
    Paths *paths = paths_of(vm);

    if (paths->last_name)
        string_release(vm, paths->last_name);
    paths->last_name = NULL;
}

/* Returns NULL, with no error, if there is no such file. */
static const struct stat *status_of(Vm *vm, const String *name)
{
    Paths *paths = paths_of(vm);

    if (paths->last_name && string_equals(paths->last_name, name))
        return &paths->last_status;
    forget_status(vm);
    if (!gateway_stat(vm, name->bytes, 0, &paths->last_status))
        return NULL;
    paths->last_name = string_retain(name);
    return &paths->last_status;
}

#define STATUS_FUNCTION(name, field) \
    FI_FORMULA(name, "!s", \
               status_of(vm, args[0].string) ? value_int((int64_t)paths_of(vm)->last_status.field) : FI_FAILURE)

STATUS_FUNCTION(filesize, st_size);
STATUS_FUNCTION(fileperms, st_mode);
STATUS_FUNCTION(fileinode, st_ino);
STATUS_FUNCTION(fileowner, st_uid);
STATUS_FUNCTION(filegroup, st_gid);
STATUS_FUNCTION(fileatime, st_atime);
STATUS_FUNCTION(filemtime, st_mtime);
STATUS_FUNCTION(filectime, st_ctime);

FI_FUNCTION(filetype, "!s")
{
    struct stat status;

    if (!gateway_stat(vm, args[0].string->bytes, AT_SYMLINK_NOFOLLOW, &status))
        return FI_FAILURE;
    mode_t mode = status.st_mode;
    return value_text(vm, S_ISREG(mode)    ? "file"
                          : S_ISDIR(mode)  ? "dir"
                          : S_ISLNK(mode)  ? "link"
                          : S_ISFIFO(mode) ? "fifo"
                          : S_ISCHR(mode)  ? "char"
                          : S_ISBLK(mode)  ? "block"
                                           : "unknown");
}

FI_FUNCTION(clearstatcache, "")
{
    forget_status(vm);
    return value_null();
}

FI_FUNCTION(readlink, "s")
{
    const char *name = args[0].string->bytes;
    Path target;

    return gateway_read_link(vm, name, &target) ? value_bytes(vm, target.text, target.length)
                                                : fi_system_error(vm, name);
}

FI_FUNCTION(linkinfo, "s")
{
    const char *name = args[0].string->bytes;
    struct stat status;

    return gateway_stat(vm, name, AT_SYMLINK_NOFOLLOW, &status) ? value_int((int64_t)status.st_dev)
                                                                : fi_system_error(vm, name);
}

/* Changes */

/* The digits are read as octal, so 755 and 0755 are the same. */
static mode_t mode_of(const Value *argument)
{
    return (mode_t)strtoul(argument->string->bytes, NULL, 8) & ALLPERMS;
}

#define CHANGE_FUNCTION(name, signature, change, ...) \
    FI_FORMULA(name, signature, \
               fi_system_result(vm, change(vm, args[0].string->bytes, ##__VA_ARGS__), args[0].string->bytes))

CHANGE_FUNCTION(unlink, "s", gateway_unlink);
CHANGE_FUNCTION(rename, "ss", gateway_rename, args[1].string->bytes);
CHANGE_FUNCTION(link, "ss", gateway_link, args[1].string->bytes);
CHANGE_FUNCTION(symlink, "ss", gateway_symlink, args[1].string->bytes);
CHANGE_FUNCTION(mkdir, "ss", gateway_make_directory, mode_of(&args[1]));
CHANGE_FUNCTION(rmdir, "s", gateway_remove_directory);
CHANGE_FUNCTION(chmod, "ss", gateway_change_mode, mode_of(&args[1]));

FI_FUNCTION(chdir, "s")
{
    forget_status(vm);
    return fi_system_result(vm, gateway_change_directory(vm, args[0].string->bytes), args[0].string->bytes);
}

FI_FUNCTION(chown, "ss")
{
    const char *name = args[0].string->bytes;
    struct passwd entry, *user = NULL;
    char space[ACCOUNT_SPACE];

    getpwnam_r(args[1].string->bytes, &entry, space, sizeof space, &user);
    if (!user)
        return fi_error(vm, "There is no user named %s", args[1].string->bytes);
    return fi_system_result(vm, gateway_change_owner(vm, name, user->pw_uid, (gid_t)-1, 0), name);
}

FI_FUNCTION(chgrp, "ss")
{
    const char *name = args[0].string->bytes;
    struct group entry, *group = NULL;
    char space[ACCOUNT_SPACE];

    getgrnam_r(args[1].string->bytes, &entry, space, sizeof space, &group);
    if (!group)
        return fi_error(vm, "There is no group named %s", args[1].string->bytes);
    return fi_system_result(vm, gateway_change_owner(vm, name, (uid_t)-1, group->gr_gid, 0), name);
}

FI_FUNCTION(umask, "|s")
{
    mode_t old = gateway_umask(vm);

    if (value_is_string(&args[0]))
        gateway_set_umask(vm, mode_of(&args[0]) & ACCESSPERMS);
    return fi_tagged(vm, FI_INTEGER, string_format(vm, "%o", old));
}

/* As C's tempnam(), it makes no file, so the name is too random to be guessed. */
FI_FUNCTION(tempnam, "ss")
{
    const String *given = args[0].string;
    struct stat status;
    uint64_t random;
    bool is_usable = gateway_allows_quietly(vm, given->bytes) && gateway_stat(vm, given->bytes, 0, &status) &&
                     S_ISDIR(status.st_mode);
    const char *folder = is_usable ? given->bytes : gateway_temporary_directory(vm);

    if (getrandom(&random, sizeof random, 0) != sizeof random)
        return fi_system_error(vm, folder);
    return value_string(string_format(vm, "%s%s%.*s%016lx", folder,
                                      is_usable && given->bytes[given->length - 1] == '/' ? "" : "/",
                                      LONGEST_TEMPORARY_PREFIX, args[1].string->bytes, random));
}

/* The one open directory */

static void close_directory(Vm *vm)
{
    Paths *paths = paths_of(vm);

    if (paths->entries)
        array_release(vm, paths->entries);
    paths->entries = NULL;
    paths->next_entry = 0;
}

FI_FUNCTION(opendir, "s")
{
    int descriptor = gateway_open(vm, args[0].string->bytes, O_RDONLY | O_DIRECTORY, 0);

    close_directory(vm);
    if (descriptor < 0)
        return fi_system_error(vm, args[0].string->bytes);
    descriptor_close(vm, descriptor);
    Value path = fi_plain_path(vm, args[0].string), entries = FI_CALL_PHP(vm, "scandir", path, value_int(UNSORTED));
    value_release(vm, &path);
    paths_of(vm)->entries = value_is_array(&entries) ? entries.array : NULL;
    return paths_of(vm)->entries ? value_int(0) : FI_FAILURE;
}

FI_FUNCTION(readdir, "")
{
    Paths *paths = paths_of(vm);

    if (!paths->entries)
        fi_error(vm, "No directory is open");
    if (!paths->entries || paths->next_entry == paths->entries->count)
        return fi_empty();
    return value_retain(array_find_int(paths->entries, paths->next_entry++));
}

FI_FUNCTION(rewinddir, "")
{
    paths_of(vm)->next_entry = 0;
    return value_null();
}

FI_FUNCTION(closedir, "")
{
    close_directory(vm);
    return value_null();
}
