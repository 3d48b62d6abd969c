/* database.c: opening and closing databases, and running their statements. */
#include "lib/sqlite_client/database.h"
#include "site/gateway.h"
#include "value/cleanups.h"
#include <strings.h>

#define MOST_OPEN_FILES 128
#define INSTRUCTIONS_BETWEEN_CHECKS 100

bool sqlite_may_open(Vm *vm, const char *name)
{
    if (strncasecmp(name, "file:", strlen("file:")) == 0)
        return !gateway_is_confined(vm);
    return !sqlite_name_is_file(name) || gateway_allows(vm, name);
}

static int should_stop(void *data)
{
    const SqliteHost *host = data;

    return host->has_fatal_error ||
           (atomic_load_explicit(&host->vm->interrupts, memory_order_relaxed) & INTERRUPT_TIMEOUT);
}

static void close_statement(SqliteDatabase *database, SqliteStatement *statement)
{
    sqlite3_stmt *handle = statement->handle;
    sqlite3_blob *blob = statement->blob;
    bool was_discarding = database->is_discarding;

    statement->handle = NULL;
    statement->blob = NULL;
    *statement->previous_link = statement->next;
    if (statement->next)
        statement->next->previous_link = statement->previous_link;
    statement->previous_link = NULL;
    database->is_discarding = true;
    sqlite3_finalize(handle);
    if (blob)
        sqlite3_blob_close(blob);
    database->is_discarding = was_discarding;
}

static apr_status_t close_handles(void *data)
{
    SqliteDatabase *database = data;
    sqlite3 *handle = database->handle;

    database->handle = NULL;
    while (database->statements)
        close_statement(database, database->statements);
    sqlite3_close_v2(handle);
    database->host->open_file_count -= database->is_file;
    database->is_file = false;
    return APR_SUCCESS;
}

static void release_database(SqliteDatabase *database)
{
    Vm *vm = database->host->vm;

    if (--database->owners > 0)
        return;
    cleanup_remove(vm, database, close_handles);
    vm_free(vm, database, sizeof *database);
}

SqliteDatabase *sqlite_open(Vm *vm, const char *name, int64_t flags, int *failure)
{
    const int script_flags =
        SQLITE_OPEN_READONLY | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_MEMORY;
    SqliteHost *host = sqlite_host(vm);

    *failure = SQLITE_CANTOPEN;
    if (sqlite_name_is_file(name) && host->open_file_count >= MOST_OPEN_FILES)
        return NULL;
    SqliteDatabase *database = vm_allocate(vm, sizeof *database);
    *database = (SqliteDatabase){.host = host, .owners = 1, .is_file = sqlite_name_is_file(name)};
    host->open_file_count += database->is_file;
    cleanup_add(vm, database, close_handles);
    *failure = SQLITE_CALL(database, sqlite3_open_v2(name, &database->handle,
                                                     (int)(flags & script_flags) | SQLITE_OPEN_NOMUTEX, host->name));
    if (*failure != SQLITE_OK) {
        sqlite_free(database);
        return NULL;
    }
    sqlite3_progress_handler(database->handle, INSTRUCTIONS_BETWEEN_CHECKS, should_stop, host);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, NULL);
    sqlite_set_authorizer(database, NULL);
    return database;
}

bool sqlite_close(SqliteDatabase *database)
{
    if (database->call_depth > 0)
        return false;
    SQLITE_CALL(database, close_handles(database));
    return true;
}

void sqlite_free(SqliteDatabase *database)
{
    sqlite_close(database);
    sqlite_release_callbacks(database);
    release_database(database);
}

bool sqlite_check_available(const SqliteDatabase *database)
{
    return !database->host->exclusive_depth ||
           throw_error(database->host->vm, "SQLite cannot be used from an authorizer or a collation");
}

int sqlite_run(SqliteDatabase *database, const char *text)
{
    if (!sqlite_check_available(database))
        return SQLITE_MISUSE;
    return SQLITE_CALL(database, sqlite3_exec(database->handle, text, NULL, NULL, NULL));
}

static void link_statement(SqliteDatabase *database, SqliteStatement *statement)
{
    *statement =
        (SqliteStatement){.database = database, .next = database->statements, .previous_link = &database->statements};
    if (statement->next)
        statement->next->previous_link = &statement->next;
    database->statements = statement;
}

void sqlite_adopt(SqliteDatabase *database, SqliteStatement *statement)
{
    link_statement(database, statement);
    database->owners++;
}

int sqlite_prepare(SqliteDatabase *database, const String *text, SqliteStatement *statement)
{
    sqlite_adopt(database, statement);
    if (!sqlite_check_available(database))
        return SQLITE_MISUSE;
    return SQLITE_CALL(database, sqlite3_prepare_v2(database->handle, text->bytes, -1, &statement->handle, NULL));
}

