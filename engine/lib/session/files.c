/* files.c: sessions in files, with PHP's names, contents and lock, so that both can share a folder.
 *
 * The lock is flock()'s. It belongs to an open file and not to a process, so it also holds between threads. */
#include "lib/session/session.h"
#include "site/configuration.h"
#include "site/engine.h"
#include "site/site.h"
#include "site/trusted_paths.h"
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#define PREFIX "sess_"

typedef struct Files {
    String *folder;    /* NULL unless the store is open */
    size_t depth;      /* levels of subfolders, each named after a character of the ID */
    mode_t mode;       /* of new files */
    bool is_operators; /* the operator chose the folder, so it may lie outside open_basedir */
    String *id;        /* whose file is open and locked, or NULL */
    int descriptor;
    String *contents; /* what that file is known to hold, or NULL */
} Files;

REQUEST_STATE(Files, files_of)

static void forget(Vm *vm, String **string)
{
    if (*string)
        string_release(vm, *string);
    *string = NULL;
}

static void unlock(Vm *vm, Files *files)
{
    if (files->id)
        descriptor_close(vm, files->descriptor);
    forget(vm, &files->id);
    forget(vm, &files->contents);
}

static bool close_files(Vm *vm)
{
    unlock(vm, files_of(vm));
    forget(vm, &files_of(vm)->folder);
    return true;
}

/* A tenant keeps out of a folder that its neighbours use, and any site out of one that it has shut itself out of. */
static bool needs_private_folder(Vm *vm, const char *folder, bool is_default)
{
    if (site_is_tenant(vm))
        return site_shares_folder(vm, &setting_session_save_path, folder);
    return is_default && !gateway_allows_quietly(vm, folder);
}

/* `path` is "[depth;[mode;]]folder". */
static bool open_files(Vm *vm, String *path, UNUSED String *name)
{
    const char *first = strchr(path->bytes, ';'), *second = first ? strchr(first + 1, ';') : NULL;
    const char *folder = site_folder_in(path->bytes);
    long depth = first ? strtol(path->bytes, NULL, 10) : 0, mode = second ? strtol(first + 1, NULL, 8) : 0600;

    if (depth < 0 || depth == LONG_MAX || mode < 0 || mode > ALLPERMS) {
        raise_warning(vm, "The %s parameter in session.save_path is invalid",
                      mode < 0 || mode > ALLPERMS ? "second" : "first");
        return false;
    }
    bool is_default = !*folder;
    bool is_operators =
        is_default || (*folder == '/' && setting_is_operators_choice(vm, &setting_session_save_path, path));
    if (is_default)
        folder = site_common_temporary_folder(vm);
    bool is_private = needs_private_folder(vm, folder, is_default);
    const char *chosen = is_private ? site_private_folder(vm, folder, "sessions") : folder;
    if (!chosen) {
        builtin_warning(vm, "Cannot make the site's private folder for sessions in %s: %s", folder, strerror(errno));
        return false;
    }
    close_files(vm);
    *files_of(vm) = (Files){.folder = string_from_text(vm, chosen),
                            .depth = is_private ? 0 : (size_t)depth,
                            .mode = (mode_t)mode,
                            .is_operators = is_operators || is_private};
    return true;
}

static bool find_path(const Files *files, const String *id, Path *path)
{
    if (!files->folder || !session_id_is_valid(id) || id->length <= files->depth ||
        files->folder->length + 2 * files->depth + sizeof("/" PREFIX) + id->length > sizeof path->text)
        return false;
    char *end = stpcpy(stpcpy(path->text, files->folder->bytes), "/");
    for (size_t level = 0; level < files->depth; level++) {
        *end++ = id->bytes[level];
        *end++ = '/';
    }
    path->length = (size_t)(stpcpy(stpcpy(end, PREFIX), id->bytes) - path->text);
    return true;
}

static bool bypasses_gateway(Vm *vm)
{
    return files_of(vm)->is_operators && gateway_is_confined(vm);
}

static int open_path(Vm *vm, const char *path, int flags)
{
    mode_t mode = files_of(vm)->mode;

    return bypasses_gateway(vm) ? trusted_path_open(vm, path, flags, mode) : gateway_open(vm, path, flags, mode);
}

static bool report(Vm *vm, const char *what)
{
    int error = errno;

    builtin_warning(vm, "%s failed: %s (%d)", what, strerror(error), error);
    return false;
}

/* Another user's file in a shared folder may have been planted there. */
static bool is_ours(int descriptor)
{
    struct stat status;

    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
           (status.st_uid == 0 || status.st_uid == geteuid() || geteuid() == 0);
}

static bool lock(Vm *vm, Files *files, const String *id)
{
    Path path;

    if (files->id && string_equals(files->id, id))
        return true;
    unlock(vm, files);
    if (!find_path(files, id, &path)) {
        if (session_id_is_valid(id))
            builtin_warning(vm,
                            "Failed to create session data file path. Too short session ID, invalid save_path or path "
                            "length exceeds %d characters",
                            PATH_MAX);
        else
            builtin_warning(vm, "Session ID is too long or contains illegal characters. Only the A-Z, a-z, 0-9, \"-\", "
                                "and \",\" characters are allowed");
        return false;
    }
    int descriptor = open_path(vm, path.text, O_CREAT | O_RDWR | O_NOFOLLOW), error = errno;
    if (descriptor < 0) {
        builtin_warning(vm, "open(%s, O_RDWR) failed: %s (%d)", path.text, strerror(error), error);
        return false;
    }
    if (!is_ours(descriptor)) {
        descriptor_close(vm, descriptor);
        builtin_warning(vm, "Session data file is not created by your uid");
        return false;
    }
    /* As in PHP, a file system that has no locks is used without them. */
    descriptor_lock(vm, descriptor, LOCK_EX);
    files->id = string_retain(id);
    files->descriptor = descriptor;
    return true;
}

