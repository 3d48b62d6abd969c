/* tokens.h: a source's tokens, as scripts see them. */
#pragma once
#include "syntax/php/scanner.h"
#include "value/string.h"

#define TOKEN_PARSE 1

/* It points to itself, so it must not be moved. */
typedef struct TokenReader {
    Arena arena;
    Scanner scanner;
    const size_t *keyword_names, *keyword_names_end; /* those that are still to come */
    int tokens_until_data;                           /* after __halt_compiler; -1 before it */
} TokenReader;

/* With TOKEN_PARSE among the flags, it throws for a source that does not parse. On failure there is nothing to close.
 */
MUST_CHECK bool token_reader_open(Vm *vm, TokenReader *reader, const String *source, int64_t flags);
void token_reader_close(TokenReader *reader);

/* Returns false at the end. */
bool token_reader_next(TokenReader *reader, Token *token);

/* Whether the token is white space, a comment or an opening tag. */
bool token_is_ignorable(int64_t kind);

/* "T_ECHO", or NULL. */
const char *token_name(int64_t kind);
