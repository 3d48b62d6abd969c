/* status.c: stat() and the functions that ask for one fact about a path. */
#include "lib/standard/file/file.h"
#include "site/gateway.h"
#include <errno.h>
#include <sys/statvfs.h>
#include <unistd.h>

static Value status_array(Vm *vm, const struct stat *status)
{
    static const char *const names[] = {"dev",  "ino",   "mode",  "nlink", "uid",     "gid",   "rdev",
                                        "size", "atime", "mtime", "ctime", "blksize", "blocks"};
    const int64_t fields[] = {(int64_t)status->st_dev,   (int64_t)status->st_ino, status->st_mode,
                              (int64_t)status->st_nlink, status->st_uid,          status->st_gid,
                              (int64_t)status->st_rdev,  status->st_size,         status->st_atime,
                              status->st_mtime,          status->st_ctime,        status->st_blksize,
                              status->st_blocks};
    Array *array = array_new_hash(vm, 2 * COUNT_OF(fields));
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        array_push(vm, array, value_int(fields[i]));
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        array_set_text(vm, &array, names[i], value_int(fields[i]));
    return value_array(array);
}

bool file_give_status(Vm *vm, Stream *stream, Value *result)
{
    struct stat status;
    return give(result, stream_stat(vm, stream, &status) ? status_array(vm, &status) : value_bool(false));
}

BUILTIN(fstat, "$stream: array|false")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && file_give_status(vm, stream, result);
}

static const char *type_name(mode_t mode)
{
    return S_ISLNK(mode)    ? "link"
           : S_ISFIFO(mode) ? "fifo"
           : S_ISCHR(mode)  ? "char"
           : S_ISDIR(mode)  ? "dir"
           : S_ISBLK(mode)  ? "block"
           : S_ISREG(mode)  ? "file"
           : S_ISSOCK(mode) ? "socket"
                            : "unknown";
}

static int access_mode(FileFact fact)
{
    return fact == FACT_EXISTS ? F_OK : fact == FACT_IS_WRITABLE ? W_OK : fact == FACT_IS_READABLE ? R_OK : X_OK;
}

/* For a wrapper's files, of which only the status is known. */
static bool permits(const struct stat *status, int access)
{
    int shift = status->st_uid == getuid() ? 6 : group_member(status->st_gid) || status->st_gid == getgid() ? 3 : 0;
    return (status->st_mode >> shift & access) == (mode_t)access;
}

static Value pick_fact(Vm *vm, const struct stat *status, FileFact fact)
{
    switch (fact) {
    case FACT_PERMISSIONS:
        return value_int(status->st_mode);
    case FACT_INODE:
        return value_int((int64_t)status->st_ino);
    case FACT_SIZE:
        return value_int(status->st_size);
    case FACT_OWNER:
        return value_int(status->st_uid);
    case FACT_GROUP:
        return value_int(status->st_gid);
    case FACT_ACCESS_TIME:
        return value_int(status->st_atime);
    case FACT_MODIFICATION_TIME:
        return value_int(status->st_mtime);
    case FACT_CHANGE_TIME:
        return value_int(status->st_ctime);
    case FACT_STATUS:
    case FACT_LINK_STATUS:
        return status_array(vm, status);
    case FACT_TYPE:
        return value_text(vm, type_name(status->st_mode));
    case FACT_IS_LINK:
        return value_bool(S_ISLNK(status->st_mode));
    case FACT_IS_FILE:
        return value_bool(S_ISREG(status->st_mode));
    case FACT_IS_DIRECTORY:
        return value_bool(S_ISDIR(status->st_mode));
    default:
        return value_bool(permits(status, access_mode(fact)));
    }
}

