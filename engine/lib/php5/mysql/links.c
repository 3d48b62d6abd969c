/* links.c: opening, sharing and closing the links of the mysql extension. */
#include "lib/mysql_client/defaults.h"
#include "lib/php5/mysql/mysql.h"
#include <stdlib.h>

#define DEFAULT_PORT 3306
#define PASSED_FLAGS (CLIENT_FOUND_ROWS | CLIENT_COMPRESS | CLIENT_IGNORE_SPACE | CLIENT_INTERACTIVE)

PHP5_EXTENSION(mysql);

SETTING(mysql_connect_timeout, "mysql.connect_timeout", "60", SETTING_ALL, NULL);
SETTING(mysql_allow_persistent, "mysql.allow_persistent", "1", SETTING_SYSTEM, NULL);
SETTING(mysql_allow_local_infile, "mysql.allow_local_infile", "0", SETTING_SYSTEM, NULL);

CONSTANT_INT(MYSQL_CLIENT_COMPRESS, CLIENT_COMPRESS);
CONSTANT_INT(MYSQL_CLIENT_SSL, CLIENT_SSL);
CONSTANT_INT(MYSQL_CLIENT_INTERACTIVE, CLIENT_INTERACTIVE);
CONSTANT_INT(MYSQL_CLIENT_IGNORE_SPACE, CLIENT_IGNORE_SPACE);

typedef struct Link {
    DbConnection *connection; /* owned */
    String *key;              /* owned: all that it was opened with */
    uint64_t openings;        /* each takes a mysql_close() */
} Link;

typedef struct Links {
    Array *by_key;     /* a table of the Resources that a second mysql_connect() gives again, or NULL */
    Resource *current; /* owned: the one opened last, or NULL */
    unsigned connect_errno;
    const char *connect_error;
} Links;

REQUEST_STATE(Links, links_of)

static void close_link(Vm *vm, void *data)
{
    Link *link = data;
    Links *links = links_of(vm);
    const Resource *shared = table_find(links->by_key, link->key);

    if (shared && !shared->kind)
        array_remove(vm, &links->by_key, array_key_name(link->key));
    db_close(link->connection);
    db_connection_release(link->connection);
    string_release(vm, link->key);
    vm_free(vm, link, sizeof *link);
}

static const ResourceKind plain_link = {"mysql link", close_link};
static const ResourceKind persistent_link = {"mysql link persistent", close_link};

/* Opening */

static const char *text_or_default(Vm *vm, const Value *argument, const Setting *fallback)
{
    return (value_is_string(argument) ? argument->string : setting_string(vm, fallback))->bytes;
}

/* The server is "host", "host:port" or "host:/socket". */
static DbAddress read_address(Vm *vm, const Value *credentials)
{
    int64_t port = setting_int(vm, &setting_mysql_default_port);
    DbAddress address = {
        .host = text_or_default(vm, &credentials[0], &setting_mysql_default_host),
        .user = text_or_default(vm, &credentials[1], &setting_mysql_default_user),
        .password = text_or_default(vm, &credentials[2], &setting_mysql_default_password),
        .socket = setting_string(vm, &setting_mysql_default_socket)->bytes,
        .port = port > 0 ? (unsigned)port : DEFAULT_PORT,
    };
    const char *colon = strchr(address.host, ':');

    if (!colon)
        return address;
    char *after_port;
    address.port = (unsigned)strtoul(colon + 1, &after_port, 10) ?: address.port;
    after_port += *after_port == ':';
    address.socket = *after_port == '/' ? after_port : address.socket;
    address.host = vm_format(vm, "%.*s", (int)(colon - address.host), address.host);
    return address;
}

static String *key_of(Vm *vm, const DbAddress *address, int64_t flags)
{
    return string_format(vm, "%s%c%s%c%s%c%s%c%u %d %ld", address->host, '\0', address->user, '\0', address->password,
                         '\0', address->socket, '\0', address->port, address->is_persistent, flags);
}

/* Returns an owned connection, or NULL after a warning. */
static DbConnection *connect_to(Vm *vm, const DbAddress *address, int64_t flags)
{
    DbConnection *connection = db_connection_new(vm);
    int64_t seconds = setting_int(vm, &setting_mysql_connect_timeout);
    Links *links = links_of(vm);

    if (seconds > 0)
        mysql_options(connection->handle, MYSQL_OPT_CONNECT_TIMEOUT, &(unsigned){(unsigned)seconds});
    if (flags & CLIENT_SSL)
        mysql_options(connection->handle, MYSQL_OPT_SSL_ENFORCE, &(my_bool){true});
    if (setting_bool(vm, &setting_mysql_allow_local_infile))
        db_allow_local_files(connection, NULL);
    links->connect_errno = 0;
    if (db_connect(connection, address))
        return connection;
    links->connect_errno = mysql_errno(connection->handle);
    links->connect_error = vm_format(vm, "%s", mysql_error(connection->handle));
    db_connection_release(connection);
    builtin_warning(vm, "%s", links->connect_error);
    return NULL;
}

/* Takes `resource`, which may be NULL. */
static void make_current(Vm *vm, Resource *resource)
{
    Resource *old = links_of(vm)->current;

    links_of(vm)->current = resource;
    if (old)
        counted_release(vm, &old->header);
}

