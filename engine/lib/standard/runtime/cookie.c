/* cookie.c: setcookie() and setrawcookie(). */
#include "lib/standard/runtime/cookie.h"
#include "lib/builtin.h"
#include "lib/standard/url/url.h"
#include "request/headers.h"
#include <apr_time.h>
#include <inttypes.h>

#define SEPARATORS ",; \t\r\n\013\014"
#define SEPARATOR_LIST "\",\", \";\", \" \", \"\\t\", \"\\r\", \"\\n\", \"\\013\", or \"\\014\""
#define START_OF_YEAR_10000 253402300800
#define SIGNATURE \
    "string $name, string $value = '', array|int $expires_or_options = 0, string $path = '', string $domain = '', " \
    "bool $secure = false, bool $httponly = false: bool"

static void append_expiry(Buffer *line, int64_t expires)
{
    char date[APR_RFC822_DATE_LEN];
    int64_t age = expires - apr_time_sec(apr_time_now());

    apr_rfc822_date(date, apr_time_from_sec(expires));
    buffer_append_format(line, "; expires=%s; Max-Age=%" PRId64, date, age > 0 ? age : 0);
}

static void append_attribute(Buffer *line, const char *label, const String *value)
{
    if (value && value->length) {
        buffer_append_text(line, label);
        buffer_append_string(line, value);
    }
}

bool cookie_send(Vm *vm, const Cookie *cookie)
{
    Buffer line = buffer_new(vm);

    buffer_append_text(&line, "Set-Cookie: ");
    buffer_append_string(&line, cookie->name);
    buffer_append_byte(&line, '=');
    if (!cookie->value->length)
        buffer_append_text(&line, "deleted");
    else if (cookie->is_raw)
        buffer_append_string(&line, cookie->value);
    else
        url_append_encoded(&line, cookie->value->bytes, cookie->value->length, URL_RAW);
    if (!cookie->value->length || cookie->expires > 0)
        append_expiry(&line, cookie->value->length ? cookie->expires : 1);
    append_attribute(&line, "; path=", cookie->path);
    append_attribute(&line, "; domain=", cookie->domain);
    buffer_append_text(&line, cookie->is_secure ? "; secure" : "");
    buffer_append_text(&line, cookie->is_http_only ? "; HttpOnly" : "");
    append_attribute(&line, "; SameSite=", cookie->same_site);
    buffer_append_text(&line, cookie->is_partitioned ? "; Partitioned" : "");

    bool is_added = headers_add(vm, line.bytes, line.length, false, 0);
    buffer_free(&line);
    return is_added;
}

static bool check_cookie(Vm *vm, const Cookie *cookie, const char *function)
{
    if (!cookie->name->length)
        return throw_argument_value(vm, 1, "must not be empty");
    if (strpbrk(cookie->name->bytes, "=" SEPARATORS))
        return throw_argument_value(vm, 1, "cannot contain \"=\", " SEPARATOR_LIST);
    if (cookie->is_raw && strpbrk(cookie->value->bytes, SEPARATORS))
        return throw_argument_value(vm, 2, "cannot contain " SEPARATOR_LIST);
    if (strpbrk(cookie->path->bytes, SEPARATORS))
        return throw_value_error(vm, "%s(): \"path\" option cannot contain " SEPARATOR_LIST, function);
    if (strpbrk(cookie->domain->bytes, SEPARATORS))
        return throw_value_error(vm, "%s(): \"domain\" option cannot contain " SEPARATOR_LIST, function);
    if (cookie->expires >= START_OF_YEAR_10000)
        return throw_value_error(vm, "%s(): \"expires\" option cannot have a year greater than 9999", function);
    if (cookie->is_partitioned && !cookie->is_secure)
        return throw_value_error(vm, "%s(): \"partitioned\" option cannot be used without \"secure\" option", function);
    return true;
}

static void replace_text(Vm *vm, String **text, const Value *value)
{
    String *converted = value_to_string(vm, value);

    if (converted) {
        string_release(vm, *text);
        *text = converted;
    }
}

static bool read_options(Vm *vm, Cookie *cookie, const Array *options, const char *function)
{
    if (argument_count(vm) != 3)
        return throw_exception(vm, CLASS(ArgumentCountError), 0,
                               "%s(): Expects exactly 3 arguments when argument #3 ($expires_or_options) is an array",
                               function);
    ARRAY_FOREACH (options, option) {
        const String *name = option.key.string;
        if (!name)
            return throw_value_error(vm, "%s(): option array cannot have numeric keys", function);
        if (string_is_ignoring_case(name, "expires"))
            cookie->expires = value_to_int(vm, option.value);
        else if (string_is_ignoring_case(name, "path"))
            replace_text(vm, &cookie->path, option.value);
        else if (string_is_ignoring_case(name, "domain"))
            replace_text(vm, &cookie->domain, option.value);
        else if (string_is_ignoring_case(name, "samesite"))
            replace_text(vm, &cookie->same_site, option.value);
        else if (string_is_ignoring_case(name, "secure"))
            cookie->is_secure = value_to_bool(vm, option.value);
        else if (string_is_ignoring_case(name, "httponly"))
            cookie->is_http_only = value_to_bool(vm, option.value);
        else if (string_is_ignoring_case(name, "partitioned"))
            cookie->is_partitioned = value_to_bool(vm, option.value);
        else
            return throw_value_error(vm, "%s(): option \"%s\" is invalid", function, name->bytes);
        if (vm->exception)
            return false;
    }
    return true;
}

static bool set_cookie(Vm *vm, const Value *args, bool is_raw, Value *result)
{
    const char *function = is_raw ? "setrawcookie" : "setcookie";
    Cookie cookie = {
        .name = args[0].string,
        .value = args[1].string,
        .is_raw = is_raw,
        .expires = value_is_int(&args[2]) ? args[2].integer : 0,
        .path = string_retain(args[3].string),
        .domain = string_retain(args[4].string),
        .same_site = string_empty(),
        .is_secure = value_is_true(&args[5]),
        .is_http_only = value_is_true(&args[6]),
    };
    bool is_valid = (value_is_int(&args[2]) || read_options(vm, &cookie, args[2].array, function)) &&
                    check_cookie(vm, &cookie, function) && give(result, value_bool(cookie_send(vm, &cookie)));

    string_release(vm, cookie.path);
    string_release(vm, cookie.domain);
    string_release(vm, cookie.same_site);
    return is_valid;
}

BUILTIN(setcookie, SIGNATURE)
{
    return set_cookie(vm, args, false, result);
}

BUILTIN(setrawcookie, SIGNATURE)
{
    return set_cookie(vm, args, true, result);
}
