/* stream.c: a stream's life cycle, and the operations other than reading. */
#include "request/streams/context.h"
#include "request/streams/filter.h"
#include "site/settings.h"
#include <errno.h>

static bool change_line_detection(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    if (value->bytes[0] == '1' || string_is_ignoring_case(value, "on") || string_is_ignoring_case(value, "true") ||
        string_is_ignoring_case(value, "yes"))
        raise_deprecation(vm, "auto_detect_line_endings is deprecated");
    return true;
}

SETTING(auto_detect_line_endings, "auto_detect_line_endings", "0", SETTING_ALL, change_line_detection);

/* Streams that are closed while something still holds their resource, which the list then holds too. */
typedef struct ClosedStreams {
    Stream *first;
    size_t count, next_sweep;
} ClosedStreams;

REQUEST_STATE(ClosedStreams, closed_streams)

static void sweep_closed_streams(Vm *vm)
{
    ClosedStreams *closed = closed_streams(vm);
    if (closed->count <= closed->next_sweep)
        return;
    for (Stream **link = &closed->first, *stream; (stream = *link);) {
        if (stream->resource->header.count > 1) {
            link = &stream->next_closed;
            continue;
        }
        *link = stream->next_closed;
        closed->count--;
        stream_release(vm, stream);
        vm_free(vm, stream, stream->methods->size);
    }
    closed->next_sweep = 2 * closed->count;
}

static bool flush(Vm *vm, Stream *stream, FilterFlush how)
{
    if (stream->write_filters)
        filters_write(vm, stream, stream->write_filters, NULL, how);
    stream->flags &= ~STREAM_WAS_WRITTEN;
    return !stream->methods->flush || stream->methods->flush(vm, stream);
}

/* The script's methods must run even while an exception unwinds the stack. */
static void finish(Vm *vm, Stream *stream)
{
    Object *pending = vm->exception;
    vm->exception = NULL;
    if (stream->flags & STREAM_WAS_WRITTEN || stream->write_filters)
        flush(vm, stream, FILTER_CLOSE);
    if (stream->methods->close)
        stream->methods->close(vm, stream);
    filters_free(vm, &stream->read_filters);
    filters_free(vm, &stream->write_filters);
    if (pending && vm->exception)
        exception_chain(vm, vm->exception, pending);
    else if (pending)
        vm->exception = pending;
}

static void close_resource(Vm *vm, void *data)
{
    Stream *stream = data;
    if (stream->flags & STREAM_IS_CLOSED)
        return; /* a fatal error cut its closing short */
    stream->flags |= STREAM_IS_BUSY | STREAM_IS_CLOSED;
    /* A script's filter makes its last buckets for this resource, so it must still look open. */
    Resource *resource = stream->resource;
    resource->kind = &stream_kind;
    resource->data = stream;
    finish(vm, stream);
    resource->kind = NULL;
    resource->data = NULL;
    buffer_free(&stream->input);
    stream_drop_input(stream);
    stream->at_end = true;
    value_replace(vm, &stream->wrapper_data, value_undefined());
    stream_set_context(vm, stream, NULL);
    if (stream->uri)
        string_release(vm, stream->uri);
    if (stream->opened_path)
        string_release(vm, stream->opened_path);
    stream->uri = stream->opened_path = NULL;

    if (resource->header.count == 1) { /* it is being destroyed */
        vm_free(vm, stream, stream->methods->size);
        return;
    }
    ClosedStreams *closed = closed_streams(vm);
    stream->next_closed = closed->first;
    closed->first = stream_retain(stream);
    closed->count++;
}

const ResourceKind stream_kind = {"stream", close_resource};

Stream *stream_new(Vm *vm, const StreamMethods *methods, const char *mode)
{
    standard_stream(vm, 0);
    sweep_closed_streams(vm);
    Stream *stream = heap_allocate_zeroed(&vm->heap, methods->size);
    stream->methods = methods;
    stream->chunk_size = STREAM_CHUNK_SIZE;
    stream->input = buffer_new(vm);
    memcpy(stream->mode, mode, strnlen(mode, sizeof stream->mode - 1));
    if (setting_bool(vm, &setting_auto_detect_line_endings))
        stream->flags = STREAM_DETECTS_ENDS;
    stream->resource = resource_new(vm, &stream_kind, stream);
    return stream;
}

