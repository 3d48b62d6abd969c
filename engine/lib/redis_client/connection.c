/* connection.c: commands and replies. hiredis speaks the protocol, and the engine's sockets carry it, because they know
 * open_basedir, TLS and the request's time. */
#include "lib/redis_client/idle.h"
#include "request/streams/tls.h"
#include "site/deadline.h"
#include "site/gateway.h"
#include "value/cleanups.h"
#include "value/upcalls.h"
#include <errno.h>
#include <hiredis.h>

enum {
    READ_SIZE = 16384
};

typedef struct RedisConnection {
    SocketStream socket; /* it is no resource, so no script can send commands of its own on it */
    redisReader *reader;
    char *command;     /* hiredis's memory, during a call */
    redisReply *reply; /* the same */
} RedisConnection;

/* One exchange */

/* A wait takes at most half of the request's time, so that a silent server gives its own error and not the limit's. */
static int64_t patience(Vm *vm, int64_t configured)
{
    int64_t wanted =
        configured ? configured : timeout_from_seconds((double)setting_int(vm, &setting_default_socket_timeout));
    int left = deadline_clamp(vm, -1);

    return left >= 0 && (wanted < 0 || left / 2 < wanted) ? left / 2 : wanted;
}

static void end_call(RedisConnection *connection)
{
    redisFreeCommand(connection->command);
    freeReplyObject(connection->reply);
    connection->command = NULL;
    connection->reply = NULL;
}

/* These return NULL, or what went wrong. */

static const char *send_command(Vm *vm, RedisConnection *connection, const RedisCommand *command)
{
    const char *bytes[REDIS_MOST_WORDS];
    size_t lengths[REDIS_MOST_WORDS], count = 0;

    for (; count < REDIS_MOST_WORDS && command->words[count]; count++) {
        bytes[count] = command->words[count]->bytes;
        lengths[count] = command->words[count]->length;
    }
    int length = redisFormatCommandArgv(&connection->command, (int)count, bytes, lengths);
    if (length < 0)
        return strerror(ENOMEM);
    for (ssize_t done = 0; done < length;) {
        short events;
        ssize_t sent = socket_transmit(&connection->socket, connection->command + done, length - done, &events);
        if (sent >= 0)
            done += sent;
        else if (errno != EAGAIN || !socket_wait(vm, &connection->socket, events))
            return strerror(errno);
    }
    return NULL;
}

/* `*charged` grows by what was counted toward memory_limit. */
static const char *receive_reply(Vm *vm, RedisConnection *connection, size_t *charged)
{
    char block[READ_SIZE];

    while (!connection->reply) {
        short events;
        vm_check_time(vm);
        ssize_t count = socket_receive(&connection->socket, block, sizeof block, false, &events);
        if (count < 0 && errno == EAGAIN && socket_wait(vm, &connection->socket, events))
            continue;
        if (count <= 0)
            return count ? strerror(errno) : "The server closed the connection";
        /* No command of ours gives a list, and hiredis would allocate whatever length the peer claims for one. */
        if (!*charged && !memchr("+-:$", block[0], 4))
            return "The reply is not what Redis would send";
        if (!heap_charge(&vm->heap, (size_t)count))
            return "The reply is larger than memory_limit allows";
        *charged += (size_t)count;
        if (redisReaderFeed(connection->reader, block, (size_t)count) != REDIS_OK ||
            redisReaderGetReply(connection->reader, (void **)&connection->reply) != REDIS_OK)
            return vm_format(vm, "%s", connection->reader->errstr);
    }
    return connection->reader->pos < connection->reader->len ? "The reply is not what Redis would send" : NULL;
}

static const char *exchange(Vm *vm, const RedisServer *server, RedisConnection *connection, Value *result,
                            const RedisCommand *command)
{
    size_t charged = 0;

    connection->socket.timeout = patience(vm, server->timeout);
    const char *fault = send_command(vm, connection, command);
    fault = fault ? fault : receive_reply(vm, connection, &charged);
    heap_refund(&vm->heap, charged);
    const redisReply *reply = connection->reply;
    if (!fault && reply->type == REDIS_REPLY_ERROR)
        fault = vm_format(vm, "%.200s", reply->str);
    if (!fault && result)
        *result = reply->type == REDIS_REPLY_INTEGER ? value_int(reply->integer)
                  : reply->type == REDIS_REPLY_NIL   ? value_null()
                                                     : value_bytes(vm, reply->str, reply->len);
    end_call(connection);
    if (fault && connection->socket.timed_out && command->undo) {
        connection->socket.timeout = 0;
        send_command(vm, connection, command->undo);
    }
    return fault;
}

