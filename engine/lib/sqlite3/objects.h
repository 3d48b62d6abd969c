/* objects.h: the native parts of SQLite3, SQLite3Stmt and SQLite3Result. */
#pragma once
#include "lib/builtin.h"
#include "lib/sqlite_client/database.h"

typedef struct Database {
    SqliteDatabase *client; /* NULL before it is opened; its handle is NULL once it is closed */
    bool throws;
} Database;

/* What the rows of a statement have in common. */
typedef struct RowShape {
    Array *columns; /* by a row's keys, the number of the column that each stands for; or NULL */
    int64_t mode;
    int version; /* how often SQLite has compiled the statement again, which can change its columns */
} RowShape;

typedef struct Statement {
    SqliteStatement client;
    Database *database;          /* its object is owned; or NULL */
    Array *values;               /* values or references by the parameter's number */
    Array *types;                /* under the same keys */
    const Object *newest_result; /* only ever compared */
    RowShape shape;
} Statement;

/* Warns, or throws if the database has enabled exceptions. Then the method returns false. */
bool sqlite_object_complain(Vm *vm, const Database *database, Value *result, int code, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* The same for the database's last error, after `prefix`. It is silent if an exception is pending. */
bool sqlite_object_complain_of_error(Vm *vm, const Database *database, Value *result, const char *prefix);

bool sqlite_object_throw_closed(Vm *vm, const char *class);

/* Gives a new SQLite3Stmt, or false after complaining. */
bool sqlite_object_new_statement(Vm *vm, Database *database, const String *text, Value *result);

/* Whether the statement is open, and none of its callbacks is running. Else it throws about an object of `class`. */
MUST_CHECK bool sqlite_object_check_statement(Vm *vm, const Statement *statement, const char *class);

/* Runs it up to its first row and rewinds it, as PHP does, and gives a new SQLite3Result, or false after complaining.
 * With `is_private`, the result's finalize() closes the statement. */
bool sqlite_object_new_result(Vm *vm, Statement *statement, bool is_private, Value *result);

enum {
    ROW_BY_NAME = 1,
    ROW_BY_POSITION = 2,
};

/* Returns the owned array of the current row. */
Array *sqlite_object_row(Vm *vm, Statement *statement, int64_t mode);
