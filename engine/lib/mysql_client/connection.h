/* connection.h: a request's connection to MySQL or MariaDB, for mysqli and PDO alike.
 *
 * Whatever waits for the server goes through DB_AWAIT, which keeps to the request's time limit. A connection ends with
 * the request at the latest: it is closed, or reset and kept for another request of the same tenant. */
#pragma once
#include "value/upcalls.h"
#include <mysql.h>

#define DB_KEY_SIZE 32
#define DB_OUT_OF_SYNC "Commands out of sync; you can't run this command now"

typedef struct DbConnection {
    MYSQL *handle; /* NULL once closed */
    Vm *vm;
    uint32_t owners;
    bool is_connected, is_persistent, allows_multiple_statements;
    bool is_unusable;        /* a wait was cut short */
    bool is_closing;         /* waits are brief, whatever time the request has left */
    uint64_t affected_rows;  /* by the last statement; UINT64_MAX after an error */
    struct DbResult *unread; /* the result whose rows the server is still sending */
    struct DbStatement *statements;
    struct DbStatement *answered;       /* whose answer came last; NULL if a query's did */
    struct DbStatement *dropped;        /* freed while it was busy, and still to be closed */
    size_t option_bytes, counted_bytes; /* of the library's memory */
    uint8_t key[DB_KEY_SIZE];           /* of a persistent one */
} DbConnection;

/* Where to connect, and as whom. Any text may be NULL. */
typedef struct DbAddress {
    const char *host, *user, *password, *database, *socket;
    const char *charset; /* NULL for the server's own, as in PHP */
    unsigned port;
    unsigned long flags; /* CLIENT_ flags */
    bool is_persistent;
} DbAddress;

/* Returns an owned connection that is not yet connected, on whose handle options can be set. LOAD DATA LOCAL is off. */
DbConnection *db_connection_new(Vm *vm);

/* Failure is the handle's error, and leaves it usable for another try. */
bool db_connect(DbConnection *connection, const DbAddress *address);

/* Lets the server ask for the client's files: any that the gateway admits, or only those below `directory`. */
void db_allow_local_files(DbConnection *connection, const char *directory);

/* The files may be NULL. Returns false, after a warning, if open_basedir refuses one. */
bool db_set_tls_files(DbConnection *connection, const char *key, const char *certificate, const char *authority,
                      const char *authority_directory, const char *ciphers);

/* Closes the connection's statements, which the server and the library forget. `database` may be NULL. */
bool db_change_user(DbConnection *connection, const char *user, const char *password, const char *database);

void db_close(DbConnection *connection);
void db_connection_release(DbConnection *connection);

static inline DbConnection *db_connection_retain(DbConnection *connection)
{
    connection->owners++;
    return connection;
}

/* Whether an answer, or the rest of one, has yet to be read. Until then no command can be given. */
bool db_is_busy(const DbConnection *connection);

/* Comes before each command, and fails with the handle's error if the connection is busy. The library would first
 * throw away some of the answer that is under way. */
bool db_begin_command(DbConnection *connection);

/* Sets the error that the handle reports. Returns false. */
bool db_set_error(DbConnection *connection, unsigned code, const char *state, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Adds a statement that the library is to run on connecting. */
bool db_add_first_query(DbConnection *connection, const char *text);

/* Sends a query without waiting. The connection is busy until db_await_query() has read the head of its answer. */
bool db_send_query(DbConnection *connection, const String *text);
bool db_await_query(DbConnection *connection);

static inline bool db_has_sent_query(const DbConnection *connection)
{
    return connection->handle->status == MYSQL_STATUS_QUERY_SENT;
}

/* Runs a statement, or with `is_multiple` several, and reads the head of the first answer. */
bool db_query(DbConnection *connection, const char *text, size_t length, bool is_multiple);

/* Returns the owned text with what the connection's character set and SQL mode need escaped in a quoted string. */
String *db_escape(DbConnection *connection, const String *text);

/* Waits as the client library's non-blocking interface asks, and returns what happened. */
int db_wait(DbConnection *connection, int wanted);

/* Words an error as PHP does, counts the library's memory anew, and ends the request if its time ran out during a wait.
 */
void db_finish_call(DbConnection *connection);

/* Calls the library's `function` on `subject` without blocking past the time limit, and gives its result. */
#define DB_AWAIT(connection, Result, function, subject, ...) \
    ({ \
        Result outcome; \
        int wanted = function##_start(&outcome, subject, ##__VA_ARGS__); \
        while (wanted) \
            wanted = function##_cont(&outcome, subject, db_wait(connection, wanted)); \
        db_finish_call(connection); \
        outcome; \
    })

/* Makes the handle answer any request of the server for a file with an error. */
void db_refuse_local_files(MYSQL *handle);
