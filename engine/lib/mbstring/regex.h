/* regex.h: compiling and running Oniguruma's regular expressions, for the mb_ereg functions. */
#pragma once
#include "lib/mbstring/mbstring.h"
#include <oniguruma.h>

typedef struct RegexOptions {
    OnigOptionType flags;
    OnigSyntaxType *syntax;
} RegexOptions;

/* Those of mb_regex_set_options(), or the letters in `argument` unless that is null. */
MUST_CHECK bool regex_options(Vm *vm, const Value *argument, RegexOptions *options);

/* Whether the string is valid in the encoding of mb_regex_encoding(). */
bool regex_accepts(Vm *vm, const String *string);

/* The length of the character at `offset` in that encoding, which is 1 at the end. */
size_t regex_character_length(Vm *vm, const String *string, size_t offset);

/* Returns an expression that lasts for the request, or NULL after a warning. */
OnigRegex mb_regex_compile(Vm *vm, const String *pattern, RegexOptions options);

/* Returns where the first match from `offset` on starts, or ONIG_MISMATCH, or a lower error code. With `is_anchored`
 * it must start at `offset`. `*region` is the request's, and valid until the next search. */
int regex_search(Vm *vm, OnigRegex regex, const String *subject, size_t offset, bool is_anchored, OnigRegion **region);

/* Warns "`what`: " and the text of the error code. */
bool regex_warn(Vm *vm, const char *what, int code);

/* For settings: whether a Perl-style pattern occurs in ASCII text, whatever the case. */
bool regex_occurs_in(Vm *vm, const String *pattern, const String *subject);
