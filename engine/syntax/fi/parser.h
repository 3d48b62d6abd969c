/* parser.h: a PHP/FI page to a syntax tree, which does all but its jumps by calling what callees.h lists. */
#pragma once
#include "syntax/php/parser.h"

/* How deeply brackets and blocks may nest. */
#define FI_MAX_DEPTH 256

typedef struct FiParseOptions {
    bool starts_in_code;
    bool skips_shebang;
    bool skips_hash_lines; /* all lines of text that start with `#` */
    /* The original ran each statement as it parsed it. So the tree runs up to a parse error, and reports it there,
     * unless this makes it the result's error. */
    bool only_checks;
} FiParseOptions;

ParseResult fi_parse(Arena *arena, const char *source, size_t length, FiParseOptions options);
