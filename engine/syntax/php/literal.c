/* literal.c: the values of number and string tokens. */
#include "syntax/php/literal.h"
#include "base/number.h"

/* Returns 16 for a byte that is no hexadecimal digit. */
static unsigned digit_value(char byte)
{
    if (byte >= '0' && byte <= '9')
        return (unsigned)(byte - '0');
    unsigned letter = (unsigned)((byte | 0x20) - 'a');
    return letter < 6 ? letter + 10 : 16;
}

IntegerLiteral literal_read_integer(const char *bytes, size_t length)
{
    IntegerLiteral literal = {0};
    unsigned base = 10;
    size_t at = 0;

    if (length > 1 && bytes[0] == '0') {
        int prefix = bytes[1] | 0x20;
        base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 8;
        at = base != 8 || prefix == 'o' ? 2 : 1;
    }
    for (; at < length; at++) {
        if (bytes[at] == '_')
            continue;
        unsigned digit = digit_value(bytes[at]);
        if (digit >= base) {
            literal.is_malformed = true;
            break;
        }
        literal.real = literal.real * base + digit;
        literal.overflowed = literal.overflowed || __builtin_mul_overflow(literal.integer, base, &literal.integer) ||
                             __builtin_add_overflow(literal.integer, digit, &literal.integer);
    }
    return literal;
}

static Ast *new_float(Parser *parser, uint32_t line, double real)
{
    Ast *node = ast_new(parser->arena, AST_FLOAT, line, 0, NULL);

    node->real = real;
    return node;
}

static Ast *decimal_float(Parser *parser, SourceSpan span)
{
    char *digits = arena_allocate(parser->arena, span.length + 1);
    size_t length = 0;

    for (size_t at = 0; at < span.length; at++) {
        if (span.bytes[at] != '_')
            digits[length++] = span.bytes[at];
    }
    return new_float(parser, span.line, number_parse_float(digits, length, NULL));
}

static bool is_float_syntax(SourceSpan span)
{
    if (span.length > 1 && (span.bytes[1] | 0x20) == 'x')
        return false;
    for (size_t at = 0; at < span.length; at++) {
        if (span.bytes[at] == '.' || (span.bytes[at] | 0x20) == 'e')
            return true;
    }
    return false;
}

Ast *literal_number(Parser *parser, SourceSpan span)
{
    if (is_float_syntax(span))
        return decimal_float(parser, span);

    IntegerLiteral literal = literal_read_integer(span.bytes, span.length);
    if (literal.is_malformed && !parser->options.is_php5) {
        parser_fail(parser, span.line, "Invalid numeric literal");
        return NULL;
    }
    if (!literal.overflowed)
        return ast_new_int(parser->arena, span.line, literal.integer);
    return span.bytes[0] == '0' ? new_float(parser, span.line, literal.real) : decimal_float(parser, span);
}

Ast *literal_offset(Parser *parser, SourceSpan span)
{
    int64_t integer;

    if (number_parse_canonical_int(span.bytes, span.length, &integer))
        return ast_new_int(parser->arena, span.line, integer);
    return ast_new_text(parser->arena, AST_STRING, span.line, span.bytes, span.length);
}

Ast *literal_negate_offset(Parser *parser, Ast *offset)
{
    if (offset->kind == AST_INT && offset->integer)
        return ast_new_int(parser->arena, offset->line, -offset->integer);

    const char *text = arena_format(parser->arena, "-%s", offset->kind == AST_INT ? "0" : offset->text.bytes);
    return ast_new_text(parser->arena, AST_STRING, offset->line, text, strlen(text));
}

/* Rewrites a STRING's own copy of its text, which never grows. */
typedef struct Rewriter {
    Ast *string;
    const char *in, *end;
    char *out;
    uint32_t line;
} Rewriter;

