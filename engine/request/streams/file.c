/* file.c: the wrapper of plain paths and file:// URLs. */
#include "request/streams/descriptor.h"
#include "request/streams/directory.h"
#include "site/paths.h"
#include <errno.h>
#include <grp.h>
#include <poll.h>
#include <pwd.h>
#include <unistd.h>

/* Returns open()'s flags, or -1. */
static int parse_mode(const char *mode)
{
    static const char letters[] = "rwaxc";
    static const int creation[] = {0, O_CREAT | O_TRUNC, O_CREAT | O_APPEND, O_CREAT | O_EXCL, O_CREAT};
    const char *letter = mode[0] ? strchr(letters, mode[0]) : NULL;
    if (!letter)
        return -1;
    return creation[letter - letters] | (strchr(mode, '+') ? O_RDWR : mode[0] == 'r' ? O_RDONLY : O_WRONLY);
}

/* The gateway never blocks, so this waits for the other end of a FIFO. */
static int open_patiently(Vm *vm, const char *path, int flags, bool is_blocking)
{
    struct stat status;
    for (int pause = 0;; descriptor_pause(vm, &pause)) {
        int descriptor = gateway_open(vm, path, flags, 0666);
        if (descriptor >= 0 || errno != ENXIO || !is_blocking || !gateway_stat(vm, path, 0, &status) ||
            !S_ISFIFO(status.st_mode))
            return descriptor;
    }
}

static Stream *open_file(Vm *vm, Errand *errand)
{
    int flags = parse_mode(errand->mode);
    if (flags < 0)
        return errand_fail(errand, "`%s' is not a valid mode for fopen", errand->mode);
    bool is_blocking = !strchr(errand->mode, 'n');
    int descriptor = open_patiently(vm, errand->path, flags, is_blocking);
    if (descriptor < 0) {
        errno = errno == ENOTDIR ? ENOENT : errno; /* as PHP, which resolves the path first */
        return NULL;
    }
    if (flags & O_CREAT)
        stat_cache_forget(vm);

    DescriptorStream *self = descriptor_stream_new(vm, descriptor, errand->mode);
    Stream *stream = &self->stream;
    stream->flags |= STREAM_FILLS_READS;
    self->is_blocking = is_blocking;
    Path real;
    if (flags == O_RDONLY && path_anchor(vm, errand->path, &real))
        self->second_chance = string_new(vm, real.text, real.length);
    if (errand->options & STREAM_FOR_INCLUDE) {
        if (!self->is_regular) {
            stream_close(vm, stream);
            return errand_fail(errand, "Not a regular file");
        }
        if (gateway_real_path(vm, errand->path, &real, NULL))
            stream->opened_path = string_new(vm, real.text, real.length);
    } else if (!self->is_regular && is_blocking) {
        stream_configure(vm, stream, STREAM_SET_BLOCKING, true, 0);
        struct stat status;
        if (flags == O_RDONLY && stream_stat(vm, stream, &status) && S_ISFIFO(status.st_mode))
            descriptor_wait(vm, descriptor, POLLIN, -1);
    }
    return stream;
}

static bool stat_file(Vm *vm, const Errand *errand, uint32_t options, struct stat *status)
{
    return gateway_stat(vm, errand->path, options & STAT_LINK ? AT_SYMLINK_NOFOLLOW : 0, status);
}

/* Ends a change to the file system, with a warning about `subject` if it failed. */
static bool conclude(Vm *vm, bool is_done, const char *subject)
{
    if (!is_done && !gateway_was_refused(vm))
        builtin_error_about(vm, E_WARNING, subject, "%s", strerror(errno));
    stat_cache_forget(vm);
    return is_done;
}

static bool unlink_file(Vm *vm, const Errand *errand)
{
    return conclude(vm, gateway_unlink(vm, errand->path), errand->path);
}

