/* statement.c: preparing and executing statements, and decoding their rows. */
#include "lib/mysql_client/statement.h"
#include "base/number.h"
#include "site/library_memory.h"
#include <stdio.h>

#define NOT_FIXED_DEC 31   /* as the count of decimals of a field: any number */
#define SHORT_CELL_SIZE 96 /* room for any number or time as text; a longer cell is fetched by itself */

#define HANDLE_MEMORY 10000 /* that the library takes for a statement */
#define COLUMN_MEMORY 600   /* and for each of its columns and parameters */

typedef struct DbColumn {
    union {
        int64_t integer;
        double real;
        float small_real;
        MYSQL_TIME date;
        char text[SHORT_CELL_SIZE];
    };
    unsigned long length;
    my_bool is_null;
} DbColumn;

static void count_memory(DbStatement *statement)
{
    MYSQL_STMT *handle = statement->handle;
    size_t columns = handle ? mysql_stmt_field_count(handle) + mysql_stmt_param_count(handle) : 0;

    library_memory_estimate(&statement->counted_bytes, handle ? HANDLE_MEMORY + columns * COLUMN_MEMORY : 0);
}

DbStatement *db_statement_new(DbConnection *connection)
{
    DbStatement *statement = vm_allocate(connection->vm, sizeof *statement);

    *statement =
        (DbStatement){.handle = mysql_stmt_init(connection->handle), .connection = db_connection_retain(connection)};
    if (!statement->handle)
        fatal_error(connection->vm, "Out of memory for a prepared statement");
    count_memory(statement);
    statement->next = connection->statements;
    statement->previous_link = &connection->statements;
    if (statement->next)
        statement->next->previous_link = &statement->next;
    return connection->statements = statement;
}

void db_statement_drop_result(DbStatement *statement)
{
    DbResult *result = statement->result;

    if (!result)
        return;
    statement->result = NULL;
    db_result_finish(result);
    db_result_release(result);
}

static bool has_more_results(const DbStatement *statement)
{
    return statement->connection->answered == statement && db_is_busy(statement->connection);
}

/* Whatever remains of earlier results must be read here, where waiting has a limit, and not inside the library. */
static void skip_results(DbStatement *statement)
{
    db_statement_drop_result(statement);
    while (has_more_results(statement) && db_statement_next_result(statement) == 0)
        db_statement_drop_result(statement);
}

/* PHP lets a statement run while later results are pending, as after a CALL or several queries, and those are lost. */
static void skip_later_results(DbConnection *connection)
{
    DbStatement *other = connection->answered;

    if (!db_is_busy(connection) || connection->unread || connection->handle->status != MYSQL_STATUS_READY)
        return;
    if (!other) {
        db_skip_answers(connection);
        return;
    }
    DbResult *stored = other->result;
    other->result = NULL;
    skip_results(other);
    other->result = stored;
}

static void close_handle(DbStatement *statement)
{
    mysql_stmt_close(statement->handle);
    statement->handle = NULL;
    count_memory(statement);
}

void db_close_dropped_statements(DbConnection *connection)
{
    for (DbStatement *statement; (statement = connection->dropped);) {
        connection->dropped = statement->next;
        close_handle(statement);
        vm_free(connection->vm, statement, sizeof *statement);
    }
}

static bool begin_command(DbStatement *statement)
{
    MYSQL_STMT *handle = statement->handle;

    skip_results(statement);
    if (db_begin_command(statement->connection)) {
        statement->connection->answered = statement;
        return true;
    }
    handle->last_errno = mysql_errno(handle->mysql);
    snprintf(handle->sqlstate, sizeof handle->sqlstate, "%s", mysql_sqlstate(handle->mysql));
    snprintf(handle->last_error, sizeof handle->last_error, "%s", mysql_error(handle->mysql));
    return false;
}

bool db_statement_prepare(DbStatement *statement, const String *text)
{
    if (!begin_command(statement) ||
        DB_AWAIT(statement->connection, int, mysql_stmt_prepare, statement->handle, text->bytes, text->length))
        return false;
    count_memory(statement);
    return true;
}

static void free_columns(DbStatement *statement)
{
    Vm *vm = statement->connection->vm;

    vm_free(vm, statement->columns, statement->column_count * sizeof(MYSQL_BIND));
    vm_free(vm, statement->column_states, statement->column_count * sizeof(DbColumn));
    statement->columns = NULL;
    statement->column_states = NULL;
    statement->column_count = 0;
}

static bool is_date(const DbField *field)
{
    return field->type == MYSQL_TYPE_DATE || field->type == MYSQL_TYPE_DATETIME || field->type == MYSQL_TYPE_TIMESTAMP;
}

static enum enum_field_types fetched_type(const DbField *field)
{
    if (db_field_is_integer(field))
        return MYSQL_TYPE_LONGLONG;
    return field->type == MYSQL_TYPE_FLOAT || field->type == MYSQL_TYPE_DOUBLE || is_date(field) ? field->type
                                                                                                 : MYSQL_TYPE_STRING;
}

