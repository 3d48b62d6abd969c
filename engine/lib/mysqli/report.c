/* report.c: how mysqli reports errors and warnings: the report mode, and the classes around it. */
#include "lib/mysqli/mysqli.h"
#include "value/php5.h"
#include "vm/exception.h"

EXTENSION(mysqli);

REQUEST_STATE(MysqliState, request_state)

MysqliState *mysqli_state(Vm *vm)
{
    return request_state(vm);
}

int64_t mysqli_report_mode(Vm *vm)
{
    if (request_state(vm)->has_report_mode)
        return request_state(vm)->report_mode;
    return vm_is_php5(vm) ? 0 : REPORT_ERROR | REPORT_STRICT;
}

BUILTIN(mysqli_report, "int $flags: true")
{
    request_state(vm)->has_report_mode = true;
    request_state(vm)->report_mode = args[0].integer;
    return give(result, value_bool(true));
}

BUILTIN_CLASS(mysqli_sql_exception,
              "final class mysqli_sql_exception extends RuntimeException { protected string $sqlstate = '00000'; }");

METHOD(mysqli_sql_exception, getSqlState, "public", ": string")
{
    return property_read(vm, self, LITERAL("sqlstate"), self->class, INTENT_READ, result);
}

bool mysqli_complain(Vm *vm, unsigned code, const char *state, const char *message)
{
    if (!(mysqli_report_mode(vm) & REPORT_STRICT))
        return builtin_warning(vm, "(%s/%u): %s", state, code, message);

    Object *exception = exception_new(vm, CLASS(mysqli_sql_exception), string_from_text(vm, message), code);
    object_set(vm, exception, LITERAL("sqlstate"), value_text(vm, state));
    return throw_object(vm, exception);
}

bool mysqli_fail(Vm *vm, unsigned code, const char *state, const char *message, Value *result)
{
    *result = value_bool(false);
    return !code || !(mysqli_report_mode(vm) & REPORT_ERROR) || mysqli_complain(vm, code, state, message);
}

bool mysqli_fail_on(Vm *vm, const DbConnection *connection, Value *result)
{
    MYSQL *handle = connection->handle;

    return handle ? mysqli_fail(vm, mysql_errno(handle), mysql_sqlstate(handle), mysql_error(handle), result)
                  : give(result, value_bool(false));
}

bool mysqli_outcome(Vm *vm, const DbConnection *connection, bool has_succeeded, Value *result)
{
    return has_succeeded ? give(result, value_bool(true)) : mysqli_fail_on(vm, connection, result);
}

bool mysqli_report_index(Vm *vm, const DbConnection *connection, const char *query)
{
    unsigned status = connection->handle ? connection->handle->server_status : 0;

    if (!(mysqli_report_mode(vm) & REPORT_INDEX) ||
        !(status & (SERVER_QUERY_NO_GOOD_INDEX_USED | SERVER_QUERY_NO_INDEX_USED)))
        return true;
    return mysqli_complain(vm, 0, "00000",
                           vm_format(vm, "%s index used in query/prepared statement %s",
                                     status & SERVER_QUERY_NO_GOOD_INDEX_USED ? "Bad" : "No", query));
}

Value mysqli_error_list(Vm *vm, unsigned code, const char *state, const char *message)
{
    Array *list = array_new(vm, 1);

    if (code) {
        Array *error = array_new_hash(vm, 3);
        array_set_text(vm, &error, "errno", value_int(code));
        array_set_text(vm, &error, "sqlstate", value_text(vm, state));
        array_set_text(vm, &error, "error", value_text(vm, message));
        array_push(vm, list, value_array(error));
    }
    return value_array(list);
}

Value mysqli_row_count(Vm *vm, uint64_t count)
{
    return count == UINT64_MAX ? value_int(-1) : db_unsigned_value(vm, count);
}

static NATIVE_BODY(get_mysqli_driver_client_info)
{
    return give(result, value_text(vm, MYSQLI_CLIENT_INFO));
}

static NATIVE_BODY(get_mysqli_driver_client_version)
{
    return give(result, value_int(MARIADB_VERSION_ID));
}

static NATIVE_BODY(get_mysqli_driver_report_mode)
{
    return give(result, value_int(mysqli_report_mode(vm)));
}

static const Getter driver_rows[] = {
    GETTER(mysqli_driver, client_info),
    GETTER(mysqli_driver, client_version),
    GETTER(mysqli_driver, report_mode),
};

static bool set_driver_property(Vm *vm, Object *object, const void *row, Value *value)
{
    Value ignored;

    if (strcmp(((const Getter *)row)->name, "report_mode") != 0)
        return getters_refuse_write(vm, object, row, value);
    return type_check_property(vm, table_find(object->class->properties, LITERAL("report_mode")), value,
                               vm_is_strict(vm)) &&
           builtin_mysqli_report(vm, NULL, value, &ignored);
}

static const Getters driver_getters = {
    {GETTER_HANDLERS}, GETTER_ROWS(driver_rows), .get = run_getter, .set = set_driver_property};

BUILTIN_CLASS(
    mysqli_driver,
    "final class mysqli_driver { public string $client_info; public int $client_version; public int $report_mode; }",
    .handlers = &driver_getters.handlers, .flags = CLASS_NOT_CLONEABLE);

/* The rows of SHOW WARNINGS. */
typedef struct Warnings {
    DbResult *rows;
} Warnings;

static void free_warnings(UNUSED Vm *vm, Object *object)
{
    if (NATIVE(Warnings, object)->rows)
        db_result_release(NATIVE(Warnings, object)->rows);
}

static const ObjectHandlers warning_handlers = {
    .free = free_warnings, .construct_error = "Call to private mysqli_warning::__construct() from global scope"};

BUILTIN_CLASS(mysqli_warning,
              "final class mysqli_warning { public string $message; public string $sqlstate; public int $errno; }",
              .handlers = &warning_handlers, .native_size = NATIVE_SIZE(Warnings), .flags = CLASS_NOT_CLONEABLE);

METHOD(mysqli_warning, next, "public", ": bool")
{
    DbResult *rows = NATIVE(Warnings, self)->rows;
    const Value *row = rows && rows->field_count == 3 ? db_result_fetch(rows) : NULL;

    if (row) {
        object_set(vm, self, LITERAL("message"), value_retain(&row[2]));
        object_set(vm, self, LITERAL("sqlstate"), value_string(LITERAL("HY000")));
        object_set(vm, self, LITERAL("errno"), value_int(value_to_int(vm, &row[1])));
    }
    return give(result, value_bool(row != NULL));
}

bool mysqli_give_warnings(Vm *vm, DbConnection *connection, Value *result)
{
    static const char query[] = "SHOW WARNINGS";
    bool has_any = mysql_warning_count(connection->handle) &&
                   db_query(connection, query, strlen(query), connection->allows_multiple_statements);
    DbResult *rows = has_any ? db_take_result(connection, false) : NULL;

    if (!rows)
        return give(result, value_bool(false));
    Object *warning = object_new(vm, CLASS(mysqli_warning));
    NATIVE(Warnings, warning)->rows = rows;
    db_result_buffer(rows);
    method_mysqli_warning_next(vm, warning, NULL, result);
    if (value_is_true(result))
        return give(result, value_object(warning));
    object_release(vm, warning);
    return true;
}
