/* driver.c: PDO's connections to MySQL and MariaDB, and the class Pdo\Mysql. */
#include "lib/pdo_mysql/driver.h"
#include <apr_lib.h>
#include <errmsg.h>
#include <errno.h>
#include <stdlib.h>

#define CONNECT_SECONDS 30

EXTENSION(pdo_mysql);
SETTING(pdo_mysql_default_socket, "pdo_mysql.default_socket", NULL, SETTING_SYSTEM, NULL);
BUILTIN_CLASS(PdoMysql, "namespace Pdo; class Mysql extends \\PDO {" PDO_MYSQL_CONSTANTS(PDO_DRIVER_CONSTANT) "}");

static DbConnection *connection_of(const PdoConnection *connection)
{
    return ((MysqlLink *)connection->data)->connection;
}

/* Errors */

bool pdo_mysql_fail_with(Vm *vm, PdoError *error, MYSQL *handle, unsigned code, const char *state, const char *message)
{
    if (code == CR_COMMANDS_OUT_OF_SYNC && mysql_more_results(handle))
        message = "Cannot execute queries while there are pending result sets. Consider unsetting the previous "
                  "PDOStatement or calling PDOStatement::closeCursor()";
    else if (code == CR_COMMANDS_OUT_OF_SYNC)
        message = "Cannot execute queries while other unbuffered queries are active.  Consider using "
                  "PDOStatement::fetchAll().  Alternatively, if your code is only ever going to run against mysql, "
                  "you may enable query buffering by setting the PDO::MYSQL_ATTR_USE_BUFFERED_QUERY attribute.";
    return pdo_set_error(vm, error, code ? state : "HY000", code, message);
}

bool pdo_mysql_fail(Vm *vm, PdoError *error, DbConnection *connection)
{
    MYSQL *handle = connection->handle;

    return pdo_mysql_fail_with(vm, error, handle, mysql_errno(handle), mysql_sqlstate(handle), mysql_error(handle));
}

/* PHP gives the system's text for the `errno` that the library puts in brackets. */
static bool fail_to_connect(Vm *vm, PdoError *error, MYSQL *handle)
{
    const char *message = mysql_error(handle), *bracket = strrchr(message, '(');
    long cause = mysql_errno(handle) == CR_CONNECTION_ERROR && bracket ? strtol(bracket + 1, NULL, 10) : 0;
    char text[128];

    return pdo_set_error(vm, error, "HY000", mysql_errno(handle),
                         cause > 0 && cause != EINPROGRESS ? strerror_r((int)cause, text, sizeof text) : message);
}

/* Queries whose rows nobody wants */

static bool run_bytes(Vm *vm, PdoConnection *connection, const char *bytes, size_t length, int64_t *row_count)
{
    DbConnection *server = connection_of(connection);

    if (!db_query(server, bytes, length, server->allows_multiple_statements))
        return pdo_mysql_fail(vm, &connection->error, server);
    *row_count = server->affected_rows == UINT64_MAX ? 0 : (int64_t)server->affected_rows;
    return (db_skip_rows(server) && db_skip_answers(server)) || pdo_mysql_fail(vm, &connection->error, server);
}

static bool run(Vm *vm, PdoConnection *connection, const String *text, int64_t *row_count)
{
    return run_bytes(vm, connection, text->bytes, text->length, row_count);
}

static bool run_text(Vm *vm, PdoConnection *connection, const char *text)
{
    return run_bytes(vm, connection, text, strlen(text), &(int64_t){0});
}

/* Connecting */

/* Returns the last value of `name` in "name=value;name=value", where ";;" is a semicolon; or `otherwise`. */
static const char *source_field(Vm *vm, const char *source, const char *name, const char *otherwise)
{
    const char *found = otherwise, *equals;

    while ((equals = strchr(source, '='))) {
        Buffer value = buffer_new(vm);
        const char *at = equals + 1;
        for (; *at && (*at != ';' || *++at == ';'); at++)
            buffer_append_byte(&value, *at);
        if (bytes_compare(source, equals - source, name, strlen(name)) == 0)
            found = vm_format(vm, "%s", buffer_text(&value));
        buffer_free(&value);
        for (source = at; apr_isspace(*source);)
            source++;
    }
    return found;
}

