#include "lib/sqlite_client/system_calls.h"
#include "site/trusted_paths.h"
#include <unistd.h>

static _Thread_local bool is_opening_temporary;

static int open_file(const char *path, int flags, int mode)
{
    return is_opening_temporary ? open(path, flags, mode) : open_without_links(path, flags, (mode_t)mode & ALLPERMS);
}

static int unlink_file(const char *path)
{
    return is_opening_temporary ? unlink(path) : unlink_without_links(path);
}

/* SQLite reuses a descriptor that any connection has for the inode that this finds. Closing one that was opened with
 * O_PATH drops no lock. */
static int stat_file(const char *path, struct stat *status)
{
    int descriptor = open_file(path, O_PATH | O_CLOEXEC, 0);

    if (descriptor < 0)
        return -1;
    int outcome = fstat(descriptor, status);
    close(descriptor);
    return outcome;
}

void sqlite_guard_system_calls(sqlite3_vfs *standard)
{
    struct stat root;

    /* Where the kernel cannot do this, no confined site runs. */
    if (stat_file("/", &root) != 0)
        return;
    standard->xSetSystemCall(standard, "open", (sqlite3_syscall_ptr)open_file);
    standard->xSetSystemCall(standard, "unlink", (sqlite3_syscall_ptr)unlink_file);
    standard->xSetSystemCall(standard, "stat", (sqlite3_syscall_ptr)stat_file);
}

int sqlite_open_temporary(sqlite3_vfs *standard, sqlite3_file *file, int flags, int *final_flags)
{
    is_opening_temporary = true;
    int outcome = standard->xOpen(standard, NULL, file, flags, final_flags);
    is_opening_temporary = false;
    return outcome;
}
