/* names.c: the names of hosts, services and protocols. */
#include "lib/standard/file/file.h"
#include "site/lookup.h"
#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <unistd.h>

enum {
    LONGEST_HOST_NAME = 255,
    MOST_HOST_ADDRESSES = 64,
    ENTRY_SPACE = 2048
};

BUILTIN(gethostname, ": string|false")
{
    char name[LONGEST_HOST_NAME + 1];
    if (gethostname(name, sizeof name) != 0)
        return give_false_warning(vm, result, "Unable to fetch host [%d]: %s", errno, strerror(errno));
    return give(result, value_text(vm, name));
}

BUILTIN(gethostbynamel, "string $hostname: array|false")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    if (args[0].string->length > LONGEST_HOST_NAME)
        return give_false_warning(vm, result, "Host name cannot be longer than %d characters", LONGEST_HOST_NAME);
    struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM}, *found;
    char texts[MOST_HOST_ADDRESSES][INET_ADDRSTRLEN];
    size_t count = 0;
    if (lookup_addresses(vm, args[0].string->bytes, NULL, &hints, &found) == 0) {
        for (const struct addrinfo *entry = found; entry && count < COUNT_OF(texts); entry = entry->ai_next)
            inet_ntop(AF_INET, &((struct sockaddr_in *)entry->ai_addr)->sin_addr, texts[count++], INET_ADDRSTRLEN);
        freeaddrinfo(found);
    }
    *result = count ? value_array(array_new(vm, count)) : value_bool(false);
    for (size_t i = 0; i < count; i++)
        array_push(vm, result->array, value_text(vm, texts[i]));
    return true;
}

BUILTIN(gethostbyname, "string $hostname: string")
{
    if (!builtin_gethostbynamel(vm, NULL, args, result))
        return false;
    value_replace(vm, result, value_retain(value_is_array(result) ? array_find_int(result->array, 0) : &args[0]));
    return true;
}

BUILTIN(gethostbyaddr, "string $ip: string|false")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    struct sockaddr_in6 wide = {.sin6_family = AF_INET6};
    struct sockaddr_in narrow = {.sin_family = AF_INET};
    bool is_wide = inet_pton(AF_INET6, args[0].string->bytes, &wide.sin6_addr) == 1;
    if (!is_wide && inet_pton(AF_INET, args[0].string->bytes, &narrow.sin_addr) != 1)
        return give_false_warning(vm, result, "Address is not a valid IPv4 or IPv6 address");
    char name[NI_MAXHOST];
    int error = lookup_name(vm, is_wide ? (struct sockaddr *)&wide : (struct sockaddr *)&narrow,
                            is_wide ? sizeof wide : sizeof narrow, name);
    return give(result, error ? value_retain(&args[0]) : value_text(vm, name));
}

BUILTIN(getservbyname, "string $service, string $protocol: int|false")
{
    struct servent entry, *found = NULL;
    char space[ENTRY_SPACE];
    if (!argument_has_no_nul(vm, 1) || !argument_has_no_nul(vm, 2))
        return false;
    getservbyname_r(args[0].string->bytes, args[1].string->bytes, &entry, space, sizeof space, &found);
    return give_count_or_false(result, found ? ntohs(entry.s_port) : -1);
}

BUILTIN(getservbyport, "int $port, string $protocol: string|false")
{
    struct servent entry, *found = NULL;
    char space[ENTRY_SPACE];
    if (!argument_has_no_nul(vm, 2))
        return false;
    getservbyport_r(htons(args[0].integer), args[1].string->bytes, &entry, space, sizeof space, &found);
    return give_string_or_false(result, found ? string_from_text(vm, entry.s_name) : NULL);
}

BUILTIN(getprotobyname, "string $protocol: int|false")
{
    struct protoent entry, *found = NULL;
    char space[ENTRY_SPACE];
    if (!argument_has_no_nul(vm, 1))
        return false;
    getprotobyname_r(args[0].string->bytes, &entry, space, sizeof space, &found);
    return give_count_or_false(result, found ? entry.p_proto : -1);
}

BUILTIN(getprotobynumber, "int $protocol: string|false")
{
    struct protoent entry, *found = NULL;
    char space[ENTRY_SPACE];
    getprotobynumber_r((int)args[0].integer, &entry, space, sizeof space, &found);
    return give_string_or_false(result, found ? string_from_text(vm, entry.p_name) : NULL);
}
