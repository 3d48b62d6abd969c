/* driver.c: PDO on SQLite. */
#include "lib/pdo_sqlite/driver.h"

#define BUSY_SECONDS 60

EXTENSION(pdo_sqlite);

enum {
    ATTR_OPEN_FLAGS = 1000,
    ATTR_READONLY_STATEMENT,
    ATTR_EXTENDED_RESULT_CODES,
    ATTR_BUSY_STATEMENT,
    ATTR_TRANSACTION_MODE = 1005,
};

static const char *const beginnings[] = {"BEGIN DEFERRED TRANSACTION", "BEGIN IMMEDIATE TRANSACTION",
                                         "BEGIN EXCLUSIVE TRANSACTION"};

typedef struct Cursor {
    SqliteStatement statement;
    bool has_unread_row; /* executing has stepped to the first */
    bool is_active;
} Cursor;

static SqliteDatabase *database_of(const PdoConnection *connection)
{
    return ((SqliteLink *)connection->data)->database;
}

static bool fail(Vm *vm, PdoError *error, const SqliteDatabase *database)
{
    int code = sqlite3_errcode(database->handle);
    const char *state = code == SQLITE_NOTFOUND     ? "42S02"
                        : code == SQLITE_INTERRUPT  ? "01002"
                        : code == SQLITE_NOLFS      ? "HYC00"
                        : code == SQLITE_TOOBIG     ? "22001"
                        : code == SQLITE_CONSTRAINT ? "23000"
                                                    : "HY000";

    return pdo_set_error(vm, error, state, code, sqlite3_errmsg(database->handle));
}

/* Connections */

static void set_busy_seconds(const SqliteDatabase *database, int64_t seconds)
{
    sqlite3_busy_timeout(database->handle, seconds <= 0 ? 0 : seconds > INT_MAX / 1000 ? INT_MAX : (int)seconds * 1000);
}

