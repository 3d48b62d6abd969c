/* contents.c: reading, writing and copying whole files. */
#include "lib/standard/file/file.h"
#include "site/gateway.h"
#include <sys/file.h>

enum {
    USE_INCLUDE_PATH = STREAM_USE_INCLUDE_PATH,
    IGNORE_NEW_LINES = 2,
    SKIP_EMPTY_LINES = 4,
    APPEND = 8,
    NO_DEFAULT_CONTEXT = 16,
};

CONSTANT_INT(FILE_USE_INCLUDE_PATH, USE_INCLUDE_PATH);
CONSTANT_INT(FILE_IGNORE_NEW_LINES, IGNORE_NEW_LINES);
CONSTANT_INT(FILE_SKIP_EMPTY_LINES, SKIP_EMPTY_LINES);
CONSTANT_INT(FILE_APPEND, APPEND);
CONSTANT_INT(FILE_NO_DEFAULT_CONTEXT, NO_DEFAULT_CONTEXT);
CONSTANT_INT(FILE_TEXT, 0, .deprecation = " since 8.1, as the constant has no effect");
CONSTANT_INT(FILE_BINARY, 0, .deprecation = " since 8.1, as the constant has no effect");

/* Opens the path in the first argument, with the context in argument `context_number`. */
static Stream *open_named(Vm *vm, const Value *args, const char *mode, bool searches, uint32_t context_number)
{
    StreamContext *context = argument_has_no_nul(vm, 1) ? argument_context(vm, context_number) : NULL;
    uint32_t options = STREAM_REPORT_ERRORS | (searches ? STREAM_USE_INCLUDE_PATH : 0);
    return context ? stream_open(vm, args[0].string->bytes, mode, options, context) : NULL;
}

BUILTIN(file_get_contents, "string $filename, bool $use_include_path = false, $context = null, int $offset = 0, "
                           "?int $length = null: string|false")
{
    if (value_is_int(&args[4]) && args[4].integer < 0)
        return throw_argument_value(vm, 5, "must be greater than or equal to 0");
    Stream *stream = open_named(vm, args, "rb", value_is_true(&args[1]), 3);
    if (!stream)
        return give(result, value_bool(false));
    int64_t offset = args[3].integer;
    if (offset && !stream_seek(vm, stream, offset, offset > 0 ? SEEK_SET : SEEK_END))
        (void)give_false_warning(vm, result, "Failed to seek to position %ld in the stream", offset);
    else
        *result =
            value_string(stream_read_all(vm, stream, value_is_int(&args[4]) ? (size_t)args[4].integer : SIZE_MAX));
    stream_close(vm, stream);
    return true;
}

static Array *split_lines(Vm *vm, Stream *stream, const String *contents, int64_t flags)
{
    Array *lines = array_new(vm, 0);
    for (const char *at = contents->bytes, *end = at + contents->length, *next; at < end; at = next) {
        const char *line_end = stream_find_line_end(stream, at, end - at);
        next = line_end ? line_end + 1 : end;
        size_t length = next - at;
        if (line_end && flags & IGNORE_NEW_LINES)
            length = length_without_line_end(at, length);
        if (length || !(flags & SKIP_EMPTY_LINES))
            array_push(vm, lines, value_bytes(vm, at, length));
    }
    return lines;
}

BUILTIN(file, "string $filename, int $flags = 0, $context = null: array|false")
{
    int64_t flags = args[1].integer;
    if (flags & ~(USE_INCLUDE_PATH | IGNORE_NEW_LINES | SKIP_EMPTY_LINES | NO_DEFAULT_CONTEXT))
        return throw_argument_value(vm, 2, "must be a valid flag value");
    Stream *stream = open_named(vm, args, "rb", flags & USE_INCLUDE_PATH, 3);
    if (!stream)
        return give(result, value_bool(false));
    String *contents = stream_read_all(vm, stream, SIZE_MAX);
    *result = value_array(split_lines(vm, stream, contents, flags));
    string_release(vm, contents);
    stream_close(vm, stream);
    return true;
}

BUILTIN(readfile, "string $filename, bool $use_include_path = false, $context = null: int|false")
{
    Stream *stream = open_named(vm, args, "rb", value_is_true(&args[1]), 3);
    if (!stream)
        return give(result, value_bool(false));
    *result = value_int(stream_pass_through(vm, stream));
    stream_close(vm, stream);
    return true;
}

