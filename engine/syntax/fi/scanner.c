#include "syntax/fi/scanner.h"
#include <apr_lib.h>
#include <string.h>

static bool is_digit(int byte)
{
    return byte >= '0' && byte <= '9';
}

size_t fi_name_length(const char *bytes, const char *end)
{
    const char *at = bytes;

    while (at < end && (apr_isalnum(*at) || *at == '_'))
        at++;
    return (size_t)(at - bytes);
}

bool fi_token_is(const FiToken *token, const char *keyword)
{
    return token->kind == FI_TOKEN_WORD && token->length == strlen(keyword) &&
           strncasecmp(token->bytes, keyword, token->length) == 0;
}

/* Returns EOF's -1 past the end. */
static int byte_at(const FiScanner *scanner, size_t offset)
{
    return offset < scanner->length ? (uint8_t)scanner->source[offset] : -1;
}

static bool has_at(const FiScanner *scanner, size_t offset, const char *text)
{
    return scanner->length - offset >= strlen(text) && memcmp(scanner->source + offset, text, strlen(text)) == 0;
}

static size_t name_length_at(const FiScanner *scanner, size_t offset)
{
    return fi_name_length(scanner->source + offset, scanner->source + scanner->length);
}

/* Returns the offset after the next `text`, or the source's end. */
static size_t offset_after(const FiScanner *scanner, size_t offset, const char *text)
{
    const char *found = memmem(scanner->source + offset, scanner->length - offset, text, strlen(text));
    return found ? (size_t)(found - scanner->source) + strlen(text) : scanner->length;
}

static void move_to(FiScanner *scanner, size_t offset)
{
    for (; scanner->offset < offset; scanner->offset++)
        scanner->line += scanner->source[scanner->offset] == '\n';
}

/* Makes a token of the next `length` bytes, whose text leaves out `before` and `after` of them. */
static FiToken take_inside(FiScanner *scanner, int kind, size_t length, size_t before, size_t after)
{
    const char *bytes = scanner->source + scanner->offset + before;

    move_to(scanner, scanner->offset + length);
    return (FiToken){kind, bytes, length - before - after, scanner->offset, scanner->line};
}

static FiToken take(FiScanner *scanner, int kind, size_t length)
{
    return take_inside(scanner, kind, length, 0, 0);
}

/* Text */

static bool starts_skipped_line(const FiScanner *scanner, size_t offset)
{
    if (byte_at(scanner, offset) != '#')
        return false;
    if (offset == 0)
        return scanner->skips_hash_lines || (scanner->skips_shebang && has_at(scanner, 0, "#!"));
    return scanner->skips_hash_lines && scanner->source[offset - 1] == '\n';
}

static size_t tag_length_at(const FiScanner *scanner, size_t offset)
{
    if (byte_at(scanner, offset) != '<')
        return 0;
    return has_at(scanner, offset, "<?") ? 2 : has_at(scanner, offset, "<!?") ? 3 : 0;
}

/* Returns the text up to the next tag or skipped line. If there is none, it enters the tag. */
static FiToken scan_text(FiScanner *scanner)
{
    while (starts_skipped_line(scanner, scanner->offset))
        move_to(scanner, offset_after(scanner, scanner->offset, "\n"));
    size_t end = scanner->offset;
    while (end < scanner->length && !tag_length_at(scanner, end) && !starts_skipped_line(scanner, end))
        end++;
    if (end > scanner->offset)
        return take(scanner, FI_TOKEN_TEXT, end - scanner->offset);
    move_to(scanner, end + tag_length_at(scanner, end));
    scanner->is_in_code = true;
    return fi_scan(scanner);
}

/* Code */

/* Returns the offset after any white space and comments. */
static size_t skip_blanks(const FiScanner *scanner, size_t offset)
{
    for (int byte; (byte = byte_at(scanner, offset)) >= 0;) {
        if (apr_isspace(byte) || byte == '?')
            offset++;
        else if (byte == '#')
            offset = offset_after(scanner, offset, "\n");
        else if (has_at(scanner, offset, "/*"))
            offset = offset_after(scanner, offset + 2, "*/");
        else
            break;
    }
    return offset;
}

static FiToken scan_quoted(FiScanner *scanner, int kind, int quote)
{
    size_t end = scanner->offset + 1;

    while (end < scanner->length && byte_at(scanner, end) != quote)
        end += byte_at(scanner, end) == '\\' ? 2 : 1;
    if (end >= scanner->length)
        return take(scanner, FI_TOKEN_STRAY, 1);
    return take_inside(scanner, kind, end + 1 - scanner->offset, 1, 1);
}

