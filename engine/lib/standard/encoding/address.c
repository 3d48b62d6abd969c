/* address.c: IP addresses as text, as bytes and as integers. */
#include "lib/builtin.h"
#include <arpa/inet.h>

BUILTIN(ip2long, "string $ip: int|false")
{
    struct in_addr address;

    return argument_has_no_nul(vm, 1) &&
           give(result, inet_pton(AF_INET, args[0].string->bytes, &address) == 1 ? value_int(ntohl(address.s_addr))
                                                                                 : value_bool(false));
}

static Value address_text(Vm *vm, int family, const void *address)
{
    char text[INET6_ADDRSTRLEN];
    return value_text(vm, inet_ntop(family, address, text, sizeof(text)));
}

BUILTIN(long2ip, "int $ip: string")
{
    return give(result, address_text(vm, AF_INET, &(struct in_addr){htonl((uint32_t)args[0].integer)}));
}

BUILTIN(inet_ntop, "string $ip: string|false")
{
    const String *address = args[0].string;

    if (address->length != sizeof(struct in_addr) && address->length != sizeof(struct in6_addr))
        return give(result, value_bool(false));
    return give(result,
                address_text(vm, address->length == sizeof(struct in_addr) ? AF_INET : AF_INET6, address->bytes));
}

BUILTIN(inet_pton, "string $ip: string|false")
{
    bool is_long = strchr(args[0].string->bytes, ':');
    char address[sizeof(struct in6_addr)];

    if (!argument_has_no_nul(vm, 1))
        return false;
    if (inet_pton(is_long ? AF_INET6 : AF_INET, args[0].string->bytes, address) != 1)
        return give(result, value_bool(false));
    return give(result, value_bytes(vm, address, is_long ? sizeof(struct in6_addr) : sizeof(struct in_addr)));
}
