/* meta_tags.c: get_meta_tags(). */
#include "lib/standard/file/file.h"
#include <apr_lib.h>

typedef struct Span {
    const char *bytes; /* NULL if it is absent */
    size_t length;
} Span;

static bool span_is(Span span, const char *word)
{
    return bytes_compare_ignoring_case(span.bytes, span.length, word, strlen(word)) == 0;
}

static Span read_word(const char **at)
{
    Span word = {*at, 0};
    while (apr_isalnum(**at) || (**at && strchr("-_.:", **at)))
        ++*at;
    word.length = *at - word.bytes;
    return word;
}

/* A bracket ends even a value in quotes, which may have been an apostrophe. */
static Span read_value(const char **at)
{
    if (**at != '"' && **at != '\'')
        return read_word(at);
    Span value = {*at + 1, strcspn(*at + 1, **at == '"' ? "\"<>" : "'<>")};
    *at = value.bytes + value.length + (value.bytes[value.length] == **at);
    return value;
}

static void add_tag(Vm *vm, Array **tags, Span name, Span content)
{
    String *key = string_allocate(vm, name.length);
    for (size_t i = 0; i < name.length; i++)
        key->bytes[i] = (char)(strchr(".\\+*?[^]$() ", name.bytes[i]) ? '_' : apr_tolower(name.bytes[i]));
    array_set(vm, tags, array_key_string(key), value_bytes(vm, content.bytes ? content.bytes : "", content.length));
    string_release(vm, key);
}

static void read_meta(Vm *vm, const char **at, Array **tags)
{
    Span name = {0}, content = {0};
    while (**at && **at != '>' && **at != '<') {
        Span attribute = read_word(at);
        *at += strspn(*at, " \t\r\n");
        if (**at == '=') {
            *at += 1 + strspn(*at + 1, " \t\r\n");
            Span value = read_value(at);
            name = span_is(attribute, "name") ? value : name;
            content = span_is(attribute, "content") ? value : content;
        } else if (!attribute.length && *at == attribute.bytes) {
            ++*at;
        }
    }
    if (name.bytes && **at == '>')
        add_tag(vm, tags, name, content);
}

BUILTIN(get_meta_tags, "string $filename, bool $use_include_path = false: array|false")
{
    uint32_t options = STREAM_REPORT_ERRORS | (value_is_true(&args[1]) ? STREAM_USE_INCLUDE_PATH : 0);
    String *page = argument_has_no_nul(vm, 1) ? stream_read_path(vm, args[0].string->bytes, options, NULL) : NULL;
    if (!page)
        return give(result, value_bool(false));
    Array *tags = array_new(vm, 0);
    for (const char *at = page->bytes; (at = strchr(at, '<'));) {
        bool is_closing = *++at == '/';
        at += is_closing;
        Span element = read_word(&at);
        if (is_closing && span_is(element, "head"))
            break;
        if (!is_closing && span_is(element, "meta"))
            read_meta(vm, &at, &tags);
    }
    string_release(vm, page);
    return give(result, value_array(tags));
}
