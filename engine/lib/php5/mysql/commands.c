/* commands.c: what the mysql extension asks of a server, and what it knows about a link. */
#include "lib/php5/mysql/mysql.h"

static bool select_database(DbConnection *connection, const String *name)
{
    return DB_AWAIT(connection, int, mysql_select_db, connection->handle, name->bytes) == 0;
}

static bool give_answer(Vm *vm, DbConnection *connection, const String *query, bool is_buffered, Value *result)
{
    if (!db_query(connection, query->bytes, query->length, false))
        return give(result, value_bool(false));
    DbResult *rows = db_take_result(connection, false);
    if (!rows)
        return give(result, value_bool(!mysql_errno(connection->handle)));
    if (!is_buffered || db_result_buffer(rows))
        return give(result, mysql_rows_new(vm, rows));
    db_result_release(rows);
    return GIVE_WARNING("Unable to save result set");
}

/* Gives the answer to `before`, the quoted name and `after`. */
static bool give_answer_about(Vm *vm, DbConnection *connection, const char *before, const String *name,
                              const char *after, Value *result)
{
    Buffer text = buffer_new(vm);

    buffer_append_format(&text, "%s `", before);
    for (size_t at = 0; at < name->length; at++)
        buffer_append_repeated(&text, name->bytes[at], name->bytes[at] == '`' ? 2 : 1);
    buffer_append_format(&text, "`%s", after);
    String *query = buffer_finish(&text);
    give_answer(vm, connection, query, true, result);
    string_release(vm, query);
    return !vm->exception;
}

static bool warn_of_deprecation(Vm *vm, const char *advice)
{
    return builtin_error(vm, E_DEPRECATED, "This function is deprecated; use %s instead", advice);
}

/* Queries */

BUILTIN(mysql_query, "string $query, " LINK_PARAMETER)
{
    DbConnection *connection = mysql_ready_link(vm, args, 2, result);
    return connection && give_answer(vm, connection, args[0].string, true, result);
}

BUILTIN(mysql_unbuffered_query, "string $query, " LINK_PARAMETER)
{
    DbConnection *connection = mysql_ready_link(vm, args, 2, result);
    return connection && give_answer(vm, connection, args[0].string, false, result);
}

#define DATABASE_SIGNATURE "string $database_name, " LINK_PARAMETER

BUILTIN(mysql_select_db, DATABASE_SIGNATURE)
{
    DbConnection *connection = mysql_ready_link(vm, args, 2, result);
    return connection && give(result, value_bool(select_database(connection, args[0].string)));
}
MYSQL_ALIAS(mysql_selectdb, mysql_select_db, DATABASE_SIGNATURE);

/* Returns NULL, with `result` set, unless the link is in the database of the first argument. */
static DbConnection *link_in_database(Vm *vm, Value *args, uint32_t number, Value *result)
{
    DbConnection *connection = mysql_ready_link(vm, args, number, result);

    if (!connection || select_database(connection, args[0].string))
        return connection;
    give(result, value_bool(false));
    return NULL;
}

#define DB_QUERY_SIGNATURE "string $database_name, string $query, " LINK_PARAMETER

BUILTIN(mysql_db_query, DB_QUERY_SIGNATURE)
{
    DbConnection *connection = warn_of_deprecation(vm, "mysql_query()") ? link_in_database(vm, args, 3, result) : NULL;
    return connection && give_answer(vm, connection, args[1].string, true, result);
}
MYSQL_ALIAS(mysql, mysql_db_query, DB_QUERY_SIGNATURE);

/* Databases, tables and fields */

PHP5_DEPRECATED(mysql_create_db, DATABASE_SIGNATURE)
{
    DbConnection *connection = mysql_ready_link(vm, args, 2, result);
    return connection && give_answer_about(vm, connection, "CREATE DATABASE", args[0].string, "", result);
}
MYSQL_ALIAS(mysql_createdb, mysql_create_db, DATABASE_SIGNATURE);

PHP5_DEPRECATED(mysql_drop_db, DATABASE_SIGNATURE)
{
    DbConnection *connection = mysql_ready_link(vm, args, 2, result);
    return connection && give_answer_about(vm, connection, "DROP DATABASE", args[0].string, "", result);
}
MYSQL_ALIAS(mysql_dropdb, mysql_drop_db, DATABASE_SIGNATURE);

