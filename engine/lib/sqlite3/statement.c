/* statement.c: the class SQLite3Stmt. */
#include "lib/sqlite3/objects.h"
#include "request/streams/internal.h"

static void forget_parameters(Vm *vm, Statement *statement)
{
    Array *values = statement->values, *types = statement->types;

    statement->values = statement->types = array_empty();
    array_release(vm, types);
    array_release(vm, values);
}

static void create_statement(UNUSED Vm *vm, Object *object)
{
    NATIVE(Statement, object)->values = NATIVE(Statement, object)->types = array_empty();
}

static void free_statement(Vm *vm, Object *object)
{
    Statement *statement = NATIVE(Statement, object);

    sqlite_finalize(&statement->client);
    forget_parameters(vm, statement);
    if (statement->shape.columns)
        array_release(vm, statement->shape.columns);
    if (statement->database)
        object_release(vm, NATIVE_OBJECT(statement->database));
}

static void trace_statement(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    Statement *statement = NATIVE(Statement, object);

    if (statement->database)
        tracer_visit_object(tracer, NATIVE_OBJECT(statement->database));
    tracer_visit_array(tracer, statement->values);
}

static const ObjectHandlers handlers = {.create = create_statement, .free = free_statement, .trace = trace_statement};

BUILTIN_CLASS(SQLite3Stmt, "class SQLite3Stmt {}", .handlers = &handlers, .native_size = NATIVE_SIZE(Statement),
              .flags = CLASS_NOT_SERIALIZABLE | CLASS_NOT_CLONEABLE);

static bool prepare(Vm *vm, Statement *statement, Database *database, const String *text, Value *result)
{
    statement->database = database;
    object_retain(NATIVE_OBJECT(database));
    return sqlite_prepare(database->client, text, &statement->client) == SQLITE_OK ||
           sqlite_object_complain_of_error(vm, database, result, "Unable to prepare statement: ");
}

bool sqlite_object_new_statement(Vm *vm, Database *database, const String *text, Value *result)
{
    Object *object = object_new(vm, CLASS(SQLite3Stmt));

    if (prepare(vm, NATIVE(Statement, object), database, text, result) && !value_is_false(result))
        return give(result, value_object(object));
    object_release(vm, object);
    return !vm->exception;
}

METHOD(SQLite3Stmt, __construct, "private", "SQLite3 $sqlite3, string $query")
{
    Database *database = NATIVE(Database, args[0].object);

    if (!database->client || !database->client->handle || NATIVE(Statement, self)->database)
        return sqlite_object_throw_closed(vm, "SQLite3");
    return prepare(vm, NATIVE(Statement, self), database, args[1].string, &(Value){0});
}

bool sqlite_object_check_statement(Vm *vm, const Statement *statement, const char *class)
{
    return statement->client.handle ? sqlite_check_idle(vm, &statement->client) : sqlite_object_throw_closed(vm, class);
}

/* Returns the object's statement, or NULL after throwing. */
static Statement *statement_of(Vm *vm, Object *object)
{
    Statement *statement = NATIVE(Statement, object);

    return sqlite_object_check_statement(vm, statement, statement->client.previous_link ? "SQLite3Stmt" : "SQLite3")
               ? statement
               : NULL;
}

/* Parameters */

static int64_t parameter_number(Vm *vm, const Statement *statement, const Value *parameter)
{
    if (value_is_int(parameter))
        return parameter->integer;
    const String *name = parameter->string;
    bool has_mark = name->bytes[0] == ':' || name->bytes[0] == '@';
    String *marked = has_mark ? string_retain(name) : string_concat(vm, string_of_byte(':'), name);
    int number = sqlite3_bind_parameter_index(statement->client.handle, marked->bytes);
    string_release(vm, marked);
    return number;
}

static int natural_type(const Value *value)
{
    if (value_is_int(value) || value_is_bool(value))
        return SQLITE_INTEGER;
    return value_is_float(value) ? SQLITE_FLOAT : value_is_null(value) ? SQLITE_NULL : SQLITE_TEXT;
}

static NATIVE_BODY(bind_argument)
{
    Statement *statement = statement_of(vm, self);

    if (!statement)
        return false;
    ArrayKey key = array_key_int(parameter_number(vm, statement, &args[0]));
    if (key.index < 1)
        return give(result, value_bool(false));
    array_set(vm, &statement->types, key,
              value_int(argument_count(vm) > 2 ? args[2].integer : natural_type(value_target(&args[1]))));
    value_replace(vm, array_find_or_add(vm, &statement->values, key), value_retain(&args[1]));
    return give(result, value_bool(true));
}

METHOD_ALIAS(SQLite3Stmt, bindParam, bind_argument, "#[Tentative] public",
             "string|int $param, mixed &$var, int $type = SQLITE3_TEXT: bool");
METHOD_ALIAS(SQLite3Stmt, bindValue, bind_argument, "#[Tentative] public",
             "string|int $param, mixed $value, int $type = SQLITE3_TEXT: bool");