int sqlite_step(SqliteStatement *statement)
{
    statement->is_running = true;
    return SQLITE_CALL_THEN(statement->database, sqlite3_step(statement->handle), statement->is_running = false);
}

int sqlite_reset(SqliteStatement *statement)
{
    SqliteDatabase *database = statement->database;
    bool was_discarding = database->is_discarding;

    if (database->host->exclusive_depth)
        return SQLITE_MISUSE;
    database->is_discarding = statement->is_running = true;
    return SQLITE_CALL_THEN(database, sqlite3_reset(statement->handle),
                            (database->is_discarding = was_discarding, statement->is_running = false));
}

/* Moves the statement's handles to an entry of the database's own, which lasts until that is closed. */
static void leave_to_database(SqliteDatabase *database, SqliteStatement *statement)
{
    SqliteStatement *orphan = vm_allocate(database->host->vm, sizeof *orphan);

    link_statement(database, orphan);
    orphan->handle = statement->handle;
    orphan->blob = statement->blob;
    statement->handle = NULL;
    statement->blob = NULL;
}

void sqlite_finalize(SqliteStatement *statement)
{
    SqliteDatabase *database = statement->database;

    if (!database)
        return;
    if (database->host->exclusive_depth && statement->previous_link)
        leave_to_database(database, statement);
    statement->database = NULL;
    if (statement->previous_link)
        SQLITE_CALL(database, (close_statement(database, statement), true));
    release_database(database);
}

static int bind_value(sqlite3_stmt *handle, int number, const Value *value, bool is_blob)
{
    if (value_is_int(value))
        return sqlite3_bind_int64(handle, number, value->integer);
    if (value_is_float(value))
        return sqlite3_bind_double(handle, number, value->real);
    if (!value_is_string(value))
        return sqlite3_bind_null(handle, number);
    const String *text = value->string;
    return is_blob ? sqlite3_bind_blob64(handle, number, text->bytes, text->length, SQLITE_TRANSIENT)
                   : sqlite3_bind_text64(handle, number, text->bytes, text->length, SQLITE_TRANSIENT, SQLITE_UTF8);
}

int sqlite_bind(SqliteStatement *statement, int64_t number, const Value *value, bool is_blob)
{
    int clamped = number < 0 || number > INT_MAX ? 0 : (int)number;

    return SQLITE_CALL(statement->database, bind_value(statement->handle, clamped, value, is_blob));
}

bool sqlite_check_idle(Vm *vm, const SqliteStatement *statement)
{
    if (statement->is_running)
        return throw_error(vm, "A statement cannot be used from a callback that it runs");
    return !statement->database || sqlite_check_available(statement->database);
}

Value sqlite_column(Vm *vm, SqliteStatement *statement, int column)
{
    sqlite3_stmt *handle = statement->handle;
    int type = sqlite3_column_type(handle, column);

    if (type == SQLITE_NULL)
        return value_null();
    if (type == SQLITE_INTEGER)
        return value_int(sqlite3_column_int64(handle, column));
    if (type == SQLITE_FLOAT)
        return value_float(sqlite3_column_double(handle, column));
    const void *bytes = SQLITE_CALL(statement->database, type == SQLITE_BLOB ? sqlite3_column_blob(handle, column)
                                                                             : sqlite3_column_text(handle, column));
    return bytes ? value_bytes(vm, bytes, sqlite3_column_bytes(handle, column)) : value_string(string_empty());
}

Array *sqlite_row(Vm *vm, SqliteStatement *statement)
{
    int count = sqlite3_data_count(statement->handle);
    Array *row = array_new(vm, count);

    for (int column = 0; column < count; column++)
        array_push(vm, row, sqlite_column(vm, statement, column));
    return row;
}

String *sqlite_column_name(Vm *vm, SqliteStatement *statement, int column)
{
    const char *name = sqlite3_column_name(statement->handle, column);

    return name ? string_from_text(vm, name) : string_empty();
}

void sqlite_append_escaped(Buffer *buffer, const char *text)
{
    for (const char *quote; (quote = strchr(text, '\'')); text = quote + 1) {
        buffer_append(buffer, text, (size_t)(quote + 1 - text));
        buffer_append_byte(buffer, '\'');
    }
    buffer_append_text(buffer, text);
}

typedef struct Expansion {
    char *text;
    Value copy;
} Expansion;

static void copy_expansion(Vm *vm, void *data)
{
    Expansion *expansion = data;

    expansion->copy = value_text(vm, expansion->text);
}

static Value expand(SqliteStatement *statement)
{
    Expansion expansion = {sqlite3_expanded_sql(statement->handle), value_bool(false)};

    if (expansion.text)
        sqlite_guard(statement->database->host, copy_expansion, &expansion);
    sqlite3_free(expansion.text);
    return expansion.copy;
}

Value sqlite_expanded_text(SqliteStatement *statement)
{
    return SQLITE_CALL(statement->database, expand(statement));
}
