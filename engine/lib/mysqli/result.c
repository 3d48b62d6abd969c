/* result.c: the mysqli_result class. */
#include "lib/mysqli/mysqli.h"
#include "vm/internal_iterator.h"
#include "vm/link.h"

enum {
    FETCH_BY_NAME = 1,
    FETCH_BY_POSITION = 2,
};

typedef struct Result {
    DbResult *rows;           /* owned, or NULL once freed */
    DbConnection *connection; /* owned while an unbuffered result may yet fail; else NULL */
    bool has_row;             /* the last fetch gave one */
    uint32_t field_position;
} Result;

static void free_result(UNUSED Vm *vm, Object *object)
{
    Result old = *NATIVE(Result, object);

    *NATIVE(Result, object) = (Result){0};
    if (old.rows)
        db_result_release(old.rows);
    if (old.connection)
        db_connection_release(old.connection);
}

Object *mysqli_result_wrap(Vm *vm, Object *object, DbResult *rows, DbConnection *connection)
{
    if (object)
        free_result(vm, object);
    else
        object = object_new(vm, CLASS(mysqli_result));
    *NATIVE(Result, object) =
        (Result){.rows = rows, .connection = rows->connection ? db_connection_retain(connection) : NULL};
    return object;
}

static DbResult *rows_of(Vm *vm, Object *object)
{
    DbResult *rows = NATIVE(Result, object)->rows;

    if (!rows)
        throw_error(vm, "%s object is already closed", class_name(object->class));
    return rows;
}

/* Returns NULL at the end, and on failure. */
static const Value *fetch(Vm *vm, Object *object)
{
    Result *result = NATIVE(Result, object);
    Value ignored;

    if (!rows_of(vm, object))
        return NULL;
    const Value *row = db_result_fetch(result->rows);
    result->has_row = row != NULL;
    if (!row && result->rows->has_failed && result->connection) {
        result->rows->has_failed = false;
        mysqli_fail_on(vm, result->connection, &ignored);
    }
    return row;
}

static bool give_row(Vm *vm, Object *object, int64_t mode, Value *result)
{
    const Value *row = fetch(vm, object);

    return !row || give(result, value_array(db_row_array(NATIVE(Result, object)->rows, row, mode & FETCH_BY_POSITION,
                                                         mode & FETCH_BY_NAME)));
}

static bool check_mode(Vm *vm, int64_t mode)
{
    return (mode >= FETCH_BY_NAME && mode <= (FETCH_BY_NAME | FETCH_BY_POSITION)) ||
           throw_argument_value(vm, mysqli_argument(vm, 1), "must be one of MYSQLI_NUM, MYSQLI_ASSOC, or MYSQLI_BOTH");
}

METHOD(mysqli_result, __construct, "public", "mysqli $mysql, int $result_mode = MYSQLI_STORE_RESULT")
{
    DbConnection *connection = link_connection(vm, args[0].object);

    if (args[1].integer != RESULT_MODE_STORE && args[1].integer != RESULT_MODE_USE)
        return throw_argument_value(vm, 2, "must be either MYSQLI_STORE_RESULT or MYSQLI_USE_RESULT");
    DbResult *rows = connection ? db_take_result(connection, NATIVE(Link, args[0].object)->has_native_types) : NULL;
    if (rows && args[1].integer == RESULT_MODE_STORE)
        db_result_buffer(rows);
    return rows && mysqli_result_wrap(vm, self, rows, connection);
}

MYSQLI_METHOD(mysqli_result, free_result, mysqli_free_result, ": void")
{
    if (rows_of(vm, self))
        free_result(vm, self);
    return true;
}

METHOD_ALIAS(mysqli_result, close, method_mysqli_result_free_result, "#[Tentative] public", ": void");
METHOD_ALIAS(mysqli_result, free, method_mysqli_result_free_result, "#[Tentative] public", ": void");

MYSQLI_METHOD(mysqli_result, fetch_row, mysqli_fetch_row, ": array|null|false")
{
    return give_row(vm, self, FETCH_BY_POSITION, result);
}

MYSQLI_METHOD(mysqli_result, fetch_assoc, mysqli_fetch_assoc, ": array|null|false")
{
    return give_row(vm, self, FETCH_BY_NAME, result);
}

MYSQLI_METHOD(mysqli_result, fetch_array, mysqli_fetch_array, "int $mode = MYSQLI_BOTH: array|null|false")
{
    return check_mode(vm, args[0].integer) && give_row(vm, self, args[0].integer, result);
}

MYSQLI_METHOD(mysqli_result, fetch_all, mysqli_fetch_all, "int $mode = MYSQLI_NUM: array")
{
    if (!check_mode(vm, args[0].integer))
        return false;
    *result = value_array(array_new(vm, 0));
    for (Value row = value_null(); give_row(vm, self, args[0].integer, &row) && !value_is_null(&row);
         row = value_null())
        array_push(vm, result->array, row);
    return true;
}

