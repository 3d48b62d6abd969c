/* system.c: the environment, the process and the machine. */
#include "lib/builtin.h"
#include "request/request.h"
#include <pwd.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

BUILTIN(getenv, "?string $name = null, bool $local_only = false: array|string|false")
{
    if (value_is_null(&args[0]))
        return give(result, value_array(request_environment(vm)));
    const char *value = request_getenv(vm, args[0].string->bytes, value_is_true(&args[1]));
    return give(result, value ? value_text(vm, value) : value_bool(false));
}

BUILTIN(putenv, "string $assignment: bool")
{
    const char *assignment = args[0].string->bytes;
    size_t name_length = strcspn(assignment, "=");

    if (!name_length)
        return throw_argument_value(vm, 1, "must have a valid syntax");
    String *name = string_new(vm, assignment, name_length);
    String *value = assignment[name_length] ? string_from_text(vm, assignment + name_length + 1) : NULL;
    request_putenv(vm, name, value);
    string_release(vm, name);
    if (value)
        string_release(vm, value);
    return give(result, value_bool(true));
}

BUILTIN(php_sapi_name, ": string|false")
{
    return give(result, value_text(vm, engine_interface_name(vm->engine)));
}

BUILTIN(php_uname, "string $mode = 'a': string")
{
    static const char modes[] = "snrvm";
    struct utsname system;
    const char *parts[] = {system.sysname, system.nodename, system.release, system.version, system.machine};

    if (args[0].string->length != 1)
        return throw_argument_value(vm, 1, "must be a single character");
    uname(&system);
    if (string_is(args[0].string, "a"))
        return give(result, value_string(
                                string_format(vm, "%s %s %s %s %s", parts[0], parts[1], parts[2], parts[3], parts[4])));
    const char *mode = memchr(modes, args[0].string->bytes[0], strlen(modes));
    if (!mode)
        return throw_argument_value(vm, 1, "must be one of \"a\", \"m\", \"n\", \"r\", \"s\", or \"v\"");
    return give(result, value_text(vm, parts[mode - modes]));
}

BUILTIN(getmypid, ": int|false")
{
    return give(result, value_int(getpid()));
}

/* The next five are about the main script's file, and not about the process. */

static bool stat_script(Vm *vm, struct stat *status)
{
    const char *path = request_script_path(vm);

    *status = (struct stat){.st_uid = getuid(), .st_gid = getgid()};
    return path && stat(path, status) == 0;
}

BUILTIN(getmyuid, ": int|false")
{
    struct stat status;
    stat_script(vm, &status);
    return give(result, value_int(status.st_uid));
}

BUILTIN(getmygid, ": int|false")
{
    struct stat status;
    stat_script(vm, &status);
    return give(result, value_int(status.st_gid));
}

BUILTIN(getmyinode, ": int|false")
{
    struct stat status;
    return give(result, stat_script(vm, &status) ? value_int((int64_t)status.st_ino) : value_bool(false));
}

BUILTIN(getlastmod, ": int|false")
{
    struct stat status;
    return give(result, stat_script(vm, &status) ? value_int(status.st_mtime) : value_bool(false));
}

BUILTIN(get_current_user, ": string")
{
    struct stat status;
    struct passwd entry, *owner;
    char strings[4096];

    stat_script(vm, &status);
    getpwuid_r(status.st_uid, &entry, strings, sizeof strings, &owner);
    return give(result, value_text(vm, owner ? owner->pw_name : ""));
}

BUILTIN(getrusage, "int $mode = 0: array|false")
{
    struct rusage usage;
    Array *figures = array_new_hash(vm, 17);

    /* The process's other threads serve other requests. */
    getrusage(args[0].integer == 1 ? RUSAGE_CHILDREN : RUSAGE_THREAD, &usage);
#define ADD(field) array_set_text(vm, &figures, #field, value_int(usage.field))
    ADD(ru_oublock), ADD(ru_inblock), ADD(ru_msgsnd), ADD(ru_msgrcv), ADD(ru_maxrss), ADD(ru_ixrss), ADD(ru_idrss);
    ADD(ru_minflt), ADD(ru_majflt), ADD(ru_nsignals), ADD(ru_nvcsw), ADD(ru_nivcsw), ADD(ru_nswap);
    ADD(ru_utime.tv_usec), ADD(ru_utime.tv_sec), ADD(ru_stime.tv_usec), ADD(ru_stime.tv_sec);
#undef ADD
    return give(result, value_array(figures));
}

BUILTIN(sys_getloadavg, ": array|false")
{
    double loads[3];

    if (getloadavg(loads, COUNT_OF(loads)) != COUNT_OF(loads))
        return give(result, value_bool(false));
    Array *list = array_new(vm, COUNT_OF(loads));
    for (size_t index = 0; index < COUNT_OF(loads); index++)
        array_push(vm, list, value_float(loads[index]));
    return give(result, value_array(list));
}
