/* bindings.c: the values that go into a statement, and the variables that its columns go to. */
#include "lib/pdo/pdo.h"
#include "request/streams/internal.h"

void pdo_bindings_clear(Vm *vm, PdoBindings *bindings)
{
    PdoBindings old = *bindings;

    *bindings = (PdoBindings){0};
    if (!old.values)
        return;
    array_release(vm, old.types);
    array_release(vm, old.values);
}

/* A copy that the PHP code which a conversion runs cannot change. */
static PdoBindings snapshot(const PdoBindings *bindings)
{
    return bindings->values ? (PdoBindings){array_retain(bindings->values), array_retain(bindings->types)}
                            : (PdoBindings){array_empty(), array_empty()};
}

/* Takes `value`. */
static void store_binding(Vm *vm, PdoBindings *bindings, ArrayKey key, Value value, int64_t type)
{
    if (!bindings->values)
        *bindings = (PdoBindings){array_empty(), array_empty()};
    array_set(vm, &bindings->types, key, value_int(type));
    Value *slot = array_find_or_add(vm, &bindings->values, key);
    value_replace(vm, slot, value);
}

/* Parameters */

/* PHP converts some values, and a variable itself, as soon as they are bound. */
static bool convert_early(Vm *vm, Value *bound, int64_t type)
{
    const Value *value = value_target(bound);
    Value converted;

    if (type == PDO_PARAM_STR && !value_is_null(value) && !value_is_string(value)) {
        String *text = value_to_string(vm, value);
        if (!text)
            return false;
        converted = value_string(text);
    } else if (type == PDO_PARAM_INT && value_is_bool(value)) {
        converted = value_int(value_is_true(value));
    } else if (type == PDO_PARAM_BOOL && value_is_int(value)) {
        converted = value_bool(value->integer != 0);
    } else {
        return true;
    }
    /* A typed property keeps its type, and is converted when the statement is executed. */
    if (!value_is_reference(bound) || !bound->reference->sources)
        value_replace(vm, value_target(bound), converted);
    else
        value_release(vm, &converted);
    return true;
}

/* Takes `value`. A name need not have its colon. */
static bool bind_parameter(Vm *vm, PdoStatement *statement, ArrayKey key, Value value, int64_t type)
{
    if (key.string)
        key.string = key.string->bytes[0] == ':' ? string_retain(key.string)
                                                 : string_concat(vm, string_of_byte(':'), key.string);
    bool is_bound = convert_early(vm, &value, type & PDO_PARAM_TYPE_MASK);
    if (is_bound && statement->driver->has_parameter && !statement->driver->has_parameter(statement, key))
        is_bound = pdo_raise(vm, statement->connection, &statement->error, "HY093", "parameter was not defined");
    if (is_bound)
        store_binding(vm, &statement->parameters, key, value, type);
    else
        value_release(vm, &value);
    if (key.string)
        string_release(vm, key.string);
    return is_bound;
}

bool pdo_bind_all(Vm *vm, PdoStatement *statement, const Array *values)
{
    pdo_bindings_clear(vm, &statement->parameters);
    ARRAY_FOREACH (values, entry)
        if (!bind_parameter(vm, statement, entry.key, value_copy(entry.value), PDO_PARAM_STR))
            return false;
    return true;
}

/* Reads the first argument of a method that binds, or throws. */
static bool read_key(Vm *vm, const Value *argument, ArrayKey *key)
{
    if (value_is_string(argument)) {
        *key = array_key_name(argument->string);
        return argument->string->length > 0 || throw_argument_value(vm, 1, "must not be empty");
    }
    if (argument->integer < 1)
        return throw_argument_value(vm, 1, "must be greater than or equal to 1");
    *key = array_key_int(argument->integer - 1);
    return true;
}

static NATIVE_BODY(bind_argument)
{
    PdoStatement *statement = pdo_statement(vm, self);
    ArrayKey key = {0};

    if (!statement || !read_key(vm, &args[0], &key))
        return false;
    return bind_parameter(vm, statement, key, value_retain(&args[1]), args[2].integer) ? give(result, value_bool(true))
                                                                                       : pdo_give_false(vm, result);
}

#define VARIABLE_PARAMETERS "mixed &$var, int $type = PDO::PARAM_STR, int $maxLength = 0, mixed $driverOptions = null"

METHOD_ALIAS(PDOStatement, bindParam, bind_argument, "#[Tentative] public",
             "string|int $param, " VARIABLE_PARAMETERS ": bool");
METHOD_ALIAS(PDOStatement, bindValue, bind_argument, "#[Tentative] public",
             "string|int $param, mixed $value, int $type = PDO::PARAM_STR: bool");

