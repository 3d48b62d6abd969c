/* headers.c: Header and SetCookie. */
#include "request/headers.h"
#include "lib/date/moment.h"
#include "lib/fi/function.h"
#include "request/request.h"

#define DELETED_COOKIE_AGE 31536001

static bool has_name(const String *line, const char *name)
{
    return strncasecmp(line->bytes, name, strlen(name)) == 0 && line->bytes[strlen(name)] == ':';
}

/* A late header is ignored by the module, and is part of the page for the CGI program. */
FI_OPERATION(header, "s")
{
    String *line = fi_decode_header(vm, args[0].string->bytes);
    bool is_module = vm->request->input->host->apache;
    bool replaces = is_module ? !has_name(line, "Set-Cookie") : has_name(line, "Content-Type");

    if (!headers_of(vm)->are_sent)
        headers_add(vm, line->bytes, line->length, replaces, 0);
    else if (!is_module)
        output_format(vm, "%s\r\n", line->bytes);
    string_release(vm, line);
    return value_null();
}

static void append_attribute(Buffer *line, const char *name, const String *value)
{
    if (value && value->length)
        buffer_append_format(line, "; %s=%s", name, value->bytes);
}

static bool has_separator(const String *text)
{
    return text && strpbrk(text->bytes, ";\r\n");
}

/* The original sent its cookies in reverse order. */
static void move_last_header_to_front(Headers *headers)
{
    String *last = headers->lines[headers->count - 1];

    memmove(headers->lines + 1, headers->lines, (headers->count - 1) * sizeof *headers->lines);
    headers->lines[0] = last;
}

FI_FUNCTION(setcookie, "s|sissi")
{
    static const char date_format[] = "l, d-M-y H:i:s \\G\\M\\T";
    const String *name = args[0].string, *value = fi_optional_text(&args[1]);
    const String *path = fi_optional_text(&args[3]), *domain = fi_optional_text(&args[4]);
    bool deletes = !value || !value->length;
    Moment expiry = {.timestamp = value_is_int(&args[2]) ? args[2].integer : 0};
    Buffer line = buffer_new(vm);

    if (headers_of(vm)->are_sent) {
        fi_error(vm, "SetCookie was called after the headers were sent");
        return value_null();
    }
    if (has_separator(name) || has_separator(path) || has_separator(domain)) {
        fi_error(vm, "A cookie's name, path and domain cannot hold a semicolon or a line break");
        return value_null();
    }
    buffer_append_format(&line, "Set-Cookie: %s=", name->bytes);
    fi_append_url_encoded(&line, deletes ? "deleted" : value->bytes);
    if (deletes)
        expiry.timestamp = apr_time_sec(apr_time_now()) - DELETED_COOKIE_AGE;
    if (expiry.timestamp) {
        buffer_append_text(&line, "; expires=");
        moment_format(&line, &expiry, date_format, strlen(date_format));
    }
    append_attribute(&line, "path", path);
    append_attribute(&line, "domain", domain);
    if (value_is_int(&args[5]) && args[5].integer)
        buffer_append_text(&line, "; secure");
    if (headers_add(vm, line.bytes, line.length, false, 0))
        move_last_header_to_front(headers_of(vm));
    buffer_free(&line);
    return value_null();
}
