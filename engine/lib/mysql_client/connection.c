/* connection.c: opening, using and closing a connection. */
#include "lib/mysql_client/connection.h"
#include "lib/mysql_client/idle.h"
#include "lib/mysql_client/route.h"
#include "lib/mysql_client/statement.h"
#include "site/deadline.h"
#include "site/library_memory.h"
#include "site/trusted_paths.h"
#include "value/cleanups.h"
#include <errmsg.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>

#define CONNECT_SECONDS 60
#define CLOSING_MILLISECONDS 1000
#define LEAST_OPTION_MEMORY 40
#define HANDLE_MEMORY 70000 /* most of it a stack for the calls that do not block */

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

/* The library's buffer stays as large as the largest packet so far. */
static void count_memory(DbConnection *connection)
{
    const MYSQL *handle = connection->handle;

    library_memory_estimate(&connection->counted_bytes,
                            handle ? HANDLE_MEMORY + connection->option_bytes + handle->net.max_packet : 0);
}

/* Applications match PHP's code and text, to know when to connect again. */
static void reword_loss(unsigned *code, char message[static MYSQL_ERRMSG_SIZE])
{
    if (*code != CR_SERVER_GONE_ERROR && *code != CR_SERVER_LOST)
        return;
    *code = CR_SERVER_GONE_ERROR;
    snprintf(message, MYSQL_ERRMSG_SIZE, "MySQL server has gone away");
}

void db_finish_call(DbConnection *connection)
{
    MYSQL_STMT *statement = connection->answered ? connection->answered->handle : NULL;

    reword_loss(&connection->handle->net.last_errno, connection->handle->net.last_error);
    if (statement)
        reword_loss(&statement->last_errno, statement->last_error);
    count_memory(connection);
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
    cleanup_add(vm, connection, close_at_end);
    mysql_options(connection->handle, MYSQL_OPT_NONBLOCK, NULL);
    mysql_options(connection->handle, MYSQL_OPT_LOCAL_INFILE, &(unsigned){0});
    mysql_options(connection->handle, MYSQL_OPT_CONNECT_TIMEOUT, &(unsigned){CONNECT_SECONDS});
    db_refuse_local_files(connection->handle);
    count_memory(connection);
    return connection;
}

static void count_option(DbConnection *connection, const char *text)
{
    connection->option_bytes += LEAST_OPTION_MEMORY + strlen(text);
    count_memory(connection);
}

bool db_add_first_query(DbConnection *connection, const char *text)
{
    count_option(connection, text);
    return mysql_options(connection->handle, MYSQL_INIT_COMMAND, text) == 0;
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
    count_option(connection, ciphers ?: "");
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

static bool has_server(const DbConnection *connection)
{
    return mysql_get_socket(connection->handle) != MARIADB_INVALID_SOCKET;
}

bool db_is_busy(const DbConnection *connection)
{
    MYSQL *handle = connection->handle;

    return (handle->status != MYSQL_STATUS_READY || mysql_more_results(handle)) && has_server(connection);
}

bool db_set_error(DbConnection *connection, unsigned code, const char *state, const char *format, ...)
{
    NET *net = &connection->handle->net;
    va_list arguments;

    net->last_errno = code;
    snprintf(net->sqlstate, sizeof net->sqlstate, "%s", state);
    va_start(arguments, format);
    vsnprintf(net->last_error, sizeof net->last_error, format, arguments);
    va_end(arguments);
    return false;
}

bool db_begin_command(DbConnection *connection)
{
    if (db_is_busy(connection))
        return db_set_error(connection, CR_COMMANDS_OUT_OF_SYNC, "HY000", DB_OUT_OF_SYNC);
    db_close_dropped_statements(connection);
    connection->answered = NULL;
    return true;
}

bool db_change_user(DbConnection *connection, const char *user, const char *password, const char *database)
{
    if (!db_begin_command(connection))
        return false;
    db_close_statements(connection);
    /* Once it has lost the server, the library would write to its freed buffer. A ping only sets the error. */
    if (!has_server(connection))
        return DB_AWAIT(connection, int, mysql_ping, connection->handle) == 0;
    return !DB_AWAIT(connection, my_bool, mysql_change_user, connection->handle, user, password, database);
}

/* Resetting rolls back, and gives up locks and temporary tables, now rather than at the next use. */
static bool make_idle(DbConnection *connection)
{
    MYSQL *handle = connection->handle;
    bool was_multiple = handle->client_flag & CLIENT_MULTI_STATEMENTS;

    db_close_statements(connection);
    if (!has_server(connection))
        return false;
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
    bool is_busy = connection->unread || connection->is_unusable || db_is_busy(connection);
    if (is_busy && connection->is_connected)
        shutdown(mysql_get_socket(handle), SHUT_RDWR);
    if (connection->unread)
        db_result_abandon(connection->unread);
    if (is_busy || !connection->is_persistent || !make_idle(connection))
        mysql_close(handle);
    db_close_statements(connection);
    connection->handle = NULL;
    connection->is_connected = false;
    count_memory(connection);
}

void db_connection_release(DbConnection *connection)
{
    if (--connection->owners > 0)
        return;
    cleanup_run(connection->vm, connection, close_at_end);
    vm_free(connection->vm, connection, sizeof *connection);
}

static bool begin_query(DbConnection *connection, bool is_multiple)
{
    MYSQL *handle = connection->handle;

    connection->affected_rows = UINT64_MAX;
    if (!db_begin_command(connection))
        return false;
    if (is_multiple != connection->allows_multiple_statements) {
        if (DB_AWAIT(connection, int, mysql_set_server_option, handle,
                     is_multiple ? MYSQL_OPTION_MULTI_STATEMENTS_ON : MYSQL_OPTION_MULTI_STATEMENTS_OFF))
            return false;
        connection->allows_multiple_statements = is_multiple;
    }
    return true;
}

bool db_query(DbConnection *connection, const char *text, size_t length, bool is_multiple)
{
    if (!begin_query(connection, is_multiple) ||
        DB_AWAIT(connection, int, mysql_real_query, connection->handle, text, length))
        return false;
    connection->affected_rows = mysql_affected_rows(connection->handle);
    return true;
}

bool db_send_query(DbConnection *connection, const String *text)
{
    if (!begin_query(connection, false) ||
        DB_AWAIT(connection, int, mysql_send_query, connection->handle, text->bytes, text->length))
        return false;
    /* The library itself would send another command, and take this one's answer for that one's. */
    connection->handle->status = MYSQL_STATUS_QUERY_SENT;
    return true;
}

bool db_await_query(DbConnection *connection)
{
    connection->handle->status = MYSQL_STATUS_READY;
    if (DB_AWAIT(connection, my_bool, mysql_read_query_result, connection->handle))
        return false;
    connection->affected_rows = mysql_affected_rows(connection->handle);
    return true;
}

String *db_escape(DbConnection *connection, const String *text)
{
    String *escaped = string_new_product(connection->vm, 2, text->length);

    return string_resize(connection->vm, escaped,
                         mysql_real_escape_string(connection->handle, escaped->bytes, text->bytes, text->length));
}
