/* escapes.c: backslashes stay in a value until it is output. This adds them, removes them and decodes them. */
#include "lib/fi/values.h"
#include <apr_lib.h>

String *fi_escape(Vm *vm, const char *text, const char *special)
{
    Buffer escaped = buffer_new(vm);

    for (size_t plain; text[plain = strcspn(text, special)]; text += plain + 1) {
        buffer_append(&escaped, text, plain);
        buffer_append(&escaped, (char[]){'\\', text[plain]}, 2);
    }
    buffer_append_text(&escaped, text);
    return buffer_finish(&escaped);
}

String *fi_protect(Vm *vm, const char *text)
{
    return fi_escape(vm, text, "\\$'");
}

String *fi_strip_slashes(Vm *vm, const char *text)
{
    Buffer stripped = buffer_new(vm);

    for (; *text; text++) {
        text += text[0] == '\\' && text[1];
        buffer_append_byte(&stripped, *text);
    }
    return buffer_finish(&stripped);
}

static int digit_value(char digit)
{
    return apr_isdigit(digit) ? digit - '0' : apr_isxdigit(digit) ? apr_tolower(digit) - 'a' + 10 : 16;
}

static char read_code(const char **at, int base, int most_digits)
{
    int code = 0;

    while (most_digits-- > 0 && digit_value(**at) < base)
        code = code * base + digit_value(*(*at)++);
    return (char)code;
}

/* Reads what follows a backslash. */
static char read_escape(const char **at)
{
    static const char letters[] = "nrtab", bytes[] = "\n\r\t\a\b";

    if (digit_value(**at) < 8)
        return read_code(at, 8, 3);
    char first = *(*at)++;
    if (first == 'x' && apr_isxdigit(**at))
        return read_code(at, 16, 2);
    const char *letter = strchr(letters, first);
    return letter ? bytes[letter - letters] : first;
}

static String *decode(Vm *vm, const char *text, bool keeps_pairs)
{
    Buffer decoded = buffer_new(vm);

    for (const char *slash; (slash = strchr(text, '\\')) && slash[1];) {
        buffer_append(&decoded, text, (size_t)(slash - text) + (keeps_pairs && slash[1] == '\\'));
        text = slash + 1;
        buffer_append_byte(&decoded, read_escape(&text));
    }
    buffer_append_text(&decoded, text);
    return fi_finish(&decoded).string;
}

String *fi_decode(Vm *vm, const char *text)
{
    return decode(vm, text, false);
}

String *fi_decode_header(Vm *vm, const char *text)
{
    return decode(vm, text, true);
}

void fi_append_html(Buffer *page, const char *bytes, size_t length)
{
    static const char *const entities[] = {['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};

    for (const uint8_t *at = (const uint8_t *)bytes, *end = at + length; at < end; at++) {
        if (*at < COUNT_OF(entities) && entities[*at])
            buffer_append_text(page, entities[*at]);
        else
            buffer_append_byte(page, (char)*at);
    }
}

void fi_append_url_encoded(Buffer *buffer, const char *text)
{
    static const char digits[] = "0123456789abcdef";

    for (; *text; text++) {
        if (apr_isalnum(*text) || strchr("-./_ ", *text))
            buffer_append_byte(buffer, *text == ' ' ? '+' : *text);
        else
            buffer_append(buffer, (char[]){'%', digits[(uint8_t)*text / 16], digits[(uint8_t)*text % 16]}, 3);
    }
}

Value fi_trimmed_line(Vm *vm, String *line)
{
    size_t length = strlen(line->bytes);

    while (length && apr_isspace(line->bytes[length - 1]))
        length--;
    line = string_resize(vm, line, length);
    String *protected = fi_protect(vm, line->bytes);
    string_release(vm, line);
    return value_string(protected);
}
