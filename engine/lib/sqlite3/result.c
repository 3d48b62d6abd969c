/* result.c: the class SQLite3Result. */
#include "lib/sqlite3/objects.h"

typedef struct Result {
    Statement *statement; /* its object is owned */
    bool is_private;      /* no script has the statement */
} Result;

static void free_result(Vm *vm, Object *object)
{
    Statement *statement = NATIVE(Result, object)->statement;

    if (!statement)
        return;
    /* A later result of the same statement may be under way. */
    if (statement->newest_result == object && statement->client.handle && !statement->client.is_running)
        sqlite_reset(&statement->client);
    object_release(vm, NATIVE_OBJECT(statement));
}

static void trace_result(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    if (NATIVE(Result, object)->statement)
        tracer_visit_object(tracer, NATIVE_OBJECT(NATIVE(Result, object)->statement));
}

static const ObjectHandlers handlers = {.free = free_result, .trace = trace_result};

BUILTIN_CLASS(SQLite3Result, "class SQLite3Result {}", .handlers = &handlers, .native_size = NATIVE_SIZE(Result),
              .flags = CLASS_NOT_SERIALIZABLE | CLASS_NOT_CLONEABLE);

METHOD(SQLite3Result, __construct, "private", "")
{
    return throw_exception(vm, CLASS(Exception), 0, "SQLite3Result cannot be directly instantiated");
}

bool sqlite_object_new_result(Vm *vm, Statement *statement, bool is_private, Value *result)
{
    int outcome = sqlite_step(&statement->client);

    sqlite_reset(&statement->client);
    if (outcome != SQLITE_ROW && outcome != SQLITE_DONE)
        return sqlite_object_complain_of_error(vm, statement->database, result, "Unable to execute statement: ");
    Object *object = object_new(vm, CLASS(SQLite3Result));
    *NATIVE(Result, object) = (Result){statement, is_private};
    object_retain(NATIVE_OBJECT(statement));
    statement->newest_result = object;
    return give(result, value_object(object));
}

/* Returns the object's statement, or NULL after throwing. */
static Statement *statement_of(Vm *vm, Object *object)
{
    Statement *statement = NATIVE(Result, object)->statement;

    return (statement ? sqlite_object_check_statement(vm, statement, "SQLite3Result")
                      : sqlite_object_throw_closed(vm, "SQLite3Result"))
               ? statement
               : NULL;
}

static Array *number_columns(Vm *vm, SqliteStatement *statement, int64_t mode)
{
    int count = sqlite3_data_count(statement->handle);
    Array *columns = array_new_hash(vm, (size_t)count * (mode & ROW_BY_POSITION ? 2 : 1));

    for (int column = 0; column < count; column++) {
        if (mode & ROW_BY_POSITION)
            array_set(vm, &columns, array_key_int(column), value_int(column));
        String *name = sqlite_column_name(vm, statement, column);
        if (mode & ROW_BY_NAME)
            array_set(vm, &columns, array_key_string(name), value_int(column));
        string_release(vm, name);
    }
    return columns;
}

static const Array *columns_by_key(Vm *vm, Statement *statement, int64_t mode)
{
    int version = sqlite3_stmt_status(statement->client.handle, SQLITE_STMTSTATUS_REPREPARE, false);
    RowShape old = statement->shape;

    if (old.columns && old.mode == mode && old.version == version)
        return old.columns;
    statement->shape = (RowShape){number_columns(vm, &statement->client, mode), mode, version};
    if (old.columns)
        array_release(vm, old.columns);
    return statement->shape.columns;
}

Array *sqlite_object_row(Vm *vm, Statement *statement, int64_t mode)
{
    Array *cells = sqlite_row(vm, &statement->client);

    if (mode == ROW_BY_POSITION)
        return cells;
    Array *row = array_duplicate(vm, columns_by_key(vm, statement, mode));
    ARRAY_FOREACH (row, entry)
        value_store(entry.value, value_retain(&cells->values[entry.value->integer]));
    array_release(vm, cells);
    return row;
}

METHOD(SQLite3Result, fetchArray, "#[Tentative] public", "int $mode = SQLITE3_BOTH: array|false")
{
    Statement *statement = statement_of(vm, self);

    if (!statement)
        return false;
    int outcome = sqlite_step(&statement->client);
    if (outcome == SQLITE_ROW)
        return give(result, value_array(sqlite_object_row(vm, statement, args[0].integer)));
    return outcome == SQLITE_DONE
               ? give(result, value_bool(false))
               : sqlite_object_complain_of_error(vm, statement->database, result, "Unable to execute statement: ");
}

METHOD(SQLite3Result, fetchAll, "public", "int $mode = SQLITE3_BOTH: array|false")
{
    Statement *statement = statement_of(vm, self);
    int outcome;

    if (!statement)
        return false;
    Array *rows = array_new(vm, 0);
    while ((outcome = sqlite_step(&statement->client)) == SQLITE_ROW)
        array_push(vm, rows, value_array(sqlite_object_row(vm, statement, args[0].integer)));
    if (outcome == SQLITE_DONE)
        return give(result, value_array(rows));
    array_release(vm, rows);
    return sqlite_object_complain_of_error(vm, statement->database, result, "Unable to execute statement: ");
}

METHOD(SQLite3Result, numColumns, "#[Tentative] public", ": int")
{
    Statement *statement = statement_of(vm, self);

    return statement && give(result, value_int(sqlite3_column_count(statement->client.handle)));
}

METHOD(SQLite3Result, columnName, "#[Tentative] public", "int $column: string|false")
{
    Statement *statement = statement_of(vm, self);

    if (!statement)
        return false;
    bool exists = (uint64_t)args[0].integer < (uint64_t)sqlite3_column_count(statement->client.handle);
    return give(result, exists ? value_string(sqlite_column_name(vm, &statement->client, (int)args[0].integer))
                               : value_bool(false));
}

METHOD(SQLite3Result, columnType, "#[Tentative] public", "int $column: int|false")
{
    Statement *statement = statement_of(vm, self);

    if (!statement)
        return false;
    int count = sqlite3_data_count(statement->client.handle);
    if (count == 0)
        return give(result, value_bool(false));
    return give(result, value_int((uint64_t)args[0].integer < (uint64_t)count
                                      ? sqlite3_column_type(statement->client.handle, (int)args[0].integer)
                                      : SQLITE_NULL));
}

METHOD(SQLite3Result, reset, "#[Tentative] public", ": bool")
{
    Statement *statement = statement_of(vm, self);

    return statement && give(result, value_bool(sqlite_reset(&statement->client) == SQLITE_OK));
}

METHOD(SQLite3Result, finalize, "#[Tentative] public", ": true")
{
    Statement *statement = statement_of(vm, self);

    if (!statement)
        return false;
    if (NATIVE(Result, self)->is_private)
        sqlite_finalize(&statement->client);
    else
        sqlite_reset(&statement->client);
    return give(result, value_bool(true));
}
