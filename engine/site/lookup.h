/* lookup.h: the system's resolver, within the request's time. If that runs out, these end with its fatal error. */
#pragma once
#include "value/state.h"
#include <arpa/nameser.h>
#include <netdb.h>

/* As getaddrinfo(). `port` is a number or NULL. */
int lookup_addresses(Vm *vm, const char *host, const char *port, const struct addrinfo *hints, struct addrinfo **found);

/* As getnameinfo() with NI_NAMEREQD. */
int lookup_name(Vm *vm, const struct sockaddr *address, socklen_t length, char name[static NI_MAXHOST]);

/* As res_search() for the Internet class. Returns 0 with the reply's length, or one of h_errno's errors. */
int lookup_records(Vm *vm, const char *host, int type, uint8_t reply[static NS_MAXMSG], int *length);
