/* parser.c: runs the grammar over a source, and collects its errors and warnings. */
#include "grammar.h"
#include <stdarg.h>
#include <stdio.h>

bool parser_fail(Parser *parser, uint32_t line, const char *format, ...)
{
    char message[256];
    va_list arguments;

    if (parser->result.error.message)
        return false;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    parser->result.error = (ParseError){.message = arena_format(parser->arena, "%s", message), .line = line};
    return false;
}

bool parser_fail_compile(Parser *parser, const char *message)
{
    parser->result.error = (ParseError){.message = message, .line = parser->line, .is_compile_error = true};
    return false;
}

void parser_warn(Parser *parser, ParseLevel level, uint32_t line, const char *message)
{
    ParseResult *result = &parser->result;

    *ARENA_PUSH(parser->arena, result->warnings, result->warning_count) = (ParseWarning){level, line, message};
}

ParseResult php_parse(Arena *arena, const char *source, size_t length, ParseOptions options)
{
    Parser parser = {.arena = arena, .options = options, .result.halt_offset = -1, .line = 1};

    if (length > SCANNER_MAX_LENGTH) {
        parser_fail(&parser, 1, "Source is larger than 2 GB");
        return parser.result;
    }
    scanner_start(&parser.scanner, arena, source, length, options);
    if (php_grammar_parse(&parser) != 0)
        parser.result.tree = NULL;
    return parser.result;
}