/* The library calls a null pointer to decode a type that it does not know, such as MySQL 9's VECTOR. Those come as
 * strings do. */
static void rename_unknown_types(MYSQL_FIELD *fields, uint32_t count)
{
    for (MYSQL_FIELD *field = fields; field < fields + count; field++)
        if (field->type > MYSQL_TYPE_BIT && field->type < MYSQL_TYPE_JSON)
            field->type = MYSQL_TYPE_BLOB;
}

static void begin_result(DbStatement *statement)
{
    DbConnection *connection = statement->connection;
    uint32_t count = mysql_stmt_field_count(statement->handle);

    connection->affected_rows = mysql_stmt_affected_rows(statement->handle);
    if (count == 0)
        return;
    DbResult *result = statement->result =
        db_result_new(connection->vm, mariadb_stmt_fetch_fields(statement->handle), count);
    rename_unknown_types(mariadb_stmt_fetch_fields(statement->handle), count);
    free_columns(statement);
    MYSQL_BIND *columns = vm_allocate(connection->vm, count * sizeof *columns);
    DbColumn *states = vm_allocate(connection->vm, count * sizeof *states);
    for (uint32_t i = 0; i < count; i++)
        columns[i] = (MYSQL_BIND){
            .buffer_type = fetched_type(&result->fields[i]),
            .buffer = states[i].text,
            .buffer_length = SHORT_CELL_SIZE,
            .length = &states[i].length,
            .is_null = &states[i].is_null,
            .is_unsigned = (my_bool)((result->fields[i].flags & UNSIGNED_FLAG) != 0),
        };
    statement->columns = columns;
    statement->column_states = states;
    statement->column_count = count;
    mysql_stmt_bind_result(statement->handle, columns);
    result->statement_source = statement;
    result->connection = db_connection_retain(connection);
    if (!connection->unread)
        connection->unread = result;
}

static MYSQL_BIND bind_parameter(const Value *value, bool is_binary)
{
    if (value_is_int(value) || value_is_float(value))
        return (MYSQL_BIND){.buffer_type = value_is_int(value) ? MYSQL_TYPE_LONGLONG : MYSQL_TYPE_DOUBLE,
                            .buffer = (void *)&value->integer};
    if (value_is_null(value))
        return (MYSQL_BIND){.buffer_type = MYSQL_TYPE_NULL};

    const String *text = value_is_string(value) ? value->string : string_empty();
    return (MYSQL_BIND){.buffer_type = is_binary ? MYSQL_TYPE_LONG_BLOB : MYSQL_TYPE_VAR_STRING,
                        .buffer = (void *)text->bytes,
                        .buffer_length = text->length};
}

/* Binding makes the library forget which parameters have had long data, so that is carried over. */
static bool bind_parameters(DbStatement *statement, const Value *parameters, const bool *is_binary)
{
    Vm *vm = statement->connection->vm;
    MYSQL_STMT *handle = statement->handle;
    size_t count = mysql_stmt_param_count(handle);

    if (count == 0)
        return true;
    MYSQL_BIND *binds = vm_allocate(vm, count * sizeof *binds);
    for (size_t i = 0; i < count; i++)
        binds[i] = bind_parameter(&parameters[i], is_binary && is_binary[i]);
    bool is_bound = !mysql_stmt_bind_param(handle, binds);
    for (size_t i = 0; is_bound && i < count; i++)
        handle->params[i].long_data_used = (my_bool)value_is_undefined(&parameters[i]);
    vm_free(vm, binds, count * sizeof *binds);
    return is_bound;
}

bool db_statement_execute(DbStatement *statement, const Value *parameters, const bool *is_binary)
{
    skip_later_results(statement->connection);
    bool may_run = begin_command(statement);
    statement->connection->affected_rows = UINT64_MAX;
    if (!may_run || !bind_parameters(statement, parameters, is_binary) ||
        DB_AWAIT(statement->connection, int, mysql_stmt_execute, statement->handle))
        return false;
    begin_result(statement);
    return true;
}

bool db_statement_send_long_data(DbStatement *statement, uint32_t position, const String *data)
{
    return begin_command(statement) && !DB_AWAIT(statement->connection, my_bool, mysql_stmt_send_long_data,
                                                 statement->handle, position, data->bytes, data->length);
}

bool db_statement_reset(DbStatement *statement)
{
    skip_later_results(statement->connection);
    return begin_command(statement) && !DB_AWAIT(statement->connection, my_bool, mysql_stmt_reset, statement->handle);
}

int db_statement_next_result(DbStatement *statement)
{
    db_statement_drop_result(statement);
    if (!has_more_results(statement))
        return -1;
    int status = DB_AWAIT(statement->connection, int, mysql_stmt_next_result, statement->handle);
    if (status == 0)
        begin_result(statement);
    return status;
}

