/* route.h: the way to a server. Left to itself, the library would use any socket and wait for any name lookup. */
#pragma once
#include "lib/mysql_client/connection.h"
#include "site/gateway.h"

typedef struct DbRoute {
    const char *host, *socket; /* for mysql_real_connect() */
    Path text;                 /* which either may point into */
} DbRoute;

/* Failure is the handle's error. It runs no PHP code. */
bool db_find_route(DbConnection *connection, const DbAddress *address, DbRoute *route);
