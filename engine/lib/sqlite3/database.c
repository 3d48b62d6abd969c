/* database.c: the class SQLite3. */
#include "lib/sqlite3/objects.h"
#include "vm/frame.h"

EXTENSION(sqlite3);
SETTING(sqlite3_defensive, "sqlite3.defensive", "1", SETTING_USER, NULL);

CONSTANT_INT(SQLITE3_ASSOC, ROW_BY_NAME);
CONSTANT_INT(SQLITE3_NUM, ROW_BY_POSITION);
CONSTANT_INT(SQLITE3_BOTH, ROW_BY_NAME | ROW_BY_POSITION);
CONSTANT_INT(SQLITE3_INTEGER, SQLITE_INTEGER);
CONSTANT_INT(SQLITE3_FLOAT, SQLITE_FLOAT);
/* sqlite3.h has a macro of this name. */
CONSTANT_ENTRY(constant_sqlite3_text, .name = "SQLITE3_TEXT", .type = TYPE_INT, .integer = SQLITE_TEXT);
CONSTANT_INT(SQLITE3_BLOB, SQLITE_BLOB);
CONSTANT_INT(SQLITE3_NULL, SQLITE_NULL);
CONSTANT_INT(SQLITE3_OPEN_READONLY, SQLITE_OPEN_READONLY);
CONSTANT_INT(SQLITE3_OPEN_READWRITE, SQLITE_OPEN_READWRITE);
CONSTANT_INT(SQLITE3_OPEN_CREATE, SQLITE_OPEN_CREATE);
CONSTANT_INT(SQLITE3_DETERMINISTIC, SQLITE_DETERMINISTIC);

static void free_database(UNUSED Vm *vm, Object *object)
{
    if (NATIVE(Database, object)->client)
        sqlite_free(NATIVE(Database, object)->client);
}

static void trace_database(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    if (NATIVE(Database, object)->client)
        sqlite_trace_callbacks(NATIVE(Database, object)->client, tracer);
}

static const ObjectHandlers handlers = {.free = free_database, .trace = trace_database};

BUILTIN_CLASS(SQLite3Exception, "class SQLite3Exception extends Exception {}", .flags = CLASS_FORBIDS_DYNAMIC);
BUILTIN_CLASS(SQLite3,
              "class SQLite3 { public const int OK = 0, DENY = 1, IGNORE = 2, CREATE_INDEX = 1, CREATE_TABLE = 2,"
              " CREATE_TEMP_INDEX = 3, CREATE_TEMP_TABLE = 4, CREATE_TEMP_TRIGGER = 5, CREATE_TEMP_VIEW = 6,"
              " CREATE_TRIGGER = 7, CREATE_VIEW = 8, DELETE = 9, DROP_INDEX = 10, DROP_TABLE = 11,"
              " DROP_TEMP_INDEX = 12, DROP_TEMP_TABLE = 13, DROP_TEMP_TRIGGER = 14, DROP_TEMP_VIEW = 15,"
              " DROP_TRIGGER = 16, DROP_VIEW = 17, INSERT = 18, PRAGMA = 19, READ = 20, SELECT = 21, TRANSACTION = 22,"
              " UPDATE = 23, ATTACH = 24, DETACH = 25, ALTER_TABLE = 26, REINDEX = 27, ANALYZE = 28,"
              " CREATE_VTABLE = 29, DROP_VTABLE = 30, FUNCTION = 31, SAVEPOINT = 32, COPY = 0, RECURSIVE = 33; }",
              .handlers = &handlers, .native_size = NATIVE_SIZE(Database),
              .flags = CLASS_NOT_SERIALIZABLE | CLASS_NOT_CLONEABLE);

/* Errors */

bool sqlite_object_complain(Vm *vm, const Database *database, Value *result, int code, const char *format, ...)
{
    Buffer message = buffer_new(vm);
    va_list arguments;

    va_start(arguments, format);
    buffer_append_vformat(&message, format, arguments);
    va_end(arguments);
    if (database->throws)
        throw_exception(vm, CLASS(SQLite3Exception), code, "%s", buffer_text(&message));
    else
        builtin_warning(vm, "%s", buffer_text(&message));
    buffer_free(&message);
    return !vm->exception && give(result, value_bool(false));
}

