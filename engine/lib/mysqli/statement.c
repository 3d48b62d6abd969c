/* statement.c: the mysqli_stmt class. */
#include "lib/mysqli/mysqli.h"
#include <errmsg.h>
#include <stdio.h>

typedef struct Statement {
    DbStatement *statement; /* owned, or NULL once closed */
    String *types;          /* of the bound parameters, or NULL */
    Array *parameters;      /* lists of references, or NULL */
    Array *outputs;
    Array *long_data; /* the positions that have had some since the last execution, as keys; or NULL */
    uint64_t affected_rows;
    bool is_prepared;
} Statement;

static void replace_array(Vm *vm, Array **field, Array *array)
{
    Array *old = *field;

    *field = array;
    if (old)
        array_release(vm, old);
}

static void bind_parameters(Vm *vm, Statement *native, String *types, Array *parameters)
{
    if (native->types)
        string_release(vm, native->types);
    native->types = types;
    replace_array(vm, &native->parameters, parameters);
}

static void forget_bindings(Vm *vm, Statement *native)
{
    bind_parameters(vm, native, NULL, NULL);
    replace_array(vm, &native->outputs, NULL);
    replace_array(vm, &native->long_data, NULL);
}

static void free_statement(Vm *vm, Object *object)
{
    Statement *native = NATIVE(Statement, object);
    DbStatement *statement = native->statement;

    native->statement = NULL;
    if (statement)
        db_statement_free(statement);
    forget_bindings(vm, native);
}

static void trace(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    tracer_visit_array(tracer, NATIVE(Statement, object)->parameters);
    tracer_visit_array(tracer, NATIVE(Statement, object)->outputs);
}

/* Returns NULL after throwing. */
static DbStatement *statement_of(Vm *vm, Object *object, bool must_be_prepared)
{
    const Statement *native = NATIVE(Statement, object);

    if (!native->statement || !native->statement->handle)
        throw_error(vm, "%s object is already closed", class_name(object->class));
    else if (must_be_prepared && !native->is_prepared)
        throw_error(vm, "%s object is not fully initialized", class_name(object->class));
    else
        return native->statement;
    return NULL;
}

static bool outcome(Vm *vm, const DbStatement *statement, bool has_succeeded, Value *result)
{
    MYSQL_STMT *handle = statement->handle;

    if (has_succeeded)
        return give(result, value_bool(true));
    return mysqli_fail(vm, mysql_stmt_errno(handle), mysql_stmt_sqlstate(handle), mysql_stmt_error(handle), result);
}

static Object *statement_new(Vm *vm, DbConnection *connection)
{
    Object *object = object_new(vm, CLASS(mysqli_stmt));

    NATIVE(Statement, object)->statement = db_statement_new(connection);
    return object;
}

MYSQLI_METHOD(mysqli_stmt, prepare, mysqli_stmt_prepare, "string $query: bool")
{
    forget_bindings(vm, NATIVE(Statement, self));
    DbStatement *statement = statement_of(vm, self, false);

    return statement &&
           outcome(vm, statement,
                   NATIVE(Statement, self)->is_prepared = db_statement_prepare(statement, args[0].string), result);
}

METHOD(mysqli_stmt, __construct, "public", "mysqli $mysql, ?string $query = null")
{
    Value ignored;

    free_statement(vm, self);
    DbConnection *connection = link_connection(vm, args[0].object);
    if (!connection || NATIVE(Statement, self)->statement)
        return false;
    NATIVE(Statement, self)->statement = db_statement_new(connection);
    return value_is_null(&args[1]) || method_mysqli_stmt_prepare(vm, self, &args[1], &ignored);
}

MYSQLI_METHOD(mysqli, stmt_init, mysqli_stmt_init, ": mysqli_stmt|false")
{
    DbConnection *connection = link_connection(vm, self);

    return connection && give(result, value_object(statement_new(vm, connection)));
}

/* Closing a statement clears its connection's error, which a script reads after the link's own method has failed. */
static void release_keeping_error(Vm *vm, Object *object, DbConnection *connection)
{
    const DbStatement *statement = NATIVE(Statement, object)->statement;
    MYSQL_STMT *failed = statement ? statement->handle : NULL;
    unsigned code = failed ? mysql_stmt_errno(failed) : 0;
    char state[SQLSTATE_LENGTH + 1], message[MYSQL_ERRMSG_SIZE];

    snprintf(state, sizeof state, "%s", code ? mysql_stmt_sqlstate(failed) : "");
    snprintf(message, sizeof message, "%s", code ? mysql_stmt_error(failed) : "");
    db_connection_retain(connection);
    object_release(vm, object);
    if (code && connection->handle)
        db_set_error(connection, code, state, "%s", message);
    db_connection_release(connection);
}