/* Connecting */

static apr_status_t free_library_parts(void *data)
{
    RedisConnection *connection = data;

    end_call(connection);
    redisReaderFree(connection->reader);
    return APR_SUCCESS;
}

static RedisConnection *connection_new(Vm *vm, RedisServer *server)
{
    RedisConnection *connection = vm_allocate(vm, sizeof *connection);

    *connection = (RedisConnection){
        .socket = {.stream = {.context = &server->context}, .descriptor = -1, .is_blocking = true},
        .reader = redisReaderCreate(),
    };
    if (!connection->reader)
        fatal_error(vm, "Out of memory");
    cleanup_add(vm, connection, free_library_parts);
    return connection;
}

static void connection_free(Vm *vm, RedisConnection *connection)
{
    tls_stop(vm, &connection->socket);
    descriptor_close(vm, connection->socket.descriptor);
    cleanup_run(vm, connection, free_library_parts);
    vm_free(vm, connection, sizeof *connection);
}

static const char *reach(Vm *vm, const RedisServer *server, SocketStream *socket)
{
    SocketOrder order = {
        .target = server->target,
        .timeout = socket->timeout = patience(vm, server->connect_timeout),
        .is_operators = server->is_operators,
    };

    socket->descriptor = server->is_local ? socket_reach_path(vm, &order, strlen("unix://"), SOCK_STREAM)
                                          : socket_reach_host(vm, &order, strlen("tcp://"), SOCK_STREAM);
    if (socket->descriptor < 0) {
        const char *fault = vm_format(vm, "%s", order.failure->bytes);
        string_release(vm, order.failure);
        return fault;
    }
    return server->is_secure && !tls_start_client(vm, socket, server->target->bytes) ? "Failed to enable crypto" : NULL;
}

static const char *log_in(Vm *vm, const RedisServer *server, RedisConnection *connection)
{
    RedisCommand command = {.words = {LITERAL("AUTH"), server->user}};

    command.words[server->user ? 2 : 1] = server->password;
    return server->password ? exchange(vm, server, connection, NULL, &command) : NULL;
}

static const char *choose_database(Vm *vm, const RedisServer *server, RedisConnection *connection)
{
    if (server->database < 0)
        return NULL;
    String *number = string_from_int(vm, server->database);
    const char *fault = exchange(vm, server, connection, NULL, &(RedisCommand){.words = {LITERAL("SELECT"), number}});
    string_release(vm, number);
    return fault;
}

/* TLS's state belongs to the request. */
static bool may_be_kept(const RedisServer *server)
{
    return server->is_persistent && !server->is_secure;
}

static const char *open_connection(Vm *vm, const RedisServer *server, RedisConnection *connection)
{
    if (may_be_kept(server) && (connection->socket.descriptor = redis_idle_take(vm, server)) >= 0)
        return NULL;
    const char *fault = reach(vm, server, &connection->socket);
    fault = fault ? fault : log_in(vm, server, connection);
    return fault ? fault : choose_database(vm, server, connection);
}

/* The server has no connection while a call uses it. So neither an error handler's call nor one after a fatal error
 * finds it in the middle of an exchange. */
bool redis_call(Vm *vm, RedisServer *server, Value *reply, const RedisCommand *command)
{
    RedisConnection *connection = server->connection;
    const char *fault = NULL;

    server->connection = NULL;
    if (connection && redis_has_ended(connection->socket.descriptor)) {
        connection_free(vm, connection);
        connection = NULL;
    }
    if (!connection)
        fault = open_connection(vm, server, connection = connection_new(vm, server));
    fault = fault ? fault : exchange(vm, server, connection, reply, command);
    if (fault || server->connection)
        connection_free(vm, connection);
    else
        server->connection = connection;
    if (fault)
        builtin_warning(vm, "Redis at %s: %s", server->target->bytes, fault);
    return !fault;
}

void redis_hang_up(Vm *vm, RedisServer *server)
{
    RedisConnection *connection = server->connection;

    if (!connection)
        return;
    server->connection = NULL;
    if (may_be_kept(server))
        redis_idle_put(vm, server, connection->socket.descriptor);
    connection_free(vm, connection);
}
