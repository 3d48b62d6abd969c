/* filter.h: filters, which change what is read from a stream or written to it. */
#pragma once
#include "request/streams/internal.h"

/* The values of both are PHP's PSFS_ constants. */
typedef enum FilterFlush {
    FILTER_GO_ON,
    FILTER_FLUSH, /* give up what is held back, if the format allows */
    FILTER_CLOSE, /* the input has ended */
} FilterFlush;

typedef enum FilterOutcome {
    FILTER_FAILED,
    FILTER_FEED_ME, /* there is nothing to pass on */
    FILTER_PASS_ON,
} FilterOutcome;

typedef struct Filter Filter;

typedef struct FilterCall {
    const String *input; /* may be empty */
    Buffer output;
    FilterFlush flush;
    size_t consumed; /* what fwrite() reports; it starts as the input's length */
} FilterCall;

typedef struct FilterMethods {
    size_t size; /* of the struct that starts with the Filter */
    FilterOutcome (*run)(Vm *vm, Filter *filter, FilterCall *call);
    void (*free)(Vm *vm, Filter *filter); /* or NULL. The end of a request may not call it */
} FilterMethods;

struct Filter {
    const FilterMethods *methods;
    Filter *next;
    Stream *stream;
    Resource *resource; /* owned, if the script was given one */
};

/* Returns a filter whose kind's own fields are zero. */
Filter *filter_new(Vm *vm, const FilterMethods *methods);
void filter_free(Vm *vm, Filter *filter);

typedef struct FilterFactory {
    const char *pattern; /* a name, or one that ends in ".*" */
    /* `parameters` is undefined if there are none. Returns NULL for a name or parameters that it does not accept. */
    Filter *(*create)(Vm *vm, const char *name, const Value *parameters);
} FilterFactory;

/* STREAM_FILTER(zlib, "zlib.*", create_filter); */
#define STREAM_FILTER(identifier, pattern, create) \
    static const FilterFactory filter_factory_##identifier = {pattern, create}; \
    static const FilterFactory *const filter_entry_##identifier __attribute__((section("phtml_filters"), used)) = \
        &filter_factory_##identifier

/* Finds the factory, built in or the script's. Returns NULL after PHP's warning. */
Filter *filter_create(Vm *vm, const char *name, const Value *parameters);

/* Returns an owned list of the patterns. */
Array *filters_list(Vm *vm);

/* Has a class of the script's serve that pattern. Returns false if it is taken. */
bool filter_register(Vm *vm, String *pattern, String *class_name);
Filter *user_filter_create(Vm *vm, const char *name, const String *class_name, const Value *parameters);

/* Takes `filter` even on failure. One that is appended for reading gets what was read ahead. */
bool stream_add_filter(Vm *vm, Stream *stream, Filter *filter, bool for_reading, bool at_front);

/* Passes on what the filter holds back, and frees it. If that fails, it stays. */
bool stream_remove_filter(Vm *vm, Filter *filter);

/* For the stream layer, which has entered the stream. Both take `input`, which may be NULL, and pass it from `first`
 * on: one to the stream's buffer, and one to its write method, with stream_write()'s result. */
bool filters_read(Vm *vm, Stream *stream, Filter *first, String *input, FilterFlush flush);
ssize_t filters_write(Vm *vm, Stream *stream, Filter *first, String *input, FilterFlush flush);
void filters_free(Vm *vm, Filter **chain);
ssize_t stream_write_unfiltered(Vm *vm, Stream *stream, const char *bytes, size_t length);
