/* ast_print.h: a tree as source text, in the form that PHP shows in assert() messages and in Reflection. */
#pragma once
#include "base/buffer.h"
#include "syntax/ast.h"

/* Appends an expression, a type or a function's BLOCK. Returns false, having appended only a part, if the tree is too
 * deep for the C stack to stay above `stack_limit` (see base/stack.h). */
MUST_CHECK bool ast_print(Buffer *buffer, const Ast *node, uintptr_t stack_limit);

/* Appends a string literal: in single quotes, or in double quotes if it has control characters. */
void ast_print_string(Buffer *buffer, const char *bytes, size_t length);
