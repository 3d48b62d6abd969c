/* build.c: the parser's steps through the tokens, and the nodes that it makes. */
#include "syntax/fi/parser.h"
#include "syntax/fi/parser_state.h"
#include <apr_lib.h>

void fi_advance(FiParser *parser)
{
    if (parser->error)
        return;
    parser->previous = parser->token;
    parser->token = fi_scan(&parser->scanner);
}

bool fi_accept(FiParser *parser, int kind)
{
    if (parser->token.kind != kind)
        return false;
    fi_advance(parser);
    return true;
}

void fi_expect(FiParser *parser, int kind)
{
    if (!fi_accept(parser, kind))
        fi_fail(parser, NULL);
}

void fi_fail(FiParser *parser, const char *detail)
{
    if (parser->error)
        return;
    parser->error = detail ? arena_format(parser->arena, "parse error: %s", detail) : "parse error";
    if (parser->token.kind != FI_TOKEN_EOF && parser->token.kind != FI_TOKEN_TEXT)
        parser->previous = parser->token;
    parser->token.kind = FI_TOKEN_EOF;
}

void fi_descend(FiParser *parser)
{
    if (++parser->depth > FI_MAX_DEPTH)
        fi_fail(parser, "brackets or blocks are nested too deeply");
}

void fi_ascend(FiParser *parser)
{
    parser->depth--;
}

Ast *fi_node(FiParser *parser, AstKind kind)
{
    return ast_new(parser->arena, kind, parser->previous.line, 0, NULL);
}

Ast *fi_int_node(FiParser *parser, int64_t integer)
{
    return ast_new_int(parser->arena, parser->previous.line, integer);
}

Ast *fi_text_node(FiParser *parser, const char *bytes, size_t length)
{
    return ast_new_text(parser->arena, AST_STRING, parser->previous.line, bytes, length);
}

Ast *fi_array_add(FiParser *parser, Ast *array, Ast *value)
{
    return ast_append(parser->arena, array, AST_NODE(parser->arena, AST_ELEMENT, value->line, value, NULL));
}

Ast *fi_call_node(FiParser *parser, const FiCallee *callee, bool is_silent, size_t count, Ast *const *arguments)
{
    Ast *builtin = fi_node(parser, AST_BUILTIN), *list = fi_node(parser, AST_LIST);

    builtin->builtin = &callee->function;
    ast_append(parser->arena, list, fi_int_node(parser, (int64_t)parser->previous.end * 2 + is_silent));
    for (size_t i = 0; i < count && arguments[i]; i++)
        ast_append(parser->arena, list, arguments[i]);
    return AST_NODE(parser->arena, AST_CALL, parser->previous.line, builtin, list);
}

Ast *fi_complaint_node(FiParser *parser, const char *message)
{
    return FI_OPERATE(parser, complain, fi_text_node(parser, message, strlen(message)));
}

char *fi_lowercase_word(FiParser *parser)
{
    char *word = arena_copy(parser->arena, parser->previous.bytes, parser->previous.length);

    for (char *at = word; *at; at++)
        *at = (char)apr_tolower(*at);
    return word;
}
