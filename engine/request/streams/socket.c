/* socket.c: reading and writing sockets. No call on one blocks: poll() does the waiting. */
#include "request/streams/socket.h"
#include "request/streams/tls.h"
#include "site/gateway.h"
#include <errno.h>
#include <math.h>
#include <poll.h>

SETTING(default_socket_timeout, "default_socket_timeout", "60", SETTING_ALL, NULL);

#define SELF(stream) ((SocketStream *)(stream))

int64_t timeout_from_seconds(double seconds)
{
    return seconds >= 0 && seconds < INT32_MAX ? (int64_t)ceil(seconds * 1000) : -1;
}

bool socket_wait(Vm *vm, SocketStream *self, short events)
{
    self->timed_out = self->is_blocking && !descriptor_wait(vm, self->descriptor, events, self->timeout);
    return !self->timed_out;
}

ssize_t socket_receive(SocketStream *self, char *bytes, size_t size, bool peeks, short *events)
{
    *events = POLLIN;
    return self->tls ? tls_receive(self, bytes, size, peeks, events)
                     : recv(self->descriptor, bytes, size, MSG_DONTWAIT | (peeks ? MSG_PEEK : 0));
}

ssize_t socket_transmit(SocketStream *self, const char *bytes, size_t length, short *events)
{
    *events = POLLOUT;
    return self->tls ? tls_send(self, bytes, length, events)
                     : send(self->descriptor, bytes, length, MSG_DONTWAIT | MSG_NOSIGNAL);
}

static ssize_t read_socket(Vm *vm, Stream *stream, char *bytes, size_t size)
{
    SocketStream *self = SELF(stream);
    ssize_t count;
    short events;
    self->timed_out = false;
    while ((count = socket_receive(self, bytes, size, false, &events)) < 0 && errno == EAGAIN) {
        if (!self->is_blocking || stream->flags & STREAM_HAS_READ_SOME)
            return 0;
        if (!socket_wait(vm, self, events))
            return -1;
    }
    stream->at_end = count <= 0;
    self->transferred += count > 0 ? count : 0;
    if (self->reports_progress && count >= 0)
        context_notify(vm, stream->context,
                       (Notice){.code = count ? NOTICE_PROGRESS : NOTICE_COMPLETED,
                                .transferred = self->transferred,
                                .total = self->expected});
    self->reports_progress &= !stream->at_end;
    return count;
}

static ssize_t write_socket(Vm *vm, Stream *stream, const char *bytes, size_t length)
{
    SocketStream *self = SELF(stream);
    ssize_t count;
    short events;
    while ((count = socket_transmit(self, bytes, length, &events)) < 0 && errno == EAGAIN) {
        if (!self->is_blocking)
            return 0;
        if (!socket_wait(vm, self, events))
            break;
    }
    if (count < 0)
        builtin_error(vm, E_NOTICE, "Send of %zu bytes failed with errno=%d %s", length, errno, strerror(errno));
    return count;
}

static void close_socket(Vm *vm, Stream *stream)
{
    tls_stop(vm, SELF(stream));
    descriptor_close(vm, SELF(stream)->descriptor);
}

static bool stat_socket(UNUSED Vm *vm, Stream *stream, struct stat *status)
{
    return fstat(SELF(stream)->descriptor, status) == 0;
}

static bool configure_socket(UNUSED Vm *vm, Stream *stream, StreamSetting setting, int64_t first, int64_t second)
{
    SocketStream *self = SELF(stream);
    if (setting == STREAM_SET_BLOCKING)
        self->is_blocking = first;
    if (setting == STREAM_SET_TIMEOUT) {
        self->timeout = timeout_from_seconds((double)first + (double)second / 1e6);
        self->timed_out = false;
    }
    return setting == STREAM_SET_BLOCKING || setting == STREAM_SET_TIMEOUT;
}

static int socket_descriptor(UNUSED Vm *vm, Stream *stream, UNUSED uint32_t cast)
{
    return SELF(stream)->descriptor;
}

static bool has_ended(UNUSED Vm *vm, Stream *stream)
{
    char byte;
    short events;
    ssize_t count = socket_receive(SELF(stream), &byte, 1, true, &events);
    return count == 0 || (count < 0 && errno != EAGAIN && errno != ENOTCONN && errno != EINVAL);
}

static void describe_socket(Vm *vm, Stream *stream, Array **description)
{
    stream_describe_state(vm, description, SELF(stream)->timed_out, SELF(stream)->is_blocking, stream->at_end);
}

