/* scanner.h: the tokens of a PHP/FI page. */
#pragma once
#include "base/attributes.h"

/* Any other token is a single character, and its own kind. A `>` that closes the tag is a ';'. */
typedef enum FiTokenKind {
    FI_TOKEN_EOF = 256,
    FI_TOKEN_STRAY, /* a byte that starts no token, or a literal that does not end */
    FI_TOKEN_TEXT,
    FI_TOKEN_WORD,
    FI_TOKEN_VARIABLE, /* its text, like the next three's, is without the marks around it */
    FI_TOKEN_VARIABLE_VARIABLE,
    FI_TOKEN_CHARACTER,
    FI_TOKEN_STRING,
    FI_TOKEN_NUMBER,
    FI_TOKEN_IDLE_BRACE, /* a `}` before `else` or `elseif`, which closes nothing */
    FI_TOKEN_EQUAL,
    FI_TOKEN_NOT_EQUAL,
    FI_TOKEN_LESS_OR_EQUAL,
    FI_TOKEN_GREATER_OR_EQUAL,
    FI_TOKEN_AND,
    FI_TOKEN_OR,
    FI_TOKEN_INCREMENT,
    FI_TOKEN_DECREMENT,
    FI_TOKEN_COMPOUND, /* `+=` and its kin */
} FiTokenKind;

typedef struct FiToken {
    int kind;
    const char *bytes; /* in the source */
    size_t length;
    size_t end;    /* the offset after it */
    uint32_t line; /* of its last byte */
} FiToken;

/* Start one with the source, the three options, and a `line` of 1. */
typedef struct FiScanner {
    const char *source;
    size_t length, offset;
    uint32_t line;
    bool is_in_code, skips_shebang, skips_hash_lines;
    bool is_in_condition; /* where `>` compares */
    size_t open_brackets; /* of that condition */
} FiScanner;

FiToken fi_scan(FiScanner *scanner);

/* Whether the token is this keyword, which is in lower case. */
bool fi_token_is(const FiToken *token, const char *keyword);

/* How many letters, digits and underscores the bytes start with. */
size_t fi_name_length(const char *bytes, const char *end);
