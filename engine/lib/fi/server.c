/* server.c: the variables that the server provides, which every scope can read and no field can set. */
#include "lib/fi/function.h"
#include "lib/fi/page.h"
#include "lib/standard/url/url.h"
#include "phtml/apache.h"
#include "request/request.h"
#include "value/encoding/base64.h"
#include <apr_strings.h>
#include <netdb.h>
#include <stdlib.h>
#include <unistd.h>

#define HEADER_PREFIX "req_"

typedef struct Server {
    Array *variables; /* scalars by name; NULL until they are needed */
    Array *words;     /* $argv */
    const char *visitor_host;
    struct stat page_status;
    bool has_page_status;
} Server;

REQUEST_STATE(Server, server_of)

static bool is_module(const Vm *vm)
{
    return vm->request->input->host->apache;
}

static const apr_table_t *cgi_variables(const Vm *vm)
{
    return vm->request->input->host->variables(vm->request->input->context);
}

const char *fi_cgi_variable(Vm *vm, const char *name)
{
    const char *text = apr_table_get(cgi_variables(vm), name);

    return text ? text : "";
}

const char *fi_page_url(Vm *vm)
{
    return fi_cgi_variable(vm, "SCRIPT_NAME");
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The table */

static Array *build_words(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;
    Array *words = array_new(vm, 0);

    for (const char *const *argument = input->arguments; argument && *argument; argument++)
        array_push(vm, words, value_text(vm, *argument));
    for (const char *word = input->query; word && *input->query;) {
        const char *plus = strchrnul(word, '+');
        String *decoded = url_decode(vm, word, (size_t)(plus - word), URL_RAW);
        array_push(vm, words, value_string(string_resize(vm, decoded, strlen(decoded->bytes))));
        word = *plus ? plus + 1 : NULL;
    }
    return words;
}

static void provide(Vm *vm, const char *name, Value value)
{
    String *key = string_from_text(vm, name);

    array_set(vm, &server_of(vm)->variables, array_key_name(key), value);
    string_release(vm, key);
}

/* A page must not learn the password of a realm that Apache guards. */
static bool apache_authenticates(Vm *vm)
{
    return *fi_cgi_variable(vm, "AUTH_TYPE") || *fi_cgi_variable(vm, "REMOTE_USER");
}

static void provide_credentials(Vm *vm)
{
    static const char scheme[] = "Basic ";
    const char *header = vm->request->input->authorization;

    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0 || apache_authenticates(vm))
        return;
    String *pair = base64_decode(vm, header + strlen(scheme), strlen(header) - strlen(scheme), false);
    const char *colon = strchr(pair->bytes, ':');
    if (colon) {
        const char *user = apr_pstrmemdup(vm->pool, pair->bytes, (size_t)(colon - pair->bytes));
        provide(vm, "PHP_AUTH_USER", value_string(fi_protect(vm, user)));
        provide(vm, "PHP_AUTH_PW", value_string(fi_protect(vm, colon + 1)));
        provide(vm, "PHP_AUTH_TYPE", value_string(LITERAL("Basic")));
    }
    string_release(vm, pair);
}

static void provide_paths(Vm *vm)
{
    const char *page = fi_page_url(vm), *extra = fi_cgi_variable(vm, "PATH_INFO"), *slash = strrchr(page, '/');

    provide(vm, "PHP_SELF", value_string(string_format(vm, "%s%s", page, extra)));
    provide(vm, "PATH_DIR", value_bytes(vm, page, slash ? (size_t)(slash - page) : 0));
    if (!is_module(vm))
        return;
    provide(vm, "PATH_INFO", value_text(vm, *extra ? extra : page));
    provide(vm, "PATH_TRANSLATED", value_text(vm, vm->request->input->script));
    array_remove(vm, &server_of(vm)->variables, array_key_name(LITERAL("SCRIPT_NAME")));
}

const Array *fi_server_variables(Vm *vm)
{
    Server *server = server_of(vm);

    if (server->variables)
        return server->variables;
    const apr_array_header_t *entries = apr_table_elts(cgi_variables(vm));
    server->words = build_words(vm);
    server->variables = request_environment(vm);
    /* The servers of the time gave the address where they looked up no name. */
    if (*fi_cgi_variable(vm, "REMOTE_ADDR"))
        provide(vm, "REMOTE_HOST", value_text(vm, fi_cgi_variable(vm, "REMOTE_ADDR")));
    for (int i = 0; i < entries->nelts; i++) {
        const apr_table_entry_t *entry = &APR_ARRAY_IDX(entries, i, apr_table_entry_t);
        provide(vm, entry->key, value_text(vm, entry->val ? entry->val : ""));
    }
    provide(vm, "argc", value_int(server->words->count));
    provide_paths(vm);
    if (is_module(vm))
        provide_credentials(vm);
    return server->variables;
}

/* Request headers */

static bool is_hidden_header(Vm *vm, const char *name)
{
    return strcasecmp(name, "Proxy-Authorization") == 0 ||
           (strcasecmp(name, "Authorization") == 0 && apache_authenticates(vm));
}

/* Returns the header that a name such as `req_User_Agent` stands for, or NULL. */
static const char *header_named(Vm *vm, const String *variable)
{
    const PhtmlRequest *input = vm->request->input;
    char name[128];

    if (!is_module(vm) || !starts_with(variable->bytes, HEADER_PREFIX) || variable->length >= sizeof name)
        return NULL;
    strcpy(name, variable->bytes + strlen(HEADER_PREFIX));
    for (char *at = name; (at = strchr(at, '_'));)
        *at = '-';
    return is_hidden_header(vm, name) ? NULL : apr_table_get(input->host->headers(input->context), name);
}

