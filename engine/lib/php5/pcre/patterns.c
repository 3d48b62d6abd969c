/* patterns.c: rewriting what the first PCRE accepted and PCRE2 refuses, such as `[\w-.]` and `\y`. */
#include "lib/php5/pcre/patterns.h"
#include "lib/standard/string/bytes.h"

static bool is_one_of(char byte, const char *bytes)
{
    return byte && strchr(bytes, byte);
}

static bool is_class_escape(const char *at)
{
    return at[0] == '\\' && is_one_of(at[1], "dDsSwWhHvV");
}

/* Each copies a piece that starts at `at`, and returns its end. */

static const char *copy_through(Buffer *text, const char *at, const char *end, const char *closing)
{
    const char *found = memmem(at, (size_t)(end - at), closing, strlen(closing));
    const char *after = found ? found + strlen(closing) : end;

    buffer_append(text, at, (size_t)(after - at));
    return after;
}

static const char *copy_item(Buffer *text, const char *at, const char *end, const char *meaningless_letters)
{
    if (at[0] != '\\' || at + 1 == end) {
        buffer_append_byte(text, *at);
        return at + 1;
    }
    if (at[1] == 'Q')
        return copy_through(text, at, end, "\\E");
    bool is_plain = is_one_of(at[1], meaningless_letters);
    buffer_append(text, at + is_plain, 2 - is_plain);
    return at + 2;
}

static const char *copy_class(Buffer *text, const char *at, const char *end)
{
    const char *first = at + 1 + (at[1] == '^');
    bool follows_class = false;

    buffer_append(text, at, (size_t)(first - at));
    for (at = first; at < end && (*at != ']' || at == first);) {
        size_t name_length = at[0] == '[' && at[1] == ':' ? strspn(at + 2, "^abcdefghijklmnopqrstuvwxyz") : 0;
        bool is_named = name_length && at[2 + name_length] == ':' && at[3 + name_length] == ']';
        if (*at == '-' && (follows_class || is_class_escape(at + 1)))
            buffer_append_byte(text, '\\');
        follows_class = is_named || is_class_escape(at);
        at = is_named ? copy_through(text, at, end, ":]") : copy_item(text, at, end, "ijkmqyzABCFGIJKMORTXYZ");
    }
    return at;
}

String *php5_modernize_pattern(Vm *vm, const String *pattern, bool *evaluates)
{
    const char *at = pattern->bytes + strspn(pattern->bytes, " \t\n\r\v\f"), *modifiers = string_end(pattern);
    Buffer text = buffer_new(vm);

    while (modifiers > at && (ascii_is_alphanumeric(modifiers[-1]) || ascii_is_space(modifiers[-1])))
        modifiers--;
    *evaluates = false;
    if (modifiers - at < 2)
        return string_retain(pattern);
    buffer_append_byte(&text, *at++);
    while (at < modifiers)
        at = *at == '[' ? copy_class(&text, at, modifiers) : copy_item(&text, at, modifiers, "ijmqyFIJMOTY");
    for (at = modifiers; at < string_end(pattern); at++) {
        *evaluates |= *at == 'e';
        if (*at != 'e')
            buffer_append_byte(&text, *at);
    }
    return buffer_finish(&text);
}