void stream_shut(Vm *vm, Stream *stream)
{
    if (stream->flags & (STREAM_IS_CLOSED | STREAM_IS_BUSY))
        return;
    resource_close(vm, stream_retain(stream)->resource);
    stream_release(vm, stream);
}

void stream_close(Vm *vm, Stream *stream)
{
    int error = errno;
    Resource *resource = stream->resource;
    if (resource->header.count > 1)
        stream_shut(vm, stream);
    counted_release(vm, &resource->header);
    errno = error;
}

Value stream_value(Stream *stream)
{
    return value_resource(stream->resource);
}

String *stream_opened_path(const Stream *stream)
{
    return stream->opened_path;
}

ssize_t stream_write_unfiltered(Vm *vm, Stream *stream, const char *bytes, size_t length)
{
    if (stream_unread_count(stream) && stream_is_seekable(stream)) {
        stream_drop_input(stream);
        stream->methods->seek(vm, stream, stream->position, SEEK_SET);
    }
    size_t written = 0;
    while (written < length) {
        size_t size = length - written;
        if (stream->flags & STREAM_WRITES_CHUNKS && size > stream->chunk_size)
            size = stream->chunk_size;
        ssize_t count = stream->methods->write(vm, stream, bytes + written, size);
        stream->flags |= count ? STREAM_WAS_WRITTEN : 0;
        if (count <= 0)
            return written ? (ssize_t)written : count;
        written += count;
        stream->position += count;
        vm_check_time(vm);
    }
    return (ssize_t)written;
}

ssize_t stream_write(Vm *vm, Stream *stream, const char *bytes, size_t length)
{
    if (!length)
        return 0;
    if (!stream->methods->write) {
        builtin_error(vm, E_NOTICE, "Stream is not writable");
        return -1;
    }
    if (!stream_enter(stream))
        return -1;
    ssize_t count = stream->write_filters
                        ? filters_write(vm, stream, stream->write_filters, string_new(vm, bytes, length), FILTER_GO_ON)
                        : stream_write_unfiltered(vm, stream, bytes, length);
    stream_leave(stream);
    return count;
}

bool stream_flush(Vm *vm, Stream *stream)
{
    if (!stream_enter(stream))
        return false;
    bool is_flushed = flush(vm, stream, FILTER_FLUSH);
    stream_leave(stream);
    return is_flushed;
}

static bool skip_forward(Vm *vm, Stream *stream, int64_t count)
{
    char skipped[1024];
    for (ssize_t got; count > 0; count -= got) {
        got = stream_read(vm, stream, skipped, count < (int64_t)sizeof skipped ? (size_t)count : sizeof skipped);
        if (got <= 0)
            return false;
    }
    stream->at_end = false;
    return true;
}

static bool seek_source(Vm *vm, Stream *stream, int64_t offset, int whence)
{
    if (!stream_enter(stream))
        return false;
    if (stream->write_filters)
        flush(vm, stream, FILTER_FLUSH);
    if (whence == SEEK_CUR) {
        whence = SEEK_SET;
        if (__builtin_add_overflow(offset, stream->position, &offset))
            offset = INT64_MAX;
    }
    bool has_moved = stream->methods->seek(vm, stream, offset, whence);
    if (has_moved) {
        stream->at_end = false;
        stream_drop_input(stream);
    }
    stream_leave(stream);
    return has_moved;
}

bool stream_seek(Vm *vm, Stream *stream, int64_t offset, int whence)
{
    if (stream->flags & STREAM_IS_BUSY || (whence == SEEK_SET && offset < 0))
        return false;
    int64_t ahead = whence == SEEK_CUR ? offset : whence == SEEK_SET && offset > 0 ? offset - stream->position : 0;
    if (ahead > 0 && (uint64_t)ahead <= stream_unread_count(stream)) {
        stream->input_start += ahead;
        stream->position += ahead;
        stream->at_end = false;
        return true;
    }
    if (stream_is_seekable(stream)) {
        if (seek_source(vm, stream, offset, whence))
            return true;
        /* A script's wrapper turns out to be unseekable only when it is asked. */
        if (stream_is_seekable(stream))
            return false;
    }
    if (whence == SEEK_CUR && offset >= 0)
        return skip_forward(vm, stream, offset);
    builtin_warning(vm, "Stream does not support seeking");
    return false;
}