static bool check_field_position(Vm *vm, const DbResult *rows, int64_t position)
{
    if (position < 0)
        return throw_argument_value(vm, mysqli_argument(vm, 1), "must be greater than or equal to 0");
    return position < rows->field_count ||
           throw_argument_value(vm, mysqli_argument(vm, 1),
                                "must be less than the number of fields for this result set");
}

MYSQLI_METHOD(mysqli_result, fetch_column, mysqli_fetch_column, "int $column = 0: null|int|float|string|false")
{
    const DbResult *rows = rows_of(vm, self);

    if (!rows || !check_field_position(vm, rows, args[0].integer))
        return false;
    const Value *row = fetch(vm, self);
    return give(result, row ? value_retain(&row[args[0].integer]) : value_bool(false));
}

static bool fill_object(Vm *vm, Object *object, const Array *row, const Array *arguments)
{
    const Class *class = object->class;

    if (!db_fill_object(vm, object, row, arguments))
        return false;
    return class->special[SPECIAL_CONSTRUCT] || arguments->count == 0 ||
           throw_argument_value(vm, mysqli_argument(vm, 2),
                                "must be empty when the specified class (%s) does not have a constructor",
                                class_name(class));
}

MYSQLI_METHOD(mysqli_result, fetch_object, mysqli_fetch_object,
              "string $class = 'stdClass', array $constructor_args = []: object|null|false")
{
    const Class *class =
        argument_count(vm) < mysqli_argument(vm, 1) ? CLASS(stdClass) : class_find(vm, args[0].string, true);
    Value row = value_null();

    if (!class)
        return !vm->exception && throw_argument_type(vm, mysqli_argument(vm, 1), "must be a valid class name, %s given",
                                                     args[0].string->bytes);
    if (class->flags & CLASS_NOT_INSTANTIABLE)
        return throw_error(vm, "Class %s cannot be instantiated", class_name(class));
    if (!give_row(vm, self, FETCH_BY_NAME, &row) || value_is_null(&row))
        return true;
    Object *object = class == CLASS(stdClass) && args[1].array->count == 0 ? value_to_object(vm, &row) : NULL;
    if (!object && (object = object_new(vm, class)))
        fill_object(vm, object, row.array, args[1].array);
    value_release(vm, &row);
    return object && give(result, value_object(object));
}

MYSQLI_METHOD(mysqli_result, data_seek, mysqli_data_seek, "int $offset: bool")
{
    DbResult *rows = rows_of(vm, self);

    if (!rows)
        return false;
    if (args[0].integer < 0)
        return throw_argument_value(vm, mysqli_argument(vm, 1), "must be greater than or equal to 0");
    if (!rows->is_buffered)
        return throw_error(vm, "%s() cannot be used in MYSQLI_USE_RESULT mode",
                           function_full_name(vm, vm->stack.frame->function));
    if ((uint64_t)args[0].integer < rows->row_count)
        rows->position = (uint64_t)args[0].integer;
    return give(result, value_bool((uint64_t)args[0].integer < rows->row_count));
}

static Value describe_field(Vm *vm, const DbField *field)
{
    Object *object = object_new(vm, CLASS(stdClass));

    object_set(vm, object, LITERAL("name"), value_string(string_retain(field->name)));
    object_set(vm, object, LITERAL("orgname"), value_string(string_retain(field->original_name)));
    object_set(vm, object, LITERAL("table"), value_string(string_retain(field->table)));
    object_set(vm, object, LITERAL("orgtable"), value_string(string_retain(field->original_table)));
    object_set(vm, object, LITERAL("def"), value_string(string_empty()));
    object_set(vm, object, LITERAL("db"), value_string(string_retain(field->database)));
    object_set(vm, object, LITERAL("catalog"), value_string(LITERAL("def")));
    object_set(vm, object, LITERAL("max_length"), value_int(0));
    object_set(vm, object, LITERAL("length"), value_int((int64_t)field->length));
    object_set(vm, object, LITERAL("charsetnr"), value_int(field->charset));
    object_set(vm, object, LITERAL("flags"), value_int(field->flags));
    object_set(vm, object, LITERAL("type"), value_int(field->type));
    object_set(vm, object, LITERAL("decimals"), value_int(field->decimals));
    return value_object(object);
}

MYSQLI_METHOD(mysqli_result, fetch_field, mysqli_fetch_field, ": object|false")
{
    const DbResult *rows = rows_of(vm, self);
    uint32_t *position = &NATIVE(Result, self)->field_position;

    return rows && give(result, *position < rows->field_count ? describe_field(vm, &rows->fields[(*position)++])
                                                              : value_bool(false));
}

MYSQLI_METHOD(mysqli_result, fetch_fields, mysqli_fetch_fields, ": array")
{
    const DbResult *rows = rows_of(vm, self);

    if (!rows)
        return false;
    *result = value_array(array_new(vm, rows->field_count));
    for (uint32_t i = 0; i < rows->field_count; i++)
        array_push(vm, result->array, describe_field(vm, &rows->fields[i]));
    return true;
}

