/* connect.c: a link's life: options, connecting and closing. */
#include "lib/mysqli/mysqli.h"
#include <stdlib.h>

SETTING(mysqli_default_host, "mysqli.default_host", NULL, SETTING_ALL, NULL);
SETTING(mysqli_default_user, "mysqli.default_user", NULL, SETTING_ALL, NULL);
SETTING(mysqli_default_pw, "mysqli.default_pw", NULL, SETTING_ALL, NULL);
SETTING(mysqli_default_port, "mysqli.default_port", "3306", SETTING_ALL, NULL);
SETTING(mysqli_default_socket, "mysqli.default_socket", NULL, SETTING_ALL, NULL);
SETTING(mysqli_allow_persistent, "mysqli.allow_persistent", "1", SETTING_SYSTEM, NULL);
SETTING(mysqli_allow_local_infile, "mysqli.allow_local_infile", "0", SETTING_SYSTEM, NULL);
SETTING(mysqli_local_infile_directory, "mysqli.local_infile_directory", NULL, SETTING_SYSTEM, NULL);

#define ADDRESS_PARAMETERS \
    "?string $hostname = null, ?string $username = null, #[SensitiveParameter] ?string $password = null, " \
    "?string $database = null, ?int $port = null, ?string $socket = null"

#define PASSED_FLAGS \
    (CLIENT_FOUND_ROWS | CLIENT_NO_SCHEMA | CLIENT_COMPRESS | CLIENT_IGNORE_SPACE | CLIENT_INTERACTIVE | \
     CLIENT_CAN_HANDLE_EXPIRED_PASSWORDS)

Link *link_initialized(Vm *vm, Object *object)
{
    Link *link = NATIVE(Link, object);

    if (link->connection)
        return link;
    throw_error(vm, "%s object is already closed", class_name(object->class));
    return NULL;
}

DbConnection *link_connection(Vm *vm, Object *object)
{
    const Link *link = link_initialized(vm, object);

    if (link && !link->connection->is_connected)
        throw_error(vm, "%s object is not fully initialized", class_name(object->class));
    return link && link->connection->is_connected ? link->connection : NULL;
}

static void allow_local_files_by_settings(Vm *vm, DbConnection *connection)
{
    const String *directory = setting_string(vm, &setting_mysqli_local_infile_directory);

    if (setting_bool(vm, &setting_mysqli_allow_local_infile))
        db_allow_local_files(connection, NULL);
    else if (directory->length > 0)
        db_allow_local_files(connection, directory->bytes);
}

static Link *initialize(Vm *vm, Object *object)
{
    Link *link = NATIVE(Link, object);

    if (link->connection && link->connection->is_connected) {
        DbConnection *old = link->connection;
        link->connection = NULL;
        db_connection_release(old);
    }
    if (!link->connection) {
        link->connection = db_connection_new(vm);
        allow_local_files_by_settings(vm, link->connection);
    }
    return link;
}

static const char *text_or_default(Vm *vm, const Value *argument, const Setting *fallback)
{
    return value_is_string(argument) ? argument->string->bytes : fallback ? setting_string(vm, fallback)->bytes : NULL;
}

static DbAddress read_address(Vm *vm, const Link *link, const Value *args, int64_t flags)
{
    DbAddress address = {
        .host = text_or_default(vm, &args[0], &setting_mysqli_default_host),
        .user = text_or_default(vm, &args[1], &setting_mysqli_default_user),
        .password = text_or_default(vm, &args[2], &setting_mysqli_default_pw),
        .database = text_or_default(vm, &args[3], NULL),
        .port = (unsigned)(value_is_int(&args[4]) && args[4].integer ? args[4].integer
                                                                     : setting_int(vm, &setting_mysqli_default_port)),
        .socket = text_or_default(vm, &args[5], &setting_mysqli_default_socket),
        .charset = link->charset ? link->charset->bytes : NULL,
        .flags = (unsigned long)flags & PASSED_FLAGS,
    };
    if (strncasecmp(address.host, "p:", 2) == 0) {
        address.host += 2;
        address.is_persistent = setting_bool(vm, &setting_mysqli_allow_persistent);
    }
    const char *colon = strchr(address.host, ':');
    if (colon && colon == strrchr(address.host, ':')) {
        address.port = (unsigned)strtoul(colon + 1, NULL, 10);
        address.host = vm_format(vm, "%.*s", (int)(colon - address.host), address.host);
    } else if (address.host[0] == '[') {
        address.host = vm_format(vm, "%.*s", (int)strcspn(address.host + 1, "]"), address.host + 1);
    }
    return address;
}

static bool connect_link(Vm *vm, Object *object, const Value *args, int64_t flags, Value *result)
{
    Link *link = initialize(vm, object);
    MYSQL *handle = link->connection->handle;
    DbAddress address = read_address(vm, link, args, flags);
    MysqliState *state = mysqli_state(vm);

    if (flags & CLIENT_SSL)
        mysql_options(handle, MYSQL_OPT_SSL_ENFORCE, &(my_bool){true});
    if ((link->verifies_server || flags & CLIENT_SSL_VERIFY_SERVER_CERT) && !(flags & FLAG_DONT_VERIFY_SERVER_CERT))
        mysql_options(handle, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &(my_bool){true});
    *result = value_bool(db_connect(link->connection, &address));
    handle = link->connection->handle;
    state->connect_errno = value_is_true(result) ? 0 : mysql_errno(handle);
    state->connect_error = value_is_true(result) ? NULL : vm_format(vm, "%s", mysql_error(handle));
    return value_is_true(result) || mysqli_complain(vm, state->connect_errno, "HY000", state->connect_error);
}