/* These return the count of bytes, or -1. */
static int64_t put_string(Vm *vm, Stream *stream, const Value *value)
{
    String *text = value_to_string(vm, value);
    if (!text)
        return -1;
    ssize_t count = stream_write(vm, stream, text->bytes, text->length);
    if (count >= 0 && (size_t)count != text->length) {
        builtin_warning(vm, "Only %zd of %zu bytes written, possibly out of free disk space", count, text->length);
        count = -1;
    }
    string_release(vm, text);
    return count;
}

static int64_t put_data(Vm *vm, Stream *stream, const Value *data)
{
    if (value_is_resource(data)) {
        size_t copied;
        return stream_copy(vm, data->resource->data, stream, SIZE_MAX, &copied) ? (int64_t)copied : -1;
    }
    if (value_is_object(data) && !data->object->class->special[SPECIAL_TO_STRING])
        return -1;
    if (!value_is_array(data))
        return put_string(vm, stream, data);
    int64_t total = 0;
    ARRAY_FOREACH (data->array, entry) {
        int64_t count = put_string(vm, stream, entry.value);
        if (count < 0)
            return -1;
        total += count;
    }
    return total;
}

BUILTIN(file_put_contents, "string $filename, mixed $data, int $flags = 0, $context = null: int|false")
{
    const char *path = args[0].string->bytes;
    bool locks = args[2].integer & LOCK_EX, appends = args[2].integer & APPEND;
    if (value_is_resource(&args[1]) && !value_stream(&args[1]))
        return throw_type_error(vm, "file_put_contents(): supplied resource is not a valid stream resource");
    if (locks && !appends && strstr(path, "://") && strncasecmp(path, "file://", 7) != 0)
        return give_false_warning(vm, result, "Exclusive locks may only be set for regular files");
    Stream *stream = open_named(vm, args, appends ? "ab" : locks ? "cb" : "wb", args[2].integer & USE_INCLUDE_PATH, 4);
    if (!stream)
        return give(result, value_bool(false));

    int64_t count = -1;
    if (locks && !stream_lock(vm, stream, LOCK_EX)) {
        builtin_warning(vm, "Exclusive locks are not supported for this stream");
    } else if (!value_is_resource(&args[1]) || value_stream(&args[1])) {
        if (locks && !appends)
            stream_truncate(vm, stream, 0);
        count = put_data(vm, stream, &args[1]);
    }
    stream_close(vm, stream);
    return give_count_or_false(result, count);
}

static bool look_at(Vm *vm, const char *path, StreamContext *context, uint32_t options, struct stat *status)
{
    Errand errand;
    *status = (struct stat){0};
    return errand_prepare(vm, &errand, path, 0, context) && errand.wrapper->stat &&
           errand.wrapper->stat(vm, &errand, options, status);
}

static bool refuse_directory(Vm *vm, const char *ordinal)
{
    builtin_warning(vm, "The %s argument to copy() function cannot be a directory", ordinal);
    return false;
}

static bool may_copy(Vm *vm, const char *from, const char *to, StreamContext *context)
{
    struct stat source, target;
    if (!look_at(vm, from, context, 0, &source))
        return !vm->exception && !(stream_plain_path(vm, from) && gateway_was_refused(vm));
    if (S_ISDIR(source.st_mode))
        return refuse_directory(vm, "first");
    if (!look_at(vm, to, context, STAT_QUIET, &target))
        return !vm->exception && !(stream_plain_path(vm, to) && gateway_was_refused(vm));
    if (S_ISDIR(target.st_mode))
        return refuse_directory(vm, "second");
    return source.st_ino && target.st_ino ? source.st_ino != target.st_ino || source.st_dev != target.st_dev
                                          : strcmp(from, to) != 0;
}

bool file_copy(Vm *vm, const char *from, const char *to, StreamContext *context)
{
    Stream *source =
        may_copy(vm, from, to, context) ? stream_open(vm, from, "rb", STREAM_REPORT_ERRORS, context) : NULL;
    if (!source)
        return false;
    Stream *target = stream_open(vm, to, "wb", STREAM_REPORT_ERRORS, context);
    size_t copied;
    bool is_copied = target && stream_copy(vm, source, target, SIZE_MAX, &copied);
    stream_close(vm, source);
    if (target)
        stream_close(vm, target);
    return is_copied;
}

BUILTIN(copy, "string $from, string $to, $context = null: bool")
{
    StreamContext *context = argument_has_no_nul(vm, 1) && argument_has_no_nul(vm, 2) ? argument_context(vm, 3) : NULL;
    return context && give(result, value_bool(file_copy(vm, args[0].string->bytes, args[1].string->bytes, context)));
}