MYSQLI_METHOD(mysqli, prepare, mysqli_prepare, "string $query: mysqli_stmt|false")
{
    DbConnection *connection = link_connection(vm, self);

    if (!connection)
        return false;
    Object *object = statement_new(vm, connection);
    if (method_mysqli_stmt_prepare(vm, object, args, result) && value_is_true(result))
        return give(result, value_object(object));
    release_keeping_error(vm, object, connection);
    return true;
}

static Array *list_references(Vm *vm, const Value *references, uint32_t count)
{
    Array *list = array_new(vm, count);

    for (uint32_t i = 0; i < count; i++)
        array_push(vm, list, value_retain(&references[i]));
    return list;
}

MYSQLI_METHOD(mysqli_stmt, bind_param, mysqli_stmt_bind_param, "string $types, mixed &...$vars: bool")
{
    const DbStatement *statement = statement_of(vm, self, true);
    String *types = args[0].string;
    uint32_t count = argument_count(vm) - mysqli_argument(vm, 1);

    if (!statement)
        return false;
    if (types->length == 0)
        return throw_argument_value(vm, mysqli_argument(vm, 1), "must not be empty");
    if (types->length != count)
        return throw_exception(
            vm, CLASS(ArgumentCountError), 0,
            "The number of elements in the type definition string must match the number of bind variables");
    if (count != mysql_stmt_param_count(statement->handle))
        return throw_exception(vm, CLASS(ArgumentCountError), 0,
                               "The number of variables must match the number of parameters in the prepared statement");
    if (strspn(types->bytes, "bdis") != count)
        return throw_argument_value(vm, mysqli_argument(vm, 1),
                                    "must only contain the \"b\", \"d\", \"i\", \"s\" type specifiers");
    bind_parameters(vm, NATIVE(Statement, self), string_retain(types), list_references(vm, args + 1, count));
    return give(result, value_bool(true));
}

MYSQLI_METHOD(mysqli_stmt, bind_result, mysqli_stmt_bind_result, "mixed &...$vars: bool")
{
    const DbStatement *statement = statement_of(vm, self, true);
    uint32_t count = argument_count(vm) - mysqli_argument(vm, 0);

    if (!statement)
        return false;
    if (count != mysql_stmt_field_count(statement->handle))
        return throw_exception(vm, CLASS(ArgumentCountError), 0,
                               "Number of bind variables doesn't match number of fields in prepared statement");
    replace_array(vm, &NATIVE(Statement, self)->outputs, list_references(vm, args, count));
    return give(result, value_bool(true));
}

MYSQLI_METHOD(mysqli_stmt, send_long_data, mysqli_stmt_send_long_data, "int $param_num, string $data: bool")
{
    DbStatement *statement = statement_of(vm, self, true);
    Statement *native = NATIVE(Statement, self);

    if (!statement)
        return false;
    if (args[0].integer < 0)
        return throw_argument_value(vm, mysqli_argument(vm, 1), "must be greater than or equal to 0");
    bool is_sent = args[0].integer <= UINT16_MAX &&
                   db_statement_send_long_data(statement, (uint32_t)args[0].integer, args[1].string);
    if (is_sent) {
        native->long_data = native->long_data ? native->long_data : array_empty();
        array_find_or_add(vm, &native->long_data, array_key_int(args[0].integer));
    }
    return outcome(vm, statement, is_sent, result);
}

static Value convert_parameter(Vm *vm, const Value *variable, char type)
{
    if (value_is_null(value_target(variable)))
        return value_null();
    if (type == 'i' || type == 'd')
        return type == 'i' ? value_int(value_to_int(vm, variable)) : value_float(value_to_float(vm, variable));

    Value pinned = value_copy(variable);
    String *text = value_to_string(vm, &pinned);
    value_release(vm, &pinned);
    return text ? value_string(text) : value_null();
}