bool sqlite_object_complain_of_error(Vm *vm, const Database *database, Value *result, const char *prefix)
{
    sqlite3 *handle = database->client->handle;

    return !vm->exception && sqlite_object_complain(vm, database, result, sqlite3_errcode(handle), "%s%s", prefix,
                                                    sqlite3_errmsg(handle));
}

static void complain_of_callback(Vm *vm, Object *owner, const char *message)
{
    sqlite_object_complain(vm, NATIVE(Database, owner), &(Value){0}, 0, "%s", message);
}

bool sqlite_object_throw_closed(Vm *vm, const char *class)
{
    return throw_error(vm, "The %s object has not been correctly initialised or is already closed", class);
}

/* Returns the open database, or NULL after throwing. */
static SqliteDatabase *client_of(Vm *vm, Object *object)
{
    SqliteDatabase *client = NATIVE(Database, object)->client;

    if (client && client->handle)
        return client;
    sqlite_object_throw_closed(vm, "SQLite3");
    return NULL;
}

/* Opening and closing */

static NATIVE_BODY(open_database)
{
    Database *database = NATIVE(Database, self);
    const char *name = args[0].string->bytes;
    int failure;

    if (!argument_has_no_nul(vm, 1))
        return false;
    /* This class takes no URIs, though the system's library may. */
    const char *path = strncmp(name, "file:", strlen("file:")) == 0 ? vm_format(vm, "./%s", name) : name;
    if (!sqlite_may_open(vm, path))
        return throw_exception(vm, CLASS(Exception), 0, "open_basedir prohibits opening %s", name);
    if (database->client && (database->client->handle || database->client->call_depth > 0))
        return throw_exception(vm, CLASS(Exception), 0, "Already initialised DB Object");
    SqliteDatabase *old = database->client, *client = sqlite_open(vm, path, args[1].integer, &failure);
    if (!client)
        return throw_exception(vm, CLASS(Exception), 0, "Unable to open database: %s", sqlite3_errstr(failure));
    client->owner = self;
    client->complain = complain_of_callback;
    sqlite3_db_config(client->handle, SQLITE_DBCONFIG_DEFENSIVE, setting_bool(vm, &setting_sqlite3_defensive), NULL);
    database->client = client;
    if (old)
        sqlite_free(old);
    return true;
}

#define OPEN_PARAMETERS \
    "string $filename, int $flags = SQLITE3_OPEN_READWRITE | SQLITE3_OPEN_CREATE, string $encryptionKey = \"\""

METHOD_ALIAS(SQLite3, __construct, open_database, "public", OPEN_PARAMETERS);
METHOD_ALIAS(SQLite3, open, open_database, "#[Tentative] public", OPEN_PARAMETERS ": void");

METHOD(SQLite3, close, "#[Tentative] public", ": bool")
{
    Database *database = NATIVE(Database, self);

    if (database->client && !sqlite_close(database->client))
        return sqlite_object_complain(vm, database, result, SQLITE_BUSY, "Unable to close database: %s",
                                      "unable to close due to unfinalized statements or unfinished backups");
    return give(result, value_bool(true));
}

/* Facts and settings */

METHOD(SQLite3, version, "#[Tentative] public static", ": array")
{
    Array *version = array_new_hash(vm, 2);

    array_set_text(vm, &version, "versionString", value_text(vm, sqlite3_libversion()));
    array_set_text(vm, &version, "versionNumber", value_int(sqlite3_libversion_number()));
    return give(result, value_array(version));
}

METHOD(SQLite3, lastInsertRowID, "#[Tentative] public", ": int")
{
    SqliteDatabase *client = client_of(vm, self);

    return client && give(result, value_int(sqlite3_last_insert_rowid(client->handle)));
}

METHOD(SQLite3, lastErrorCode, "#[Tentative] public", ": int")
{
    SqliteDatabase *client = NATIVE(Database, self)->client;

    return client ? give(result, value_int(client->handle ? sqlite3_errcode(client->handle) : 0))
                  : sqlite_object_throw_closed(vm, "SQLite3");
}

METHOD(SQLite3, lastExtendedErrorCode, "#[Tentative] public", ": int")
{
    SqliteDatabase *client = NATIVE(Database, self)->client;

    return client ? give(result, value_int(client->handle ? sqlite3_extended_errcode(client->handle) : 0))
                  : sqlite_object_throw_closed(vm, "SQLite3");
}

