/* http.c: the `http` wrapper, which follows a URL to the stream of its response's body. */
#include "lib/standard/network/http.h"
#include "lib/standard/file/file.h"
#include "request/streams/filter.h"
#include "request/streams/socket.h"
#include "vm/variables.h"
#include <stdlib.h>

enum {
    DEFAULT_MOST_REQUESTS = 20,
    LONGEST_HEAD = 1 << 20,
    ONLY_HEADERS = 512, /* an option beside the StreamOptions: any status will do */
};

typedef struct LastResponse {
    Value headers;
} LastResponse;

REQUEST_STATE(LastResponse, last_response)

typedef struct Response {
    int status;
    String *status_line, *location; /* borrowed from the list of headers */
    bool is_chunked;
    int64_t length;
} Response;

static SocketStream *connect_to_server(Vm *vm, Errand *errand, const HttpHop *hop)
{
    const Value *option = context_option(hop->context, "http", "timeout");
    int64_t timeout = timeout_from_seconds(option ? value_to_float(vm, option)
                                                  : (double)setting_int(vm, &setting_default_socket_timeout));
    const String *proxy = context_string(hop->context, "http", "proxy");
    if (proxy && proxy->length && hop->is_secure) {
        errand_fail(errand, "HTTPS through a proxy is not supported");
        return NULL;
    }
    int default_port = hop->is_secure ? HTTPS_PORT : HTTP_PORT;
    String *target = proxy && proxy->length
                         ? string_retain(proxy)
                         : string_format(vm, "%s://%.*s:%d", hop->is_secure ? "tls" : "tcp", (int)hop->url.host.length,
                                         hop->url.host.bytes, hop->url.port > 0 ? hop->url.port : default_port);
    SocketOrder order = {.target = target, .goal = SOCKET_CONNECT, .timeout = timeout, .context = errand->context};
    SocketStream *server = socket_open(vm, &order);
    string_release(vm, target);
    if (!server) {
        errand_fail(errand, "%s", order.failure->bytes);
        string_release(vm, order.failure);
        return NULL;
    }
    server->timeout = timeout;
    context_notify(vm, hop->context, (Notice){.code = NOTICE_CONNECT});
    return server;
}

/* Appends the lines up to an empty one, with folded ones joined. Returns false if there are none, or too many. */
static bool read_head(Vm *vm, Stream *stream, Array *headers)
{
    uint32_t first = headers->count;
    for (String *line; stream->position < LONGEST_HEAD && (line = stream_read_line(vm, stream, LONGEST_HEAD));) {
        size_t indent = strspn(line->bytes, " \t"), end = length_without_line_end(line->bytes, line->length);
        bool is_last = !end;
        while (end > indent && (line->bytes[end - 1] == ' ' || line->bytes[end - 1] == '\t'))
            end--;
        if (indent && end > indent && headers->count > first) {
            Value *last = &headers->values[headers->count - 1];
            size_t length = last->string->length;
            *last = value_string(string_resize(vm, last->string, length + 1 + end - indent));
            last->string->bytes[length] = ' ';
            memcpy(last->string->bytes + length + 1, line->bytes + indent, end - indent);
        } else if (end > indent) {
            array_push(vm, headers, value_bytes(vm, line->bytes + indent, end - indent));
        }
        string_release(vm, line);
        if (is_last)
            break;
    }
    return headers->count > first && stream->position < LONGEST_HEAD;
}

static void note_header(Vm *vm, const HttpHop *hop, String *line, Response *response)
{
    const char *value;
    if (http_header_value(line->bytes, "Location")) {
        response->location = line;
    } else if ((value = http_header_value(line->bytes, "Content-Type"))) {
        context_notify(vm, hop->context, (Notice){.code = NOTICE_MIME_TYPE_IS, .message = value});
    } else if ((value = http_header_value(line->bytes, "Content-Length"))) {
        response->length = strtoll(value, NULL, 10);
        context_notify(vm, hop->context,
                       (Notice){.code = NOTICE_FILE_SIZE_IS, .message = line->bytes, .total = response->length});
    }
}

static bool read_response(Vm *vm, const Errand *errand, const HttpHop *hop, Stream *stream, Array *headers,
                          Response *response)
{
    Array *head = NULL;
    bool has_head;
    do {
        if (head)
            array_release(vm, head);
        has_head = read_head(vm, stream, head = array_new(vm, 16));
        const char *space = has_head ? strchr(head->values[0].string->bytes, ' ') : NULL;
        response->status = space ? (int)strtol(space, NULL, 10) : 0;
    } while (response->status >= 100 && response->status < 200 && response->status != 101);

    bool decodes = !(errand->options & ONLY_HEADERS) && context_flag(vm, hop->context, "http", "auto_decode", true);
    ARRAY_FOREACH (head, entry) {
        String *line = entry.value->string;
        const char *coding = http_header_value(line->bytes, "Transfer-Encoding");
        if (decodes && coding && strncasecmp(coding, "chunked", 7) == 0 && entry.key.index) {
            response->is_chunked = true;
            continue;
        }
        array_push(vm, headers, value_retain(entry.value));
        response->status_line = entry.key.index ? response->status_line : line;
        note_header(vm, hop, line, response);
    }
    array_release(vm, head);
    return has_head;
}

