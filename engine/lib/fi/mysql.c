/* mysql.c: the one implicit connection to MySQL, and its results by number. */
#include "lib/fi/function.h"
#include "lib/mysql_client/defaults.h"
#include "lib/mysql_client/result.h"
#include <apr_lib.h>

typedef struct Session {
    Value host, user, password; /* as mysql_Connect() recorded them: strings, or undefined */
    DbConnection *connection;   /* owned; NULL until the first query */
    Array *results;             /* pointers by number; NULL at first */
    int64_t result_count;
} Session;

REQUEST_STATE(Session, session_of)

/* The connection */

static void disconnect(Session *session)
{
    if (session->connection)
        db_connection_release(session->connection);
    session->connection = NULL;
}

static const char *text_or_null(const Value *value)
{
    return value_is_string(value) && value->string->length ? value->string->bytes : NULL;
}

static bool report_failure(Vm *vm, const DbConnection *connection)
{
    fi_error(vm, "%s", mysql_error(connection->handle));
    return false;
}

static bool ensure_connected(Vm *vm, Session *session)
{
    if (session->connection)
        return true;
    DbConnection *connection = db_connection_new(vm);
    DbAddress address = {
        .host = text_or_null(&session->host),
        .user = text_or_null(&session->user),
        .password = text_or_null(&session->password),
        .port = (unsigned)setting_int(vm, &setting_mysql_default_port),
        .socket = setting_string(vm, &setting_mysql_default_socket)->bytes,
    };
    if (db_connect(connection, &address)) {
        session->connection = connection;
        return true;
    }
    report_failure(vm, connection);
    db_connection_release(connection);
    return false;
}

/* Reads the rows of the answer, if it has any. Returns false after an error. */
static bool read_answer(Vm *vm, DbConnection *connection, DbResult **rows)
{
    *rows = db_take_result(connection, false);
    if (!*rows || db_result_buffer(*rows))
        return true;
    db_result_release(*rows);
    *rows = NULL;
    return report_failure(vm, connection);
}

/* A stored procedure gives several answers, of which the script gets the first. */
static void skip_further_answers(Vm *vm, DbConnection *connection)
{
    DbResult *rows;

    while (mysql_more_results(connection->handle) &&
           DB_AWAIT(connection, int, mysql_next_result, connection->handle) == 0)
        if (read_answer(vm, connection, &rows) && rows)
            db_result_release(rows);
}

/* Returns the number of the result, 0 if the statement has none, or -1 after an error. `database` may be NULL. */
static int64_t run_query(Vm *vm, const String *database, const char *query)
{
    Session *session = session_of(vm);
    DbResult *rows;

    if (!ensure_connected(vm, session))
        return -1;
    DbConnection *connection = session->connection;
    if ((database && DB_AWAIT(connection, int, mysql_select_db, connection->handle, database->bytes) != 0) ||
        !db_query(connection, query, strlen(query), false)) {
        report_failure(vm, connection);
        return -1;
    }
    if (!read_answer(vm, connection, &rows))
        return -1;
    skip_further_answers(vm, connection);
    if (!rows)
        return 0;
    if (!session->results)
        session->results = array_new_hash(vm, 0);
    array_set(vm, &session->results, array_key_int(++session->result_count), value_pointer(rows));
    return session->result_count;
}

/* The name stays a name: it goes between backticks, with its own doubled. */
static Value run_with_name(Vm *vm, const String *database, const char *before, const String *name, const char *after)
{
    Buffer query = buffer_new(vm);

    buffer_append_format(&query, "%s `", before);
    for (const char *at = name->bytes; *at; at++)
        buffer_append_repeated(&query, *at, *at == '`' ? 2 : 1);
    buffer_append_format(&query, "` %s", after);
    int64_t number = run_query(vm, database, buffer_text(&query));
    buffer_free(&query);
    return value_int(number);
}

FI_FUNCTION(mysql_connect, "s|ss")
{
    Session *session = session_of(vm);

    disconnect(session);
    value_replace(vm, &session->host, value_retain(&args[0]));
    value_replace(vm, &session->user, value_retain(&args[1]));
    value_replace(vm, &session->password, value_retain(&args[2]));
    return value_null();
}

