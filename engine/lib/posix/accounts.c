/* accounts.c: the system's users and groups. */
#include "lib/posix/posix.h"
#include <errno.h>
#include <grp.h>
#include <pwd.h>

enum {
    FIRST_ROOM = 1024
};

/* `key` is a name or a number. */
static bool find_user(Vm *vm, const Value *key, Value *result)
{
    Buffer room = buffer_new(vm);
    struct passwd entry, *found = NULL;
    int error = ERANGE;

    for (size_t size = FIRST_ROOM; error == ERANGE; size *= 2)
        error = value_is_int(key) ? getpwuid_r((uid_t)key->integer, &entry, buffer_reserve(&room, size), size, &found)
                                  : getpwnam_r(key->string->bytes, &entry, buffer_reserve(&room, size), size, &found);
    if (found) {
        Array *user = array_new_hash(vm, 0);
        array_set_text(vm, &user, "name", value_text(vm, entry.pw_name));
        array_set_text(vm, &user, "passwd", value_text(vm, entry.pw_passwd));
        array_set_text(vm, &user, "uid", value_int(entry.pw_uid));
        array_set_text(vm, &user, "gid", value_int(entry.pw_gid));
        array_set_text(vm, &user, "gecos", value_text(vm, entry.pw_gecos));
        array_set_text(vm, &user, "dir", value_text(vm, entry.pw_dir));
        array_set_text(vm, &user, "shell", value_text(vm, entry.pw_shell));
        *result = value_array(user);
    }
    buffer_free(&room);
    return found || posix_fail(vm, error, result);
}

static bool find_group(Vm *vm, const Value *key, Value *result)
{
    Buffer room = buffer_new(vm);
    struct group entry, *found = NULL;
    int error = ERANGE;

    for (size_t size = FIRST_ROOM; error == ERANGE; size *= 2)
        error = value_is_int(key) ? getgrgid_r((gid_t)key->integer, &entry, buffer_reserve(&room, size), size, &found)
                                  : getgrnam_r(key->string->bytes, &entry, buffer_reserve(&room, size), size, &found);
    if (found) {
        Array *group = array_new_hash(vm, 0), *members = array_new(vm, 0);
        for (char **member = entry.gr_mem; *member; member++)
            array_push(vm, members, value_text(vm, *member));
        array_set_text(vm, &group, "name", value_text(vm, entry.gr_name));
        array_set_text(vm, &group, "passwd", entry.gr_passwd ? value_text(vm, entry.gr_passwd) : value_null());
        array_set_text(vm, &group, "members", value_array(members));
        array_set_text(vm, &group, "gid", value_int(entry.gr_gid));
        *result = value_array(group);
    }
    buffer_free(&room);
    return found || posix_fail(vm, error, result);
}

BUILTIN(posix_getpwuid, "int $user_id: array|false")
{
    return find_user(vm, &args[0], result);
}

BUILTIN(posix_getpwnam, "string $username: array|false")
{
    return argument_has_no_nul(vm, 1) && find_user(vm, &args[0], result);
}

BUILTIN(posix_getgrgid, "int $group_id: array|false")
{
    return find_group(vm, &args[0], result);
}

BUILTIN(posix_getgrnam, "string $name: array|false")
{
    return argument_has_no_nul(vm, 1) && find_group(vm, &args[0], result);
}