/* Converting runs PHP code, which may close the statement or bind others, so it comes first and works on copies. */
static bool execute_bound(Vm *vm, Object *object, Value *result)
{
    Statement *native = NATIVE(Statement, object);
    Array *variables = array_retain(native->parameters ? native->parameters : array_empty());
    String *types = string_retain(native->types ? native->types : string_empty());
    size_t count = variables->count;
    Value *values = vm_allocate(vm, count * (sizeof(Value) + sizeof(bool)));
    bool *is_binary = (bool *)(values + count);

    for (uint32_t i = 0; i < count; i++) {
        is_binary[i] = types->bytes[i] == 'b';
        bool was_sent = native->long_data && array_find_int(native->long_data, i);
        values[i] = was_sent ? value_undefined() : convert_parameter(vm, array_find_int(variables, i), types->bytes[i]);
    }
    replace_array(vm, &native->long_data, NULL);
    DbStatement *statement = vm->exception ? NULL : statement_of(vm, object, true);
    if (statement && mysql_stmt_param_count(statement->handle) != count) {
        mysqli_fail(vm, CR_PARAMS_NOT_BOUND, "HY000", "No data supplied for parameters in prepared statement", result);
    } else if (statement) {
        bool has_run = db_statement_execute(statement, values, is_binary);
        native->affected_rows = statement->connection->affected_rows;
        outcome(vm, statement, has_run, result);
    }
    for (uint32_t i = 0; i < count; i++)
        value_release(vm, &values[i]);
    vm_free(vm, values, count * (sizeof(Value) + sizeof(bool)));
    string_release(vm, types);
    array_release(vm, variables);
    return !vm->exception;
}

static bool execute(Vm *vm, Object *object, const Value *parameters, uint32_t number, Value *result)
{
    const DbStatement *statement = statement_of(vm, object, true);

    if (!statement || value_is_null(parameters))
        return statement && execute_bound(vm, object, result);
    size_t count = mysql_stmt_param_count(statement->handle);
    if (!array_is_list(parameters->array))
        return throw_argument_value(vm, number, "must be a list array");
    if (parameters->array->count != count)
        return throw_argument_value(vm, number, "must consist of exactly %zu elements, %u present", count,
                                    parameters->array->count);
    String *types = string_allocate(vm, count);
    memset(types->bytes, 's', count);
    bind_parameters(vm, NATIVE(Statement, object), types, array_retain(parameters->array));
    return execute_bound(vm, object, result);
}

MYSQLI_METHOD(mysqli_stmt, execute, mysqli_stmt_execute, "?array $params = null: bool")
{
    return execute(vm, self, &args[0], mysqli_argument(vm, 1), result);
}

BUILTIN_ALIAS(mysqli_execute, "mysqli_execute", mysqli_stmt_execute,
              "#[Deprecated(since: '8.5', message: 'use mysqli_stmt_execute() instead')]",
              "mysqli_stmt $statement, ?array $params = null: bool");

MYSQLI_METHOD(mysqli_stmt, store_result, mysqli_stmt_store_result, ": bool")
{
    DbStatement *statement = statement_of(vm, self, true);

    if (!statement || !statement->result)
        return statement && give(result, value_bool(true));
    bool is_stored = db_result_buffer(statement->result);
    NATIVE(Statement, self)->affected_rows = statement->result->row_count;
    return outcome(vm, statement, is_stored, result);
}

MYSQLI_METHOD(mysqli_stmt, get_result, mysqli_stmt_get_result, ": mysqli_result|false")
{
    DbStatement *statement = statement_of(vm, self, true);
    DbResult *rows = statement ? statement->result : NULL;

    if (!rows)
        return statement && give(result, value_bool(false));
    if (!db_result_buffer(rows))
        return outcome(vm, statement, false, result);
    NATIVE(Statement, self)->affected_rows = rows->row_count;
    statement->result = NULL;
    return give(result, value_object(mysqli_result_wrap(vm, NULL, rows, statement->connection)));
}

MYSQLI_METHOD(mysqli, execute_query, mysqli_execute_query, "string $query, ?array $params = null: mysqli_result|bool")
{
    Value prepared = value_null();

    if (!method_mysqli_prepare(vm, self, args, &prepared) || !value_is_object(&prepared))
        return give(result, value_bool(false));
    DbStatement *statement = NATIVE(Statement, prepared.object)->statement;
    if (execute(vm, prepared.object, &args[1], mysqli_argument(vm, 2), result) && value_is_true(result) &&
        statement->result)
        method_mysqli_stmt_get_result(vm, prepared.object, NULL, result);
    release_keeping_error(vm, prepared.object, statement->connection);
    return true;
}

