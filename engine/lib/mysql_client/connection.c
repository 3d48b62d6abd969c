/* connection.c: opening, using and closing a connection. */
#include "lib/mysql_client/connection.h"
#include "lib/mysql_client/idle.h"
#include "lib/mysql_client/route.h"
#include "lib/mysql_client/statement.h"
#include "site/deadline.h"
#include "site/trusted_paths.h"
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <sys/socket.h>

#define CONNECT_SECONDS 60
#define CLOSING_MILLISECONDS 1000

/* PHP uses the server's character set. Asking for the one that the last server had mostly saves a round trip. */
typedef struct LastServer {
    const char *charset; /* the library's own text */
} LastServer;

VM_STATE(LastServer, last_server)

int db_wait(DbConnection *connection, int wanted)
{
    struct pollfd socket = {
        .fd = mysql_get_socket(connection->handle),
        .events = (short)((wanted & MYSQL_WAIT_READ ? POLLIN : 0) | (wanted & MYSQL_WAIT_WRITE ? POLLOUT : 0)),
    };
    int64_t patience = wanted & MYSQL_WAIT_TIMEOUT ? (int64_t)mysql_get_timeout_value_ms(connection->handle) : -1;
    int allowed, slice, ready;

    do {
        allowed = connection->is_closing ? CLOSING_MILLISECONDS : deadline_clamp(connection->vm, patience);
        slice = connection->is_closing ? allowed : deadline_slice(connection->vm, allowed);
        ready = poll(&socket, 1, slice);
        if (ready == 0 && slice != allowed && patience > 0)
            patience -= slice;
    } while (ready < 0 ? errno == EINTR : ready == 0 && slice != allowed);
    if (ready == 0 && allowed == patience)
        return MYSQL_WAIT_TIMEOUT;
    /* The library cannot be left in mid-call, so it is made to fail. */
    if (ready <= 0) {
        connection->is_unusable = true;
        shutdown(socket.fd, SHUT_RDWR);
    }
    return wanted & (MYSQL_WAIT_READ | MYSQL_WAIT_WRITE);
}

void db_check_time(DbConnection *connection)
{
    if (connection->is_unusable && !connection->is_closing)
        deadline_check(connection->vm);
}

static void start_library(void)
{
    mysql_library_init(0, NULL, NULL);
}

static apr_status_t close_at_end(void *connection)
{
    db_close(connection);
    return APR_SUCCESS;
}

DbConnection *db_connection_new(Vm *vm)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    DbConnection *connection = vm_allocate(vm, sizeof *connection);

    pthread_once(&once, start_library);
    *connection = (DbConnection){.handle = mysql_init(NULL), .vm = vm, .owners = 1};
    if (!connection->handle)
        fatal_error(vm, "Out of memory for a database connection");
    apr_pool_cleanup_register(vm->pool, connection, close_at_end, apr_pool_cleanup_null);
    mysql_options(connection->handle, MYSQL_OPT_NONBLOCK, NULL);
    mysql_options(connection->handle, MYSQL_OPT_LOCAL_INFILE, &(unsigned){0});
    mysql_options(connection->handle, MYSQL_OPT_CONNECT_TIMEOUT, &(unsigned){CONNECT_SECONDS});
    db_refuse_local_files(connection->handle);
    return connection;
}

bool db_set_tls_files(DbConnection *connection, const char *key, const char *certificate, const char *authority,
                      const char *authority_directory, const char *ciphers)
{
    const char *paths[] = {key, certificate, authority, authority_directory};
    Path absolute[COUNT_OF(paths)];

    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (!paths[i] || !*paths[i]) {
            paths[i] = NULL;
            continue;
        }
        if (path_is_system_authorities(paths[i]))
            continue;
        if (!gateway_allows(connection->vm, paths[i]) || !path_for_library(connection->vm, paths[i], &absolute[i]))
            return false;
        paths[i] = absolute[i].text;
    }
    /* The warning's handler may have closed it. */
    return connection->handle && mysql_ssl_set(connection->handle, paths[0], paths[1], paths[2], paths[3],
                                               ciphers && *ciphers ? ciphers : NULL) == 0;
}

static bool adopt_server_charset(DbConnection *connection)
{
    MYSQL *handle = connection->handle;
    const MARIADB_CHARSET_INFO *charset = mariadb_get_charset_by_nr(handle->server_language);

    if (!charset)
        return true;
    last_server(connection->vm)->charset = charset->csname;
    return strcmp(charset->csname, mysql_character_set_name(handle)) == 0 ||
           DB_AWAIT(connection, int, mysql_set_character_set, handle, charset->csname) == 0;
}

