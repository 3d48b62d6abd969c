/* compile.c: reads a pattern's delimiters and modifiers, and hands the rest to PCRE2. */
#include "lib/builtin.h"
#include "lib/pcre/regex.h"
#include "lib/standard/string/bytes.h"

typedef struct Pattern {
    const char *start, *end; /* between the delimiters */
    uint32_t options, extra_options;
} Pattern;

static bool read_delimiters(Vm *vm, const String *text, Pattern *pattern)
{
    static const char openings[] = "([{<", closings[] = ")]}>";
    const char *at = text->bytes, *end = string_end(text);

    while (ascii_is_space(*at))
        at++;
    char opening = *at;
    if (at == end || ascii_is_alphanumeric(opening) || opening == '\\' || !opening) {
        builtin_warning(vm, at == end ? "Empty regular expression"
                                      : "Delimiter must not be alphanumeric, backslash, or NUL byte");
        return false;
    }
    const char *bracket = strchr(openings, opening);
    char closing = *(bracket ? &closings[bracket - openings] : &opening);
    pattern->start = ++at;
    for (size_t depth = 1; at < end; at += *at == '\\' ? 2 : 1) {
        if (*at == closing && !--depth) {
            pattern->end = at;
            return true;
        }
        depth += *at == opening;
    }
    builtin_warning(vm, "No ending %sdelimiter '%c' found", bracket ? "matching " : "", closing);
    return false;
}

static bool read_modifiers(Vm *vm, const String *text, Pattern *pattern)
{
    static const uint32_t options[256] = {
        ['i'] = PCRE2_CASELESS,
        ['m'] = PCRE2_MULTILINE,
        ['n'] = PCRE2_NO_AUTO_CAPTURE,
        ['s'] = PCRE2_DOTALL,
        ['x'] = PCRE2_EXTENDED,
        ['A'] = PCRE2_ANCHORED,
        ['D'] = PCRE2_DOLLAR_ENDONLY,
        ['J'] = PCRE2_DUPNAMES,
        ['U'] = PCRE2_UNGREEDY,
        /* \C could end a match inside a character, where PCRE2 must not be started. */
        ['u'] = PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C,
    };

    for (const char *at = pattern->end + 1; at < string_end(text); at++) {
        pattern->options |= options[(uint8_t)*at];
#ifdef PCRE2_EXTRA_CASELESS_RESTRICT
        if (*at == 'r') {
            pattern->extra_options |= PCRE2_EXTRA_CASELESS_RESTRICT;
            continue;
        }
#endif
        if (!*at) {
            builtin_warning(vm, "NUL byte is not a valid modifier");
            return false;
        }
        if (!options[(uint8_t)*at] && !strchr("SX \n\r", *at)) {
            builtin_warning(vm, "Unknown modifier '%c'", *at);
            return false;
        }
    }
    return true;
}

pcre2_code *regex_compile(Vm *vm, const String *text)
{
    Pattern pattern = {.options = PCRE2_USE_OFFSET_LIMIT};
    PCRE2_UCHAR message[256];
    size_t error_offset;
    int error;

    if (!read_delimiters(vm, text, &pattern) || !read_modifiers(vm, text, &pattern))
        return NULL;

    pcre2_compile_context *context = pattern.extra_options ? pcre2_compile_context_create(NULL) : NULL;
    if (context)
        pcre2_set_compile_extra_options(context, pattern.extra_options);
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern.start, (size_t)(pattern.end - pattern.start), pattern.options,
                                     &error, &error_offset, context);
    pcre2_compile_context_free(context);
    if (!code) {
        pcre2_get_error_message(error, message, sizeof message);
        builtin_warning(vm, "Compilation failed: %s at offset %zu", (const char *)message, error_offset);
    }
    return code;
}
