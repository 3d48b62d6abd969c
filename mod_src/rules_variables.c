/* rules_variables.c: the variables that nginx derives from a request. Each is read anew where it is used. */
#include "rules.h"
#include <apr_strings.h>
#include <http_core.h>
#include <http_protocol.h>

#define READER(name) static const char *read_##name(request_rec *request, __attribute__((unused)) const char *suffix)

READER(uri)
{
    return request->uri;
}

/* Without the scheme and host that a request's line may have. */
READER(request_uri)
{
    const char *target = request->unparsed_uri, *scheme_end = *target == '/' ? NULL : strstr(target, "://");
    return scheme_end ? strpbrk(scheme_end + strlen("://"), "/?") ?: "/" : target;
}

READER(args)
{
    return request->args;
}

READER(is_args)
{
    return request->args && *request->args ? "?" : NULL;
}

READER(server_name)
{
    return request->server->server_hostname;
}

READER(host)
{
    const char *host = request->hostname ?: request->server->server_hostname;
    return host && strchr(host, ':') ? apr_pstrcat(request->pool, "[", host, "]", NULL) : host;
}

READER(server_port)
{
    return apr_itoa(request->pool, request->connection->local_addr->port);
}

READER(scheme)
{
    return ap_http_scheme(request);
}

READER(https)
{
    return strcmp(ap_http_scheme(request), "https") == 0 ? "on" : NULL;
}

READER(remote_addr)
{
    return request->useragent_ip;
}

READER(request_method)
{
    return request->method;
}

READER(document_root)
{
    return ap_document_root(request);
}

/* Still encoded. */
READER(argument)
{
    size_t length = strlen(suffix);

    for (const char *at = request->args; at && *at; at += strcspn(at, "&"), at += *at == '&')
        if (strncasecmp(at, suffix, length) == 0 && at[length] == '=')
            return apr_pstrmemdup(request->pool, at + length + 1, strcspn(at + length + 1, "&"));
    return NULL;
}

READER(header)
{
    char *name = apr_pstrdup(request->pool, suffix);

    for (char *underscore = name; (underscore = strchr(underscore, '_'));)
        *underscore = '-';
    return apr_table_get(request->headers_in, name);
}

READER(cookie)
{
    size_t length = strlen(suffix);

    for (const char *at = apr_table_get(request->headers_in, "Cookie"); at && *at; at += strcspn(at, ";,")) {
        at += strspn(at, ";, ");
        const char *value = strncasecmp(at, suffix, length) == 0 ? at + length + strspn(at + length, " ") : "";
        if (*value == '=') {
            value += 1 + strspn(value + 1, " ");
            return apr_pstrmemdup(request->pool, value, strcspn(value, ";"));
        }
    }
    return NULL;
}

VariableReader *rules_find_reader(const char *name, const char **suffix)
{
    /* A name that ends in "_" is a family's. */
    static const struct {
        const char *name;
        VariableReader *read;
    } readers[] = {
        {"uri", read_uri},
        {"document_uri", read_uri},
        {"request_uri", read_request_uri},
        {"args", read_args},
        {"query_string", read_args},
        {"is_args", read_is_args},
        {"host", read_host},
        {"server_name", read_server_name},
        {"server_port", read_server_port},
        {"scheme", read_scheme},
        {"https", read_https},
        {"remote_addr", read_remote_addr},
        {"request_method", read_request_method},
        {"document_root", read_document_root},
        {"arg_", read_argument},
        {"http_", read_header},
        {"cookie_", read_cookie},
    };

    for (size_t index = 0; index < sizeof readers / sizeof *readers; index++) {
        size_t length = strlen(readers[index].name);
        bool is_family = readers[index].name[length - 1] == '_';
        if (strncmp(name, readers[index].name, length) == 0 && (is_family || !name[length])) {
            *suffix = is_family ? name + length : NULL;
            return readers[index].read;
        }
    }
    *suffix = NULL;
    return NULL;
}