/* Returns the owned value as SQLite is to get it, or undefined after complaining or throwing. */
static Value convert_parameter(Vm *vm, const Statement *statement, int64_t number, const Value *value, int64_t type)
{
    String *text = NULL;

    if (value_is_null(value) || type == SQLITE_NULL)
        return value_null();
    if (type == SQLITE_INTEGER)
        return value_int(value_to_int(vm, value));
    if (type == SQLITE_FLOAT)
        return value_float(value_to_float(vm, value));
    if (type != SQLITE_BLOB && type != SQLITE_TEXT)
        sqlite_object_complain(vm, statement->database, &(Value){0}, 0, "Unknown parameter type: %ld for parameter %ld",
                               type, number);
    else if (type == SQLITE_TEXT || !value_is_resource(value))
        text = value_to_string(vm, value);
    else if (value_stream(value))
        text = stream_read_all(vm, value_stream(value), SIZE_MAX);
    else
        sqlite_object_complain(vm, statement->database, &(Value){0}, 0, "Unable to read stream for parameter %ld",
                               number);
    return text ? value_string(text) : value_undefined();
}

/* A conversion can run PHP code, which can do anything to the statement. */
static bool send_parameter(Vm *vm, Statement *statement, int64_t number, const Value *bound, int64_t type)
{
    Value original = value_copy(bound), value = convert_parameter(vm, statement, number, &original, type);

    value_release(vm, &original);
    bool is_sent = !value_is_undefined(&value) && !vm->exception && statement_of(vm, NATIVE_OBJECT(statement));
    int outcome = is_sent ? sqlite_bind(&statement->client, number, &value, type == SQLITE_BLOB) : SQLITE_OK;
    value_release(vm, &value);
    if (outcome != SQLITE_OK)
        sqlite_object_complain(vm, statement->database, &(Value){0}, outcome, "Unable to bind parameter number %ld",
                               number);
    return is_sent;
}

static bool send_parameters(Vm *vm, Statement *statement)
{
    Array *values = array_retain(statement->values), *types = array_retain(statement->types);
    bool is_sent = true;

    for (ArrayEntry entry = {0}; is_sent && array_next_entry(values, &entry);)
        is_sent = send_parameter(vm, statement, entry.key.index, entry.value, array_find(types, entry.key)->integer);
    array_release(vm, types);
    array_release(vm, values);
    return is_sent && !vm->exception && statement_of(vm, NATIVE_OBJECT(statement));
}

/* Methods */

METHOD(SQLite3Stmt, execute, "#[Tentative] public", ": SQLite3Result|false")
{
    Statement *statement = statement_of(vm, self);

    if (!statement)
        return false;
    sqlite_reset(&statement->client);
    return send_parameters(vm, statement) ? sqlite_object_new_result(vm, statement, false, result)
                                          : !vm->exception && give(result, value_bool(false));
}

METHOD(SQLite3Stmt, getSQL, "#[Tentative] public", "bool $expand = false: string|false")
{
    Statement *statement = statement_of(vm, self);

    if (!statement)
        return false;
    if (!sqlite3_stmt_busy(statement->client.handle) && !send_parameters(vm, statement))
        return !vm->exception && give(result, value_bool(false));
    if (value_is_false(&args[0]))
        return give(result, value_text(vm, sqlite3_sql(statement->client.handle)));
    return give(result, sqlite_expanded_text(&statement->client));
}

METHOD(SQLite3Stmt, reset, "#[Tentative] public", ": bool")
{
    Statement *statement = statement_of(vm, self);

    return statement &&
           (sqlite_reset(&statement->client) == SQLITE_OK
                ? give(result, value_bool(true))
                : sqlite_object_complain_of_error(vm, statement->database, result, "Unable to reset statement: "));
}

METHOD(SQLite3Stmt, clear, "#[Tentative] public", ": bool")
{
    Statement *statement = statement_of(vm, self);

    if (!statement)
        return false;
    /* A statement that is on a row may still point into what was bound. */
    sqlite_reset(&statement->client);
    SQLITE_CALL(statement->client.database, sqlite3_clear_bindings(statement->client.handle));
    forget_parameters(vm, statement);
    return give(result, value_bool(true));
}

METHOD(SQLite3Stmt, close, "#[Tentative] public", ": true")
{
    Statement *statement = NATIVE(Statement, self);

    if (!statement->client.previous_link)
        return sqlite_object_throw_closed(vm, "SQLite3");
    if (!sqlite_check_idle(vm, &statement->client))
        return false;
    sqlite_finalize(&statement->client);
    return give(result, value_bool(true));
}

METHOD(SQLite3Stmt, paramCount, "#[Tentative] public", ": int")
{
    Statement *statement = statement_of(vm, self);

    return statement && give(result, value_int(sqlite3_bind_parameter_count(statement->client.handle)));
}

METHOD(SQLite3Stmt, readOnly, "#[Tentative] public", ": bool")
{
    Statement *statement = statement_of(vm, self);

    return statement && give(result, value_bool(sqlite3_stmt_readonly(statement->client.handle)));
}

METHOD(SQLite3Stmt, busy, "public", ": bool")
{
    Statement *statement = statement_of(vm, self);

    return statement && give(result, value_bool(sqlite3_stmt_busy(statement->client.handle)));
}
