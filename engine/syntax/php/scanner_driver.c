/* scanner_driver.c: keeps the scanner's place, line and modes, and hands each token to the mode that is current. */
#include "base/byte_block.h"
#include "syntax/php/scanner_modes.h"
#include <string.h>

void scanner_start(Scanner *scanner, Arena *arena, const char *source, size_t length, ParseOptions options)
{
    const char *copy = arena_copy(arena, source, length);

    *scanner = (Scanner){
        .arena = arena,
        .source = copy,
        .cursor = copy,
        .end = copy + length,
        .line = 1,
        .short_open_tag = options.short_open_tag,
        .is_php5 = options.is_php5,
        .asp_tags = options.asp_tags,
        .state.mode = options.starts_in_code ? SCANNING_CODE : SCANNING_HTML,
    };
    if (options.skips_shebang && copy[0] == '#' && copy[1] == '!') {
        const char *newline = memchr(copy, '\n', length);
        if (newline) {
            scanner->cursor = newline + 1;
            scanner->line++;
        }
    }
}

void scanner_push_mode(Scanner *scanner, ScannerMode mode)
{
    if (scanner->depth == scanner->capacity)
        (void)ARENA_PUSH(scanner->arena, scanner->outer_states, scanner->capacity);
    scanner->outer_states[scanner->depth++] = scanner->state;
    scanner->state.mode = mode;
}

void scanner_pop_mode(Scanner *scanner)
{
    if (scanner->depth)
        scanner->state = scanner->outer_states[--scanner->depth];
}

uint32_t scanner_count_lines(const char *bytes, size_t length)
{
    uint32_t lines = 0;
    size_t at = 0;

    for (; at + BYTE_BLOCK_SIZE < length; at += BYTE_BLOCK_SIZE) {
        ByteBlock block = block_at(bytes + at), next = block_at(bytes + at + 1);
        for (uint32_t ends = block_bits((block == '\n') | ((block == '\r') & (next != '\n'))); ends; ends &= ends - 1)
            lines++;
    }
    for (; at < length; at++)
        if (UNLIKELY((uint8_t)bytes[at] <= '\r'))
            lines += bytes[at] == '\n' || (bytes[at] == '\r' && (at + 1 == length || bytes[at + 1] != '\n'));
    return lines;
}

static int scan_in_mode(Scanner *scanner)
{
    switch (scanner->state.mode) {
    case SCANNING_CODE:
        return scan_code(scanner);
    case SCANNING_HTML:
        return scan_html(scanner);
    case SCANNING_PROPERTY:
        return scan_property(scanner);
    case SCANNING_VARIABLE_NAME:
        return scan_variable_name(scanner);
    case SCANNING_OFFSET:
        return scan_offset(scanner);
    case SCANNING_HEREDOC_END:
        return scan_heredoc_end(scanner);
    default:
        return scan_template(scanner);
    }
}

Token scanner_next(Scanner *scanner)
{
    Token token = {.span = {.bytes = scanner->cursor, .line = scanner->line}};

    if (scanner->cursor == scanner->end)
        return token;
    do
        token.kind = scan_in_mode(scanner);
    while (token.kind == SCAN_AGAIN);
    token.span.length = (uint32_t)(scanner->cursor - token.span.bytes);
    if (token.kind != T_STRING && token.kind != T_VARIABLE)
        scanner->line += scanner_count_lines(token.span.bytes, token.span.length);
    return token;
}
