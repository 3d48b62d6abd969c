/* errors.c: SQLSTATEs, and the three ways to report one. */
#include "lib/pdo/pdo.h"
#include "vm/exception.h"

BUILTIN_CLASS(PDOException, "class PDOException extends RuntimeException {"
                            "  protected $code = 0; public ?array $errorInfo = null; }");

/* Those that PDO and its drivers can give. */
static const char *describe_state(const char *state)
{
    static const struct {
        char state[6];
        const char *description;
    } states[] = {
        {"00000", "No error"},
        {"01000", "Warning"},
        {"01002", "Disconnect error"},
        {"01004", "String data, right truncated"},
        {"01S00", "Invalid connection string attribute"},
        {"02000", "No data"},
        {"08001", "SQL-client unable to establish SQL-connection"},
        {"08003", "Connection does not exist"},
        {"08004", "Server rejected connection"},
        {"08S01", "Communication link failure"},
        {"0A000", "Feature not supported"},
        {"21000", "Cardinality violation"},
        {"21S01", "Insert value list does not match column list"},
        {"22000", "Data exception"},
        {"22001", "String data, right truncated"},
        {"22003", "Numeric value out of range"},
        {"22004", "Null value not allowed"},
        {"22007", "Invalid datetime format"},
        {"22008", "Datetime field overflow"},
        {"22012", "Division by zero"},
        {"22018", "Invalid character value for cast specification"},
        {"23000", "Integrity constraint violation"},
        {"24000", "Invalid cursor state"},
        {"25000", "Invalid transaction state"},
        {"25001", "Active SQL transaction"},
        {"25006", "Read only sql transaction"},
        {"28000", "Invalid authorization specification"},
        {"2F003", "Prohibited SQL statement attempted"},
        {"2F005", "Function executed no return statement"},
        {"3D000", "Invalid catalog name"},
        {"40001", "Serialization failure"},
        {"42000", "Syntax error or access violation"},
        {"42S01", "Base table or view already exists"},
        {"42S02", "Base table or view not found"},
        {"42S11", "Index already exists"},
        {"42S12", "Index not found"},
        {"42S21", "Column already exists"},
        {"42S22", "Column not found"},
        {"44000", "WITH CHECK OPTION violation"},
        {"HY000", "General error"},
        {"HY001", "Memory allocation error"},
        {"HY093", "Invalid parameter number"},
        {"HY105", "Invalid parameter type"},
        {"HYC00", "Optional feature not implemented"},
        {"IM001", "Driver does not support this function"},
    };

    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (strcmp(states[i].state, state) == 0)
            return states[i].description;
    return "<<Unknown error>>";
}

void pdo_clear_error(Vm *vm, PdoError *error)
{
    if (error->message)
        string_release(vm, error->message);
    *error = (PdoError){.state = "00000"};
}

bool pdo_set_error(Vm *vm, PdoError *error, const char *state, int64_t code, const char *message)
{
    pdo_clear_error(vm, error);
    memcpy(error->state, state, sizeof error->state - 1);
    error->code = code;
    error->message = message ? string_from_text(vm, message) : NULL;
    return false;
}

Value pdo_error_code(Vm *vm, const PdoError *error)
{
    return error->state[0] ? value_text(vm, error->state) : value_null();
}

Value pdo_error_info(Vm *vm, const PdoError *error)
{
    Array *info = array_new(vm, 3);

    array_push(vm, info, value_text(vm, error->state));
    array_push(vm, info, error->message ? value_int(error->code) : value_null());
    array_push(vm, info, error->message ? value_string(string_retain(error->message)) : value_null());
    return value_array(info);
}

/* Takes `message` and `code`. */
static bool throw_pdo_exception(Vm *vm, const PdoError *error, String *message, Value code)
{
    Object *exception = exception_new(vm, CLASS(PDOException), message, 0);
    Value info = pdo_error_info(vm, error);

    if (!error->message) {
        array_set(vm, &info.array, array_key_int(1), value_int(0));
        array_remove(vm, &info.array, array_key_int(2));
    }
    value_replace(vm, &exception->slots[EXCEPTION_CODE], code);
    object_set(vm, exception, LITERAL("errorInfo"), info);
    return throw_object(vm, exception);
}

/* Takes `detail`, which may be NULL. */
static bool deliver(Vm *vm, const PdoConnection *connection, const PdoError *error, String *detail)
{
    String *message = string_format(vm, "SQLSTATE[%s]: %s%s%s", error->state, describe_state(error->state),
                                    detail ? ": " : "", detail ? detail->bytes : "");

    if (detail)
        string_release(vm, detail);
    if (connection->error_mode == PDO_ERRMODE_EXCEPTION)
        return throw_pdo_exception(vm, error, message, pdo_error_code(vm, error));
    builtin_warning(vm, "%s", message->bytes);
    string_release(vm, message);
    return false;
}

bool pdo_report(Vm *vm, const PdoConnection *connection, const PdoError *error)
{
    if (vm->exception || !pdo_has_error(error) || error->is_reported || connection->error_mode == PDO_ERRMODE_SILENT)
        return false;
    return deliver(vm, connection, error,
                   error->message ? string_format(vm, "%ld %s", error->code, error->message->bytes) : NULL);
}

bool pdo_raise(Vm *vm, const PdoConnection *connection, PdoError *error, const char *state, const char *detail)
{
    pdo_set_error(vm, error, state, 0, NULL);
    error->is_reported = true;
    return deliver(vm, connection, error, string_from_text(vm, detail));
}

bool pdo_throw_connect_error(Vm *vm, const PdoError *error)
{
    return throw_pdo_exception(
        vm, error, string_format(vm, "SQLSTATE[%s] [%ld] %s", error->state, error->code, error->message->bytes),
        value_int(error->code));
}
