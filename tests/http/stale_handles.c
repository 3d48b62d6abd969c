/* stale_handles.c: a library to preload, which makes files with "stale" in their path behave as on NFS when another
 * client replaces them. STALE_CALL names the call that fails with ESTALE, and STALE_TIMES how often. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool fails(const char *call, const char *path)
{
    static long failures;

    if (!strstr(path, "stale") || strcmp(call, getenv("STALE_CALL")) != 0 ||
        failures++ >= strtol(getenv("STALE_TIMES"), NULL, 10))
        return false;
    errno = ESTALE;
    return true;
}

/* A descriptor that has gone stale stays so. Its offset is moved out of reach to mark it. */
ssize_t read(int descriptor, void *bytes, size_t size)
{
    char link[32], path[PATH_MAX] = "";

    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (readlink(link, path, sizeof path - 1) < 0 ||
        (lseek(descriptor, 0, SEEK_CUR) != INT_MAX && !fails("read", path)))
        return syscall(SYS_read, descriptor, bytes, size);
    lseek(descriptor, INT_MAX, SEEK_SET);
    errno = ESTALE;
    return -1;
}

int open64(const char *path, int flags, ...)
{
    va_list arguments;

    va_start(arguments, flags);
    mode_t mode = va_arg(arguments, mode_t);
    va_end(arguments);
    return fails("open", path) ? -1 : (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

int fstatat64(int directory, const char *path, struct stat64 *status, int flags)
{
    return fails("stat", path) ? -1 : (int)syscall(SYS_newfstatat, directory, path, status, flags);
}

int lstat64(const char *path, struct stat64 *status)
{
    return fstatat64(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}