/* Returns the owned URL that `reference` means on the hop's page. */
static String *resolve_reference(Vm *vm, const HttpHop *hop, const char *reference)
{
    if (stream_scheme_length(reference))
        return string_from_text(vm, reference);
    if (strncmp(reference, "//", 2) == 0)
        return string_format(vm, "%s:%s", hop->is_secure ? "https" : "http", reference);
    const char *base = hop->text->bytes, *authority = base + strlen(hop->is_secure ? "https://" : "http://");
    const char *path = authority + strcspn(authority, "/?#"), *end = path + strcspn(path, "?#");
    if (*reference == '/')
        end = path;
    while (*reference != '?' && end > path && end[-1] != '/')
        end--;
    return string_format(vm, "%.*s%s%s", (int)(end - base), base, end == path && *reference != '/' ? "/" : "",
                         reference);
}

static bool is_redirection(Vm *vm, const HttpHop *hop, const Response *response)
{
    bool is_usual =
        (response->status >= 300 && response->status <= 303) || response->status == 307 || response->status == 308;
    return response->location && context_flag(vm, hop->context, "http", "follow_location", is_usual);
}

static bool aim(HttpHop *hop)
{
    hop->is_secure = strncasecmp(hop->text->bytes, "https://", 8) == 0;
    return url_parse(hop->text->bytes, hop->text->length, &hop->url) && hop->url.host.length &&
           (hop->is_secure || strncasecmp(hop->text->bytes, "http://", 7) == 0);
}

static bool redirect(Vm *vm, Errand *errand, HttpHop *hop, const Response *response)
{
    const char *reference = http_header_value(response->location->bytes, "Location");
    context_notify(vm, hop->context, (Notice){.code = NOTICE_REDIRECTED, .message = reference});
    HttpHop old = *hop;
    hop->text = resolve_reference(vm, &old, reference);
    bool is_valid = aim(hop);
    hop->keeps_method &= response->status == 307 || response->status == 308;
    hop->keeps_credentials &= is_valid && hop->is_secure >= old.is_secure &&
                              bytes_compare_ignoring_case(old.url.host.bytes, old.url.host.length, hop->url.host.bytes,
                                                          hop->url.host.length) == 0;
    string_release(vm, old.text);
    if (!is_valid)
        errand_fail(errand, "Invalid redirect URL! %s", hop->text->bytes);
    return is_valid;
}

static Stream *start_body(Vm *vm, const Errand *errand, SocketStream *server, const Response *response)
{
    Stream *stream = &server->stream;
    snprintf(stream->mode, sizeof stream->mode, "%s", errand->mode);
    stream->position = 0;
    server->transferred = (int64_t)stream_unread_count(stream);
    server->expected = response->length;
    server->reports_progress = true;
    context_notify(vm, errand->context, (Notice){.code = NOTICE_PROGRESS, .total = response->length});
    if (server->transferred)
        context_notify(
            vm, errand->context,
            (Notice){.code = NOTICE_PROGRESS, .transferred = server->transferred, .total = response->length});
    if (response->is_chunked)
        stream_add_filter(vm, stream, filter_create(vm, "dechunk", &(Value){0}), true, false);
    return stream;
}

static Stream *fetch(Vm *vm, Errand *errand, HttpHop *hop, Array *headers)
{
    bool accepts_errors =
        errand->options & ONLY_HEADERS || context_flag(vm, hop->context, "http", "ignore_errors", false);
    int64_t left = context_int(vm, hop->context, "http", "max_redirects", DEFAULT_MOST_REQUESTS);
    for (SocketStream *server; !vm->exception && (server = connect_to_server(vm, errand, hop));) {
        Stream *stream = &server->stream;
        String *request = http_request_text(vm, hop);
        stream_write(vm, stream, request->bytes, request->length);
        string_release(vm, request);
        stream->position = 0;

        Response response = {0};
        bool is_answered = read_response(vm, errand, hop, stream, headers, &response);
        bool redirects = is_answered && is_redirection(vm, hop, &response) && (--left > 0 || !accepts_errors);
        bool is_success = (response.status >= 200 && response.status < 400) || response.status == 101;
        if (is_answered && !is_success)
            context_notify(vm, hop->context,
                           (Notice){.code = response.status == 403 ? NOTICE_AUTH_RESULT : NOTICE_FAILURE,
                                    .message = response.status_line->bytes,
                                    .status = response.status});
        if (is_answered && !redirects && (is_success || accepts_errors))
            return start_body(vm, errand, server, &response);
        stream_close(vm, stream);
        if (!is_answered)
            return errand_fail(errand, "HTTP request failed!");
        if (!redirects)
            return errand_fail(errand, "HTTP request failed! %s\r\n", response.status_line->bytes);
        if (left <= 0)
            return errand_fail(errand, "Redirection limit reached, aborting");
        if (!redirect(vm, errand, hop, &response))
            break;
    }
    return NULL;
}

