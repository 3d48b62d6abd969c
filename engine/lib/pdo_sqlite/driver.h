/* driver.h: what PDO's SQLite driver keeps for a connection. */
#pragma once
#include "lib/pdo/pdo.h"
#include "lib/sqlite_client/database.h"

typedef struct SqliteLink {
    SqliteDatabase *database;
    int64_t transaction_mode;
} SqliteLink;

/* Finds the methods that PDO itself had before Pdo\Sqlite, such as sqliteCreateFunction(). */
bool pdo_sqlite_find_method(Vm *vm, Object *object, const String *name, Callable *method);
