/* socket.h: streams over TCP, UDP and unix sockets. */
#pragma once
#include "request/streams/context.h"
#include "site/settings.h"
#include <sys/socket.h>

EXTERN_SETTING(default_socket_timeout);

typedef struct SocketStream {
    Stream stream;
    int descriptor;
    int64_t timeout; /* of one read or write, in milliseconds; -1 is for ever */
    bool is_blocking, timed_out;
    bool reports_progress; /* to the context's callback */
    int64_t transferred, expected;
    struct ssl_st *tls;   /* or NULL: see tls.h */
    uint32_t accepts_tls; /* a listener's TlsMethod, or 0 */
} SocketStream;

typedef struct Address {
    struct sockaddr_storage storage;
    socklen_t length;
} Address;

typedef enum SocketGoal {
    SOCKET_CONNECT,
    SOCKET_START_CONNECTING,
    SOCKET_BIND,
    SOCKET_LISTEN,
} SocketGoal;

typedef struct SocketOrder {
    const String *target; /* "tcp://host:port", "host:port", "unix:///path" and so on */
    SocketGoal goal;
    int64_t timeout; /* in milliseconds */
    StreamContext *context;
    bool is_operators; /* the operator named the target, so open_basedir does not apply */
    String *failure;   /* set, and owned, if no stream is returned */
    int error;
} SocketOrder;

/* Returns an owned stream, or NULL. */
SocketStream *socket_open(Vm *vm, SocketOrder *order);

/* Return an owned stream that takes the adopted descriptor; the second's is of the same kind as `listener`. */
SocketStream *socket_stream_new(Vm *vm, int descriptor);
SocketStream *socket_stream_accepted(Vm *vm, const SocketStream *listener, int descriptor);

/* The same stream, or NULL if it is of another kind. */
SocketStream *stream_as_socket(Stream *stream);

/* As recv() and send(), through TLS if it is on, without waiting. After EAGAIN, `events` is what to wait for. */
ssize_t socket_receive(SocketStream *self, char *bytes, size_t size, bool peeks, short *events);
ssize_t socket_transmit(SocketStream *self, const char *bytes, size_t length, short *events);

/* Waits for `events` as the stream's blocking and timeout say. Returns false if the timeout passed. */
bool socket_wait(Vm *vm, SocketStream *self, short events);

/* Returns an owned list of the schemes that socket_open() knows. */
Array *socket_transports(Vm *vm);

/* Turns seconds into milliseconds, rounding up; what is negative or too large becomes -1. */
int64_t timeout_from_seconds(double seconds);

enum {
    MOST_ADDRESSES = 16
};

/* Looks up "host:port" or "[host]:port". Returns the count, or 0 with an owned `failure`. */
size_t address_resolve(Vm *vm, const char *text, Address addresses[static MOST_ADDRESSES], String **failure);

/* Returns the owned "host:port" or path. */
String *address_text(Vm *vm, const Address *address);

/* For socket_open(): return an adopted descriptor for what follows `skipped` bytes of the target, or -1. */
int socket_reach_host(Vm *vm, SocketOrder *order, size_t skipped, int type);
int socket_reach_path(Vm *vm, SocketOrder *order, size_t skipped, int type);
