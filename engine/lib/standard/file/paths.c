/* paths.c: making, changing, linking and removing files by their paths. */
#include "site/paths.h"
#include "lib/standard/file/file.h"
#include "site/path_parts.h"
#include <errno.h>

/* Finds the wrapper for the first argument, with the context in argument `context_number` unless that is 0. */
static bool prepare(Vm *vm, Errand *errand, const Value *args, uint32_t context_number)
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    StreamContext *context = context_number ? argument_context(vm, context_number) : NULL;
    return !vm->exception && errand_prepare(vm, errand, args[0].string->bytes, 0, context);
}

static bool refuse_without_wrapper(Vm *vm, Value *result)
{
    return !vm->exception && give_false_warning(vm, result, "Unable to locate stream wrapper");
}

BUILTIN(unlink, "string $filename, $context = null: bool")
{
    Errand errand;
    if (!prepare(vm, &errand, args, 2))
        return refuse_without_wrapper(vm, result);
    if (!errand.wrapper->unlink)
        return give_false_warning(vm, result, "%s does not allow unlinking", errand.wrapper->label);
    return give(result, value_bool(errand.wrapper->unlink(vm, &errand)));
}

BUILTIN(rename, "string $from, string $to, $context = null: bool")
{
    Errand from, to;
    if (!prepare(vm, &from, args, 3) || !argument_has_no_nul(vm, 2))
        return refuse_without_wrapper(vm, result);
    if (!from.wrapper->rename)
        return give_false_warning(vm, result, "%s wrapper does not support renaming", from.wrapper->label);
    if (!errand_prepare(vm, &to, args[1].string->bytes, 0, NULL) || to.wrapper != from.wrapper)
        return give_false_warning(vm, result, "Cannot rename a file across wrapper types");
    return give(result, value_bool(from.wrapper->rename(vm, &from, to.path)));
}

BUILTIN(mkdir, "string $directory, int $permissions = 0777, bool $recursive = false, $context = null: bool")
{
    Errand errand;
    return give(result,
                value_bool(prepare(vm, &errand, args, 4) && errand.wrapper->make_directory &&
                           errand.wrapper->make_directory(vm, &errand, args[1].integer, value_is_true(&args[2]))));
}

BUILTIN(rmdir, "string $directory, $context = null: bool")
{
    Errand errand;
    return give(result, value_bool(prepare(vm, &errand, args, 2) && errand.wrapper->remove_directory &&
                                   errand.wrapper->remove_directory(vm, &errand)));
}

/* A wrapper that keeps no times can still make the file. */
static bool touch_by_opening(Vm *vm, const char *path)
{
    Stream *stream = stream_open(vm, path, "c", STREAM_REPORT_ERRORS, NULL);
    if (stream)
        stream_close(vm, stream);
    return stream != NULL;
}

static bool change(Vm *vm, const Value *args, Metadata metadata, const Value *value, Value *result)
{
    Errand errand;
    if (prepare(vm, &errand, args, 0) && errand.wrapper->change)
        return give(result, value_bool(errand.wrapper->change(vm, &errand, metadata, value)));
    if (vm->exception)
        return false;
    if (metadata == METADATA_TOUCH && !value->array->count)
        return give(result, value_bool(touch_by_opening(vm, args[0].string->bytes)));
    const char *action = metadata == METADATA_TOUCH    ? "touch"
                         : metadata == METADATA_ACCESS ? "chmod"
                         : metadata <= METADATA_OWNER  ? "chown"
                                                       : "chgrp";
    return give_false_warning(vm, result, "Cannot call %s() for a non-standard stream", action);
}

BUILTIN(chmod, "string $filename, int $permissions: bool")
{
    return change(vm, args, METADATA_ACCESS, &args[1], result);
}

BUILTIN(chown, "string $filename, string|int $user: bool")
{
    return change(vm, args, value_is_int(&args[1]) ? METADATA_OWNER : METADATA_OWNER_NAME, &args[1], result);
}

BUILTIN(chgrp, "string $filename, string|int $group: bool")
{
    return change(vm, args, value_is_int(&args[1]) ? METADATA_GROUP : METADATA_GROUP_NAME, &args[1], result);
}

static bool change_link_owner(Vm *vm, Value *args, bool is_group, Value *result)
{
    const char *path = stream_plain_path(vm, args[0].string->bytes);
    if (!path)
        return (is_group ? builtin_chgrp : builtin_chown)(vm, NULL, args, result);
    return argument_has_no_nul(vm, 1) &&
           give(result, value_bool(file_change_owner(vm, path, &args[1], is_group, AT_SYMLINK_NOFOLLOW)));
}

BUILTIN(lchown, "string $filename, string|int $user: bool")
{
    return change_link_owner(vm, args, false, result);
}

BUILTIN(lchgrp, "string $filename, string|int $group: bool")
{
    return change_link_owner(vm, args, true, result);
}

