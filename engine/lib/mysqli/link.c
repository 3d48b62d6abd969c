/* link.c: the mysqli class, and what can be asked of a link. */
#include "lib/mysqli/mysqli.h"

/* A property that is an expression in `handle`, of a link that is connected or, for its errors, only initialized. */
#define LINK_PROPERTY(property, function, type, needs_connection, value) \
    MYSQLI_PROPERTY(mysqli, property, function, type) \
    { \
        if (!((needs_connection) ? (void *)link_connection(vm, self) : (void *)link_initialized(vm, self))) \
            return false; \
        UNUSED const DbConnection *connection = NATIVE(Link, self)->connection; \
        UNUSED MYSQL *handle = connection->handle; \
        return give(result, value); \
    }

LINK_PROPERTY(affected_rows, mysqli_affected_rows, "int|string", true, mysqli_row_count(vm, connection->affected_rows))
LINK_PROPERTY(error, mysqli_error, "string", false, value_text(vm, mysql_error(handle)))
LINK_PROPERTY(error_number, mysqli_errno, "int", false, value_int(mysql_errno(handle)))
LINK_PROPERTY(error_list, mysqli_error_list, "array", true,
              mysqli_error_list(vm, mysql_errno(handle), mysql_sqlstate(handle), mysql_error(handle)))
LINK_PROPERTY(field_count, mysqli_field_count, "int", true, value_int(mysql_field_count(handle)))
LINK_PROPERTY(host_info, mysqli_get_host_info, "string", true, value_text(vm, mysql_get_host_info(handle)))
LINK_PROPERTY(info, mysqli_info, "?string", true,
              mysql_info(handle) ? value_text(vm, mysql_info(handle)) : value_null())
LINK_PROPERTY(insert_id, mysqli_insert_id, "int|string", true, db_unsigned_value(vm, mysql_insert_id(handle)))
LINK_PROPERTY(server_info, mysqli_get_server_info, "string", true, value_text(vm, mysql_get_server_info(handle)))
LINK_PROPERTY(server_version, mysqli_get_server_version, "int", true,
              value_int((int64_t)mysql_get_server_version(handle)))
LINK_PROPERTY(sqlstate, mysqli_sqlstate, "string", true, value_text(vm, mysql_sqlstate(handle)))
LINK_PROPERTY(protocol_version, mysqli_get_proto_info, "int", true, value_int(mysql_get_proto_info(handle)))
LINK_PROPERTY(thread_id, mysqli_thread_id, "int", true, value_int((int64_t)mysql_thread_id(handle)))
LINK_PROPERTY(warning_count, mysqli_warning_count, "int", true, value_int(mysql_warning_count(handle)))

METHOD_ALIAS(mysqli, get_server_info, get_mysqli_server_info, "#[Tentative] public", ": string");

BUILTIN(mysqli_get_client_info, "?mysqli $mysql = null: string")
{
    return give(result, value_text(vm, MYSQLI_CLIENT_INFO));
}

METHOD_ALIAS(mysqli, get_client_info, builtin_mysqli_get_client_info,
             "#[Deprecated(since: '8.1', message: 'use mysqli_get_client_info() instead')] #[Tentative] public",
             ": string");

BUILTIN(mysqli_get_client_version, ": int")
{
    return give(result, value_int(MARIADB_VERSION_ID));
}

BUILTIN(mysqli_thread_safe, ": bool")
{
    return give(result, value_bool(mysql_thread_safe()));
}

BUILTIN(mysqli_connect_errno, ": int")
{
    return give(result, value_int(mysqli_state(vm)->connect_errno));
}

BUILTIN(mysqli_connect_error, ": ?string")
{
    return !mysqli_state(vm)->connect_error || give(result, value_text(vm, mysqli_state(vm)->connect_error));
}

static const Getter getter_rows[] = {
    GETTER(mysqli, affected_rows),
    {"client_info", builtin_mysqli_get_client_info},
    {"client_version", builtin_mysqli_get_client_version},
    {"connect_errno", builtin_mysqli_connect_errno},
    {"connect_error", builtin_mysqli_connect_error},
    {"errno", get_mysqli_error_number},
    GETTER(mysqli, error),
    GETTER(mysqli, error_list),
    GETTER(mysqli, field_count),
    GETTER(mysqli, host_info),
    GETTER(mysqli, info),
    GETTER(mysqli, insert_id),
    GETTER(mysqli, server_info),
    GETTER(mysqli, server_version),
    GETTER(mysqli, sqlstate),
    GETTER(mysqli, protocol_version),
    GETTER(mysqli, thread_id),
    GETTER(mysqli, warning_count),
};

static void free_link(Vm *vm, Object *object)
{
    const Link *link = NATIVE(Link, object);

    if (link->charset)
        string_release(vm, link->charset);
    if (link->connection)
        db_connection_release(link->connection);
}

