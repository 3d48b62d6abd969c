/* process.c: the process's identity and limits, and what it may reach. */
#include "lib/posix/posix.h"
#include "request/streams/internal.h"
#include "site/gateway.h"
#include <errno.h>
#include <inttypes.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <unistd.h>

EXTENSION(posix);

CONSTANT_INT(POSIX_F_OK, F_OK);
CONSTANT_INT(POSIX_X_OK, X_OK);
CONSTANT_INT(POSIX_W_OK, W_OK);
CONSTANT_INT(POSIX_R_OK, R_OK);
CONSTANT_INT(POSIX_RLIMIT_AS, RLIMIT_AS);
CONSTANT_INT(POSIX_RLIMIT_CORE, RLIMIT_CORE);
CONSTANT_INT(POSIX_RLIMIT_CPU, RLIMIT_CPU);
CONSTANT_INT(POSIX_RLIMIT_DATA, RLIMIT_DATA);
CONSTANT_INT(POSIX_RLIMIT_FSIZE, RLIMIT_FSIZE);
CONSTANT_INT(POSIX_RLIMIT_LOCKS, RLIMIT_LOCKS);
CONSTANT_INT(POSIX_RLIMIT_MEMLOCK, RLIMIT_MEMLOCK);
CONSTANT_INT(POSIX_RLIMIT_MSGQUEUE, RLIMIT_MSGQUEUE);
CONSTANT_INT(POSIX_RLIMIT_NICE, RLIMIT_NICE);
CONSTANT_INT(POSIX_RLIMIT_NOFILE, RLIMIT_NOFILE);
CONSTANT_INT(POSIX_RLIMIT_NPROC, RLIMIT_NPROC);
CONSTANT_INT(POSIX_RLIMIT_RSS, RLIMIT_RSS);
CONSTANT_INT(POSIX_RLIMIT_RTPRIO, RLIMIT_RTPRIO);
CONSTANT_INT(POSIX_RLIMIT_RTTIME, RLIMIT_RTTIME);
CONSTANT_INT(POSIX_RLIMIT_SIGPENDING, RLIMIT_SIGPENDING);
CONSTANT_INT(POSIX_RLIMIT_STACK, RLIMIT_STACK);
CONSTANT_INT(POSIX_RLIMIT_INFINITY, -1);
CONSTANT_INT(POSIX_SC_ARG_MAX, _SC_ARG_MAX);
CONSTANT_INT(POSIX_SC_CHILD_MAX, _SC_CHILD_MAX);
CONSTANT_INT(POSIX_SC_CLK_TCK, _SC_CLK_TCK);
CONSTANT_INT(POSIX_SC_PAGESIZE, _SC_PAGESIZE);
CONSTANT_INT(POSIX_SC_NPROCESSORS_CONF, _SC_NPROCESSORS_CONF);
CONSTANT_INT(POSIX_SC_NPROCESSORS_ONLN, _SC_NPROCESSORS_ONLN);
CONSTANT_INT(POSIX_SC_OPEN_MAX, _SC_OPEN_MAX);

REQUEST_STATE(int, last_error)

bool posix_fail(Vm *vm, int error, Value *result)
{
    *last_error(vm) = error;
    return give(result, value_bool(false));
}

BUILTIN(posix_get_last_error, ": int")
{
    return give(result, value_int(*last_error(vm)));
}

BUILTIN_ALIAS(posix_errno, "posix_errno", posix_get_last_error, "", ": int");

BUILTIN(posix_strerror, "int $error_code: string")
{
    return give(result, value_text(vm, strerror((int)args[0].integer)));
}

