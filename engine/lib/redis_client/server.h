/* server.h: the Redis servers in which the engine keeps sessions and counters. Scripts get no client from it. */
#pragma once
#include "request/streams/socket.h"

/* What one address says, in the form of phpredis's session.save_path: "tcp://host:6379?auth=secret&database=2". */
typedef struct RedisServer {
    String *target;                   /* for socket_reach_host() or socket_reach_path(), with its scheme */
    String *user, *password;          /* or NULL */
    String *prefix;                   /* of keys, or NULL */
    int64_t database;                 /* or -1 */
    int64_t weight;                   /* its share of the keys, among several */
    int64_t connect_timeout, timeout; /* in milliseconds, or 0 if the address names none */
    StreamContext context;            /* for TLS. It is no resource, so no script can reach it */
    bool is_local, is_secure, is_persistent;
    bool is_operators;                  /* so its socket may lie outside open_basedir */
    struct RedisConnection *connection; /* an open one that no command is using, or NULL */
} RedisServer;

enum {
    REDIS_MOST_WORDS = 10, /* in a command */
    REDIS_MOST_SERVERS = 64,
    REDIS_GREATEST_WEIGHT = 1 << 20
};

typedef struct RedisServers {
    size_t count;
    RedisServer items[];
} RedisServers;

/* address.c */

/* Reads addresses that commas or spaces divide, in the setting's name. The result lasts for the request, and is the
 * same for the same text. Returns NULL after a warning. */
RedisServers *redis_servers_find(Vm *vm, const String *addresses, const Setting *setting);

/* Returns the addresses without their passwords, for a message. The text lasts for the request. */
const char *redis_hide_passwords(Vm *vm, const char *addresses);

/* connection.c */

typedef struct RedisCommand {
    const String *words[REDIS_MOST_WORDS]; /* up to the first NULL */
    /* Sent unheard if this one gets no answer in time, for Redis may still run it when it wakes. May be NULL. */
    const struct RedisCommand *undo;
} RedisCommand;

/* Connects if need be, and sends the command once. `reply`, if not NULL, gets an owned string, an integer or null.
 * Returns false after a warning that names the server and the fault. */
bool redis_call(Vm *vm, RedisServer *server, Value *reply, const RedisCommand *command);

#define REDIS_CALL(vm, server, reply, ...) redis_call(vm, server, reply, &(RedisCommand){.words = {__VA_ARGS__}})

/* Closes the connection, or keeps a persistent one for a later request. */
void redis_hang_up(Vm *vm, RedisServer *server);
