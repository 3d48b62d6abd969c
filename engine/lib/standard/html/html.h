/* html.h: escaping text for HTML, and taking markup out of it. */
#pragma once
#include "value/string.h"

/* PHP's ENT_ constants. */
typedef enum HtmlFlag {
    HTML_QUOTE_SINGLE = 1,
    HTML_QUOTE_DOUBLE = 2,
    HTML_QUOTES = HTML_QUOTE_SINGLE | HTML_QUOTE_DOUBLE,
    HTML_IGNORE_INVALID = 4,
    HTML_SUBSTITUTE_INVALID = 8,
    HTML_DOCTYPE_HTML401 = 0,
    HTML_DOCTYPE_XML1 = 16,
    HTML_DOCTYPE_XHTML = 32,
    HTML_DOCTYPE_HTML5 = 48,
    HTML_DOCTYPE_MASK = 48,
    HTML_SUBSTITUTE_DISALLOWED = 128,
} HtmlFlag;

/* These return owned strings: htmlspecialchars() and htmlentities() in the default character set. */
String *html_escape(Vm *vm, const String *text, int64_t flags, bool double_encode);
String *html_escape_all(Vm *vm, const String *text, int64_t flags, bool double_encode);

/* Returns what strip_tags() does. `allowed` is like "<a><b>", or NULL. With `spaced_tags`, "< " starts a tag too. */
String *html_strip_tags(Vm *vm, const String *text, const String *allowed, bool spaced_tags);
