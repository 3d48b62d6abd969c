/* internal.h: what a kind of stream implements, and what the stream built-ins need beyond request/stream.h.
 *
 * A script can close a stream from any callback. So a Stream stays valid for as long as its resource is held, and a
 * closed one fails every operation. While one of its methods runs, it refuses to be closed, read, written or moved. */
#pragma once
#include "request/stream.h"
#include "value/upcalls.h"
#include <stdio.h>

enum {
    STREAM_CHUNK_SIZE = 8192
};

/* The values are those that a script's wrapper sees. */
typedef enum StreamSetting {
    STREAM_SET_BLOCKING = 1,     /* whether it is */
    STREAM_SET_READ_BUFFER = 2,  /* a STREAM_BUFFER_ mode, and a size */
    STREAM_SET_WRITE_BUFFER = 3, /* the same */
    STREAM_SET_TIMEOUT = 4,      /* seconds, and microseconds */
} StreamSetting;

typedef enum StreamCast {
    STREAM_CAST_AS_FILE = 0,
    STREAM_CAST_FOR_SELECT = 3,
    STREAM_CAST_QUIETLY = 16, /* added to either: a wrapper that cannot is not reported */
} StreamCast;

/* Any but `name` and `size` may be NULL. */
typedef struct StreamMethods {
    const char *name; /* the "stream_type" */
    size_t size;      /* of the struct that starts with the Stream */

    /* As read() and write(). The first sets `at_end`. */
    ssize_t (*read)(Vm *vm, Stream *stream, char *bytes, size_t size);
    ssize_t (*write)(Vm *vm, Stream *stream, const char *bytes, size_t length);

    /* `whence` is SEEK_SET or SEEK_END. It updates `position`. */
    bool (*seek)(Vm *vm, Stream *stream, int64_t offset, int whence);
    bool (*flush)(Vm *vm, Stream *stream);
    void (*close)(Vm *vm, Stream *stream);
    bool (*stat)(Vm *vm, Stream *stream, struct stat *status);

    /* A size of -1, or an operation of 0, only asks whether it is supported. Operations are flock()'s. */
    bool (*truncate)(Vm *vm, Stream *stream, int64_t size);
    bool (*lock)(Vm *vm, Stream *stream, int operation);

    bool (*configure)(Vm *vm, Stream *stream, StreamSetting setting, int64_t first, int64_t second);
    int (*descriptor)(Vm *vm, Stream *stream, uint32_t cast); /* borrowed, or -1 */
    bool (*has_ended)(Vm *vm, Stream *stream);                /* asked by feof() before a read has met the end */

    /* Adds the first entries of stream_get_meta_data(), in place of "timed_out", "blocked" and "eof". */
    void (*describe)(Vm *vm, Stream *stream, Array **description);

    /* Only a directory has it. Returns the owned name, or NULL at the end. */
    String *(*read_entry)(Vm *vm, Stream *stream);
} StreamMethods;

typedef enum StreamFlag {
    STREAM_UNSEEKABLE = 1 << 0,
    STREAM_UNBUFFERED = 1 << 1,    /* it is read ahead only to find the end of a line */
    STREAM_FILLS_READS = 1 << 2,   /* a read is repeated until it has all that was asked for */
    STREAM_WRITES_CHUNKS = 1 << 3, /* no write is longer than `chunk_size` */
    STREAM_NOT_CLOSEABLE = 1 << 4, /* by the script: it belongs to an object */
    STREAM_WAS_WRITTEN = 1 << 5,   /* since the last flush */
    STREAM_DETECTS_ENDS = 1 << 6,  /* auto_detect_line_endings, until the first line has ended */
    STREAM_ENDS_WITH_CR = 1 << 7,  /* what that found */
    STREAM_HAS_READ_SOME = 1 << 8, /* the running read has bytes to return, so it need not wait for more */
    STREAM_IS_BUSY = 1 << 9,       /* one of its methods or filters is running */
    STREAM_IS_CLOSED = 1 << 10,
    STREAM_IS_URL = 1 << 11,
} StreamFlag;