/* Changing the user shows that the server is still there, and starts the session afresh in the right database. */
static bool reuse_idle(DbConnection *connection, const DbAddress *address)
{
    MYSQL *fresh = connection->handle;

    while ((connection->handle = db_idle_take(connection->key))) {
        connection->is_closing = true;
        bool is_alive = !DB_AWAIT(connection, my_bool, mysql_change_user, connection->handle, address->user,
                                  address->password, address->database);
        connection->is_closing = connection->is_unusable = false;
        if (is_alive) {
            mysql_close(fresh);
            return true;
        }
        mysql_close(connection->handle);
    }
    connection->handle = fresh;
    return false;
}

static bool connect_afresh(DbConnection *connection, const DbAddress *address)
{
    const char *charset = address->charset ? address->charset : last_server(connection->vm)->charset;
    DbRoute route;

    if (!db_find_route(connection, address, &route))
        return false;
    if (charset)
        mysql_options(connection->handle, MYSQL_SET_CHARSET_NAME, charset);
    if (!DB_AWAIT(connection, MYSQL *, mysql_real_connect, connection->handle, route.host, address->user,
                  address->password, address->database, address->port, route.socket,
                  address->flags | CLIENT_MULTI_RESULTS | CLIENT_REMEMBER_OPTIONS))
        return false;
    fcntl(mysql_get_socket(connection->handle), F_SETFD, FD_CLOEXEC);
    return address->charset || adopt_server_charset(connection);
}

bool db_connect(DbConnection *connection, const DbAddress *address)
{
    if (address->is_persistent)
        db_idle_key(connection, address, connection->key);
    connection->allows_multiple_statements = address->flags & CLIENT_MULTI_STATEMENTS;
    connection->is_connected =
        (address->is_persistent && reuse_idle(connection, address)) || connect_afresh(connection, address);
    connection->is_persistent = address->is_persistent && connection->is_connected;
    return connection->is_connected;
}

bool db_change_user(DbConnection *connection, const char *user, const char *password, const char *database)
{
    while (connection->statements)
        db_statement_close(connection->statements);
    /* Once it has lost the server, the library would write to its freed buffer. A ping only sets the error. */
    if (mysql_get_socket(connection->handle) == MARIADB_INVALID_SOCKET)
        return DB_AWAIT(connection, int, mysql_ping, connection->handle) == 0;
    return !DB_AWAIT(connection, my_bool, mysql_change_user, connection->handle, user, password, database);
}

/* Resetting rolls back, and gives up locks and temporary tables, now rather than at the next use. */
static bool make_idle(DbConnection *connection)
{
    MYSQL *handle = connection->handle;
    bool was_multiple = handle->client_flag & CLIENT_MULTI_STATEMENTS;

    if (connection->allows_multiple_statements != was_multiple &&
        DB_AWAIT(connection, int, mysql_set_server_option, handle,
                 was_multiple ? MYSQL_OPTION_MULTI_STATEMENTS_ON : MYSQL_OPTION_MULTI_STATEMENTS_OFF))
        return false;
    if (DB_AWAIT(connection, int, mysql_reset_connection, handle))
        return false;
    db_refuse_local_files(handle);
    db_idle_put(connection->key, handle);
    return true;
}

void db_close(DbConnection *connection)
{
    MYSQL *handle = connection->handle;

    if (!handle)
        return;
    connection->is_closing = true;
    /* The library would otherwise wait for all the rows that nobody wants. */
    bool is_busy = connection->unread || connection->is_unusable || handle->status != MYSQL_STATUS_READY ||
                   mysql_more_results(handle);
    if (is_busy && connection->is_connected)
        shutdown(mysql_get_socket(handle), SHUT_RDWR);
    if (connection->unread)
        db_result_abandon(connection->unread);
    while (connection->statements)
        db_statement_close(connection->statements);
    if (is_busy || !connection->is_persistent || !make_idle(connection))
        mysql_close(handle);
    connection->handle = NULL;
    connection->is_connected = false;
}

void db_connection_release(DbConnection *connection)
{
    if (--connection->owners > 0)
        return;
    apr_pool_cleanup_run(connection->vm->pool, connection, close_at_end);
    vm_free(connection->vm, connection, sizeof *connection);
}

bool db_query(DbConnection *connection, const char *text, size_t length, bool is_multiple)
{
    MYSQL *handle = connection->handle;

    connection->affected_rows = UINT64_MAX;
    if (is_multiple != connection->allows_multiple_statements) {
        if (DB_AWAIT(connection, int, mysql_set_server_option, handle,
                     is_multiple ? MYSQL_OPTION_MULTI_STATEMENTS_ON : MYSQL_OPTION_MULTI_STATEMENTS_OFF))
            return false;
        connection->allows_multiple_statements = is_multiple;
    }
    if (DB_AWAIT(connection, int, mysql_real_query, handle, text, length))
        return false;
    connection->affected_rows = mysql_affected_rows(handle);
    return true;
}

String *db_escape(DbConnection *connection, const String *text)
{
    String *escaped = string_new_product(connection->vm, 2, text->length);

    return string_resize(connection->vm, escaped,
                         mysql_real_escape_string(connection->handle, escaped->bytes, text->bytes, text->length));
}
