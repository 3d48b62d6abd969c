/* scanner_text.c: scans free text: HTML, comments, strings and heredocs. */
#include "syntax/php/scanner_modes.h"
#include <string.h>

static bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Returns the length of the opening tag at `at`, or 0 if there is none. */
static size_t open_tag_length(const Scanner *scanner, const char *at)
{
    if (at[0] != '<')
        return 0;
    if (at[1] == '%' && scanner->asp_tags)
        return at[2] == '=' ? 3 : 2;
    if (at[1] != '?')
        return scanner->is_php5 ? script_tag_length(at) : 0;
    if (at[2] == '=')
        return 3;
    if ((at[2] | 0x20) == 'p' && (at[3] | 0x20) == 'h' && (at[4] | 0x20) == 'p') {
        if (at + 5 == scanner->end)
            return 5;
        if (at[5] == ' ' || at[5] == '\t' || is_line_end(at[5]))
            return at[5] == '\r' && at[6] == '\n' ? 7 : 6;
    }
    return scanner->short_open_tag ? 2 : 0;
}

int scan_html(Scanner *scanner)
{
    const char *at = scanner->cursor;
    size_t tag_length = open_tag_length(scanner, at);

    if (tag_length) {
        scanner->cursor += tag_length;
        scanner->state.mode = SCANNING_CODE;
        return tag_length == 3 ? T_OPEN_TAG_WITH_ECHO : T_OPEN_TAG;
    }
    do
        at = memchr(at + 1, '<', (size_t)(scanner->end - at - 1));
    while (at && !open_tag_length(scanner, at));
    scanner->cursor = at ? at : scanner->end;
    return T_INLINE_HTML;
}

int scan_line_comment(Scanner *scanner)
{
    const char *at = scanner->cursor;

    while (at < scanner->end && !is_line_end(*at) &&
           !((at[0] == '?' || (at[0] == '%' && scanner->asp_tags)) && at[1] == '>'))
        at++;
    scanner->cursor = at;
    return T_COMMENT;
}

int scan_block_comment(Scanner *scanner)
{
    const char *at = scanner->cursor;
    bool is_doc = at[0] == '*' && (at[1] == ' ' || at[1] == '\t' || is_line_end(at[1]));
    const char *close = memmem(at, (size_t)(scanner->end - at), "*/", 2);

    scanner->cursor = close ? close + 2 : scanner->end;
    return is_doc ? T_DOC_COMMENT : T_COMMENT;
}

int scan_single_quoted(Scanner *scanner)
{
    for (const char *at = scanner->cursor; at < scanner->end; at += *at == '\\' ? 2 : 1) {
        if (*at == '\'') {
            scanner->cursor = at + 1;
            return T_CONSTANT_ENCAPSED_STRING;
        }
    }
    scanner->cursor = scanner->end;
    return T_ENCAPSED_AND_WHITESPACE;
}

static bool starts_substitution(const char *at)
{
    return at[0] == '$' ? scanner_is_word_start(at[1]) || at[1] == '{' : at[0] == '{' && at[1] == '$';
}

/* Returns the first `quote` or substitution that no backslash escapes, or the end. */
static const char *skip_quoted_text(const Scanner *scanner, char quote)
{
    const char *at = scanner->cursor;

    while (at < scanner->end && *at != quote && !starts_substitution(at))
        at += *at == '\\' && at + 1 < scanner->end ? 2 : 1;
    return at;
}

int scan_double_quoted(Scanner *scanner)
{
    const char *stop = skip_quoted_text(scanner, '"');

    if (*stop == '"') {
        scanner->cursor = stop + 1;
        return T_CONSTANT_ENCAPSED_STRING;
    }
    scanner->state.mode = SCANNING_QUOTES;
    return '"';
}

/* Whether the line that starts at `at` closes the heredoc. As in PHP, some byte must follow the label;
 * in PHP 5 it has its line to itself, but for a semicolon. */
static bool closes_heredoc(const Scanner *scanner, const char *at)
{
    size_t length = scanner->state.label_length;

    if (scanner->is_php5)
        return strncmp(at, scanner->state.label, length) == 0 && is_line_end(at[length + (at[length] == ';')]);
    at += strspn(at, " \t");
    return length < (size_t)(scanner->end - at) && strncmp(at, scanner->state.label, length) == 0 &&
           !scanner_is_word_byte(at[length]);
}

int scan_heredoc_start(Scanner *scanner, const char *start)
{
    const char *label = start + strcspn(start, "<");

    label += strspn(label, "< \t\"'");
    scanner->state.mode = label[-1] == '\'' ? SCANNING_NOWDOC : SCANNING_HEREDOC;
    scanner->state.label = label;
    scanner->state.label_length = (uint32_t)strcspn(label, "\"'\r\n");
    if (closes_heredoc(scanner, scanner->cursor))
        scanner->state.mode = SCANNING_HEREDOC_END;
    return T_START_HEREDOC;
}

static int scan_heredoc_text(Scanner *scanner)
{
    bool substitutes = scanner->state.mode == SCANNING_HEREDOC;
    const char *at = scanner->cursor;

    while (at < scanner->end && !(substitutes && starts_substitution(at))) {
        char byte = *at++;
        if (is_line_end(byte) && closes_heredoc(scanner, at)) {
            scanner->state.mode = SCANNING_HEREDOC_END;
            break;
        }
        if (substitutes && byte == '\\' && at < scanner->end && !is_line_end(*at))
            at++;
    }
    scanner->cursor = at;
    return T_ENCAPSED_AND_WHITESPACE;
}

int scan_heredoc_end(Scanner *scanner)
{
    scanner->cursor += strspn(scanner->cursor, " \t") + scanner->state.label_length;
    scanner->state.mode = SCANNING_CODE;
    return T_END_HEREDOC;
}

static int scan_substitution(Scanner *scanner)
{
    const char *at = scanner->cursor;

    if (at[0] == '{') {
        scanner->cursor++;
        scanner_push_mode(scanner, SCANNING_CODE);
        return T_CURLY_OPEN;
    }
    if (at[1] == '{') {
        scanner->cursor += 2;
        scanner_push_mode(scanner, SCANNING_VARIABLE_NAME);
        return T_DOLLAR_OPEN_CURLY_BRACES;
    }
    do
        at++;
    while (scanner_is_word_byte(*at));
    scanner->cursor = at;

    const char *arrow = at + (*at == '?');
    if (*at == '[')
        scanner_push_mode(scanner, SCANNING_OFFSET);
    else if (arrow[0] == '-' && arrow[1] == '>' && scanner_is_word_start(arrow[2]))
        scanner_push_mode(scanner, SCANNING_PROPERTY);
    return T_VARIABLE;
}

int scan_template(Scanner *scanner)
{
    ScannerMode mode = scanner->state.mode;

    if (mode != SCANNING_NOWDOC && starts_substitution(scanner->cursor))
        return scan_substitution(scanner);
    if (mode == SCANNING_HEREDOC || mode == SCANNING_NOWDOC)
        return scan_heredoc_text(scanner);

    char quote = mode == SCANNING_QUOTES ? '"' : '`';
    if (*scanner->cursor == quote) {
        scanner->cursor++;
        scanner->state.mode = SCANNING_CODE;
        return quote;
    }
    scanner->cursor = skip_quoted_text(scanner, quote);
    return T_ENCAPSED_AND_WHITESPACE;
}
