/* literal.h: the values of number and string tokens. A function that returns NULL or false has recorded an error. */
#pragma once
#include "syntax/php/parser_state.h"

typedef struct IntegerLiteral {
    bool overflowed;   /* so its value is `real` */
    bool is_malformed; /* an octal number with an 8 or a 9; the value is that of the digits before it */
    int64_t integer;
    double real; /* not exact for a decimal number */
} IntegerLiteral;

/* Reads an integer token in any of the four bases. */
IntegerLiteral literal_read_integer(const char *bytes, size_t length);

Ast *literal_number(Parser *parser, SourceSpan span);

/* A whole string with its quotes. */
Ast *literal_quoted(Parser *parser, SourceSpan span);

/* The number in "$a[1]": an INT if it is canonical, else a STRING. */
Ast *literal_offset(Parser *parser, SourceSpan span);
Ast *literal_negate_offset(Parser *parser, Ast *offset);

/* Decodes a STRING's escapes in place. `quote` is the delimiter that a backslash escapes, or NUL in a heredoc. */
MUST_CHECK bool literal_unescape(Parser *parser, Ast *string, char quote);

/* Takes a heredoc's INTERPOLATION, whose STRINGs are still as written. Returns it, or the STRING that it comes to. */
Ast *literal_heredoc(Parser *parser, SourceSpan start, Ast *parts, SourceSpan end);