BUILTIN(touch, "string $filename, ?int $mtime = null, ?int $atime = null: bool")
{
    if (!args[0].string->length)
        return give(result, value_bool(false));
    if (value_is_null(&args[1]) && !value_is_null(&args[2]))
        return throw_argument_value(vm, 2, "cannot be null when argument #3 ($atime) is an integer");
    Value times = value_array(array_new(vm, 2));
    if (value_is_int(&args[1])) {
        array_push(vm, times.array, args[1]);
        array_push(vm, times.array, args[value_is_int(&args[2]) ? 2 : 1]);
    }
    bool is_done = change(vm, args, METADATA_TOUCH, &times, result);
    value_release(vm, &times);
    return is_done;
}

BUILTIN(umask, "?int $mask = null: int")
{
    *result = value_int(gateway_umask(vm));
    if (value_is_int(&args[0]))
        gateway_set_umask(vm, (mode_t)args[0].integer);
    return true;
}

static bool give_failure(Vm *vm, Value *result)
{
    *result = value_bool(false);
    return gateway_was_refused(vm) || builtin_warning(vm, "%s", strerror(errno));
}

static bool make_link(Vm *vm, const Value *args, bool is_symbolic, Value *result)
{
    if (!argument_has_no_nul(vm, 1) || !argument_has_no_nul(vm, 2))
        return false;
    if (!(is_symbolic ? gateway_symlink : gateway_link)(vm, args[0].string->bytes, args[1].string->bytes))
        return give_failure(vm, result);
    stat_cache_forget(vm);
    return give(result, value_bool(true));
}

BUILTIN(symlink, "string $target, string $link: bool")
{
    return make_link(vm, args, true, result);
}

BUILTIN(link, "string $target, string $link: bool")
{
    return make_link(vm, args, false, result);
}

BUILTIN(readlink, "string $path: string|false")
{
    Path target;
    if (!argument_has_no_nul(vm, 1))
        return false;
    if (!gateway_read_link(vm, args[0].string->bytes, &target))
        return give_failure(vm, result);
    return give(result, value_bytes(vm, target.text, target.length));
}

BUILTIN(linkinfo, "string $path: int|false")
{
    struct stat status;
    if (!argument_has_no_nul(vm, 1))
        return false;
    if (gateway_stat(vm, args[0].string->bytes, AT_SYMLINK_NOFOLLOW, &status))
        return give(result, value_int((int64_t)status.st_dev));
    return give_failure(vm, result) && (gateway_was_refused(vm) || give(result, value_int(-1)));
}

/* As the C library's, whose own look at the path would pass the gateway by. */
BUILTIN(ftok, "string $filename, string $project_id: int")
{
    struct stat status;
    *result = value_int(-1);
    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    if (args[1].string->length != 1)
        return builtin_warning(vm, "Project identifier is invalid");
    if (!argument_has_no_nul(vm, 1) || !gateway_stat(vm, args[0].string->bytes, 0, &status))
        return vm->exception || gateway_was_refused(vm) || builtin_warning(vm, "ftok() failed - %s", strerror(errno));
    uint32_t project = (uint8_t)args[1].string->bytes[0];
    return give(result, value_int((int32_t)(project << 24 | (status.st_dev & 0xff) << 16 | (status.st_ino & 0xffff))));
}

bool file_give_real_path(Vm *vm, const char *path, Value *result)
{
    Path real;
    bool is_found =
        gateway_real_path(vm, *path ? path : ".", &real, NULL) &&
        (!gateway_is_confined(vm) || confinement_admits(vm, real.text) || confinement_refuse(vm, real.text));
    return give(result, is_found ? value_bytes(vm, real.text, real.length) : value_bool(false));
}

BUILTIN(realpath, "string $path: string|false")
{
    return argument_has_no_nul(vm, 1) && file_give_real_path(vm, args[0].string->bytes, result);
}

BUILTIN(sys_get_temp_dir, ": string")
{
    return give(result, value_text(vm, gateway_temporary_directory(vm)));
}

BUILTIN(tempnam, "string $directory, string $prefix: string|false")
{
    if (!argument_has_no_nul(vm, 1) || !argument_has_no_nul(vm, 2))
        return false;
    char prefix[64];
    String *name = string_basename(vm, args[1].string, NULL);
    snprintf(prefix, sizeof prefix, "%s", name->bytes);
    string_release(vm, name);

    const char *directory = args[0].string->bytes;
    *result = value_bool(false);
    if (*directory && !gateway_allows(vm, directory))
        return true;
    Path path;
    int descriptor = *directory ? gateway_open_unique(vm, directory, prefix, &path) : -1;
    bool falls_back = descriptor < 0;
    if (falls_back && (descriptor = gateway_open_unique(vm, gateway_temporary_directory(vm), prefix, &path)) < 0)
        return true;
    descriptor_close(vm, descriptor);
    *result = value_bytes(vm, path.text, path.length);
    return !falls_back || !*directory ||
           builtin_error(vm, E_NOTICE, "file created in the system's temporary directory");
}
