/* input.c: query strings and uploaded files. */
#include "lib/builtin.h"
#include "request/form.h"
#include "request/post.h"
#include "request/stream.h"
#include "request/uploads.h"
#include "site/gateway.h"
#include <unistd.h>

#define UPLOAD_STOPPED_BY_EXTENSION 8

CONSTANT_INT(UPLOAD_ERR_OK, UPLOAD_OK);
CONSTANT_INT(UPLOAD_ERR_INI_SIZE, UPLOAD_OVER_SETTING);
CONSTANT_INT(UPLOAD_ERR_FORM_SIZE, UPLOAD_OVER_FORM_LIMIT);
CONSTANT_INT(UPLOAD_ERR_PARTIAL, UPLOAD_PARTIAL);
CONSTANT_INT(UPLOAD_ERR_NO_FILE, UPLOAD_NO_FILE);
CONSTANT_INT(UPLOAD_ERR_NO_TMP_DIR, UPLOAD_NO_FOLDER);
CONSTANT_INT(UPLOAD_ERR_CANT_WRITE, UPLOAD_CANNOT_WRITE);
CONSTANT_INT(UPLOAD_ERR_EXTENSION, UPLOAD_STOPPED_BY_EXTENSION);

BUILTIN(parse_str, "string $string, &$result: void")
{
    const char *query = args[0].string->bytes;
    return argument_assign(vm, &args[1], value_array(form_parse(vm, query, strlen(query), FORM_SCRIPT)));
}

BUILTIN(is_uploaded_file, "string $filename: bool")
{
    return argument_has_no_nul(vm, 1) && give(result, value_bool(upload_exists(vm, args[0].string)));
}

static bool rename_upload(Vm *vm, const char *from, const char *to)
{
    if (!gateway_allows_quietly(vm, from) || !gateway_rename(vm, from, to))
        return false;
    gateway_change_mode(vm, to, 0666 & ~gateway_umask(vm));
    return true;
}

/* For another file system, a stream wrapper, or an upload folder that lies outside open_basedir. */
static bool copy_upload(Vm *vm, const char *from, const char *to)
{
    int source = descriptor_adopt(vm, open(from, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
    Stream *target = source < 0 ? NULL : stream_open(vm, to, "wb", STREAM_REPORT_ERRORS, NULL);
    char block[16 * 1024];
    ssize_t count = -1;

    while (target && (count = read(source, block, sizeof block)) > 0 &&
           stream_write(vm, target, block, (size_t)count) == count)
        vm_check_time(vm);
    if (target)
        stream_close(vm, target);
    if (source >= 0)
        descriptor_close(vm, source);
    return count == 0;
}

BUILTIN(move_uploaded_file, "string $from, string $to: bool")
{
    const char *from = args[0].string->bytes, *to = args[1].string->bytes;

    if (!argument_has_no_nul(vm, 2))
        return false;
    const char *plain = stream_plain_path(vm, to);
    if (!upload_exists(vm, args[0].string) || (plain && !gateway_allows(vm, plain)))
        return give(result, value_bool(false));
    bool is_moved = (plain && rename_upload(vm, from, plain)) || copy_upload(vm, from, to);
    if (is_moved)
        upload_remove(vm, args[0].string);
    else if (!vm->exception)
        builtin_warning(vm, "Unable to move \"%s\" to \"%s\"", from, to);
    return give(result, value_bool(is_moved));
}
