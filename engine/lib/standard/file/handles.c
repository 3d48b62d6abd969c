/* handles.c: fopen() and the functions on what it returns. */
#include "lib/standard/file/file.h"
#include "lib/standard/string/format.h"
#include "request/streams/descriptor.h"
#include <errno.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    SCRIPT_LOCK_UN = 3
};

CONSTANT_INT(SEEK_SET, SEEK_SET);
CONSTANT_INT(SEEK_CUR, SEEK_CUR);
CONSTANT_INT(SEEK_END, SEEK_END);
CONSTANT_INT(LOCK_SH, LOCK_SH);
CONSTANT_INT(LOCK_EX, LOCK_EX);
CONSTANT_INT(LOCK_UN, SCRIPT_LOCK_UN);
CONSTANT_INT(LOCK_NB, LOCK_NB);

static bool give_standard_stream(Vm *vm, int descriptor, Value *result)
{
    Resource *resource = standard_stream(vm, descriptor);
    if (!resource)
        return false;
    resource->header.count++;
    return give(result, value_resource(resource));
}

CONSTANT_COMPUTED(STDIN)
{
    return give_standard_stream(vm, STDIN_FILENO, result);
}

CONSTANT_COMPUTED(STDOUT)
{
    return give_standard_stream(vm, STDOUT_FILENO, result);
}

CONSTANT_COMPUTED(STDERR)
{
    return give_standard_stream(vm, STDERR_FILENO, result);
}

BUILTIN(fopen, "string $filename, string $mode, bool $use_include_path = false, $context = null")
{
    StreamContext *context = argument_has_no_nul(vm, 1) ? argument_context(vm, 4) : NULL;
    uint32_t options = STREAM_REPORT_ERRORS | (value_is_true(&args[2]) ? STREAM_USE_INCLUDE_PATH : 0);
    return context && give_stream_or_false(
                          result, stream_open(vm, args[0].string->bytes, args[1].string->bytes, options, context));
}

BUILTIN(tmpfile, "")
{
    return give_stream_or_false(result, stream_open_temporary(vm));
}

BUILTIN(fclose, "$stream: bool")
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    if (stream->flags & (STREAM_NOT_CLOSEABLE | STREAM_IS_BUSY))
        return give_false_warning(vm, result, "cannot close the provided stream, as it must not be manually closed");
    stream_shut(vm, stream);
    return give(result, value_bool(true));
}

BUILTIN(feof, "$stream: bool")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && give(result, value_bool(stream_is_at_end(vm, stream)));
}

BUILTIN(fgetc, "$stream: string|false")
{
    Stream *stream = argument_stream(vm, 1);
    char byte;
    return stream && give_string_or_false(result, stream_read(vm, stream, &byte, 1) == 1 ? string_of_byte(byte) : NULL);
}

BUILTIN(fgets, "$stream, ?int $length = null: string|false")
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    if (value_is_int(&args[1]) && args[1].integer <= 0)
        return throw_argument_value(vm, 2, "must be greater than 0");
    size_t limit = value_is_int(&args[1]) ? (size_t)args[1].integer - 1 : SIZE_MAX;
    return give_string_or_false(result, stream_read_line(vm, stream, limit));
}

BUILTIN(fread, "$stream, int $length: string|false")
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    if (args[1].integer <= 0)
        return throw_argument_value(vm, 2, "must be greater than 0");
    return give_string_or_false(result, stream_read_string(vm, stream, args[1].integer));
}

BUILTIN(fscanf, "$stream, string $format, mixed &...$vars: array|int|false|null")
{
    if (value_is_resource(&args[0]) && !value_stream(&args[0]))
        return throw_type_error(vm, "fscanf(): supplied resource is not a valid File-Handle resource");
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    String *line = stream_read_line(vm, stream, SIZE_MAX);
    if (!line)
        return give(result, value_bool(false));
    bool is_scanned = format_scan(vm, line->bytes, args[1].string, args + 2, argument_count(vm) - 2, result);
    string_release(vm, line);
    return is_scanned;
}