static bool open_link(Vm *vm, PdoConnection *connection, const PdoLogin *login)
{
    int64_t flags = pdo_option(vm, login->options, ATTR_OPEN_FLAGS, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    SqliteLink *link = connection->data = heap_allocate_zeroed(&vm->heap, sizeof *link);
    int failure;

    if (!sqlite_may_open(vm, login->source))
        return throw_exception(vm, CLASS(PDOException), 0, "open_basedir prohibits opening %s", login->source);
    link->database = sqlite_open(vm, login->source, flags | SQLITE_OPEN_URI, &failure);
    if (!link->database)
        return pdo_set_error(vm, &connection->error, "HY000", failure, sqlite3_errstr(failure));
    link->database->follows_pdo = true;
    set_busy_seconds(link->database, BUSY_SECONDS);
    return true;
}

static void disconnect(Vm *vm, PdoConnection *connection)
{
    if (database_of(connection))
        sqlite_free(database_of(connection));
    vm_free(vm, connection->data, sizeof(SqliteLink));
}

static void trace(PdoConnection *connection, Tracer *tracer)
{
    sqlite_trace_callbacks(database_of(connection), tracer);
}

static bool run_text(Vm *vm, PdoConnection *connection, const char *text)
{
    return (sqlite_run(database_of(connection), text) == SQLITE_OK && !vm->exception) ||
           fail(vm, &connection->error, database_of(connection));
}

static bool run(Vm *vm, PdoConnection *connection, const String *text, int64_t *row_count)
{
    bool has_run = run_text(vm, connection, text->bytes);

    *row_count = sqlite3_changes64(database_of(connection)->handle);
    return has_run;
}

static bool transact(Vm *vm, PdoConnection *connection, PdoTransactionStep step)
{
    const SqliteLink *link = connection->data;

    return run_text(vm, connection,
                    step == PDO_BEGIN    ? beginnings[link->transaction_mode]
                    : step == PDO_COMMIT ? "COMMIT"
                                         : "ROLLBACK");
}

static bool is_in_transaction(PdoConnection *connection)
{
    return !sqlite3_get_autocommit(database_of(connection)->handle);
}

static String *quote(Vm *vm, PdoConnection *connection, const String *text, UNUSED int64_t type)
{
    const char *refusal = "SQLite PDO::quote does not support null bytes";
    Buffer quoted = buffer_new(vm);

    if (string_has_nul(text)) {
        if (connection->error_mode == PDO_ERRMODE_EXCEPTION)
            throw_exception(vm, CLASS(PDOException), 0, "%s", refusal);
        else if (connection->error_mode == PDO_ERRMODE_WARNING)
            builtin_warning(vm, "%s", refusal);
        return NULL;
    }
    buffer_append_byte(&quoted, '\'');
    sqlite_append_escaped(&quoted, text->bytes);
    buffer_append_byte(&quoted, '\'');
    return buffer_finish(&quoted);
}

static String *last_insert_id(Vm *vm, PdoConnection *connection)
{
    return string_from_int(vm, sqlite3_last_insert_rowid(database_of(connection)->handle));
}

static bool get_attribute(Vm *vm, PdoConnection *connection, int64_t attribute, Value *result)
{
    if (attribute == ATTR_TRANSACTION_MODE)
        return give(result, value_int(((SqliteLink *)connection->data)->transaction_mode));
    return (attribute == PDO_ATTR_CLIENT_VERSION || attribute == PDO_ATTR_SERVER_VERSION) &&
           give(result, value_text(vm, sqlite3_libversion()));
}

static bool set_attribute(Vm *vm, PdoConnection *connection, int64_t attribute, const Value *value)
{
    SqliteLink *link = connection->data;
    int64_t number;

    if ((attribute != PDO_ATTR_TIMEOUT && attribute != ATTR_EXTENDED_RESULT_CODES &&
         attribute != ATTR_TRANSACTION_MODE) ||
        !pdo_read_int(vm, value, &number))
        return false;
    if (attribute == PDO_ATTR_TIMEOUT)
        set_busy_seconds(link->database, number);
    else if (attribute == ATTR_EXTENDED_RESULT_CODES)
        sqlite3_extended_result_codes(link->database->handle, number != 0);
    else if ((uint64_t)number < COUNT_OF(beginnings))
        link->transaction_mode = number;
    else
        return false;
    return true;
}

/* Statements */

static bool prepare(Vm *vm, PdoStatement *statement, const Array *options)
{
    SqliteDatabase *database = database_of(statement->connection);
    Cursor *cursor = statement->data = heap_allocate_zeroed(&vm->heap, sizeof *cursor);

    if (pdo_option(vm, options, PDO_ATTR_CURSOR, 0) != 0)
        return false;
    return sqlite_prepare(database, statement->text, &cursor->statement) == SQLITE_OK ||
           fail(vm, &statement->error, database);
}

static void free_statement(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;

    sqlite_finalize(&cursor->statement);
    vm_free(vm, cursor, sizeof *cursor);
}

static bool close_cursor(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;

    if (!sqlite_check_idle(vm, &cursor->statement))
        return false;
    cursor->is_active = cursor->has_unread_row = false;
    sqlite_reset(&cursor->statement);
    return true;
}

/* Afterwards the cursor is active only if it is on a row. */
static bool step(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;
    SqliteDatabase *database = cursor->statement.database;
    int outcome = sqlite_step(&cursor->statement);

    cursor->is_active = outcome == SQLITE_ROW;
    if (outcome == SQLITE_ROW)
        return true;
    if (outcome == SQLITE_DONE)
        statement->row_count = sqlite3_changes64(database->handle);
    else
        fail(vm, &statement->error, database);
    sqlite_reset(&cursor->statement);
    return outcome == SQLITE_DONE;
}

static void name_columns(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;
    int count = sqlite3_column_count(cursor->statement.handle);

    if (statement->is_executed && (uint32_t)count == statement->names->count)
        return;
    Array *names = array_new(vm, count);
    for (int column = 0; column < count; column++)
        array_push(vm, names, value_string(sqlite_column_name(vm, &cursor->statement, column)));
    pdo_set_columns(vm, statement, names);
}

static int64_t find_parameter(PdoStatement *statement, const String *name)
{
    sqlite3_stmt *handle = ((Cursor *)statement->data)->statement.handle;

    return statement->is_executed ? sqlite3_bind_parameter_index(handle, name->bytes) - 1 : -1;
}

static bool execute(Vm *vm, PdoStatement *statement, const PdoBindings *arguments)
{
    Cursor *cursor = statement->data;
    sqlite3_stmt *handle = cursor->statement.handle;

    if (!handle || !close_cursor(vm, statement))
        return !handle;
    ARRAY_FOREACH (arguments->values, entry) {
        int64_t number = entry.key.string            ? sqlite3_bind_parameter_index(handle, entry.key.string->bytes)
                         : entry.key.index < INT_MAX ? entry.key.index + 1
                                                     : 0;
        bool is_blob = (pdo_bound_type(arguments, entry.key) & PDO_PARAM_TYPE_MASK) == PDO_PARAM_LOB;
        if (sqlite_bind(&cursor->statement, number, entry.value, is_blob) != SQLITE_OK)
            return fail(vm, &statement->error, cursor->statement.database);
    }
    if (!step(vm, statement))
        return false;
    cursor->has_unread_row = cursor->is_active;
    name_columns(vm, statement);
    return true;
}

static Array *fetch(Vm *vm, PdoStatement *statement)
{
    Cursor *cursor = statement->data;
    int64_t row_count = statement->row_count;

    if (!sqlite_check_idle(vm, &cursor->statement))
        return NULL;
    if (cursor->is_active && !cursor->has_unread_row)
        step(vm, statement);
    statement->row_count = row_count;
    cursor->has_unread_row = false;
    return cursor->is_active ? sqlite_row(vm, &cursor->statement) : NULL;
}

static Array *describe_column(Vm *vm, PdoStatement *statement, uint32_t column, const String *name)
{
    Cursor *cursor = statement->data;
    sqlite3_stmt *handle = cursor->statement.handle;

    if (!handle || !sqlite_check_idle(vm, &cursor->statement))
        return NULL;
    int type = cursor->is_active ? sqlite3_column_type(handle, (int)column) : SQLITE_NULL;
    const char *declared = sqlite3_column_decltype(handle, (int)column);
    const char *table = sqlite3_column_table_name(handle, (int)column);
    Array *meta = array_new_hash(vm, 8), *flags = array_new(vm, 1);
    array_set_text(vm, &meta, "native_type",
                   value_text(vm, type == SQLITE_NULL      ? "null"
                                  : type == SQLITE_FLOAT   ? "double"
                                  : type == SQLITE_INTEGER ? "integer"
                                                           : "string"));
    array_set_text(vm, &meta, "pdo_type",
                   value_int(type == SQLITE_NULL      ? PDO_PARAM_NULL
                             : type == SQLITE_INTEGER ? PDO_PARAM_INT
                                                      : PDO_PARAM_STR));
    if (declared)
        array_set_text(vm, &meta, "sqlite:decl_type", value_text(vm, declared));
    if (table)
        array_set_text(vm, &meta, "table", value_text(vm, table));
    if (type == SQLITE_BLOB)
        array_push(vm, flags, value_text(vm, "blob"));
    array_set_text(vm, &meta, "flags", value_array(flags));
    array_set_text(vm, &meta, "name", value_string(string_retain(name)));
    array_set_text(vm, &meta, "len", value_int(-1));
    array_set_text(vm, &meta, "precision", value_int(0));
    return meta;
}

static bool get_statement_attribute(UNUSED Vm *vm, PdoStatement *statement, int64_t attribute, Value *result)
{
    sqlite3_stmt *handle = ((Cursor *)statement->data)->statement.handle;

    if (attribute == ATTR_READONLY_STATEMENT)
        return give(result, value_bool(sqlite3_stmt_readonly(handle)));
    if (attribute == ATTR_BUSY_STATEMENT)
        return give(result, value_bool(sqlite3_stmt_busy(handle)));
    return attribute == PDO_ATTR_EMULATE_PREPARES && give(result, value_bool(false));
}

const PdoDriver pdo_sqlite_driver = {
    .name = "sqlite",
    .class_name = "Pdo\\Sqlite",
    .connect = open_link,
    .disconnect = disconnect,
    .trace = trace,
    .find_method = pdo_sqlite_find_method,
    .run = run,
    .transact = transact,
    .is_in_transaction = is_in_transaction,
    .quote = quote,
    .last_insert_id = last_insert_id,
    .get_attribute = get_attribute,
    .set_attribute = set_attribute,
    .get_statement_attribute = get_statement_attribute,
    .prepare = prepare,
    .free_statement = free_statement,
    .find_parameter = find_parameter,
    .execute = execute,
    .fetch = fetch,
    .close_cursor = close_cursor,
    .describe_column = describe_column,
};
