#include "request/headers.h"
#include "request/client.h"
#include "request/request.h"
#include "value/php5.h"
#include "vm/callable.h"
#include "vm/exception.h"
#include <apr_lib.h>
#include <apr_strings.h>
#include <stdlib.h>

#define POWERED_BY "X-Powered-By: PHP/"
#define TYPE_PREFIX "Content-type: "

static bool change_header_text(UNUSED Vm *vm, const String *value, UNUSED bool at_run_time)
{
    return strcspn(value->bytes, "\r\n") == value->length;
}

SETTING(default_mimetype, "default_mimetype", "text/html", SETTING_ALL, change_header_text);
SETTING(default_charset, "default_charset", "UTF-8", SETTING_ALL, change_header_text);
SETTING(expose_php, "expose_php", "1", SETTING_SYSTEM, NULL);

typedef struct HeaderState {
    bool is_ready;
    Headers headers;
} HeaderState;

REQUEST_STATE(HeaderState, header_state)

/* Takes `line`. */
static void append_line(Vm *vm, Headers *headers, String *line)
{
    if (headers->count == headers->capacity) {
        uint32_t capacity = headers->capacity ? 2 * headers->capacity : 8;
        headers->lines =
            heap_resize(&vm->heap, headers->lines, headers->capacity * sizeof(String *), capacity * sizeof(String *));
        headers->capacity = capacity;
    }
    headers->lines[headers->count++] = line;
}

Headers *headers_of(Vm *vm)
{
    HeaderState *state = header_state(vm);

    if (!state->is_ready) {
        state->is_ready = true;
        state->headers.status = vm->request->input->status;
        if (setting_bool(vm, &setting_expose_php))
            append_line(vm, &state->headers,
                        vm_is_php5(vm) ? LITERAL(POWERED_BY PHP5_VERSION) : LITERAL(POWERED_BY PHTML_PHP_VERSION));
    }
    return &state->headers;
}

bool headers_check_unsent(Vm *vm)
{
    const Headers *headers = headers_of(vm);

    if (!headers->are_sent)
        return true;
    if (headers->output_start.path)
        raise_warning(vm, "Cannot modify header information - headers already sent by (output started at %s:%u)",
                      headers->output_start.path->bytes, headers->output_start.line);
    else
        raise_warning(vm, "Cannot modify header information - headers already sent");
    return false;
}

static bool has_name(const char *line, size_t length, const char *name, size_t name_length)
{
    return length > name_length && line[name_length] == ':' && strncasecmp(line, name, name_length) == 0;
}

#define HAS_NAME(line, length, name) has_name(line, length, name, sizeof(name) - 1)

void headers_remove(Vm *vm, const char *name, size_t length)
{
    Headers *headers = headers_of(vm);
    uint32_t kept = 0;

    if (name && length == strlen("Content-Type") && strncasecmp(name, "Content-Type", length) == 0)
        headers->has_own_type = true;
    for (uint32_t index = 0; index < headers->count; index++) {
        String *line = headers->lines[index];
        if (!name || has_name(line->bytes, line->length, name, length))
            string_release(vm, line);
        else
            headers->lines[kept++] = line;
    }
    headers->count = kept;
}

void headers_set_status(Vm *vm, int status)
{
    Headers *headers = headers_of(vm);

    if (headers->status == status)
        return;
    if (headers->reason)
        string_release(vm, headers->reason);
    headers->reason = NULL;
    headers->has_status_line = false;
    headers->status = status;
}

void headers_note_failure(Vm *vm)
{
    Headers *headers = headers_of(vm);

    if (!headers->are_sent && headers->status == 200)
        headers_set_status(vm, 500);
}

/* "HTTP/1.1 404 Not Found". The protocol is the host's business. */
static void set_status_line(Vm *vm, Headers *headers, const String *line)
{
    const char *space = strchr(line->bytes, ' ');
    char *reason = "";

    headers_set_status(vm, -1);
    headers->status = space ? (int)strtol(space, &reason, 10) : 200;
    headers->has_status_line = true;
    reason += strspn(reason, " ");
    if (*reason)
        headers->reason = string_from_text(vm, reason);
}

