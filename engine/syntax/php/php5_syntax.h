/* php5_syntax.h: how the one grammar reads PHP 5: a few tokens are exchanged, and a few nodes regrouped. */
#pragma once
#include "syntax/php/parser_state.h"

/* Returns the kind that the grammar is to see for the token just read, whose value it may change. */
int php5_adapt_token(Parser *parser, int kind, union PHP_GRAMMAR_STYPE *value);

/* Marks a variable that is a name without braces, as `$b` is in `$$b` and `$a->$b`. It does nothing in PHP 8. */
Ast *php5_mark_bare(const Parser *parser, Ast *variable);

/* Returns an INDEX or a CALL as it was built, or in PHP 5 as that groups it: `$$a[0]` is `${$a[0]}`, `$a->$b[0]()` is
 * `$a->{$b[0]}()`, and `A::$b[0]()` is `A::{$b[0]}()`. */
Ast *php5_regroup(Parser *parser, Ast *node);

/* Fails as PHP 8 does at the `&` of `f(&$a)`. */
bool php5_admit_reference_argument(Parser *parser);
