/* convert_filters.c: the filters that encode and decode base 64 and quoted-printable. */
#include "lib/builtin.h"
#include "request/streams/filter.h"
#include "value/encoding/base64.h"
#include <apr_lib.h>

typedef struct Converter Converter;

/* Converts from `at` on, and returns how far it got: the rest waits for more input. NULL if the input is invalid. */
typedef const char *Conversion(Converter *self, const char *at, const char *end, bool is_last, Buffer *output);

struct Converter {
    Filter filter;
    const char *name;
    Conversion *convert;
    Buffer held;
    String *line_break; /* or NULL */
    size_t line_length; /* 0 for no limit */
    size_t column;
    bool is_binary, encodes_first, is_padded;
    uint32_t bits, bit_count;
};

static const char *encode_base64(Converter *self, const char *at, const char *end, bool is_last, Buffer *output)
{
    while (end - at >= 3 || (is_last && at < end)) {
        if (self->line_length && self->column + 4 > self->line_length) {
            buffer_append_string(output, self->line_break);
            self->column = 0;
        }
        size_t count = end - at < 3 ? end - at : self->line_length ? 3 : (end - at) / 3 * 3;
        base64_append(output, at, count);
        self->column += 4;
        at += count;
    }
    return at;
}

static const char *decode_base64(Converter *self, const char *at, const char *end, UNUSED bool is_last, Buffer *output)
{
    for (; at < end; at++) {
        int digit = base64_digit_value(*at);
        if (*at == '=') {
            if (!self->is_padded && self->bit_count != 2 && self->bit_count != 4)
                return NULL;
            self->is_padded = true;
        }
        if (digit < 0)
            continue;
        if (self->is_padded)
            return NULL;
        self->bits = self->bits << 6 | digit;
        if ((self->bit_count += 6) >= 8)
            buffer_append_byte(output, (char)(self->bits >> (self->bit_count -= 8)));
    }
    return at;
}

typedef enum Likeness {
    UNLIKE,
    LIKE_SO_FAR,
    LIKE
} Likeness;

