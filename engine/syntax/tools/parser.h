/* parser.h: a PHP Tools page to a syntax tree, which echoes its text and calls the built-ins of lib/tools/macros.c. */
#pragma once
#include "syntax/php/parser.h"

/* The built-in macros: the enumerator and the name. No name starts with another. */
#define TOOLS_MACROS(X) \
    X(TOTAL, "total") \
    X(TODAY, "today") \
    X(LAST_TIME, "lasttime") \
    X(LAST_USER, "lastuser") \
    X(MODIFIED, "modtime") \
    X(VERSION, "version") \
    X(EMAIL, "email") \
    X(PLUS_EMAIL, "plusemail") \
    X(REFERRER, "http_referer") \
    X(BROWSER, "browser") \
    X(SHORT_BROWSER, "short_browser") \
    X(FILE_NAME, "filename")

typedef enum ToolsMacro {
#define X(identifier, name) MACRO_##identifier,
    TOOLS_MACROS(X)
#undef X
    MACRO_NONE
} ToolsMacro;

/* Returns the macro of exactly that name, in any case, or MACRO_NONE. */
ToolsMacro tools_macro_named(const char *name, size_t length);

/* Returns the length of the name that starts at `name`, just after a "$". It may be 0. */
size_t tools_name_length(const char *name, const char *end);

typedef struct ToolsComment {
    const char *start, *end; /* with its delimiters */
} ToolsComment;

/* Finds the first comment from `text` on that ends on the line where it starts. */
bool tools_find_comment(const char *text, const char *end, ToolsComment *comment);

/* Any text is a page, so this never fails. Of the options only `skips_shebang` applies. */
ParseResult tools_parse(Arena *arena, const char *source, size_t length, ParseOptions options);
