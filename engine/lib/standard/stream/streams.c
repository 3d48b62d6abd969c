/* streams.c: the stream_ functions that transfer data, describe a stream or change how it works. */
#include "lib/standard/file/file.h"
#include <limits.h>
#include <unistd.h>

enum {
    BUFFER_NONE,
    BUFFER_LINE,
    BUFFER_FULL
};

CONSTANT_INT(STREAM_BUFFER_NONE, BUFFER_NONE);
CONSTANT_INT(STREAM_BUFFER_LINE, BUFFER_LINE);
CONSTANT_INT(STREAM_BUFFER_FULL, BUFFER_FULL);

static size_t limit_of(const Value *length)
{
    return value_is_null(length) || length->integer < 0 ? SIZE_MAX : (size_t)length->integer;
}

static bool refuse_seek(Vm *vm, int64_t offset, Value *result)
{
    return give_false_warning(vm, result, "Failed to seek to position %ld in the stream", offset);
}

BUILTIN(stream_get_contents, "$stream, ?int $length = null, int $offset = -1: string|false")
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    if (value_is_int(&args[1]) && args[1].integer < -1)
        return throw_argument_value(vm, 2, "must be greater than or equal to -1");
    int64_t offset = args[2].integer;
    /* Even a stream that cannot seek can skip. */
    bool goes_forward = stream->position >= 0 && offset > stream->position;
    if (offset >= 0 && offset != stream->position &&
        !stream_seek(vm, stream, goes_forward ? offset - stream->position : offset, goes_forward ? SEEK_CUR : SEEK_SET))
        return refuse_seek(vm, offset, result);
    return give(result, value_string(stream_read_all(vm, stream, limit_of(&args[1]))));
}

BUILTIN(stream_copy_to_stream, "$from, $to, ?int $length = null, int $offset = 0: int|false")
{
    Stream *from = argument_stream(vm, 1), *to = from ? argument_stream(vm, 2) : NULL;
    if (!to)
        return false;
    if (args[3].integer > 0 && !stream_seek(vm, from, args[3].integer, SEEK_SET))
        return refuse_seek(vm, args[3].integer, result);
    size_t copied;
    return give_count_or_false(result, stream_copy(vm, from, to, limit_of(&args[2]), &copied) ? (int64_t)copied : -1);
}

BUILTIN(stream_get_line, "$stream, int $length, string $ending = \"\": string|false")
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    if (args[1].integer < 0)
        return throw_argument_value(vm, 2, "must be greater than or equal to 0");
    size_t limit = args[1].integer ? args[1].integer : STREAM_CHUNK_SIZE;
    return give_string_or_false(result, stream_read_record(vm, stream, limit, args[2].string));
}

BUILTIN(stream_get_meta_data, "$stream: array")
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    Array *description = array_new_hash(vm, 16);
    if (stream->methods->describe)
        stream->methods->describe(vm, stream, &description);
    else
        stream_describe_state(vm, &description, false, true, stream_is_at_end(vm, stream));
    if (!value_is_undefined(&stream->wrapper_data))
        array_set_text(vm, &description, "wrapper_data", value_retain(&stream->wrapper_data));
    if (stream->wrapper_label)
        array_set_text(vm, &description, "wrapper_type", value_text(vm, stream->wrapper_label));
    array_set_text(vm, &description, "stream_type", value_text(vm, stream->methods->name));
    array_set_text(vm, &description, "mode", value_text(vm, stream->mode));
    array_set_text(vm, &description, "unread_bytes", value_int((int64_t)stream_unread_count(stream)));
    array_set_text(vm, &description, "seekable", value_bool(stream_is_seekable(stream)));
    if (stream->uri)
        array_set_text(vm, &description, "uri", value_string(string_retain(stream->uri)));
    return give(result, value_array(description));
}

BUILTIN_ALIAS(socket_get_status, "socket_get_status", stream_get_meta_data, "", "$stream: array");

BUILTIN(stream_supports_lock, "$stream: bool")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && give(result, value_bool(stream_lock(vm, stream, 0)));
}

BUILTIN(stream_isatty, "$stream: bool")
{
    Stream *stream = argument_stream(vm, 1);
    return stream &&
           give(result,
                value_bool(isatty(stream_descriptor(vm, stream, STREAM_CAST_FOR_SELECT | STREAM_CAST_QUIETLY))));
}

static bool set_buffer(Vm *vm, Stream *stream, StreamSetting setting, int64_t size)
{
    return stream_configure(vm, stream, setting, size ? BUFFER_FULL : BUFFER_NONE, size ? size : STREAM_CHUNK_SIZE);
}

BUILTIN(stream_set_write_buffer, "$stream, int $size: int")
{
    Stream *stream = argument_stream(vm, 1);
    return stream && give(result, value_int(set_buffer(vm, stream, STREAM_SET_WRITE_BUFFER, args[1].integer) ? 0 : -1));
}

BUILTIN_ALIAS(set_file_buffer, "set_file_buffer", stream_set_write_buffer, "", "$stream, int $size: int");

BUILTIN(stream_set_read_buffer, "$stream, int $size: int")
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    if (value_is_object(&stream->wrapper_data))
        return give(result, value_int(set_buffer(vm, stream, STREAM_SET_READ_BUFFER, args[1].integer) ? 0 : -1));
    stream->flags = args[1].integer ? stream->flags & ~STREAM_UNBUFFERED : stream->flags | STREAM_UNBUFFERED;
    return give(result, value_int(0));
}

BUILTIN(stream_set_chunk_size, "$stream, int $size: int")
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    if (args[1].integer <= 0 || args[1].integer > INT_MAX)
        return throw_argument_value(vm, 2, args[1].integer <= 0 ? "must be greater than 0" : "is too large");
    *result = value_int((int64_t)stream->chunk_size);
    stream->chunk_size = args[1].integer;
    return true;
}

BUILTIN(stream_set_blocking, "$stream, bool $enable: bool")
{
    Stream *stream = argument_stream(vm, 1);
    return stream &&
           give(result, value_bool(!stream->methods->configure ||
                                   stream_configure(vm, stream, STREAM_SET_BLOCKING, value_is_true(&args[1]), 0)));
}

BUILTIN_ALIAS(socket_set_blocking, "socket_set_blocking", stream_set_blocking, "", "$stream, bool $enable: bool");

#define TIMEOUT_SIGNATURE "$stream, int $seconds, int $microseconds = 0: bool"

BUILTIN(stream_set_timeout, TIMEOUT_SIGNATURE)
{
    Stream *stream = argument_stream(vm, 1);
    int64_t seconds;
    if (__builtin_add_overflow(args[1].integer, args[2].integer / 1000000, &seconds))
        seconds = args[1].integer;
    return stream && give(result, value_bool(stream_configure(vm, stream, STREAM_SET_TIMEOUT, seconds,
                                                              args[2].integer % 1000000)));
}

BUILTIN_ALIAS(socket_set_timeout, "socket_set_timeout", stream_set_timeout,
              "#[Deprecated(since: '8.5', message: 'use stream_set_timeout() instead')]", TIMEOUT_SIGNATURE);
