/* answer.h: writing the programs' own pages, and redirects. */
#pragma once
#include "request/output.h"

/* Escapes byte by byte, so that text in any character set of the ASCII family passes. */
void html_append(Buffer *html, const char *text, size_t length);

/* Writes `format`, where each "%s" stands for text to be escaped and each "%u" for text to be encoded as a word of a
 * query. There are no other conversions. */
void answer_html(Vm *vm, const char *format, ...);

/* Writes the URL as a link to itself, or as text if following it could run a script. */
void answer_link(Vm *vm, const char *url);

/* The start of a page up to its heading, and its end. */
void answer_open(Vm *vm, const char *title);
void answer_close(Vm *vm);

/* A whole page of one sentence. */
void answer_notice(Vm *vm, const char *title, const char *sentence);

/* An error page. The original's own errors have status 200. Returns false. */
bool answer_failure(Vm *vm, int status, const char *sentence);

/* Writes a line to the error log. */
void tools_log(Vm *vm, int priority, const char *format, ...) PRINTF_LIKE(3, 4);

/* Whether the URL stays on this site, or leads to a host that the operator lists. Logs a refusal. */
bool redirect_is_allowed(Vm *vm, const char *url);
void answer_redirect(Vm *vm, const char *url);
