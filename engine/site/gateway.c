/* gateway.c: the system calls that take a path.
 *
 * For a confined request, the path is resolved, compared with the roots, and then opened with RESOLVE_NO_SYMLINKS. A
 * real path has no ".." either, so the kernel arrives where the text says or fails, whatever is swapped meanwhile.
 * Most paths are real as they are written, so the commonest calls try that first, and resolve only if they meet a link.
 */
#include "site/last_status.h"
#include "site/paths.h"
#include "site/site.h"
#include "site/trusted_paths.h"
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    PERMISSION_BITS = 07777
};

typedef struct Mask {
    bool is_set;
    mode_t bits;
} Mask;

REQUEST_STATE(Mask, request_mask)

static mode_t process_mask_bits = 022;

/* umask() can only be read by changing it, which other threads would notice. */
static void read_process_mask(void)
{
    FILE *status = fopen("/proc/self/status", "re");
    if (!status)
        return;
    char line[128];
    while (fgets(line, sizeof line, status))
        if (strncmp(line, "Umask:", 6) == 0)
            process_mask_bits = strtoul(line + 6, NULL, 8);
    fclose(status);
}

static mode_t process_mask(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_process_mask);
    return process_mask_bits;
}

mode_t gateway_umask(Vm *vm)
{
    return request_mask(vm)->is_set ? request_mask(vm)->bits : process_mask();
}

bool gateway_has_own_umask(Vm *vm)
{
    return request_mask(vm)->is_set && request_mask(vm)->bits != process_mask();
}

void gateway_set_umask(Vm *vm, mode_t mask)
{
    *request_mask(vm) = (Mask){true, mask & 0777};
}

/* Applies the request's umask, and returns whether the process's would take away still more. */
static bool apply_mask(Vm *vm, mode_t *mode)
{
    const Mask *mask = request_mask(vm);
    *mode &= PERMISSION_BITS & ~mask->bits;
    return mask->is_set && (*mode & process_mask());
}

/* Where a path leads, in the terms of the *at() calls. */
typedef struct Target {
    int directory;
    const char *name;
    int flags; /* AT_SYMLINK_NOFOLLOW once links have been followed, or if they must not be */
    Path path;
} Target;

static bool ends_in_slash(const char *path)
{
    return *path && path[strlen(path) - 1] == '/';
}

/* Runs the script's error handler only when it fails. */
static bool target_find(Vm *vm, const char *path, int flags, Target *target)
{
    target->directory = AT_FDCWD;
    target->name = target->path.text;
    target->flags = flags;
    if (!gateway_is_confined(vm))
        return path_anchor(vm, path, &target->path);
    if (!confinement_resolve(vm, path, flags & AT_SYMLINK_NOFOLLOW ? RESOLVE_KEEP_LAST : 0, &target->path))
        return confinement_refuse(vm, path);

    target->flags = AT_SYMLINK_NOFOLLOW;
    char *slash = strrchr(target->path.text, '/');
    if (slash == target->path.text)
        return true;
    *slash = '\0';
    target->name = slash + 1;
    target->directory =
        descriptor_adopt(vm, RETRY_IF_STALE(open_without_links(target->path.text, O_PATH | O_DIRECTORY, 0)));
    return target->directory >= 0;
}

/* Ends the use of a target, and turns a system call's result into success. */
static bool target_leave(Vm *vm, const Target *target, ssize_t outcome)
{
    descriptor_close(vm, target->directory);
    return outcome >= 0;
}

/* The same after a change that may have altered where other paths lead. */
static bool target_leave_changed(Vm *vm, const Target *target, int outcome)
{
    if (outcome == 0)
        gateway_forget_paths(vm);
    return target_leave(vm, target, outcome);
}

static int open_resolved(const Path *path, bool is_confined, int flags, mode_t mode)
{
    if (!(flags & O_PATH))
        flags |= O_NONBLOCK | O_NOCTTY;
    return is_confined ? open_without_links(path->text, flags, mode) : open(path->text, flags | O_CLOEXEC, mode);
}

static int open_masked(Vm *vm, const Path *path, bool is_confined, int flags, mode_t mode)
{
    if (flags & O_CREAT && apply_mask(vm, &mode)) {
        int created = RETRY_IF_STALE(open_resolved(path, is_confined, flags | O_EXCL, mode));
        if (created >= 0)
            fchmod(created, mode);
        if (created >= 0 || errno != EEXIST)
            return created;
    }
    return RETRY_IF_STALE(open_resolved(path, is_confined, flags, mode));
}

