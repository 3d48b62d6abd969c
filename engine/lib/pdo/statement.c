/* statement.c: the class PDOStatement, apart from binding and fetching. */
#include "lib/pdo/pdo.h"

static void replace_array(Vm *vm, Array **slot, Array *array)
{
    Array *old = *slot;

    *slot = array;
    if (old)
        array_release(vm, old);
}

static void free_statement(Vm *vm, Object *object)
{
    PdoStatement *statement = NATIVE(PdoStatement, object);

    if (!statement->connection)
        return;
    statement->driver->free_statement(vm, statement);
    pdo_clear_error(vm, &statement->error);
    string_release(vm, statement->text);
    if (statement->sent_text)
        string_release(vm, statement->sent_text);
    pdo_bindings_clear(vm, &statement->parameters);
    pdo_bindings_clear(vm, &statement->columns);
    replace_array(vm, &statement->names, NULL);
    replace_array(vm, &statement->shape, NULL);
    replace_array(vm, &statement->double_shape, NULL);
    replace_array(vm, &statement->row, NULL);
    value_release(vm, &statement->fetch.subject);
    object_release(vm, NATIVE_OBJECT(statement->connection));
}

static void trace_statement(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    PdoStatement *statement = NATIVE(PdoStatement, object);

    if (!statement->connection)
        return;
    tracer_visit_object(tracer, NATIVE_OBJECT(statement->connection));
    tracer_visit_array(tracer, statement->parameters.values);
    tracer_visit_array(tracer, statement->columns.values);
    tracer_visit(tracer, &statement->fetch.subject);
}

static bool check_writable(Vm *vm, const Object *object, const String *name)
{
    return !string_is(name, "queryString") || !object_get(object, name) ||
           throw_error(vm, "Property queryString is read only");
}

static bool write_property(Vm *vm, Object *object, String *name, const Class *scope, Value *value)
{
    return check_writable(vm, object, name) && standard_write_property(vm, object, name, scope, value);
}

static bool unset_property(Vm *vm, Object *object, String *name, const Class *scope)
{
    return check_writable(vm, object, name) && standard_unset_property(vm, object, name, scope);
}

static const ObjectHandlers handlers = {
    .free = free_statement,
    .trace = trace_statement,
    .write_property = write_property,
    .unset_property = unset_property,
    .iterate = pdo_iterate,
};

BUILTIN_CLASS(PDOStatement, "class PDOStatement implements IteratorAggregate { public string $queryString; }",
              .handlers = &handlers, .native_size = NATIVE_SIZE(PdoStatement),
              .flags = CLASS_NOT_COMPARABLE | CLASS_NOT_SERIALIZABLE | CLASS_NOT_CLONEABLE);

PdoStatement *pdo_statement(Vm *vm, Object *object)
{
    PdoStatement *statement = NATIVE(PdoStatement, object);

    if (statement->connection)
        return statement;
    throw_error(vm, "%s object is uninitialized", class_name(object->class));
    return NULL;
}

static PdoStatement *begin_operation(Vm *vm, Object *object)
{
    PdoStatement *statement = pdo_statement(vm, object);

    if (statement)
        pdo_clear_error(vm, &statement->error);
    return statement;
}

static bool conclude(Vm *vm, PdoStatement *statement, bool has_succeeded, Value *result)
{
    if (has_succeeded)
        return give(result, value_bool(true));
    pdo_report(vm, statement->connection, &statement->error);
    return pdo_give_false(vm, result);
}

static bool refuse(Vm *vm, PdoStatement *statement, const char *detail, Value *result)
{
    pdo_raise(vm, statement->connection, &statement->error, "IM001", detail);
    return pdo_give_false(vm, result);
}

void pdo_set_columns(Vm *vm, PdoStatement *statement, Array *names)
{
    PdoCase name_case = statement->connection->name_case;

    for (uint32_t i = 0; name_case != PDO_CASE_NATURAL && i < names->count; i++) {
        const String *name = names->values[i].string;
        value_replace(
            vm, &names->values[i],
            value_string(name_case == PDO_CASE_UPPER ? string_to_upper(vm, name) : string_to_lower(vm, name)));
    }
    replace_array(vm, &statement->names, names);
    replace_array(vm, &statement->shape, NULL);
    replace_array(vm, &statement->double_shape, NULL);
    replace_array(vm, &statement->row, NULL);
}

bool pdo_execute(Vm *vm, PdoStatement *statement)
{
    PdoBindings arguments;

    pdo_clear_error(vm, &statement->error);
    bool is_executed =
        pdo_read_parameters(vm, statement, &arguments) && statement->driver->execute(vm, statement, &arguments);
    pdo_bindings_clear(vm, &arguments);
    statement->is_executed |= is_executed;
    return is_executed && !vm->exception;
}

