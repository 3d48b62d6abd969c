/* socket_address.c: from the text of an address to a socket that is connected or bound to it. */
#include "request/streams/socket.h"
#include "site/gateway.h"
#include "site/lookup.h"
#include <apr_time.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/un.h>

enum {
    DEFAULT_BACKLOG = 32
};

size_t address_resolve(Vm *vm, const char *text, Address addresses[static MOST_ADDRESSES], String **failure)
{
    bool is_bracketed = text[0] == '[';
    const char *end = is_bracketed ? strstr(text, "]:") : strrchr(text, ':');
    if (!end || !end[1] || end - text >= NI_MAXHOST) {
        *failure = string_format(vm, "Failed to parse %saddress \"%s\"", is_bracketed ? "IPv6 " : "", text);
        return 0;
    }
    char host[NI_MAXHOST], port[8];
    snprintf(host, sizeof host, "%.*s", (int)(end - text) - is_bracketed, text + is_bracketed);
    snprintf(port, sizeof port, "%u", (uint16_t)strtol(end + 1 + is_bracketed, NULL, 10));

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
    int error = lookup_addresses(vm, host, port, &hints, &found);
    size_t count = 0;
    if (!error) {
        for (const struct addrinfo *entry = found; entry && count < MOST_ADDRESSES; entry = entry->ai_next) {
            memcpy(&addresses[count].storage, entry->ai_addr, entry->ai_addrlen);
            addresses[count++].length = entry->ai_addrlen;
        }
        freeaddrinfo(found);
    }
    if (!count) {
        *failure =
            string_format(vm, "php_network_getaddresses: getaddrinfo for %s failed: %s", host, gai_strerror(error));
        builtin_warning(vm, "%s", (*failure)->bytes);
    }
    return count;
}

