/* rows.c: reading the rows of a result of the mysql extension. */
#include "lib/php5/mysql/mysql.h"
#include "vm/link.h"

enum {
    FETCH_BY_NAME = 1,
    FETCH_BY_POSITION = 2,
    FETCH_BOTH = FETCH_BY_NAME | FETCH_BY_POSITION,
};

CONSTANT_INT(MYSQL_ASSOC, FETCH_BY_NAME);
CONSTANT_INT(MYSQL_NUM, FETCH_BY_POSITION);
CONSTANT_INT(MYSQL_BOTH, FETCH_BOTH);

static void close_rows(Vm *vm, void *data)
{
    db_result_release(((Rows *)data)->source);
    vm_free(vm, data, sizeof(Rows));
}

static const ResourceKind rows_kind = {"mysql result", close_rows};

Value mysql_rows_new(Vm *vm, DbResult *source)
{
    Rows *rows = vm_allocate(vm, sizeof *rows);

    *rows = (Rows){.source = source};
    Resource *resource = resource_new(vm, &rows_kind, rows);
    rows->number = resource->number;
    return value_resource(resource);
}

Rows *mysql_rows_argument(Vm *vm, const Value *args, Value *result)
{
    return mysql_resource_argument(vm, args, 1, &rows_kind, "MySQL result", result);
}

BUILTIN(mysql_free_result, "$result")
{
    if (!mysql_rows_argument(vm, args, result))
        return !vm->exception;
    resource_close(vm, args[0].resource);
    return give(result, value_bool(true));
}
MYSQL_ALIAS(mysql_freeresult, mysql_free_result, "$result");

BUILTIN(mysql_num_rows, "$result")
{
    const Rows *rows = mysql_rows_argument(vm, args, result);
    return rows && give(result, value_int((int64_t)rows->source->row_count));
}
MYSQL_ALIAS(mysql_numrows, mysql_num_rows, "$result");

/* Row by row */

static const Value *fetch(Rows *rows)
{
    const Value *row = db_result_fetch(rows->source);

    rows->has_row = row != NULL;
    return row;
}

static bool give_row(Vm *vm, const Value *args, int64_t mode, Value *result)
{
    Rows *rows = mysql_rows_argument(vm, args, result);

    if (!rows)
        return !vm->exception;
    const Value *row = fetch(rows);
    return give(result,
                row ? value_array(db_row_array(rows->source, row, mode & FETCH_BY_POSITION, mode & FETCH_BY_NAME))
                    : value_bool(false));
}

BUILTIN(mysql_fetch_row, "$result")
{
    return give_row(vm, args, FETCH_BY_POSITION, result);
}

BUILTIN(mysql_fetch_assoc, "$result")
{
    return give_row(vm, args, FETCH_BY_NAME, result);
}

BUILTIN(mysql_fetch_array, "$result, int $result_type = MYSQL_BOTH")
{
    int64_t mode = args[1].integer;

    if (mode & ~(int64_t)FETCH_BOTH &&
        !builtin_warning(vm, "The result type should be either MYSQL_NUM, MYSQL_ASSOC or MYSQL_BOTH"))
        return false;
    return give_row(vm, args, mode < FETCH_BY_NAME || mode > FETCH_BOTH ? FETCH_BOTH : mode, result);
}

BUILTIN(mysql_fetch_object, "$result, ?string $class_name = null, array $ctor_params = []")
{
    const Class *class = value_is_string(&args[1]) ? class_require(vm, args[1].string) : CLASS(stdClass);
    Value row = value_null();

    if (!class)
        return false;
    give_row(vm, args, FETCH_BY_NAME, &row);
    if (!value_is_array(&row))
        return give(result, row);
    Object *object = class == CLASS(stdClass) ? value_to_object(vm, &row) : object_new(vm, class);
    if (object && class != CLASS(stdClass))
        db_fill_object(vm, object, row.array, args[2].array);
    value_release(vm, &row);
    return object && give(result, value_object(object));
}

BUILTIN(mysql_fetch_lengths, "$result")
{
    const Rows *rows = mysql_rows_argument(vm, args, result);

    if (!rows || !rows->has_row)
        return rows && give(result, value_bool(false));
    const DbResult *source = rows->source;
    const Value *row = source->cells + (source->is_buffered ? (source->position - 1) * source->field_count : 0);
    Array *lengths = array_new(vm, source->field_count);
    for (uint32_t i = 0; i < source->field_count; i++)
        array_push(vm, lengths, value_int(value_is_string(&row[i]) ? (int64_t)row[i].string->length : 0));
    return give(result, value_array(lengths));
}

/* Any row */

static bool seek(Rows *rows, int64_t position)
{
    if (!rows->source->is_buffered || (uint64_t)position >= rows->source->row_count)
        return false;
    rows->source->position = (uint64_t)position;
    rows->has_row = false;
    return true;
}

BUILTIN(mysql_data_seek, "$result, int $row_number")
{
    Rows *rows = mysql_rows_argument(vm, args, result);

    if (!rows || seek(rows, args[1].integer))
        return rows && give(result, value_bool(true));
    return GIVE_WARNING("Offset %ld is invalid for MySQL result index %ld (or the query data is unbuffered)",
                        args[1].integer, rows->number);
}

/* `name` may be "table.field". Returns the count of fields if there is none. */
static uint32_t position_of_field(const DbResult *source, const String *name)
{
    for (uint32_t i = 0; i < source->field_count; i++) {
        const DbField *field = &source->fields[i];
        size_t dot = field->table->length;
        if (string_equals_ignoring_case(field->name, name) ||
            (name->length > dot && name->bytes[dot] == '.' &&
             bytes_compare_ignoring_case(name->bytes, dot, field->table->bytes, dot) == 0 &&
             string_is_ignoring_case(field->name, name->bytes + dot + 1)))
            return i;
    }
    return source->field_count;
}

#define RESULT_SIGNATURE "$result, int $row, $field = 0"

BUILTIN(mysql_result, RESULT_SIGNATURE)
{
    bool is_named = value_is_string(&args[2]);
    int64_t position = is_named ? 0 : value_to_int(vm, &args[2]);
    Rows *rows = vm->exception ? NULL : mysql_rows_argument(vm, args, result);

    if (!rows)
        return !vm->exception;
    if (!seek(rows, args[1].integer))
        return GIVE_WARNING("Unable to jump to row %ld on MySQL result index %ld", args[1].integer, rows->number);
    const Value *row = fetch(rows);
    position = is_named ? position_of_field(rows->source, args[2].string) : position;
    if ((uint64_t)position < rows->source->field_count)
        return give(result, value_retain(&row[position]));
    return is_named ? GIVE_WARNING("%s not found in MySQL result index %ld", args[2].string->bytes, rows->number)
                    : GIVE_WARNING("Bad column offset specified");
}
MYSQL_ALIAS(mysql_db_name, mysql_result, RESULT_SIGNATURE);
MYSQL_ALIAS(mysql_dbname, mysql_result, RESULT_SIGNATURE);
MYSQL_ALIAS(mysql_tablename, mysql_result, RESULT_SIGNATURE);
MYSQL_ALIAS(mysql_table_name, mysql_result, RESULT_SIGNATURE);
