/* literal.c: numbers, which keep their spelling, and strings, which keep their backslashes. */
#include "syntax/fi/parser_state.h"
#include <apr_lib.h>
#include <stdlib.h>

#define SAFE_INTEGER_DIGITS 18

static const char *skip_leading_zeros(const char *at, const char *end)
{
    while (at + 1 < end && at[0] == '0' && at[1] != '.')
        at++;
    return at;
}

Ast *fi_number_literal(FiParser *parser)
{
    const char *end = parser->previous.bytes + parser->previous.length;
    const char *start = skip_leading_zeros(parser->previous.bytes, end);
    Ast *text = fi_text_node(parser, start, (size_t)(end - start));
    FiTag tag = strchr(text->text.bytes, '.') ? FI_DOUBLE : FI_INTEGER;

    if (tag == FI_INTEGER && text->text.length <= SAFE_INTEGER_DIGITS)
        return fi_int_node(parser, strtoll(text->text.bytes, NULL, 10));
    return fi_array_add(parser, fi_array_add(parser, fi_node(parser, AST_ARRAY), fi_int_node(parser, tag)), text);
}

/* Returns the `]` that closes the index which starts at `at`, or NULL if none does. */
static const char *find_index_end(FiParser *parser, const char *at, const char *end)
{
    uint32_t outer_depth = parser->depth;
    const char *found = NULL;

    if (at == end || *at != '[')
        return NULL;
    for (; at < end && !found && !parser->error; at++) {
        if (*at == '[')
            fi_descend(parser);
        else if (*at == ']' && --parser->depth == outer_depth)
            found = at;
        else if (*at != ']' && *at != '$' && !fi_name_length(at, at + 1))
            break;
    }
    parser->depth = outer_depth;
    return found;
}

static Ast *interpolate(FiParser *parser, const char *at, const char *end);

static Ast *index_key(FiParser *parser, const char *start, const char *end)
{
    const char *at = start;

    while (at < end && apr_isdigit(*at))
        at++;
    return interpolate(parser, at == end ? skip_leading_zeros(start, end) : start, end);
}

/* Reads the variable at `*at`, a dollar. If there is none, it skips the dollar and returns NULL. */
static Ast *read_variable(FiParser *parser, const char **at, const char *end)
{
    const char *start = ++*at;
    bool is_indirect = start < end && *start == '$';
    size_t length = fi_name_length(start + is_indirect, end);

    if (!length)
        return NULL;
    Ast *name = fi_text_node(parser, start + is_indirect, length);
    if (is_indirect)
        name = FI_OPERATE(parser, read, name);

    const char *bracket = *at = start + is_indirect + length, *closing = find_index_end(parser, bracket, end);
    if (!closing)
        return FI_OPERATE(parser, read, name);
    *at = closing + 1;
    if (closing == bracket + 1)
        return FI_OPERATE(parser, read_next, name);
    return FI_OPERATE(parser, read, name, index_key(parser, bracket + 1, closing));
}

static Ast *interpolate(FiParser *parser, const char *at, const char *end)
{
    Ast *parts = fi_node(parser, AST_INTERPOLATION);
    char *plain = arena_allocate(parser->arena, (size_t)(end - at) + 1);
    size_t length = 0;

    for (const char *start = at; at < end;) {
        if (*at != '$' || at + 1 == end || (at > start && at[-1] == '\\')) {
            plain[length++] = *at++;
            continue;
        }
        Ast *variable = read_variable(parser, &at, end);
        if (!variable)
            continue;
        if (length)
            ast_append(parser->arena, parts, fi_text_node(parser, plain, length));
        ast_append(parser->arena, parts, FI_OPERATE(parser, text, variable));
        length = 0;
    }
    if (length || !parts->count)
        ast_append(parser->arena, parts, fi_text_node(parser, plain, length));
    return parts->count == 1 ? parts->child[0] : parts;
}

Ast *fi_string_literal(FiParser *parser)
{
    const char *start = parser->previous.bytes;

    return interpolate(parser, start, start + strnlen(start, parser->previous.length));
}
