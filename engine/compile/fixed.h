/* fixed.h: expressions that have the same value throughout a request, which a table can stand for. */
#pragma once
#include "compile/body.h"

/* Literals, constants, and lists of those. */
bool ast_is_fixed(const Ast *node);

/* Returns the value of such an expression, or undefined if only run time can tell it. It emits nothing. */
Value fold_fixed(Compiler *compiler, const Ast *node);

/* Whether looking up a subject of the value's own type gives what comparing the two would. */
bool value_suits_table(const Value *value, bool is_strict);

/* The key of a value that suits a table. */
static inline ArrayKey table_key_of(const Value *value)
{
    return value_is_int(value) ? array_key_int(value->integer) : array_key_name(value->string);
}