/* Takes `line`, a Content-Type header, and returns it with the default character set if it is text without one. */
static String *complete_type(Vm *vm, String *line)
{
    const String *charset = setting_string(vm, &setting_default_charset);
    const char *type = strchr(line->bytes, ':') + 1;

    type += strspn(type, " ");
    if (!charset->length || strncmp(type, "text/", 5) != 0 || strstr(type, "charset="))
        return line;
    String *completed = string_format(vm, TYPE_PREFIX "%s;charset=%s", type, charset->bytes);
    string_release(vm, line);
    return completed;
}

static bool is_one_line(Vm *vm, const char *line, size_t length)
{
    for (size_t index = 0; index < length; index++) {
        if (line[index] == '\n' || line[index] == '\r' || line[index] == '\0') {
            raise_warning(vm, line[index] ? "Header may not contain more than a single header, new line detected"
                                          : "Header may not contain NUL bytes");
            return false;
        }
    }
    return true;
}

bool headers_add(Vm *vm, const char *bytes, size_t length, bool replaces, int status)
{
    Headers *headers = headers_of(vm);

    if (!headers_check_unsent(vm) || !length)
        return false;
    while (length && apr_isspace(bytes[length - 1]))
        length--;
    if (!is_one_line(vm, bytes, length))
        return false;

    String *line = string_new(vm, bytes, length);
    if (strncasecmp(line->bytes, "HTTP/", 5) == 0) {
        set_status_line(vm, headers, line);
        string_release(vm, line);
    } else {
        const char *colon = memchr(bytes, ':', length);
        if (colon && replaces)
            headers_remove(vm, bytes, (size_t)(colon - bytes));
        if (HAS_NAME(bytes, length, "Content-Type")) {
            headers->has_own_type = true;
            line = complete_type(vm, line);
            if (headers->type_line)
                string_release(vm, headers->type_line);
            headers->type_line = string_retain(line);
        } else if (HAS_NAME(bytes, length, "Location") && headers->status / 100 != 3 && headers->status != 201) {
            headers_set_status(vm, 302);
        } else if (HAS_NAME(bytes, length, "WWW-Authenticate")) {
            headers_set_status(vm, 401);
        }
        append_line(vm, headers, line);
    }
    if (status)
        headers_set_status(vm, status);
    return true;
}

static void add_default_type(Vm *vm, Headers *headers)
{
    const String *type = setting_string(vm, &setting_default_mimetype);
    const String *charset = setting_string(vm, &setting_default_charset);
    Buffer line = buffer_new(vm);

    headers->has_own_type = true;
    if (!type->length)
        return;
    buffer_append_text(&line, TYPE_PREFIX);
    buffer_append_string(&line, type);
    if (charset->length && strncasecmp(type->bytes, "text/", 5) == 0) {
        buffer_append_text(&line, "; charset=");
        buffer_append_string(&line, charset);
    }
    append_line(vm, headers, buffer_finish(&line));
}

static void hand_to_host(Vm *vm, const Headers *headers)
{
    PhtmlHeader *pairs = apr_palloc(vm->pool, headers->count * sizeof *pairs);
    PhtmlResponse response = {headers->status, headers->reason ? headers->reason->bytes : NULL, pairs, 0};

    for (uint32_t index = 0; index < headers->count; index++) {
        const char *line = headers->lines[index]->bytes, *colon = strchr(line, ':');
        if (colon)
            pairs[response.header_count++] = (PhtmlHeader){apr_pstrmemdup(vm->pool, line, (size_t)(colon - line)),
                                                           colon + 1 + strspn(colon + 1, " ")};
    }
    host_send_headers(vm->request->input, &response);
}

void headers_send(Vm *vm)
{
    Headers *headers = headers_of(vm);

    if (headers->are_sent)
        return;
    if (!headers->has_own_type && headers->status != 304)
        add_default_type(vm, headers);
    if (headers->before_sending.function && !vm->exception) {
        Callable callback = headers->before_sending;
        headers->before_sending.function = NULL;
        call_function(vm, &callback, 0, NULL, NULL);
        callable_release(vm, &callback);
        if (headers->are_sent) /* by its own output */
            return;
    }
    headers->are_sent = true;
    hand_to_host(vm, headers);
}