int gateway_open(Vm *vm, const char *path, int flags, mode_t mode)
{
    Path found;
    if (gateway_is_confined(vm)) {
        if (confinement_admits_as_written(vm, path, &found)) {
            int descriptor = open_masked(vm, &found, true, flags, mode);
            if (descriptor >= 0 || errno != ELOOP)
                return descriptor_adopt(vm, descriptor);
        }
        if (!confinement_resolve(vm, path, flags & (O_NOFOLLOW | O_EXCL) ? RESOLVE_KEEP_LAST : 0, &found)) {
            confinement_refuse(vm, path);
            return -1;
        }
        if (ends_in_slash(path))
            path_append(&found, "/", 1);
        return descriptor_adopt(vm, open_masked(vm, &found, true, flags, mode));
    }
    if (!path_anchor(vm, path, &found))
        return -1;
    int descriptor = open_masked(vm, &found, false, flags, mode);
    /* PHP opens "missing/../file". */
    if (descriptor < 0 && errno == ENOENT && !(flags & O_DIRECTORY) && strstr(path, "/../") &&
        path_resolve(vm, path, RESOLVE_ALLOW_MISSING | RESOLVE_KEEP_LAST, &found, NULL))
        descriptor = open_masked(vm, &found, false, flags, mode);
    return descriptor_adopt(vm, descriptor);
}

/* Returns whether a confined request's path needed no resolving. If so, `*descriptor` is its O_PATH one, or -1. */
static bool find_as_written(Vm *vm, const char *path, int flags, Path *scratch, int *descriptor)
{
    if (!gateway_is_confined(vm) || !confinement_admits_as_written(vm, path, scratch))
        return false;
    *descriptor = open_without_links(scratch->text, O_PATH | (flags & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0), 0);
    return *descriptor >= 0 || errno != ELOOP;
}

static bool close_after(int descriptor, int outcome)
{
    int error = errno;
    close(descriptor);
    errno = error;
    return outcome == 0;
}

static bool stat_target(Vm *vm, const char *path, int flags, Target *target, struct stat *status)
{
    return target_find(vm, path, flags, target) &&
           target_leave(vm, target, RETRY_IF_STALE(fstatat(target->directory, target->name, status, target->flags)));
}

/* The last status must not be that of a link's target, so a link is followed only once it is known to be one. */
bool gateway_stat(Vm *vm, const char *path, int flags, struct stat *status)
{
    Target target;
    int found;
    vm->io_count++;
    if (find_as_written(vm, path, flags, &target.path, &found)) {
        if (found < 0 || !close_after(found, fstat(found, status)))
            return false;
    } else if (gateway_is_confined(vm)) {
        return stat_target(vm, path, flags, &target, status);
    } else if (!stat_target(vm, path, AT_SYMLINK_NOFOLLOW, &target, status)) {
        return false;
    }
    if (S_ISLNK(status->st_mode))
        return flags & AT_SYMLINK_NOFOLLOW || stat_target(vm, path, flags, &target, status);
    last_status_note(vm, path, status);
    if (S_ISDIR(status->st_mode))
        path_note_directory(vm, path);
    return true;
}

bool gateway_access(Vm *vm, const char *path, int mode)
{
    Target target;
    int found;
    struct stat status;
    if (mode == F_OK) /* it costs no more, and an include may follow */
        return gateway_stat(vm, path, 0, &status);
    vm->io_count++;
    if (find_as_written(vm, path, 0, &target.path, &found)) {
        bool is_granted = found >= 0 && close_after(found, faccessat(found, "", mode, AT_EMPTY_PATH));
        if (is_granted || errno != EINVAL) /* Linux takes that flag since 5.8 */
            return is_granted;
    }
    return target_find(vm, path, 0, &target) &&
           target_leave(vm, &target, RETRY_IF_STALE(faccessat(target.directory, target.name, mode, target.flags)));
}

bool gateway_unlink(Vm *vm, const char *path)
{
    Target target;
    return target_find(vm, path, AT_SYMLINK_NOFOLLOW, &target) &&
           target_leave_changed(vm, &target, RETRY_IF_STALE(unlinkat(target.directory, target.name, 0)));
}

bool gateway_remove_directory(Vm *vm, const char *path)
{
    Target target;
    return target_find(vm, path, AT_SYMLINK_NOFOLLOW, &target) &&
           target_leave_changed(vm, &target, RETRY_IF_STALE(unlinkat(target.directory, target.name, AT_REMOVEDIR)));
}

bool gateway_make_directory(Vm *vm, const char *path, mode_t mode)
{
    Target target;
    if (!target_find(vm, path, AT_SYMLINK_NOFOLLOW, &target))
        return false;
    bool needs_more = apply_mask(vm, &mode);
    int outcome = RETRY_IF_STALE(mkdirat(target.directory, target.name, mode));
    struct stat status;
    if (outcome == 0 && needs_more &&
        RETRY_IF_STALE(fstatat(target.directory, target.name, &status, AT_SYMLINK_NOFOLLOW)) == 0)
        fchmodat(target.directory, target.name, (status.st_mode & PERMISSION_BITS) | (mode & 0777), target.flags);
    return target_leave(vm, &target, outcome);
}

