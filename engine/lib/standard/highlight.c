/* highlight.c: PHP source in colour, and without its comments and white space. */
#include "grammar.h"
#include "lib/builtin.h"
#include "lib/tokenizer/tokens.h"
#include "request/stream.h"

SETTING(highlight_comment, "highlight.comment", "#FF8000", SETTING_ALL, NULL);
SETTING(highlight_default, "highlight.default", "#0000BB", SETTING_ALL, NULL);
SETTING(highlight_html, "highlight.html", "#000000", SETTING_ALL, NULL);
SETTING(highlight_keyword, "highlight.keyword", "#007700", SETTING_ALL, NULL);
SETTING(highlight_string, "highlight.string", "#DD0000", SETTING_ALL, NULL);

static const Setting *colour_of(int kind)
{
    switch (kind) {
    case T_INLINE_HTML:
        return &setting_highlight_html;
    case T_COMMENT:
    case T_DOC_COMMENT:
        return &setting_highlight_comment;
    case '"':
    case T_ENCAPSED_AND_WHITESPACE:
    case T_CONSTANT_ENCAPSED_STRING:
        return &setting_highlight_string;
    case T_LNUMBER ... T_VARIABLE:
    case T_STRING_VARNAME ... T_NUM_STRING:
    case T_LINE ... T_NS_C:
    case T_OPEN_TAG ... T_CLOSE_TAG:
        return &setting_highlight_default;
    default:
        return &setting_highlight_keyword;
    }
}

static void append_escaped(Buffer *html, SourceSpan span)
{
    static const char *const escapes[256] = {['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['\t'] = "    "};

    for (size_t at = 0; at < span.length; at++) {
        const char *escape = escapes[(uint8_t)span.bytes[at]];
        if (escape)
            buffer_append_text(html, escape);
        else
            buffer_append_byte(html, span.bytes[at]);
    }
}

static void change_colour(Vm *vm, Buffer *html, const Setting *old, const Setting *new)
{
    if (old == new)
        return;
    if (old != &setting_highlight_html)
        buffer_append_text(html, "</span>");
    if (new != &setting_highlight_html)
        buffer_append_format(html, "<span style=\"color: %s\">", setting_string(vm, new)->bytes);
}

static bool highlight(Vm *vm, const String *source, bool returns, Value *result)
{
    const Setting *colour = &setting_highlight_html;
    Buffer html = buffer_new(vm);
    TokenReader reader;

    if (!token_reader_open(vm, &reader, source, 0))
        return false;
    buffer_append_format(&html, "<pre><code style=\"color: %s\">", setting_string(vm, colour)->bytes);
    for (Token token; (token = scanner_next(&reader.scanner)).kind;) {
        const Setting *next = token.kind == T_WHITESPACE ? colour : colour_of(token.kind);
        change_colour(vm, &html, colour, next);
        colour = next;
        append_escaped(&html, token.span);
    }
    change_colour(vm, &html, colour, &setting_highlight_html);
    buffer_append_text(&html, "</code></pre>");
    token_reader_close(&reader);

    if (returns)
        return give(result, value_string(buffer_finish(&html)));
    output_buffer(vm, &html);
    return give(result, value_bool(true));
}

/* Returns the owned contents of the file that the first argument names, or NULL. */
static String *read_source(Vm *vm, const Value *args)
{
    uint32_t options = STREAM_USE_INCLUDE_PATH | STREAM_REPORT_ERRORS | STREAM_FOR_INCLUDE;

    return argument_has_no_nul(vm, 1) ? stream_read_path(vm, args[0].string->bytes, options, NULL) : NULL;
}

BUILTIN(highlight_string, "string $string, bool $return = false: string|true")
{
    return highlight(vm, args[0].string, value_is_true(&args[1]), result);
}

#define HIGHLIGHT_FILE_SIGNATURE "string $filename, bool $return = false: string|bool"

BUILTIN(highlight_file, HIGHLIGHT_FILE_SIGNATURE)
{
    String *source = read_source(vm, args);

    if (!source) {
        *result = value_bool(false);
        return !vm->exception && builtin_warning(vm, "Failed opening '%s' for highlighting", args[0].string->bytes);
    }
    bool is_done = highlight(vm, source, value_is_true(&args[1]), result);
    string_release(vm, source);
    return is_done;
}

BUILTIN_ALIAS(show_source, "show_source", highlight_file, "", HIGHLIGHT_FILE_SIGNATURE);

/* The token after a heredoc's label is followed by a new line, as PHP before 7.3 required. */
static void strip(Scanner *scanner, Buffer *stripped)
{
    bool follows_space = false;

    for (Token token; (token = scanner_next(scanner)).kind;) {
        if (token.kind == T_COMMENT || token.kind == T_DOC_COMMENT || (token.kind == T_WHITESPACE && follows_space))
            continue;
        follows_space = token.kind == T_WHITESPACE || token.kind == T_END_HEREDOC;
        if (token.kind == T_WHITESPACE)
            buffer_append_byte(stripped, ' ');
        else
            buffer_append(stripped, token.span.bytes, token.span.length);
        if (token.kind == T_END_HEREDOC) {
            token = scanner_next(scanner);
            buffer_append(stripped, token.span.bytes, token.kind == T_WHITESPACE ? 0 : token.span.length);
            buffer_append_byte(stripped, '\n');
        }
    }
}

BUILTIN(php_strip_whitespace, "string $filename: string")
{
    String *source = read_source(vm, args);
    Buffer stripped = buffer_new(vm);
    TokenReader reader;

    if (source && token_reader_open(vm, &reader, source, 0)) {
        strip(&reader.scanner, &stripped);
        token_reader_close(&reader);
    }
    if (source)
        string_release(vm, source);
    return give(result, value_string(buffer_finish(&stripped)));
}