PHP5_DEPRECATED(mysql_list_dbs, LINK_PARAMETER)
{
    DbConnection *connection = mysql_ready_link(vm, args, 1, result);
    return connection && give_answer(vm, connection, LITERAL("SHOW DATABASES"), true, result);
}
MYSQL_ALIAS(mysql_listdbs, mysql_list_dbs, LINK_PARAMETER);

PHP5_DEPRECATED(mysql_list_tables, DATABASE_SIGNATURE)
{
    DbConnection *connection = link_in_database(vm, args, 2, result);
    return connection && give_answer(vm, connection, LITERAL("SHOW TABLES"), true, result);
}
MYSQL_ALIAS(mysql_listtables, mysql_list_tables, DATABASE_SIGNATURE);

#define LIST_FIELDS_SIGNATURE "string $database_name, string $table_name, " LINK_PARAMETER

BUILTIN(mysql_list_fields, LIST_FIELDS_SIGNATURE)
{
    DbConnection *connection = link_in_database(vm, args, 3, result);
    return connection && give_answer_about(vm, connection, "SELECT * FROM", args[1].string, " LIMIT 0", result);
}
MYSQL_ALIAS(mysql_listfields, mysql_list_fields, LIST_FIELDS_SIGNATURE);

BUILTIN(mysql_list_processes, LINK_PARAMETER)
{
    DbConnection *connection = mysql_ready_link(vm, args, 1, result);
    return connection && give_answer(vm, connection, LITERAL("SHOW PROCESSLIST"), true, result);
}

/* Text */

BUILTIN(mysql_real_escape_string, "string $string, " LINK_PARAMETER)
{
    DbConnection *connection = mysql_link_argument(vm, args, 2, result);
    return connection && give(result, value_string(db_escape(connection, args[0].string)));
}

PHP5_DEPRECATED(mysql_escape_string, "string $string")
{
    const String *text = args[0].string;
    String *escaped = string_new_product(vm, 2, text->length);

    return give(result, value_string(string_resize(vm, escaped,
                                                   mysql_escape_string(escaped->bytes, text->bytes, text->length))));
}

BUILTIN(mysql_set_charset, "string $charset_name, " LINK_PARAMETER)
{
    DbConnection *connection = mysql_ready_link(vm, args, 2, result);
    return connection && give(result, value_bool(!DB_AWAIT(connection, int, mysql_set_character_set, connection->handle,
                                                           args[0].string->bytes)));
}

/* The link */

BUILTIN(mysql_ping, LINK_PARAMETER)
{
    DbConnection *connection = mysql_ready_link(vm, args, 1, result);
    return connection && give(result, value_bool(!DB_AWAIT(connection, int, mysql_ping, connection->handle)));
}

BUILTIN(mysql_stat, LINK_PARAMETER)
{
    DbConnection *connection = mysql_ready_link(vm, args, 1, result);
    const char *text = connection ? DB_AWAIT(connection, const char *, mysql_stat, connection->handle) : NULL;
    return text && give(result, value_text(vm, text));
}

#define LINK_FACT(name, value) \
    BUILTIN(name, LINK_PARAMETER) \
    { \
        const DbConnection *connection = mysql_link_argument(vm, args, 1, result); \
        return connection && give(result, value); \
    }

LINK_FACT(mysql_affected_rows, value_int((int64_t)connection->affected_rows))
LINK_FACT(mysql_insert_id, value_int((int64_t)mysql_insert_id(connection->handle)))
LINK_FACT(mysql_thread_id, value_int((int64_t)mysql_thread_id(connection->handle)))
LINK_FACT(mysql_client_encoding, value_text(vm, mysql_character_set_name(connection->handle)))
LINK_FACT(mysql_get_host_info, value_text(vm, mysql_get_host_info(connection->handle)))
LINK_FACT(mysql_get_proto_info, value_int(mysql_get_proto_info(connection->handle)))
LINK_FACT(mysql_get_server_info, value_text(vm, mysql_get_server_info(connection->handle)))
LINK_FACT(mysql_info,
          mysql_info(connection->handle) ? value_text(vm, mysql_info(connection->handle)) : value_bool(false))

BUILTIN(mysql_get_client_info, "")
{
    return give(result, value_text(vm, MARIADB_CLIENT_VERSION_STR));
}
