/* connection.c: the class PDO. */
#include "lib/pdo/constants.h"
#include "lib/pdo/pdo.h"
#include "request/stream.h"
#include "value/php5.h"
#include "vm/link.h"

#define LONGEST_SOURCE_FROM_URI 512

EXTENSION(PDO);

static const PdoDriver *const drivers[] = {&pdo_mysql_driver, &pdo_sqlite_driver};

static void close_connection(Vm *vm, PdoConnection *connection)
{
    if (connection->driver)
        connection->driver->disconnect(vm, connection);
    pdo_clear_error(vm, &connection->error);
    if (connection->statement_class.arguments)
        array_release(vm, connection->statement_class.arguments);
}

static void free_connection(Vm *vm, Object *object)
{
    close_connection(vm, NATIVE(PdoConnection, object));
}

static void trace_connection(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    PdoConnection *connection = NATIVE(PdoConnection, object);

    tracer_visit_array(tracer, connection->statement_class.arguments);
    if (connection->driver && connection->driver->trace)
        connection->driver->trace(connection, tracer);
}

static bool find_driver_method(Vm *vm, Object *object, String *name, Callable *method)
{
    const PdoDriver *driver = NATIVE(PdoConnection, object)->driver;

    return driver && driver->find_method && driver->find_method(vm, object, name, method);
}

static const ObjectHandlers handlers = {
    .free = free_connection,
    .trace = trace_connection,
    .find_method = find_driver_method,
};

#define MOVED_CONSTANT(prefix, class, name, value) \
    " #[Deprecated(since: '8.5', message: 'use Pdo\\" class "::" #name " instead')] public const int " prefix #name \
                                                            " = " #value ";"
#define MYSQL_CONSTANT(name, value) MOVED_CONSTANT("MYSQL_", "Mysql", name, value)
#define SQLITE_CONSTANT(name, value) MOVED_CONSTANT("SQLITE_", "Sqlite", name, value)

BUILTIN_CLASS(PDO,
              "class PDO {" PDO_CONSTANTS PDO_MYSQL_CONSTANTS(MYSQL_CONSTANT) PDO_SQLITE_CONSTANTS(SQLITE_CONSTANT) "}",
              .handlers = &handlers, .native_size = NATIVE_SIZE(PdoConnection),
              .flags = CLASS_NOT_COMPARABLE | CLASS_NOT_SERIALIZABLE | CLASS_NOT_CLONEABLE);

PdoConnection *pdo_connection(Vm *vm, Object *object)
{
    PdoConnection *connection = NATIVE(PdoConnection, object);

    if (connection->driver)
        return connection;
    throw_error(vm, "%s object is uninitialized", class_name(object->class));
    return NULL;
}

/* The same for a method that forgets the last error. */
static PdoConnection *begin_operation(Vm *vm, Object *object)
{
    PdoConnection *connection = pdo_connection(vm, object);

    if (connection)
        pdo_clear_error(vm, &connection->error);
    return connection;
}

static bool fail(Vm *vm, PdoConnection *connection, Value *result)
{
    pdo_report(vm, connection, &connection->error);
    return pdo_give_false(vm, result);
}

/* Connecting */

static const char *read_source_from_uri(Vm *vm, const char *uri)
{
    if (!raise_deprecation(vm, "Looking up the DSN from a URI is deprecated due to possible security concerns with "
                               "DSNs coming from remote URIs"))
        return NULL;
    Stream *stream = stream_open(vm, uri, "rb", STREAM_REPORT_ERRORS, NULL);
    String *line = stream ? stream_read_line(vm, stream, LONGEST_SOURCE_FROM_URI) : NULL;
    if (stream)
        stream_close(vm, stream);
    if (!line) {
        throw_argument(vm, CLASS(PDOException), 1, "must be a valid data source URI");
        return NULL;
    }
    const char *source = vm_format(vm, "%s", line->bytes);
    string_release(vm, line);
    return source;
}

/* Reads the arguments of the constructor, or throws. */
static const PdoDriver *read_login(Vm *vm, const Value *args, PdoLogin *login)
{
    const char *name = args[0].string->bytes;
    bool is_uri = strncmp(name, "uri:", strlen("uri:")) == 0;

    if (is_uri && !(name = read_source_from_uri(vm, name + strlen("uri:"))))
        return NULL;
    const char *colon = strchr(name, ':');
    if (!colon) {
        throw_argument(vm, CLASS(PDOException), 1, "must be a valid data source name%s", is_uri ? " (via URI)" : "");
        return NULL;
    }
    *login = (PdoLogin){
        .source = colon + 1,
        .user = value_is_null(&args[1]) ? NULL : args[1].string->bytes,
        .password = value_is_null(&args[2]) ? NULL : args[2].string->bytes,
        .options = value_is_null(&args[3]) ? array_empty() : args[3].array,
    };
    for (size_t i = 0; i < COUNT_OF(drivers); i++)
        if (bytes_compare(name, colon - name, drivers[i]->name, strlen(drivers[i]->name)) == 0)
            return drivers[i];
    throw_exception(vm, CLASS(PDOException), 0, "could not find driver");
    return NULL;
}