/* Returns text for the request, or NULL. */
static const char *text_option(Vm *vm, const Array *options, int64_t attribute)
{
    const Value *option = array_find_int(options, attribute);
    String *value = option ? value_to_string(vm, option) : NULL;

    if (!value)
        return NULL;
    const char *text = value->length ? vm_format(vm, "%s", value->bytes) : NULL;
    string_release(vm, value);
    return text;
}

static DbAddress read_address(Vm *vm, const PdoLogin *login)
{
    const char *source = login->source, *host = source_field(vm, source, "host", "localhost");
    const char *port = source_field(vm, source, "port", "3306"), *colon = strrchr(host, ':');

    if (colon && (colon == strchr(host, ':') || colon[-1] == ']')) {
        port = colon + 1;
        host = vm_format(vm, "%.*s", (int)(colon - host), host);
    }
    if (host[0] == '[')
        host = vm_format(vm, "%.*s", (int)strcspn(host + 1, "]"), host + 1);
    return (DbAddress){
        .host = host,
        .port = (unsigned)strtoul(port, NULL, 10),
        .socket = source_field(vm, source, "unix_socket", setting_string(vm, &setting_pdo_mysql_default_socket)->bytes),
        .user = login->user ? login->user : source_field(vm, source, "user", ""),
        .password = login->password ? login->password : source_field(vm, source, "password", ""),
        .database = source_field(vm, source, "dbname", NULL),
        .charset = source_field(vm, source, "charset", NULL),
        .flags = (pdo_option(vm, login->options, PDO_MYSQL_ATTR_MULTI_STATEMENTS, 1) ? CLIENT_MULTI_STATEMENTS : 0) |
                 (pdo_option(vm, login->options, PDO_MYSQL_ATTR_FOUND_ROWS, 0) ? CLIENT_FOUND_ROWS : 0) |
                 (pdo_option(vm, login->options, PDO_MYSQL_ATTR_IGNORE_SPACE, 0) ? CLIENT_IGNORE_SPACE : 0),
    };
}

