/* answer.c: see answer.h. */
#include "lib/tools/answer.h"
#include "lib/standard/url/url.h"
#include "lib/tools/visit.h"
#include "request/headers.h"
#include "request/request.h"
#include <apr_lib.h>
#include <strings.h>
#include <syslog.h>

SETTING(phtml_redirect_hosts, "phtml.redirect_hosts", NULL, SETTING_SYSTEM, NULL);

void html_append(Buffer *html, const char *text, size_t length)
{
    static const char *const entities[UINT8_MAX + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#039;",
    };

    for (const char *end = text + length; text < end; text++) {
        if (entities[(uint8_t)*text])
            buffer_append_text(html, entities[(uint8_t)*text]);
        else
            buffer_append_byte(html, *text);
    }
}

void answer_html(Vm *vm, const char *format, ...)
{
    Buffer html = buffer_new(vm);
    va_list arguments;

    va_start(arguments, format);
    for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
        const char *text = va_arg(arguments, const char *);
        buffer_append(&html, format, (size_t)(mark - format));
        if (mark[1] == 'u')
            url_append_encoded(&html, text, strlen(text), URL_RAW);
        else
            html_append(&html, text, strlen(text));
    }
    va_end(arguments);
    buffer_append_text(&html, format);
    output_buffer(vm, &html);
}

void answer_open(Vm *vm, const char *title)
{
    answer_html(vm, "<html><head><title>%s</title></head>\n<body><h1>%s</h1>\n", title, title);
}

void answer_close(Vm *vm)
{
    output_text(vm, "</body></html>\n");
}

void answer_notice(Vm *vm, const char *title, const char *sentence)
{
    answer_open(vm, title);
    answer_html(vm, "<p>%s</p>\n", sentence);
    answer_close(vm);
}

bool answer_failure(Vm *vm, int status, const char *sentence)
{
    headers_set_status(vm, status);
    answer_notice(vm, "Error", sentence);
    return false;
}

void tools_log(Vm *vm, int priority, const char *format, ...)
{
    Buffer line = buffer_new(vm);
    va_list arguments;

    buffer_append_text(&line, "PHP Tools: ");
    va_start(arguments, format);
    buffer_append_vformat(&line, format, arguments);
    va_end(arguments);
    for (size_t index = 0; index < line.length; index++)
        if (apr_iscntrl(line.bytes[index]))
            line.bytes[index] = ' ';
    log_message(vm, priority, buffer_text(&line));
    buffer_free(&line);
}

/* URLs */

/* Returns what follows "scheme:" if that only fetches a document, the URL itself if it has no scheme, or NULL. Browsers
 * skip control characters in a scheme, so any colon ahead of the path counts as the end of one. */
static const char *skip_harmless_scheme(const char *url)
{
    static const char *const schemes[] = {"http:", "https:", "ftp:", "gopher:"};

    for (size_t index = 0; index < COUNT_OF(schemes); index++)
        if (strncasecmp(url, schemes[index], strlen(schemes[index])) == 0)
            return url + strlen(schemes[index]);
    return url[strcspn(url, ":/?#")] == ':' ? NULL : url;
}

void answer_link(Vm *vm, const char *url)
{
    answer_html(vm, skip_harmless_scheme(url) ? "<a href=\"%s\">%s</a>" : "%s", url, url);
}

static bool is_known_host(Vm *vm, const char *host, size_t length)
{
    const char *names = vm_format(vm, "%s %s", visit_variable(vm, "SERVER_NAME", ""),
                                  setting_string(vm, &setting_phtml_redirect_hosts)->bytes);

    for (size_t size; (size = strcspn(names += strspn(names, " \t"), " \t")); names += size)
        if (size == length && strncasecmp(names, host, length) == 0)
            return true;
    return false;
}

/* It takes only what all browsers read alike: they differ over backslashes, white space and user names. */
static bool leads_to_known_host(Vm *vm, const char *url)
{
    for (const char *at = url; *at; at++)
        if (*at == '\\' || apr_iscntrl(*at))
            return false;
    const char *rest = skip_harmless_scheme(url);
    if (!rest || *url == ' ')
        return false;
    if (strncmp(rest, "//", 2) != 0)
        return rest == url;

    const char *host = rest + 2;
    size_t length = *host == '[' ? strcspn(host, "]") + (strchr(host, ']') != NULL) : strcspn(host, ":/?#");
    const char *after = host + length;
    if (*after == ':')
        after += 1 + strspn(after + 1, "0123456789");
    return strchr("/?#", *after) && is_known_host(vm, host, length);
}

bool redirect_is_allowed(Vm *vm, const char *url)
{
    if (leads_to_known_host(vm, url))
        return true;
    tools_log(vm, LOG_WARNING, "no redirect to '%s': its host is neither this site nor in PhtmlRedirectHosts", url);
    return false;
}

void answer_redirect(Vm *vm, const char *url)
{
    Buffer line = buffer_new(vm);

    buffer_append_text(&line, "Location: ");
    for (const char *at = url; *at; at++) {
        if (apr_isgraph(*at))
            buffer_append_byte(&line, *at);
        else
            url_append_encoded(&line, at, 1, URL_RAW);
    }
    headers_add(vm, line.bytes, line.length, true, 302);
    buffer_free(&line);
}