#define SOCKET_METHODS(type) \
    { \
        .name = (type), .size = sizeof(SocketStream), .read = read_socket, .write = write_socket, \
        .close = close_socket, .stat = stat_socket, .configure = configure_socket, .descriptor = socket_descriptor, \
        .has_ended = has_ended, .describe = describe_socket \
    }

typedef struct Transport {
    const char *scheme;
    bool is_local;
    int type;
    StreamMethods methods;
    uint32_t tls_versions; /* or 0 */
} Transport;

static const Transport transports[] = {
    {"tcp", false, SOCK_STREAM, SOCKET_METHODS("tcp_socket"), 0},
    {"udp", false, SOCK_DGRAM, SOCKET_METHODS("udp_socket"), 0},
    {"unix", true, SOCK_STREAM, SOCKET_METHODS("unix_socket"), 0},
    {"udg", true, SOCK_DGRAM, SOCKET_METHODS("udg_socket"), 0},
    {"ssl", false, SOCK_STREAM, SOCKET_METHODS("tcp_socket/ssl"), TLS_EVERY_VERSION},
    {"tls", false, SOCK_STREAM, SOCKET_METHODS("tcp_socket/ssl"), TLS_EVERY_VERSION},
    {"tlsv1.2", false, SOCK_STREAM, SOCKET_METHODS("tcp_socket/ssl"), TLS_VERSION_1_2},
    {"tlsv1.3", false, SOCK_STREAM, SOCKET_METHODS("tcp_socket/ssl"), TLS_VERSION_1_3},
};

static SocketStream *start(Vm *vm, const StreamMethods *methods, int descriptor)
{
    SocketStream *self = SELF(stream_new(vm, methods, "r+"));
    self->descriptor = descriptor;
    self->is_blocking = true;
    self->timeout = timeout_from_seconds((double)setting_int(vm, &setting_default_socket_timeout));
    return self;
}

SocketStream *socket_stream_new(Vm *vm, int descriptor)
{
    static const StreamMethods methods = SOCKET_METHODS("generic_socket");
    return start(vm, &methods, descriptor);
}

SocketStream *socket_stream_accepted(Vm *vm, const SocketStream *listener, int descriptor)
{
    SocketStream *self = start(vm, listener->stream.methods, descriptor);
    stream_set_context(vm, &self->stream, listener->stream.context);
    return self;
}

SocketStream *stream_as_socket(Stream *stream)
{
    return stream->methods->read == read_socket && !(stream->flags & STREAM_IS_CLOSED) ? SELF(stream) : NULL;
}

Array *socket_transports(Vm *vm)
{
    Array *schemes = array_new(vm, COUNT_OF(transports));
    for (size_t i = 0; i < COUNT_OF(transports); i++)
        array_push(vm, schemes, value_text(vm, transports[i].scheme));
    return schemes;
}

/* Takes `self`, and returns it or NULL. */
static SocketStream *secure(Vm *vm, SocketStream *self, SocketOrder *order, uint32_t versions)
{
    int64_t timeout = self->timeout;
    if (order->goal == SOCKET_BIND || order->goal == SOCKET_LISTEN) {
        self->accepts_tls = versions;
        return self;
    }
    self->timeout = order->timeout;
    if (tls_start(vm, self, versions | TLS_CLIENT, NULL)) {
        self->timeout = timeout;
        return self;
    }
    stream_close(vm, &self->stream);
    order->failure = string_from_text(vm, "Failed to enable crypto");
    return NULL;
}

SocketStream *socket_open(Vm *vm, SocketOrder *order)
{
    const char *target = order->target->bytes;
    size_t length = stream_scheme_length(target), skipped = length ? length + strlen("://") : 0;
    for (const Transport *transport = transports; transport < transports + COUNT_OF(transports); transport++) {
        if (length && (bytes_compare(target, length, transport->scheme, strlen(transport->scheme)) != 0))
            continue;
        int descriptor = transport->is_local ? socket_reach_path(vm, order, skipped, transport->type)
                                             : socket_reach_host(vm, order, skipped, transport->type);
        if (descriptor < 0)
            return NULL;
        SocketStream *self = start(vm, &transport->methods, descriptor);
        self->stream.uri = string_retain(order->target);
        stream_set_context(vm, &self->stream, order->context);
        return transport->tls_versions ? secure(vm, self, order, transport->tls_versions) : self;
    }
    order->failure = string_format(
        vm, "Unable to find the socket transport \"%.*s\" - did you forget to enable it when you configured PHP?",
        (int)length, target);
    return NULL;
}
