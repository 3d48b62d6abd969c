/* parse.c: parse_url(). It is more lenient than RFC 3986, and reads "host:80/path" as a host with a port. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"
#include "lib/standard/url/url.h"
#include <stdlib.h>

typedef enum Component {
    COMPONENT_SCHEME,
    COMPONENT_HOST,
    COMPONENT_PORT,
    COMPONENT_USER,
    COMPONENT_PASSWORD,
    COMPONENT_PATH,
    COMPONENT_QUERY,
    COMPONENT_FRAGMENT,
    COMPONENT_COUNT
} Component;

enum {
    MAX_PORT_DIGITS = 5
};

CONSTANT_INT(PHP_URL_SCHEME, COMPONENT_SCHEME);
CONSTANT_INT(PHP_URL_HOST, COMPONENT_HOST);
CONSTANT_INT(PHP_URL_PORT, COMPONENT_PORT);
CONSTANT_INT(PHP_URL_USER, COMPONENT_USER);
CONSTANT_INT(PHP_URL_PASS, COMPONENT_PASSWORD);
CONSTANT_INT(PHP_URL_PATH, COMPONENT_PATH);
CONSTANT_INT(PHP_URL_QUERY, COMPONENT_QUERY);
CONSTANT_INT(PHP_URL_FRAGMENT, COMPONENT_FRAGMENT);

static UrlPart part_between(const char *start, const char *end)
{
    return (UrlPart){start, (size_t)(end - start)};
}

static const char *find_or_end(const char *start, const char *end, char byte)
{
    const char *found = memchr(start, byte, (size_t)(end - start));
    return found ? found : end;
}

static const char *end_of_authority(const char *start, const char *end)
{
    while (start < end && *start != '/' && *start != '?' && *start != '#')
        start++;
    return start;
}

static bool starts_with_slashes(const char *start, const char *end)
{
    return end - start >= 2 && start[0] == '/' && start[1] == '/';
}

static bool parse_path(const char *start, const char *end, Url *url)
{
    const char *hash = find_or_end(start, end, '#'), *question = find_or_end(start, hash, '?');

    if (hash < end)
        url->fragment = part_between(hash + 1, end);
    if (question < hash)
        url->query = part_between(question + 1, hash);
    if (start < question || start == end)
        url->path = part_between(start, question);
    return true;
}

static bool parse_port(const char *start, const char *end, Url *url)
{
    char digits[MAX_PORT_DIGITS + 1] = {0}, *stop;

    if (end - start > MAX_PORT_DIGITS)
        return false;
    memcpy(digits, start, (size_t)(end - start));
    url->port = (int32_t)strtol(digits, &stop, 10);
    return stop != digits && url->port >= 0 && url->port <= UINT16_MAX;
}

static bool parse_authority(const char *start, const char *end, Url *url)
{
    const char *stop = end_of_authority(start, end);
    const char *at_sign = memrchr(start, '@', (size_t)(stop - start));

    if (at_sign) {
        const char *colon = find_or_end(start, at_sign, ':');
        url->user = part_between(start, colon);
        if (colon < at_sign)
            url->password = part_between(colon + 1, at_sign);
        start = at_sign + 1;
    }
    bool is_bracketed = start < stop && *start == '[' && stop[-1] == ']';
    const char *colon = is_bracketed ? NULL : memrchr(start, ':', (size_t)(stop - start));
    if (colon && url->port <= 0 && colon + 1 < stop && !parse_port(colon + 1, stop, url))
        return false;
    url->host = part_between(start, colon ? colon : stop);
    return url->host.length && (stop == end || parse_path(stop, end, url));
}

static bool parse_without_scheme(const char *start, const char *end, Url *url)
{
    return starts_with_slashes(start, end) ? parse_authority(start + 2, end, url) : parse_path(start, end, url);
}

/* Returns the count of digits after `colon` if they are all there is up to a slash or the end; else -1. */
static ptrdiff_t count_port_digits(const char *colon, const char *end)
{
    const char *at = colon + 1;

    while (at < end && ascii_is_digit(*at))
        at++;
    return at == end || *at == '/' ? at - colon - 1 : -1;
}