static const Getters getters = {
    {GETTER_HANDLERS, .free = free_link}, GETTER_ROWS(getter_rows), .get = run_getter, .set = getters_refuse_write};

BUILTIN_CLASS(
    mysqli,
    "class mysqli { public int|string $affected_rows; public string $client_info; public int $client_version;"
    " public int $connect_errno; public ?string $connect_error; public int $errno; public string $error;"
    " public array $error_list; public int $field_count; public string $host_info; public ?string $info;"
    " public int|string $insert_id; public string $server_info; public int $server_version;"
    " public string $sqlstate; public int $protocol_version; public int $thread_id; public int $warning_count; }",
    .handlers = &getters.handlers, .native_size = NATIVE_SIZE(Link), .flags = CLASS_NOT_CLONEABLE);

/* A method that is one call of the library, which gives 0 for success. */
#define LINK_COMMAND(method, function, attributes, parameters, call, ...) \
    MYSQLI_METHOD_WITH(mysqli, method, function, attributes, parameters ": bool") \
    { \
        DbConnection *connection = link_connection(vm, self); \
        return connection && mysqli_outcome(vm, connection, \
                                            db_begin_command(connection) && \
                                                !DB_AWAIT(connection, int, call, connection->handle, ##__VA_ARGS__), \
                                            result); \
    }

LINK_COMMAND(select_db, mysqli_select_db, "", "string $database", mysql_select_db, args[0].string->bytes)
LINK_COMMAND(set_charset, mysqli_set_charset, "", "string $charset", mysql_set_character_set, args[0].string->bytes)
LINK_COMMAND(dump_debug_info, mysqli_dump_debug_info, "", "", mysql_dump_debug_info)
LINK_COMMAND(ping, mysqli_ping,
             "#[Deprecated(since: '8.4', message: 'because the reconnect feature has been removed in PHP 8.2 and this "
             "is now redundant')]",
             "", mysql_ping)
LINK_COMMAND(kill, mysqli_kill,
             "#[Deprecated(since: '8.4', message: 'use KILL CONNECTION/QUERY SQL statement instead')]",
             "int $process_id", mysql_kill, (unsigned long)args[0].integer)
LINK_COMMAND(refresh, mysqli_refresh, "#[Deprecated(since: '8.4', message: 'use FLUSH SQL statement instead')]",
             "int $flags", mysql_refresh, (unsigned)args[0].integer)

MYSQLI_METHOD(mysqli, stat, mysqli_stat, ": string|false")
{
    DbConnection *connection = link_connection(vm, self);
    const char *text = connection ? DB_AWAIT(connection, const char *, mysql_stat, connection->handle) : NULL;

    return connection && give(result, text ? value_text(vm, text) : value_bool(false));
}

MYSQLI_METHOD(mysqli, character_set_name, mysqli_character_set_name, ": string")
{
    const DbConnection *connection = link_connection(vm, self);

    return connection && give(result, value_text(vm, mysql_character_set_name(connection->handle)));
}

MYSQLI_METHOD(mysqli, get_charset, mysqli_get_charset, ": ?object")
{
    const DbConnection *connection = link_connection(vm, self);
    MY_CHARSET_INFO charset;

    if (!connection)
        return false;
    mysql_get_character_set_info(connection->handle, &charset);
    Object *object = object_new(vm, CLASS(stdClass));
    object_set(vm, object, LITERAL("charset"), value_text(vm, charset.csname));
    object_set(vm, object, LITERAL("collation"), value_text(vm, charset.name));
    object_set(vm, object, LITERAL("dir"), value_string(string_empty()));
    object_set(vm, object, LITERAL("min_length"), value_int(charset.mbminlen));
    object_set(vm, object, LITERAL("max_length"), value_int(charset.mbmaxlen));
    object_set(vm, object, LITERAL("number"), value_int(charset.number));
    object_set(vm, object, LITERAL("state"), value_int(1));
    object_set(vm, object, LITERAL("comment"), value_string(string_empty()));
    return give(result, value_object(object));
}

MYSQLI_METHOD(mysqli, real_escape_string, mysqli_real_escape_string, "string $string: string")
{
    DbConnection *connection = link_connection(vm, self);

    return connection && give(result, value_string(db_escape(connection, args[0].string)));
}

METHOD_ALIAS(mysqli, escape_string, method_mysqli_real_escape_string, "#[Tentative] public", "string $string: string");
BUILTIN_ALIAS(mysqli_escape_string, "mysqli_escape_string", mysqli_real_escape_string, "",
              "mysqli $mysql, string $string: string");

MYSQLI_METHOD(mysqli, get_warnings, mysqli_get_warnings, ": mysqli_warning|false")
{
    DbConnection *connection = link_connection(vm, self);

    return connection && mysqli_give_warnings(vm, connection, result);
}
