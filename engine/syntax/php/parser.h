/* parser.h: PHP source to a syntax tree. All memory comes from the caller's arena, so allocation may longjmp. */
#pragma once
#include "syntax/ast.h"

/* Constructs may nest until the parser's stack holds this many symbols. Chains that group to the left, such as
 * `a . b . c`, do not nest in that sense: their trees can be of any depth, so whoever walks one checks the C stack. */
#define PARSER_MAX_DEPTH 10000

typedef struct ParseOptions {
    bool short_open_tag;
    bool is_php5, asp_tags; /* see php5_syntax.h */
    bool starts_in_code;    /* as for eval(): no opening tag comes first */
    bool skips_shebang;
    bool lists_keyword_names; /* fill in the result's `keyword_names` */
} ParseOptions;

/* The values are those of PHP's E_* constants. */
typedef enum ParseLevel {
    PARSE_LEVEL_COMPILE_WARNING = 128,
    PARSE_LEVEL_DEPRECATED = 8192
} ParseLevel;

typedef struct ParseWarning {
    ParseLevel level;
    uint32_t line;
    const char *message;
} ParseWarning;

typedef struct ParseError {
    const char *message; /* NULL if there is no error */
    uint32_t line;
    bool is_compile_error; /* PHP throws CompileError, not ParseError */
} ParseError;

typedef struct ParseResult {
    Ast *tree; /* an AST_BLOCK, or NULL after an error */
    ParseError error;
    /* In source order; those before an error too. The deprecations of backticks, `case 1;` and "${a}" are not among
     * them: PHP raises those while it compiles, and the tree marks them. */
    ParseWarning *warnings;
    size_t warning_count;
    int64_t halt_offset;   /* of the data after __halt_compiler(), or -1 */
    size_t *keyword_names; /* the ascending offsets of keywords that serve as names, like `list` in `A::list()` */
    size_t keyword_name_count;
} ParseResult;

/* The source needs no NUL after it, and the result does not point into it. */
ParseResult php_parse(Arena *arena, const char *source, size_t length, ParseOptions options);