METHOD(mysqli, __construct, "public", ADDRESS_PARAMETERS)
{
    Value ignored;

    return argument_count(vm) == 0 ? initialize(vm, self) != NULL : connect_link(vm, self, args, 0, &ignored);
}

METHOD(mysqli, connect, "#[Tentative] public", ADDRESS_PARAMETERS ": bool")
{
    return connect_link(vm, self, args, 0, result);
}

BUILTIN(mysqli_connect, ADDRESS_PARAMETERS ": mysqli|false")
{
    Object *link = object_new(vm, CLASS(mysqli));

    if (connect_link(vm, link, args, 0, result) && value_is_true(result))
        return give(result, value_object(link));
    object_release(vm, link);
    return true;
}

MYSQLI_METHOD(mysqli, real_connect, mysqli_real_connect, ADDRESS_PARAMETERS ", int $flags = 0: bool")
{
    return connect_link(vm, self, args, args[6].integer, result);
}

BUILTIN(mysqli_init, ": mysqli|false")
{
    *result = value_object(object_new(vm, CLASS(mysqli)));
    return initialize(vm, result->object) != NULL;
}

METHOD(mysqli, init,
       "#[Deprecated(since: '8.1', message: 'replace calls to parent::init() with parent::__construct()')] public", "")
{
    return NATIVE(Link, self)->connection || initialize(vm, self);
}

MYSQLI_METHOD(mysqli, close, mysqli_close, ": true")
{
    Link *link = link_initialized(vm, self);

    if (!link)
        return false;
    DbConnection *connection = link->connection;
    link->connection = NULL;
    db_close(connection);
    db_connection_release(connection);
    return give(result, value_bool(true));
}

static bool set_text_option(Link *link, int64_t option, String *text)
{
    if (option == MYSQL_INIT_COMMAND)
        return db_add_first_query(link->connection, text->bytes);
    if (option == OPTION_LOAD_DATA_LOCAL_DIR) {
        db_allow_local_files(link->connection, text->bytes);
        return true;
    }
    if (!mariadb_get_charset_by_name(text->bytes))
        return false;
    if (link->charset)
        string_release(link->connection->vm, link->charset);
    link->charset = string_retain(text);
    return true;
}

static bool set_number_option(Link *link, int64_t option, int64_t number)
{
    MYSQL *handle = link->connection->handle;

    switch (option) {
    case MYSQL_OPT_CONNECT_TIMEOUT:
    case MYSQL_OPT_READ_TIMEOUT:
        return mysql_options(handle, (enum mysql_option)option, &(unsigned){(unsigned)number}) == 0;
    case MYSQL_OPT_LOCAL_INFILE:
        if (number)
            db_allow_local_files(link->connection, NULL);
        else
            db_refuse_local_files(handle);
        return true;
    case MYSQL_OPT_SSL_VERIFY_SERVER_CERT:
        link->verifies_server = number;
        return true;
    case OPTION_INT_AND_FLOAT_NATIVE:
        link->has_native_types = number;
        return true;
    default:
        return false;
    }
}

MYSQLI_METHOD(mysqli, options, mysqli_options, "int $option, $value: bool")
{
    int64_t option = args[0].integer;

    if (option != MYSQL_INIT_COMMAND && option != MYSQL_SET_CHARSET_NAME && option != OPTION_LOAD_DATA_LOCAL_DIR) {
        int64_t number = value_to_int(vm, &args[1]);
        Link *link = link_initialized(vm, self);
        return link && give(result, value_bool(set_number_option(link, option, number)));
    }
    String *text = value_to_string(vm, &args[1]);
    if (!text)
        return false;
    Link *link = link_initialized(vm, self);
    *result = value_bool(link && set_text_option(link, option, text));
    string_release(vm, text);
    return link != NULL;
}

METHOD_ALIAS(mysqli, set_opt, method_mysqli_options, "#[Tentative] public", "int $option, $value: bool");
BUILTIN_ALIAS(mysqli_set_opt, "mysqli_set_opt", mysqli_options, "", "mysqli $mysql, int $option, $value: bool");

MYSQLI_METHOD(
    mysqli, ssl_set, mysqli_ssl_set,
    "?string $key, ?string $certificate, ?string $ca_certificate, ?string $ca_path, ?string $cipher_algos: true")
{
    Link *link = link_initialized(vm, self);
    const char *texts[5];

    if (!link)
        return false;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        texts[i] = text_or_default(vm, &args[i], NULL);
    DbConnection *connection = db_connection_retain(link->connection);
    link->verifies_server |= texts[2] || texts[3];
    /* If a file is refused, connecting without it would be worse than failing. */
    if (!db_set_tls_files(connection, texts[0], texts[1], texts[2], texts[3], texts[4]) && !vm->exception)
        throw_error(vm, "The files for TLS cannot be used");
    db_connection_release(connection);
    return give(result, value_bool(true));
}

MYSQLI_METHOD(mysqli, change_user, mysqli_change_user,
              "string $username, #[SensitiveParameter] string $password, ?string $database: bool")
{
    DbConnection *connection = link_connection(vm, self);

    return connection && mysqli_outcome(vm, connection,
                                        db_change_user(connection, args[0].string->bytes, args[1].string->bytes,
                                                       text_or_default(vm, &args[2], NULL)),
                                        result);
}