FI_FUNCTION(mysql_close, "")
{
    disconnect(session_of(vm));
    return value_null();
}

/* The original knew these verbs to give no rows, and took any other answer without rows for a failure. */
FI_FUNCTION(mysql, "ss")
{
    static const char *const verbs[] = {"insert", "update", "delete", "create", "drop"};
    const char *query = args[1].string->bytes;
    int64_t number = run_query(vm, args[0].string, query);

    while (apr_isspace(*query))
        query++;
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        if (strncasecmp(query, verbs[i], strlen(verbs[i])) == 0)
            return value_int(number);
    return value_int(number ? number : -1);
}

FI_FORMULA(mysql_listdbs, "", value_int(run_query(vm, NULL, "SHOW DATABASES")));
FI_FORMULA(mysql_listtables, "s", value_int(run_query(vm, args[0].string, "SHOW TABLES")));
FI_FORMULA(mysql_listfields, "ss", run_with_name(vm, args[0].string, "SELECT * FROM", args[1].string, "LIMIT 0"));

FI_FUNCTION(mysql_createdb, "s")
{
    run_with_name(vm, NULL, "CREATE DATABASE", args[0].string, "");
    return value_null();
}

FI_FUNCTION(mysql_dropdb, "s")
{
    run_with_name(vm, NULL, "DROP DATABASE", args[0].string, "");
    return value_null();
}

FI_FUNCTION(mysql_insert_id, "")
{
    const DbConnection *connection = session_of(vm)->connection;

    return connection ? value_int((int64_t)mysql_insert_id(connection->handle))
                      : fi_error(vm, "No query has been made");
}

FI_FUNCTION(mysql_affected_rows, "")
{
    const DbConnection *connection = session_of(vm)->connection;

    return connection ? value_int((int64_t)connection->affected_rows) : fi_error(vm, "No query has been made");
}

/* Results */

/* Returns NULL after an error. */
static DbResult *find_result(Vm *vm, const Value *number)
{
    const Array *results = session_of(vm)->results;
    const Value *found = results ? array_find_int(results, number->integer) : NULL;

    if (!found)
        fi_error(vm, "Unable to find result index %ld", number->integer);
    return found ? found->pointer : NULL;
}

FI_FUNCTION(mysql_freeresult, "i")
{
    DbResult *rows = find_result(vm, &args[0]);

    if (rows) {
        array_remove(vm, &session_of(vm)->results, array_key_int(args[0].integer));
        db_result_release(rows);
    }
    return value_null();
}

FI_FUNCTION(mysql_numrows, "i")
{
    const DbResult *rows = find_result(vm, &args[0]);

    return rows ? value_int((int64_t)rows->row_count) : FI_FAILURE;
}

FI_FUNCTION(mysql_numfields, "i")
{
    const DbResult *rows = find_result(vm, &args[0]);

    return rows ? value_int(rows->field_count) : FI_FAILURE;
}

static FiTag tag_of_field(const DbField *field)
{
    enum enum_field_types type = field->type;

    if (type == MYSQL_TYPE_FLOAT || type == MYSQL_TYPE_DOUBLE || type == MYSQL_TYPE_DECIMAL ||
        type == MYSQL_TYPE_NEWDECIMAL)
        return FI_DOUBLE;
    return IS_NUM(type) && type != MYSQL_TYPE_TIMESTAMP ? FI_INTEGER : FI_STRING;
}

static Value read_cell(Vm *vm, const DbResult *rows, int64_t row, uint32_t column)
{
    const Value *cell = (uint64_t)row < rows->row_count ? &rows->cells[row * rows->field_count + column] : NULL;
    FiTag tag = tag_of_field(&rows->fields[column]);

    if (!cell || !value_is_string(cell))
        return cell && value_is_int(cell) ? value_load(cell) : fi_empty();
    const char *text = cell->string->bytes;
    while (tag != FI_STRING && text[0] == '0' && apr_isdigit(text[1]))
        text++;
    return fi_tagged(vm, tag, fi_protect(vm, text));
}

