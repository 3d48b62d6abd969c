/* host.h: what SQLite runs on during one request: the request's files, its time, and an allowance of memory.
 *
 * A fatal error must not jump over SQLite's frames. So whatever SQLite calls back runs under sqlite_guard(), which
 * notes the error and lets the library unwind, and SQLITE_CALL carries it on afterwards. */
#pragma once
#include "value/upcalls.h"
#include <sqlite3.h>

typedef struct SqliteHost {
    sqlite3_vfs file_system; /* the request's own, which also keeps shared caches apart from other requests' */
    sqlite3_vfs *standard_file_system;
    Vm *vm;
    sqlite3 *running; /* the handle of the innermost SQLITE_CALL; NULL outside one, as when the pool is cleared */
    int64_t memory_used;
    uint32_t open_file_count;
    uint32_t exclusive_depth; /* while it is not 0, a callback is running that may not use SQLite */
    bool has_fatal_error, has_overslept;
    char name[40];
} SqliteHost;

SqliteHost *sqlite_host(Vm *vm);

/* For SQLITE_CALL. `handle` is NULL while one is being opened. */
typedef struct SqliteCall {
    SqliteHost *host, *outer_host;
    sqlite3 *outer_handle;
} SqliteCall;

SqliteCall sqlite_enter(SqliteHost *host, sqlite3 *handle);
void sqlite_leave(const SqliteCall *call);

/* Ends the request if a fatal error happened, or its time ran out, inside the library. */
void sqlite_check_fatal_error(SqliteHost *host);

/* Runs `step` from a callback. Returns false if the request is ending, and the callback should fail. */
bool sqlite_guard(SqliteHost *host, void (*step)(Vm *vm, void *data), void *data);

/* Whether open_basedir admits the name of a database. It admits no URI, which could choose another file system. */
bool sqlite_admits(SqliteHost *host, const char *name);

static inline bool sqlite_name_is_file(const char *name)
{
    return *name && strcmp(name, ":memory:") != 0;
}
