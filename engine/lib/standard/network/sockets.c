/* sockets.c: the functions that make and use socket streams. */
#include "lib/standard/file/file.h"
#include "request/streams/tls.h"
#include "site/gateway.h"
#include <errno.h>
#include <math.h>
#include <netinet/in.h>
#include <poll.h>

enum {
    CLIENT_PERSISTENT = 1,
    CLIENT_ASYNC_CONNECT = 2,
    CLIENT_CONNECT = 4,
    SERVER_BIND = 4,
    SERVER_LISTEN = 8,
    LARGEST_MESSAGE = 1 << 20,
};

CONSTANT_INT(STREAM_CLIENT_PERSISTENT, CLIENT_PERSISTENT);
CONSTANT_INT(STREAM_CLIENT_ASYNC_CONNECT, CLIENT_ASYNC_CONNECT);
CONSTANT_INT(STREAM_CLIENT_CONNECT, CLIENT_CONNECT);
CONSTANT_INT(STREAM_SERVER_BIND, SERVER_BIND);
CONSTANT_INT(STREAM_SERVER_LISTEN, SERVER_LISTEN);
CONSTANT_INT(STREAM_SHUT_RD, SHUT_RD);
CONSTANT_INT(STREAM_SHUT_WR, SHUT_WR);
CONSTANT_INT(STREAM_SHUT_RDWR, SHUT_RDWR);
CONSTANT_INT(STREAM_PF_INET, PF_INET);
CONSTANT_INT(STREAM_PF_INET6, PF_INET6);
CONSTANT_INT(STREAM_PF_UNIX, PF_UNIX);
CONSTANT_INT(STREAM_IPPROTO_IP, IPPROTO_IP);
CONSTANT_INT(STREAM_IPPROTO_TCP, IPPROTO_TCP);
CONSTANT_INT(STREAM_IPPROTO_UDP, IPPROTO_UDP);
CONSTANT_INT(STREAM_IPPROTO_ICMP, IPPROTO_ICMP);
CONSTANT_INT(STREAM_IPPROTO_RAW, IPPROTO_RAW);
CONSTANT_INT(STREAM_SOCK_STREAM, SOCK_STREAM);
CONSTANT_INT(STREAM_SOCK_DGRAM, SOCK_DGRAM);
CONSTANT_INT(STREAM_SOCK_RAW, SOCK_RAW);
CONSTANT_INT(STREAM_SOCK_SEQPACKET, SOCK_SEQPACKET);
CONSTANT_INT(STREAM_SOCK_RDM, SOCK_RDM);
CONSTANT_INT(STREAM_PEEK, MSG_PEEK);
CONSTANT_INT(STREAM_OOB, MSG_OOB);

static bool read_timeout(Vm *vm, const Value *args, uint32_t number, int64_t *timeout)
{
    const Value *given = &args[number - 1];
    double seconds = value_is_null(given) ? (double)setting_int(vm, &setting_default_socket_timeout) : given->real;
    *timeout = timeout_from_seconds(seconds);
    return isfinite(seconds) || throw_argument_value(vm, number, "must be a finite value");
}

/* `reports` are the arguments for the error's number and text. */
static bool open_socket(Vm *vm, SocketOrder *order, const char *shown, Value *reports, Value *result)
{
    SocketStream *opened = socket_open(vm, order);
    give_stream_or_false(result, opened ? &opened->stream : NULL);
    if (!opened)
        builtin_warning(vm, "Unable to connect to %s (%s)", shown, order->failure->bytes);
    return argument_assign(vm, &reports[1], value_string(opened ? string_empty() : order->failure)) &&
           argument_assign(vm, &reports[0], value_int(order->error));
}

#define OPEN_SIGNATURE \
    "string $hostname, int $port = -1, &$error_code = null, &$error_message = null, ?float $timeout = null"

BUILTIN(fsockopen, OPEN_SIGNATURE)
{
    SocketOrder order = {.goal = SOCKET_CONNECT};
    if (!argument_has_no_nul(vm, 1) || !read_timeout(vm, args, 5, &order.timeout))
        return false;
    String *shown = string_format(vm, "%s:%ld", args[0].string->bytes, args[1].integer);
    order.target = args[1].integer > 0 ? shown : args[0].string;
    bool is_done = open_socket(vm, &order, shown->bytes, args + 2, result);
    string_release(vm, shown);
    return is_done;
}

BUILTIN_ALIAS(pfsockopen, "pfsockopen", fsockopen, "", OPEN_SIGNATURE);

BUILTIN(stream_socket_client, "string $address, &$error_code = null, &$error_message = null, ?float $timeout = null, "
                              "int $flags = STREAM_CLIENT_CONNECT, $context = null")
{
    SocketOrder order = {.target = args[0].string,
                         .goal = args[4].integer & CLIENT_ASYNC_CONNECT ? SOCKET_START_CONNECTING : SOCKET_CONNECT,
                         .context = argument_context(vm, 6)};
    return order.context && read_timeout(vm, args, 4, &order.timeout) &&
           open_socket(vm, &order, args[0].string->bytes, args + 1, result);
}

BUILTIN(stream_socket_server, "string $address, &$error_code = null, &$error_message = null, "
                              "int $flags = STREAM_SERVER_BIND | STREAM_SERVER_LISTEN, $context = null")
{
    SocketOrder order = {.target = args[0].string,
                         .goal = args[3].integer & SERVER_LISTEN ? SOCKET_LISTEN : SOCKET_BIND,
                         .context = argument_context(vm, 5)};
    return order.context && open_socket(vm, &order, args[0].string->bytes, args + 1, result);
}