/* In a function, only if it names the variable. */
static void set_callers_variable(Vm *vm, const String *name, const Value *value)
{
    Frame *frame = vm_script_frame(vm);
    if (!frame)
        return;
    bool has_table = frame->flags & FRAME_HAS_VARIABLES || frame->function->flags & FUNCTION_SCRIPT;
    Value *place = has_table ? variables_place(vm, variables_of_frame(vm, frame), name) : NULL;
    for (uint32_t i = 0; !place && i < frame->function->local_count; i++)
        if (string_equals(frame->function->code->local_names[i], name))
            place = &frame->registers[i];
    if (place)
        value_replace(vm, place, value_retain(value));
}

static Stream *open_http(Vm *vm, Errand *errand)
{
    if (strpbrk(errand->mode, "awxc+"))
        return errand_fail(errand, "HTTP wrapper does not support writeable connections");
    HttpHop hop = {errand->context, string_from_text(vm, errand->path), .keeps_method = true,
                   .keeps_credentials = true};
    Value headers = value_array(array_new(vm, 16));
    Stream *stream = aim(&hop) ? fetch(vm, errand, &hop, headers.array) : NULL;
    string_release(vm, hop.text);
    if (stream)
        stream->wrapper_data = value_retain(&headers);
    value_replace(vm, &last_response(vm)->headers, headers.array->count ? value_retain(&headers) : value_null());
    if (headers.array->count)
        set_callers_variable(vm, LITERAL("http_response_header"), &headers);
    value_release(vm, &headers);
    return stream;
}

STREAM_WRAPPER(http, .scheme = "http", .label = "http", .is_url = true, .open = open_http);
STREAM_WRAPPER(https, .scheme = "https", .label = "http", .is_url = true, .open = open_http);

BUILTIN(http_get_last_response_headers, ": ?array")
{
    const Value *headers = &last_response(vm)->headers;
    return give(result, value_is_array(headers) ? value_retain(headers) : value_null());
}

BUILTIN(http_clear_last_response_headers, ": void")
{
    value_replace(vm, &last_response(vm)->headers, value_null());
    return true;
}

/* A name that comes again gets a list of its values. */
static void add_by_name(Vm *vm, Array **headers, const String *line)
{
    const char *colon = strchr(line->bytes, ':');
    if (!colon) {
        (void)!array_append(vm, headers, value_string(string_retain(line)));
        return;
    }
    String *name = string_new(vm, line->bytes, colon - line->bytes);
    Value *slot = array_find_or_add(vm, headers, array_key_string(name));
    string_release(vm, name);
    if (value_is_string(slot)) {
        Array *list = array_new(vm, 2);
        array_push(vm, list, value_load(slot));
        value_store(slot, value_array(list));
    }
    Value value = value_text(vm, colon + 1 + strspn(colon + 1, " \t"));
    if (value_is_array(slot))
        array_push(vm, slot->array, value);
    else
        value_store(slot, value);
}

BUILTIN(get_headers, "string $url, bool $associative = false, $context = null: array|false")
{
    StreamContext *context = argument_has_no_nul(vm, 1) ? argument_context(vm, 3) : NULL;
    Errand errand;
    if (!context)
        return false;
    if (errand_prepare(vm, &errand, args[0].string->bytes, 0, context) && !errand.wrapper->is_url)
        return give_false_warning(vm, result, "This function may only be used against URLs");
    Stream *stream = stream_open(vm, args[0].string->bytes, "r", STREAM_REPORT_ERRORS | ONLY_HEADERS, context);
    *result = value_bool(false);
    if (stream && value_is_array(&stream->wrapper_data) && value_is_true(&args[1])) {
        Array *headers = array_new(vm, 0);
        ARRAY_FOREACH (stream->wrapper_data.array, entry)
            add_by_name(vm, &headers, entry.value->string);
        *result = value_array(headers);
    } else if (stream && value_is_array(&stream->wrapper_data)) {
        *result = value_retain(&stream->wrapper_data);
    }
    if (stream)
        stream_close(vm, stream);
    return true;
}
