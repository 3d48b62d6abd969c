/* lookup.h: the system's resolver, within the request's time. If that runs out, these end with its fatal error. */
#pragma once
#include "value/state.h"
#include <netdb.h>

/* As getaddrinfo(). `port` is a number or NULL. */
int lookup_addresses(Vm *vm, const char *host, const char *port, const struct addrinfo *hints, struct addrinfo **found);

/* As getnameinfo() with NI_NAMEREQD. */
int lookup_name(Vm *vm, const struct sockaddr *address, socklen_t length, char name[static NI_MAXHOST]);