String *file_fact(Vm *vm, const String *path, FileFact fact, Value *result)
{
    bool is_quiet = fact >= FACT_IS_LINK, is_of_link = fact >= FACT_TYPE && fact <= FACT_IS_LINK;
    *result = value_bool(false);
    if (!path->length || string_has_nul(path))
        return is_quiet || !path->length ? NULL : LITERAL("Filename contains null byte");

    Errand errand;
    struct stat status;
    bool has_wrapper = errand_prepare(vm, &errand, path->bytes, 0, NULL);
    if (errand.wrapper == &file_wrapper && fact >= FACT_EXISTS)
        *result = value_bool(gateway_access(vm, errand.path, access_mode(fact)));
    else if (has_wrapper &&
             stat_cache_find(vm, &errand, path, (is_quiet ? STAT_QUIET : 0) | (is_of_link ? STAT_LINK : 0), &status))
        *result = pick_fact(vm, &status, fact);
    else if (!is_quiet && !vm->exception)
        return string_format(vm, "%s failed for %s", is_of_link ? "Lstat" : "stat", path->bytes);
    return NULL;
}

static bool give_fact(Vm *vm, const String *path, FileFact fact, Value *result)
{
    String *complaint = file_fact(vm, path, fact, result);
    if (complaint) {
        builtin_warning(vm, "%s", complaint->bytes);
        string_release(vm, complaint);
    }
    return true;
}

#define FACT_FUNCTION(name, fact, type) \
    BUILTIN(name, "string $filename: " type) \
    { \
        return give_fact(vm, args[0].string, fact, result); \
    }

FACT_FUNCTION(fileperms, FACT_PERMISSIONS, "int|false")
FACT_FUNCTION(fileinode, FACT_INODE, "int|false")
FACT_FUNCTION(filesize, FACT_SIZE, "int|false")
FACT_FUNCTION(fileowner, FACT_OWNER, "int|false")
FACT_FUNCTION(filegroup, FACT_GROUP, "int|false")
FACT_FUNCTION(fileatime, FACT_ACCESS_TIME, "int|false")
FACT_FUNCTION(filemtime, FACT_MODIFICATION_TIME, "int|false")
FACT_FUNCTION(filectime, FACT_CHANGE_TIME, "int|false")
FACT_FUNCTION(filetype, FACT_TYPE, "string|false")
FACT_FUNCTION(stat, FACT_STATUS, "array|false")
FACT_FUNCTION(lstat, FACT_LINK_STATUS, "array|false")
FACT_FUNCTION(is_link, FACT_IS_LINK, "bool")
FACT_FUNCTION(is_file, FACT_IS_FILE, "bool")
FACT_FUNCTION(is_dir, FACT_IS_DIRECTORY, "bool")
FACT_FUNCTION(file_exists, FACT_EXISTS, "bool")
FACT_FUNCTION(is_writable, FACT_IS_WRITABLE, "bool")
FACT_FUNCTION(is_writeable, FACT_IS_WRITABLE, "bool")
FACT_FUNCTION(is_readable, FACT_IS_READABLE, "bool")
FACT_FUNCTION(is_executable, FACT_IS_EXECUTABLE, "bool")

BUILTIN(clearstatcache, "bool $clear_realpath_cache = false, string $filename = \"\": void")
{
    stat_cache_forget(vm);
    if (value_is_true(&args[0]))
        gateway_forget_paths(vm);
    return argument_has_no_nul(vm, 2);
}

static bool give_disk_space(Vm *vm, const String *path, bool only_free, Value *result)
{
    *result = value_bool(false);
    if (!argument_has_no_nul(vm, 1) || !path->length)
        return true;
    struct statvfs disk;
    int descriptor = gateway_open(vm, path->bytes, O_PATH, 0);
    bool is_known = descriptor >= 0 && fstatvfs(descriptor, &disk) == 0;
    descriptor_close(vm, descriptor);
    if (!is_known)
        return gateway_was_refused(vm) || builtin_warning(vm, "%s", strerror(errno));
    return give(result, value_float((double)(only_free ? disk.f_bavail : disk.f_blocks) * (double)disk.f_frsize));
}

BUILTIN(disk_total_space, "string $directory: float|false")
{
    return give_disk_space(vm, args[0].string, false, result);
}

BUILTIN(disk_free_space, "string $directory: float|false")
{
    return give_disk_space(vm, args[0].string, true, result);
}

BUILTIN_ALIAS(diskfreespace, "diskfreespace", disk_free_space, "", "string $directory: float|false");