struct Stream {
    const StreamMethods *methods;
    Resource *resource;
    uint32_t flags;
    bool at_end;
    char mode[11];
    int64_t position; /* as the script sees it */
    size_t chunk_size;
    Buffer input; /* read ahead; the script has had what lies before `input_start` */
    size_t input_start;
    struct Filter *read_filters, *write_filters;
    StreamContext *context; /* owned, or NULL; so are the next three */
    String *uri, *opened_path;
    Value wrapper_data;
    const char *wrapper_label;
    Stream *next_closed;
};

/* Returns an owned stream, whose kind's own fields are zero. */
Stream *stream_new(Vm *vm, const StreamMethods *methods, const char *mode);

/* Closes it whoever else holds it, and releases nothing. One that is busy is left to close with its last holder. */
void stream_shut(Vm *vm, Stream *stream);

static inline Stream *stream_retain(Stream *stream)
{
    stream->resource->header.count++;
    return stream;
}

static inline void stream_release(Vm *vm, Stream *stream)
{
    counted_release(vm, &stream->resource->header);
}

/* The borrowed stream that a value holds, or NULL. */
static inline Stream *value_stream(const Value *value)
{
    value = value_target(value);
    return value_is_resource(value) && value->resource->kind == &stream_kind ? value->resource->data : NULL;
}

/* Brackets a call of a method. Entering fails if the stream is closed or busy. */
static inline bool stream_enter(Stream *stream)
{
    if (stream->flags & (STREAM_IS_BUSY | STREAM_IS_CLOSED))
        return false;
    stream->flags |= STREAM_IS_BUSY;
    return true;
}

static inline void stream_leave(Stream *stream)
{
    stream->flags &= ~STREAM_IS_BUSY;
}

static inline size_t stream_unread_count(const Stream *stream)
{
    return stream->input.length - stream->input_start;
}

static inline void stream_drop_input(Stream *stream)
{
    stream->input.length = stream->input_start = 0;
}

static inline bool stream_is_seekable(const Stream *stream)
{
    return stream->methods->seek && !(stream->flags & STREAM_UNSEEKABLE);
}

/* Returns what fread() does, owned, or NULL. Memory grows with what arrives, however large `size` is. */
String *stream_read_string(Vm *vm, Stream *stream, size_t size);

/* Returns what stream_get_line() does, owned, or NULL. */
String *stream_read_record(Vm *vm, Stream *stream, size_t limit, const String *delimiter);

/* Returns the first byte that ends a line by this stream's convention, or NULL. */
const char *stream_find_line_end(Stream *stream, const char *bytes, size_t length);

/* Sends the rest to the script's output. Returns the count, or -1 if nothing could be read. */
ssize_t stream_pass_through(Vm *vm, Stream *stream);

/* Copies up to `limit` bytes (SIZE_MAX for all), and counts them in `copied`. */
bool stream_copy(Vm *vm, Stream *from, Stream *to, size_t limit, size_t *copied);

/* These call the method of that name, and fail if there is none. */
bool stream_truncate(Vm *vm, Stream *stream, int64_t size);
bool stream_lock(Vm *vm, Stream *stream, int operation);
bool stream_configure(Vm *vm, Stream *stream, StreamSetting setting, int64_t first, int64_t second);
String *stream_read_entry(Vm *vm, Stream *stream);

/* Returns the borrowed descriptor, at the stream's position, or -1 after PHP's warning. */
int stream_descriptor(Vm *vm, Stream *stream, uint32_t cast);

/* Adds "timed_out", "blocked" and "eof". */
void stream_describe_state(Vm *vm, Array **description, bool timed_out, bool is_blocking, bool at_end);

/* Gives STDIN, STDOUT and STDERR the first three resource numbers in the command. Returns the borrowed one for that
 * descriptor, or NULL under a server. */
Resource *standard_stream(Vm *vm, int descriptor);