MYSQLI_METHOD(mysqli_stmt, fetch, mysqli_stmt_fetch, ": ?bool")
{
    DbStatement *statement = statement_of(vm, self, true);

    if (!statement || !statement->result)
        return statement && mysqli_fail(vm, CR_COMMANDS_OUT_OF_SYNC, "HY000", DB_OUT_OF_SYNC, result);
    const Value *cells = db_result_fetch(statement->result);
    if (!cells)
        return !statement->result->has_failed || outcome(vm, statement, false, result);

    Array *row = db_row_array(statement->result, cells, true, false);
    Array *outputs = array_retain(NATIVE(Statement, self)->outputs ? NATIVE(Statement, self)->outputs : array_empty());
    for (uint32_t i = 0; i < outputs->count && i < row->count && !vm->exception; i++)
        argument_assign(vm, &outputs->values[i], value_retain(&row->values[i]));
    array_release(vm, outputs);
    array_release(vm, row);
    return give(result, value_bool(true));
}

MYSQLI_METHOD(mysqli_stmt, data_seek, mysqli_stmt_data_seek, "int $offset: void")
{
    const DbStatement *statement = statement_of(vm, self, true);

    if (args[0].integer < 0)
        return throw_argument_value(vm, mysqli_argument(vm, 1), "must be greater than or equal to 0");
    if (statement && statement->result && statement->result->is_buffered)
        statement->result->position = (uint64_t)args[0].integer;
    return true;
}

MYSQLI_METHOD(mysqli_stmt, free_result, mysqli_stmt_free_result, ": void")
{
    DbStatement *statement = statement_of(vm, self, true);

    if (statement)
        db_statement_drop_result(statement);
    return true;
}

MYSQLI_METHOD(mysqli_stmt, reset, mysqli_stmt_reset, ": bool")
{
    DbStatement *statement = statement_of(vm, self, true);

    if (!statement)
        return false;
    replace_array(vm, &NATIVE(Statement, self)->long_data, NULL);
    return outcome(vm, statement, db_statement_reset(statement), result);
}

MYSQLI_METHOD(mysqli_stmt, more_results, mysqli_stmt_more_results, ": bool")
{
    const DbStatement *statement = statement_of(vm, self, true);

    return statement && give(result, value_bool(mysql_stmt_more_results(statement->handle)));
}

MYSQLI_METHOD(mysqli_stmt, next_result, mysqli_stmt_next_result, ": bool")
{
    DbStatement *statement = statement_of(vm, self, true);
    int status = statement ? db_statement_next_result(statement) : 0;

    return statement && (status < 0 ? give(result, value_bool(false)) : outcome(vm, statement, status == 0, result));
}

MYSQLI_METHOD(mysqli_stmt, result_metadata, mysqli_stmt_result_metadata, ": mysqli_result|false")
{
    const DbStatement *statement = statement_of(vm, self, true);
    uint32_t count = statement ? mysql_stmt_field_count(statement->handle) : 0;

    if (count == 0)
        return statement && give(result, value_bool(false));
    DbResult *fields = db_result_new(vm, mariadb_stmt_fetch_fields(statement->handle), count);
    return give(result, value_object(mysqli_result_wrap(vm, NULL, fields, statement->connection)));
}

MYSQLI_METHOD(mysqli_stmt, get_warnings, mysqli_stmt_get_warnings, ": mysqli_warning|false")
{
    const DbStatement *statement = statement_of(vm, self, true);

    return statement && mysqli_give_warnings(vm, statement->connection, result);
}

MYSQLI_METHOD(mysqli_stmt, attr_set, mysqli_stmt_attr_set, "int $attribute, int $value: bool")
{
    const DbStatement *statement = statement_of(vm, self, true);

    if (args[0].integer != STMT_ATTR_CURSOR_TYPE)
        return throw_argument_value(vm, mysqli_argument(vm, 1), "must be MYSQLI_STMT_ATTR_CURSOR_TYPE");
    return statement &&
           outcome(vm, statement, !mysql_stmt_attr_set(statement->handle, STMT_ATTR_CURSOR_TYPE, &args[1].integer),
                   result);
}

