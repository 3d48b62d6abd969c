#include "site/trusted_paths.h"
#include "site/paths.h"
#include <errno.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

int open_without_links(const char *real, int flags, mode_t mode)
{
    struct open_how how = {
        .flags = (unsigned)flags | O_CLOEXEC, .mode = flags & O_CREAT ? mode : 0, .resolve = RESOLVE_NO_SYMLINKS};
    return (int)syscall(SYS_openat2, AT_FDCWD, real, &how, sizeof how);
}

int unlink_without_links(const char *real)
{
    const char *slash = strrchr(real, '/');
    Path parent;

    parent.length = 0;
    if (!slash || !path_append(&parent, real, (size_t)(slash + 1 - real)))
        return -1;
    int directory = open_without_links(parent.text, O_PATH | O_DIRECTORY, 0);
    if (directory < 0)
        return -1;
    int outcome = unlinkat(directory, slash + 1, 0), error = errno;
    close(directory);
    errno = error;
    return outcome;
}

static bool passes_through_site(Vm *vm, Path *written)
{
    Path real;

    for (char *slash = written->text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        bool is_inside = !path_resolve(vm, written->text, RESOLVE_ALLOW_MISSING, &real, NULL) ||
                         confinement_by_operator_admits(vm, real.text);
        *slash = '/';
        if (is_inside)
            return true;
    }
    return false;
}

bool trusted_path_resolve(Vm *vm, const char *path, int flags, Path *real)
{
    uint32_t how = RESOLVE_ALLOW_MISSING | (flags & (O_NOFOLLOW | O_EXCL) ? RESOLVE_KEEP_LAST : 0);
    Path written;

    if (!gateway_absolute_path(vm, path, &written) || !path_resolve(vm, written.text, how, real, NULL))
        return false;
    if (!confinement_by_operator(vm) || strcmp(real->text, written.text) == 0 ||
        confinement_by_operator_admits(vm, real->text) || !passes_through_site(vm, &written))
        return true;
    errno = EPERM;
    return false;
}

int trusted_path_open(Vm *vm, const char *path, int flags, mode_t mode)
{
    Path real;

    flags |= flags & O_PATH ? 0 : O_NONBLOCK | O_NOCTTY;
    mode &= ~gateway_umask(vm);
    /* /dev/stderr and its kin lead through links that only the kernel can follow. */
    if (*path == '/' && (!confinement_by_operator(vm) || strncmp(path, "/dev/std", strlen("/dev/std")) == 0 ||
                         path_lies_beneath(path, "/proc/self/fd")))
        return descriptor_adopt(vm, open(path, flags | O_CLOEXEC, mode));
    if (!trusted_path_resolve(vm, path, flags, &real))
        return -1;
    return descriptor_adopt(vm, gateway_is_confined(vm) ? open_without_links(real.text, flags, mode)
                                                        : open(real.text, flags | O_CLOEXEC, mode));
}

bool trusted_path_unlink(Vm *vm, const char *path)
{
    Path real;

    return trusted_path_resolve(vm, path, O_NOFOLLOW, &real) &&
           (gateway_is_confined(vm) ? unlink_without_links(real.text) : unlink(real.text)) == 0;
}

bool path_is_system_authorities(const char *path)
{
    static const char *const places[] = {"/etc/ssl/certs", "/usr/lib/ssl/certs", "/usr/lib/ssl/cert.pem",
                                         "/usr/share/ca-certificates"};

    for (size_t index = 0; index < COUNT_OF(places); index++)
        if (path_lies_beneath(path, places[index]))
            return !strstr(path, "/..");
    return false;
}

bool path_for_library(Vm *vm, const char *path, Path *name)
{
    if (!gateway_is_confined(vm))
        return gateway_absolute_path(vm, path, name);
    if (!confinement_resolve(vm, path, 0, name)) {
        errno = EPERM;
        return false;
    }
    int descriptor = descriptor_adopt(vm, open_without_links(name->text, O_PATH, 0));
    /* No descriptor is -1, so the library reports a missing file in its own way. */
    name->length = (size_t)snprintf(name->text, sizeof name->text, "/proc/self/fd/%d", descriptor);
    return true;
}
