/* ini.c: a recursive-descent reader. What ends a word depends on where the word stands, so there is no scanner. */
#include "site/ini.h"
#include <apr_lib.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_DEPTH 200
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct Parser {
    IniReader *reader;
    const char *at, *end;
    int depth;
} Parser;

/* Where a run of words, quotes and variables stands. */
typedef enum Place {
    IN_VALUE,
    IN_SECTION,
    IN_OFFSET,
    IN_FALLBACK
} Place;

/* A NUL byte counts as the end. */
static char peek_at(const Parser *parser, size_t distance)
{
    return distance < (size_t)(parser->end - parser->at) ? parser->at[distance] : '\0';
}

static char peek(const Parser *parser)
{
    return peek_at(parser, 0);
}

static bool is_one_of(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static bool ends_line(char byte)
{
    return !byte || byte == '\n' || byte == '\r';
}

static void skip_blanks(Parser *parser)
{
    while (is_one_of(peek(parser), " \t"))
        parser->at++;
}

static void skip_to_line_end(Parser *parser)
{
    while (!ends_line(peek(parser)))
        parser->at++;
}

/* Steps over one byte, which may be part of a line break, and returns it. */
static char advance(Parser *parser)
{
    char byte = *parser->at++;
    if (byte == '\n' || (byte == '\r' && peek(parser) != '\n'))
        parser->reader->line++;
    return byte;
}

static bool fail(Parser *parser, const char *found, const char *expected)
{
    snprintf(parser->reader->error, sizeof parser->reader->error, "syntax error, unexpected %s%s%s", found,
             expected ? ", expecting " : "", expected ? expected : "");
    return false;
}

static bool fail_here(Parser *parser, const char *expected)
{
    char byte = peek(parser);
    if (!ends_line(byte) && byte != ';')
        return fail(parser, (char[]){'\'', byte, '\'', '\0'}, expected);
    parser->reader->line += byte != '\0';
    return fail(parser, "END_OF_LINE", expected);
}

static bool descend(Parser *parser)
{
    if (++parser->depth <= MAX_DEPTH)
        return true;
    snprintf(parser->reader->error, sizeof parser->reader->error, "nesting is deeper than %d levels", MAX_DEPTH);
    return false;
}

/* Words */

static IniKind keyword_kind(const char *word, size_t length)
{
    static const struct {
        const char *word;
        IniKind kind;
    } keywords[] = {{"true", INI_TRUE}, {"on", INI_TRUE},  {"yes", INI_TRUE},   {"false", INI_FALSE},
                    {"off", INI_FALSE}, {"no", INI_FALSE}, {"none", INI_FALSE}, {"null", INI_NULL}};

    for (size_t index = 0; index < COUNT_OF(keywords); index++) {
        if (length == strlen(keywords[index].word) && strncasecmp(word, keywords[index].word, length) == 0)
            return keywords[index].kind;
    }
    return INI_TEXT;
}

static bool fail_at_keyword(Parser *parser, IniKind kind)
{
    return fail(parser, kind == INI_TRUE ? "BOOL_TRUE" : kind == INI_FALSE ? "BOOL_FALSE" : "NULL_NULL", NULL);
}

static bool is_identifier(const char *word, size_t length)
{
    for (size_t index = 0; index < length; index++) {
        if (!apr_isalpha(word[index]) && word[index] != '_' && (index == 0 || !apr_isdigit(word[index])))
            return false;
    }
    return true;
}

/* An integer may have a sign; a number with a point may not. */
static bool is_number(const char *word, size_t length)
{
    size_t digits = 0, points = 0;
    for (size_t index = 0; index < length; index++) {
        digits += apr_isdigit(word[index]) != 0;
        points += word[index] == '.';
    }
    return digits && (digits == length || (digits + 1 == length && (points || word[0] == '-')));
}

static size_t word_length(const Parser *parser, Place place)
{
    static const char *const stops[] = {
        [IN_VALUE] = "= \t\n\r;&|^~()!\"'",
        [IN_SECTION] = "\n\r;\"']",
        [IN_OFFSET] = "\n\r;\"']",
        [IN_FALLBACK] = "\n\r;\"'}",
    };
    size_t length = 0;

    for (char byte; (byte = peek_at(parser, length)) && !strchr(stops[place], byte); length++) {
        char next = peek_at(parser, length + 1);
        if (byte == '$' && next == '{')
            break;
        if (!ends_line(next) && (byte == '$' || (byte == '\\' && place != IN_VALUE)))
            length++;
    }
    return length;
}

static void append_word(Parser *parser, size_t length, Place place, Buffer *text)
{
    Buffer name = {.heap = text->heap};
    bool may_be_constant = place != IN_SECTION && is_identifier(parser->at, length);

    if (may_be_constant)
        buffer_append(&name, parser->at, length);
    if (!may_be_constant || !parser->reader->constant(parser->reader, buffer_text(&name), text))
        buffer_append(text, parser->at, length);
    buffer_free(&name);
    parser->at += length;
}

/* Quotes and variables */

static bool read_pieces(Parser *parser, Place place, Buffer *text, IniKind *kind);

static bool at_variable(const Parser *parser)
{
    return peek(parser) == '$' && peek_at(parser, 1) == '{';
}

static bool at_fallback(const Parser *parser)
{
    return peek(parser) == ':' && peek_at(parser, 1) == '-';
}

static void append_trimmed(Buffer *text, const char *start, const char *end)
{
    while (start < end && is_one_of(*start, " \t"))
        start++;
    while (end > start && is_one_of(end[-1], " \t"))
        end--;
    buffer_append(text, start, (size_t)(end - start));
}

static bool is_name_byte(char byte)
{
    return byte && !strchr("=\n\r\t;&|^$~(){}!\"[]", byte);
}

/* `${name}` or `${name:-fallback}` */
static bool read_variable(Parser *parser, Buffer *text)
{
    const char *start = parser->at += 2;
    while (is_name_byte(peek(parser)) && !at_fallback(parser))
        parser->at++;
    if (parser->at == start)
        return fail(parser, peek(parser) == '}' ? "'}'" : "end of file", "TC_VARNAME");

    Buffer name = {.heap = text->heap};
    append_trimmed(&name, start, parser->at);
    bool is_set = parser->reader->variable(parser->reader, buffer_text(&name), text);
    buffer_free(&name);

    if (at_fallback(parser)) {
        size_t length = text->length;
        IniKind kind;
        parser->at += 2;
        if (!descend(parser) || !read_pieces(parser, IN_FALLBACK, text, &kind))
            return false;
        parser->depth--;
        if (is_set)
            text->length = length;
    }
    if (peek(parser) != '}')
        return fail(parser, "end of file", "TC_FALLBACK or '}'");
    parser->at++;
    return true;
}

static bool read_double_quoted(Parser *parser, Buffer *text)
{
    for (parser->at++; peek(parser) != '"';) {
        char next = peek_at(parser, 1);
        if (parser->at == parser->end)
            return fail(parser, "end of file", "TC_DOLLAR_CURLY or TC_QUOTED_STRING or '\"'");
        if (at_variable(parser)) {
            if (!read_variable(parser, text))
                return false;
            continue;
        }
        /* A backslash before the line's last quote is kept, for values such as "C:\folder\". */
        if (peek(parser) == '\\' && is_one_of(next, "\"\\$") && !(next == '"' && ends_line(peek_at(parser, 2))))
            parser->at++;
        buffer_append_byte(text, advance(parser));
    }
    parser->at++;
    skip_blanks(parser);
    return true;
}

static bool read_single_quoted(Parser *parser, Buffer *text)
{
    if (!memchr(parser->at + 1, '\'', (size_t)(parser->end - parser->at - 1)))
        return fail(parser, "end of file", NULL);
    for (parser->at++; peek(parser) != '\'';)
        buffer_append_byte(text, advance(parser));
    parser->at++;
    return true;
}

/* Returns how many blanks come next, if they are not part of the text that is being read. */
static size_t insignificant_blanks(const Parser *parser, size_t blanks, Place place)
{
    char after = peek_at(parser, blanks);
    return after == '"' || (place == IN_VALUE && is_one_of(after, "\n\r;")) ? blanks : 0;
}

/* Appends a run of words, blanks, quotes and variables. `*kind` is INI_NUMBER if there was just a number. */
static bool read_pieces(Parser *parser, Place place, Buffer *text, IniKind *kind)
{
    *kind = INI_TEXT;
    for (bool is_first = true;; is_first = false) {
        size_t blanks = 0;
        while (is_one_of(peek_at(parser, blanks), " \t"))
            blanks++;
        if (insignificant_blanks(parser, blanks, place) || place == IN_VALUE) {
            buffer_append(text, parser->at, blanks - insignificant_blanks(parser, blanks, place));
            parser->at += blanks;
        }

        size_t length = word_length(parser, place);
        if (!length && !at_variable(parser) && !is_one_of(peek(parser), "\"'"))
            return true;
        *kind = is_first && is_number(parser->at, length) ? INI_NUMBER : INI_TEXT;
        if (length) {
            if (place == IN_VALUE && keyword_kind(parser->at, length) != INI_TEXT)
                return fail_at_keyword(parser, keyword_kind(parser->at, length));
            append_word(parser, length, place, text);
        } else if (!(peek(parser) == '"'    ? read_double_quoted(parser, text)
                     : peek(parser) == '\'' ? read_single_quoted(parser, text)
                                            : read_variable(parser, text))) {
            return false;
        }
    }
}

/* Expressions. They compute on 32-bit integers, and the binary operators are all of one rank. */

static bool read_expression(Parser *parser, Buffer *text, IniKind *kind);

static int32_t take_integer(Buffer *text)
{
    int32_t integer = (int32_t)strtol(buffer_text(text), NULL, 10);
    text->length = 0;
    return integer;
}

static bool read_operand(Parser *parser, Buffer *text, IniKind *kind)
{
    const char *start = parser->at;
    char prefix = peek(parser);

    if (!is_one_of(prefix, "~!("))
        return read_pieces(parser, IN_VALUE, text, kind) && (parser->at > start || fail_here(parser, NULL));
    parser->at++;
    skip_blanks(parser);
    if (!descend(parser) || !(prefix == '(' ? read_expression : read_operand)(parser, text, kind))
        return false;
    parser->depth--;
    if (prefix != '(') {
        int32_t operand = take_integer(text);
        buffer_append_int(text, prefix == '~' ? ~operand : !operand);
        *kind = INI_NUMBER;
        return true;
    }
    if (peek(parser) != ')')
        return fail_here(parser, "'^' or '|' or '&' or ')'");
    parser->at++;
    skip_blanks(parser);
    return true;
}

static bool read_expression(Parser *parser, Buffer *text, IniKind *kind)
{
    if (!read_operand(parser, text, kind))
        return false;
    while (is_one_of(peek(parser), "|&^")) {
        char symbol = *parser->at++;
        int32_t left = take_integer(text);
        skip_blanks(parser);
        if (!read_operand(parser, text, kind))
            return false;
        int32_t right = take_integer(text);
        buffer_append_int(text, symbol == '|' ? left | right : symbol == '&' ? left & right : left ^ right);
        *kind = INI_NUMBER;
    }
    return true;
}

/* Statements */

static void append_unquoted(Buffer *text, const char *start, const char *end, const char *quotes)
{
    bool is_quoted = end - start > 1 && is_one_of(*start, quotes) && end[-1] == *start;
    buffer_append(text, start + is_quoted, (size_t)(end - start) - (is_quoted ? 2 : 0));
}

/* In a raw value that starts with a quote, only a semicolon after the line's last quote starts a comment. */
static void read_raw_value(Parser *parser, Buffer *text)
{
    const char *start = parser->at, *comment = NULL;

    for (; !ends_line(peek(parser)); parser->at++) {
        if (peek(parser) == ';' && !comment)
            comment = parser->at;
        else if (peek(parser) == '"' && *start == '"')
            comment = NULL;
    }
    const char *end = comment ? comment : parser->at;
    while (end > start && is_one_of(end[-1], " \t"))
        end--;
    append_unquoted(text, start, end, "\"");
}

static bool read_value(Parser *parser, IniEntry *entry)
{
    skip_blanks(parser);
    entry->kind = INI_TEXT;
    if (parser->reader->mode == INI_RAW) {
        read_raw_value(parser, &entry->value);
        return true;
    }
    if (ends_line(peek(parser)) || peek(parser) == ';')
        return true;

    size_t length = word_length(parser, IN_VALUE);
    entry->kind = keyword_kind(parser->at, length);
    if (entry->kind == INI_TEXT)
        return read_expression(parser, &entry->value, &entry->kind);
    if (entry->kind == INI_TRUE)
        buffer_append_byte(&entry->value, '1');
    parser->at += length;
    skip_blanks(parser);
    length = word_length(parser, IN_VALUE);
    if (keyword_kind(parser->at, length) != INI_TEXT)
        return fail_at_keyword(parser, keyword_kind(parser->at, length));
    return !length || fail(parser, is_identifier(parser->at, length) ? "TC_CONSTANT" : "TC_STRING", NULL);
}

static bool read_bracketed(Parser *parser, Place place, Buffer *text)
{
    const char *start = ++parser->at;
    IniKind kind;

    if (place == IN_SECTION && parser->reader->mode == INI_RAW) {
        while (!ends_line(peek(parser)) && peek(parser) != ']')
            parser->at++;
        append_unquoted(text, start, parser->at, "\"'");
    } else {
        if (place == IN_OFFSET)
            skip_blanks(parser);
        if (!read_pieces(parser, place, text, &kind))
            return false;
    }
    if (peek(parser) != ']')
        return fail(parser, "end of file", "']'");
    parser->at++;
    skip_blanks(parser);
    return true;
}

/* As in PHP, a name that `is_indented`, by spaces alone, may be a keyword. */
static bool read_entry(Parser *parser, IniEntry *entry, bool is_indented)
{
    const char *start = parser->at;

    while (is_name_byte(peek(parser)))
        parser->at++;
    if (parser->at == start)
        return fail_here(parser, NULL);
    append_trimmed(&entry->name, start, parser->at);
    entry->has_offset = peek(parser) == '[';
    if (entry->has_offset) {
        if (!read_bracketed(parser, IN_OFFSET, &entry->offset))
            return false;
        if (peek(parser) != '=')
            return peek(parser) ? fail_here(parser, "'='") : fail(parser, "end of file", "'='");
    } else if (!is_indented && keyword_kind(entry->name.bytes, entry->name.length) != INI_TEXT) {
        return fail_at_keyword(parser, keyword_kind(entry->name.bytes, entry->name.length));
    }
    skip_blanks(parser);
    if (peek(parser) != '=')
        return true; /* a name alone means nothing */
    parser->at++;
    if (!read_value(parser, entry))
        return false;
    if (!ends_line(peek(parser)) && peek(parser) != ';')
        return fail_here(parser, NULL);
    parser->reader->entry(parser->reader, entry);
    return true;
}

static bool read_statements(Parser *parser, IniEntry *entry)
{
    for (const char *start = parser->at; skip_blanks(parser), peek(parser); start = parser->at) {
        bool is_indented = parser->at > start && !memchr(start, '\t', (size_t)(parser->at - start));
        entry->name.length = entry->offset.length = entry->value.length = 0;
        if (ends_line(peek(parser))) {
            advance(parser);
        } else if (peek(parser) == ';') {
            skip_to_line_end(parser);
        } else if (peek(parser) == '[') {
            if (!read_bracketed(parser, IN_SECTION, &entry->name))
                return false;
            parser->reader->section(parser->reader, &entry->name);
        } else if (!read_entry(parser, entry, is_indented)) {
            return false;
        }
    }
    return true;
}

bool ini_read(IniReader *reader, const char *bytes, size_t length)
{
    Parser parser = {.reader = reader, .at = bytes, .end = bytes + length};
    IniEntry entry = {.name.heap = reader->heap, .offset.heap = reader->heap, .value.heap = reader->heap};

    if (length >= 3 && memcmp(bytes, BYTE_ORDER_MARK, 3) == 0)
        parser.at += 3;
    reader->line = 1;
    bool is_valid = read_statements(&parser, &entry);
    buffer_free(&entry.name);
    buffer_free(&entry.offset);
    buffer_free(&entry.value);
    return is_valid;
}
