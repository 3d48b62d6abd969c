/* buffering.h: the stack of output buffers that the ob_* functions work on. */
#pragma once
#include "vm/call.h"

/* PHP's PHP_OUTPUT_HANDLER_ constants: what a handler is called for, what a script may do, and what has happened. */
typedef enum BufferFlag {
    BUFFER_WRITE = 0,
    BUFFER_START = 1,
    BUFFER_CLEAN = 2,
    BUFFER_FLUSH = 4,
    BUFFER_FINAL = 8,
    BUFFER_CLEANABLE = 0x10,
    BUFFER_FLUSHABLE = 0x20,
    BUFFER_REMOVABLE = 0x40,
    BUFFER_STANDARD_ABILITIES = 0x70,
    BUFFER_STARTED = 0x1000,
    BUFFER_DISABLED = 0x2000, /* its handler failed, so output passes it by */
    BUFFER_PROCESSED = 0x4000,
} BufferFlag;

typedef struct OutputBuffer {
    Buffer text;
    size_t chunk_size;   /* it is flushed once it holds this much; 0 is never */
    size_t nominal_size; /* what PHP would have allocated, which ob_get_status() shows */
    uint32_t flags, level;
    Callable handler; /* retained, if it has a function */
    /* A handler in C, in its place. It runs no PHP code, and returns what is passed on, owned. */
    String *(*filter)(Vm *vm, void *data, const Buffer *text, uint32_t operation);
    void *filter_data;
    String *name;
    struct OutputBuffer *below;
} OutputBuffer;

/* The innermost buffer, or NULL. */
OutputBuffer *buffers_top(Vm *vm);

/* Starts what the output_buffering and output_handler settings ask for. */
void buffers_begin(Vm *vm);

/* Does ob_start(), with its warnings. `callback` may be null. */
bool buffers_push(Vm *vm, const Value *callback, size_t chunk_size, uint32_t abilities);

/* Passes the innermost buffer's text through its handler. `operation` is BUFFER_FLUSH or BUFFER_CLEAN, which drops the
 * result; with BUFFER_FINAL the buffer is also removed. There must be a buffer. */
void buffers_process(Vm *vm, uint32_t operation);

/* Flushes and removes every buffer. */
void buffers_end_all(Vm *vm);

/* Whether a handler is running. */
bool buffers_are_running(Vm *vm);

/* Forgets all buffers and their text, running and freeing nothing. For when a handler will never return. */
void buffers_abandon(Vm *vm);
