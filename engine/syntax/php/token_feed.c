/* token_feed.c: between the scanner and the grammar. It drops what has no meaning, gives tokens their values, and
 * matches brackets, which makes for better errors than the grammar could give. */
#include "grammar.h"
#include "syntax/php/literal.h"
#include "syntax/php/php5_syntax.h"
#include <string.h>

static void open_bracket(Parser *parser, char byte)
{
    if (parser->bracket_count == parser->bracket_capacity)
        (void)ARENA_PUSH(parser->arena, parser->brackets, parser->bracket_capacity);
    parser->brackets[parser->bracket_count++] = (OpenBracket){byte, false, parser->line};
}

/* `closing` is NUL at the end of the source. */
static bool close_bracket(Parser *parser, char closing)
{
    if (!parser->bracket_count)
        return !closing || parser_fail(parser, parser->line, "Unmatched '%c'", closing);

    OpenBracket open = parser->brackets[--parser->bracket_count];
    if (closing == (open.byte == '(' ? ')' : open.byte == '[' ? ']' : '}'))
        return true;
    return parser_fail(parser, parser->line, "Unclosed '%c'%s%s", open.byte,
                       open.line == parser->line ? "" : arena_format(parser->arena, " on line %u", open.line),
                       closing ? arena_format(parser->arena, " does not match '%c'", closing) : "");
}

static bool check_comment(Parser *parser, SourceSpan span)
{
    bool is_block = span.bytes[0] == '/' && span.bytes[1] == '*';

    if (is_block && (span.length < 4 || memcmp(span.bytes + span.length - 2, "*/", 2) != 0)) {
        const char *message = arena_format(parser->arena, "Unterminated comment starting line %u", span.line);
        if (!parser->options.is_php5)
            return parser_fail(parser, span.line, "%s", message);
        parser_warn(parser, PARSE_LEVEL_COMPILE_WARNING, span.line, message);
    }
    return true;
}

static void warn_of_cast(Parser *parser, const char *written, const char *canonical)
{
    parser_warn(parser, PARSE_LEVEL_DEPRECATED, parser->line,
                arena_format(parser->arena, "Non-canonical cast (%s) is deprecated, use the (%s) cast instead", written,
                             canonical));
}

/* The scanner has matched the word, so its first letter and its length tell which one it is. */
static bool check_cast(Parser *parser, Token token)
{
    const char *word = token.span.bytes + strspn(token.span.bytes, "( \t");
    size_t length = strcspn(word, " \t)");
    int initial = word[0] | 0x20;

    if (parser->options.is_php5)
        return true;
    if (initial == 'r')
        return parser_fail(parser, parser->line, "The (real) cast has been removed, use (float) instead");
    if (initial == 'd')
        warn_of_cast(parser, "double", "float");
    else if (token.kind == T_STRING_CAST && initial == 'b')
        warn_of_cast(parser, "binary", "string");
    else if (token.kind == T_INT_CAST && length > strlen("int"))
        warn_of_cast(parser, "integer", "int");
    else if (token.kind == T_BOOL_CAST && length > strlen("bool"))
        warn_of_cast(parser, "boolean", "bool");
    return true;
}

static Ast *text_node(Parser *parser, SourceSpan span, size_t skipped)
{
    return ast_new_text(parser->arena, AST_STRING, span.line, span.bytes + skipped, span.length - skipped);
}

static Ast *name_node(Parser *parser, SourceSpan span, size_t skipped, uint32_t flag)
{
    Ast *name = text_node(parser, span, skipped);

    name->kind = AST_NAME;
    name->flags = flag;
    return name;
}

/* A heredoc's text is decoded at its end, when its indentation is known. */
static Ast *template_text(Parser *parser, SourceSpan span, ScannerMode mode)
{
    Ast *string = text_node(parser, span, 0);

    if (mode != SCANNING_QUOTES && mode != SCANNING_BACKTICKS)
        return string;
    return literal_unescape(parser, string, mode == SCANNING_QUOTES ? '"' : '`') ? string : NULL;
}

/* For the kinds from T_LNUMBER to T_NUM_STRING. Returns NULL after an error. */
static Ast *token_node(Parser *parser, Token token, ScannerMode mode)
{
    switch (token.kind) {
    case T_LNUMBER:
    case T_DNUMBER:
        return literal_number(parser, token.span);
    case T_NAME_FULLY_QUALIFIED:
        return name_node(parser, token.span, 1, AST_FLAG_FULLY_QUALIFIED);
    case T_NAME_RELATIVE:
        return name_node(parser, token.span, strlen("namespace\\"), AST_FLAG_RELATIVE);
    case T_NAME_QUALIFIED:
        return name_node(parser, token.span, 0, AST_FLAG_QUALIFIED);
    case T_VARIABLE:
        return text_node(parser, token.span, 1);
    case T_ENCAPSED_AND_WHITESPACE:
        return template_text(parser, token.span, mode);
    case T_CONSTANT_ENCAPSED_STRING:
        return literal_quoted(parser, token.span);
    case T_NUM_STRING:
        return literal_offset(parser, token.span);
    default:
        return text_node(parser, token.span, 0);
    }
}

/* Does what a token without a node calls for. Returns false after an error. */
static bool notice_token(Parser *parser, Token token)
{
    switch (token.kind) {
    case T_DOC_COMMENT:
        parser->doc_comment = token.span;
        return check_comment(parser, token.span);
    case T_COMMENT:
        return check_comment(parser, token.span);
    case T_INT_CAST:
    case T_DOUBLE_CAST:
    case T_STRING_CAST:
    case T_BOOL_CAST:
        return check_cast(parser, token);
    case '(':
    case '[':
    case '{':
    case T_ATTRIBUTE:
    case T_CURLY_OPEN:
    case T_DOLLAR_OPEN_CURLY_BRACES:
        open_bracket(parser, token.span.bytes[token.span.length - 1]);
        return true;
    case '}':
        parser->doc_comment.bytes = NULL;
        return close_bracket(parser, '}');
    case ')':
    case ']':
    case '\0':
        return close_bracket(parser, (char)token.kind);
    default:
        return true;
    }
}

static int next_token(PHP_GRAMMAR_STYPE *value, Parser *parser)
{
    for (;;) {
        ScannerMode mode = parser->scanner.state.mode;
        Token token = scanner_next(&parser->scanner);

        if (token.kind == T_WHITESPACE || token.kind == T_OPEN_TAG)
            continue;
        parser->token = token;
        parser->line = token.kind == T_CLOSE_TAG ? token.span.line : parser->scanner.line;
        if (token.kind >= T_LNUMBER && token.kind <= T_NUM_STRING) {
            value->node = token_node(parser, token, mode);
            return value->node ? token.kind : PHP_GRAMMAR_error;
        }
        if (mode != SCANNING_OFFSET && !notice_token(parser, token))
            return PHP_GRAMMAR_error;
        if (token.kind == T_COMMENT || token.kind == T_DOC_COMMENT)
            continue;
        value->span = token.span;
        return token.kind == T_CLOSE_TAG ? ';' : token.kind == T_OPEN_TAG_WITH_ECHO ? T_ECHO : token.kind;
    }
}

int php_grammar_lex(PHP_GRAMMAR_STYPE *value, Parser *parser)
{
    int kind = next_token(value, parser);

    return parser->options.is_php5 ? php5_adapt_token(parser, kind, value) : kind;
}