static bool move_across_devices(Vm *vm, const char *from, const char *to)
{
    struct stat status;
    if (!gateway_stat(vm, from, 0, &status))
        return false;
    if (!S_ISREG(status.st_mode)) {
        errno = EXDEV;
        return false;
    }
    int source = gateway_open(vm, from, O_RDONLY, 0);
    int target = source < 0 ? -1 : gateway_open(vm, to, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    if (target < 0) {
        descriptor_close(vm, source);
        return false;
    }
    Stream *input = &descriptor_stream_new(vm, source, "rb")->stream;
    Stream *output = &descriptor_stream_new(vm, target, "wb")->stream;
    input->flags |= STREAM_FILLS_READS;
    size_t copied;
    bool is_copied = stream_copy(vm, input, output, SIZE_MAX, &copied);
    /* Only root can keep the owner, and a file that changes hands must not stay set-user-ID. */
    if (is_copied)
        fchmod(target, status.st_mode & (fchown(target, status.st_uid, status.st_gid) == 0 ? 07777 : 0777));
    stream_close(vm, input);
    stream_close(vm, output);
    return is_copied && gateway_unlink(vm, from);
}

static bool rename_file(Vm *vm, const Errand *errand, const char *to)
{
    if (gateway_rename(vm, errand->path, to) || (errno == EXDEV && move_across_devices(vm, errand->path, to)))
        return conclude(vm, true, "");
    int error = errno;
    String *subject = string_format(vm, "%s,%s", errand->path, to);
    errno = error;
    conclude(vm, false, subject->bytes);
    string_release(vm, subject);
    return false;
}

static bool make_directories(Vm *vm, const char *written, mode_t mode)
{
    Path path;
    if (!gateway_absolute_path(vm, written, &path))
        return false;
    /* Up to the first that can be made, and then down again. */
    size_t length = path.length;
    while (!gateway_make_directory(vm, path.text, mode)) {
        bool is_made_meanwhile = errno == EEXIST && length < path.length;
        char *slash = strrchr(path.text, '/');
        if (is_made_meanwhile)
            break;
        if (errno != ENOENT || slash == path.text)
            return false;
        *slash = '\0';
        length = slash - path.text;
    }
    while (length < path.length) {
        path.text[length] = '/';
        length = strlen(path.text);
        if (!gateway_make_directory(vm, path.text, mode) && (errno != EEXIST || length == path.length))
            return false;
    }
    return true;
}

static bool make_directory(Vm *vm, const Errand *errand, int64_t mode, bool is_recursive)
{
    if (is_recursive && !*errand->path) {
        builtin_warning(vm, "Invalid path");
        return false;
    }
    return conclude(vm, (is_recursive ? make_directories : gateway_make_directory)(vm, errand->path, mode), "");
}

static bool remove_directory(Vm *vm, const Errand *errand)
{
    return conclude(vm, gateway_remove_directory(vm, errand->path), errand->path);
}

static bool touch_file(Vm *vm, const char *path, const Array *times)
{
    if (!gateway_access(vm, path, F_OK)) {
        int descriptor = gateway_was_refused(vm) ? -1 : gateway_open(vm, path, O_WRONLY | O_CREAT, 0666);
        if (descriptor < 0) {
            if (!gateway_was_refused(vm))
                builtin_warning(vm, "Unable to create file %s because %s", path, strerror(errno));
            return false;
        }
        descriptor_close(vm, descriptor);
    }
    stat_cache_forget(vm);
    struct timespec given[2] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_NOW}};
    for (uint32_t i = 0; i < times->count; i++)
        given[1 - i] = (struct timespec){.tv_sec = array_find_int(times, i)->integer};
    if (gateway_change_times(vm, path, given))
        return true;
    builtin_warning(vm, "Utime failed: %s", strerror(errno));
    return false;
}

static int64_t find_id(const char *name, bool is_group)
{
    char space[16384];
    struct passwd user, *found_user = NULL;
    struct group group, *found_group = NULL;
    if (is_group)
        getgrnam_r(name, &group, space, sizeof space, &found_group);
    else
        getpwnam_r(name, &user, space, sizeof space, &found_user);
    return found_group ? (int64_t)group.gr_gid : found_user ? (int64_t)user.pw_uid : -1;
}

bool file_change_owner(Vm *vm, const char *path, const Value *owner, bool is_group, int flags)
{
    int64_t id = value_is_int(owner) ? owner->integer : find_id(owner->string->bytes, is_group);
    if (id < 0 && value_is_string(owner)) {
        builtin_warning(vm, "Unable to find %s for %s", is_group ? "gid" : "uid", owner->string->bytes);
        return false;
    }
    return conclude(vm, gateway_change_owner(vm, path, is_group ? -1 : id, is_group ? id : -1, flags), "");
}

static bool change_file(Vm *vm, const Errand *errand, Metadata metadata, const Value *value)
{
    if (metadata == METADATA_TOUCH)
        return touch_file(vm, errand->path, value->array);
    if (metadata == METADATA_ACCESS)
        return conclude(vm, gateway_change_mode(vm, errand->path, value->integer & 07777), "");
    return file_change_owner(vm, errand->path, value, metadata >= METADATA_GROUP_NAME, 0);
}

STREAM_WRAPPER(file, .scheme = "file", .label = "plainfile", .open = open_file, .open_directory = directory_open,
               .stat = stat_file, .unlink = unlink_file, .rename = rename_file, .make_directory = make_directory,
               .remove_directory = remove_directory, .change = change_file);