static const Class *driver_class(Vm *vm, const PdoDriver *driver)
{
    return class_find(vm, string_intern(vm, driver->class_name, strlen(driver->class_name)), false);
}

static bool check_class(Vm *vm, const Class *class, const PdoDriver *driver, const char *method)
{
    for (size_t i = 0; i < COUNT_OF(drivers); i++)
        if (class != CLASS(PDO) && drivers[i] != driver && class_is_a(class, driver_class(vm, drivers[i])))
            return throw_exception(vm, CLASS(PDOException), 0,
                                   "%s::%s() cannot be used for connecting to the \"%s\" driver, either call %s::%s() "
                                   "or PDO::%s() instead",
                                   class_name(class), method, driver->name, driver->class_name, method, method);
    return true;
}

static bool wants_persistence(Vm *vm, const Array *options)
{
    const Value *option = array_find_int(options, PDO_ATTR_PERSISTENT);

    return option && value_to_bool(vm, option);
}

/* Calling the constructor again is how some subclasses recover from a lost connection. */
static bool may_connect(Vm *vm, PdoConnection *connection, const PdoDriver *driver)
{
    return !connection->driver || (connection->driver == driver && driver->can_reconnect) ||
           throw_error(vm, "%s object is already connected", class_name(NATIVE_OBJECT(connection)->class));
}

static bool open_connection(Vm *vm, PdoConnection *connection, const PdoDriver *driver, const PdoLogin *login)
{
    /* Reading the options can run PHP code, which must not find the object half connected. */
    PdoConnection fresh = {
        .stringifies = vm_is_php5(vm),
        .error_mode = vm_is_php5(vm) ? PDO_ERRMODE_SILENT : PDO_ERRMODE_EXCEPTION,
        .default_fetch_mode = PDO_FETCH_BOTH,
        .is_persistent = wants_persistence(vm, login->options),
        .statement_class = {.class = CLASS(PDOStatement)},
    };

    if (!driver->connect(vm, &fresh, login) || !may_connect(vm, connection, driver)) {
        if (!vm->exception && pdo_has_error(&fresh.error))
            pdo_throw_connect_error(vm, &fresh.error);
        else if (!vm->exception)
            throw_exception(vm, CLASS(PDOException), 0, "Constructor failed");
        pdo_clear_error(vm, &fresh.error);
        driver->disconnect(vm, &fresh);
        return false;
    }
    PdoConnection old = *connection;
    *connection = fresh;
    connection->driver = driver;
    close_connection(vm, &old);
    ARRAY_FOREACH (login->options, option)
        if (!option.key.string && !vm->exception)
            pdo_set_attribute(vm, connection, option.key.index, value_target(option.value), 0);
    return !vm->exception;
}

#define LOGIN_PARAMETERS \
    "string $dsn, ?string $username = null, #[\\SensitiveParameter] ?string $password = null, ?array $options = null"

METHOD(PDO, __construct, "public", LOGIN_PARAMETERS)
{
    PdoLogin login;
    const PdoDriver *driver = read_login(vm, args, &login);

    if (!driver || !check_class(vm, self->class, driver, "__construct"))
        return false;
    return open_connection(vm, NATIVE(PdoConnection, self), driver, &login);
}

METHOD(PDO, connect, "public static", LOGIN_PARAMETERS ": static")
{
    const Class *class = frame_called_class(vm->stack.frame);
    PdoLogin login;
    const PdoDriver *driver = read_login(vm, args, &login);

    if (!driver || !check_class(vm, class, driver, "connect"))
        return false;
    Object *object = object_new(vm, class == CLASS(PDO) ? driver_class(vm, driver) : class);
    return object && give(result, value_object(object)) &&
           open_connection(vm, NATIVE(PdoConnection, object), driver, &login);
}

BUILTIN(pdo_drivers, ": array")
{
    Array *names = array_new(vm, COUNT_OF(drivers));

    for (size_t i = 0; i < COUNT_OF(drivers); i++)
        array_push(vm, names, value_text(vm, drivers[i]->name));
    return give(result, value_array(names));
}

METHOD_ALIAS(PDO, getAvailableDrivers, builtin_pdo_drivers, "#[Tentative] public static", ": array");

/* Transactions */

static bool transact(Vm *vm, Object *self, PdoTransactionStep step, Value *result)
{
    PdoConnection *connection = pdo_connection(vm, self);

    if (!connection)
        return false;
    if (connection->driver->is_in_transaction(connection) == (step == PDO_BEGIN))
        return throw_exception(vm, CLASS(PDOException), 0, "There is %s active transaction",
                               step == PDO_BEGIN ? "already an" : "no");
    return connection->driver->transact(vm, connection, step) ? give(result, value_bool(true))
                                                              : fail(vm, connection, result);
}

METHOD(PDO, beginTransaction, "#[Tentative] public", ": bool")
{
    return transact(vm, self, PDO_BEGIN, result);
}

METHOD(PDO, commit, "#[Tentative] public", ": bool")
{
    return transact(vm, self, PDO_COMMIT, result);
}

