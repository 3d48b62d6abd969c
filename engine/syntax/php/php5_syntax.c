/* php5_syntax.c: PHP 5's tokens and grouping. */
#include "syntax/php/php5_syntax.h"
#include "grammar.h"
#include "syntax/php/build.h"

#define MAX_INDIRECTIONS 16 /* of `$$$a[0]`, so that no source takes quadratic time */

/* Tokens */

static int next_meaningful(Scanner *scanner)
{
    int kind;

    do
        kind = scanner_next(scanner).kind;
    while (kind == T_WHITESPACE || kind == T_COMMENT || kind == T_DOC_COMMENT);
    return kind;
}

/* A copy shares the scanner's stack of modes, which looking past one token leaves as it is up to its depth. */
static int peek(const Parser *parser)
{
    Scanner ahead = parser->scanner;

    return next_meaningful(&ahead);
}

static bool skip_ampersand_before_new(Parser *parser)
{
    Scanner after_ampersand = parser->scanner;

    if (next_meaningful(&after_ampersand) != T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG)
        return false;
    Scanner ahead = after_ampersand;
    if (next_meaningful(&ahead) != T_NEW)
        return false;
    parser->scanner = after_ampersand;
    parser_warn(parser, PARSE_LEVEL_DEPRECATED, parser->line,
                "Assigning the return value of new by reference is deprecated");
    return true;
}

/* Words that 5.3 to 5.5 reserved are names where no statement could go on so: `function goto($page)`. */
static bool is_function_name(const Parser *parser, int kind)
{
    if (kind == T_YIELD)
        return parser->previous_kind == T_FUNCTION;
    return peek(parser) == '(';
}

static int exchange(Parser *parser, int kind, PHP_GRAMMAR_STYPE *value)
{
    SourceSpan span = parser->token.span;

    switch (kind) {
    case '.':
        return T_PHP5_CONCAT;
    case '=':
        return skip_ampersand_before_new(parser) ? T_PHP5_BIND_NEW : kind;
    case '{':
        if (!parser->may_take_offset)
            return kind;
        parser->brackets[parser->bracket_count - 1].is_offset = true;
        return '[';
    case '}':
        /* The bracket that it closed is still there, just past the top. */
        return parser->brackets && parser->brackets[parser->bracket_count].is_offset ? ']' : kind;
    case T_GOTO:
    case T_NAMESPACE:
    case T_TRAIT:
    case T_FINALLY:
    case T_INSTEADOF:
    case T_CALLABLE:
    case T_YIELD:
        if (!is_function_name(parser, kind))
            return kind;
        value->node = ast_new_text(parser->arena, AST_STRING, span.line, span.bytes, span.length);
        return T_STRING;
    default:
        return kind;
    }
}

int php5_adapt_token(Parser *parser, int kind, PHP_GRAMMAR_STYPE *value)
{
    /* In "$a[...]" a brace is no bracket, but an error. */
    if (parser->scanner.state.mode != SCANNING_OFFSET)
        kind = exchange(parser, kind, value);
    parser->may_take_offset =
        kind == T_VARIABLE || kind == ']' || (kind == T_STRING && parser->previous_kind == T_OBJECT_OPERATOR);
    parser->previous_kind = kind;
    return kind;
}

bool php5_admit_reference_argument(Parser *parser)
{
    return parser->options.is_php5 || parser_fail(parser, parser->line, "syntax error, unexpected token \"&\"");
}

/* Grouping */

Ast *php5_mark_bare(const Parser *parser, Ast *variable)
{
    return parser->options.is_php5 ? build_flagged(variable, AST_FLAG_BARE) : variable;
}

/* Returns where a variable or a property has its name, if that is a bare variable; else NULL. */
static Ast **bare_name(Ast *node)
{
    Ast **name = node->kind == AST_DYNAMIC_VARIABLE                                ? &node->child[0]
                 : node->kind == AST_PROPERTY || node->kind == AST_STATIC_PROPERTY ? &node->child[1]
                                                                                   : NULL;

    return name && (*name)->flags & AST_FLAG_BARE && !(node->flags & AST_FLAG_PARENTHESIZED) ? name : NULL;
}

static Ast *regroup_index(Ast *index)
{
    Ast *outer = index->child[0], **name = index->child[1] ? bare_name(outer) : NULL;

    if (!name)
        return index;
    for (int depth = 0; depth < MAX_INDIRECTIONS && bare_name(*name); depth++)
        name = bare_name(*name);
    index->child[0] = *name;
    *name = build_flagged(index, AST_FLAG_BARE);
    return outer;
}

static Ast *regroup_call(Parser *parser, Ast *call)
{
    Ast *callee = call->child[0], **root = &call->child[0];

    if (callee->kind == AST_PROPERTY && bare_name(callee))
        return build_node(parser, AST_METHOD_CALL, 3, (Ast *[]){callee->child[0], callee->child[1], call->child[1]});
    while ((*root)->kind == AST_INDEX && !((*root)->flags & AST_FLAG_PARENTHESIZED))
        root = &(*root)->child[0];
    Ast *property = *root;
    if (property->kind != AST_STATIC_PROPERTY || property->flags & AST_FLAG_PARENTHESIZED)
        return call;
    *root = build_variable(parser, property->child[1]);
    return build_node(parser, AST_STATIC_CALL, 3, (Ast *[]){property->child[0], call->child[0], call->child[1]});
}

Ast *php5_regroup(Parser *parser, Ast *node)
{
    if (!parser->options.is_php5)
        return node;
    return node->kind == AST_INDEX ? regroup_index(node) : regroup_call(parser, node);
}