static Rewriter rewriter_start(Ast *string)
{
    char *bytes = (char *)string->text.bytes;

    return (Rewriter){string, bytes, bytes + string->text.length, bytes, string->line};
}

/* Copies one byte, and returns whether it ended a line. */
static bool rewriter_copy(Rewriter *rewriter)
{
    char byte = *rewriter->out++ = *rewriter->in++;
    bool ends_line = byte == '\n' || (byte == '\r' && *rewriter->in != '\n');

    rewriter->line += ends_line;
    return ends_line;
}

static void rewriter_finish(Rewriter *rewriter)
{
    *rewriter->out = '\0';
    rewriter->string->text.length = (size_t)(rewriter->out - rewriter->string->text.bytes);
}

/* Reads up to `most` digits. The value stops growing once it is past every code point. */
static uint32_t read_digits(Rewriter *rewriter, unsigned base, size_t most)
{
    uint32_t value = 0;

    for (; most && digit_value(*rewriter->in) < base; most--, rewriter->in++) {
        if (value <= 0x10ffff)
            value = value * base + digit_value(*rewriter->in);
    }
    return value;
}

static bool unescape_code_point(Parser *parser, Rewriter *rewriter)
{
    static const unsigned char first_bits[] = {0, 0xc0, 0xe0, 0xf0};
    const char *digits = rewriter->in += strlen("\\u{");
    uint32_t code_point = read_digits(rewriter, 16, SIZE_MAX);

    if (rewriter->in == digits || *rewriter->in++ != '}')
        return parser_fail(parser, rewriter->line, "Invalid UTF-8 codepoint escape sequence");
    if (code_point > 0x10ffff)
        return parser_fail(parser, rewriter->line, "Invalid UTF-8 codepoint escape sequence: Codepoint too large");

    int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    *rewriter->out++ = (char)(first_bits[following] | code_point >> 6 * following);
    while (following--)
        *rewriter->out++ = (char)(0x80 | (code_point >> 6 * following & 0x3f));
    return true;
}

static void unescape_octal(Parser *parser, Rewriter *rewriter)
{
    rewriter->in++;
    uint32_t value = read_digits(rewriter, 8, 3);

    if (value > 0xff)
        parser_warn(parser, PARSE_LEVEL_COMPILE_WARNING, rewriter->line,
                    arena_format(parser->arena, "Octal escape sequence overflow \\%o is greater than \\377", value));
    *rewriter->out++ = (char)value;
}

bool literal_unescape(Parser *parser, Ast *string, char quote)
{
    static const char letters[] = "nrtvef\\$", meanings[] = "\n\r\t\v\033\f\\$";
    Rewriter rewriter = rewriter_start(string);

    while (rewriter.in < rewriter.end) {
        if (rewriter.in[0] != '\\' || !rewriter.in[1]) {
            rewriter_copy(&rewriter);
            continue;
        }
        char next = rewriter.in[1];
        const char *letter = strchr(letters, next);
        if (letter || next == quote) {
            *rewriter.out++ = *(letter ? &meanings[letter - letters] : &quote);
            rewriter.in += 2;
        } else if ((next | 0x20) == 'x' && digit_value(rewriter.in[2]) < 16) {
            rewriter.in += 2;
            *rewriter.out++ = (char)read_digits(&rewriter, 16, 2);
        } else if (digit_value(next) < 8) {
            unescape_octal(parser, &rewriter);
        } else if (next != 'u' || rewriter.in[2] != '{' || parser->options.is_php5) {
            rewriter_copy(&rewriter);
        } else if (!unescape_code_point(parser, &rewriter)) {
            return false;
        }
    }
    rewriter_finish(&rewriter);
    return true;
}

