/* syntax_error.c: words a syntax error as PHP does. */
#include "grammar.h"
#include <string.h>

#define SHOWN_LENGTH 30

/* Whether the grammar's name for a token describes it ("integer"), and is not just how it is written ("while"). */
static bool is_description(const char *name)
{
    static const char *const descriptions[] = {
        "end of file",   "integer",         "floating-point number",
        "identifier",    "variable",        "fully qualified name",
        "T_INLINE_HTML", "namespaced name", "namespace-relative name",
        "number",        "string content",  "quoted string",
        "variable name", "heredoc start",   "heredoc end",
    };

    for (size_t index = 0; index < COUNT_OF(descriptions); index++) {
        if (strcmp(name, descriptions[index]) == 0)
            return true;
    }
    return false;
}

static const char *describe_expected(Arena *arena, const char *name)
{
    if (is_description(name))
        return name;
    if (strcmp(name, "ampersand") == 0)
        return "token \"&\"";
    if (name[0] == '\'')
        return name[1] == '"' ? "'\"'" : arena_format(arena, "\"%c\"", name[1]);
    return arena_format(arena, "\"%s\"", name);
}

/* Shows the start of the token's first line, without its own quotes. */
static const char *describe_with_text(Arena *arena, const char *name, Token token)
{
    const char *text = token.span.bytes;
    const char *newline = memchr(text, '\n', token.span.length);
    size_t length = newline ? (size_t)(newline - text) : token.span.length;

    if (token.kind == T_CONSTANT_ENCAPSED_STRING && (*text == '"' || *text == '\''))
        name = *text == '"' ? "double-quoted string" : "single-quoted string";
    if (length && (*text == '"' || *text == '\'')) {
        text++;
        length--;
    }
    if (length && (text[length - 1] == '"' || text[length - 1] == '\''))
        length--;
    if (length > SHOWN_LENGTH + strlen("..."))
        return arena_format(arena, "%s \"%.*s...\"", name, SHOWN_LENGTH, text);
    return arena_format(arena, "%s \"%.*s\"", name, (int)length, text);
}

static const char *describe_unexpected(Arena *arena, const char *name, Token token)
{
    switch (token.kind) {
    case '\0':
        return name;
    case '"':
        return "double-quote mark";
    case T_BAD_CHARACTER:
        return arena_format(arena, "character 0x%02X", (unsigned char)token.span.bytes[0]);
    case T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG:
        return describe_expected(arena, name);
    default:
        if (is_description(name))
            return describe_with_text(arena, name, token);
        return arena_format(arena, "token %s", describe_expected(arena, name));
    }
}

void parser_fail_unexpected(Parser *parser, const char *name, const char *const *expected, int expected_count)
{
    Arena *arena = parser->arena;
    const char *message = describe_unexpected(arena, name, parser->token);

    for (int index = 0; index < expected_count; index++)
        message = arena_format(arena, "%s%s %s", message, index ? " or" : ", expecting",
                               describe_expected(arena, expected[index]));
    parser_fail(parser, parser->line, "syntax error, unexpected %s", message);
}
