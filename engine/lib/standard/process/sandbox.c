/* sandbox.c: confining a site's programs to its open_basedir and the system's own files, with Landlock. */
#include "lib/standard/process/program.h"
#include "site/gateway.h"
#include "site/site.h"
#include <linux/landlock.h>
#include <linux/openat2.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Debian 12's header has none of these. */
#define ACCESS_REFER (1ULL << 13)
#define ACCESS_TRUNCATE (1ULL << 14)
#define SCOPE_ABSTRACT_SOCKETS (1ULL << 0)
#define SCOPE_SIGNALS (1ULL << 1)

/* An older kernel takes it too, while the fields that it does not know are zero. */
typedef struct Restrictions {
    uint64_t files, network, scopes;
} Restrictions;

#define ACCESS_READ (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define ACCESS_TO_FILES \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE)

/* What programs need in order to run. The rest of /etc may hold other sites' passwords. */
static const char *const system_paths[] = {"/usr",           "/bin",
                                           "/sbin",          "/lib",
                                           "/lib64",         "/etc/alternatives",
                                           "/etc/fonts",     "/etc/group",
                                           "/etc/hosts",     "/etc/ld.so.cache",
                                           "/etc/localtime", "/etc/nsswitch.conf",
                                           "/etc/passwd",    "/etc/resolv.conf",
                                           "/etc/ssl/certs", "/etc/ssl/openssl.cnf",
                                           "/dev/random",    "/dev/urandom",
                                           "/dev/zero"};

static void allow(int ruleset, const char *path, uint64_t access, uint64_t resolution)
{
    struct open_how how = {.flags = O_PATH | O_CLOEXEC, .resolve = resolution};
    struct landlock_path_beneath_attr rule = {access, (int)syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how)};
    struct stat status;
    if (rule.parent_fd < 0)
        return;
    if (fstat(rule.parent_fd, &status) == 0 && !S_ISDIR(status.st_mode))
        rule.allowed_access &= ACCESS_TO_FILES;
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

long sandbox_version(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

int sandbox_new(Vm *vm)
{
    long version = sandbox_version();
    if (version < 1)
        return -1;
    uint64_t all = (ACCESS_REFER - 1) | (version >= 2 ? ACCESS_REFER : 0) | (version >= 3 ? ACCESS_TRUNCATE : 0);
    Restrictions handled = {.files = all, .scopes = version >= 6 ? SCOPE_ABSTRACT_SOCKETS | SCOPE_SIGNALS : 0};
    const char *temporary = gateway_temporary_directory(vm);
    const String *roots = gateway_roots(vm);
    int ruleset = descriptor_adopt(vm, (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
    if (ruleset < 0)
        return -1;
    for (size_t i = 0; i < COUNT_OF(system_paths); i++)
        allow(ruleset, system_paths[i], ACCESS_READ, 0);
    allow(ruleset, "/dev/null", all, 0);
    /* Apache would follow a link that leads outside. */
    for (const char *root = roots->bytes; root < roots->bytes + roots->length; root += strlen(root) + 1)
        allow(ruleset, root, all & ~LANDLOCK_ACCESS_FS_MAKE_SYM, RESOLVE_NO_SYMLINKS);
    if (site_path_is_private(temporary))
        allow(ruleset, temporary, all & ~LANDLOCK_ACCESS_FS_MAKE_SYM, RESOLVE_NO_SYMLINKS);
    return ruleset;
}

bool sandbox_enter(int ruleset)
{
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
