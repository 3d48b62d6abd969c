#include "site/quantity.h"
#include "value/upcalls.h"
#include <apr_lib.h>

#define FOR_COMPATIBILITY " for backwards compatibility"

typedef struct Span {
    const char *start, *end;
} Span;

static void append_escaped(Buffer *buffer, Span span)
{
    static const char special[] = "\n\r\t\f\v\\\033", letters[] = "nrtfv\\e";

    for (const char *at = span.start; at < span.end; at++) {
        const char *found = *at ? strchr(special, *at) : NULL;
        if (found)
            buffer_append_format(buffer, "\\%c", letters[found - special]);
        else
            buffer_append_format(buffer, *at < ' ' || *at > '~' ? "\\x%02X" : "%c", (uint8_t)*at);
    }
}

/* Appends `pattern` with each "%" replaced by the next of `spans`. */
static void complain(Buffer *complaint, const char *pattern, const Span *spans)
{
    for (; complaint && *pattern; pattern++) {
        if (*pattern == '%')
            append_escaped(complaint, *spans++);
        else
            buffer_append_byte(complaint, *pattern);
    }
}

static int64_t refuse(Buffer *complaint, const char *reason, Span whole)
{
    complain(complaint, "Invalid quantity \"%\": %, interpreting as \"0\"" FOR_COMPATIBILITY,
             (Span[]){whole, {reason, reason + strlen(reason)}});
    return 0;
}

static unsigned digit_value(char byte)
{
    return apr_isdigit(byte) ? (unsigned)byte - '0' : apr_isalpha(byte) ? (unsigned)apr_tolower(byte) - 'a' + 10 : 99;
}

static unsigned base_of_prefix(char letter)
{
    letter = (char)apr_tolower(letter);
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

static unsigned shift_of_multiplier(char letter)
{
    letter = (char)apr_tolower(letter);
    return letter == 'k' ? 10 : letter == 'm' ? 20 : letter == 'g' ? 30 : 0;
}

int64_t quantity_parse(const char *bytes, size_t length, Buffer *complaint)
{
    const Span whole = {bytes, bytes + length};
    const char *at = whole.start, *end = whole.end;

    while (at < end && apr_isspace(*at))
        at++;
    while (at < end && apr_isspace(end[-1]))
        end--;
    if (at == end)
        return 0;
    bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    if (at == end || !apr_isdigit(*at))
        return refuse(complaint, "no valid leading digits", whole);

    unsigned base = *at == '0' ? 8 : 10;
    if (*at == '0' && at + 1 < end && !apr_isdigit(at[1]) && !shift_of_multiplier(at[1])) {
        base = base_of_prefix(at[1]);
        if (!base) {
            complain(complaint, "Invalid prefix \"%\", interpreting as \"0\"" FOR_COMPATIBILITY, &(Span){at, at + 2});
            return 0;
        }
        at += 2;
        bool has_second_prefix = at + 1 < end && *at == '0' && base_of_prefix(at[1]) && digit_value(at[1]) >= base;
        if (at == end || apr_isspace(*at) || *at == '-' || *at == '+' || has_second_prefix)
            return refuse(complaint, "no digits after base prefix", whole);
        if (digit_value(*at) >= base)
            return refuse(complaint, "no valid leading digits", whole);
    }

    uint64_t magnitude = 0;
    bool overflows = false;
    for (; at < end && digit_value(*at) < base; at++) {
        overflows |= __builtin_mul_overflow(magnitude, base, &magnitude);
        overflows |= __builtin_add_overflow(magnitude, digit_value(*at), &magnitude);
    }
    if (overflows)
        magnitude = UINT64_MAX;
    while (at < end && apr_isspace(*at))
        at++;

    const Span number = {whole.start, at}, multiplier = {end - 1, end};
    unsigned shift = at < end ? shift_of_multiplier(end[-1]) : 0;
    overflows |= magnitude > ((uint64_t)INT64_MAX + is_negative) >> shift;
    if (at < end && !shift)
        complain(complaint, "Invalid quantity \"%\": unknown multiplier \"%\", interpreting as \"%\"" FOR_COMPATIBILITY,
                 (Span[]){whole, multiplier, number});
    else if (end - at > 1)
        complain(complaint, "Invalid quantity \"%\", interpreting as \"%%\"" FOR_COMPATIBILITY,
                 (Span[]){whole, number, multiplier});
    else if (overflows)
        complain(complaint, "Invalid quantity \"%\": value is out of range, using overflow result" FOR_COMPATIBILITY,
                 &whole);
    return (int64_t)((is_negative ? -magnitude : magnitude) << shift);
}

int64_t quantity_from_script(Vm *vm, const String *text)
{
    Buffer complaint = buffer_new(vm);
    int64_t quantity = quantity_parse(text->bytes, text->length, &complaint);

    if (complaint.length)
        raise_warning(vm, "%s", buffer_text(&complaint));
    buffer_free(&complaint);
    return quantity;
}
