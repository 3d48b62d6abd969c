/* wrapper.h: wrappers, each of which serves the URLs of one scheme. */
#pragma once
#include "request/streams/context.h"

typedef struct Wrapper Wrapper;

/* What is asked of a wrapper. */
typedef struct Errand {
    const Wrapper *wrapper;
    const char *path; /* the whole URL; for `file`, without its scheme */
    StreamContext *context;
    uint32_t options; /* StreamOptions */
    const char *mode;
    Buffer failure; /* why opening failed: see errand_fail() */
} Errand;

/* The values are those that a script's wrapper sees. */
typedef enum StatOption {
    STAT_LINK = 1,
    STAT_QUIET = 2,
    STAT_UNCACHED = 4,
} StatOption;

typedef enum Metadata {
    METADATA_TOUCH = 1, /* its value is [], or [modification, access] */
    METADATA_OWNER_NAME,
    METADATA_OWNER,
    METADATA_GROUP_NAME,
    METADATA_GROUP,
    METADATA_ACCESS,
} Metadata;

/* Any function may be NULL. Those that do not open report their own failures. */
struct Wrapper {
    const char *scheme;
    const char *label;  /* the "wrapper_type" */
    bool is_url;        /* allow_url_fopen and allow_url_include apply */
    const Class *class; /* a script's */
    Stream *(*open)(Vm *vm, Errand *errand);
    Stream *(*open_directory)(Vm *vm, Errand *errand);
    bool (*stat)(Vm *vm, const Errand *errand, uint32_t options, struct stat *status);
    bool (*unlink)(Vm *vm, const Errand *errand);
    bool (*rename)(Vm *vm, const Errand *errand, const char *to);
    bool (*make_directory)(Vm *vm, const Errand *errand, int64_t mode, bool is_recursive);
    bool (*remove_directory)(Vm *vm, const Errand *errand);
    bool (*change)(Vm *vm, const Errand *errand, Metadata metadata, const Value *value);
};

/* STREAM_WRAPPER(glob, .scheme = "glob", ...) defines `glob_wrapper`. */
#define STREAM_WRAPPER(identifier, ...) \
    const Wrapper identifier##_wrapper = {__VA_ARGS__}; \
    static const Wrapper *const wrapper_entry_##identifier __attribute__((section("phtml_wrappers"), used)) = \
        &identifier##_wrapper

extern const Wrapper file_wrapper;

/* Finds the path's wrapper. Returns false if there is none that may be used, with a warning if `options` ask for it. */
bool errand_prepare(Vm *vm, Errand *errand, const char *path, uint32_t options, StreamContext *context);

/* Adds a reason to the warning "Failed to open stream", and returns NULL. */
Stream *errand_fail(Errand *errand, const char *format, ...) PRINTF_LIKE(2, 3);

/* As stream_open(). */
Stream *stream_open_directory(Vm *vm, const char *path, uint32_t options, StreamContext *context);

/* The same for either, where `reason` gets the owned text of the warning, after "name(path): ", in its place. */
Stream *stream_open_or_explain(Vm *vm, Errand *errand, const char *path, String **reason);

/* Whether allow_url_include is on. */
bool urls_may_be_included(Vm *vm);

/* The request's wrappers by scheme, as a borrowed table; the one that is built in for a scheme, or NULL; and a change.
 * A wrapper of NULL unregisters the scheme. */
const Array *wrappers_table(Vm *vm);
const Wrapper *wrapper_find_builtin(const char *scheme, size_t length);
void wrapper_assign(Vm *vm, const String *scheme, const Wrapper *wrapper);

/* Returns a wrapper, for the request, that calls the methods of a script's class. */
const Wrapper *user_wrapper_new(Vm *vm, const Class *class, bool is_url);

/* stat() and lstat() through a wrapper. The last answer to each is kept, as PHP does, until it is forgotten. */
bool stat_cache_find(Vm *vm, const Errand *errand, const String *path, uint32_t options, struct stat *status);
void stat_cache_forget(Vm *vm);

/* Does chown() or chgrp() on a plain path, for a name or a number, with fchownat()'s flags. */
bool file_change_owner(Vm *vm, const char *path, const Value *owner, bool is_group, int flags);
