/* parser_state.h: one run of the parser, shared by the grammar and its helpers. */
#pragma once
#include "syntax/php/scanner.h"

typedef struct OpenBracket {
    char byte;
    bool is_offset; /* the brace of PHP 5's `$s{0}` */
    uint32_t line;
} OpenBracket;

typedef struct Parser {
    Arena *arena;
    Scanner scanner;
    ParseOptions options;
    ParseResult result;
    Token token;            /* the last one that the grammar was given */
    uint32_t line;          /* where that token ends */
    SourceSpan doc_comment; /* the last one that nothing has taken; `bytes` may be NULL */
    bool saw_yield;         /* in the function being parsed */
    bool may_take_offset;   /* PHP 5: a brace would now open an offset */
    int previous_kind;      /* PHP 5: of the token ahead of this one, as the grammar got it */
    OpenBracket *brackets;
    size_t bracket_count, bracket_capacity;
} Parser;

/* Record the error, unless there is one already, and return false. */
bool parser_fail(Parser *parser, uint32_t line, const char *format, ...) PRINTF_LIKE(3, 4);
bool parser_fail_compile(Parser *parser, const char *message);

void parser_warn(Parser *parser, ParseLevel level, uint32_t line, const char *message);

/* token_feed.c: returns the next token that the grammar wants to see. After an error it returns bison's error token. */
union PHP_GRAMMAR_STYPE;
int php_grammar_lex(union PHP_GRAMMAR_STYPE *value, Parser *parser);

/* syntax_error.c: PHP names the tokens that could have come, if they are this few. */
#define PARSER_MAX_EXPECTED 4

/* Records that the last token, whose name in the grammar is `name`, was none of those expected. */
void parser_fail_unexpected(Parser *parser, const char *name, const char *const *expected, int expected_count);
