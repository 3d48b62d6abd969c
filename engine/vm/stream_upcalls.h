/* stream_upcalls.h: what `include` needs of the streams, since it takes URLs. request/streams/wrapper.c provides it. */
#pragma once
#include "value/string.h"
#include <sys/stat.h>

typedef struct Stream Stream;

/* Whether the path is for the gateway: it names no wrapper, and the script has not replaced `file`. A "file://" ahead
 * of it is skipped. Returns the plain path, or NULL if it takes stream_open(). Never warns. */
const char *stream_plain_path(Vm *vm, const char *path);

/* The length of the scheme if the path starts with "scheme://" or "data:", or else 0. */
size_t stream_scheme_length(const char *path);

/* As stat() through the path's wrapper, without a warning if it is not there. */
bool stream_stat_path(Vm *vm, const char *path, struct stat *status);

/* Opens a file of code, and gives the interned path that `__FILE__` is to show. Returns NULL after a warning. */
Stream *stream_open_code(Vm *vm, const String *name, String **path);

/* Closes it, and returns its owned contents if `is_wanted`, or else NULL. */
String *stream_finish_code(Vm *vm, Stream *stream, bool is_wanted);
