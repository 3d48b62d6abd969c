/* subclass.c: the class Pdo\Sqlite. */
#include "lib/pdo/constants.h"
#include "lib/pdo_sqlite/driver.h"

BUILTIN_CLASS(PdoSqlite, "namespace Pdo; class Sqlite extends \\PDO {" PDO_SQLITE_CONSTANTS(
                             PDO_DRIVER_CONSTANT) " public const int ATTR_BUSY_STATEMENT = 1003,"
                                                  " ATTR_TRANSACTION_MODE = 1005, TRANSACTION_MODE_DEFERRED = 0,"
                                                  " TRANSACTION_MODE_IMMEDIATE = 1, TRANSACTION_MODE_EXCLUSIVE = 2,"
                                                  " OK = 0, DENY = 1, IGNORE = 2; }");

static SqliteDatabase *database_of(Vm *vm, Object *object)
{
    PdoConnection *connection = pdo_connection(vm, object);

    return connection ? ((SqliteLink *)connection->data)->database : NULL;
}

METHOD(PdoSqlite, createFunction, "public",
       "string $function_name, callable $callback, int $num_args = -1, int $flags = 0: bool")
{
    SqliteDatabase *database = database_of(vm, self);
    Callable function;

    return database && argument_callable(vm, 2, &function) &&
           give(result,
                value_bool(sqlite_add_function(database, args[0].string, &function, args[2].integer, args[3].integer)));
}

METHOD(PdoSqlite, createAggregate, "public",
       "string $name, callable $step, callable $finalize, int $numArgs = -1: bool")
{
    SqliteDatabase *database = database_of(vm, self);
    Callable step, finish;

    return database && argument_callable(vm, 2, &step) && argument_callable(vm, 3, &finish) &&
           give(result, value_bool(sqlite_add_aggregate(database, args[0].string, &step, &finish, args[3].integer)));
}

METHOD(PdoSqlite, createCollation, "public", "string $name, callable $callback: bool")
{
    SqliteDatabase *database = database_of(vm, self);
    Callable compare;

    return database && argument_callable(vm, 2, &compare) &&
           give(result, value_bool(sqlite_add_collation(database, args[0].string, &compare)));
}

METHOD(PdoSqlite, setAuthorizer, "public", "?callable $callback: void")
{
    SqliteDatabase *database = database_of(vm, self);
    Callable authorizer;

    if (!database || (!value_is_null(&args[0]) && !argument_callable(vm, 1, &authorizer)))
        return false;
    sqlite_set_authorizer(database, value_is_null(&args[0]) ? NULL : &authorizer);
    return true;
}

METHOD(PdoSqlite, openBlob, "public",
       "string $table, string $column, int $rowid, ?string $dbname = \"main\", "
       "int $flags = \\Pdo\\Sqlite::OPEN_READONLY")
{
    SqliteDatabase *database = database_of(vm, self);

    if (!database || !argument_has_no_nul(vm, 1) || !argument_has_no_nul(vm, 2))
        return false;
    Stream *blob = sqlite_open_blob(database, self, value_is_null(&args[3]) ? "main" : args[3].string->bytes,
                                    args[0].string->bytes, args[1].string->bytes, args[2].integer,
                                    args[4].integer & SQLITE_OPEN_READWRITE);
    if (blob)
        return give(result, stream_value(blob));
    return raise_warning(vm, "Unable to open blob: %s", sqlite3_errmsg(database->handle)) &&
           give(result, value_bool(false));
}

bool pdo_sqlite_find_method(Vm *vm, Object *object, const String *name, Callable *method)
{
    static const char *const old_names[] = {"sqliteCreateFunction", "sqliteCreateAggregate", "sqliteCreateCollation"};

    for (size_t i = 0; i < COUNT_OF(old_names); i++) {
        if (!string_is_ignoring_case(name, old_names[i]))
            continue;
        const char *new_name = old_names[i] + strlen("sqlite");
        const Function *function = class_find_method(CLASS(PdoSqlite), new_name, strlen(new_name));
        *method = (Callable){.function = function, .this = object, .called_class = object->class};
        return raise_deprecation(vm, "Method PDO::%s() is deprecated since 8.5, use Pdo\\Sqlite::%s() instead",
                                 old_names[i], function->name->bytes);
    }
    return false;
}
