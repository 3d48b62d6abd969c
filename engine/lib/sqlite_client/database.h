/* database.h: a request's SQLite database with its statements and callbacks, for SQLite3 and PDO alike.
 * It is closed with the request at the latest. Any call that can run SQL can run PHP code. */
#pragma once
#include "lib/sqlite_client/host.h"
#include "request/stream.h"
#include "vm/callable.h"

typedef struct SqliteDatabase {
    sqlite3 *handle; /* NULL once closed */
    SqliteHost *host;
    uint32_t owners;
    uint32_t call_depth; /* while it is not 0, a callback is running, which may not close it */
    bool is_file;
    bool is_discarding; /* a statement is being reset, and nothing wants what its aggregates have gathered */
    bool follows_pdo;   /* in its callbacks: a result of the wrong type throws */
    Object *owner;      /* borrowed: the SQLite3 that `complain` reports a wrong result for */
    void (*complain)(Vm *vm, Object *owner, const char *message);
    struct SqliteStatement *statements;
    struct SqliteCallback *callbacks;
    Callable authorizer; /* its `function` is NULL if there is none */
} SqliteDatabase;

/* A prepared statement or an open blob. Its owner embeds it, zeroed. */
typedef struct SqliteStatement {
    sqlite3_stmt *handle; /* NULL for an empty statement, and once it or its database is closed */
    sqlite3_blob *blob;
    SqliteDatabase *database; /* owned, or NULL once it is finalized */
    struct SqliteStatement *next, **previous_link;
    bool is_running;
} SqliteStatement;

/* Evaluates a call of the library that can allocate, wait or call back. `afterwards` runs even after a fatal error. */
#define SQLITE_CALL_THEN(database, expression, afterwards) \
    ({ \
        SqliteDatabase *called = (database); \
        SqliteCall call = sqlite_enter(called->host, called->handle); \
        called->call_depth++; \
        __auto_type outcome = (expression); \
        afterwards; \
        called->call_depth--; \
        sqlite_leave(&call); \
        sqlite_check_fatal_error(called->host); \
        outcome; \
    })
#define SQLITE_CALL(database, expression) SQLITE_CALL_THEN(database, expression, (void)0)

/* Whether open_basedir admits the name. It warns if not. */
bool sqlite_may_open(Vm *vm, const char *name);

/* Returns an owned database, or NULL with SQLite's code in `failure`. */
SqliteDatabase *sqlite_open(Vm *vm, const char *name, int64_t flags, int *failure);

/* Finalizes its statements too. Returns false, doing nothing, from one of its callbacks. */
bool sqlite_close(SqliteDatabase *database);

/* For the object that opened it: closes it, and releases it and its callbacks. */
void sqlite_free(SqliteDatabase *database);

/* These return SQLite's code. A prepared statement must be finalized, even if that failed. */
int sqlite_run(SqliteDatabase *database, const char *text);
int sqlite_prepare(SqliteDatabase *database, const String *text, SqliteStatement *statement);
int sqlite_step(SqliteStatement *statement);
int sqlite_reset(SqliteStatement *statement);
void sqlite_finalize(SqliteStatement *statement);

/* Binds null, an int, a float or a string to the parameter with that number, from 1. */
int sqlite_bind(SqliteStatement *statement, int64_t number, const Value *value, bool is_blob);

/* Throws Error while an authorizer or a collation is running. Whatever runs SQL here checks that by itself. */
MUST_CHECK bool sqlite_check_available(const SqliteDatabase *database);

/* The same, and also if one of the statement's own callbacks is running, which must leave it alone. */
MUST_CHECK bool sqlite_check_idle(Vm *vm, const SqliteStatement *statement);

/* Return the current row's cell, and the list of all of them. */
Value sqlite_column(Vm *vm, SqliteStatement *statement, int column);
Array *sqlite_row(Vm *vm, SqliteStatement *statement);
String *sqlite_column_name(Vm *vm, SqliteStatement *statement, int column);

/* Returns an owned stream on a blob, which keeps `owner` alive; or NULL, with the database's error. */
Stream *sqlite_open_blob(SqliteDatabase *database, Object *owner, const char *schema, const char *table,
                         const char *column, int64_t row, bool is_writable);

/* Returns the statement's text with its parameters in it, or false if that is too long. */
Value sqlite_expanded_text(SqliteStatement *statement);

/* Appends the text with each single quote doubled. */
void sqlite_append_escaped(Buffer *buffer, const char *text);

/* For blob.c. */
void sqlite_adopt(SqliteDatabase *database, SqliteStatement *statement);

/* Callbacks (callbacks.c). These retain the callables. */

bool sqlite_add_function(SqliteDatabase *database, const String *name, const Callable *function, int64_t argument_count,
                         int64_t flags);
bool sqlite_add_aggregate(SqliteDatabase *database, const String *name, const Callable *step, const Callable *finish,
                          int64_t argument_count);
bool sqlite_add_collation(SqliteDatabase *database, const String *name, const Callable *compare);

/* `authorizer` may be NULL. It is asked only about what the server's own rules allow. */
void sqlite_set_authorizer(SqliteDatabase *database, const Callable *authorizer);

void sqlite_trace_callbacks(const SqliteDatabase *database, Tracer *tracer);
void sqlite_release_callbacks(SqliteDatabase *database);
