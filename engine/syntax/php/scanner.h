/* scanner.h: splits PHP source into tokens, white space and comments too. It finds no errors and decodes nothing, so
 * the parser and token_get_all() can share it. */
#pragma once
#include "syntax/php/parser.h"

/* A stretch of the scanner's copy of the source. */
typedef struct SourceSpan {
    const char *bytes;
    uint32_t length, line;
} SourceSpan;

/* `kind` is a T_* number from grammar.h, a punctuation character, or 0 at the end. */
typedef struct Token {
    int kind;
    SourceSpan span;
} Token;

typedef enum ScannerMode {
    SCANNING_HTML,
    SCANNING_CODE,
    SCANNING_PROPERTY, /* after `->`, where keywords are plain words */
    SCANNING_QUOTES,
    SCANNING_BACKTICKS,
    SCANNING_HEREDOC,
    SCANNING_NOWDOC,
    SCANNING_HEREDOC_END,
    SCANNING_VARIABLE_NAME, /* after `${` in a string */
    SCANNING_OFFSET         /* after `$a` and before `]` in a string */
} ScannerMode;

typedef struct ScannerState {
    ScannerMode mode;
    uint32_t label_length;
    const char *label; /* the innermost heredoc's */
} ScannerState;

typedef struct Scanner {
    Arena *arena;
    const char *source, *cursor, *end; /* a NUL stands at `end` */
    uint32_t line;                     /* the cursor's */
    bool short_open_tag, is_php5, asp_tags;
    ScannerState state;
    ScannerState *outer_states;
    size_t depth, capacity;
} Scanner;

#define SCANNER_MAX_LENGTH INT32_MAX

/* Copies the source into the arena. `length` is at most SCANNER_MAX_LENGTH. */
void scanner_start(Scanner *scanner, Arena *arena, const char *source, size_t length, ParseOptions options);

Token scanner_next(Scanner *scanner);

/* Counts line ends: LF, CR, or the two together. */
uint32_t scanner_count_lines(const char *bytes, size_t length);

static inline bool scanner_is_word_start(char byte)
{
    return (unsigned)((byte | 0x20) - 'a') < 26 || byte == '_' || (unsigned char)byte >= 0x80;
}

static inline bool scanner_is_word_byte(char byte)
{
    return scanner_is_word_start(byte) || (byte >= '0' && byte <= '9');
}
