/* operator_files.c: see operator_files.h. */
#include "site/operator_files.h"
#include "site/deadline.h"
#include "site/gateway.h"
#include "site/settings.h"
#include <errno.h>
#include <unistd.h>

/* Logs name visitors and rules hold passwords, so other users get nothing. */
enum {
    FILE_MODE = 0660,
    FOLDER_MODE = 0770
};

SETTING(phtml_log_dir, "phtml.log_dir", NULL, SETTING_SYSTEM, NULL);
SETTING(phtml_access_dir, "phtml.access_dir", NULL, SETTING_SYSTEM, NULL);

const char *operator_folder(Vm *vm, OperatorFolder folder)
{
    const String *path =
        setting_string(vm, folder == OPERATOR_LOG_FOLDER ? &setting_phtml_log_dir : &setting_phtml_access_dir);
    return path->length ? path->bytes : NULL;
}

static int fail(Vm *vm, int descriptor, int error)
{
    descriptor_close(vm, descriptor);
    errno = error;
    return -1;
}

/* Opens the first `length` bytes of `name` in `parent`, which it closes. */
static int open_part(Vm *vm, int parent, const char *name, size_t length, int flags)
{
    char part[NAME_MAX + 1];

    if (length > NAME_MAX)
        return fail(vm, parent, ENAMETOOLONG);
    *(char *)mempcpy(part, name, length) = '\0';
    if (!length || strcmp(part, "..") == 0)
        return fail(vm, parent, EINVAL);
    if ((flags & O_DIRECTORY) && (flags & O_CREAT)) {
        if (mkdirat(parent, part, FOLDER_MODE) != 0 && errno != EEXIST)
            return fail(vm, parent, errno);
        flags &= ~O_CREAT;
    }
    int descriptor = descriptor_adopt(vm, openat(parent, part, flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, FILE_MODE));
    descriptor_close(vm, parent);
    return descriptor;
}

int operator_file_open(Vm *vm, OperatorFolder folder, const char *name, int flags)
{
    const char *path = operator_folder(vm, folder);
    if (!path)
        return fail(vm, -1, ENOENT);

    int descriptor = descriptor_adopt(vm, open(path, O_PATH | O_DIRECTORY | O_CLOEXEC));
    for (const char *slash; descriptor >= 0 && (slash = strchr(name, '/')); name = slash + 1)
        descriptor = open_part(vm, descriptor, name, (size_t)(slash - name), O_PATH | O_DIRECTORY | (flags & O_CREAT));
    if (descriptor >= 0)
        descriptor = open_part(vm, descriptor, name, strlen(name), flags);
    if (descriptor < 0 || (flags & O_DIRECTORY))
        return descriptor;

    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail(vm, descriptor, errno);
    return S_ISREG(status.st_mode) ? descriptor : fail(vm, descriptor, EINVAL);
}

bool operator_file_lock(Vm *vm, int descriptor, short type)
{
    struct flock whole = {.l_type = type, .l_whence = SEEK_SET};

    if (deadline_clamp(vm, -1) < 0)
        return TEMP_FAILURE_RETRY(fcntl(descriptor, F_OFD_SETLKW, &whole)) == 0;
    for (int pause = 0; fcntl(descriptor, F_OFD_SETLK, &whole) != 0; descriptor_pause(vm, &pause))
        if (errno != EAGAIN && errno != EACCES && errno != EINTR)
            return false;
    return true;
}