/* The first colon ends no scheme, but may start a port. */
static bool parse_around_colon(const char *start, const char *colon, const char *end, Url *url)
{
    ptrdiff_t digits = count_port_digits(colon, end);

    if (digits <= 0 || digits > MAX_PORT_DIGITS)
        return colon + 1 < end && parse_without_scheme(start, end, url);
    return parse_port(colon + 1, colon + 1 + digits, url) &&
           parse_authority(starts_with_slashes(start, end) ? start + 2 : start, end, url);
}

static bool is_scheme(const char *start, const char *end)
{
    for (; start < end; start++)
        if (!ascii_is_alphanumeric(*start) && *start != '+' && *start != '-' && *start != '.')
            return false;
    return true;
}

bool url_parse(const char *bytes, size_t length, Url *url)
{
    const char *end = bytes + length, *colon = find_or_end(bytes, end, ':'), *rest = colon + 1;

    *url = (Url){.port = -1};
    if (colon == end)
        return parse_without_scheme(bytes, end, url);
    if (colon == bytes)
        return parse_around_colon(bytes, colon, end, url);
    if (!is_scheme(bytes, colon)) {
        bool is_ahead_of_query = find_or_end(bytes, colon, '?') == colon && find_or_end(bytes, colon, '#') == colon;
        return rest < end && is_ahead_of_query ? parse_around_colon(bytes, colon, end, url)
                                               : parse_without_scheme(bytes, end, url);
    }
    ptrdiff_t digits = count_port_digits(colon, end);
    if (digits > 0 && digits <= MAX_PORT_DIGITS)
        return parse_around_colon(bytes, colon, end, url);

    url->scheme = part_between(bytes, colon);
    if (!starts_with_slashes(rest, end))
        return rest == end || parse_path(rest, end, url);
    rest += 2;
    if (rest == end || *rest != '/' || bytes_compare_ignoring_case(bytes, url->scheme.length, "file", 4))
        return parse_authority(rest, end, url);
    bool has_drive = end - rest > 2 && rest[2] == ':';
    return parse_path(rest + has_drive, end, url);
}

String *url_part_string(Vm *vm, UrlPart part)
{
    String *string = string_allocate(vm, part.length);

    for (size_t i = 0; i < part.length; i++)
        string->bytes[i] = ascii_is_control(part.bytes[i]) ? '_' : part.bytes[i];
    return string;
}

static Value component_value(Vm *vm, const Url *url, Component component)
{
    const UrlPart *parts[] = {&url->scheme,   &url->host, NULL,        &url->user,
                              &url->password, &url->path, &url->query, &url->fragment};

    if (component == COMPONENT_PORT)
        return url->port < 0 ? value_null() : value_int(url->port);
    return parts[component]->bytes ? value_string(url_part_string(vm, *parts[component])) : value_null();
}

BUILTIN(parse_url, "string $url, int $component = -1: array|string|int|false|null")
{
    int64_t wanted = args[1].integer;
    Url url;

    if (!url_parse(args[0].string->bytes, args[0].string->length, &url))
        return give(result, value_bool(false));
    if (wanted >= COMPONENT_COUNT)
        return throw_argument_value(vm, 2, "must be a valid URL component identifier, %lld given", (long long)wanted);
    if (wanted >= 0)
        return give(result, component_value(vm, &url, (Component)wanted));

    const String *names[] = {LITERAL("scheme"), LITERAL("host"), LITERAL("port"),  LITERAL("user"),
                             LITERAL("pass"),   LITERAL("path"), LITERAL("query"), LITERAL("fragment")};
    Array *components = array_new_hash(vm, COMPONENT_COUNT);
    for (Component component = 0; component < COMPONENT_COUNT; component++) {
        Value value = component_value(vm, &url, component);
        if (!value_is_null(&value))
            array_add_new(vm, &components, array_key_name(names[component]), value);
    }
    return give(result, value_array(components));
}
