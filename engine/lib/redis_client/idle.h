/* idle.h: the persistent connections that no request is using. Only the same site gets one back. */
#pragma once
#include "lib/redis_client/server.h"

/* Keeps a copy of the descriptor. */
void redis_idle_put(Vm *vm, const RedisServer *server, int descriptor);

/* Returns an adopted descriptor that has logged in and chosen its database, or -1. */
int redis_idle_take(Vm *vm, const RedisServer *server);

/* Redis says nothing unasked, so what can be read between commands is the connection's end. */
bool redis_has_ended(int descriptor);
