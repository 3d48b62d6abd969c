/* input.c: query strings, forms and uploaded files. */
#include "lib/builtin.h"
#include "request/form.h"
#include "request/post.h"
#include "request/stream.h"
#include "request/uploads.h"
#include "site/gateway.h"
#include "site/quantity.h"
#include <unistd.h>

CONSTANT_INT(UPLOAD_ERR_OK, UPLOAD_OK);
CONSTANT_INT(UPLOAD_ERR_INI_SIZE, UPLOAD_OVER_SETTING);
CONSTANT_INT(UPLOAD_ERR_FORM_SIZE, UPLOAD_OVER_FORM_LIMIT);
CONSTANT_INT(UPLOAD_ERR_PARTIAL, UPLOAD_PARTIAL);
CONSTANT_INT(UPLOAD_ERR_NO_FILE, UPLOAD_NO_FILE);
CONSTANT_INT(UPLOAD_ERR_NO_TMP_DIR, UPLOAD_NO_FOLDER);
CONSTANT_INT(UPLOAD_ERR_CANT_WRITE, UPLOAD_CANNOT_WRITE);
CONSTANT_INT(UPLOAD_ERR_EXTENSION, UPLOAD_CANCELLED);

BUILTIN(parse_str, "string $string, &$result: void")
{
    const char *query = args[0].string->bytes;
    return argument_assign(vm, &args[1], value_array(form_parse(vm, query, strlen(query), FORM_SCRIPT)));
}

static int64_t *limit_named(PostLimits *limits, const String *name)
{
    const struct {
        const char *name;
        int64_t *limit;
    } known[] = {
        {"post_max_size", &limits->body_size},
        {"upload_max_filesize", &limits->upload_size},
        {"max_input_vars", &limits->field_count},
        {"max_file_uploads", &limits->upload_count},
        {"max_multipart_body_parts", &limits->part_count},
    };

    for (size_t index = 0; index < COUNT_OF(known); index++) {
        if (string_is_ignoring_case(name, known[index].name))
            return known[index].limit;
    }
    return NULL;
}

static bool read_limit(Vm *vm, PostLimits *limits, const String *name, const Value *value)
{
    if (!name)
        return throw_value_error(vm, "Invalid integer key in $options argument");
    if (!name->length)
        return throw_value_error(vm, "Invalid empty string key in $options argument");
    int64_t *limit = limit_named(limits, name);
    if (!limit)
        return throw_value_error(vm, "Invalid key \"%s\" in $options argument", name->bytes);
    if (!value_is_int(value) && !value_is_string(value))
        return throw_value_error(vm, "Invalid %s value in $options argument", value_describe(value));
    *limit = value_is_int(value) ? value->integer : quantity_from_script(vm, value->string);
    return !vm->exception;
}

BUILTIN(request_parse_body, "?array $options = null: array")
{
    PostLimits limits = post_limits(vm);

    ARRAY_FOREACH (value_is_array(&args[0]) ? args[0].array : array_empty(), option) {
        if (!read_limit(vm, &limits, option.key.string, value_target(option.value)))
            return false;
    }
    Post post = post_read_on_demand(vm, &limits);
    Array *pair = array_new(vm, 2);
    array_push(vm, pair, value_array(post.fields));
    array_push(vm, pair, value_array(post.files));
    give(result, value_array(pair));
    return !vm->exception;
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
