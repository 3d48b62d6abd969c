/* address.c: reading the addresses of Redis servers. */
#include "lib/redis_client/server.h"
#include "request/form.h"
#include "site/configuration.h"
#include "value/convert.h"
#include "value/upcalls.h"

#define DIVIDERS ", \t"
#define DEFAULT_PORT "6379"

/* By the text of the addresses. Nothing is freed, since an error handler may end a session while its server is in use.
 */
REQUEST_STATE(Array *, known_servers)

static bool skip(const char **text, const char *start)
{
    bool has_it = strncmp(*text, start, strlen(start)) == 0;

    *text += has_it ? strlen(start) : 0;
    return has_it;
}

/* `place` is an address without its options. */
static bool read_place(Vm *vm, RedisServer *server, const char *place)
{
    server->is_local = skip(&place, "unix://") || skip(&place, "unix:") || *place == '/';
    if (server->is_local) {
        server->target = string_format(vm, "unix://%s", place);
        return *place == '/';
    }
    server->is_secure = skip(&place, "tls://") || skip(&place, "ssl://");
    if ((!server->is_secure && !skip(&place, "tcp://") && strstr(place, "://")) || *place == ':')
        return false;
    int length = (int)strcspn(place, "/");
    const char *colon = memrchr(place, ':', length);
    bool has_port = colon && !strchr(colon, ']');
    server->target = string_format(vm, "%s://%.*s%s", server->is_secure ? "tls" : "tcp", length, place,
                                   has_port ? "" : ":" DEFAULT_PORT);
    return length > 0;
}

static String *text_in(const Value *value)
{
    return value && value_is_string(value) ? string_retain(value->string) : NULL;
}

static int64_t number_in(Vm *vm, const Value *value, int64_t otherwise)
{
    return value ? value_to_int(vm, value) : otherwise;
}

static int64_t timeout_in(Vm *vm, const Value *seconds)
{
    return seconds ? timeout_from_seconds(value_to_float(vm, seconds)) : 0;
}

/* A password; or a list of one, or of a user and one; or both by name. */
static void read_login(RedisServer *server, const Value *login)
{
    if (!login || !value_is_array(login)) {
        server->password = text_in(login);
    } else if (array_is_list(login->array)) {
        server->user = login->array->count > 1 ? text_in(array_find_int(login->array, 0)) : NULL;
        server->password = text_in(array_find_int(login->array, login->array->count > 1));
    } else {
        server->user = text_in(array_find_text(login->array, "user"));
        server->password = text_in(array_find_text(login->array, "pass"));
    }
}

static void read_options(Vm *vm, RedisServer *server, const char *query)
{
    Array *options = form_parse(vm, query, strlen(query), FORM_SCRIPT);
    const Value *tls = array_find_text(options, "stream");

    read_login(server, array_find_text(options, "auth"));
    server->prefix = text_in(array_find_text(options, "prefix"));
    server->database = number_in(vm, array_find_text(options, "database"), -1);
    server->weight = number_in(vm, array_find_text(options, "weight"), 1);
    server->connect_timeout = timeout_in(vm, array_find_text(options, "timeout"));
    server->timeout = timeout_in(vm, array_find_text(options, "read_timeout"));
    server->is_persistent = number_in(vm, array_find_text(options, "persistent"), 0) != 0;
    server->context.options = array_empty();
    if (tls && value_is_array(tls))
        array_set_text(vm, &server->context.options, "ssl", value_retain(tls));
    array_release(vm, options);
}

static bool read_address(Vm *vm, RedisServer *server, const char *text, size_t length)
{
    String *address = string_allocate(vm, length);
    char *query = memcpy(address->bytes, text, length);
    bool is_valid = read_place(vm, server, strsep(&query, "?"));

    read_options(vm, server, query ? query : "");
    string_release(vm, address);
    return is_valid && server->weight > 0 && server->weight <= REDIS_GREATEST_WEIGHT;
}

static size_t count_addresses(const char *text)
{
    size_t count = 0;

    for (; *(text += strspn(text, DIVIDERS)); text += strcspn(text, DIVIDERS))
        count++;
    return count;
}

static RedisServers *read_addresses(Vm *vm, const String *addresses, bool is_operators)
{
    const char *text = addresses->bytes;
    size_t count = count_addresses(text);

    if (!count || count > REDIS_MOST_SERVERS)
        return NULL;
    RedisServers *servers = heap_allocate_zeroed(&vm->heap, sizeof *servers + count * sizeof(RedisServer));
    for (; *(text += strspn(text, DIVIDERS)); text += strcspn(text, DIVIDERS)) {
        RedisServer *server = &servers->items[servers->count++];
        server->is_operators = is_operators;
        if (!read_address(vm, server, text, strcspn(text, DIVIDERS)))
            return NULL;
    }
    return servers;
}

RedisServers *redis_servers_find(Vm *vm, const String *addresses, const Setting *setting)
{
    Array **known = known_servers(vm);
    RedisServers *servers = *known ? table_find(*known, addresses) : NULL;

    if (servers)
        return servers;
    String *held = string_retain(addresses);
    servers = read_addresses(vm, held, setting_is_operators_choice(vm, setting, held));
    if (servers) {
        *known = *known ? *known : array_empty();
        table_set(vm, known, held, servers);
    } else {
        builtin_warning(vm, "%s must have 1 to %d addresses such as tcp://127.0.0.1:6379?weight=1, got \"%s\"",
                        setting->name, REDIS_MOST_SERVERS, redis_hide_passwords(vm, held->bytes));
    }
    string_release(vm, held);
    return servers;
}

const char *redis_hide_passwords(Vm *vm, const char *addresses)
{
    Buffer shown = buffer_new(vm);

    for (const char *at = addresses; *at;) {
        bool is_login = at > addresses && strchr("?&", at[-1]) && strncmp(at, "auth", strlen("auth")) == 0;
        if (is_login) {
            buffer_append_text(&shown, "auth=***");
            at += strcspn(at, "&" DIVIDERS);
        } else {
            buffer_append_byte(&shown, *at++);
        }
    }
    const char *text = vm_format(vm, "%s", buffer_text(&shown));
    buffer_free(&shown);
    return text;
}