static Likeness starts_with(const char *at, const char *end, const String *prefix, bool is_last)
{
    size_t length = (size_t)(end - at) < prefix->length ? (size_t)(end - at) : prefix->length;
    if (!prefix->length || memcmp(at, prefix->bytes, length) != 0)
        return UNLIKE;
    return length == prefix->length ? LIKE : is_last ? UNLIKE : LIKE_SO_FAR;
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

static void put_quoted(Converter *self, uint8_t byte, bool is_plain, Buffer *output)
{
    if (self->line_length && self->column + (is_plain ? 2 : 4) > self->line_length) {
        buffer_append_byte(output, '=');
        buffer_append_string(output, self->line_break);
        self->column = 0;
    }
    is_plain &= !self->encodes_first || self->column;
    if (is_plain)
        buffer_append_byte(output, (char)byte);
    else
        buffer_append_format(output, "=%02X", byte);
    self->column += is_plain ? 1 : 3;
}

/* Whether the blanks ahead of `word` may end a line, and so must be encoded. As in PHP, they do not wait for more
 * input, and the input's last byte is not looked at. */
static bool may_end_line(const char *word, const char *end, const String *line_break)
{
    return starts_with(word, word < end ? end - 1 : end, line_break, false) != UNLIKE;
}

static const char *encode_quoted(Converter *self, const char *at, const char *end, bool is_last, Buffer *output)
{
    const String *line_break = self->line_break && !self->is_binary ? self->line_break : string_empty();
    while (at < end) {
        const char *word = self->is_binary ? at : skip_blanks(at, end);
        if (word > at) {
            for (bool is_plain = !may_end_line(word, end, line_break); at < word; at++)
                put_quoted(self, *at, is_plain, output);
            continue;
        }
        Likeness breaks = starts_with(at, end, line_break, is_last);
        if (breaks == LIKE_SO_FAR)
            break;
        if (breaks == LIKE) {
            buffer_append_string(output, line_break);
            self->column = 0;
            at += line_break->length;
        } else {
            put_quoted(self, *at, *at > ' ' && *at <= '~' && *at != '=', output);
            at++;
        }
    }
    return at;
}

static int hex_value(char digit)
{
    return apr_isdigit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

static const char *decode_quoted(Converter *self, const char *at, const char *end, bool is_last, Buffer *output)
{
    while (at < end) {
        if (*at != '=') {
            buffer_append_byte(output, *at++);
            continue;
        }
        if (end - at >= 3 && apr_isxdigit(at[1]) && apr_isxdigit(at[2])) {
            buffer_append_byte(output, (char)(hex_value(at[1]) << 4 | hex_value(at[2])));
            at += 3;
            continue;
        }
        const char *rest = skip_blanks(at + 1, end);
        const String *line_break = self->line_break ? self->line_break : LITERAL("\r\n");
        Likeness breaks = starts_with(rest, end, line_break, is_last);
        if (breaks == LIKE)
            at = rest + line_break->length;
        else if (breaks == LIKE_SO_FAR || rest == end || (end - at == 2 && apr_isxdigit(at[1])))
            break;
        else if (!self->line_break && (*rest == '\n' || *rest == '\r'))
            at = rest + 1;
        else
            return NULL;
    }
    return at;
}

static FilterOutcome run_converter(Vm *vm, Filter *filter, FilterCall *call)
{
    Converter *self = (Converter *)filter;
    buffer_append_string(&self->held, call->input);
    const char *end = self->held.bytes + self->held.length;
    const char *rest = self->convert(self, self->held.bytes, end, call->flush == FILTER_CLOSE, &call->output);
    self->held.length = rest ? end - rest : 0;
    if (!rest) {
        builtin_warning(vm, "Stream filter (%s): invalid byte sequence", self->name);
        return FILTER_FAILED;
    }
    memmove(self->held.bytes, rest, self->held.length);
    return call->output.length ? FILTER_PASS_ON : FILTER_FEED_ME;
}

static void free_converter(Vm *vm, Filter *filter)
{
    Converter *self = (Converter *)filter;
    buffer_free(&self->held);
    if (self->line_break)
        string_release(vm, self->line_break);
}

static void read_options(Vm *vm, Converter *self, const Array *options)
{
    const Value *option = array_find_text(options, "line-length");
    int64_t length = option ? value_to_int(vm, option) : 0;
    self->line_length = length < 4 ? 0 : length;
    self->is_binary = (option = array_find_text(options, "binary")) && value_to_bool(vm, option);
    self->encodes_first = (option = array_find_text(options, "force-encode-first")) && value_to_bool(vm, option);
    if ((self->line_length || self->convert == decode_quoted) &&
        (option = array_find_text(options, "line-break-chars")))
        self->line_break = value_to_string(vm, option);
    if (self->line_length && !self->line_break)
        self->line_break = LITERAL("\r\n");
}

static Filter *create_converter(Vm *vm, const char *name, const Value *parameters)
{
    static const FilterMethods methods = {sizeof(Converter), run_converter, free_converter};
    static const struct {
        const char *name;
        Conversion *convert;
    } conversions[] = {{"convert.base64-encode", encode_base64},
                       {"convert.base64-decode", decode_base64},
                       {"convert.quoted-printable-encode", encode_quoted},
                       {"convert.quoted-printable-decode", decode_quoted}};

    if (!value_is_undefined(parameters) && !value_is_array(parameters)) {
        builtin_warning(vm, "Stream filter (%s): invalid filter parameter", name);
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(conversions); i++) {
        if (strcasecmp(name, conversions[i].name) != 0)
            continue;
        Converter *self = (Converter *)filter_new(vm, &methods);
        self->name = conversions[i].name;
        self->convert = conversions[i].convert;
        self->held = buffer_new(vm);
        if (value_is_array(parameters))
            read_options(vm, self, parameters->array);
        return &self->filter;
    }
    return NULL;
}

STREAM_FILTER(convert, "convert.*", create_converter);