/* Makes the link the current one. Returns false after a warning. */
static bool open_link(Vm *vm, const Value *credentials, bool is_persistent, bool is_new, int64_t flags)
{
    Links *links = links_of(vm);
    DbAddress address = read_address(vm, credentials);

    address.flags = (unsigned long)flags & PASSED_FLAGS;
    address.is_persistent = is_persistent && setting_bool(vm, &setting_mysql_allow_persistent);
    links->by_key = links->by_key ? links->by_key : array_empty();
    String *key = key_of(vm, &address, flags);
    Resource *resource = is_new ? NULL : table_find(links->by_key, key);
    DbConnection *connection = resource ? NULL : connect_to(vm, &address, flags);

    if (resource) {
        resource->header.count++;
        ((Link *)resource->data)->openings++;
    } else if (connection) {
        Link *link = vm_allocate(vm, sizeof *link);
        *link = (Link){connection, string_retain(key), 1};
        resource = resource_new(vm, address.is_persistent ? &persistent_link : &plain_link, link);
        table_set(vm, &links->by_key, key, resource);
    }
    string_release(vm, key);
    if (resource)
        make_current(vm, resource);
    return resource != NULL;
}

static bool give_link(Vm *vm, const Value *args, bool is_persistent, bool is_new, int64_t flags, Value *result)
{
    if (!builtin_error(
            vm, E_DEPRECATED,
            "The mysql extension is deprecated and will be removed in the future: use mysqli or PDO instead"))
        return false;
    if (!open_link(vm, args, is_persistent, is_new, flags))
        return give(result, value_bool(false));
    Value link = value_resource(links_of(vm)->current);
    return give(result, value_retain(&link));
}

#define CREDENTIALS "?string $hostname = null, ?string $username = null, #[SensitiveParameter] ?string $password = null"

BUILTIN(mysql_connect, CREDENTIALS ", bool $new = false, int $flags = 0")
{
    return give_link(vm, args, false, value_is_true(&args[3]), args[4].integer, result);
}

BUILTIN(mysql_pconnect, CREDENTIALS ", int $flags = 0")
{
    return give_link(vm, args, true, false, args[3].integer, result);
}

/* Arguments */

void *mysql_resource_argument(Vm *vm, const Value *args, uint32_t number, const ResourceKind *kind, const char *title,
                              Value *result)
{
    const Value *argument = &args[number - 1];

    if (!value_is_resource(argument))
        return argument_resource(vm, number, kind);
    const Resource *resource = argument->resource;
    if (resource->kind && resource->kind->close == kind->close)
        return resource->data;
    give(result, value_bool(false));
    if (resource->kind)
        builtin_warning(vm, "supplied resource is not a valid %s resource", title);
    else
        builtin_warning(vm, "%ld is not a valid %s resource", resource->number, title);
    return NULL;
}

static Link *written_link(Vm *vm, const Value *args, uint32_t number, Value *result)
{
    return mysql_resource_argument(vm, args, number, &plain_link, "MySQL-Link", result);
}

DbConnection *mysql_link_argument(Vm *vm, Value *args, uint32_t number, Value *result)
{
    const Value defaults[] = {value_null(), value_null(), value_null()};
    const Links *links = links_of(vm);
    const Link *link = NULL;

    if (!value_is_undefined(&args[number - 1])) {
        link = written_link(vm, args, number, result);
    } else if ((links->current && links->current->kind) || open_link(vm, defaults, false, false, 0)) {
        link = links->current->data;
    } else if (!vm->exception) {
        give(result, value_bool(false));
        builtin_warning(vm, "A link to the server could not be established");
    }
    return link ? link->connection : NULL;
}

DbConnection *mysql_ready_link(Vm *vm, Value *args, uint32_t number, Value *result)
{
    DbConnection *connection = mysql_link_argument(vm, args, number, result);

    if (!connection || !connection->unread)
        return connection;
    db_result_finish(connection->unread);
    if (!builtin_error(vm, E_NOTICE,
                       "Function called without first fetching all rows from a previous unbuffered query"))
        return NULL;
    return mysql_link_argument(vm, args, number, result);
}

/* Closing, and errors */

BUILTIN(mysql_close, LINK_PARAMETER)
{
    Resource *resource = value_is_resource(args) ? args[0].resource : links_of(vm)->current;

    if (value_is_undefined(args) && (!resource || !resource->kind))
        return GIVE_WARNING("no MySQL-Link resource supplied");
    Link *link = value_is_undefined(args) ? resource->data : written_link(vm, args, 1, result);
    if (!link)
        return !vm->exception;
    if (resource->kind == &plain_link && --link->openings == 0) {
        resource_close(vm, resource);
        if (resource == links_of(vm)->current)
            make_current(vm, NULL);
    }
    return give(result, value_bool(true));
}

/* Without any link, it is the error of the last attempt at one. */
static bool give_error(Vm *vm, Value *args, bool as_text, Value *result)
{
    const Links *links = links_of(vm);

    if (value_is_undefined(args) && (!links->current || !links->current->kind)) {
        if (!links->connect_errno)
            return give(result, value_bool(false));
        return give(result, as_text ? value_text(vm, links->connect_error) : value_int(links->connect_errno));
    }
    const DbConnection *connection = mysql_link_argument(vm, args, 1, result);
    return connection && give(result, as_text ? value_text(vm, mysql_error(connection->handle))
                                              : value_int(mysql_errno(connection->handle)));
}

BUILTIN(mysql_error, LINK_PARAMETER)
{
    return give_error(vm, args, true, result);
}

BUILTIN(mysql_errno, LINK_PARAMETER)
{
    return give_error(vm, args, false, result);
}