bool gateway_change_mode(Vm *vm, const char *path, mode_t mode)
{
    Target target;
    return target_find(vm, path, 0, &target) &&
           target_leave(vm, &target, fchmodat(target.directory, target.name, mode, target.flags));
}

bool gateway_change_owner(Vm *vm, const char *path, uid_t user, gid_t group, int flags)
{
    Target target;
    return target_find(vm, path, flags, &target) &&
           target_leave(vm, &target, fchownat(target.directory, target.name, user, group, target.flags));
}

bool gateway_change_times(Vm *vm, const char *path, const struct timespec times[2])
{
    Target target;
    return target_find(vm, path, 0, &target) &&
           target_leave(vm, &target, utimensat(target.directory, target.name, times, target.flags));
}

bool gateway_read_link(Vm *vm, const char *path, Path *target)
{
    Target link;
    if (!target_find(vm, path, AT_SYMLINK_NOFOLLOW, &link))
        return false;
    ssize_t length = RETRY_IF_STALE(readlinkat(link.directory, link.name, target->text, sizeof target->text - 1));
    target->length = length < 0 ? 0 : length;
    target->text[target->length] = '\0';
    return target_leave(vm, &link, length);
}

static bool connect_paths(Vm *vm, const char *from, const char *to, bool keeps_old)
{
    Target old, new;
    if (!target_find(vm, from, AT_SYMLINK_NOFOLLOW, &old))
        return false;
    if (!target_find(vm, to, AT_SYMLINK_NOFOLLOW, &new))
        return target_leave(vm, &old, -1);
    int outcome = keeps_old ? linkat(old.directory, old.name, new.directory, new.name, 0)
                            : RETRY_IF_STALE(renameat(old.directory, old.name, new.directory, new.name));
    target_leave(vm, &new, outcome);
    return target_leave_changed(vm, &old, outcome);
}

bool gateway_rename(Vm *vm, const char *from, const char *to)
{
    return connect_paths(vm, from, to, false);
}

bool gateway_link(Vm *vm, const char *target, const char *path)
{
    return gateway_allows(vm, target) && connect_paths(vm, target, path, true);
}

/* Resolves what a new link at `path` would point to. */
static bool admits_link_target(Vm *vm, const char *target, const char *path, Path *real)
{
    Path joined;
    joined.length = 0;
    if (*target != '/') {
        if (!path_resolve(vm, path, RESOLVE_ALLOW_MISSING | RESOLVE_KEEP_LAST, &joined, NULL))
            return false;
        joined.length = strrchr(joined.text, '/') + 1 - joined.text;
    }
    return path_append(&joined, target, strlen(target)) &&
           (confinement_resolve(vm, joined.text, 0, real) || confinement_refuse(vm, joined.text));
}

bool gateway_symlink(Vm *vm, const char *target, const char *path)
{
    Path real;
    if (gateway_is_confined(vm)) {
        if (!admits_link_target(vm, target, path, &real))
            return false;
        /* Apache follows links too, and one that climbs would lead outside once it was moved up. */
        if (strstr(target, ".."))
            target = real.text;
    }
    Target link;
    return target_find(vm, path, AT_SYMLINK_NOFOLLOW, &link) &&
           target_leave(vm, &link, symlinkat(target, link.directory, link.name));
}

int gateway_open_unique(Vm *vm, const char *directory, const char *prefix, Path *path)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    unsigned char random[19];
    if (getrandom(random, sizeof random, 0) < 0 || !gateway_real_path(vm, directory, path, NULL))
        return -1;
    for (size_t i = 0; i < sizeof random; i++)
        random[i] = letters[random[i] % (sizeof letters - 1)];
    if ((path->length > 1 && !path_append(path, "/", 1)) || !path_append(path, prefix, strlen(prefix)) ||
        !path_append(path, (const char *)random, sizeof random))
        return -1;
    return gateway_open(vm, path->text, O_RDWR | O_CREAT | O_EXCL, 0600);
}

int gateway_open_nameless(Vm *vm)
{
    Path path;
    path.length = 0;
    const char *directory = site_common_temporary_folder(vm);
    if (!path_append(&path, directory, strlen(directory)) || !path_append(&path, "/phpXXXXXX", 10))
        return -1;
    int descriptor = mkostemp(path.text, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path.text);
    return descriptor_adopt(vm, descriptor);
}