Ast *literal_quoted(Parser *parser, SourceSpan span)
{
    char quote = span.bytes[span.length - 1];
    size_t opening = span.bytes[0] == quote ? 1 : 2;
    Ast *string = ast_new_text(parser->arena, AST_STRING, span.line, span.bytes + opening, span.length - opening - 1);

    if (!memchr(string->text.bytes, '\\', string->text.length))
        return string;
    if (quote == '"')
        return literal_unescape(parser, string, quote) ? string : NULL;

    Rewriter rewriter = rewriter_start(string);
    while (rewriter.in < rewriter.end) {
        rewriter.in += rewriter.in[0] == '\\' && (rewriter.in[1] == '\\' || rewriter.in[1] == '\'');
        rewriter_copy(&rewriter);
    }
    rewriter_finish(&rewriter);
    return string;
}

static bool fail_mixed_indentation(Parser *parser, uint32_t line)
{
    return parser_fail(parser, line, "Invalid indentation - tabs and spaces cannot be mixed");
}

static bool fail_short_indentation(Parser *parser, uint32_t line, SourceSpan indentation)
{
    return parser_fail(parser, line, "Invalid body indentation level (expecting an indentation level of at least %u)",
                       indentation.length);
}

/* A line with nothing on it may be indented less. */
static bool skip_indentation(Parser *parser, Rewriter *rewriter, SourceSpan indentation)
{
    for (size_t count = 0; count < indentation.length; count++, rewriter->in++) {
        char byte = *rewriter->in;
        if (byte == '\n' || byte == '\r')
            break;
        if (byte != ' ' && byte != '\t')
            return fail_short_indentation(parser, rewriter->line, indentation);
        if (byte != indentation.bytes[0])
            return fail_mixed_indentation(parser, rewriter->line);
    }
    return true;
}

/* The last part ends with the line end before the closing label, which is not part of the value. */
static bool remove_indentation(Parser *parser, Ast *part, SourceSpan indentation, bool is_first, bool is_last)
{
    Rewriter rewriter = rewriter_start(part);
    size_t dropped = 0;

    if (is_last)
        dropped = part->text.length > 1 && memcmp(rewriter.end - 2, "\r\n", 2) == 0 ? 2 : 1;
    rewriter.end -= dropped;
    if (is_first && !skip_indentation(parser, &rewriter, indentation))
        return false;
    while (rewriter.in < rewriter.end) {
        if (rewriter_copy(&rewriter) && !skip_indentation(parser, &rewriter, indentation))
            return false;
    }
    rewriter_finish(&rewriter);
    return true;
}

static bool finish_heredoc_parts(Parser *parser, Ast *parts, SourceSpan indentation, bool has_escapes)
{
    uint32_t count = parts->count;

    if (memchr(indentation.bytes, ' ', indentation.length) && memchr(indentation.bytes, '\t', indentation.length))
        return fail_mixed_indentation(parser, count ? parts->child[count - 1]->line : indentation.line);
    if (count && indentation.length && parts->child[0]->kind != AST_STRING)
        return fail_short_indentation(parser, parts->line, indentation);

    parts->count = 0;
    for (uint32_t index = 0; index < count; index++) {
        Ast *part = parts->child[index];
        if (part->kind == AST_STRING) {
            if (!remove_indentation(parser, part, indentation, index == 0, index + 1 == count))
                return false;
            if (has_escapes && !literal_unescape(parser, part, '\0'))
                return false;
        }
        if (part->kind != AST_STRING || part->text.length)
            parts->child[parts->count++] = part;
    }
    return true;
}

Ast *literal_heredoc(Parser *parser, SourceSpan start, Ast *parts, SourceSpan end)
{
    SourceSpan indentation = {end.bytes, (uint32_t)strspn(end.bytes, " \t"), end.line};

    if (!finish_heredoc_parts(parser, parts, indentation, !memchr(start.bytes, '\'', start.length)))
        return NULL;
    if (!parts->count)
        return ast_new_text(parser->arena, AST_STRING, parts->line, "", 0);
    return parts->count == 1 && parts->child[0]->kind == AST_STRING ? parts->child[0] : parts;
}
