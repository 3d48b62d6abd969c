/* parser_state.h: what the files of the PHP/FI parser share.
 * After an error every token is the end of the file, so each function still returns a node, which is thrown away. */
#pragma once
#include "syntax/ast.h"
#include "syntax/fi/callees.h"
#include "syntax/fi/scanner.h"
#include <string.h>

typedef enum FiShape {
    FI_SHAPE_COMPUTED,
    FI_SHAPE_CONDITION, /* which no operator but `&&` and `||` takes */
    FI_SHAPE_VARIABLE,  /* $a */
    FI_SHAPE_ELEMENT,   /* $a[key] */
    FI_SHAPE_NEXT,      /* $a[] */
} FiShape;

/* An expression, with the parts that its place may need instead of its value. */
typedef struct FiTerm {
    Ast *value;
    FiShape shape;
    Ast *name, *key;
} FiTerm;

typedef struct FiParser {
    Arena *arena;
    FiScanner scanner;
    FiToken token, previous;
    FiTerm first_operand; /* if it has a value: it is parsed already, and starts the next expression */
    uint32_t depth, function_depth;
    Ast *definitions;  /* an AST_ARRAY of the unit's functions, as the operation `begin` takes it */
    const char *error; /* or NULL; `previous` is then where it was found */
} FiParser;

/* build.c */

void fi_advance(FiParser *parser);
bool fi_accept(FiParser *parser, int kind);
void fi_expect(FiParser *parser, int kind);

/* Records a parse error at the next token, unless there is one. `detail` may be NULL. */
void fi_fail(FiParser *parser, const char *detail);

/* Bracket each recursion. Past FI_MAX_DEPTH the first is an error. */
void fi_descend(FiParser *parser);
void fi_ascend(FiParser *parser);

/* These make nodes at the line of the previous token. */
Ast *fi_node(FiParser *parser, AstKind kind);
Ast *fi_int_node(FiParser *parser, int64_t integer);
Ast *fi_text_node(FiParser *parser, const char *bytes, size_t length);
Ast *fi_array_add(FiParser *parser, Ast *array, Ast *value); /* returns `array` */

/* `arguments` ends at `count` or at the first NULL. */
Ast *fi_call_node(FiParser *parser, const FiCallee *callee, bool is_silent, size_t count, Ast *const *arguments);

#define FI_OPERATE(parser, name, ...) \
    ({ \
        Ast *operands_of_##name[] = {NULL, __VA_ARGS__}; \
        fi_call_node(parser, &fi_operation_##name, false, COUNT_OF(operands_of_##name) - 1, operands_of_##name + 1); \
    })

/* A call that reports the message when control reaches it. */
Ast *fi_complaint_node(FiParser *parser, const char *message);

/* Returns the previous token in lower case. */
char *fi_lowercase_word(FiParser *parser);

/* literal.c: the previous token's value. */

Ast *fi_number_literal(FiParser *parser);
Ast *fi_string_literal(FiParser *parser);

/* expression.c */

bool fi_token_is_keyword(const FiToken *token);
bool fi_starts_expression(const FiToken *token);
AstOperator fi_operator_of(int kind);
FiTerm fi_parse_expression(FiParser *parser);
FiTerm fi_parse_variable(FiParser *parser);
Ast *fi_parse_variable_name(FiParser *parser);
Ast *fi_parse_condition(FiParser *parser);

/* The value, or all the elements of a bare variable. */
Ast *fi_whole_value(FiParser *parser, FiTerm term);

/* Returns `change`, or an error in its place if the target is like `$$a[1]`. */
Ast *fi_checked_change(FiParser *parser, FiTerm target, Ast *change);