MYSQLI_METHOD(mysqli_stmt, attr_get, mysqli_stmt_attr_get, "int $attribute: int")
{
    const DbStatement *statement = statement_of(vm, self, true);

    if (args[0].integer != STMT_ATTR_CURSOR_TYPE)
        return throw_argument_value(vm, mysqli_argument(vm, 1), "must be MYSQLI_STMT_ATTR_CURSOR_TYPE");
    *result = value_int(0);
    return statement && !mysql_stmt_attr_get(statement->handle, STMT_ATTR_CURSOR_TYPE, &result->integer);
}

MYSQLI_METHOD(mysqli_stmt, close, mysqli_stmt_close, ": true")
{
    if (!NATIVE(Statement, self)->statement)
        return statement_of(vm, self, false) != NULL;
    free_statement(vm, self);
    return give(result, value_bool(true));
}

/* A property that is an expression in `statement` and `handle`. */
#define STATEMENT_PROPERTY(property, function, type, must_be_prepared, value) \
    MYSQLI_PROPERTY(mysqli_stmt, property, function, type) \
    { \
        const DbStatement *statement = statement_of(vm, self, must_be_prepared); \
        UNUSED MYSQL_STMT *handle = statement ? statement->handle : NULL; \
        return statement && give(result, value); \
    }

STATEMENT_PROPERTY(affected_rows, mysqli_stmt_affected_rows, "int|string", true,
                   mysqli_row_count(vm, NATIVE(Statement, self)->affected_rows))
STATEMENT_PROPERTY(insert_id, mysqli_stmt_insert_id, "int|string", true,
                   db_unsigned_value(vm, mysql_stmt_insert_id(handle)))
STATEMENT_PROPERTY(num_rows, mysqli_stmt_num_rows, "int|string", true,
                   mysqli_row_count(vm, statement->result && !statement->result->connection
                                            ? statement->result->row_count
                                            : 0))
STATEMENT_PROPERTY(param_count, mysqli_stmt_param_count, "int", true,
                   value_int((int64_t)mysql_stmt_param_count(handle)))
STATEMENT_PROPERTY(field_count, mysqli_stmt_field_count, "int", true, value_int(mysql_stmt_field_count(handle)))
STATEMENT_PROPERTY(error_number, mysqli_stmt_errno, "int", false, value_int(mysql_stmt_errno(handle)))
STATEMENT_PROPERTY(error, mysqli_stmt_error, "string", false, value_text(vm, mysql_stmt_error(handle)))
STATEMENT_PROPERTY(error_list, mysqli_stmt_error_list, "array", false,
                   mysqli_error_list(vm, mysql_stmt_errno(handle), mysql_stmt_sqlstate(handle),
                                     mysql_stmt_error(handle)))
STATEMENT_PROPERTY(sqlstate, mysqli_stmt_sqlstate, "string", false, value_text(vm, mysql_stmt_sqlstate(handle)))

METHOD_ALIAS(mysqli_stmt, num_rows, get_mysqli_stmt_num_rows, "#[Tentative] public", ": int|string");

static NATIVE_BODY(get_mysqli_stmt_id)
{
    const DbStatement *statement = statement_of(vm, self, true);

    return statement && give(result, value_int((int64_t)statement->handle->stmt_id));
}

static const Getter getter_rows[] = {
    GETTER(mysqli_stmt, affected_rows), GETTER(mysqli_stmt, insert_id),
    GETTER(mysqli_stmt, num_rows),      GETTER(mysqli_stmt, param_count),
    GETTER(mysqli_stmt, field_count),   {"errno", get_mysqli_stmt_error_number},
    GETTER(mysqli_stmt, error),         GETTER(mysqli_stmt, error_list),
    GETTER(mysqli_stmt, sqlstate),      GETTER(mysqli_stmt, id),
};

static const Getters getters = {{GETTER_HANDLERS, .free = free_statement, .trace = trace},
                                GETTER_ROWS(getter_rows),
                                .get = run_getter,
                                .set = getters_refuse_write};

BUILTIN_CLASS(
    mysqli_stmt,
    "class mysqli_stmt { public int|string $affected_rows; public int|string $insert_id; public int|string $num_rows;"
    " public int $param_count; public int $field_count; public int $errno; public string $error;"
    " public array $error_list; public string $sqlstate; public int $id; }",
    .handlers = &getters.handlers, .native_size = NATIVE_SIZE(Statement), .flags = CLASS_NOT_CLONEABLE);
