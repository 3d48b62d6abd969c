/* output.c: the page's text, Echo and Sprintf. */
#include "lib/fi/function.h"
#include "request/headers.h"
#include "request/request.h"
#include "vm/exception.h"
#include <apr_lib.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_VALUES 5
#define WIDEST_FIELD 1000000

static void write_bytes(Vm *vm, const char *bytes, size_t length)
{
    const PhtmlRequest *input = vm->request->input;

    if (!length)
        return;
    output_write(vm, bytes, length);
    if (input->host->apache && vm->stack.frame && !vm->exception && strcmp(input->method, "HEAD") == 0)
        throw_unwinding(vm, UNWINDING_EXIT);
}

void fi_output(Vm *vm, Buffer *text)
{
    write_bytes(vm, text->bytes, text->length);
    buffer_free(text);
}

/* Line ends ahead of all other output are dropped, so that Header still works after them. */
FI_OPERATION(page_text, "s")
{
    const String *text = args[0].string;
    bool drops_line_ends = vm->engine->options.interface != PHTML_COMMAND && !headers_of(vm)->are_sent;
    size_t dropped = drops_line_ends ? strspn(text->bytes, "\r\n") : 0;

    write_bytes(vm, text->bytes + dropped, text->length - dropped);
    return value_null();
}

FI_OPERATION(echo, "s|ssss")
{
    for (size_t i = 0; i < MOST_VALUES && value_is_string(&args[i]); i++) {
        String *text = fi_decode(vm, args[i].string->bytes);
        write_bytes(vm, text->bytes, text->length);
        string_release(vm, text);
    }
    return value_null();
}

/* Formats */

typedef struct Conversion {
    char flags[sizeof "-+ #0'"];
    long width, precision; /* the latter is -1 if none is given */
    bool is_long;
    char letter;
} Conversion;

static long read_count(const char **at)
{
    return apr_isdigit(**at) ? strtol(*at, (char **)at, 10) : 0;
}

/* Reads what follows a `%`. Returns false if it is not allowed. */
static bool read_conversion(const char **at, Conversion *conversion)
{
    *conversion = (Conversion){.precision = -1};
    for (; **at && strchr("-+ #0'", **at); ++*at)
        if (!strchr(conversion->flags, **at))
            conversion->flags[strlen(conversion->flags)] = **at;
    conversion->width = read_count(at);
    if (**at == '.') {
        ++*at;
        conversion->precision = read_count(at);
    }
    conversion->is_long = **at == 'l';
    *at += conversion->is_long;

    char letter = conversion->letter = *(*at)++;
    if (!letter || conversion->width > WIDEST_FIELD || conversion->precision > WIDEST_FIELD)
        return false;
    if (letter == 's' || letter == 'c')
        return !conversion->is_long && !conversion->flags[conversion->flags[0] == '-'];
    return strchr(conversion->is_long ? "diouxX" : "diouxXfeEgG", letter);
}

static void append_converted(Vm *vm, Buffer *text, const Conversion *conversion, const Value *value)
{
    char format[sizeof conversion->flags + sizeof "%*.*ld"], letter = conversion->letter;
    int width = (int)conversion->width, precision = (int)conversion->precision;

    snprintf(format, sizeof format, "%%%s*%s%s%c", conversion->flags, letter == 'c' ? "" : ".*",
             conversion->is_long ? "l" : "", letter);
    if (letter == 's') {
        String *stored = fi_text(vm, value), *decoded = fi_decode(vm, stored->bytes);
        buffer_append_format(text, format, width, precision, decoded->bytes);
        string_release(vm, stored);
        string_release(vm, decoded);
    } else if (letter == 'c') {
        buffer_append_format(text, format, width, (int)fi_integer(value));
    } else if (strchr("feEgG", letter)) {
        buffer_append_format(text, format, width, precision, fi_double(value));
    } else if (conversion->is_long) {
        buffer_append_format(text, format, width, precision, (long)fi_integer(value));
    } else {
        buffer_append_format(text, format, width, precision, (int)fi_integer(value));
    }
}

/* After the last value, or a conversion that is not allowed, the rest of the format stays as it is. */
static Value format_values(Vm *vm, const char *format, const Value *values)
{
    Buffer text = buffer_new(vm);
    const char *percent;

    for (size_t used = 0;
         used < MOST_VALUES && !value_is_undefined(&values[used]) && (percent = strchr(format, '%'));) {
        const char *end = percent + 1;
        Conversion conversion;
        if (*end != '%' && !read_conversion(&end, &conversion)) {
            fi_error(vm, "Invalid conversion %.*s in a format", (int)(end - percent), percent);
            break;
        }
        buffer_append(&text, format, (size_t)(percent - format));
        if (percent[1] == '%')
            buffer_append_byte(&text, *end++);
        else
            append_converted(vm, &text, &conversion, &values[used++]);
        format = end;
    }
    buffer_append_text(&text, format);
    return fi_finish(&text);
}

FI_OPERATION(echo_format, "sv|vvvv")
{
    String *format = fi_decode(vm, args[0].string->bytes), *text = format_values(vm, format->bytes, &args[1]).string;

    write_bytes(vm, text->bytes, text->length);
    string_release(vm, format);
    string_release(vm, text);
    return value_null();
}

FI_FORMULA(sprintf, "sv|vvvv", format_values(vm, args[0].string->bytes, &args[1]));

FI_FUNCTION(flush, "")
{
    output_flush(vm);
    return value_null();
}