String *address_text(Vm *vm, const Address *address)
{
    if (address->length <= sizeof(sa_family_t))
        return string_empty();
    if (address->storage.ss_family == AF_UNIX) {
        const char *path = ((const struct sockaddr_un *)&address->storage)->sun_path;
        size_t length = address->length - offsetof(struct sockaddr_un, sun_path);
        return string_new(vm, path, *path ? strnlen(path, length) : length);
    }
    char host[NI_MAXHOST], port[NI_MAXSERV];
    if (getnameinfo((const struct sockaddr *)&address->storage, address->length, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return string_empty();
    return string_format(vm, address->storage.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}

static void set_options(Vm *vm, const SocketOrder *order, int descriptor)
{
    static const struct {
        const char *name;
        int level, option;
    } options[] = {{"tcp_nodelay", IPPROTO_TCP, TCP_NODELAY},
                   {"so_reuseport", SOL_SOCKET, SO_REUSEPORT},
                   {"so_broadcast", SOL_SOCKET, SO_BROADCAST},
                   {"ipv6_v6only", IPPROTO_IPV6, IPV6_V6ONLY}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        int is_on = context_flag(vm, order->context, "socket", options[i].name, false);
        if (context_option(order->context, "socket", options[i].name))
            setsockopt(descriptor, options[i].level, options[i].option, &is_on, sizeof is_on);
    }
    if (order->goal >= SOCKET_BIND)
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
}

static void bind_source(Vm *vm, const SocketOrder *order, int descriptor, sa_family_t family)
{
    const String *source = context_string(order->context, "socket", "bindto");
    if (!source || family == AF_UNIX)
        return;
    Address addresses[MOST_ADDRESSES];
    String *failure = NULL;
    if (!address_resolve(vm, source->bytes, addresses, &failure))
        string_release(vm, failure);
    else if (addresses->storage.ss_family == family &&
             bind(descriptor, (struct sockaddr *)&addresses->storage, addresses->length) != 0)
        builtin_warning(vm, "Failed to bind to '%s', system said: %s", source->bytes, strerror(errno));
}

static bool connect_to(Vm *vm, const SocketOrder *order, int descriptor, const Address *address)
{
    bind_source(vm, order, descriptor, address->storage.ss_family);
    if (connect(descriptor, (const struct sockaddr *)&address->storage, address->length) == 0)
        return true;
    if (errno != EINPROGRESS || order->goal == SOCKET_START_CONNECTING)
        return errno == EINPROGRESS;
    int error = 0;
    if (!descriptor_wait(vm, descriptor, POLLOUT, order->timeout))
        return false;
    getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    errno = error;
    return !error;
}

static int reach(Vm *vm, const SocketOrder *order, const Address *address, int type)
{
    int descriptor = descriptor_adopt(vm, socket(address->storage.ss_family, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (descriptor < 0)
        return -1;
    set_options(vm, order, descriptor);
    int backlog = (int)context_int(vm, order->context, "socket", "backlog", DEFAULT_BACKLOG);
    bool is_reached = order->goal < SOCKET_BIND
                          ? connect_to(vm, order, descriptor, address)
                          : bind(descriptor, (const struct sockaddr *)&address->storage, address->length) == 0 &&
                                (order->goal == SOCKET_BIND || listen(descriptor, backlog) == 0);
    if (!is_reached) {
        descriptor_close(vm, descriptor);
        return -1;
    }
    /* A program that is given the socket expects it to block. */
    if (order->goal != SOCKET_LISTEN)
        fcntl(descriptor, F_SETFL, 0);
    return descriptor;
}

static int conclude(Vm *vm, SocketOrder *order, int descriptor)
{
    if (descriptor < 0) {
        order->error = errno;
        order->failure = string_from_text(vm, strerror(errno));
    }
    return descriptor;
}

int socket_reach_host(Vm *vm, SocketOrder *order, size_t skipped, int type)
{
    if (string_has_nul(order->target)) {
        order->failure = LITERAL("The hostname must not contain null bytes");
        return -1;
    }
    Address addresses[MOST_ADDRESSES];
    size_t count = address_resolve(vm, order->target->bytes + skipped, addresses, &order->failure);
    if (!count)
        return -1;
    int descriptor = -1;
    for (size_t i = 0; i < count && descriptor < 0 && !(i && errno == ETIMEDOUT); i++)
        descriptor = reach(vm, order, &addresses[i], type);
    return conclude(vm, order, descriptor);
}

static int reach_name(Vm *vm, const SocketOrder *order, const char *name, size_t length, int type)
{
    Address address = {.length = offsetof(struct sockaddr_un, sun_path) + length};
    struct sockaddr_un *local = (struct sockaddr_un *)&address.storage;
    if (length >= sizeof local->sun_path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    local->sun_family = AF_UNIX;
    memcpy(local->sun_path, name, length);
    return reach(vm, order, &address, type);
}

/* No call connects relative to a descriptor, so the one that the gateway opened is named through /proc. To bind, that
 * is the directory's. */
static int reach_through_gateway(Vm *vm, const SocketOrder *order, Path *path, int type)
{
    const char *last = "";
    if (order->goal >= SOCKET_BIND) {
        char *slash = strrchr(path->text, '/');
        *slash = '\0';
        last = slash + 1;
    }
    int place = gateway_open(vm, *path->text ? path->text : "/", O_PATH, 0);
    if (place < 0)
        return -1;
    char name[sizeof(struct sockaddr_un)];
    size_t length = snprintf(name, sizeof name, "/proc/self/fd/%d%s%s", place, *last ? "/" : "", last);
    int descriptor = reach_name(vm, order, name, length, type);
    descriptor_close(vm, place);
    return descriptor;
}

int socket_reach_path(Vm *vm, SocketOrder *order, size_t skipped, int type)
{
    const char *name = order->target->bytes + skipped;
    Path path;
    if (!*name) { /* an abstract name, which no directory confines */
        errno = EPERM;
        return conclude(vm, order,
                        gateway_is_confined(vm) ? -1
                                                : reach_name(vm, order, name, order->target->length - skipped, type));
    }
    if (!gateway_absolute_path(vm, name, &path))
        return conclude(vm, order, -1);
    if ((gateway_is_confined(vm) && !order->is_operators) ||
        path.length >= sizeof((struct sockaddr_un *)NULL)->sun_path)
        return conclude(vm, order, reach_through_gateway(vm, order, &path, type));
    return conclude(vm, order, reach_name(vm, order, path.text, path.length, type));
}
