/* rewriter.c: output_add_rewrite_var() and session.use_trans_sid. */
#include "lib/standard/url/rewriter.h"
#include "lib/builtin.h"
#include "lib/standard/html/html.h"
#include "lib/standard/url/url.h"
#include "request/buffering.h"
#include "request/request.h"
#include <apr_lib.h>

SETTING(rewriter_tags, "url_rewriter.tags", "form=", SETTING_ALL, NULL);
SETTING(rewriter_hosts, "url_rewriter.hosts", "", SETTING_ALL, NULL);
EXTERN_SETTING(output_separator);

enum {
    LONGEST_HELD_TAG = 64 * 1024 /* a longer one that spans two writes passes as it is */
};

typedef struct Rewriter {
    Buffer query, fields; /* what links and forms get */
    Buffer held;          /* a tag whose end is still to come */
    const Setting *tags, *hosts;
} Rewriter;

REQUEST_STATE(Rewriter, script_rewriter)
REQUEST_STATE(Rewriter, session_rewriter)

static bool part_is(UrlPart part, const char *text, size_t length)
{
    return part.length == length && strncasecmp(part.bytes, text, length) == 0;
}

/* Looks `name` up in "name=value,name", and returns its value. That has no bytes if the name is not listed. */
static UrlPart find_listed(const char *list, UrlPart name)
{
    for (; *(list += strspn(list, ", ")); list += strcspn(list, ",")) {
        size_t length = strcspn(list, "=,");
        const char *value = list + length + (list[length] == '=');
        if (part_is(name, list, length))
            return (UrlPart){value, strcspn(value, ",")};
    }
    return (UrlPart){0};
}

/* With no hosts listed, a form may also go to the request's own. */
static bool stays_on_site(Vm *vm, const Rewriter *rewriter, const Url *url, bool is_form)
{
    const String *hosts = setting_string(vm, rewriter->hosts);

    if (url->scheme.bytes && !part_is(url->scheme, "http", 4) && !part_is(url->scheme, "https", 5))
        return false;
    if (!url->host.bytes)
        return true;
    const char *own = is_form && !hosts->length ? request_getenv(vm, "HTTP_HOST", false) : NULL;
    return own ? part_is(url->host, own, strcspn(own, ":")) : find_listed(hosts->bytes, url->host).bytes != NULL;
}

static void append_link(Vm *vm, const Rewriter *rewriter, UrlPart link, Buffer *page)
{
    const char *fragment = memchr(link.bytes, '#', link.length);
    size_t before = fragment ? (size_t)(fragment - link.bytes) : link.length;
    Url url;

    buffer_append(page, link.bytes, before);
    if (fragment != link.bytes && url_parse(link.bytes, link.length, &url) &&
        stays_on_site(vm, rewriter, &url, false)) {
        if (memchr(link.bytes, '?', before))
            buffer_append_string(page, setting_string(vm, &setting_output_separator));
        else
            buffer_append_text(page, url.host.bytes && !url.path.bytes ? "/?" : "?");
        buffer_append(page, rewriter->query.bytes, rewriter->query.length);
    }
    buffer_append(page, link.bytes + before, link.length - before);
}

static const char *skip_spaces(const char *at, const char *end)
{
    while (at < end && apr_isspace(*at))
        at++;
    return at;
}

static UrlPart scan_name(const char **at, const char *end)
{
    const char *start = *at;

    while (*at < end && (apr_isalnum(**at) || **at == '-' || **at == ':'))
        ++*at;
    return (UrlPart){start, (size_t)(*at - start)};
}

/* Reads `= value` if that comes next, and returns the value without its quotes. */
static UrlPart scan_value(const char **at, const char *end)
{
    const char *start = skip_spaces(*at, end);

    if (start == end || *start != '=')
        return (UrlPart){0};
    start = skip_spaces(start + 1, end);
    if (start < end && (*start == '"' || *start == '\'')) {
        const char *closing = memchr(start + 1, *start, (size_t)(end - start - 1));
        *at = closing ? closing + 1 : end;
        return closing ? (UrlPart){start + 1, (size_t)(closing - start - 1)} : (UrlPart){0};
    }
    for (*at = start; *at < end && **at != '>' && !apr_isspace(**at);)
        ++*at;
    return (UrlPart){start, (size_t)(*at - start)};
}