static String *read_file(Vm *vm, String *id)
{
    Files *files = files_of(vm);
    struct stat status;

    if (!lock(vm, files, id) || fstat(files->descriptor, &status) != 0)
        return NULL;
    forget(vm, &files->contents);
    String *data = string_allocate(vm, (size_t)status.st_size);
    ssize_t count = data->length ? TEMP_FAILURE_RETRY(pread(files->descriptor, data->bytes, data->length, 0)) : 0;
    if (count == (ssize_t)data->length)
        return files->contents = string_retain(data);
    if (count < 0)
        report(vm, "Read");
    else
        builtin_warning(vm, "Read returned less bytes than requested");
    string_release(vm, data);
    return NULL;
}

static bool write_range(int descriptor, const String *data, size_t start, size_t end)
{
    while (start < end) {
        ssize_t count = TEMP_FAILURE_RETRY(pwrite(descriptor, data->bytes + start, end - start, (off_t)start));
        if (count <= 0)
            return false;
        start += (size_t)count;
    }
    return true;
}

/* The file is rewritten in place, because the lock is on it. What needs new space goes first, so a full disk is found
 * before any old byte has changed. */
static bool write_file(Vm *vm, String *id, String *data)
{
    Files *files = files_of(vm);

    if (!lock(vm, files, id))
        return false;
    String *old = files->contents ? string_retain(files->contents) : read_file(vm, id);
    if (!old)
        return false;
    int descriptor = files->descriptor;
    size_t common = old->length < data->length ? old->length : data->length;
    bool has_grown = write_range(descriptor, data, common, data->length);
    bool is_written = has_grown && write_range(descriptor, data, 0, common) &&
                      (data->length >= old->length || ftruncate(descriptor, (off_t)data->length) == 0);
    int error = errno;

    forget(vm, &files->contents);
    if (is_written)
        files->contents = string_retain(data);
    else if (ftruncate(descriptor, (off_t)old->length) == 0 && has_grown)
        write_range(descriptor, old, 0, common);
    string_release(vm, old);
    errno = error;
    return is_written || report(vm, "Write");
}

static bool touch_file(Vm *vm, String *id, String *data)
{
    Files *files = files_of(vm);

    return (files->id && string_equals(files->id, id) && futimens(files->descriptor, NULL) == 0) ||
           write_file(vm, id, data);
}

static bool destroy_file(Vm *vm, String *id)
{
    Files *files = files_of(vm);
    Path path;

    if (!find_path(files, id, &path))
        return false;
    bool is_gone =
        (bypasses_gateway(vm) ? trusted_path_unlink(vm, path.text) : gateway_unlink(vm, path.text)) || errno == ENOENT;
    unlock(vm, files);
    return is_gone;
}

static int64_t remove_stale_files(Vm *vm, DIR *folder, int64_t lifetime)
{
    int64_t count = 0;
    time_t now = time(NULL);
    struct stat status;

    for (const struct dirent *entry; !(vm->interrupts & INTERRUPT_TIMEOUT) && (entry = readdir(folder));)
        count += strncmp(entry->d_name, PREFIX, strlen(PREFIX)) == 0 &&
                 fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                 now - status.st_mtime > lifetime && unlinkat(dirfd(folder), entry->d_name, 0) == 0;
    return count;
}

/* Subfolders are left to the operator's own job, as in PHP. */
static int64_t collect_files(Vm *vm, int64_t lifetime)
{
    const Files *files = files_of(vm);

    if (!files->folder || files->depth)
        return -1;
    const char *path = vm_format(vm, "%s", files->folder->bytes);
    int descriptor = open_path(vm, path, O_RDONLY | O_DIRECTORY);
    int copy = descriptor < 0 ? -1 : fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    DIR *folder = copy < 0 ? NULL : fdopendir(copy);
    int error = errno;

    descriptor_close(vm, descriptor);
    if (!folder) {
        if (copy >= 0)
            close(copy);
        builtin_error(vm, E_NOTICE, "ps_files_cleanup_dir: opendir(%s) failed: %s (%d)", path, strerror(error), error);
        return -1;
    }
    int64_t count = remove_stale_files(vm, folder, lifetime);
    closedir(folder);
    return count;
}

static bool has_file(Vm *vm, String *id, UNUSED bool otherwise)
{
    Path path;
    int descriptor = find_path(files_of(vm), id, &path) ? open_path(vm, path.text, O_PATH | O_NOFOLLOW) : -1;

    descriptor_close(vm, descriptor);
    return descriptor >= 0;
}

const SessionStore session_files = {
    .name = "files",
    .open = open_files,
    .close = close_files,
    .read = read_file,
    .write = write_file,
    .touch = touch_file,
    .destroy = destroy_file,
    .collect = collect_files,
    .create_id = session_random_id,
    .knows = has_file,
};