FI_FUNCTION(getallheaders, "")
{
    const PhtmlRequest *input = vm->request->input;

    if (!is_module(vm))
        return fi_error(vm, "GetAllHeaders works only in the Apache module");
    const apr_array_header_t *entries = apr_table_elts(input->host->headers(input->context));
    Array *headers = array_new_hash(vm, 0);
    for (int i = 0; i < entries->nelts; i++) {
        const apr_table_entry_t *entry = &APR_ARRAY_IDX(entries, i, apr_table_entry_t);
        String *name = fi_protect(vm, entry->key);
        if (!is_hidden_header(vm, entry->key))
            fi_elements_put(vm, &headers, name, value_string(fi_protect(vm, entry->val)));
        string_release(vm, name);
    }
    return value_array(headers);
}

/* Reading */

/* An index past the end gives the last word. */
static Value word_at(const Array *words, const String *key)
{
    uint64_t index = key ? (uint64_t)strtoll(key->bytes, NULL, 10) : 0;

    if (!words->count)
        return value_undefined();
    return value_retain(array_find_int(words, index < words->count ? (int64_t)index : words->count - 1));
}

Value fi_server_variable(Vm *vm, const String *name, const String *key)
{
    const Value *value = array_find_name(fi_server_variables(vm), name);

    if (string_is(name, "argv"))
        return word_at(server_of(vm)->words, key);
    if (key && !string_is(key, "0"))
        return value_undefined();
    if (value)
        return value_retain(value);
    const char *header = header_named(vm, name);
    return header ? value_text(vm, header) : value_undefined();
}

/* `words` has a space before and after each. */
static bool is_among(const char *name, const char *words, char *(*search)(const char *, const char *))
{
    for (const char *at = words; *name && (at = search(at, name)); at++)
        if (at > words && at[-1] == ' ' && at[strlen(name)] == ' ')
            return true;
    return false;
}

bool fi_is_servers_name(Vm *vm, const String *name)
{
    static const char *const prefixes[] = {"HTTP_", "PHP_AUTH_", "REDIRECT_", "REMOTE_", "SERVER_", "SSL_"};
    static const char names[] = " AUTH_TYPE CONTENT_LENGTH CONTENT_TYPE DOCUMENT_ROOT HTTPS PATH_INFO PATH_TRANSLATED "
                                "QUERY_STRING REQUEST_METHOD REQUEST_URI SCRIPT_FILENAME SCRIPT_NAME argv phperrmsg ";
    /* Forms have their own fields that start with `req_`, so only the usual headers are kept free. */
    static const char headers[] = " Accept Accept_Language Authorization Cookie Forwarded From Host Origin Referer "
                                  "User_Agent Via X_Forwarded_For X_Forwarded_Host X_Forwarded_Proto X_Real_IP ";

    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(name->bytes, prefixes[i]))
            return true;
    if (starts_with(name->bytes, HEADER_PREFIX))
        return header_named(vm, name) || is_among(name->bytes + strlen(HEADER_PREFIX), headers, strcasestr);
    return is_among(name->bytes, names, strstr) || array_find_name(fi_server_variables(vm), name);
}

FI_FUNCTION(getenv, "s")
{
    const Value *value = array_find_name(fi_server_variables(vm), args[0].string);
    const char *text = value ? NULL : request_getenv(vm, args[0].string->bytes, false);

    if (!value && !text)
        fi_error(vm, "No such environment variable: %s", args[0].string->bytes);
    return value ? value_string(fi_text(vm, value)) : value_text(vm, text ? text : "");
}

FI_FUNCTION(putenv, "s")
{
    const char *assignment = args[0].string->bytes, *equals = strchr(assignment, '=');

    if (!equals || equals == assignment) {
        fi_error(vm, "PutEnv needs a text such as NAME=value");
        return value_null();
    }
    String *name = string_new(vm, assignment, (size_t)(equals - assignment)), *value = string_from_text(vm, equals + 1);
    fi_server_variables(vm);
    request_putenv(vm, name, value);
    provide(vm, name->bytes, value_string(value));
    string_release(vm, name);
    return value_null();
}

/* The visitor and the page */

static bool leads_to(const char *name, const struct addrinfo *address)
{
    struct addrinfo hints = {.ai_family = address->ai_family, .ai_socktype = SOCK_STREAM}, *found;
    bool is_among_them = false;

    if (getaddrinfo(name, NULL, &hints, &found) != 0)
        return false;
    for (const struct addrinfo *entry = found; entry; entry = entry->ai_next)
        is_among_them |= memcmp(entry->ai_addr, address->ai_addr, address->ai_addrlen) == 0;
    freeaddrinfo(found);
    return is_among_them;
}

const char *fi_visitor_host(Vm *vm)
{
    Server *server = server_of(vm);
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM}, *address;
    char name[NI_MAXHOST];

    if (server->visitor_host)
        return server->visitor_host;
    const char *given = fi_cgi_variable(vm, "REMOTE_HOST");
    server->visitor_host = *given ? given : fi_cgi_variable(vm, "REMOTE_ADDR");
    if (getaddrinfo(server->visitor_host, NULL, &hints, &address) != 0)
        return server->visitor_host;
    if (getnameinfo(address->ai_addr, address->ai_addrlen, name, sizeof name, NULL, 0, NI_NAMEREQD) == 0 &&
        leads_to(name, address))
        server->visitor_host = apr_pstrdup(vm->pool, name);
    freeaddrinfo(address);
    return server->visitor_host;
}

const struct stat *fi_page_status(Vm *vm)
{
    Server *server = server_of(vm);
    const char *path = request_script_path(vm);

    if (!server->has_page_status && (!path || stat(path, &server->page_status) != 0))
        server->page_status = (struct stat){.st_uid = getuid()};
    server->has_page_status = true;
    return &server->page_status;
}