BUILTIN(stream_socket_pair, "int $domain, int $type, int $protocol: array|false")
{
    int ends[2] = {-1, -1};
    if (socketpair((int)args[0].integer, (int)args[1].integer | SOCK_CLOEXEC, (int)args[2].integer, ends) != 0 ||
        !descriptors_adopt_pair(vm, ends))
        return give_false_warning(vm, result, "Failed to create sockets: [%d]: %s", errno, strerror(errno));
    Array *pair = array_new(vm, 2);
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        array_push(vm, pair, stream_value(&socket_stream_new(vm, ends[i])->stream));
    return give(result, value_array(pair));
}

/* The first argument's socket. For another kind of stream, the result is false. */
static SocketStream *subject_socket(Vm *vm, Value *result)
{
    Stream *stream = argument_stream(vm, 1);
    *result = value_bool(false);
    return stream ? stream_as_socket(stream) : NULL;
}

BUILTIN(stream_socket_accept, "$socket, ?float $timeout = null, &$peer_name = null")
{
    const SocketStream *listener = subject_socket(vm, result);
    int64_t timeout;
    if (!listener || !read_timeout(vm, args, 2, &timeout))
        return !vm->exception && builtin_warning(vm, "Accept failed: Unknown error");
    Address peer = {.length = sizeof peer.storage};
    int descriptor = -1;
    if (descriptor_wait(vm, listener->descriptor, POLLIN, timeout))
        descriptor = descriptor_adopt(
            vm, accept4(listener->descriptor, (struct sockaddr *)&peer.storage, &peer.length, SOCK_CLOEXEC));
    if (descriptor < 0)
        return builtin_warning(vm, "Accept failed: %s", strerror(errno));
    SocketStream *accepted = socket_stream_accepted(vm, listener, descriptor);
    if (listener->accepts_tls && !tls_start(vm, accepted, listener->accepts_tls, NULL)) {
        stream_close(vm, &accepted->stream);
        return builtin_warning(vm, "Accept failed: Failed to enable crypto");
    }
    *result = stream_value(&accepted->stream);
    return argument_assign(vm, &args[2], value_string(address_text(vm, &peer)));
}

BUILTIN(stream_socket_get_name, "$socket, bool $remote: string|false")
{
    const SocketStream *subject = subject_socket(vm, result);
    Address address = {.length = sizeof address.storage};
    struct sockaddr *raw = (struct sockaddr *)&address.storage;
    if (!subject || (value_is_true(&args[1]) ? getpeername(subject->descriptor, raw, &address.length)
                                             : getsockname(subject->descriptor, raw, &address.length)) != 0)
        return true;
    String *name = address_text(vm, &address);
    return give_string_or_false(result, name->length ? name : NULL);
}

BUILTIN(stream_socket_recvfrom, "$socket, int $length, int $flags = 0, &$address = null: string|false")
{
    if (!argument_stream(vm, 1) || !argument_assign(vm, &args[3], value_null()))
        return false;
    if (args[1].integer <= 0)
        return throw_argument_value(vm, 2, "must be greater than 0");
    SocketStream *subject = subject_socket(vm, result);
    int flags = (int)args[2].integer & (MSG_PEEK | MSG_OOB);
    if (!subject)
        return true;
    if (!flags && stream_unread_count(&subject->stream))
        return give_string_or_false(result, stream_read_string(vm, &subject->stream, args[1].integer));
    if (!(flags & MSG_OOB) && !socket_wait(vm, subject, POLLIN))
        return true;

    String *message = string_allocate(vm, args[1].integer < LARGEST_MESSAGE ? args[1].integer : LARGEST_MESSAGE);
    Address sender = {.length = sizeof sender.storage};
    ssize_t count = recvfrom(subject->descriptor, message->bytes, message->length, flags | MSG_DONTWAIT,
                             (struct sockaddr *)&sender.storage, &sender.length);
    if (count < 0) {
        string_release(vm, message);
        return true;
    }
    *result = value_string(string_resize(vm, message, count));
    return argument_assign(vm, &args[3], value_string(address_text(vm, &sender)));
}

BUILTIN(stream_socket_sendto, "$socket, string $data, int $flags = 0, string $address = \"\": int|false")
{
    Address addresses[MOST_ADDRESSES] = {0};
    String *failure;
    if (args[3].string->length && !address_resolve(vm, args[3].string->bytes, addresses, &failure)) {
        string_release(vm, failure);
        return give_false_warning(vm, result, "Failed to parse `%s' into a valid network address",
                                  args[3].string->bytes);
    }
    SocketStream *subject = subject_socket(vm, result);
    *result = value_int(-1);
    if (!subject || !socket_wait(vm, subject, POLLOUT))
        return true;
    *result = value_int(sendto(subject->descriptor, args[1].string->bytes, args[1].string->length,
                               (int)(args[2].integer & MSG_OOB) | MSG_DONTWAIT | MSG_NOSIGNAL,
                               addresses->length ? (struct sockaddr *)&addresses->storage : NULL, addresses->length));
    return result->integer >= 0 || builtin_warning(vm, "%s\n", strerror(errno));
}

BUILTIN(stream_socket_shutdown, "$stream, int $mode: bool")
{
    const SocketStream *subject = subject_socket(vm, result);
    if (!vm->exception && (args[1].integer < SHUT_RD || args[1].integer > SHUT_RDWR))
        return throw_argument_value(vm, 2, "must be one of STREAM_SHUT_RD, STREAM_SHUT_WR, or STREAM_SHUT_RDWR");
    return give(result, value_bool(subject && shutdown(subject->descriptor, (int)args[1].integer) == 0));
}

BUILTIN(stream_get_transports, ": array")
{
    return give(result, value_array(socket_transports(vm)));
}