BUILTIN(fpassthru, "$stream: int")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && give(result, value_int(stream_pass_through(vm, stream)));
}

ssize_t file_write(Vm *vm, Stream *stream, const String *data, const Value *length)
{
    bool is_cut = value_is_int(length) && length->integer < (int64_t)data->length;
    return stream_write(vm, stream, data->bytes,
                        !is_cut               ? data->length
                        : length->integer < 0 ? 0
                                              : (size_t)length->integer);
}

#define WRITE_SIGNATURE "$stream, string $data, ?int $length = null: int|false"

BUILTIN(fwrite, WRITE_SIGNATURE)
{
    Stream *stream = argument_stream(vm, 1);
    return stream && give_count_or_false(result, file_write(vm, stream, args[1].string, &args[2]));
}

BUILTIN_ALIAS(fputs, "fputs", fwrite, "", WRITE_SIGNATURE);

/* Takes `text`, which is NULL after a failure. */
static bool write_formatted(Vm *vm, Stream *stream, String *text, Value *result)
{
    if (!text)
        return false;
    stream_write(vm, stream, text->bytes, text->length);
    *result = value_int((int64_t)text->length);
    string_release(vm, text);
    return true;
}

BUILTIN(fprintf, "$stream, string $format, mixed ...$values: int")
{
    Stream *stream = argument_stream(vm, 1);
    return stream &&
           write_formatted(vm, stream, format_values(vm, args[1].string, args + 2, argument_count(vm) - 2, 2), result);
}

BUILTIN(vfprintf, "$stream, string $format, array $values: int")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && write_formatted(vm, stream, format_array(vm, args[1].string, args[2].array), result);
}

BUILTIN(fflush, "$stream: bool")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && give(result, value_bool(stream_flush(vm, stream)));
}

static bool synchronize(Vm *vm, int (*call)(int descriptor), Value *result)
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    if (stream->methods != &descriptor_methods)
        return give_false_warning(vm, result, "Can't fsync this stream!");
    return give(result, value_bool(stream_flush(vm, stream) && call(((DescriptorStream *)stream)->descriptor) == 0));
}

BUILTIN(fsync, "$stream: bool")
{
    return synchronize(vm, fsync, result);
}

BUILTIN(fdatasync, "$stream: bool")
{
    return synchronize(vm, fdatasync, result);
}

BUILTIN(fseek, "$stream, int $offset, int $whence = SEEK_SET: int")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && give(result, value_int(stream_seek(vm, stream, args[1].integer, (int)args[2].integer) ? 0 : -1));
}

BUILTIN(rewind, "$stream: bool")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && give(result, value_bool(stream_seek(vm, stream, 0, SEEK_SET)));
}

BUILTIN(ftell, "$stream: int|false")
{
    const Stream *stream = argument_stream(vm, 1);
    return stream && give_count_or_false(result, stream->position);
}

BUILTIN(ftruncate, "$stream, int $size: bool")
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    if (args[1].integer < 0)
        return throw_argument_value(vm, 2, "must be greater than or equal to 0");
    if (!stream_truncate(vm, stream, -1))
        return give_false_warning(vm, result, "Can't truncate this stream!");
    return give(result, value_bool(stream_truncate(vm, stream, args[1].integer)));
}

bool file_lock(Vm *vm, Stream *stream, Value *args, uint32_t first, Value *result)
{
    int action = (int)(args[0].integer & SCRIPT_LOCK_UN);
    if (!action)
        return throw_argument_value(vm, first, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN");
    errno = 0;
    bool is_locked =
        stream_lock(vm, stream, (action == SCRIPT_LOCK_UN ? LOCK_UN : action) | (int)(args[0].integer & LOCK_NB));
    *result = value_bool(is_locked);
    return argument_assign(vm, &args[1], value_int(!is_locked && errno == EWOULDBLOCK));
}

BUILTIN(flock, "$stream, int $operation, &$would_block = null: bool")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && file_lock(vm, stream, args + 1, 2, result);
}