METHOD(PDOStatement, execute, "#[Tentative] public", "?array $params = null: bool")
{
    PdoStatement *statement = begin_operation(vm, self);

    if (!statement)
        return false;
    if (value_is_array(&args[0]) && !pdo_bind_all(vm, statement, args[0].array))
        return pdo_give_false(vm, result);
    return conclude(vm, statement, pdo_execute(vm, statement), result);
}

METHOD(PDOStatement, closeCursor, "#[Tentative] public", ": bool")
{
    PdoStatement *statement = begin_operation(vm, self);

    if (!statement)
        return false;
    statement->is_executed = false;
    return conclude(vm, statement, statement->driver->close_cursor(vm, statement), result);
}

METHOD(PDOStatement, nextRowset, "#[Tentative] public", ": bool")
{
    PdoStatement *statement = begin_operation(vm, self);

    if (!statement)
        return false;
    if (!statement->driver->next_row_set)
        return refuse(vm, statement, "driver does not support multiple rowsets", result);
    pdo_set_columns(vm, statement, array_empty());
    return conclude(vm, statement, statement->driver->next_row_set(vm, statement), result);
}

METHOD(PDOStatement, columnCount, "#[Tentative] public", ": int")
{
    PdoStatement *statement = pdo_statement(vm, self);

    return statement && give(result, value_int(statement->names->count));
}

METHOD(PDOStatement, rowCount, "#[Tentative] public", ": int")
{
    PdoStatement *statement = pdo_statement(vm, self);

    return statement && give(result, value_int(statement->row_count));
}

METHOD(PDOStatement, errorCode, "#[Tentative] public", ": ?string")
{
    PdoStatement *statement = pdo_statement(vm, self);

    return statement && give(result, pdo_error_code(vm, &statement->error));
}

METHOD(PDOStatement, errorInfo, "#[Tentative] public", ": array")
{
    PdoStatement *statement = pdo_statement(vm, self);

    return statement && give(result, pdo_error_info(vm, &statement->error));
}

METHOD(PDOStatement, getColumnMeta, "#[Tentative] public", "int $column: array|false")
{
    PdoStatement *statement = begin_operation(vm, self);
    int64_t column = args[0].integer;

    if (!statement)
        return false;
    if (column < 0)
        return throw_argument_value(vm, 1, "must be greater than or equal to 0");
    Array *description = column < statement->names->count
                             ? statement->driver->describe_column(vm, statement, (uint32_t)column,
                                                                  statement->names->values[column].string)
                             : NULL;
    return description ? give(result, value_array(description)) : conclude(vm, statement, false, result);
}

METHOD(PDOStatement, getAttribute, "#[Tentative] public", "int $name: mixed")
{
    PdoStatement *statement = begin_operation(vm, self);

    return statement && (statement->driver->get_statement_attribute(vm, statement, args[0].integer, result) ||
                         refuse(vm, statement, "driver doesn't support getting that attribute", result));
}

METHOD(PDOStatement, setAttribute, "#[Tentative] public", "int $attribute, mixed $value: bool")
{
    PdoStatement *statement = begin_operation(vm, self);

    return statement && refuse(vm, statement, "This driver doesn't support setting attributes", result);
}

static void describe_parameter(Buffer *text, PdoStatement *statement, ArrayKey key, int64_t type)
{
    const PdoDriver *driver = statement->driver;

    if (key.string)
        buffer_append_format(text, "Key: Name: [%zu] %s\nparamno=%ld\nname=[%zu] \"%s\"\n", key.string->length,
                             key.string->bytes,
                             driver->find_parameter ? driver->find_parameter(statement, key.string) : -1,
                             key.string->length, key.string->bytes);
    else
        buffer_append_format(text, "Key: Position #%ld:\nparamno=%ld\nname=[0] \"\"\n", key.index, key.index);
    buffer_append_format(text, "is_param=1\nparam_type=%d\n", (int)type);
}

static void describe_text(Buffer *text, const char *label, const String *query)
{
    buffer_append_format(text, "%s: [%zu] ", label, query->length);
    buffer_append_string(text, query);
    buffer_append_byte(text, '\n');
}

METHOD(PDOStatement, debugDumpParams, "#[Tentative] public", ": ?bool")
{
    PdoStatement *statement = pdo_statement(vm, self);
    Buffer text = buffer_new(vm);

    if (!statement)
        return false;
    const Array *types = statement->parameters.types ? statement->parameters.types : array_empty();
    describe_text(&text, "SQL", statement->text);
    if (statement->sent_text && !string_equals(statement->sent_text, statement->text))
        describe_text(&text, "Sent SQL", statement->sent_text);
    buffer_append_format(&text, "Params:  %u\n", types->count);
    ARRAY_FOREACH (types, entry)
        describe_parameter(&text, statement, entry.key, entry.value->integer);
    output_write(vm, text.bytes, text.length);
    buffer_free(&text);
    return true;
}
