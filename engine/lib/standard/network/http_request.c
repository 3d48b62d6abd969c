/* http_request.c: the text of a request that the `http` wrapper sends. */
#include "lib/builtin.h"
#include "lib/standard/network/http.h"
#include "value/encoding/base64.h"

SETTING(user_agent, "user_agent", NULL, SETTING_ALL, NULL);
SETTING(from, "from", NULL, SETTING_ALL, NULL);

const char *http_header_value(const char *line, const char *name)
{
    size_t length = strlen(name);
    if (strncasecmp(line, name, length) != 0 || line[length] != ':')
        return NULL;
    return line + length + 1 + strspn(line + length + 1, " \t");
}

static bool is_dropped(const HttpHop *hop, const char *line)
{
    return (!hop->keeps_method &&
            (http_header_value(line, "Content-Length") || http_header_value(line, "Content-Type"))) ||
           (!hop->keeps_credentials && (http_header_value(line, "Authorization") || http_header_value(line, "Cookie") ||
                                        http_header_value(line, "Host")));
}

static void append_lines(Buffer *headers, const HttpHop *hop, const Value *lines)
{
    if (!value_is_string(lines))
        return;
    for (const char *line = lines->string->bytes; *(line += strspn(line, "\r\n"));) {
        size_t length = strcspn(line, "\r\n");
        if (length > strspn(line, " \t") && !is_dropped(hop, line))
            buffer_append_format(headers, "%.*s\r\n", (int)length, line);
        line += length;
    }
}

/* Returns the owned lines of the `header` option, each with its end. */
static String *script_headers(Vm *vm, const HttpHop *hop)
{
    Buffer headers = buffer_new(vm);
    const Value *option = context_option(hop->context, "http", "header");
    if (option && value_is_array(option)) {
        ARRAY_FOREACH (option->array, entry)
            append_lines(&headers, hop, value_target(entry.value));
    } else if (option) {
        append_lines(&headers, hop, option);
    }
    return buffer_finish(&headers);
}

static bool has_header(const String *headers, const char *name)
{
    for (const char *line = headers->bytes; *line; line = strchr(line, '\n') + 1)
        if (http_header_value(line, name))
            return true;
    return false;
}

/* Text that came from elsewhere must not end the line, or the part of it, that it is put in. */
static void append_safely(Buffer *request, const char *bytes, size_t length, bool allows_space)
{
    for (const char *at = bytes; at < bytes + length; at++) {
        if (*at == ' ' && !allows_space)
            buffer_append_text(request, "%20");
        else
            buffer_append_byte(request, (char)((uint8_t)*at < ' ' ? '_' : *at));
    }
}

static void append_header(Buffer *request, const String *own, const char *name, const String *value)
{
    if (!value->length || has_header(own, name))
        return;
    buffer_append_format(request, "%s: ", name);
    append_safely(request, value->bytes, value->length, true);
    buffer_append_text(request, "\r\n");
}

static void append_request_line(Vm *vm, Buffer *request, const HttpHop *hop, const String *method)
{
    append_safely(request, method->bytes, method->length, false);
    buffer_append_byte(request, ' ');
    const Url *url = &hop->url;
    if (context_flag(vm, hop->context, "http", "request_fulluri", false)) {
        append_safely(request, hop->text->bytes, hop->text->length, false);
    } else {
        append_safely(request, url->path.length ? url->path.bytes : "/", url->path.length ? url->path.length : 1,
                      false);
        if (url->query.bytes) {
            buffer_append_byte(request, '?');
            append_safely(request, url->query.bytes, url->query.length, false);
        }
    }
    const Value *version = context_option(hop->context, "http", "protocol_version");
    buffer_append_text(request, version && value_to_float(vm, version) < 1.05 ? " HTTP/1.0\r\n" : " HTTP/1.1\r\n");
}

static void append_authorization(Vm *vm, Buffer *request, const Url *url)
{
    String *encoded = string_format(vm, "%.*s:%.*s", (int)url->user.length, url->user.bytes, (int)url->password.length,
                                    url->password.bytes ? url->password.bytes : "");
    String *credentials = url_decode(vm, encoded->bytes, encoded->length, URL_FORM);
    buffer_append_text(request, "Authorization: Basic ");
    base64_append(request, credentials->bytes, credentials->length);
    buffer_append_text(request, "\r\n");
    string_release(vm, credentials);
    string_release(vm, encoded);
}

static void append_host(Buffer *request, const Url *url, int default_port)
{
    buffer_append_text(request, "Host: ");
    append_safely(request, url->host.bytes, url->host.length, false);
    if (url->port > 0 && url->port != default_port)
        buffer_append_format(request, ":%d", url->port);
    buffer_append_text(request, "\r\n");
}

/* Returns the owned option, or `fallback`. */
static String *string_option(const HttpHop *hop, const char *name, const String *fallback)
{
    const String *option = context_string(hop->context, "http", name);
    return string_retain(option && option->length ? option : fallback);
}

String *http_request_text(Vm *vm, const HttpHop *hop)
{
    String *own = script_headers(vm, hop), *method = string_option(hop, "method", LITERAL("GET"));
    String *content = hop->keeps_method ? string_option(hop, "content", string_empty()) : string_empty();
    String *agent = string_option(hop, "user_agent", setting_string(vm, &setting_user_agent));
    Buffer request = buffer_new(vm);

    append_request_line(vm, &request, hop, hop->keeps_method || string_is(method, "HEAD") ? method : LITERAL("GET"));
    if (hop->url.user.bytes && !has_header(own, "Authorization"))
        append_authorization(vm, &request, &hop->url);
    append_header(&request, own, "From", setting_string(vm, &setting_from));
    if (!has_header(own, "Host"))
        append_host(&request, &hop->url, hop->is_secure ? HTTPS_PORT : HTTP_PORT);
    append_header(&request, own, "Connection", LITERAL("close"));
    append_header(&request, own, "User-Agent", agent);
    bool expects_content = string_is(method, "POST") || string_is(method, "PUT") || string_is(method, "PATCH");
    if ((content->length || (hop->keeps_method && expects_content)) && !has_header(own, "Content-Length"))
        buffer_append_format(&request, "Content-Length: %zu\r\n", content->length);
    buffer_append_string(&request, own);
    if (content->length && !has_header(own, "Content-Type")) {
        buffer_append_text(&request, "Content-Type: application/x-www-form-urlencoded\r\n");
        builtin_error(vm, E_NOTICE, "Content-type not specified assuming application/x-www-form-urlencoded");
    }
    buffer_append_text(&request, "\r\n");
    buffer_append_string(&request, content);

    string_release(vm, own);
    string_release(vm, method);
    string_release(vm, content);
    string_release(vm, agent);
    return buffer_finish(&request);
}