/* Appends the tag that starts at `start`, and returns what follows it; or NULL if the text ends first. */
static const char *rewrite_tag(Vm *vm, const Rewriter *rewriter, const char *start, const char *end, Buffer *page)
{
    const char *at = start + 1;
    UrlPart tag = scan_name(&at, end), wanted = find_listed(setting_string(vm, rewriter->tags)->bytes, tag);
    bool gets_fields = wanted.bytes && part_is(tag, "form", 4);
    Url url;

    while (wanted.bytes && at < end && *at != '>') {
        UrlPart name = scan_name(&at, end), value = name.length ? scan_value(&at, end) : (UrlPart){0};
        at += !name.length;
        if (value.length && part_is(name, "action", 6))
            gets_fields &= url_parse(value.bytes, value.length, &url) && stays_on_site(vm, rewriter, &url, true);
        if (value.bytes && part_is(name, wanted.bytes, wanted.length)) {
            buffer_append(page, start, (size_t)(value.bytes - start));
            append_link(vm, rewriter, value, page);
            start = value.bytes + value.length;
        }
    }
    if (at == end)
        return NULL;
    at += wanted.bytes != NULL;
    buffer_append(page, start, (size_t)(at - start));
    if (gets_fields)
        buffer_append(page, rewriter->fields.bytes, rewriter->fields.length);
    return at;
}

static String *rewrite(Vm *vm, void *data, const Buffer *text, uint32_t operation)
{
    Rewriter *rewriter = data;
    Buffer page = buffer_new(vm);

    if (text->length)
        buffer_append(&rewriter->held, text->bytes, text->length);
    String *input = buffer_finish(&rewriter->held);
    const char *at = input->bytes, *end = at + input->length;
    for (const char *tag; rewriter->query.length && (tag = memchr(at, '<', (size_t)(end - at)));) {
        buffer_append(&page, at, (size_t)(tag - at));
        size_t length_before = page.length;
        if ((at = rewrite_tag(vm, rewriter, tag, end, &page)))
            continue;
        page.length = length_before;
        bool can_wait = !(operation & (BUFFER_FINAL | BUFFER_CLEAN)) && end - tag <= LONGEST_HELD_TAG;
        buffer_append(can_wait ? &rewriter->held : &page, tag, (size_t)(end - tag));
        at = end;
    }
    buffer_append(&page, at, (size_t)(end - at));
    string_release(vm, input);
    return buffer_finish(&page);
}

static void start(Vm *vm, Rewriter *rewriter, const Setting *tags, const Setting *hosts)
{
    Value none = value_null();

    if (rewriter->tags || !buffers_push(vm, &none, 0, BUFFER_STANDARD_ABILITIES))
        return;
    *rewriter = (Rewriter){buffer_new(vm), buffer_new(vm), buffer_new(vm), tags, hosts};
    buffers_top(vm)->name = LITERAL("URL-Rewriter");
    buffers_top(vm)->filter = rewrite;
    buffers_top(vm)->filter_data = rewriter;
}

static void append_escaped(Vm *vm, Buffer *buffer, const char *before, const String *text)
{
    String *escaped = html_escape(vm, text, HTML_QUOTES | HTML_SUBSTITUTE_INVALID, true);

    buffer_append_text(buffer, before);
    buffer_append_string(buffer, escaped);
    string_release(vm, escaped);
}

static void add_variable(Vm *vm, Rewriter *rewriter, const String *name, const String *value)
{
    if (rewriter->query.length)
        buffer_append_string(&rewriter->query, setting_string(vm, &setting_output_separator));
    url_append_encoded(&rewriter->query, name->bytes, name->length, URL_RAW);
    buffer_append_byte(&rewriter->query, '=');
    url_append_encoded(&rewriter->query, value->bytes, value->length, URL_RAW);
    append_escaped(vm, &rewriter->fields, "<input type=\"hidden\" name=\"", name);
    append_escaped(vm, &rewriter->fields, "\" value=\"", value);
    buffer_append_text(&rewriter->fields, "\" />");
}

static void forget_variables(Rewriter *rewriter)
{
    rewriter->query.length = rewriter->fields.length = 0;
}

void rewriter_set_session(Vm *vm, const String *name, const String *id, const Setting *tags, const Setting *hosts)
{
    start(vm, session_rewriter(vm), tags, hosts);
    forget_variables(session_rewriter(vm));
    add_variable(vm, session_rewriter(vm), name, id);
}

BUILTIN(output_add_rewrite_var, "string $name, string $value: bool")
{
    start(vm, script_rewriter(vm), &setting_rewriter_tags, &setting_rewriter_hosts);
    add_variable(vm, script_rewriter(vm), args[0].string, args[1].string);
    return give(result, value_bool(true));
}

BUILTIN(output_reset_rewrite_vars, ": bool")
{
    forget_variables(script_rewriter(vm));
    return give(result, value_bool(true));
}