/* The body of a function that only calls the method of that name. */
#define CALL_METHOD(name, failure, ...) \
    if (!stream->methods->name || !stream_enter(stream)) \
        return failure; \
    __auto_type outcome = stream->methods->name(vm, stream, ##__VA_ARGS__); \
    stream_leave(stream); \
    return outcome

static bool has_ended(Vm *vm, Stream *stream)
{
    CALL_METHOD(has_ended, false);
}

bool stream_is_at_end(Vm *vm, Stream *stream)
{
    if (stream_unread_count(stream))
        return false;
    /* A busy stream neither gives anything nor ends, so a loop that waits for its end has only this check. */
    vm_check_time(vm);
    if (!stream->at_end && has_ended(vm, stream))
        stream->at_end = true;
    return stream->at_end;
}

bool stream_stat(Vm *vm, Stream *stream, struct stat *status)
{
    *status = (struct stat){0};
    CALL_METHOD(stat, false, status);
}

bool stream_truncate(Vm *vm, Stream *stream, int64_t size)
{
    CALL_METHOD(truncate, false, size);
}

bool stream_lock(Vm *vm, Stream *stream, int operation)
{
    CALL_METHOD(lock, false, operation);
}

bool stream_configure(Vm *vm, Stream *stream, StreamSetting setting, int64_t first, int64_t second)
{
    CALL_METHOD(configure, false, setting, first, second);
}

String *stream_read_entry(Vm *vm, Stream *stream)
{
    CALL_METHOD(read_entry, NULL);
}

static int find_descriptor(Vm *vm, Stream *stream, uint32_t cast)
{
    CALL_METHOD(descriptor, -1, cast);
}

int stream_descriptor(Vm *vm, Stream *stream, uint32_t cast)
{
    bool is_quiet = cast & STREAM_CAST_QUIETLY, is_for_select = (cast & ~STREAM_CAST_QUIETLY) == STREAM_CAST_FOR_SELECT;
    if (!vm_check_stack(vm))
        return -1;
    if (!is_for_select && (stream->read_filters || stream->write_filters)) {
        if (!is_quiet)
            builtin_warning(vm, "Cannot cast a filtered stream on this system");
        return -1;
    }
    if (!is_for_select && stream_unread_count(stream) && stream_is_seekable(stream))
        seek_source(vm, stream, stream->position, SEEK_SET);
    int descriptor = find_descriptor(vm, stream, cast);
    if (descriptor < 0 && !is_quiet && !vm->exception)
        builtin_warning(vm, "Cannot represent a stream of type %s as a %s", stream->methods->name,
                        is_for_select ? "select()able descriptor" : "File Descriptor");
    else if (descriptor >= 0 && !is_for_select && !is_quiet && stream_unread_count(stream))
        builtin_warning(vm, "%zu bytes of buffered data lost during stream conversion!", stream_unread_count(stream));
    return stream->flags & STREAM_IS_CLOSED ? -1 : descriptor;
}

void stream_describe_state(Vm *vm, Array **description, bool timed_out, bool is_blocking, bool at_end)
{
    array_set_text(vm, description, "timed_out", value_bool(timed_out));
    array_set_text(vm, description, "blocked", value_bool(is_blocking));
    array_set_text(vm, description, "eof", value_bool(at_end));
}

Stream *argument_stream(Vm *vm, uint32_t number)
{
    const Value *argument = value_target(&vm->stack.frame->registers[number - 1]);
    Stream *stream = value_stream(argument);
    if (LIKELY(stream))
        return stream;
    if (value_is_resource(argument))
        throw_argument_type(vm, number, "must be an open stream resource");
    else
        throw_argument_type(vm, number, "must be of type resource, %s given", value_describe(argument));
    return NULL;
}