static bool has_name(const DbField *field, const char *name)
{
    size_t length = field->table->length;

    return strcasecmp(field->name->bytes, name) == 0 ||
           (strncasecmp(field->table->bytes, name, length) == 0 && name[length] == '.' &&
            strcasecmp(field->name->bytes, name + length + 1) == 0);
}

FI_FUNCTION(mysql_result, "iis")
{
    const DbResult *rows = find_result(vm, &args[0]);

    if (!rows)
        return FI_FAILURE;
    for (uint32_t column = 0; column < rows->field_count; column++)
        if (has_name(&rows->fields[column], args[2].string->bytes))
            return read_cell(vm, rows, args[1].integer, column);
    return fi_error(vm, "%s is not a field of result %ld", args[2].string->bytes, args[0].integer);
}

static Value read_listed_name(Vm *vm, const Value *args)
{
    const DbResult *rows = find_result(vm, &args[0]);

    return rows ? read_cell(vm, rows, args[1].integer, 0) : FI_FAILURE;
}

FI_FORMULA(mysql_dbname, "ii", read_listed_name(vm, args));
FI_FORMULA(mysql_tablename, "ii", read_listed_name(vm, args));

/* Fields */

static const char *type_name(const DbField *field)
{
    static const char *const names[] = {
        [MYSQL_TYPE_DECIMAL] = "decimal",
        [MYSQL_TYPE_NEWDECIMAL] = "decimal",
        [MYSQL_TYPE_TINY] = "char",
        [MYSQL_TYPE_SHORT] = "short",
        [MYSQL_TYPE_LONG] = "long",
        [MYSQL_TYPE_FLOAT] = "float",
        [MYSQL_TYPE_DOUBLE] = "double",
        [MYSQL_TYPE_NULL] = "null",
        [MYSQL_TYPE_TIMESTAMP] = "timestamp",
        [MYSQL_TYPE_LONGLONG] = "longlong",
        [MYSQL_TYPE_INT24] = "int24",
        [MYSQL_TYPE_DATE] = "date",
        [MYSQL_TYPE_TIME] = "time",
        [MYSQL_TYPE_DATETIME] = "datetime",
        [MYSQL_TYPE_YEAR] = "year",
        [MYSQL_TYPE_TINY_BLOB] = "tiny blob",
        [MYSQL_TYPE_MEDIUM_BLOB] = "medium blob",
        [MYSQL_TYPE_LONG_BLOB] = "long blob",
        [MYSQL_TYPE_BLOB] = "blob",
        [MYSQL_TYPE_VAR_STRING] = "var string",
        [MYSQL_TYPE_STRING] = "string",
    };

    return field->type < COUNT_OF(names) && names[field->type] ? names[field->type] : "unknown";
}

static const char *flag_names(const DbField *field)
{
    if (field->flags & PRI_KEY_FLAG)
        return field->flags & NOT_NULL_FLAG ? "primary key not null" : "primary key";
    return field->flags & NOT_NULL_FLAG ? "not null" : "";
}

/* Returns NULL after an error. */
static const DbField *find_field(Vm *vm, const Value *args)
{
    const DbResult *rows = find_result(vm, &args[0]);

    if (rows && (uint64_t)args[1].integer < rows->field_count)
        return &rows->fields[args[1].integer];
    if (rows)
        fi_error(vm, "Result %ld has no field %ld", args[0].integer, args[1].integer);
    return NULL;
}

#define FIELD_FUNCTION(name, fact) \
    FI_FUNCTION(name, "!ii") \
    { \
        const DbField *field = find_field(vm, args); \
        return field ? fact : FI_FAILURE; \
    } \
    extern const Code fi_callee_code

FIELD_FUNCTION(mysql_fieldname, value_string(string_retain(field->name)));
FIELD_FUNCTION(mysql_fieldtype, value_text(vm, type_name(field)));
FIELD_FUNCTION(mysql_fieldflags, value_text(vm, flag_names(field)));
FIELD_FUNCTION(mysql_fieldlen, value_int((int64_t)field->length));