#define NUMBER_OF_PROCESS(function) \
    BUILTIN(posix_##function, ": int") \
    { \
        return give(result, value_int(function())); \
    }

NUMBER_OF_PROCESS(getpid)
NUMBER_OF_PROCESS(getppid)
NUMBER_OF_PROCESS(getpgrp)
NUMBER_OF_PROCESS(getuid)
NUMBER_OF_PROCESS(geteuid)
NUMBER_OF_PROCESS(getgid)
NUMBER_OF_PROCESS(getegid)

static bool give_process(Vm *vm, pid_t process, Value *result)
{
    return process < 0 ? posix_fail(vm, errno, result) : give(result, value_int(process));
}

BUILTIN(posix_getpgid, "int $process_id: int|false")
{
    return give_process(vm, getpgid((pid_t)args[0].integer), result);
}

BUILTIN(posix_getsid, "int $process_id: int|false")
{
    return give_process(vm, getsid((pid_t)args[0].integer), result);
}

BUILTIN(posix_getgroups, ": array|false")
{
    int room = getgroups(0, NULL);
    gid_t *numbers = vm_allocate(vm, room * sizeof *numbers);
    int count = getgroups(room, numbers);
    Array *groups = array_new(vm, room);

    for (int index = 0; index < count; index++)
        array_push(vm, groups, value_int(numbers[index]));
    vm_free(vm, numbers, room * sizeof *numbers);
    return give(result, value_array(groups));
}

BUILTIN(posix_getlogin, ": string|false")
{
    char name[LOGIN_NAME_MAX];
    int error = getlogin_r(name, sizeof name);

    return error ? posix_fail(vm, error, result) : give(result, value_text(vm, name));
}

BUILTIN(posix_getcwd, ": string|false")
{
    return give(result, value_text(vm, gateway_directory(vm)));
}

BUILTIN(posix_uname, ": array|false")
{
    struct utsname system;

    if (uname(&system) != 0)
        return posix_fail(vm, errno, result);
    Array *names = array_new_hash(vm, 0);
    array_set_text(vm, &names, "sysname", value_text(vm, system.sysname));
    array_set_text(vm, &names, "nodename", value_text(vm, system.nodename));
    array_set_text(vm, &names, "release", value_text(vm, system.release));
    array_set_text(vm, &names, "version", value_text(vm, system.version));
    array_set_text(vm, &names, "machine", value_text(vm, system.machine));
    array_set_text(vm, &names, "domainname", value_text(vm, system.domainname));
    return give(result, value_array(names));
}

BUILTIN(posix_times, ": array|false")
{
    struct tms spent;
    Array *ticks = array_new_hash(vm, 0);

    array_set_text(vm, &ticks, "ticks", value_int(times(&spent)));
    array_set_text(vm, &ticks, "utime", value_int(spent.tms_utime));
    array_set_text(vm, &ticks, "stime", value_int(spent.tms_stime));
    array_set_text(vm, &ticks, "cutime", value_int(spent.tms_cutime));
    array_set_text(vm, &ticks, "cstime", value_int(spent.tms_cstime));
    return give(result, value_array(ticks));
}

BUILTIN(posix_sysconf, "int $conf_id: int")
{
    return give(result, value_int(sysconf((int)args[0].integer)));
}

static Value limit_value(rlim_t limit)
{
    return limit == RLIM_INFINITY ? value_string(LITERAL("unlimited")) : value_int((int64_t)limit);
}

BUILTIN(posix_getrlimit, "?int $resource = null: array|false")
{
    static const struct {
        const char *name;
        int resource;
    } resources[] = {
        {"core", RLIMIT_CORE},      {"data", RLIMIT_DATA},        {"stack", RLIMIT_STACK},     {"totalmem", RLIMIT_AS},
        {"rss", RLIMIT_RSS},        {"maxproc", RLIMIT_NPROC},    {"memlock", RLIMIT_MEMLOCK}, {"cpu", RLIMIT_CPU},
        {"filesize", RLIMIT_FSIZE}, {"openfiles", RLIMIT_NOFILE},
    };
    struct rlimit limit;
    bool is_single = !value_is_null(&args[0]);

    if (is_single && getrlimit((int)args[0].integer, &limit) != 0)
        return posix_fail(vm, errno, result);
    Array *limits = array_new(vm, 0);
    if (is_single) {
        array_push(vm, limits, limit_value(limit.rlim_cur));
        array_push(vm, limits, limit_value(limit.rlim_max));
    }
    for (size_t index = 0; !is_single && index < COUNT_OF(resources); index++) {
        getrlimit(resources[index].resource, &limit);
        array_set_text(vm, &limits, vm_format(vm, "soft %s", resources[index].name), limit_value(limit.rlim_cur));
        array_set_text(vm, &limits, vm_format(vm, "hard %s", resources[index].name), limit_value(limit.rlim_max));
    }
    return give(result, value_array(limits));
}

BUILTIN(posix_access, "string $filename, int $flags = 0: bool")
{
    const char *path = args[0].string->bytes;

    if (!argument_has_no_nul(vm, 1))
        return false;
    if (!gateway_allows_quietly(vm, path))
        return posix_fail(vm, EPERM, result);
    return gateway_access(vm, path, (int)args[1].integer) ? give(result, value_bool(true))
                                                          : posix_fail(vm, errno, result);
}

/* A stream's descriptor, or a standard one by its number: the others belong to the server and its other requests. */
static int argument_descriptor(Vm *vm, const Value *argument)
{
    if (!value_is_resource(argument)) {
        int64_t number = value_to_int(vm, argument);
        return number >= STDIN_FILENO && number <= STDERR_FILENO ? (int)number : -1;
    }
    Stream *stream = argument_stream(vm, 1);
    return stream ? stream_descriptor(vm, stream, STREAM_CAST_FOR_SELECT | STREAM_CAST_QUIETLY) : -1;
}

BUILTIN(posix_isatty, "$file_descriptor: bool")
{
    return isatty(argument_descriptor(vm, &args[0])) ? give(result, value_bool(true)) : posix_fail(vm, errno, result);
}

BUILTIN(posix_ttyname, "$file_descriptor: string|false")
{
    char name[PATH_MAX];
    int error = ttyname_r(argument_descriptor(vm, &args[0]), name, sizeof name);

    return error ? posix_fail(vm, error, result) : give(result, value_text(vm, name));
}
