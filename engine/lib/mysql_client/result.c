/* result.c: reading rows into PHP values. */
#include "base/number.h"
#include "lib/mysql_client/statement.h"
#include "value/convert.h"
#include "value/property.h"
#include "vm/build_array.h"
#include "vm/call.h"
#include <errmsg.h>

DbResult *db_result_new(Vm *vm, const MYSQL_FIELD *fields, uint32_t count)
{
    DbResult *result = vm_allocate(vm, sizeof *result);

    *result =
        (DbResult){.vm = vm, .owners = 1, .fields = vm_allocate(vm, count * sizeof(DbField)), .field_count = count};
    for (uint32_t i = 0; i < count; i++) {
        const MYSQL_FIELD *field = &fields[i];
        result->fields[i] = (DbField){
            .name = string_from_text(vm, field->name),
            .original_name = string_from_text(vm, field->org_name),
            .table = string_from_text(vm, field->table),
            .original_table = string_from_text(vm, field->org_table),
            .database = string_from_text(vm, field->db),
            .length = field->length,
            .charset = field->charsetnr,
            .flags = field->flags,
            .decimals = field->decimals,
            .type = field->type,
        };
    }
    return result;
}

DbResult *db_take_result(DbConnection *connection, bool has_native_types)
{
    MYSQL *handle = connection->handle;

    /* The library frees the fields, but keeps the status, when it loses the server. */
    if (handle->status != MYSQL_STATUS_GET_RESULT || !handle->fields)
        return NULL;
    /* Allocating comes first, so that a fatal error cannot lose the library's result. */
    DbResult *result = db_result_new(connection->vm, handle->fields, mysql_field_count(handle));
    result->text_source = mysql_use_result(handle);
    if (!result->text_source) {
        db_result_release(result);
        return NULL;
    }
    result->has_native_types = has_native_types;
    result->connection = db_connection_retain(connection);
    return connection->unread = result;
}

uint64_t db_bits_value(const char *bytes, size_t length)
{
    uint64_t number = 0;

    for (size_t i = 0; i < length; i++)
        number = number << 8 | (uint8_t)bytes[i];
    return number;
}

Value db_unsigned_value(Vm *vm, uint64_t number)
{
    return number <= INT64_MAX ? value_int((int64_t)number) : value_string(string_format(vm, "%lu", number));
}

bool db_field_is_integer(const DbField *field)
{
    enum enum_field_types type = field->type;

    return !(field->flags & ZEROFILL_FLAG) &&
           (type == MYSQL_TYPE_TINY || type == MYSQL_TYPE_SHORT || type == MYSQL_TYPE_INT24 ||
            type == MYSQL_TYPE_LONG || type == MYSQL_TYPE_LONGLONG);
}

static Value text_cell(const DbResult *result, const DbField *field, const char *bytes, size_t length)
{
    int64_t integer;

    if (!bytes)
        return value_null();
    if (field->type == MYSQL_TYPE_BIT && result->has_native_types)
        return db_unsigned_value(result->vm, db_bits_value(bytes, length));
    if (field->type == MYSQL_TYPE_BIT)
        return value_string(string_format(result->vm, "%lu", db_bits_value(bytes, length)));
    if (result->has_native_types && db_field_is_integer(field) && number_parse_canonical_int(bytes, length, &integer))
        return value_int(integer);
    if (result->has_native_types && (field->type == MYSQL_TYPE_FLOAT || field->type == MYSQL_TYPE_DOUBLE))
        return value_float(number_parse_float(bytes, length, NULL));
    return value_bytes(result->vm, bytes, length);
}

static bool read_text_row(DbResult *result, Value *cells)
{
    MYSQL_ROW row = DB_AWAIT(result->connection, MYSQL_ROW, mysql_fetch_row, result->text_source);

    if (!row) {
        /* A query that was tried meanwhile leaves its own error behind. */
        unsigned error = mysql_errno(result->connection->handle);
        result->has_failed = error != 0 && error != CR_COMMANDS_OUT_OF_SYNC;
        return false;
    }
    const unsigned long *lengths = mysql_fetch_lengths(result->text_source);
    for (uint32_t i = 0; cells && i < result->field_count; i++)
        cells[i] = text_cell(result, &result->fields[i], row[i], lengths[i]);
    return true;
}

void db_result_abandon(DbResult *result)
{
    DbConnection *connection = result->connection;

    if (result->text_source)
        mysql_free_result(result->text_source);
    result->text_source = NULL;
    result->statement_source = NULL;
    result->connection = NULL;
    if (connection->unread == result)
        connection->unread = NULL;
    /* One that is being closed is held by whoever is closing it, or its request is over. */
    if (connection->is_closing)
        connection->owners--;
    else
        db_connection_release(connection);
}

/* `cells` is NULL to skip the row. */
static bool read_row(DbResult *result, Value *cells)
{
    if (!result->connection)
        return false;
    vm_check_time(result->vm);
    if (result->text_source ? read_text_row(result, cells)
                            : db_statement_read_row(result->statement_source, result, cells))
        return true;
    db_result_abandon(result);
    return false;
}