METHOD(SQLite3, lastErrorMsg, "#[Tentative] public", ": string")
{
    SqliteDatabase *client = NATIVE(Database, self)->client;

    return client ? give(result, value_text(vm, client->handle ? sqlite3_errmsg(client->handle) : ""))
                  : sqlite_object_throw_closed(vm, "SQLite3");
}

METHOD(SQLite3, changes, "#[Tentative] public", ": int")
{
    SqliteDatabase *client = client_of(vm, self);

    return client && give(result, value_int(sqlite3_changes64(client->handle)));
}

METHOD(SQLite3, busyTimeout, "#[Tentative] public", "int $milliseconds: bool")
{
    SqliteDatabase *client = client_of(vm, self);
    int milliseconds = args[0].integer < 0 ? 0 : args[0].integer > INT_MAX ? INT_MAX : (int)args[0].integer;

    return client && give(result, value_bool(sqlite3_busy_timeout(client->handle, milliseconds) == SQLITE_OK));
}

METHOD(SQLite3, enableExceptions, "#[Tentative] public", "bool $enable = false: bool")
{
    *result = value_bool(NATIVE(Database, self)->throws);
    if (value_is_false(&args[0]) && !builtin_error(vm, E_DEPRECATED, "Use of warnings for SQLite3 is deprecated"))
        return false;
    NATIVE(Database, self)->throws = value_is_true(&args[0]);
    return true;
}

METHOD(SQLite3, enableExtendedResultCodes, "#[Tentative] public", "bool $enable = true: bool")
{
    SqliteDatabase *client = NATIVE(Database, self)->client;

    if (!client)
        return sqlite_object_throw_closed(vm, "SQLite3");
    return give(result, value_bool(client->handle && sqlite3_extended_result_codes(
                                                         client->handle, value_is_true(&args[0])) == SQLITE_OK));
}

METHOD(SQLite3, escapeString, "#[Tentative] public static", "string $string: string")
{
    Buffer escaped = buffer_new(vm);

    sqlite_append_escaped(&escaped, args[0].string->bytes);
    return give(result, value_string(buffer_finish(&escaped)));
}

/* Queries */

METHOD(SQLite3, exec, "#[Tentative] public", "string $query: bool")
{
    SqliteDatabase *client = client_of(vm, self);

    return client && (sqlite_run(client, args[0].string->bytes) == SQLITE_OK
                          ? give(result, value_bool(true))
                          : sqlite_object_complain_of_error(vm, NATIVE(Database, self), result, ""));
}

METHOD(SQLite3, prepare, "#[Tentative] public", "string $query: SQLite3Stmt|false")
{
    if (!client_of(vm, self))
        return false;
    return args[0].string->length == 0
               ? give(result, value_bool(false))
               : sqlite_object_new_statement(vm, NATIVE(Database, self), args[0].string, result);
}

/* PHP then runs the text as exec() does, so that all its statements take effect. */
static bool is_result_discarded(const Vm *vm)
{
    const Frame *frame = vm->stack.frame;

    return !(frame->flags & FRAME_FROM_NATIVE) && (frame_note(frame->caller).mode & CALL_DISCARDS);
}

static bool query(Vm *vm, Object *self, Value *args, bool (*read)(Vm *, Statement *, const Value *, Value *),
                  Value *result)
{
    Value prepared = value_null();

    if (is_result_discarded(vm))
        return method_SQLite3_exec(vm, self, args, result);
    bool has_succeeded = method_SQLite3_prepare(vm, self, args, &prepared) &&
                         (value_is_object(&prepared) ? read(vm, NATIVE(Statement, prepared.object), args, result)
                                                     : give(result, value_bool(false)));
    value_release(vm, &prepared);
    return has_succeeded;
}

static bool read_rows(Vm *vm, Statement *statement, UNUSED const Value *args, Value *result)
{
    return sqlite_object_new_result(vm, statement, true, result);
}

static bool read_first_row(Vm *vm, Statement *statement, const Value *args, Value *result)
{
    int outcome = sqlite_step(&statement->client);
    bool is_whole = value_is_true(&args[1]);

    if (outcome == SQLITE_ROW)
        return give(result, is_whole ? value_array(sqlite_object_row(vm, statement, ROW_BY_NAME))
                                     : sqlite_column(vm, &statement->client, 0));
    if (outcome == SQLITE_DONE)
        return give(result, is_whole ? value_array(array_empty()) : value_null());
    return sqlite_object_complain_of_error(vm, statement->database, result, "Unable to execute statement: ");
}

