/* descriptor.h: streams over a file, a pipe or a device. */
#pragma once
#include "request/streams/internal.h"

typedef struct DescriptorStream {
    Stream stream;
    int descriptor;
    bool is_borrowed; /* the process's own, so the gateway has not adopted it */
    bool is_regular;  /* so that it is never waited for */
    bool is_blocking;
    bool is_quiet;                           /* a failed write is not reported */
    void (*after_close)(Vm *vm, void *data); /* or NULL */
    void *data;
    String *second_chance; /* the absolute path, until the file is first read or locked; or NULL */
} DescriptorStream;

extern const StreamMethods descriptor_methods;

/* Returns an owned stream that takes `descriptor`, which the gateway has adopted. */
DescriptorStream *descriptor_stream_new(Vm *vm, int descriptor, const char *mode);

/* Returns an owned stream over a new file that is removed when it is closed, or NULL. */
Stream *stream_open_temporary(Vm *vm);

/* Returns an owned stream that keeps its bytes in memory, up to `limit` of them, and beyond that in a file. */
Stream *memory_stream_new(Vm *vm, const char *mode, size_t limit);

/* Returns an owned stream that reads `contents`, which it takes. */
Stream *string_stream_new(Vm *vm, String *contents);