MYSQLI_METHOD(mysqli_result, fetch_field_direct, mysqli_fetch_field_direct, "int $index: object|false")
{
    const DbResult *rows = rows_of(vm, self);

    return rows && check_field_position(vm, rows, args[0].integer) &&
           give(result, describe_field(vm, &rows->fields[args[0].integer]));
}

MYSQLI_METHOD(mysqli_result, field_seek, mysqli_field_seek, "int $index: true")
{
    const DbResult *rows = rows_of(vm, self);

    if (!rows || !check_field_position(vm, rows, args[0].integer))
        return false;
    NATIVE(Result, self)->field_position = (uint32_t)args[0].integer;
    return give(result, value_bool(true));
}

MYSQLI_PROPERTY(mysqli_result, current_field, mysqli_field_tell, "int")
{
    return rows_of(vm, self) && give(result, value_int(NATIVE(Result, self)->field_position));
}

MYSQLI_PROPERTY(mysqli_result, field_count, mysqli_num_fields, "int")
{
    return rows_of(vm, self) && give(result, value_int(NATIVE(Result, self)->rows->field_count));
}

MYSQLI_PROPERTY(mysqli_result, num_rows, mysqli_num_rows, "int|string")
{
    const DbResult *rows = rows_of(vm, self);

    return rows && give(result, mysqli_row_count(vm, rows->connection ? 0 : rows->row_count));
}

static NATIVE_BODY(get_mysqli_result_lengths)
{
    const DbResult *rows = rows_of(vm, self);

    if (!rows || !NATIVE(Result, self)->has_row)
        return rows != NULL;
    const Value *row =
        rows->cells + (rows->is_buffered && rows->position > 0 ? rows->position - 1 : 0) * rows->field_count;
    *result = value_array(array_new(vm, rows->field_count));
    for (uint32_t i = 0; i < rows->field_count; i++) {
        String *text = value_to_string(vm, &row[i]);
        array_push(vm, result->array, value_int((int64_t)text->length));
        string_release(vm, text);
    }
    return true;
}

BUILTIN(mysqli_fetch_lengths, "mysqli_result $result: array|false")
{
    return get_mysqli_result_lengths(vm, args[0].object, NULL, result) &&
           (!value_is_null(result) || give(result, value_bool(false)));
}

static NATIVE_BODY(get_mysqli_result_type)
{
    return rows_of(vm, self) &&
           give(result, value_int(NATIVE(Result, self)->rows->is_buffered ? RESULT_MODE_STORE : RESULT_MODE_USE));
}

/* The iterator's state is the current row, and its position counts the rows. */
static bool advance(Vm *vm, Iterator *iterator)
{
    Value row = value_null();
    uint32_t flags = iterator->state.spare;

    give_row(vm, iterator->subject.object, FETCH_BY_NAME, &row);
    value_replace(vm, &iterator->state, row);
    iterator->state.spare = flags;
    iterator->position++;
    return !vm->exception;
}

static bool rewind_rows(Vm *vm, Iterator *iterator)
{
    DbResult *rows = rows_of(vm, iterator->subject.object);

    if (!rows)
        return false;
    if (rows->is_buffered)
        rows->position = 0;
    else if (!rows->connection && !builtin_warning(vm, "Data fetched with MYSQLI_USE_RESULT can be iterated only once"))
        return false;
    iterator->position = 0;
    return advance(vm, iterator);
}

static bool has_row(UNUSED Vm *vm, Iterator *iterator, bool *is_valid)
{
    *is_valid = value_is_array(&iterator->state);
    return true;
}

static bool current_row(UNUSED Vm *vm, Iterator *iterator, Value *value)
{
    return give(value, value_is_array(&iterator->state) ? value_retain(&iterator->state) : value_null());
}

static bool row_number(UNUSED Vm *vm, Iterator *iterator, Value *key)
{
    return give(key, value_int((int64_t)iterator->position - 1));
}

static const IteratorMethods row_iteration = {rewind_rows, has_row, current_row, row_number, advance, NULL};

static bool iterate(Vm *vm, Iterator *iterator, bool by_reference)
{
    iterator->methods = &row_iteration;
    return !by_reference || throw_error(vm, "An iterator cannot be used with foreach by reference");
}

METHOD(mysqli_result, getIterator, "public", ": Iterator")
{
    return give(result, value_object(internal_iterator_new(vm, self, &row_iteration)));
}

static const Getter getter_rows[] = {
    GETTER(mysqli_result, current_field), GETTER(mysqli_result, field_count), GETTER(mysqli_result, lengths),
    GETTER(mysqli_result, num_rows),      GETTER(mysqli_result, type),
};

static const Getters getters = {{GETTER_HANDLERS, .free = free_result, .iterate = iterate},
                                GETTER_ROWS(getter_rows),
                                .get = run_getter,
                                .set = getters_refuse_write};

BUILTIN_CLASS(mysqli_result,
              "class mysqli_result implements IteratorAggregate { public int $current_field; public int $field_count;"
              " public ?array $lengths; public int|string $num_rows; public int $type; }",
              .handlers = &getters.handlers, .native_size = NATIVE_SIZE(Result), .flags = CLASS_NOT_CLONEABLE);