void db_result_finish(DbResult *result)
{
    while (read_row(result, NULL))
        continue;
}

bool db_skip_rows(DbConnection *connection)
{
    DbResult *result = db_take_result(connection, false);

    if (!result)
        return true;
    db_result_finish(result);
    bool has_failed = result->has_failed;
    db_result_release(result);
    return !has_failed;
}

bool db_skip_answers(DbConnection *connection)
{
    while (mysql_more_results(connection->handle))
        if (DB_AWAIT(connection, int, mysql_next_result, connection->handle) > 0 || !db_skip_rows(connection))
            return false;
    return true;
}

static void reserve_cells(DbResult *result, size_t count)
{
    if (count <= result->cell_capacity)
        return;
    size_t capacity = count + result->cell_capacity;
    result->cells = heap_resize(&result->vm->heap, result->cells, result->cell_capacity * sizeof(Value),
                                size_product(result->vm, capacity, sizeof(Value), 0));
    memset(result->cells + result->cell_capacity, 0, (capacity - result->cell_capacity) * sizeof(Value));
    result->cell_capacity = capacity;
}

static void release_cells(DbResult *result)
{
    for (size_t i = 0; i < result->cell_capacity; i++)
        value_replace(result->vm, &result->cells[i], value_undefined());
}

bool db_result_buffer(DbResult *result)
{
    DbConnection *connection = result->connection ? db_connection_retain(result->connection) : NULL;

    if (!connection)
        return !result->has_failed;
    release_cells(result);
    result->is_buffered = true;
    result->row_count = result->position = 0;
    for (;; result->row_count++) {
        reserve_cells(result, (result->row_count + 1) * result->field_count);
        if (!read_row(result, result->cells + result->row_count * result->field_count))
            break;
    }
    connection->affected_rows = result->has_failed ? UINT64_MAX : result->row_count;
    db_connection_release(connection);
    return !result->has_failed;
}

const Value *db_result_fetch(DbResult *result)
{
    if (result->is_buffered)
        return result->position < result->row_count ? result->cells + result->position++ * result->field_count : NULL;
    release_cells(result);
    reserve_cells(result, result->field_count);
    if (!read_row(result, result->cells))
        return NULL;
    result->position = ++result->row_count;
    return result->cells;
}

static const Array *row_shape(DbResult *result)
{
    if (!result->shape) {
        result->shape = array_new_hash(result->vm, result->field_count);
        for (uint32_t i = 0; i < result->field_count; i++)
            array_find_or_add(result->vm, &result->shape, array_key_string(result->fields[i].name));
    }
    return result->shape;
}

Array *db_row_array(DbResult *result, const Value *row, bool by_position, bool by_name)
{
    Vm *vm = result->vm;
    uint32_t count = result->field_count;

    if (!by_name || (!by_position && row_shape(result)->count == count)) {
        Array *array = by_name ? build_array(vm, result->shape, row) : build_list(vm, row, count);
        for (uint32_t i = 0; i < count; i++)
            value_retain(&row[i]);
        return array;
    }
    Array *array = array_new_hash(vm, (size_t)count * 2);
    for (uint32_t i = 0; i < count; i++) {
        if (by_position)
            array_set(vm, &array, array_key_int(i), value_retain(&row[i]));
        array_set(vm, &array, array_key_string(result->fields[i].name), value_retain(&row[i]));
    }
    return array;
}

bool db_fill_object(Vm *vm, Object *object, const Array *row, const Array *arguments)
{
    const Class *class = object->class;
    Callable constructor = {class->special[SPECIAL_CONSTRUCT], object, class, NULL};

    ARRAY_FOREACH (row, entry) {
        Value name = array_key_value(entry.key), value = value_retain(entry.value);
        String *text = value_to_string(vm, &name);
        bool is_written = property_write(vm, object, text, class, &value);
        string_release(vm, text);
        value_release(vm, &name);
        value_release(vm, &value);
        if (!is_written)
            return false;
    }
    return !constructor.function || call_function_with(vm, &constructor, 0, NULL, arguments, false, NULL);
}

void db_result_release(DbResult *result)
{
    Vm *vm = result->vm;

    if (--result->owners > 0)
        return;
    db_result_finish(result);
    release_cells(result);
    for (uint32_t i = 0; i < result->field_count; i++) {
        const DbField *field = &result->fields[i];
        String *texts[] = {field->name, field->original_name, field->table, field->original_table, field->database};
        for (size_t j = 0; j < COUNT_OF(texts); j++)
            string_release(vm, texts[j]);
    }
    if (result->shape)
        array_release(vm, result->shape);
    vm_free(vm, result->cells, result->cell_capacity * sizeof(Value));
    vm_free(vm, result->fields, result->field_count * sizeof(DbField));
    vm_free(vm, result, sizeof *result);
}