METHOD(PDO, rollBack, "#[Tentative] public", ": bool")
{
    return transact(vm, self, PDO_ROLL_BACK, result);
}

METHOD(PDO, inTransaction, "#[Tentative] public", ": bool")
{
    PdoConnection *connection = pdo_connection(vm, self);

    return connection && give(result, value_bool(connection->driver->is_in_transaction(connection)));
}

/* Statements */

static PdoConnection *begin_statement(Vm *vm, Object *self, const String *text)
{
    if (text->length > 0)
        return begin_operation(vm, self);
    throw_argument_value(vm, 1, "must not be empty");
    return NULL;
}

METHOD(PDO, exec, "#[Tentative] public", "string $statement: int|false")
{
    PdoConnection *connection = begin_statement(vm, self, args[0].string);
    int64_t row_count;

    return connection &&
           (connection->driver->run(vm, connection, args[0].string, &row_count) ? give(result, value_int(row_count))
                                                                                : fail(vm, connection, result));
}

/* Makes the statement's error the connection's, and frees the statement before anything hears of it. */
static bool abandon_statement(Vm *vm, PdoConnection *connection, Object *object, Value *result)
{
    PdoError *error = &NATIVE(PdoStatement, object)->error;

    pdo_clear_error(vm, &connection->error);
    if (error->state[0])
        connection->error = *error;
    *error = (PdoError){0};
    object->flags |= OBJECT_DESTRUCTED;
    object_release(vm, object);
    return fail(vm, connection, result);
}

/* With `mode`, which is the arguments of query(), it executes the statement too. */
static bool make_statement(Vm *vm, PdoConnection *connection, PdoStatementClass kind, const String *text,
                           const Array *options, const Value *mode, Value *result)
{
    const Function *constructor = kind.class->special[SPECIAL_CONSTRUCT];

    if (kind.arguments && !constructor)
        return throw_error(vm, "User-supplied statement does not accept constructor arguments");
    Object *object = object_new(vm, kind.class);
    if (!object)
        return false;
    PdoStatement *statement = NATIVE(PdoStatement, object);
    *statement = (PdoStatement){
        .connection = connection,
        .driver = connection->driver,
        .text = string_retain(text),
        .names = array_empty(),
        .fetch = {.mode = connection->default_fetch_mode},
    };
    object_retain(NATIVE_OBJECT(connection));
    object_set(vm, object, LITERAL("queryString"), value_string(string_retain(text)));
    if (!statement->driver->prepare(vm, statement, options) ||
        (mode && !value_is_null(&mode[1]) && !pdo_set_fetch_mode(vm, statement, mode, 2)) ||
        (mode && !pdo_execute(vm, statement)))
        return abandon_statement(vm, connection, object, result);
    *result = value_object(object);
    return !constructor || call_function_with(vm, &(Callable){.function = constructor, .this = object}, 0, NULL,
                                              kind.arguments, false, NULL);
}

static bool prepare(Vm *vm, Object *self, const String *text, const Array *options, const Value *mode, Value *result)
{
    PdoConnection *connection = begin_statement(vm, self, text);
    const Value *chosen = array_find_int(options, PDO_ATTR_STATEMENT_CLASS);

    if (!connection)
        return false;
    PdoStatementClass kind = connection->statement_class;
    if (chosen && !pdo_read_statement_class(vm, value_target(chosen), 0, &kind))
        return false;
    if (kind.arguments)
        array_retain(kind.arguments);
    bool is_made = make_statement(vm, connection, kind, text, options, mode, result);
    if (kind.arguments)
        array_release(vm, kind.arguments);
    return is_made;
}

METHOD(PDO, prepare, "#[Tentative] public", "string $query, array $options = []: PDOStatement|false")
{
    return prepare(vm, self, args[0].string, args[1].array, NULL, result);
}

METHOD(PDO, query, "#[Tentative] public",
       "string $query, ?int $fetchMode = null, mixed ...$fetchModeArgs: PDOStatement|false")
{
    return prepare(vm, self, args[0].string, array_empty(), args, result);
}

METHOD(PDO, quote, "#[Tentative] public", "string $string, int $type = PDO::PARAM_STR: string|false")
{
    PdoConnection *connection = begin_operation(vm, self);

    if (!connection)
        return false;
    String *quoted = connection->driver->quote(vm, connection, args[0].string, args[1].integer);
    return quoted ? give(result, value_string(quoted)) : fail(vm, connection, result);
}

METHOD(PDO, lastInsertId, "#[Tentative] public", "?string $name = null: string|false")
{
    PdoConnection *connection = begin_operation(vm, self);

    return connection && give(result, value_string(connection->driver->last_insert_id(vm, connection)));
}

METHOD(PDO, errorCode, "#[Tentative] public", ": ?string")
{
    PdoConnection *connection = pdo_connection(vm, self);

    return connection && give(result, pdo_error_code(vm, &connection->error));
}

METHOD(PDO, errorInfo, "#[Tentative] public", ": array")
{
    PdoConnection *connection = pdo_connection(vm, self);

    return connection && give(result, pdo_error_info(vm, &connection->error));
}
