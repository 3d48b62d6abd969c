/* addresses.c: validates IP and MAC addresses, domain names and URLs. */
#include "lib/filter/filter.h"
#include "lib/standard/url/url.h"
#include <arpa/inet.h>

#define LONGEST_DOMAIN 253
#define LONGEST_LABEL 63

#define PRIVATE (FILTER_FLAG_NO_PRIV_RANGE | FILTER_FLAG_GLOBAL_RANGE)
#define RESERVED (FILTER_FLAG_NO_RES_RANGE | FILTER_FLAG_GLOBAL_RANGE)
#define LOCAL FILTER_FLAG_GLOBAL_RANGE

/* The special ranges of RFC 6890, with the flags that refuse each. */
static const struct {
    int family;
    uint8_t prefix[16], bits;
    int64_t flags;
} ranges[] = {
    {AF_INET, {0}, 8, RESERVED},
    {AF_INET, {10}, 8, PRIVATE},
    {AF_INET, {100, 64}, 10, LOCAL},
    {AF_INET, {127}, 8, RESERVED},
    {AF_INET, {169, 254}, 16, RESERVED},
    {AF_INET, {172, 16}, 12, PRIVATE},
    {AF_INET, {192, 0, 0}, 24, LOCAL},
    {AF_INET, {192, 0, 2}, 24, LOCAL},
    {AF_INET, {192, 168}, 16, PRIVATE},
    {AF_INET, {198, 18}, 15, LOCAL},
    {AF_INET, {198, 51, 100}, 24, LOCAL},
    {AF_INET, {203, 0, 113}, 24, LOCAL},
    {AF_INET, {240}, 4, RESERVED},
    {AF_INET6, {0}, 127, RESERVED},
    {AF_INET6, {[10] = 0xff, 0xff}, 96, RESERVED},
    {AF_INET6, {0x01, 0x00}, 64, LOCAL},
    {AF_INET6, {0x20, 0x01}, 23, LOCAL},
    {AF_INET6, {0x20, 0x01, 0x0d, 0xb8}, 32, LOCAL},
    {AF_INET6, {0x20, 0x02}, 16, LOCAL},
    {AF_INET6, {0xfc}, 7, PRIVATE},
    {AF_INET6, {0xfe, 0x80}, 10, RESERVED},
};

bool filter_read_address(int family, const char *bytes, size_t length, uint8_t address[static 16])
{
    char text[INET6_ADDRSTRLEN] = {0};

    if (length >= sizeof text || memchr(bytes, '\0', length))
        return false;
    memcpy(text, bytes, length);
    return inet_pton(family, text, address) == 1;
}

static bool has_prefix(const uint8_t *address, const uint8_t *prefix, size_t bits)
{
    size_t whole = bits / 8;

    return memcmp(address, prefix, whole) == 0 && (address[whole] ^ prefix[whole]) >> (8 - bits % 8) == 0;
}

bool filter_ip(UNUSED Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    int family = strchr(text->bytes, ':') ? AF_INET6 : AF_INET;
    int64_t wanted = filtering->flags & (FILTER_FLAG_IPV4 | FILTER_FLAG_IPV6);
    uint8_t address[16] = {0};

    if (wanted == (family == AF_INET ? FILTER_FLAG_IPV6 : FILTER_FLAG_IPV4) ||
        !filter_read_address(family, text->bytes, text->length, address))
        return false;
    for (size_t index = 0; index < COUNT_OF(ranges); index++) {
        if (ranges[index].family == family && ranges[index].flags & filtering->flags &&
            has_prefix(address, ranges[index].prefix, ranges[index].bits))
            return false;
    }
    return give_same(result, text);
}

bool filter_mac(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    const String *wanted = filter_text_option(filtering, "separator");
    bool has_dots = text->length == strlen("0123.4567.89ab");
    size_t width = has_dots ? 4 : 2;

    if (wanted && wanted->length != 1)
        return filter_throw_option(vm, "\"separator\" option must be one character long");
    if (!has_dots && text->length != strlen("01:23:45:67:89:ab"))
        return false;

    char separator = text->bytes[width];
    if ((has_dots ? separator != '.' : separator != ':' && separator != '-') ||
        (wanted && separator != wanted->bytes[0]))
        return false;
    for (size_t at = 0; at < text->length; at++) {
        if (at % (width + 1) == width ? text->bytes[at] != separator : !ascii_is_hex(text->bytes[at]))
            return false;
    }
    return give_same(result, text);
}

static bool is_label(const char *start, const char *end, bool is_hostname)
{
    for (const char *at = start; is_hostname && at < end; at++) {
        if (!ascii_is_alphanumeric(*at) && (*at != '-' || at == start || at + 1 == end))
            return false;
    }
    return end > start && end - start <= LONGEST_LABEL;
}

bool filter_is_domain(const char *bytes, size_t length, bool is_hostname)
{
    if (!length)
        return !is_hostname;
    length -= bytes[length - 1] == '.';
    if (length > LONGEST_DOMAIN)
        return false;

    const char *end = bytes + length;
    for (const char *dot; (dot = memchr(bytes, '.', (size_t)(end - bytes))); bytes = dot + 1) {
        if (!is_label(bytes, dot, is_hostname))
            return false;
    }
    return is_label(bytes, end, is_hostname);
}

bool filter_domain(UNUSED Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    return filter_is_domain(text->bytes, text->length, filtering->flags & FILTER_FLAG_HOSTNAME) &&
           give_same(result, text);
}

static bool part_is(UrlPart part, const char *text)
{
    return part.length == strlen(text) && memcmp(part.bytes, text, part.length) == 0;
}

static bool is_web_scheme(UrlPart scheme)
{
    return bytes_compare_ignoring_case(scheme.bytes, scheme.length, "http", strlen("http")) == 0 ||
           bytes_compare_ignoring_case(scheme.bytes, scheme.length, "https", strlen("https")) == 0;
}

static bool is_web_host(UrlPart host)
{
    uint8_t address[16];

    if (host.length > 2 && host.bytes[0] == '[' && host.bytes[host.length - 1] == ']')
        return filter_read_address(AF_INET6, host.bytes + 1, host.length - 2, address);
    return filter_is_domain(host.bytes, host.length, true);
}

static bool is_user_information(UrlPart part)
{
    for (size_t at = 0; at < part.length; at++) {
        const char *byte = part.bytes + at;
        bool is_escape = *byte == '%' && at + 2 < part.length && ascii_is_digit(byte[1]) && ascii_is_hex(byte[2]);
        if (!is_escape && !ascii_is_alphanumeric(*byte) && !strchr("-._~!$&'()*+,;=:", *byte))
            return false;
    }
    return true;
}

bool filter_url(UNUSED Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    Url url;

    for (size_t at = 0; at < text->length; at++) {
        if ((uint8_t)text->bytes[at] <= ' ' || (uint8_t)text->bytes[at] > '~')
            return false;
    }
    if (!url_parse(text->bytes, text->length, &url) || !url.scheme.bytes)
        return false;
    if (!url.host.bytes && !part_is(url.scheme, "mailto") && !part_is(url.scheme, "news") &&
        !part_is(url.scheme, "file"))
        return false;
    if (is_web_scheme(url.scheme) && !is_web_host(url.host))
        return false;
    if ((filtering->flags & FILTER_FLAG_PATH_REQUIRED && !url.path.bytes) ||
        (filtering->flags & FILTER_FLAG_QUERY_REQUIRED && !url.query.bytes))
        return false;
    return is_user_information(url.user) && is_user_information(url.password) && give_same(result, text);
}