static bool configure_tls(Vm *vm, DbConnection *server, const Array *options)
{
    const char *key = text_option(vm, options, PDO_MYSQL_ATTR_SSL_KEY);
    const char *certificate = text_option(vm, options, PDO_MYSQL_ATTR_SSL_CERT);
    const char *authority = text_option(vm, options, PDO_MYSQL_ATTR_SSL_CA);
    const char *directory = text_option(vm, options, PDO_MYSQL_ATTR_SSL_CAPATH);
    const char *ciphers = text_option(vm, options, PDO_MYSQL_ATTR_SSL_CIPHER);

    if (!key && !certificate && !authority && !directory && !ciphers)
        return true;
    my_bool verifies = (my_bool)(pdo_option(vm, options, PDO_MYSQL_ATTR_SSL_VERIFY_SERVER_CERT, 1) != 0);
    mysql_options(server->handle, MYSQL_OPT_SSL_ENFORCE, &(my_bool){true});
    mysql_options(server->handle, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
    return db_set_tls_files(server, key, certificate, verifies ? authority : NULL, verifies ? directory : NULL,
                            ciphers);
}

static void configure(Vm *vm, MysqlLink *link, const Array *options)
{
    MYSQL *handle = link->connection->handle;
    unsigned seconds = (unsigned)pdo_option(vm, options, PDO_ATTR_TIMEOUT, CONNECT_SECONDS);
    const char *directory = text_option(vm, options, PDO_MYSQL_ATTR_LOCAL_INFILE_DIRECTORY);

    mysql_options(handle, MYSQL_OPT_CONNECT_TIMEOUT, &seconds);
    if (pdo_option(vm, options, PDO_MYSQL_ATTR_COMPRESS, 0))
        mysql_options(handle, MYSQL_OPT_COMPRESS, NULL);
    link->allows_local_files = pdo_option(vm, options, PDO_MYSQL_ATTR_LOCAL_INFILE, 0);
    link->local_directory = directory;
}

static void allow_local_files(const MysqlLink *link)
{
    if (link->allows_local_files || link->local_directory)
        db_allow_local_files(link->connection, link->allows_local_files ? NULL : link->local_directory);
}

static bool open_link(Vm *vm, PdoConnection *connection, const PdoLogin *login)
{
    MysqlLink *link = connection->data = vm_allocate(vm, sizeof *link);

    *link = (MysqlLink){
        .connection = db_connection_new(vm), .autocommits = true, .is_buffered = true, .emulates_prepares = true};
    DbConnection *server = link->connection;
    DbAddress address = read_address(vm, login);
    const char *first_command = text_option(vm, login->options, PDO_MYSQL_ATTR_INIT_COMMAND);
    address.is_persistent = connection->is_persistent;
    configure(vm, link, login->options);
    allow_local_files(link);
    if (!configure_tls(vm, server, login->options) || vm->exception)
        return false;
    if (!db_connect(server, &address))
        return fail_to_connect(vm, &connection->error, server->handle);
    /* A library that cannot have TLS goes on without it, unless it is to verify the server. */
    if (server->handle->options.use_ssl && !mysql_get_ssl_cipher(server->handle))
        return pdo_set_error(vm, &connection->error, "HY000", CR_CONNECTION_ERROR, "Cannot connect to MySQL using SSL");
    /* A persistent connection comes with another handle, and a session that has been reset. */
    allow_local_files(link);
    if (first_command && !run_text(vm, connection, first_command))
        return false;
    return (server->handle->server_status & SERVER_STATUS_AUTOCOMMIT) || run_text(vm, connection, "SET autocommit=1");
}

static void disconnect(Vm *vm, PdoConnection *connection)
{
    db_connection_release(connection_of(connection));
    vm_free(vm, connection->data, sizeof(MysqlLink));
}

/* The rest of a connection */

static bool transact(Vm *vm, PdoConnection *connection, PdoTransactionStep step)
{
    return run_text(vm, connection,
                    step == PDO_BEGIN    ? "START TRANSACTION"
                    : step == PDO_COMMIT ? "COMMIT"
                                         : "ROLLBACK");
}

static bool is_in_transaction(PdoConnection *connection)
{
    return connection_of(connection)->handle->server_status & SERVER_STATUS_IN_TRANS;
}

void pdo_mysql_append_literal(Buffer *buffer, DbConnection *connection, const String *text, bool is_national)
{
    String *escaped = db_escape(connection, text);

    buffer_append_text(buffer, is_national ? "N'" : "'");
    buffer_append_string(buffer, escaped);
    buffer_append_byte(buffer, '\'');
    string_release(connection->vm, escaped);
}

static String *quote(Vm *vm, PdoConnection *connection, const String *text, int64_t type)
{
    Buffer quoted = buffer_new(vm);

    pdo_mysql_append_literal(&quoted, connection_of(connection), text, pdo_mysql_is_national(connection->data, type));
    return buffer_finish(&quoted);
}

static String *last_insert_id(Vm *vm, PdoConnection *connection)
{
    return string_format(vm, "%llu", mysql_insert_id(connection_of(connection)->handle));
}

static bool get_status(Vm *vm, PdoConnection *connection, Value *result)
{
    DbConnection *server = connection_of(connection);
    const char *status = DB_AWAIT(server, const char *, mysql_stat, server->handle);

    return status && !mysql_errno(server->handle) ? give(result, value_text(vm, status))
                                                  : pdo_mysql_fail(vm, &connection->error, server);
}

static bool get_attribute(Vm *vm, PdoConnection *connection, int64_t attribute, Value *result)
{
    const MysqlLink *link = connection->data;
    MYSQL *handle = link->connection->handle;

    switch (attribute) {
    case PDO_ATTR_CLIENT_VERSION:
        return give(result, value_text(vm, mysql_get_client_info()));
    case PDO_ATTR_SERVER_VERSION:
        return give(result, value_text(vm, mysql_get_server_info(handle)));
    case PDO_ATTR_CONNECTION_STATUS:
        return give(result, value_text(vm, mysql_get_host_info(handle) ? mysql_get_host_info(handle) : ""));
    case PDO_ATTR_SERVER_INFO:
        return get_status(vm, connection, result);
    case PDO_ATTR_AUTOCOMMIT:
        return give(result, value_bool(link->autocommits));
    case PDO_ATTR_DEFAULT_STR_PARAM:
        return give(result, value_int(link->assumes_national ? PDO_PARAM_STR_NATL : PDO_PARAM_STR_CHAR));
    case PDO_ATTR_EMULATE_PREPARES:
    case PDO_MYSQL_ATTR_DIRECT_QUERY:
        return give(result, value_bool(link->emulates_prepares));
    case PDO_ATTR_FETCH_TABLE_NAMES:
        return give(result, value_bool(link->names_tables));
    case PDO_MYSQL_ATTR_USE_BUFFERED_QUERY:
        return give(result, value_bool(link->is_buffered));
    case PDO_MYSQL_ATTR_LOCAL_INFILE:
        return give(result, value_bool(link->allows_local_files));
    case PDO_MYSQL_ATTR_LOCAL_INFILE_DIRECTORY:
        return give(result, link->local_directory ? value_text(vm, link->local_directory) : value_null());
    default:
        return false;
    }
}

static bool set_autocommit(Vm *vm, PdoConnection *connection, const Value *value)
{
    MysqlLink *link = connection->data;
    bool autocommits;

    if (!pdo_read_bool(vm, value, &autocommits) ||
        (autocommits != link->autocommits &&
         !run_text(vm, connection, autocommits ? "SET autocommit=1" : "SET autocommit=0")))
        return false;
    link->autocommits = autocommits;
    return true;
}

static bool set_attribute(Vm *vm, PdoConnection *connection, int64_t attribute, const Value *value)
{
    MysqlLink *link = connection->data;
    int64_t type;

    switch (attribute) {
    case PDO_ATTR_AUTOCOMMIT:
        return set_autocommit(vm, connection, value);
    case PDO_ATTR_DEFAULT_STR_PARAM:
        if (!pdo_read_int(vm, value, &type))
            return false;
        link->assumes_national = type == PDO_PARAM_STR_NATL;
        return true;
    case PDO_ATTR_EMULATE_PREPARES:
    case PDO_MYSQL_ATTR_DIRECT_QUERY:
        return pdo_read_bool(vm, value, &link->emulates_prepares);
    case PDO_ATTR_FETCH_TABLE_NAMES:
        return pdo_read_bool(vm, value, &link->names_tables);
    case PDO_MYSQL_ATTR_USE_BUFFERED_QUERY:
        return pdo_read_bool(vm, value, &link->is_buffered);
    default:
        return false;
    }
}

METHOD(PdoMysql, getWarningCount, "public", ": int")
{
    PdoConnection *connection = pdo_connection(vm, self);

    return connection && give(result, value_int(mysql_warning_count(connection_of(connection)->handle)));
}

const PdoDriver pdo_mysql_driver = {
    .name = "mysql",
    .class_name = "Pdo\\Mysql",
    .can_reconnect = true,
    .connect = open_link,
    .disconnect = disconnect,
    .run = run,
    .transact = transact,
    .is_in_transaction = is_in_transaction,
    .quote = quote,
    .last_insert_id = last_insert_id,
    .get_attribute = get_attribute,
    .set_attribute = set_attribute,
    .get_statement_attribute = pdo_mysql_get_statement_attribute,
    .prepare = pdo_mysql_prepare,
    .free_statement = pdo_mysql_free_statement,
    .has_parameter = pdo_mysql_has_parameter,
    .execute = pdo_mysql_execute,
    .next_row_set = pdo_mysql_next_row_set,
    .fetch = pdo_mysql_fetch,
    .close_cursor = pdo_mysql_close_cursor,
    .describe_column = pdo_mysql_describe_column,
};
