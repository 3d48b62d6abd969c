/* parser.c: see parser.h. */
#include "syntax/tools/parser.h"
#include <string.h>
#include <strings.h>

#define OPENING "<!--"
#define CLOSING "-->"
#define LENGTH_OF(literal) (sizeof(literal) - 1)

static const char *const macro_names[] = {
#define X(identifier, name) name,
    TOOLS_MACROS(X)
#undef X
};

static ToolsMacro macro_at_start(const char *text, size_t length)
{
    ToolsMacro macro = 0;
    while (macro < MACRO_NONE && (length < strlen(macro_names[macro]) ||
                                  strncasecmp(text, macro_names[macro], strlen(macro_names[macro])) != 0))
        macro++;
    return macro;
}

ToolsMacro tools_macro_named(const char *name, size_t length)
{
    ToolsMacro macro = macro_at_start(name, length);
    return macro != MACRO_NONE && strlen(macro_names[macro]) == length ? macro : MACRO_NONE;
}

size_t tools_name_length(const char *name, const char *end)
{
    const char *at = name;
    while (at < end && !strchr(" ,()':;.{}[]-+=~!@#$%^*<>\"", *at))
        at++;
    return (size_t)(at - name);
}

bool tools_find_comment(const char *text, const char *end, ToolsComment *comment)
{
    while ((comment->start = memmem(text, (size_t)(end - text), OPENING, LENGTH_OF(OPENING)))) {
        /* The delimiters may share their hyphens, as in "<!-->". */
        for (text = comment->start + LENGTH_OF("<!"); text < end && *text != '\n'; text++) {
            if ((size_t)(end - text) >= LENGTH_OF(CLOSING) && memcmp(text, CLOSING, LENGTH_OF(CLOSING)) == 0) {
                comment->end = text + LENGTH_OF(CLOSING);
                return true;
            }
        }
    }
    return false;
}

typedef struct Parser {
    Arena *arena;
    uint32_t line;
} Parser;

static Ast *text_node(const Parser *parser, const char *start, const char *end)
{
    return ast_new_text(parser->arena, AST_STRING, parser->line, start, (size_t)(end - start));
}

/* `argument` may be NULL. */
static Ast *call_node(const Parser *parser, const char *function, Ast *argument)
{
    Ast *name = ast_new_text(parser->arena, AST_NAME, parser->line, function, strlen(function));
    Ast *arguments = ast_new(parser->arena, AST_LIST, parser->line, argument != NULL, &argument);

    name->flags = AST_FLAG_FULLY_QUALIFIED;
    return AST_NODE(parser->arena, AST_CALL, parser->line, name, arguments);
}

static void add_echo(const Parser *parser, Ast *block, Ast *value)
{
    ast_append(parser->arena, block, AST_NODE(parser->arena, AST_ECHO, parser->line, value));
}

static void add_text(const Parser *parser, Ast *block, const char *start, const char *end)
{
    if (start < end)
        add_echo(parser, block, text_node(parser, start, end));
}

/* A comment that mentions no name is the author's note, and adds nothing. */
static void add_template(const Parser *parser, Ast *page, const char *body, const char *end)
{
    Ast *filled = ast_new(parser->arena, AST_BLOCK, parser->line, 0, NULL);
    const char *copied = body;
    bool has_name = false;

    for (const char *at = body; (at = memchr(at, '$', (size_t)(end - at)));) {
        const char *dollar = at++;
        size_t length = tools_name_length(at, end);
        has_name |= length > 0;
        if (length && (dollar == body || dollar[-1] != '\\')) {
            add_text(parser, filled, copied, dollar);
            add_echo(parser, filled, call_node(parser, "tools_field", text_node(parser, at, at + length)));
            copied = at + length;
        }
    }
    if (!has_name)
        return;
    add_text(parser, filled, copied, end);
    Ast *branch = AST_NODE(parser->arena, AST_BRANCH, parser->line, call_node(parser, "tools_has_form", NULL), filled);
    ast_append(parser->arena, page, AST_NODE(parser->arena, AST_IF, parser->line, branch));
}

static void add_comment(const Parser *parser, Ast *page, ToolsComment comment)
{
    const char *body = comment.start + LENGTH_OF(OPENING), *end = comment.end - LENGTH_OF(CLOSING);
    if (body >= end)
        return;

    ToolsMacro macro = *body == '$' ? macro_at_start(body + 1, (size_t)(end - body - 1)) : MACRO_NONE;
    if (macro != MACRO_NONE)
        add_echo(parser, page, call_node(parser, "tools_macro", ast_new_int(parser->arena, parser->line, macro)));
    else if (*body == '!')
        ast_append(parser->arena, page, call_node(parser, "tools_command", text_node(parser, body + 1, end)));
    else
        add_template(parser, page, body, end);
}

ParseResult tools_parse(Arena *arena, const char *source, size_t length, ParseOptions options)
{
    Parser parser = {arena, 1};
    Ast *page = ast_new(arena, AST_BLOCK, parser.line, 0, NULL);
    const char *at = source, *end = source + length;

    if (options.skips_shebang && length >= 2 && memcmp(source, "#!", 2) == 0) {
        const char *newline = memchr(source, '\n', length);
        at = newline ? newline + 1 : end;
        parser.line++;
    }
    for (ToolsComment comment; tools_find_comment(at, end, &comment); at = comment.end) {
        add_text(&parser, page, at, comment.start);
        for (; at < comment.start; at++)
            parser.line += *at == '\n';
        add_comment(&parser, page, comment);
    }
    add_text(&parser, page, at, end);
    page->end_line = parser.line;
    return (ParseResult){.tree = page, .halt_offset = -1};
}
