/* context.h: the options and the callback that a script gives to wrappers. */
#pragma once
#include "request/streams/internal.h"

struct StreamContext {
    Resource *resource;
    Array *options;     /* arrays of options, by wrapper */
    Value notification; /* undefined if there is none */
};

extern const ResourceKind context_kind;

/* Returns an owned context with no options. */
StreamContext *context_new(Vm *vm);

/* Borrowed for the request. */
StreamContext *context_default(Vm *vm);

/* Returns an owned value. */
static inline Value context_value(const StreamContext *context)
{
    context->resource->header.count++;
    return value_resource(context->resource);
}

/* Returns the borrowed option, or NULL. `context` may be NULL. */
const Value *context_option(const StreamContext *context, const char *wrapper, const char *name);

/* These give `fallback`, or NULL, for an option that is missing or, for the last, no string. */
bool context_flag(Vm *vm, const StreamContext *context, const char *wrapper, const char *name, bool fallback);
int64_t context_int(Vm *vm, const StreamContext *context, const char *wrapper, const char *name, int64_t fallback);
String *context_string(const StreamContext *context, const char *wrapper, const char *name);

/* Takes `value`. */
void context_set_option(Vm *vm, StreamContext *context, const String *wrapper, const String *name, Value value);

/* `context` may be NULL. */
void stream_set_context(Vm *vm, Stream *stream, StreamContext *context);

typedef enum NoticeCode {
    NOTICE_RESOLVE = 1,
    NOTICE_CONNECT,
    NOTICE_AUTH_REQUIRED,
    NOTICE_MIME_TYPE_IS,
    NOTICE_FILE_SIZE_IS,
    NOTICE_REDIRECTED,
    NOTICE_PROGRESS,
    NOTICE_COMPLETED,
    NOTICE_FAILURE,
    NOTICE_AUTH_RESULT,
} NoticeCode;

typedef struct Notice {
    NoticeCode code;
    const char *message; /* or NULL */
    int64_t status;      /* if not 0, the notice is an error */
    int64_t transferred, total;
} Notice;

/* Calls the context's callback, if there is a context and it has one. */
void context_notify(Vm *vm, const StreamContext *context, Notice notice);
