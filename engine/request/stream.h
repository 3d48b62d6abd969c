/* stream.h: reading and writing what a path or a URL names, through PHP's wrappers, filters and contexts.
 *
 * Any of these may run PHP code (a wrapper, a filter or an error handler) and leave an exception pending. A stream is
 * also a resource, so one that is left open is closed with the request. To write a kind of stream, see
 * streams/internal.h. */
#pragma once
#include "value/array.h"
#include "vm/stream_upcalls.h"
#include <sys/types.h>

typedef struct StreamContext StreamContext;

/* The values are those that a script's wrapper sees. */
typedef enum StreamOption {
    STREAM_USE_INCLUDE_PATH = 1,
    STREAM_REPORT_ERRORS = 8, /* warns "name(path): Failed to open stream: reason" for the running built-in */
    STREAM_MUST_SEEK = 16,
    STREAM_FOR_INCLUDE = 128, /* it is code: only regular files, and URLs only with allow_url_include */
} StreamOption;

extern const ResourceKind stream_kind;

/* Opens with one of fopen()'s modes, and returns an owned stream or NULL. A NULL `context` is the default one.
 * An empty path throws ValueError. */
Stream *stream_open(Vm *vm, const char *path, const char *mode, uint32_t options, StreamContext *context);

/* Closes an owned stream and releases it. */
void stream_close(Vm *vm, Stream *stream);

/* The path that the wrapper says it opened, as __FILE__ should show it, or NULL. Borrowed. */
String *stream_opened_path(const Stream *stream);

/* Returns the count, which is short if no more is at hand and 0 at the end, or -1 on failure. */
ssize_t stream_read(Vm *vm, Stream *stream, char *bytes, size_t size);

/* Returns the rest, owned, up to `limit` bytes (SIZE_MAX for all). A failure ends it early. */
String *stream_read_all(Vm *vm, Stream *stream, size_t limit);

/* Returns the next line with its end, owned, cut at `limit` bytes; or NULL at the end. */
String *stream_read_line(Vm *vm, Stream *stream, size_t limit);

/* Returns the count, or -1 if nothing could be written. */
ssize_t stream_write(Vm *vm, Stream *stream, const char *bytes, size_t length);

bool stream_flush(Vm *vm, Stream *stream);
bool stream_seek(Vm *vm, Stream *stream, int64_t offset, int whence);
bool stream_is_at_end(Vm *vm, Stream *stream);
bool stream_stat(Vm *vm, Stream *stream, struct stat *status);

/* Opens, reads and closes. Returns the owned contents, or NULL. */
String *stream_read_path(Vm *vm, const char *path, uint32_t options, StreamContext *context);

/* For built-ins: the borrowed stream of an argument, counted from 1, or NULL after throwing PHP's TypeError. */
Stream *argument_stream(Vm *vm, uint32_t number);

/* The same for a `$context = null` argument, where null gives the default context. */
StreamContext *argument_context(Vm *vm, uint32_t number);

/* Hands an owned stream over as a value. */
Value stream_value(Stream *stream);