/* PHP gives the digits that the server would print, not the float's exact value. */
static double widen_float(Vm *vm, float real, uint32_t decimals)
{
    Buffer digits = buffer_new(vm);

    if (decimals < NOT_FIXED_DEC)
        buffer_append_format(&digits, "%.*f", (int)decimals, real);
    else
        number_append_float(&digits, real, 6);
    double widened = number_parse_float(digits.bytes, digits.length, NULL);
    buffer_free(&digits);
    return widened;
}

static void write_digits(char *text, int count, unsigned long number)
{
    for (; count-- > 0; number /= 10)
        text[count] = (char)('0' + number % 10);
}

/* The library would use sprintf(), which takes a quarter of a typical row's time. */
static Value date_text(Vm *vm, const DbField *field, const MYSQL_TIME *date)
{
    char text[] = "YYYY-MM-DD hh:mm:ss.ffffff";
    size_t fraction = field->decimals > 0 && field->decimals <= strlen("ffffff") ? 1 + field->decimals : 0;

    write_digits(text, 4, date->year);
    write_digits(text + 5, 2, date->month);
    write_digits(text + 8, 2, date->day);
    if (field->type == MYSQL_TYPE_DATE)
        return value_bytes(vm, text, strlen("YYYY-MM-DD"));
    write_digits(text + 11, 2, date->hour);
    write_digits(text + 14, 2, date->minute);
    write_digits(text + 17, 2, date->second);
    write_digits(text + 20, 6, date->second_part);
    return value_bytes(vm, text, strlen("YYYY-MM-DD hh:mm:ss") + fraction);
}

static Value decode_cell(DbStatement *statement, const DbField *field, uint32_t position)
{
    Vm *vm = statement->connection->vm;
    const DbColumn *column = &statement->column_states[position];

    if (column->is_null)
        return value_null();
    if (db_field_is_integer(field))
        return field->flags & UNSIGNED_FLAG ? db_unsigned_value(vm, (uint64_t)column->integer)
                                            : value_int(column->integer);
    if (field->type == MYSQL_TYPE_DOUBLE || field->type == MYSQL_TYPE_FLOAT)
        return value_float(field->type == MYSQL_TYPE_DOUBLE ? column->real
                                                            : widen_float(vm, column->small_real, field->decimals));
    if (is_date(field))
        return date_text(vm, field, &column->date);
    if (column->length <= SHORT_CELL_SIZE)
        return field->type == MYSQL_TYPE_BIT ? db_unsigned_value(vm, db_bits_value(column->text, column->length))
                                             : value_bytes(vm, column->text, column->length);

    String *text = string_allocate(vm, column->length);
    MYSQL_BIND whole = {.buffer_type = MYSQL_TYPE_STRING, .buffer = text->bytes, .buffer_length = text->length};
    mysql_stmt_fetch_column(statement->handle, &whole, position, 0);
    return value_string(text);
}

/* The library chooses how to read rows at the first fetch. If the connection is busy with others that fails, and it
 * calls a null pointer. This lets it fail beforehand, which sets the error and waits for nothing. */
static bool fails_to_start_reading(MYSQL_STMT *handle)
{
    if (handle->state != MYSQL_STMT_WAITING_USE_OR_STORE ||
        handle->mysql->status == (handle->cursor_exists ? MYSQL_STATUS_READY : MYSQL_STATUS_STMT_RESULT))
        return false;
    handle->default_rset_handler(handle);
    return true;
}

bool db_statement_read_row(DbStatement *statement, DbResult *result, Value *cells)
{
    int status = fails_to_start_reading(statement->handle)
                     ? 1
                     : DB_AWAIT(statement->connection, int, mysql_stmt_fetch, statement->handle);

    if (status != 0 && status != MYSQL_DATA_TRUNCATED) {
        result->has_failed = status != MYSQL_NO_DATA;
        return false;
    }
    for (uint32_t i = 0; cells && i < result->field_count; i++)
        cells[i] = decode_cell(statement, &result->fields[i], i);
    return true;
}

static void leave_list(DbStatement *statement)
{
    if (statement->connection->answered == statement)
        statement->connection->answered = NULL;
    *statement->previous_link = statement->next;
    if (statement->next)
        statement->next->previous_link = statement->previous_link;
}

void db_close_statements(DbConnection *connection)
{
    for (DbStatement *statement; (statement = connection->statements);) {
        if (statement->result && statement->result->connection)
            db_result_abandon(statement->result);
        leave_list(statement);
        close_handle(statement);
    }
    db_close_dropped_statements(connection);
}

void db_statement_free(DbStatement *statement)
{
    DbConnection *connection = statement->connection;

    skip_results(statement);
    free_columns(statement);
    if (statement->handle) {
        leave_list(statement);
        statement->next = connection->dropped;
        connection->dropped = statement;
        if (!db_is_busy(connection))
            db_close_dropped_statements(connection);
    } else {
        vm_free(connection->vm, statement, sizeof *statement);
    }
    db_connection_release(connection);
}
