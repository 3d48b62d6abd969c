/* tokens.c: reads a source's tokens for a script, and token_get_all(). */
#include "lib/tokenizer/tokens.h"
#include "grammar.h"
#include "lib/builtin.h"
#include "vm/exception.h"

EXTENSION(tokenizer);
EXTERN_SETTING(short_open_tag);

CONSTANT_ENTRY(constant_parse, .name = "TOKEN_PARSE", .type = TYPE_INT, .integer = TOKEN_PARSE);

static bool parse(Vm *vm, TokenReader *reader, const String *source, ParseOptions options)
{
    ParseResult parsed = php_parse(&reader->arena, source->bytes, source->length, options);

    for (size_t index = 0; index < parsed.warning_count; index++) {
        ParseWarning warning = parsed.warnings[index];
        if (!raise_error_at(vm, (ErrorLevel)warning.level, (Location){string_empty(), warning.line}, "%s",
                            warning.message))
            return false;
    }
    if (!parsed.tree)
        return throw_at(vm, parsed.error.is_compile_error ? CLASS(CompileError) : CLASS(ParseError),
                        (Location){string_empty(), parsed.error.line}, parsed.error.message);
    if (parsed.keyword_names) {
        reader->keyword_names = parsed.keyword_names;
        reader->keyword_names_end = parsed.keyword_names + parsed.keyword_name_count;
    }
    return true;
}

bool token_reader_open(Vm *vm, TokenReader *reader, const String *source, int64_t flags)
{
    ParseOptions options = {.short_open_tag = setting_bool(vm, &setting_short_open_tag),
                            .is_php5 = vm->dialect == DIALECT_PHP5,
                            .lists_keyword_names = true};

    if (source->length > SCANNER_MAX_LENGTH)
        return throw_value_error(vm, "Source is larger than 2 GB");
    *reader = (TokenReader){.arena.heap = &vm->heap, .tokens_until_data = -1};
    if (flags & TOKEN_PARSE && !parse(vm, reader, source, options)) {
        token_reader_close(reader);
        return false;
    }
    scanner_start(&reader->scanner, &reader->arena, source->bytes, source->length, options);
    return true;
}

void token_reader_close(TokenReader *reader)
{
    arena_free(&reader->arena);
}

bool token_is_ignorable(int64_t kind)
{
    return kind == T_WHITESPACE || kind == T_COMMENT || kind == T_DOC_COMMENT || kind == T_OPEN_TAG;
}

bool token_reader_next(TokenReader *reader, Token *token)
{
    Scanner *scanner = &reader->scanner;

    if (scanner->cursor == scanner->end)
        return false;
    if (!reader->tokens_until_data) {
        *token =
            (Token){T_INLINE_HTML, {scanner->cursor, (uint32_t)(scanner->end - scanner->cursor), token->span.line}};
        scanner->cursor = scanner->end;
        return true;
    }
    *token = scanner_next(scanner);
    if (reader->tokens_until_data > 0)
        reader->tokens_until_data -= !token_is_ignorable(token->kind);
    else if (token->kind == T_HALT_COMPILER)
        reader->tokens_until_data = (int)strlen("();");
    if (reader->keyword_names != reader->keyword_names_end &&
        scanner->source + *reader->keyword_names == token->span.bytes) {
        token->kind = T_STRING;
        reader->keyword_names++;
    }
    return true;
}

BUILTIN(token_get_all, "string $code, int $flags = 0: array")
{
    TokenReader reader;

    if (!token_reader_open(vm, &reader, args[0].string, args[1].integer))
        return false;

    Array *tokens = array_new(vm, 0);
    for (Token token = {0}; token_reader_next(&reader, &token);) {
        Value text = value_bytes(vm, token.span.bytes, token.span.length);
        if (token.kind <= UINT8_MAX) {
            array_push(vm, tokens, text);
            continue;
        }
        Array *fields = array_new(vm, 3);
        array_push(vm, fields, value_int(token.kind));
        array_push(vm, fields, text);
        array_push(vm, fields, value_int(token.span.line));
        array_push(vm, tokens, value_array(fields));
    }
    token_reader_close(&reader);
    return give(result, value_array(tokens));
}
