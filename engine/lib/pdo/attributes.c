/* attributes.c: the attributes of a connection that no driver needs to know. */
#include "base/number.h"
#include "lib/pdo/pdo.h"
#include "vm/link.h"

bool pdo_read_int(Vm *vm, const Value *value, int64_t *integer)
{
    if (value_is_string(value) && number_parse_canonical_int(value->string->bytes, value->string->length, integer))
        return true;
    if (!value_is_int(value) && !value_is_bool(value))
        return throw_type_error(vm, "Attribute value must be of type int for selected attribute, %s given",
                                value_describe(value));
    *integer = value_to_int(vm, value);
    return true;
}

bool pdo_read_bool(Vm *vm, const Value *value, bool *truth)
{
    if (!value_is_int(value) && !value_is_bool(value))
        return throw_type_error(vm, "Attribute value must be of type bool for selected attribute, %s given",
                                value_describe(value));
    *truth = value_to_bool(vm, value);
    return true;
}

static bool refuse(Vm *vm, const Class *class, uint32_t argument, const char *message)
{
    return argument ? throw_argument(vm, class, argument, "%s", message) : throw_exception(vm, class, 0, "%s", message);
}

bool pdo_read_statement_class(Vm *vm, const Value *value, uint32_t argument, PdoStatementClass *chosen)
{
    if (!value_is_array(value))
        return refuse(
            vm, CLASS(TypeError), argument,
            vm_format(vm, "PDO::ATTR_STATEMENT_CLASS value must be of type array, %s given", value_describe(value)));
    const Array *pair = value->array;
    const Value *name = array_find_int(pair, 0);
    if (!name)
        return refuse(vm, CLASS(ValueError), argument,
                      "PDO::ATTR_STATEMENT_CLASS value must be an array with the format array(classname, "
                      "constructor_args)");
    const Class *class = value_is_string(name) ? class_find(vm, name->string, true) : NULL;
    if (!class)
        return refuse(vm, CLASS(TypeError), argument, "PDO::ATTR_STATEMENT_CLASS class must be a valid class");
    if (!class_is_a(class, CLASS(PDOStatement)))
        return refuse(vm, CLASS(TypeError), argument,
                      "PDO::ATTR_STATEMENT_CLASS class must be derived from PDOStatement");
    const Function *constructor = class->special[SPECIAL_CONSTRUCT];
    if (constructor && !(constructor->flags & (MODIFIER_PRIVATE | MODIFIER_PROTECTED)))
        return refuse(vm, CLASS(TypeError), argument, "User-supplied statement class cannot have a public constructor");
    const Value *arguments = array_find_int(pair, 1);
    if (arguments && !value_is_array(arguments = value_target(arguments)))
        return refuse(vm, CLASS(TypeError), argument,
                      vm_format(vm, "PDO::ATTR_STATEMENT_CLASS constructor_args must be of type ?array, %s given",
                                value_describe(value)));
    *chosen = (PdoStatementClass){class, arguments ? arguments->array : NULL};
    return true;
}

static bool set_statement_class(Vm *vm, PdoConnection *connection, const Value *value, uint32_t argument)
{
    PdoStatementClass chosen = {0};

    if (connection->is_persistent)
        return pdo_raise(vm, connection, &connection->error, "HY000",
                         "PDO::ATTR_STATEMENT_CLASS cannot be used with persistent PDO instances");
    if (!pdo_read_statement_class(vm, value, argument, &chosen))
        return false;
    Array *old_arguments = connection->statement_class.arguments;
    connection->statement_class = chosen;
    if (chosen.arguments)
        array_retain(chosen.arguments);
    if (old_arguments)
        array_release(vm, old_arguments);
    return true;
}

static bool set_default_fetch_mode(Vm *vm, PdoConnection *connection, const Value *value, uint32_t argument)
{
    int64_t mode = 0;

    if (value_is_array(value)) {
        mode = pdo_option(vm, value->array, 0, value->array->count > 0);
        if (mode == PDO_FETCH_INTO || mode == PDO_FETCH_CLASS)
            return refuse(vm, CLASS(ValueError), argument,
                          "PDO::FETCH_INTO and PDO::FETCH_CLASS cannot be set as the default fetch mode");
    } else if (!pdo_read_int(vm, value, &mode)) {
        return false;
    }
    if (mode == PDO_FETCH_DEFAULT)
        return refuse(vm, CLASS(ValueError), argument, "Fetch mode must be a bitmask of PDO::FETCH_* constants");
    connection->default_fetch_mode = mode;
    return true;
}

