#include "lib/mysql_client/route.h"
#include "site/configuration.h"
#include "site/lookup.h"
#include "site/trusted_paths.h"
#include <errmsg.h>

EXTERN_SETTING(mysqli_default_socket);
EXTERN_SETTING(pdo_mysql_default_socket);

/* Returns the operator's own name for that socket, or NULL if it is not one of the defaults. */
static const char *listed_socket(Vm *vm, const char *path)
{
    const Setting *settings[] = {&setting_mysqli_default_socket, &setting_pdo_mysql_default_socket};
    const char *names[COUNT_OF(settings) + 1] = {MARIADB_UNIX_ADDR};
    Path wanted, listed;

    for (size_t index = 0; index < COUNT_OF(settings); index++)
        if (setting_value(vm, settings[index])->is_trusted)
            names[index + 1] = setting_string(vm, settings[index])->bytes;
    for (size_t index = 0; index < COUNT_OF(names); index++)
        if (names[index] && (strcmp(names[index], path) == 0 || (gateway_real_path(vm, path, &wanted, NULL) &&
                                                                 gateway_real_path(vm, names[index], &listed, NULL) &&
                                                                 strcmp(wanted.text, listed.text) == 0)))
            return names[index];
    return NULL;
}

static bool find_socket(DbConnection *connection, const char *path, DbRoute *route)
{
    Vm *vm = connection->vm;

    if (!path || !*path || (gateway_is_confined(vm) && (route->socket = listed_socket(vm, path))))
        return true;
    route->socket = route->text.text;
    return path_for_library(vm, path, &route->text) ||
           db_set_error(connection, CR_CONNECTION_ERROR, "HY000",
                        "The socket '%s' is neither the default one nor within open_basedir", path);
}

/* The library looks the name up again if it needs it for TLS, or has several addresses to try. */
static bool find_host(DbConnection *connection, const DbAddress *address, DbRoute *route)
{
    const struct st_mysql_options *options = &connection->handle->options;
    bool may_use_tls =
        options->use_ssl || ((address->flags | options->client_flag) & (CLIENT_SSL | CLIENT_SSL_VERIFY_SERVER_CERT));
    struct addrinfo *found;
    int error =
        lookup_addresses(connection->vm, route->host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);

    if (error)
        return db_set_error(connection, CR_CONNECTION_ERROR, "HY000",
                            "php_network_getaddresses: getaddrinfo for %s failed: %s", route->host,
                            gai_strerror(error));
    if (!found->ai_next && !may_use_tls &&
        getnameinfo(found->ai_addr, found->ai_addrlen, route->text.text, sizeof route->text.text, NULL, 0,
                    NI_NUMERICHOST) == 0)
        route->host = route->text.text;
    freeaddrinfo(found);
    return true;
}

bool db_find_route(DbConnection *connection, const DbAddress *address, DbRoute *route)
{
    route->host = address->host;
    route->socket = NULL;
    if (!route->host || !*route->host || strcmp(route->host, "localhost") == 0)
        return find_socket(connection, address->socket, route);
    return find_host(connection, address, route);
}