static FiToken scan_number(FiScanner *scanner)
{
    size_t end = scanner->offset;

    while (is_digit(byte_at(scanner, end)))
        end++;
    end += byte_at(scanner, end) == '.';
    while (is_digit(byte_at(scanner, end)))
        end++;
    return take(scanner, FI_TOKEN_NUMBER, end - scanner->offset);
}

static FiToken scan_variable(FiScanner *scanner)
{
    size_t dollars = has_at(scanner, scanner->offset, "$$") ? 2 : 1;
    size_t length = name_length_at(scanner, scanner->offset + dollars);

    if (!length)
        return take(scanner, FI_TOKEN_STRAY, 1);
    return take_inside(scanner, dollars == 1 ? FI_TOKEN_VARIABLE : FI_TOKEN_VARIABLE_VARIABLE, dollars + length,
                       dollars, 0);
}

static FiToken scan_word(FiScanner *scanner)
{
    FiToken word = take(scanner, FI_TOKEN_WORD, name_length_at(scanner, scanner->offset));

    scanner->is_in_condition |= fi_token_is(&word, "if") || fi_token_is(&word, "elseif") || fi_token_is(&word, "while");
    return word;
}

static FiToken scan_closing_brace(FiScanner *scanner)
{
    size_t offset = skip_blanks(scanner, scanner->offset + 1);
    FiToken next = {
        .kind = FI_TOKEN_WORD, .bytes = scanner->source + offset, .length = name_length_at(scanner, offset)};

    return take(scanner, fi_token_is(&next, "else") || fi_token_is(&next, "elseif") ? FI_TOKEN_IDLE_BRACE : '}', 1);
}

static FiToken scan_punctuation(FiScanner *scanner, int byte)
{
    static const struct {
        const char *text;
        FiTokenKind kind;
    } pairs[] = {
        {"==", FI_TOKEN_EQUAL},         {"!=", FI_TOKEN_NOT_EQUAL},
        {"<=", FI_TOKEN_LESS_OR_EQUAL}, {">=", FI_TOKEN_GREATER_OR_EQUAL},
        {"&&", FI_TOKEN_AND},           {"||", FI_TOKEN_OR},
        {"++", FI_TOKEN_INCREMENT},     {"--", FI_TOKEN_DECREMENT},
        {"+=", FI_TOKEN_COMPOUND},      {"-=", FI_TOKEN_COMPOUND},
        {"&=", FI_TOKEN_COMPOUND},      {"|=", FI_TOKEN_COMPOUND},
        {"^=", FI_TOKEN_COMPOUND},
    };

    if (byte == '>' && !scanner->is_in_condition) {
        scanner->is_in_code = false;
        return take(scanner, ';', 1);
    }
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (byte == pairs[i].text[0] && byte_at(scanner, scanner->offset + 1) == pairs[i].text[1])
            return take(scanner, pairs[i].kind, 2);
    if (scanner->is_in_condition && byte == '(')
        scanner->open_brackets++;
    else if (scanner->open_brackets && byte == ')')
        scanner->is_in_condition = --scanner->open_brackets > 0;
    return take(scanner, byte && strchr(";,()[]{=<>+-*/%&|^~!@", byte) ? byte : FI_TOKEN_STRAY, 1);
}

FiToken fi_scan(FiScanner *scanner)
{
    if (!scanner->is_in_code)
        return scan_text(scanner);
    move_to(scanner, skip_blanks(scanner, scanner->offset));

    int byte = byte_at(scanner, scanner->offset);
    if (byte < 0)
        return take(scanner, FI_TOKEN_EOF, 0);
    if (byte == '"' || byte == '\'')
        return scan_quoted(scanner, byte == '"' ? FI_TOKEN_STRING : FI_TOKEN_CHARACTER, byte);
    if (is_digit(byte) || (byte == '.' && is_digit(byte_at(scanner, scanner->offset + 1))))
        return scan_number(scanner);
    if (byte == '$')
        return scan_variable(scanner);
    if (name_length_at(scanner, scanner->offset))
        return scan_word(scanner);
    return byte == '}' ? scan_closing_brace(scanner) : scan_punctuation(scanner, byte);
}
