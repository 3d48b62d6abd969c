/* email.c: validates mail addresses as RFC 5321 has them, except that a domain needs a dot. */
#include "lib/filter/filter.h"
#include "lib/pcre/regex.h"
#include <sys/socket.h>

#define LONGEST_ADDRESS 254
#define LONGEST_LOCAL_PART 64
#define MOST_GROUPS_BESIDE_GAP 6

/* Words with dots between them. A word is an atom, or is in quotes, where blanks need a backslash. */
#define ATOM(more) "[a-z0-9!#$%&'*+\\/=?^_`{|}~" more "-]++"
#define QUOTED(more) "\"(?:[\\x01-\\x08\\x0b\\x0c\\x0e-\\x1f!#-[\\]-\\x7f" more "]|\\\\[\\x00-\\x7f])*+\""
#define LOCAL_PART(more) "/^(" ATOM(more) "|" QUOTED(more) ")(?:\\.(?1))*+(?=@)/i"

/* Returns its length, or 0 if the text does not start with one. */
static size_t measure_local_part(Vm *vm, const String *text, bool allows_unicode)
{
    const Regex *regex = regex_find(vm, allows_unicode ? LITERAL(LOCAL_PART("\\pL\\pN") "u") : LITERAL(LOCAL_PART("")));
    Search search = search_start(regex, text, 0);

    return regex && search_next(vm, &search) ? search.offset : 0;
}

/* Neither quotes nor the backslash of an escape count. */
static size_t count_characters(const char *at, const char *end)
{
    size_t count = 0;

    for (; at < end; at += *at == '\\' ? 2 : 1)
        count += *at != '"' && (*at & 0xc0) != 0x80;
    return count;
}

static bool is_address_literal(const char *bytes, size_t length)
{
    size_t tag = strlen("IPv6:"), groups = 0;
    uint8_t address[16];

    if (length < tag || bytes_compare_ignoring_case(bytes, tag, "IPv6:", tag) != 0)
        return filter_read_address(AF_INET, bytes, length, address);
    for (size_t at = tag; at < length; at++)
        groups += bytes[at] != ':' && bytes[at - 1] == ':';
    groups += memchr(bytes, '.', length) != NULL;
    return filter_read_address(AF_INET6, bytes + tag, length - tag, address) &&
           (groups <= MOST_GROUPS_BESIDE_GAP || !memmem(bytes, length, "::", 2));
}

static bool is_mail_domain(const char *bytes, size_t length)
{
    const char *last_dot = memrchr(bytes, '.', length);

    if (length > 2 && bytes[0] == '[' && bytes[length - 1] == ']')
        return is_address_literal(bytes + 1, length - 2);
    return last_dot && ascii_is_letter(last_dot[1]) && filter_is_domain(bytes, length, true);
}

bool filter_email(Vm *vm, const String *text, const Filtering *filtering, Value *result)
{
    if (count_characters(text->bytes, string_end(text)) > LONGEST_ADDRESS)
        return false;

    size_t local = measure_local_part(vm, text, filtering->flags & FILTER_FLAG_EMAIL_UNICODE);
    return local && count_characters(text->bytes, text->bytes + local) <= LONGEST_LOCAL_PART &&
           is_mail_domain(text->bytes + local + 1, text->length - local - 1) && give_same(result, text);
}
