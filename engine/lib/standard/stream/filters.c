/* filters.c: adding filters to streams, and the simple ones that are built in. */
#include "lib/builtin.h"
#include "request/streams/filter.h"
#include <apr_lib.h>

enum {
    FOR_READING = 1,
    FOR_WRITING = 2
};

CONSTANT_INT(STREAM_FILTER_READ, FOR_READING);
CONSTANT_INT(STREAM_FILTER_WRITE, FOR_WRITING);
CONSTANT_INT(STREAM_FILTER_ALL, FOR_READING | FOR_WRITING);

/* The filter belongs to its stream, and holds this resource. */
static void close_filter(UNUSED Vm *vm, UNUSED void *filter)
{
}

static const ResourceKind filter_kind = {"stream filter", close_filter};

static bool attach_filter(Vm *vm, const Value *args, bool at_front, Value *result)
{
    Stream *stream = argument_stream(vm, 1);
    if (!stream)
        return false;
    int64_t directions = args[2].integer & (FOR_READING | FOR_WRITING);
    if (!directions)
        directions =
            (strpbrk(stream->mode, "r+") ? FOR_READING : 0) | (strpbrk(stream->mode, "waxc+") ? FOR_WRITING : 0);
    Filter *filter = NULL;
    for (int direction = FOR_READING; direction <= FOR_WRITING; direction++) {
        if (!(directions & direction))
            continue;
        filter = filter_create(vm, args[1].string->bytes, &args[3]);
        if (!filter || !stream_add_filter(vm, stream, filter, direction == FOR_READING, at_front))
            return give(result, value_bool(false));
    }
    if (!filter)
        return give(result, value_bool(false));
    filter->resource = resource_new(vm, &filter_kind, filter);
    filter->resource->header.count++;
    return give(result, value_resource(filter->resource));
}

BUILTIN(stream_filter_prepend, "$stream, string $filter_name, int $mode = 0, mixed $params = UNKNOWN")
{
    return attach_filter(vm, args, true, result);
}

BUILTIN(stream_filter_append, "$stream, string $filter_name, int $mode = 0, mixed $params = UNKNOWN")
{
    return attach_filter(vm, args, false, result);
}

BUILTIN(stream_filter_remove, "$stream_filter: bool")
{
    Filter *filter = argument_resource(vm, 1, &filter_kind);
    if (!filter)
        return false;
    bool is_removed = stream_remove_filter(vm, filter);
    if (!is_removed)
        builtin_warning(vm, "Unable to flush filter, not removing");
    return give(result, value_bool(is_removed));
}

BUILTIN(stream_get_filters, ": array")
{
    return give(result, value_array(filters_list(vm)));
}

BUILTIN(stream_filter_register, "string $filter_name, string $class: bool")
{
    for (uint32_t i = 0; i < 2; i++)
        if (!args[i].string->length)
            return throw_argument_value(vm, i + 1, "must be a non-empty string");
    return give(result, value_bool(filter_register(vm, args[0].string, args[1].string)));
}

/* string.rot13, string.toupper and string.tolower */

typedef struct LetterFilter {
    Filter filter;
    int (*change)(int letter);
} LetterFilter;

static int rotate(int letter)
{
    return (letter | 0x20) < 'n' ? letter + 13 : letter - 13;
}

static int raise_case(int letter)
{
    return letter & ~0x20;
}

static int lower_case(int letter)
{
    return letter | 0x20;
}

static FilterOutcome change_letters(UNUSED Vm *vm, Filter *filter, FilterCall *call)
{
    buffer_append_string(&call->output, call->input);
    for (char *at = call->output.bytes; at < call->output.bytes + call->output.length; at++)
        if ((unsigned)((*at | 0x20) - 'a') < 26)
            *at = (char)((LetterFilter *)filter)->change(*at);
    return FILTER_PASS_ON;
}

static Filter *create_letter_filter(Vm *vm, const char *name, UNUSED const Value *parameters)
{
    static const FilterMethods methods = {sizeof(LetterFilter), change_letters, NULL};
    LetterFilter *filter = (LetterFilter *)filter_new(vm, &methods);
    filter->change = strcmp(name, "string.rot13") == 0     ? rotate
                     : strcmp(name, "string.toupper") == 0 ? raise_case
                                                           : lower_case;
    return &filter->filter;
}

STREAM_FILTER(rot13, "string.rot13", create_letter_filter);
STREAM_FILTER(toupper, "string.toupper", create_letter_filter);
STREAM_FILTER(tolower, "string.tolower", create_letter_filter);

/* dechunk: HTTP's chunked transfer coding. From the first byte that does not fit it, all is passed on as it is. */

typedef enum ChunkPart {
    CHUNK_START,
    CHUNK_SIZE,
    CHUNK_EXTENSION,
    CHUNK_BODY,
    CHUNK_BODY_END,
    CHUNK_TRAILER,
    CHUNK_MALFORMED,
} ChunkPart;

typedef struct ChunkFilter {
    Filter filter;
    ChunkPart part;
    size_t left;
} ChunkFilter;

/* Returns whether the byte belongs to the framing. */
static bool read_framing(ChunkFilter *self, char byte)
{
    if (self->part <= CHUNK_SIZE && apr_isxdigit(byte)) {
        self->left = self->left << 4 | (apr_isdigit(byte) ? byte - '0' : (byte | 0x20) - 'a' + 10);
        self->part = CHUNK_SIZE;
    } else if (self->part == CHUNK_START || (self->part == CHUNK_BODY_END && byte != '\r' && byte != '\n')) {
        self->part = CHUNK_MALFORMED;
    } else if (self->part == CHUNK_BODY_END) {
        self->part = byte == '\n' ? CHUNK_START : CHUNK_BODY_END;
    } else {
        self->part = byte != '\n' ? CHUNK_EXTENSION : self->left ? CHUNK_BODY : CHUNK_TRAILER;
    }
    return self->part != CHUNK_MALFORMED;
}

static FilterOutcome join_chunks(UNUSED Vm *vm, Filter *filter, FilterCall *call)
{
    ChunkFilter *self = (ChunkFilter *)filter;
    const char *at = call->input->bytes, *end = at + call->input->length;
    while (at < end && self->part != CHUNK_TRAILER) {
        size_t count = end - at;
        if (self->part == CHUNK_BODY) {
            count = count < self->left ? count : self->left;
            self->left -= count;
            self->part = self->left ? CHUNK_BODY : CHUNK_BODY_END;
        } else if (self->part != CHUNK_MALFORMED) {
            at += read_framing(self, *at);
            continue;
        }
        buffer_append(&call->output, at, count);
        at += count;
    }
    return FILTER_PASS_ON;
}

static Filter *create_chunk_filter(Vm *vm, UNUSED const char *name, UNUSED const Value *parameters)
{
    static const FilterMethods methods = {sizeof(ChunkFilter), join_chunks, NULL};
    return filter_new(vm, &methods);
}

STREAM_FILTER(dechunk, "dechunk", create_chunk_filter);