bool pdo_set_attribute(Vm *vm, PdoConnection *connection, int64_t attribute, const Value *value, uint32_t argument)
{
    int64_t choice = 0;

    switch (attribute) {
    case PDO_ATTR_ERRMODE:
        if (!pdo_read_int(vm, value, &choice))
            return false;
        if (choice < PDO_ERRMODE_SILENT || choice > PDO_ERRMODE_EXCEPTION)
            return refuse(vm, CLASS(ValueError), argument, "Error mode must be one of the PDO::ERRMODE_* constants");
        connection->error_mode = choice;
        return true;
    case PDO_ATTR_CASE:
        if (!pdo_read_int(vm, value, &choice))
            return false;
        if (choice < PDO_CASE_NATURAL || choice > PDO_CASE_LOWER)
            return refuse(vm, CLASS(ValueError), argument,
                          "Case folding mode must be one of the PDO::CASE_* constants");
        connection->name_case = choice;
        return true;
    case PDO_ATTR_ORACLE_NULLS:
        return pdo_read_int(vm, value, &connection->nulls);
    case PDO_ATTR_STRINGIFY_FETCHES:
        return pdo_read_bool(vm, value, &connection->stringifies);
    case PDO_ATTR_DEFAULT_FETCH_MODE:
        return set_default_fetch_mode(vm, connection, value, argument);
    case PDO_ATTR_STATEMENT_CLASS:
        return set_statement_class(vm, connection, value, argument);
    default:
        return connection->driver->set_attribute(vm, connection, attribute, value) ||
               pdo_report(vm, connection, &connection->error);
    }
}

METHOD(PDO, setAttribute, "#[Tentative] public", "int $attribute, mixed $value: bool")
{
    PdoConnection *connection = pdo_connection(vm, self);

    if (!connection)
        return false;
    pdo_clear_error(vm, &connection->error);
    return pdo_set_attribute(vm, connection, args[0].integer, &args[1], 2) ? give(result, value_bool(true))
                                                                           : pdo_give_false(vm, result);
}

static Value statement_class_value(Vm *vm, const PdoStatementClass *kind)
{
    Array *pair = array_new(vm, 2);

    array_push(vm, pair, value_string(string_retain(kind->class->name.text)));
    if (kind->arguments)
        array_push(vm, pair, value_array(array_retain(kind->arguments)));
    return value_array(pair);
}

METHOD(PDO, getAttribute, "#[Tentative] public", "int $attribute: mixed")
{
    PdoConnection *connection = pdo_connection(vm, self);

    if (!connection)
        return false;
    pdo_clear_error(vm, &connection->error);
    switch (args[0].integer) {
    case PDO_ATTR_PERSISTENT:
        return give(result, value_bool(connection->is_persistent));
    case PDO_ATTR_CASE:
        return give(result, value_int(connection->name_case));
    case PDO_ATTR_ERRMODE:
        return give(result, value_int(connection->error_mode));
    case PDO_ATTR_ORACLE_NULLS:
        return give(result, value_int(connection->nulls));
    case PDO_ATTR_DRIVER_NAME:
        return give(result, value_text(vm, connection->driver->name));
    case PDO_ATTR_STATEMENT_CLASS:
        return give(result, statement_class_value(vm, &connection->statement_class));
    case PDO_ATTR_DEFAULT_FETCH_MODE:
        return give(result, value_int(connection->default_fetch_mode));
    case PDO_ATTR_STRINGIFY_FETCHES:
        return give(result, value_bool(connection->stringifies));
    default:
        break;
    }
    if (connection->driver->get_attribute(vm, connection, args[0].integer, result))
        return true;
    if (pdo_has_error(&connection->error))
        pdo_report(vm, connection, &connection->error);
    else
        pdo_raise(vm, connection, &connection->error, "IM001", "driver does not support that attribute");
    return pdo_give_false(vm, result);
}