METHOD(SQLite3, query, "#[Tentative] public", "string $query: SQLite3Result|false")
{
    return query(vm, self, args, read_rows, result);
}

METHOD(SQLite3, querySingle, "#[Tentative] public", "string $query, bool $entireRow = false: mixed")
{
    return query(vm, self, args, read_first_row, result);
}

static int copy_pages(sqlite3 *source, const char *source_name, sqlite3 *destination, const char *destination_name)
{
    sqlite3_backup *backup = sqlite3_backup_init(destination, destination_name, source, source_name);

    if (!backup)
        return sqlite3_errcode(destination);
    int outcome = sqlite3_backup_step(backup, -1), last_outcome = sqlite3_backup_finish(backup);
    return outcome == SQLITE_DONE ? last_outcome : outcome;
}

METHOD(SQLite3, backup, "#[Tentative] public",
       "SQLite3 $destination, string $sourceDatabase = \"main\", string $destinationDatabase = \"main\": bool")
{
    SqliteDatabase *source, *destination;

    if (!argument_has_no_nul(vm, 2) || !argument_has_no_nul(vm, 3) || !(source = client_of(vm, self)) ||
        !(destination = client_of(vm, args[0].object)) || !sqlite_check_available(source))
        return false;
    int outcome = SQLITE_CALL(
        source, copy_pages(source->handle, args[1].string->bytes, destination->handle, args[2].string->bytes));
    if (outcome == SQLITE_OK)
        return give(result, value_bool(true));
    return sqlite_object_complain(vm, NATIVE(Database, self), result, outcome, "Backup failed: %s",
                                  outcome == SQLITE_BUSY     ? "source database is busy"
                                  : outcome == SQLITE_LOCKED ? "source database is locked"
                                                             : sqlite3_errmsg(destination->handle));
}

METHOD(SQLite3, openBlob, "#[Tentative] public",
       "string $table, string $column, int $rowid, string $database = \"main\", int $flags = SQLITE3_OPEN_READONLY")
{
    SqliteDatabase *client = client_of(vm, self);

    if (!client || !argument_has_no_nul(vm, 4))
        return false;
    Stream *blob = sqlite_open_blob(client, self, args[3].string->bytes, args[0].string->bytes, args[1].string->bytes,
                                    args[2].integer, args[4].integer & SQLITE_OPEN_READWRITE);
    return blob ? give(result, stream_value(blob))
                : sqlite_object_complain_of_error(vm, NATIVE(Database, self), result, "Unable to open blob: ");
}

/* Callbacks. Resolving one can run an autoloader, so the database is looked at afterwards. */

METHOD(SQLite3, createFunction, "#[Tentative] public",
       "string $name, callable $callback, int $argCount = -1, int $flags = 0: bool")
{
    SqliteDatabase *client;
    Callable function;

    return argument_callable(vm, 2, &function) && (client = client_of(vm, self)) &&
           give(result,
                value_bool(args[0].string->length > 0 &&
                           sqlite_add_function(client, args[0].string, &function, args[2].integer, args[3].integer)));
}

METHOD(SQLite3, createAggregate, "#[Tentative] public",
       "string $name, callable $stepCallback, callable $finalCallback, int $argCount = -1: bool")
{
    SqliteDatabase *client;
    Callable step, finish;

    return argument_callable(vm, 2, &step) && argument_callable(vm, 3, &finish) && (client = client_of(vm, self)) &&
           give(result, value_bool(args[0].string->length > 0 &&
                                   sqlite_add_aggregate(client, args[0].string, &step, &finish, args[3].integer)));
}

METHOD(SQLite3, createCollation, "#[Tentative] public", "string $name, callable $callback: bool")
{
    SqliteDatabase *client;
    Callable compare;

    return argument_callable(vm, 2, &compare) && (client = client_of(vm, self)) &&
           give(result,
                value_bool(args[0].string->length > 0 && sqlite_add_collation(client, args[0].string, &compare)));
}

METHOD(SQLite3, setAuthorizer, "#[Tentative] public", "?callable $callback: bool")
{
    SqliteDatabase *client;
    Callable authorizer;

    if ((!value_is_null(&args[0]) && !argument_callable(vm, 1, &authorizer)) || !(client = client_of(vm, self)))
        return false;
    sqlite_set_authorizer(client, value_is_null(&args[0]) ? NULL : &authorizer);
    return give(result, value_bool(true));
}