static bool convert_argument(Vm *vm, PdoStatement *statement, const Value *value, int64_t type, Value *argument)
{
    String *text;

    if (value_is_null(value) || type == PDO_PARAM_NULL)
        return give(argument, value_null());
    if (statement->keeps_types && (value_is_int(value) || value_is_float(value)))
        return give(argument, value_load(value));
    if (statement->keeps_types ? value_is_bool(value) : type == PDO_PARAM_BOOL)
        return give(argument, value_int(value_to_bool(vm, value)));
    if (!statement->keeps_types && type == PDO_PARAM_INT)
        return give(argument, value_int(value_to_int(vm, value)));
    if (type != PDO_PARAM_LOB || !value_is_resource(value))
        text = value_to_string(vm, value);
    else if (value_stream(value))
        text = stream_read_all(vm, value_stream(value), SIZE_MAX);
    else
        return pdo_raise(vm, statement->connection, &statement->error, "HY105", "Expected a stream resource");
    return text && give(argument, value_string(text));
}

bool pdo_read_parameters(Vm *vm, PdoStatement *statement, PdoBindings *arguments)
{
    PdoBindings bound = snapshot(&statement->parameters);
    bool is_read = true;

    *arguments = (PdoBindings){array_empty(), array_retain(bound.types)};
    for (ArrayEntry entry = {0}; is_read && array_next_entry(bound.values, &entry);) {
        Value value = value_copy(entry.value), argument = value_null();
        is_read =
            convert_argument(vm, statement, &value, pdo_bound_type(&bound, entry.key) & PDO_PARAM_TYPE_MASK, &argument);
        array_set(vm, &arguments->values, entry.key, argument);
        value_release(vm, &value);
    }
    pdo_bindings_clear(vm, &bound);
    return is_read && !vm->exception;
}

/* Columns */

int64_t pdo_find_column(const PdoStatement *statement, const String *name)
{
    for (uint32_t i = 0; i < statement->names->count; i++)
        if (string_equals(statement->names->values[i].string, name))
            return i;
    return -1;
}

METHOD(PDOStatement, bindColumn, "#[Tentative] public", "string|int $column, " VARIABLE_PARAMETERS ": bool")
{
    PdoStatement *statement = pdo_statement(vm, self);
    ArrayKey key = {0};

    if (!statement || !read_key(vm, &args[0], &key))
        return false;
    if (key.string && statement->names->count > 0 && pdo_find_column(statement, key.string) < 0)
        pdo_raise(vm, statement->connection, &statement->error, "HY000",
                  vm_format(vm, "Did not find column name '%s' in the defined columns; it will not be bound",
                            key.string->bytes));
    if (vm->exception)
        return false;
    store_binding(vm, &statement->columns, key, value_retain(&args[1]), args[2].integer);
    return give(result, value_bool(true));
}

static Value stream_of_text(Vm *vm, const String *text)
{
    Stream *stream = stream_open(vm, "php://memory", "r+b", 0, NULL);

    if (!stream)
        return value_null();
    stream_write(vm, stream, text->bytes, text->length);
    stream_seek(vm, stream, 0, SEEK_SET);
    return stream_value(stream);
}

static Value convert_cell(Vm *vm, const PdoConnection *connection, const Value *cell, int64_t type)
{
    if (value_is_null(cell) || type == PDO_PARAM_NULL)
        return value_null();
    if (type == PDO_PARAM_INT)
        return value_int(value_to_int(vm, cell));
    if (type == PDO_PARAM_BOOL)
        return value_bool(value_to_bool(vm, cell));
    if (type == PDO_PARAM_STR)
        return value_string(value_to_string(vm, cell));
    if (type == PDO_PARAM_LOB && value_is_string(cell) && !connection->stringifies)
        return stream_of_text(vm, cell->string);
    return value_retain(cell);
}

bool pdo_assign_columns(Vm *vm, PdoStatement *statement, const Array *row)
{
    PdoBindings bound = snapshot(&statement->columns);

    for (ArrayEntry entry = {0}; !vm->exception && array_next_entry(bound.values, &entry);) {
        int64_t column = entry.key.string ? pdo_find_column(statement, entry.key.string) : entry.key.index;
        if (column >= row->count)
            throw_value_error(vm, "Invalid column index");
        if (column < 0 || column >= row->count)
            continue;
        Value cell = convert_cell(vm, statement->connection, &row->values[column],
                                  pdo_bound_type(&bound, entry.key) & PDO_PARAM_TYPE_MASK);
        argument_assign(vm, entry.value, pdo_present_cell(vm, statement->connection, &cell));
        value_release(vm, &cell);
    }
    pdo_bindings_clear(vm, &bound);
    return !vm->exception;
}
