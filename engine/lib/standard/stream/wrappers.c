/* wrappers.c: registering and listing wrappers. */
#include "lib/builtin.h"
#include "request/streams/wrapper.h"
#include "vm/link.h"

enum {
    WRAPPER_IS_URL = 1
};

CONSTANT_INT(STREAM_USE_PATH, STREAM_USE_INCLUDE_PATH);
CONSTANT_INT(STREAM_IGNORE_URL, 2);
CONSTANT_INT(STREAM_REPORT_ERRORS, STREAM_REPORT_ERRORS);
CONSTANT_INT(STREAM_MUST_SEEK, STREAM_MUST_SEEK);
CONSTANT_INT(STREAM_URL_STAT_LINK, STAT_LINK);
CONSTANT_INT(STREAM_URL_STAT_QUIET, STAT_QUIET);
CONSTANT_INT(STREAM_MKDIR_RECURSIVE, 1);
CONSTANT_INT(STREAM_IS_URL, WRAPPER_IS_URL);
CONSTANT_INT(STREAM_OPTION_BLOCKING, STREAM_SET_BLOCKING);
CONSTANT_INT(STREAM_OPTION_READ_TIMEOUT, STREAM_SET_TIMEOUT);
CONSTANT_INT(STREAM_OPTION_READ_BUFFER, STREAM_SET_READ_BUFFER);
CONSTANT_INT(STREAM_OPTION_WRITE_BUFFER, STREAM_SET_WRITE_BUFFER);
CONSTANT_INT(STREAM_CAST_AS_STREAM, STREAM_CAST_AS_FILE);
CONSTANT_INT(STREAM_CAST_FOR_SELECT, STREAM_CAST_FOR_SELECT);
CONSTANT_INT(STREAM_META_TOUCH, METADATA_TOUCH);
CONSTANT_INT(STREAM_META_OWNER, METADATA_OWNER);
CONSTANT_INT(STREAM_META_OWNER_NAME, METADATA_OWNER_NAME);
CONSTANT_INT(STREAM_META_GROUP, METADATA_GROUP);
CONSTANT_INT(STREAM_META_GROUP_NAME, METADATA_GROUP_NAME);
CONSTANT_INT(STREAM_META_ACCESS, METADATA_ACCESS);

static bool is_scheme(const String *text)
{
    return strspn(text->bytes, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.") == text->length;
}

#define REGISTER_SIGNATURE "string $protocol, string $class, int $flags = 0: bool"

BUILTIN(stream_wrapper_register, REGISTER_SIGNATURE)
{
    const String *scheme = args[0].string;
    const Class *class = class_find(vm, args[1].string, true);
    if (!class)
        return !vm->exception &&
               throw_argument_type(vm, 2, "must be a valid class name, %s given", args[1].string->bytes);
    *result = value_bool(false);
    if (table_find(wrappers_table(vm), scheme))
        return builtin_warning(vm, "Protocol %s:// is already defined.", scheme->bytes);
    if (!is_scheme(scheme))
        return builtin_warning(vm, "Invalid protocol scheme specified. Unable to register wrapper class %s to %s://",
                               class_name(class), scheme->bytes);
    wrapper_assign(vm, scheme, user_wrapper_new(vm, class, args[2].integer & WRAPPER_IS_URL));
    return give(result, value_bool(true));
}

BUILTIN_ALIAS(stream_register_wrapper, "stream_register_wrapper", stream_wrapper_register, "", REGISTER_SIGNATURE);

BUILTIN(stream_wrapper_unregister, "string $protocol: bool")
{
    *result = value_bool(table_find(wrappers_table(vm), args[0].string));
    if (value_is_false(result))
        return builtin_warning(vm, "Unable to unregister protocol %s://", args[0].string->bytes);
    wrapper_assign(vm, args[0].string, NULL);
    return true;
}

BUILTIN(stream_wrapper_restore, "string $protocol: bool")
{
    const String *scheme = args[0].string;
    const Wrapper *original = wrapper_find_builtin(scheme->bytes, scheme->length);
    *result = value_bool(original);
    if (!original)
        return builtin_warning(vm, "%s:// never existed, nothing to restore", scheme->bytes);
    if (table_find(wrappers_table(vm), scheme) == original)
        return builtin_error(vm, E_NOTICE, "%s:// was never changed, nothing to restore", scheme->bytes);
    wrapper_assign(vm, scheme, original);
    return true;
}

BUILTIN(stream_get_wrappers, ": array")
{
    const Array *table = wrappers_table(vm);
    Array *schemes = array_new(vm, table->count);
    ARRAY_FOREACH (table, entry)
        array_push(vm, schemes, array_key_value(entry.key));
    return give(result, value_array(schemes));
}

BUILTIN(stream_is_local, "$stream: bool")
{
    if (value_is_resource(&args[0])) {
        const Stream *stream = argument_stream(vm, 1);
        return stream && give(result, value_bool(stream->wrapper_label && !(stream->flags & STREAM_IS_URL)));
    }
    String *path = value_to_string(vm, &args[0]);
    if (!path)
        return false;
    Errand errand;
    *result = value_bool(errand_prepare(vm, &errand, path->bytes, 0, NULL) && !errand.wrapper->is_url);
    string_release(vm, path);
    return true;
}
